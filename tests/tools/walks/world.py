"""One walk's document, people and judge, and the checks between its steps and at its end."""

import asyncio
import time
from collections import Counter
from contextlib import AsyncExitStack, ExitStack, asynccontextmanager, contextmanager

import httpx

from tests.support.documents import ok
from tests.support.server import PATIENCE
from tests.tools.walks.entries import Entries, Entry
from tests.tools.walks.network import Network
from tests.tools.walks.oracle import Oracle
from tests.tools.walks.people import Person
from tests.tools.walks.record import Record

WORDS = ["apples", "boats", "clouds", "doors"]


def text_of(run):
    """No word is in two texts or two lines, so a place is known by its words. Files go last."""
    lines = [f"{word.title()}{run} and {word[::-1]}{run} here." for word in WORDS]
    return "\n\n".join([f"# Text {run}", *lines, "Files"])


class World:
    def __init__(self, server, doc, people, echo):
        self.server, self.doc, self.people = server, doc, people
        self.story = []
        self.tally = Counter()
        self.entries = Entries()
        self.record = Record(doc, text_of(0))
        self.oracle = Oracle(self.entries, self.record, self.tell)
        self.paused = False
        self.roles, self.revoked = {}, set()
        self.typing = None
        self.patience = PATIENCE
        self._echo = echo

    def tell(self, line):
        self.story.append(line)
        if self._echo:
            print(line, flush=True)

    @property
    def tabs(self):
        return [tab for person in self.people for tab in person.tabs]

    @property
    def server_is_up(self):
        return self.server.process.poll() is None

    @contextmanager
    def still(self):
        with ExitStack() as holds:
            for person in self.people:
                holds.enter_context(person.network.held())
            yield

    async def revive(self):
        """What survived is read before any tab is back, so that a resend cannot hide a loss."""
        if not self.server_is_up:
            with self.still():
                await self.server.http.aclose()
                await asyncio.to_thread(self.server.start)
                await self.record.read()
            self.tell("The server is back")
            self._judge()

    async def give_link(self, person, role):
        link = await self.doc.link(role, name=person.name)
        person.links.append(link)
        self.roles[link.link_id] = role
        self.entries.link_names.append(person.name)
        self.tell(f"{person.name} gets link {len(person.links)}, as {role}")
        return link

    async def add_mark(self, kind, line):
        """The owner comments on a line of the first text, or suggests an addition to it."""
        quote = f"{WORDS[line][::-1]}0"
        text = text_of(0).splitlines()[2 + 2 * line]
        place = quote if kind == "comment" else (text, text.index(quote) + len(quote))
        entry = Entry(kind, place, None, 0)
        self.entries.add_key(entry).posted_with.append(entry)
        if kind == "comment":
            ok(await self.doc.op("comment.add", quote=quote, text=entry.letters))
        else:
            fields = {"kind": "insert", "quote": quote, "content": entry.letters}
            ok(await self.doc.op("suggestion.add", **fields))
        self.tell(f"There is {entry} on {quote}")

    async def check(self):
        """The tabs are read first: what the server lacks afterwards, it lacked then."""
        with self.still():
            while True:
                await asyncio.gather(*(tab.look() for tab in self.tabs))
                if not self.server_is_up:
                    return
                await self.record.read()
                if not self._judge():
                    return
                await asyncio.sleep(0.05)

    def _judge(self):
        self.oracle.check_server()
        return sum(self.oracle.check_saved(person) for person in self.people)

    async def pass_time(self, person, seconds):
        await person.context.clock.run_for(round(seconds * 1000))

    async def finish(self, rng):
        """Mends all that can be mended. Then each key must be stored, or on offer for good."""
        await self.revive()
        self.tell("All is mended")
        for person in self.people:
            person.network.mend()
            await person.go_offline(False)
        if self.paused and rng.random() < 0.7:
            ok(await self.doc.post("resume"))
            self.tell("The owner resumes sharing")
            for tab in self.tabs:
                await tab.push("Try again", ".banner")
        await self.check()
        for person in self.people:
            if person.tabs:
                await self._audit(person, "in the open tabs", drafts=False)
            if self.oracle.waiting(person):
                for tab in person.tabs:
                    await tab.close()
                link = rng.choice([screen.link for screen in person.screens])
                tab = await person.open(link)
                number = person.links.index(link) + 1
                self.tell(f"{person.name} closes every tab, and opens {tab.name} by link {number}")
                await self._audit(person, "in a new tab", drafts=True)
        await self.record.read_lists()
        await self.check()
        for person in self.people:
            typed = [key for key in self.entries.of(person) if key.entry.kind != "file"]
            self.tally["keys typed"] += len(typed)
            for key in self.oracle.waiting(person):
                self.tally["keys on offer" if key in typed else "files or paths on offer"] += 1
            for screen in person.screens:
                for error in screen.errors:
                    self.oracle.breach("error", error, f"{screen.name}: {error}")

    async def _audit(self, person, when, drafts):
        """Waits until the person's tabs are at rest with nothing missing, or patience ends."""
        started, hurried = time.monotonic(), 0
        if person.network.has_silent_socket:
            await self.pass_time(person, 30)
        while True:
            await self.check()
            waited = time.monotonic() - started
            # A walk that has failed already does not wait long to learn what else is wrong.
            late = waited > self.patience / (5 if self.oracle.breaches else 1)
            if late or not person.restless_tabs:
                offered = "".join([await tab.offers() for tab in person.tabs])
                await self.check()
                waiting = self.oracle.waiting(person)
                # A draft that was never posted need not be shown by the other tabs of its time.
                offered += "".join(key.letter for key in waiting if not (drafts or key.due))
                complete = all(key.letter in offered for key in waiting)
                if late or (complete and not person.restless_tabs):
                    break
            # The pauses between retries are skipped, but ever more rarely: a busy machine's
            # answers must not look like timeouts.
            if waited > 0.15 * (2**hurried - 1):
                hurried += 1
                await self.pass_time(person, 2.5)
            await asyncio.sleep(0.05)
        for tab in person.tabs:
            self.tell(f"{tab.name} says {tab.says}. {' | '.join(tab.seen['banners'])}")
        for tab in person.restless_tabs:
            self.oracle.breach("stuck", tab, f"{tab.name} never gets past {tab.says}")
        self.oracle.check_kept(person, offered, when)


@asynccontextmanager
async def new_world(browser, server, echo=False, plant=None):
    """`plant` is a script that breaks the editor, to show that the oracle would notice."""
    async with AsyncExitStack() as exits:
        people = []
        for name in ("Left", "Right"):
            network = await exits.enter_async_context(Network(httpx.URL(server.url).port))
            people.append(person := Person(name, network))
            await person.arrive(browser, plant)
            exits.push_async_callback(person.context.close)
        world = World(server, await server.create(text_of(0), title="Walk"), people, echo)
        exits.push_async_callback(world.revive)
        await world.record.read_lists()
        world.entries.link_names += [link["name"] for link in world.record.links]
        yield world
