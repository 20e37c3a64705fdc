"""Creating, reading and marking up a document over HTTP."""

import asyncio

import pytest

from tests.support.documents import Doc, ok, refused
from tests.support.faults import sql


async def upload(server, content, content_type="text/markdown", **params):
    headers = {"Content-Type": content_type}
    return await server.http.post("/documents", content=content, headers=headers, params=params)


async def download(server, path):
    return await server.http.get(path, headers={"Accept": "text/markdown"})


@pytest.mark.parametrize(
    ("content", "charset"),
    [
        ("# Café\nb".encode(), ""),
        ("\ufeff# Café\r\nb".encode(), ""),
        ("# Café\r\nb".encode("utf-16"), ""),
        ("# Café\nb".encode("cp1252"), "; charset=windows-1252"),
    ],
)
async def test_a_file_comes_back_byte_for_byte(server, content, charset):
    made = ok(await upload(server, content, "text/markdown" + charset))
    await server.restart()
    assert (await download(server, made["tokenPath"])).content == content
    state = await Doc(server, made["slug"], made["accessToken"], made["ownerSecret"]).state()
    assert (state["markdown"], state["title"]) == ("# Café\nb", "Café")


@pytest.mark.parametrize(
    ("content", "content_type", "code", "cause"),
    [
        ("é".encode("cp1252"), "text/markdown", "INVALID_REQUEST", "not UTF-8"),
        (b'{"title": "a"}', "application/json", "MISSING_MARKDOWN", "`markdown` is missing"),
        (b'{"markdown": 1}', "application/json", "INVALID_REQUEST", "`markdown`"),
        (b'{"markdown": "\\ud83d"}', "application/json", "INVALID_REQUEST", "surrogate"),
        (b'{"markdown": "", "role": "owner"}', "application/json", "INVALID_REQUEST", "`role`"),
        (b'{"markdown"', "application/json", "INVALID_REQUEST", "not valid JSON"),
    ],
)
async def test_a_bad_creation_names_its_cause(server, content, content_type, code, cause):
    assert cause in refused(await upload(server, content, content_type), 400, code)["error"]
    assert sql(server, "SELECT * FROM documents") == []
    ok(await upload(server, b'{"markdown": ""}', "application/json"))


async def test_the_api_key_guards_creation_and_nothing_else(start_server):
    server = await start_server(api_key="the-key")

    async def create(key):
        headers = {"Authorization": f"Bearer {key}"}
        return await server.http.post("/documents", json={"markdown": "a"}, headers=headers)

    refused(await create("another"), 401, "UNAUTHORIZED")
    made = ok(await create("the-key"))
    assert (await download(server, made["tokenPath"])).text == "a"
    refused(await download(server, made["url"] + "?token=the-key"), 401, "UNAUTHORIZED")


async def test_retries_get_the_same_secrets_and_the_store_holds_none(server):
    key = {"Idempotency-Key": "once"}

    def create(markdown):
        return server.http.post("/documents", json={"markdown": markdown}, headers=key)

    first, second = map(ok, await asyncio.gather(create("a"), create("a")))
    doc = Doc(server, first["slug"], first["ownerSecret"], first["ownerSecret"])
    link = ok(await doc.post("access-links", {"role": "viewer"}, key))
    await server.restart()

    assert first == second == ok(await create("a"))
    assert ok(await doc.post("access-links", {"role": "viewer"}, key)) == link
    refused(await create("b"), 409, "IDEMPOTENCY_KEY_REUSED")
    assert await doc.with_token(link["token"]).text() == "a"
    stored = b"".join(path.read_bytes() for path in server.data.glob("coedit.db*"))
    assert doc.slug.encode() in stored
    assert not any(t.encode() in stored for t in (doc.token, first["accessToken"], link["token"]))


async def test_marks_given_at_creation_are_placed_by_their_quotes(server):
    thread = [{"by": "ai:b", "text": "yes"}]
    marks = {
        "m1": {"kind": "comment", "by": "ai:a", "quote": "cat", "text": "hi", "thread": thread},
        "m2": {"kind": "replace", "quote": "dog", "content": "fox"},
    }
    doc = await server.create("😀 cat and dog", marks=marks)
    assert (await doc.state())["marks"]["m1"]["replies"][0]["by"] == "ai:b"
    assert ok(await doc.op("suggestion.accept", markId="m2"))["markdown"] == "😀 cat and fox"

    missing = await server.http.post("/documents", json={"markdown": "cat", "marks": marks})
    assert refused(missing, 409, "ANCHOR_NOT_FOUND")["markId"] == "m2"


async def test_a_thread_and_its_flags_survive_a_restart(server):
    doc = await server.create("one two three")
    comment = ok(await doc.op("comment.add", quote="one", text="why?"))["markId"]
    suggestion = ok(await doc.op("suggestion.add", kind="delete", quote="two three"))["markId"]
    ok(await doc.op("comment.reply", markId=comment, text="because", by="Writer"))
    ok(await doc.op("comment.resolve", markId=comment))
    ok(await doc.op("edit.apply", kind="delete", quote="one two "))
    marks = (await doc.state())["marks"]
    await server.restart()

    assert (await doc.state())["marks"] == marks
    assert (marks[comment]["orphaned"], marks[comment]["resolved"]) == (True, True)
    assert (marks[suggestion]["orphaned"], marks[suggestion]["outdated"]) == (False, True)
    refused(await doc.op("suggestion.accept", markId=suggestion), 409, "SUGGESTION_OUTDATED")
    assert list(ok(await doc.op("suggestion.reject", markId=suggestion))["marks"]) == [comment]


async def test_replace_keeps_the_marks_that_still_have_their_words(server):
    doc = await server.create("a secret, and a cat")
    kept = ok(await doc.op("comment.add", quote="cat", text="which?"))["markId"]
    lost = ok(await doc.op("comment.add", quote="and", text="or?"))["markId"]
    ok(await doc.post("replace", {"markdown": "the cat"}))
    await server.restart()

    marks = (await doc.state())["marks"]
    assert (marks[kept]["startRel"], marks[kept]["orphaned"]) == ("char:4", False)
    assert marks[lost]["orphaned"]
    assert sql(server, "SELECT revision FROM versions") == [(4,)]
    assert server.logs("run started")[-1]["cause"] == "replace"


async def test_delete_erases_the_content_and_its_retry_gets_the_first_answer(server):
    doc, other = await server.create("words"), await server.create("other words")
    ok(await doc.op("comment.add", quote="words", text="note"))
    key = {"Idempotency-Key": "once"}
    first = ok(await doc.request("DELETE", "", headers=key))
    await server.restart()

    assert ok(await doc.request("DELETE", "", headers=key)) == first
    refused(await doc.get("state"), 410, "GONE")
    for table in ("snapshots", "projections", "versions"):
        assert sql(server, f"SELECT slug FROM {table}") == [(other.slug,)]
    assert sql(server, "SELECT * FROM marks") == []


async def test_a_dry_run_that_would_be_a_real_write_is_refused(server):
    doc = await server.create("One cat.")
    comment, cut = {"type": "comment.add", "text": "Hm"}, [{"op": "delete", "find": "cat"}]
    for reply in (
        await doc.post("replace", {"markdown": "Gone.", "dryRun": True}),
        await doc.post("delete", {"dryRun": True}),
        await server.http.post("/documents", json={"markdown": "", "dryRun": True}),
        await doc.post("ops", {"operations": [comment | {"dryRun": True}]}),
        await doc.request("POST", "ops", comment, dryRun="true"),
        await doc.post("v3/edit", {"operations": cut, "dry_run": True}),
    ):
        assert reply.status_code == 400
        assert "`dryRun`" in reply.text
    ok(await doc.post("v3/edit", {"operations": cut, "dryRun": True}))
    assert (await doc.state())["revision"] == 1
    ok(await doc.post("replace", {"markdown": "Gone.", "dryRun": False}))
    assert await doc.text() == "Gone."


async def test_a_name_is_kept_wherever_it_is_given(server):
    doc = await server.create("One cat.")
    comment = {"type": "comment.add", "text": "Hm"}
    change = {"type": "suggestion.add", "kind": "delete", "quote": "cat"}
    ok(await doc.post("ops", {"operations": [op | {"by": "ai:Zoë"} for op in (comment, change)]}))
    for encoding in ("utf-8", "latin-1"):
        ok(await doc.post("ops", comment, {"X-Agent-Id": "Zoë".encode(encoding)}))
    two_names = {"by": "ai:a", "operations": [comment, comment | {"by": "ai:b"}]}
    body = refused(await doc.post("ops", two_names), 400, "INVALID_REQUEST")
    assert (body["field"], body["opIndex"]) == ("by", 1)
    assert [mark["by"] for mark in (await doc.state())["marks"].values()] == ["ai:Zoë"] * 4


async def test_a_token_in_the_place_of_the_slug_is_not_logged(server):
    doc = await server.create("One cat.")
    swapped = Doc(server, doc.token, doc.slug, doc.slug)
    refused(await swapped.op("comment.add", text="Hm"), 404, "NOT_FOUND")
    refused(await doc.with_token("x").op("comment.add", text="Hm"), 401, "UNAUTHORIZED")
    assert [line["slug"] for line in server.logs("mutation refused")] == [None, doc.slug]


async def test_a_state_makes_a_copy_with_its_marks_in_place(server):
    doc = await server.create("🐈 A red cat and a red dog.")
    second = {"anchor": "red", "occurrence": 1}
    ok(await doc.op("suggestion.add", kind="replace", target=second, content="tan", text="Why"))
    (mark_id,) = (await doc.state())["marks"]
    ok(await doc.op("comment.reply", markId=mark_id, text="Because"))
    state = await doc.state()
    copy = await server.create(state["markdown"], marks=state["marks"])
    (mark,) = (await copy.state())["marks"].values()
    assert (mark["text"], [reply["text"] for reply in mark["replies"]]) == ("Why", ["Because"])
    ok(await copy.op("suggestion.accept", markId=mark["id"]))
    assert await copy.text() == "🐈 A red cat and a tan dog."


async def test_a_replace_and_a_restore_honour_a_base(server):
    doc = await server.create("One cat.")
    version = ok(await doc.post("versions", {"name": "First"}))["id"]
    for route in (f"versions/{version}/restore", "replace"):
        read = (await doc.state())["revision"]
        now = ok(await doc.op("edit.apply", kind="replace", quote="cat", content="dog"))["revision"]
        stale = await doc.post(route, {"markdown": "One cat.", "baseRevision": read})
        assert refused(stale, 409, "STALE_BASE")["latestRevision"] == now
        assert await doc.text() == "One dog."
        ok(await doc.post(route, {"markdown": "One cat.", "baseRevision": now}))
        assert await doc.text() == "One cat."
