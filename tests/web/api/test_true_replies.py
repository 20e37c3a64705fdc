"""What a reply or the record says of a write is what happened."""

import pytest

from tests.support.documents import ok, refused
from tests.web.operators.test_causes import search
from tests.web.operators.tools import OPERATOR_TOKEN

KEY = {"Idempotency-Key": "k"}
CHANGE = {"kind": "replace", "quote": "two", "content": "2"}


async def test_a_commenter_who_needed_to_be_an_editor_is_on_record_with_that_cause(start_server):
    server = await start_server(operator_token=OPERATOR_TOKEN)
    doc = await server.create("One two.")
    mark = ok(await doc.op("suggestion.add", **CHANGE))["markId"]
    ann = await doc.link("commenter", name="Ann")
    ok(await ann.op("suggestion.add", **CHANGE))
    refused(await ann.op("edit.apply", **CHANGE), 403, "FORBIDDEN")
    refused(await ann.op("suggestion.withdraw", markId=mark), 403, "FORBIDDEN")
    assert await search(server, "ann") == (["role-too-low"] * 2,) * 2


@pytest.mark.parametrize(
    ("quote", "content", "edited"),
    [
        ("می", "نمی", "من نمی\u200cروم"),
        ("می", "نمی\u200c", "من نمی\u200cروم"),
        ("می", "به ", "من به روم"),
        ("می\u200c", "ب", "من بروم"),
    ],
)
async def test_a_half_space_that_was_not_quoted_stays_in_its_word(server, quote, content, edited):
    change = {"kind": "replace", "quote": quote, "content": content}
    for op, fields in (
        ("edit.apply", change),
        ("suggestion.add", change | {"status": "accepted"}),
        ("text.replace", {"find": quote, "content": content}),
        ("rewrite.apply", {"changes": [{"find": quote, "replace": content}], "force": True}),
    ):
        doc = await server.create("من می\u200cروم")
        assert ok(await doc.op(op, **fields))["markdown"] == edited


async def test_a_suggestion_of_which_a_part_is_there_is_not_called_carried_out(server):
    doc = await server.create("Say hello.")
    first, second = [
        ok(await doc.op("suggestion.add", kind="replace", quote="hello", content=content))["markId"]
        for content in ("(hello)", "(hello, friend)")
    ]
    ok(await doc.op("suggestion.accept", markId=first))
    reply = await doc.op("suggestion.accept", markId=second)
    refused(reply, 409, "SUGGESTION_OUTDATED")
    assert "suggest again" in reply.json()["error"]


async def test_a_dry_run_shows_only_what_it_would_suggest(server):
    doc = await server.create("One two.")
    mark = ok(await doc.op("suggestion.add", **CHANGE))["markId"]
    reply = {"type": "comment.reply", "markId": mark, "text": "Why?"}
    modify = {"type": "suggestion.modify", "markId": mark, "content": "II"}

    async def diff(*ops):
        return ok(await doc.post("ops", {"operations": ops, "dryRun": True}))["diff"]

    assert await diff(reply) == []
    assert await diff(modify, reply) == [{"suggested": True, "removed": "two", "inserted": "II"}]
    assert await diff(modify, {"type": "suggestion.reject", "markId": mark}) == []


async def test_a_retry_has_its_text_for_as_long_as_its_link_may_read(server):
    doc = await server.create("One two.")
    link = await doc.link()
    first = ok(await link.op("edit.apply", KEY, **CHANGE))
    ok(await doc.request("PATCH", f"access-links/{link.link_id}", {"role": "viewer"}))
    assert ok(await link.op("edit.apply", KEY, **CHANGE)) == first

    ok(await doc.request("DELETE", f"access-links/{link.link_id}"))
    again = ok(await link.op("edit.apply", KEY, **CHANGE))
    assert again["revision"] == first["revision"]
    assert not again.keys() & {"markdown", "content", "marks"}
