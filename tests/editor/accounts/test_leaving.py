"""What a browser does with an account's unsent work when that account is shut out."""

import pytest
from playwright.async_api import expect

from tests.editor.accounts.team import add_member, sign_in, signed_in, with_accounts
from tests.support.accounts import add_account, operator
from tests.support.documents import ok, refused
from tests.support.server import until
from tests.support.spaces import create_space

pytestmark = [pytest.mark.asyncio(loop_scope="session"), with_accounts]


async def test_each_way_out_has_its_own_banner_and_offers_the_unsent_text(server, visit):
    doc, ann = await server.create("Text"), await add_account(server, "ann")
    tab = await signed_in(visit, ann, f"/d/{doc.slug}")
    await expect(tab.banners).to_contain_text("You are not a member of this document.")
    await add_member(doc, ann)

    async def shut_out(request, banner, cause, lasts=True):
        await tab.page.reload()
        await tab.saved()
        await tab.page.context.set_offline(True)
        await tab.type(" unsent", after="Text")
        ok(await request)
        await tab.page.context.set_offline(False)
        for moment in ("now", "after a reload"):
            if lasts or moment == "now":
                await expect(tab.banners).to_contain_text(banner)
            await expect(tab.banners).to_contain_text(cause)
            await tab.offers("Text unsent")
            await tab.page.reload()
        await tab.button("Discard").click()
        await tab.button("Discard", tab.dialog).click()

    lowering = doc.request("PUT", f"members/{ann.id}", {"role": "viewer"})
    await shut_out(lowering, "Your access was lowered.", "Your role did not allow", lasts=False)
    await add_member(doc, ann)
    removal = doc.request("DELETE", f"members/{ann.id}")
    await shut_out(removal, "You are no longer a member.", "You were removed from the document")
    await add_member(doc, ann)
    disabling = operator(server).post(f"/accounts/{ann.id}/disable")
    await shut_out(disabling, "Your account was disabled.", "disabled before they arrived")
    assert await doc.text() == "Text"


async def test_a_space_follows_a_members_return_and_role(server, visit):
    space, ann = await create_space(server, {"a.md": "Alpha"}), await add_account(server, "ann")
    await add_member(space, ann)
    tab = await signed_in(visit, ann, f"/s/{space.id}")
    row = tab.page.get_by_role("treeitem", name="a.md")
    await row.click()
    await tab.saved()
    await expect(row).to_be_visible()
    ok(await space.request("DELETE", f"members/{ann.id}"))
    shut_out = tab.page.get_by_text("You are no longer a member of this space.")
    await expect(shut_out).to_be_visible()
    await add_member(space, ann)
    await expect(row).to_be_visible()
    await expect(shut_out).to_have_count(0)
    await expect(tab.button("New document")).to_be_visible()
    for role, buttons in ("viewer", 0), ("editor", 1):
        await until(lambda: server.hub.places.gate(space.id).waiters)
        await add_member(space, ann, role)
        await expect(tab.button("New document")).to_have_count(buttons)


async def test_ending_another_session_disturbs_nothing(server, visit):
    doc, ann = await server.create("Text"), await add_account(server, "ann")
    await add_member(doc, ann)
    tab = await (await signed_in(visit, ann, f"/d/{doc.slug}")).saved()
    await tab.page.evaluate(
        """() => new MutationObserver(() => (window.seen ||= document.querySelector(".banner")))
            .observe(document.body, { childList: true, subtree: true })"""
    )
    await tab.type(" one", after="Text")
    ok(await (await ann.sign_in()).post("/auth/sign-out"))
    await tab.type(" two")
    await tab.saved()
    assert await doc.text() == "Text one two"
    assert await tab.page.evaluate("window.seen?.textContent") is None


async def test_the_next_person_neither_sees_nor_sends_what_the_last_one_left(server, visit):
    doc = await server.create("Text")
    ann, bob = [await add_account(server, handle) for handle in ("ann", "bob")]
    for account in ann, bob:
        await add_member(doc, account)
    tab = await (await signed_in(visit, ann, f"/d/{doc.slug}")).saved()
    # Her keys and her comment never arrive.
    await tab.page.route("**/collab-session*", lambda route: route.abort())
    ok(await doc.post("sessions/reset"))
    await expect(tab.status).to_have_text("Offline")
    await tab.type(" hers", after="Text")
    await tab.press("Control+Alt+m")
    await tab.page.get_by_role("textbox", name="Comment").fill("Her comment")
    await tab.press("Enter")

    other = await tab.beside(server.url)
    await other.choose("Signed in as Ann", "Sign out")
    await other.button("Sign out", other.dialog).click()
    await expect(other.page).to_have_url(f"{server.url}/sign-in")
    await tab.page.unroute("**/collab-session*")
    await expect(tab.banners).to_contain_text("You are signed out.")
    await tab.offers("Text hers", "Her comment")

    await sign_in(other, "bob")
    await expect(other.button("Signed in as Bob")).to_be_visible()
    await expect(other.page.locator(".banner")).to_have_count(0)
    # Her tab has become his.
    await expect(tab.button("Here now: Bob")).to_be_visible()
    await tab.saved()
    await tab.shows("Text")
    await expect(tab.page.locator(".banner, .card")).to_have_count(0)
    await tab.page.goto(f"{server.url}/d/{doc.slug}?token=@{ann.id}")
    await tab.saved()
    assert (await tab.text(), await tab.offered()) == ("Text", [])

    await other.choose("Signed in as Bob", "Sign out")
    await sign_in(other, "ann")
    await expect(other.button("Signed in as Ann")).to_be_visible()
    await other.offers("Text hers", "Her comment")
    state = await doc.state()
    assert (state["markdown"], len(state["marks"])) == ("Text", 0)


async def test_a_request_meant_for_one_account_is_refused_with_the_cookie_of_another(server):
    doc = await server.create("Text")
    ann, bob = [await add_account(server, handle) for handle in ("ann", "bob")]
    await add_member(doc, bob)
    route, comment = f"/documents/{doc.slug}/ops", {"type": "comment.add", "text": "Hers"}
    reply = await bob.in_browser.post(route, comment, {"Coedit-Account": ann.id})
    assert refused(reply, 401, "UNAUTHORIZED")["cause"] == "signed-out"
    tokenless = await bob.in_browser.post(route, comment, {"Authorization": "Bearer"})
    refused(tokenless, 401, "UNAUTHORIZED")
    assert not (await doc.state())["marks"]
    ok(await bob.in_browser.post(route, comment, {"Coedit-Account": bob.id}))
