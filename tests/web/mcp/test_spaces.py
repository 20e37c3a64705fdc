"""MCP's tools over a space, with one token and by path."""

import asyncio
import re

import pytest

from coedit.client import Connection
from coedit.errors import Refused
from coedit.mcp import spaces
from coedit.mcp.reading import refusal_text
from coedit.mcp.stdio import RemoteApi
from coedit.mcp.tools import TOOLS
from tests.support.documents import ok
from tests.support.spaces import create_space
from tests.web.api.tools import call_tool, succeeds

DOCUMENTS = {
    "README.md": "# Home\n\nSee [the plan](docs/plan.md).\n",
    "docs/plan.md": "# Plan\n\nWe meet at the café on Friday.\n",
    "docs/deep/notes.md": "Notes.\n",
}


@pytest.fixture
async def space(server):
    return await create_space(server, DOCUMENTS)


@pytest.fixture(params=["link", "address", "stdio"])
async def use(request, server, space):
    """Calls a tool with an agent's link to the space, and gives its text, even of a refusal."""
    agent = await space.link(kind="agent")

    async def use(tool, **arguments):
        if request.param == "address":
            return (await call_tool(server, tool, arguments, space=space.id, token=agent.token))[0]
        arguments["link"] = agent.url
        if request.param == "link":
            return (await call_tool(server, tool, arguments))[0]
        try:
            return await TOOLS[tool](**arguments).run(RemoteApi(Connection(server.http), None))
        except Refused as refused:
            return refusal_text(refused.body)

    return use


def cursor_of(text):
    return int(re.search(r"Event cursor: (\d+)", text)[1])


async def test_one_token_does_all_the_work_by_path(space, use):
    ok(await space.put("docs/data%20%231.csv", b"a,b"))
    assert (await use("list", folder="docs/")).splitlines()[1:] == [
        '- "docs/data #1.csv": a file of 3 bytes',
        '- "docs/deep/notes.md": "notes"',
        '- "docs/plan.md": "Plan"',
    ]
    assert await use("view_file", path="docs/data #1.csv") == "a,b"
    assert '"docs/plan.md", line 3' in await use("search", query="CAFE friday")
    assert (await use("read", path="/docs/plan.md")).endswith(DOCUMENTS["docs/plan.md"])
    await use("edit", path="docs/plan.md", quote="Friday", content="Monday")
    await use("comment", path="docs/plan.md", quote="café", text="Which?")
    assert (await use("list", with_marks=True)).endswith(
        '\n- "docs/plan.md": "Plan", open marks: 1'
    )

    new = {"path": "new.md", "markdown": "New.\n", "key": "k" * 16}
    assert await use("create", **new) == await use("create", **new)
    assert (await use("create", path="NEW.md")).startswith("PATH_TAKEN")
    assert 'Mended in "README.md", line 3' in await use("move", path="docs", to="guide")
    assert (
        await (await space.at("README.md")).text() == "# Home\n\nSee [the plan](guide/plan.md).\n"
    )
    moved = await use("move", path="guide/plan.md", to="plan.md", mend_links=False)
    assert 'Broken in "README.md", line 3' in moved
    assert "on Monday" in await (await space.at("plan.md")).text()
    assert await (await space.at("new.md")).text() == "New.\n"


async def test_a_wait_hears_the_whole_space_or_one_path(space, use):
    home, plan = await space.at("README.md"), await space.at("docs/plan.md")
    ok(await plan.op("comment.add", text="Earlier"))
    after = cursor_of(await use("list"))
    assert after == cursor_of(await use("read", path="docs/plan.md"))
    waiting = asyncio.create_task(use("wait_for_events", after=after, path="docs/plan.md"))
    await use("comment", path="docs/plan.md", text="My own")
    ok(await home.op("comment.add", text="At home", by="Sam"))
    heard = await use("wait_for_events", after=after)
    assert re.findall(r'in "(.*?)".*text="(.*?)"', heard) == [("README.md", "At home")]
    ok(await plan.op("comment.add", text="Here", by="Sam"))
    assert re.findall(r'text="(.*?)"', await waiting) == ["Here"]


async def test_a_wrong_path_is_refused_with_its_cause(space, use):
    ok(await space.put("a.png", b"x"))
    for arguments, cause in [
        ({}, "give the document's `path`"),
        ({"path": "docs"}, "is a folder"),
        ({"path": "a.png"}, "is a file"),
        ({"path": "/"}, "NOT_FOUND"),
        ({"path": "plan.md"}, "NOT_FOUND"),
        ({"path": "../README.md"}, "INVALID_REQUEST"),
    ]:
        assert cause in await use("edit", kind="append", content="x", **arguments), arguments
    assert "`path`" in await use("create")
    assert await (await space.at("README.md")).text() == DOCUMENTS["README.md"]


async def test_a_link_to_one_document_reaches_no_other(server, space):
    own = await (await space.at("docs/plan.md")).link(kind="agent")
    calls = {
        "list": {},
        "search": {"query": "Home"},
        "read": {"path": "README.md"},
        "move": {"path": "README.md", "to": "b.md"},
        "create": {"path": "b.md"},
        "view_file": {"document": "README.md"},
        "wait_for_events": {"after": 0, "path": "README.md"},
    }
    for link, code in [(own.url, "INVALID_REQUEST"), (space.with_token(own.token).url, "UNAUTH")]:
        for tool, arguments in calls.items():
            text, failed = await call_tool(server, tool, arguments | {"link": link})
            assert failed and text.startswith(code), (tool, text)
    assert "docs/" not in await succeeds(server, "read", link=own.url)
    viewer = await space.link("viewer")
    assert "Home" in await succeeds(server, "list", link=viewer.url)
    assert "FORBIDDEN" in (await call_tool(server, "move", calls["move"] | {"link": viewer.url}))[0]


async def test_a_large_space_is_listed_by_folder_and_in_pages(server, space, monkeypatch):
    monkeypatch.setattr(spaces, "_MOST_ENTRIES", 1)
    assert (await succeeds(server, "list", link=space.url)).splitlines()[1:] == [
        '- "docs": a folder of 2, to list as `folder`',
        "1 more follow. For those, list with skip=1.",
    ]
    assert (await succeeds(server, "list", link=space.url, skip=1)).endswith('"README.md": "Home"')
