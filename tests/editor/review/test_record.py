"""Decisions are taken back with the usual key, words are mended, and the record stays readable."""

import pytest
from playwright.async_api import expect

from tests.editor.access.checks import faults, needs_axe
from tests.support.documents import ok
from tests.support.server import until

pytestmark = pytest.mark.asyncio(loop_scope="session")

TEXT = "Pay 10 euros on Friday.\n\nThe end.\n"


async def suggest(doc, quote, content):
    return ok(await doc.op("suggestion.add", kind="replace", quote=quote, content=content))[
        "markId"
    ]


async def test_undo_takes_back_decisions_in_their_turn_among_edits(server, visit):
    doc = await server.create(TEXT)
    await suggest(doc, "10", "12")
    await suggest(doc, "Friday", "Monday")
    ok(await doc.op("comment.add", quote="euros", text="Or pounds?"))
    tab, mine = await visit(doc), TEXT.replace("end.", "end. Mine.")
    await tab.type(" Mine.", after="end.")
    for verb, words in (("Accept", "with 12"), ("Reject", "Monday"), ("Resolve", "pounds")):
        await tab.button(verb, tab.card(words)).click()
        await expect(tab.card(words)).to_have_count(0)
    await tab.shows(mine.replace("10", "12"))
    await tab.type("?", after="Pay 12")
    await tab.press("ArrowLeft", "ArrowLeft", "Backspace")

    await tab.press(*["Control+z"] * 5)
    await expect(tab.cards).to_have_count(3)
    await tab.shows(mine)
    await tab.press("Control+z")
    await tab.shows(TEXT)
    await tab.press("Control+Shift+Z", "Control+Shift+Z")
    await tab.shows(mine.replace("10", "12"))

    # Someone else's change of the words is not undone with it.
    ok(await doc.op("text.replace", find="12", content="15"))
    await tab.press("Control+z")
    await expect(tab.banners).to_contain_text("cannot be taken back")
    await tab.shows(mine.replace("10", "15"))


async def test_accept_all_asks_and_is_undone_from_the_menus_button(server, visit):
    doc = await server.create(TEXT)
    for quote, content in (("10", "12"), ("Friday", "Monday"), ("on Friday", "today")):
        await suggest(doc, quote, content)
    tab = await visit(doc)
    await tab.switch_to("Suggesting")
    await tab.type("!", after="end.")
    await tab.saved()
    await tab.choose("Review", "Accept all (4)")
    await expect(tab.dialog).to_contain_text("Accept 3 of 4 suggestions?")
    assert await doc.text() == TEXT
    await tab.button("Accept", tab.dialog).click()
    await expect(tab.page.locator(".toast")).to_contain_text("Accepted 3 of 4 suggestions.")
    await tab.shows("Pay 12 euros today.\n\nThe end.!\n")
    await tab.press("Control+z")
    await expect(tab.button("Accept")).to_have_count(4)
    assert await doc.text() == TEXT
    await expect(tab.content.locator("ins").last).to_have_text("!")
    await tab.switch_to("Editing")
    await tab.shows(TEXT)


@needs_axe
async def test_a_thread_is_mended_settled_read_answered_and_reopened(server, visit):
    doc = await server.create(TEXT)
    agent = await doc.link(kind="agent", name="Bot")
    mark = await suggest(agent, "10", "12")
    tab = await visit(doc, "Ann")
    card = tab.card("with 12")
    await card.click()
    await tab.page.get_by_label("Reply", exact=True).fill("Too mich")
    await tab.press("Enter")
    await tab.button("Edit", card).click()
    await expect(tab.dialog.get_by_label("Text")).to_be_focused()
    await tab.press(*["Backspace"] * 3)
    await tab.page.context.set_offline(True)
    await tab.type("uch\n")
    await expect(tab.dialog).to_contain_text("cannot be reached")
    await expect(tab.dialog.get_by_label("Text")).to_have_value("Too much")
    await tab.page.context.set_offline(False)
    await tab.saved()
    await tab.button("Save", tab.dialog).click()
    await expect(card).to_contain_text("editedToo much")
    await tab.button("Reject", card).click()
    await expect(tab.cards).to_have_count(0)

    ok(await agent.op("comment.reply", markId=mark, text="Prices rose"))
    await expect(tab.page.locator(".toast")).to_contain_text("settled thread: Prices rose")
    ok(await agent.op("review.finish", verdict="changes", text="See the price"))
    await expect(tab.page.locator(".toast")).to_contain_text("See the price")
    await tab.choose("Review", "Review record (2 new)")
    row = tab.dialog.get_by_role("article", name="Suggestion by Bot")
    for words in ("Rejected by Ann", "Too much", "Prices rose"):
        await expect(row).to_contain_text(words)
    await expect(tab.dialog).to_contain_text("Asked for changesSee the price")
    assert await faults(tab.page) == []
    await row.get_by_label("Reply", exact=True).fill("Fair")
    await tab.press("Enter")
    await expect(tab.button("Edit", row)).to_have_count(2)
    await tab.button("Delete", row.locator(".card-reply").first).click()
    await tab.button("Delete", tab.page.get_by_role("dialog", name="Delete the reply?")).click()
    await expect(row).not_to_contain_text("Too much")
    await tab.button("Reopen", row).click()
    await expect(tab.dialog).to_contain_text("None has been settled.")
    await tab.button("Close").click()
    await expect(card.locator(".card-reply .card-text")).to_have_text(["Prices rose", "Fair"])

    await tab.choose("Review", "Finish review")
    await tab.dialog.get_by_role("combobox").select_option(label="Approve")
    await tab.button("Send").click()

    async def approved():
        last = ok(await doc.get("reviews"))["reviews"][-1]
        return (last["by"], last["verdict"]) == ("Ann", "approve")

    await until(approved)
