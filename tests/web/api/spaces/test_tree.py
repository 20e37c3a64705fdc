"""A space's tree, on both stores."""

import asyncio

import pytest

from tests.support.documents import ok, refused
from tests.support.faults import write_lock_held
from tests.support.server import until
from tests.support.spaces import create_space


@pytest.fixture
async def server(start_server, either_store):
    server = await start_server(**either_store)
    yield server
    assert not server.logs("internal error")


async def test_documents_are_made_listed_and_opened_with_the_spaces_token(server):
    space = await create_space(server, {"b/plan.md": "# The plan\r\n", "a.md": "Text"})
    raw, kind = "é\r\n".encode("utf-16"), {"Content-Type": "text/markdown"}
    ok(await space.request("POST", "documents", headers=kind, data=raw, path="b/raw.md"))
    tree = await space.tree()
    assert {path: each["title"] for path, each in tree.items()} == {
        "a.md": "a",
        "b/plan.md": "The plan",
        "b/raw.md": "raw",
    }
    assert not server.hub.rooms
    doc = await space.at("b/raw.md")
    assert (await server.http.get(doc.url, headers={"Accept": "text/markdown"})).content == raw
    assert (await doc.state())["space"] == {
        "spaceId": space.id,
        "name": "Notes",
        "path": "b/raw.md",
    }
    assert ok(await doc.get("access-links"))["links"] == []
    assert "space" not in await (await doc.link()).state()

    body, key = {"path": "once.md", "markdown": ""}, {"Idempotency-Key": "k"}
    first, again = await asyncio.gather(*(space.post("documents", body, key) for _ in "ab"))
    assert ok(first) == ok(again)
    for path in ("once.md", "ONCE.md", "B/new.md", "b", "a.md/inside.md"):
        refused(await space.post("documents", body | {"path": path}), 409, "PATH_TAKEN")
    refused(await space.post("documents", body | {"path": "../x.md"}), 400, "INVALID_REQUEST")
    trail = [(row["action"], row["code"]) for row in ok(await space.get("audit"))["entries"]]
    assert trail[-2:] == [("entry.add", "PATH_TAKEN"), ("entry.add", "INVALID_REQUEST")]


async def test_a_move_changes_paths_and_nothing_else(server):
    space = await create_space(server, {"Plans/a.md": "A", "Plans/Plans/a.md": "B", "c.md": "C"})
    doc = await space.at("Plans/a.md")
    ok(await doc.op("comment.add", text="Why?"))
    before = await doc.state()
    ok(await space.move("Plans", "plans"))
    assert await doc.state() == before | {"space": before["space"] | {"path": "plans/a.md"}}
    refused(await space.move("Plans", "x"), 404, "NOT_FOUND")
    refused(await space.move("plans", "plans/in"), 400, "INVALID_REQUEST")
    refused(await space.move("c.md", "plans/A.md"), 409, "PATH_TAKEN")
    refused(await space.move("plans/a.md", "PLANS/a.md"), 409, "PATH_TAKEN")
    ok(await space.move("plans", "deep/Plans"))
    ok(await space.move("deep/Plans", "deep"))
    assert list(await space.tree()) == ["c.md", "deep/a.md", "deep/Plans/a.md"]


async def test_what_is_deleted_comes_back_whole_until_it_is_erased(server):
    space = await create_space(server, {"old/a.md": "A", "old/b.md": "B"})
    doc = await space.at("old/a.md")
    own = await doc.link()
    ok(await doc.op("comment.add", text="Why?"))
    deletion = ok(await space.post("delete", {"path": "old"}))["id"]
    assert await space.tree() == {}
    (listed,) = ok(await space.get("trash"))["entries"]
    assert (listed["id"], listed["path"], listed["kind"]) == (deletion, "old", "folder")
    refused(await doc.op("comment.add", text="No"), 403, "IN_TRASH")
    refused(await own.get("state"), 403, "IN_TRASH")
    assert await doc.text() == "A"

    await space.add("old/a.md")
    refused(await space.post("restore", {"id": deletion}), 409, "PATH_TAKEN")
    ok(await space.post("restore", {"id": deletion, "path": "back"}))
    assert list(await space.tree()) == ["back/a.md", "back/b.md", "old/a.md"]
    ok(await own.op("comment.add", text="Yes"))
    assert len((await doc.state())["marks"]) == 2

    deletion = ok(await space.post("delete", {"path": "back/a.md"}))["id"]
    ok(await space.request("DELETE", f"trash/{deletion}"))
    refused(await own.get("state"), 410, "GONE")
    refused(await space.post("restore", {"id": deletion}), 404, "NOT_FOUND")
    ok(await (await space.at("back/b.md")).post("delete"))
    last = await space.at("old/a.md")
    assert list(await space.tree()) == ["old/a.md"]
    ok(await space.request("DELETE", ""))
    for reply in (await space.get("tree"), await last.get("state")):
        refused(reply, 410, "GONE")


async def test_a_document_moves_in_with_its_owners_token(server):
    space, doc = await create_space(server), await server.create("Mine")
    body = {"path": "in.md", "slug": doc.slug}
    for token in ((await doc.link()).token, space.token):
        refused(await space.post("adopt", body | {"token": token}), 403, "FORBIDDEN")
    refused(await space.doc(doc.slug).get("state"), 401, "UNAUTHORIZED")
    assert await space.tree() == {}
    ok(await space.post("adopt", body | {"token": doc.token}))
    assert await (await space.at("in.md")).text() == await doc.text() == "Mine"
    other = await create_space(server)
    refused(await other.post("adopt", body | {"token": doc.token}), 400, "INVALID_REQUEST")


async def test_one_long_poll_follows_the_tree_and_every_document(server):
    space = await create_space(server, {f"{name}.md": "# Text" for name in "abcd"})
    docs = [space.doc(each["slug"]) for each in (await space.tree()).values()]
    cursor = ok(await space.get("tree"))["eventCursor"]
    waiting = asyncio.create_task(space.events(cursor, wait=30))
    await until(lambda: any(gate.waiters for gate in server.hub.places.gates.values()))
    ok(await space.move("a.md", "z.md"))
    (moved,) = await waiting
    assert (moved["type"], moved["slug"], moved["path"]) == ("entry.moved", docs[0].slug, "z.md")
    assert (moved["data"]["from"], moved["data"]["to"]) == ("a.md", "z.md")

    async def comment(doc):
        for number in range(5):
            ok(await doc.op("comment.add", text=str(number)))

    writing, seen = asyncio.gather(*map(comment, docs)), [moved]
    while len(seen) < 21:
        seen += await space.events(seen[-1]["id"], wait=30, limit=3)
    await writing
    assert [each["id"] for each in seen] == list(range(cursor + 1, cursor + 22))
    assert [each["data"]["text"] for each in seen[1:] if each["path"] == "z.md"] == list("01234")

    reader = await space.link("viewer")
    ok(await docs[1].post("pause"))
    assert [each["type"] for each in await reader.events() if each["path"] == "b.md"] == [
        "entry.added",
        "document.paused",
    ]


async def test_a_busy_store_is_named_and_reads_go_on(start_server):
    server = await start_server(lease_seconds=0.2)
    space = await create_space(server, {"a.md": "A"})
    with write_lock_held(server):
        body = refused(await space.move("a.md", "b.md"), 409, "LIVE_AUTHORITY_UNAVAILABLE")
        assert "another program" in body["holder"]
        assert list(await space.tree()) == ["a.md"]
    ok(await space.move("a.md", "b.md"))
    trail = [row["outcome"] for row in ok(await space.get("audit"))["entries"]]
    assert sorted(trail[-2:]) == ["applied", "failed"]
