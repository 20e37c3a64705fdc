import pytest

from tests.support.accounts import WITH_ACCOUNTS
from tests.web.api.accounts.openid import running_provider


@pytest.fixture
async def server(start_server):
    server = await start_server(**WITH_ACCOUNTS)
    yield server
    assert not server.logs("internal error")


@pytest.fixture
async def on_either(start_server, either_store):
    server = await start_server(**WITH_ACCOUNTS, **either_store)
    yield server
    assert not server.logs("internal error")


@pytest.fixture(scope="module")
def provider():
    with running_provider() as provider:
        yield provider
