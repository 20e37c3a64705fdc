"""Suggestions of several parts, and moves, are settled whole."""

from itertools import product

import pytest

from tests.support.documents import ok, refused

TEXT = "A cat and a dog.\n\nThe cat sleeps.\n"
A, B, C = "## A\n\nIt is 10.\n\nSame.", "## B\n\nIt is 10.", "## C\n\nEnd."
SECTIONS = f"{A}\n\n{B}\n\n{C}\n"
TABLE = "| a | b |\n|---|---|\n| 1 | 2 |\n| 3 | 4 |\n"


def part(quote, content, group="g", kind="replace"):
    op = {"type": "suggestion.add", "kind": kind, "quote": quote, "content": content}
    return op | {"group": group}


async def send(doc, *operations, **more):
    return await doc.post("ops", {"operations": list(operations), **more})


async def suggest(doc, *operations):
    return [result["markId"] for result in ok(await send(doc, *operations))["results"]]


async def placed(doc):
    state = await doc.state()
    return {
        mark["id"]: tuple(int(mark[end].removeprefix("char:")) for end in ("startRel", "endRel"))
        for mark in state["marks"].values()
    }


@pytest.mark.parametrize("verb", ["accept", "reject", "withdraw"])
async def test_any_part_settles_its_group_and_nothing_else(server, verb):
    doc = await server.create(TEXT)
    first, other, last = await suggest(
        doc, part("A cat", "A fox"), part("dog", "hen", "h"), part("The cat", "The fox")
    )
    (later,) = await suggest(doc, part("sleeps", "naps"))
    marks = (await doc.state())["marks"]
    assert [marks[each].get("group") for each in (first, other, last)] == [first, None, first]
    assert ok(await doc.op(f"suggestion.{verb}", markId=last))["marks"].keys() == {other, later}
    assert await doc.text() == (TEXT.replace("cat", "fox") if verb == "accept" else TEXT)
    marks = ok(await doc.op("suggestion.reopen", markId=first))["marks"]
    assert marks.keys() == {first, other, last, later} and await doc.text() == TEXT
    ok(await doc.op("suggestion.reject", markId=first))
    ok(await doc.op("comment.delete", markId=first))
    assert ok(await doc.get("marks?status=settled"))["marks"] == {}


async def test_parts_that_touch_are_taken_back_to_the_same_bytes(server):
    words = "aa", "bb", "cc"
    doc = await server.create(text := "".join(words))
    for kinds in product(("delete", "insert", "replace"), repeat=3):
        parts = [
            part(word, None if kind == "delete" else word.upper(), kind=kind)
            for word, kind in zip(words, kinds, strict=True)
        ]
        ids = await suggest(doc, parts[2], parts[0], parts[1])
        before = await placed(doc)
        ok(await doc.op("suggestion.accept", markId=ids[0]))
        ok(await doc.op("suggestion.reopen", markId=ids[1]))
        assert (await doc.text(), await placed(doc)) == (text, before), kinds
        ok(await doc.op("suggestion.reject", markId=ids[2]))


async def test_no_part_is_taken_back_while_another_has_been_retyped(server):
    doc = await server.create(TEXT)
    first, last = await suggest(doc, part("dog", "hen"), part("sleeps", "naps"))
    ok(await doc.op("suggestion.accept", markId=first))
    ok(await doc.op("text.replace", find="naps", content="eats"))
    refusal = refused(await doc.op("suggestion.reopen", markId=first), 409, "SUGGESTION_OUTDATED")
    assert refusal["markId"] == last and "hen" in await doc.text()


async def test_a_batch_may_name_every_part_but_not_with_two_verdicts(server):
    doc = await server.create(TEXT)
    ids = await suggest(doc, part("dog", " too", kind="insert"), part("dog", "hen"))
    accepts = [{"type": "suggestion.accept", "markId": each} for each in ids]
    reject = {"type": "suggestion.reject", "markId": ids[1]}
    refused(await send(doc, accepts[0], reject), 404, "NOT_FOUND")
    ok(await send(doc, *accepts))
    assert await doc.text() == TEXT.replace("dog", "hen too")


async def test_no_part_is_accepted_while_another_is_outdated_or_unseen(server):
    doc = await server.create(TEXT)
    first, last = await suggest(doc, part("dog", "hen"), part("sleeps", "naps"))
    seen = (await doc.state())["revision"]
    ok(await doc.op("suggestion.modify", markId=last, content="dozes"))
    accept = {"type": "suggestion.accept", "markId": first}
    refused(await send(doc, accept, baseRevision=seen), 409, "STALE_BASE")
    ok(await doc.op("text.replace", find="sleeps", content="eats"))
    assert refused(await send(doc, accept), 409, "SUGGESTION_OUTDATED")["markId"] == last
    ok(await doc.op("text.replace", find="eats", content="sleeps"))
    ok(await send(doc, accept))
    assert await doc.text() == "A cat and a hen.\n\nThe cat dozes.\n"


async def test_a_group_that_could_never_be_accepted_is_refused(server):
    doc = await server.create(f"{TEXT}\n{TABLE}")
    overlapping = part("a dog", "one hen"), part("dog.", "owl!")
    assert refused(await send(doc, *overlapping), 400, "INVALID_REQUEST")["field"] == "group"
    refused(await send(doc, part("dog", "x") | {"status": "accepted"}), 400, "INVALID_REQUEST")
    cells = zip(TABLE.splitlines(), (" c |", "---|", " x |", " y |"), strict=True)
    column = [part(row, row + cell) for row, cell in cells]
    refused(await send(doc, column[0], column[2]), 400, "INVALID_REQUEST")
    ok(await doc.op("suggestion.accept", markId=(await suggest(doc, *column))[0]))
    assert (await doc.text()).endswith("| c |\n|---|---|---|\n| 1 | 2 | x |\n| 3 | 4 | y |\n")


def move(what, position, to):
    what, to = ({"section": each[1:]} if each[0] == "§" else {"quote": each} for each in (what, to))
    return {"type": "suggestion.move", **what, "to": to, "position": position}


MOVES = [
    (SECTIONS, move("§A", "after", "§C"), f"{B}\n\n{C}\n\n{A}\n"),
    (SECTIONS, move("§C", "before", "§A"), f"{C}\n\n{A}\n\n{B}\n"),
    (SECTIONS, move("§B", "before", "§A"), f"{B}\n\n{A}\n\n{C}\n"),
    ("One.\n\nTwo é😀.\n\nSix.", move("Two é😀.", "after", "Six."), "One.\n\nSix.\n\nTwo é😀."),
    ("One. Two. Six.\n", move("One.", "after", "Six."), "Two. Six. One.\n"),
    ("One. **Two.** Six.\n", move("Two.", "before", "One."), "**Two.** One. Six.\n"),
    ("One.\nTwo.\nSix.\n", move("Two.", "after", "Six."), "One.\nSix.\nTwo.\n"),
    ("甲。乙。丙。\n", move("甲。", "after", "丙。"), "乙。丙。甲。\n"),
    ("One. Two.\n\n# H\n", move("One.", "after", "§H"), "Two.\n\n# H\n\nOne.\n"),
    ("- a\n  - x\n- b\n- c\n", move("a", "after", "b"), "- b\n- a\n  - x\n- c\n"),
    ("- a\n- b\n- c\n\nEnd.\n", move("- c", "before", "a"), "- c\n- a\n- b\n\nEnd.\n"),
    (TABLE, move("| 3 | 4 |", "before", "1"), "| a | b |\n|---|---|\n| 3 | 4 |\n| 1 | 2 |\n"),
]


async def test_a_move_is_one_suggestion_and_leaves_the_structure_whole(server):
    for text, op, result in MOVES:
        doc = await server.create(text)
        (made,) = await suggest(await doc.link("commenter"), op)
        marks = (await doc.state())["marks"]
        assert [(each["group"], each["outdated"]) for each in marks.values()] == [(made, False)] * 2
        assert await doc.text() == text
        before = await placed(doc)
        for accepted, reopened in (marks, reversed(marks)):
            assert ok(await doc.op("suggestion.accept", markId=accepted))["marks"] == {}
            assert await doc.text() == result
            ok(await doc.op("suggestion.reopen", markId=reopened))
            assert (await doc.text(), await placed(doc)) == (text, before)


async def test_a_move_takes_along_its_marks_and_what_was_edited_since(server):
    doc = await server.create(SECTIONS)
    ten = {"anchor": "10", "occurrence": 0}
    comment = ok(await doc.op("comment.add", target=ten, text="Sure?"))["markId"]
    inner, moved = await suggest(doc, part("Same", "Other", None), move("§A", "after", "§B"))
    ok(await doc.op("edit.apply", kind="insert", quote="Same.", content=" More."))
    ok(await doc.op("text.replace", find="It is", content="It was"))
    edited, before = await doc.text(), await placed(doc)
    ok(await send(doc, *({"type": "suggestion.accept", "markId": each} for each in (moved, inner))))
    text = await doc.text()
    assert text == f"{B}\n\n## A\n\nIt was 10.\n\nOther. More.\n\n{C}\n"
    assert await placed(doc) == {comment: (text.rindex("10"), text.rindex("10") + 2)}
    ok(await send(doc, *({"type": "suggestion.reopen", "markId": each} for each in (inner, moved))))
    after = await placed(doc)
    assert await doc.text() == edited
    assert (after[comment], after[inner]) == (before[comment], before[inner])


async def test_a_move_whose_goal_is_deleted_loses_nothing(server):
    doc = await server.create(SECTIONS)
    (made,) = await suggest(doc, move("§A", "after", "§C"))
    ok(await doc.op("text.replace", find=f"\n\n{C}", content=""))
    refused(await doc.op("suggestion.accept", markId=made), 409, "SUGGESTION_OUTDATED")
    refused(await doc.op("suggestion.modify", markId=made, content="x"), 400, "INVALID_REQUEST")
    assert ok(await doc.op("suggestion.reject", markId=made))["marks"] == {}
    assert await doc.text() == f"{A}\n\n{B}\n"


async def test_a_move_that_makes_no_sense_is_refused_with_its_cause(server):
    doc = await server.create(
        f"{SECTIONS}\n{TABLE}\nSee *this one* now.\n\n- Up. Down.\n- In. Out.\n"
    )
    for op, cause in [
        (move("§A", "before", "Same."), "inside the passage"),
        (move("See this", "after", "End."), "*this one*"),
        (move("Down.\n- In.", "after", "End."), "whole items"),
        (move("- Up.", "after", "End."), "whole items"),
        (move("§A", "before", "§B"), "already"),
        (move("§B", "after", "§A"), "already"),
        (move("| 1 | 2 |", "after", "Same."), "break a table"),
        (move("10.\n\nSame.", "after", "End."), "whole blocks"),
        (move("§A", "after", "§B") | {"quote": "Same."}, "either a target"),
        (move("§A", "after", "§B") | {"to": {}}, "`to` needs"),
    ]:
        assert cause in refused(await send(doc, op), 400, "INVALID_REQUEST")["error"]
    lost = refused(await send(doc, move("§A", "after", "owl")), 409, "ANCHOR_NOT_FOUND")
    assert lost["field"] == "to"
    assert await placed(doc) == {}
