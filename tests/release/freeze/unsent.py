"""Has a release's editor leave every kind of unsent work in Chromium."""

from playwright.async_api import expect

from tests.release import storage
from tests.release.freeze.release import dump_sqlite, write_json
from tests.support.browser import chromium, open_tab
from tests.support.documents import ok
from tests.support.server import until

TEXT = "One two three.\n\nFour five six.\n\nSeven eight nine.\n"


async def freeze(release, work, out):
    out = out / "unsent"
    out.mkdir(exist_ok=True)
    with release.serve(work / "data", public_url="") as server:
        owner = await server.create(TEXT)
        doc = await owner.link()
        async with chromium() as browser:
            tab = await (await open_tab(browser, doc.url, "Ann")).saved()
            await _leave_rescued_text(tab, owner)
            await _leave_a_refused_reply(tab, owner)
            await _leave_waiting_work(tab, owner)
            await tab.page.goto("about:blank")
            await tab.page.context.set_offline(False)
            await tab.page.goto(f"{server.url}/agent-docs")
            kept = await tab.page.evaluate(storage.READ)
        server.stop()
    dump_sqlite(work / "data", out / "sqlite.sql")
    link = {"slug": doc.slug, "token": doc.token, "owner_token": owner.token}
    write_json(out / "browser.json", {"link": link | {"link_id": doc.link_id}, **kept})


async def _go_offline(tab):
    await tab.page.context.set_offline(True)
    await expect(tab.status).not_to_have_text("Saved")


async def _comment(tab, words, keys):
    await tab.select(words)
    await tab.press("Control+Alt+m")
    await tab.type(keys)


async def _reply(tab, card, keys):
    await tab.card(card).get_by_text(card).click()
    await tab.card(card).get_by_role("textbox", name="Reply").click()
    await tab.type(keys)


async def _leave_rescued_text(tab, owner):
    await _go_offline(tab)
    await tab.type(" Rescued.", after="nine.")
    ok(await owner.post("replace", {"markdown": TEXT}))
    await tab.page.context.set_offline(False)
    await expect(tab.button("Download").first).to_be_visible()
    await tab.shows(TEXT)


async def _leave_a_refused_reply(tab, owner):
    mark = ok(await owner.op("suggestion.add", kind="delete", quote="nine", text="Doomed"))
    await expect(tab.card("Doomed")).to_be_visible()
    await _go_offline(tab)
    await _reply(tab, "Doomed", "Refused reply\n")
    ok(await owner.op("suggestion.reject", markId=mark["markId"]))
    await tab.page.context.set_offline(False)
    await until(lambda: tab.page.evaluate("JSON.stringify(localStorage).includes('refusal')"))


async def _leave_waiting_work(tab, owner):
    async def has(count):
        return len((await owner.state())["marks"]) == count

    async def lose_answer(route):
        await route.fetch()
        await route.abort()

    ok(await owner.op("comment.add", quote="Four", text="A thread"))
    await tab.switch_to("Suggesting")
    await tab.type(" and", after="five")
    await until(lambda: has(2))
    await tab.type("!", after="eight")
    await until(lambda: has(3))
    await expect(tab.page.get_by_text("Not sent yet")).to_have_count(0)
    await tab.page.route("**/ops", lose_answer)
    await _comment(tab, "Seven", "Landed unanswered\n")
    await until(lambda: has(4))
    await tab.page.unroute_all(behavior="wait")
    await tab.page.route("**/ops", lambda route: route.abort())
    await _go_offline(tab)

    await tab.type(" a half", after="five")
    await tab.select("eight", "end")
    await tab.press("Backspace")
    await tab.select("two")
    await tab.type("2")
    await tab.select("six")
    await tab.press("Backspace")
    await tab.switch_to("Editing")
    await tab.type(" Offline 😀 words.", after="three.")
    await _comment(tab, "Offline", "On unsent text\n")
    await _reply(tab, "A thread", "Waiting reply\n")
    await tab.type("Half a reply")
    await _comment(tab, "One", "Half a comment")
