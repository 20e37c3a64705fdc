"""A file has one document, however it is opened."""

import pytest

from coedit.filesync.errors import FatalError
from tests.support.documents import ok
from tests.web.filesync.folder.opening import append, comment, threads, write


async def test_a_file_that_was_opened_alone_keeps_its_document(
    open_file, open_folder, server, folder
):
    closed = await open_file("One.\n", server, "one.md")
    running = await open_file("Two.\n", server, "two.md")
    await comment(closed.doc, "One")
    await closed.stop()
    pasted = ok(await closed.doc.upload("pasted.png", b"image"))["path"]
    await append(closed.doc, "One.", f" ![]({pasted})")
    write(folder, {"one.md": "More. One.\n"})

    opened = await open_folder()

    await opened.lists({"one.md": closed.doc.slug, "two.md": running.doc.slug, pasted: None})
    await opened.holds(
        {"one.md": f"More. One. ![]({pasted})\n", "two.md": "Two.\n", pasted: "image"}
    )
    assert "not shown" not in opened.said()
    assert await threads(await opened.space.at("one.md")) == ["Why?"]
    await append(running.doc, "Two.", " Three.")
    await running.holds("Two. Three.\n")
    await running.stop()
    write(folder, {"two.md": "Two. Three. Four.\n"})
    await running.reads("Two. Three. Four.\n")


async def test_a_path_inside_a_known_folder_opens_that_folder(open_folder, folder):
    opened = await open_folder({"docs/a.md": "A\n", ".gitignore": "own.md\n", "own.md": "Own\n"})
    slug = (await opened.slugs())["docs/a.md"]

    standing_by = await open_folder(path="docs")
    assert standing_by.links == opened.links
    await standing_by.stop()
    await opened.stop()
    file, ignored = await open_folder(path="docs/a.md"), await open_folder(path="own.md")

    assert file.links == [opened.space.doc(slug).url]
    assert file.remembered() == {"docs/a.md": slug}
    assert (file.opening.folder, ignored.opening.folder) == (folder, None)


async def test_a_folder_takes_in_one_that_was_opened_inside_it(open_folder, folder):
    inner = await open_folder({"docs/a.md": "Some words.\n", "README.md": "R\n"}, "docs")
    await comment(doc := await inner.space.at("a.md"), "words")
    with pytest.raises(FatalError, match="Stop that one first"):
        await open_folder()
    await inner.stop()
    await append(doc, "Some", " more")

    outer = await open_folder()

    assert (await outer.slugs())["docs/a.md"] == doc.slug
    assert await threads(outer.space.doc(doc.slug)) == ["Why?"]
    await outer.holds({"docs/a.md": "Some more words.\n", "README.md": "R\n"})
    assert (await doc.get("state")).status_code == 401


async def test_a_second_command_takes_over_the_folder_and_its_server(open_folder, folder):
    first = await open_folder({"a.md": "A\n"}, server=None)
    second = await open_folder(server=None)
    await second.says("already open")

    await first.stop()
    write(folder, {"b.md": "B\n"})

    await second.comes_to(lambda: len(second.remembered()), 2)
    assert second.links == first.links
    await second.lists({"a.md", "b.md"})


async def test_it_catches_up_after_the_server_was_away(open_folder, folder, server):
    opened = await open_folder({"a.md": "A\n", "b.md": "Bee hive.\n"})
    slugs = await opened.slugs()
    await server.stop()
    write(folder, {"a.md": "A more\n"})
    (folder / "b.md").rename(folder / "c.md")
    await opened.says("Not connected")

    await server.restart()

    await opened.lists({"a.md": slugs["a.md"], "c.md": slugs["b.md"]})
    await opened.comes_to(opened.space.doc(slugs["a.md"]).text, "A more\n")


async def test_a_deleted_space_ends_the_command_and_leaves_the_files(open_folder, folder):
    opened = await open_folder({"a.md": "A\n"})
    ok(await opened.space.request("DELETE", ""))
    with pytest.raises(FatalError, match="The space was deleted"):
        await opened.task

    await opened.start()

    assert await (await opened.space.at("a.md")).text() == "A\n"
