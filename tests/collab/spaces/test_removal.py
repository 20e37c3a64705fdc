"""Taking something from a space's link reaches its connections, and nobody else's."""

import asyncio

import pytest

from coedit_collab.clients.audience import Audience
from tests.support.clients import Client
from tests.support.documents import ok, refused
from tests.support.faults import CommitGate
from tests.support.server import until
from tests.support.spaces import create_space

EVICTED = (4000, "access-changed")


def revoke(space, link, **params):
    return space.owner.request("DELETE", f"access-links/{link.link_id}", **params)


async def made_by(maker, role="editor"):
    made = ok(await maker.post("access-links", {"role": role}))
    return maker.with_token(made["token"])


async def test_a_removal_closes_its_sockets_and_polls_and_disturbs_nobody_else(server):
    space = await create_space(server, {"a.md": "one", "b.md": "two"})
    a, b = await space.at("a.md"), await space.at("b.md")
    link = await space.link(name="Leaver")
    session = await link.doc(a.slug).session()
    cursor = ok(await space.get(""))["eventCursor"]
    polls = [
        link.get("events/pending", after=cursor, wait=30),
        link.doc(a.slug).get("events/pending", after=9, wait=30),
    ]
    polling = asyncio.gather(*polls)
    async with Client(a, session) as first, Client(link.doc(b.slug)) as second, Client(a) as other:
        await until(lambda: server.hub.rooms[a.slug].visitors and server.hub.places.gates)
        ok(await revoke(space, link))
        await other.type(" secret")
        await other.saved()
        assert await first.closing() == await second.closing() == EVICTED
        assert (first.text, other.closed, (await a.state())["accessEpoch"]) == ("one", None, 0)
        await first.connect()
        assert first.closed == (4409, "session-stale")
    for reply in await polling:
        assert refused(reply, 401, "UNAUTHORIZED")["revoked"]
    lost = {(line["slug"], line["actor"], line["cause"]) for line in server.logs("access lost")}
    assert lost == {(each.slug, "Leaver", "link-revoked") for each in (a, b)}


async def test_a_stale_write_is_dropped_without_the_guard_at_the_bump(server, monkeypatch):
    monkeypatch.setattr(Audience, "evict_outdated", lambda *arguments: None)
    space = await create_space(server, {"a.md": ""})
    link = await space.link()
    doc = await link.at("a.md")
    async with Client(doc) as writer, Client(doc, hocuspocus=False) as idle:
        await writer.type("allowed")
        await writer.saved()
        ok(await space.request("PATCH", f"access-links/{link.link_id}", {"role": "viewer"}))
        for _ in range(20):
            await writer.type(" stale")
        assert await writer.closing() == await idle.closing() == EVICTED
    assert await doc.text() == "allowed"
    [dropped] = server.logs("stale-epoch write dropped")
    assert (dropped["currentPrincipalEpoch"], dropped["cause"]) == (1, "role-lowered")


async def test_a_removal_is_answered_after_the_write_in_hand_and_stops_the_next(
    server, monkeypatch
):
    space = await create_space(server, {"a.md": ""})
    link = await space.link()
    doc = await link.at("a.md")
    async with Client(doc) as writer:
        gate, room = CommitGate(monkeypatch), server.hub.rooms[doc.slug]
        await writer.type("before")
        await gate.reached.wait()
        revoking = asyncio.create_task(revoke(space, link))
        await until(lambda: server.logs("principal epoch bumped"))
        await writer.type(" after")
        await until(lambda: len(room.queue) == 1)
        assert not revoking.done()
        gate.open()
        ok(await revoking)
        await room.drain()
    assert await doc.owner.text() == "before"


@pytest.mark.parametrize("keep", [False, True])
async def test_the_links_that_it_made_end_with_it_through_any_chain(server, keep):
    space = await create_space(server, {"a.md": ""})
    link, apart = await space.link(), await (await space.at("a.md")).link()
    child = await made_by(link)
    grandchild = await made_by(child)
    own = await made_by(await link.at("a.md"))
    chain = [await child.at("a.md"), await grandchild.at("a.md"), own, await made_by(own)]
    chain.append(await made_by(chain[1]))
    async with Client(chain[3]) as client:
        ok(await revoke(space, link, keepLinks=keep))
        if not keep:
            assert await client.closing() == EVICTED
    await server.restart()
    assert {(await each.get("state")).status_code for each in chain} == {200 if keep else 401}
    assert len(ok(await apart.owner.get("access-links"))["links"]) == (4 if keep else 1)
    ok(await apart.get("state"))


async def test_a_lowered_link_cannot_write_through_a_link_that_it_made(server):
    space = await create_space(server, {"a.md": ""})
    link = await space.link()
    made = [await (await made_by(link)).at("a.md"), await made_by(await link.at("a.md"))]
    ok(await space.request("PATCH", f"access-links/{link.link_id}", {"role": "commenter"}))
    assert [(await each.state())["role"] for each in made] == ["commenter"] * 2


async def test_a_space_keeps_an_owner(server):
    space = await create_space(server)
    first = ok(await space.get(""))["link"]["id"]
    second = await space.link("owner")
    refused(await second.request("DELETE", f"access-links/{first}"), 400, "INVALID_REQUEST")
    ok(await second.request("DELETE", f"access-links/{first}", keepLinks=True))
    assert ok(await second.get(""))["role"] == "owner"


async def test_a_trashed_document_takes_no_keys_until_it_is_restored(server):
    space = await create_space(server, {"a.md": "kept"})
    doc = await space.at("a.md")
    async with Client(doc) as client:
        deletion = ok(await space.post("delete", {"path": "a.md"}))
        assert await client.closing() == EVICTED
        client.edit(4, " and more")
        await client.connect()
        await client.closing()
        assert (await doc.text(), server.logs("mutation refused")[-1]["cause"]) == (
            "kept",
            "in-trash",
        )
        ok(await space.post("restore", {"id": deletion["id"]}))
        await client.connect()
    assert await doc.text() == "kept and more"


async def test_an_agent_cannot_take_away_a_document_whose_rules_bind_it(server):
    space = await create_space(server, {"legal/a.md": "# Terms", "free.md": ""})
    agent, doc = await space.link(kind="agent"), await space.at("legal/a.md")
    rule = {"id": "terms", "links": [agent.link_id]}
    ok(await doc.request("PUT", "policy", {"rules": [rule]}))
    refused(await agent.doc(doc.slug).op("comment.add", text="?"), 403, "POLICY_DENIED")
    refused(await agent.post("delete", {"path": "legal"}), 403, "POLICY_DENIED")
    refused(await agent.move("legal", "old"), 403, "POLICY_DENIED")
    ok(await agent.post("delete", {"path": "free.md"}))
