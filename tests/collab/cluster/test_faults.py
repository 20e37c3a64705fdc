"""A replica or the database fails under load. Nothing acknowledged is lost, and nobody helps."""

import asyncio
import os
import signal

import pytest

from tests.collab.cluster.cluster import (
    Agent,
    Cluster,
    Typist,
    all_landed,
    audited,
    holds_each_once,
    started,
    writing,
)
from tests.support.clients import Client
from tests.support.documents import ok, refused
from tests.support.postgres import Postgres
from tests.support.server import until


async def test_a_killed_replica_loses_nothing_and_the_other_refuses_nothing(cluster):
    a, b = await started(cluster.add(), cluster.add())
    doc = await a.create("start")
    doomed = Typist(doc, "ta"), Agent(doc, "aa")
    spared = Typist(doc.on(b), "tb"), Agent(doc.on(b), "ab")
    async with writing(*doomed, *spared) as writers:
        a.kill()
        acknowledged = [word for writer in doomed for word in writer.acknowledged]
        holds_each_once(await doc.on(b).text(), acknowledged)
        for writer in spared:
            await writer.progresses()
        await started(a)
        for writer in doomed:
            await writer.progresses()
    await all_landed(doc, writers)
    assert [bool(writer.refusals) for writer in writers] == [True, True, False, False]


@pytest.mark.parametrize("when", ["between statements", "inside a statement"])
async def test_a_replica_frozen_with_the_lease_is_named_and_then_loses_it(cluster, when):
    a, b = await started(*(cluster.add(*f, lease_seconds=1) for f in (["freezing"], [])))
    doc, other = await a.create("start"), await b.create("start")
    ok(await doc.op("comment.add", text="before"))
    key = {"Idempotency-Key": "caught"}
    async with Client(doc.on(b)) as typist:
        caught = asyncio.create_task(doc.op("comment.add", key, text=f"freeze {when}"))
        await asyncio.to_thread(os.waitpid, a.process.pid, os.WUNTRACED)

        await typist.type(" typed")
        reply, unaffected = await asyncio.gather(
            doc.on(b).op("comment.add", text="refused"), other.op("comment.add", text="fine")
        )
        assert "another replica" in refused(reply, 409, "LIVE_AUTHORITY_UNAVAILABLE")["holder"]
        assert await typist.closing() == (1013, "live-authority-unavailable")
        ok(unaffected)

        async def is_ready():
            return (await doc.on(b).state())["mutationReady"]

        await until(is_ready)
        await typist.connect()
        await typist.saved()

    a.process.send_signal(signal.SIGCONT)
    refused(await caught, 503, "STORE_UNAVAILABLE")
    ok(await doc.op("comment.add", text="after"))
    state = await doc.state()
    assert state["markdown"] == "start typed"
    assert sorted(mark["text"] for mark in state["marks"].values()) == ["after", "before"]
    assert await audited(doc.on(b), code="LIVE_AUTHORITY_UNAVAILABLE", outcome="failed")


async def test_a_restart_and_a_crash_of_postgres_lose_nothing(tmp_path):
    with Postgres() as postgres, Cluster(tmp_path, postgres.url()) as cluster:
        a, b = await started(cluster.add(), cluster.add())
        doc = await a.create("start")
        typists = Typist(doc, "ta"), Typist(doc.on(b), "tb")
        agents = Agent(doc, "aa"), Agent(doc.on(b), "ab")
        async with writing(*typists, *agents) as writers:
            for mode in ("fast", "immediate"):
                await asyncio.to_thread(postgres.stop, mode)
                for server in (a, b):
                    refused(await server.http.get("/readyz"), 503, "STORE_UNAVAILABLE")
                    ok(await server.http.get("/healthz"))
                reply = await doc.on(b).op("comment.add", text="never")
                assert "PostgreSQL" in refused(reply, 503, "STORE_UNAVAILABLE")["fault"]

                await asyncio.to_thread(postgres.start)
                for writer in writers:
                    await writer.progresses()
        await all_landed(doc, writers)

        assert (await doc.state())["marks"] == {}
        assert {why for t in typists for why in t.refusals} == {(1013, "store-unavailable")}
        codes = {refusal["code"] for agent in agents for refusal in agent.refusals}
        assert codes <= {"STORE_UNAVAILABLE", "OUTCOME_UNKNOWN", "LIVE_AUTHORITY_UNAVAILABLE"}
        assert await audited(doc.on(b), code="STORE_UNAVAILABLE", outcome="failed")
        for server in (a, b):
            ok(await server.http.get("/readyz"))
            assert server.logs("notifications lost")
            await until(lambda server=server: server.logs("notifications resumed"))
            assert server.logs("internal error") == []
