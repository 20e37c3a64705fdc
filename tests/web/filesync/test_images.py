"""Images and uploads under `coedit open`."""

import asyncio
import json
from functools import partial
from hashlib import sha256
from itertools import count

import pytest

from coedit.filesync.remote import Remote
from tests.support.documents import ok
from tests.support.server import until

numbers = count()


def place(folder, path, data=None):
    (folder / path).parent.mkdir(parents=True, exist_ok=True)
    (folder / path).write_bytes(data or path.encode())


async def shown(doc, path):
    reply = await doc.get("attachments/-", path=path)
    return reply.content if reply.is_success else None


async def shows(doc, path, data):
    async def is_there():
        return await shown(doc, path) == data

    await until(is_there)


async def listed(doc):
    return {file["path"] for file in ok(await doc.get("attachments"))["attachments"]}


async def append(opened, doc, words):
    """In the document. It returns once the file has them."""
    ok(await doc.op("section.append", section="", content=words))
    await opened.holds(await doc.text())


async def save_and_settle(opened, doc, text=None):
    """With a new image that is sent after all the others, which have then been decided."""
    name = f"zz{next(numbers)}.png"
    place(opened.path.parent, name)
    opened.path.write_text(f"{text or opened.path.read_text()}\n\n![]({name})\n")
    await shows(doc, name, name.encode())
    await until(partial(in_step, opened, doc))


async def in_step(opened, doc):
    return await doc.reads(opened.path.read_text())


async def test_the_files_images_are_shown_and_follow_the_disk(server, folder, open_file):
    on_disk = {
        "img/a b.png": "docs/img/a b.png",
        "../up.svg": "up.svg",
        "/.github/top.png": ".github/top.png",
        "café.png": "docs/cafe\u0301.png",
        "Pasted.png": "assets/deep/pasted.png",
    }
    for path in (*on_disk.values(), ".git/HEAD", "docs/unused.png"):
        place(folder, path)
    text = (
        "![](./img/a%20b.png?raw=true) ![][up] <img src='/.github/top.png'> ![](café.png)\n"
        "![[Pasted.png|300]] ![[Another note]] ![](late.png)\n\n[up]: ../up.svg\n"
    )
    opened = await open_file(text, server, "docs/notes.md")
    doc = opened.doc
    for path, real in on_disk.items():
        await shows(doc, path, real.encode())
    assert await listed(doc) == on_disk.keys()

    for path, data in (("late.png", b"appeared"), ("img/a b.png", b"changed")):
        place(folder / "docs", path, data)
        await shows(doc, path, data)
    await save_and_settle(opened, doc)
    assert opened.said() == "late.png is not read from the disk: there is no such file."

    await opened.stop()
    place(folder, "up.svg", b"changed while stopped")
    await opened.start()
    await shows(doc, "../up.svg", b"changed while stopped")
    audit = ok(await doc.get("audit"))["entries"]
    assert [row["actor"] for row in audit if row["action"] == "attachment.put"] == ["notes.md"] * 9


@pytest.mark.parametrize("git", [False, True])
async def test_what_cannot_be_read_is_named_once(start_server, folder, open_file, git):
    server = await start_server(max_attachment_bytes=100, max_attachments=2)
    for path in ("../out.png", ".env", f"{'' if git else 'sub/'}.git/a.png", "sub/.git/a.png"):
        place(folder, path)
    place(folder, "large.png", bytes(101))
    place(folder, "folder.png/a")
    (folder / "link.png").symlink_to("../out.png")
    (folder / "env.png").symlink_to(".env")
    causes = {
        "../out.png": "outside",
        "link.png": "outside",
        "sub/.git/a.png": "in .git",
        ".env": "not an image's",
        "env.png": "no image",
        "large.png": "`max_attachment_bytes` of 100",
        "folder.png": "not a regular file",
        "a%00.png": "cannot be read",
    }
    opened = await open_file("".join(f"![]({path})\n" for path in causes), server)
    for _ in range(2):
        await save_and_settle(opened, doc := opened.doc)
    assert all(path.startswith("zz") for path in await listed(doc))
    place(folder, "third.png")
    opened.path.write_text(opened.path.read_text() + "![](third.png)\n")
    await opened.says("third.png")
    said = {line.partition(" is not ")[0]: line for line in opened.said().splitlines()}
    assert len(opened.said().splitlines()) == len(causes) + 1
    for path, cause in (causes | {"third.png": "`max_attachments`"}).items():
        assert cause in said[path.replace("%00", " ")]


async def test_a_typed_reference_never_reaches_the_disk(server, folder, open_file):
    secrets = ["typed.png", "linked.png", "fenced.png", "stale.png", "sub/own.png", "stopped.png"]
    for path in (*secrets, "moved.png"):
        place(folder, path)
    opened = await open_file("![](moved.png)\n\n[a link](linked.png) ![](own.png)\n", server)
    doc = opened.doc

    async def replace(find, content):
        ok(await doc.op("text.replace", find=find, content=content))
        await opened.holds(await doc.text())

    await append(opened, doc, "![](typed.png) ![[own.png]]\n\n```\n![](fenced.png)\n```")
    await replace("[a link]", "![a link]")
    await opened.says("typed.png is not shown: its reference was first written in the document")
    await append(opened, doc, "![](stale.png)")
    await replace("![](stale.png)", "Gone.")
    await replace("![](moved.png)", "Cut.")
    await append(opened, doc, "![](moved.png)")
    await save_and_settle(
        opened, doc, opened.path.read_text().replace("```", "") + "![](stale.png)"
    )

    await opened.stop()
    ok(await doc.op("section.append", section="", content="![](stopped.png)"))
    await opened.start()
    await opened.holds(await doc.text())
    await save_and_settle(opened, doc)
    place(folder, "moved.png", b"still followed")
    await shows(doc, "moved.png", b"still followed")
    assert {path for path in await listed(doc) if path[0] != "z"} == {"moved.png"}

    await opened.stop()
    ok(await doc.post("delete"))
    await opened.start()
    await save_and_settle(opened, doc := opened.doc)
    assert {path for path in await listed(doc) if path[0] != "z"} == {"moved.png"}


async def test_a_record_of_release_1_shares_only_what_the_file_wrote(server, folder, open_file):
    for path in ("first.png", "saved.png", "typed.png"):
        place(folder, path)
    opened = await open_file("![](first.png)\n", server)
    await append(opened, doc := opened.doc, "![](typed.png)")
    await save_and_settle(opened, doc, opened.path.read_text() + "\n\nNew: ![](saved.png)")
    await opened.stop()
    [path] = (folder.parent / "opened/files").glob("*.json")
    path.write_text(json.dumps(json.loads(path.read_text()) | {"references": None}))
    for name in ("first.png", "saved.png"):
        place(folder, name, b"new")
    await opened.start()
    await save_and_settle(opened, doc)
    found = [await shown(doc, name) for name in ("first.png", "saved.png", "typed.png")]
    assert found == [b"new", b"new", None]


async def test_an_upload_is_written_beside_the_file_once(server, folder, open_file):
    opened = await open_file("Text\n", server)
    doc = opened.doc
    path = ok(await doc.upload("shot.png", b"shot"))["path"]
    ok(await doc.upload("undone.png", b"The text never names it"))
    await append(opened, doc, f"![]({path})")
    await until((folder / path).exists)
    assert (folder / path).read_bytes() == b"shot"
    assert (folder / path).stat().st_mode == opened.path.stat().st_mode

    ok(await doc.op("document.set", content="Text\n"))
    await opened.holds("Text\n")
    (folder / path).unlink()
    await opened.stop()
    later = ok(await doc.upload("data.csv", b"while stopped"))["path"]
    ok(await doc.op("section.append", section="", content=f"[Data]({later}) Makefile"))
    ok(await doc.send("PUT", "attachments/Makefile", b"no upload"))
    await opened.start()
    await opened.holds(await doc.text())
    await save_and_settle(opened, doc)
    assert list((folder / "attachments").iterdir()) == [folder / later]
    assert not (folder / "Makefile").exists()

    await append(opened, doc, f"Pasted again: ![]({path})")
    await until((folder / path).exists)
    (folder / path).write_bytes(b"cropped")
    await shows(doc, path, b"cropped")
    assert opened.said() == ""

    ok(await doc.request("DELETE", f"attachments/{path}"))
    await opened.says("erased from the document")
    await opened.stop()
    (folder / path).write_bytes(b"cropped")  # a new time is no change
    await opened.start()
    await save_and_settle(opened, doc)
    assert (await shown(doc, path), (folder / path).read_bytes()) == (None, b"cropped")


async def test_a_branchs_upload_is_not_written_on_another(server, folder, open_file, git):
    opened = await open_file("Text\n", server)
    doc = opened.doc
    git("add", "."), git("commit", "-qm", "Start"), git("switch", "-qc", "feature")
    path = ok(await doc.upload("plan.pdf", b"plan"))["path"]
    await append(opened, doc, f"[Plan]({path})")
    await until((folder / path).exists)
    git("add", "."), git("commit", "-qm", "Add the plan")
    for branch in "main", "feature":
        git("switch", "-q", branch)
        await until(partial(in_step, opened, doc))
        await opened.stop()
        await opened.start()
    await opened.stop()
    git("switch", "-q", "main")
    await opened.start()
    await until(partial(in_step, opened, doc))
    await opened.stop()
    assert git("status", "--porcelain") == ""


@pytest.mark.parametrize("cause", ["another file", "symlink leads out", "hidden folder"])
async def test_an_upload_is_not_written_where_it_could_do_harm(server, folder, open_file, cause):
    path, name = f"attachments/a-{sha256(b'new').hexdigest()[:12]}.png", "notes.md"
    (folder.parent / "out").mkdir()
    if cause == "another file":
        place(folder, path, b"private")
    elif cause == "symlink leads out":
        (folder / "attachments").symlink_to("../out")
    else:
        place(folder, name := ".tool/notes.md")
    opened = await open_file("Text\n", server, name)
    await append(opened, doc := opened.doc, f"![]({path})")
    ok(await doc.upload("a.png", b"new"))
    await opened.says(cause)
    await opened.stop()
    kept = [b"private"] if cause == "another file" else []
    assert [file.read_bytes() for file in folder.parent.rglob("*.png")] == kept
    assert await shown(doc, path) == b"new"


async def test_it_stops_although_a_call_swallows_the_cancellation(server, open_file, monkeypatch):
    swallowed = []

    async def await_files(*_):
        try:
            await asyncio.Event().wait()
        except asyncio.CancelledError as error:
            if swallowed:
                raise
            swallowed.append(error)

    monkeypatch.setattr(Remote, "await_files", await_files)
    await (await open_file("Text\n", server)).stop()
    assert swallowed
