"""Accounts and passes on several replicas. The third hears no notice, and never polls."""

import asyncio
from contextlib import AsyncExitStack

import pytest

from coedit_collab.store.postgres.database import PostgresDatabase
from tests.collab.cluster.cluster import started
from tests.support.accounts import operator
from tests.support.clients import Client
from tests.support.documents import ok, refused
from tests.support.principals import LOSSES, about_to_lose, someone, vouch
from tests.support.server import until
from tests.support.spaces import create_space
from tests.web.operators.tools import OPERATOR_TOKEN

EVICTED = (4000, "access-changed")


@pytest.fixture(autouse=True)
def clusters_operator(monkeypatch):
    monkeypatch.setattr("tests.support.accounts.OPERATOR", OPERATOR_TOKEN)


async def type_until_closed(client):
    while not client.closed:
        await client.type("x")
        await asyncio.sleep(0.01)


async def stream_of(doc, lines):
    path, headers = f"/documents/{doc.slug}/events/stream", {"Authorization": f"Bearer {doc.token}"}
    async with doc.server.http.stream("GET", path, headers=headers) as reply:
        async for line in reply.aiter_lines():
            lines.append(line)


@pytest.mark.parametrize("loss", LOSSES)
async def test_one_who_is_typing_in_three_documents_then_writes_and_receives_nothing(
    replicas, loss
):
    first, hearing, deaf = replicas
    space = await create_space(first)
    docs = [
        await space.add(f"{n}.md") if "the space" in loss else await first.create() for n in "abc"
    ]
    own, take = await about_to_lose(loss, space, docs)
    own = [doc.on(server) for doc, server in zip(own, (first, hearing, deaf), strict=True)]
    bo, lines = await someone(first, "Bo"), []
    async with AsyncExitStack() as exits, asyncio.TaskGroup() as tasks:
        typists = [await exits.enter_async_context(Client(doc)) for doc in own]
        reader = await exits.enter_async_context(Client(own[2]))
        others = [
            await exits.enter_async_context(Client((await bo.join(doc)).on(server)))
            for doc, server in zip(docs, (hearing, deaf, deaf), strict=True)
        ]
        tasks.create_task(stream_of(own[1], lines))
        for typist in typists:
            tasks.create_task(type_until_closed(typist))
        await until(lambda: lines and others[0].text and others[2].text)
        await take()
        texts = [await doc.text() for doc in docs]
        for doc, other in zip(docs, others, strict=True):
            await other.type("secret", 0)
            await other.saved()
            ok(await doc.op("comment.add", text="secret"))
        assert {await each.closing() for each in (*typists, reader)} == {EVICTED}
        assert [each.closed for each in others] == [None] * 3
    assert [(await doc.text()).replace("secret", "") for doc in docs] == texts
    assert "secret" not in str([*lines, reader.text, *(each.text for each in typists)])
    assert "event: refused" in lines
    for doc in own:
        assert (await doc.on(deaf).get("state")).json()["cause"] == LOSSES[loss]
    found = await deaf.http.get("/me/search", params={"q": "secret", "token": own[0].token})
    assert not found.json().get("results")
    await until(lambda: _finds(bo.on(deaf), "secret", 3))


async def _finds(who, words, count):
    return len(ok(await who.get("/me/search", q=words))["results"]) == count


async def test_a_replica_that_was_not_told_shows_a_reader_nothing_and_ends_its_links(replicas):
    first, _, deaf = replicas
    ann, doc = await someone(first), await first.create()
    await ann.join(doc, "owner")
    async with Client(doc.on(deaf)) as other:
        link = doc.with_token(
            ok(await ann.at(doc).post("access-links", {"role": "editor"}))["token"]
        )
        async with Client(link.on(deaf)) as reader:
            ok(await operator(first).post(f"/accounts/{ann.id}/disable"))
            await other.type("secret")
            await other.saved()
            assert (await reader.closing(), reader.text, other.closed) == (EVICTED, "", None)
    refused(await link.on(deaf).get("state"), 401, "UNAUTHORIZED")


async def test_disabling_waits_for_a_lease_that_holds_the_account(replicas, shared_cluster):
    first = replicas[0]
    writing, idle = await someone(first), await someone(first)
    database = PostgresDatabase(shared_cluster.database, 5)
    lock = await database.lock((await writing.create()).slug, 5, False, [writing.id])
    try:
        ok(await operator(first).post(f"/accounts/{idle.id}/disable"))
        disabling = asyncio.create_task(operator(first).post(f"/accounts/{writing.id}/disable"))
        waiting = "SELECT 1 FROM pg_locks WHERE locktype = 'advisory' AND NOT granted"
        await until(lambda: database.fetch(waiting))
        assert not disabling.done()
    finally:
        await lock.release()
        await database.close()
    ok(await disabling)


async def test_an_idle_socket_is_closed_by_the_notice_or_else_by_the_poll(replicas, cluster):
    first, hearing, _ = replicas
    ann = await someone(first)
    async with Client((await ann.create()).with_token(ann.cookie).on(hearing)) as client:
        ok(await ann.in_browser.post("/auth/sign-out"))
        assert await client.closing() == EVICTED
    first, deaf = await started(cluster.add(), cluster.add("deaf"))
    doc = await first.create()
    async with Client((await vouch(doc)).on(deaf)) as client:
        ok(await doc.request("DELETE", "passes/7"))
        assert await client.closing() == EVICTED
