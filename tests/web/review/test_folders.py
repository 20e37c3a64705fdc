"""The review commands on folders, and on a branch that changes, adds, renames and deletes."""

import asyncio
import json
import os
from contextlib import asynccontextmanager

import pytest

from coedit.filesync.errors import FatalError
from coedit.filesync.opening import Opening
from coedit.review import catching_up, listening
from tests.support.documents import ok
from tests.support.server import until
from tests.web.review.terminal import changes

GUIDE = "# Guide\n\nFirst install it.\n\nThen run it twice, and read all that it prints.\n"
ANSWERED = "The review record has an answer in 1 thread."
BASE = {
    "README.md": "# Home\n\nWe ship on Friday.\n",
    "docs/guide.md": GUIDE,
    "docs/old.md": "\ufeff# Old\r\n\r\nNobody reads this.\r\n",
    "docs/same.md": "# Same\n",
    ".github/ISSUE.md": "Say what broke.\n",
}


def write(folder, files):
    for path, text in files.items():
        (folder / path).parent.mkdir(exist_ok=True)
        (folder / path).write_bytes(text.encode())


@pytest.fixture
def work(folder, git):
    """Leaves the branch's work uncommitted, and unknown to git's index."""
    write(folder, BASE)
    git("add", ".")
    git("commit", "-qm", "Begin")
    git("switch", "-qc", "work")

    def work():
        for path in ("docs/guide.md", "docs/old.md", ".github/ISSUE.md"):
            (folder / path).unlink()
        write(
            folder,
            {
                "README.md": "# Home\n\nWe ship on Monday.\n",
                "docs/manual.md": GUIDE.replace("twice", "once"),
                "docs/new.md": "# Prices\n",
            },
        )

    return work


@asynccontextmanager
async def opened(terminal, path):
    links = []
    opening = Opening(path, terminal.settings, None, links.append, lambda message: None)
    task = asyncio.create_task(opening.run())
    try:
        await until(lambda: links)
        yield
    finally:
        opening.stop()
        await task


async def awaiting(space):
    """Those whose review is asked for, by path."""
    listed = ok(await space.get("review"))["documents"]
    return {each["path"]: each for each in listed if each["requested"]}


async def notes(space):
    return {path: each["request"] for path, each in (await awaiting(space)).items()}


async def test_a_branch_is_reviewed_in_two_rounds(terminal, folder, git, work, monkeypatch):
    work()
    git("add", "-A")
    git("commit", "-qm", "Work")
    monkeypatch.chdir(folder / "docs")
    first = await terminal.review(base="main")
    space = first.space()
    assert await notes(space) == {
        ".github/ISSUE.md": "Deleted on this branch.",
        "README.md": "",
        "docs/manual.md": "Renamed from docs/guide.md.",
        "docs/new.md": "Added on this branch.",
        "docs/old.md": "Deleted on this branch.",
    }
    assert git("status", "--porcelain") == ""
    home, manual = await space.at("README.md"), await space.at("docs/manual.md")
    assert list(await changes(manual)) == [("twice", "once")]
    assert list(await changes(await space.at("docs/new.md"))) == [("", "# Prices\n")]
    listed = await awaiting(space)
    assert await space.doc(listed["docs/old.md"]["slug"]).text() == "# Old\n\nNobody reads this.\n"

    mark = ok(await manual.op("comment.add", quote="install", text="How?", by="Sam"))["markId"]
    revert = (await changes(home))["Friday", "Monday"]
    ok(await home.op("change.revert", changeId=revert))
    for path in ("docs/old.md", ".github/ISSUE.md"):
        ok(await space.post("restore", {"id": listed[path]["trashId"]}))
    outcome = await first.finish("changes", manual)
    for path in ("README.md", "docs/old.md", ".github/ISSUE.md"):
        assert (folder / path).read_bytes() == BASE[path].encode()
    assert (outcome.behind, outcome.changed) == ([], [folder / "README.md"])
    assert outcome.restored == [folder / ".github/ISSUE.md", folder / "docs/old.md"]
    assert [(each.id, each.file.name, each.line) for each in outcome.threads + outcome.reverts] == [
        (mark, "manual.md", 3),
        (revert, "README.md", 3),
    ]

    assert [each.id for each in await terminal.comments()] == [mark]
    assert await terminal.comments("new.md", "../README.md") == []
    await terminal.reply(mark, "With uv.", resolve=True)
    said = await terminal.reply(revert, "Friday it is.", resolve=True)
    assert said == "Replied in ../README.md. That change is already settled."
    write(folder, {"docs/manual.md": GUIDE.replace("twice", "once").replace("it.", "it with uv.")})
    git("add", "-A")
    git("commit", "-qm", "Answer")
    second = await terminal.review(base="main")
    space = second.space()
    assert await notes(space) == {
        "README.md": ANSWERED,
        "docs/manual.md": "Renamed from docs/guide.md. New since the last round: line 3. "
        + ANSWERED,
        "docs/new.md": "Added on this branch. No new changes.",
    }
    outcome = await second.finish("approve", await space.at("docs/new.md"))
    assert (outcome.verdict.verdict, outcome.threads, outcome.changed) == ("approve", [], [])
    assert git("status", "--porcelain") == ""


async def test_uncommitted_work_beside_a_running_open(terminal, folder, work):
    async with opened(terminal, folder):
        work()
        running = await terminal.review("docs", base="main")
        space = running.space()
        assert await notes(space) == {
            "docs/manual.md": "Renamed from docs/guide.md.",
            "docs/new.md": "Added on this branch.",
            "docs/old.md": "Deleted on this branch.",
        }
        assert len(ok(await space.get("trash"))["entries"]) == 2  # none is there twice
        ok(await (await space.at("README.md")).op("review.finish", verdict="changes"))
        manual = await space.at("docs/manual.md")
        ok(await manual.op("change.revert", changeId=(await changes(manual))["twice", "once"]))
        ok(await space.post("delete", {"path": "docs/new.md"}))
        deleted = space.doc((await awaiting(space))["docs/old.md"]["slug"])
        outcome = await running.finish("approve", deleted)
        assert outcome.verdict.verdict == "approve"  # the other was not on what is under review
        assert (folder / "docs/manual.md").read_text() == GUIDE
        assert not (folder / "docs/new.md").exists()
        assert await awaiting(space) == {}

        # A file of a known folder is reviewed in its document there.
        write(folder, {"docs/same.md": "# Same\n\nBut longer.\n"})
        running = await terminal.review("docs/same.md")
        assert running.doc().slug == (await space.at("docs/same.md")).slug
        assert list(await changes(running.doc())) == [("", "\nBut longer.\n")]
        assert (await running.finish("changes")).verdict.verdict == "changes"


async def test_a_deleted_file_is_restored_as_the_base_has_it(terminal, folder, git):
    write(folder, {"README.md": "# Home\n", "a.md": "A\n", "b.md": "B\n", "a.png": "bytes"})
    async with opened(terminal, folder):
        pass
    write(folder, {"a.md": (newer := "A\n\nSince then: ![](a.png)\n")})
    (folder / "a.md").chmod(0o755)
    git("add", ".")
    git("commit", "-qm", "Begin")
    git("switch", "-qc", "work")
    git("rm", "-q", "a.md")
    write(folder, {"b.md": "B\n\nMore\n"})
    first = await terminal.review(base="main")
    b = await first.space().at("b.md")
    mark = ok(await b.op("comment.add", quote="More", text="Why?", by="Sam"))["markId"]
    shown = (await awaiting(first.space()))["a.md"]["slug"]
    await first.finish("changes", b)

    # One that this review has compared with the same base keeps its document, and its threads.
    (folder / "b.md").unlink()
    second = await terminal.review(base="main")
    listed = await awaiting(space := second.space())
    assert (listed["a.md"]["slug"], listed["b.md"]["slug"]) == (shown, b.slug)
    for path in ("a.md", "b.md"):
        ok(await space.post("restore", {"id": listed[path]["trashId"]}))
    await until((folder / "a.md").exists)
    assert (folder / "a.md").read_text() == newer
    assert [os.access(folder / path, os.X_OK) for path in ("a.md", "README.md")] == [True, False]

    async def has_image():
        return "a.png" in await space.tree()

    await until(has_image)
    outcome = await second.finish("changes", space.doc(shown))
    assert [each.id for each in outcome.threads] == [mark]


async def test_several_files_share_a_link_and_keep_their_threads(terminal, folder, open_file):
    write(folder, {"a.md": "A\n", "b.md": "B\n", "c.md": "C\n", ".gitignore": "d.md", "d.md": ""})
    alone = await open_file(name="a.md")
    mark = ok(await alone.doc.op("comment.add", text="?"))["markId"]
    await alone.stop()
    assert [each.id for each in await terminal.comments()] == [mark]
    [record] = terminal.settings.data.glob("files/*.json")
    record.write_text(json.dumps(json.loads(record.read_text()) | {"source": None}))
    await terminal.reply(mark, "Release 1 did not note a record's file.")
    with pytest.raises(FatalError, match=r"d\.md is hidden or ignored"):
        await terminal.review("a.md", "d.md")
    (elsewhere := folder.parent / "elsewhere").mkdir()
    write(elsewhere, {"e.md": ""})
    with pytest.raises(FatalError, match="One review has one space"):
        await terminal.review("a.md", elsewhere / "e.md")

    running = await terminal.review("a.md", "b.md", ".gitignore")
    assert ".gitignore is not markdown, and is left out." in terminal.said
    assert list(await awaiting(running.space())) == ["a.md", "b.md"]
    running.review.stop()
    outcome = await running.outcome()
    assert (outcome.verdict, [each.id for each in outcome.threads]) == (None, [mark])


async def test_the_list_follows_what_the_reviewer_undoes(terminal, folder, git, work):
    work()
    running = await terminal.review("docs", base="main")
    space = running.space()

    async def comes_to(wanted):
        async def is_so():
            return await notes(space) == {"new.md": "Added on this branch."} | wanted

        await until(is_so)

    trash_id = (await awaiting(space))["old.md"]["trashId"]
    ok(await space.post("restore", {"id": trash_id}))
    ok(await space.move("manual.md", "guide.md"))
    await comes_to({"old.md": "Restored.", "guide.md": "Has its old name again."})
    ok(await space.post("delete", {"path": "old.md"}))
    ok(await space.move("guide.md", "third.md"))
    renamed = {"third.md": "Renamed from docs/guide.md."}
    await comes_to({"old.md": "Deleted on this branch."} | renamed)
    running.review.stop()
    await running.outcome()

    # What is undone while no command waits is left out by the next.
    git("restore", "docs/old.md")
    space = (await terminal.review("docs", base="main")).space()
    assert await notes(space) == {"new.md": "Added on this branch."} | renamed


async def test_a_deleted_page_comes_back_with_its_images(terminal, folder, git):
    page = "![](a.png) ![[b.png]] ![](../kept.png) ![](never.png)\n"
    gone = {"docs/page.md": page, "docs/a.png": "a", "docs/b.png": "b", "docs/unused.png": "c"}
    write(folder, {"README.md": "# Home\n", "kept.png": "old"} | gone)
    git("add", "."), git("commit", "-qm", "Begin"), git("switch", "-qc", "work")
    git("rm", "-rq", "docs")
    write(folder, {"kept.png": "new"})
    await terminal.review_briefly(base="main")
    running = await terminal.review(base="main")
    space = running.space()
    trashed = {each["path"]: each for each in ok(await space.get("trash"))["entries"]}
    assert len(ok(await space.get("trash"))["entries"]) == 3  # none is there twice
    assert not (folder / "docs").exists()
    ok(await space.post("restore", {"id": trashed["docs/page.md"]["id"]}))
    outcome = await running.finish("changes", await space.at("docs/page.md"))
    assert outcome.behind == []
    assert git("diff", "--name-only", "main", "--", "kept.png") == "kept.png\n"
    assert {each.name: each.read_text() for each in (folder / "docs").iterdir()} == {
        "page.md": page,
        "a.png": "a",
        "b.png": "b",
    }


async def test_a_data_folder_inside_the_folder_is_not_waited_for(terminal, folder, monkeypatch):
    monkeypatch.setattr(catching_up, "_STUCK_SECONDS", 0)
    terminal.settings = terminal.settings.model_copy(update={"data": folder / "data"})
    write(folder, {"a.md": "A\n", "data/notes.md": "Not a document\n"})

    await terminal.review_briefly()
    assert [line for line in terminal.said if "not in step" in line] == []
    with pytest.raises(FatalError, match="is no part of the space"):
        await terminal.review_briefly("a.md", "data/notes.md")


async def test_a_second_round_tells_the_reviewers_words_from_the_branchs(terminal, folder, git):
    text = "# Page\n\nWe ship on Friday.\n\nIt costs ten euros.\n\nAsk the desk.\n"
    write(folder, {f"{name}.md": f"{text}\nOn {name}.\n" for name in ("a", "b", "undone")})
    git("add", "."), git("commit", "-qm", "Begin"), git("switch", "-qc", "picked")

    def reword(path, old, new):
        write(folder, {path: (folder / path).read_text().replace(old, new)})

    reword("b.md", "ten", "twenty")
    git("commit", "-qam", "Picked later"), git("switch", "-qc", "work", "main")
    reword("a.md", "Friday", "Monday"), reword("undone.md", "desk", "team")
    git("commit", "-qam", "Work")

    async def edit(doc, quote, content):
        ok(await doc.op("edit.apply", kind="replace", quote=quote, content=content, by="Sam"))

    async with opened(terminal, folder):
        first = await terminal.review(base="main")
        space = first.space()
        a, b, undone = [await space.at(f"{name}.md") for name in ("a", "b", "undone")]
        await edit(b, "Ask the", "Ask")  # the branch has not touched it
        made = ok(await space.post("documents", {"path": "mine.md", "markdown": ""}))
        ok(await (mine := space.doc(made["slug"])).op("document.set", content="Mine.\n"))
        ok(await undone.op("change.keep", changeId=(await changes(undone))["desk", "team"]))
        waiting = (await changes(a))["Friday", "Monday"]
        ok(await a.op("change.revert", changeId=waiting))
        await first.finish("changes", a)

        ok(await a.post("versions", {}))
        ok(await a.op("change.reopen", changeId=waiting))  # by hand, but the branch's words
        await edit(a, "desk", "front office")
        await until(lambda: "front office" in (folder / "a.md").read_text())
        git("add", "."), git("commit", "-qm", "Reviewed")
        # What git writes makes no tracked changes, and yet is not the reviewer's.
        git("cherry-pick", "picked"), git("checkout", "main", "--", "undone.md")
        write(folder, {"new.md": "Theirs.\n"})
        await terminal.review(base="main")
        shown = [list(await changes(doc)) for doc in (a, b, mine, undone, await space.at("new.md"))]
        assert shown == [
            [("Friday", "Monday")],
            [("ten", "twenty")],
            [],
            [("team", "desk")],
            [("", "Theirs.\n")],
        ]
        assert (await notes(space))["undone.md"] == "New since the last round: line 7."


async def test_a_later_round_tells_of_pages_that_the_agent_took_away_or_put_back(
    terminal, folder, git, work, monkeypatch
):
    monkeypatch.setattr(listening, "_BETWEEN_DOCUMENTS_SECONDS", 0)
    monkeypatch.setattr("coedit.filesync.folder.survey._VANISHED_SECONDS", 0.2)
    monkeypatch.setattr("coedit.filesync.folder.survey._NEW_SECONDS", 0.05)
    monkeypatch.setattr("coedit.filesync.disk.displaced._WATCH_SECONDS", 0)
    work()
    write(folder, {"waits.md": "Nobody has kept this.\n"})
    git("add", "-A"), git("commit", "-qm", "Work")
    async with opened(terminal, folder):
        space = (first := await terminal.review(base="main")).space()
        new = await space.at("docs/new.md")
        ok(await new.op("change.keep", changeId=(await changes(new))["", "# Prices\n"]))
        made = ok(await space.post("documents", {"path": "mine.md", "markdown": ""}))
        ok(await (mine := space.doc(made["slug"])).op("document.set", content="Mine.\n"))
        ok(await space.post("delete", {"path": "docs/same.md"}))
        await first.finish("changes", new)

    git("clean", "-fq"), git("checkout", "."), git("rm", "-q", "docs/new.md", "waits.md")
    paths = ("docs/new.md", "docs/same.md", "mine.md", "waits.md")

    async def told(running):
        return [(await notes(running.space())).get(path) for path in paths]

    gone, back = "Deleted since an earlier round.", "Brought back since an earlier round."
    async with opened(terminal, folder):
        space = (second := await terminal.review(base="main")).space()
        mine = space.doc(mine.slug)
        assert await told(second) == [gone, back, gone, None]
        ok(await space.post("restore", {"id": (await awaiting(space))["mine.md"]["trashId"]}))

        async def says_restored():
            return (await notes(space)).get("mine.md") == "Restored."

        await until(says_restored)
        outcome = await second.finish("changes", mine)
        assert outcome.restored == [folder / "mine.md"]
        assert (folder / "mine.md").read_text() == "Mine.\n"

        third = await terminal.review(base="main")
        assert await told(third) == [gone, back, "Added on this branch.", None]
        assert await changes(mine) == {}  # its words are still the reviewer's
        await third.finish("approve", mine)
        assert await told(await terminal.review(base="main")) == [None] * 4
