"""Two replicas behind nginx with the shipped config."""

import asyncio
import socket
import subprocess
from contextlib import asynccontextmanager, suppress

import httpx

from tests.collab.cluster.cluster import started
from tests.support.browser import chromium, open_tab
from tests.support.documents import ok, refused
from tests.support.postgres import free_port
from tests.support.server import _Running, until
from tests.web.operators.tools import DEPLOY, program


class Proxy(_Running):
    def __init__(self, folder):
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.log = folder / "nginx.log"

    async def is_ready(self):
        with suppress(httpx.TransportError):
            return (await self.http.get("/readyz")).is_success


@asynccontextmanager
async def nginx(folder, a, b):
    """Only addresses, the number of workers and the places of files differ from what is shipped."""
    proxy, config = Proxy(folder), (DEPLOY / "nginx.conf").read_text()
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    for shipped, here in {
        "coedit-a:4000": a.url.removeprefix("http://"),
        "coedit-b:4000": b.url.removeprefix("http://"),
        "listen 8080": f"listen 127.0.0.1:{proxy.port}",
        "worker_processes auto": "master_process off",
        "http {": "http {" + "".join(f"{kind}_temp_path {folder / kind};" for kind in kinds),
    }.items():
        assert shipped in config
        config = config.replace(shipped, here)
    (folder / "nginx.conf").write_text(config.replace("/var/log/nginx/access.log", str(proxy.log)))
    command = [program("nginx", "nginx-light"), "-c", folder / "nginx.conf", "-e", "stderr"]
    command += ["-g", f"daemon off; pid {folder}/nginx.pid;"]
    with (
        socket.socket(socket.AF_UNIX) as journal,  # under systemd, the output is a socket
        proxy.log.open("a") as log,
        subprocess.Popen(command, stdout=journal, stderr=log) as process,
    ):
        try:
            await until(lambda: process.poll() is not None or proxy.is_ready())
            assert process.poll() is None, proxy.log.read_text()
            yield proxy
        finally:
            process.kill()


async def test_a_rolling_restart_under_typing_in_chromium_loses_nothing(cluster, tmp_path):
    a, b = await started(cluster.add(), cluster.add())
    async with nginx(tmp_path, a, b) as proxy, chromium() as browser:
        doc = await proxy.create("Ann:\n\nBob:")
        tabs = {name: await open_tab(browser, doc.url, name) for name in ("Ann", "Bob")}
        typed = dict.fromkeys(tabs, "")
        for name, tab in tabs.items():
            await tab.saved()
            await tab.select(f"{name}:", "end")

        async def roll():
            for server in (a, b):
                await asyncio.to_thread(server.stop)
                ok(await doc.op("comment.add", text="through the other replica"))
                await started(server)

        rolling = asyncio.create_task(roll())
        while not rolling.done():
            for name, tab in tabs.items():
                await tab.type(word := f" w{len(typed[name])}")
                typed[name] += word
        await rolling

        expected = "\n\n".join(f"{name}:{words}" for name, words in typed.items())
        for tab in tabs.values():
            await tab.saved()
            await tab.shows(expected)
            assert tab.errors == []
        assert await doc.on(a).text() == await doc.on(b).text() == expected
        audit = ok(await doc.get("audit"))["entries"]
        for name in tabs:
            opened = [r for r in audit if r["action"] == "connection.opened" and name in r["actor"]]
            assert len(opened) > 1


async def test_the_proxy_streams_leaves_limits_to_coedit_and_logs_no_token(replicas, tmp_path):
    async with nginx(tmp_path, *replicas[:2]) as proxy:
        doc = await proxy.create("")
        path = f"/documents/{doc.slug}/events/stream?token={doc.token}"
        async with proxy.http.stream("GET", path) as stream:
            ok(await doc.op("comment.add", text="streamed"))
            async for line in stream.aiter_lines():
                if "streamed" in line:
                    break
        assert "streamed" in line
        refused(await doc.op("comment.add", text="x" * 2**21), 413, "TOO_LARGE")
        largest = bytes(ok(await doc.get("collab-session"))["maxAttachmentBytes"])
        refused(await doc.upload("a", largest + b"!"), 413, "TOO_LARGE")
        ok(await doc.send("PUT", "attachments/-", largest, path="../a.png"))
        for _ in range(2):  # from each replica
            assert (await doc.get("attachments/-", path="../a.png")).content == largest

    gone = Proxy(tmp_path)  # nothing listens on its port
    async with nginx(tmp_path, gone, replicas[0]) as proxy:
        for _ in range(2):
            assert (await proxy.http.get(doc.on(proxy).url)).status_code == 200
        await until(lambda: f"/d/{doc.slug} 200" in proxy.log.read_text())
    assert ":502, 200" in proxy.log.read_text()
    assert doc.token not in proxy.log.read_text()
