"""An op's model is all that HTTP, MCP and OpenAPI need of it."""

import json
import subprocess
import sys

import pytest
from jsonschema import validate

from coedit_engine.ops import OP_TYPES
from tests.support.documents import ok
from tests.web.api.tools import call_tool, succeeds

TEXT = "# Pets\n\nA cat and a dog.\n"
# For the fields that an op requires, or that it needs one of
VALUES = {
    **dict.fromkeys(["quote", "find"], "cat"),
    **{"text": "Why?", "content": "fox", "kind": "replace", "section": "Pets"},
    **{"ref": "b2", "blocks": ["New."], "to": {"quote": "dog"}},
}


async def apply_tool(server):
    request = {"jsonrpc": "2.0", "id": 1, "method": "tools/list"}
    tools = ok(await server.http.post("/mcp", json=request))["result"]["tools"]
    return next(tool for tool in tools if tool["name"] == "apply")


def blank(schema, text):
    if "properties" in schema and text is not None:
        return {name: blank(each, text) for name, each in schema["properties"].items()}
    return None if text is None else {"array": [], "boolean": False}.get(schema.get("type"), text)


@pytest.mark.parametrize("filler", ["none", None, ""])
async def test_every_op_is_in_openapi_and_lands_through_mcp(server, filler):
    schemas = ok(await server.http.get("/openapi.json"))["components"]["schemas"]
    described = [schemas[each["$ref"].split("/")[-1]] for each in schemas["Op"]["oneOf"]]
    offered = (await apply_tool(server))["inputSchema"]["properties"]["operations"]["items"]
    blanks = {name: blank(each, filler) for name, each in offered["properties"].items()}
    for name, model in OP_TYPES.items():
        (schema,) = (each for each in described if f'"{name}"' in json.dumps(each["properties"]))
        assert schema["properties"].keys() <= offered["properties"].keys()
        doc = await server.create(TEXT)
        comment = ok(await doc.op("comment.add", text="Hm"))
        change = ok(await doc.op("suggestion.add", kind="replace", quote="dog", content="hen"))
        base = 1
        if name == "mark.attach":
            ok(await doc.op("text.replace", find="dog", content="owl"))
        if name == "suggestion.reopen":
            base = ok(await doc.op("suggestion.accept", markId=change["markId"]))["revision"]
        values = VALUES | {"markId": (comment if name.startswith("comment") else change)["markId"]}
        if name.startswith("change."):
            ok(await doc.request("PUT", "tracking", {"enabled": True, "base": "# Pets\n"}))
            listed = ok(await doc.get("changes"))
            base, values["changeId"] = listed["revision"], listed["changes"][0]["id"]
        if name == "change.reopen":
            base = ok(await doc.op("change.revert", changeId=values["changeId"]))["revision"]
        if name.startswith("stream."):
            values |= ok(await doc.op("stream.open", section="Pets"))
        text = await doc.text()
        wanted = {*schema["required"], "content", *["quote"] * hasattr(model, "has_target")}
        op = {field: values[field] for field in wanted & schema["properties"].keys() - {"type"}}
        validate(op := op | {"type": name}, offered)
        sent = op if filler == "none" else blanks | op
        await succeeds(server, "apply", link=doc.url, operations=[sent], revision=base)
        assert (await doc.text() != text) == model.model_validate(op).changes_text, name


async def test_a_blank_that_an_op_needs_is_kept(server):
    doc = await server.create(TEXT)
    operations = [
        {"type": "rewrite.apply", "content": "", "changes": [{"find": "A ", "replace": ""}]},
        {"type": "edit.apply", "kind": "replace", "quote": " and a dog", "content": ""},
        {"type": "section.append", "section": "", "content": "End."},
        {"type": "block.replace", "ref": "b1", "blocks": []},
        {"type": "comment.add", "text": "Hm", "target": {"anchor": "cat", "occurrence": 0}},
    ]
    told = await succeeds(server, "apply", link=doc.url, operations=operations, revision=1)
    state = await doc.state()
    assert state["markdown"] == "cat.\n\nEnd.\n"
    (mark,) = state["marks"]
    assert json.loads(told.partition("Results: ")[2])[4] == {"markId": mark, "line": 1}


@pytest.mark.parametrize(
    ("op", "told"),
    [
        ({"type": "edit.apply", "kind": "delete", "quote": "bird"}, "ANCHOR_NOT_FOUND"),
        ({"type": "edit.apply", "kind": "delete", "quote": "dog", "qoute": "x"}, "`qoute`"),
        ({"type": "edit.apply", "kind": "replace", "quote": "dog", "content": None}, "is missing"),
        ({"type": "rewrite.apply", "content": "", "changes": [], "force": True}, "give either"),
        ({"type": ["nonsense"]}, "`type` must be one of"),
    ],
)
async def test_a_refused_batch_names_its_op_and_writes_nothing(server, op, told):
    doc = await server.create(TEXT)
    operations = [{"type": "text.replace", "find": "cat", "content": "fox"}, op]
    text, failed = await call_tool(server, "apply", {"link": doc.url, "operations": operations})
    assert failed and told in text and "`operations[1]`" in text
    assert await doc.text() == TEXT


async def test_the_tool_is_short_to_read_and_has_no_unions(server):
    listed = json.dumps(await apply_tool(server), separators=(",", ":"))
    assert len(listed) < 1000 + 200 * len(OP_TYPES)
    assert not [word for word in ("anyOf", "oneOf", "$ref", "null") if word in listed]


@pytest.mark.parametrize(("name", "fault"), [("a.b", "no planner: a.b"), ("edit.apply", "Two")])
def test_an_op_with_no_planner_or_a_taken_name_fails_at_import(name, fault):
    code = (
        "from typing import Literal; from coedit_engine.ops import EditApply\n"
        f"class New(EditApply): type: Literal[{name!r}]\n"
        "import coedit_engine.planning.plan"
    )
    assert (
        fault in subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stderr
    )
