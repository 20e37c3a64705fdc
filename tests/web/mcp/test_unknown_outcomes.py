"""An MCP tool never calls a write refused that may have landed, and says how to repeat it."""

import re

import httpx
import pytest

from coedit.client import Connection, connection
from coedit.errors import Refused
from coedit.http.replies import refusal_body
from coedit.mcp import stdio
from coedit.mcp.tools import Create, Edit
from coedit_engine.errors import (
    AnchorNotFound,
    Internal,
    LiveAuthorityUnavailable,
    OutcomeUnknown,
    StoreUnavailable,
)
from tests.web.api.tools import succeeds


class Troubled(httpx.AsyncBaseTransport):
    """The first request reaches the server, unless it cannot connect. No answer comes back."""

    def __init__(self, first, later):
        self.first, self.later = first, later

    async def handle_async_request(self, request):
        answer, self.first = self.first or self.later, None
        if answer is not self.later and not isinstance(answer, httpx.ConnectError):
            async with httpx.AsyncHTTPTransport() as real:
                await (await real.handle_async_request(request)).aread()
        if isinstance(answer, httpx.RequestError):
            raise answer
        if isinstance(answer, int):
            return httpx.Response(answer)
        if not isinstance(answer, OutcomeUnknown) and answer is self.later:
            connection._PAUSE_SECONDS = 3600  # it runs out of patience
        return httpx.Response(503, json=refusal_body(answer))


@pytest.fixture
async def append(server, monkeypatch):
    """Appends through such trouble. It gives the document and the refusal."""
    monkeypatch.setattr(connection, "_PAUSE_SECONDS", 0)
    doc = await server.create("Hello.\n")

    async def run(first, later):
        async with httpx.AsyncClient(base_url=server.url, transport=Troubled(first, later)) as http:
            with pytest.raises(Refused) as refused:
                edit = Edit(link=doc.url, kind="append", content="Once.")
                await edit.run(stdio.RemoteApi(Connection(http), None))
        return doc, refused.value.body

    return run


@pytest.mark.parametrize("first", [OutcomeUnknown("cut"), httpx.ReadError("cut"), 502])
@pytest.mark.parametrize(
    "later", [StoreUnavailable("away"), LiveAuthorityUnavailable("a commit"), Internal(KeyError())]
)
async def test_a_later_try_that_fails_does_not_hide_that_the_first_may_have_landed(
    server, append, first, later
):
    doc, refusal = await append(first, later)
    assert refusal["code"] in ("OUTCOME_UNKNOWN", "SERVER_UNREACHABLE")
    assert "may have landed" in refusal["error"]
    assert "Idempotency-Key" not in refusal["error"]
    key = re.search(r"`key` set to (\w+)", refusal["error"])[1]
    await succeeds(server, "edit", link=doc.url, kind="append", content="Once.", key=key)
    assert await doc.text() == "Hello.\n\nOnce.\n"


async def test_a_try_that_never_connected_leaves_no_doubt(append):
    doc, refusal = await append(httpx.ConnectError("refused"), StoreUnavailable("away"))
    assert refusal == refusal_body(StoreUnavailable("away"))
    assert await doc.text() == "Hello.\n"


async def test_a_refusal_of_the_write_itself_ends_the_doubt(append):
    _, refusal = await append(httpx.ReadError("cut"), AnchorNotFound("Not there."))
    assert refusal["code"] == "ANCHOR_NOT_FOUND"


async def test_a_create_that_may_have_landed_is_repeated_under_its_key(server, monkeypatch):
    monkeypatch.setattr(connection, "_PAUSE_SECONDS", 0)
    trouble = Troubled(httpx.ReadError("cut"), StoreUnavailable("away"))
    async with httpx.AsyncClient(base_url=server.url, transport=trouble) as http:
        with pytest.raises(Refused) as refused:
            await Create(markdown="Once.").run(stdio.RemoteApi(Connection(http), None))
    [key] = re.findall(r"`key` set to (\S+)", refused.value.body["error"])

    again, api = Create(markdown="Once.", key=key), stdio.RemoteApi(Connection(server.http), None)
    links = await again.run(api)
    assert await again.run(api) == links
    [made] = server.logs("run started")
    assert links.count(made["slug"]) == 3
