"""What comes before a request is read: offers of HTTP/2, a full file table, and small packets."""

import asyncio
import json
import resource
import socket
import urllib.request
from contextlib import AsyncExitStack

import httpx
import pytest
import uvicorn

from coedit import Settings, create_app
from coedit.http import listener
from tests.support.clients import Client
from tests.support.documents import ok
from tests.support.server import ServerProcess, until

OFFER = "Connection: Upgrade, HTTP2-Settings\r\nUpgrade: h2c\r\nHTTP2-Settings: AAMAAABk\r\n"
TEXT = "# Sent\n\nwith an offer of HTTP/2\n"


def creation(framing, offer=OFFER):
    head = f"POST /documents HTTP/1.1\r\nHost: localhost\r\nContent-Type: text/markdown\r\n{offer}"
    if framing == "chunked":
        return f"{head}Transfer-Encoding: chunked\r\n\r\n", f"{len(TEXT):x}\r\n{TEXT}\r\n0\r\n\r\n"
    return f"{head}Content-Length: {len(TEXT)}\r\n\r\n", TEXT


async def dial(exits, url):
    reader, writer = await asyncio.open_connection("127.0.0.1", httpx.URL(url).port)
    exits.callback(writer.close)
    return reader, writer


async def reply(reader):
    head = (await reader.readuntil(b"\r\n\r\n")).decode().lower()
    length = int(head.partition("content-length: ")[2].split()[0])
    return int(head.split()[1]), json.loads(await reader.readexactly(length))


async def stored_text(server, made):
    address = f"/documents/{made['slug']}/state?token={made['ownerSecret']}"
    return ok(await server.http.get(address))["markdown"]


@pytest.mark.parametrize("framing", ["length", "chunked"])
async def test_a_request_that_offers_http2_keeps_its_body(server, framing):
    head, body = creation(framing)
    async with AsyncExitStack() as exits:
        reader, writer = await dial(exits, server.url)
        writer.write(f"{head}{body}{head}{body}{head}".encode())
        replies = [await reply(reader), await reply(reader)]
        writer.write(body.encode())
        replies.append(await reply(reader))
    assert [await stored_text(server, made) for _, made in replies] == [TEXT] * 3
    assert server.logs("server fault") == []


async def test_curl_with_http2_creates_the_document(server):
    command = ["curl", "-s", "--http2", "--noproxy", "*", "-H", "Content-Type: text/markdown"]
    curl = await asyncio.create_subprocess_exec(
        *command, "--data-binary", TEXT, f"{server.url}/documents", stdout=asyncio.subprocess.PIPE
    )
    assert await stored_text(server, json.loads((await curl.communicate())[0])) == TEXT


@pytest.mark.parametrize(("token", "status"), [(None, 413), ("wrong", 401)])
async def test_a_refusal_reaches_a_client_that_reads_only_once_it_has_sent_all(
    server, token, status
):
    doc = await server.create("")
    address = f"{server.url}/documents/{doc.slug}/attachments?name=a&token={token or doc.token}"
    with pytest.raises(urllib.error.HTTPError) as refusal:
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        await asyncio.to_thread(direct.open, address, bytes(30 * 2**20))
    with refusal.value as answer:
        assert (answer.status, json.load(answer)["success"]) == (status, False)


async def test_a_body_that_ends_early_is_not_acted_on(server):
    head, body = creation("length")
    async with AsyncExitStack() as exits:
        reader, writer = await dial(exits, server.url)
        writer.write(f"{head}{body[:-1]}".encode())
        writer.write_eof()
        assert await reader.read() == b""
    await server.create("# The only one")
    assert await server.hub.database.fetch("SELECT title FROM documents") == [("The only one",)]


@pytest.mark.parametrize("framing", ["length", "chunked"])
async def test_under_a_server_that_drops_the_body_the_request_is_refused(tmp_path, framing):
    app = create_app(Settings(data=tmp_path))
    host = uvicorn.Server(uvicorn.Config(app, port=0, http="httptools", log_config=None))
    serving = asyncio.create_task(host._serve())
    await until(lambda: host.started)
    url = f"http://127.0.0.1:{host.servers[0].sockets[0].getsockname()[1]}"
    async with AsyncExitStack() as exits:
        replies = []
        for offer in ("", OFFER):
            reader, writer = await dial(exits, url)
            writer.write("".join(creation(framing, offer)).encode())
            replies.append(await reply(reader))
    host.should_exit = True
    await serving
    assert [status for status, _ in replies] == [200, 400]
    assert "Upgrade: h2c" in replies[1][1]["error"]


async def test_small_packets_are_not_held_back_on_the_standard_event_loop(server):
    async with Client(await server.create("")):
        ends = [each.transport for each in server._server.server_state.connections]
        option = (socket.IPPROTO_TCP, socket.TCP_NODELAY)
        assert {bool(end.get_extra_info("socket").getsockopt(*option)) for end in ends} == {True}


async def test_at_the_file_limit_newcomers_are_refused_by_name_and_the_rest_goes_on(tmp_path):
    with ServerProcess(tmp_path / "served", operator_token="operator") as server:
        pid, files = server.process.pid, resource.RLIMIT_NOFILE
        roomy = resource.prlimit(pid, files)
        doc = await server.create("")
        async with AsyncExitStack() as exits:
            typist = await exits.enter_async_context(Client(doc))
            resource.prlimit(pid, files, (128, roomy[1]))
            crowd = [Client(doc, hocuspocus=n % 2) for n in range(150)]
            await asyncio.gather(*map(exits.enter_async_context, crowd))
            assert {each.closed for each in crowd} == {None, (1013, "max_open_files")}

            await typist.type("still saved")
            await typist.saved()
            async with httpx.AsyncClient(base_url=server.url, trust_env=False) as newcomer:
                refused = await newcomer.post("/documents", json={"markdown": "x" * 500_000})
                assert (refused.status_code, refused.headers["retry-after"]) == (503, "1")
                assert refused.json()["code"] == "TOO_MANY_OPEN_FILES"
                operator = {"Authorization": "Bearer operator"}
                for path in ("/healthz", "/metrics", "/admin", "/admin/overview"):
                    assert (await newcomer.get(path, headers=operator)).status_code == 200
                mute, _ = await dial(exits, server.url)
                assert (await reply(mute))[1]["code"] == "TOO_MANY_OPEN_FILES"
                [line] = [line for line in server.logs() if line["level"] == "error"]
                assert (line["event"], line["limit"]) == ("open files exhausted", 128)

                resource.prlimit(pid, files, roomy)
                ok(await newcomer.post("/documents", json={"markdown": "room again"}))
                await until(lambda: server.logs("open files available"))


async def test_idle_http_connections_make_way_when_files_run_short(server, monkeypatch):
    monkeypatch.setattr(listener, "_IDLE_SECONDS", 0)
    doc = await server.create("")
    async with AsyncExitStack() as exits:
        typist = await exits.enter_async_context(Client(doc))
        idlers = [(await dial(exits, server.url))[0] for _ in range(10)]
        await until(lambda: server.runtime.services["listener"].connections == 12)
        assert not any(reader.at_eof() for reader in idlers)

        monkeypatch.setattr(listener, "_file_limit", lambda: 24)
        await until(lambda: all(reader.at_eof() for reader in idlers))
        await typist.type("kept")
        await typist.saved()
