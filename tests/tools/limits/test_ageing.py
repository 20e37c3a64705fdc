"""An old document does the work of a fresh one. `python -m tests.tools.limits ageing` times it."""

import sys
from collections import Counter
from contextlib import contextmanager
from pathlib import Path
from random import Random

from coedit_engine import crdt
from coedit_engine.crdt.layout import Layout
from tests.support.clients import Client
from tests.support.documents import ok, refused
from tests.tools.limits.ageing import reworded
from tests.tools.limits.texts import prose

OURS = str(Path(crdt.__file__).parent)
# Each of these takes pycrdt through every item there ever was.
SCANS = ("Text.", "StickyIndex.", "Doc.get_update")


@contextmanager
def counting():
    """On the event loop: the scans by pycrdt, and the lines run in `coedit_engine.crdt`."""
    work = Counter()

    def call(frame, event, function):
        if event == "c_call" and function.__name__ != "len":
            work["scans"] += function.__qualname__.startswith(SCANS)

    def line(frame, event, argument):
        if frame.f_code.co_filename.startswith(OURS):
            work["lines"] += 1
            return line
        return None

    sys.setprofile(call)
    sys.settrace(line)
    try:
        yield work
    finally:
        sys.settrace(None)
        sys.setprofile(None)


async def rewrite(doc, text):
    ok(await doc.op("rewrite.apply", content=text, force=True))


async def work_of_some_writes(doc, text):
    """Comments, a rewrite, keystrokes, and then refs for every block."""
    ok(await doc.get("snapshot"))  # only the first use after a load may go through the history
    quotes = [line[:60] for line in text.splitlines() if len(line) > 60]
    comments = [{"type": "comment.add", "quote": quote, "text": "?"} for quote in quotes]
    async with Client(doc) as typist:
        keys = [typist.edit(0, "k") for _ in range(5)]
        with counting() as work:
            ok(await doc.post("ops", {"operations": comments}))
            await rewrite(doc, reworded(text, Random(1)))
            for key in keys:
                await typist.send_update(key)
            await typist.saved()
            ok(await doc.get("snapshot"))
    return work


async def test_writes_on_a_long_history_do_about_the_work_they_do_on_a_fresh_copy(
    server, monkeypatch
):
    monkeypatch.setattr("coedit_collab.rooms.upkeep._needs_snapshot", lambda state: False)
    rng, text = Random(0), prose(15_000)
    aged = await server.create(text)
    for _ in range(15):
        await rewrite(aged, text := reworded(text, rng, share=0.3))
    await server.restart()

    old = await work_of_some_writes(aged, text)
    new = await work_of_some_writes(await server.create(text), text)

    assert 0 < old["scans"] <= 5  # to read the text after a change
    assert old["lines"] < 2 * new["lines"]


async def test_a_small_edit_does_not_go_through_the_history(server):
    doc = await server.create("one 😀 two three")
    async with Client(doc) as first, Client(doc) as second:
        for typist, key in [(typist, typist.edit(0, "k")) for typist in (first, second)]:
            await typist.send_update(key)
            await typist.saved()
    scans = []
    for old, new in [("two", "2"), ("three", "é😀"), ("one", "")]:
        with counting() as work:
            reply = ok(await doc.op("edit.apply", kind="replace", quote=old, content=new))
        scans.append(work["scans"])
    assert scans[0] > 0  # to read what was typed, and to check where the two keys fell
    assert scans[1:] == [0, 0]
    stored = str(server.hub.rooms[doc.slug].state.document.root)
    assert reply["markdown"] == stored == "kk 😀 2 é😀"


async def test_typing_alone_soon_stops_paying_for_the_layout(server):
    doc = await server.create("Text")
    ok(await doc.get("snapshot"))
    document = server.hub.rooms[doc.slug].state.document
    async with Client(doc) as typist:
        await typist.type("!")
        await typist.saved()
        assert document._follower is not None
        for _ in range(1100):
            await typist.type("é", at=0)
        await typist.saved()
    assert document._follower is None
    state = ok(await doc.op("edit.apply", kind="replace", quote="!", content="?"))
    assert state["markdown"] == "é" * 1100 + "Text?"


async def test_an_edit_that_the_layout_misplaces_fails_and_changes_nothing(
    start_server, monkeypatch
):
    server = await start_server()
    doc = await server.create("one two")
    edit = {"kind": "insert", "quote": "one", "content": "!"}
    with monkeypatch.context() as patch:
        neighbours = Layout.neighbours
        patch.setattr(Layout, "neighbours", lambda layout, at: neighbours(layout, at + 1))
        refused(await doc.op("edit.apply", **edit), 500, "INTERNAL")
    assert ok(await doc.op("edit.apply", **edit))["markdown"] == "one! two"
