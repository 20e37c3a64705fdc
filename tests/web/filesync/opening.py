"""`coedit open` for tests: on the test's own event loop, or as the real command."""

import asyncio
import os
import sys

import httpx

from coedit.filesync.session import Session
from coedit.settings import Settings
from tests.support.documents import Doc
from tests.support.server import PATIENCE, _Running, until


class _Named(_Running):
    def __init__(self, url):
        self.url = url


class _Opened:
    def __init__(self, path):
        self.path = path
        self.links = []

    @property
    def doc(self):
        """The document of the last link that was printed."""
        link = httpx.URL(self.links[-1])
        server, token = _Named(f"http://{link.netloc.decode()}"), link.params["token"]
        return Doc(server, link.path.removeprefix("/d/"), token, token)

    async def holds(self, content):
        data = content.encode() if isinstance(content, str) else content
        try:
            await until(lambda: self.path.read_bytes() == data)
        except AssertionError:
            assert self.path.read_bytes() == data, self.said()

    async def reads(self, text):
        doc = self.doc
        try:
            await until(lambda: doc.reads(text))
        except AssertionError:
            assert await doc.text() == text, self.said()

    async def says(self, words):
        await until(lambda: words in self.said())


class OpenFile(_Opened):
    def __init__(self, path, data, server=None, **settings):
        super().__init__(path)
        self._arguments = (path, Settings(**{"data": data, "port": 0, **settings}), server)
        self._messages = []

    async def start(self):
        self.links = []
        self._session = Session(*self._arguments, self.links.append, self._messages.append)
        self.task = asyncio.create_task(self._session.run())
        await until(lambda: self.links or self.task.done())
        if self.task.done():
            self.task.result()
        return self

    async def stop(self):
        self._session.stop()
        if not self.task.done():
            await asyncio.wait_for(self.task, PATIENCE)

    def said(self):
        return "\n".join(self._messages)


class OpenProcess(_Opened):
    def __init__(self, path, log, *options, command="open", **env):
        super().__init__(path)
        self._command = [sys.executable, "-m", "coedit", command, path.name, *map(str, options)]
        self._env = os.environ | {name: str(value) for name, value in env.items()}
        self._log = log

    async def launch(self):
        with self._log.open("a") as log:
            self.process = await asyncio.create_subprocess_exec(
                *self._command, cwd=self.path.parent, env=self._env, stdout=-1, stderr=log
            )

    async def start(self):
        await self.launch()
        line = await asyncio.wait_for(self.process.stdout.readline(), 2 * PATIENCE)
        assert line.startswith(b"http"), self.said()
        self.links.append(line.decode().strip())
        return self

    async def kill(self):
        if self.process.returncode is None:
            self.process.kill()
        await self.process.wait()

    async def stop(self):
        self.process.terminate()
        assert await asyncio.wait_for(self.process.wait(), PATIENCE) == 0, self.said()

    def said(self):
        return self._log.read_text()

    __aenter__ = start

    async def __aexit__(self, *error):
        await self.kill()


def save_by_rename(path, data):
    path.with_name("saving").write_bytes(data)
    path.with_name("saving").replace(path)
