"""Typing that arrives after git has looked at the file, and before it writes there."""

import asyncio

import pytest

from tests.support.clients import Client
from tests.support.documents import ok
from tests.support.server import until

TEXT = "Alpha one.\n\nBeta two.\n\nGamma three.\n"


class Gate:
    """A shell command that holds git up until it is opened."""

    def __init__(self, folder):
        self.reached, self.opened = folder / "reached", folder / "opened-gate"
        self.command = f"touch '{self.reached}'; until [ -e '{self.opened}' ]; do sleep 0.02; done"


@pytest.fixture
def gate(tmp_path):
    gate = Gate(tmp_path)
    yield gate
    gate.opened.touch()


async def add(opened, quote, content):
    ok(await opened.doc.op("edit.apply", kind="insert", quote=quote, content=content))


async def test_what_is_typed_during_a_slow_checkout_is_kept(server, open_file, folder, git, gate):
    other = TEXT.replace("one", "1")
    (folder / ".gitattributes").write_text("large.bin filter=slow\n")
    for branch, text in (("other", other), ("main", TEXT)):
        (folder / "notes.md").write_text(text), (folder / "large.bin").write_text(branch)
        git("checkout", "-qb", branch), git("add", "."), git("commit", "-qm", branch)
    git("config", "filter.slow.smudge", f"{gate.command}; cat")
    opened = await open_file(server=server)
    switching = asyncio.create_task(asyncio.to_thread(git, "checkout", "-q", "other"))
    await until(gate.reached.exists)

    await add(opened, "three", " and more")
    await until(lambda: "git is at work" in opened.said() or "more" in opened.path.read_text())
    gate.opened.touch()
    await switching

    await opened.holds(other.replace("three", "three and more"))
    assert "Waiting for notes.md: git is at work" in opened.said()


@pytest.mark.parametrize(
    ("how", "hook"), [("--rebase", "post-checkout"), ("--no-rebase", "pre-merge-commit")]
)
async def test_what_is_typed_before_and_during_an_autostash_is_kept(
    server, open_file, folder, git, gate, how, hook, monkeypatch
):
    monkeypatch.setattr("coedit.filesync.mirror._BLOCKED_SECONDS", 0)
    (folder / "notes.md").write_text(TEXT)
    git("add", "."), git("commit", "-qm", "Start"), git("switch", "-qc", "other")
    (folder / "notes.md").write_text(pulled := TEXT.replace("one", "1"))
    git("commit", "-qam", "Theirs"), git("switch", "-q", "main")
    git("commit", "-qm", "Ours", "--allow-empty")
    (script := folder / ".git/hooks" / hook).write_text(f"#!/bin/sh\n{gate.command}\n")
    script.chmod(0o700)
    opened = await open_file(server=server)
    await add(opened, "three", " before")
    await opened.holds(TEXT.replace("three", "three before"))
    pull = ("pull", "-q", how, "--autostash", ".", "other")
    pulling = asyncio.create_task(asyncio.to_thread(git, *pull))
    await until(gate.reached.exists)

    await add(opened, "Gamma", " during")
    await until(lambda: "git is at work" in opened.said() or "during" in opened.path.read_text())
    gate.opened.touch()
    await pulling

    await opened.holds(both := pulled.replace("Gamma three", "Gamma during three before"))
    await opened.reads(both)
    assert git("stash", "list") == ""


async def test_a_rebase_that_stops_with_an_autostash_is_followed(server, open_file, folder, git):
    opened = await open_file(TEXT, server)
    git("add", "."), git("commit", "-qm", "Start")
    await add(opened, "three", " and more")
    await opened.holds(more := TEXT.replace("three", "three and more"))

    git("-c", "sequence.editor=sed -i s/^pick/edit/", "rebase", "-qi", "--autostash", "--root")
    await opened.reads(TEXT)
    git("rebase", "--continue")

    await opened.reads(more)
    assert "Waiting" not in opened.said()


async def test_a_lock_that_git_has_left_holds_up_no_write(server, open_file, folder, git):
    opened = await open_file(TEXT, server)
    (folder / ".git/index.lock").touch()

    await add(opened, "three", " and more")

    await opened.holds(TEXT.replace("three", "three and more"))
    assert "Waiting" not in opened.said()


async def test_what_a_stash_missed_is_kept_with_its_caret(server, open_file, folder, git, gate):
    opened = await open_file(TEXT, server)
    git("add", "."), git("commit", "-qm", "Start")
    hook = folder / ".git/hooks/reference-transaction"
    hook.write_text(f"#!/bin/sh\nif grep -q refs/stash; then {gate.command}; fi\n")
    hook.chmod(0o700)
    async with Client(opened.doc) as client:
        end = TEXT.index("\n")

        async def type_at(offset, keys):
            client.ytext.insert(offset, keys)
            await client.send_update(client.ydoc.get_update())
            await opened.holds(client.text)

        await type_at(end, " type")
        stashing = asyncio.create_task(asyncio.to_thread(git, "stash", "-q"))
        await until(gate.reached.exists)
        await type_at(end + len(" type"), "writer")
        in_the_word = client.ytext.sticky_index(end + len(" typewr"))
        gate.opened.touch()
        await stashing

        await client.sees(kept := TEXT.replace("one.", "one.writer"))
        await opened.holds(kept)
        assert git("show", "stash:notes.md") == TEXT.replace("one.", "one. type")
        assert in_the_word.get_index() == end + len("wr")

    git("checkout", "-q", "--", "notes.md")  # that stash explains no second write
    await opened.reads(TEXT)


async def test_a_stash_of_other_files_carries_no_commit_to_the_next_branch(
    server, open_file, folder, git
):
    opened = await open_file(TEXT, server)
    (folder / "other.txt").write_text("Committed\n")
    git("add", "."), git("commit", "-qm", "Start"), git("branch", "before")
    await add(opened, "three", " and more")
    await opened.holds(TEXT.replace("three", "three and more"))

    (folder / "other.txt").write_text("Stashed\n")
    git("stash", "push", "-q", "other.txt"), git("commit", "-qam", "More")
    git("switch", "-q", "before")

    await opened.reads(TEXT)
    assert opened.path.read_text() == TEXT
