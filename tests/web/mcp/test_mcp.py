import asyncio
import json
import re
import subprocess
import sys
from base64 import b64decode
from functools import partial

import httpx
import pytest
from click.testing import CliRunner
from mcp import Client, StdioServerParameters

from coedit.client import Connection, connection
from coedit.commands.mcp import mcp
from coedit.errors import Refused
from coedit.mcp import stdio
from coedit.mcp.tools import Comment
from tests.support.documents import ok
from tests.support.server import until
from tests.web.api.examples import blocks, read_page
from tests.web.api.tools import call_tool, succeeds


async def use(client, tool, **arguments):
    result = await client.call_tool(tool, arguments)
    assert not result.is_error, result.content[0].text
    return result.content[0].text


def cursor(text):
    return int(re.search(r"Event cursor: (\d+)", text)[1])


def as_documented(server, transport):
    page = read_page("docs/api.md").replace("http://127.0.0.1:4000", server.url)
    [settings] = (text for text, _ in blocks(page, "json") if "mcpServers" in text)
    http, piped = json.loads(settings)["mcpServers"].values()
    assert http["url"].startswith(server.url) and server.url in piped["args"]
    if transport != "stdio":
        return http["url"]
    arguments = ["-m", piped["command"], *piped["args"]]
    return StdioServerParameters(command=sys.executable, args=arguments)


@pytest.mark.parametrize("transport", ["http", "http-handshake", "stdio"])
async def test_the_official_client_completes_a_review_across_a_restart(server, transport):
    doc = await server.create("# Plan\n\nWe ship on **Friday**.\n")
    agent = await doc.link("commenter", kind="agent")
    mode = "legacy" if transport == "http-handshake" else "auto"
    async with Client(as_documented(server, transport), mode=mode) as client:
        assert {"read", "suggest"} < {tool.name for tool in (await client.list_tools()).tools}
        tool = partial(use, client, link=agent.url, name="reviewer")
        read = await tool("read")
        assert read.endswith("We ship on **Friday**.\n")
        assert server.hub.rooms[doc.slug].state.agents["ai:reviewer"][1]["status"] == "reading"
        mark = (await tool("suggest", quote="Friday", content="Monday")).split()[-1]

        wait = partial(tool, "wait_for_events", seconds=100)
        interrupted = asyncio.create_task(wait(after=cursor(read)))
        await until(lambda: server.hub.rooms[doc.slug].changed._waiters)
        await server.restart()
        assert (await interrupted).startswith("Nothing yet.")

        waiting = asyncio.create_task(wait(after=cursor(await interrupted)))
        ok(await doc.op("comment.reply", markId=mark, text="Why Monday?", by="Writer"))
        assert f'comment.replied by Writer mark_id="{mark}" text="Why Monday?"' in await waiting
        await tool("reply", mark_id=mark, text="Nobody is in on Saturday.")
        assert 'ai:reviewer: "Nobody is in on Saturday."' in await tool("read", mark_id=mark)
        ok(await doc.op("suggestion.accept", markId=mark))
        assert "suggestion.accepted" in await wait(after=cursor(await waiting))
    assert await doc.text() == "# Plan\n\nWe ship on **Monday**.\n"


async def test_an_agent_creates_a_document_and_works_in_it_as_an_agent(server):
    created = await succeeds(server, "create", title="Notes")
    link = re.search(r"Your own link: (\S+)", created)[1]
    tool = partial(succeeds, server, link=link)
    await tool("edit", kind="append", section="Pets", content="A cat, a cat and a dog.")
    await tool("edit", quote="cat", occurrence=1, content="bird")
    for _ in range(2):
        mark = (await tool("comment", quote="dog", text="Which?", key="once")).split()[-1]
    assert (await tool("read")).count("comment by ai:agent") == 1
    await tool("resolve", mark_id=mark)
    cut = (await tool("suggest", quote=" and a dog", content="")).split()[-1]
    await tool("resolve", mark_id=cut, action="accept")
    await tool("review", text="Done.")
    read = await tool("read")
    assert read.endswith("## Pets\n\nA cat, a bird.\n")
    assert mark not in read
    owner = re.search(r"owner: \S+/d/(\w+)\?token=(\w+)", created)
    state = ok(await server.http.get(f"/documents/{owner[1]}/state?token={owner[2]}"))
    assert (state["role"], state["marks"][mark]["authorKind"]) == ("owner", "agent")


async def test_a_long_document_gives_its_outline_and_then_any_part(server):
    text = "".join(f"## Part {n}\n\n{f'Words of part {n}. ' * 500}\n\n" for n in range(6))
    doc = await server.create(text)
    ok(await doc.op("comment.add", quote="Part 4", text="On four"))
    read = partial(succeeds, server, "read", link=doc.url)
    outline = await read()
    assert len(outline) < 1000
    assert "## Part 5" in outline
    section = await read(section="part 3")
    assert set(re.findall(r"part (\d)", section)) == {"3"}
    assert "On four" not in section
    assert "On four" in await read(section="Part 4")
    pages, more = [], [0, 0]
    while more:
        page = await read(start=int(more[1]))
        pages.append(page.partition("end of this result:\n")[2])
        more = re.search(r"start=(\d+)", page)
    assert len(pages) > 2
    assert "".join(pages) == text


async def test_sections_of_one_title_are_told_apart_by_their_start(server):
    link = {"link": (await server.create("# Fixes\n\nOne\n\n# Fixes\n\nTwo\n\n# End")).url}
    text, failed = await call_tool(server, "read", link | {"section": "Fixes"})
    assert failed and text.endswith("`start`: 0, 14.")
    second = await succeeds(server, "read", section="Fixes", start=14, **link)
    assert second.endswith(":\n# Fixes\n\nTwo")


async def test_a_refusal_tells_the_model_what_to_do_next(server):
    doc = await server.create("# Pets\n\nA cat and a cat.")
    for tool, arguments, told in [
        ("comment", {"quote": "cat", "text": "?"}, r"ANCHOR_AMBIGUOUS.*`occurrence`.*\n- line 3"),
        ("read", {"section": "Pats"}, r"ANCHOR_NOT_FOUND.*\n.*# Pets"),
        ("suggest", {"quote": "Pets", "with": "x"}, r"`with`.*takes: .*content"),
        ("edit", {"quote": "Pets"}, r"`content` is missing"),
        ("read", {"link": doc.url.partition("?")[0]}, r"whole share link"),
        ("read", {"link": doc.url + "0"}, r"UNAUTHORIZED"),
    ]:
        text, failed = await call_tool(server, tool, {"link": doc.url} | arguments)
        assert failed
        assert re.search(told, text), text


async def test_a_refused_rewrite_shows_the_part_at_fault(server):
    doc = await server.create("A cat sleeps.\n\nIt rains.\n")
    base = {"link": doc.url, "revision": (await doc.state())["revision"]}
    ok(await doc.op("edit.apply", kind="replace", quote="cat", content="dog"))

    async def rewrite(*finds):
        changes = [{"find": find, "replace": "bird"} for find in finds]
        operations = [{"type": "rewrite.apply", "changes": changes}]
        return await call_tool(server, "apply", base | {"operations": operations})

    text, failed = await rewrite("rains", "cat")
    assert failed and re.search(r'^STALE_BASE.*\n- .*"cat".*"dog".*"bird".*sleeps', text), text
    text, failed = await rewrite("rains", "horse")
    assert failed and re.search(r"^ANCHOR_NOT_FOUND.*`changes.1.find`", text), text
    assert not (await rewrite("rains"))[1]


@pytest.mark.parametrize(
    ("filler", "part"), [(0, {}), (0, {"section": "Pets"}), (5000, {})], ids=str
)
async def test_every_open_mark_can_be_listed_however_many_share_a_place(server, filler, part):
    doc = await server.create("# Pets\n\nA cat.\n" + "Words. " * filler)
    comments = [{"type": "comment.add", "quote": "cat", "text": f"Note {n}"} for n in range(90)]
    ok(await doc.post("ops", {"operations": comments}))
    notes, more = [], [0, 0]
    while more:
        page = await succeeds(server, "read", link=doc.url, skip_marks=int(more[1]), **part)
        notes += re.findall(r"Note (\d+)", page)
        more = re.search(r"skip_marks=(\d+)", page)
    assert sorted(map(int, notes)) == list(range(90))


async def test_a_connection_can_be_set_up_for_one_document(server):
    doc = await server.create("cat")
    headers = {"Authorization": f"Bearer {doc.token}"}
    assert (await call_tool(server, "read", {}, headers))[1]
    assert (await call_tool(server, "read", {}, headers, document=doc.slug))[0].endswith("cat")


async def test_creating_needs_the_api_key_or_else_our_own_origin(server, start_server):
    keyed = await start_server(api_key="key")
    assert "UNAUTHORIZED" in (await call_tool(keyed, "create", {}))[0]
    assert not (await call_tool(keyed, "create", {}, {"Authorization": "Bearer key"}))[1]
    params = {"name": "create", "arguments": {}}
    request = {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": params}
    foreign = await server.http.post("/mcp", json=request, headers={"Origin": "http://a.test"})
    assert foreign.status_code == 403
    assert not (await call_tool(server, "create", {}, {"Origin": server.url}))[1]


async def test_the_server_that_a_link_names_is_never_contacted(server, start_server):
    elsewhere = await (await start_server()).create("cat")
    comment = Comment(link=elsewhere.url, text="Hello")
    assert "NOT_FOUND" in (await call_tool(server, "comment", comment.model_dump()))[0]
    with pytest.raises(Refused, match="NOT_FOUND"):
        await comment.run(stdio.RemoteApi(Connection(server.http), None))
    assert (await elsewhere.state())["marks"] == {}
    await comment.run(stdio.RemoteApi(Connection(elsewhere.server.http), None))
    assert len((await elsewhere.state())["marks"]) == 1


async def test_over_stdio_a_write_whose_answer_is_lost_lands_once(server, monkeypatch):
    doc = await server.create("cat")
    losses = [1]

    async def lose_answer(response):
        if losses and losses.pop():
            raise httpx.ReadError("cut")

    monkeypatch.setattr(connection, "_PAUSE_SECONDS", 0)
    hooks = {"response": [lose_answer]}
    async with httpx.AsyncClient(base_url=server.url, event_hooks=hooks, trust_env=False) as http:
        await Comment(link=doc.url, text="Hello").run(stdio.RemoteApi(Connection(http), None))
        assert not losses
        assert len((await doc.state())["marks"]) == 1
        losses.append(1)
        impatient = stdio.RemoteApi(Connection(http, patience=-1), None)
        with pytest.raises(Refused, match="SERVER_UNREACHABLE"):
            await Comment(link=doc.url, text="Hello").run(impatient)


def test_a_server_starts_without_the_sdk():
    code = "import sys, coedit.cli, coedit.server; sys.exit('mcp' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


async def test_a_share_link_given_as_the_server_is_refused_without_its_token_being_shown(server):
    doc = await server.create("cat")
    result = CliRunner().invoke(mcp, ["--server", doc.url])
    assert result.exit_code == 2
    assert "not a share link" in result.output
    assert doc.token not in result.output


@pytest.mark.parametrize("transport", ["http", "stdio"])
async def test_an_agent_looks_at_an_image_and_attaches_files(server, transport):
    doc, jpeg = await server.create(""), b"\xff\xd8\xff" + bytes(300_000)
    ok(await doc.send("PUT", "attachments/-", jpeg, path="../really a jpeg.png"))
    ok(await doc.send("PUT", "attachments/a.pdf", b"%PDF\xff"))
    agent, viewer = await doc.link(kind="agent"), await doc.link("viewer", kind="agent")
    async with Client(as_documented(server, transport)) as client:
        tool = partial(use, client, link=agent.url)
        asked = {"link": viewer.url, "path": "../really%20a%20jpeg.png"}
        [image] = (await client.call_tool("view_file", asked)).content
        assert (image.mime_type, b64decode(image.data)) == ("image/jpeg", jpeg)

        path = (await tool("attach", file_name="図.svg", text="<svg>é</svg>")).split()[-1]
        assert await tool("view_file", path=path) == "<svg>é</svg>"
        assert f'"{path}", 13 bytes' in await tool("view_file")
        path = (await tool("attach", file_name="a.bin", base64="AP8=")).split()[-1]
        assert (await doc.get(f"attachments/{path}")).content == b"\0\xff"

        for name, arguments, cause in (
            ("view_file", {"path": "a.pdf"}, "application/pdf"),
            ("view_file", {"path": "other.png"}, "NOT_FOUND"),
            ("attach", {"file_name": "a", "base64": "data:,AA"}, "plain base64"),
            ("attach", {"file_name": "a"}, "either"),
            ("attach", {"file_name": "a", "text": "a", "link": viewer.url}, "FORBIDDEN"),
        ):
            result = await client.call_tool(name, {"link": agent.url} | arguments)
            assert result.is_error and cause in result.content[0].text
