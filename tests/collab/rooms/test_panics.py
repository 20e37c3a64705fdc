"""A panic inside pycrdt is not an `Exception`, and must not take a room's writer with it."""

import asyncio

from pycrdt import Assoc, StickyIndex

from coedit_engine.crdt.document import Document
from tests.support.documents import ok, refused


async def test_a_panic_fails_one_write_and_the_next_succeeds(start_server, monkeypatch):
    server = await start_server()
    doc = await server.create("text")
    edit = {"kind": "insert", "quote": "text", "content": "!"}
    with monkeypatch.context() as patch:
        patch.setattr(
            Document, "editing", lambda doc, *_: StickyIndex.new(doc.root, 9, Assoc.AFTER)
        )
        reply = await asyncio.wait_for(doc.op("edit.apply", **edit), 30)
    assert "PanicException" in refused(reply, 500, "INTERNAL")["fault"]
    assert ok(await doc.op("edit.apply", **edit))["markdown"] == "text!"
