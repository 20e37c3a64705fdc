"""Unsent work that the first release left in a browser, in that release's own shapes."""

import pytest
from playwright.async_api import expect

from tests.editor import conftest
from tests.support.clients import Client
from tests.support.documents import ok
from tests.support.server import until

browser, server, visit = conftest.browser, conftest.server, conftest.visit
pytestmark = pytest.mark.asyncio(loop_scope="session")

STORE = """async ({ values, replica, updates, rescued, copy }) => {
    for (const [key, value] of Object.entries(values)) localStorage[key] = JSON.stringify(value);
    const fill = (name, action) => new Promise((resolve) => {
        const opening = indexedDB.open(name);
        opening.onupgradeneeded = () => action(opening.result);
        opening.onsuccess = () => resolve(opening.result.close());
    });
    await fill(replica, (db) => {
        const store = db.createObjectStore("updates", { autoIncrement: true });
        db.createObjectStore("custom");
        for (const update of updates) store.add(Uint8Array.from(update));
    });
    await fill(rescued, (db) => db.createObjectStore("texts").put(copy, copy.at));
}"""


async def browser_with_earlier_work(server, visit, doc):
    slug, token, run = doc.slug, doc.token, (await doc.state())["run"]
    async with Client(doc) as client:
        await client.sees("Text")
    saved, before = client.ydoc.get_update(), client.ydoc.get_state()
    client.edit(4, " left")
    stream = f"{slug}:{doc.link_id}:{run}"

    def entry(key, order, text, **more):
        intent = {"type": "comment.add", "text": text, "source": "", "anchor": None}
        fields = {"key": key, "order": order, "at": "2026-01-02T03:04:05.000Z", "by": "Ann"}
        value = fields | {"run": run, "markId": f"local:{key}", "intent": intent} | more
        return {f"coedit:outbox:{slug}:{token}:{key}": value}

    link = {"slug": slug, "token": token, "link": doc.link_id, "name": None, "role": "editor"}
    refusal = "The token was revoked. Send the `token` as `Authorization: Bearer TOKEN`."
    values = {
        "coedit:name": "Ann",
        f"coedit:visit:{slug}:{token}": link | {"run": run, "title": "Plan", "openedAt": 1},
        f"coedit:unsaved:{stream}:{client.ydoc.client_id}": 5,
        f"coedit:jottings:{slug}": {"texts": {"a-mark-since-gone": "Half a reply"}},
        **entry("one", 1, "Waiting", tried=True),
        **entry("two", 2, "Refused", tried=True, refusal=refusal),
    }
    tab = await visit(f"{server.url}/agent-docs")
    stored = {
        "values": values,
        "replica": f"coedit:{stream}",
        "updates": [list(saved), list(client.ydoc.get_update(before))],
        "rescued": f"coedit:{slug}:rescued",
        "copy": {"at": 1767323045000, "text": "Rescued"},
    }
    await tab.page.evaluate(STORE, stored)
    return tab


@pytest.mark.parametrize("page", ["document", "home"])
async def test_it_is_sent(server, visit, page):
    doc = await (await server.create("Text")).link()
    tab = await browser_with_earlier_work(server, visit, doc)
    await tab.page.goto(doc.url if page == "document" else server.url)

    async def marks():
        return [(mark["by"], mark["text"]) for mark in (await doc.state())["marks"].values()]

    assert await until(marks) == [("Ann", "Waiting")]
    assert await doc.text() == "Text left"
    await tab.page.reload()
    await tab.offers("Rescued", "Refused", "Half a reply")
    await expect(tab.page.locator("body")).not_to_contain_text("Bearer")


async def test_it_is_offered_if_its_link_was_revoked(server, visit):
    owner = await server.create("Text")
    doc = await owner.link()
    tab = await browser_with_earlier_work(server, visit, doc)
    ok(await owner.request("DELETE", f"access-links/{doc.link_id}"))
    await tab.page.goto(owner.url)
    await tab.offers("Text left", "Waiting", "Rescued", "Refused", "Half a reply")
    state = await owner.state()
    assert (state["markdown"], state["marks"]) == ("Text", {})
