"""A person's new name goes on the work that they list, if it is their link's."""

from tests.support.documents import ok, refused


async def test_a_new_name_reaches_only_the_callers_own_work(start_server, either_store):
    server = await start_server(**either_store)
    doc = await server.create("One two three.\n", by="Owner")
    link, other = await doc.link("commenter"), await doc.link("commenter")

    async def made(caller, op, by="Guest", **fields):
        return ok(await caller.op(op, by=by, **fields))["markId"]

    own = await made(link, "comment.add", quote="One", text="own")
    unlisted = await made(link, "comment.add", quote="One", text="unlisted")
    foreign = await made(other, "comment.add", quote="One", text="another link's")
    for caller, by in [(link, "Guest"), (link, "Neighbour"), (other, "Guest")]:
        await made(caller, "comment.reply", by, markId=foreign, text="Yes")
    taken = await made(link, "suggestion.add", kind="replace", quote="two", content="2")
    ok(await doc.op("suggestion.accept", markId=taken))
    ok(await doc.post("versions", {"name": "Before"}))

    reviewers = [(link, "Guest"), (link, "Neighbour"), (other, "Guest")]
    reviews = [ok(await caller.op("review.finish", by=by))["eventId"] for caller, by in reviewers]
    ok(await link.op("review.finish", by="Guest"))

    body = {"by": "Writer", "formerly": ["Guest"], "markIds": [own, foreign, taken, "gone"]}
    body["reviewIds"] = reviews
    agent = await doc.link(kind="agent")
    refused(await agent.post("authors/rename", body), 403, "FORBIDDEN")
    nameless = refused(await link.post("authors/rename", body | {"by": ""}), 400, "INVALID_REQUEST")
    assert nameless["field"] == "by"
    assert ok(await link.post("authors/rename", body))["marks"] == 3

    marks = (await doc.state())["marks"]
    assert [marks[each]["by"] for each in (own, unlisted, foreign)] == ["Writer", "Guest", "Guest"]
    assert [reply["by"] for reply in marks[foreign]["replies"]] == ["Writer", "Neighbour", "Guest"]
    assert ok(await doc.get("marks", status="settled"))["marks"][taken]["by"] == "Writer"
    listed = ok(await doc.get("reviews"))["reviews"]
    assert [review["by"] for review in listed] == ["Writer", "Neighbour", "Guest", "Guest"]
    spans = ok(await doc.get("authors"))["spans"]
    assert [span["text"] for span in spans if span["by"] == "Writer"] == ["2"]
    names = {name for each in ok(await doc.get("versions"))["versions"] for name in each["authors"]}
    assert "Writer" in names
    assert "Guest" not in names

    revision = (await doc.state())["revision"]
    assert ok(await link.post("authors/rename", body))["marks"] == 0
    assert (await doc.state())["revision"] == revision
