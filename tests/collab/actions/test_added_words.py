"""A suggestion is outdated by the words that it adds, and not by others that start like them."""

import pytest

from tests.support.documents import ok, refused


@pytest.mark.parametrize(
    ("text", "quote", "content", "edit", "accepted"),
    [
        ("It is good idea.", "It is", "It is a", ("good", "awful"), "It is a awful idea."),
        ("Ship soon.", "Ship", "Ship on", ("soon", "only Friday"), "Ship on only Friday."),
        ("- a\n", "a", "a\n- item 1", ("a", "a\n- item 12"), "- a\n- item 1\n- item 12\n"),
        ("Wash dog.", "dog", "the dog", ("Wash", "Bathe"), "Bathe the dog."),
        ("Он там.", "Он", "Он не", ("там", "несёт"), "Он не несёт."),
    ],
)
async def test_part_of_another_word_is_not_what_it_adds(
    server, text, quote, content, edit, accepted
):
    doc = await server.create(text)
    change = {"kind": "replace", "quote": quote, "content": content}
    mark, twin = [ok(await doc.op("suggestion.add", **change))["markId"] for _ in range(2)]
    ok(await doc.op("edit.apply", kind="replace", quote=edit[0], content=edit[1]))
    ok(await doc.op("suggestion.accept", markId=mark))
    refused(await doc.op("suggestion.accept", markId=twin), 409, "SUGGESTION_OUTDATED")
    assert await doc.text() == accepted


@pytest.mark.parametrize(
    ("text", "quote", "content", "accepted"),
    [
        ("An adress.", "ad", "d", "An address."),
        ("调用接口。", "调用", " API 的", "调用 API 的接口。"),
    ],
)
async def test_what_is_added_inside_a_word_lands_once(server, text, quote, content, accepted):
    doc = await server.create(text)
    change = {"kind": "insert", "quote": quote, "content": content}
    mark, twin = [ok(await doc.op("suggestion.add", **change))["markId"] for _ in range(2)]
    ok(await doc.op("suggestion.accept", markId=mark))
    refused(await doc.op("suggestion.accept", markId=twin), 409, "SUGGESTION_OUTDATED")
    assert await doc.text() == accepted
