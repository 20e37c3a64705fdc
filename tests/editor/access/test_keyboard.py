"""With no mouse, and with little room."""

import pytest
from playwright.async_api import expect

from tests.editor.access.checks import AT_200, AT_400, IS_SEEN
from tests.editor.access.sample import RICH, under_review
from tests.support.documents import ok
from tests.support.server import until

pytestmark = pytest.mark.asyncio(loop_scope="session")

FILLER = "".join(f"Paragraph {n}, which is only there to be long.\n\n" for n in range(200))

# The name of what has the focus, and what is wrong with how it shows.
FOCUS = """() => {
    const node = document.activeElement, box = node.getBoundingClientRect();
    const name = node.ariaLabel ?? node.textContent;
    if (node === document.body || node.isContentEditable) return [node.ariaLabel, ""];
    if (getComputedStyle(node).outlineStyle === "none") return [name, "has no ring"];
    const hit = (y) => node.contains(document.elementFromPoint(box.left + box.width / 2, y));
    return [name, [box.top + 4, box.bottom - 4].some(hit) ? "" : "is covered"];
}"""


async def tab_to(tab, last, key="Tab"):
    """Gives the names of the stops on the way, each of which must show its focus."""
    names = []
    while last not in names:
        await tab.press(key)
        name, fault = await tab.page.evaluate(FOCUS)
        assert not fault, f"{name} {fault}"
        names.append(name)
        assert len(names) < 60, names
    return names


async def seen(locator):
    await until(lambda: locator.evaluate(IS_SEEN))


async def test_tab_reaches_everything_shows_where_it_is_and_is_never_trapped(server, visit):
    doc, _ = await under_review(server)
    tab = await visit(doc, "Writer", viewport=AT_400)
    page = tab.page
    stops = await tab_to(tab, "Document")
    assert stops[:3] == ["Skip to the text", "All documents", "Title"]
    assert {"Share", "Document menu", "Mode", "Bold", "Table", "Comment", "Review"} < set(stops)
    await tab.button("Skip to the text").press("Enter")
    await expect(tab.content).to_be_focused()

    # Tab goes from cell to cell, and the page says how to get out. There is no hurry to do it.
    await tab.select("Beta", "end")
    await tab.press("Tab", "Tab")
    await expect(tab.content).to_be_focused()
    await seen(page.locator(".way-out"))
    await seen(tab.content.get_by_role("cell", name="25%"))
    await tab.press("Escape")
    await page.evaluate("const now = Date.now; Date.now = () => now() + 10_000; 0")
    assert await tab_to(tab, "Review", "Shift+Tab") == ["Review"]

    # A menu goes when the focus leaves it. A dialog gives the focus back to the menu's button.
    await tab.press("Enter", "End", "Tab")
    await expect(page.locator(".menu:popover-open")).to_have_count(0)
    await tab_to(tab, "Document menu", "Shift+Tab")
    await tab.press("Enter", "End", "Space")
    await expect(tab.dialog).to_contain_text("Escape and then Tab")
    await tab.press("Escape")
    await expect(tab.button("Document menu")).to_be_focused()
    await tab.press("Shift+Tab", "Space")
    await expect(page.get_by_role("button", name="Revoke").first).to_be_attached()
    await tab_to(tab, "Pause sharing")
    await tab.press("Escape")
    await expect(tab.button("Share")).to_be_focused()

    # Into a card and out again.
    await tab.select("The app", "start")
    await tab.press("Control+Alt+j")
    stops = await tab_to(tab, "Reply")
    assert stops[-4:] == ["Suggestion by reviewer", "Accept", "Reject", "Reply"]
    await tab.press("Shift+Tab", "Escape")
    await expect(tab.content).to_be_focused()
    await expect(page.locator(".card.is-active")).to_have_count(0)
    assert await doc.text() == RICH


async def test_a_viewer_scrolls_opens_links_and_reaches_headings_that_are_not_drawn(server, visit):
    doc = await server.create(f"# Top\n\nSee [the end](#end).\n\n{FILLER}## End\n\n### Notes\n")
    tab = await visit(await doc.link("viewer"))
    page = tab.page
    end, top = (tab.content.get_by_role("heading", name=name) for name in ("End", "Top"))
    await tab.press("Tab", "Enter", "ArrowDown")
    await page.wait_for_function("document.querySelector('.cm-scroller').scrollTop > 0")
    await expect(end).to_have_count(0)
    assert await tab_to(tab, "the end") == ["the end"]
    await tab.press("Enter")
    await seen(end)

    await tab.press("Control+Alt+o")
    outline = page.get_by_role("navigation", name="Outline")
    await expect(outline.get_by_role("listitem")).to_have_text(["Top", "End", "Notes"])
    await expect(tab.button("Notes")).to_have_accessible_description("Heading 3")
    await tab.press("Home", "Enter")
    await seen(top)
    await expect(tab.content).to_be_focused()


async def test_find_next_and_the_outline_show_their_target_at_a_high_zoom(server, visit):
    doc = await server.create(f"A needle.\n\n{FILLER}## Far\n\nB needle.\n\n{FILLER}C needle.\n")
    for quote in "A needle", "B needle", "C needle":
        ok(await doc.op("comment.add", quote=quote, text="Enough words to fill a sheet. " * 40))
    tab = await visit(doc)
    page = tab.page

    for viewport in AT_400, AT_200:
        await page.set_viewport_size(viewport)
        await tab.select("A ", "start")
        await tab.press("Escape", "Control+f")
        await tab.type("needle")
        for key, at in ("Enter", 1), ("Enter", 2), ("Enter", 3), ("Shift+Enter", 2):
            await tab.press(key)
            await expect(page.locator(".find-count")).to_have_text(f"{at} of 3")
            await seen(page.locator(".cm-searchMatch-selected"))
        # Find is still open.
        await tab.content.focus()
        for key, quote in ("j", "C needle"), ("k", "B needle"), ("k", "A needle"):
            await tab.press(f"Control+Alt+{key}")
            await seen(page.locator(".commented.is-active", has_text=quote).first)
        await tab.press("Control+Alt+r")
        await seen(page.get_by_role("textbox", name="Reply"))
        await tab.press("Escape", "Escape", "Control+Alt+o", "End", "Enter")
        await seen(tab.content.get_by_role("heading", name="Far"))
