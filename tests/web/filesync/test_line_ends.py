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
