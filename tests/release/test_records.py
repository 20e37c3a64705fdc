"""`coedit open` carries on from the data folder that a release left."""

import shutil

import pytest

from tests.release.frozen import load_sqlite, read_json, record_stem
from tests.support.documents import Doc, ok
from tests.support.server import local_server
from tests.web.filesync.opening import OpenProcess

MERGED = "\ufeffOpening 😀 line.\r\n\r\nChanged line.\r\n\r\nFinal line.\r\n"


@pytest.mark.parametrize(
    ("story", "noted", "stale", "in_folder"),
    [
        ("resting", "steps_back", False, False),
        ("resting", "steps_back", True, False),
        ("sending", "sending", False, False),
        ("writing", "writing", False, False),
        ("sending", "sending", False, True),
    ],
)
async def test_it_merges_what_each_side_did_meanwhile(
    release, tmp_path, story, noted, stale, in_folder
):
    """The folder is where the release keeps it by default. A stale save lacks the last write."""
    frozen, data, file = release / "open", tmp_path / "coedit", tmp_path.resolve() / f"{story}.md"
    load_sqlite(frozen / "sqlite.sql", data)
    (data / "files").mkdir()
    path = data / "files" / f"{record_stem(file)}.json"
    record = read_json(shutil.copyfile(frozen / "records" / f"{story}.json", path))
    assert record[noted]

    saved = (frozen / "files" / file.name).read_bytes().replace(b"Last", b"Final")
    file.write_bytes(saved.replace(b"Changed", b"Middle") if stale else saved)
    async with local_server(data) as server:
        doc = Doc(server, record["slug"], record["owner_token"], record["owner_token"])
        ok(await doc.op("text.replace", find="First", content="Opening"))

    options = ("--port", 0, "--no-browser")
    if in_folder:  # from then on the file opens with it, under the link of its space
        async with OpenProcess(file.parent, tmp_path / "log", *options, XDG_DATA_HOME=tmp_path):
            pass
    async with OpenProcess(file, tmp_path / "log", *options, XDG_DATA_HOME=tmp_path) as opened:
        assert (opened.doc.slug, opened.doc.token == doc.token) == (doc.slug, not in_folder)
        await opened.holds(MERGED)
        assert (await opened.doc.get("export")).content == MERGED.encode()
        [mark] = (await opened.doc.state())["marks"].values()
        assert (mark["quote"], mark["text"], mark["orphaned"]) == ("😀", "A comment", False)
        spans = ok(await opened.doc.get("authors"))["spans"]
        assert any(file.name in span["by"] and "Final" in span["text"] for span in spans)
        await opened.stop()
