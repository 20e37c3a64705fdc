"""A folder whose store is put back from a backup."""

import asyncio

import pytest
from click.testing import CliRunner

from coedit.cli import main
from tests.editor.attachments.pictures import png
from tests.support.documents import ok
from tests.support.server import local_server
from tests.web.filesync.folder.opening import append, comment, files_in, threads, write

PLAN = "# Plan\n\nWe ship the parser in May.\n\nThe rest waits until the autumn.\n"
RISKS = "# Risks\n\nNobody has measured how long a cold start takes.\n"


@pytest.fixture
def operate(tmp_path):
    async def operate(*command):
        arguments = [*command, "--data", str(tmp_path / "opened"), str(tmp_path / "backup")]
        done = await asyncio.to_thread(CliRunner().invoke, main, arguments)
        assert done.exit_code == 0, done.output

    return operate


async def test_an_older_backup_takes_nothing_back_on_the_disk(
    open_folder, folder, operate, tmp_path
):
    shown = "![](a.png) ![](b.png)\n"
    files = {"plan.md": PLAN, "risks.md": RISKS, "old.md": "Old.\n", "both.md": RISKS.upper()}
    files |= {"away.md": "Away for now.\n", "shown.md": shown, "a.png": png(1), "b.png": png(2)}
    opened = await open_folder(files, server=None)
    before = await opened.slugs()
    await comment(await opened.space.at("plan.md"), "the parser")
    (folder / "away.md").unlink()
    await opened.lists(before.keys() - {"away.md"})
    await opened.stop()
    await operate("backup")
    (folder / "risks.md").rename(folder / "dangers.md")
    (folder / "old.md").unlink(), (folder / "a.png").unlink()
    later = {"plan.md": PLAN.replace("May", "June"), "both.md": RISKS.upper() + "Saved.\n"}
    write(folder, later | {"new.md": "New.\n", "away.md": "Away for now.\n", "b.png": png(3)})
    await (await opened.start()).stop()
    await operate("restore", "--force")
    write(folder, {"plan.md": later["plan.md"] + "Not yet sent.\n"})
    wanted = files_in(folder) | {"both.md": later["both.md"].replace("# RISKS", "# RISKS\nTyped.")}
    async with local_server(tmp_path / "opened") as server:
        await append(opened.space.on(server).doc(before["both.md"]), "# RISKS", "\nTyped.")

    await opened.start()

    await opened.lists(set(wanted))
    await opened.rests()
    await opened.holds(wanted)
    assert (await opened.slugs())["dangers.md"] == before["risks.md"]
    assert await (plan := await opened.space.at("plan.md")).text() == wanted["plan.md"]
    assert await threads(plan) == ["Why?"]
    assert (await opened.space.get("files/b.png")).content == png(3)
    assert opened.said().count("restored from a backup") == 1
    assert "history was replaced" not in opened.said()


async def test_a_backup_that_is_newer_than_the_folder_is_followed(open_folder, operate, tmp_path):
    opened = await open_folder({"plan.md": PLAN, "risks.md": RISKS}, server=None)
    await opened.stop()
    async with local_server(tmp_path / "opened") as server:
        space = opened.space.on(server)
        await append(await space.at("plan.md"), "in May", " or so")
        ok(await space.move("risks.md", "dangers.md"))
    await operate("backup")
    await operate("restore", "--force")

    await opened.start()

    await opened.holds({"plan.md": PLAN.replace("May", "May or so"), "dangers.md": RISKS})
    [message] = [each for each in opened.messages if "history was replaced" in each]
    assert "plan.md" in message
