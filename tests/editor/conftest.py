"""One browser serves every test here, so they all run on the session's event loop."""

import pytest_asyncio

from tests.support.browser import chromium, open_tab
from tests.support.server import local_server


@pytest_asyncio.fixture(scope="session", loop_scope="session")
async def browser():
    async with chromium() as browser:
        yield browser


@pytest_asyncio.fixture(loop_scope="session")
async def server(request, tmp_path):
    """Parametrize it indirectly to give it settings."""
    async with local_server(tmp_path / "data", **getattr(request, "param", {})) as server:
        yield server
        assert not server.logs("internal error")


@pytest_asyncio.fixture(loop_scope="session")
async def visit(browser):
    """Opens a document, or any address. A script error or a policy violation fails the test."""
    tabs = []

    async def visit(target, name=None, **options):
        is_address = isinstance(target, str)
        tab = await open_tab(browser, target if is_address else target.url, name, **options)
        tabs.append(tab)
        return tab if is_address else await tab.saved()

    yield visit
    for tab in tabs:
        await tab.page.context.close()
    assert [error for tab in tabs for error in tab.errors] == []
