import pytest

from tests.support.accounts import WITH_ACCOUNTS
from tests.support.replies import replies_fit_their_models  # noqa: F401


@pytest.fixture
async def server(start_server):
    server = await start_server(**WITH_ACCOUNTS)
    yield server
    assert not server.logs("internal error")
