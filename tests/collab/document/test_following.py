"""Marks follow their words, through sockets and through ops alike."""

import asyncio
import json
import os
import subprocess
from base64 import b64encode

import pytest
from pycrdt import Assoc, StickyIndex, UndoManager

from coedit_collab.clients import wire
from coedit_collab.document import following
from coedit_engine.crdt.document import Document
from tests.support.clients import Client
from tests.support.documents import ok, refused
from tests.support.faults import sql
from tests.support.server import until
from tests.web.filesync.opening import OpenFile

WORDS = "The launch moves to the first week of May."
PLAN = f"## Plan\n\nWe met on Monday. {WORDS} Each team gets 10 days to prepare.\n\n"
RISKS = "## Risks\n\n- Rain\n- A late supplier\n\nNobody has booked the hall yet.\n\n"
COSTS = (
    "## Costs\n\nThe hall is free, but the food is not, and we expect a good many guests.\n\n"
    "Printing was quoted twice, and both quotes are in the shared folder with the rest.\n\n"
    "Travel is paid for by each team, as it was last year and the year before that.\n\n"
)
TEXT = PLAN + RISKS + COSTS


async def comment(doc, quote=WORDS, occurrence=0):
    target = {"anchor": quote, "occurrence": occurrence}
    return ok(await doc.op("comment.add", target=target, text="Sure?"))["markId"]


async def suggest_at(doc, offset, content=" Really."):
    """An insertion as the editor makes it: at a point, with no words of its own."""
    async with Client(doc) as client:
        point = b64encode(StickyIndex.new(client.ytext, offset, Assoc.BEFORE).encode()).decode()
    at = {"start": point, "end": point}
    return ok(await doc.op("suggestion.add", kind="insert", range=at, content=content))["markId"]


async def place(doc, mark_id):
    """Its offset and what it is on, or None for an orphan."""
    state = await doc.state()
    mark = state["marks"][mark_id]
    start, end = (int(mark[edge].removeprefix("char:")) for edge in ("startRel", "endRel"))
    return None if mark["orphaned"] else (start, state["markdown"][start:end])


async def is_on(doc, mark_id, words):
    return await place(doc, mark_id) == ((await doc.text()).index(words), words)


async def set_text(doc, text):
    ok(await doc.op("document.set", content=text))


@pytest.fixture(params=["socket", "ops"])
def edit(request):
    """Makes edits, each an offset, a length to delete and a text, in one commit."""

    async def edit(doc, *edits):
        if request.param == "socket":
            async with Client(doc) as client:
                before = client.ydoc.get_state()
                for at, deleted, text in edits:
                    client.edit(at, text, deleted)
                await client.send_update(client.ydoc.get_update(before))
                return await client.saved()
        text = await doc.text()
        for at, deleted, new in edits:
            text = text[:at] + new + text[at + deleted :]
        return await set_text(doc, text)

    return edit


async def test_undo_of_a_line_that_a_rewrite_took_leaves_the_others_apart(server):
    doc = await server.create(TEXT)
    async with Client(doc) as client:
        history = UndoManager(scopes=[client.ytext])
        history.include_origin("keys")
        with client.ydoc.transaction(origin="keys"):
            client.ytext.insert(TEXT.index("Rain") + 4, "\n- Snow")
        await client.send_update(client.ydoc.get_update())
        await client.saved()
        await set_text(doc, TEXT)
        await client.sees(TEXT)
        history.undo()
        assert client.text == TEXT


async def range_as_seen(doc, start, end):
    """As the editor makes it, some time before it can send it."""
    state = await doc.state()
    text = state["markdown"]
    async with Client(doc) as client:
        edges = {
            name: b64encode(StickyIndex.new(client.ytext, at, side).encode()).decode()
            for name, at, side in (("start", start, Assoc.AFTER), ("end", end, Assoc.BEFORE))
        }
    seen = {"before": text[:start][-40:], "words": text[start:end], "after": text[end:][:40]}
    return edges | {"seen": seen | {"revision": state["revision"]}}


@pytest.mark.parametrize(
    "texts",
    [[RISKS + COSTS, TEXT], [RISKS + COSTS + PLAN], ["New.\n\n" + TEXT]],
    ids=["gone and back", "moved", "still there"],
)
async def test_marks_that_arrive_late_find_their_words(server, texts):
    doc = await server.create(TEXT)
    point, ten = TEXT.index(" of May"), TEXT.index("10")
    at, on = await range_as_seen(doc, point, point), await range_as_seen(doc, ten, ten + 2)
    for text in texts:
        await set_text(doc, text)
    for op in (
        {"kind": "insert", "range": at, "content": " or so"},
        {"kind": "replace", "range": on, "quote": "10", "content": "12"},
    ):
        ok(await doc.op("suggestion.add", status="accepted", **op))
    assert await doc.text() == texts[-1].replace("week", "week or so").replace("10", "12")


@pytest.mark.parametrize("lookalike", ["", f"As we said. {WORDS}\n"], ids=["alone", "with a twin"])
@pytest.mark.parametrize("revision", [None, 0], ids=["revision known", "unknown"])
async def test_a_late_insertion_whose_sentence_is_gone_is_refused(server, lookalike, revision):
    doc = await server.create(TEXT + lookalike)
    point = TEXT.index(" Each team")
    at = await range_as_seen(doc, point, point)
    if revision is not None:
        at["seen"]["revision"] = revision
    insert = {"kind": "insert", "range": at, "content": " Really."}
    await set_text(doc, RISKS + COSTS + lookalike)
    refused(await doc.op("suggestion.add", **insert), 409, "ANCHOR_NOT_FOUND")
    await set_text(doc, TEXT + lookalike)
    mark = ok(await doc.op("suggestion.add", **insert))["markId"]
    assert await place(doc, mark) == (point, "")


async def test_a_late_insertion_stays_in_a_sentence_that_was_only_added_to(server):
    doc = await server.create(TEXT)
    point = TEXT.index(" Each team")
    at = await range_as_seen(doc, point, point)
    longer = TEXT.replace("of May", "of what is " + "really " * 30 + "May")
    await set_text(doc, longer)
    mark = ok(await doc.op("suggestion.add", kind="insert", range=at, content=" So."))["markId"]
    assert await place(doc, mark) == (longer.index(" Each team"), "")


@pytest.mark.parametrize("order", ["cut first", "paste first", "at once"])
async def test_marks_move_with_their_section(server, edit, order):
    doc = await server.create(TEXT)
    marks = {words: await comment(doc, words) for words in (WORDS, "10", "Plan")}
    change = ok(await doc.op("suggestion.add", kind="replace", quote="Monday", content="Friday"))
    insertion = await suggest_at(doc, len(PLAN) - 2)
    cut, paste = (0, len(PLAN), ""), (len(TEXT), 0, PLAN)
    if order == "cut first":
        await edit(doc, cut)
        assert [await place(doc, mark) for mark in (*marks.values(), insertion)] == [None] * 4
        await edit(doc, (len(TEXT) - len(PLAN), 0, PLAN))
    elif order == "paste first":
        await edit(doc, paste)
        assert await is_on(doc, marks[WORDS], WORDS), "a copy alone moves nothing"
        await server.restart()
        await edit(doc, cut)
    else:
        await edit(doc, paste, cut)
    for words, mark in marks.items():
        assert await is_on(doc, mark, words)
    for mark in (change["markId"], insertion):
        ok(await doc.op("suggestion.accept", markId=mark))
    accepted = PLAN.replace("Monday", "Friday").replace("prepare.", "prepare. Really.")
    assert await doc.text() == RISKS + COSTS + accepted


@pytest.mark.parametrize("words", [WORDS, "10", "R"])
async def test_undo_and_redo_reach_an_open_editor_in_their_own_commit(server, words):
    doc = await server.create(TEXT)
    mark = await comment(doc, words)
    async with Client(doc) as client, Client(doc) as watcher:
        await watcher.subscribe()
        history = UndoManager(scopes=[client.ytext])
        await client.type("", TEXT.index(words), len(words))
        for step in (history.undo, history.redo, history.undo):
            updates = []
            subscription = client.ydoc.observe(lambda event, to=updates: to.append(event.update))
            step()
            client.ydoc.unobserve(subscription)
            await client.saved()
            before = (await doc.state())["revision"]
            await client.send_update(updates[0])
            await client.saved()
            assert (await doc.state())["revision"] == before + 1
            if step == history.redo:
                assert await place(doc, mark) is None
                continue
            await until(lambda at=before + 1: watcher.messages[-1]["revision"] == at)
            assert watcher.messages[-1]["marks"][mark]["startRel"] == f"char:{TEXT.index(words)}"
            assert await is_on(doc, mark, words)


@pytest.mark.parametrize("new", ["Our launch moves to the last days of June!", "Cancelled"])
async def test_a_restore_gives_rewritten_words_their_marks_back(server, edit, new):
    doc = await server.create(TEXT)
    mark = await comment(doc)
    change = ok(await doc.op("suggestion.add", kind="replace", quote=WORDS, content="No."))
    await set_text(doc, TEXT.replace(WORDS, new))
    refused(await doc.op("suggestion.accept", markId=change["markId"]), 409, "SUGGESTION_OUTDATED")
    await edit(doc, (TEXT.index(WORDS), len(new), WORDS))
    assert await is_on(doc, mark, WORDS)
    ok(await doc.op("suggestion.accept", markId=change["markId"], baseRevision=change["revision"]))
    assert await doc.text() == TEXT.replace(WORDS, "No.")


async def test_an_edited_mark_follows_its_new_wording_and_then_its_old(server, edit):
    doc = await server.create(TEXT)
    mark, edited = await comment(doc), WORDS.replace("first", "second")
    await edit(doc, (TEXT.index("first"), 5, "second"))
    await edit(doc, (len(TEXT) + 1, 0, f"It said: {WORDS}\n"))
    assert await is_on(doc, mark, edited), "a quote of its old wording does not take it away"
    await edit(doc, (TEXT.index(WORDS), len(edited), ""))
    await edit(doc, (len(await doc.text()), 0, edited))
    assert (await place(doc, mark))[1] in (edited, WORDS)
    await set_text(doc, TEXT)
    assert await is_on(doc, mark, WORDS)


@pytest.mark.parametrize("at", [TEXT.index(WORDS), len(TEXT) - len(WORDS)])
async def test_words_that_are_erased_and_typed_again_key_by_key(server, at):
    doc = await server.create(TEXT)
    mark = await comment(doc)
    async with Client(doc) as client:
        await client.subscribe()
        for left in reversed(range(len(WORDS))):
            await client.type("", TEXT.index(WORDS) + left, 1)
            await client.saved()
        assert await place(doc, mark) is None
        assert len(client.messages) == 2, "the mark was stored once, not for each key"
        for done, key in enumerate(WORDS):
            await client.type(key, at + done)
            await client.saved()
    assert await place(doc, mark) == (at, WORDS)


@pytest.mark.parametrize("words, at", [("Monday", TEXT.index("Monday")), (WORDS, 0)])
async def test_words_follow_though_some_of_their_keys_come_in_a_sync(server, words, at):
    """As those do that are typed while the page reconnects."""
    doc = await server.create(TEXT)
    mark = await comment(doc, words)
    async with Client(doc) as client:
        await client.type("", TEXT.index(words), len(words))
        for done, key in enumerate(words):
            step = wire.STEP_2 if done == len(words) - 3 else wire.UPDATE
            await client.send_update(client.edit(at + done, key, 0), step)
            await client.saved()
    assert await place(doc, mark) == (at, words)


async def test_it_never_goes_to_a_twin_whatever_is_done_to_that(server, edit):
    twin = f"Last year's note: {WORDS}\n\n"
    doc = await server.create(TEXT + twin)
    mark = await comment(doc)
    await edit(doc, (len(TEXT), len(twin), ""))
    await edit(doc, (len(TEXT), 0, twin))
    await edit(doc, (0, len(PLAN), ""))
    rest = len(RISKS + COSTS)
    for step in ((rest + 25, 1, ""), (rest + 25, 0, twin[25]), (rest, len(twin), ""), (0, 0, twin)):
        await edit(doc, step)
        assert await place(doc, mark) is None
    await edit(doc, (len(twin) + rest, 0, twin))
    assert await place(doc, mark) is None, "a copy of the twin"
    await edit(doc, (len(twin) + rest, len(twin), ""))
    await edit(doc, (len(twin) + rest, 0, WORDS))
    assert await place(doc, mark) == (len(twin) + rest, WORDS)


async def test_a_copy_from_before_the_mark_or_from_long_ago_is_not_its_words(
    server, edit, monkeypatch
):
    for is_older in (True, False):
        doc = await server.create(TEXT)
        mark = None if is_older else await comment(doc)
        await edit(doc, (len(TEXT), 0, WORDS))
        mark = mark or await comment(doc)
        monkeypatch.setattr(following, "_COPY_MS", 60_000 if is_older else -60_000)
        await edit(doc, (0, len(PLAN), ""))
        assert await place(doc, mark) is None


async def test_a_few_words_need_their_context_and_two_candidates_are_none(server, edit):
    doc = await server.create(TEXT)
    few, many = await comment(doc, "10"), await comment(doc)
    await edit(doc, (0, len(PLAN), ""))
    await edit(doc, (0, 0, f"We need 10 chairs.\n\n{WORDS}\n\nAgain: {WORDS}\n\n"))
    assert [await place(doc, few), await place(doc, many)] == [None, None]
    await edit(doc, (end := len(await doc.text()), 0, PLAN))
    assert await place(doc, few) == (end + PLAN.index("10"), "10")
    assert await place(doc, many) == (end + PLAN.index(WORDS), WORDS)


async def test_a_word_goes_with_its_sentence_and_not_to_a_twin_that_takes_its_place(server, edit):
    own, twin = "A match is made of whole characters.\n\n", "A section has a title.\n\n"
    doc = await server.create(RISKS + own + COSTS)
    mark = await comment(doc, "A", 1)
    await edit(doc, (len(RISKS), len(own), ""))
    await edit(doc, (len(RISKS + COSTS), 0, own), (len(RISKS), 0, twin))
    assert await place(doc, mark) == (len(RISKS + twin + COSTS), "A")


async def test_its_first_wording_is_remembered_though_it_came_back_in_between(server):
    doc = await server.create(TEXT)
    mark, at = await comment(doc), TEXT.index("first")
    async with Client(doc) as client:
        await client.type("very ", at)
        await client.type("", at, 5)
        for word in ("third", "final", "worst"):
            await client.saved()
            await client.type(word, at, 5)
        await client.saved()
    await set_text(doc, RISKS + COSTS)
    await set_text(doc, RISKS + COSTS + PLAN)
    assert await is_on(doc, mark, WORDS)


async def test_returning_words_may_end_in_an_old_letter_though_they_have_a_twin(server, edit):
    doc = await server.create(f"{TEXT}Last year's note: {WORDS}\n")
    mark, at = await comment(doc), TEXT.index("May.")
    async with Client(doc) as client:
        await client.type("", at, len("May. Each team gets 10 days to prepare"))
        await client.saved()
    await edit(doc, (at, 0, "May"))
    assert await is_on(doc, mark, WORDS)


async def test_words_put_together_around_their_remnant_are_told_from_a_twin_by_context(server):
    old = "Our launch moves to our first "
    doc = await server.create(f"{TEXT.replace(WORDS, old + WORDS)}Last year's note: {WORDS}\n")
    mark, at = await comment(doc), TEXT.index(WORDS) + len(old)
    async with Client(doc) as client:
        for gone in ("The launch moves to ", "the first "):
            await client.type("", at, len(gone))
            await client.saved()
        before = client.ydoc.get_state()
        client.edit(at - len("our first "), "the", len("our"))
        client.edit(at - len(old), "The", len("Our"))
        await client.send_update(client.ydoc.get_update(before))
        await client.saved()
    assert await is_on(doc, mark, WORDS)


async def test_a_word_that_was_left_in_other_text_returns_to_its_own_sentence(server):
    own, other = "Each team gets 10 days to prepare.\n\n", "We must order 10 chairs for it.\n\n"
    doc = await server.create(own + COSTS)
    mark = await comment(doc, "10")
    async with Client(doc) as client:
        await client.type(" chairs for it", own.index(" days"), len(" days to prepare"))
        await client.type("We must order", 0, len("Each team gets"))
        await client.type("", 0, len(other))
        await client.type(other + own)
        await client.saved()
    assert await place(doc, mark) == (len(COSTS + other) + own.index("10"), "10")


@pytest.mark.parametrize("at_once", [True, False])
async def test_a_word_that_a_diff_keeps_for_other_text_goes_with_its_sentence(
    server, edit, at_once
):
    own, other = "Each team gets 10 days to prepare.\n\n", "We must order 10 chairs for it.\n\n"
    doc = await server.create(own + COSTS)
    mark = await comment(doc, "10")
    around = (own.index("days"), len("days to prepare"), "chairs for it"), (0, 14, "We must order")
    back = (len(other + COSTS), 0, own)
    if at_once:
        await edit(doc, *around, back)
    else:
        await edit(doc, *around)
        assert await place(doc, mark) == (other.index("10"), "10")
        await server.restart()
        await edit(doc, back)
    assert await place(doc, mark) == (len(other + COSTS) + own.index("10"), "10")


async def test_a_word_that_a_diff_writes_around_goes_with_its_sentence(server):
    own = "Each team that comes gets 10 days to prepare.\n\n"
    doc = await server.create(own + COSTS)
    mark, at = await comment(doc, "10"), own.index("10")
    async with Client(doc) as client:
        before = client.ydoc.get_state()
        client.edit(at + 2, " chairs and has two"), client.edit(at, "a room with ")
        client.edit(0, "The", len("Each")), client.edit(len(client.text), own)
        await client.send_update(client.ydoc.get_update(before))
        await client.saved()
    assert await place(doc, mark) == ((await doc.text()).index(own) + at, "10")


@pytest.mark.parametrize("is_own", [True, False], ids=["its paragraph", "the twin's"])
async def test_words_that_a_diff_keeps_for_a_twin_go_only_to_their_own_paragraph(server, is_own):
    twin = f"Last year's note: {WORDS} It did not.\n\n"
    doc = await server.create(PLAN + COSTS + twin)
    mark, at = await comment(doc), PLAN.index(WORDS)
    async with Client(doc) as client:
        before = client.ydoc.get_state()
        client.edit(len(PLAN + COSTS), PLAN if is_own else twin, len(twin))
        client.edit(at + len(WORDS), " It did not.\n\n", len(PLAN) - at - len(WORDS))
        client.edit(0, "Last year's note: ", at)
        await client.send_update(client.ydoc.get_update(before))
        await client.saved()
    assert await place(doc, mark) == (
        len(twin + COSTS) + at if is_own else twin.index(WORDS),
        WORDS,
    )


async def test_a_twin_that_returned_with_the_words_is_still_a_twin(server, edit):
    one, other = f"First: {WORDS}\n", f"Second: {WORDS}\n"
    doc = await server.create(TEXT + other)
    mark = await comment(doc)
    await edit(doc, (len(TEXT), len(other), ""), (0, len(PLAN), ""))
    await edit(doc, (len(RISKS + COSTS), 0, other), (len(RISKS), 0, one))
    await edit(doc, (end := len(RISKS + one + COSTS), len(other), ""))
    await edit(doc, (end, 0, other))
    assert await place(doc, mark) is None
    await edit(doc, (0, 0, PLAN))
    assert await is_on(doc, mark, WORDS)


async def test_a_word_stays_in_its_edited_sentence_when_the_old_one_is_quoted(server, edit):
    doc = await server.create(TEXT)
    mark = await comment(doc, "10")
    await edit(doc, (TEXT.index("days"), 4, "weeks"))
    await edit(doc, (len(TEXT) + 1, 0, PLAN))
    assert await is_on(doc, mark, "10")


async def test_a_short_line_is_its_own_context(server, edit):
    doc = await server.create(TEXT)
    mark = await comment(doc, "Rain")
    await edit(doc, (TEXT.index("- Rain"), 7, ""))
    await edit(doc, (0, 0, "- Rainbows\n"))
    assert await place(doc, mark) is None
    await edit(doc, (0, 0, "- Rain\n"))
    assert await place(doc, mark) == (2, "Rain")


@pytest.mark.parametrize("offset", [0, 17, 31], ids=["start", "middle", "end"])
async def test_an_insertion_never_lands_in_the_next_paragraph(server, edit, offset):
    line = "Nobody has booked the hall yet.\n\n"
    at, doc = TEXT.index(line), await server.create(TEXT)
    mark = await suggest_at(doc, at + offset, "+")
    accept = {"type": "suggestion.accept", "markId": mark}
    both = [{"type": "text.replace", "find": line, "content": ""}, accept]
    refused(await doc.post("ops", {"operations": both}), 409, "SUGGESTION_OUTDATED")
    await edit(doc, (at, len(line), ""))
    assert await place(doc, mark) is None
    refused(await doc.post("ops", accept), 409, "SUGGESTION_OUTDATED")
    await edit(doc, (0, 0, line))
    await edit(doc, (line.index("has"), 3, "had"))
    ok(await doc.post("ops", accept))
    line = line.replace("has", "had")
    assert (await doc.text()).startswith(f"{line[:offset]}+{line[offset:]}")


async def test_an_insertion_that_is_typed_on_while_its_words_are_away_returns_to_them(server):
    longer = TEXT.replace("hall yet.", "hall yet. Ask")
    doc, point = await server.create(longer), TEXT.index("yet.") + len("yet.")
    mark = await suggest_at(doc, point + len(" Ask"), " the")
    await set_text(doc, TEXT)
    assert await place(doc, mark) is None
    for content in (" the care", " the caretaker."):
        at = await range_as_seen(doc, point, point)
        ok(await doc.op("suggestion.modify", markId=mark, range=at, content=content))
    assert await place(doc, mark) == (point, "")
    await set_text(doc, longer)
    assert await place(doc, mark) == (point + len(" Ask"), "")


async def test_a_new_history_keeps_no_trace_and_orphans_follow_by_their_source(server):
    doc = await server.create(TEXT)
    mark, kept = await comment(doc), await suggest_at(doc, TEXT.index(" yet"))
    lost = await suggest_at(doc, len(PLAN) - 2)
    await set_text(doc, TEXT.replace(WORDS, ""))
    ok(await doc.post("replace", {"markdown": RISKS}))
    assert "Monday" not in json.dumps(sql(server, "SELECT data FROM marks"))
    assert await place(doc, kept) == (RISKS.index(" yet"), "")
    assert [await place(doc, mark), await place(doc, lost)] == [None, None]
    await set_text(doc, RISKS + PLAN)
    assert await is_on(doc, mark, WORDS)


@pytest.mark.parametrize("twin", ["", f"Note: {WORDS}\n"])
async def test_an_orphan_that_was_stored_without_traces_follows(server, edit, twin):
    doc = await server.create(TEXT + twin)
    mark = await comment(doc)
    await set_text(doc, RISKS + COSTS + twin)
    await server.stop()
    sql(server, "UPDATE marks SET data = json_remove(data, '$.traces', '$.placed_in')")
    await server.start()
    rest = len(RISKS + COSTS)
    if twin:
        await edit(doc, (rest, len(twin), ""))
        await edit(doc, (rest, 0, twin))
        assert await place(doc, mark) is None
    await edit(doc, (0, 0, PLAN))
    assert await is_on(doc, mark, WORDS)


async def test_keys_do_not_read_the_text_and_a_thousand_marks_come_back(server, monkeypatch):
    lines = [f"😀 Claim {number} holds, as we were told.\n" for number in range(1000)]
    doc = await server.create("".join(lines) + "The end.")
    ops = [{"type": "comment.add", "quote": line, "text": "Sure?"} for line in lines]
    for some in (ops[:500], ops[500:]):
        ok(await doc.post("ops", {"operations": some}))
    await set_text(doc, "The end.")
    async with Client(doc) as client:
        await client.type(" ")
        await client.saved()
        reads, text = [], Document.text.fget
        with monkeypatch.context() as patch:
            patch.setattr(Document, "text", property(lambda self: reads.append(1) or text(self)))
            for key in "Claim 7 is false\b\b":
                await (
                    client.type("", len(client.text) - 1, 1) if key == "\b" else client.type(key)
                )
                await client.saved()
            assert not reads
            await client.type("".join(reversed(lines)), 0)
            await client.saved()
            assert reads
    state = await doc.state()
    for mark in state["marks"].values():
        assert mark["startRel"] == f"char:{state['markdown'].index(mark['source'])}"
        assert not mark["orphaned"]


async def test_writes_that_share_a_commit_follow_as_if_one_by_one(server):
    doc = await server.create(TEXT)
    mark = await comment(doc)
    async with Client(doc) as client:
        for _ in range(3):
            at = client.text.index(PLAN)
            updates = [client.edit(at, "", len(PLAN)), client.edit(len(RISKS), PLAN)]
            await asyncio.gather(*map(client.send_update, updates), comment(doc, "Rain"))
        await client.saved()
    assert await is_on(doc, mark, WORDS)


async def test_marks_return_with_a_branch_and_move_with_a_save(server, tmp_path):
    def git(*arguments):
        settings = ("-c", "user.name=Writer", "-c", "user.email=writer@example.org")
        env = os.environ | {"GIT_CONFIG_GLOBAL": os.devnull}
        subprocess.run(["git", *settings, *arguments], cwd=file.parent, env=env, check=True)

    (file := tmp_path / "project" / "notes.md").parent.mkdir()
    other = "## Plan\n\nWe met. The party moves to the end of June.\n\n" + COSTS
    git("init", "-qb", "other")
    for text in (other, TEXT):
        file.write_text(text)
        git("add", "."), git("commit", "-qm", "Notes")
        git("switch", "-qC", "main")
    opened = await OpenFile(file, tmp_path / "opened", server.url).start()
    doc = opened.doc
    marks = {words: await comment(doc, words) for words in (WORDS, "10", "Rain")}
    git("switch", "-q", "other")
    await opened.reads(other)
    assert await place(doc, marks["Rain"]) is None
    git("switch", "-q", "main")
    for text in (TEXT, COSTS + RISKS + PLAN):
        if text != TEXT:
            file.write_text(text)
        await opened.reads(text)
        assert all([await is_on(doc, mark, words) for words, mark in marks.items()])
    await opened.stop()
