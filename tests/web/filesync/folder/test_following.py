"""New, renamed and deleted files, from either side."""

import os
import shutil
import time
from unittest.mock import Mock

import pytest

from coedit.filesync.errors import FatalError
from coedit.filesync.folder.adding import Adder
from tests.editor.attachments.pictures import path_of, png
from tests.support.clients import Client
from tests.support.documents import ok
from tests.support.server import until
from tests.web.filesync.folder.opening import append, comment, files_in, threads, write
from tests.web.filesync.opening import save_by_rename

PLAN = "# Plan\n\nWe ship the parser in May.\n\nThe rest waits until the autumn.\n"
RISKS = "# Risks\n\nNobody has measured how long a cold start takes.\n"
TWO = {"Plans/plan.md": PLAN, "Plans/risks.md": RISKS}


async def test_edits_go_both_ways_and_then_the_file_rests(open_folder, folder, server):
    opened = await open_folder({"plan.md": PLAN, "docs/dos.md": b"One\r\nTwo", "notes.txt": "No."})
    await opened.lists({"plan.md", "docs/dos.md"})
    plan, dos = await opened.space.at("plan.md"), await opened.space.at("docs/dos.md")
    assert not server.logs("document loaded")
    agent = await opened.space.link(kind="agent")

    await append(agent.doc(dos.slug), "One", " more")
    save_by_rename(folder / "plan.md", PLAN.replace("May", "June").encode())

    await opened.comes_to((folder / "docs/dos.md").read_bytes, b"One more\r\nTwo")
    await opened.comes_to(plan.text, PLAN.replace("May", "June"))
    assert [each["by"] for each in ok(await plan.get("changes"))["changes"]] == ["plan.md"]
    assert len(ok(await dos.get("changes"))["changes"]) == 1
    await opened.rests()
    assert opened.said() == ""


async def test_a_file_is_awake_for_as_long_as_someone_has_it_open(open_folder, folder):
    opened = await open_folder({"plan.md": PLAN})
    waking = opened.opening._session._rounds.waking
    async with Client(await opened.space.at("plan.md")) as client:
        await client.subscribe()
        await client.send(b"\x01\x06\x01\x07\x01\x02{}")  # its presence
        await until(lambda: any(each.accompanied for each in waking._awake.values()))
        await client.type("Hello")
        await opened.holds({"plan.md": PLAN + "Hello"})
        assert len(waking) == 1
    await opened.rests()


@pytest.mark.parametrize("stopped", [False, True])
async def test_renames_on_the_disk_keep_their_documents(open_folder, folder, stopped):
    chapters = {f"{n}.md": f"Chapter {n}: {word} " * 3 for n, word in enumerate(["ab", "cd", "ef"])}
    opened = await open_folder(
        TWO | chapters | {"one.md": "Left side.\n", "two.md": "Other hand.\n"}
    )
    before = await opened.slugs()
    await comment(plan := await opened.space.at("Plans/plan.md"), "the parser")
    if stopped:
        await opened.stop()

    (folder / "Plans/plan.md").unlink()
    write(folder, {"roadmap.md": PLAN.replace("May", "June") + "\nMore.\n", "new.md": "New.\n"})
    for old, new in ["23", "12", "01", ("one", "x"), ("two", "one"), ("x", "two")]:
        (folder / f"{old}.md").rename(folder / f"{new}.md")
    if stopped:
        await opened.start()

    moves = {"roadmap": "Plans/plan", "3": "2", "2": "1", "1": "0", "one": "two", "two": "one"}
    await opened.lists({f"{name}.md" for name in [*moves, "new", "Plans/risks"]})
    wanted = {f"{new}.md": before[f"{old}.md"] for new, old in moves.items()}
    await opened.lists(await opened.slugs() | wanted)
    await opened.comes_to(plan.text, PLAN.replace("May", "June") + "\nMore.\n")
    assert await threads(plan) == ["Why?"]
    assert ok(await opened.space.get("trash"))["entries"] == []


async def test_a_folder_whose_name_changes_case_keeps_all(open_folder, folder):
    opened = await open_folder(TWO | {"Plans/a.md": "![](a.png)\n", "Plans/a.png": b"image"})
    before = await opened.slugs()

    (folder / "Plans").rename(folder / "plans")

    await opened.lists({path.lower(): slug for path, slug in before.items()})
    ok(await opened.space.move("plans", "PLANS"))
    await opened.comes_to(lambda: os.listdir(folder), ["PLANS"])
    assert len(files_in(folder)) == 4
    assert opened.said() == ""


async def test_a_copy_whose_original_is_then_deleted_is_a_rename(open_folder, folder):
    opened = await open_folder({"plan.md": PLAN})
    slug = (await opened.slugs())["plan.md"]
    write(folder, {"roadmap.md": PLAN + "More.\n"})
    await opened.lists({"plan.md", "roadmap.md"})

    (folder / "plan.md").unlink()

    await opened.lists({"roadmap.md": slug})
    await opened.comes_to(opened.space.doc(slug).text, PLAN + "More.\n")


async def test_an_editors_save_by_moving_the_file_away_is_no_delete(
    open_folder, folder, monkeypatch
):
    opened = await open_folder({"plan.md": PLAN})
    monkeypatch.setattr("coedit.filesync.folder.survey._VANISHED_SECONDS", 60)
    plan, survey = await opened.space.at("plan.md"), opened.opening._session._rounds._survey

    (folder / "plan.md").rename(folder / "plan.bak.md")
    await until(lambda: "plan.md" in survey._since)
    write(folder, {"plan.md": PLAN + "More.\n"})
    (folder / "plan.bak.md").unlink()

    await opened.comes_to(plan.text, PLAN + "More.\n")
    assert [each["type"] for each in await opened.space.events(types="entry")] == ["entry.added"]


async def test_a_checkout_hides_documents_and_brings_them_back(open_folder, folder, git):
    write(folder, {"README.md": "Read me.\n", "old.md": RISKS})
    git("add", "."), git("commit", "-qm", "First"), git("switch", "-qc", "work")
    write(folder, {"docs/plan.md": PLAN, "README.md": "Read me first.\n"})
    git("mv", "old.md", "docs/risks.md"), git("add", "."), git("commit", "-qm", "Second")
    opened = await open_folder()
    before, readme = await opened.slugs(), await opened.space.at("README.md")
    await comment(plan := await opened.space.at("docs/plan.md"), "the parser")

    git("switch", "-q", "main")
    await opened.lists({"README.md": readme.slug, "old.md": before["docs/risks.md"]})
    await opened.comes_to(readme.text, "Read me.\n")
    write(folder, {"other.md": "Elsewhere.\n"})
    git("add", "."), git("commit", "-qm", "Third"), git("rebase", "-q", "main", "work")

    await opened.lists({*before, "other.md"})
    await opened.comes_to(readme.text, "Read me first.\n")
    assert (await opened.slugs()).items() >= before.items()
    assert await threads(plan) == ["Why?"]
    assert ok(await readme.get("changes"))["changes"] == []
    await opened.stop()
    assert git("status", "--porcelain", "--ignored") == ""


async def test_a_checkout_over_a_deleted_document_keeps_its_text_for_good(open_folder, folder, git):
    write(folder, TWO)
    git("add", "."), git("commit", "-qm", "First")
    opened = await open_folder()
    plan, risks = [await opened.space.at(path) for path in TWO]
    await append(plan, "in May", " or so")
    await opened.holds(TWO | {"Plans/plan.md": (typed := PLAN.replace("May", "May or so"))})
    ok(await opened.space.post("delete", {"path": "Plans"}))
    await opened.holds({})

    git("checkout", "-q", "--", ".")

    await opened.lists(set(TWO))
    await opened.comes_to(plan.text, PLAN)
    [kept] = [each for each in ok(await plan.get("versions"))["versions"] if each["name"]]
    assert ok(await plan.get(f"versions/{kept['id']}"))["markdown"] == typed
    assert kept["name"] in opened.said()
    assert not any(each["name"] for each in ok(await risks.get("versions"))["versions"])
    assert git("status", "--porcelain") == ""


@pytest.mark.parametrize("stopped", [False, True])
async def test_the_disk_follows_the_space(open_folder, folder, stopped):
    opened = await open_folder(TWO | {"a.md": "A\n", "b.md": "B\n", "old/c.md": "C\n"})
    space = opened.space
    if stopped:
        await opened.stop()

    await space.add("new/made.md", "Made there.\n")
    for start, to in [
        ("Plans", "later/Plans"),
        ("a.md", "x.md"),
        ("b.md", "a.md"),
        ("x.md", "b.md"),
    ]:
        ok(await space.move(start, to))
    deletion = ok(await space.post("delete", {"path": "old"}))["id"]
    if stopped:
        await opened.start()

    files = {f"later/{path}": text for path, text in TWO.items()}
    files |= {"a.md": "B\n", "b.md": "A\n", "new/made.md": "Made there.\n"}
    await opened.holds(files)
    assert not (folder / "old").exists()
    ok(await space.post("restore", {"id": deletion}))
    await opened.holds(files | {"old/c.md": "C\n"})


async def test_a_delete_in_the_space_destroys_no_text_that_it_lacks(open_folder, folder):
    opened = await open_folder(TWO | {"replaced.md": "Only here.\n", "erased.md": "And here.\n"})
    before, space = await opened.slugs(), opened.space
    await opened.stop()
    write(folder, {"Plans/plan.md": PLAN + "Unsent.\n"})
    ok(await space.doc(before["replaced.md"]).post("replace", {"markdown": "Other.\n"}))
    ids = [
        ok(await space.post("delete", {"path": path}))["id"]
        for path in ("Plans", "replaced.md", "erased.md")
    ]
    ok(await space.request("DELETE", f"trash/{ids[-1]}"))

    await opened.start()

    await opened.holds(
        {"Plans/plan.md": PLAN + "Unsent.\n", "replaced.md": "Other.\n", "erased.md": "And here.\n"}
    )
    assert (await opened.slugs())["Plans/plan.md"] == before["Plans/plan.md"]
    assert await (await space.at("Plans/plan.md")).text() == PLAN + "Unsent.\n"
    assert await (await space.at("erased.md")).text() == "And here.\n"
    with open(opened.said().partition("text is kept in ")[2].splitlines()[0][:-1]) as copy:
        assert copy.read() == "Only here.\n"


async def test_one_path_that_both_sides_fill_gets_the_lines_of_both(open_folder, folder):
    opened = await open_folder({"a.md": "A\n"})
    await opened.stop()
    made = await opened.space.add("new.md", "# New\n\nFrom the space.\n")
    write(folder, {"new.md": "# New\n\nFrom the disk.\n"})

    await opened.start()

    text = await made.text()
    assert (text.count("# New"), text.count("From the space."), text.count("From the disk.")) == (
        1,
        1,
        1,
    )
    await opened.holds({"a.md": "A\n", "new.md": text})


async def test_a_folder_that_is_swapped_for_an_empty_one_is_left_alone(open_folder, folder):
    opened = await open_folder(TWO)
    before, plan = await opened.slugs(), await opened.space.at("Plans/plan.md")
    away = folder.rename(folder.with_name("away"))
    folder.mkdir()
    await opened.says("as when a drive is unmounted")
    await append(plan, "in May", " or so")
    await opened.space.add("new.md", "New.\n")
    write(away, {"Plans/plan.md": PLAN + "More.\n"})
    await opened.stop()
    await opened.start()
    assert os.listdir(folder) == []

    shutil.rmtree(folder)
    away.rename(folder)

    merged = PLAN.replace("May", "May or so") + "More.\n"
    await opened.holds(TWO | {"Plans/plan.md": merged, "new.md": "New.\n"})
    await opened.comes_to(plan.text, merged)
    assert (await opened.slugs()).items() >= before.items()
    assert ok(await opened.space.get("trash"))["entries"] == []


async def test_a_deleted_file_gets_the_edits_that_it_missed_when_it_returns(open_folder, folder):
    opened = await open_folder(TWO)
    await opened.stop()
    await append(await opened.space.at("Plans/plan.md"), "in May", " or so")
    (folder / "Plans/plan.md").unlink()

    await opened.start()
    assert "plan.md is gone. Its document has edits that the file never got" in opened.said()
    write(folder, TWO)

    await opened.holds(TWO | {"Plans/plan.md": PLAN.replace("May", "May or so")})


async def test_a_first_scan_shows_progress_and_goes_on_after_a_crash(
    open_folder, folder, monkeypatch
):
    monkeypatch.setattr("coedit.filesync.folder.session._PROGRESS_SECONDS", 0)
    monkeypatch.setattr("coedit.filesync.folder.adding._BATCH", 1)
    with monkeypatch.context() as patch, pytest.raises(FatalError, match="crash"):
        patch.setattr(Adder, "_enter", Mock(side_effect=FatalError("crash")))
        await open_folder(TWO | {"third.md": "Third.\n"})
    (folder / "Plans/plan.md").rename(folder / "moved.md")

    opened = await open_folder()

    assert set(await opened.slugs()) == {"moved.md", "Plans/risks.md", "third.md"}
    assert len(await opened.space.events(types="entry.added")) == 3
    assert "Adding documents: 1 of 2." in opened.said()


async def test_a_pasted_picture_returns_with_its_bytes_and_no_other(open_folder, folder):
    opened = await open_folder({"plan.md": PLAN})
    shot = path_of("shot.png", data := png(5))
    ok(await opened.space.put(shot, data))
    await append(await opened.space.at("plan.md"), "in May.", f" ![]({shot}) ![](b/{shot})")
    await opened.comes_to((folder / shot).exists, True)
    (folder / shot).unlink()
    await opened.lists({"plan.md"})

    write(folder, {f"b/{shot}": png(6), shot: data})

    await opened.lists({"plan.md", shot})
    await opened.stop()
    assert set(await opened.slugs()) == {"plan.md", shot}
    assert f": {shot} is not shown" not in opened.said()


async def test_an_upload_reaches_a_folder_that_is_spelled_with_a_capital(open_folder, folder):
    plan = PLAN + "![](Attachments/a.png)\n"
    opened = await open_folder({"plan.md": plan, "Attachments/a.png": png(1)})
    doc = await opened.space.at("plan.md")
    path = ok(await doc.upload("figures.csv", b"1,2\n"))["path"]

    await append(doc, "in May.", f" [Figures]({path})")

    await opened.comes_to((folder / path.capitalize()).exists, True)
    assert "not written" not in opened.said()


async def test_a_file_that_returns_to_the_disk_brings_no_deleted_image_along(open_folder, folder):
    texts = {"README.md": "Read me.\n", "a.md": "![](a.png)\n"}
    opened = await open_folder(texts | {"a.png": "bytes"})
    await opened.lists({*texts, "a.png"})
    (folder / "a.md").unlink(), (folder / "a.png").unlink()
    await opened.lists({"README.md"})
    write(folder, texts)
    await opened.lists({*texts})
    await opened.stop()
    assert files_in(folder) == texts


async def test_mended_links_stay_away_after_a_reset(open_folder, folder, git, monkeypatch):
    """A stash then clears away the renamed file, which git does not track."""
    texts = {"README.md": "See [the plan](plan.md).\n", "plan.md": PLAN}
    write(folder, texts)
    monkeypatch.setenv("GIT_COMMITTER_DATE", f"{int(time.time()) - 60} +0000")
    git("add", "."), git("commit", "-qm", "First")
    opened = await open_folder()
    ok(await opened.space.move("plan.md", "road.md", mendLinks=True))
    await opened.holds({"README.md": "See [the plan](road.md).\n", "road.md": PLAN})
    await opened.stop()

    monkeypatch.setenv("GIT_COMMITTER_DATE", f"{int(time.time()) + 2} +0000")
    git("reset", "-q", "--hard"), git("stash", "-qu")
    await opened.start()
    await opened.comes_to((await opened.space.at("README.md")).text, texts["README.md"])
    await opened.stop()
    assert git("status", "--porcelain") == ""
