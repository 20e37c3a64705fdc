"""A deleted document can be shown to a reviewer, who may give a verdict on it or restore it."""

from tests.support.documents import ok, refused
from tests.support.spaces import create_space


async def test_a_document_made_in_the_trash_is_never_in_the_tree_until_it_is_restored(server):
    space = await create_space(server, {"a.md": "Another."})
    made = ok(await space.post("documents", {"path": "a.md", "markdown": "Old.", "trashed": True}))
    assert await (await space.at("a.md")).text() == "Another."
    events = await space.events(types="entry")
    assert [each["type"] for each in events if each["slug"] == made["slug"]] == ["entry.deleted"]
    [trashed] = ok(await space.get("trash"))["entries"]
    assert (trashed["id"], trashed["slug"]) == (made["trashId"], made["slug"])
    ok(await space.post("restore", {"id": made["trashId"], "path": "b.md"}))
    assert await (await space.at("b.md")).text() == "Old."


async def test_a_trashed_document_takes_reviews_and_nothing_else(server):
    space = await create_space(server, {"a.md": "Old."})
    doc = await space.at("a.md")
    own, viewer = await doc.link("editor"), await space.link("viewer")
    ok(await space.post("delete", {"path": "a.md"}))
    ok(await doc.op("review.request"))
    ok(await doc.op("review.finish", verdict="changes"))
    assert (await space.events(types="review.finished"))[0]["slug"] == doc.slug
    mixed = [{"type": "review.request"}, {"type": "comment.add", "text": "?"}]
    refused(await doc.post("ops", {"operations": mixed}), 403, "IN_TRASH")
    assert (await own.op("review.request")).status_code in (403, 410)
    refused(await viewer.doc(doc.slug).op("review.request"), 403, "FORBIDDEN")
    assert ok(await doc.get("reviews"))["requests"] == []


async def test_it_awaits_review_only_if_that_was_asked_for_in_the_trash(start_server, either_store):
    space = await create_space(await start_server(**either_store))
    made = ok(await space.post("documents", {"path": "a.md", "markdown": "", "trashed": True}))
    ok(await space.doc(made["slug"]).op("review.request", text="May it go?"))
    [listed] = ok(await space.get("review"))["documents"]
    assert (listed["trashId"], listed["request"]) == (made["trashId"], "May it go?")

    ok(await space.post("restore", {"id": made["trashId"]}))
    [listed] = ok(await space.get("review"))["documents"]
    assert "trashId" not in listed
    ok(await space.post("delete", {"path": "a.md"}))
    assert ok(await space.get("review"))["documents"] == []
