"""Any replica serves any document, and what one commits binds them all."""

import asyncio

import pytest

from coedit_collab.clients import wire
from coedit_engine.crdt.encoding import sized, uint
from tests.collab.cluster.cluster import (
    Typist,
    all_landed,
    audited,
    holds_each_once,
    started,
    writing,
)
from tests.support.clients import Client
from tests.support.documents import ok, refused
from tests.support.postgres import query
from tests.support.server import until
from tests.web.operators.tools import OPERATOR_TOKEN

EVICTED = (4000, "access-changed")
TEXT = "First block.\n\nSecond block.\n"


def lines(server, event, doc):
    return [line for line in server.logs(event) if line["slug"] == doc.slug]


async def first_ref(doc):
    return ok(await doc.get("snapshot"))["blocks"][0]["stableRef"]


async def refuses_for_its_run(doc, ref):
    reply = await doc.op("comment.add", ref=ref, text="late")
    assert refused(reply, 409, "STALE_SNAPSHOT")["reason"] == "run_ended"


@pytest.mark.parametrize("paste_first", [False, True])
async def test_a_mark_follows_words_that_are_cut_on_one_replica_and_pasted_on_another(
    replicas, paste_first
):
    line = "This line has a comment on it.\n"
    doc = await replicas[0].create(line + TEXT)
    mark = ok(await doc.op("comment.add", quote=line.strip(), text="Why?"))["markId"]
    async with Client(doc.on(replicas[1])) as client, Client(doc) as watcher:
        await watcher.subscribe()
        if paste_first:
            ok(await doc.on(replicas[2]).op("document.set", content=line + TEXT + line))
        await client.type("", 0, len(line))
        await client.saved()
        ok(await doc.on(replicas[2]).op("document.set", content=TEXT + line))

        def places():
            return [told["marks"].get(mark, {}).get("startRel") for told in watcher.messages]

        await until(lambda: f"char:{len(TEXT)}" in places())


async def test_a_change_is_made_folded_and_reverted_on_different_replicas(replicas):
    doc = await replicas[0].create("One two three.\n")
    agent = await doc.link(kind="agent")
    async with Client(doc.on(replicas[1])) as watcher:
        await watcher.subscribe()
        ok(await doc.request("PUT", "tracking", {"enabled": True}))
        ok(await agent.on(replicas[1]).op("text.replace", find="two", content="six"))
        ok(await agent.on(replicas[2]).op("text.replace", find="six", content="ten"))
        [change] = ok(await doc.get("changes"))["changes"]
        assert (change["before"], change["after"]) == ("two", "ten")
        ok(await doc.op("change.revert", changeId=change["id"]))
        await until(lambda: watcher.messages[-1].get("removed") == [change["id"]])
        await watcher.sees("One two three.\n")
    assert ok(await doc.on(replicas[2]).get("changes"))["changes"] == []
    ok(await doc.on(replicas[2]).op("change.reopen", changeId=change["id"]))
    assert [each["after"] for each in ok(await doc.get("changes"))["changes"]] == ["ten"]


async def test_a_ref_of_an_ended_run_is_refused_by_a_cold_replica_and_by_one_behind(replicas):
    a, cold, behind = replicas
    doc = await a.create(TEXT)
    old = await first_ref(doc)
    assert await first_ref(doc.on(behind)) == old
    run = ok(await doc.post("replace", {"markdown": TEXT}))["run"]

    for number, server in enumerate((cold, behind), 1):
        await refuses_for_its_run(doc.on(server), old)
        rows = await audited(doc, code="STALE_SNAPSHOT", outcome="refused", run=run)
        assert len(rows) == number
        assert lines(server, "mutation refused", doc)[0]["code"] == "STALE_SNAPSHOT"
    assert (await doc.state())["marks"] == {}

    current = await first_ref(doc)
    for server in (cold, behind):
        ok(await doc.on(server).op("comment.add", ref=current, text="on time"))
    assert len((await doc.state())["marks"]) == 2


async def test_without_the_run_check_that_refusal_is_not_given(replicas, shared_cluster):
    blind = shared_cluster.add("blind_to_runs")
    with shared_cluster.servers.pop():
        doc = await replicas[0].create(TEXT)
        old = await first_ref(doc)
        ok(await doc.post("replace", {"markdown": TEXT}))
        with pytest.raises(AssertionError, match="block_changed"):
            await refuses_for_its_run(doc.on(blind), old)


async def test_a_replica_that_heard_nothing_drops_a_revoked_write_and_evicts(replicas):
    a, _, deaf = replicas
    doc = await a.create("")
    link = (await doc.link()).on(deaf)
    async with Client(link) as writer, Client(link, hocuspocus=False) as idle:
        await writer.type("allowed")
        await writer.saved()
        ok(await doc.request("DELETE", f"access-links/{link.link_id}"))
        await writer.type(" revoked")

        assert await writer.closing() == await idle.closing() == EVICTED
        assert writer.unacknowledged == 1
    assert await doc.text() == await doc.on(deaf).text() == "allowed"
    [dropped] = lines(deaf, "stale-epoch write dropped", doc)
    assert (dropped["sessionAccessEpoch"], dropped["currentAccessEpoch"]) == (0, 1)
    [sweep] = lines(deaf, "connections evicted", doc)
    assert (sweep["trigger"], sweep["count"]) == ("stale-write", 2)
    assert await audited(doc.on(deaf), action="live.edit", outcome="refused", link=link.link_id)


async def test_typists_and_a_hundred_ops_on_two_replicas_converge_unrefused(replicas):
    a, b, _ = replicas
    doc = await a.create(" ".join(f"<{number}>" for number in range(100)))
    sides = (doc, doc.on(b))

    def insert(number):
        fields = {"kind": "insert", "quote": f"<{number}>", "content": f"[op{number}]"}
        return sides[number % 2].op("edit.apply", {"Prefer": "return=minimal"}, **fields)

    async with writing(
        *(Typist(s, name) for s, name in zip(sides * 2, "abcd", strict=True))
    ) as typists:
        replies = await asyncio.gather(*map(insert, range(100)))
    assert len({ok(reply)["revision"] for reply in replies}) == 100

    text = await doc.text()
    assert await doc.on(b).text() == text
    holds_each_once(text, [f"<{number}>[op{number}]" for number in range(99)] + ["[op99]"])
    await all_landed(doc, typists)
    assert [typist.refusals for typist in typists] == [[]] * 4


async def test_one_idempotency_key_sent_to_every_replica_lands_once(replicas):
    doc = await replicas[0].create("start")
    fields = {"kind": "insert", "quote": "start", "content": "!"}

    async def send_everywhere(key):
        sent = (
            doc.on(s).op("edit.apply", {"Idempotency-Key": key}, **fields) for s in replicas * 3
        )
        return {ok(reply)["revision"] for reply in await asyncio.gather(*sent)}

    assert (len(await send_everywhere("one")), await doc.text()) == (1, "start!")
    assert (len(await send_everywhere("two")), await doc.text()) == (1, "start!!")

    creation = {"json": {"markdown": "once"}, "headers": {"Idempotency-Key": doc.token}}
    created = await asyncio.gather(*(s.http.post("/documents", **creation) for s in replicas))
    assert len({ok(reply)["slug"] for reply in created}) == 1


async def test_notices_carry_edits_marks_events_and_evictions(replicas):
    a, b, _ = replicas
    doc = await a.create("word")
    async with Client(doc.on(b)) as watcher:
        await watcher.subscribe()
        after = (await doc.state())["eventCursor"]
        poll = asyncio.create_task(doc.on(b).get("events/pending", after=after, wait=30))
        ok(await doc.op("comment.add", quote="word", text="from afar"))
        await until(lambda: "from afar" in str(watcher.messages))
        assert ok(await poll)["events"][0]["type"] == "comment.added"

        ok(await doc.op("edit.apply", kind="insert", quote="word", content="s"))
        await watcher.sees("words")
        ok(await doc.post("sessions/reset"))
        assert await watcher.closing() == EVICTED
    assert (await until(lambda: lines(b, "connections evicted", doc)))[0]["trigger"] == "bump"


async def test_presence_crosses_replicas_to_newcomers_too_and_leaves_with_its_socket(replicas):
    def presence(client, name):
        state = f'{{"user":{{"name":"{name}"}}}}'.encode()
        return wire.awareness_message(b"\x01" + uint(client) + uint(1) + sized(state))

    a, b, _ = replicas
    doc = await a.create("")
    async with Client(doc) as early:
        await early.send(presence(1, "early"))
        await until(lambda: b"early" in b"".join(early.presence))
        async with Client(doc.on(b)) as late:
            await late.send(presence(2, "late"))
            await until(lambda: b"late" in b"".join(early.presence))
            await until(lambda: b"early" in b"".join(late.presence))
        await until(lambda: uint(2) + uint(1) + sized(b"null") in b"".join(early.presence))


async def test_the_poll_alone_brings_edits_and_evictions(cluster):
    a, deaf = await started(cluster.add(), cluster.add("deaf"))
    doc = await a.create("one")
    async with Client((await doc.link("viewer")).on(deaf)) as reader:
        ok(await doc.op("edit.apply", kind="replace", quote="one", content="two"))
        await reader.sees("two")
        ok(await doc.post("revoke"))
        assert await reader.closing() == EVICTED


async def test_any_replica_shows_the_operator_them_all_and_counts_the_silent(replicas):
    a, b, _ = replicas
    doc = await a.create("")
    async with Client(doc.on(b)):
        refused(await doc.on(b).op("comment.add", quote="gone", text="x"), 409, "ANCHOR_NOT_FOUND")
        params = {"token": OPERATOR_TOKEN, "slug": doc.slug}

        async def overview():  # a busy replica may miss one round
            seen = ok(await a.http.get("/admin/overview", params=params))
            return (len(seen["replicas"]), seen["silentReplicas"]) == (2, 1) and seen

        seen = await until(overview)
    [there] = [one for one in seen["replicas"] if any(r["connections"] for r in one["rooms"])]
    [line] = seen["timeline"]
    assert (line["code"], line["replica"]) == ("ANCHOR_NOT_FOUND", there["name"])


async def test_replicas_that_started_together_made_one_schema_and_one_key(replicas, shared_cluster):
    # Other tests' uploads may have left their own row.
    names = "SELECT name FROM meta WHERE name <> 'contents_turn' ORDER BY name"
    rows = await query(shared_cluster.database, names)
    assert rows == [("schema",), ("signing_key",)]
    doc = await replicas[0].create("")
    session = await doc.session()
    for server in replicas:
        async with Client(doc.on(server), session) as client:
            assert client.scope == "read-write"


async def test_what_one_replica_settled_or_deleted_another_knows(replicas):
    a = await replicas[0].create(TEXT)
    b = a.on(replicas[1])
    change = ok(await a.op("suggestion.add", kind="replace", quote="First", content="One"))[
        "markId"
    ]
    comment = ok(await b.op("comment.add", quote="Second", text="Hm"))["markId"]
    ok(await a.op("suggestion.accept", markId=change))
    ok(await a.op("comment.delete", markId=comment))
    assert (await b.state())["marks"] == {}
    ok(await b.op("comment.reply", markId=change, text="Too soon"))
    assert ok(await b.op("suggestion.reopen", markId=change))["markdown"] == TEXT
    assert (await a.state())["marks"][change]["replies"][0]["text"] == "Too soon"
