"""A card stays with its words, and an orphan's can be put on others."""

import pytest
from playwright.async_api import expect

from tests.support.browser import PHONE
from tests.support.documents import ok

pytestmark = pytest.mark.asyncio(loop_scope="session")

FOX, DOG = "The quick brown fox jumps.\n\n", "The lazy dog sleeps all day.\n\n"
TEXT = f"{FOX}{DOG}The end.\n"


async def test_cards_follow_an_undo_and_a_cut_and_paste_on_every_screen(server, visit):
    doc = await server.create(TEXT)
    ok(await doc.op("comment.add", quote="fox", text="Which?"))
    tab, other = await visit(doc), await visit(doc)
    await other.switch_to("Suggesting")
    await other.type(" High.", after="jumps.")
    await other.select("The end", "end")
    await other.saved()
    orphans = other.cards.filter(has_text="Orphaned")
    for back in ("Control+z", "Control+v"):
        await tab.select(FOX)
        await tab.press("Control+x")
        await expect(orphans).to_have_count(2)
        await expect(tab.button("Accept")).to_have_count(0)
        await tab.select("The end", "start")
        await tab.press(back)
        await expect(orphans).to_have_count(0)
    await tab.button("Accept").click()
    await tab.shows(f"{DOG}The quick brown fox jumps. High.\n\nThe end.\n")


async def test_undo_of_a_cut_and_paste_takes_a_colleagues_words_back_with_the_passage(
    server, visit
):
    doc = await server.create(TEXT)
    tab, edited = await visit(doc), FOX.replace("brown", "red old")
    await tab.select(FOX)
    await tab.press("Control+x")
    await tab.select("The end", "start")
    await tab.press("Control+v")
    await tab.saved()
    ok(await doc.op("text.replace", find="brown", content="red old"))
    await tab.shows(pasted := f"{DOG}{edited}The end.\n")
    for key, text in (("Control+z", TEXT.replace(FOX, edited)), ("Control+y", pasted)):
        await tab.press(key)
        await tab.press(key)
        await tab.shows(text)


async def test_an_orphan_is_attached_to_the_selection(server, visit):
    doc = await server.create(TEXT)
    ok(await doc.op("comment.add", quote="fox", text="Which?"))
    ok(await doc.op("suggestion.add", kind="replace", quote="quick", content="slow"))
    ok(await doc.op("text.replace", find=FOX, content=""))
    tab, phone = await visit(doc), await visit(await doc.link("commenter"), viewport=PHONE)
    attach = tab.button("Attach to selection", tab.card("slow"))
    await attach.click()
    await expect(tab.banners).to_contain_text("Select the words")
    await tab.select("lazy")
    await attach.click()
    await tab.button("Accept").click()
    await tab.shows("The slow dog sleeps all day.\n\nThe end.\n")

    await phone.select("The slow", "start")
    await expect(phone.card("Which?")).to_be_visible()
    await expect(phone.button("Attach to selection")).to_have_count(0)  # it is not their own
    phone = await visit(doc, viewport=PHONE, has_touch=True)
    await phone.select("The slow", "start")
    await phone.select("dog")
    await phone.button("Attach to selection").tap()
    await expect(tab.card("Which?")).not_to_contain_text("Orphaned")
    assert [mark["source"] for mark in (await doc.state())["marks"].values()] == ["dog"]


async def test_work_that_is_not_stored_yet_follows_its_words(server, visit):
    doc = await server.create(TEXT)
    tab, moved = await visit(doc), f"{DOG}The end.\n\n{FOX}"
    await tab.select("fox")
    await tab.press("Control+Alt+m")
    await tab.page.get_by_role("textbox", name="Comment").fill("Which?")
    ok(await doc.op("text.replace", find=FOX, content=""))
    await expect(tab.cards).to_contain_text("Orphaned")
    ok(await doc.op("document.set", content=moved))
    await tab.shows(moved)
    await expect(tab.cards).not_to_contain_text("Orphaned")
    await tab.press("Enter")
    await expect(tab.card("Which?")).to_be_visible()
    await tab.saved()
    [mark] = (await doc.state())["marks"].values()
    assert (mark["source"], mark["startRel"]) == ("fox", f"char:{moved.index('fox')}")

    await tab.switch_to("Suggesting")
    await tab.page.context.set_offline(True)
    await expect(tab.status).to_have_text("Offline")
    await tab.type(" soundly", after="sleeps")
    for text in (moved.replace(DOG, ""), moved):
        ok(await doc.op("document.set", content=text))
    await tab.page.context.set_offline(False)
    await tab.saved()
    await tab.button("Accept").click()
    await tab.shows(moved.replace("sleeps", "sleeps soundly"))
