"""On every route, a name is not found inside another whose last syllable begins the same."""

import pytest

from coedit.mcp.reading import PAGE
from tests.support.documents import ok
from tests.web.api.tools import call_tool, succeeds

TEXT = "담당자는 김민준입니다."


def replacements(name):
    change, base = {"kind": "replace", "quote": name, "content": "X"}, {"baseRevision": 1}
    in_block = {"op": "find_replace_in_block", "ref": "b1", "find": name, "replace": "X"}
    return {
        "ops": {"type": "edit.apply", **change},
        "edit": {"operations": [{"op": "replace", "search": name, "content": "X"}], **base},
        "edit/v2": {"operations": [in_block], **base},
        "v3/edit": {"operations": [{"op": "replace", "find": name, "with": "X"}]},
        "rewrite": {"changes": [{"find": name, "replace": "X"}], **base},
    }


@pytest.mark.parametrize("path", replacements(""))
async def test_another_name_is_not_replaced(server, path):
    doc = await server.create(TEXT)
    assert "NOT_FOUND" in (await doc.post(path, replacements("김민주")[path])).text
    assert await doc.text() == TEXT
    ok(await doc.post(path, replacements("김민준")[path]))
    assert await doc.text() == "담당자는 X입니다."


async def test_another_name_is_not_replaced_over_mcp(server):
    doc = await server.create(TEXT)
    edit = {"link": doc.url, "content": "X"}
    assert "ANCHOR_NOT_FOUND" in (await call_tool(server, "edit", edit | {"quote": "김민주"}))[0]
    await succeeds(server, "edit", **edit, quote="김민준")
    assert await doc.text() == "담당자는 X입니다."


async def test_a_page_of_a_long_line_ends_between_characters(server):
    doc = await server.create("x" * (PAGE - 1) + "👍🏽 end")
    assert f"start={PAGE - 1}." in await succeeds(server, "read", link=doc.url, start=0)
    assert (await succeeds(server, "read", link=doc.url, start=PAGE)).endswith("\n👍🏽 end")


@pytest.mark.parametrize(("new", "orphaned"), [("All say 👍🏽", True), ("All say 👍", False)])
async def test_a_new_history_carries_a_comment_only_to_the_same_characters(server, new, orphaned):
    doc = await server.create("👍 for now")
    mark = ok(await doc.op("comment.add", quote="👍", text="?"))["markId"]
    ok(await doc.post("replace", {"markdown": new}))
    assert (await doc.state())["marks"][mark]["orphaned"] is orphaned


async def test_an_imported_mark_keeps_its_place_among_emoji(server):
    marks = {"m": {"kind": "comment", "text": "?", "quote": "ok", "startRel": "char:203"}}
    doc = await server.create("ok " + "👍🏽" * 100 + "ok." + "👍🏽" * 100, marks=marks)
    assert (await doc.state())["marks"]["m"]["startRel"] == "char:203"
