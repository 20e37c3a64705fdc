import asyncio
import codecs
import os
import stat
from itertools import pairwise
from unittest.mock import AsyncMock, Mock

import pytest

from coedit.filesync.disk.file import DiskFile
from coedit.filesync.errors import FatalError
from coedit.filesync.merging.ancestry import EarlierTexts
from coedit.filesync.mirror import Mirror
from coedit.filesync.remote import Remote
from coedit.filesync.session import Session
from coedit_engine.crdt.encoding import read_clocks, sized, uint
from coedit_engine.errors import StoreUnavailable
from tests.support.clients import Client
from tests.support.documents import ok
from tests.support.faults import CommitGate
from tests.support.server import until
from tests.web.filesync.opening import save_by_rename

TEXT = "# Notes\n\nAlpha one.\n\nBeta two.\n\nGamma three.\n"


async def replace(opened, old, new):
    ok(await opened.doc.op("edit.apply", kind="replace", quote=old, content=new))


async def test_changes_go_both_ways_and_a_save_is_credited_to_the_file(server, open_file):
    opened = await open_file(TEXT, server)
    async with Client(await opened.doc.link(name="Writer")) as tab:
        await tab.type("😀 ", at=9)
        typed = TEXT.replace("Alpha", "😀 Alpha")
        await opened.holds(typed)
        versions = ok(await opened.doc.post("versions", {"name": "Typed"}))

        opened.path.write_text(typed.replace("two", "2"))
        await tab.sees(typed.replace("two", "2"))
        save_by_rename(opened.path, typed.replace(" two", "").encode())
        await tab.sees(typed.replace(" two", ""))

    assert ok(await opened.doc.get(f"versions/{versions['id']}"))["authors"] == ["Writer"]
    spans = ok(await opened.doc.get("authors"))["spans"]
    assert [span["by"] for span in spans] == ["notes.md", "Writer", "notes.md"]
    assert opened.said() == ""


async def test_a_save_that_wipes_out_typing_can_be_undone(server, open_file):
    opened = await open_file(TEXT, server)
    async with Client(opened.doc) as tab:
        await tab.type("Typed.\nAnd more.\n")
        await opened.holds(TEXT + "Typed.\nAnd more.\n")
        opened.path.write_text(TEXT + "And more.\n")
        await tab.sees(TEXT + "And more.\n")

    before = ok(await opened.doc.get("versions"))["versions"][-1]["id"]
    ok(await opened.doc.post(f"versions/{before}/restore"))
    await opened.holds(TEXT + "Typed.\nAnd more.\n")


async def test_a_save_from_an_editor_that_never_reloaded_erases_no_typing(server, open_file):
    opened = await open_file(TEXT, server)
    await replace(opened, "one", "one and a half")
    await opened.holds(TEXT.replace("one", "one and a half"))

    opened.path.write_text(TEXT.replace("three", "3"))

    await opened.holds(TEXT.replace("one", "one and a half").replace("three", "3"))
    assert "older copy" in opened.said()

    opened.path.write_text(TEXT.replace("three", "3"))  # the same again is no undo

    await opened.holds(TEXT.replace("one", "one and a half").replace("three", "3"))


async def test_a_copy_from_between_two_writes_is_known_after_a_restart(server, open_file):
    opened = await open_file(TEXT, server)
    await replace(opened, "one", "1")
    await opened.holds(copy := TEXT.replace("one", "1"))
    await replace(opened, "two", "2")
    await opened.holds(copy.replace("two", "2"))
    await opened.stop()

    opened.path.write_text(copy.replace("three", "3"))
    await opened.start()

    await opened.reads(copy.replace("two", "2").replace("three", "3"))


def test_the_last_save_and_the_newest_texts_are_remembered():
    texts = [f"Line {n % 7}.\n\nÉ {n} 😀\n" for n in range(231)]
    earlier = EarlierTexts()
    for text, latest in pairwise(texts):
        earlier.add(text, latest)
    kept = EarlierTexts(earlier.steps_back, texts[-1]).texts
    assert (len(kept), kept[0], kept[-100:]) == (200, texts[0], texts[-101:-1])
    assert kept == [text for text in texts if text in kept]


async def test_opening_again_finds_the_comments_and_merges_both_sides(server, open_file):
    opened = await open_file(TEXT, server)
    link = opened.links[0]
    ok(await opened.doc.op("comment.add", quote="Beta", text="Why?"))
    await opened.stop()
    await replace(opened, "one", "1")
    await replace(opened, "two", "2")
    opened.path.write_text(TEXT.replace("two", "2").replace("three", "3"))

    await opened.start()

    merged = "# Notes\n\nAlpha 1.\n\nBeta 2.\n\nGamma 3.\n"
    await opened.holds(merged)
    state = await opened.doc.state()
    assert (opened.links, state["markdown"]) == ([link], merged)
    assert [(m["text"], m["orphaned"]) for m in state["marks"].values()] == [("Why?", False)]


@pytest.mark.parametrize("change", ["Alpha 1.", "Alpha."])
async def test_a_save_whose_commit_fails_is_sent_again(server, open_file, monkeypatch, change):
    monkeypatch.setattr(Remote, "keep_version", AsyncMock())  # or its commit would be the one held
    opened = await open_file(TEXT, server)
    gate, saved = CommitGate(monkeypatch), TEXT.replace("Alpha one.", change)

    opened.path.write_text(saved)
    await until(gate.reached.is_set)
    gate.open(StoreUnavailable("the disk is full"))

    await opened.reads(saved)
    assert opened.path.read_text() == saved
    assert "store-unavailable" in opened.said()


async def crashed(opened):
    with pytest.raises(FatalError, match="crash"):
        await opened.task


@pytest.mark.parametrize("landed", [True, False])
async def test_a_crash_while_sending_a_save_loses_and_doubles_nothing(
    server, open_file, monkeypatch, landed
):
    opened = await open_file(TEXT, server)

    async def deliver(mirror, replica, save):
        if landed:
            await replica.sync()
        raise FatalError("crash")

    with monkeypatch.context() as patch:
        patch.setattr(Mirror, "_deliver", deliver)
        opened.path.write_text(TEXT.replace("one", "one new"))
        await crashed(opened)
    if landed:  # the document moves on, so that merging the save again would show
        await replace(opened, "new", "fresh")

    await opened.start()

    await opened.holds(TEXT.replace("one", "one fresh" if landed else "one new"))
    await opened.reads(opened.path.read_text())


@pytest.mark.parametrize("landed", [True, False])
async def test_a_crash_while_writing_the_file_loses_and_doubles_nothing(
    server, open_file, monkeypatch, landed
):
    opened = await open_file(TEXT, server)
    with monkeypatch.context() as patch:
        place = (Mirror, "_advance") if landed else (DiskFile, "replace")
        patch.setattr(*place, Mock(side_effect=FatalError("crash")))
        await replace(opened, "one", "one new")
        await crashed(opened)
    await replace(opened, "new", "fresh")
    opened.path.write_text(opened.path.read_text().replace("three", "3"))

    await opened.start()

    await opened.holds(TEXT.replace("one", "one fresh").replace("three", "3"))
    await opened.reads(opened.path.read_text())


async def test_a_deleted_file_is_reported_and_empties_nothing(server, open_file):
    opened = await open_file(TEXT, server)
    opened.path.unlink()
    await opened.says("notes.md was deleted")
    await replace(opened, "one", "1")
    assert await opened.doc.text() == TEXT.replace("one", "1")
    assert not opened.path.exists()

    opened.path.write_text(TEXT.replace("two", "2"))

    await opened.holds(TEXT.replace("one", "1").replace("two", "2"))
    await opened.says("in step again")


async def test_a_lost_connection_is_reported_and_saves_wait_for_it(server, open_file):
    opened = await open_file(TEXT, server)
    await server.stop()
    await opened.says("Not connected")
    opened.path.write_text(TEXT + "Offline.\n")

    await server.start()

    await opened.reads(TEXT + "Offline.\n")
    await opened.says("Connected again")


async def test_a_deleted_document_leaves_the_file_and_opening_again_makes_one(server, open_file):
    opened = await open_file(TEXT, server)
    gone = opened.doc
    ok(await gone.post("delete"))
    with pytest.raises(FatalError, match="document was deleted"):
        await opened.task

    await opened.start()

    assert opened.doc.slug != gone.slug
    assert await opened.doc.text() == opened.path.read_text() == TEXT


async def test_a_revoked_link_ends_it_and_a_clash_meanwhile_keeps_both_sides(server, open_file):
    opened = await open_file(TEXT, server)
    links = ok(await opened.doc.get("access-links"))["links"]
    [own] = [link["tokenId"] for link in links if link["name"] == "notes.md"]
    ok(await opened.doc.request("DELETE", f"access-links/{own}"))
    with pytest.raises(FatalError, match="link was revoked"):
        await opened.task
    await replace(opened, "two", "deux")
    opened.path.write_text(TEXT.replace("two", "zwei"))

    await opened.start()

    await opened.holds(TEXT.replace("two", "deux zwei"))
    assert "Both sides changed notes.md near line 5" in opened.said()


async def test_revoking_the_document_ends_it_too_and_the_next_start_waits(server, open_file):
    opened = await open_file(TEXT, server)
    ok(await opened.doc.post("revoke"))
    await until(opened.task.done)
    with pytest.raises(FatalError, match="link was revoked"):
        await opened.task
    opened.path.write_text("Later.\n")

    await opened.start()
    await opened.says("Its owner can resume it")
    ok(await opened.doc.post("resume"))

    await opened.reads("Later.\n")


async def test_a_paused_document_still_gives_its_owner_the_link(server, open_file):
    opened = await open_file(TEXT, server)
    ok(await opened.doc.post("pause"))
    await opened.stop()
    opened.path.write_text("Later.\n")

    await opened.start()
    await opened.says("paused")
    ok(await opened.doc.post("resume"))

    await opened.reads("Later.\n")


async def test_a_replaced_history_is_followed_and_the_old_text_kept(server, open_file, tmp_path):
    opened = await open_file(TEXT, server)
    ok(await opened.doc.post("replace", {"markdown": "Anew.\n"}))

    await opened.holds("Anew.\n")

    [copy] = (tmp_path / "opened/files").glob("*.md")
    assert copy.read_text() == TEXT
    assert str(copy) in opened.said()


async def test_a_save_that_cannot_be_taken_is_reported_and_left_alone(start_server, open_file):
    opened = await open_file(TEXT, await start_server(max_document_bytes=100))
    for data, cause in ((b"caf\xe9", "not UTF-8"), (b"long " * 50, "too-large")):
        opened.path.write_bytes(data)
        await opened.says(cause)
        assert (await opened.doc.text(), opened.path.read_bytes()) == (TEXT, data)

    opened.path.write_text("Fine.\n")
    await opened.reads("Fine.\n")


async def test_an_edit_inside_an_emoji_does_not_scramble_the_file(server, open_file):
    opened = await open_file("a😀bcd", server)
    async with Client(opened.doc) as tab:
        clocks = read_clocks(tab.ydoc.get_state())
        writer = uint(max((client for client in clocks if clocks[client] < 100), key=clocks.get))
        between_halves = writer + uint(1) + writer + uint(2)
        await tab.send_update(b"\x01\x01\x07\x00\xc4" + between_halves + sized(b"X") + b"\x00")
        await opened.holds("a\ufffdX\ufffdbcd")


async def test_writes_follow_a_symlink_and_keep_the_mode(server, open_file, folder):
    target = folder / "real.md"
    target.write_text(TEXT)
    target.chmod(0o751)
    (folder / "notes.md").symlink_to("real.md")
    opened = await open_file(server=server)

    await replace(opened, "one", "1")
    await opened.stop()

    assert target.read_text() == TEXT.replace("one", "1")
    assert opened.path.is_symlink()
    assert stat.S_IMODE(target.stat().st_mode) == 0o751
    assert sorted(path.name for path in folder.iterdir()) == ["notes.md", "real.md"]
    assert (await open_file(server=server, name="real.md")).links == opened.links


async def test_a_name_that_the_watcher_cannot_decode_leaves_polling(server, open_file, monkeypatch):
    watch, watchers = Session._watch, []

    async def noted(session):
        watchers.append(asyncio.current_task())
        await watch(session)

    monkeypatch.setattr(Session, "_watch", noted)
    opened = await open_file(TEXT, server, name=os.fsdecode(b"caf\xe9.md"))
    [watcher] = watchers
    await until(lambda: opened.path.touch() or watcher.done())
    assert watcher.exception() is None

    opened.path.write_text("Later.\n")

    await opened.reads("Later.\n")


CLEAN = "---\ntitle: x\n---\n\n# Café\n\n- one\n\t- two\n\nLast words\n"
FORMS = {
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "mixed": lambda text: text.replace("\n", "\r\n", 6).encode(),
    "bom": lambda text: codecs.BOM_UTF8 + text.encode(),
    "utf-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "no final newline": lambda text: text.rstrip().encode(),
    "decomposed": lambda text: text.replace("é", "e\u0301").encode(),
}


@pytest.mark.parametrize("form", FORMS)
async def test_each_form_of_a_file_reads_alike_and_keeps_its_bytes(server, open_file, form):
    opened = await open_file(FORMS[form](CLEAN), server, name="Mes idées 1.md")
    doc, clean = opened.doc, await server.create(CLEAN)
    kinds = [[b["type"] for b in ok(await d.get("snapshot"))["blocks"]] for d in (doc, clean)]
    assert kinds[0] == kinds[1]
    ok(await doc.op("comment.add", quote="Café", text="Found."))

    await replace(opened, "Last", "Final")
    edited = CLEAN.replace("Last", "Final")
    await opened.holds(FORMS[form](edited))
    opened.path.write_bytes(FORMS[form](edited.replace("two", "2")))

    async def exported():
        return (await doc.get("export")).content == FORMS[form](edited.replace("two", "2"))

    await until(exported)
    assert (await doc.state())["title"] == "Mes idées 1.md"
