"""Other programs, links, access rights and a full disk, beside `coedit open`."""

import asyncio
import os
import resource
import shutil
import subprocess

import pytest

from coedit.filesync.disk.file import DiskFile
from tests.support.clients import Client
from tests.support.documents import ok
from tests.support.server import until
from tests.web.filesync.opening import OpenProcess, save_by_rename

TEXT = "# Notes\n\nAlpha one.\n\nBeta two.\n"
EDITED = TEXT.replace("one", "1")
ACL = "system.posix_acl_access"


async def edit(opened):
    ok(await opened.doc.op("edit.apply", kind="replace", quote="one", content="1"))


def acl_for_one_user():
    """Owner and user 12345 may read and write, and the group may not."""
    entries = ((1, 6, -1), (2, 6, 12345), (4, 0, -1), (16, 6, -1), (32, 0, -1))
    packed = (
        bytes((tag, 0, rights, 0)) + who.to_bytes(4, "little", signed=True)
        for tag, rights, who in entries
    )
    return b"\2\0\0\0" + b"".join(packed)


def access(path):
    found = path.stat()
    attributes = {name: os.getxattr(path, name) for name in os.listxattr(path)}
    return found.st_uid, found.st_gid, found.st_mode, attributes


@pytest.fixture
def command(server, folder, tmp_path):
    """The real command on `TEXT`, without the powers of root."""
    (folder / "notes.md").write_text(TEXT)
    options = ("--server", server.url, "--data", tmp_path / "data", "--no-browser")
    opened = OpenProcess(folder / "notes.md", tmp_path / "log", *options)
    if os.geteuid() == 0:
        opened._command[:0] = ["setpriv", "--bounding-set=-all", "--inh-caps=-all"]
    return opened


# Readers and writers


@pytest.mark.parametrize("between", ["nothing", "a reader", "a restart"])
@pytest.mark.parametrize("saved", ["From the editor.\n", ""])
async def test_a_stale_save_keeps_a_new_last_line_and_says_so(server, open_file, between, saved):
    opened = await open_file(TEXT, server)
    async with Client(opened.doc) as tab:
        await tab.type("From the browser.\n")
    await until(lambda: opened.path.stat().st_size > len(TEXT))
    if between == "a reader":
        opened.path.read_text()
    elif between == "a restart":
        await opened.stop()
        await opened.start()

    save_by_rename(opened.path, (TEXT + saved).encode())

    await opened.says("“From the browser.”, on line 6. To remove that, delete it in the browser")
    await opened.holds(f"{TEXT}From the browser.\n{saved}")
    await opened.reads(f"{TEXT}From the browser.\n{saved}")


async def test_a_writer_keeps_its_file_and_its_lines_arrive_meanwhile(server, open_file):
    opened = await open_file(TEXT, server)
    with opened.path.open("ab", buffering=0) as shell:
        shell.write(b"First.\nHalf")
        await edit(opened)
        await opened.says(f"process {os.getpid()})")
        await opened.reads(EDITED + "First.\n")
        assert os.path.samestat(os.fstat(shell.fileno()), opened.path.stat())
        shell.write(b" and half.\n")

    await opened.holds(EDITED + "First.\nHalf and half.\n")
    await opened.says("in step again")


async def test_half_of_a_slow_save_is_not_taken_for_the_whole(server, open_file):
    opened = await open_file(TEXT, server)
    with opened.path.open("wb", buffering=0) as editor:
        editor.write(EDITED[:12].encode())
        await opened.says("still has it open")
        assert await opened.doc.text() == TEXT
        editor.write(EDITED[12:].encode())

    await opened.reads(EDITED)


async def test_stopping_under_a_writer_says_that_the_file_is_behind(server, open_file):
    opened = await open_file(TEXT, server)
    with opened.path.open("a"):
        await edit(opened)
        await opened.stop()
    assert "Stopped before notes.md was in step" in opened.said()

    await opened.start()

    await opened.holds(EDITED)


@pytest.mark.parametrize("in_place", [False, True])
async def test_a_shell_loop_and_a_typist_lose_nothing(server, open_file, folder, in_place):
    opened = await open_file(TEXT, server)
    if in_place:
        (folder / "link.md").hardlink_to(opened.path)
    loop = 'for n in $(seq 60); do echo "Line $n." >> notes.md; sleep 0.0$((n % 10)); done'
    shell = await asyncio.create_subprocess_exec("sh", "-c", loop, cwd=folder)
    async with Client(opened.doc) as tab:
        keys = 0
        while shell.returncode is None:
            await tab.type("k", at=0)
            keys += 1
            await asyncio.sleep(0.03)

    await opened.holds("k" * keys + TEXT + "".join(f"Line {n}.\n" for n in range(1, 61)))


async def test_a_quick_append_outlasts_an_editor_that_saves_by_rename(server, open_file):
    opened = await open_file(TEXT, server)
    with opened.path.open("a") as shell:
        shell.write("Appended.\n")
    await opened.reads(TEXT + "Appended.\n")

    save_by_rename(opened.path, (TEXT + "Saved.\n").encode())

    await opened.holds(TEXT + "Appended.\nSaved.\n")


async def test_an_editor_that_saves_in_place_may_replace_its_last_line(server, open_file):
    opened = await open_file(TEXT, server)
    for line in ("First try.\n", "Better.\n"):
        opened.path.write_text(TEXT + line)
        await opened.reads(TEXT + line)
    assert "replaced the lines that the one before had added" in opened.said()


# Access and links


@pytest.mark.parametrize("acl_on", ["file", "folder"])
async def test_a_write_changes_nobodys_access(server, open_file, folder, acl_on):
    path = folder / "notes.md"
    path.write_text(TEXT)
    path.chmod(0o640)
    os.setxattr(path, "user.origin", b"mail")
    if acl_on == "file":
        os.setxattr(path, ACL, acl_for_one_user())
    else:
        os.setxattr(folder, "system.posix_acl_default", acl_for_one_user())
    before = access(path)
    opened = await open_file(server=server)

    await edit(opened)

    await opened.holds(EDITED)
    assert access(path) == before


async def test_a_hard_link_stays_the_same_file(server, open_file, folder):
    opened = await open_file(TEXT, server)
    (link := folder / "link.md").hardlink_to(opened.path)

    await edit(opened)
    await opened.holds(EDITED)
    link.write_text(EDITED + "More.\n")

    await opened.reads(EDITED + "More.\n")


async def test_a_read_only_folder_does_not_stop_a_file_that_may_be_written(command, folder):
    folder.chmod(0o555)
    async with command as opened:
        await edit(opened)
        await opened.holds(EDITED)


async def test_a_read_only_file_waits(server, open_file):
    opened = await open_file(TEXT, server)
    opened.path.chmod(0o444)
    await edit(opened)
    await opened.says("it is read-only")
    assert opened.path.read_text() == TEXT

    opened.path.chmod(0o644)

    await opened.holds(EDITED)


async def test_a_symlink_that_sed_replaces_is_reported(server, open_file, folder):
    (target := folder / "real.md").write_text(TEXT)
    (folder / "notes.md").symlink_to("real.md")
    opened = await open_file(server=server)

    subprocess.run(["sed", "-i", "s/two/2/", opened.path], check=True)

    await opened.says(f"is now another file. Only {target} is kept in step")
    await edit(opened)
    await until(lambda: target.read_text() == EDITED)
    assert opened.path.read_text() == TEXT.replace("two", "2")


async def test_a_symlink_put_in_the_files_place_is_not_written_over(server, open_file, folder):
    opened = await open_file(TEXT, server)
    opened.path.rename(folder / "moved.md")
    opened.path.symlink_to("moved.md")

    await edit(opened)

    await opened.says("no longer a regular file")
    assert opened.path.is_symlink()


async def test_a_folder_that_vanishes_and_comes_back_is_merged(server, open_file, folder):
    opened = await open_file(TEXT, server)
    shutil.rmtree(folder)
    await edit(opened)
    await opened.says("deleted or moved")

    folder.mkdir()
    opened.path.write_text(TEXT + "Back.\n")

    await opened.holds(EDITED + "Back.\n")


# No room


@pytest.mark.parametrize("in_place", [False, True])
async def test_a_disk_without_room_is_waited_out(command, folder, in_place):
    """A limit on the size of files stands in for the disk, for the file and its record alike."""
    typed, saved = "Typed. " * 300 + "\n", "Saved. " * 300 + "\n"
    text = TEXT + "Filler. " * 1000 + "\n"
    command.path.write_text(text)
    if in_place:
        (folder / "link.md").hardlink_to(command.path)

    def limit(size):
        resource.prlimit(opened.process.pid, resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))

    async with command as opened, Client(opened.doc) as tab:
        limit(len(text) + 1000)
        await tab.type(typed, at=0)
        await opened.says("Cannot write notes.md: File too large")
        assert opened.path.read_text() == text
        opened.path.write_text(text + saved)
        await opened.says(".json: File too large")

        limit(resource.RLIM_INFINITY)

        await opened.holds(typed + text + saved)
        await tab.sees(typed + text + saved)
        await opened.stop()
    assert not list(folder.glob(".coedit*"))


async def test_typing_in_a_large_file_is_written_in_few_writes(server, open_file, monkeypatch):
    text, writes = "A line of a long file.\n" * 100_000, []
    replace = DiskFile.replace
    monkeypatch.setattr(DiskFile, "replace", lambda *all: writes.append(1) or replace(*all))
    opened = await open_file(text, server)
    async with Client(opened.doc) as tab:
        for _ in range(12):
            await tab.type("k", at=0)
            await asyncio.sleep(0.15)
        await tab.saved()

    await opened.stop()

    assert opened.path.read_text() == "k" * 12 + text
    assert len(writes) <= 4
