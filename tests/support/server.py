"""Real servers for tests: one on the test's own event loop, or one in a process of its own."""

import asyncio
import inspect
import io
import json
import os
import signal
import subprocess
import sys
import time
from contextlib import asynccontextmanager, nullcontext, redirect_stderr

import httpx

from coedit.server import Server
from coedit.settings import Settings
from tests.support.documents import create_document

PATIENCE = 30


async def until(condition, timeout=PATIENCE):
    """Waits for a plain or async function to give something true, and returns that."""
    deadline = time.monotonic() + timeout
    while True:
        value = condition()
        if inspect.isawaitable(value):
            value = await value
        if value:
            return value
        assert time.monotonic() < deadline, f"not true within {timeout} s: {condition}"
        await asyncio.sleep(0.005)


class _Running:
    url: str
    _http = None

    @property
    def ws_url(self):
        return "ws" + self.url.removeprefix("http")

    @property
    def http(self):
        if self._http is None:
            # Without certificates to load, a client is made in no time.
            limits = httpx.Limits(max_connections=200)
            self._http = httpx.AsyncClient(
                base_url=self.url, timeout=60, limits=limits, verify=False, trust_env=False
            )
        return self._http

    async def create(self, markdown="", **fields):
        return await create_document(self, markdown, **fields)

    def logs(self, event=None):
        lines = [json.loads(line) for line in self.log_text().splitlines(True) if line[-1] == "\n"]
        return [line for line in lines if event in (None, line["event"])]


class LocalServer(_Running):
    """Its `hub` is within reach, to hold a commit or to remove a guard."""

    def __init__(self, settings):
        self.settings = settings
        self.data = settings.data
        self._log = io.StringIO()

    async def start(self):
        ready = asyncio.get_running_loop().create_future()
        self._server = Server(self.settings, ready.set_result)
        self._server.capture_signals = nullcontext
        with redirect_stderr(self._log):
            self._task = asyncio.create_task(self._server.serve())
            await asyncio.wait([ready, self._task], return_when=asyncio.FIRST_COMPLETED)
        self.url = (ready if ready.done() else self._task).result()
        self.settings = self.settings.model_copy(update={"port": httpx.URL(self.url).port})
        self.runtime = self._server.app.runtime
        self.hub = self.runtime.hub

    async def stop(self):
        if self._http is not None:
            await self._http.aclose()
            self._http = None
        self._server.should_exit = True
        await self._task

    async def restart(self):
        await self.stop()
        await self.start()

    def log_text(self):
        return self._log.getvalue()


@asynccontextmanager
async def local_server(data, **settings):
    settings.setdefault("webhook_networks", "127.0.0.1")
    server = LocalServer(Settings(data=data, port=0, **settings))
    await server.start()
    try:
        yield server
    finally:
        await server.stop()


class ServerProcess(_Running):
    """`coedit serve`. Keywords are settings. After a stop, `start` takes the same port."""

    def __init__(self, data, command=(sys.executable, "-m", "coedit"), preexec_fn=None, **settings):
        self.data = data
        self.settings = {"data": data, "port": 0, **settings}
        self.process = None
        self._command = [*command, "serve"]
        self._preexec_fn = preexec_fn
        self._log = data.with_name(f"{data.name}.log")

    def start(self):
        env = {f"COEDIT_{name.upper()}": str(value) for name, value in self.settings.items()}
        with self._log.open("a") as log:
            self.process = subprocess.Popen(
                self._command,
                env=os.environ | env,
                stdout=subprocess.PIPE,
                stderr=log,
                text=True,
                preexec_fn=self._preexec_fn,
            )
        with self.process.stdout as output:
            line = output.readline()
        assert "http://" in line, self.log_text()
        self.url = line.split()[-1]
        self.settings["port"] = httpx.URL(self.url).port
        self._http = None
        return self

    def kill(self):
        self.process.kill()
        self.process.wait()

    def stop(self):
        self.process.send_signal(signal.SIGTERM)
        self.process.wait(PATIENCE)

    def log_text(self):
        return self._log.read_text()

    def __enter__(self):
        return self.start()

    def __exit__(self, *error):
        self.kill()
