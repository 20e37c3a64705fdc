import os
from contextlib import AsyncExitStack
from itertools import count

import pytest

pytest.register_assert_rewrite("tests.support")

from tests.support.postgres import database, postgres  # noqa: E402, F401
from tests.support.server import ServerProcess, local_server  # noqa: E402

pytest_plugins = ["tests.tiers"]


@pytest.fixture
async def start_server(tmp_path):
    """Starts servers on the test's event loop. Keywords are settings."""
    numbers = count()
    async with AsyncExitStack() as exits:

        async def start(**settings):
            data = settings.pop("data", tmp_path / f"data{next(numbers)}")
            return await exits.enter_async_context(local_server(data, **settings))

        yield start


@pytest.fixture
async def server(start_server):
    server = await start_server()
    yield server
    assert not server.logs("internal error")


@pytest.fixture
def server_process(tmp_path):
    with ServerProcess(tmp_path / "served") as process:
        yield process


def pytest_configure(config):
    config.addinivalue_line("markers", "outside_data: reads files that the repository lacks")
    for name in [name for name in os.environ if name.startswith("COEDIT_")]:
        del os.environ[name]


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    return report if item.get_closest_marker("outside_data") else _fail_if_skipped(report)


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report():
    return _fail_if_skipped((yield))


def _fail_if_skipped(report):
    if report.skipped and os.environ.get("CI"):
        report.outcome, report.longrepr = "failed", f"Skipped in CI: {report.longrepr}"
    return report


@pytest.fixture(params=["sqlite", "postgres"])
def either_store(request, tmp_path):
    """The setting that names an empty store."""
    if request.param == "sqlite":
        return {"data": tmp_path / "store"}
    return {"database": request.getfixturevalue("database")}
