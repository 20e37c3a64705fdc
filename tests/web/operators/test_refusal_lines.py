"""A refusal's line says whose it was, by the name that people see, and what to change."""

from coedit.operators import backups
from coedit.settings import Settings
from tests.support.documents import ok, refused
from tests.web.operators.tools import OPERATOR, OPERATOR_TOKEN


async def test_an_agent_is_found_by_its_links_name_whatever_it_calls_itself(server):
    doc = await server.create("text")
    for name in ("Bot", "Other"):
        agent = await doc.link("commenter", kind="agent", name=name)
        missing = await agent.op("comment.add", by="ai:agent", quote="nowhere", text="Why?")
        refused(missing, 409, "ANCHOR_NOT_FOUND")
        refused(await agent.op("document.set", by="ai:agent", content=""), 403, "FORBIDDEN")

    for name in ("bot", "ai:Bot"):
        found = await server.http.get("/admin/overview", params={"find": name}, headers=OPERATOR)
        for rows in (ok(found)["timeline"], ok(found)["audit"]):
            assert [(row["actor"], row["linkName"]) for row in rows] == [("ai:agent", "Bot")] * 2


async def test_the_line_names_the_rule_or_the_limit(start_server):
    server = await start_server(max_document_bytes=20, max_batch_ops=1)
    doc = await server.create("text")
    agent = await doc.link(kind="agent")
    ok(await doc.request("PUT", "policy", {"rules": [{"id": "hands-off"}]}))

    refused(await agent.op("comment.add", text="May I?"), 403, "POLICY_DENIED")
    refused(await doc.op("document.set", content="x" * 21), 413, "TOO_LARGE")
    refused(
        await doc.post("ops", {"operations": [{"type": "review.finish"}] * 2}), 413, "TOO_LARGE"
    )
    refused(await server.http.post("/documents", json={"markdown": "x" * 21}), 413, "TOO_LARGE")

    named = [line.get("rule") or line.get("limit") for line in server.logs("mutation refused")]
    assert named == ["hands-off", "max_document_bytes", "max_batch_ops", "max_document_bytes"]


async def test_an_operators_delete_is_not_laid_on_the_owner(server):
    doc = await server.create("text")
    ok(await server.http.post(f"/admin/documents/{doc.slug}/delete", headers=OPERATOR))
    assert "operator" in refused(await doc.get("state"), 410, "GONE")["error"]


async def test_a_write_that_is_refused_before_its_body_is_read_has_the_headers_name(server):
    doc = await server.create("text")
    name = {"X-Agent-Id": "translator"}
    path = f"/documents/{doc.slug}/ops?token={doc.token}"
    refused(await server.http.post(path, content="{bad", headers=name), 400, "INVALID_REQUEST")
    ok(await doc.post("pause"))
    refused(await doc.op("document.set", name, content="x" * 200_000), 403, "FORBIDDEN")

    assert [line["actor"] for line in server.logs("mutation refused")] == ["ai:translator"] * 2


async def test_every_forbidden_write_is_logged_with_its_own_cause(server):
    doc = await server.create("text")
    agent, editor = await doc.link(kind="agent"), await doc.link()
    replies = [
        await agent.post("access-links", {"role": "viewer"}),
        await agent.op("comment.add", by="human:Ann", text="Hello"),
        await editor.post("access-links", {"role": "owner"}),
        await doc.op("comment.add", {"Host": "docs.example.org"}, text="Hello"),
        await server.http.post("/documents", json={}, headers={"Origin": "http://example.org"}),
    ]
    ok(await doc.post("revoke"))
    replies.append(await doc.op("comment.add", text="Hello"))

    for reply in replies:
        refused(reply, 403, "FORBIDDEN")
    causes = [line.get("cause") for line in server.logs("mutation refused")]
    assert causes == ["agent-link"] * 2 + ["role-too-low"] + ["other-site"] * 2 + ["paused"]


async def test_a_request_that_mcp_turns_away_is_logged_with_its_cause(start_server):
    server = await start_server(max_request_bytes=1000)
    ping = {"jsonrpc": "2.0", "id": 1, "method": "ping"}
    ok(await server.http.post("/mcp", json=ping))
    await server.http.post("/mcp", json=ping, headers={"Origin": "http://example.org"})
    await server.http.post("/mcp", json=ping | {"params": {"padding": "x" * 1000}})

    lines = server.logs("mutation refused")
    assert [(line["action"], line.get("cause") or line["limit"]) for line in lines] == [
        ("mcp", "other-site"),
        ("mcp", "max_request_bytes"),
    ]


async def test_an_operators_write_with_a_wrong_token_is_logged(server):
    doc = await server.create("text")
    for verb in ("pause", "delete"):
        path = f"/admin/documents/{doc.slug}/{verb}"
        refused(await server.http.post(path, params={"token": "wrong"}), 401, "UNAUTHORIZED")
        ok(await server.http.post(path, headers=OPERATOR))
    refused(await server.http.get("/admin/overview"), 401, "UNAUTHORIZED")

    lines = [(line["action"], line["code"]) for line in server.logs("mutation refused")]
    assert lines == [(f"admin.document.{verb}", "UNAUTHORIZED") for verb in ("pause", "delete")]


async def test_a_refusal_is_still_on_record_after_a_restore(
    server, start_server, either_store, tmp_path
):
    viewer = await (await server.create("text")).link("viewer", name="Ann")
    refused(await viewer.op("comment.add", text="May I?"), 403, "FORBIDDEN")
    await server.hub.journal.audit.flush(30)
    await backups.back_up(server.settings, tmp_path / "backup")
    await backups.restore(Settings(**either_store), tmp_path / "backup", force=False)

    restored = await start_server(operator_token=OPERATOR_TOKEN, **either_store)
    found = await restored.http.get("/admin/overview", params={"find": "ann"}, headers=OPERATOR)
    assert [(row["actor"], row["code"]) for row in ok(found)["audit"]] == [("Ann", "FORBIDDEN")]
