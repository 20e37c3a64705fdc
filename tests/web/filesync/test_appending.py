"""A shell adds to the file while the document's last line has no end yet."""

from math import inf

import pytest

from tests.support.documents import ok
from tests.web.filesync.test_ancestry import TEXT, File


@pytest.mark.parametrize("added", ["- An entry\n", "entry\n"])
@pytest.mark.parametrize("typed", ["Typ", "A line that is being ty"])
def test_an_append_to_half_of_a_line_is_no_stale_save(typed, added):
    file = File(*(TEXT + typed[:end] for end in range(1, len(typed) + 1)))
    file.live += "e"
    assert file.save(TEXT + typed + added, "extended").count(typed) == 1


def test_a_stale_save_that_brings_back_the_end_is_no_append():
    cut = TEXT[: TEXT.index(" two")]
    assert File(cut).save(TEXT, "extended") == cut


def test_a_stale_save_that_starts_an_item_too_is_no_append():
    file = File(TEXT + "- ")
    file.live += "Typed"
    assert file.save(TEXT + "- Saved\n", "extended") == TEXT + "- Saved\n- Typed"


async def type_after(opened, quote, content):
    ok(await opened.doc.op("edit.apply", kind="insert", quote=quote, content=content))


def append(opened, text):
    with opened.path.open("a") as file:
        file.write(text)


async def test_appended_lines_go_above_the_line_that_is_being_typed(server, open_file, monkeypatch):
    monkeypatch.setattr("coedit.filesync.mirror._TYPING_SECONDS", inf)  # the typist never pauses
    opened = await open_file(TEXT + "Ty", server)
    line, entries = "Ty", ""
    for number, keys in enumerate(["ped li", "ne in the bro", "wser."]):
        await type_after(opened, line, keys)
        await opened.holds(TEXT + entries + (line := line + keys))

        append(opened, entry := f"- Entry {number}\n")

        await opened.holds(TEXT + (entries := entries + entry) + line)
    assert "older copy" not in opened.said()


async def test_an_append_joins_a_line_whose_typist_has_paused(server, open_file, monkeypatch):
    monkeypatch.setattr("coedit.filesync.mirror._TYPING_SECONDS", 0)
    opened = await open_file(TEXT + "No", server)
    await type_after(opened, "No", " en")
    await opened.holds(TEXT + "No en")

    append(opened, "d.\n")

    await opened.reads(TEXT + "No end.\n")


async def test_an_append_joins_a_last_line_that_nobody_is_typing(server, open_file, monkeypatch):
    monkeypatch.setattr("coedit.filesync.mirror._TYPING_SECONDS", inf)
    opened = await open_file(TEXT + "No en", server)
    await type_after(opened, "one", " and more")
    await opened.holds(text := TEXT.replace("one", "one and more") + "No en")

    append(opened, "d.\n")

    await opened.reads(text + "d.\n")
