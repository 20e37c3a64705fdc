"""Text that arrives in pieces is one version, one event and one tracked change."""

from dataclasses import dataclass

import pytest

from coedit_engine.text.utf16 import utf16_length
from tests.support.clients import Client
from tests.support.documents import Doc, ok, refused
from tests.support.faults import sql
from tests.support.principals import vouch
from tests.support.server import until

TEXT = "# Plan\n\n## Notes\n\nFirst note.\n\n## Legal\n\nNo warranty.\n"


@dataclass
class Stream:
    doc: Doc
    id: str
    offset: int = 0

    @classmethod
    async def open(cls, doc, **place):
        return cls(doc, ok(await doc.op("stream.open", by="ai:writer", **place))["streamId"])

    async def send(self, text, offset=None):
        offset = self.offset if offset is None else offset
        return await self.doc.op("stream.append", streamId=self.id, offset=offset, text=text)

    async def write(self, *tokens):
        for token in tokens:
            reply = ok(await self.send(token))
            self.offset += len(token)
            assert reply["offset"] == self.offset
        return reply

    async def close(self):
        return ok(await self.doc.op("stream.close", streamId=self.id))


async def records(doc):
    paths = {"events": "events/pending", "versions": "versions", "entries": "audit"}
    return [ok(await doc.owner.get(path))[name] for name, path in paths.items()]


async def last_event(doc):
    return (await records(doc))[0][-1]


async def test_a_long_stream_is_one_version_one_event_and_one_change(server):
    doc = await server.create(TEXT)
    ok(await doc.request("PUT", "tracking", {"enabled": True}))
    agent = await doc.link(kind="agent")
    tokens = [[" ", f"w{n}", "\n\n", "😀"][n % 7 % 4] for n in range(1, 1459)]
    before = await records(doc)

    stream = await Stream.open(agent, section="Notes")
    reply = await stream.write(*tokens[:58])
    for start in range(58, len(tokens), 100):
        appends = []
        for token in tokens[start : start + 100]:
            fields = {"streamId": stream.id, "offset": stream.offset, "text": token}
            appends.append({"type": "stream.append", **fields})
            stream.offset += len(token)
        ok(await agent.post("ops", {"operations": appends}))
    await stream.close()

    assert not {"markdown", "marks"} & reply.keys()
    assert await doc.text() == TEXT.replace("note.", "note.\n\n" + "".join(tokens))
    events, versions, audit = (
        [each for each in now if each not in was]
        for was, now in zip(before, await records(doc), strict=True)
    )
    assert [(e["type"], e["actor"], e["data"]["length"]) for e in events] == [
        ("agent.edit", "ai:writer", stream.offset)
    ]
    assert len(versions) == 1
    assert [row["action"] for row in audit] == ["stream.open", "stream.close"]
    (change,) = ok(await doc.get("changes"))["changes"]
    assert (change["by"], change["after"]) == ("ai:writer", "\n\n" + "".join(tokens))


async def test_a_person_types_and_deletes_inside_it_and_a_revert_spares_their_keys(server):
    doc = await server.create(TEXT)
    ok(await doc.request("PUT", "tracking", {"enabled": True}))
    stream = await Stream.open(await doc.link(kind="agent"), section="Notes")
    async with Client(doc) as person:
        await person.type(" More.", person.text.index("\n\n## Legal"))
        await person.saved()
        await stream.write("one ", "two ", "three")
        await until(lambda: "three" in person.text)
        await person.type("[in]", person.text.index("two"))
        await person.type("", person.text.index("ree"), deleted=3)
        await person.saved()
        await stream.write(" four")
        await until(lambda: "four" in person.text)
        await person.type("[after]", person.text.index("\n\n## Legal"))
        await person.saved()
        await stream.write(" five")
        await stream.close()
    assert "note. More.\n\none [in]two th four five[after]\n\n## Legal" in await doc.text()
    assert len((await records(doc))[1]) == 3  # the first, that before the stream, and the stream

    listed = ok(await doc.get("changes"))
    (change,) = listed["changes"]
    ok(await doc.op("change.revert", changeId=change["id"], baseRevision=listed["revision"]))
    assert await doc.text() == TEXT.replace("note.", "note. More.\n\n[in][after]")


async def test_it_goes_on_after_what_replaced_its_last_words(server):
    doc = await server.create(TEXT)
    stream = await Stream.open(await doc.link(kind="agent"), quote="First")
    await stream.write(" 😀 we recieve")
    fix = ok(await doc.op("suggestion.add", kind="replace", quote="recieve", content="receive"))
    ok(await doc.op("suggestion.accept", markId=fix["markId"]))
    await stream.write("", "d one")
    assert "First 😀 we received one note." in await doc.text()

    edit = {"type": "edit.apply", "kind": "replace", "quote": "one", "content": "two"}
    append = {"type": "stream.append", "streamId": stream.id, "offset": stream.offset, "text": " x"}
    ok(await stream.doc.post("ops", {"operations": [edit, append]}))
    stream.offset += 2
    assert "received two x note." in await doc.text()

    async with Client(doc) as person:
        for typed, token in [("big", " y"), ("\n\nMine", "red")]:
            await until(lambda: "x note" in person.text or "y note" in person.text)
            last = utf16_length(person.text.partition(" note.")[0]) - 1
            await person.type(typed, last, deleted=1)
            await person.saved()
            await stream.write(token)
    assert "received two big red\n\nMine note." in await doc.text()


@pytest.mark.parametrize("suggest", [False, True])
@pytest.mark.parametrize(
    ("text", "place", "made"),
    [
        ("", {}, "a b\n"),
        ("\n", {"section": ""}, "a b\n"),
        ("One.\n", {}, "One.\n\na b\n"),
        ("One.\n", {"position": "before"}, "a b\n\nOne.\n"),
        ("---\nk: v\n---\nOne.\n", {"position": "before"}, "---\nk: v\n---\n\na b\n\nOne.\n"),
        ("# A\n# B\n", {"section": "A"}, "# A\n\na b\n\n# B\n"),
        ("# A\n# B\n", {"section": "B", "position": "before"}, "# A\n\na b\n\n# B\n"),
        ("One.\n\nTwo.", {"ref": "b1", "baseRevision": 1}, "One.\n\na b\n\nTwo."),
        ("😀 One two.", {"quote": "One"}, "😀 Onea b two."),
        ("One two.", {"quote": "two", "position": "before"}, "One a btwo."),
    ],
)
async def test_it_goes_where_it_is_aimed(server, text, place, made, suggest):
    doc = await server.create(text)
    await (await Stream.open(doc, suggest=suggest, **place)).close()
    assert (await doc.text(), (await doc.state())["marks"]) == (text, {})  # it had no text

    stream = await Stream.open(doc, suggest=suggest, **place)
    await stream.write("a", " ", "b")
    closed = await stream.close()
    if suggest:
        assert await doc.text() == text
        ok(await doc.op("suggestion.accept", markId=closed["markId"]))
    assert await doc.text() == made


@pytest.mark.parametrize("is_closed", [False, True])
@pytest.mark.parametrize(
    ("text", "typed", "made"),
    [
        ("# A\n\nMy s", "entence.", "# A\n\nMy sentence.\n\na b"),
        ("# A\n\nMy s\n\n# B\n", "ong\nends.", "# A\n\nMy song\nends.\n\na b\n\n# B\n"),
        ("# A\n\n- My s\n", "ong\n- Two", "# A\n\n- My song\n- Two\n\na b\n"),
        ("# A\n\n## My s\n", "ong\nWords.", "# A\n\n## My song\n\na b\n\nWords.\n"),
    ],
)
async def test_a_suggested_block_splits_nothing_that_is_typed_on(
    server, text, typed, made, is_closed
):
    doc = await server.create(text)
    stream = await Stream.open(await doc.link(kind="agent"), section="A", suggest=True)
    mark_id = (await stream.write("a b" if is_closed else "a"))["markId"]
    ok(await doc.op("edit.apply", kind="insert", quote="My s", content=typed))
    before = await doc.text()
    if not is_closed:
        await stream.write(" b")
        assert (await doc.state())["marks"][mark_id]["endRel"] == f"char:{made.index('a b') - 2}"
    await stream.close()
    await server.restart()

    for op, result in (("suggestion.accept", made), ("suggestion.reopen", before)) * 2:
        ok(await doc.op(op, markId=mark_id))
        assert await doc.text() == result


async def test_it_does_not_go_under_the_next_heading_when_its_block_has_gone(server):
    doc = await server.create(TEXT)
    stream = await Stream.open(doc, section="Notes")
    ok(await doc.op("text.replace", find="First note.\n\n", content=""))
    await stream.write("New note.")
    assert await doc.text() == TEXT.replace("First", "New")


async def test_a_repeat_lands_once_and_a_wrong_offset_is_refused(server):
    doc = await server.create("")
    stream = await Stream.open(doc)
    await stream.write("x" * 300, "😀a", "b")
    await server.restart()

    assert ok(await stream.send("😀a", 300))["offset"] == 303
    assert ok(await stream.send("x" * 300 + "😀abc", 0))["offset"] == 304
    assert ok(await stream.send("", 0))["offset"] == 304
    for text, offset in (("d", 305), ("d", 303), ("x" * 304, 0)):
        assert refused(await stream.send(text, offset), 409, "STREAM_OFFSET")["offset"] == 304
    assert await stream.close() | {"revision": 0} == await stream.close() | {"revision": 0}
    ok(await stream.send("c", 303))
    assert refused(await stream.send("d", 304), 409, "STREAM_CLOSED")["cause"] == "closed"
    refused(await Stream(doc, "unknown").send("d"), 404, "NOT_FOUND")
    assert await doc.text() == "x" * 300 + "😀abc\n"


async def test_a_commenter_streams_one_suggestion_with_one_event(server):
    doc = await server.create(TEXT)
    agent = await doc.link("commenter", kind="agent")
    refused(await agent.op("stream.open", section="Notes"), 403, "FORBIDDEN")
    events = len((await records(doc))[0])

    stream = await Stream.open(agent, section="Notes", suggest=True)
    await stream.write("Second", " ")
    ok(await doc.op("text.replace", find="First", content="A first"))
    await stream.write("note.")
    mark_id = (await stream.close())["markId"]

    _, event = (await records(doc))[0][events:]
    assert (event["type"], event["data"]["markId"]) == ("suggestion.insert.added", mark_id)
    assert event["data"]["content"] == "\n\nSecond note."
    ok(await doc.op("suggestion.accept", markId=mark_id))
    assert "A first note.\n\nSecond note.\n\n## Legal" in await doc.text()


@pytest.mark.parametrize(
    "op",
    [
        {"type": "suggestion.accept"},
        {"type": "suggestion.reject"},
        {"type": "suggestion.modify", "content": "mine"},
    ],
)
async def test_to_settle_or_reword_its_suggestion_stops_it(server, op):
    doc = await server.create(TEXT)
    stream = await Stream.open(await doc.link(kind="agent"), section="Notes", suggest=True)
    mark_id = (await stream.write("one"))["markId"]
    ok(await doc.op("comment.reply", markId=mark_id, text="Go on."))
    await stream.write(" two")

    ok(await doc.post("ops", op | {"markId": mark_id}))

    assert refused(await stream.send(" three"), 409, "STREAM_CLOSED")["cause"] == "stopped"
    added, settled = (await records(doc))[0][-2:]
    assert (added["type"], added["actor"]) == ("suggestion.insert.added", "ai:writer")
    assert settled["data"]["markId"] == mark_id


async def test_only_its_link_appends_and_only_an_editor_stops_it(server):
    doc = await server.create(TEXT)
    stream = await Stream.open(await doc.link(kind="agent"), section="Notes")
    async with Client(doc) as watcher:
        assert [each["by"] for each in (await watcher.subscribe())["streams"]] == ["ai:writer"]
        refused(await Stream(doc, stream.id).send("mine"), 403, "FORBIDDEN")
        commenter = await doc.link("commenter")
        refused(await commenter.op("stream.close", streamId=stream.id), 403, "FORBIDDEN")
        await stream.write("Kept")

        assert (await Stream(doc, stream.id).close())["ended"] == "stopped"

        await until(lambda: watcher.messages[-1].get("streams") == [])
    stopped = refused(await stream.send(" lost"), 409, "STREAM_CLOSED")
    assert (stopped["cause"], stopped["offset"]) == ("stopped", 4)
    assert "Kept\n" in await doc.text()
    assert (await last_event(doc))["actor"] == "ai:writer"


@pytest.mark.parametrize("suggest", [False, True])
async def test_each_append_obeys_the_deny_rules(server, suggest):
    async def rules(*rules):
        ok(await doc.request("PUT", "policy", {"rules": [{"id": "r", **rule} for rule in rules]}))

    doc = await server.create(TEXT)
    agent = await doc.link(kind="agent")
    await rules({"section": "Legal"})
    refused(await agent.op("stream.open", section="Legal", suggest=suggest), 403, "POLICY_DENIED")
    stream = await Stream.open(agent, section="Notes", suggest=suggest)
    await stream.write("Code:\n\n", "``")
    refused(await stream.send("`"), 403, "POLICY_DENIED")  # the fence would swallow the section

    own, other = ("suggestion.add", "edit.apply")[:: 1 if suggest else -1]
    for rule in ({"section": "Notes"}, {"ops": [own]}, {"ops": ["stream.open"]}, {}):
        await rules(rule)
        refused(await stream.send("x"), 403, "POLICY_DENIED")
    await rules({"ops": [other]})
    await stream.write("x")
    await rules({})
    await stream.close()


async def test_an_abandoned_stream_closes_by_itself_and_keeps_its_text(start_server):
    server = await start_server()
    doc = await server.create(TEXT)
    stream = await Stream.open(doc, section="Notes")
    await stream.write("Kept")
    server.settings = server.settings.model_copy(
        update={"stream_seconds": 0.2, "idle_seconds": 0.05}
    )
    await server.restart()

    assert "Kept\n" in await doc.text()
    await until(lambda: server.logs("stream abandoned"))

    assert refused(await stream.send("!"), 409, "STREAM_CLOSED")["cause"] == "abandoned"
    assert (await last_event(doc))["data"]["ended"] == "abandoned"
    assert len((await records(doc))[1]) == 2
    await until(lambda: not server.hub.rooms)


async def test_it_ends_with_its_writers_access_but_a_new_pass_may_carry_it_on(start_server):
    server = await start_server(stream_seconds=3600)
    doc = await server.create(TEXT)
    writers = [await vouch(doc, "8"), await doc.link(kind="agent"), await vouch(doc, "7")]
    staying, *ending = [await Stream.open(each) for each in writers]
    for stream in (staying, *ending):
        await stream.write("Kept")
    guests = server.hub.rooms[doc.slug].state.guests
    for key, credential in guests.credentials.items():
        if credential.principal == writers[0].link_id:
            sql(server, f"UPDATE credentials SET expires_at = 1 WHERE id = '{key}'")
    ok(await doc.request("DELETE", f"access-links/{writers[1].link_id}"))
    ok(await doc.request("DELETE", "passes", user="7"))

    await until(lambda: len(server.logs("stream abandoned")) >= 2)

    events = ok(await doc.get("events/pending", types="agent.edit"))["events"]
    assert {each["data"]["streamId"] for each in events} == {each.id for each in ending}
    assert (await doc.text()).count("Kept") == 3
    assert refused(await staying.send("!"), 401, "UNAUTHORIZED")["cause"] == "pass-expired"
    staying.doc, ending[1].doc = await vouch(doc, "8"), await vouch(doc, "7")
    await staying.write("!")
    assert refused(await ending[1].send("!"), 409, "STREAM_CLOSED")["cause"] == "abandoned"


async def test_limits_hold_and_a_new_history_ends_it(start_server):
    server = await start_server(max_open_streams=1, max_document_bytes=100)
    doc = await server.create(TEXT)
    stream = await Stream.open(doc)
    assert refused(await doc.op("stream.open"), 413, "TOO_LARGE")["limit"] == "max_open_streams"
    refused(await stream.send("x" * 100), 413, "TOO_LARGE")
    await stream.write("x")

    ok(await doc.post("replace", {"markdown": "New."}))

    assert refused(await stream.send("y"), 409, "STREAM_CLOSED")["cause"] == "history-replaced"
    await (await Stream.open(doc)).write("y")
    assert await doc.text() == "New.\n\ny"


async def test_restoring_a_version_stops_it(server):
    doc = await server.create(TEXT)
    version = ok(await doc.post("versions", {"name": "Before"}))["id"]
    stream = await Stream.open(await doc.link(kind="agent"), section="Notes")
    await stream.write("Unwanted")

    ok(await doc.post(f"versions/{version}/restore", {}))

    assert refused(await stream.send(" too"), 409, "STREAM_CLOSED")["cause"] == "stopped"
    assert await doc.text() == TEXT


async def test_words_that_a_new_base_has_taken_are_not_tracked_twice(server):
    doc = await server.create("Start.")
    ok(await doc.request("PUT", "tracking", {"enabled": True}))
    stream = await Stream.open(await doc.link(kind="agent"), quote="Start.")
    await stream.write(" one")
    ok(await doc.request("PUT", "tracking", {"enabled": True, "base": "Start."}))
    await stream.write(" two")
    await stream.close()
    assert [each["after"] for each in ok(await doc.get("changes"))["changes"]] == [" one", " two"]


@pytest.mark.parametrize("suggest", [False, True])
async def test_a_line_end_that_is_split_between_appends_is_as_if_it_came_whole(server, suggest):
    for text, tokens, expected in [
        ("A\n", ["a\r", "\nb\r", "", "\n", "\r", "\nc\r\nd"], "Aa\nb\n\nc\nd\n"),
        ("A\n", ["a\r", "b"], "Aa\rb\n"),
        ("A\r\nB\n", ["a\r", "\nb"], "Aa\r\nb\r\nB\n"),
    ]:
        doc = await server.create(text)
        ok(await doc.request("PUT", "tracking", {"enabled": True}))
        stream = await Stream.open(await doc.link(kind="agent"), quote="A", suggest=suggest)
        await stream.write(*tokens)
        ok(await stream.send("".join(tokens), offset=0))  # a repeat changes nothing
        closed = await stream.close()
        if suggest:
            ok(await doc.op("suggestion.accept", markId=closed["markId"]))
        assert await doc.text() == expected
        if not suggest:
            [change] = ok(await doc.get("changes"))["changes"]
            ok(await doc.op("change.revert", changeId=change["id"]))
            assert await doc.text() == text
