"""What a person writes or reads keeps its place on the screen while the text above it changes."""

import pytest
from playwright.async_api import expect

from tests.support.browser import VIEW
from tests.support.documents import ok

pytestmark = pytest.mark.asyncio(loop_scope="session")

LONG = "".join(f"Paragraph {n} of the plan.\n\n" for n in range(300))

# It waits two frames, by when the page has been measured and painted.
TOP_OF = f"""async (words) => {{
    for (const _ of [1, 2]) await new Promise(requestAnimationFrame);
    const view = {VIEW};
    return view.coordsAtPos(view.state.doc.toString().indexOf(words))?.top;
}}"""

GROW = """([selector, height]) => {
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(`${selector} { padding-top: ${height}px !important }`);
    document.adoptedStyleSheets = [sheet];
}"""


async def top_of(tab, words):
    return await tab.page.evaluate(TOP_OF, words)


async def replace(doc, tab, old, new):
    wanted = (await tab.text()).replace(old, new)
    await tab.saved()
    ok(await doc.op("edit.apply", kind="replace", quote=old, content=new))
    await tab.shows(wanted)


async def test_the_carets_line_stays_put_whatever_happens_above_it(server, visit):
    doc = await server.create(LONG.replace("Paragraph 148", "## Paragraph 148"))
    tab = await visit(doc)
    await tab.type(" Mine", after="Paragraph 150 of the plan.")
    place = pytest.approx(await top_of(tab, "Mine"), abs=1.5)
    for old, new in [
        ("Paragraph 149", "One more.\n\nParagraph 149"),
        ("Paragraph 150", "Words in my own paragraph. " * 12 + "Paragraph 150"),
        ("One more.", "Screens of it.\n\n" * 200 + "Done."),
        ("Screens of it.\n\n" * 200, ""),
        ("Paragraph 3 ", "Far above.\n\n" * 9),
    ]:
        await replace(doc, tab, old, new)
        assert await top_of(tab, "Mine") == place, new
        await tab.type("x")
    # As when a picture loads, and when a banner appears.
    for selector in (".md-heading", "body > header"):
        await tab.page.evaluate(GROW, [selector, 90])
        assert await top_of(tab, "Mine") == place, selector

    # The person's own keys and wheel still move the text.
    await tab.page.mouse.move(600, 400)
    await tab.page.mouse.wheel(0, 200)
    await tab.page.wait_for_function(
        f"async () => await ({TOP_OF})('Mine') < {place.expected - 150}"
    )
    before = await top_of(tab, "Mine")
    await tab.press("Enter", "Enter")
    await tab.type("Next")
    assert await top_of(tab, "Mine") == pytest.approx(before, abs=1.5)
    assert await top_of(tab, "Next") > before + 20


async def test_it_stays_put_in_a_text_too_short_to_scroll(server, visit):
    doc = await server.create("# Notes\n\nTheirs.\n\nMine")
    tab = await visit(doc)
    await tab.type("!", after="Mine")
    place = pytest.approx(await top_of(tab, "Mine"), abs=1.5)
    await replace(doc, tab, "Theirs.", "Theirs.\n\nMore.")
    assert await top_of(tab, "Mine") == place
    await replace(doc, tab, "\n\nMore.", "")
    assert await top_of(tab, "Mine") == place


async def test_what_is_read_stays_put_while_the_caret_is_off_the_screen(server, visit):
    doc = await server.create(LONG + " ".join(f"word{n}." for n in range(3000)))
    tab = await visit(doc)
    await tab.select("Paragraph 2 ", "end")
    await top_of(tab, "Paragraph 2 ")
    for _ in range(2):
        await tab.page.evaluate(f"{VIEW}.scrollDOM.scrollTop = 1e6")
        await top_of(tab, "word2990.")
    place = await top_of(tab, "word2990.")
    assert 0 < place < 800
    for old, new in [
        ("Paragraph 9 ", "Above.\n\n" * 30),
        ("word5. ", "word5.\n\n" + "Within it.\n\n" * 5),
        ("word2999.", "word2999." + "\n\nBelow." * 30),
    ]:
        await replace(doc, tab, old, new)
        # Its paragraph wraps anew, which can move a word to the next row.
        assert await top_of(tab, "word2990.") == pytest.approx(place, abs=30), new


async def test_the_height_of_a_line_is_not_taken_from_a_smaller_kind(server, visit):
    # Each change of that height throws away all that was measured, and so moves the view. It could
    # go back and forth between code and prose until CodeMirror gave up and left bare markdown.
    prose = "".join(f"## Part {n}\n\n{'Some words. ' * (n + 9)}\n\n" for n in range(30))
    tab = await visit(await server.create(f"{prose}```\nshort\n```\n\n{prose}"))
    await tab.saved()
    height = await tab.page.evaluate(f"{VIEW}.defaultLineHeight")
    await tab.select("short", "end")
    await expect(tab.content.get_by_text("short")).to_be_in_viewport()
    assert await tab.page.evaluate(f"{VIEW}.defaultLineHeight") == pytest.approx(height, abs=0.3)
