"""What was said and decided stays readable, can be mended, and costs nothing."""

import asyncio

from click.testing import CliRunner

from coedit.cli import main
from coedit_collab.store import record
from coedit_collab.store.changes import Statement
from tests.support.documents import ok, refused
from tests.support.server import until
from tests.web.api.tools import succeeds

TEXT = "# Pets 🐈\n\nA cat.\n\nA dog and a hen.\n"


async def batch(doc, ops):
    return ok(await doc.post("ops", {"operations": list(ops)}))


async def settled(doc, **query):
    """Every page."""
    marks = {}
    while True:
        page = ok(await doc.get("marks", status="settled", **query))
        assert not marks.keys() & page["marks"].keys()
        marks |= page["marks"]
        if page["next"] is None:
            return marks
        query["after"] = page["next"]


async def add(doc, quote, content=None, **more):
    op = {"type": "comment.add", "text": "Why?"}
    if content:
        op = {"type": "suggestion.add", "kind": "replace", "content": content}
    return ok(await doc.post("ops", op | {"quote": quote} | more))["markId"]


async def test_settled_marks_are_listed_with_who_decided_and_take_replies(
    start_server, either_store, monkeypatch
):
    doc = await (await start_server(**either_store)).create(TEXT)
    fox, rat, owl = [
        await add(doc, *each) for each in (("dog", "fox"), ("cat", "rat"), ("hen", "owl"))
    ]
    done, whole = await add(doc, "cat"), await add(doc, None, text='"resolved":true')
    ok(await doc.op("comment.reply", markId=rat, text="Before"))
    ok(await doc.op("suggestion.reject", markId=rat, by="Ann"))
    ok(await doc.op("suggestion.accept", markId=fox, by="Bob"))
    ok(await doc.op("comment.resolve", markId=done, by="Cy"))
    assert rat not in ok(await doc.op("comment.reply", markId=rat, text="After"))["marks"]
    refused(await doc.op("suggestion.accept", markId=rat), 404, "NOT_FOUND")

    viewer = await doc.link("viewer")
    marks = await settled(viewer)
    assert [(id, m.get("status"), m["settledBy"], m["line"]) for id, m in marks.items()] == [
        (rat, "rejected", "Ann", 3),
        (done, None, "Cy", 3),
        (fox, "accepted", "Bob", 5),
    ]
    assert [reply["text"] for reply in marks[rat]["replies"]] == ["Before", "After"]
    assert await settled(viewer, limit=1) == marks
    monkeypatch.setattr(record, "_PAGE_CHARACTERS", 1)
    assert list(ok(await viewer.get("marks", status="settled"))["marks"]) == [rat]
    assert await settled(viewer) == marks
    assert {id: m["line"] for id, m in ok(await viewer.get("marks"))["marks"].items()} == {
        owl: 5,
        whole: None,
    }
    assert list((await doc.state())["marks"]) == [owl, done, whole]
    for bad in ({"status": "all"}, {"after": "x"}, {"limit": 0}):
        assert refused(await viewer.get("marks", **bad), 400, "INVALID_REQUEST")["field"] in bad
    refused(await doc.with_token(None).get("marks", status="settled"), 401, "UNAUTHORIZED")
    other = await doc.server.create(TEXT)
    refused(await other.get("marks", markId=rat), 404, "NOT_FOUND")
    assert ok(await doc.get("marks", markId=rat))["marks"] == {rat: marks[rat]}


async def test_only_its_author_edits_and_an_editor_may_also_delete(server):
    doc = await server.create(TEXT)
    ann, bob = await doc.link("commenter"), await doc.link("commenter")
    mark = await add(ann, "cat")
    first, second = [
        ok(await bob.op("comment.reply", markId=mark, text=t))["replyId"] for t in "ab"
    ]
    for link, reply in ((bob, None), (doc, None), (ann, first), (doc, first)):
        refused(
            await link.op("comment.edit", markId=mark, replyId=reply, text="X"), 403, "FORBIDDEN"
        )
    for link, reply in ((bob, None), (ann, first)):
        refused(await link.op("comment.delete", markId=mark, replyId=reply), 403, "FORBIDDEN")
    refused(await ann.op("comment.delete", markId=mark, reply_id=first), 400, "INVALID_REQUEST")
    refused(await ann.op("comment.edit", markId=mark, text="x" * 70_000), 413, "TOO_LARGE")

    ok(await ann.op("comment.edit", markId=mark, text="Which?"))
    ok(await bob.op("comment.delete", markId=mark, replyId=first))
    ok(await bob.op("comment.edit", markId=mark, replyId=second, text="B"))
    refused(await bob.op("comment.delete", markId=mark, replyId=first), 404, "NOT_FOUND")
    await server.restart()
    shown = (await doc.state())["marks"][mark]
    (reply,) = shown["replies"]
    assert (shown["text"], reply["id"], reply["text"]) == ("Which?", second, "B")
    assert shown["editedAt"] and reply["editedAt"]

    change = await add(ann, "dog", "fox")
    refused(await ann.op("comment.delete", markId=change), 400, "INVALID_REQUEST")
    ok(await ann.op("suggestion.withdraw", markId=change))
    assert (await settled(doc))[change]["withdrawn"]
    ok(await ann.op("comment.delete", markId=change))
    assert ok(await doc.op("comment.delete", markId=mark))["marks"] == await settled(doc) == {}
    refused(await bob.op("comment.reply", markId=mark, text="Hm"), 404, "NOT_FOUND")
    rows = await server.hub.database.fetch("SELECT data FROM marks")
    assert rows and not [data for (data,) in rows if "Which?" in data or "fox" in data]


async def test_a_rule_against_commenting_also_bars_editing(server):
    doc = await server.create(TEXT)
    agent = await doc.link(kind="agent")
    cat, dog = await add(agent, "cat"), await add(agent, "dog")
    rule = {"id": "r", "ops": ["comment.add"], "contains": "cat"}
    ok(await doc.request("PUT", "policy", {"rules": [rule]}))
    refused(await agent.op("comment.edit", markId=cat, text="New"), 403, "POLICY_DENIED")
    ok(await agent.op("comment.edit", markId=dog, text="New"))


async def test_old_threads_neither_fill_the_limit_nor_swell_a_reply(start_server):
    server = await start_server(max_marks_bytes=60_000)
    doc, ids = await server.create(TEXT), []
    comment = {"type": "comment.add", "quote": "cat", "text": "Why?"}
    for _ in range(4):
        new = [each["markId"] for each in (await batch(doc, [comment] * 250))["results"]]
        refused(await doc.post("ops", {"operations": [comment] * 50}), 413, "TOO_LARGE")
        reply = await batch(doc, ({"type": "comment.resolve", "markId": id} for id in new))
        assert all(reply["marks"][id]["resolved"] for id in new)
        ids += new
    assert len((await batch(doc, [comment]))["marks"]) == 101
    assert (await settled(doc)).keys() == set(ids)
    await server.restart()
    state = await doc.state()
    assert set(new) <= state["marks"].keys() and len(state["marks"]) < 300

    archived = ids[0]
    assert archived not in state["marks"]
    ok(await doc.op("comment.reply", markId=archived, text="Late"))
    back = ok(await doc.op("comment.unresolve", markId=archived))["marks"][archived]
    assert (back["resolved"], back["line"], len(back["replies"])) == (False, 3, 1)
    await batch(doc, ({"type": "comment.delete", "markId": id} for id in ids[750:]))
    assert (await settled(doc)).keys() == set(ids[1:750])


async def test_reviews_outlive_their_events(start_server, either_store):
    server = await start_server(**either_store)
    doc = await server.create(TEXT)
    agent = await doc.link(kind="agent", name="Bot")
    ok(await doc.op("review.request", by="Ann", text="Please"))
    assert [each["by"] for each in ok(await doc.get("reviews"))["requests"]] == ["Ann"]
    ok(await agent.op("review.finish", verdict="changes", text="Too short"))
    ok(await doc.op("review.finish", by="Bob"))
    ok(await agent.op("review.request"))
    refused(await doc.op("review.finish", verdict="fine"), 400, "INVALID_REQUEST")
    refused(await doc.op("review.request", verdict="approve"), 400, "INVALID_REQUEST")
    await server.hub.database.execute([Statement("UPDATE events SET at = 0")], 30)
    await server.restart()

    async def swept():
        return not ok(await doc.get("events/pending"))["events"]

    await until(swept)
    listed = ok(await doc.get("reviews"))
    assert [(r["by"], r["authorKind"], r["verdict"], r["text"]) for r in listed["reviews"]] == [
        ("ai:Bot", "agent", "changes", "Too short"),
        ("Bob", "human", None, ""),
    ]
    assert [each["by"] for each in listed["requests"]] == ["ai:Bot"]
    last = ok(await doc.get("reviews", limit=1))
    earlier = ok(await doc.get("reviews", limit=1, before=last["next"]))
    assert (earlier["reviews"] + last["reviews"], earlier["next"]) == (listed["reviews"], None)


async def test_the_record_is_backed_up_and_still_reopens(start_server, either_store, tmp_path):
    server = await start_server()
    doc = await server.create(TEXT)
    fox, rat, gone = (
        await add(doc, "dog", "big fox"),
        await add(doc, "cat", "rat"),
        await add(doc, "hen"),
    )
    ok(await doc.op("suggestion.accept", markId=fox))
    ok(await doc.op("suggestion.reject", markId=rat))
    ok(await doc.op("comment.delete", markId=gone))
    ok(await doc.op("review.finish", verdict="approve"))
    before, reviews = await settled(doc), ok(await doc.get("reviews"))

    flags = [word for name, place in either_store.items() for word in (f"--{name}", place)]
    file = tmp_path / "backup"
    for command in (["backup", file, "--data", server.data], ["restore", file, "--force", *flags]):
        result = await asyncio.to_thread(CliRunner().invoke, main, list(map(str, command)))
        assert result.exit_code == 0, result.output
    copy = doc.on(await start_server(**either_store))
    after = await settled(copy)
    assert [m | {"anchor": 0} for m in after.values()] == [
        m | {"anchor": 0} for m in before.values()
    ]
    assert ok(await copy.get("reviews")) == reviews
    reopen = ({"type": "suggestion.reopen", "markId": id} for id in (fox, rat))
    assert (await batch(copy, reopen))["markdown"] == TEXT
    assert "A rat." in ok(await copy.op("suggestion.accept", markId=rat))["markdown"]


async def test_an_agent_has_the_record_over_mcp(server):
    doc = await server.create(TEXT)
    mark, link = await add(doc, "dog", "fox"), doc.url
    ok(await doc.op("suggestion.accept", markId=mark, by="Ann"))
    await succeeds(server, "reply", link=link, mark_id=mark, text="Thanks")
    await succeeds(server, "review", link=link, verdict="approve", text="Good")
    told = await succeeds(server, "read_record", link=link)
    assert 'reviewed (approve): "Good"' in told and "(accepted) settled by Ann" in told
    reply = (await settled(doc))[mark]["replies"][0]["id"]
    assert f'"Thanks" (replyId {reply})' in await succeeds(server, "read", link=link, mark_id=mark)
    await succeeds(server, "resolve", link=link, mark_id=mark, action="reopen")
    assert await doc.text() == TEXT
