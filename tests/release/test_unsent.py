"""Work that a release's editor left unsent in a browser is sent by today's, or is on offer."""

import pytest
from playwright.async_api import expect

from tests.release import storage
from tests.release.frozen import SETTINGS, load_sqlite, read_json
from tests.support.browser import chromium, open_tab
from tests.support.documents import Doc, ok
from tests.support.server import until

STORED = "One two three.\n\nFour five six.\n\nSeven eight nine.\n"
TYPED = STORED.replace("three.", "three. Offline 😀 words.")
RESCUED = STORED.replace("nine.", "nine. Rescued.")
MARKS = {
    ("comment", "Four", "A thread", ("Waiting reply",)),
    ("comment", "Seven", "Landed unanswered", ()),
    ("comment", "Offline", "On unsent text", ()),
    ("insert", "", " and a half", ()),
    ("replace", "two", "2", ()),
    ("delete", "six", "", ()),
}


@pytest.fixture
async def left(release, start_server, tmp_path):
    """A tab whose browser holds the work, and the document by the link that it was done under."""
    load_sqlite(release / "unsent/sqlite.sql", tmp_path / "data")
    server = await start_server(data=tmp_path / "data", **SETTINGS | {"public_url": None})
    kept = read_json(release / "unsent/browser.json")
    async with chromium() as browser:
        tab = await open_tab(browser, f"{server.url}/agent-docs")
        await tab.page.evaluate(storage.WRITE, kept)
        yield tab, Doc(server, **kept["link"])
    assert tab.errors == []
    assert not server.logs("internal error")


async def marks_of(doc):
    return sorted(
        (
            mark["kind"],
            mark["quote"],
            mark.get("text") or mark.get("content", ""),
            tuple(reply["text"] for reply in mark["replies"]),
        )
        for mark in (await doc.state())["marks"].values()
    )


@pytest.mark.parametrize("page", ["document", "home"])
async def test_it_is_sent_once_and_the_rest_is_kept(left, page):
    tab, doc = left
    ok(await doc.owner.op("text.replace", find="nine", content="ten"))
    await tab.page.goto(doc.url if page == "document" else doc.server.url)

    async def last_is_sent():
        return any(replies for *_, replies in await marks_of(doc))

    await until(last_is_sent)
    assert await marks_of(doc) == sorted(MARKS)
    assert await doc.text() == TYPED.replace("nine", "ten")
    await tab.page.goto(doc.url)
    await tab.offers(RESCUED, "Refused reply")
    await expect(tab.page.get_by_role("textbox", name="Comment")).to_have_value("Half a comment")
    reply = tab.card("A thread").get_by_role("textbox", name="Reply", include_hidden=True)
    await expect(reply).to_have_value("Half a reply")


async def test_it_is_offered_if_its_link_was_revoked(left):
    tab, doc = left
    ok(await doc.owner.request("DELETE", f"access-links/{doc.link_id}"))
    before = await marks_of(doc.owner)
    await tab.page.goto(doc.owner.url)
    written = ("On unsent text", "Waiting reply", "Refused reply", " and a half", "2")

    async def all_on_offer():
        offered = await tab.offered()
        return TYPED in offered and RESCUED in offered and set(written) <= set(offered)

    await until(all_on_offer)
    assert (await doc.owner.text(), await marks_of(doc.owner)) == (STORED, before)
