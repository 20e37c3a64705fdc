"""Typists in many documents at once, whose keys share their commits."""

import asyncio
from contextlib import AsyncExitStack

import asyncpg
import pytest

from tests.collab.cluster.cluster import Typist, holds_each_once, writing
from tests.support.clients import Client
from tests.support.principals import someone
from tests.support.server import until
from tests.support.spaces import create_space
from tests.web.operators.tools import OPERATOR_TOKEN


async def test_a_locked_document_and_a_removal_disturb_no_other_typist(
    replicas, shared_cluster, monkeypatch
):
    monkeypatch.setattr("tests.support.accounts.OPERATOR", OPERATOR_TOKEN)
    first, hearing, deaf = replicas
    space = await create_space(first)
    locked, *docs = [await space.add(f"{name}.md") for name in "abcde"]
    ann, bo = await someone(first), await someone(first, "Bo")
    for each in (ann, bo):
        await each.join(space)
    stuck = Typist(ann.at(locked), "stuck")
    typists = [
        [Typist(ann.at(doc).on(server), name) for name, server in (("a", first), ("b", deaf))]
        for doc in docs
    ]
    others = [typist for pair in typists for typist in pair]
    async with AsyncExitStack() as exits:
        program = await asyncpg.connect(shared_cluster.database)
        exits.push_async_callback(program.close)
        followers = [await exits.enter_async_context(Client(doc.on(hearing))) for doc in docs]
        bos = [await exits.enter_async_context(Client(bo.at(doc).on(deaf))) for doc in docs]
        async with writing(stuck, *others):
            async with program.transaction():
                await program.execute(
                    "SELECT FROM documents WHERE slug = $1 FOR UPDATE", locked.slug
                )
                for typist in others:
                    await typist.progresses()
            await stuck.progresses()
            await bo.leave(space)
            later = [
                f"[{name}{len(typist.sent)}]" for name, typist in zip("ab" * 4, others, strict=True)
            ]
            assert {await each.closing() for each in bos} == {(4000, "access-changed")}
            for typist in others:
                await typist.progresses()
        for at, doc in enumerate(docs):
            await followers[at].sees(await doc.text())
            for word in later[2 * at : 2 * at + 2]:
                assert word in followers[at].text
                assert word not in bos[at].text
    assert [typist.refusals for typist in others] == [[]] * len(others)
    for doc, writers in zip((locked, *docs), ([stuck], *typists), strict=True):
        for typist in writers:
            await typist.client.disconnect()
        holds_each_once(await doc.text(), [word for each in writers for word in each.sent])


@pytest.mark.parametrize(("other_writes", "status"), [(True, 200), (False, 409)])
async def test_a_write_is_not_refused_while_another_replicas_are_finishing(
    start_server, database, monkeypatch, other_writes, status
):
    lucky, unlucky = [await start_server(database=database, lease_seconds=60) for _ in range(2)]
    doc, its_turn, lock = await lucky.create(), asyncio.Event(), unlucky.hub.database.lock

    async def lock_later(*arguments):
        await its_turn.wait()
        return await lock(*arguments)

    monkeypatch.setattr(unlucky.hub.database, "lock", lock_later)
    waiting = asyncio.create_task(doc.on(unlucky).op("text.insert", content="late"))
    room = await until(lambda: (r := unlucky.hub.rooms.get(doc.slug)) and r.queue and r)
    for write in room.queue:
        write.queued_at = room._moved_at = room.loop.time() - 61
    if other_writes:
        await doc.op("text.insert", content="early")
        assert "early" in await doc.on(unlucky).text()
    room._expire()
    its_turn.set()
    assert (await waiting).status_code == status
