"""The editor on a network that has gone silent, and on one that is only slow."""

import asyncio
from contextlib import asynccontextmanager

import pytest
from playwright.async_api import expect

from tests.support.browser import VIEW
from tests.support.documents import ok
from tests.support.link import Link
from tests.support.server import until

pytestmark = pytest.mark.asyncio(loop_scope="session")

TWO_MEGABYTES = ("word " * 199 + "end.\n\n") * 2000
SLOW = 50_000


async def tab_with_a_clock(visit, server):
    """Returns the tab, and the list of the sockets that it opens."""
    tab, sockets = await visit(f"{server.url}/healthz"), []
    await tab.page.clock.install()
    tab.page.on("websocket", lambda socket: sockets.append(socket))
    return tab, sockets


@asynccontextmanager
async def slowly(tab, link):
    """To the page, the link carries 50 kB a second. To spare the test's time, its clock is fast."""

    async def tick():
        seen = link.up + link.down
        while True:
            await asyncio.sleep(0.05)
            moved = min(link.up + link.down - seen, 2 * SLOW)
            seen += moved
            if moved:  # even a step of nothing would keep the clock from running by itself
                await tab.page.clock.run_for(moved * 1000 // SLOW)

    link.throttle(10 * SLOW)
    link.delay(0.04)
    ticking = asyncio.create_task(tick())
    try:
        yield
    finally:
        ticking.cancel()
        link.mend()


async def shows_progress(tab, words):
    async def shown():
        return (await tab.status.get_attribute("data-progress") or "").startswith(words)

    await until(shown)
    assert await tab.banners.all_text_contents() == [""]


async def with_comments(server, count):
    doc = await server.create("Text")
    batch = [{"type": "comment.add", "text": f"Remark {n}. " + "x" * 4000} for n in range(count)]
    ok(await doc.post("ops", {"operations": batch}))
    return doc


async def test_a_silent_socket_is_noticed_and_what_was_typed_is_saved(server, visit):
    doc = await server.create("Text")
    async with Link(server.url) as link:
        tab, sockets = await tab_with_a_clock(visit, server)
        await tab.page.goto(link.to(doc.url))
        await tab.saved()
        link.go_silent()
        await tab.type(" typed", after="Text")
        await tab.page.clock.run_for(12_000)
        assert (await tab.status.text_content(), len(sockets)) == ("Saving", 1)

        await tab.page.clock.run_for(18_000)
        await tab.saved()
        assert (await doc.text(), len(sockets)) == ("Text typed", 2)


async def test_a_large_text_opens_on_a_slow_link(server, visit):
    doc = await server.create(TWO_MEGABYTES)
    async with Link(server.url) as link:
        tab, sockets = await tab_with_a_clock(visit, server)
        async with slowly(tab, link):
            await tab.page.goto(link.to(doc.url))
            await shows_progress(tab, "loading")
            await tab.saved()
        assert await tab.status.get_attribute("data-progress") is None
        assert (await tab.text() == TWO_MEGABYTES, len(sockets)) == (True, 1)


async def test_a_large_paste_is_saved_on_a_slow_link(server, visit):
    doc = await server.create("Text")
    async with Link(server.url) as link:
        tab, sockets = await tab_with_a_clock(visit, server)
        await tab.page.goto(link.to(doc.url))
        await tab.saved()
        async with slowly(tab, link):
            paste = f"insert => {VIEW}.dispatch({{ changes: {{ from: 0, insert }} }})"
            await tab.page.evaluate(paste, TWO_MEGABYTES)
            await shows_progress(tab, "sent")
            await tab.type("!", after="Text")
            await tab.saved()
        assert (await doc.text() == TWO_MEGABYTES + "Text!", len(sockets)) == (True, 1)


async def test_typing_is_saved_while_comments_load_and_a_reconnect_brings_only_changes(
    server, visit
):
    doc = await with_comments(server, 500)
    async with Link(server.url) as link:
        tab, sockets = await tab_with_a_clock(visit, server)
        async with slowly(tab, link):
            await tab.page.goto(link.to(doc.url))
            await tab.saved()
            await shows_progress(tab, "loading comments")
            await tab.type(" typed", after="Text")
            await until(lambda: doc.reads("Text typed"))
            await tab.saved()
            assert await tab.cards.count() == 0
            await expect(tab.card("Remark 0.")).to_have_count(1)
        assert len(sockets) == 1

        link.cut()
        await expect(tab.status).to_have_text("Offline")
        ok(await doc.request("PUT", "title", {"title": "Meanwhile"}))
        ok(await doc.op("suggestion.add", kind="replace", quote="typed", content="written"))
        before = link.down
        link.mend()
        await expect(tab.page.get_by_label("Title")).to_have_value("Meanwhile")
        await expect(tab.content).to_contain_text("written")
        await expect(tab.card("Remark 0.")).to_have_count(1)
        assert link.down - before < 20_000


async def test_offline_edits_follow_a_passage_that_moved_or_came_back(server, visit):
    budget = "We have spent about half of the money. The rest goes to travel and food.\n\n"
    launch = "The launch is on Friday, if three testers agree.\n\n"
    rest = "".join(f"Paragraph {n} stays just where it has always been.\n\n" for n in range(4))
    doc = await server.create(budget + rest + launch + "End.\n")
    async with Link(server.url) as link:
        tab = await (await visit(link.to(doc.url))).saved()
        link.cut()
        await expect(tab.status).to_have_text("Offline")
        await tab.select("three")
        await tab.type("four")
        await tab.select("about ")
        await tab.press("Backspace")
        await tab.type(" and hotels", after="to travel")
        await tab.select("hotels")
        await tab.button("Comment on the selection").click()
        await expect(tab.page.locator("textarea:focus")).to_be_visible()
        await tab.type("Which?\n")
        await tab.select("hotels", "end")
        for text in (rest + "End.\n", rest + launch + "End.\n\n" + budget):
            ok(await doc.op("rewrite.apply", content=text, force=True))
        link.mend()

        launch = launch.replace("three", "four")
        budget = budget.replace("about ", "").replace("travel", "travel and hotels")
        await tab.shows(rest + launch + "End.\n\n" + budget)
        await tab.saved()
        await tab.type(", taxis")
        await tab.saved()
        state = await doc.state()
        budget = budget.replace("hotels", "hotels, taxis")
        assert state["markdown"] == rest + launch + "End.\n\n" + budget
        (mark,) = state["marks"].values()
        assert (mark["quote"], mark.get("orphaned", False)) == ("hotels", False)


async def test_a_closed_tabs_edits_follow_a_move_and_yield_to_a_rewording(server, visit):
    budget = "The rest of the money goes to travel and food.\n\n"
    launch = "The launch is on Friday, if three testers agree.\n\n"
    rest = "".join(f"Paragraph {n} stays just where it has always been.\n\n" for n in range(4))
    doc = await server.create(budget + rest + launch + "End.\n")
    async with Link(server.url) as link:
        tab = await (await visit(link.to(doc.url))).saved()
        link.cut()
        await expect(tab.status).to_have_text("Offline")
        await tab.type(" and hotels", after="to travel")
        await tab.select(launch)
        await tab.press("Backspace")
        await tab.page.goto("about:blank")
        launch = launch.replace("Friday", "Monday")
        ok(await doc.op("rewrite.apply", content=rest + launch + "End.\n\n" + budget, force=True))
        link.mend()

        await tab.page.goto(link.to(doc.url))

        banner = tab.page.locator(".banner", has_text="Text that you deleted was changed")
        await expect(banner).to_contain_text(launch.strip())
        await tab.saved()
        budget = budget.replace("travel", "travel and hotels")
        assert await doc.text() == rest + launch + "End.\n\n" + budget
        await banner.get_by_role("button", name="Dismiss").click()
        await expect(banner).to_have_count(0)
