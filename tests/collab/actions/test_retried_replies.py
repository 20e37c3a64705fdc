"""A retry's reply is as safe to work from as the first one."""

import asyncio

import pytest

from coedit_collab.store.changes import Statement
from tests.support.documents import ok, refused

KEY = {"Idempotency-Key": "k"}
WRITES = {
    "ops": {"type": "edit.apply", "kind": "replace", "quote": "two", "content": "2"},
    "v3/edit": {"operations": [{"op": "replace", "find": "two", "with": "2"}]},
}


@pytest.mark.parametrize("path", WRITES)
async def test_a_rewrite_from_a_retry_does_not_bring_back_what_was_deleted(server, path):
    doc = await server.create("One two.\n\nThree.\n")
    first = ok(await doc.post(path, WRITES[path], KEY))
    ok(await doc.op("edit.apply", kind="insert", quote="Three.", content=" Oops."))
    again = ok(await doc.post(path, WRITES[path], KEY))
    ok(await doc.op("edit.apply", kind="delete", quote=" Oops."))

    content = again["markdown"].replace("One", "1")
    ok(await doc.op("rewrite.apply", baseRevision=again["revision"], content=content))
    assert await doc.text() == "1 2.\n\nThree.\n"
    assert (again["revision"], again["markdown"]) == (first["revision"], first["markdown"])


async def test_retries_that_share_a_commit_with_other_edits_give_the_first_text(server):
    doc = await server.create("List:")

    def send(number):
        fields = {"kind": "insert", "quote": "List:", "content": f" {number}"}
        return doc.op("edit.apply", {"Idempotency-Key": str(number)}, **fields)

    replies = map(ok, await asyncio.gather(*map(send, [*range(8)] * 2)))
    assert len({(reply["revision"], reply["markdown"]) for reply in replies}) == 8


async def test_a_retry_shows_no_text_of_a_history_that_was_erased(server):
    doc = await server.create("Secret two.")
    first = ok(await doc.post("ops", WRITES["ops"], KEY))
    ok(await doc.post("replace", {"markdown": "Clean."}))
    again = ok(await doc.post("ops", WRITES["ops"], KEY))
    assert (again["revision"], again["markdown"]) == (first["revision"], "Clean.")


async def test_a_receipt_without_the_share_state_is_answered_with_it(server):
    """Earlier releases stored it so."""
    doc = await server.create("One two.")
    first = ok(await doc.post("ops", WRITES["ops"], KEY))
    strip = "UPDATE receipts SET result = json_remove(result, $1)"
    await server.hub.database.execute([Statement(strip, ("$.shareState",))], 5)
    assert ok(await doc.post("ops", WRITES["ops"], KEY)) == first
    assert first["shareState"] == "ACTIVE"


async def test_a_retried_creation_of_a_document_deleted_since_is_gone(server):
    def create():
        return server.http.post("/documents", json={"markdown": "text"}, headers=KEY)

    first = ok(await create())
    assert ok(await create()) == first
    ok(await server.http.delete(f"/documents/{first['slug']}?token={first['ownerSecret']}"))
    refused(await create(), 410, "GONE")
