"""The app inside another product: mounted, tested with that product's client, and under a path."""

import asyncio
import re
import signal
import socket
import subprocess
import sys
import threading
from contextlib import contextmanager
from types import SimpleNamespace

import httpx
import pytest
from fastapi import FastAPI
from starlette.testclient import TestClient

from coedit import Settings, create_app
from coedit.http.guest import OtherEventLoop
from coedit_collab.store.database import CannotOpen
from tests.support.clients import Client
from tests.support.documents import create_document, ok, refused
from tests.support.server import until

FAULT = re.compile(r'"level": ?"error"|Traceback')
HOST = """
import contextlib, socket, sys, uvicorn
from fastapi import FastAPI
from coedit import Settings, create_app

editor = create_app(Settings(data=sys.argv[1]))
app = FastAPI(lifespan=editor.lifespan if sys.argv[2] == "lifespan" else None)
app.mount("/editor", editor)
config = uvicorn.Config(app, log_level="warning", ws="websockets-sansio")
with contextlib.suppress(KeyboardInterrupt):  # as `uvicorn.run` does
    uvicorn.Server(config).run([socket.socket(fileno=int(sys.argv[3]))])
"""


def host_of(data, lifespan=False):
    editor = create_app(Settings(data=data))
    host = FastAPI(lifespan=editor.lifespan if lifespan else None)
    host.mount("/editor", editor)
    return host, editor


@contextmanager
def host_process(data, how):
    with socket.create_server(("127.0.0.1", 0)) as listening:
        number, port = listening.fileno(), listening.getsockname()[1]
        command = [sys.executable, "-c", HOST, data, how, str(number)]
        process = subprocess.Popen(command, pass_fds=[number], stderr=subprocess.PIPE, text=True)
    with process:
        try:
            yield process, f"127.0.0.1:{port}/editor"
        finally:
            process.kill()


@pytest.mark.parametrize(("how", "stop"), [("lifespan", signal.SIGINT), ("bare", signal.SIGTERM)])
async def test_a_host_exits_though_polls_streams_and_sockets_are_open(
    tmp_path, start_server, how, stop
):
    with host_process(tmp_path, how) as (process, address):
        url = f"http://{address}"
        async with httpx.AsyncClient(base_url=url, trust_env=False, timeout=60) as http:
            host = SimpleNamespace(http=http, url=url, ws_url=f"ws://{address}")
            doc = await create_document(host, "text")
            poll = asyncio.create_task(doc.get("events/pending", types="review", wait=120))
            stream = f"/documents/{doc.slug}/events/stream?token={doc.token}"
            async with http.stream("GET", stream) as events, Client(doc) as typist:
                await typist.type("!")
                await typist.saved()
                assert not poll.done()
                process.send_signal(stop)
                assert ok(await poll)["events"] == []
                await events.aread()
                assert (await typist.closing())[0] == 1012
            await until(lambda: process.poll() is not None)
        assert not FAULT.search(process.stderr.read())
    assert await doc.on(await start_server(data=tmp_path)).text() == "text!"


def write_and_read(client):
    made = ok(client.post("/editor/documents", json={"markdown": "one"}))
    path, query = f"/editor/documents/{made['slug']}", {"token": made["ownerSecret"]}
    op = {"type": "comment.add", "quote": "one", "text": "Why?"}
    ok(client.post(f"{path}/ops", params=query, json=op))
    refused(
        client.post(f"{path}/ops", params=query, json=op | {"quote": "x"}), 409, "ANCHOR_NOT_FOUND"
    )
    trail = ok(client.get(f"{path}/audit", params=query))["entries"]
    assert [entry["outcome"] for entry in trail] == ["applied", "applied", "refused"]
    return f"{path}/state?token={query['token']}"


@pytest.mark.parametrize("lifespan", [False, True])
def test_test_clients_work_in_turn_entered_or_not(tmp_path, lifespan, capfd):
    host, editor = host_of(tmp_path, lifespan)
    threads = set(threading.enumerate())
    states = [write_and_read(TestClient(host))]
    for _ in range(2):
        with TestClient(host) as client:
            assert (editor.runtime is not None) == lifespan
            states.append(write_and_read(client))
        assert editor.runtime is None
    # The store has been let go, so another app can open it.
    with TestClient(host_of(tmp_path)[0]) as client:
        assert [len(ok(client.get(state))["marks"]) for state in states] == [1, 1, 1]
    for thread in set(threading.enumerate()) - threads:
        thread.join(10)
        assert not thread.is_alive()
    assert not FAULT.search(capfd.readouterr().err)


def test_two_test_clients_at_once_are_told_what_to_do(tmp_path):
    host, _ = host_of(tmp_path)
    with TestClient(host) as first:
        state = write_and_read(first)
        with pytest.raises(OtherEventLoop, match="one client at a time"):
            TestClient(host).get(state)
        ok(first.get(state))


def test_a_store_in_use_fails_the_hosts_start_and_a_later_start_works(tmp_path):
    host, _ = host_of(tmp_path, lifespan=True)
    with TestClient(host_of(tmp_path, lifespan=True)[0]):  # noqa: SIM117
        with pytest.raises(CannotOpen), TestClient(host):
            pass
    with TestClient(host) as client:
        write_and_read(client)


async def test_the_hosts_signal_handlers_are_still_called_and_are_put_back(tmp_path):
    class Host:
        def handle(self, number, frame):
            self.heard = number

    host, (_, editor) = Host(), host_of(tmp_path)
    before = signal.signal(signal.SIGTERM, host.handle)
    try:
        async with editor.lifespan():
            assert signal.getsignal(signal.SIGTERM).__self__ is host
            assert not editor.runtime.hub.draining
            signal.raise_signal(signal.SIGTERM)
            await until(lambda: editor.runtime.hub.draining)
        assert (host.heard, signal.getsignal(signal.SIGTERM)) == (signal.SIGTERM, host.handle)
    finally:
        signal.signal(signal.SIGTERM, before)


async def test_a_proxy_may_keep_the_public_path_or_strip_it(start_server):
    server = await start_server(public_url="https://example.org/team/docs")
    url = f"{server.url}/team/docs"
    async with httpx.AsyncClient(base_url=url, trust_env=False) as http:
        keeping = SimpleNamespace(http=http, url=url, ws_url="ws" + url.removeprefix("http"))
        doc = await create_document(keeping, "text")
        async with Client(doc) as typist:
            await typist.type("!")
            await typist.saved()
        for way in (keeping, server):
            state = await doc.on(way).state()
            assert state["markdown"] == "text!"
            assert state["_links"]["state"] == f"/team/docs/documents/{doc.slug}/state"
            assert (await way.http.get("/static/editor.js")).status_code == 200
        assert "<html" in (await http.get("/")).text
    bare = await server.http.get("/team/docs")
    assert bare.headers["location"] == "https://example.org/team/docs/"
    refused(await server.http.get("/team/docsx/healthz"), 404, "NOT_FOUND")


async def test_a_public_path_that_reads_like_a_route_still_works_when_stripped(start_server):
    server = await start_server(public_url="https://example.org/documents")
    assert await (await server.create("text")).text() == "text"
