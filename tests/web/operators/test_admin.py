"""The operator's routes: who may use them, and what they tell."""

import asyncio

import pytest

from tests.support.clients import Client
from tests.support.documents import ok, refused
from tests.support.faults import CommitGate, sql, write_lock_held
from tests.support.server import until
from tests.web.operators.tools import OPERATOR, OPERATOR_TOKEN, scrape


async def overview(server, **question):
    return ok(await server.http.get("/admin/overview", params=question, headers=OPERATOR))


def act(doc, action):
    return doc.server.http.post(f"/admin/documents/{doc.slug}/{action}", headers=OPERATOR)


async def test_every_route_needs_the_operator_token_and_is_off_without_one(server, start_server):
    doc, without = await server.create(""), await start_server()
    actions = ("sessions/reset", "pause", "resume", "owner-link")
    actions += (f"links/{(await doc.link()).link_id}/revoke", "delete")
    routes = [("GET", path) for path in ("/metrics", "/admin", "/admin/overview")]
    routes += [("POST", f"/admin/documents/{doc.slug}/{action}") for action in actions]
    refused(await doc.with_token(OPERATOR_TOKEN).get("state"), 401, "UNAUTHORIZED")
    for route in routes:
        for token in ("", doc.token):
            refused(await server.http.request(*route, params={"token": token}), 401, "UNAUTHORIZED")
        off = refused(await without.http.request(*route, headers=OPERATOR), 404, "NOT_FOUND")
        assert "COEDIT_OPERATOR_TOKEN" in off["error"]
        assert (await server.http.request(*route, headers=OPERATOR)).status_code == 200


async def test_the_operator_resets_pauses_and_makes_an_owner_and_each_is_audited(server):
    doc = await server.create("text")
    editor = await doc.link()
    async with Client(editor) as client:
        ok(await act(doc, "sessions/reset"))
        assert await client.closing() == (4000, "access-changed")
    ok(await act(doc, "pause"))
    refused(await editor.op("comment.add", text="paused"), 403, "FORBIDDEN")
    ok(await act(doc, "resume"))
    ok(await editor.op("comment.add", text="resumed"))

    owner = doc.with_token(ok(await act(doc, "owner-link"))["token"])
    trail = ok(await owner.get("audit"))["entries"]
    by_operator = [row["action"] for row in trail if row["link"] == "operator"]
    assert by_operator == ["sessions.reset", "document.pause", "document.resume", "link.create"]


async def test_the_overview_finds_by_words_and_kind_and_shows_no_secret(start_server, either_store):
    server = await start_server(operator_token=OPERATOR_TOKEN, **either_store)
    doc = await server.create("private words", title="100% Plan")
    await server.create("", title="1000 Plans")
    ann, bob = await doc.link("viewer", name="Ann"), await doc.link(name="Bob")
    refused(await ann.op("comment.add", text="private words"), 403, "FORBIDDEN")
    async with Client(bob) as client:
        ok(await doc.post("sessions/reset"))
        await client.closing()
        await client.connect()
        seen = await overview(server, slug=doc.slug)
    [connection] = seen["replicas"][0]["rooms"][0]["connections"]
    assert (connection["link"], connection["accessEpoch"]) == (bob.link_id, 1)
    assert [line["kind"] for line in seen["timeline"]] == ["eviction", "bump", "refusal"]
    for secret in ("private words", doc.token, ann.token, bob.token):
        assert secret not in str(seen)

    await server.hub.journal.audit.flush(30)
    of_ann = await overview(server, slug=doc.slug, find="ann")
    assert [line["code"] for line in of_ann["timeline"]] == ["FORBIDDEN"]
    assert [row["action"] for row in of_ann["audit"]] == ["comment.add", "link.create"]
    assert [link["role"] for link in of_ann["links"]] == ["viewer"]
    assert len((await overview(server, kind="bump"))["timeline"]) == 1
    assert [row["slug"] for row in (await overview(server, find="100%"))["documents"]] == [doc.slug]


async def test_a_stuck_room_shows_its_holder_and_queue(server, monkeypatch):
    doc = await server.create("")
    gate = CommitGate(monkeypatch)
    first = asyncio.create_task(doc.op("comment.add", text="first"))
    await gate.reached.wait()
    second = asyncio.create_task(doc.post("pause"))
    await until(lambda: server.hub.rooms[doc.slug].queue)
    [room] = (await overview(server))["replicas"][0]["rooms"]
    assert (room["holder"], room["queue"][0]["action"]) == ("a commit", "document.pause")
    assert (await scrape(server))["coedit_queued_writes"] == 1
    gate.open()
    ok(await first), ok(await second)


async def test_metrics_count_what_happened_and_name_no_document(server, monkeypatch):
    doc = await server.create("")
    before = await scrape(server)
    async with Client(doc) as client:
        assert (await scrape(server))["coedit_connections"] == 1
        gate = CommitGate(monkeypatch)
        reset = asyncio.create_task(doc.post("sessions/reset"))
        await gate.reached.wait()
        await client.type("stale")
        await until(lambda: server.hub.rooms[doc.slug].queue)
        gate.open()
        ok(await reset)
        await client.closing()
    refused(await doc.op("comment.add", quote="gone", text="x"), 409, "ANCHOR_NOT_FOUND")

    after = await scrape(server)
    assert after.keys() == before.keys()
    assert doc.slug not in str(after)
    counts = ("rooms", "stale_writes_total", "evictions_total{bump}")
    for name in (*counts, "refusals_total{ANCHOR_NOT_FOUND}"):
        assert (before[f"coedit_{name}"], after[f"coedit_{name}"]) == (0, 1), name
    assert after["coedit_connections"] == 0
    for name in ("lease_wait_seconds", "commit_seconds", "batch_size"):
        assert after[f"coedit_{name}_sum"] > before[f"coedit_{name}_sum"] == 0


async def test_a_reader_closed_as_too_slow_is_on_the_timeline(start_server):
    server = await start_server(operator_token=OPERATOR_TOKEN, max_backlog_bytes=10**6)
    doc = await server.create("")
    async with Client(await doc.link(name="Ann")) as stuck, Client(doc) as writer:
        stuck.socket.transport.pause_reading()
        peer = next(iter(server.hub.rooms[doc.slug].audience.connections)).peer
        while not peer.closing:
            await writer.type("x" * 100_000, at=0, deleted=len(writer.ytext))
            await writer.saved()
        stuck.socket.transport.resume_reading()
    await until(lambda: server.logs("mutation refused"))
    [line] = (await overview(server))["timeline"]
    assert (line["actor"], line["code"]) == ("Ann", "too-slow")


async def test_a_blocked_room_is_counted_until_it_is_free(start_server):
    server = await start_server(operator_token=OPERATOR_TOKEN, lease_seconds=0.3)
    doc = await server.create("")
    with write_lock_held(server):
        refused(await doc.op("comment.add", text="x"), 409, "LIVE_AUTHORITY_UNAVAILABLE")
        assert (await scrape(server))["coedit_blocked_rooms"] == 1
    await until(lambda: not server.hub.rooms[doc.slug].blocked)
    assert (await scrape(server))["coedit_blocked_rooms"] == 0


@pytest.mark.parametrize("cause", ["stopping", "no such table"])
async def test_readiness_follows_the_store_and_draining_but_health_does_not(server, cause):
    ok(await server.http.get("/readyz"))
    assert (await scrape(server))["coedit_ready"] == 1
    if cause == "stopping":
        await server.hub.drain()
    else:
        sql(server, "DROP TABLE meta")
        sql(server, "DROP TABLE documents")
        assert cause in (await overview(server))["storeFault"]

    assert cause in refused(await server.http.get("/readyz"), 503, "STORE_UNAVAILABLE")["fault"]
    assert (await scrape(server))["coedit_ready"] == 0
    ok(await server.http.get("/healthz"))
