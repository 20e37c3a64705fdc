"""Tables, lists and wrapped paragraphs behave as they look."""

import pytest
from playwright.async_api import expect

from tests.support.browser import PHONE
from tests.support.documents import ok

pytestmark = pytest.mark.asyncio(loop_scope="session")

WRAPPED = (
    "This paragraph comes from a file that is wrapped at about seventy\n"
    "columns &rarr; so its lines are of no interest.\n"
)


async def test_a_table_is_made_and_filled_without_typing_a_pipe(server, visit):
    tab = await visit(await server.create("Intro"))
    await tab.select("Intro", "end")
    await tab.button("Table").click()
    for cell in "Name", "Age", "Town", "one two", "", "three":
        await tab.type(cell)
        await tab.press("Tab")
    await tab.press("Enter")
    await tab.type("After")
    table = "| Name | Age | Town |\n| --- | --- | --- |\n| one two |  | three |"
    await tab.shows(f"Intro\n\n{table}\n\nAfter")

    cells = tab.page.locator(".md-cell")
    await cells.nth(4).click()
    keyboard = await tab.page.context.new_cdp_session(tab.page)
    for text in "な", "なな":
        caret = {"selectionStart": len(text), "selectionEnd": len(text)}
        await keyboard.send("Input.imeSetComposition", {"text": text, **caret})
    await keyboard.send("Input.insertText", {"text": "7"})
    await cells.nth(0).click(position={"x": 150, "y": 15})
    await tab.type("s")
    await tab.press("ArrowRight")
    await tab.type("(")
    await tab.press("Enter")
    await tab.type("0")
    await tab.press("Shift+Tab", "ArrowRight", "ArrowUp")
    await tab.type("!")
    table = "| Names! | (Age | Town |\n| --- | --- | --- |\n| one two | 70 | three |"
    await tab.shows(f"Intro\n\n{table}\n\nAfter")
    await expect(cells).to_have_text(["Names!", "(Age", "Town", "one two", "70", "three"])


async def test_a_suggested_row_is_drawn_in_its_table(server, visit):
    text = "| a | b |\n|---|---|\n| | 2 |\n\nEnd\n"
    doc = await server.create(text)
    tab = await visit(await doc.link("commenter"))
    await tab.select("2", "end")
    await tab.press("Tab")
    await tab.type("three")
    await tab.press("Tab")
    await tab.type("four")
    await tab.select("End")
    await tab.saved()
    cells = tab.page.locator(".md-cell")
    await expect(cells.locator("ins")).to_have_text(["three", "four"])
    # One column, also where the cell before it is empty.
    column = [await cells.filter(has_text=word).bounding_box() for word in ("b", "2", "four")]
    assert len({box["x"] for box in column}) == 1
    (mark,) = (await doc.state())["marks"]
    ok(await doc.op("suggestion.accept", markId=mark))
    await tab.shows(text.replace("2 |", "2 |\n| three | four |"))


async def test_markdown_typed_by_hand_comes_out_as_meant(server, visit):
    tab = await visit(await server.create(""))
    await tab.type("- a\n\n> b\n\n| c | d |\n|-|-|\n| e | f |\n\n```\ng")
    await tab.press("Tab")
    await tab.shows("- a\n\n> b\n\n| c | d |\n|-|-|\n| e | f |\n\n```\n  g")


async def test_a_wrapped_paragraph_flows_and_short_lines_stay(server, visit):
    doc = await server.create(f"{WRAPPED}\nRoses are red\nand so on\n")
    tab = await visit(doc, viewport=PHONE)
    lines = tab.page.locator(".cm-line:not(.md-blank)")
    flowed = WRAPPED.replace("\n", " ").replace("&rarr;", "→")
    await expect(lines).to_have_text([flowed, "Roses are red", "and so on"])

    await tab.type("\nMine", after="interest.")
    await tab.type("\n", after="seventy")
    first, second = flowed.split(" columns")
    await expect(lines).to_have_text(
        [first, f"columns{second}", "Mine", "Roses are red", "and so on"]
    )

    ok(await doc.op("edit.apply", kind="replace", quote="and so on", content=f"\n{WRAPPED}"))
    await expect(lines.last).to_have_text(flowed)


async def test_a_link_follows_its_definition(server, visit):
    tab = await visit(await server.create("See [this].\n\nEnd"))
    link = tab.page.locator(".md-link", has_text="this")
    await expect(link).to_have_count(0)
    await tab.type("\n\n[this]: https://example.org", after="End")
    await expect(link).to_have_attribute("data-href", "https://example.org")


async def test_a_tapped_link_offers_to_open(server, visit):
    doc = await server.create("See [the end](#last-part).\n\n## Last part\n")
    tab = await visit(doc, viewport=PHONE, has_touch=True)
    await tab.page.get_by_text("the end").tap()
    await tab.button("Open #last-part").tap()
    await tab.type("!")
    await tab.shows("See [the end](#last-part).\n\n## Last part!\n")
