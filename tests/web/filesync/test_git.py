import asyncio
import os
import shutil
import stat
import subprocess
import sys
import time

import pytest
from playwright.async_api import expect
from pycrdt import UndoManager

from coedit.filesync.git import came_from_git, unseen_save
from tests.support.browser import chromium, open_tab
from tests.support.clients import Client
from tests.support.documents import ok
from tests.support.server import until
from tests.web.filesync.opening import OpenProcess

TEXT = "Alpha one.\n\nBeta two.\n\nGamma three.\n"
TYPED = TEXT.replace("one", "one and more")
README = (
    "# Tool\r\n\r\n*  It is   quick.  \r\n*  It is small.\r\n\r\n|a|b|\r\n|-|-|\r\n\tno newline"
)


async def test_accepting_a_suggestion_in_the_browser_is_all_that_git_sees(folder, tmp_path, git):
    readme, home = folder / "README.md", tmp_path / "home"
    readme.write_bytes(README.encode())
    git("add", "."), git("commit", "-qm", "Start")
    browser_command = tmp_path / "browser"
    browser_command.write_text(f'#!/bin/sh\necho "$1" > {tmp_path}/visited\n')
    browser_command.chmod(0o700)
    env = {"XDG_DATA_HOME": home, "BROWSER": browser_command}

    async with (
        OpenProcess(readme, tmp_path / "log", "--port", 0, **env) as opened,
        chromium() as browser,
    ):
        agent = await opened.doc.link("commenter", kind="agent", name="reviewer")
        ok(await agent.op("suggestion.add", kind="replace", quote="small", content="tiny"))
        tab = await open_tab(browser, opened.links[0], "Writer")
        await tab.button("Accept", tab.card("tiny")).click()
        await expect(tab.content).to_contain_text("It is tiny.")
        await opened.holds(README.replace("small", "tiny"))
        await opened.stop()

    changed = [line for line in git("diff", "-U0").splitlines()[4:] if line.startswith(("+", "-"))]
    assert changed == ["-*  It is small.", "+*  It is tiny."]
    assert git("status", "--porcelain", "--ignored") == " M README.md\n"
    assert (tmp_path / "visited").read_text().split() == opened.links
    assert opened.doc.token not in opened.said()
    [record] = (home / "coedit/files").glob("*.json")
    assert stat.S_IMODE(record.stat().st_mode) == 0o600


@pytest.fixture
async def edited(server, open_file, git):
    """A committed file that has been edited in the document since, and not read."""
    opened = await open_file(TEXT, server, name="[my] notes.md")
    git("add", "."), git("commit", "-qm", "Start")
    ok(await opened.doc.op("edit.apply", kind="insert", quote="one", content=" and more"))
    await until(lambda: opened.path.stat().st_size == len(TYPED))
    return opened


async def test_switching_branches_takes_no_edit_along(server, open_file, folder, git):
    other = TEXT.replace("three", "3")
    for branch, text in (("other", other), ("main", TEXT)):
        (folder / "notes.md").write_text(text)
        git("checkout", "-qb", branch), git("add", "."), git("commit", "-qm", branch)
    opened = await open_file(server=server)
    ok(await opened.doc.op("edit.apply", kind="insert", quote="one", content=" and more"))
    await opened.holds(TYPED)
    git("commit", "-qam", "More")

    for branch, text in (("other", other), ("main", TYPED)):
        git("checkout", "-q", branch)
        await opened.reads(text)
        assert git("status", "--porcelain") == ""


async def test_undo_of_a_line_that_a_checkout_took_leaves_the_others_apart(server, open_file, git):
    opened = await open_file(TEXT, server)
    git("add", "."), git("commit", "-qm", "Start"), git("branch", "without")
    async with Client(opened.doc) as client:
        history = UndoManager(scopes=[client.ytext])
        history.include_origin("keys")
        with client.ydoc.transaction(origin="keys"):
            client.ytext.insert(TEXT.index("\n"), "\n\nTyped here.")
        await client.send_update(client.ydoc.get_update())
        await opened.holds(TEXT.replace("one.", "one.\n\nTyped here."))
        git("commit", "-qam", "More"), git("checkout", "-q", "without")
        await client.sees(TEXT)
        history.undo()
        assert client.text == TEXT


async def test_discarding_with_git_discards_and_keeps_a_version(edited, git):
    git("reset", "-q", "--hard")

    await edited.reads(TEXT)
    assert git("status", "--porcelain") == ""
    before = ok(await edited.doc.get("versions"))["versions"][-1]["id"]
    assert ok(await edited.doc.get(f"versions/{before}"))["markdown"] == TYPED


async def test_an_editor_that_saves_the_committed_text_again_is_not_git(edited):
    edited.path.write_text(TEXT)

    await edited.says("older copy")
    await edited.holds(TYPED)


async def test_a_stale_save_that_was_committed_meanwhile_is_no_checkout(edited, git):
    await edited.stop()
    edited.path.write_text(TEXT.replace("three", "3"))
    os.utime(edited.path, (saved_at := time.time() - 5, saved_at))
    git("commit", "-qam", "Saved")

    await edited.start()

    await edited.holds(TYPED.replace("three", "3"))


async def test_a_checkout_is_recognised_while_git_is_still_at_work(folder, git):
    path, index = folder / "notes.md", folder / ".git/index"
    path.write_text(TEXT)
    git("add", ".")
    path.unlink(), git("checkout", "-q", "--", path.name)
    index.rename(index.with_suffix(".lock"))

    asking = asyncio.ensure_future(asyncio.to_thread(came_from_git, path))
    await asyncio.wait([asking], timeout=0.3)
    index.with_suffix(".lock").rename(index)

    assert await asking


def test_a_checkout_is_recognised_although_ctrl_c_comes_meanwhile(folder, tmp_path, git):
    path, wrapper = folder / "notes.md", tmp_path / "git"
    path.write_text(TEXT)
    git("add", ".")
    path.unlink(), git("checkout", "-q", "--", path.name)
    # A terminal signals the command's whole process group.
    wrapper.write_text(f'#!/bin/sh\nkill -INT -$PPID\nexec {shutil.which("git")} "$@"\n')
    wrapper.chmod(0o700)
    ask = (
        "import pathlib, signal; from coedit.filesync.git import came_from_git;"
        "signal.signal(signal.SIGINT, lambda *_: print('Ctrl-C'));"
        "print(came_from_git(pathlib.Path('notes.md').absolute()))"
    )
    env = os.environ | {"PATH": f"{tmp_path}:{os.environ['PATH']}"}

    said = subprocess.check_output(
        [sys.executable, "-c", ask], cwd=folder, env=env, start_new_session=True, text=True
    )

    assert set(said.split()) == {"Ctrl-C", "True"}


async def add_line(opened, after, line):
    ok(await opened.doc.op("edit.apply", kind="insert", quote=after, content=f"\n{line}"))
    await until(lambda: line in opened.path.read_text())
    return opened.path.read_text()


@pytest.fixture
async def added(server, open_file, git):
    """A committed file to which the document has added two lines, one after the other."""
    opened = await open_file(TEXT, server)
    git("add", "."), git("commit", "-qm", "Start"), git("branch", "other")
    await add_line(opened, "one.", "First new line.")
    await add_line(opened, "three.", "Second new line.")
    return opened


async def test_all_that_was_stashed_comes_back_and_outlasts_a_stale_save(added, git):
    both = added.path.read_text()
    git("stash", "-q")
    await added.reads(TEXT)

    git("stash", "pop", "-q")

    await added.reads(both)
    assert "older copy" not in added.said()
    added.path.write_text(TEXT.replace("two", "2"))
    await added.reads(both.replace("two", "2"))


async def test_a_line_of_one_branch_can_be_added_to_another_and_taken_back(added, git):
    git("commit", "-qam", "More"), git("switch", "-q", "other")
    await added.reads(TEXT)

    for text in (TEXT.replace("one.", "one.\nFirst new line."), TEXT):
        added.path.write_text(text)
        await added.reads(text)


@pytest.mark.parametrize("switch", [["other"], ["-c", "new"]])
async def test_a_checkout_counts_although_the_file_was_saved_after_it(added, git, switch):
    await added.stop()
    git("commit", "-qam", "More"), git("switch", "-q", *switch)
    checked_out = added.path.read_text()
    added.path.write_text(TEXT.replace("two", "2"))
    os.utime(added.path, (saved_at := time.time() + 5, saved_at))

    await added.start()

    await added.reads(checked_out.replace("two", "2"))


async def test_switching_away_and_back_does_not_vouch_for_a_stale_save(added, git):
    both = added.path.read_text()
    await added.stop()
    git("commit", "-qam", "More"), git("switch", "-q", "other"), git("switch", "-q", "main")
    added.path.write_text(TEXT.replace("two", "2"))
    os.utime(added.path, (saved_at := time.time() + 5, saved_at))

    await added.start()

    assert await added.doc.text() == both.replace("two", "2")


THEIRS = TEXT.replace("Alpha one", "First of all")


@pytest.fixture
async def diverged(server, open_file, folder, git):
    """The document has made two commits, and the first conflicts with the branch `other`."""
    (folder / "notes.md").write_text(TEXT)
    git("add", "."), git("commit", "-qm", "Start"), git("switch", "-qc", "other")
    (folder / "notes.md").write_text(THEIRS)
    git("commit", "-qam", "Theirs"), git("switch", "-q", "main")
    opened = await open_file(server=server)
    ok(await opened.doc.op("edit.apply", kind="insert", quote="one", content=" and more"))
    await opened.holds(TYPED)
    git("commit", "-qam", "More")
    await add_line(opened, "three.", "A later line.")
    git("commit", "-qam", "Later")
    return opened


async def conflict(opened, git, command):
    with pytest.raises(subprocess.CalledProcessError):
        git(command, "other")
    await opened.reads(marked := opened.path.read_text())
    return marked


async def test_a_rebase_that_stops_at_a_conflict_gets_nothing_of_later_commits(diverged, git):
    assert "A later line." not in await conflict(diverged, git, "rebase")
    assert "older copy" not in diverged.said()


@pytest.mark.parametrize("command", ["merge", "rebase"])
async def test_either_side_of_a_conflict_can_be_checked_out(diverged, git, command):
    await conflict(diverged, git, command)

    for side in ("--theirs", "--ours", "--theirs"):
        git("checkout", "-q", side, "notes.md")
        await diverged.reads(diverged.path.read_text())


async def test_a_conflict_makes_no_changes_although_nothing_was_typed(
    server, open_file, folder, git
):
    (folder / "notes.md").write_text(TEXT)
    git("add", "."), git("commit", "-qm", "Start"), git("switch", "-qc", "other")
    (folder / "notes.md").write_text(THEIRS)
    git("commit", "-qam", "Theirs"), git("switch", "-q", "main")
    (folder / "notes.md").write_text(TYPED)
    git("commit", "-qam", "Ours")
    opened = await open_file(server=server)

    marked = await conflict(opened, git, "merge")

    assert ok(await opened.doc.get("changes"))["changes"] == []
    opened.path.write_text(marked + "Saved.\n")
    await opened.reads(marked + "Saved.\n")
    assert [each["after"] for each in ok(await opened.doc.get("changes"))["changes"]] == [
        "Saved.\n"
    ]


async def test_a_stale_save_during_a_conflict_is_still_stale(diverged, git):
    marked = await conflict(diverged, git, "rebase")
    typed = await add_line(diverged, "three.", "Typed meanwhile.")

    diverged.path.write_text(marked.replace("two", "2"))

    await diverged.reads(typed.replace("two", "2"))


@pytest.mark.parametrize(
    ("moves", "followed"),
    [
        (["switch -q other"], True),
        (["switch -q other", "switch -q main"], False),
        (["switch -qc new"], False),
        (["reset -q --soft other"], False),
    ],
)
async def test_a_checkout_counts_although_a_commit_came_after_it(
    added, git, monkeypatch, moves, followed
):
    both = added.path.read_text()
    await added.stop()
    monkeypatch.setenv("GIT_COMMITTER_DATE", f"{int(time.time()) + 5} +0000")
    git("commit", "-qam", "More")
    for move in moves:
        git(*move.split())
    added.path.write_text(TEXT.replace("two", "2"))
    os.utime(added.path, (saved_at := time.time() - 5, saved_at))
    git("commit", "-qam", "Saved")

    await added.start()

    assert await added.doc.text() == (TEXT if followed else both).replace("two", "2")


async def test_an_editors_undo_back_to_the_markers_is_not_git(diverged, git):
    marked = await conflict(diverged, git, "rebase")
    diverged.path.write_text(resolved := TEXT.replace("Alpha one", "Settled"))
    await diverged.reads(resolved)
    await add_line(diverged, "three.", "Typed meanwhile.")

    diverged.path.write_text(marked)

    await diverged.reads(marked + "Typed meanwhile.\n")


@pytest.mark.parametrize("command", ["merge", "rebase"])
async def test_markers_stay_deleted_when_an_editor_resolves_a_conflict(diverged, git, command):
    marked = await conflict(diverged, git, command)

    diverged.path.write_text(resolved := "Settled.\n" + marked[marked.index("\nBeta") :])

    await diverged.reads(resolved)


async def test_git_putting_back_the_same_text_does_not_vouch_for_a_stale_save(added, git):
    both = added.path.read_text()
    await added.stop()  # or git is too quick to be seen
    git("rebase", "-q", "--autostash", "--force-rebase", "--root")
    await added.start()

    added.path.write_text(TEXT.replace("two", "2"))

    await added.reads(both.replace("two", "2"))
    assert "older copy" in added.said()


@pytest.fixture
async def stopped(server, open_file, folder, git, monkeypatch):
    """The document's edit is committed, on a commit of a minute ago. `other` conflicts with it."""
    with monkeypatch.context() as earlier:
        earlier.setenv("GIT_COMMITTER_DATE", f"{int(time.time()) - 60} +0000")
        (folder / "notes.md").write_text(TEXT)
        git("add", "."), git("commit", "-qm", "Start"), git("switch", "-qc", "other")
        (folder / "notes.md").write_text(THEIRS)
        git("commit", "-qam", "Theirs"), git("switch", "-q", "main")
    opened = await open_file(server=server)
    ok(await opened.doc.op("edit.apply", kind="insert", quote="one", content=" and more"))
    await opened.holds(TYPED)
    await opened.stop()
    git("commit", "-qam", "More")
    return opened


@pytest.mark.parametrize("command", ["reset -q --hard HEAD~", "checkout -q HEAD~ -- notes.md"])
async def test_what_git_discarded_stays_away_although_the_file_was_added_again(
    stopped, git, command
):
    git(*command.split())
    await asyncio.sleep(0.05)  # longer than a tick of the file system's clock
    git("add", "--renormalize", ".")  # as any `add` does to a file that is as new as the index

    await stopped.start()

    assert await stopped.doc.text() == TEXT
    assert "older copy" not in stopped.said()


async def test_a_stale_save_that_was_committed_and_packed_is_no_checkout(stopped, git):
    stopped.path.write_text(TEXT.replace("three", "3"))
    git("commit", "-qam", "Saved"), git("gc", "-q")

    await stopped.start()

    assert await stopped.doc.text() == TYPED.replace("three", "3")


@pytest.mark.parametrize("command", ["merge", "cherry-pick"])
@pytest.mark.parametrize("after", [[], ["commit -qm Settled", "reset -q --hard"]])
async def test_a_conflict_that_was_resolved_unseen_stays_resolved(
    stopped, git, monkeypatch, command, after
):
    monkeypatch.setenv("GIT_COMMITTER_DATE", f"{int(time.time()) + 5} +0000")
    with pytest.raises(subprocess.CalledProcessError):
        git(command, "other")
    stopped.path.write_text(resolved := TEXT.replace("Alpha one", "Settled"))
    await asyncio.sleep(0.05)  # longer than a tick of the file system's clock
    for each in ["add .", *after]:
        git(*each.split())

    await stopped.start()

    assert await stopped.doc.text() == resolved


async def test_committing_a_resolution_does_not_vouch_for_a_stale_save(diverged, git, monkeypatch):
    await conflict(diverged, git, "merge")
    diverged.path.write_text(resolved := TEXT.replace("Alpha one", "Settled"))
    await diverged.reads(resolved)
    git("add", ".")
    typed = await add_line(diverged, "three.", "Typed meanwhile.")
    monkeypatch.setenv("GIT_COMMITTER_DATE", f"{int(time.time()) + 5} +0000")
    git("commit", "-qm", "Settled")

    diverged.path.write_text(resolved.replace("two", "2"))

    await diverged.reads(typed.replace("two", "2"))


@pytest.mark.parametrize("way", ["stash", "switch", "switch and restart", "rebase"])
async def test_a_copy_from_between_two_edits_is_known_after_git_brings_them_back(added, git, way):
    both = added.path.read_text()
    between = both.replace("\nSecond new line.", "")
    git(*(("stash", "-q") if way == "stash" else ("commit", "-qam", "More")))
    if way != "stash":
        git("switch", "-q", "other")
    await added.reads(TEXT)
    if way == "switch and restart":
        await added.stop()
        await added.start()
    if way == "rebase":
        added.path.write_text(upstream := TEXT.replace("Beta", "Delta"))
        await added.reads(upstream)
        git("commit", "-qam", "Upstream"), git("rebase", "-q", "other", "main")
        both = both.replace("Beta", "Delta")
    else:
        git(*(("stash", "pop", "-q") if way == "stash" else ("switch", "-q", "main")))
    await added.reads(both)

    added.path.write_text("Title\n\n" + between)

    await added.says("older copy")
    await added.holds("Title\n\n" + both)


@pytest.mark.parametrize("moves", [["other", "main"], ["other"]])
async def test_an_edit_that_git_never_had_outlasts_a_committed_stale_save(added, git, moves):
    both = added.path.read_text()
    await added.stop()
    added.path.write_text(TEXT.replace("two", "2"))
    git("commit", "-qam", "Saved")
    for branch in moves:
        git("switch", "-q", branch)

    await added.start()

    await added.holds(both.replace("two", "2") if branch == "main" else both)
    assert "Later edits in the document were kept" in added.said()


@pytest.mark.parametrize("stale", [True, False])
async def test_an_edit_that_git_never_had_outlasts_a_stashed_stale_save(
    added, git, monkeypatch, stale
):
    both = added.path.read_text()
    await added.stop()
    added.path.write_text((TEXT if stale else both).replace("two", "2"))
    monkeypatch.setenv("GIT_COMMITTER_DATE", f"{int(time.time()) + 2} +0000")
    git("stash", "-q")

    await added.start()

    assert await added.doc.text() == (both if stale else TEXT)
    assert ("Later edits in the document were kept" in added.said()) == stale


async def test_an_edit_that_was_stashed_beside_a_commit_stays_in_the_stash(added, git):
    both = added.path.read_text()
    await added.stop()
    added.path.write_text(TEXT.replace("two", "2"))
    git("commit", "-qam", "Part")
    added.path.write_text(both)
    git("stash", "-q"), git("switch", "-q", "other")

    await added.start()

    assert await added.doc.text() == TEXT


def test_moves_from_before_the_known_text_are_not_unseen_within_one_second(
    folder, git, monkeypatch
):
    monkeypatch.setenv("GIT_COMMITTER_DATE", "1700000000 +0000")
    path, since = folder / "notes.md", 1_700_000_000 * 10**9 + 1
    path.write_text(TEXT)
    git("add", "."), git("commit", "-qm", "Start"), git("branch", "other")
    path.write_text(TYPED)
    git("commit", "-qam", "Saved"), git("switch", "-q", "other")
    path.write_text(THEIRS)
    git("commit", "-qam", "Theirs"), git("switch", "-q", "main")

    assert unseen_save(path, THEIRS.encode(), since) is None
    assert unseen_save(path, b"Never committed.\n", since) == TYPED.encode()


async def test_a_save_makes_changes_and_a_checkout_makes_none(server, open_file, git):
    async def changes():
        listed = ok(await opened.doc.get("changes"))["changes"]
        return [(change["before"], change["after"], change["by"]) for change in listed]

    opened = await open_file(TEXT, server)
    git("add", "."), git("commit", "-qm", "Start"), git("switch", "-qc", "other")
    opened.path.write_text(other := TEXT.replace("two", "six"))
    git("commit", "-qam", "Other")
    await opened.reads(other)
    assert await changes() == [("two", "six", "notes.md")]
    for branch, text in (("main", TEXT), ("other", other)):
        git("switch", "-q", branch)
        await opened.reads(text)
        assert await changes() == []

    await opened.stop()
    opened.path.write_text(saved := other.replace("Gamma three.\n", ""))
    await opened.start()
    await opened.reads(saved)
    [change] = ok(await opened.doc.get("changes"))["changes"]
    ok(await opened.doc.op("change.revert", changeId=change["id"]))
    await opened.holds(other)


async def test_a_checkout_of_a_text_that_the_file_never_had_makes_no_change(
    server, open_file, git, folder
):
    for text in (TYPED, TEXT):
        (folder / "notes.md").write_text(text)
        git("add", "."), git("commit", "-qm", "Next")
    opened = await open_file(None, server)
    git("checkout", "-q", "HEAD~")
    await opened.reads(TYPED)
    listed = ok(await opened.doc.get("changes"))
    assert (listed["tracking"], listed["changes"]) == (True, [])


@pytest.mark.parametrize("way", ["pop", "pop while stopped", "pull and pop", "save again"])
async def test_a_save_that_git_took_away_with_later_typing_can_come_back(
    server, open_file, git, folder, way
):
    upstream = TEXT.replace("Gamma", "Delta")
    for branch, text in (("main", TEXT), ("upstream", upstream)):
        (folder / "notes.md").write_text(text)
        git("checkout", "-qb", branch), git("add", "."), git("commit", "-qm", branch)
    git("switch", "-q", "main")
    opened = await open_file(server=server)
    opened.path.write_text(saved := "A saved line.\n\n" + TEXT)
    await opened.reads(saved)
    wanted = await add_line(opened, "one.", "A typed line.")
    git("stash", "-q")
    await opened.reads(TEXT)

    if way == "pull and pop":
        git("merge", "-q", "upstream")
        await opened.reads(upstream)
        wanted = wanted.replace("Gamma", "Delta")
    if way == "pop while stopped":
        await opened.stop()
    if way == "save again":
        opened.path.write_text(wanted := saved)
    else:
        git("stash", "pop", "-q")
    if way == "pop while stopped":
        await opened.start()

    await opened.reads(wanted)
    assert "older copy" not in opened.said()
    if way.startswith("pop"):
        opened.path.write_text(saved.replace("two", "2"))
        await opened.reads(wanted.replace("two", "2"))


@pytest.mark.parametrize("way", ["pull", "pull and restart", "two stashes", "deletion"])
async def test_typing_that_is_popped_onto_another_text_is_no_change(
    server, open_file, git, folder, way
):
    for branch, text in (("main", TEXT), ("upstream", TEXT.replace("Gamma", "Delta"))):
        (folder / "notes.md").write_text(text)
        git("checkout", "-qb", branch), git("add", "."), git("commit", "-qm", branch)
    git("switch", "-q", "main")
    opened = await open_file(server=server)
    clean, typed = TEXT, await add_line(opened, "one.", "A typed line.")
    if way == "deletion":
        git("commit", "-qam", "Typed")
        ok(await opened.doc.op("edit.apply", kind="delete", quote="A typed line."))
        await until(lambda: "typed" not in opened.path.read_text())
        clean, typed = typed, opened.path.read_text()
    git("stash", "-q")
    await opened.reads(clean)
    if way == "two stashes":
        await add_line(opened, "two.", "Another line.")
        git("stash", "-q")
        await opened.reads(clean)
    git("merge", "-q", "--no-edit", "upstream")
    await opened.reads(clean.replace("Gamma", "Delta"))
    if way == "pull and restart":
        await opened.stop()
        await opened.start()

    git("stash", "pop", "-q", "1" if way == "two stashes" else "0")

    await opened.reads(popped := typed.replace("Gamma", "Delta"))
    opened.path.write_text(saved := popped.replace("two", "2"))
    await opened.reads(saved)
    assert [each["after"] for each in ok(await opened.doc.get("changes"))["changes"]] == ["2"]
    assert "older copy" not in opened.said()


@pytest.mark.parametrize(
    ("commands", "by_git"),
    [
        (["add ."], False),
        (["commit -qam Saved", "switch -qc new"], False),
        (["merge -q --no-edit other"], True),
        (["merge -q --no-commit other"], True),
        (["cherry-pick other"], True),
    ],
)
def test_a_save_staged_in_the_same_tick_of_the_clock_is_no_merge(folder, git, commands, by_git):
    path = folder / "notes.md"
    path.write_text(TEXT)
    git("add", "."), git("commit", "-qm", "Start"), git("switch", "-qc", "other")
    path.write_text(THEIRS)
    git("commit", "-qam", "Theirs"), git("switch", "-q", "main")
    path.write_text(TEXT.replace("three", "3"))
    if by_git:
        git("commit", "-qam", "Ours")
    for command in commands:
        git(*command.split())
    blob, written = git("rev-parse", ":notes.md").strip(), path.stat().st_mtime_ns
    os.utime(folder / ".git/objects" / blob[:2] / blob[2:], ns=(written, written))

    assert came_from_git(path) == by_git
