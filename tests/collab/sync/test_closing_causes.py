"""A socket is closed under its true cause, and the log and the audit trail have the same one."""

import pytest

from coedit_collab.auth.credentials import read_session, sign_session
from coedit_collab.clients import wire
from coedit_collab.rooms.room import Room
from coedit_collab.sync import channel
from coedit_engine.crdt.encoding import sized
from coedit_engine.errors import LiveAuthorityUnavailable, StoreUnavailable
from tests.support.clients import Client
from tests.support.documents import ok
from tests.support.faults import sql
from tests.support.server import until

INTERNAL = (1011, "internal")
both_protocols = pytest.mark.parametrize("hocuspocus", [True, False])


class Panic(BaseException):
    """As pycrdt raises."""


def raising(error):
    def fail(*arguments):
        raise error

    return fail


async def session_for(doc, name):
    return ok(await doc.get(f"collab-session?name={name}"))["session"]["token"]


@both_protocols
@pytest.mark.parametrize(
    ("error", "closing"),
    [
        (StoreUnavailable("it is away"), (1013, "store-unavailable")),
        (LiveAuthorityUnavailable("a commit"), (1013, "live-authority-unavailable")),
        (KeyError("a bug"), INTERNAL),
    ],
)
async def test_a_failed_read_keeps_its_cause(start_server, monkeypatch, hocuspocus, error, closing):
    server = await start_server()
    doc = await server.create("")
    async with Client(doc, hocuspocus=hocuspocus) as joined:
        assert joined.closed is None
        monkeypatch.setattr(Room, "reading", raising(error))
        await joined.send(wire.sync_message(wire.STEP_1, b"\0"))
        async with Client(doc, hocuspocus=hocuspocus) as newcomer:
            assert await joined.closing() == await newcomer.closing() == closing
    assert len(server.logs("internal error")) == (2 if closing == INTERNAL else 0)


@both_protocols
@pytest.mark.parametrize("error", [KeyError("a bug"), Panic()], ids=repr)
async def test_a_bug_in_taking_a_frame_closes_its_sender_alone(
    start_server, monkeypatch, hocuspocus, error
):
    server = await start_server()
    doc = await server.create("")
    async with Client(doc, hocuspocus=hocuspocus) as sender, Client(doc) as other:
        with monkeypatch.context() as patch:
            patch.setattr(channel, "submit_update", raising(error))
            await sender.type("lost?")
            assert await sender.closing() == INTERNAL
        await sender.connect()
        await other.sees("lost?")
    assert [line["slug"] for line in server.logs("internal error")] == [doc.slug]


async def test_a_connection_that_cannot_be_sent_to_is_closed_and_the_others_hear(start_server):
    server = await start_server()
    doc = await server.create("old")
    async with Client(doc) as broken, Client(doc) as other:
        first = next(iter(server.hub.rooms[doc.slug].audience.connections))
        first.peer.send = raising(KeyError("a bug"))
        ok(await doc.op("edit.apply", kind="replace", quote="old", content="new"))
        assert await broken.closing() == INTERNAL
        await other.sees("new")
        await other.type("!")
        await other.saved()
    assert len(server.logs("internal error")) == 1


async def test_an_agent_under_a_humans_name_is_forbidden(server):
    doc = await server.create("")
    agent = await doc.link(kind="agent")
    session = read_session(server.hub.signing_key, await session_for(agent, "helper"))
    async with Client(doc, sign_session(server.hub.signing_key, session)) as client:
        assert client.closed is None
    posing = sign_session(server.hub.signing_key, session._replace(name="human:x"))
    async with Client(doc, posing) as client:
        assert (await client.closing(), client.denied) == ((4403, "forbidden"), "forbidden")
    assert [line["reason"] for line in server.logs("session refused")] == ["forbidden"]


@pytest.mark.parametrize(
    ("cause", "change"),
    [
        ("paused", ("POST", "pause")),
        ("link-revoked", ("DELETE", "access-links/LINK")),
        ("link-revoked", ("POST", "revoke")),
        ("role-lowered", ("PATCH", "access-links/LINK", {"role": "commenter"})),
        ("history-replaced", ("POST", "replace", {"markdown": ""})),
        (None, ("PATCH", "access-links/LINK", {"role": "owner"})),
        (None, ("POST", "sessions/reset")),
    ],
)
async def test_an_eviction_and_the_refusal_after_it_name_the_person_and_the_cause(
    server, cause, change
):
    doc = await server.create("")
    editor = await doc.link()
    method, path, *body = change
    async with Client(doc, await session_for(editor, "Åsa")) as client:
        ok(await doc.request(method, path.replace("LINK", editor.link_id), *body))
        assert await client.closing() == (4000, "access-changed")
        await client.connect()
        reason = "history-replaced" if cause == "history-replaced" else "session-stale"
        assert client.denied == reason

    lost = [(line["actor"], line["cause"]) for line in server.logs("access lost")]
    assert lost == ([("Åsa", cause)] if cause else [])
    [line] = server.logs("session refused")
    assert (line["actor"], line["reason"], line["cause"] or reason) == (
        "Åsa",
        reason,
        cause or reason,
    )
    await server.hub.journal.audit.flush(5)
    query = "SELECT code, target FROM audit WHERE actor = 'Åsa' AND code IS NOT NULL ORDER BY id"
    (evicted, connection), (refused, why) = sql(server, query)
    assert (evicted, connection.partition("; ")[2] or None) == ("access-changed", cause)
    assert (refused, why or refused) == (reason, cause or reason)


async def test_a_fragmented_message_over_the_limit_ends_only_its_own_document(start_server):
    server = await start_server(max_request_bytes=1000)
    doc, other = await server.create(""), await server.create("")
    async with Client(doc) as client:
        prefix = sized(other.slug.encode())
        await client.socket.send(prefix + bytes((wire.AUTH, 0)) + sized(other.token.encode()))
        await client.socket.send([prefix, b"x" * 980, b"x" * 200, b"x", b"x" * 2000])
        await until(lambda: client.denied == "too-large")

        client.unacknowledged += 1
        message = wire.sync_message(wire.UPDATE, client.edit(0, "y" * 500))
        await client.socket.send([client.prefix, message])
        await client.saved()
    assert await doc.text() == "y" * 500
    assert [line["slug"] for line in server.logs("mutation refused")] == [other.slug]
