"""An accept puts in what its sender read, once."""

import pytest

from tests.support.clients import Client
from tests.support.documents import ok, refused


async def suggested(doc, quote, content, kind="replace"):
    return ok(await doc.op("suggestion.add", kind=kind, quote=quote, content=content))["markId"]


def base(state, form):
    return {
        "baseRevision": state["revision"],
        "baseToken": state["mutationBase"]["token"],
        "baseUpdatedAt": state["updatedAt"],
    }.get(form)


@pytest.mark.parametrize("form", ["baseRevision", "baseToken", "baseUpdatedAt"])
async def test_a_suggestion_modified_since_it_was_read_is_not_accepted(server, form):
    doc = await server.create("Pay 10 now. Sign here.")
    changed, same = await suggested(doc, "10", "12"), await suggested(doc, "here", "below")
    read = {form: base(await doc.state(), form)}
    await server.restart()
    ok(await doc.op("suggestion.modify", markId=changed, content="9000"))
    ok(await doc.op("comment.reply", markId=same, text="A reply changes nothing."))
    ok(await doc.op("edit.apply", kind="insert", quote="now", content=", please"))
    await server.restart()

    body = refused(await doc.op("suggestion.accept", markId=changed, **read), 409, "STALE_BASE")
    assert (body["markId"], body["content"]) == (changed, "9000")
    ok(await doc.op("suggestion.accept", markId=same, **read))
    ok(await doc.op("suggestion.accept", markId=changed, **{form: base(await doc.state(), form)}))
    assert await doc.text() == "Pay 9000 now, please. Sign below."


@pytest.mark.parametrize(
    ("proposals", "result"),
    [
        ([("on Friday", "on Friday.")] * 3, "Due on Friday.\n"),
        ([("Friday", ".", "insert")] * 2, "Due on Friday.\n"),
        ([("Friday", ".", "insert"), ("on Friday", "by Friday.")], "Due on Friday.\n"),
        ([("Due", "Not Due")] * 2, "Not Due on Friday\n"),
        ([("Friday", "**Friday**")] * 2, "Due on **Friday**\n"),
    ],
)
async def test_the_same_addition_from_several_agents_lands_once(server, proposals, result):
    doc = await server.create("Due on Friday\n")
    first, *others = [await suggested(doc, *proposal) for proposal in proposals]
    accept_all = [{"type": "suggestion.accept", "markId": mark} for mark in (first, *others)]
    body = refused(await doc.post("ops", {"operations": accept_all}), 409, "SUGGESTION_OUTDATED")
    assert body["opIndex"] == 1

    marks = ok(await doc.op("suggestion.accept", markId=first))["marks"]
    for other in others:
        assert marks[other]["outdated"]
        refused(await doc.op("suggestion.accept", markId=other), 409, "SUGGESTION_OUTDATED")
    assert await doc.text() == result


async def test_an_addition_that_a_person_has_typed_meanwhile_is_outdated(server):
    doc = await server.create("Due on Friday")
    mark = await suggested(doc, "on Friday", "on Friday.")
    async with Client(doc) as typist:
        await typist.type(".")
        await typist.saved()
        refused(await doc.op("suggestion.accept", markId=mark), 409, "SUGGESTION_OUTDATED")
        await typist.type("", at=len("Due on Friday"), deleted=1)
        await typist.saved()
    assert ok(await doc.op("suggestion.accept", markId=mark))["markdown"] == "Due on Friday."


async def test_different_additions_and_a_doubled_letter_are_all_accepted(server):
    doc = await server.create("It may ocur")
    proposals = [("may o", "c"), ("may", " well"), ("may", " very")]
    for mark in [await suggested(doc, *proposal, "insert") for proposal in proposals]:
        ok(await doc.op("suggestion.accept", markId=mark))
    assert await doc.text() == "It may very well occur"
