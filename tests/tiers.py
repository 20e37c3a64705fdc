"""The two tiers. `pytest` runs the quick one, and `pytest -m slow` the rest.

A path or `-m` chooses for itself, so `pytest tests/editor` runs all that is there.
"""

import pytest

# A test is slow if its name starts with one of these, or if it needs Chromium or PostgreSQL.
_SLOW = (
    "tests/collab/clients/test_parsers.py",
    "tests/collab/clients/test_slow_links.py",
    "tests/collab/cluster/",
    "tests/collab/notices/test_across_kills.py",
    "tests/collab/rooms/test_memory.py",
    "tests/collab/store/test_full_disk.py",
    "tests/collab/store/test_migrations.py",
    "tests/collab/store/test_size.py",
    "tests/engine/crdt/test_layout.py",
    "tests/release/test_records.py",
    "tests/release/test_surface.py",
    "tests/release/test_unsent.py",
    "tests/tools/",
    "tests/web/agent/",
    "tests/web/api/test_export.py::test_real_files",
    "tests/web/api/test_openapi.py",
    "tests/web/api/test_principals.py::test_every_route",
    "tests/web/client/test_proofreader.py",
    "tests/web/filesync/folder/",
    "tests/web/filesync/test_git.py",
    "tests/web/filesync/test_images.py",
    "tests/web/filesync/test_interleaving.py",
    "tests/web/filesync/test_line_ends.py",
    "tests/web/filesync/test_lines.py",
    "tests/web/filesync/test_notices.py",
    "tests/web/filesync/test_sharing_a_file.py",
    "tests/web/filesync/test_sync.py",
    "tests/web/http/test_other_sites.py",
    "tests/web/mcp/test_mcp_protocol.py",
    "tests/web/operators/test_admin_page.py",
    "tests/web/operators/test_backup_under_load.py",
    "tests/web/operators/test_deploy.py",
    "tests/web/operators/test_open_files.py",
    "tests/web/review/",
    "tests/web/sockets/interop/",
    "tests/web/test_serving.py",
)
_SLOW_FIXTURES = {"browser", "postgres", "provider"}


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
