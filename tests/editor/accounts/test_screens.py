"""Each screen of accounts does its job, in both themes, wide and at 400%."""

import re
import time

import pytest
from playwright.async_api import expect

from tests.collab.notices.hooks import failing
from tests.editor.access.checks import AT_400, Tour, needs_axe
from tests.editor.accounts.team import add_member, sign_in, signed_in, with_accounts
from tests.support.accounts import PASSWORD, Account, add_account
from tests.support.browser import WIDE
from tests.support.documents import Doc, ok, refused
from tests.support.server import until
from tests.support.spaces import create_space

pytestmark = [pytest.mark.asyncio(loop_scope="session"), needs_axe, with_accounts]


class BothSizes(Tour):
    async def check(self, screen):
        for size in AT_400, WIDE:
            await self.page.set_viewport_size(size)
            await super().check(f"{screen} at {size['width']}")


async def test_an_admin_invites_and_a_person_joins_and_keeps_their_account(server, visit):
    await add_account(server, "ann", admin=True)
    tab = await visit(f"{server.url}/account#people")
    page, tour = tab.page, BothSizes(tab.page)
    await sign_in(tab, "ann", "not her password")
    await expect(tab.banners).to_contain_text("password")
    await tour.check("signing in")
    await sign_in(tab, "ann")

    await page.get_by_label("Name", exact=True).fill("Bob <b>")
    await page.get_by_label("Handle").fill("bob")
    await page.get_by_label("Mail (optional)").fill("bob@example.com")
    await tab.press("Enter")
    await expect(tab.button("Copy link")).to_be_focused()
    invitation = await page.get_by_label("New link").input_value()
    await tour.check("an invitation")
    await tab.press("Escape")
    await page.get_by_label("Kind").select_option("agent")
    await page.get_by_label("Name", exact=True).fill("Bot")
    await page.get_by_label("Handle").fill("bot")
    await tab.press("Enter")
    bot = Account(server, token=await page.get_by_label("New token").input_value())
    await tab.press("Escape")
    await tab.choose("Manage Bot", "Deny rules")
    await page.get_by_label("In the section").fill("Prices")
    await tab.press("Enter")
    await expect(tab.dialog).to_contain_text("in the section “Prices”")
    await tab.press("Escape")
    await expect(page.locator(".people")).to_contain_text("@bob · bob@example.com · Invited")
    await tour.check("people")
    ok(await bot.get("/me"))
    await tab.choose("Manage Bob <b>", "Set address")
    await expect(tab.dialog).to_contain_text("waits until an admin joins it")
    await tab.button("Cancel", tab.dialog).click()
    await tab.choose("Manage Bot", "Disable")
    await expect(tab.dialog).to_contain_text("left with no owner")
    await tab.button("Disable", tab.dialog).click()
    await expect(page.locator(".people")).to_contain_text("@bot · Disabled")
    refused(await bot.get("/me"), 401, "UNAUTHORIZED")

    await page.goto(invitation)
    await expect(page.get_by_label("New password")).to_be_focused()
    await page.get_by_label("New password").fill(PASSWORD)
    await tab.press("Tab")
    await tab.type(f"{PASSWORD}!\n")
    await expect(tab.banners).to_have_text("The two passwords differ.")
    await tour.check("joining")
    await tab.press("Backspace", "Enter")
    await expect(tab.button("Signed in as Bob <b>")).to_be_visible()
    elsewhere = await Account(server, handle="bob").sign_in()
    await tab.choose("Signed in as Bob <b>", "Settings")
    await expect(page.get_by_role("main")).to_contain_text("This server sends no mail")
    await page.get_by_label("Mail my unread notices").click()
    await expect(page.locator(".toast")).to_have_text("Mail is off.")
    await page.get_by_label("What it is for").fill("Scripts")
    await tab.press("Enter")
    script = Account(server, token=await page.get_by_label("New token").input_value())
    assert ok(await script.get("/me"))["mail"] is False
    await tour.check("settings")
    for verb, ended in ("Sign out", elsewhere), ("Revoke", script):
        ok(await ended.get("/me"))
        await tab.button(verb).click()
        await tab.button(verb, tab.dialog).click()
        await expect(tab.button(verb)).to_have_count(0)
        refused(await ended.get("/me"), 401, "UNAUTHORIZED")

    await page.goto(invitation)
    await expect(tab.banners).to_contain_text("This invitation was used")
    other_origin = server.url.replace("http://127.0.0.1", "//localhost")
    await page.goto(f"{server.url}/sign-in?next={other_origin}/&error=sso-waiting")
    await expect(tab.banners).to_contain_text("Ask an admin to join")
    await sign_in(tab, "bob")
    await expect(page).to_have_url(f"{server.url}/")
    tour.finish()


async def test_a_member_is_added_and_mentioned_and_finds_it_from_home(server, visit):
    ann, bob = [await add_account(server, handle) for handle in ("ann", "bob")]
    tab = await signed_in(visit, ann, "/")
    page, tour = tab.page, BothSizes(tab.page)
    await tab.button("New document").click()
    await expect(page).to_have_url(re.compile(r"/d/[\w-]+$"))
    await tab.saved()
    await expect(tab.content).to_be_focused()
    await tab.type("The harbour opens in May.")
    await page.get_by_label("Title").fill("Plan")
    await tab.button("Share").click()
    await page.get_by_label("Account", exact=True).select_option(label="Bob (@bob)")
    await tab.button("Add member").click()
    await page.get_by_label("Access for Bob").select_option("commenter")
    await page.get_by_label("Address").fill(f"{server.url}/healthz")  # which takes no POST
    await page.get_by_label("Address").press("Enter")
    await expect(page.get_by_label("New secret")).to_have_value(re.compile("^whsec_"))
    await expect(page.get_by_label("Access for Bob")).not_to_have_attribute("aria-busy", "true")
    await tab.press("Escape")

    await expect(tab.button("Inbox")).to_be_visible()  # it comes with the code for mentions
    await tab.select("May")
    await tab.press("Control+Alt+m")
    box = page.get_by_role("textbox", name="Comment")
    await expect(box).to_be_focused()
    await tab.type("Is it, @B")
    await expect(page.get_by_role("listbox")).to_have_text("Bob@bob")
    await tour.check("mentioning")
    await tab.type("\nso early?")
    await expect(box).to_have_value("Is it, @bob so early?")
    await tab.press("Enter")
    await tab.saved()

    his = await signed_in(visit, bob, "/")
    home = BothSizes(his.page)
    await expect(his.page.get_by_label("Your documents", exact=True)).to_contain_text("Can suggest")
    await his.page.get_by_role("searchbox").fill("harb")
    await expect(his.page.locator(".passage mark")).to_have_text("harb")
    notice = his.page.get_by_role("link", name="Ann mentioned you in Plan")
    await expect(notice).to_contain_text("New")
    await home.check("home")
    await notice.click()
    await his.page.get_by_role("textbox", name="Reply").fill("Yes")
    await his.press("Enter")

    async def has_read_it():
        return ok(await bob.get("/me/inbox"))["unread"] == 0

    await until(has_read_it)

    await tab.button("Inbox, 1 unread").click()
    await expect(tab.dialog).to_contain_text("Bob replied in Plan")
    await tour.check("the inbox")
    await tab.button("Mark all as read").click()
    await expect(tab.dialog.locator(".is-unread")).to_have_count(0)
    await tab.press("Escape")

    bot, slug = await add_account(server, "bot", kind="agent"), page.url.rpartition("/")[2]
    doc = Doc(server, slug, bot.token, ann.token)
    await add_member(doc, bot)
    (thread,) = (await doc.state())["marks"]
    for status in "failed", "working":
        ok(await doc.op("comment.reply", markId=thread, text="On it.", status=status))
    await tab.select("May", "start")
    await expect(page.locator(".card-status")).to_have_text(["Could not finish", "On it."])
    await expect(page.locator(".card-reply").last).to_contain_text("BotAgent@bot")
    await tour.check("an agent at work")

    async def is_failing():
        return ok(await doc.owner.get("webhooks"))["webhooks"][0]["failing"]

    await until(is_failing)
    await tab.button("Share").click()
    await expect(page.locator(".failing")).to_contain_text("405")
    await expect(page.get_by_label("Access for Bob")).to_have_value("commenter")
    await tour.check("sharing")
    await tab.button("Remove", page.get_by_role("listitem").filter(has_text="@bob")).click()
    await tab.button("Remove", tab.dialog).click()
    await expect(his.banners).to_contain_text("You are no longer a member.")

    await page.clock.set_system_time(time.time() + 600)
    await page.reload()
    await expect(page.locator(".card-status").last).to_contain_text("May have stopped")
    await expect(page.locator(".is-working")).to_have_count(0)
    tour.finish()
    home.finish()


async def test_a_space_opens_by_cookie_and_an_owners_link_is_claimed(server, visit):
    ann = await add_account(server, "ann")
    space, doc = await create_space(server, {"a.md": "Alpha"}), await server.create("Mine")
    tab = await visit(f"{server.url}/s/{space.id}")
    page, tour = tab.page, BothSizes(tab.page)
    await expect(tab.banners).to_have_text("Sign in to open this space.")
    await tour.check("a space, signed out")
    await page.get_by_role("link", name="Sign in").click()
    await sign_in(tab, "ann")
    await expect(tab.banners).to_contain_text("You are not a member of this space.")
    await add_member(space, ann)

    await page.goto(doc.url)
    await tab.saved()
    await page.goto(server.url)
    await expect(tab.button("Add to my account")).to_be_visible()
    await tour.check("claiming")
    await tab.button("Add to my account").click()
    await expect(tab.button("Add to my account")).to_have_count(0)
    await page.get_by_label("Your spaces").get_by_role("link").click()
    await tab.choose("Space menu", "Move a document in")
    await page.get_by_label("Name in this space").fill("b")
    await tab.press("Enter")
    await expect(page).to_have_url(f"{server.url}/d/{doc.slug}")
    await tab.saved()
    await page.get_by_role("treeitem", name="a").click()
    await expect(tab.content).to_have_text("Alpha")
    assert "token" not in page.url

    await page.context.clear_cookies()
    await page.goto(server.url)
    await expect(page.get_by_role("link", name="Sign in")).to_be_visible()
    await expect(page.locator(".recent li")).to_have_count(0)
    await tour.check("no one at home")
    stranger = await tab.beside(f"{server.url}/d/{doc.slug}")
    await expect(stranger.banners).to_contain_text("Sign in to open this document.")
    assert await stranger.text() == ""
    tour.finish()


async def test_a_tab_that_claims_goes_on_as_the_account_and_hears_whom_it_missed(server, visit):
    ann, bob = [await add_account(server, handle) for handle in ("ann", "bob")]
    doc, space = await server.create("Mine"), await create_space(server, {"a.md": "Alpha"})
    await add_member(doc, bob)
    await add_member(space, bob)
    tab = await signed_in(visit, ann, f"/d/{doc.slug}?token={doc.owner.token}")
    page = tab.page

    async def go_on(button, address):
        await tab.button("Share").click()
        await tab.button(button).click()
        await expect(page).to_have_url(server.url + address)
        await expect(tab.button("Inbox")).to_be_visible()

    async def mention_in_note(rest):
        note = page.get_by_label("Note (optional)")
        await expect(note).to_be_focused()
        await tab.type("@b")
        await expect(page.get_by_role("listbox")).to_have_text("Bob@bob")
        await tab.type(f"\n{rest}")
        await expect(note).to_have_value(f"@bob {rest}")
        await tab.press("Enter")
        await expect(tab.dialog).to_have_count(0)

    await tab.saved()
    await go_on("Add to my account", f"/d/{doc.slug}")
    await tab.saved()
    await tab.choose("Review", "Ask for review")
    await mention_in_note("and @cy")
    await expect(page.locator(".notices")).to_contain_text("Not told: @cy.")
    (notice,) = ok(await bob.get("/me/inbox"))["notices"]
    assert (notice["type"], notice["actor"]) == ("review", "Ann")
    await tab.select("Mine")
    await tab.press("Control+Alt+m")
    await expect(page.get_by_role("textbox", name="Comment")).to_be_focused()
    await tab.type("@dee or @eve?\n")
    await expect(page.locator(".notices")).to_contain_text("Not told: @dee, @eve.")
    await tab.saved()

    await page.goto(f"{server.url}/d/{doc.slug}?token={doc.owner.token}")
    await tab.saved()
    await go_on("Open as my account", f"/d/{doc.slug}")

    ok(await (await space.at("a.md")).op("review.request"))
    await page.goto(f"{server.url}/s/{space.id}?token={space.owner.token}")
    await go_on("Add to my account", f"/s/{space.id}")
    await tab.button("Approve").click()
    await mention_in_note("done")
    assert doc.owner.token not in (kept := await page.evaluate("Object.keys(localStorage).join()"))
    assert space.owner.token not in kept


async def test_notices_open_the_record_and_share_says_what_a_change_leaves(server, visit):
    ann, bob = [await add_account(server, handle) for handle in ("ann", "bob")]
    space = await create_space(server, {"a.md": "Alpha"})
    await add_member(space, ann, "owner")
    await add_member(space, bob, "commenter")
    slug = (await space.at("a.md")).slug
    hers, his = (Doc(server, slug, each.token, ann.token) for each in (ann, bob))
    made = ok(await his.op("suggestion.add", kind="delete", quote="Al", text="@ann, shorter?"))
    ok(await hers.op("suggestion.reject", markId=made["markId"]))
    ok(await hers.op("review.request"))
    ok(await his.op("review.finish", verdict="changes"))

    tab = await signed_in(visit, ann, "/")
    page, record = tab.page, tab.page.get_by_role("dialog", name="Review record")
    await page.get_by_role("link", name="Bob reviewed").click()
    await expect(record).to_contain_text("Asked for changes")
    await tab.button("Close", record).click()
    await tab.button("Inbox, 1 unread").click()
    await page.get_by_role("link", name="Bob mentioned you").click()
    await expect(record).to_contain_text("@ann, shorter?")
    await tab.button("Close", record).click()

    await tab.button("Share").click()
    news, kept = page.locator(".member-news"), "Bob keeps the higher role that the space gives"
    await page.get_by_label("Account", exact=True).select_option(label="Bob (@bob)")
    await tab.button("Add member").click()
    await expect(news).to_have_text("Bob was added.")
    await page.get_by_label("Access for Bob").select_option("viewer")
    await expect(news).to_contain_text(f"{kept}: Can suggest.")
    await page.get_by_label("Access for Bob").select_option("owner")
    await expect(news).to_have_text("")
    await tab.button("Remove", page.get_by_role("listitem").filter(has_text="@bob")).click()
    await expect(tab.dialog).to_contain_text("Webhooks that they made")
    await tab.button("Remove", tab.dialog).click()
    await expect(news).to_contain_text("still a member of the space")
    await page.get_by_label("Account", exact=True).select_option(label="Bob (@bob)")
    await page.get_by_label("Role", exact=True).select_option("viewer")
    await tab.button("Add member").click()
    await expect(news).to_contain_text(kept)
    await tab.press("Escape")

    thread = ok(await hers.op("comment.add", quote="pha", text="Done"))["markId"]
    ok(await hers.op("comment.resolve", markId=thread))
    await add_member(space, bob, "owner")
    ok(await bob.post(f"/spaces/{space.id}/access-links", {"role": "editor", "name": "Guest"}))
    ok(await bob.post(f"/spaces/{space.id}/webhooks", {"url": f"{server.url}/healthz"}))
    await page.goto(f"{server.url}/s/{space.id}")
    await tab.button("Share").click()
    await expect(page.get_by_label("Access for Guest")).to_be_visible()
    webhook = page.get_by_role("listitem").filter(has_text="Signed JSON")
    await expect(webhook).not_to_contain_text("Stopped")
    await tab.button("Remove", page.get_by_role("listitem").filter(has_text="@bob")).click()
    await tab.button("Remove", tab.dialog).click()
    await expect(news.get_by_role("link", name="a.md")).to_have_attribute(
        "href", f"{server.url}/d/{slug}"
    )
    await expect(page.get_by_label("Access for Guest")).to_have_count(0)
    stopped = "Stopped, because whoever made it is no longer an owner. Remove it, and add it again."
    await expect(webhook.locator(".failing")).to_have_text([stopped])
    await tab.button("Close", tab.dialog).click()
    ok(await hers.op("review.request"))
    await failing(space, "no longer an owner")
    await tab.button("Share").click()
    await expect(webhook.locator(".failing")).to_have_text([stopped])
    await page.goto(f"{server.url}/d/{slug}#:mark={thread}")
    await expect(tab.button("Edit", page.get_by_role("article"))).to_be_visible()
