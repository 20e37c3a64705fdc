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
    assert ok(await space.get("tree"))["awaiting"] == 1

    ok(await space.post("restore", {"id": made["trashId"]}))
    [listed] = ok(await space.get("review"))["documents"]
    assert "trashId" not in listed
    ok(await space.post("delete", {"path": "a.md"}))
    assert ok(await space.get("review"))["documents"] == []


async def test_a_restore_brings_back_the_deleted_files_that_its_documents_refer_to(
    start_server, either_store
):
    text = "![](../img/a.png) ![[b.png]] [c](../c.pdf) ![](../new.png) `![](../img/code.png)`"
    space = await create_space(await start_server(**either_store), {"docs/page.md": text})

    async def delete(path):
        return ok(await space.post("delete", {"path": path}))["id"]

    async def restore(trash_id, **options):
        reply = ok(await space.post("restore", {"id": trash_id, **options}))
        return sorted(each["path"] for each in reply["restored"])

    for path in ("img/a.png", "img/b.png", "img/code.png", "c.pdf", "new.png"):
        ok(await space.put(path, b"old"))
    for path in ("img", "c.pdf", "new.png"):
        await delete(path)
    ok(await space.put("new.png", b"new"))
    ok(await space.request("PUT", "files/c.pdf", data=b"newest", trashed="true"))
    assert sorted(await space.tree()) == ["docs/page.md", "new.png"]

    assert await restore(await delete("docs"), withFiles=False) == ["docs/page.md"]
    assert await restore(await delete("docs")) == [
        "c.pdf",
        "docs/page.md",
        "img/a.png",
        "img/b.png",
    ]
    for path, data in (("c.pdf", b"newest"), ("new.png", b"new"), ("img/a.png", b"old")):
        assert (await space.get(f"files/{path}")).content == data
    left = ok(await space.get("trash", contents="true"))["entries"]
    paths = sorted(each["path"] for entry in left for each in entry["contents"])
    assert paths == ["c.pdf", "img/code.png", "new.png"]
