"""`mark.attach` puts an orphan on other words."""

from tests.support.documents import ok, refused
from tests.web.api.tools import succeeds

TEXT = "# Pets\n\nA cat sleeps here.\n\n# Farm\n\nA **brown** hen and a goat.\n"


async def orphaned(server, type, **fields):
    doc = await server.create(TEXT)
    author = await doc.link("commenter", kind="agent")
    mark = ok(await author.op(type, quote="cat", **fields))["markId"]
    refusal = refused(await doc.op("mark.attach", markId=mark, quote="hen"), 400, "INVALID_REQUEST")
    assert "not orphaned" in refusal["error"]
    ok(await doc.op("text.replace", find="A cat sleeps here.", content="None."))
    return doc, author, mark


async def test_its_author_or_an_editor_attaches_a_comment_and_it_forgets_its_old_words(server):
    doc, author, mark = await orphaned(server, "comment.add", text="Whose?")
    other = await doc.link("commenter")
    refused(await other.op("mark.attach", markId=mark, quote="hen"), 403, "FORBIDDEN")
    refused(await author.op("mark.attach", markId=mark), 400, "INVALID_REQUEST")
    refused(await author.op("mark.attach", markId=mark, quote="owl"), 409, "ANCHOR_NOT_FOUND")
    attach = {"type": "mark.attach", "markId": mark, "quote": "hen"}
    await succeeds(server, "apply", link=author.url, operations=[attach])
    event = ok(await doc.get("events/pending"))["events"][-1]
    assert (event["type"], event["data"]["markId"]) == ("mark.attached", mark)
    ok(await doc.op("document.set", content=TEXT.replace("hen", "duck")))
    assert (await doc.state())["marks"][mark]["orphaned"]
    shown = ok(await doc.op("mark.attach", markId=mark, quote="goat"))["marks"][mark]
    assert (shown["quote"], shown["source"], shown["orphaned"]) == ("goat", "goat", False)


async def test_an_attached_suggestion_changes_its_new_words_for_who_has_seen_them(server):
    doc, author, mark = await orphaned(server, "suggestion.add", kind="replace", content="fox")
    seen = (await doc.state())["revision"]
    now = ok(await author.op("mark.attach", markId=mark, quote="brown hen"))["revision"]
    refused(await doc.op("suggestion.accept", markId=mark, baseRevision=seen), 409, "STALE_BASE")
    ok(await doc.op("suggestion.accept", markId=mark, baseRevision=now))
    assert (await doc.text()).endswith("A fox and a goat.\n")


async def test_a_rule_against_making_a_mark_holds_for_attaching_one(server):
    doc, author, mark = await orphaned(server, "comment.add", text="Whose?")
    rules = [{"id": "quiet", "section": "Farm", "ops": ["comment.add"]}]
    ok(await doc.request("PUT", "policy", {"rules": rules}))
    refused(await author.op("mark.attach", markId=mark, quote="hen"), 403, "POLICY_DENIED")
    ok(await author.op("mark.attach", markId=mark, quote="None"))
