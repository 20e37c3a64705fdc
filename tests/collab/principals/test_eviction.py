"""Every way to lose access reaches exactly that principal, and each guard holds alone."""

import asyncio
from dataclasses import replace

import pytest

from coedit_collab.clients.audience import Audience
from coedit_collab.document.state import DocumentState
from coedit_collab.rooms import guests
from coedit_collab.spaces import tree
from tests.support.accounts import operator
from tests.support.clients import Client
from tests.support.documents import ok, refused
from tests.support.faults import CommitGate, sql
from tests.support.principals import LOSSES, about_to_lose, someone, vouch
from tests.support.server import until
from tests.support.spaces import create_space

EVICTED = (4000, "access-changed")
every_loss = pytest.mark.parametrize("loss", LOSSES)


async def leaving(server, loss):
    """The document is in a space only if it must be, as a space's own guards would help."""
    space = await create_space(server, {"a.md": ""})
    doc = await space.at("a.md") if "the space" in loss else await server.create()
    [doc], take = await about_to_lose(loss, space, [doc])
    return doc, take


@every_loss
async def test_the_guard_at_the_bump_holds_alone_and_disturbs_nobody_else(
    server, monkeypatch, loss
):
    monkeypatch.setattr(DocumentState, "is_outdated", lambda *arguments: False)
    doc, take = await leaving(server, loss)
    bo = await (await someone(server, "Bo")).join(doc)
    polling = asyncio.create_task(doc.get("events/pending", after=99, wait=30))
    async with Client(doc, await doc.session()) as leaver, Client(bo) as other:
        await until(lambda: server.hub.rooms[doc.slug].visitors)
        await take()
        await leaver.type("stale")
        await other.type("secret")
        await other.saved()
        assert (await leaver.closing(), leaver.text, other.closed) == (EVICTED, "stale", None)
        await leaver.connect()
        assert leaver.closed == (4409, "session-stale")
    state = await bo.state()
    assert (state["markdown"], state["accessEpoch"]) == ("secret", 0)
    assert (await polling).json()["cause"] == LOSSES[loss]
    assert (await doc.get("collab-session")).json()["cause"] == LOSSES[loss]
    [lost] = server.logs("access lost")
    assert (lost["slug"], lost["actor"], lost["cause"]) == (doc.slug, "Ann", LOSSES[loss])
    assert server.logs("principal epoch bumped")[-1]["cause"] == LOSSES[loss]


@every_loss
async def test_the_guard_at_the_write_holds_alone(server, monkeypatch, loss):
    monkeypatch.setattr(Audience, "evict_outdated", lambda *arguments: None)
    doc, take = await leaving(server, loss)
    async with Client(doc) as writer, Client(doc, hocuspocus=False) as idle:
        await writer.type("allowed")
        await writer.saved()
        await take()
        await writer.type(" stale")
        assert await writer.closing() == await idle.closing() == EVICTED
    assert await doc.owner.text() == "allowed"
    [dropped] = server.logs("stale-epoch write dropped")
    assert dropped["cause"] == LOSSES[loss]
    assert dropped["currentPrincipalEpoch"] > dropped["sessionPrincipalEpoch"]


@pytest.mark.parametrize("loss", ["signed out", "disabled", "passes ended in the space"])
async def test_it_is_answered_after_the_write_in_hand_and_stops_the_next(server, monkeypatch, loss):
    doc, take = await leaving(server, loss)
    async with Client(doc) as writer:
        gate, room = CommitGate(monkeypatch), server.hub.rooms[doc.slug]
        await writer.type("before")
        await gate.reached.wait()
        queued = asyncio.create_task(doc.op("comment.add", text="?"))
        taking = asyncio.create_task(take())
        await until(
            lambda: (
                server.logs("principal epoch bumped")[-1:]
                and server.logs("principal epoch bumped")[-1]["cause"] == LOSSES[loss]
            )
        )
        await writer.type(" after")
        await until(lambda: len(room.queue) == 2)
        assert not taking.done()
        gate.open()
        await taking
        refused(await queued, 401, "UNAUTHORIZED")
    assert await doc.owner.text() == "before"


async def test_signing_out_waits_for_the_accounts_write_to_a_space(server, monkeypatch):
    ann = await someone(server)
    space = (await ann.create_space()).with_token(ann.cookie)
    reached, go_on, rename = asyncio.Event(), asyncio.Event(), tree.rename_space

    async def held(turn, name):
        reached.set()
        await asyncio.wait_for(go_on.wait(), 30)
        return await rename(turn, name)

    monkeypatch.setattr(tree, "rename_space", held)
    renaming = asyncio.create_task(space.request("PUT", "name", {"name": "Before"}))
    await reached.wait()
    leaving = asyncio.create_task(ann.in_browser.post("/auth/sign-out"))
    await until(lambda: server.hub.places.gates[space.id].writing._waiters)
    go_on.set()
    assert [reply.status_code for reply in await asyncio.gather(renaming, leaving)] == [200, 200]
    refused(await space.request("PUT", "name", {"name": "After"}), 401, "UNAUTHORIZED")


async def test_an_accounts_other_sockets_and_its_links_stay_open(server):
    ann = await someone(server)
    doc, left = await ann.create(), await ann.join(await server.create())
    async with Client(doc, await doc.session()) as by_token, Client(doc.owner) as by_link:
        ok(await ann.in_browser.post("/auth/sign-out"))
        await ann.leave(left)
        for client in (by_token, by_link):
            await client.type("on")
            await client.saved()
        assert (by_token.closed, by_link.closed) == (None, None)


@pytest.mark.parametrize("keep", [False, True])
async def test_disabling_ends_for_good_all_that_the_account_made(server, keep):
    ann = await someone(server)
    alone, space = await ann.create(), await ann.create_space()
    inside = await space.add("a.md")
    made = [alone.owner, inside.owner, await inside.link(), await vouch(alone)]
    made.append((await vouch(space.owner, "8")).doc(inside.slug))
    clients = [await Client(each).connect() for each in made]
    ok(await operator(server).post(f"/accounts/{ann.id}/disable", {"keepLinks": keep}))
    if not keep:
        assert {await client.closing() for client in clients} == {EVICTED}
    ok(await operator(server).post(f"/accounts/{ann.id}/enable"))
    assert {(await each.get("")).status_code for each in (*made, space.owner)} == {
        200 if keep else 401
    }
    again = alone.with_token((await ann.sign_in()).cookie)
    assert (await again.state())["role"] == "owner"
    await asyncio.gather(*(client.disconnect() for client in clients))


async def test_a_change_by_another_program_is_noticed(server):
    doc = await (await someone(server)).create()
    async with Client(doc) as client:
        sql(server, "UPDATE principals SET revoked = 1, epoch = epoch + 1")
        assert await client.closing() == EVICTED


async def test_a_document_with_only_plain_links_reads_nothing_about_guests(server, monkeypatch):
    """Once the last guest is forgotten, that holds again."""
    looks, locate = [], guests.Doorway.refresh

    def counted(*arguments, **options):
        looks.append(True)
        return locate(*arguments, **options)

    async def looks_for_a_key():
        looks.clear()
        server.hub.places.writes += 1  # as after any change to any principal
        await client.type("a")
        await client.saved()
        return len(looks)

    doc = await server.create()
    async with Client(doc) as client:
        monkeypatch.setattr(guests.Doorway, "refresh", counted)
        assert not await looks_for_a_key()
        ok(await (await vouch(doc)).get("state"))
        assert await looks_for_a_key()
        monkeypatch.setattr(guests, "_REMEMBERED_SECONDS", 0)
        await until(lambda: not server.hub.rooms[doc.slug].state.guests.people)
        assert not await looks_for_a_key()


async def test_a_write_in_hand_that_outlasts_the_lease_is_still_waited_for(server, monkeypatch):
    doc, take = await leaving(server, "disabled")
    async with Client(doc) as writer:
        gate = CommitGate(monkeypatch)
        await writer.type("before")
        await gate.reached.wait()
        server.hub.config = replace(server.hub.config, lease_seconds=0.05)
        taking = asyncio.create_task(take())
        await until(lambda: server.logs("principal epoch bumped")[1:])
        early, _ = await asyncio.wait([taking], timeout=0.2)
        gate.open()
        await taking
    assert not early
