import pytest

from tests.web.operators.tools import OPERATOR_TOKEN


@pytest.fixture
async def server(start_server):
    server = await start_server(operator_token=OPERATOR_TOKEN)
    yield server
    assert not server.logs("internal error")
    assert OPERATOR_TOKEN not in server.log_text()
