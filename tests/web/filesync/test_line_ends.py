"""A shell's `>>` makes a CRLF file a mixed one, and an editor makes it uniform again."""

import pytest

from tests.support.documents import ok
from tests.support.server import until
from tests.web.filesync.opening import save_by_rename

TEXT = "Alpha one.\n\nBeta two.\n\nGamma three.\n"


async def replace(opened, find, content):
    before = opened.path.read_bytes()
    ok(await opened.doc.op("text.replace", find=find, content=content))
    await until(lambda: opened.path.read_bytes() != before)


@pytest.mark.parametrize("eol", ["\r\n", "\r"])
@pytest.mark.parametrize("typed", ["two", "two and more"])
async def test_a_stale_save_after_an_append_has_each_line_end_once(server, open_file, eol, typed):
    first = TEXT.replace("\n", eol)
    opened = await open_file(first, server)
    if typed != "two":
        await replace(opened, "two", typed)
    with opened.path.open("ab") as file:
        file.write(b"Appended.\n")
    await opened.reads(first.replace("two", typed) + "Appended.\n")

    save_by_rename(opened.path, first.replace("one", "1").encode())

    merged = TEXT.replace("one", "1").replace("two", typed) + "Appended.\n"
    await opened.reads(merged)
    await opened.holds(merged.replace("\n", eol))


async def test_a_mixed_file_that_the_document_made_uniform_keeps_its_ends(server, open_file):
    first = TEXT.replace("\n", "\r\n")
    opened = await open_file(first + "Appended.\n", server)
    await replace(opened, "Appended.\n", "")
    await replace(opened, "two", "two and more")

    opened.path.write_bytes(first.replace("one", "1").encode())

    await opened.holds(first.replace("one", "1").replace("two", "two and more"))


async def append(opened):
    text = opened.path.read_bytes().decode()
    with opened.path.open("ab") as file:
        file.write(b"Appended.\n")
    await opened.reads(text + "Appended.\n")


async def undo_save(opened):
    before = ok(await opened.doc.get("versions"))["versions"][-1]["id"]
    ok(await opened.doc.post(f"versions/{before}/restore"))


@pytest.mark.parametrize("eol", ["\r\n", "\r"])
async def test_undoing_an_append_brings_the_file_back_byte_for_byte(server, open_file, eol):
    first = TEXT.replace("\n", eol)
    opened = await open_file(first, server)
    await append(opened)

    await undo_save(opened)

    await opened.holds(first)
    await replace(opened, "two", "two and more")
    save_by_rename(opened.path, first.replace("one", "1").encode())
    await opened.holds(first.replace("one", "1").replace("two", "two and more"))


async def test_a_version_of_the_mixed_file_doubles_no_line_end_of_a_uniform_one(server, open_file):
    opened = await open_file(TEXT.replace("\n", "\r\n"), server)
    await append(opened)
    saved = TEXT + "Appended.\nSaved.\n"
    save_by_rename(opened.path, saved.replace("\n", "\r\n").encode())
    await opened.reads(saved)

    await undo_save(opened)

    await opened.holds(restored := (TEXT + "Appended.\n").replace("\n", "\r\n"))
    save_by_rename(opened.path, restored.replace("one", "1").encode())
    await opened.reads(TEXT.replace("one", "1") + "Appended.\n")
    assert opened.said() == ""


@pytest.mark.parametrize(
    ("first", "gone"), [(TEXT + "Last.\r\n", "Last.\r\n"), (TEXT.replace("\n", "\r\r\n"), "two")]
)
async def test_odd_line_ends_are_not_taken_for_a_restore(server, open_file, first, gone):
    opened = await open_file(first, server)

    await replace(opened, gone, "")

    await opened.holds(first.replace(gone, ""))


async def test_the_export_has_the_form_that_the_file_has_now(server, open_file):
    opened = await open_file(first := TEXT.replace("\n", "\r\n"), server)

    async def exported():
        return (await opened.doc.get("export")).content == opened.path.read_bytes()

    for data in ((first + "Appended.\n").encode(), first.encode("utf-16"), TEXT.encode()):
        save_by_rename(opened.path, data)
        await until(exported)


@pytest.mark.parametrize("eol", ["\r\n", "\r"])
async def test_an_append_is_one_change_and_its_revert_gives_the_file_back(server, open_file, eol):
    opened = await open_file(first := TEXT.replace("\n", eol), server)
    await append(opened)
    [change] = ok(await opened.doc.get("changes"))["changes"]
    assert (change["before"], change["after"]) == ("", "Appended.\n")
    ok(await opened.doc.op("change.revert", changeId=change["id"]))
    await opened.holds(first)
