"""A key goes only where the person was typing, whatever becomes of that place."""

import pytest
from playwright.async_api import expect

from tests.support.browser import PHONE, VIEW, WIDE, Tab
from tests.support.documents import ok
from tests.support.server import until

pytestmark = pytest.mark.asyncio(loop_scope="session")

TEXT = "The quick brown fox jumps.\n\nThe lazy dog sleeps.\n"


async def add_mark(doc, kind):
    if kind == "comment":
        return ok(await doc.op("comment.add", quote="fox", text="Why a fox?"))["markId"]
    return ok(await doc.op("suggestion.add", kind="replace", quote="fox", content="cat"))["markId"]


async def open_reply(tab):
    """With words of the text selected, which a stray key would replace."""
    await expect(tab.cards).to_have_count(1)
    await tab.select("fox", "end")
    await tab.page.evaluate(VIEW + ".dispatch({selection: {anchor: 4, head: 9}})")
    box = tab.page.get_by_label("Reply", exact=True)
    await box.click()
    return box


async def another_tab(tab, doc):
    """In the same browser profile."""
    other = Tab(await tab.page.context.new_page())
    other.errors = tab.errors
    await other.page.goto(doc.url)
    return await other.saved()


async def open_marks(doc):
    return [(mark["source"], mark["text"]) for mark in (await doc.state())["marks"].values()]


async def replies(doc, mark):
    return [reply["text"] for reply in (await doc.state())["marks"][mark]["replies"]]


@pytest.mark.parametrize(
    ("op", "begun", "viewport"),
    [
        ("suggestion.reject", "I think ", WIDE),
        ("suggestion.accept", "", WIDE),
        ("suggestion.withdraw", "I think ", PHONE),
    ],
)
async def test_a_reply_is_finished_and_sent_when_its_suggestion_goes(
    server, visit, op, begun, viewport
):
    doc = await server.create(TEXT)
    mark = await add_mark(doc, "suggestion")
    tab = await visit(doc, viewport=viewport)
    box = await open_reply(tab)
    await tab.type(begun)
    ok(await doc.op(op, markId=mark))
    await expect(tab.content.locator("ins")).to_have_count(0)
    await tab.type("not")

    await tab.shows(TEXT.replace("fox", "cat") if op == "suggestion.accept" else TEXT)
    await expect(box).to_have_value(f"{begun}not")
    await expect(tab.cards).to_contain_text("has been settled")
    await tab.press("Enter")
    await expect(tab.cards).to_have_count(0)
    await tab.saved()
    (settled,) = ok(await doc.get("marks", status="settled"))["marks"].values()
    assert [reply["text"] for reply in settled["replies"]] == [f"{begun}not"]


async def test_a_reply_stays_a_draft_when_its_comment_is_deleted(server, visit):
    doc = await server.create(TEXT)
    mark = await add_mark(doc, "comment")
    tab = await visit(doc)
    await open_reply(tab)
    ok(await doc.op("comment.delete", markId=mark))
    await expect(tab.cards).to_contain_text("has been deleted")
    await tab.type("not\n")
    await tab.shows(TEXT)
    await tab.button("Copy").click()
    assert await tab.clipboard() == "not"
    await tab.button("Cancel").click()
    await expect(tab.cards).to_have_count(0)


async def test_a_reply_is_finished_and_sent_when_its_comment_is_resolved(server, visit):
    doc = await server.create(TEXT)
    mark = await add_mark(doc, "comment")
    tab = await visit(doc)
    await open_reply(tab)
    await tab.type("Because ")
    ok(await doc.op("comment.resolve", markId=mark))
    await expect(tab.content.locator("mark")).to_have_count(0)
    await tab.type("it is quick")
    await tab.shows(TEXT)
    await expect(tab.cards).to_contain_text("has been resolved")
    await tab.press("Enter")
    await tab.saved()
    assert await replies(doc, mark) == ["Because it is quick"]

    await tab.content.click()
    await expect(tab.cards).to_have_count(0)


async def test_a_reply_goes_on_across_a_new_history(server, visit):
    doc = await server.create(TEXT)
    mark = await add_mark(doc, "comment")
    tab = await visit(doc, viewport=PHONE)
    await open_reply(tab)
    await tab.type("Because ")
    ok(await doc.post("replace", {"markdown": f"# New\n\n{TEXT}"}))
    await tab.type("it ")
    await tab.shows(f"# New\n\n{TEXT}")
    await expect(tab.content.locator("mark")).to_have_count(1)
    await tab.type("is quick")
    await tab.press("Enter")
    await until(lambda: replies(doc, mark))
    assert await replies(doc, mark) == ["Because it is quick"]
    assert await doc.text() == f"# New\n\n{TEXT}"


async def test_an_empty_reply_box_keeps_the_keys_when_the_role_is_lowered(server, visit):
    doc = await server.create(TEXT)
    mark = await add_mark(doc, "comment")
    link = await doc.link()
    tab = await visit(link)
    box = await open_reply(tab)
    ok(await doc.request("PATCH", f"access-links/{link.link_id}", {"role": "viewer"}))
    await expect(tab.page.get_by_label("Mode", exact=True)).to_have_text("Viewing")
    await tab.type("Still here")
    await tab.press("Enter")
    await expect(box).to_have_value("Still here")
    await expect(tab.cards).to_contain_text("cannot comment")

    ok(await doc.request("PATCH", f"access-links/{link.link_id}", {"role": "editor"}))
    await tab.button("Reply").click()
    await tab.saved()
    assert await replies(doc, mark) == ["Still here"]


async def test_a_key_meant_for_a_button_of_a_card_that_goes_stays_out_of_the_text(server, visit):
    doc = await server.create(TEXT)
    mark = await add_mark(doc, "suggestion")
    tab = await visit(doc)
    await tab.select("quick")
    await tab.button("Accept").focus()
    ok(await doc.op("suggestion.reject", markId=mark))
    await expect(tab.cards).to_have_count(0)
    await tab.press("Enter")
    assert await tab.text() == TEXT

    # Control: after one's own decision the text has the focus again.
    await add_mark(doc, "suggestion")
    await tab.button("Reject").click()
    await expect(tab.cards).to_have_count(0)
    await tab.type("er")
    await tab.shows(TEXT.replace("quick", "quicker"))


async def test_the_reply_key_opens_a_box_even_when_the_thread_has_just_gone(server, visit):
    doc = await server.create(TEXT)
    mark = await add_mark(doc, "comment")
    tab = await visit(doc)
    await tab.select("fox", "end")
    ok(await doc.op("comment.resolve", markId=mark))
    await expect(tab.cards).to_have_count(0)
    await tab.press("Control+Alt+r")
    await tab.type("Too late")
    assert await tab.text() == TEXT
    await expect(tab.cards.locator("textarea")).to_have_value("Too late")


async def test_a_reply_box_keeps_the_keys_through_a_scroll_an_insertion_and_a_reconnect(
    server, visit
):
    doc = await server.create(TEXT)
    mark = await add_mark(doc, "comment")
    tab = await visit(doc)
    box = await open_reply(tab)
    await expect(tab.button("Reply")).to_be_hidden()
    await tab.type("One, ")
    above = "A paragraph.\n\n" * 2000
    ok(await doc.op("edit.apply", kind="replace", quote="The quick", content=f"{above}The quick"))
    await tab.shows(above + TEXT)
    await tab.page.evaluate(f"{VIEW}.scrollDOM.scrollTop = 0")
    await tab.type("two, ")
    await server.restart()
    ok(await doc.op("comment.reply", markId=mark, text="Back."))
    await expect(tab.cards).to_contain_text("Back.")
    await tab.type("three")
    await expect(box).to_have_value("One, two, three")
    assert await tab.text() == above + TEXT


async def test_drafts_from_two_tabs_outlast_them_and_their_marks(server, visit):
    doc = await server.create(TEXT)
    mark = await add_mark(doc, "suggestion")
    first = await visit(doc)
    second = await another_tab(first, doc)
    await open_reply(first)
    await first.type("A reply")
    await second.select("dog")
    await second.press("Control+Alt+m")
    await second.type("A comment")
    await first.page.close()
    ok(await doc.op("suggestion.reject", markId=mark))

    await second.page.reload()
    await expect(second.cards.locator("textarea")).to_have_value("A comment")
    await second.button("Copy", second.banners).click()
    assert await second.clipboard() == "A reply"
    await second.button("Comment", second.cards).click()
    marks = await until(lambda: open_marks(doc))
    assert marks == [("dog", "A comment")]


async def test_a_suggestion_continued_in_another_tab_keeps_the_keys_of_both(server, visit):
    doc = await server.create(TEXT)
    link = await doc.link("commenter")
    first = await visit(link)
    second = await another_tab(first, link)
    await first.type(" one", after="fox")
    await first.saved()
    await expect(second.content.locator("ins")).to_have_text(" one")
    await second.type(" two", after="fox one")
    await second.saved()
    await expect(first.cards).to_contain_text("one two")
    await first.type(" three")
    await first.saved()
    assert [mark["content"] for mark in (await doc.state())["marks"].values()] == [" one two three"]
