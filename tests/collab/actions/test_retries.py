import asyncio

import pytest

from tests.support.clients import Client
from tests.support.documents import ok, refused

ROUNDS = 4


def writes(name, number):
    """Each would show twice if it were applied twice."""
    word = f"<{name}{number}>"
    inserts = {"type": "edit.apply", "kind": "insert", "quote": f"{name}:", "content": f" {word}"}
    suggests = {"kind": "insert", "quote": f"{name}:", "content": word}
    return [
        ("ops", inserts),
        ("bridge/suggestions", suggests),
        ("v3/edit", {"operations": [{"op": "comment", "on": word, "body": word}]}),
    ]


@pytest.mark.parametrize("store", ["sqlite", "two replicas"])
async def test_three_agents_that_send_every_write_twice_leave_each_change_once(
    start_server, request, store
):
    if store == "sqlite":
        servers = [await start_server()] * 2
    else:
        database = request.getfixturevalue("database")
        servers = [await start_server(database=database) for _ in range(2)]
    doc = await servers[0].create("A:\n\nB:\n\nC:\n\nTyped: ")

    async def work(name):
        agent = await doc.link(kind="agent", name=name)
        for number in range(ROUNDS):
            for path, body in writes(name, number):
                # All three use the same keys, on all three routes.
                key = {"Idempotency-Key": str(number)}
                sends = [agent.on(server).post(path, body, key) for server in servers]
                both = await asyncio.gather(*sends) if number % 2 else [await s for s in sends]
                first, second = ((ok(each)["revision"], ok(each)["results"]) for each in both)
                assert first == second

    async with Client(doc) as typist:
        agents, typed = asyncio.gather(*map(work, "ABC")), 0
        while not agents.done():
            await typist.type("x")
            await typist.saved()
            typed += 1
        await agents
        words = {name: [f"<{name}{number}>" for number in range(ROUNDS)] for name in "ABC"}
        text = "".join(f"{name}: {' '.join(words[name][::-1])}\n\n" for name in words)
        await typist.sees(f"{text}Typed: {'x' * typed}")
    state = await doc.on(servers[1]).state()
    assert state["markdown"] == typist.text
    marked = [mark.get("content") or mark["text"] for mark in state["marks"].values()]
    assert sorted(marked) == sorted(word for own in words.values() for word in own * 2)


async def test_a_key_outlasts_a_restart_and_its_stale_ref_but_fits_one_body(server):
    doc = await server.create("cat")
    ref, key = ok(await doc.get("snapshot"))["blocks"][0]["stableRef"], {"Idempotency-Key": "k"}
    change = {"kind": "replace", "ref": ref, "content": "dog"}
    refused(await doc.op("edit.apply", key, **change, quote="cow"), 409, "ANCHOR_NOT_FOUND")
    tried = ok(await doc.op("edit.apply", key, **change, dryRun=True))
    assert tried["diff"] == [{"line": 1, "removed": "cat", "inserted": "dog"}]
    assert await doc.reads("cat")
    first = ok(await doc.op("edit.apply", key, **change))
    await server.restart()

    assert ok(await doc.op("edit.apply", key, **change)) == first
    refused(await doc.op("edit.apply", **change), 409, "STALE_SNAPSHOT")
    other = change | {"content": "fox"}
    refused(await doc.op("edit.apply", key, **other), 409, "IDEMPOTENCY_KEY_REUSED")


async def test_a_write_that_landed_is_not_refused_when_access_has_changed_since(server):
    doc = await server.create("One cat.")
    link = await doc.link()

    def send(key):
        fields = {"kind": "insert", "quote": "cat", "content": "s"}
        return link.op("edit.apply", {"Idempotency-Key": key}, **fields)

    first = ok(await send("a"))
    ok(await doc.post("pause"))
    again = ok(await send("a"))
    assert again["revision"] == first["revision"] and "markdown" not in again
    assert (await send("b")).status_code == 403
    assert await doc.text() == "One cats."


async def test_two_agents_who_create_with_one_key_get_their_own_documents(server):
    async def create(name):
        headers = {"Idempotency-Key": "1", "X-Agent-Id": name}
        return ok(await server.http.post("/documents", json={"markdown": ""}, headers=headers))

    first, other, again = [(await create(name))["ownerSecret"] for name in ("a", "b", "a")]
    assert first == again != other
