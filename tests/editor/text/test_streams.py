"""A stream as people see it."""

import re

import pytest
from playwright.async_api import expect

from tests.collab.actions.test_streams import TEXT, Stream
from tests.support.documents import refused
from tests.support.server import until

pytestmark = pytest.mark.asyncio(loop_scope="session")

# How far the caret is from the end of the last of those words on the page
CARET_GAP = """(words) => {
    const caret = document.querySelector(".peer-caret.is-writing")?.getBoundingClientRect();
    const nodes = document.createTreeWalker(document.querySelector(".cm-content"), 4);
    while (caret && nodes.nextNode()) {
        const at = nodes.currentNode.data.indexOf(words) + words.length;
        if (at < words.length) continue;
        const range = new Range();
        range.setStart(nodes.currentNode, at - 1);
        range.setEnd(nodes.currentNode, at);
        const { right, bottom } = range.getBoundingClientRect();
        return Math.hypot(right - caret.left, bottom - caret.bottom);
    }
    return 1000;
}"""


async def caret_follows(tab, words):
    async def is_there():
        return await tab.page.evaluate(CARET_GAP, words) < 8

    await until(is_there)


async def test_it_arrives_behind_a_caret_while_a_person_types_and_stops_it(server, visit):
    doc = await server.create(TEXT)
    agent = await doc.link(kind="agent")
    tab = await visit(doc)
    stream = await Stream.open(agent, section="Notes")
    await stream.write("We ship ", "soon")
    await caret_follows(tab, "soon")
    await expect(tab.page.locator(".peer-caret")).to_have_text("writer")

    await tab.type("will ", after="We ")
    await stream.write(", and ", "gladly")
    await caret_follows(tab, "gladly")
    await tab.type("not ")
    await tab.button("Stop writer").click()
    await expect(tab.page.locator(".peer-caret, .writing")).to_have_count(0)
    assert refused(await stream.send("!"), 409, "STREAM_CLOSED")["cause"] == "stopped"
    await tab.type("ever ")
    made = TEXT.replace("note.", "note.\n\nWe will not ever ship soon, and gladly")
    await until(lambda: doc.reads(made))

    # A suggestion, for someone who comes late and may not stop it
    stream = await Stream.open(agent, section="Legal", suggest=True)
    await stream.write("Except ", "this")
    reader = await visit(await doc.link("commenter"))
    await caret_follows(reader, "this")
    await stream.write(" and that")
    await caret_follows(reader, "that")
    await expect(reader.cards).to_have_count(1)
    await expect(reader.page.locator(".writing")).to_contain_text("is writing")
    await expect(reader.button("Stop writer")).to_have_count(0)
    await stream.close()
    await expect(reader.page.locator(".peer-caret.is-writing, .writing")).to_have_count(0)


async def test_a_suggested_block_stays_below_the_line_that_a_person_types_on(server, visit):
    doc = await server.create("My s")
    tab = await visit(doc)
    stream = await Stream.open(await doc.link(kind="agent"), suggest=True)
    await stream.write("An answer.")
    await stream.close()
    await expect(tab.cards).to_have_count(1)

    await tab.type("entence.", after="My s")
    await until(lambda: doc.reads("My sentence."))
    await expect(tab.page.locator(".cm-content")).to_have_text(re.compile(r"^My sentence\.\W*An"))
