"""What clients written for Proof send, and the fields that they read."""

from tests.support.clients import Client
from tests.support.documents import ok, refused


async def test_the_bridge_example(server):
    http = server.http
    made = ok(await http.post("/documents", json={"title": "Draft", "markdown": "# Hi\n\nA cat."}))
    assert made["shareUrl"] == f"{server.url}/d/{made['slug']}"
    bridge, http.headers["x-share-token"] = f"/documents/{made['slug']}/bridge", made["accessToken"]
    presence = {"agentId": "agent:proof-example", "status": "reviewing", "summary": "Reading"}
    ok(await http.post(f"{bridge}/presence", json=presence | {"name": "Example", "color": "#123"}))
    assert ok(await http.get(f"{bridge}/state"))["markdown"] == "# Hi\n\nA cat."
    comment = {"by": "agent:proof-example", "quote": "A cat.", "text": "Which?"}
    added = ok(await http.post(f"{bridge}/comments", json=comment))
    assert added["execution"] == "server"
    assert ok(await http.get(made["agent"]["stateApi"]))["marks"][added["markId"]]["text"]
    missed = await http.post(f"{bridge}/comments", json=comment | {"quote": "A dog barks."})
    assert "not found" in refused(missed, 409, "ANCHOR_NOT_FOUND")["error"]
    refused(await http.post(f"{bridge}/comments", json={}), 400, "VALIDATION_ERROR")
    refused(await http.post(f"{bridge}/nothing", json={}), 404, "UNKNOWN_ROUTE")


async def test_the_godmode_smoke_test(server):
    http = server.http
    ok(await http.get("/health"))
    made = ok(await http.post("/share/markdown", json={"title": "Smoke", "markdown": "# Smoke\n"}))
    api = f"/api/agent/{made['slug']}"
    http.headers.update({"Authorization": f"Bearer {made['accessToken']}", "X-Agent-Id": "godmode"})
    state = ok(await http.get(f"{api}/state"))
    for path, body in [
        ("ops", {"type": "rewrite.apply", "content": "# Smoke\n\nRewritten.\n"}),
        ("edit", {"operations": [{"op": "append", "section": "", "content": "Appended."}]}),
        ("ops", {"type": "comment.add", "text": "On the whole"}),
    ]:
        base = {"baseRevision": state["revision"]}
        assert ok(await http.post(f"{api}/{path}", json=body | base))["success"] is True
        state = ok(await http.get(f"{api}/state"))
        assert state["revision"] > base["baseRevision"]
    assert state["content"] == "# Smoke\n\nRewritten.\n\nAppended.\n"
    assert [(mark["by"], mark["quote"]) for mark in state["marks"].values()] == [("ai:godmode", "")]


async def test_the_skill_for_hosted_v3(server):
    http, text = server.http, "# Plan\n\nA **red** cat, a red dog.\n\n## Risks\n\nNone.\n"
    made = ok(await http.post("/share/markdown", json={"title": "Plan", "markdown": text}))
    api, links = f"/api/agent/{made['slug']}", made["_links"]
    http.headers.update({"Authorization": f"Bearer {made['accessToken']}", "X-Agent-Id": "ai:ce"})
    ok(await http.post(f"{api}/presence", json={"name": "Reviewer", "status": "reading"}))
    ok(await http.put(f"/api/documents/{made['slug']}/title", json={"title": "Better"}))
    read = ok(await http.get(links["read"]))
    assert (read["ok"], read["title"], read["markdown"]) == (True, "Better", text)

    async def edit(*operations, **fields):
        return await http.post(f"{api}/v3/edit", json={"operations": operations, **fields})

    edited = await edit(
        {"op": "comment", "on": "blue dog", "body": "Review ops come last."},
        {"op": "replace", "find": "red", "with": "blue", "occurrence": 1},
        {"op": "insert", "after": "section:Risks", "markdown": "## Costs"},
        {"op": "insert", "before": "start", "markdown": "Draft"},
        {"op": "delete", "find": "A ", "after": "**red"},
        {"op": "suggest", "kind": "replace", "find": "None", "with": "Few"},
        {"op": "suggest", "kind": "delete", "find": "Draft"},
        baseRevision=read["revision"],
    )
    (comment,), (few, draft) = ok(edited)["comments"], ok(edited)["suggestions"]
    settled = await edit(
        {"op": "reply", "comment": comment["id"], "body": "Done.", "resolve": True},
        {"op": "modify_suggestion", "suggestion": few["id"], "with": "Many"},
        {"op": "accept", "suggestion": few["id"]},
        {"op": "reject", "suggestion": draft["id"]},
    )
    assert ok(settled)["markdown"] == (
        "Draft\n\n# Plan\n\n**red** cat, a blue dog.\n\n## Risks\n\nMany.\n\n## Costs\n"
    )
    assert ok(settled)["comments"][0]["resolved"] and not ok(settled)["suggestions"]
    (orphan,) = ok(await edit({"op": "set_document", "markdown": "# Plan\n"}))["comments"]
    assert (orphan["orphaned"], orphan["quote"]) == (True, "")

    deletion = {"method": links["delete"]["method"], "url": links["delete"]["href"]}
    assert (await http.request(**deletion)).status_code == 403
    ok(await http.request(**deletion, headers={"Authorization": f"Bearer {made['ownerSecret']}"}))
    assert (await http.get(links["read"])).json()["error"]["code"] == "NOT_FOUND"


async def test_a_v3_edit_lands_whole_or_names_its_fault_in_v3s_shape(server):
    doc = await server.create("one two two")
    ok(await doc.op("edit.apply", kind="insert", quote="one", content="!"))
    good = {"op": "replace", "find": "one", "with": "1"}
    for operations, fields, code, index in [
        ([{"op": "comment", "on": "six", "body": "?"}, good], {}, "TARGET_NOT_FOUND", 0),
        ([good, {"op": "delete", "find": "two"}], {}, "TARGET_AMBIGUOUS", 1),
        ([good, {"op": "suggest", "command": "table.addRow"}], {}, "INVALID_REQUEST", 1),
        ([good, {"op": "resolve", "comment": "none"}], {}, "NOT_FOUND", 1),
        ([good], {"baseRevision": 1}, "CONFLICT", None),
    ]:
        reply = (await doc.post("v3/edit", {"operations": operations, **fields})).json()
        error = reply["error"]
        assert (reply["ok"], error["code"], error.get("opIndex")) == (False, code, index)
    assert error["current"]["markdown"] == "one! two two"
    assert (await doc.with_token(None).get("v3/document")).json()["error"]["code"] == "AUTH"
    assert ok(await doc.post("v3/edit", {"operations": [good]}))["markdown"] == "1! two two"


async def test_ops_answer_in_proofs_shapes_with_a_browser_open(server):
    doc = await server.create("A red cat and a red dog.")
    async with Client(doc) as person:
        target = {"anchor": "red", "occurrence": 1}
        payload = {"kind": "insert", "target": target, "content": "dish", "by": "ai:a"}
        added = ok(await doc.post("ops", {"op": "suggestion.add", "payload": payload}))
        assert {"eventId", "shareState", "updatedAt"} < added.keys()
        mark = added["marks"][added["markId"]]
        assert (mark["by"], mark["status"], mark["startRel"]) == ("ai:a", "pending", "char:16")
        accepted = ok(await doc.op("suggestion.accept", markId=added["markId"]))
        assert (accepted["content"], accepted["marks"]) == ("A red cat and a reddish dog.", {})
        refused(await doc.op("suggestion.accept", markId=added["markId"]), 404, "NOT_FOUND")
        changes = [{"find": "cat", "replace": "fox"}]
        rewritten = ok(await doc.op("rewrite.apply", changes=changes, baseRevision=3))
        assert rewritten["connectedClients"] == 1
        await person.sees("A red fox and a reddish dog.")
    listed = ok(await doc.get("events/pending"))["events"]
    assert [event["type"] for event in listed] == [
        *("document.created", "suggestion.insert.added"),
        *("suggestion.accepted", "document.rewritten"),
    ]


async def test_edit_needs_a_base_that_only_a_change_of_text_makes_stale(server):
    doc = await server.create("cat, cat")
    first = await doc.state()
    ok(await doc.op("comment.add", text="Marks do not count."))

    def edit(*operations, **base):
        return doc.post("edit", {"operations": operations, **base})

    swap = {"op": "replace", "search": "cat", "content": "dog"}
    assert refused(await edit(swap), 409, "MISSING_BASE")["latestRevision"] == 2
    refused(await edit(baseRevision=1), 400, "INVALID_OPERATIONS")
    before = {"op": "insert", "before": "cat", "content": "?"}
    assert refused(await edit(swap, before, baseRevision=1), 400, "INVALID_OPERATIONS")["opIndex"]
    miss = swap | {"search": "bird"}
    assert refused(await edit(swap, miss, baseRevision=1), 409, "ANCHOR_NOT_FOUND")["opIndex"]
    notes = {"op": "append", "section": "Notes", "content": "None."}
    done = ok(await edit(swap, notes, baseUpdatedAt=first["updatedAt"]))
    assert done["collab"] == {"status": "confirmed"}
    for base in ({"baseRevision": 1}, {"baseToken": first["mutationBase"]["token"]}):
        stale = refused(await edit(swap, **base), 409, "STALE_BASE")
    state = ok(await server.http.get(stale["retryWithState"], params={"token": doc.token}))
    assert state["markdown"] == "dog, cat\n\n## Notes\n\nNone."


async def test_edit_v2_shifts_refs_and_sends_a_snapshot_to_go_on_from(server):
    doc = await server.create("# T\n\nOne.\n\nTwo two two.\n")
    title = ok(await doc.get("snapshot"))["blocks"][0]
    shown = {"ref": "b1", "type": "heading", "markdown": "# T\n", "level": 1, "textPreview": "T"}
    assert shown.items() < title.items()

    def edit(*operations, base=1):
        return doc.post("edit/v2", {"baseRevision": base, "operations": operations})

    swap = {"op": "find_replace_in_block", "ref": "b3", "find": "two", "replace": "2"}
    for operation, code in [
        ({"op": "delete_block", "ref": "b9"}, "INVALID_REF"),
        ({"op": "shuffle"}, "INVALID_OPERATIONS"),
        (swap | {"ref": "b2"}, "FIND_TARGET_NOT_FOUND"),
        (
            {"op": "replace_block", "ref": "b2", "block": {"markdown": "A\n\nB"}},
            "INVALID_BLOCK_MARKDOWN",
        ),
    ]:
        assert refused(await edit(swap, operation), 400, code)["opIndex"] == 1
    refused(await edit(swap, base=None), 400, "INVALID_REQUEST")
    done = await edit(
        {"op": "insert_before", "ref": "b2", "blocks": [{"markdown": "Zero.\n"}]},
        {"op": "delete_block", "ref": "b3"},
        swap | {"occurrence": "all"},
    )
    blocks = ok(done)["snapshot"]["blocks"]
    assert [block["markdown"] for block in blocks] == ["# T\n", "Zero.\n", "Two 2 2.\n"]
    assert refused(await edit(swap), 409, "STALE_REVISION")["snapshot"]["blocks"] == blocks
