import asyncio

import pytest

from coedit.filesync import disk
from coedit.filesync.disk import DiskFile
from coedit.filesync.trouble import FileTrouble
from tests.files.opening import save_by_rename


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
    with file.path.open("wb"), pytest.raises(FileTrouble, match="still has it open"):
        file.read(b"old")

    assert file.read(b"old") == b""
