"""Undo takes back this person's own decisions, whole, and nobody else's."""

import pytest
from playwright.async_api import expect

from tests.editor.review.test_record import TEXT, suggest
from tests.support.documents import ok

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_undo_leaves_a_later_resolve_and_takes_back_a_reopen_in_the_record(server, visit):
    doc = await server.create(TEXT)
    named = {"markId": ok(await doc.op("comment.add", quote="euros", text="Pounds?"))["markId"]}
    await suggest(doc, "10", "12")
    tab = await visit(doc)
    await tab.button("Resolve").click()
    await expect(tab.cards).to_have_count(1)
    for verb in ("unresolve", "resolve"):
        ok(await doc.op(f"comment.{verb}", **named, by="Bob"))
    await tab.press("Control+z")
    await expect(tab.banners).to_contain_text("Someone has decided on it again")
    assert (await doc.state())["marks"][named["markId"]]["settledBy"].endswith("Bob")

    await tab.button("Accept").click()
    await tab.shows(accepted := TEXT.replace("10", "12"))
    await tab.choose("Review", "Review record")
    await tab.button("Reopen", tab.dialog.get_by_role("article", name="Suggestion")).click()
    await expect(tab.dialog.get_by_role("article")).to_have_count(1)
    await tab.button("Close").click()
    await expect(tab.dialog).to_have_count(0)
    for key, text in (("z", accepted), ("Shift+Z", TEXT), ("z", accepted), ("z", TEXT)):
        await tab.press(f"Control+{key}")
        await tab.shows(text)


async def test_a_move_is_undone_whole_after_a_decision_in_it(server, visit):
    first, last = "Pay 10 euros on Friday.\n", "The end is not far off now.\n"
    doc = await server.create(first + last)
    await suggest(doc, "Friday", "Monday")
    ok(await doc.op("comment.add", quote="end", text="Is it?"))
    tab = await visit(doc)
    await tab.type("", after="Pay")
    await tab.press("Home", "Shift+ArrowDown", "Control+x", "Control+End", "Control+v")
    await tab.shows(last + first)
    # The keyboard meets the cards in the order of the text.
    await expect(tab.cards).to_contain_text(["Is it?", "Monday"])
    await tab.button("Accept").click()
    await tab.shows(last + first.replace("Friday", "Monday"))
    await tab.press(*["Control+z"] * 3)
    await tab.shows(first + last)
    await expect(tab.button("Accept")).to_have_count(1)

    await tab.switch_to("Suggesting")
    await tab.type(" Bye", after="now.")
    await tab.press("Control+Alt+Backspace")
    await expect(tab.content).not_to_contain_text("Bye")
    await expect(tab.cards).to_have_count(2)


async def test_undo_takes_back_all_of_a_bulk_decision_but_what_others_decided(server, visit):
    doc = await server.create("Ant, bee and cow.\n")
    ids = {
        word: ok(await doc.op("comment.add", quote=word, text=f"On {word}"))["markId"]
        for word in ("Ant", "bee", "cow")
    }
    tab = await visit(doc)
    await expect(tab.cards).to_have_count(3)
    await tab.choose("Review", "Resolve all comments (3)")
    await tab.button("Resolve", tab.dialog).click()
    await expect(tab.cards).to_have_count(0)
    for verb in ("unresolve", "resolve"):
        ok(await doc.op(f"comment.{verb}", markId=ids["cow"], by="Bob"))
    await tab.choose("Review", "Show resolved comments")
    await expect(tab.card("On cow")).to_contain_text("Bob")
    await tab.button("Reopen", tab.card("On bee")).click()
    await expect(tab.button("Resolve")).to_have_count(1)
    await tab.press("Control+z", "Control+z")
    await expect(tab.page.locator(".toast")).to_contain_text("2 of 3 comments reopened")
    marks = (await doc.state())["marks"]
    assert [word for word in ids if marks[ids[word]]["resolved"]] == ["cow"]


async def test_a_reopened_suggestion_is_undone_before_an_earlier_one(server, visit):
    doc = await server.create("Ant, bee and cow.\n")
    tab = await visit(doc)
    await tab.switch_to("Suggesting")
    await tab.type("1", after="Ant")
    await tab.type("2", after="cow")
    # An undo and a redo end the step, however fast the keys come.
    await tab.press("Control+z", "Control+Shift+Z")
    await tab.shows("Ant1, bee and cow2.\n")
    await tab.type("3", after="bee")
    await tab.saved()
    await tab.button("Reject", tab.card("Add 3")).click()
    await tab.shows("Ant1, bee and cow2.\n")
    await tab.press("Control+z")
    await tab.shows("Ant1, bee3 and cow2.\n")
    await tab.press("Control+z")
    await tab.shows("Ant1, bee and cow2.\n")

    # One that stays settled is passed over.
    await tab.type("4", after="and")
    await tab.saved()
    [mark_id] = [id for id, mark in (await doc.state())["marks"].items() if mark["content"] == "4"]
    ok(await doc.op("suggestion.reject", markId=mark_id))
    await tab.shows("Ant1, bee and cow2.\n")
    await tab.press("Control+z")
    await expect(tab.card("Add 2")).to_have_count(0)
