"""Each way of losing a session is named, and none loses text."""

import asyncio

import pytest
from playwright.async_api import expect

from tests.support.documents import ok
from tests.support.faults import sql, write_lock_held

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def type_through(tab, change):
    """Types half a sentence that cannot have been saved before the change lands."""
    await tab.type(" saved,", after="Text")
    await tab.saved()
    await tab.page.context.set_offline(True)
    await expect(tab.status).to_have_text("Offline")
    await tab.type(" unsaved")
    ok(await change)
    await tab.page.context.set_offline(False)


async def offers(tab, text, within=None, status="Not saved"):
    await expect(tab.status).to_have_text(status)
    assert await tab.download(tab.button("Download", within).click()) == text.encode()
    await tab.button("Copy", within).click()
    assert await tab.clipboard() == text


async def test_typing_through_a_session_reset_shows_the_banner_and_loses_nothing(server, visit):
    doc = await server.create("Text")
    tab = await visit(await doc.link())
    await tab.type(typed := " before", after="Text")
    await expect(tab.banners).to_be_empty()

    reset = asyncio.create_task(doc.post("sessions/reset"))
    while "renewed" not in await tab.banners.text_content():
        await tab.type(word := f" word{len(typed)}")
        typed += word
    ok(await reset)
    await expect(tab.banners).to_contain_text("Your session was stale")
    await tab.saved()
    assert await doc.text() == f"Text{typed}"
    assert [line["reason"] for line in server.logs("session refused")] == ["session-stale"]


async def test_a_stale_session_is_shown_until_a_new_one_merges_the_edits(server, visit):
    doc = await server.create("Text")
    tab = await visit(await doc.link())
    held = asyncio.Queue()
    await tab.page.route("**/collab-session*", lambda route: held.put_nowait(route))
    await type_through(tab, doc.post("sessions/reset"))
    await expect(tab.banners).to_contain_text("Your session is stale.")
    assert await doc.text() == "Text saved,"

    await (await held.get()).continue_()
    await expect(tab.banners).to_contain_text("Your unsaved edits were merged.")
    assert await doc.text() == "Text saved, unsaved"


async def test_someone_revoked_while_typing_is_locked_and_keeps_every_key(server, visit):
    doc = await server.create("Text")
    link = await doc.link()
    tab = await visit(link)
    held = asyncio.Queue()
    await tab.page.route("**/collab-session*", lambda route: held.put_nowait(route), times=1)
    await tab.type(" half a", after="Text")
    await tab.saved()
    ok(await doc.request("DELETE", f"access-links/{link.link_id}"))
    await tab.type(" sentence")
    await (await held.get()).continue_()

    await expect(tab.banners).to_contain_text("Your access was removed.")
    await tab.type(" locked")
    await tab.shows("Text half a sentence")
    await tab.page.reload()
    await offers(tab, "Text half a sentence", tab.page.locator("[data-offer=edits]"))
    await offers(tab, " locked", tab.page.locator("[data-offer=keys]"))
    assert await doc.text() == "Text half a"


async def test_someone_demoted_is_told_why_and_their_text_is_never_sent_later(server, visit):
    doc = await server.create("Text")
    link = await doc.link()
    tab = await visit(link)
    path = f"access-links/{link.link_id}"
    await type_through(tab, doc.request("PATCH", path, {"role": "viewer"}))
    await expect(tab.banners).to_contain_text("Your access was lowered.")
    await expect(tab.content).to_have_attribute("contenteditable", "false")
    await offers(tab, "Text saved, unsaved")

    ok(await doc.request("PATCH", path, {"role": "editor"}))
    await expect(tab.banners).to_contain_text("You can now edit")
    await tab.button("Discard").click()
    await tab.button("Discard", tab.dialog).click()
    await tab.page.reload()
    await tab.saved()
    await tab.type(" again", after="saved,")
    await tab.saved()
    assert await doc.text() == "Text saved, again"


async def test_a_replaced_history_is_never_merged_with_the_old_one(server, visit):
    doc = await server.create("Text")
    tab = await visit(await doc.link())
    await type_through(tab, doc.post("replace", {"markdown": "New"}))
    await expect(tab.banners).to_contain_text("history was replaced")
    await tab.shows("New")
    await offers(tab, "Text saved, unsaved")
    await expect(tab.content).to_have_attribute("contenteditable", "true")
    await tab.type(" start", after="New")
    await expect(tab.status).to_have_text("Not saved")
    assert await doc.text() == "New start"


@pytest.mark.parametrize("server", [{"max_document_bytes": 40}], indirect=True)
async def test_an_edit_that_is_too_large_is_handed_back(server, visit):
    doc = await server.create("Text")
    tab = await visit(doc)
    await tab.type(" fits", after="Text")
    await tab.saved()
    await tab.page.keyboard.insert_text("x" * 50)
    await expect(tab.banners).to_contain_text("too large")
    await tab.shows("Text fits")
    await offers(tab, "Text fits" + "x" * 50)


@pytest.mark.parametrize("server", [{"lease_seconds": 0.3}], indirect=True)
async def test_a_held_write_lock_is_live_authority_and_passes_by_itself(server, visit):
    doc = await server.create("Text")
    tab = await visit(doc)
    with write_lock_held(server):
        await tab.type(" waits", after="Text")
        await expect(tab.banners).to_contain_text("Live authority unavailable.")
        await expect(tab.banners).not_to_contain_text("Projection")
        await tab.type(" on")
        await offers(tab, "Text waits on")
    await tab.saved()
    await expect(tab.banners).to_be_empty()
    assert await doc.text() == "Text waits on"


async def test_a_damaged_log_is_projection_stale_and_the_owner_heals_it(server, visit):
    doc = await server.create("Text")
    tab = await visit(doc)
    await tab.type(" lost", after="Text")
    await tab.saved()
    # As after a crash, the edits are in the log alone. Then the log is damaged.
    kept = {table: sql(server, f"SELECT * FROM {table}") for table in ("snapshots", "projections")}
    await server.stop()
    for table, rows in kept.items():
        sql(server, f"DELETE FROM {table}")
        for row in rows:
            sql(server, f"INSERT INTO {table} VALUES (?, ?, ?, ?, ?)", *row)
    sql(server, "UPDATE log SET checksum = checksum + 1")
    await server.start()

    await expect(tab.banners).to_contain_text("Projection stale.")
    await expect(tab.banners).not_to_contain_text("Live authority")
    await tab.shows("Text")
    await expect(tab.content).to_have_attribute("contenteditable", "false")
    await offers(tab, "Text lost", status="Disconnected")

    await tab.button("Start a new history").click()
    await tab.button("Start a new history", tab.dialog).click()
    await expect(tab.content).to_have_attribute("contenteditable", "true")
    await expect(tab.banners).not_to_contain_text("Projection stale.")
    assert (await doc.state())["mutationReady"]


async def test_a_wrong_link_and_a_deleted_document_say_so(server, visit):
    doc = await server.create("Secret")
    tab = await visit(doc.with_token("wrong").url)
    await expect(tab.banners).to_contain_text("This link gives no access.")
    assert await tab.text() == ""

    await tab.page.goto(doc.url)
    await tab.shows("Secret")
    ok(await doc.post("delete"))
    await expect(tab.banners).to_contain_text("This document is gone.")
