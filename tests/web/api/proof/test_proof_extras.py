"""The headers, fields and routes that Proof's source takes beyond those that its docs describe."""

import pytest

from tests.support.clients import Client
from tests.support.documents import ok, refused
from tests.support.server import until

TEXT = "A red cat and a red dog."
CHANGE = {"kind": "replace", "quote": "cat", "content": "fox"}


@pytest.mark.parametrize(
    ("path", "body"),
    [
        ("ops", {"type": "edit.apply", "kind": "insert", "quote": "dog", "content": "!"}),
        ("marks/suggest-insert", {"quote": "dog", "content": "!", "status": "accepted"}),
        (
            "v3/edit",
            {"operations": [{"op": "replace", "find": "dog", "with": "dog!"}]},
        ),
    ],
)
async def test_both_names_of_the_idempotency_key_are_one_key(server, path, body):
    doc = await server.create(TEXT)
    for header in ("X-Idempotency-Key", "X-Idempotency-Key", "Idempotency-Key"):
        ok(await doc.post(path, body, {header: "once"}))
    assert await doc.text() == "A red cat and a red dog!."
    ok(await doc.post(path, body, {"X-Idempotency-Key": "again"}))
    assert await doc.text() == "A red cat and a red dog!!."


async def test_a_creation_with_proofs_key_happens_once(server):
    async def create(key):
        headers = {"X-Idempotency-Key": key}
        return ok(await server.http.post("/documents", json={"markdown": "x"}, headers=headers))

    assert (await create("a"))["slug"] == (await create("a"))["slug"] != (await create("b"))["slug"]


@pytest.mark.parametrize("path", ["ops", "marks/comment", "bridge/comments"])
async def test_a_selector_anchors_a_comment_or_is_refused_by_name(server, path):
    doc = await server.create(TEXT)

    def add(**aim):
        return doc.post(path, {"type": "comment.add", "text": "?", **aim})

    for aim, start in [
        ({"selector": {"quote": "cat"}}, 6),
        ({"selector": {"target": {"anchor": "red", "occurrence": 1}}}, 16),
        ({"quote": "dog", "range": {"from": 1, "to": 4}}, 20),
    ]:
        added = ok(await add(**aim))
        assert added["marks"][added["markId"]]["startRel"] == f"char:{start}"
    for aim, field in [
        ({"selector": {}}, "selector"),
        ({"selector": {"heading": "Pets"}}, "selector.heading"),
        ({"range": {"from": 1, "to": 4}}, "range"),
    ]:
        reply = await add(**aim)
        assert (reply.status_code, reply.json()["field"]) == (400, field)
    refused(await add(selector={"quote": "bird"}), 409, "ANCHOR_NOT_FOUND")
    assert len((await doc.state())["marks"]) == 3


async def test_any_op_may_name_its_agent_in_the_body(server):
    doc = await server.create(TEXT)
    suggestion = {"type": "suggestion.add", "range": {"from": 7, "to": 10}, **CHANGE}
    replace = {"op": "replace", "search": "dog", "content": "hen"}
    for path, body in [
        ("ops", suggestion),
        ("ops", {"op": "suggestion.add", "payload": CHANGE}),
        ("ops", {"operations": [suggestion]}),
        ("bridge/suggestions", CHANGE),
        ("v3/edit", {"operations": [{"op": "comment", "on": "cat", "body": "?"}]}),
        ("edit", {"operations": [replace], "baseRevision": 1}),
    ]:
        ok(await doc.post(path, body | {"agentId": "a"}))
    ok(await doc.post("ops", {"op": "suggestion.add", "payload": CHANGE | {"agentId": "a"}}))
    ok(await doc.post("ops", {"operations": [suggestion | {"agentId": "a"}]}))
    events = ok(await doc.get("events/pending", after=1))["events"]
    assert [event["actor"] for event in events] == ["ai:a"] * 8


@pytest.mark.parametrize(
    ("method", "path", "body"),
    [
        *(("POST", path, {}) for path in ("pause", "resume", "revoke", "delete")),
        ("DELETE", "", {}),
        ("POST", "access-links", {"role": "viewer"}),
        ("PUT", "title", {"title": "New"}),
        ("PUT", "", {"markdown": "New"}),
    ],
)
async def test_the_owners_secret_may_be_in_the_body(server, method, path, body):
    doc = await server.create(TEXT)
    stranger = doc.with_token(None)
    wrong = await stranger.request(method, path, body | {"ownerSecret": "other"})
    refused(wrong, 401, "UNAUTHORIZED")
    ok(await stranger.request(method, path, body | {"ownerSecret": doc.token}))
    assert doc.token not in server.log_text()


@pytest.mark.parametrize("prefix", ["", "bridge/"])
async def test_a_review_by_the_routes_of_one_op_each(server, prefix):
    doc = await server.create(TEXT)

    async def post(path, **body):
        return ok(await doc.post(prefix + path, {"by": "ai:a", **body}))

    thread = (await post("marks/comment", quote="cat", text="Which?"))["markId"]
    await post("marks/reply", markId=thread, text="That one.")
    mark = (await post("marks/resolve", markId=thread))["marks"][thread]
    assert (mark["quote"], mark["resolved"], len(mark["replies"])) == ("cat", True, 1)
    assert not ok(await doc.post("marks/unresolve", {"markId": thread}))["marks"][thread][
        "resolved"
    ]
    for kind, change, verdict in [
        ("replace", {"quote": "dog", "content": "hen"}, "accept"),
        ("insert", {"quote": "cat", "content": "fish"}, "accept"),
        ("delete", {"quote": "A red "}, "accept"),
        ("delete", {"quote": "hen"}, "reject"),
    ]:
        added = await post(f"marks/suggest-{kind}", **change)
        assert added["marks"][added["markId"]]["kind"] == kind
        settled = await post(f"marks/{verdict}", markId=added["markId"])
    assert (settled["markdown"], list(settled["marks"])) == ("catfish and a red hen.", [thread])
    assert (await post("rewrite", content="New.", baseRevision=settled["revision"]))[
        "markdown"
    ] == "New."


async def test_an_agent_that_disconnects_is_no_longer_shown(server):
    doc = await server.create(TEXT)
    named = await doc.link("commenter", kind="agent", name="c")
    async with Client(doc) as person:
        await person.subscribe()

        def shown():
            return [
                agent["id"] for agent in [m for m in person.messages if "agents" in m][-1]["agents"]
            ]

        for link, name in [(doc, "a"), (doc, "b"), (named, "c")]:
            ok(await link.post("presence", {"agentId": name}))
        await until(lambda: shown() == ["ai:a", "ai:b", "ai:c"])
        gone = ok(await doc.post("presence/disconnect", {"agentId": "agent:a"}))
        assert (gone["agentId"], gone["disconnected"]) == ("ai:a", True)
        # A link with a name of its own speaks only for itself.
        assert ok(await named.post("presence/disconnect", {"id": "b"}))["agentId"] == "ai:c"
        await until(lambda: shown() == ["ai:b"])
    refused(await doc.post("presence/disconnect", {}), 400, "INVALID_AGENT_IDENTITY")
    events = ok(await doc.get("events/pending", types="agent.disconnected"))["events"]
    assert [event["data"]["id"] for event in events] == ["ai:a", "ai:c"]


async def test_a_put_sets_the_text_and_the_title_together_and_keeps_the_marks(server):
    doc = await server.create(TEXT)
    mark = ok(await doc.op("comment.add", quote="cat", text="?"))["markId"]
    new = {"markdown": "A red cat and a hen.", "title": "Pets", "actor": "ai:a"}
    async with Client(doc) as person:
        assert ok(await doc.request("PUT", "", new))["shareState"] == "ACTIVE"
        await person.sees(new["markdown"])
    state = await doc.state()
    assert (state["title"], state["marks"][mark]["orphaned"]) == ("Pets", False)
    assert ok(await doc.get("audit"))["entries"][-1]["actor"] == "ai:a"
    for body, status, code in [
        ({"markdown": "New", "marks": {}}, 400, "INVALID_REQUEST"),
        ({"markdown": " \n", "title": "New"}, 400, "EMPTY_MARKDOWN"),
        ({"content": "New"}, 400, "INVALID_REQUEST"),
        ({"markdown": "New", "dryRun": True}, 400, "INVALID_REQUEST"),
        (
            {"markdown": "A red cat and a fox.", "title": "New", "baseRevision": 1},
            409,
            "STALE_BASE",
        ),
    ]:
        refused(await doc.request("PUT", "", body), status, code)
    assert await doc.state() == state
    ok(await doc.request("PUT", "", {"title": "Birds"}))
    ok(await doc.request("PUT", "", {"markdown": "A hen."}))
    assert ok(await doc.get("info")) == {"success": True, "title": "Birds", "shareState": "ACTIVE"}
    assert await doc.text() == "A hen."


async def test_the_open_context_has_the_document_and_a_session_that_works(server):
    doc = await server.create(TEXT, title="Pets")
    link = await doc.link("commenter")
    context = ok(await link.get("open-context"))
    shown = {"title": "Pets", "markdown": TEXT, "marks": {}, "active": True, "viewers": 0}
    assert shown.items() < context["doc"].items() <= ok(await link.get("")).items()
    assert context["capabilities"] == {"canRead": True, "canComment": True, "canEdit": False}
    assert context["links"]["webUrl"] == f"{server.url}/d/{doc.slug}"
    async with Client(link.with_token(context["session"]["token"])) as person:
        await person.sees(TEXT)
    ok(await doc.post("pause"))
    for path in ("info", "open-context"):
        assert refused(await link.get(path), 403, "FORBIDDEN")["shareState"] == "PAUSED"


async def test_the_routes_that_are_not_served_say_so(server):
    doc = await server.create(TEXT)
    for path in ("repair", "quarantine", "clone-from-canonical"):
        assert "no such route" in refused(await doc.post(path, {}), 404, "NOT_FOUND")["error"]
    refused(await server.http.post("/api/auth/start"), 404, "NOT_FOUND")
    refused(await server.http.get("/api/capabilities"), 404, "NOT_FOUND")
    refused(await server.http.post("/api/agent/bug-reports"), 405, "METHOD_NOT_ALLOWED")
