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
