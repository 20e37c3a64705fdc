"""An input method gives only what was composed."""

import pytest
from playwright.async_api import expect

from tests.support.documents import ok
from tests.support.server import until

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def input_method(tab):
    session = await tab.page.context.new_cdp_session(tab.page)

    async def compose(text, caret=None):
        caret = len(text) if caret is None else caret
        fields = {"text": text, "selectionStart": caret, "selectionEnd": caret}
        await session.send("Input.imeSetComposition", fields)

    return compose


@pytest.mark.parametrize("mode", ["Editing", "Suggesting"])
@pytest.mark.parametrize("place", ["middle ", "end"])
async def test_a_composition_on_a_plain_line_survives_edits_around_it(server, visit, mode, place):
    doc = await server.create("Start of the middle and end\n")
    tab = await visit(doc)
    await tab.switch_to(mode)
    await tab.select(place, "end")
    compose = await input_method(tab)
    edits = [("Start", "Begin"), ("and", "or"), ("of ", "of\n\nall ")]
    for (text, caret), (old, new) in zip(
        [("に", 1), ("にほ", 2), ("にほん", 1)], edits, strict=True
    ):
        await compose(text, caret)
        if "\n" in new:  # the composition ends before a frame has measured this edit
            await tab.page.evaluate("() => { requestAnimationFrame = () => 1 }")
        ok(await doc.op("edit.apply", kind="replace", quote=old, content=new))
        await expect(tab.content).to_contain_text(new.split()[-1])
    await tab.page.keyboard.insert_text("日本")
    await tab.type("!")

    expected = "Begin of\n\nall the middle or end\n".replace(place, f"{place}日本!")
    await tab.shows(expected)
    await tab.saved()
    if mode == "Suggesting":
        await tab.button("Accept").click()
    await until(lambda: doc.reads(expected))


async def test_bold_outlasts_chinese_that_is_composed_right_after_it(server, visit):
    tab = await visit(await server.create("**注意：**\n"))
    await tab.select("**注意：**", "end")
    compose = await input_method(tab)
    for text in "z", "zhe", "zheshi":
        await compose(text)
    await tab.page.keyboard.insert_text("这是")
    await tab.shows("<strong>注意：</strong>这是\n")
    await expect(tab.content.locator(".md-html-strong")).to_have_text("注意：")


async def test_the_find_field_takes_an_input_method(server, visit):
    tab = await visit(await server.create("김민준 김민주\n"))
    await tab.select("김", "start")
    await tab.press("Control+f")
    compose = await input_method(tab)
    for text in "ㅈ", "주", "준":
        await compose(text)
        await tab.page.keyboard.up("a")
    await tab.page.keyboard.insert_text("준")
    await expect(tab.page.get_by_label("Find", exact=True)).to_have_value("준")


@pytest.mark.parametrize("field", ["Reply", "Title"])
async def test_a_composition_in_a_field_survives_the_drawing_of_other_peoples_work(
    server, visit, field
):
    doc = await server.create("One apple.\n\nTwo pears.\n")
    thread = ok(await doc.op("comment.add", quote="pears", text="Ripe?"))["markId"]
    tab = await visit(doc)
    await tab.card("Ripe?").click()
    box = tab.page.get_by_role("textbox", name=field)
    await box.click()
    await tab.type("ab")
    await tab.press("ArrowLeft")
    compose = await input_method(tab)
    for number, text in enumerate(["に", "にほ", "にほん"]):
        await compose(text)
        ok(await doc.op("comment.add", quote="apple", text=f"Above {number}"))
        ok(await doc.op("comment.reply", markId=thread, text=f"Answer {number}"))
        await expect(tab.card("Ripe?")).to_contain_text(f"Answer {number}")
    await tab.page.keyboard.insert_text("日本")
    await tab.type("!")
    await expect(box).to_have_value("a日本!b")
