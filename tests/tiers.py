"""The two tiers. `pytest` runs the quick one, and `pytest -m slow` the rest.

A path or `-m` chooses for itself, so `pytest tests/editor` runs all that is there.
"""

import pytest

# A test is slow if its name starts with one of these, or if it needs Chromium or PostgreSQL.
_SLOW = (
    "tests/collab/cluster/",
    "tests/collab/store/test_full_disk.py",
    "tests/collab/store/test_migrations.py",
    "tests/collab/store/test_size.py",
    "tests/release/test_records.py",
    "tests/release/test_surface.py::test_its_client_passes",
    "tests/release/test_unsent.py",
    "tests/tools/",
    "tests/web/api/test_export.py::test_real_files",
    "tests/web/api/test_openapi.py",
    "tests/web/filesync/test_git.py",
    "tests/web/filesync/test_interleaving.py",
    "tests/web/filesync/test_lines.py",
    "tests/web/filesync/test_notices.py",
    "tests/web/filesync/test_sharing_a_file.py",
    "tests/web/operators/test_admin_page.py",
    "tests/web/sockets/interop/",
)
_SLOW_FIXTURES = {"browser", "postgres"}


def pytest_configure(config):
    config.addinivalue_line("markers", "slow: left out of the quick tier")
    if config.args_source is not pytest.Config.ArgsSource.ARGS and not config.option.markexpr:
        config.option.markexpr = "not slow"


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        on_postgres = "postgres" in item.name.partition("[")[2]
        if item.nodeid.startswith(_SLOW) or _SLOW_FIXTURES & {*item.fixturenames} or on_postgres:
            item.add_marker(pytest.mark.slow)
