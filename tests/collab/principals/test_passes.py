"""A host's user: one author across passes, each with its own place, role and end."""

import asyncio

from coedit_collab.rooms import retention
from tests.support.accounts import OPERATOR
from tests.support.clients import Client
from tests.support.documents import ok, refused
from tests.support.faults import sql
from tests.support.principals import vouch
from tests.support.server import until
from tests.support.spaces import create_space

EVICTED = (4000, "access-changed")
ASKED = {"user": "7", "name": "Guest", "role": "editor"}


async def test_a_user_is_one_author_and_each_pass_has_only_its_own_role_and_place(start_server):
    server = await start_server()
    doc, other = await server.create("Text"), await server.create()
    viewing, first, second = [await vouch(doc, role=r) for r in ("viewer", "commenter", "editor")]
    made = ok(await first.op("comment.add", text="?", by="Someone else"))
    ok(await second.op("comment.edit", markId=made["markId"], text="!"))
    [mark] = ok(await viewing.get("marks"))["marks"].values()
    assert (mark["by"], mark["link"], mark["text"]) == ("Guest", second.link_id, "!")
    assert (await vouch(doc, "8")).link_id != first.link_id
    refused(await viewing.op("comment.add", text="?"), 403, "FORBIDDEN")
    await vouch(other)
    refused(await other.with_token(second.token).get("state"), 401, "UNAUTHORIZED")


async def test_a_retry_gets_the_same_pass_and_no_record_holds_it_or_the_users_id(server):
    doc = await server.create()
    asked = ASKED | {"user": "ann/of the host"}
    one, again = [ok(await doc.post("passes", asked, {"Idempotency-Key": "k"})) for _ in range(2)]
    assert one == again
    assert one["embedUrl"] == f"{server.url}/embed/d/{doc.slug}#{one['token']}"
    kept = [
        sql(server, f"SELECT * FROM {t}")
        for t in ("credentials", "principals", "receipts", "audit")
    ]
    assert one["token"] not in f"{kept}{server.log_text()}" and "of the host" not in str(kept)
    ok(await doc.request("DELETE", "passes/ann%2Fof%20the%20host"))
    refused(await doc.with_token(one["token"]).get(""), 401, "UNAUTHORIZED")


async def test_ending_a_users_passes_evicts_that_user_there_and_nowhere_else(server):
    space, apart = await create_space(server, {"a.md": ""}), await server.create()
    doc, operator = await space.at("a.md"), space.with_token(OPERATOR)
    ending = [(await vouch(operator)).doc(doc.slug), await vouch(doc)]
    staying = [await vouch(doc, "8"), await vouch(apart)]
    clients = [await Client(each, await each.session()).connect() for each in ending + staying]
    ok(await operator.request("DELETE", "passes/7"))
    for client in clients[2:]:
        await client.type("secret")
        await client.saved()
    assert [(await each.closing(), each.text) for each in clients[:2]] == [(EVICTED, "")] * 2
    for each in ending:
        assert refused(await each.get("state"), 401, "UNAUTHORIZED")["cause"] == "pass-ended"
    ok(await apart.request("DELETE", "passes/7"))
    assert (await clients[3].closing(), clients[2].closed) == (EVICTED, None)
    ok(await (await vouch(doc)).get("state"))
    ok(await doc.request("DELETE", "passes/never-seen"))
    await asyncio.gather(*(each.disconnect() for each in clients))


async def test_an_expired_pass_loses_its_socket_and_its_poll_and_a_later_one_goes_on(
    server, monkeypatch
):
    doc = await server.create()
    old, new = await vouch(doc, expiresIn=60), await vouch(doc, expiresIn=3600)
    async with Client(old) as first, Client(new) as second:
        polling = asyncio.create_task(old.get("events/pending", after=99, wait=30))
        await until(lambda: server.hub.rooms[doc.slug].visitors)
        later = retention.now_ms() + 61_000
        monkeypatch.setattr("coedit_collab.auth.guests.now_ms", lambda: later)
        assert await first.closing() == EVICTED
        assert refused(await polling, 401, "UNAUTHORIZED")["cause"] == "pass-expired"
        await second.type("on")
        await second.saved()
    monkeypatch.setattr(retention, "now_ms", lambda: later + retention._EXPIRED_MS)
    await retention.sweep(server.hub.database, retention.Retention(*[1e9] * 3))
    assert len(sql(server, "SELECT * FROM credentials")) == 1


async def test_a_pass_can_make_nothing_that_outlasts_it(server):
    doc, space = await server.create(), await create_space(server)
    owning = await vouch(doc, role="owner")
    adoption = {"path": "a.md", "slug": doc.slug, "token": owning.token}
    for reply in (
        await owning.post("access-links", {"role": "viewer"}),
        await owning.post("passes", ASKED),
        await space.post("adopt", adoption),
    ):
        assert refused(reply, 403, "FORBIDDEN")["cause"] == "pass"
    ok(await owning.post("pause"))


async def test_a_bad_request_for_a_pass_names_its_field(server):
    doc = await server.create()
    for field, value in (
        ("user", ""),
        ("name", " "),
        ("role", "admin"),
        ("expiresIn", 1e6),
        ("expires", 5),
    ):
        refusal = refused(await doc.post("passes", ASKED | {field: value}), 400, "INVALID_REQUEST")
        assert field in refusal["error"]
