"""Each limit lets in what is just under it, and names itself to what is just over."""

import asyncio
import json

import pytest

from coedit.http import bodies
from coedit_engine.crdt.encoding import sized, uint
from coedit_engine.crdt.updates import MAX_NEW_CLIENTS
from tests.support.clients import Client
from tests.support.documents import ok, refused
from tests.support.server import PATIENCE, until
from tests.tools.limits.texts import PATHOLOGICAL, crowded_update


def over(response):
    return refused(response, 413, "TOO_LARGE")["limit"]


def comment(text="?", **fields):
    return {"type": "comment.add", "text": text, **fields}


async def test_a_request_is_counted_as_it_arrives(start_server):
    server = await start_server(max_request_bytes=1000)
    headers = {"Content-Type": "text/markdown"}

    async def undeclared(size):
        yield b"x" * 600
        yield b"x" * (size - 600)

    for body in (undeclared, lambda size: b"x" * size):
        ok(await server.http.post("/documents", content=body(1000), headers=headers))
        too_long = await server.http.post("/documents", content=body(1001), headers=headers)
        assert over(too_long) == "max_request_bytes"


@pytest.mark.parametrize(
    ("make", "most", "limit"),
    [
        (lambda depth: "[" * depth + "]" * depth, 31, "max_json_depth"),
        (lambda count: json.dumps([0] * count), 199_998, "max_json_values"),
    ],
)
async def test_json_is_bounded_in_depth_and_breadth(server, make, most, limit):
    def create(size):
        return server.http.post("/documents", content=f'{{"markdown":"[,","x":{make(size)}}}')

    ok(await create(most))
    assert over(await create(most + 1)) == over(await create(most + 100_000)) == limit


async def test_no_route_grows_a_document_past_its_size(start_server):
    server = await start_server(max_document_bytes=10)
    doc = await server.create("one é")
    insert = {"kind": "insert", "quote": "é", "content": "four"}
    mark_id = ok(await doc.op("suggestion.add", **insert))["markId"]
    ok(await doc.op("edit.apply", kind="insert", quote="one", content="1234"))
    for attempt in (
        await server.http.post("/documents", json={"markdown": "é" * 6}),
        await doc.post("replace", {"markdown": "é" * 6}),
        await doc.op("rewrite.apply", content="é" * 6, force=True),
        await doc.op("edit.apply", **insert),
        await doc.op("suggestion.accept", markId=mark_id),
    ):
        assert over(attempt) == "max_document_bytes"
    assert await doc.text() == "one1234 é"


async def test_a_document_over_a_lowered_limit_can_still_shrink(start_server):
    server = await start_server()
    doc = await server.create("one two three four five")
    server.settings = server.settings.model_copy(update={"max_document_bytes": 5})
    await server.restart()
    assert over(await doc.op("edit.apply", kind="insert", quote="one", content="!"))
    ok(await doc.op("edit.apply", kind="replace", quote="three", content="3"))
    async with Client(doc) as client:
        await client.type("1", at=0, deleted=3)
        await client.saved()
    assert await doc.text() == "1 two 3 four five"


@pytest.mark.parametrize("hocuspocus", [True, False])
async def test_a_socket_is_told_which_limit_it_passed(start_server, hocuspocus):
    doc = await (await start_server(max_document_bytes=10)).create("")
    async with Client(doc, hocuspocus=hocuspocus) as client:
        await client.type("x" * 11)
        assert await client.closing() == (4413, "too-large")
    if hocuspocus:
        assert client.messages == [{"type": "too-large", "limit": "max_document_bytes"}]
    else:
        assert client.scope == "too-large: max_document_bytes"


async def test_text_that_the_server_never_held_frees_no_room(start_server):
    doc = await (await start_server(max_document_bytes=10)).create("")

    def after_a_deleted_draft(client, text):
        draft = b"\x01\x01" + sized(b"markdown") + uint(100)
        kept = b"\x84" + uint(client) + uint(99) + sized(text)
        deleted = b"\x01" + uint(client) + b"\x01\x00" + uint(100)
        return b"\x01\x02" + uint(client) + b"\x00" + draft + kept + deleted

    async with Client(doc) as client:
        await client.send_update(after_a_deleted_draft(1, b"x" * 10))
        await client.saved()
        await client.send_update(after_a_deleted_draft(2, b"y"))
        await until(lambda: client.closed or not client.unacknowledged)
    assert (client.closed, await doc.text()) == ((4413, "too-large"), "x" * 10)


async def test_one_update_brings_a_bounded_number_of_client_ids(server):
    doc = await server.create("")
    async with Client(doc) as client:
        await client.send_update(crowded_update(MAX_NEW_CLIENTS))
        await client.saved()
        await client.send_update(crowded_update(2 * MAX_NEW_CLIENTS + 1))
        await client.closing()
    assert client.messages[0]["limit"] == "max_update_clients"
    assert len(await doc.text()) == MAX_NEW_CLIENTS


async def test_batches_comments_threads_and_open_marks_are_bounded(start_server):
    limits = {"max_batch_ops": 2, "max_comment_bytes": 4, "max_open_marks": 2, "max_replies": 1}
    doc = await (await start_server(**limits)).create("text")
    assert over(await doc.post("ops", {"operations": [comment()] * 3})) == "max_batch_ops"
    assert over(await doc.post("ops", comment("ééx"))) == "max_comment_bytes"
    first, _ = ok(await doc.post("ops", {"operations": [comment("éé")] * 2}))["results"]
    assert over(await doc.post("ops", comment())) == "max_open_marks"
    ok(await doc.op("comment.reply", **first, text="!"))
    assert over(await doc.op("comment.reply", **first, text="!")) == "max_replies"
    ok(await doc.op("comment.resolve", **first))
    ok(await doc.post("ops", comment()))


async def test_marks_are_bounded_by_the_text_that_they_hold(start_server):
    server = await start_server(max_marks_bytes=5000)
    doc = await server.create("x" * 1000)
    on_it_all = {"ref": "b1", "baseRevision": 1}
    mark_id = ok(await doc.op("suggestion.add", kind="delete", **on_it_all))["markId"]
    ok(await doc.post("ops", comment(**on_it_all)))
    await server.restart()
    assert over(await doc.post("ops", comment(**on_it_all))) == "max_marks_bytes"

    ok(await doc.op("suggestion.reject", markId=mark_id))
    ok(await doc.post("ops", comment(**on_it_all)))
    settled = {"type": "suggestion.add", "status": "accepted", "kind": "insert", "content": "!"}
    settled["quote"] = "x" * 1000
    assert over(await doc.post("ops", {"operations": [settled] * 3})) == "max_marks_bytes"
    ok(await doc.post("ops", {"operations": [settled] * 2}))


@pytest.mark.parametrize(
    ("limit", "most", "markup"),
    [
        ("max_open_marks", 2, lambda count: "{++a++} " * count),
        ("max_comment_bytes", 2, lambda size: f"{{>>{'a' * size}<<}}"),
        ("max_replies", 2, lambda count: "{>>a<<}" * (count + 1)),
        ("max_marks_bytes", 300, lambda size: f"{{++{'a' * (size - 200)}++}}"),
    ],
)
async def test_imported_marks_meet_the_same_limits(start_server, limit, most, markup):
    server = await start_server(**{limit: most})
    await server.create(markup(most), format="critic")
    body = {"markdown": markup(most + 1), "format": "critic"}
    assert over(await server.http.post("/documents", json=body)) == limit


async def test_a_full_room_turns_a_socket_away_until_another_leaves(start_server):
    server = await start_server(max_connections=1)
    doc, other = await server.create("text"), await server.create("other")
    async with Client(doc), Client(doc) as late, Client(other) as elsewhere:
        assert (late.closed, elsewhere.text) == ((1013, "max_connections"), "other")
    await until(lambda: not server.hub.rooms[doc.slug].audience.connections)
    async with Client(doc) as client:
        assert client.text == "text"


@pytest.mark.parametrize(
    ("token", "seconds", "cause"), [("stranger", 300, b"UNAUTHORIZED"), (None, 0.05, b"not come")]
)
async def test_a_large_body_is_awaited_only_from_a_link_and_not_for_ever(
    server, monkeypatch, token, seconds, cause
):
    doc = await server.create("")
    monkeypatch.setattr(bodies, "_BODY_SECONDS", seconds)
    reader, writer = await asyncio.open_connection("127.0.0.1", server.settings.port)
    request = f"POST /documents/{doc.slug}/ops?token={token or doc.token} HTTP/1.1\r\n"
    writer.write(f"{request}Host: localhost\r\nContent-Length: 100000\r\n\r\n{{".encode())
    assert cause in await asyncio.wait_for(reader.readuntil(b"}"), PATIENCE)
    writer.close()


@pytest.mark.parametrize("name", PATHOLOGICAL)
async def test_markdown_made_to_hurt_a_parser_is_still_served(server, name):
    doc = await server.create(PATHOLOGICAL[name](20_000))
    refused(await doc.post("ops", comment(quote="not there")), 409, "ANCHOR_NOT_FOUND")
    assert ok(await doc.get("snapshot", limit=5))["blocks"]
    assert (await doc.get("export", format="html")).text.endswith("</html>\n")
