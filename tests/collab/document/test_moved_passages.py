"""Passages that one write moves: their marks, and taking the move back."""

import pytest
from pycrdt import UndoManager

from tests.collab.document.test_following import COSTS, RISKS, comment, is_on, place, set_text
from tests.collab.document.test_tracking import changes, settle, swap, tracked, type_at
from tests.support.clients import Client
from tests.support.documents import ok, refused
from tests.web.filesync.opening import OpenFile

ROWS = (
    "| Types | `UpperCamelCase` |\n",
    "| Functions | `snake_case` |\n",
    "| Static variables | `SCREAMING_SNAKE_CASE` |\n",
    "| Lifetimes | short, lowercase: `'a` |\n",
)
ITEMS = (
    "- Ask Types to come\n",
    "- Ask Functions to go\n",
    "- Ask Static to stay\n",
    "- Lifetimes\n",
)


@pytest.mark.parametrize("way", ["save", "text.replace"])
async def test_reordered_rows_and_items_keep_their_comments(server, tmp_path, way):
    def text_of(order):
        rows, items = ("".join(lines[int(at)] for at in order) for lines in (ROWS, ITEMS))
        steps = "".join(f"{n}. Tell group {at} about the party\n" for n, at in enumerate(order, 1))
        table = f"| Item | Convention |\n|---|---|\n{rows}"
        return f"{table}\nAnd so:\n\n{items}\nThen:\n\n{steps}\nEnd.\n"

    async def commented():
        state = await doc.state()
        lines, marks = state["markdown"].splitlines(), state["marks"].values()
        lines = [line.lstrip("0123456789") for line in lines]
        return {m["id"]: not m["orphaned"] and (lines[m["line"] - 1], m["source"]) for m in marks}

    (file := tmp_path / "notes.md").write_text(text_of("0123"))
    opened = await OpenFile(file, tmp_path / "opened", server.url).start()
    doc = opened.doc
    for words in ("Types", "Functions", "Static", "Lifetimes"):
        await comment(doc, words), await comment(doc, words, 1)
    for at in range(3):
        await comment(doc, "Ask", at), await comment(doc, "party", at)
    await comment(doc, "snake_case")
    before = await commented()
    for order in ("3210", "1320", "2031", "0123", "2031", "2013", "1023"):
        if way == "save":
            file.write_text(text_of(order))
            await opened.reads(text_of(order))
        else:
            ok(await doc.op(way, find=await doc.text(), content=text_of(order)))
        assert await commented() == before, order
    await opened.stop()


SENTENCE = "Each of the teams gets 10 days to prepare, and must tell the office when it is ready."


@pytest.mark.parametrize(
    "new",
    [
        SENTENCE.replace("gets", "now has"),
        SENTENCE.replace("days", "working days").replace("Each of the teams", "Each team"),
        SENTENCE.replace("10 days to prepare, and ", "10\nweeks to prepare, and "),
    ],
)
async def test_a_few_words_follow_a_passage_that_is_moved_and_reworded(server, new):
    doc = await server.create(f"{SENTENCE}\n\n{RISKS}{COSTS}")
    marks = {words: await comment(doc, words) for words in ("10", "prepare", "office")}
    await set_text(doc, f"{RISKS}{COSTS}We need 10 chairs to prepare the office.\n\n{new}\n")
    text = await doc.text()
    for words, mark in marks.items():
        assert await place(doc, mark) == (text.rindex(words), words)


TWIN = SENTENCE.replace("teams gets", "guests gets")


@pytest.mark.parametrize(
    ("old", "beside", "new"),
    [
        (SENTENCE, "", "We must order 10 chairs, and tell the caterer when to come."),
        (SENTENCE, "", f"{TWIN}\n\n{SENTENCE.replace('days', 'weeks')}"),
        (SENTENCE, f"{TWIN}\n\n", TWIN),
        (SENTENCE, f"{TWIN}\n\n", TWIN.replace("days", "weeks")),
        (SENTENCE, "", SENTENCE.replace("10", "100")),
        ("| Ann | 10 | yes | no |", "", "| Bob | 10 | yes | no |"),
    ],
    ids=["other text", "two alike", "a twin", "a reworded twin", "other words", "a short row"],
)
async def test_a_few_words_go_to_no_passage_that_is_only_like_theirs(server, old, beside, new):
    doc = await server.create(f"{old}\n\n{beside}{RISKS}{COSTS}")
    mark = await comment(doc, "10")
    await set_text(doc, f"{RISKS}{COSTS}{new}\n")
    assert await place(doc, mark) is None
    await set_text(doc, f"{old}\n\n{RISKS}{COSTS}")
    assert await is_on(doc, mark, "10")


SECTION = f"## Plan\n\nWe met on Monday. {SENTENCE}\n\n"


def told(listed):
    return [
        [each[name] for name in ("id", "line", "before", "after", "outdated")] for each in listed
    ]


async def after_a_move(server, down=True):
    """Returns the document, the agent, and the text before the move."""
    texts = [f"{SECTION}{RISKS}{COSTS}End.\n", f"{RISKS}{COSTS}{SECTION}End.\n"]
    doc, agent = await tracked(server, texts[not down])
    await set_text(agent, texts[down])
    return doc, agent, texts[not down]


@pytest.mark.parametrize("down", [True, False])
@pytest.mark.parametrize(
    ("old", "new"), [("Monday", "Friday"), ("", "a wet "), ("We met on Monday. ", ""), ("##", "1.")]
)
async def test_a_move_that_a_person_has_edited_is_reverted_whole(server, down, old, new):
    doc, _, first = await after_a_move(server, down)
    mark, at = await comment(doc, "10"), "## Plan" if old == "##" else old or "Monday"
    await type_at(doc, at, new, len(old))
    edited, listed = await doc.text(), await changes(doc)
    halves = sorted(listed, key=lambda change: change["after"])
    for chosen in (halves[:1], halves[1:], listed):
        await settle(doc, "revert", chosen)
        assert await doc.text() == first.replace(at, new + at[len(old) :])
        assert await changes(doc) == [] and await is_on(doc, mark, "10")
        await settle(doc, "reopen", chosen[::-1])
        assert (await doc.text(), told(await changes(doc))) == (edited, told(listed))


async def test_a_reverted_move_drops_what_is_folded_in_and_carries_later_changes(server):
    doc, agent, first = await after_a_move(server)
    await swap(agent, "office", "desk")
    await type_at(doc, "Monday", "Friday", 6)
    await swap(agent, "10", "12")
    await swap(agent, " when it is ready", "")
    edited, (left, _, *later) = await doc.text(), await changes(doc)
    first = first.replace("Monday", "Friday")
    await settle(doc, "revert", [left])
    assert await doc.text() == first.replace("10", "12").replace(" when it is ready", "")
    assert [(each["line"], each["outdated"]) for each in await changes(doc)] == [(3, False)] * 2
    await server.restart()
    await settle(doc, "reopen", [left])
    assert await doc.text() == edited
    await settle(doc, "revert", [left, *later])
    assert await doc.text() == first


async def test_a_move_is_not_reverted_where_both_have_reworded_the_same_words(server):
    doc, agent, _ = await after_a_move(server)
    await swap(agent, "Monday", "Sunday")
    await type_at(doc, "Sunday", "Friday", 6)
    edited, (left, arrived) = await doc.text(), await changes(doc)
    error = refused(await doc.op("change.revert", changeId=left["id"]), 409, "SUGGESTION_OUTDATED")
    assert "twice" in error["error"] and await doc.text() == edited
    await settle(doc, "keep", [arrived])
    await settle(doc, "revert", [left])
    assert await doc.text() == SECTION + edited


async def test_a_moved_passage_that_a_person_has_replaced_comes_back_as_it_was(server):
    doc, _, _ = await after_a_move(server)
    await type_at(doc, "Plan", "Thanks to all", len(SECTION) - 5)
    edited, (left, _) = await doc.text(), await changes(doc)
    await settle(doc, "revert", [left])
    assert await doc.text() == SECTION + edited


async def suggest_move(doc, section, position, to):
    ops = [{"type": "suggestion.move", "section": section, "to": {"section": to}}]
    reply = await doc.post("ops", {"operations": [ops[0] | {"position": position}]})
    return ok(reply)["results"][0]["markId"]


ONE, TWO = "## One\n\nThe first part is short.\n\n", "## Two\n\nThe second part ends it all.\n"


@pytest.mark.parametrize("place", [("before", "One"), ("after", "Two")])
async def test_an_accepted_move_takes_along_the_change_that_added_its_passage(server, place):
    doc, agent = await tracked(server, ONE + TWO)
    await set_text(agent, ONE + SECTION + TWO)
    (added,) = await changes(doc)
    move = await suggest_move(agent, "Plan", *place)
    for verb in ("accept", "reopen", "accept"):
        ok(await doc.op(f"suggestion.{verb}", markId=move))
        assert [(each["id"], each["outdated"]) for each in await changes(doc)] == [
            (added["id"], False)
        ]
    await settle(doc, "revert", [added])
    assert await doc.text() == ONE + TWO


@pytest.mark.parametrize(("to", "left"), [("Top", 2), ("One", 0)])
async def test_a_tracked_move_lasts_through_an_accepted_one_unless_that_undoes_it(server, to, left):
    top = "## Top\n\nNothing is above this.\n\n"
    doc, agent = await tracked(server, first := top + SECTION + ONE + RISKS + COSTS + TWO)
    await set_text(agent, top + ONE + RISKS + COSTS + SECTION + TWO)
    ok(await doc.op("suggestion.accept", markId=await suggest_move(agent, "Plan", "before", to)))
    listed = await changes(doc)
    assert len(listed) == left
    await settle(doc, "revert", listed)
    assert await doc.text() == first


async def test_a_revert_gives_a_comment_its_words_in_a_passage_that_has_moved_on(server):
    twin = SECTION.replace("Plan", "Also").replace("and must tell the office", "or pays a fine")
    doc, agent = await tracked(server, SECTION + RISKS + COSTS + twin + TWO)
    mark = await comment(doc, "prepare")
    await swap(agent, "prepare", "rehearse", occurrence="all")
    moved = SECTION.replace("prepare", "rehearse")
    await type_at(doc, moved, deleted=len(moved))
    await type_at(doc, TWO, moved)
    await type_at(doc, "must", "should", 4)
    other, own = await changes(doc)
    await settle(doc, "revert", [other])
    assert await place(doc, mark) is None
    await settle(doc, "reopen", [other])
    await type_at(doc, "Each of", deleted=len("Each of the teams gets 10 days to "))
    await settle(doc, "revert", [own])
    assert await is_on(doc, mark, "prepare")


@pytest.mark.parametrize("before", ["The first", "## Two"])
async def test_an_added_paragraph_takes_no_blank_line_from_one_that_it_is_pasted_into(
    server, before
):
    doc, agent = await tracked(server, ONE + TWO)
    await set_text(agent, f"{ONE}{SENTENCE}\n\n{TWO}")
    await type_at(doc, SENTENCE, deleted=len(SENTENCE) + 2)
    await type_at(doc, before, f"{SENTENCE} ")
    assert await changes(doc) == []


@pytest.mark.parametrize(
    ("decision", "deleted"),
    [
        ("move", ONE),
        ("move", "Monday"),
        ("move", TWO),
        ("replace", " on Monday"),
        ("revert", TWO),
    ],
    ids=["before a move", "in a move", "after a move", "after a replacement", "after a change"],
)
async def test_a_deletion_is_undone_in_its_place_after_a_decision_is(server, decision, deleted):
    first = f"{RISKS}{COSTS}{ONE}{SECTION}{TWO}\n## End\n"
    doc, agent = await tracked(
        server, first.replace(SECTION, "" if decision == "revert" else SECTION)
    )
    await set_text(agent, first)
    async with Client(doc) as client:
        history = UndoManager(scopes=[client.ytext])
        await client.type("", first.index(deleted), len(deleted))
        await client.saved()
        history.include_origin("typing")  # what arrives from now on is not this person's
        if decision == "revert":
            listed = await changes(doc)
            await settle(doc, "revert", listed)
            await settle(doc, "reopen", listed)
        else:
            if decision == "move":
                mark = await suggest_move(agent, "Plan", "before", "Risks")
            else:
                reply = await agent.op("suggestion.add", kind="replace", quote="met", content="sat")
                mark = ok(reply)["markId"]
            ok(await doc.op("suggestion.accept", markId=mark))
            ok(await doc.op("suggestion.reopen", markId=mark))
        ok(await doc.op("section.append", section="End", content="Done."))
        await client.sees(await doc.text())
        state = client.ydoc.get_state()
        history.undo()
        await client.send_update(client.ydoc.get_update(state))
        await client.saved()
    assert await doc.text() == f"{first}\nDone.\n"


@pytest.mark.parametrize("way", ["on", "back", "out"])
@pytest.mark.parametrize(("old", "new"), [("Monday", "Friday"), ("", "a wet ")])
async def test_edits_to_a_moved_passage_stay_a_persons_when_it_moves_again(server, way, old, new):
    upper, lower = (
        "".join(f"{word} line {n} stays.\n\n" for n in range(20)) for word in ("Upper", "Lower")
    )
    doc, agent = await tracked(server, SECTION + upper + lower + TWO)
    await set_text(agent, upper + SECTION + lower + TWO)
    await type_at(doc, "Monday", new, len(old))
    await swap(agent, "10", "12")
    theirs = SECTION.replace("Monday", new + "Monday"[len(old) :])
    now, rest = theirs.replace("10", "12"), upper + lower + TWO
    await set_text(agent, {"on": upper + lower + now + TWO, "back": now + rest, "out": rest}[way])
    listed = await changes(doc)
    assert len(listed) == (2 if way == "on" else 1)
    await settle(doc, "revert", listed)
    assert (await doc.text(), await changes(doc)) == (theirs + rest, [])


async def test_an_outdated_change_goes_with_a_passage_that_an_agent_moves(server):
    doc, agent = await tracked(server, SECTION + RISKS + COSTS + ONE + TWO)
    await swap(agent, "Monday", "a wet Sunday")
    await type_at(doc, "wet", "dry", 3)
    [change], now = await changes(doc), SECTION.replace("Monday", "a dry Sunday")
    await set_text(agent, text := RISKS + COSTS + ONE + now + TWO)
    listed = {each["id"]: each for each in await changes(doc)}
    assert listed.pop(change["id"])["line"] == text.count("\n", 0, text.index("a dry")) + 1
    await settle(doc, "revert", listed.values())
    assert told(await changes(doc)) == told([change])


@pytest.mark.parametrize("way", ["paste", "accept"])
async def test_a_change_with_typing_among_its_words_can_be_reverted_after_a_move(server, way):
    doc, agent = await tracked(server, SECTION + ONE + TWO)
    await swap(agent, "Monday", "one Sunday")
    await type_at(doc, "Sunday", "(sic)")
    if way == "accept":
        move = await suggest_move(agent, "Plan", "before", "Two")
        ok(await doc.op("suggestion.accept", markId=move))
    else:
        now = SECTION.replace("Monday", "one (sic)Sunday")
        await type_at(doc, now, deleted=len(now))
        await type_at(doc, TWO, now)
    await settle(doc, "revert", await changes(doc))
    assert await doc.text() == ONE + SECTION.replace("Monday", "Monday(sic)") + TWO


@pytest.mark.parametrize("by_agent", [False, True])
async def test_an_untracked_rewrite_takes_along_the_change_that_added_a_passage(server, by_agent):
    rest = RISKS + COSTS + ONE
    doc, agent = await tracked(server, rest + TWO)
    await set_text(agent, rest + SECTION + TWO)
    (added,) = await changes(doc)
    ok(await doc.request("PUT", "tracking", {"enabled": not by_agent}))
    await set_text(agent if by_agent else doc, SECTION + rest + TWO)
    assert [each["id"] for each in await changes(doc)] == [added["id"]]
    await settle(doc, "revert", [added])
    assert await doc.text() == rest + TWO


async def test_a_section_moves_after_all_that_another_has_gained(server):
    doc, more = await server.create(SECTION + ONE + TWO), "More.\n\n### Deeper\n\nStill more.\n\n"
    move = await suggest_move(doc, "Plan", "after", "One")
    await type_at(doc, TWO, more)
    ok(await doc.op("suggestion.accept", markId=move))
    assert await doc.text() == ONE + more + SECTION + TWO
    ok(await doc.op("suggestion.reopen", markId=move))
    assert await doc.text() == SECTION + ONE + more + TWO


async def test_typing_in_an_added_passage_joins_no_other_line_after_a_move(server):
    rest = RISKS + COSTS + ONE
    doc, agent = await tracked(server, rest + TWO)
    await set_text(agent, SECTION + rest + TWO)
    await type_at(doc, "Monday", "Easter ")
    await set_text(agent, rest + SECTION.replace("Monday", "Easter Monday") + TWO)
    await settle(doc, "revert", await changes(doc))
    assert await doc.text() == f"Easter \n\n{rest}{TWO}"


@pytest.mark.parametrize("how", ["change", "suggestion"])
@pytest.mark.parametrize("to", [("before", "One"), ("after", "Two")])
async def test_a_section_moves_with_the_paragraph_that_was_appended_since(server, how, to):
    doc, agent = await tracked(server, ONE + SECTION + TWO)
    move, more = await suggest_move(agent, "Plan", *to), "Nobody came late."
    if how == "change":
        ok(await agent.op("section.append", section="Plan", content=more))
    else:
        reply = await agent.op(
            "suggestion.add", kind="insert", quote="ready.", content=f"\n\n{more}"
        )
        added = ok(reply)["markId"]
    await server.restart()
    for verb in ("accept", "reopen", "accept"):
        ok(await doc.op(f"suggestion.{verb}", markId=move))
        assert [each["outdated"] for each in await changes(doc)] == [False] * (how == "change")
    if how == "suggestion":
        ok(await doc.op("suggestion.accept", markId=added))
    text = await doc.text()
    assert SECTION + more in text
    await settle(doc, "revert", await changes(doc))
    assert await doc.text() == (text.replace(f"\n\n{more}", "") if how == "change" else text)


@pytest.mark.parametrize("way", ["paste", "reopen"])
@pytest.mark.parametrize("left", [[], [("Monday", "Sunday")]])
async def test_a_move_that_a_person_takes_back_leaves_only_what_else_changed(server, way, left):
    doc, agent = await tracked(server, first := ONE + RISKS + COSTS + SECTION + TWO)
    now = SECTION.replace(*left[0]) if left else SECTION
    await set_text(agent, text := first.replace(SECTION, now))
    move = await suggest_move(agent, "Plan", "before", "One")
    ok(await agent.op("suggestion.accept", markId=move))
    arrived, _ = await changes(doc)
    ok(await doc.op("comment.reply", markId=arrived["id"], text="Why?"))
    if way == "reopen":
        ok(await doc.op("suggestion.reopen", markId=move))
    else:
        await type_at(doc, now, deleted=len(now))
        await type_at(doc, TWO, now)
    listed = await changes(doc)
    assert await doc.text() == text
    assert [(each["before"], each["after"]) for each in listed] == left
    [thread] = listed or ok(await doc.get("changes?status=settled"))["changes"]
    assert (thread["by"], thread["replies"][0]["text"]) == ("ai:bot", "Why?")
    await settle(doc, "revert", listed)
    assert await doc.text() == first


async def test_a_passage_pasted_where_other_words_were_deleted_stays_a_change_of_its_own(server):
    doc, agent = await tracked(server, RISKS + COSTS + ONE + TWO)
    await swap(agent, ONE, "")
    await set_text(agent, SECTION + RISKS + COSTS + TWO)
    await type_at(doc, SECTION, deleted=len(SECTION))
    await type_at(doc, TWO, SECTION)
    assert [(c["before"], c["after"]) for c in await changes(doc)] == [(ONE, ""), ("", SECTION)]


async def test_the_record_gives_lines_that_are_gone_their_own_line(server):
    doc, agent = await tracked(server, "".join(ITEMS))
    for old, new, verb in (ITEMS[1], "", "keep"), (ITEMS[2], f"- More\n{ITEMS[2]}", "revert"):
        await swap(agent, old, new)
        [change] = await changes(doc)
        await settle(doc, verb, [change])
        settled = ok(await doc.get("changes?status=settled"))["changes"][0]
        assert (settled["id"], settled["line"], change["line"]) == (change["id"], 2, 2)
    doc = await server.create("One.\n\nTwo.\n\nThree.\n")
    added = ok(await doc.op("suggestion.add", kind="delete", quote="Two."))
    ok(await doc.op("suggestion.accept", markId=added["markId"]))
    [mark] = ok(await doc.get("marks?status=settled"))["marks"].values()
    assert mark["line"] == 3


async def test_a_paragraph_added_after_a_quoted_passage_is_left_whole_by_its_move(server):
    doc, agent = await tracked(server, ONE + SECTION + TWO)
    quote = "The first part is short."
    move = ok(await agent.op("suggestion.move", quote=quote, to={"section": "Plan"}))["markId"]
    ok(await agent.op("section.append", section="One", content="Nobody came late."))
    for verb in ("accept", "reopen", "accept"):
        ok(await doc.op(f"suggestion.{verb}", markId=move))
        assert [each["outdated"] for each in await changes(doc)] == [False]
    await settle(doc, "revert", await changes(doc))
    assert await doc.text() == f"## One\n\n{SECTION}{quote}\n\n{TWO}"


@pytest.mark.parametrize(("new", "deleted"), [("a wet ", 0), ("Friday", 6)])
async def test_a_move_ends_when_a_person_pastes_it_back_with_their_edits(server, new, deleted):
    doc, _, _ = await after_a_move(server)
    await type_at(doc, "Monday", new, deleted)
    theirs = SECTION.replace("Monday", new + "Monday"[deleted:])
    await type_at(doc, theirs, deleted=len(theirs))
    await type_at(doc, RISKS, theirs)
    assert (await doc.text(), await changes(doc)) == (f"{theirs}{RISKS}{COSTS}End.\n", [])
