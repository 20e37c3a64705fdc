"""Undo takes back this person's own decisions, whole, and nobody else's."""

import pytest
from playwright.async_api import expect

from tests.editor.review.test_record import TEXT, suggest
from tests.support.browser import PHONE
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


async def test_undo_and_redo_claim_nothing_that_someone_else_did(server, visit):
    doc = await server.create("Ant, bee and cow.\n")
    comment = {"markId": ok(await doc.op("comment.add", quote="Ant", text="Which?"))["markId"]}
    tab = await visit(doc)
    await tab.button("Resolve").click()
    await expect(tab.cards).to_have_count(0)
    await tab.press("Control+z")
    await expect(tab.page.locator(".toast")).to_contain_text("1 comment reopened")
    await expect(tab.cards).to_have_count(1)
    ok(await doc.op("comment.resolve", **comment, by="Bob"))
    await expect(tab.cards).to_have_count(0)
    await tab.press("Control+Shift+Z")
    await expect(tab.banners).to_contain_text("again since, and resolved it")
    await tab.press("Control+z")

    added = await doc.op("suggestion.add", kind="replace", quote="cow", content="ox")
    named = {"markId": ok(added)["markId"]}
    await tab.button("Reject").click()
    await expect(tab.cards).to_have_count(0)
    ok(await doc.op("suggestion.reopen", **named, by="Bob"))
    await expect(tab.cards).to_have_count(1)
    await tab.press("Control+z")
    await expect(tab.banners).to_contain_text("again since, and reopened it")

    await tab.button("Reject").click()
    await expect(tab.cards).to_have_count(0)
    await tab.press("Control+z")
    await expect(tab.cards).to_have_count(1)
    ok(await doc.op("suggestion.modify", **named, content="yak"))
    await expect(tab.cards).to_contain_text("yak")
    await tab.press("Control+Shift+Z")
    await expect(tab.banners).to_contain_text("has been reworded since")
    marks = (await doc.state())["marks"]
    assert marks[named["markId"]]["status"] == "pending"
    assert marks[comment["markId"]]["settledBy"].endswith("Bob")


async def test_the_record_shares_a_reply_with_its_card_and_keeps_the_keys(server, visit):
    doc = await server.create("Ant, bee and cow.\n")
    named = {"markId": ok(await doc.op("comment.add", quote="Ant", text="Which?"))["markId"]}
    tab = await visit(doc)
    await tab.type("s", after="cow")
    await tab.cards.focus()
    on_card, on_record = tab.cards.locator("textarea"), tab.dialog.get_by_role("textbox")
    await on_card.fill("I think")
    ok(await doc.op("comment.resolve", **named, by="Bob"))
    await tab.choose("Review", "Review record")
    await expect(on_record).to_have_value("I think")
    await on_record.fill("I think so")
    await expect(on_card).to_have_value("I think so")
    await on_record.press("Enter")
    await expect(tab.cards).to_have_count(0)
    await expect(tab.button("Edit", tab.dialog)).to_be_visible()

    await tab.button("Reopen", tab.dialog).click()
    await expect(tab.dialog.get_by_role("article")).to_have_count(0)
    await expect(tab.dialog.locator(".dialog-body")).to_be_focused()
    await tab.page.evaluate("document.activeElement.blur()")
    await tab.press("Control+z", "Control+z", "Escape")
    await expect(tab.dialog).to_have_count(0)
    await tab.type("!", after="bee")
    await tab.shows("Ant, bee! and cows.\n")
    await tab.saved()
    assert not (await doc.state())["marks"][named["markId"]]["resolved"]


async def test_on_a_phone_delete_and_undo_leave_the_focus_with_the_cards(server, visit):
    doc = await server.create("Ant, bee and cow.\n")
    named = {"markId": ok(await doc.op("comment.add", quote="Ant", text="Which?"))["markId"]}
    ok(await doc.op("comment.reply", **named, text="That one"))
    await suggest(doc, "cow", "ox")
    tab = await visit(doc, viewport=PHONE, has_touch=True, is_mobile=True)
    margin, card = tab.page.locator(".margin"), tab.page.locator(".card.is-active")
    step = tab.page.get_by_role("button", name="Next comment or suggestion")
    await step.tap()
    for left, holder in ((1, card), (0, margin)):
        await tab.button("Delete", card).last.tap()
        await tab.button("Delete", tab.dialog).tap()
        await expect(tab.button("Delete")).to_have_count(left)
        await expect(holder).to_be_focused()
    await step.tap()
    await tab.button("Accept").tap()
    await tab.shows("Ant, bee and ox.\n")
    await tab.button("Undo").tap()
    await tab.shows("Ant, bee and cow.\n")
    await expect(margin).to_be_focused()


async def test_the_page_claims_no_decision_place_or_reply_that_it_lacks(server, visit):
    line = "Ant and bee went for a walk.\n"
    doc = await server.create(f"{line}\nThe cow stayed at home.\n")
    ids = {
        word: ok(await doc.op("comment.add", quote=word, text=f"On {word}"))["markId"]
        for word in ("Ant", "cow")
    }
    tab = await visit(doc)
    await expect(tab.cards).to_have_count(2)
    await tab.choose("Review", "Resolve all comments (2)")
    ok(await doc.op("comment.resolve", markId=ids["Ant"], by="Bob"))
    await expect(tab.cards).to_have_count(1)
    await tab.button("Resolve", tab.dialog).click()
    await expect(tab.cards).to_have_count(0)
    await tab.press("Control+z")
    await expect(tab.page.locator(".toast")).to_contain_text("1 comment reopened")
    assert (await doc.state())["marks"][ids["Ant"]]["settledBy"].endswith("Bob")

    agent = await doc.link(kind="agent", name="writer")
    added = await agent.op("suggestion.add", kind="replace", quote="home", content="sea")
    ok(await agent.op("suggestion.withdraw", markId=ok(added)["markId"]))
    ok(await doc.op("text.replace", find=line, content=""))
    await tab.choose("Review", "Review record")
    await expect(tab.dialog.locator(".record-place")).to_have_text(["Was on Ant", "Line 2"])
    await tab.button("Reopen", tab.dialog.get_by_role("article", name="Suggestion")).click()
    await expect(tab.dialog.get_by_role("article")).to_have_count(1)
    await tab.button("Close").click()
    await expect(tab.dialog).to_have_count(0)
    await tab.press("Control+z")
    await expect(tab.page.locator(".toast")).to_contain_text("1 suggestion rejected")

    await tab.choose("Review", "Finish review")
    await expect(tab.dialog).to_contain_text("Verdict")
    await expect(tab.dialog).not_to_contain_text("not posted")
    await tab.button("Cancel", tab.dialog).click()
    await tab.card("On cow").click()
    await tab.card("On cow").get_by_label("Reply").fill("Not yet")
    await tab.choose("Review", "Finish review")
    await expect(tab.dialog).to_contain_text("You have not posted “Not yet”")
