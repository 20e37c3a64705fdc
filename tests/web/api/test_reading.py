"""First reads, snapshots, the audit trail and the API's own description."""

import jsonschema_rs
import pytest
import schemathesis

from coedit.routes import ENDPOINTS
from coedit_collab.auth.rights import ROLES
from coedit_collab.clients import wire
from coedit_engine.crdt.encoding import sized
from tests.support.clients import Client
from tests.support.documents import ok, refused
from tests.support.server import until


async def test_a_first_read_tells_an_agent_its_name_and_whether_anyone_is_there(server):
    doc = await server.create("cat")
    agent = await doc.link("commenter", kind="agent", name="Reviewer")

    async def present(count):
        return ok(await server.http.get(agent.url))["peoplePresent"] == count

    assert ok(await server.http.get(agent.url))["name"] == "ai:Reviewer"
    assert await present(0)
    async with Client(doc) as person:
        await person.send(wire.awareness_message(b"\x01\x07\x01" + sized(b"{}")))
        await until(lambda: present(1))
    await until(lambda: present(0))


@pytest.mark.parametrize("role", ROLES)
async def test_a_read_offers_just_the_writes_that_its_role_may_make(server, role):
    def writes(links):
        calls = [*links.values(), *links["bridge"].values()]
        return {
            (call["method"], call["href"])
            for call in calls
            if isinstance(call, dict) and "href" in call
        }

    doc = await server.create("cat")
    link = await doc.link(role)
    offered = writes((await link.state())["_links"])
    # Deleting is the only one that succeeds with no body, so it comes last.
    for method, path in sorted(writes((await doc.state())["_links"]), reverse=True):
        reply = await server.http.request(method, path, params={"token": link.token})
        assert ((method, path) in offered) == (reply.status_code != 403), path


async def test_a_snapshot_comes_by_page_or_by_section_with_the_same_refs(server):
    doc = await server.create(
        "# A 🙂\n\n- one\n- two\n\n## B\n\n> Said.\n\n# C\n\n```\ncode\n```\n"
    )
    whole = ok(await doc.get("snapshot"))
    assert "\n".join(block["markdown"] for block in whole["blocks"]) == await doc.text()
    first = ok(await doc.get("snapshot", limit=4))
    rest = ok(await doc.get("snapshot", limit=4, offset=first["nextOffset"]))
    assert (first["blocks"] + rest["blocks"], rest["nextOffset"]) == (whole["blocks"], None)
    assert ok(await doc.get("snapshot", section="b"))["blocks"] == whole["blocks"][2:4]
    refused(await doc.get("snapshot", section="D"), 409, "ANCHOR_NOT_FOUND")


async def test_the_audit_trail_has_the_link_that_acted_beside_the_name_it_claimed(server):
    doc = await server.create("cat")
    agent = await doc.link("commenter", kind="agent", name="Reviewer")
    after = ok(await doc.get("audit"))["cursor"]
    ok(await agent.op("comment.add", quote="cat", text="?", by="ai:other"))
    ok(await agent.op("comment.add", text="?", dryRun=True))
    for link, op_type, fields in [
        (agent, "comment.add", {"text": "?", "by": "human:Writer"}),
        (agent, "edit.apply", {"kind": "delete", "quote": "cat"}),
        (agent, "comment.shout", {}),
        (agent.with_token("wrong"), "comment.add", {"text": "?", "by": "ai:guess"}),
    ]:
        assert (await link.op(op_type, **fields)).is_client_error

    rows = []
    while (page := ok(await doc.get("audit", after=after, limit=2)))["entries"]:
        rows, after = rows + page["entries"], page["cursor"]
    assert [(r["actor"], r["link"], r["action"], r["outcome"], r["code"]) for r in rows] == [
        ("ai:other", agent.link_id, "comment.add", "applied", None),
        ("human:Writer", agent.link_id, "comment.add", "refused", "FORBIDDEN"),
        ("Reviewer", agent.link_id, "edit.apply", "refused", "FORBIDDEN"),
        ("Reviewer", agent.link_id, "ops", "refused", "INVALID_REQUEST"),
        ("ai:guess", None, "comment.add", "refused", "UNAUTHORIZED"),
    ]


async def test_the_openapi_document_is_valid_and_judges_an_op_as_the_server_does(server):
    card = ok(await server.http.get("/.well-known/agent.json"))
    described = ok(await server.http.get(card["openapi_url"]))
    schemathesis.openapi.from_dict(described).validate()
    ids = {each["operationId"] for path in described["paths"].values() for each in path.values()}
    assert len(ids) == len(ENDPOINTS)

    body = described["paths"]["/documents/{slug}/ops"]["post"]["requestBody"]
    schema = body["content"]["application/json"]["schema"] | {"components": described["components"]}
    doc = await server.create("cat")
    suggestion = {"type": "suggestion.add", "kind": "delete", "quote": "cat"}
    for request, good in [
        (suggestion | {"by": "ai:a", "dryRun": True}, True),
        ({"by": "ai:a", "operations": [suggestion, {"type": "review.finish"}]}, True),
        (suggestion | {"occurrence": 1}, False),
        ({"operations": [{"type": "comment.add"}]}, False),
    ]:
        assert jsonschema_rs.is_valid(schema, request) == good
        assert (await doc.post("ops", request)).is_success == good
