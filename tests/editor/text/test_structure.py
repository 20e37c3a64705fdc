"""No key, click or tap breaks a table or a list, and formatting gives valid markdown."""

import pytest
from playwright.async_api import expect

from tests.support.browser import PHONE
from tests.support.documents import ok

pytestmark = pytest.mark.asyncio(loop_scope="session")

HEAD = "| Item | Note | Cost |\n|---|---|---|\n"
STOCK = f"{HEAD}| Pen | blue | 2 |\n| Ink | red | 3 |\n\nEnd\n"
MENU = "Rows and columns"


def cell(tab, words):
    return tab.page.locator(".md-cell", has_text=words)


async def test_no_key_or_click_breaks_a_table(server, visit):
    tab = await visit(await server.create(STOCK))
    await tab.select("Cost", "end")
    await tab.press("ArrowDown")
    await tab.type("0")
    await tab.press("Home", "Backspace", "Control+Backspace", "End", "Delete")
    await tab.type("|1")
    box = await cell(tab, "3").bounding_box()
    await tab.page.mouse.click(box["x"] + box["width"] - 2, box["y"] + box["height"] / 2)
    await tab.press("Shift+Enter")
    await tab.type("each")
    await cell(tab, "blue").click(click_count=3)
    await tab.type("green")
    await tab.button("Bulleted list").click()
    await expect(tab.page.locator(".toast")).to_contain_text("cannot hold a heading or a list")
    await tab.select("End", "start")
    await tab.press("Backspace", "Backspace")
    await tab.type("!")
    await tab.press("ArrowDown")
    await tab.type("Below")
    rows = "| Pen | green | 20\\|1 |\n| Ink | red | 3<br>each! |"
    await tab.shows(f"{HEAD}{rows}\n\nBelow\nEnd\n")


async def test_up_and_down_go_through_the_lines_of_a_wrapped_cell(server, visit):
    words = "one two three four five six seven eight nine"
    tab = await visit(await server.create(STOCK.replace("blue", words)), viewport=PHONE)
    await tab.select("one", "start")
    await tab.press("ArrowDown")
    await tab.type("X")
    await expect(cell(tab, "one")).to_contain_text("X")
    await expect(cell(tab, "one")).not_to_contain_text("Xone")
    await tab.press("End", "ArrowDown")
    await tab.type("Y")
    await expect(cell(tab, "red")).to_have_text("redY")


async def test_undo_leaves_a_row_that_someone_else_wrote_in(server, visit):
    doc = await server.create(STOCK)
    mine, theirs = await visit(doc), await visit(await doc.link())
    await mine.type("0", after="| 3")
    await mine.press("Tab", "Control+z")
    await mine.shows(STOCK.replace("3 |", "30 |"))

    await mine.select("30", "end")
    await mine.press("Tab")
    await theirs.page.locator(".md-cell").nth(10).click()
    await theirs.type("black")
    grown = STOCK.replace("3 |", "30 |\n|  | black |  |")
    await mine.shows(grown)
    await mine.press("Control+z")
    await expect(mine.page.locator(".toast")).to_contain_text("someone else has written")
    await mine.press("Control+z")
    await theirs.shows(grown.replace("30", "3"))


async def test_a_tapped_cell_takes_the_keys_and_its_menu_fits_a_phone(server, visit):
    doc = await server.create(f"{HEAD}| Pen |  |  |\n")
    tab = await visit(doc, viewport=PHONE, has_touch=True, is_mobile=True)
    for index, words in (5, "2"), (4, "blue"):
        await tab.page.locator(".md-cell").nth(index).tap()
        await tab.type(words)
    await tab.button(MENU).tap()
    await expect(tab.page.locator(".menu:popover-open")).to_be_in_viewport(ratio=1)
    await tab.button("Add row below").tap()
    await tab.type("red")
    await tab.shows(f"{HEAD}| Pen | blue | 2 |\n|  | red |  |\n")


async def test_rows_and_columns_change_by_menu_and_comments_stay(server, visit):
    doc = await server.create(STOCK)
    ok(await doc.op("comment.add", quote="red", text="Which red?"))
    tab = await visit(doc)
    await tab.select("blue", "end")
    await tab.press("Control+Alt+4")
    await expect(tab.button("Add row above")).to_be_focused()
    await tab.press("ArrowDown", "ArrowDown", "Enter")
    await tab.type("9")
    await tab.choose(MENU, "Align right")
    await cell(tab, "Cost").click()
    await tab.choose(MENU, "Delete column")
    await cell(tab, "Pen").click()
    await tab.choose(MENU, "Add row above")
    await tab.type("Cap")
    rows = "| Cap |  |  |\n| Pen | 9 | blue |\n| Ink |  | red |"
    await tab.shows(f"| Item |  | Note |\n|---| --: |---|\n{rows}\n\nEnd\n")
    await expect(tab.page.locator(".commented")).to_have_text("red")
    await tab.choose(MENU, "Delete table")
    await tab.shows("\n\nEnd\n")


async def test_suggestions_keep_a_table_whole_or_are_refused(server, visit):
    doc = await server.create(f"{STOCK}\n1. one\n2. two\n")
    tab = await visit(await doc.link("commenter"))
    await tab.type("|black", after="blue")
    await tab.select("Cost", "start")
    await tab.press("Backspace")
    await tab.choose(MENU, "Add column after")
    await expect(tab.page.locator(".toast")).to_contain_text("as a suggestion")
    await tab.choose(MENU, "Align right")
    await tab.select("Ink", "end")
    await tab.choose(MENU, "Delete row")
    await tab.select("two", "end")
    await tab.press("Tab")
    await tab.select("End", "end")
    await tab.saved()
    for mark in (await doc.state())["marks"]:
        ok(await doc.op("suggestion.accept", markId=mark))
    table = "| Item | Note | Cost |\n|---|---|--:|\n| Pen | blue\\|black | 2 |"
    await tab.shows(f"{table}\n\nEnd\n\n1. one\n   1. two\n")


async def test_a_suggestion_in_an_empty_cell_can_be_taken_up_again(server, visit):
    doc = await server.create(f"{HEAD}|  |  |  |\n\nEnd\n")
    tab = await visit(await doc.link("commenter"))
    await tab.page.locator(".md-cell").nth(3).click()
    await tab.type("Pens")
    await tab.select("End")
    await tab.page.locator(".md-cell ins").click()
    await tab.press("End", "Backspace", "Control+b", "Control+b", "Tab")
    await tab.type("blue")
    await tab.select("End")
    await tab.saved()
    for mark in (await doc.state())["marks"]:
        ok(await doc.op("suggestion.accept", markId=mark))
    await tab.shows(f"{HEAD}| Pen | blue |  |\n\nEnd\n")


async def test_lists_fences_links_and_bold_come_out_valid(server, visit):
    tab = await visit(await server.create(""))
    await tab.type("1. a\n")
    await tab.press("Tab")
    await tab.type("b\nc\n")
    await tab.press("Shift+Tab")
    await tab.type("d\ne\n\n```\n    f\n```\n")
    await tab.press("Control+k")
    await tab.type("g\nx.org\n ")
    await tab.press("Control+b")
    await tab.type("very ")
    await tab.press("Control+b")
    await tab.type("h\n\ni")
    await tab.select("h\n\ni")
    await tab.press("Control+i")
    listed = "1. a\n   1. b\n   2. c\n2. d\n3. e"
    await tab.shows(f"{listed}\n\n```\n    f\n```\n[g](x.org) **very** *h*\n\n*i*")


async def test_everyone_sees_the_lines_that_the_author_sees(server, visit):
    doc = await server.create("")
    author, reader = await visit(doc), await visit(await doc.link("viewer"))
    lines = ["This line is about as long as the lines of a file that is wrapped", "Short", "Last"]
    await author.type("\n".join(lines))
    for tab in author, reader:
        await expect(tab.page.locator(".cm-line")).to_have_text(lines)


async def test_a_key_at_the_end_of_a_quote_item_or_table_keeps_the_line_break(server, visit):
    text = (
        "> quote@\n\n- one@\n  1. two@\n- [x] three@\n\n- four\n\n  > five@\n\n"
        "> [!NOTE]\n> six@\n\na | b\n-|-\nc | seven@\n# Eight@\n\nThe end\n"
    )
    doc = await server.create(text.replace("@", ""))
    tab = await visit(doc)
    for before in text.split("@")[:-1]:
        await tab.type("xy", after=before.split()[-1])
    await tab.shows(text.replace("@", "xy"))
