"""A space on several replicas. The third hears no notice, and never polls."""

import asyncio

from coedit_collab.store.postgres.database import PostgresDatabase
from tests.collab.cluster.cluster import started
from tests.support.clients import Client
from tests.support.documents import ok, refused
from tests.support.server import until
from tests.support.spaces import create_space

EVICTED = (4000, "access-changed")


async def test_a_removal_holds_on_every_replica(replicas):
    first, hearing, deaf = replicas
    space = await create_space(first, {"a.md": "one", "b.md": "two", "c.md": "three"})
    link = await space.link()
    a, b, c = [await link.at(path) for path in ("a.md", "b.md", "c.md")]
    async with (
        Client(a.on(hearing)) as told,
        Client(b.on(deaf)) as writer,
        Client(c.on(deaf)) as reader,
        Client(c.owner.on(deaf)) as other,
    ):
        ok(await space.request("DELETE", f"access-links/{link.link_id}"))
        await writer.type(" stale")
        await other.type(" secret")
        await other.saved()
        assert {await each.closing() for each in (told, writer, reader)} == {EVICTED}
        assert (reader.text, await b.owner.text(), other.closed) == ("three", "two", None)
    refused(await link.on(deaf).get("tree"), 401, "UNAUTHORIZED")


async def test_a_removal_waits_for_a_lease_that_holds_its_principal_and_for_no_other(
    replicas, shared_cluster
):
    space = await create_space(replicas[0], {"a.md": ""})
    writing, idle = await space.link(), await space.link()
    database = PostgresDatabase(shared_cluster.database, 5)
    lock = await database.lock((await space.at("a.md")).slug, 5, False, [writing.link_id])
    try:
        ok(await space.request("DELETE", f"access-links/{idle.link_id}"))
        revoking = asyncio.create_task(space.request("DELETE", f"access-links/{writing.link_id}"))
        waiting = "SELECT 1 FROM pg_locks WHERE locktype = 'advisory' AND NOT granted"
        await until(lambda: database.fetch(waiting))
        assert not revoking.done()
    finally:
        await lock.release()
        await database.close()
    ok(await revoking)


async def test_replicas_share_one_tree_and_one_order_of_events(replicas):
    space = await create_space(replicas[0])
    views = [space.on(server) for server in replicas]
    racing = [
        view.post("documents", {"path": path, "markdown": ""})
        for view, path in zip(views, ("a/1.md", "A/2.md", "a"), strict=True)
    ]
    assert sorted(reply.status_code for reply in await asyncio.gather(*racing)) == [200, 409, 409]

    docs = [await view.add(f"{number}.md") for number, view in enumerate(views[:2] * 2)]
    cursor = ok(await space.get(""))["eventCursor"]

    async def comment(doc):
        for number in range(10):
            ok(await doc.op("comment.add", text=str(number)))

    async def follow(view):
        seen = []
        while len(seen) < 40:
            seen += await view.events(seen[-1]["id"] if seen else cursor, wait=30)
        return seen

    one, other, *_ = await asyncio.gather(*map(follow, views[:2]), *map(comment, docs))
    assert one == other
    assert [each["id"] for each in one] == list(range(cursor + 1, cursor + 41))


async def test_a_replica_that_was_not_told_sees_an_adoption_a_deletion_and_whose_turn_it_is(
    replicas,
):
    first, _, deaf = replicas
    space, alone = await create_space(first), await first.create("Text ")
    ok(await alone.on(deaf).get("state"))
    ok(await space.post("adopt", {"path": "a.md", "slug": alone.slug, "token": alone.token}))
    doc = space.doc(alone.slug)
    for name in ("secret", "shown"):
        ok(await space.put(f"{name}.png", b"image"))
    async with Client(doc.on(deaf)) as insider, Client(alone) as outsider:
        for client, text in ((outsider, "![](secret.png)"), (insider, "![](shown.png)")):
            await client.type(text, 0)
            await client.saved()
    assert [each["path"] for each in ok(await alone.get("attachments"))["attachments"]] == [
        "shown.png"
    ]
    ok(await space.post("delete", {"path": "a.md"}))
    refused(await doc.on(deaf).op("comment.add", text="?"), 403, "IN_TRASH")


async def test_a_lost_notice_only_delays_a_poll_and_an_eviction(cluster):
    first, deaf = await started(cluster.add(), cluster.add("deaf"))
    space = await create_space(first, {"a.md": ""})
    link = await space.link()
    doc, cursor = await link.at("a.md"), ok(await space.get(""))["eventCursor"]
    waiting = asyncio.create_task(space.on(deaf).events(cursor, wait=120))
    async with Client(doc.on(deaf)) as client:
        ok(await space.request("DELETE", f"access-links/{link.link_id}"))
        assert await client.closing() == EVICTED
    ok(await doc.owner.op("comment.add", text="?"))
    assert [each["type"] for each in await waiting] == ["comment.added"]
