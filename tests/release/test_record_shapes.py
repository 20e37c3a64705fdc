"""Records as the first release wrote them."""

import json
from base64 import urlsafe_b64encode

import pytest

from tests.support.clients import Client
from tests.support.documents import ok
from tests.web.filesync import conftest

folder, open_file = conftest.folder, conftest.open_file

TEXT = "Alpha one.\n"
TYPED = TEXT + "Typed.\n"


@pytest.fixture
async def reopen(server, open_file, tmp_path):
    """Opens the file again, with this content and a record of the first release's shape."""
    opened = await open_file(TEXT, server)
    await opened.stop()
    [path] = (tmp_path / "opened/files").glob("*.json")
    made, link = json.loads(path.read_text()), opened.links[0]

    async def reopen(content, **fields):
        record = {name: made[name] for name in ("slug", "owner_token", "file_token", "run")}
        record |= {"text": TEXT, "format": {"encoding": "utf-8", "bom": False, "eol": "\n"}}
        record |= {"steps_back": [], "sending": None, "writing": None} | fields
        path.write_text(json.dumps(record))
        opened.path.write_text(content)
        await opened.start()
        assert opened.links == [link]
        return opened

    reopen.doc = opened.doc
    return reopen


async def type_a_line(doc):
    ok(await doc.op("edit.apply", kind="insert", quote="one.", content="\nTyped."))


async def test_its_earlier_texts_still_tell_a_stale_save(reopen):
    await type_a_line(reopen.doc)
    opened = await reopen(TEXT + "Saved.\n", text=TYPED, steps_back=[[[11, 18, ""]]])
    await opened.holds(TYPED + "Saved.\n")


@pytest.mark.parametrize("content", [TEXT, TYPED])
async def test_a_write_that_was_under_way_is_finished_once(reopen, content):
    await type_a_line(reopen.doc)
    ok(await reopen.doc.op("edit.apply", kind="replace", quote="Typed", content="Changed"))
    opened = await reopen(content, writing=TYPED)
    await opened.holds(TEXT + "Changed.\n")
    await opened.reads(TEXT + "Changed.\n")


async def test_a_save_that_was_under_way_is_not_sent_twice(reopen):
    async with Client(reopen.doc) as tab:
        before = tab.ydoc.get_state()
        await tab.type("Typed.\n")
        await tab.saved()
        update = urlsafe_b64encode(tab.ydoc.get_update(before)).decode()
    ok(await reopen.doc.op("edit.apply", kind="replace", quote="Typed", content="Changed"))
    form = {"encoding": "utf-8", "bom": False, "eol": "\n"}

    opened = await reopen(TYPED, sending={"text": TYPED, "format": form, "update": update})

    await opened.holds(TEXT + "Changed.\n")
