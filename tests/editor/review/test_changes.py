"""Tracked changes in the editor, down to the file."""

import pytest
from playwright.async_api import expect

from tests.support.browser import PHONE
from tests.support.documents import ok
from tests.web.filesync.opening import OpenFile

pytestmark = pytest.mark.asyncio(loop_scope="session")

TEXT = (
    "# Pets\n\nThe quick fox jumps over the lazy dog.\n\nA bird sings all day.\n\n"
    "Nobody feeds the fish.\n\n| Pet | Legs |\n|---|---|\n| Ant | 6 |\n\nThe end.\n"
)


async def test_changes_are_discussed_kept_and_reverted_in_the_file(server, visit, tmp_path):
    path = tmp_path / "pets.md"
    path.write_text(TEXT)
    opened = await OpenFile(path, tmp_path / "opened", server.url).start()
    try:
        doc = opened.doc
        agent = await doc.link(kind="agent", name="bot")
        tab = await visit(doc)
        edited = TEXT.replace("fox", "red hen").replace("Nobody feeds the fish.\n\n", "")
        edited = edited.replace("| 6 |\n", "| 6 |\n| Spider | 8 |\n").replace("end", "finish")
        ok(await agent.op("document.set", content=edited))
        await opened.holds(edited)
        path.write_text(edited.replace("bird", "lark").replace("day", "night"))
        await expect(tab.page.locator(".tally").first).to_have_text("6 changes")
        await expect(tab.content.locator("del").first).to_have_text("fox")
        await expect(tab.content.locator("ins").first).to_have_text("red hen")
        await expect(tab.content.get_by_role("table")).not_to_contain_text("fish")

        await tab.type("old ", after="red ")
        await expect(tab.button("Revert", tab.card("hen"))).to_be_visible()
        await expect(tab.card("hen").locator(".card-tools")).to_have_count(0)
        await tab.select("ish")
        await tab.type("al")
        await expect(tab.card("finish")).to_contain_text("Outdated")
        await expect(tab.button("Revert", tab.card("finish"))).to_have_count(0)
        await tab.select("hen", "start")
        await tab.press("Control+Alt+r")
        await tab.page.keyboard.type("Why a hen?\n")
        await tab.saved()
        change = ok(await agent.get("changes"))["changes"][0]
        ok(await agent.op("comment.reply", markId=change["id"], text="Eggs."))
        await expect(tab.card("Why a hen?")).to_contain_text("Eggs.")

        reader = await visit(await doc.link("commenter"), viewport=PHONE)
        await reader.content.locator("del", has_text="fish").click()
        await expect(reader.card("fish")).to_be_visible()
        await expect(reader.button("Keep")).to_have_count(0)

        await tab.button("Keep", tab.card("night")).click()
        await tab.choose("Review", "Revert all changes by bot, agent (4)")
        await tab.button("Revert", tab.page.get_by_role("dialog")).click()
        await expect(tab.page.locator(".toast")).to_contain_text("Reverted 3 of 4 changes")
        await tab.select("lark", "start")
        await tab.press("Control+Alt+Backspace")
        left = TEXT.replace("fox", "foxold ").replace("day", "night").replace("end", "final")
        await opened.holds(left)
        await tab.press("Control+z")
        await opened.holds(left.replace("bird", "lark"))
        await tab.press("Control+z")
        await expect(tab.card("Why a hen?")).to_contain_text("Eggs.")
        await expect(tab.page.locator(".tally").first).to_have_text("5 changes")
        await tab.press("Control+y")
        await tab.press("Control+y")
        await opened.holds(left)

        await tab.choose("Review", "Review record")
        rows = tab.page.get_by_role("dialog").get_by_role("article")
        await expect(rows.filter(has_text="Why a hen?")).to_contain_text("Reverted by")
        await tab.button("Delete", rows.filter(has_text="night")).click()
        await expect(tab.dialog).to_contain_text("Delete the record of this change?")
        await expect(tab.dialog).to_contain_text("The text stays as it is.")
        await tab.button("Cancel", tab.dialog).click()
        await tab.button("Reopen", rows.filter(has_text="night")).click()
        await expect(rows.filter(has_text="night")).to_have_count(0)
        await tab.press("Escape")

        await tab.choose("Review", "Keep all changes (2)")
        await tab.button("Keep", tab.page.get_by_role("dialog")).click()
        await expect(tab.cards).to_have_count(0)
        await tab.choose("Review", "Track changes")
        await expect(tab.page.locator(".toast")).to_contain_text("no longer tracked")
        await opened.stop()
        await opened.start()
        assert ok(await doc.get("changes"))["tracking"] is False
    finally:
        await opened.stop()


async def test_typing_above_lines_that_are_only_drawn_keeps_the_line_end(server, visit):
    text = "- Ant\n- Bee\n- Cat\n\n| A | B |\n|---|---|\n"
    text += "| a | one |\n| b | two |\n| c | six |\n| d | ten |\n"
    doc = await server.create(text)
    ok(await doc.request("PUT", "tracking", {"enabled": True}))
    agent = await doc.link(kind="agent", name="bot")
    text = text.replace("- Bee\n", "").replace("| b | two |\n", "")
    ok(await agent.op("document.set", content=text))
    ok(await agent.op("suggestion.add", kind="insert", quote="six |", content="\n| e | five |"))
    tab = await visit(doc)
    await expect(tab.content.locator(".replaced-lines, .inserted-rows")).to_have_count(3)

    for after, keys in (("Ant", "s!"), ("An", "tty "), ("one", " more"), ("six", "ty")):
        await tab.type(keys, after=after)
        await tab.shows(text := text.replace(after, after + keys))
    await tab.select("s!", "end")
    session = await tab.page.context.new_cdp_session(tab.page)
    for part in ("に", "にほ"):
        caret = {"selectionStart": len(part), "selectionEnd": len(part)}
        await session.send("Input.imeSetComposition", {"text": part, **caret})
    await session.send("Input.insertText", {"text": "日本"})
    await tab.shows(text := text.replace("s!", "s!日本"))
    await tab.press("Enter", "D", "o", "g")
    await tab.shows(text := text.replace("日本", "日本\n- Dog"))
    await tab.press("Delete")
    await tab.shows(text.replace("Dog\n- ", "Dog"))


async def test_a_reply_that_is_begun_outlasts_the_keeping_of_its_change(server, visit):
    doc = await server.create(TEXT)
    ok(await doc.request("PUT", "tracking", {"enabled": True}))
    agent = await doc.link(kind="agent", name="bot")
    ok(await agent.op("text.replace", find="fox", content="hen"))
    ok(await agent.op("text.replace", find="bird", content="lark"))
    kept, _ = ok(await doc.get("changes"))["changes"]
    tab = await visit(doc)

    async def begin(word, reply):
        await tab.card(word).click()
        await tab.press("Control+Alt+r")
        await expect(tab.card(word).get_by_label("Reply")).to_be_focused()
        await tab.type(reply)

    await begin("hen", "Why a hen?")
    ok(await doc.op("change.keep", changeId=kept["id"]))
    await expect(tab.card("hen")).to_contain_text("This change is no longer open")
    await tab.press("Enter")
    await tab.saved()
    [settled] = ok(await doc.get("changes?status=settled"))["changes"]
    assert [reply["text"] for reply in settled["replies"]] == ["Why a hen?"]

    # A change whose old words are put back leaves no thread, so its reply is handed back.
    await begin("lark", "Why a lark?")
    ok(await agent.op("text.replace", find="lark", content="bird"))
    await expect(tab.card("lark")).to_contain_text("This change is no longer open")
    await tab.press("Enter")
    await tab.offers("Why a lark?")
