"""A paste is never lost: not while the converter loads, not offline, and not when it is huge."""

import asyncio

import pytest
from playwright.async_api import expect

from tests.editor.paste.clipboard import PASTE, paste, rich, said
from tests.support.documents import ok

pytestmark = pytest.mark.asyncio(loop_scope="session")

BOLD = rich("<b>bold</b>", "bold")


async def with_converter_held(visit, doc):
    tab, release = await visit("about:blank"), asyncio.Event()

    async def hold(route):
        await release.wait()
        await route.continue_()

    await tab.page.route("**/convert-*.js", hold)
    await tab.page.goto(doc.url)
    await tab.saved()
    await tab.select("end", "start")
    return tab, release


async def test_a_paste_that_waits_for_the_converter_keeps_its_place(server, visit):
    doc = await server.create("start, end")
    tab, release = await with_converter_held(visit, doc)
    # The wait would otherwise run out on a slow machine.
    await tab.page.clock.install()
    await tab.page.clock.pause_at(await tab.page.evaluate("Date.now() / 1000 + 1"))
    await tab.page.evaluate(PASTE, BOLD)
    ok(await doc.op("text.replace", find="start", content="a new start"))
    await tab.shows("a new start, end")
    release.set()
    await tab.shows("a new start, **bold**end")


async def test_a_key_does_not_overtake_a_waiting_paste_and_no_wait_is_endless(server, visit):
    tab, release = await with_converter_held(visit, await server.create("start, end"))
    await tab.page.evaluate(PASTE, BOLD)
    await tab.type("!")
    await tab.shows("start, bold!end")
    assert "Pasted as plain text" in await said(tab)
    await tab.page.evaluate(PASTE, BOLD)
    await tab.shows("start, bold!boldend")
    release.set()


async def test_a_paste_keeps_its_formatting_offline(server, visit):
    doc = await server.create("end")
    tab = await visit(doc)
    await tab.select("end", "start")
    await tab.page.wait_for_function(
        "() => performance.getEntriesByType('resource').some(({ name }) => /convert-/.test(name))"
    )
    await tab.page.context.set_offline(True)
    await paste(tab, BOLD)
    await tab.page.context.set_offline(False)
    await tab.saved()
    assert await doc.text() == "**bold**end"


async def test_a_converter_that_could_not_be_fetched_is_fetched_later(server, visit):
    doc = await server.create("end")
    tab = await visit("about:blank")
    await tab.page.route("**/convert-*.js*", lambda route: route.abort())
    await tab.page.goto(doc.url)
    await tab.saved()
    await tab.select("end", "start")
    await paste(tab, BOLD)
    assert "Pasted as plain text" in await said(tab)
    await tab.page.unroute_all()
    await paste(tab, BOLD)
    assert await tab.text() == "bold**bold**end"


async def test_a_huge_paste_comes_as_plain_text_and_says_its_limit(server, visit):
    tab = await visit(await server.create(""))
    await paste(tab, rich(f"<b>a</b><!--{'x' * 4_900_000}-->", "a"))
    await paste(tab, rich(f"<b>b</b><!--{'x' * 5_000_000}-->", "b"))
    assert "up to 5 million characters" in await said(tab)
    await paste(tab, rich(f"<table>{'<tr><td colspan=1000>c' * 51}</table>", "c"))
    assert "up to 50,000 cells" in await said(tab)
    await tab.shows("**a**bc")


async def test_a_picture_alone_leaves_the_selection_and_is_said(server, visit):
    tab = await visit(await server.create("keep"))
    await tab.select("keep")
    await paste(tab, rich('<img src="file:///C:/Temp/a.png">', ""))
    await expect(tab.page.locator(".notice")).to_contain_text("1 picture with no web address")
    assert await tab.text() == "keep"
