"""`coedit open FOLDER` for tests, on the test's own event loop."""

import asyncio

import httpx

from coedit.filesync.opening import Opening
from coedit.settings import Settings
from tests.support.documents import ok
from tests.support.server import PATIENCE, until
from tests.support.spaces import Space
from tests.web.filesync.opening import _Named


def write(root, files):
    for path, content in files.items():
        (root / path).parent.mkdir(parents=True, exist_ok=True)
        (root / path).write_bytes(content.encode() if isinstance(content, str) else content)


def files_in(root):
    """All but git's own and a write's draft, as Latin-1."""
    found = {}
    for place in root.rglob("*"):
        path = place.relative_to(root)
        if ".git" not in path.parts and place.is_file() and not place.is_symlink():
            found[path.as_posix()] = place.read_bytes().decode("latin-1")
    return found


def space_of(link):
    url = httpx.URL(link)
    server, token = _Named(f"http://{url.netloc.decode()}"), url.params["token"]
    return Space(server, url.path.removeprefix("/s/"), token, token)


async def comment(doc, quote, text="Why?"):
    return ok(await doc.op("comment.add", quote=quote, text=text, by="Reader"))["markId"]


async def append(doc, quote, content):
    ok(await doc.op("edit.apply", kind="insert", quote=quote, content=content, by="Writer"))


async def threads(doc):
    marks = (await doc.state())["marks"].values()
    return sorted(mark["text"] for mark in marks if not mark.get("orphaned"))


class OpenFolder:
    def __init__(self, path, data, server=None, **settings):
        self.path, self.messages = path, []
        self._arguments = (path, Settings(**{"data": data, "port": 0, **settings}), server)

    async def start(self):
        self.links = []
        self.opening = Opening(*self._arguments, self.links.append, self.messages.append)
        self.task = asyncio.create_task(self.opening.run())
        await until(lambda: self.links or self.task.done())
        if self.task.done():
            self.task.result()
        self.space = space_of(self.links[-1])
        return self

    async def stop(self):
        self.opening.stop()
        await asyncio.wait_for(self.task, PATIENCE)

    def said(self):
        return "\n".join(self.messages)

    async def says(self, words):
        await self.comes_to(lambda: words in self.said(), True)

    async def slugs(self):
        return {path: entry.get("slug") for path, entry in (await self.space.tree()).items()}

    def remembered(self):
        """The slugs by path, as the data folder has them."""
        return self.opening._session.kept.load().slugs()

    async def lists(self, wanted):
        """The space's slugs by path, or only its paths."""

        async def listed():
            return type(wanted)(await self.slugs())

        await self.comes_to(listed, wanted)

    async def holds(self, files):
        """The whole folder."""

        def found():
            try:
                return files_in(self.path)
            except FileNotFoundError:
                return None

        await self.comes_to(found, files)

    async def comes_to(self, look, wanted):
        found = None

        async def is_so():
            nonlocal found
            if self.task.done():
                self.task.result()
            found = look()
            found = await found if asyncio.iscoroutine(found) else found
            return found == wanted or await asyncio.sleep(0.02)

        try:
            await until(is_so)
        except AssertionError:
            assert found == wanted, self.said()

    async def rests(self):
        waking = self.opening._session._rounds.waking
        await self.comes_to(lambda: (len(waking), waking.backlog), (0, 0))
