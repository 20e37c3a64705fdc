"""Tracked changes: what makes one, how they fold, and keeping and reverting them."""

import os
import random
import re

import pytest
from pycrdt import UndoManager

from coedit_collab.clients import wire
from tests.support.clients import Client
from tests.support.documents import ok, refused
from tests.support.server import until
from tests.web.api.tools import succeeds

TEXT = "# Pets\n\nThe quick fox jumps over the lazy dog.\n\nA bird sings all day.\n"


async def tracked(server, text=TEXT):
    doc = await server.create(text)
    ok(await doc.request("PUT", "tracking", {"enabled": True}))
    return doc, await doc.link(kind="agent", name="bot")


async def changes(doc):
    return ok(await doc.get("changes"))["changes"]


async def pairs(doc):
    return [(change["before"], change["after"]) for change in await changes(doc)]


async def swap(doc, old, new, **fields):
    ok(await doc.op("text.replace", find=old, content=new, **fields))


async def settle(doc, verb, listed):
    if ops := [{"type": f"change.{verb}", "changeId": change["id"]} for change in listed]:
        ok(await doc.post("ops", {"operations": ops}))


async def type_at(doc, words, inserted="", deleted=0, source=wire.Source.TYPING):
    async with Client(doc) as client:
        await client.send(bytes((wire.SOURCE, source)))
        await client.type(inserted, client.text.index(words), deleted)
        await client.saved()


async def test_only_an_agent_or_a_save_makes_a_change_and_only_while_tracking_is_on(server):
    doc = await server.create(TEXT)
    agent = await doc.link(kind="agent", name="bot")
    await swap(agent, "quick", "slow")
    assert ok(await doc.get("changes"))["tracking"] is False
    ok(await doc.request("PUT", "tracking", {"enabled": True}))
    await swap(doc, "lazy", "old", by="ai:pretender")
    await type_at(doc, "dog", "brown ")
    await type_at(doc, "Pets", "Our ", source=wire.Source.CHECKOUT)
    assert await changes(doc) == []
    await swap(agent, "bird", "lark")
    await type_at(await doc.link(name="pets.md"), "fox", "hen", 3, wire.Source.SAVE)
    assert [(c["line"], c["before"], c["after"], c["by"]) for c in await changes(doc)] == [
        (3, "fox", "hen", "pets.md"),
        (5, "bird", "lark", "ai:bot"),
    ]
    assert (await doc.state())["marks"] == {}
    ok(await doc.request("PUT", "tracking", {"enabled": False}))
    await swap(agent, "day", "night")
    assert len(await changes(doc)) == 2


async def test_only_a_person_who_may_edit_decides(server):
    doc, agent = await tracked(server)
    await swap(agent, "fox", "cat")
    [change] = await changes(await doc.link("viewer"))
    for caller in (agent, await doc.link("commenter")):
        refused(await caller.request("PUT", "tracking", {"enabled": False}), 403, "FORBIDDEN")
        for verb in ("keep", "revert", "reopen"):
            refused(await caller.op(f"change.{verb}", changeId=change["id"]), 403, "FORBIDDEN")
    refused(await doc.op("suggestion.accept", markId=change["id"]), 400, "INVALID_REQUEST")
    await settle(await doc.link(), "revert", [change])
    assert await doc.text() == TEXT
    refused(await doc.op("change.keep", changeId=change["id"]), 404, "NOT_FOUND")
    assert ok(await doc.get("marks", status="settled"))["marks"] == {}


@pytest.mark.parametrize(("verb", "status"), [("keep", "kept"), ("revert", "reverted")])
async def test_a_settled_change_stays_readable_and_can_be_reopened(server, verb, status):
    doc, agent = await tracked(server)
    await swap(agent, "fox", "red hen")
    await type_at(doc, "hen", "old ")
    [change], text = await changes(doc), await doc.text()
    seen = (await doc.state())["revision"]
    ok(await doc.op("comment.reply", markId=change["id"], text="Why?"))
    ok(await doc.op(f"change.{verb}", changeId=change["id"], by="Ann"))
    ok(await agent.op("comment.reply", markId=change["id"], text="It lays."))
    await server.restart()
    [settled] = ok(await doc.get("changes", status="settled"))["changes"]
    told = [settled[name] for name in ("status", "settledBy", "before", "after", "line")]
    assert told == [status, "Ann", "fox", "red hen", 3]
    refused(await doc.get("marks", markId=change["id"]), 404, "NOT_FOUND")
    refused(await doc.op("suggestion.reopen", markId=change["id"]), 400, "INVALID_REQUEST")
    stale = await doc.op("change.reopen", changeId=change["id"], baseRevision=seen)
    refused(stale, 409, "STALE_BASE")
    await settle(doc, "reopen", [change, change])
    [again] = await changes(doc)
    assert (await doc.text(), again["by"], again["outdated"]) == (text, "ai:bot", False)
    assert [reply["text"] for reply in again["replies"]] == ["Why?", "It lays."]
    assert ok(await doc.get("changes", status="settled"))["changes"] == []
    await settle(doc, "revert", [again])
    assert await doc.text() == TEXT.replace("fox ", "foxold  ")
    refused(await agent.op("comment.delete", markId=change["id"]), 400, "INVALID_REQUEST")
    ok(await doc.op("comment.delete", markId=change["id"]))
    assert ok(await doc.get("changes", status="settled"))["changes"] == []


@pytest.mark.parametrize("verb", ["keep", "revert"])
async def test_a_change_is_not_reopened_once_its_words_are_edited_or_in_another(server, verb):
    doc, agent = await tracked(server)
    for old, new in (("fox", "fix"), ("bird", "bard"), ("Pets", "Beasts")):
        await swap(agent, old, new)
    beasts, fix, bard = await changes(doc)
    await settle(doc, verb, [beasts, fix, bard])
    await type_at(doc, "x jumps", "!")
    base = (await doc.text()).partition("A b")[0]
    ok(await doc.request("PUT", "tracking", {"enabled": True, "base": base}))
    for change in (fix, bard):
        refused(await doc.op("change.reopen", changeId=change["id"]), 409, "SUGGESTION_OUTDATED")
    await settle(doc, "reopen", [beasts])
    assert (await pairs(doc))[0] == ("Pets", "Beasts")


async def test_further_edits_fold_in_and_keep_the_thread(server):
    doc, agent = await tracked(server)
    await swap(agent, "fox", "cat")
    seen = ok(await doc.get("changes"))
    change_id = seen["changes"][0]["id"]
    reply_id = ok(await doc.op("comment.reply", markId=change_id, text="Why"))["replyId"]
    ok(await doc.op("comment.edit", markId=change_id, replyId=reply_id, text="Why a cat?"))
    refused(await doc.op("comment.delete", markId=change_id), 400, "INVALID_REQUEST")
    await swap(await doc.link(kind="agent", name="other"), "cat", "red hen")
    [change] = await changes(doc)
    assert (change["id"], change["before"], change["after"]) == (change_id, "fox", "red hen")
    assert (change["by"], change["alsoBy"]) == ("ai:other", ["ai:bot"])
    assert [reply["text"] for reply in change["replies"]] == ["Why a cat?"]
    stale = await doc.op("change.keep", changeId=change_id, baseRevision=seen["revision"])
    refused(stale, 409, "STALE_BASE")
    await swap(agent, "red hen", "fox")
    assert await changes(doc) == []


async def test_a_passage_that_comes_back_leaves_only_what_differs(server):
    doc, agent = await tracked(server)
    ok(await agent.op("document.set", content=""))
    ok(await agent.op("document.set", content=TEXT.replace("fox", "cat").replace("day", "night")))
    assert await pairs(doc) == [("fox", "cat"), ("day", "night")]


async def test_a_new_row_and_a_pair_of_markup_are_each_one_change(server):
    table = "| Pet | Legs |\n|---|---|\n| Ant | 6 |\n"
    doc, agent = await tracked(server, f"{table}\n{TEXT}")
    text = TEXT.replace("quick fox jumps", "**quick fox jumps**")
    text = text.replace("bird sings all", "[bird sings all](song.md)")
    ok(
        await agent.op(
            "document.set", content=f"{table}| Bee | 6 |\n\n{text.replace('Pets', 'Zoo')}"
        )
    )
    assert await pairs(doc) == [
        ("", "| Bee | 6 |\n"),
        ("Pets", "Zoo"),
        ("quick fox jumps", "**quick fox jumps**"),
        ("bird sings all", "[bird sings all](song.md)"),
    ]


@pytest.mark.parametrize("adds", [False, True])
async def test_a_row_is_a_change_from_its_start_to_its_end(server, adds):
    row = "| Ant | 6 |\n"
    texts = [f"| Pet | Legs |\n|---|---|\n{rows}| Cat | 4 |\n" for rows in (row, "")]
    doc, agent = await tracked(server, texts[adds])
    ok(await agent.op("document.set", content=texts[not adds].replace("4", "four")))
    assert await pairs(doc) == [("", row) if adds else (row, ""), ("4", "four")]


async def test_two_authors_side_by_side_stay_apart(server):
    doc, agent = await tracked(server)
    for link in (agent, await doc.link(kind="agent", name="other")):
        ok(await link.op("document.set", content=await doc.text() + f"{link.link_id}\n"))
    assert [change["by"] for change in await changes(doc)] == ["ai:bot", "ai:other"]


async def test_a_revert_keeps_typing_and_is_refused_once_the_words_are_retyped(server):
    doc, agent = await tracked(server)
    await swap(agent, "fox", "red hen")
    await swap(agent, "bird", "lark")
    await type_at(doc, "hen", "old ")
    await type_at(doc, "lark", "wren", 4)
    hen, lark = await changes(doc)
    assert (hen["outdated"], lark["outdated"]) == (False, True)
    refused(await doc.op("change.revert", changeId=lark["id"]), 409, "SUGGESTION_OUTDATED")
    await settle(doc, "revert", [hen])
    await settle(doc, "keep", [lark])
    assert await doc.text() == TEXT.replace("fox ", "foxold  ").replace("bird", "wren")
    assert await changes(doc) == []


@pytest.mark.parametrize(
    ("old", "new", "typed", "left"),
    [
        ("A.\n\n## B\n", "A.\n\nNew.\n\n## B\n", {"\n\n## B": " Mine."}, "A.\n\n Mine.\n\n## B\n"),
        ("- A\n- B\n", "- A\n- New\n- B\n", {"\n- B": " mine"}, "- A\n mine\n- B\n"),
        ("# A", "# A\n\nNew words", {"words": "my "}, "# A\n\nmy "),
        ("A\n", "A\nb c\n\nd e\n", {"c": "one ", "e\n": "two "}, "A\none \n\ntwo \n"),
    ],
)
@pytest.mark.parametrize("goes_on", [False, True])
async def test_typing_in_new_lines_is_left_on_lines_of_its_own(
    server, old, new, typed, left, goes_on
):
    doc, agent = await tracked(server, old)
    ok(await agent.op("document.set", content=new))
    for words, keys in typed.items():
        await type_at(doc, words, keys)
    if goes_on:
        await swap(agent, "New" if "New" in new else "d", "Newer")
    assert len(await changes(doc)) == 1
    text, listed = await doc.text(), await changes(doc)
    for verb, result in (("revert", left), ("reopen", text), ("revert", left)):
        await settle(doc, verb, listed)
        assert await doc.text() == result


async def test_a_change_follows_its_words_through_an_undo_and_a_move(server):
    doc, agent = await tracked(server)
    await swap(agent, "all day.", "all day. It never stops for breath.")
    async with Client(doc) as client:
        history = UndoManager(scopes=[client.ytext])
        at = client.text.index("A bird")
        line = client.text[at:]
        await client.type("", at, len(line))
        await client.saved()
        assert await changes(doc) == []
        known = client.ydoc.get_state()
        history.undo()
        await client.send_update(client.ydoc.get_update(known))
        await client.saved()
        assert len(await changes(doc)) == 1
        await client.type("", at, len(line))
        await client.type(line, 0)
        await client.saved()
    await type_at(doc, "stops", "!")
    await settle(doc, "revert", await changes(doc))
    assert await doc.text() == "A bird sings all day.!\n" + TEXT[:at]


async def test_a_change_has_the_words_that_a_revert_brings_back(server):
    doc, agent = await tracked(server)
    await swap(agent, "fox", "cat")
    await settle(doc, "keep", first := await changes(doc))
    await swap(agent, "cat", "hen")
    await settle(doc, "revert", second := await changes(doc))
    await settle(doc, "reopen", first)
    await settle(doc, "reopen", second)
    await settle(doc, "revert", second)
    await settle(doc, "revert", first)
    assert await doc.text() == TEXT


@pytest.mark.parametrize("new", ["lark ", ""])
async def test_a_thread_and_a_name_go_with_the_words_that_a_save_moves(server, new):
    line = "In the garden a small bird sings all day long.\n\n"
    rest = "".join(f"Paragraph number {n} stays just where it is.\n\n" for n in range(4))
    doc, agent = await tracked(server, f"# Pets\n\n{line}{rest}End.\n")
    await swap(agent, "bird ", new)
    [change], line = await changes(doc), line.replace("bird ", new)
    ok(await doc.op("comment.reply", markId=change["id"], text="Why?"))
    async with Client(await doc.link(name="pets.md")) as file:
        await file.send(bytes((wire.SOURCE, wire.Source.SAVE)))
        known = file.ydoc.get_state()
        file.edit(file.text.index("End."), line)
        file.edit(file.text.index(line), deleted=len(line))
        await file.send_update(file.ydoc.get_update(known))
        await file.saved()
    left, arrived = await changes(doc)
    assert (left["after"], left["replies"], arrived["after"]) == ("", [], line)
    assert (arrived["id"], arrived["by"], arrived["alsoBy"]) == (
        change["id"],
        "pets.md",
        ["ai:bot"],
    )
    assert [reply["text"] for reply in arrived["replies"]] == ["Why?"]
    assert ok(await doc.get("changes", status="settled"))["changes"] == []
    await settle(doc, "revert", [left, arrived])
    assert await doc.text() == f"# Pets\n\n{left['before']}{rest}End.\n"


async def test_a_restore_ends_the_changes_that_it_takes_back(server):
    doc, agent = await tracked(server)
    await swap(agent, "fox", "cat")
    await swap(agent, " lazy", "")
    await swap(agent, "bird", "lark")
    ok(await doc.op("version.restore", content=TEXT.replace("bird", "lark")))
    assert await pairs(doc) == [("bird", "lark")]


async def test_a_base_gives_the_changes(server):
    doc, agent = await tracked(server)
    await swap(agent, "fox", "cat")
    await swap(agent, "bird", "lark")
    base = "\ufeff" + TEXT.replace("bird", "lark").replace("Pets", "Beasts").replace("\n", "\r\n")
    for bad in ({"enabled": False, "base": base}, {"enabled": True, "base": "\0"}):
        assert refused(await doc.request("PUT", "tracking", bad), 400, "INVALID_REQUEST")["field"]
    ok(await doc.request("PUT", "tracking", {"enabled": True, "base": base, "by": "Ann"}))
    assert [(c["before"], c["after"], c["by"]) for c in await changes(doc)] == [
        ("Beasts", "Pets", "Ann"),
        ("fox", "cat", "ai:bot"),
    ]


async def test_at_the_limit_an_edit_joins_its_nearest_change(start_server):
    doc, agent = await tracked(await start_server(max_open_marks=2))
    for old, new in (("Pets", "Beasts"), ("bird", "lark"), ("day", "night")):
        await swap(agent, old, new)
    assert await pairs(doc) == [("Pets", "Beasts"), ("bird sings all day", "lark sings all night")]
    await settle(doc, "revert", await changes(doc))
    assert await doc.text() == TEXT


async def test_a_new_history_erases_the_changes(server):
    doc, agent = await tracked(server)
    await swap(agent, "fox", "cat")
    ok(await doc.post("replace", {"markdown": TEXT}))
    await server.restart()
    await swap(agent, "bird", "lark")
    assert await pairs(doc) == [("bird", "lark")]


async def test_a_subscriber_hears_of_changes_apart_from_marks(server):
    doc, agent = await tracked(server)
    await swap(agent, "fox", "cat")
    async with Client(doc) as client:
        first = await client.subscribe()
        assert (first["marks"], first["tracking"]) == ({}, True)
        await swap(agent, "bird", "lark")
        await settle(doc, "keep", first["changes"])
        await until(lambda: client.messages[-1].get("removed") == [first["changes"][0]["id"]])
        assert [each["after"] for each in client.messages[1]["changes"]] == ["lark"]
        assert not any(message["marks"] for message in client.messages)


async def test_an_agent_reads_discusses_and_hears_of_a_change_over_mcp(server):
    doc, agent = await tracked(server)
    link = {"link": agent.url}
    await succeeds(server, "edit", quote="fox", content="cat", **link)
    [change] = await changes(doc)
    cursor = (await doc.state())["eventCursor"]
    ok(await doc.op("comment.reply", markId=change["id"], text="Why?"))
    await succeeds(server, "reply", mark_id=change["id"], text="It purrs.", **link)
    for asked in ({}, {"mark_id": change["id"]}):
        read = await succeeds(server, "read", **link, **asked)
        assert 'ai:bot changed "fox" to "cat"' in read and "Why?" in read and "It purrs." in read
    await settle(doc, "revert", [change])
    heard = await succeeds(server, "wait_for_events", after=cursor, seconds=0, **link)
    assert "change.reverted" in heard and 'before="fox"' in heard
    record = await succeeds(server, "read_record", **link)
    assert '"fox" to "cat" (reverted by' in record and "It purrs." in record


# People type only these, and agents never do.
KEYS = "ĀāĂăĄą🙂"
TYPED = re.compile(f"[{KEYS}]")
WORDS = ["a", "the", "fox", "dog 🦊", "runs.", "\n", "\n\n", "é", ""]


def units(text):
    return len(text.encode("utf-16-le")) // 2


def reworded(rng, text):
    for _ in range(rng.randint(1, 3)):
        start = rng.randint(0, len(text))
        end = start + rng.choice((0, 1, 3, 8, 30))
        text = text[:start] + " ".join(rng.choices(WORDS, k=rng.randint(0, 3))) + text[end:]
    return text


@pytest.mark.parametrize("seed", range(int(os.environ.get("TRACKING_SEEDS", "4"))))
async def test_reverting_all_leaves_what_people_typed_and_keeping_all_leaves_the_text(server, seed):
    rng, original = random.Random(seed), TEXT * 2
    doc, agent = await tracked(server, original)
    agents, typed = [agent, await doc.link(kind="agent", name="other")], []
    for step in range(30):
        text, move = await doc.text(), rng.random()
        if move < 0.4:
            ok(await rng.choice(agents).op("document.set", content=reworded(rng, text)))
        elif move < 0.9:
            at, saves = rng.randint(0, len(text)), move < 0.6
            deleted = units(text[at : at + rng.choice((0, 2, 12))]) if saves else 0
            key = rng.choice(WORDS) if saves and deleted else "x" if saves else rng.choice(KEYS)
            typed += TYPED.findall(key)
            async with Client(doc) as client:
                await client.send(bytes((wire.SOURCE, saves)))
                await client.type(key, units(text[:at]), deleted)
                await client.saved()
        elif listed := await changes(doc):
            await settle(doc, "revert", [rng.choice(listed)])
        if step == 20 and seed % 4 == 0:
            await server.restart()
    text, listed = await doc.text(), await changes(doc)
    assert listed
    before = await pairs(doc)
    rng.shuffle(listed)
    for verb in ("keep", "revert"):
        await settle(doc, verb, listed)
        for some in [listed[::-1]] if seed % 3 else [[change] for change in listed[::-1]]:
            await settle(doc, "reopen", some)
        assert (await doc.text(), await pairs(doc)) == (text, before)
    rng.shuffle(listed)
    if seed % 4 == 3:
        await settle(doc, "keep", listed)
        assert await doc.text() == text
    else:
        for some in [listed] if seed % 2 else [[change] for change in listed]:
            await settle(doc, "revert", some)
        text = await doc.text()
        # Beside the original there is only the typing, and the line ends that keep it apart.
        rest = TYPED.sub("", text)
        assert re.fullmatch("\n*".join(map(re.escape, ["", *original, ""])), rest)
        assert len(rest) - len(original) <= 4 * len(typed)
        assert sorted(TYPED.findall(text)) == sorted(typed)
    assert await changes(doc) == []
