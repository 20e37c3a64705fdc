"""Each screen of a space, wide and at 400%, in both themes."""

import pytest
from playwright.async_api import expect

from tests.editor.access.checks import AT_400, Tour, needs_axe
from tests.editor.space.wiki import arrives, row, view, wiki
from tests.support.browser import WIDE
from tests.support.documents import ok

pytestmark = [pytest.mark.asyncio(loop_scope="session"), needs_axe]


@pytest.mark.parametrize("viewport", [WIDE, AT_400], ids=["wide", "400%"])
async def test_a_space_and_all_that_opens_in_it(server, visit, viewport):
    space, docs = await wiki(server)
    ok(await docs["README.md"].op("comment.add", quote="Start", text="Where?"))
    await space.add("old/A draft with a name that is far too long for its row.md", "")
    ok(await space.post("delete", {"path": "old"}))
    tab = await visit(f"{space.url}#review", viewport=viewport)
    page, tour = tab.page, Tour(tab.page)

    async def closing(screen):
        await expect(page.locator("[aria-busy]")).to_have_count(0)
        await tour.check(screen)
        await tab.press("Escape")

    await expect(tab.button("Approve")).to_be_visible()
    await tour.check("review")
    await tab.press("Control+Alt+e")
    await expect(row(tab, "assets")).to_be_focused()
    await tab.press("ArrowRight")
    await tour.check("the tree")
    await tab.press("Shift+F10")
    await expect(tab.button("Import here")).to_be_visible()
    await closing("a row's menu")
    await row(tab, "guides").focus()
    await tab.press("F2")
    await tab.dialog.get_by_label("Name").fill("howto")
    await tab.button("Rename", tab.dialog).click()
    await expect(tab.button("Rename and mend")).to_be_visible()
    await closing("mending")
    await tab.choose("Space menu", "Trash")
    await expect(tab.button("Restore")).to_be_visible()
    await closing("the trash")
    await tab.choose("Space menu", "Import a folder or a zip")
    hidden = {"name": ".env", "mimeType": "text/plain", "buffer": b"x"}
    await tab.dialog.locator("input[multiple]").set_input_files(hidden)
    await expect(tab.dialog).to_contain_text("skipped 1")
    await closing("an import")
    await tab.choose("Space menu", "Move a document in")
    await closing("moving a document in")
    await tab.press("Control+Alt+p")
    await expect(tab.dialog.get_by_role("option")).to_have_count(3)
    await tour.check("the switcher")

    await tab.dialog.get_by_role("option", name="README.md").click()
    await arrives(tab, docs["README.md"])
    await expect(tab.content.locator("[data-missing]").first).to_be_attached()
    await tab.type(" [[", after="The end.")
    await expect(page.get_by_role("option", name="Plan.md")).to_be_visible()
    await closing("completion")
    await tab.press("Control+Alt+f")
    await page.get_by_role("searchbox").fill("lantern")
    await expect(page.locator(".passage mark")).to_be_attached()
    await tour.check("search, beside a document")
    await view(tab, "Files").click()
    await tour.check("the tree, beside a document")
    tour.finish()
