"""An account's role on a document and in a space, and the links that end with it."""

import pytest

from coedit_collab.clients import wire
from coedit_engine.crdt.encoding import sized
from tests.support.accounts import WITH_ACCOUNTS, operator
from tests.support.clients import Client
from tests.support.documents import ok, refused
from tests.support.principals import someone, vouch
from tests.support.server import until
from tests.support.spaces import create_space
from tests.web.api.tools import succeeds

EVICTED = (4000, "access-changed")


async def made_by(maker, role="editor"):
    return maker.with_token(ok(await maker.post("access-links", {"role": role}))["token"])


async def statuses(*docs):
    return [(await each.get("state")).status_code for each in docs]


async def test_an_account_owns_what_it_creates_and_writes_under_its_own_name(start_server):
    server = await start_server(**WITH_ACCOUNTS, api_key="key")
    ann, bo = await someone(server), await someone(server, "Bo")
    doc, space = await ann.create("Text"), await ann.create_space()
    assert (await doc.state())["role"] == ok(await space.get(""))["role"] == "owner"
    ok(await doc.op("comment.add", text="?", by="Bo"))
    [mark] = ok(await doc.get("marks"))["marks"].values()
    assert (mark["by"], mark["link"]) == ("Ann", ann.id)
    assert {row["actor"] for row in ok(await doc.get("audit"))["entries"]} == {"Ann"}
    async with Client(doc, await doc.session()) as client:
        await client.type(" typed")
        await client.saved()
    assert "Text typed" in await succeeds(server, "read", link=doc.url)
    for place in (doc, space):
        assert refused(await bo.at(place).get(""), 403, "FORBIDDEN")["cause"] == "not-a-member"


async def test_two_accounts_that_create_under_one_key_get_a_document_each(server):
    async def create(who):
        headers = {"Authorization": f"Bearer {who.token}", "Idempotency-Key": "same"}
        return ok(await server.http.post("/documents", json={"markdown": ""}, headers=headers))

    ann, bo = await someone(server), await someone(server, "Bo")
    assert await create(ann) == await create(ann) != await create(bo)


async def test_a_role_is_the_highest_of_an_accounts_grants(server):
    space, ann = await create_space(server, {"a.md": "", "b.md": ""}), await someone(server)
    a, b = await space.at("a.md"), await space.at("b.md")
    await ann.join(a, "editor")
    assert "space" not in await ann.at(a).state()
    refused(await ann.at(space).get("tree"), 403, "FORBIDDEN")
    await ann.join(space, "commenter")
    assert [(await ann.at(each).state())["role"] for each in (a, b)] == ["editor", "commenter"]
    listed = [ok(await ann.at(each).get("members"))["members"] for each in (a, b)]
    assert [(each["role"], each["from"], each["handle"]) for [each] in listed] == [
        ("editor", "document", ann.handle),
        ("commenter", "space", ann.handle),
    ]
    assert (
        "space"
        in refused(await b.request("DELETE", f"members/{ann.id}"), 404, "NOT_FOUND")["error"]
    )
    assert (await ann.leave(space))["ownDocuments"] == [a.slug]
    ok(await ann.at(a).get("state"))
    assert refused(await ann.at(b).get("state"), 403, "FORBIDDEN")["cause"] == "member-removed"


@pytest.mark.parametrize("keep", [False, True])
@pytest.mark.parametrize("where", ["document", "space"])
async def test_what_a_member_made_ends_with_it_for_good_unless_it_is_kept(server, where, keep):
    ann, space = await someone(server), await create_space(server, {"a.md": ""})
    doc = await space.at("a.md") if where == "space" else await server.create()
    place = space if where == "space" else doc
    await ann.join(place, "owner")
    child = await made_by(ann.at(doc), "owner")
    made = [child, await made_by(child), await vouch(ann.at(doc)), await vouch(child, "8")]
    if where == "space":
        link = await made_by(ann.at(space), "owner")
        made += [each.doc(doc.slug) for each in (link, await made_by(link), await vouch(link))]
        made.append(await made_by(link.doc(doc.slug)))
    elsewhere = await made_by(await ann.create())
    async with Client(made[1]) as client:
        await ann.leave(place, keepLinks=keep)
        if not keep:
            assert await client.closing() == EVICTED
    wanted = [200 if keep else 401] * len(made) + [200]
    assert await statuses(*made, elsewhere) == wanted
    await ann.join(place, "owner")
    await server.restart()
    assert await statuses(*made, elsewhere) == wanted


async def test_a_lowered_member_cannot_write_through_a_link_that_it_made(server):
    ann, doc = await someone(server), await server.create("Text")
    link = await made_by(await ann.join(doc))
    async with Client(link) as through, Client(ann.at(doc)) as own:
        await ann.join(doc, "viewer")
        assert await through.closing() == await own.closing() == EVICTED
    assert (await link.state())["role"] == "viewer"
    assert [line["cause"] for line in server.logs("access lost")] == ["role-lowered"] * 2


async def test_a_document_and_a_space_keep_an_owner(server):
    ann, bo = await someone(server), await someone(server, "Bo")
    for place in (await ann.create(), await ann.create_space()):
        refused(await place.request("DELETE", f"members/{ann.id}"), 400, "INVALID_REQUEST")
        for link in ok(await place.get("access-links"))["links"]:
            ok(await place.request("DELETE", f"access-links/{link['tokenId']}"))
        ok(await place.request("PUT", f"members/{bo.id}", {"role": "owner"}))
        ok(await place.request("DELETE", f"members/{ann.id}"))


async def test_only_an_owners_link_can_be_claimed(server):
    ann, doc, space = await someone(server), await server.create(), await create_space(server)
    for place, named in ((doc, {"slug": doc.slug}), (space, {"spaceId": space.id})):
        short_lived = await vouch(place, role="owner")
        for token, status in (
            ("wrong", 403),
            ((await place.link()).token, 403),
            (short_lived.token, 400),
        ):
            reply = await ann.request("POST", "/me/claim", named | {"token": token})
            assert (reply.status_code, (await ann.at(place).get("")).status_code) == (status, 403)
        ok(await ann.request("POST", "/me/claim", named | {"token": place.token}))
        assert ok(await ann.at(place).get(""))["role"] == ok(await place.get(""))["role"] == "owner"


async def test_an_account_moves_its_own_document_into_its_space(server):
    ann, bo = await someone(server), await someone(server, "Bo")
    doc, space = await ann.create(), await ann.create_space()
    await bo.join(space)
    refused(await bo.at(space).post("adopt", {"path": "a.md", "slug": doc.slug}), 403, "FORBIDDEN")
    ok(await space.post("adopt", {"path": "a.md", "slug": doc.slug}))
    assert (await bo.at(doc).state())["role"] == "editor"


async def test_a_member_of_one_document_cannot_reach_the_spaces_files_by_a_suggestion(server):
    space, ann = await create_space(server, {"a.md": "Text"}), await someone(server)
    doc = await space.at("a.md")
    ok(await space.put("secret.png", b"image"))
    asked = {"kind": "insert", "quote": "Text", "content": " ![](secret.png)"}
    made = ok(await (await ann.join(doc)).op("suggestion.add", **asked))
    ok(await doc.op("suggestion.accept", markId=made["markId"]))
    assert ok(await ann.at(doc).get("attachments"))["attachments"] == []


async def test_with_accounts_off_their_tokens_are_refused_by_name_and_their_links_work(
    start_server,
):
    server = await start_server(**WITH_ACCOUNTS)
    ann = await someone(server)
    doc, space = await ann.create(), await ann.create_space()
    server.settings = server.settings.model_copy(update={"accounts": False})
    await server.restart()
    created = await ann.request("POST", "/documents", {"markdown": ""})
    for reply in (await doc.get(""), await space.get(""), created):
        assert refused(reply, 401, "UNAUTHORIZED")["cause"] == "accounts-off"
    assert ok(await doc.owner.get(""))["role"] == ok(await space.owner.get(""))["role"] == "owner"


async def test_only_an_account_has_a_handle_in_marks_replies_and_presence(server):
    ann, bot, doc = (
        await someone(server),
        await someone(server, "Bot", kind="agent"),
        await server.create(),
    )
    await ann.join(doc)
    await bot.join(doc)
    on = {"markId": ok(await ann.at(doc).op("comment.add", text="?"))["markId"]}
    for writer in (bot.at(doc), doc):
        ok(await writer.op("comment.reply", text="!", by="Ann", **on))
    ok(await bot.at(doc).post("presence", {}))
    await server.restart()
    [mark] = (await doc.state())["marks"].values()
    assert [(each["by"], each.get("handle")) for each in (mark, *mark["replies"])] == [
        ("Ann", ann.handle),
        ("ai:Bot", bot.handle),
        ("Ann", None),
    ]
    assert ok(await doc.get("events/pending"))["events"][-1]["data"]["handle"] == bot.handle

    claim = b'{"user":{"name":"Boss","handle":"boss","color":"red"}}'
    async with Client(doc) as watcher, Client(ann.at(doc)) as known, Client(doc) as unknown:
        for number, client, shown in (
            (1, known, f'{{"name":"Ann","color":"red","handle":"{ann.handle}"}}'),
            (2, unknown, '{"name":"Boss","color":"red"}'),
        ):
            await client.send(wire.awareness_message(bytes((1, number, 1)) + sized(claim)))
            await until(lambda shown=shown: shown.encode() in b"".join(watcher.presence))


async def test_an_agents_own_rules_bind_it_on_every_document_at_once(server):
    bot, space = (
        await someone(server, "Bot", kind="agent"),
        await create_space(server, {"a.md": "cat"}),
    )
    alone = await bot.join(await server.create("cat"))
    inside = await (await bot.join(space)).at("a.md")
    refused(
        await space.request("PUT", f"members/{bot.id}", {"role": "owner"}), 400, "INVALID_REQUEST"
    )
    for doc in (alone, inside):
        ok(await doc.op("text.insert", position="after", content="dog"))
    rules = [{"id": "no-cats", "contains": "cat"}]
    ok(await operator(server).request("PATCH", f"/accounts/{bot.id}", {"rules": rules}))
    ok(
        await alone.owner.request(
            "PUT", "policy", {"rules": [{"id": "own", "contains": "dog", "links": [bot.id]}]}
        )
    )
    for doc, word, rule in (
        (alone, "cat", "no-cats"),
        (inside, "cat", "no-cats"),
        (alone, "dog", "own"),
    ):
        assert (
            refused(await doc.op("edit.apply", kind="delete", quote=word), 403, "POLICY_DENIED")[
                "rule"
            ]
            == rule
        )
    refused(await bot.at(space).post("delete", {"path": "a.md"}), 403, "POLICY_DENIED")
    ok(await inside.op("edit.apply", kind="delete", quote="dog"))
