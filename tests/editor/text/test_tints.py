"""Who wrote what never holds up typing."""

import pytest
from playwright.async_api import expect

from tests.editor.gate import Gate
from tests.support.server import until

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_tints_come_without_the_text_and_give_way_to_a_key(server, visit):
    doc = await server.create("Start 😀.\n\n" + "Some words of a long text.\n\n" * 4000)
    tab = await visit(await doc.link(), "Writer")
    await tab.choose("Document menu", "Who wrote what")
    await expect(tab.content.locator(".authored").first).to_be_visible()
    gate, given_up = await Gate.on(tab, "GET", "authors*"), []
    tab.page.on("requestfailed", lambda request: given_up.append(request))
    await tab.type(" One.", after="😀.")
    await gate.reached()
    await tab.type(" Two.")
    await until(lambda: gate.requests[0] in given_up)

    gate.open()
    await expect(tab.content.get_by_title("Writer")).to_have_text(" One. Two.")
    sizes = await tab.page.evaluate(
        """performance.getEntriesByType("resource")
            .filter(({ name }) => name.includes("/authors"))
            .map(({ decodedBodySize }) => decodedBodySize)"""
    )
    assert 0 < max(sizes) < 1000
