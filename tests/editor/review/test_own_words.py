"""A person's own suggested words are edited like any text, and stay theirs under a new name."""

import pytest
from playwright.async_api import expect

from tests.support.documents import ok
from tests.support.server import until

pytestmark = pytest.mark.asyncio(loop_scope="session")

# The point just inside the first of these letters, among suggested words.
POINT = """(letters) => {
    const nodes = document.createTreeWalker(document.querySelector(".cm-content"), 4);
    for (let node; (node = nodes.nextNode()); ) {
        const at = node.parentElement.closest("ins") ? node.data.indexOf(letters) : -1;
        if (at < 0) continue;
        const range = new Range();
        range.setStart(node, at);
        range.setEnd(node, at + 1);
        const { left, top, height } = range.getBoundingClientRect();
        return [left + 1, top + height / 2];
    }
}"""


async def marks_of(tab, doc):
    await tab.saved()
    return list((await doc.state())["marks"].values())


async def wordings(tab, doc):
    return [(mark["source"], mark.get("content", "")) for mark in await marks_of(tab, doc)]


async def rename(tab, name):
    await tab.page.get_by_label("Here now").click()
    await tab.page.get_by_text("Change your name").click()
    await tab.dialog.get_by_label("Name").fill(name)
    await tab.press("Enter")


async def test_the_mouse_and_the_keys_reach_between_ones_own_words(server, visit):
    doc = await server.create("The fox saw the dog.\n\nEnd.\n")
    tab = await visit(await doc.link("commenter"))
    mouse = tab.page.mouse
    await tab.type("quick brown ", after="The ")
    await tab.select("dog")
    await tab.type("old owl")
    await tab.saved()
    await tab.page.reload()
    await expect(tab.content.locator("ins")).to_have_text(["quick brown ", "old owl"])

    await mouse.click(*await tab.page.evaluate(POINT, "brown"))
    await tab.type("red ")
    await tab.select("End", "start")
    await tab.press(*["ArrowLeft"] * 6)
    await tab.type("barn ")
    assert await wordings(tab, doc) == [("", "quick red brown "), ("dog", "old barn owl")]

    # From inside one to inside the other, over text that stands and text that is struck.
    await mouse.move(*await tab.page.evaluate(POINT, "brown"))
    await mouse.down()
    await mouse.move(*await tab.page.evaluate(POINT, "barn"), steps=3)
    await mouse.up()
    await tab.press("Control+x")
    assert await tab.clipboard() == "brown fox saw the old "
    await tab.type("and ")
    await tab.press("Control+v")
    (mark,) = await marks_of(tab, doc)
    ok(await doc.op("suggestion.accept", markId=mark["id"]))
    await tab.shows("The quick red and brown fox saw the old barn owl.\n\nEnd.\n")
    assert await doc.text() == await tab.text()


async def test_a_click_reaches_between_words_that_replace_a_heading_and_its_marker(server, visit):
    doc = await server.create("## Old\n\nEnd.\n")
    tab = await visit(await doc.link("commenter"))
    await tab.select("## Old")
    await tab.press("Delete")
    await tab.page.keyboard.insert_text("# New name")
    await tab.select("End")
    await tab.shows("## Old\n\nEnd.\n")
    await tab.page.mouse.click(*await tab.page.evaluate(POINT, "name"))
    await tab.type("short ")
    assert await wordings(tab, doc) == [("## Old", "# New short name")]


async def test_a_comment_on_ones_own_words_goes_to_their_suggestion(server, visit):
    doc = await server.create("The fox.\n")
    tab = await visit(await doc.link("commenter"))
    # Neither the suggestion nor its later wording has been sent by the time of the comment.
    await tab.page.context.set_offline(True)
    await tab.type(" is red", after="fox")
    await tab.select("red")
    await tab.press("Control+Alt+m")
    await tab.type("Or brown?\n")
    await tab.type("dish", after="red")
    await tab.page.context.set_offline(False)
    (mark,) = await marks_of(tab, doc)
    assert mark["content"] == " is reddish"
    assert [reply["text"] for reply in mark["replies"]] == ["“red”: Or brown?"]


async def test_what_a_guest_wrote_takes_the_name_that_they_set(server, visit):
    doc = await server.create("One.\n\nTwo.\n\nThree.\n", by="Owner")
    link = await doc.link("editor")
    tab = await visit(link, "Guest 12")
    # Someone else has the same link, and by chance the same name.
    ok(await link.op("comment.add", by="Guest 12", quote="Three", text="Not mine"))
    ok(await link.op("edit.apply", by="Guest 12", kind="insert", quote="Three", content=" too"))
    await tab.type(" Before", after="One.")
    await tab.switch_to("Suggesting")
    await tab.type(" taken", after="Two")
    await tab.type(" open", after="Two taken.")
    taken = (await marks_of(tab, doc))[1]
    ok(await doc.op("suggestion.accept", markId=taken["id"]))
    await tab.select("One")
    await tab.press("Control+Alt+m")
    await tab.type("Mine\n")
    await tab.saved()

    await rename(tab, "Writer")
    await tab.type("ed", after=" open")
    await tab.switch_to("Editing")
    await tab.type(" after", after="Before")

    async def signed():
        marks = await marks_of(tab, doc)
        return [(mark["by"], mark["text"] or mark["content"]) for mark in marks]

    async def is_renamed():
        return ("Writer", "Mine") in await signed()

    await until(is_renamed)
    assert await signed() == [("Guest 12", "Not mine"), ("Writer", " opened"), ("Writer", "Mine")]
    spans = ok(await doc.get("authors"))["spans"]
    assert [(span["by"], span["text"]) for span in spans if span["by"] != "Owner"] == [
        ("Writer", " Before after"),
        ("Writer", " taken"),
        ("Guest 12", " too"),
    ]
    await tab.page.reload()
    await tab.content.locator("mark", has_text="One").click()
    await expect(tab.button("Edit", tab.card("Writer").filter(has_text="Mine"))).to_be_visible()


async def test_ones_own_words_go_along_with_a_passage_that_is_moved(server, visit):
    passage = "The quick fox jumps over the dog.\nA small bird sings all day long.\n\n"
    doc = await server.create(f"Start.\n\n{passage}Middle.\n\nEnd.\n")
    tab, mover = await visit(await doc.link("commenter")), await visit(doc)
    await tab.type(" loudly", after="bird sings")
    await tab.type(" high", after="fox jumps")
    await tab.saved()
    await mover.select(passage)
    await mover.press("Control+x")
    await expect(tab.card("loudly")).to_contain_text("Orphaned")
    # Only the one at the caret is still open to typing, or the next key would join the two.
    await tab.shows("Start.\n\n highMiddle.\n\nEnd.\n")
    await mover.select("End.", "start")
    await mover.press("Control+v")
    meant = passage.replace("jumps", "jumps high").replace("sings", "sings loudly")
    await tab.shows(f"Start.\n\nMiddle.\n\n{meant}End.\n")
    await tab.type("er")
    marks = await marks_of(tab, doc)
    assert [(mark["content"], mark["line"]) for mark in marks] == [(" loudly", 6), (" higher", 5)]


async def test_undo_brings_back_what_was_withdrawn(server, visit):
    doc = await server.create("One.\n\nTwo.\n")
    ok(await doc.op("comment.add", quote="One", text="Settled before"))
    tab = await visit(await doc.link("commenter"))
    await tab.type(" and more", after="Two")
    await tab.saved()
    await tab.button("Resolve").click()
    await expect(tab.cards).to_have_count(1)
    await tab.button("Withdraw").click()
    await tab.shows("One.\n\nTwo.\n")
    await tab.saved()
    await tab.press("Control+z")
    await tab.shows("One.\n\nTwo and more.\n")
    await expect(tab.cards).to_have_count(1)
    await tab.saved()
    (mark,) = ok(await doc.get("marks"))["marks"].values()
    assert mark["content"] == " and more"
    await tab.press("Control+y")
    await tab.shows("One.\n\nTwo.\n")


async def test_decisions_reviews_and_a_filter_follow_a_new_name(server, visit):
    doc = await server.create("One.\n\nTwo.\n\nThree.\n", by="Owner")
    ok(await doc.request("PUT", "tracking", {"enabled": True}))
    agent = await doc.link(kind="agent", name="bot")
    ok(await agent.op("document.set", content="One.\n\nSecond.\n\nThree.\n"))
    ok(await agent.op("suggestion.add", kind="replace", quote="One", content="First"))
    link = await doc.link("editor")
    ok(await link.op("comment.add", by="Other", quote="Three", text="Not mine"))
    tab, reader = await visit(link, "Guest 12"), await visit(doc)
    await tab.button("Accept").click()
    await tab.button("Revert").click()
    await tab.shows("First.\n\nTwo.\n\nThree.\n")
    await tab.choose("Review", "Finish review")
    await tab.button("Send").click()
    await expect(tab.dialog).to_be_hidden()
    await tab.select("Three")
    await tab.press("Control+Alt+m")
    await tab.type("Mine\n")
    await reader.choose("Review", "Filter")
    authors = reader.page.get_by_label("Author", exact=True)
    await authors.select_option(label="Guest 12 (1)")
    await expect(reader.page.locator(".news-dot")).to_be_visible()  # an open menu is not redrawn
    await reader.choose("Review", "Review record (1 new)")
    await expect(reader.dialog.get_by_text("Guest 12")).to_have_count(3)

    await rename(tab, "Writer")
    await expect(reader.dialog.get_by_text("Writer", exact=True)).to_have_count(3)
    await reader.press("Escape")
    await expect(authors.locator("option:checked")).to_have_text("Writer (1)")
    await expect(authors).not_to_contain_text("Guest 12")
    await expect(reader.cards).to_have_count(1)
    assert "Guest 12" not in (await doc.get("versions")).text
    assert "Guest 12" not in (await doc.get("authors")).text
