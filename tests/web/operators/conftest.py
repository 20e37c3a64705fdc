import pytest

from tests.web.operators.tools import OPERATOR_TOKEN


@pytest.fixture
async def server(start_server):
    server = await start_server(operator_token=OPERATOR_TOKEN)
    yield server
    assert not server.logs("internal error")
    assert OPERATOR_TOKEN not in server.log_text()


@pytest.fixture(params=["sqlite", "postgres"])
def either_store(request, tmp_path):
    """The setting that names an empty store."""
    if request.param == "sqlite":
        return {"data": tmp_path / "store"}
    return {"database": request.getfixturevalue("database")}
