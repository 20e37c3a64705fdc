"""MCP as its specification has it, and as clients in the field send it."""

import asyncio
import json
import re
import signal
import sys
from functools import partial
from pathlib import Path

import httpx
import pytest

from coedit.client import Connection, connection
from coedit.mcp import stdio
from coedit.mcp.tools import TOOLS, WaitForEvents
from tests.support.documents import ok
from tests.support.faults import sql
from tests.support.spaces import create_space
from tests.web.api.tools import call_tool, succeeds
from tests.web.sockets.interop.node import NODE, install_packages

PING = '{"jsonrpc": "2.0", "id": 7, "method": "ping"}'
JSON = {"Content-Type": "application/json"}
NO_SUCH_TOOL = '{"jsonrpc": "2.0", "id": 7, "method": "tools/call", "params": {"name": "rewrite"}}'
# What is sent, and the JSON-RPC code and id that answer it
MISTAKES = [
    ('{"jsonrpc": "2.0", "id": 7,', -32700, None),
    ("3", -32600, None),
    (f"[{PING}]", -32600, None),
    (PING.replace("7", "null"), -32600, None),
    (PING.replace("ping", "pong"), -32601, 7),
    (NO_SUCH_TOOL, -32602, 7),
]


def error_of(reply):
    assert reply["jsonrpc"] == "2.0" and reply["error"]["message"]
    return reply["error"]["code"], reply["id"]


@pytest.mark.parametrize("api_key", [None, "key"])
async def test_a_page_on_another_site_is_forbidden(start_server, api_key):
    server = await start_server(api_key=api_key, public_url="https://docs.test")

    def ping(**headers):
        return server.http.post("/mcp", content=PING, headers=JSON | headers)

    for origin in ("http://other.test", "null", "http://127.0.0.1:1"):
        reply = await ping(Origin=origin)
        assert (reply.status_code, reply.json()["error"]["data"]["code"]) == (403, "FORBIDDEN")
    for headers in ({}, {"Origin": server.url}, {"Origin": "https://docs.test"}):
        assert ok(await ping(**headers))["result"] == {}


async def test_over_http_each_mistake_gets_its_json_rpc_error(start_server):
    server = await start_server(max_request_bytes=1000)
    post = partial(server.http.post, "/mcp", headers=JSON)
    for sent, code, id in [*MISTAKES, (b"\xff", -32700, None)]:
        reply = await post(content=sent)
        assert (error_of(reply.json()), reply.status_code) == ((code, id), 200 if id else 400)
    for sent, limit in [
        (PING + " " * 1000, "max_request_bytes"),
        ('{"a":' * 40 + "1" + "}" * 40, "max_json_depth"),
    ]:
        reply = await post(content=sent)
        assert (error_of(reply.json()), reply.status_code) == ((-32600, None), 413)
        assert reply.json()["error"]["data"]["limit"] == limit
    assert "The tools are: create" in (await post(content=NO_SUCH_TOOL)).text
    assert ok(await post(content=PING))["result"] == {}


async def test_over_stdio_each_mistake_gets_the_same_error_once(server):
    pipe = asyncio.subprocess.PIPE
    command = ["-m", "coedit", "mcp", "--server", server.url]
    process = await asyncio.create_subprocess_exec(
        sys.executable, *command, stdin=pipe, stdout=pipe
    )

    async def ask(line):
        process.stdin.write(line.encode() + b"\n")
        return json.loads(await asyncio.wait_for(process.stdout.readline(), 30))

    client = {"name": "test", "version": "1"}
    params = {"protocolVersion": "2025-11-25", "capabilities": {}, "clientInfo": client}
    try:
        await ask(json.dumps(json.loads(PING) | {"method": "initialize", "params": params}))
        half_a_character = (PING.replace("ping", "\\ud800"), -32700, 7)
        for sent, code, id in [*MISTAKES, half_a_character]:
            assert error_of(await ask(sent)) == (code, id), sent
        assert (await ask("\n" + PING))["result"] == {}
    finally:
        process.stdin.close()
    assert (await process.stdout.read(), await process.wait()) == (b"", 0)


async def test_ctrl_c_ends_it_while_its_input_is_open(server):
    pipe = asyncio.subprocess.PIPE
    command = ["-m", "coedit", "mcp", "--server", server.url]
    process = await asyncio.create_subprocess_exec(
        sys.executable, *command, stdin=pipe, stdout=pipe
    )
    try:
        process.stdin.write(PING.encode() + b"\n")
        assert await asyncio.wait_for(process.stdout.readline(), 30)
        process.send_signal(signal.SIGINT)
        assert await asyncio.wait_for(process.wait(), 10) == 0
    finally:
        process.stdin.close()


@pytest.mark.parametrize("rules", [[], [{"id": "all"}]], ids=["free", "denied"])
async def test_the_tools_that_only_read_leave_no_audit_row_and_no_receipt(server, rules):
    doc = await server.create("cat")
    agent = await doc.link(kind="agent")
    ok(await doc.request("PUT", "policy", {"rules": rules}))
    space = await create_space(server, {"a.md": "cat"})

    async def traces():
        return ok(await doc.get("audit"))["cursor"], sql(server, "SELECT count(*) FROM receipts")

    before = await traces()
    calls = {"read": {}, "view_file": {}, "wait_for_events": {"after": 0, "seconds": 0}}
    calls["read_record"] = {}
    on_space = {"list": {}, "search": {"query": "cat"}}
    assert calls.keys() | on_space.keys() == {
        name for name, tool in TOOLS.items() if tool.read_only
    }
    for name, arguments in calls.items():
        await succeeds(server, name, link=agent.url, **arguments)
    for name, arguments in on_space.items():
        await succeeds(server, name, link=space.url, **arguments)
    assert await traces() == before
    await succeeds(server, "comment", link=doc.url, text="?")
    assert all(now > then for now, then in zip(await traces(), before, strict=True))


async def test_a_token_can_go_in_the_address_for_a_client_that_sends_no_header(server):
    doc = await server.create("cat")
    read = partial(call_tool, server, "read", {}, document=doc.slug)
    assert (await read(token=doc.token))[0].endswith("cat")
    assert (await read(token="other"))[0].startswith("UNAUTHORIZED")


@pytest.mark.parametrize("blank", ["", None])
async def test_an_argument_that_is_filled_with_a_blank_is_as_if_left_out(server, blank):
    doc = await server.create("A cat and a dog.")

    async def call(tool, **given):
        arguments = dict.fromkeys(TOOLS[tool].model_fields, blank) | given
        return await call_tool(server, tool, arguments, document=doc.slug, token=doc.token)

    async def use(tool, **given):
        text, failed = await call(tool, **given)
        assert not failed, text
        return text

    assert "Your own link" in await use("create")
    assert (await use("read")).endswith("A cat and a dog.")
    whole = (await use("comment", text="Why?", occurrence=0)).split()[-1]
    change = (await use("suggest", quote="cat", content="fox")).split()[-1]
    await use("reply", mark_id=whole, text="Because.")
    await use("resolve", mark_id=whole)
    await use("edit", kind="delete", quote=" and a dog")
    await use("edit", kind="append", content="The end.")
    await use("review")
    heard = await use("wait_for_events", after=0, name="other")
    assert "review.finished" in heard and "document.created" not in heard
    state = await doc.state()
    assert state["markdown"] == "A cat.\n\nThe end."
    assert [(m["by"], m["quote"]) for m in map(state["marks"].get, (whole, change))] == [
        ("ai:agent", ""),
        ("ai:agent", "cat"),
    ]
    assert (await call("reply", text="To what?"))[0].startswith(
        "INVALID_REQUEST: `mark_id`: Field required"
    )


async def test_a_change_that_was_settled_is_read_by_the_id_that_its_event_gives(server):
    doc = await server.create("A cat and a hen.")
    agent = await doc.link(kind="agent")
    ok(await doc.request("PUT", "tracking", {"enabled": True}))
    for quote, content in (("cat", "dog"), ("hen", "owl")):
        await succeeds(server, "edit", link=agent.url, quote=quote, content=content)
    first, second = (each["id"] for each in ok(await doc.get("changes"))["changes"])
    ok(await doc.op("change.revert", changeId=first))
    ok(await doc.op("change.keep", changeId=second))
    read = await succeeds(server, "read", link=agent.url, mark_id=first)
    assert '"cat" to "dog" (reverted by' in read
    (listed,) = ok(await doc.get(f"changes?status=settled&changeId={second}"))["changes"]
    assert listed["status"] == "kept"
    missing = await call_tool(server, "read", {"link": agent.url, "mark_id": "none"})
    assert missing[0].startswith("NOT_FOUND")


async def test_empty_content_deletes_and_null_content_does_not(server):
    doc = await server.create("A cat.")
    edit = {"link": doc.url, "quote": " cat"}
    assert "`content` is missing" in (await call_tool(server, "edit", edit | {"content": None}))[0]
    await succeeds(server, "edit", **edit, content="")
    assert await doc.text() == "A."


async def test_an_accept_takes_only_the_wording_of_the_revision_that_was_read(server):
    doc = await server.create("It costs 10.")
    mark = ok(await doc.op("suggestion.add", kind="replace", quote="10", content="12"))["markId"]

    async def read_and_accept():
        read = await succeeds(server, "read", link=doc.url, mark_id=mark)
        revision = int(re.search(r"revision (\d+)", read)[1])
        return {"link": doc.url, "mark_id": mark, "action": "accept", "revision": revision}

    accept = await read_and_accept()
    ok(await doc.op("suggestion.modify", markId=mark, content="9000"))
    assert (await call_tool(server, "resolve", accept))[0].startswith("STALE_BASE")
    await succeeds(server, "resolve", **await read_and_accept())
    assert await doc.text() == "It costs 9000."


async def test_a_wait_ends_before_a_client_gives_up_even_if_it_is_sent_again(server, monkeypatch):
    doc = await server.create("cat")
    ok(await doc.op("comment.add", text="?", by="Writer"))
    waits = []

    async def lose_the_first(request):
        waits.append(float(request.url.params["wait"]))
        if len(waits) == 1:
            raise httpx.ReadError("cut")

    monkeypatch.setattr(connection, "_PAUSE_SECONDS", 0.05)
    hooks = {"request": [lose_the_first]}
    async with httpx.AsyncClient(base_url=server.url, event_hooks=hooks, trust_env=False) as http:
        wait = WaitForEvents(link=doc.url, after=0, seconds=120)
        assert "comment.added" in await wait.run(stdio.RemoteApi(Connection(http), None))
    assert waits[1] + 0.04 < waits[0] <= 50


async def test_the_official_typescript_client_completes_a_review_on_both_transports(server):
    folder = Path(__file__).parent / "node"
    await asyncio.to_thread(install_packages, folder)
    for transport in ("http", "stdio"):
        doc = await server.create("We ship on Friday.")
        arguments = [folder / "review.js", transport, server.url, doc.url, sys.executable]
        process = await asyncio.create_subprocess_exec(
            NODE, *arguments, stdout=asyncio.subprocess.PIPE
        )
        seen = json.loads((await process.communicate())[0])
        assert seen["tools"] == list(TOOLS)
        assert seen["longestWaitMs"] < seen["clientTimeoutMs"]
        assert seen["unknownTool"] == -32602
        assert "suggestion.replace.added" in seen["events"]
        (mark,) = (await doc.state())["marks"].values()
        assert (mark["quote"], mark["content"]) == ("Friday", "Monday")
