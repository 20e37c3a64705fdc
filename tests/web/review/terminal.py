"""The review commands for tests: on the test's own event loop, or as the real commands."""

import asyncio
import sys
from pathlib import Path

import httpx

from coedit.review import answering
from coedit.review.review import Options, Review
from coedit.settings import Settings
from tests.support.documents import Doc, ok
from tests.support.server import PATIENCE, until
from tests.support.spaces import Space
from tests.web.filesync.opening import _Named


class Reviewer:
    """Whoever was given the link."""

    def __init__(self, link):
        self.link = httpx.URL(link)
        self.server = _Named(f"http://{self.link.netloc.decode()}")
        self.token = self.link.params["token"]

    def doc(self):
        return Doc(self.server, self.link.path.removeprefix("/d/"), self.token, self.token)

    def space(self):
        return Space(self.server, self.link.path.removeprefix("/s/"), self.token, self.token)


class Running(Reviewer):
    def __init__(self, link, review, task, said):
        super().__init__(link)
        self.review, self.task, self.said = review, task, said

    async def outcome(self):
        return await asyncio.wait_for(self.task, PATIENCE)

    async def finish(self, verdict, doc=None, text=None):
        ok(await (doc or self.doc()).op("review.finish", verdict=verdict, text=text, by="Sam"))
        return await self.outcome()


class Terminal:
    def __init__(self, data):
        self.settings = Settings(data=data, port=0)
        self.server = None
        self.said = []
        self._reviews, self._processes = [], []

    async def review(self, *paths, **options):
        links = []
        options = Options([*map(Path, paths)], self.settings, self.server, **options)
        review = Review(options, links.append, self.said.append)
        task = asyncio.create_task(review.run())
        self._reviews.append((review, task))
        await until(lambda: links or task.done())
        if not links:
            task.result()
        return Running(links[0], review, task, self.said)

    async def review_briefly(self, *paths, **options):
        """The outcome of one that does not wait."""
        options = Options([*map(Path, paths)], self.settings, self.server, timeout=0, **options)
        return await Review(options, lambda link: None, self.said.append).run()

    async def comments(self, *paths):
        paths = [*map(Path, paths)]
        return await answering.list_threads(paths, self.settings, self.server, self.said.append)

    async def reply(self, mark_id, text, resolve=False):
        return await answering.reply(mark_id, text, resolve, "agent", self.settings, self.server)

    async def start(self, command, *arguments):
        words = [sys.executable, "-m", "coedit", command, "--data", self.settings.data, *arguments]
        self._processes.append(await asyncio.create_subprocess_exec(*words, stdout=-1, stderr=-1))
        return self._processes[-1]

    async def run(self, *arguments):
        return await ended(await self.start(*arguments))

    async def close(self):
        for process in self._processes:
            if process.returncode is None:
                process.kill()
            await process.wait()
        for review, task in self._reviews:
            review.stop()
            await asyncio.wait([task])


async def ended(process):
    """The exit code, the output and the messages."""
    output, messages = await asyncio.wait_for(process.communicate(), 2 * PATIENCE)
    return process.returncode, output.decode(), messages.decode()


async def changes(doc):
    """The id of each open one, by its words."""
    listed = ok(await doc.get("changes"))["changes"]
    return {(each["before"], each["after"]): each["id"] for each in listed}


async def requests(doc):
    return [each["text"] for each in ok(await doc.get("reviews"))["requests"]]
