"""What a person entered is stored, queued or on offer, whichever tab or link it came from."""

import asyncio
import random
import string

import pytest
from playwright.async_api import expect

from coedit.operators import backups
from tests.support.browser import VIEW
from tests.support.documents import ok
from tests.support.link import Link
from tests.support.server import until

pytestmark = pytest.mark.asyncio(loop_scope="session")

NO_DATABASES = "indexedDB.open = () => { throw new DOMException('Denied', 'SecurityError') }"
NO_LOCAL = "Storage.prototype.setItem = () => { throw new DOMException('', 'QuotaExceededError') }"
NO_TAB = """Object.defineProperty(window, "sessionStorage", {
    get() { throw new DOMException("Denied", "SecurityError") }
})"""

# A reading waits for the writes before it.
DATABASE_WRITTEN = """new Promise((resolve) => {
    indexedDB.open("coedit:spill").onsuccess = ({ target }) => {
        const store = target.result.transaction("values").objectStore("values");
        store.count().onsuccess = () => resolve();
    };
})"""


async def go_offline(tab):
    await tab.page.context.set_offline(True)
    await expect(tab.status).to_have_text("Offline")


async def leave_text(tab, doc):
    """Types in a second tab with no network, and closes it."""
    closing = await (await tab.beside(doc.url)).saved()
    await go_offline(closing)
    await closing.type(" left", after="Text")
    await closing.page.close()


@pytest.mark.parametrize("page", ["same link", "viewer", "home"])
async def test_any_open_page_sends_what_a_closed_tab_left(server, visit, page):
    doc = await server.create("Text")
    link = await doc.link(name="Ann")
    targets = {"same link": link, "viewer": await doc.link("viewer"), "home": server.url}
    tab = await visit(targets[page])
    await leave_text(tab, link)
    if page == "home":
        await expect(tab.page.locator(".left-work")).to_contain_text("not saved yet")
    await tab.page.context.set_offline(False)
    if page == "home":
        await expect(tab.page.locator(".left-work")).to_be_empty()
    else:
        await tab.saved()
    assert await doc.text() == "Text left"
    assert "Ann" in (await doc.get("authors")).text


@pytest.mark.parametrize("change", ["pause", "replace", "revoke"])
async def test_what_a_closed_tab_left_is_offered_when_its_link_cannot_send_it(
    server, visit, change
):
    doc = await server.create("Text")
    link = await doc.link()
    tab = await visit(doc if change == "revoke" else link)
    await leave_text(tab, link)
    if change == "revoke":
        ok(await doc.request("DELETE", f"access-links/{link.link_id}"))
    else:
        ok(await doc.post(change, {"markdown": "Text"} if change == "replace" else None))
    await tab.page.context.set_offline(False)
    await expect(tab.status).to_have_text("Not saved")
    await tab.offers("Text left")
    await tab.page.goto(server.url)
    await tab.offers("Text left")
    assert await doc.text() == "Text"


@pytest.mark.parametrize("server", [{"operator_token": "the-token-of-the-operator"}], indirect=True)
async def test_the_home_page_and_the_admin_page_work_without_a_tabs_storage(server, visit):
    tab = await visit("about:blank")
    await tab.page.context.add_init_script(NO_TAB)
    await tab.page.goto(server.url)
    await tab.button("New document").click()
    await expect(tab.content).to_be_visible()
    await tab.page.goto(f"{server.url}/admin")
    await expect(tab.page.get_by_label("Operator token")).to_be_visible()


@pytest.mark.parametrize("script", [NO_DATABASES, NO_LOCAL], ids=["IndexedDB", "localStorage"])
async def test_work_outlasts_its_tab_with_one_kind_of_storage(server, visit, script):
    doc = await server.create("Text")
    tab = await visit(server.url)
    await tab.page.context.add_init_script(script)
    closing = await (await tab.beside(doc.url)).saved()
    await tab.page.goto("about:blank")
    await go_offline(closing)
    await closing.type(" left", after="Text")
    await closing.press("Control+Alt+m")
    await closing.type("Why?\n")
    await expect(closing.page.get_by_text("Not sent yet")).to_be_visible()
    if script == NO_LOCAL:
        await closing.page.evaluate(DATABASE_WRITTEN)
    await closing.page.goto("about:blank")
    await tab.page.context.set_offline(False)
    await tab.page.goto(doc.url)
    await tab.saved()
    state = await doc.state()
    assert state["markdown"] == "Text left"
    assert [mark["text"] for mark in state["marks"].values()] == ["Why?"]


async def test_with_no_storage_the_page_does_not_say_that_edits_are_kept(server, visit):
    doc = await server.create("Text")
    tab = await visit(server.url)
    await tab.page.add_init_script(f"{NO_DATABASES}; {NO_LOCAL}")
    await tab.page.goto(doc.url)
    await tab.saved()
    await go_offline(tab)
    await tab.type(" fragile", after="Text")
    await expect(tab.banners).to_contain_text("Keep this page open.")
    assert "kept" not in await tab.status.get_attribute("title")
    await tab.page.context.set_offline(False)
    await tab.saved()
    await expect(tab.banners).to_be_empty()
    assert await doc.text() == "Text fragile"


async def test_every_key_typed_through_a_replacement_is_on_offer(server, visit):
    doc = await server.create("Old: ")
    tab = await visit(await doc.link())
    await tab.type("abcdef", after="Old: ")
    replacing = asyncio.create_task(doc.post("replace", {"markdown": "# New\n"}))
    await tab.page.keyboard.type("ghijklmnopqrst", delay=10)
    ok(await replacing)
    await tab.shows("# New\n")
    await tab.type("uvwxyz")
    assert "".join(await tab.offered()) == f"Old: {string.ascii_lowercase}"

    await tab.type(" start", after="New")
    await until(lambda: doc.reads("# New start\n"))


async def test_a_suggestion_stays_one_when_the_role_is_raised_mid_word(server, visit):
    doc = await server.create("Text")
    link = await doc.link("commenter")
    tab = await visit(link)
    await tab.type(" sugg", after="Text")
    ok(await doc.request("PATCH", f"access-links/{link.link_id}", {"role": "editor"}))
    await expect(tab.banners).to_contain_text("You can now edit")
    await tab.type("ested")
    await tab.saved()
    state = await doc.state()
    assert state["markdown"] == "Text"
    assert [mark["content"] for mark in state["marks"].values()] == [" suggested"]


async def test_text_that_a_restored_backup_lacks_stays_on_offer(server, visit, tmp_path):
    doc = await server.create("Text")
    await backups.back_up(server.settings, tmp_path / "backup.gz")
    younger = await server.create("Made since")
    tab, other, guest = await visit(doc), await visit(younger), await visit(await doc.link())
    await tab.type(" newer", after="Text")
    await tab.saved()
    await guest.shows("Text newer")
    await server.stop()
    await backups.restore(server.settings, tmp_path / "backup.gz", force=True)
    await server.start()

    for page, text, cause in [
        (tab, "Text newer", "history was replaced"),
        (other, "Made since", "does not have this document"),
        (guest, "Text newer", "no longer knows this link"),
    ]:
        await expect(page.banners).to_contain_text(cause)
        await page.page.reload()
        await page.offers(text)
        await expect(page.banners).to_contain_text(cause)
        await expect(page.banners).not_to_contain_text("deleted")
    await expect(tab.status).to_have_text("Copy kept")
    await tab.button("Discard").click()
    await tab.button("Discard", tab.dialog).click()
    await tab.saved()


async def test_a_title_is_saved_like_the_rest(server, visit):
    doc = await server.create("Text")
    tab = await visit(doc)
    title = tab.page.get_by_label("Title")
    await expect(title).to_have_value("")
    await go_offline(tab)
    await title.click()
    await tab.type("Plan\n")
    await tab.page.context.set_offline(False)
    await tab.saved()
    assert (await doc.state())["title"] == await title.input_value() == "Plan"

    await title.press("End")
    await tab.type(" B")
    await tab.page.reload()
    await tab.saved()
    assert (await doc.state())["title"] == await title.input_value() == "Plan B"

    await title.fill("A slip")
    await tab.saved()
    await tab.press("Escape")
    await tab.saved()
    assert (await doc.state())["title"] == await title.input_value() == "Plan B"


async def test_unsaved_text_downloads_in_the_form_of_its_file(server, visit):
    doc = await server.create("\ufeffOne\r\nTwo\r\n")
    tab = await visit(doc)
    await go_offline(tab)
    await tab.type("\nAnd a half", after="One")
    expected = "\ufeffOne\r\nAnd a half\r\nTwo\r\n".encode()
    assert await tab.download(tab.choose("Document menu", "Download markdown")) == expected
    ok(await doc.post("delete"))
    await tab.page.context.set_offline(False)
    await expect(tab.status).to_have_text("Not saved")
    assert await tab.download(tab.button("Download").click()) == expected


async def test_a_pause_is_told_in_a_persons_words_and_ends_by_itself(server, visit):
    doc = await server.create("Text")
    link = await doc.link()
    tab = await visit(link)
    ok(await doc.post("pause"))
    await expect(tab.banners).to_contain_text("Sharing is paused.")
    ok(await doc.post("resume"))
    await tab.saved()
    await expect(tab.banners).to_be_empty()

    await go_offline(tab)
    await tab.select("Text")
    await tab.press("Control+Alt+m")
    await tab.type("Why?\n")
    ok(await doc.request("DELETE", f"access-links/{link.link_id}"))
    await tab.page.context.set_offline(False)
    await tab.offers("Why?")
    await expect(tab.banners).not_to_contain_text("Bearer")


async def test_revoking_a_document_costs_its_owner_no_link(server, visit):
    doc = await server.create("Text", title="Mine")
    owner, guest = await visit(doc), await visit(await doc.link())
    ok(await doc.post("revoke"))
    await expect(guest.banners).to_contain_text("Your access was removed.")
    await expect(owner.banners).to_contain_text("The owner or the server's operator has paused")
    home = await owner.beside(server.url)
    await expect(home.page.get_by_role("link", name="Mine")).to_be_visible()

    ok(await doc.post("resume"))
    await owner.saved()


async def test_nothing_was_lost_is_never_said_beside_an_offer(server, visit):
    doc = await server.create("Text")
    tab = await visit(await doc.link())
    await go_offline(tab)
    await tab.type(" unsaved", after="Text")
    ok(await doc.post("replace", {"markdown": "New"}))
    await tab.page.context.set_offline(False)
    await tab.shows("New")
    await expect(tab.banners).to_contain_text("“unsaved”")
    ok(await doc.post("sessions/reset"))
    await expect(tab.banners).to_contain_text("has been renewed")
    assert "Nothing was lost" not in await tab.banners.text_content()


@pytest.mark.parametrize(
    "answer",
    [
        {"content_type": "text/html", "body": "<!doctype html><h1>Sign in</h1>"},
        {"status": 302, "headers": {"Location": "/sign-in"}},
    ],
    ids=["page", "redirect"],
)
async def test_a_comment_that_meets_a_sign_in_page_is_sent_afterwards(server, visit, answer):
    doc = await server.create("Text")
    tab = await visit(doc)
    await tab.page.route("**/ops", lambda route: route.fulfill(**answer))
    await tab.select("Text")
    await tab.press("Control+Alt+m")
    await tab.type("Why?\n")
    await expect(tab.banners).to_contain_text("Sign in again.")
    await expect(tab.status).to_have_text("Not saved")
    await tab.page.unroute("**/ops")
    await tab.saved()
    await expect(tab.banners).to_be_empty()
    assert [mark["text"] for mark in (await doc.state())["marks"].values()] == ["Why?"]


async def test_a_large_paste_outlasts_its_tab_and_its_progress_is_shown(server, visit):
    doc = await server.create("Text")
    pasted = random.Random(1).randbytes(150_000).hex("\n", 30)
    async with Link(server.url) as link:
        tab = await visit(link.to(doc.url))
        await tab.saved()
        link.cut()
        await expect(tab.status).to_have_text("Offline")
        await tab.select("Text", "end")
        await tab.page.evaluate(
            f"(text) => {VIEW}.dispatch({VIEW}.state.replaceSelection(text))", pasted
        )
        await tab.page.evaluate(DATABASE_WRITTEN)
        await tab.page.goto("about:blank")
        link.mend()
        await tab.page.route("**/collab-session*", lambda route: route.abort())
        await tab.page.goto(link.to(doc.url))
        await tab.shows(f"Text{pasted}")
        link.throttle(50_000)
        await tab.page.unroute("**/collab-session*")
        await until(lambda: tab.status.get_attribute("data-progress"))
        assert await tab.status.text_content() == "Saving"
        link.mend()
        await tab.saved()
    assert await doc.text() == f"Text{pasted}"
