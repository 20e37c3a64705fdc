"""The save state never lies, and what is unsaved is never lost."""

import asyncio

import pytest
from playwright.async_api import expect

from tests.support.documents import ok
from tests.support.faults import CommitGate
from tests.support.server import ServerProcess, until

pytestmark = pytest.mark.asyncio(loop_scope="session")

RECORD_STATES = """() => {
    const status = document.querySelector("[role=status]");
    window.states = [];
    // What one change wrote is the old value of the next.
    new MutationObserver(([, ...later]) => {
        states.push(...later.map(({ oldValue }) => oldValue), status.textContent);
    }).observe(status, { subtree: true, childList: true, characterDataOldValue: true });
}"""

# The page holds "Saved" back for a moment. Its timers fire in order, so this one outlasts that.
STATES = "new Promise((resolve) => setTimeout(() => resolve(states), 400))"


class AckValve:
    """Stands between a tab and its server, and lets acknowledgements through one at a time."""

    def __init__(self, slug):
        self.ack = bytes([len(slug), *slug.encode(), 8, 1])
        self.held = None

    def connect(self, socket):
        self.socket = socket
        socket.connect_to_server().on_message(self._from_server)

    def _from_server(self, message):
        if message == self.ack and self.held is not None:
            self.held += 1
        else:
            self.socket.send(message)


async def test_saved_waits_for_the_commit(server, visit, monkeypatch):
    doc = await server.create("Text")
    tab = await visit(doc)
    await tab.page.evaluate(RECORD_STATES)
    gate = CommitGate(monkeypatch)
    await tab.type(" typed", after="Text")
    await gate.reached.wait()
    assert await tab.page.evaluate(STATES) == ["Saving"]

    gate.open()
    await tab.saved()
    assert await doc.text() == "Text typed"


async def test_saved_waits_for_the_last_acknowledgement_after_a_reconnect(server, visit):
    doc = await server.create("Text")
    tab = await visit(doc)
    valve = AckValve(doc.slug)
    await tab.page.route_web_socket("**/sync", valve.connect)
    await tab.page.reload()
    await tab.saved()

    await server.stop()
    await expect(tab.status).to_have_text("Offline")
    await tab.type(" away", after="Text")
    await tab.page.evaluate(RECORD_STATES)
    valve.held = 0
    await server.start()
    await until(lambda: valve.held)
    await tab.type("!?")
    await until(lambda: doc.reads("Text away!?"))
    await until(lambda: valve.held >= 3)

    async def seen(title):
        """The tab has then handled every frame that came before this title."""
        ok(await doc.request("PUT", "title", {"title": title}))
        await expect(tab.page.get_by_label("Title")).to_have_value(title)

    await seen("All held")
    for _ in range(valve.held - 1):
        valve.socket.send(valve.ack)
    await seen("One held")
    assert "Saved" not in await tab.page.evaluate(STATES)
    valve.socket.send(valve.ack)
    await tab.saved()


async def test_killing_the_server_mid_sentence_loses_nothing(visit, tmp_path):
    with ServerProcess(tmp_path / "served") as server:
        doc = await server.create("Start:")
        writer, reader = await visit(doc), await visit(await doc.link("viewer"))
        await writer.type(" saved before,", after="Start:")
        await writer.saved()
        typing = asyncio.create_task(writer.type(" typed during the crash,"))
        await expect(reader.content).to_contain_text("typed")
        server.kill()
        await typing
        await writer.type(" and after.")
        await expect(writer.status).to_have_text("Offline")

        await asyncio.to_thread(server.start)
        await writer.saved()
        expected = "Start: saved before, typed during the crash, and after."
        assert await doc.text() == expected
        await reader.shows(expected)
        await server.http.aclose()


async def test_offline_edits_comments_and_suggestions_survive_a_reload(server, visit):
    doc = await server.create("One two three.\n")
    tab = await visit(doc)
    await tab.page.reload()
    await tab.saved()
    assert tab.leave_warnings == 0

    await tab.page.context.set_offline(True)
    await expect(tab.status).to_have_text("Offline")
    await tab.type(" Offline words.", after="three.")
    await tab.select("Offline")
    await tab.press("Control+Alt+m")
    await tab.type("Posted offline\n")
    await tab.switch_to("Suggesting")
    await tab.select("two")
    await tab.type("2")
    await tab.select("One")
    await tab.press("Control+Alt+m")
    await tab.type("Half a thou")
    ok(await doc.op("edit.apply", kind="insert", quote="One", content=" and"))

    # The page loads, but the document's routes stay out of reach.
    await tab.page.route("**/documents/**", lambda route: route.abort())
    await tab.page.evaluate("addEventListener('online', (e) => e.stopImmediatePropagation(), true)")
    await server.stop()
    await tab.page.context.set_offline(False)
    await tab.page.goto("about:blank")
    assert tab.leave_warnings == 1
    await server.start()
    await tab.page.goto(doc.url)
    await expect(tab.status).to_have_text("Offline")
    await tab.shows("One two2 three. Offline words.\n")
    await expect(tab.page.get_by_text("Not sent yet")).to_have_count(2)
    await expect(tab.page.get_by_role("textbox", name="Comment")).to_have_value("Half a thou")

    await tab.page.unroute("**/documents/**")
    await tab.saved()
    state = await doc.state()
    assert state["markdown"] == "One and two three. Offline words.\n"
    marks = [(mark["quote"], mark["text"] or mark["content"]) for mark in state["marks"].values()]
    assert marks == [("Offline", "Posted offline"), ("two", "2")]


async def test_a_comment_whose_reply_was_lost_is_made_once(server, visit):
    doc = await server.create("One two three.\n")
    tab = await visit(doc)

    async def lose_reply(route):
        await route.fetch()
        await route.abort()

    await tab.page.route("**/ops", lose_reply, times=1)
    await tab.select("two")
    await tab.press("Control+Alt+m")
    await tab.type("Once\n")
    await expect(tab.status).to_have_text("Not saved")
    await expect(tab.cards).to_have_count(1)
    await tab.saved()
    assert [mark["text"] for mark in (await doc.state())["marks"].values()] == ["Once"]


async def test_a_suggestion_that_is_refused_is_shown_with_its_text(server, visit):
    doc = await server.create("One two three.\n")
    tab = await visit(await doc.link("commenter"))
    await tab.page.context.set_offline(True)
    await expect(tab.status).to_have_text("Offline")
    await tab.select("two")
    await tab.type("a pair")
    ok(await doc.op("edit.apply", kind="replace", quote="two", content="2"))
    await tab.page.context.set_offline(False)

    await expect(tab.banners).to_contain_text("Your suggestion “a pair” was not saved.")
    await expect(tab.status).to_have_text("Not saved")
    await tab.shows("One 2 three.\n")
    await tab.button("Copy").click()
    assert await tab.clipboard() == "a pair"
    await tab.button("Discard").click()
    await tab.saved()
