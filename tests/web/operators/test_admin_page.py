import asyncio

import pytest
from playwright.async_api import expect

from tests.support.browser import PHONE, chromium, open_tab
from tests.support.documents import ok, refused
from tests.web.operators.test_causes import CHANGES
from tests.web.operators.tools import OPERATOR_TOKEN

MARKUP = "<img src=x onerror=alert(1)>"


async def test_an_operator_finds_why_an_edit_did_not_save_and_acts(server):
    doc = await server.create("Text", title=MARKUP)
    ann, bob = await doc.link(name="Ann"), await doc.link("viewer", name=f"Bob {MARKUP}")
    async with chromium() as browser:
        tab = await open_tab(browser, f"{server.url}/admin")
        page, timeline = tab.page, tab.page.locator("#timeline")

        async def sign_in(token):
            await page.get_by_label("Operator token").fill(token)
            await tab.press("Enter")

        async def act(name):
            await tab.button(name).click()
            await tab.button(name, tab.dialog).click()

        await sign_in(doc.token)
        await expect(tab.banners).to_contain_text("not this server's operator token")
        await sign_in(OPERATOR_TOKEN)
        await expect(page.locator("#documents")).to_contain_text(MARKUP)

        ok(await doc.request("PATCH", f"access-links/{ann.link_id}", {"role": "viewer"}))
        for link in (ann, bob):
            refused(await link.op("comment.add", text="x"), 403, "FORBIDDEN")
        await expect(timeline).to_contain_text(f"Bob {MARKUP}")

        await page.get_by_label("Filter").fill(ann.url)
        await expect(page.locator("#title")).to_have_text(MARKUP)
        await page.get_by_label("Filter").fill("ann")
        await expect(timeline).not_to_contain_text("Bob")
        await expect(timeline).to_contain_text("FORBIDDEN")
        await expect(page.locator("#links")).to_contain_text("viewer")
        change = page.locator("#audit tr", has_text="link.change")
        await expect(change).to_contain_text("the link of Ann")

        await page.set_viewport_size(PHONE)
        assert await page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
        await act("Pause")
        await expect(tab.button("Resume")).to_be_visible()
        assert (await doc.state())["shareState"] == "PAUSED"
        await act("New owner link")
        await expect(field := page.get_by_label("The new owner link")).to_be_visible()
        ok(await doc.with_token((await field.input_value()).partition("token=")[2]).post("resume"))

        await tab.button("Sign out").click()
        await expect(timeline).to_be_hidden()
        assert tab.errors == []


@pytest.mark.parametrize("cause", ["paused", "link-revoked", "role-lowered"])
async def test_one_search_finds_someone_who_typed_offline_and_was_refused_on_return(server, cause):
    doc = await server.create("Text", title="Plan")
    link = await doc.link()
    async with chromium() as browser:
        tab = await (await open_tab(browser, link.url, "Émile")).saved()
        context = tab.page.context
        await server.stop()
        await tab.type(" typed offline", after="Text")
        await expect(tab.status).to_contain_text("Offline")
        await tab.page.close()
        await server.start()
        ok(await CHANGES[cause](doc, link))
        await (await context.new_page()).goto(link.url)

        page = (await open_tab(browser, f"{server.url}/admin?token={OPERATOR_TOKEN}")).page
        await page.get_by_label("Filter").fill("emile")
        for table in ("#timeline", "#audit"):
            await expect(page.locator(f"{table} tr", has_text=cause).first).to_contain_text("Émile")


async def test_an_operator_replaces_a_lost_owner_link_and_deletes(server):
    doc = await server.create("Text", title="Plan")
    [lost] = [
        each for each in ok(await doc.get("access-links"))["links"] if each["role"] == "owner"
    ]
    async with chromium() as browser:
        tab = await open_tab(browser, f"{server.url}/admin?token={OPERATOR_TOKEN}")
        page = tab.page

        async def act(name, within=None):
            await tab.button(name, within).click()
            await tab.button(name, tab.dialog).click()

        await page.get_by_label("Filter").fill(doc.url.partition("?")[0])
        await expect(page.locator("#title")).to_have_text("Plan")
        await act("New owner link")
        await expect(page.locator("#links tr", has_text="owner")).to_have_count(2)
        await act("Revoke", row := page.locator("#links tr", has_text=lost["tokenId"]))
        await expect(row).to_contain_text("revoked")
        address = await page.get_by_label("The new owner link").input_value()
        refused(await doc.get("state"), 401, "UNAUTHORIZED")
        assert await doc.with_token(address.partition("token=")[2]).text() == "Text"

        await act("Delete")
        await expect(page.locator("#facts")).to_contain_text("deleted")
        assert tab.errors == []


async def test_a_late_outcome_shows_only_under_its_own_document(server):
    first, _ = [await server.create("Text", title=title) for title in ("First", "Second")]
    async with chromium() as browser:
        tab = await open_tab(browser, f"{server.url}/admin?token={OPERATOR_TOKEN}#{first.slug}")
        page, held = tab.page, asyncio.Queue()
        field = page.get_by_label("The new owner link")

        async def go_to(title):
            await page.get_by_role("link", name="All documents").click()
            await page.locator("#documents").get_by_role("link", name=title).click()
            await expect(page.locator("#title")).to_have_text(title)

        await page.route("**/owner-link", lambda route: held.put_nowait(route))
        await tab.button("New owner link").click()
        await tab.button("New owner link", tab.dialog).click()
        await expect(page.locator("#outcome")).to_contain_text("Waiting")
        await go_to("Second")
        async with page.expect_event("requestfinished", lambda sent: sent.method == "POST"):
            await (await held.get()).continue_()
        async with page.expect_response("**/overview?*"):
            pass
        await expect(field).to_be_hidden()
        await go_to("First")
        assert f"/d/{first.slug}?" in await field.input_value()
        assert tab.errors == []
