"""What Chromium hands to a screen reader: its accessibility tree, and the words of live regions."""

import pytest
from playwright.async_api import expect

from tests.editor.access.sample import under_review
from tests.support.documents import ok
from tests.support.server import until

pytestmark = pytest.mark.asyncio(loop_scope="session")

UNSAID = {"generic", "none", "paragraph", "LineBreak", "InlineTextBox"}

LISTEN = """() => {
    window.heard = [];
    const hear = ({ addedNodes }) => heard.push(...[...addedNodes].map((n) => n.textContent));
    new MutationObserver((records) => records.forEach(hear))
        .observe(document.querySelector(".announcements[aria-live=polite]"), { childList: true });
}"""


async def tree_of(page):
    """The text's part of the tree, on one line: `role(children)`, with levels and states."""
    session = await page.context.new_cdp_session(page)
    nodes = {n["nodeId"]: n for n in (await session.send("Accessibility.getFullAXTree"))["nodes"]}

    def read(node):
        role, name = node["role"]["value"], node.get("name", {}).get("value", "")
        if role == "StaticText":
            return name
        inside = "".join(read(nodes[id]) for id in node.get("childIds", []) if id in nodes)
        if node["ignored"] or role in UNSAID:
            return inside
        facts = {fact["name"]: fact["value"].get("value") for fact in node.get("properties", [])}
        level = facts["level"] if role == "heading" else ""
        ticked = " ticked" if facts.get("checked") == "true" else ""
        return f"{role}{level}{ticked}({inside or name})"

    return read(next(n for n in nodes.values() if n.get("name", {}).get("value") == "Document"))


async def test_the_text_has_its_structure_in_editing_and_in_viewing(server, visit):
    doc, _ = await under_review(server)
    tab = await visit(doc, viewport={"width": 1280, "height": 1400})
    await expect(tab.content.locator("math")).to_be_visible()
    for mode, role in ("Editing", "textbox"), ("Viewing", "document"):
        await tab.switch_to(mode)
        tree = await tree_of(tab.page)
        assert tree.startswith(f"{role}(")
        for part in [
            "heading1(Launch plan)",
            "The app deletion(will be able to keep)insertion(keeps) working",
            "link(error budget).link(1)",
            "list(listitem(•Crewslist(listitem(1. North, with code(sync))listitem(2. South)))",
            "listitem(checkbox ticked(Queue writes)Queue writes)listitem(checkbox(Test a week",
            "blockquote(Keep both versions, and ask.)",
            "heading2(Rollout)",
            "table(row(columnheader(Stage)columnheader(Who",
            "columnheader(Share))row(cell(Pilot)cell(mark(Two survey crews))cell(2%))row(",
            "code(const retries",
            "note(Warning",
            "MathMLMath(",
            "image(A green dot)",
            "A lost chart",
            "separator(",
        ]:
            assert part in tree, tree

    # Control: the source has its markers in their place.
    await tab.switch_to("Editing")
    await tab.choose("Document menu", "Markdown source")
    tree = await tree_of(tab.page)
    assert "# Launch plan" in tree and "heading1" not in tree
    await expect(tab.content).to_have_attribute("aria-multiline", "true")


async def test_news_is_announced_once_and_typing_is_not(server, visit):
    doc, agent = await under_review(server)
    tab = await visit(doc, "Writer")
    await tab.page.evaluate(LISTEN)

    async def hears(*lines):
        """All that was said since the last call."""
        await until(lambda: tab.page.evaluate(f"heard.length >= {len(lines)}"))
        assert await tab.page.evaluate("heard.splice(0)") == list(lines)

    await tab.type(" and more words", after="Launch plan")
    await tab.saved()
    await tab.press("Control+Alt+m")
    await tab.type("My own comment\n")
    await tab.saved()
    ok(await agent.op("comment.add", quote="25%", text="So many?"))
    await hears("Comment by reviewer: So many?")
    both = [{"type": "comment.add", "quote": quote, "text": "?"} for quote in ("Pilot", "Beta")]
    ok(await agent.post("ops", {"operations": both}))
    await hears("2 new comments, replies or suggestions by reviewer")

    await tab.select("The app", "start")
    await tab.press("Control+Alt+j")
    await hears("Suggestion by reviewer: replace “will be able to keep” with “keeps”")
    await tab.card("Shorter").get_by_role("button", name="Accept").press("Enter")
    await hears("1 suggestion was accepted.")

    await tab.press("Control+f")
    await tab.page.keyboard.insert_text("crews")
    await tab.press("End")
    await hears("2 matches")
    await tab.press("Escape", "Control+Alt+s")
    await hears("Suggesting")

    # Also from behind a dialog, which hides the rest of the page from a screen reader.
    await tab.choose("Document menu", "Keyboard shortcuts")
    await expect(tab.dialog.locator(".announcements")).to_be_attached()
    await tab.page.context.set_offline(True)
    await hears(
        "Offline. Your changes are kept in this browser, and are sent when the server is back."
    )
    await tab.page.context.set_offline(False)
    await hears("Saved. The server has stored all of your changes.")
    ok(await agent.op("review.finish"))
    await hears("reviewer finished reviewing.")
