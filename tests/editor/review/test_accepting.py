"""Accept lands the wording that was shown, and lands it once."""

import pytest
from playwright.async_api import expect

from tests.editor.gate import Gate
from tests.support.documents import ok

pytestmark = pytest.mark.asyncio(loop_scope="session")

TEXT = "Pay 10 euros on Friday\n"


async def suggest(doc, quote, content, kind="replace"):
    return ok(await doc.op("suggestion.add", kind=kind, quote=quote, content=content))["markId"]


async def test_a_suggestion_reworded_while_the_click_is_on_its_way_is_not_accepted(server, visit):
    doc = await server.create(TEXT)
    mark = await suggest(doc, "10", "12")
    tab = await visit(doc)
    gate = await Gate.on(tab, "POST", "ops")
    await tab.button("Accept", tab.card("with 12")).click()
    await gate.reached()
    ok(await doc.op("suggestion.modify", markId=mark, content="9000"))
    gate.open()
    await expect(tab.banners).to_contain_text("was changed just before you accepted it")
    assert await doc.text() == TEXT

    # Control: once read, it is accepted, although the text has moved on meanwhile.
    await tab.type(" noon", after="Friday")
    await tab.saved()
    await tab.button("Accept", tab.card("with 9000")).click()
    await tab.shows("Pay 9000 euros on Friday noon\n")


@pytest.mark.parametrize("moment", ["menu open", "request on its way"])
async def test_accept_all_leaves_open_what_was_reworded_meanwhile(server, visit, moment):
    doc = await server.create(TEXT)
    price, day = await suggest(doc, "10", "12"), await suggest(doc, "Friday", "Monday")
    tab = await visit(doc)
    await expect(tab.cards).to_have_count(2)
    gate = await Gate.on(tab, "POST", "ops")

    async def reword():
        ok(await doc.op("comment.reply", markId=day, text="A reply changes no wording."))
        ok(await doc.op("suggestion.modify", markId=price, content="9000"))
        await expect(tab.card("with 9000")).to_be_visible()

    await tab.button("Review").click()
    # Its code is fetched apart, and what "all" means is fixed as the item is drawn.
    await expect(tab.button("Accept all (2)")).to_be_visible()
    if moment == "menu open":
        await reword()
    await tab.button("Accept all (2)").click()
    await tab.button("Accept", tab.dialog).click()
    await gate.reached()
    if moment != "menu open":
        await reword()
    gate.open()
    await tab.shows("Pay 10 euros on Monday\n")
    await expect(tab.page.locator(".toast")).to_contain_text("Accepted 1 of 2 suggestions.")


@pytest.mark.parametrize(("kind", "content"), [("replace", "on Friday."), ("insert", ".")])
async def test_the_same_suggestion_three_times_gives_one_full_stop(server, visit, kind, content):
    doc = await server.create(TEXT)
    for name in "abc":
        await suggest(await doc.link(kind="agent", name=name), "on Friday", content, kind)
    tab = await visit(doc)
    await expect(tab.button("Accept")).to_have_count(3)
    await tab.choose("Review", "Accept all (3)")
    await expect(tab.dialog).to_contain_text("Accept 1 of 3 suggestions?")
    await tab.button("Accept", tab.dialog).click()
    await tab.shows("Pay 10 euros on Friday.\n")
    await expect(tab.card("Outdated")).to_have_count(2)
    await expect(tab.button("Accept")).to_have_count(0)

    # Control: without the full stop, they are good again.
    await tab.select(".", "end")
    await tab.press("Backspace")
    await expect(tab.button("Accept")).to_have_count(2)


async def test_a_word_that_only_starts_like_the_suggested_one_leaves_it_open(server, visit):
    doc = await server.create("Pay Friday\n")
    await suggest(doc, "Pay", " on", "insert")
    tab = await visit(doc)
    await tab.type("on ", after="Pay ")
    await expect(tab.card("Outdated")).to_have_count(1)
    await tab.type("ly", after="Pay on")
    await tab.saved()
    await tab.button("Accept").click()
    await tab.shows("Pay on only Friday\n")
