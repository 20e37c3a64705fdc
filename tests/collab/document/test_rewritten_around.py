"""What becomes of changes and settled marks when the text around them is rewritten or moved."""

import pytest

from coedit_collab.clients import wire
from coedit_engine.text.diff import minimal_edits
from tests.collab.document.test_tracking import TEXT, changes, pairs, settle, swap, tracked, type_at
from tests.support.clients import Client
from tests.support.documents import ok, refused


async def on_record(doc):
    return ok(await doc.get("changes", status="settled"))["changes"]


async def save(doc, text):
    async with Client(doc) as client:
        await client.send(bytes((wire.SOURCE, wire.Source.SAVE)))
        known = client.ydoc.get_state()
        for start, end, new in reversed(minimal_edits(client.text, text)):
            del client.ytext[start:end]
            client.ytext.insert(start, new)
        await client.send_update(client.ydoc.get_update(known))
        await client.saved()


@pytest.mark.parametrize("way", ["op", "save", "checkout", "restore", "base"])
async def test_the_thread_of_a_change_that_ends_stays_on_record(server, way):
    doc, agent = await tracked(server)
    await swap(agent, "fox", "cat")
    await swap(agent, "bird", "lark")
    cat, _ = await changes(doc)
    ok(await doc.op("comment.reply", markId=cat["id"], text="Why a cat?"))
    other = await doc.link(kind="agent" if way == "op" else "human", name="other")
    if way in ("op", "restore"):
        ok(await other.op("document.set" if way == "op" else "version.restore", content=TEXT))
    elif way == "base":
        ok(await other.request("PUT", "tracking", {"enabled": True, "base": await doc.text()}))
    else:
        for new, old in (("cat", "fox"), ("lark", "bird")):
            await type_at(other, new, old, len(new), wire.Source[way.upper()])
    await server.restart()

    assert await changes(doc) == []
    ok(await agent.op("comment.reply", markId=cat["id"], text="My mistake."))
    [ended] = await on_record(doc)
    told = [ended[name] for name in ("status", "before", "after", "line")]
    assert told == ["ended", "fox", "cat", 3]
    assert ended["settledBy"].endswith("other")
    assert [reply["text"] for reply in ended["replies"]] == ["Why a cat?", "My mistake."]
    refused(await doc.op("change.reopen", changeId=cat["id"]), 409, "SUGGESTION_OUTDATED")
    events = ok(await doc.get("events/pending", after=0))["events"]
    assert [e["data"]["changeId"] for e in events if e["type"] == "change.ended"] == [cat["id"]]


async def test_a_thread_that_is_folded_into_another_or_erased_is_not_on_record(server):
    doc, agent = await tracked(server)
    await swap(agent, "quick", "slow")
    await swap(agent, "jumps", "walks")
    for change in await changes(doc):
        ok(await doc.op("comment.reply", markId=change["id"], text="Why?"))
    await swap(agent, "slow fox walks", "hen")
    [change] = await changes(doc)
    assert (len(change["replies"]), await on_record(doc)) == (2, [])
    ok(await doc.post("replace", {"markdown": TEXT}))
    assert await on_record(doc) == []


@pytest.mark.parametrize("eol", ["\r\n", "\r"])
async def test_line_ends_that_are_written_otherwise_make_no_change(start_server, eol):
    doc, agent = await tracked(await start_server(max_open_marks=3))
    await swap(agent, "Pets", "Beasts")
    await swap(agent, " the lazy dog.", "")
    file, text = await doc.link(name="file"), await doc.text()
    await save(file, text.replace("\n", eol) + "More.\n")
    earlier = [("Pets", "Beasts"), (" the lazy dog.", "")]
    assert await pairs(doc) == [*earlier, ("", "More.\n")]
    assert [change["by"] for change in await changes(doc)] == ["ai:bot", "ai:bot", "file"]
    await save(file, text + "More.\n")
    assert await pairs(doc) == [*earlier, ("", "More.\n")]
    await settle(doc, "revert", await changes(doc))
    assert await doc.text() == TEXT


SECTION = "## Birds\n\nA bird sings all day.\n\nAn owl hoots all night.\n\n"
BOOK = f"## Foxes\n\nThe quick fox jumps over the lazy dog.\n\n{SECTION}## Fish\n\nA cod swims.\n"


@pytest.mark.parametrize("gone", [" all day", "An owl hoots all night.\n\n", "A bird "])
async def test_a_deletion_is_outdated_while_a_checkout_lacks_its_section(server, gone):
    doc, agent = await tracked(server, BOOK)
    await swap(agent, gone, "")
    section = SECTION.replace(gone, "")
    await type_at(doc, "## Birds", "", len(section), wire.Source.CHECKOUT)
    await server.restart()
    [change] = await changes(doc)
    assert change["outdated"]
    refused(await doc.op("change.revert", changeId=change["id"]), 409, "SUGGESTION_OUTDATED")
    async with Client(doc) as client:
        assert (await client.subscribe())["changes"][0]["orphaned"]
    await type_at(doc, "## Fish", section, source=wire.Source.CHECKOUT)
    await settle(doc, "revert", [change])
    assert await doc.text() == BOOK


@pytest.mark.parametrize("gone", [" all day", "A bird "])
async def test_a_deletion_is_outdated_while_a_person_has_cut_its_line(server, gone):
    doc, agent = await tracked(server, BOOK)
    await swap(agent, gone, "")
    section = SECTION.replace(gone, "")
    await type_at(doc, "## Birds", "", len(section))
    [change] = await changes(doc)
    refused(await doc.op("change.revert", changeId=change["id"]), 409, "SUGGESTION_OUTDATED")
    await type_at(doc, "## Foxes", section)
    await settle(doc, "revert", [change])
    assert await doc.text() == SECTION + BOOK.replace(SECTION, "")


async def test_a_deletion_can_be_reverted_after_a_person_rewords_its_line(server):
    doc, agent = await tracked(server, BOOK)
    await swap(agent, " all day", "")
    await type_at(doc, "A bird", "", len("A bird sings"))
    await settle(doc, "revert", await changes(doc))
    assert await doc.text() == BOOK.replace("A bird sings", "")


@pytest.mark.parametrize("has_twin", [False, True])
@pytest.mark.parametrize("verb", ["accept", "reject", "keep", "revert"])
@pytest.mark.parametrize("new", ["slow ", ""])
async def test_what_is_settled_is_found_after_its_paragraph_moves(server, verb, new, has_twin):
    old_line = "The quick fox jumps over the lazy dog.\n\n"
    line = old_line.replace("quick ", new) if verb in ("accept", "keep") else old_line
    twin = f"\n{line}" if has_twin else ""
    doc, agent = await tracked(server, BOOK + twin)
    if verb in ("keep", "revert"):
        ok(await agent.op("document.set", content=BOOK.replace("quick ", new) + twin))
        kind, listing, named = "change", "changes", {"changeId": (await changes(doc))[0]["id"]}
    else:
        target = {"anchor": "quick ", "occurrence": "first"}
        added = await agent.op("suggestion.add", kind="replace", target=target, content=new)
        kind, listing, named = "suggestion", "marks", {"markId": ok(added)["markId"]}
    ok(await doc.op(f"{kind}.{verb}", **named))
    await type_at(doc, line, "", len(line))
    if not has_twin:
        await type_at(doc, "## Fish", line)
    await server.restart()

    listed = ok(await doc.get(listing, status="settled"))[listing]
    [settled] = listed if kind == "change" else listed.values()
    assert (settled["line"], settled["outdated"]) == ((3, True) if has_twin else (9, False))
    if not has_twin:
        ok(await doc.op(f"{kind}.reopen", **named))
        ok(await doc.op("change.revert" if kind == "change" else "suggestion.accept", **named))
        last = old_line if kind == "change" else old_line.replace("quick ", new)
        assert await doc.text() == BOOK.replace(old_line, "").replace("## Fish", f"{last}## Fish")


async def test_an_unresolve_can_leave_a_later_resolve_alone(server):
    doc = await server.create(TEXT)
    named = {"markId": ok(await doc.op("comment.add", quote="fox", text="Hen?"))["markId"]}
    mine = ok(await doc.op("comment.resolve", **named))["revision"]
    ok(await doc.op("comment.unresolve", **named, unlessResolvedAfter=mine))
    ok(await doc.op("comment.resolve", **named))
    refused(await doc.op("comment.unresolve", **named, unlessResolvedAfter=mine), 409, "STALE_BASE")
    ok(await doc.op("comment.unresolve", **named, baseRevision=mine))


@pytest.mark.parametrize("verb", ["accept", "reject", "keep", "revert", "resolve"])
@pytest.mark.parametrize("words", ["The quick", "jumps"])
async def test_the_record_tells_a_lost_place_from_words_changed_in_place(server, verb, words):
    doc, agent = await tracked(server, BOOK)
    if verb in ("keep", "revert"):
        await swap(agent, words, "Runs")
        kind, listing, named = "change", "changes", {"changeId": (await changes(doc))[0]["id"]}
    else:
        kind, listing = "comment" if verb == "resolve" else "suggestion", "marks"
        said = {"text": "Why?"} if verb == "resolve" else {"kind": "replace", "content": "Runs"}
        named = {"markId": ok(await agent.op(f"{kind}.add", quote=words, **said))["markId"]}
    ok(await doc.op(f"{kind}.{verb}", **named))

    async def place():
        listed = ok(await doc.get(listing, status="settled"))[listing]
        [settled] = listed if kind == "change" else listed.values()
        return None if settled.get("placeLost") else settled["line"]

    assert await place() == 3
    now = "Runs" if verb in ("accept", "keep") else words
    await type_at(doc, now, "Zz", len(now))
    assert await place() == 3
    line = (await doc.text()).splitlines()[2] + "\n\n"
    await type_at(doc, line, "", len(line))
    await type_at(doc, "## Fish", line)
    assert await place() is None


TABLE = """| Item | Convention |
|---|---|
| Types | `UpperCamelCase` |
| Functions | `snake_case` |
| Static variables | `SCREAMING_SNAKE_CASE` |
| Lifetimes | short, lowercase: `'a` |

The end.
"""


@pytest.mark.parametrize("order", [(0, 1, 2, 3), (0, 3, 1, 2), (3, 2, 1, 0)])
async def test_a_revert_sends_no_other_change_to_a_row_that_reads_alike(server, order):
    doc, agent = await tracked(server, TABLE)
    await swap(agent, "| Types | `UpperCamelCase` |\n", "")
    await swap(agent, "short, lowercase: ", "")
    await swap(agent, "Lifetimes", "Types")
    await swap(agent, "'a", "UpperCamelCase")
    edited, listed = await doc.text(), await changes(doc)
    assert len(listed) == 4
    for verb, text in (("revert", TABLE), ("reopen", edited), ("revert", TABLE)):
        for at in order[:: -1 if verb == "reopen" else 1]:
            await settle(doc, verb, [listed[at]])
        assert await doc.text() == text


@pytest.mark.parametrize("order", ["3210", "1320", "2031"])
@pytest.mark.parametrize("step", [1, -1])
async def test_sorted_rows_are_changes_of_whole_rows_and_keep_their_comments(server, order, step):
    doc, agent = await tracked(server, TABLE)
    rows = TABLE.splitlines(keepends=True)[2:6]
    for words in ("UpperCamelCase", "Functions", "Static", "'a"):
        ok(await doc.op("comment.add", quote=words, text="Why?"))

    async def commented():
        state = await doc.state()
        lines = state["markdown"].splitlines(keepends=True)
        return [lines[mark["line"] - 1] for mark in state["marks"].values() if not mark["orphaned"]]

    shuffled = "".join(rows[int(at)] for at in order)
    ok(await agent.op("document.set", content=TABLE.replace("".join(rows), shuffled)))
    assert sorted(await commented()) == sorted(rows)
    changed = {line for pair in await pairs(doc) for side in pair for line in side.splitlines()}
    assert changed <= {"", *map(str.rstrip, rows)}
    for change in (await changes(doc))[::step]:
        await settle(doc, "revert", [change])
    assert await doc.text() == TABLE
    assert sorted(await commented()) == sorted(rows)
