"""What a button or a key does while earlier work is still on its way, or the server is away."""

import asyncio

import pytest
from playwright.async_api import expect

from tests.support.documents import ok
from tests.support.server import until

pytestmark = pytest.mark.asyncio(loop_scope="session")

TEXT = "We meet on Friday at noon in the big hall."


async def go_offline(tab):
    await tab.page.context.set_offline(True)
    await expect(tab.status).to_have_text("Offline")


async def hold_ops(tab, type):
    """Ops of this type reach the server only after the event that this returns."""
    release = asyncio.Event()

    async def hold(route):
        if route.request.post_data_json.get("type") == type:
            await release.wait()
        await route.continue_()

    await tab.page.route("**/ops", hold)
    return release


async def comment(tab, words, text):
    await tab.select(words)
    await tab.press("Control+Alt+m")
    await tab.page.get_by_role("textbox", name="Comment").fill(text)
    await tab.press("Enter")


@pytest.mark.parametrize("verb", ["Accept", "Reject"])
async def test_a_decision_does_not_overtake_ones_own_reply(server, visit, verb):
    doc = await server.create(TEXT)
    ok(await doc.op("suggestion.add", kind="replace", quote="Friday", content="Monday"))
    tab = await visit(doc)
    release = await hold_ops(tab, "comment.reply")
    await tab.card("Monday").click()
    await tab.page.get_by_role("textbox", name="Reply").fill("Thanks for this")
    await tab.press("Enter")
    await tab.button(verb).click()
    await expect(tab.page.get_by_text(f"{verb}ing 1 suggestion")).to_be_visible()
    release.set()

    await expect(tab.cards).to_have_count(0)
    await tab.saved()
    assert await doc.reads(TEXT.replace("Friday", "Monday") if verb == "Accept" else TEXT)
    assert "Thanks for this" in (await doc.get("events/pending", after=0)).text


async def test_a_title_that_was_taken_back_unsent_undoes_nobodys_rename(server, visit):
    doc = await server.create(TEXT, title="Plan")
    tab = await visit(doc)
    title = tab.page.get_by_label("Title")
    await expect(title).to_have_value("Plan")
    await go_offline(tab)
    await title.press("x")
    await title.press("Escape")
    await expect(title).to_have_value("Plan")
    ok(await doc.request("PUT", "title", {"title": "Final plan"}))
    await tab.page.context.set_offline(False)
    await tab.saved()

    assert (await doc.state())["title"] == "Final plan"
    await expect(title).to_have_value("Final plan")


async def test_a_title_field_that_rests_follows_a_rename_and_escape_leaves_that(server, visit):
    doc = await server.create(TEXT, title="Plan")
    tab = await visit(doc)
    title = tab.page.get_by_label("Title")
    await title.fill("Plan  B ")
    await tab.saved()
    await expect(title).to_have_value("Plan  B ")
    ok(await doc.request("PUT", "title", {"title": "Theirs"}))
    await expect(title).to_have_value("Theirs")

    await title.fill("Mine")
    await tab.saved()
    ok(await doc.request("PUT", "title", {"title": "Final"}))
    await expect(tab.page).to_have_title("Final · coedit")
    await title.press("Escape")
    await tab.saved()
    assert (await doc.state())["title"] == await title.input_value() == "Final"


async def test_leaving_warns_of_a_comment_that_is_being_reworded(server, visit):
    doc = await server.create(TEXT)
    tab = await visit(doc, "Ann")
    await tab.select("Friday")
    await tab.press("Control+Alt+m")
    await tab.page.get_by_role("textbox", name="Comment").fill("Sure?")
    await tab.press("Enter")
    await expect(tab.card("Sure?").locator("time")).to_be_visible()
    for keys, warnings in ("", 0), (" Really?", 1):
        await tab.saved()
        await tab.card("Sure?").locator(".card-who").click()
        await tab.button("Edit", tab.cards).click()
        await expect(tab.dialog.get_by_label("Text")).to_be_focused()
        await tab.type(keys)
        await tab.page.reload()
        assert tab.leave_warnings == warnings


async def test_a_page_without_the_text_downloads_no_empty_file(server, visit):
    doc = await server.create(TEXT)
    link = await doc.link()
    ok(await doc.post("pause"))
    tab = await visit(link.url)
    await expect(tab.banners).to_contain_text("Sharing is paused")
    downloads = []
    tab.page.on("download", lambda download: downloads.append(download))
    await tab.choose("Document menu", "Download markdown")

    async def answered():
        return downloads or "That did not work" in await tab.banners.inner_text()

    await until(answered)
    assert not downloads
    ok(await doc.post("resume"))
    await tab.saved()
    assert await tab.download(tab.choose("Document menu", "Download markdown")) == TEXT.encode()


async def test_a_download_with_the_review_has_the_comment_that_was_on_its_way(server, visit):
    tab = await visit(await server.create(TEXT))
    release = await hold_ops(tab, "comment.add")
    await comment(tab, "Friday", "Which one?")

    async def ask():
        await tab.choose("Document menu", "Download with review (CriticMarkup)")
        await expect(tab.page.get_by_text("Downloading…")).to_be_visible()
        release.set()

    assert b"Which one?" in await tab.download(ask())


@pytest.mark.parametrize(
    ("typed", "cause"), [("", "not connected to the server"), ("x", "not saved yet")]
)
async def test_a_request_that_gave_up_waiting_says_what_for(server, visit, typed, cause):
    tab = await visit(await server.create(TEXT))
    await go_offline(tab)
    await tab.type(typed, after="Friday")
    await tab.choose("Review", "Finish review")
    await tab.button("Send").click()
    await tab.page.evaluate("() => { const { now } = Date; Date.now = () => now() + 16_000 }")

    await expect(tab.dialog).to_contain_text(cause)


async def test_the_home_page_names_the_document_of_a_revoked_links_edits(server, visit):
    doc = await server.create(TEXT, title="Plan")
    link = await doc.link()
    tab = await visit(link)
    await expect(tab.page.get_by_label("Title")).to_have_value("Plan")
    await go_offline(tab)
    await tab.type(" week", after="Friday")
    ok(await doc.request("DELETE", f"access-links/{link.link_id}"))
    await tab.page.context.set_offline(False)
    await expect(tab.banners).to_contain_text("Their link was revoked")

    home = await tab.beside(server.url)
    await expect(home.page.locator(".banner-about")).to_have_text("Plan")


async def test_a_comment_whose_words_went_before_it_arrived_says_so(server, visit):
    tab = await visit(await server.create(TEXT))
    await go_offline(tab)
    await comment(tab, " big", "Cut this?")
    await tab.select(" big")
    await tab.press("Backspace")
    await tab.page.context.set_offline(False)

    await tab.offers("Cut this?")
    await expect(tab.banners).to_contain_text("The words there had changed by then")


async def test_a_comment_whose_words_went_and_came_back_is_on_them(server, visit):
    doc = await server.create(TEXT)
    tab = await visit(doc)
    await go_offline(tab)
    await comment(tab, " big", "Cut this?")
    await tab.select(" big")
    await tab.press("Backspace", "Control+z")
    await tab.shows(TEXT)
    await tab.page.context.set_offline(False)

    await tab.saved()
    [mark] = (await doc.state())["marks"].values()
    assert (mark["text"], mark["source"], mark["orphaned"]) == ("Cut this?", " big", False)
