"""`coedit serve`, and the app under someone else's server."""

import asyncio
import os
import subprocess
import sys
from contextlib import nullcontext
from types import SimpleNamespace

import httpx
import pytest
import uvicorn
from starlette.applications import Starlette
from starlette.routing import Mount

from coedit import Settings, create_app
from tests.support.clients import Client
from tests.support.documents import create_document, ok
from tests.support.faults import sql
from tests.support.server import ServerProcess, until


def failure_of(*arguments, **variables):
    command = [sys.executable, "-m", "coedit", "serve", *map(str, arguments)]
    run = subprocess.run(command, env=os.environ | variables, capture_output=True, text=True)
    assert run.returncode == 1 and "Traceback" not in run.stderr, run.stderr
    return run.stderr


def test_a_server_that_cannot_start_says_why(server_process, tmp_path):
    port, fresh = server_process.settings["port"], tmp_path / "fresh"
    assert "Another coedit" in failure_of("--port", 0, "--data", server_process.data)
    assert "Choose another --port" in failure_of("--port", port, "--data", fresh)
    assert "COEDIT_PORT" in failure_of("--data", fresh, COEDIT_PORT="many")
    assert "COEDIT_API_KEY" in failure_of("--host", "0.0.0.0", "--port", 0, "--data", fresh)

    server_process.stop()
    sql(server_process, "UPDATE meta SET value = '999' WHERE name = 'schema'")
    assert "Upgrade coedit" in failure_of("--port", 0, "--data", server_process.data)


async def test_a_stop_closes_sockets_as_restarting_and_logs_no_secret(tmp_path):
    with ServerProcess(tmp_path / "data") as server:
        doc = await server.create("")
        async with Client(doc, hocuspocus=False) as client:
            await client.type("kept")
            await until(lambda: doc.reads("kept"))
            await asyncio.to_thread(server.stop)
            assert await client.closing() == (1012, "restarting")
        server.start()
        assert await doc.text() == "kept"
    assert doc.token not in server.log_text()
    assert all({"event", "level", "timestamp", "slug"} <= line.keys() for line in server.logs())
    assert server.logs("run started")[0]["slug"] == doc.slug


@pytest.fixture
async def mounted(tmp_path):
    """Under a stock uvicorn, where sockets take the plain ASGI path."""
    app = create_app(Settings(data=tmp_path, max_request_bytes=200_000, max_backlog_bytes=10**6))
    outer = Starlette(routes=[Mount("/docs", app)])
    server = uvicorn.Server(uvicorn.Config(outer, port=0, log_config=None, ws="websockets-sansio"))
    server.config.ws_per_message_deflate = False
    server.capture_signals = nullcontext
    serving = asyncio.create_task(server.serve())
    await until(lambda: server.started)
    address = f"127.0.0.1:{server.servers[0].sockets[0].getsockname()[1]}/docs"
    async with httpx.AsyncClient(base_url=f"http://{address}", trust_env=False) as http:
        yield SimpleNamespace(http=http, url=f"http://{address}", ws_url=f"ws://{address}", app=app)
    server.should_exit = True
    await serving
    await app.stop()


async def test_the_app_works_under_a_prefix(mounted):
    doc = await create_document(mounted, "text")
    assert (await doc.state())["_links"]["state"] == f"/docs/documents/{doc.slug}/state"
    session = ok(await doc.get("collab-session"))["session"]
    assert session["collabWsUrl"] == mounted.ws_url + "/sync"

    async with Client(doc, session["token"]) as writer, Client(doc, hocuspocus=False) as reader:
        await writer.type("!")
        await reader.sees("text!")
        await writer.type("x" * 200_000)
        assert await writer.closing() == (4413, "too-large")
        ok(await doc.post("sessions/reset"))
        assert await reader.closing() == (4000, "access-changed")


@pytest.mark.parametrize("carrier", ["plain", "direct"])
async def test_a_reader_that_never_reads_is_closed_and_slows_nobody(carrier, mounted, start_server):
    server = mounted if carrier == "plain" else await start_server(max_backlog_bytes=10**6)
    doc = await create_document(server, "")
    hub = server.app.runtime.hub if carrier == "plain" else server.hub
    async with Client(doc) as stuck, Client(doc) as writer, Client(doc) as reader:
        stuck.socket.transport.pause_reading()
        connections = hub.rooms[doc.slug].audience.connections
        first = next(iter(connections))
        while first in connections and not getattr(first.peer, "closing", None):
            await writer.type("x" * 100_000, at=0, deleted=len(writer.ytext))
            await writer.saved()
        stuck.socket.transport.resume_reading()
        assert await stuck.closing() == (1013, "too-slow")
        await writer.type("!")
        await reader.sees(writer.text)


async def test_the_editors_files_are_served_under_a_prefix(mounted):
    reply = await mounted.http.get("/static/editor.js")
    assert (reply.status_code, reply.headers["content-encoding"]) == (200, "gzip")
