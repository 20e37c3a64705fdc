import asyncio
import resource
from contextlib import AsyncExitStack

from playwright.async_api import expect

from tests.support.browser import chromium, open_tab
from tests.support.clients import Client
from tests.support.documents import ok, refused
from tests.support.server import ServerProcess
from tests.web.operators.tools import OPERATOR_TOKEN, scrape


async def test_a_full_file_table_shows_everywhere_until_the_limit_is_raised(tmp_path):
    with ServerProcess(tmp_path / "served", operator_token=OPERATOR_TOKEN) as server:
        doc, pid, files = await server.create(""), server.process.pid, resource.RLIMIT_NOFILE
        async with AsyncExitStack() as exits:
            browser = await exits.enter_async_context(chromium())
            await asyncio.gather(*(exits.enter_async_context(Client(doc)) for _ in range(64)))
            roomy = resource.prlimit(pid, files)
            resource.prlimit(pid, files, (128, roomy[1]))

            refused(await server.http.get("/readyz"), 503, "TOO_MANY_OPEN_FILES")
            metrics = await scrape(server)
            assert metrics["coedit_connection_usage_ratio"] >= 1 > metrics["coedit_ready"]
            tab = await open_tab(browser, f"{server.url}/admin?token={OPERATOR_TOKEN}")
            await expect(tab.banners).to_contain_text("limit on open files")

            resource.prlimit(pid, files, roomy)
            ok(await server.http.get("/readyz"))
            assert 0 < (await scrape(server))["coedit_connection_usage_ratio"] < 0.9
            await expect(tab.banners).to_be_hidden()
