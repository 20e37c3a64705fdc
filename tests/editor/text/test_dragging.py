"""Words dragged out of the text stay in it, and items and rows that are moved stay whole."""

import pytest
from playwright.async_api import expect

from tests.support.browser import VIEW
from tests.support.server import until

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def drag(tab, words, target):
    await tab.select(words)
    start = await tab.page.evaluate(f"{VIEW}.coordsAtPos({VIEW}.state.selection.main.from + 2)")
    mouse = tab.page.mouse
    await mouse.move(start["left"], start["top"] + 8)
    await mouse.down()
    await mouse.move(start["left"] + 6, start["top"] + 8, steps=2)
    box = await target.bounding_box()
    await mouse.move(box["x"] + box["width"] - 12, box["y"] + box["height"] / 2, steps=5)
    await mouse.up()


@pytest.mark.parametrize("mode", ["Editing", "Suggesting"])
async def test_words_dragged_out_of_the_text_are_copied(server, visit, mode):
    text = "The quick brown fox.\n\nLast:\n"
    doc = await server.create(text, title="Plan")
    tab = await visit(doc)
    await tab.switch_to(mode)
    await tab.choose("Review", "Comment on the whole document")
    box, title = tab.cards.locator("textarea"), tab.page.get_by_label("Title")
    await drag(tab, "quick", box)
    await expect(box).to_have_value("quick")
    await drag(tab, "brown", title)
    await until(lambda: title.evaluate("input => input.value.includes('brown')"))
    assert await tab.text() == text
    await expect(tab.content.locator("del")).to_have_count(0)

    # Control: within the text a drag moves.
    await tab.switch_to("Editing")
    await drag(tab, "quick", tab.content.locator(".cm-line", has_text="Last:"))
    await tab.shows("The  brown fox.\n\nLast:quick\n")


async def test_items_and_rows_are_moved_whole(server, visit):
    items = "- [x] one\n- [ ] two\n- [ ] three\n- four\n"
    table = "| A | B |\n|---|---|\n| a1 | b1 |\n| a2 | b2 |\n| a3 | b3 |"
    text = f"{items}\n{table}\n\nEnd\n"
    doc = await server.create(text)
    tab = await visit(doc)
    rows = "a1 | b1 |\n| a2 | b2"

    def without(cells):
        return text.replace(f"| {cells} |\n", "")

    moves = [
        (
            "one\n- [ ] ",
            "three",
            text.replace(items, "- [ ] two\n- [ ] three\n- [x] one\n- four\n"),
        ),
        (rows, "b3", without(rows).replace("b3 |", f"b3 |\n| {rows} |")),
        ("a1 | b1", "b3", without("a1 | b1").replace("b3 |", "b3 |\n| a1 | b1 |")),
        (table[2:-2], "End", f"{items}\n\n\nEnd\n\n{table}\n"),
    ]
    for words, target, moved in moves:
        await drag(tab, words, tab.content.locator(".cm-line", has_text=target))
        await tab.shows(moved)
        await tab.press("Control+z")
        await tab.shows(text)

    await tab.select(rows)
    await tab.press("Control+x")
    await tab.shows(without(rows))
    await tab.press("Control+v")
    await tab.shows(text)
    await tab.select("a1 | b1")
    await tab.press("Control+x")
    await tab.shows(without("a1 | b1"))
    await tab.press("Control+v")
    await tab.shows(text)
    await tab.select("three\n- four")
    await tab.press("Control+x")
    await tab.shows(text.replace("\n- [ ] three\n- four", ""))
    await tab.press("Control+v")
    await tab.shows(text)
    await tab.saved()
    assert await doc.text() == text
