"""Batches, bases and retries on `POST ops`."""

import pytest

from tests.support.documents import ok, refused
from tests.support.faults import sql


async def test_many_replies_to_one_thread_in_a_batch_are_stored_once(server):
    doc = await server.create("text")
    thread = ok(await doc.op("comment.add", quote="text", text="Why?"))["markId"]
    replies = [{"type": "comment.reply", "markId": thread, "text": f"{n:500}"} for n in range(400)]

    ok(await doc.post("ops", {"operations": replies}))

    await server.restart()
    stored = (await doc.state())["marks"][thread]
    assert [int(reply["text"]) for reply in stored["replies"]] == list(range(400))
    assert stored["startRel"] == "char:0"


async def test_a_rewrite_merges_from_a_time_as_it_does_from_a_revision(server):
    doc = await server.create("one\n\ntwo\n\nthree\n")
    ok(await doc.op("edit.apply", kind="replace", quote="two", content="2"))
    read = await doc.state()
    ok(await doc.op("edit.apply", kind="replace", quote="one", content="1"))
    rewrite = {"content": read["markdown"].replace("three", "3")}

    guess = await doc.op("rewrite.apply", baseUpdatedAt="2999-01-01T00:00:00Z", **rewrite)
    assert "no `updatedAt` that this document has had" in refused(guess, 409, "STALE_BASE")["error"]
    merged = ok(await doc.op("rewrite.apply", baseUpdatedAt=read["updatedAt"], **rewrite))
    assert merged["markdown"] == "1\n\n2\n\n3\n"

    sql(server, "DELETE FROM log WHERE revision <= ?", read["revision"])
    pruned = await doc.op("rewrite.apply", baseUpdatedAt=read["updatedAt"], **rewrite)
    assert "too old" in refused(pruned, 409, "STALE_BASE")["error"]


@pytest.mark.parametrize("size", [1_000, 120_000])
@pytest.mark.parametrize("change", ["pause", "revoke"])
async def test_a_retry_of_any_size_gets_its_first_answer_after_access_has_changed(
    server, size, change
):
    doc = await server.create("text")
    agent = await doc.link(kind="agent")

    def write(key):
        headers = {"Idempotency-Key": key, "Prefer": "return=minimal"}
        return agent.op("edit.apply", headers, kind="insert", quote="text", content="x" * size)

    first = ok(await write("one"))
    ok(await doc.post(change))

    assert ok(await write("one")) == first
    refused(await write("another"), 403, "FORBIDDEN")


@pytest.mark.parametrize(("size", "copies"), [(1_000, 2), (100_000, 1)])
async def test_a_comment_on_a_huge_block_stores_its_words_once(server, size, copies):
    words = "x" * size
    doc = await server.create(words)
    mark_id = ok(await doc.op("comment.add", ref="b1", baseRevision=1, text="?"))["markId"]
    await server.restart()

    assert sql(server, "SELECT data FROM marks")[0][0].count(words) == copies
    mark = (await doc.state())["marks"][mark_id]
    assert mark["quote"] == mark["source"] == words
