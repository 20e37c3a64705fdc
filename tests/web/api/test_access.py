"""Links, and what pausing and revoking do to them."""

from tests.support.documents import ok, refused


def comment(doc, **fields):
    return doc.op("comment.add", text="a note", **fields)


async def test_only_a_human_makes_links_and_only_up_to_their_own_role(server):
    doc = await server.create("")
    editor, agent = await doc.link(), await doc.link(kind="agent")

    ok(await editor.post("access-links", {"role": "editor"}))
    refused(await editor.post("access-links", {"role": "owner"}), 403, "FORBIDDEN")
    refused(await agent.post("access-links", {"role": "viewer"}), 403, "FORBIDDEN")
    agent_owner = {"role": "owner", "kind": "agent"}
    refused(await doc.post("access-links", agent_owner), 400, "INVALID_REQUEST")


async def test_an_agent_link_cannot_pass_for_a_person(server):
    doc = await server.create("")
    agent = await doc.link(kind="agent")

    refused(await comment(agent, by="human:Writer"), 403, "FORBIDDEN")
    [mark] = ok(await comment(agent, by="Writer"))["marks"].values()
    assert (mark["by"], mark["authorKind"]) == ("ai:Writer", "agent")


async def test_a_paused_document_is_read_by_its_owner_alone(server):
    doc = await server.create("text")
    editor = await doc.link()
    ok(await doc.post("pause"))

    assert "paused" in refused(await editor.get("state"), 403, "FORBIDDEN")["error"]
    refused(await comment(doc), 403, "FORBIDDEN")
    assert await doc.text() == "text"
    ok(await doc.post("resume"))
    ok(await comment(editor))


async def test_revoked_links_stay_dead_after_a_resume(server):
    doc = await server.create("text")
    editor = await doc.link()
    ok(await doc.post("revoke"))
    refused(await editor.get("state"), 403, "FORBIDDEN")
    refused(await doc.get("state"), 403, "FORBIDDEN")

    ok(await doc.post("resume"))
    await server.restart()
    assert "revoked" in refused(await editor.get("state"), 401, "UNAUTHORIZED")["error"]
    assert await (await doc.link()).text() == "text"


async def test_the_last_owner_link_cannot_be_given_up(server):
    doc = await server.create("")
    [first] = [
        link for link in ok(await doc.get("access-links"))["links"] if link["role"] == "owner"
    ]
    path = f"access-links/{first['tokenId']}"

    refused(await doc.request("DELETE", path), 400, "INVALID_REQUEST")
    refused(await doc.request("PATCH", path, {"role": "viewer"}), 400, "INVALID_REQUEST")
    await doc.link("owner")
    ok(await doc.request("DELETE", path))


async def test_a_token_is_good_for_its_own_document_only(server):
    doc, other = await server.create("mine"), await server.create("theirs")

    refused(await other.with_token(doc.token).get("state"), 401, "UNAUTHORIZED")
    refused(await comment(other.with_token(doc.token)), 401, "UNAUTHORIZED")
    assert await doc.text() == "mine"
    assert server.logs("mutation refused")[0]["code"] == "UNAUTHORIZED"
    assert doc.token not in server.log_text()


async def test_a_revoked_owner_link_stays_dead_while_the_document_is_revoked(server):
    doc = await server.create("text")
    leaked, editor = await doc.link("owner"), await doc.link()
    ok(await doc.request("DELETE", f"access-links/{leaked.link_id}"))
    ok(await doc.post("revoke"))

    for call in (("GET", "audit"), ("POST", "resume"), ("POST", "delete")):
        assert refused(await leaked.request(*call), 401, "UNAUTHORIZED")["revoked"]
    assert "new link" in refused(await editor.get("state"), 403, "FORBIDDEN")["error"]
    ok(await doc.post("resume"))
    assert await doc.text() == "text"
