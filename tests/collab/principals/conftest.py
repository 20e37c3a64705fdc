import pytest

from tests.support.accounts import WITH_ACCOUNTS


@pytest.fixture
async def server(start_server):
    server = await start_server(**WITH_ACCOUNTS)
    yield server
    assert not server.logs("internal error")
