"""What a folder never reads or writes, and the files that it does share."""

import os

from tests.support.documents import ok
from tests.web.filesync.folder.opening import append, files_in, write


async def test_a_file_that_cannot_be_taken_is_named_and_stops_no_other(open_folder, folder):
    odd = {
        "latin.md": b"caf\xe9",
        "A.md": "One",
        "a.md": "Two",
        "back\\slash.md": "",
        ".trash/x.md": "",
    }
    opened = await open_folder(odd | {os.fsdecode(b"\xe9.md"): "", "e\u0301.md": "Kept apart."})

    assert await opened.slugs() and set(await opened.slugs()) == {"A.md", "e\u0301.md"}
    for words in (
        "latin.md is skipped: The file's encoding is not UTF-8",
        "a.md is skipped: `a.md` differs only by case from `A.md`",
        "back\\slash.md is skipped: `path` has a backslash",
        "\\xe9.md is skipped: its name is not UTF-8",
        "Left out, as hidden: .trash",
    ):
        assert opened.said().count(words) == 1, opened.said()

    write(folder, {os.fsdecode(b"\xe8.md"): "The watcher cannot name this.", "latin.md": "café"})
    (folder / "A.md").unlink()
    await opened.lists({"a.md", "e\u0301.md", "latin.md"})


async def test_of_two_names_that_clash_the_first_is_taken_however_long_it_takes(open_folder):
    long = "Many words.\n\n" * 30_000
    opened = await open_folder({"A.md": long, "B/x.md": long, "a.md": "", "b/y.md": ""})

    assert set(await opened.slugs()) == {"A.md", "B/x.md"}


async def test_the_space_writes_nothing_hidden_ignored_or_outside(open_folder, folder, tmp_path):
    (tmp_path / "outside").mkdir()
    (folder / "linked").symlink_to(tmp_path / "outside")
    files = {".gitignore": "secret.md\nbuild/\n", "secret.md": "Mine.\n", "a.md": "A\n"}
    opened = await open_folder(files)
    space, refused = opened.space, [".claude/x.md", "build/x.md", "linked/x.md", "secret.md"]

    for path in [*refused, "fine.md"]:
        await space.add(path, "Planted.\n")
    for path in ["run.sh", ".vscode/logo.png", "logo.png"]:
        ok(await space.put(path, b"bytes"))
    ok(await space.move("a.md", ".github/a.md"))

    for path in [*refused, "run.sh", ".vscode/logo.png"]:
        await opened.says(f"{path} is in the space, but not written here")
    await opened.says("It is a.md again in the space")
    await opened.holds(files | {"fine.md": "Planted.\n", "logo.png": "bytes"})
    assert files_in(tmp_path / "outside") == {}
    assert await (await space.at("secret.md")).text() == "Planted.\n"


async def test_only_files_that_the_disk_refers_to_are_shared(open_folder, folder, tmp_path):
    text = "![](img/a.png) ![[b.png]] [Terms](LICENSE) ![](.assets/c.png)\n\n"
    text += "![](build/d.png) ![](../e.png) [Key](.env) ![](link.png)\n\nEnd\n"
    shared = ["img/a.png", "far/b.png", "LICENSE", ".assets/c.png"]
    private = ["build/d.png", "../e.png", ".env", "typed.png", "typed.txt", "saved.txt"]
    write(folder, {path: path for path in [*shared, *private]} | {".gitignore": "build\n"})
    (folder / "link.png").symlink_to(tmp_path / "e.png")
    opened = await open_folder({"a.md": text})
    doc = await opened.space.at("a.md")

    assert set(await opened.slugs()) == {"a.md", *shared}
    await append(await doc.link(), "End", " ![](typed.png) [x](typed.txt)")
    await opened.says("typed.png is not shown")
    write(folder, {"a.md": await doc.text() + "\n[More](saved.txt)\n", "img/a.png": "changed"})

    await opened.lists({"a.md", *shared, "saved.txt"})
    reader = await doc.link("viewer")

    async def images():
        replies = [
            await opened.space.get("files/img/a.png"),
            await reader.get("attachments/-", path="img/a.png"),
        ]
        return [each.content for each in replies]

    await opened.comes_to(images, [b"changed"] * 2)
    attached = {each["path"] for each in ok(await reader.get("attachments"))["attachments"]}
    assert {"img/a.png", "b.png"} <= attached and not any("typed" in path for path in attached)


async def test_images_move_and_go_with_either_side(open_folder, folder):
    text = "![](a.png) ![](b.png) ![](c.png) [Code](run.sh)\n"
    files = {"a.md": text, "a.png": "a", "b.png": "b", "c.png": "c", "run.sh": "exit"}
    opened = await open_folder(files)

    ok(await opened.space.move("a.png", "img/a.png"))
    for path in ("b.png", "run.sh"):
        ok(await opened.space.post("delete", {"path": path}))
    (folder / "c.png").unlink()

    await opened.holds({"a.md": text, "img/a.png": "a", "run.sh": "exit"})
    await opened.lists({"a.md", "img/a.png"})


async def test_links_keep_to_a_file_that_may_not_move_with_its_folder(open_folder):
    files = {"a.md": "[B](old/b.md) [Run](old/run.sh)\n", "old/run.sh": "exit"}
    opened = await open_folder(files | {"old/b.md": "[Run](run.sh)\n"})

    ok(await opened.space.post("move", {"from": "old", "to": "new", "mendLinks": True}))

    await opened.says("It is old/run.sh again in the space")
    await opened.lists({"a.md", "new/b.md", "old/run.sh"})
    files["a.md"] = "[B](new/b.md) [Run](old/run.sh)\n"
    await opened.holds(files | {"new/b.md": "[Run](../old/run.sh)\n"})


async def test_a_move_that_is_taken_back_leaves_every_link_as_it_was(open_folder):
    files = {
        ".gitignore": "build/\n",
        "README.md": "[A](docs/a.md#top) [B](docs/guide/b.md) [C](c.md)\n",
        "c.md": "[A](docs/a.md) [Code](src/main)\n",
        "docs/a.md": "[B](guide/b.md) [Code](src/main) [CI](../.github/ci.yml)\n",
        "docs/guide/b.md": "[D](./d.md) [Code](src/main) [A](../a.md) ![](b.png)\n",
        "docs/guide/b.png": "bytes",
        "docs/guide/d.md": "[Home](../../README.md)\n",
    }
    opened = await open_folder(files)
    before = await opened.slugs()

    for path, mends in ("docs/a.md", True), ("docs/guide", True), ("c.md", False):
        to = f"build/{path.removeprefix('docs/')}"
        ok(await opened.space.post("move", {"from": path, "to": to, "mendLinks": mends}))

        await opened.says(f"It is {path} again in the space")
        assert await opened.slugs() == before
        for each in filter(before.get, before):
            assert await opened.space.doc(before[each]).text() == files[each]
    await opened.holds(files)


async def test_a_restored_file_has_the_mode_that_it_had(open_folder, folder):
    files = {"a.md": "![](a.png) ![](b.png)\n", "a.png": "a", "b.png": "b"}
    files |= {"b.md": "B\n", "c.md": "C\n", "d.md": "D\n"}
    modes = {"a.png": 0o700, "b.png": 0o700, "b.md": 0o600, "c.md": 0o700}
    write(folder, files)
    for path, mode in modes.items():
        (folder / path).chmod(mode)
    modes["d.md"] = (folder / "d.md").stat().st_mode & 0o777
    opened = await open_folder({})

    for path in ("a.png", "b.md", "d.md"):
        ok(await opened.space.post("delete", {"path": path}))
    for path in ("b.png", "c.md"):
        (folder / path).unlink()
    await opened.lists({"a.md"})
    await opened.holds({"a.md": files["a.md"]})
    for each in ok(await opened.space.get("trash"))["entries"]:
        ok(await opened.space.post("restore", {"id": each["id"]}))

    await opened.holds(files)
    assert {path: (folder / path).stat().st_mode & 0o777 for path in modes} == modes


async def test_a_file_that_becomes_ignored_leaves_the_space(open_folder, folder):
    opened = await open_folder({"a.md": "A\n", "notes/b.md": "B\n"})
    before = await opened.slugs()

    write(folder, {".gitignore": "notes\n"})
    await opened.lists({"a.md"})
    (folder / ".gitignore").unlink()

    await opened.lists(before)


async def test_an_upload_is_written_once_its_file_names_it(open_folder, folder):
    opened = await open_folder({"docs/a.md": "Start\n"})
    doc = await (await opened.space.at("docs/a.md")).link()
    data, unnamed = [ok(await doc.upload(name, name.encode())) for name in ("data.csv", "x.png")]

    await append(doc, "Start", f" [Data]({data['path']})")

    await opened.holds({"docs/a.md": await doc.text(), f"docs/{data['path']}": "data.csv"})
    assert f"docs/{unnamed['path']}" in await opened.slugs()


async def test_a_file_in_trouble_holds_up_no_other_and_catches_up(open_folder, folder):
    opened = await open_folder({"a.md": "A\n", "b.md": "B\n", "c.md": "C\n"})
    a, b, c = [await opened.space.at(f"{name}.md") for name in "abc"]
    ok(await b.post("pause"))

    write(folder, {"a.md": b"A caf\xe9\n", "b.md": "B more\n", "c.md": "C more\n"})
    await opened.says("a.md: The file's encoding is not UTF-8")
    await opened.comes_to(c.text, "C more\n")
    write(folder, {"a.md": "A café\n"})
    ok(await b.post("resume"))

    await opened.comes_to(a.text, "A café\n")
    await opened.comes_to(b.text, "B more\n")
    await opened.says("a.md is in step again")
    assert opened.said().count("not UTF-8") == 1
