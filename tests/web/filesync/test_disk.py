import asyncio
import errno
import os

import pytest

from coedit.filesync.disk import file as disk
from coedit.filesync.disk import native
from coedit.filesync.disk.file import DiskFile
from coedit.filesync.errors import FileError
from tests.web.filesync.opening import save_by_rename


@pytest.fixture
def file(folder):
    (folder / "notes.md").write_bytes(b"old")
    file = DiskFile(folder / "notes.md")
    yield file
    file.close()
    assert [path.name for path in folder.iterdir()] == ["notes.md"]


@pytest.mark.parametrize("can_swap", [True, False])
def test_a_save_that_was_not_read_is_never_overwritten(file, monkeypatch, can_swap):
    if not can_swap:
        monkeypatch.setattr(disk, "exchange", lambda *paths: False)
    assert file.replace(b"old", b"ours")
    file.path.write_bytes(b"theirs")

    assert not file.replace(b"ours", b"ours again")
    assert file.path.read_bytes() == b"theirs"


@pytest.mark.parametrize("save", [save_by_rename, lambda path, data: path.write_bytes(data)])
def test_a_save_in_the_instant_before_the_write_is_given_back(file, monkeypatch, save):
    exchange, saves = disk.exchange, [b"theirs"]

    def raced(*paths):
        if saves:
            save(file.path, saves.pop())
        return exchange(*paths)

    monkeypatch.setattr(disk, "exchange", raced)

    assert not file.replace(b"old", b"ours")
    assert file.path.read_bytes() == b"theirs"


async def test_a_file_that_a_program_is_still_writing_is_neither_read_nor_replaced(file):
    with file.path.open("ab", buffering=0) as writer:
        assert not file.replace(b"old", b"ours")
        writer.write(b" half")
        reading = asyncio.ensure_future(asyncio.to_thread(file.read))
        await asyncio.wait([reading], timeout=0.3)
        writer.write(b" whole")

    assert await reading == b"old half whole"
    assert file.replace(b"old half whole", b"ours")


async def test_a_file_emptied_by_a_slow_writer_is_not_taken_as_empty(file, monkeypatch):
    monkeypatch.setattr(disk, "_WRITER_SECONDS", 0)
    monkeypatch.setattr(disk, "_EMPTIED_SECONDS", 0)
    with file.path.open("wb"), pytest.raises(FileError, match="still has it open"):
        file.read(b"old")

    assert file.read(b"old") == b""


@pytest.mark.parametrize(("mode", "found"), [("ab", b"ours\nlate\n"), ("wb", b"late\n")])
def test_a_writer_that_found_the_file_before_the_swap_and_opens_it_after(file, mode, found):
    handle = os.open(file.path, os.O_PATH)
    assert file.replace(b"old", b"ours\n")
    with open(f"/proc/self/fd/{handle}", mode) as writer:
        writer.write(b"late\n")
    os.close(handle)

    assert file.read(b"ours\n") == found


def test_lines_added_on_both_sides_of_a_swap_are_both_kept(file, monkeypatch):
    exchange, lines = disk.exchange, [b"after\n", b" before\n"]

    def raced(*paths):
        with file.path.open("ab") as writer:
            writer.write(lines.pop())
        return exchange(*paths)

    monkeypatch.setattr(disk, "exchange", raced)

    assert not file.replace(b"old", b"ours\n")
    assert file.read(b"old") == b"old before\nafter\n"


def test_a_save_that_a_killed_process_had_just_swapped_out_is_found(file):
    file._draft.write_bytes(b"theirs\n")
    file.path.write_bytes(b"ours\n")

    file.recover(b"old", b"ours\n")

    assert file.read(b"ours\n") == b"theirs\n"


@pytest.mark.parametrize(
    ("found", "new", "after"),
    [
        (b"old\nw t", b"a new text\n", b"old\n"),
        (b"a d\nw text\n", b"a new text\n", b"old\n"),
        (b"a\nd\n", b"a\n", b"old\n"),
        (b"a new text\n", b"a new text\n", b"a new text\n"),
        (b"a new", b"a new text\n", b"a new"),
        (b"a save\n", b"a new text\n", b"a save\n"),
    ],
)
def test_a_write_in_place_that_a_kill_cut_short_is_undone(file, found, new, after):
    file.path.write_bytes(found)
    file.recover(b"old\n", new)
    assert file.path.read_bytes() == after


def test_without_leases_a_writer_is_still_seen(file, monkeypatch):
    monkeypatch.setattr(native, "_is_on_network", lambda device: True)
    with file.path.open("ab"):
        assert not file.replace(b"old", b"ours\n")
    with file.path.open("rb"):
        assert file.replace(b"old", b"ours\n")


def test_a_file_whose_owner_cannot_be_copied_stays_the_same_file(file, monkeypatch):
    def refuse(*paths):
        raise PermissionError(errno.EPERM, "Operation not permitted")

    monkeypatch.setattr(disk, "copy_access", refuse)
    before = file.path.stat()

    assert file.replace(b"old", b"ours\n")
    assert os.path.samestat(file.path.stat(), before)
    assert [path.read_bytes() for path in file.path.parent.iterdir()] == [b"ours\n"]
