"""A save that follows a revert."""

import pytest

from tests.support.documents import ok

TEXT = "Reads last five minutes.\n\n| ttl | 300 |\n"


@pytest.mark.parametrize(("reverts", "words"), [(True, "two"), (False, "five two")])
async def test_a_second_try_replaces_reverted_words_but_not_typed_ones(
    server, open_file, reverts, words
):
    opened = await open_file(TEXT, server)
    opened.path.write_text(first := TEXT.replace("five", "ten").replace("300", "600"))
    await opened.reads(first)
    change = ok(await opened.doc.get("changes"))["changes"][0]
    if reverts:
        ok(await opened.doc.op("change.revert", changeId=change["id"]))
    else:
        ok(await opened.doc.op("text.replace", find="ten", content="five"))
    await opened.holds(first.replace("ten", "five"))

    opened.path.write_text(second := first.replace("ten", "two"))

    await opened.reads(first.replace("ten", words))
    assert ("Both" in opened.said()) != reverts
    if reverts:
        assert "older copy" not in opened.said()
        change = ok(await opened.doc.get("changes"))["changes"][0]
        assert (change["before"], change["after"]) == ("five", "two")
        opened.path.write_text(third := second.replace("two", "six"))
        await opened.reads(third)
