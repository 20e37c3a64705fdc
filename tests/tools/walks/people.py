"""A person with a browser profile, and their tabs: real clicks and keys in, the DOM out."""

import asyncio
import hashlib
import time
from itertools import pairwise
from pathlib import Path

from tests.support.browser import WIDE, Tab
from tests.support.server import PATIENCE, until
from tests.tools.walks.network import CALLS

EYES = Path(__file__).with_name("eyes.js")
FRAME_SECONDS = 0.02
COPY = ["Copy", "Copied"]
FILE_OFFER = "[data-offer=file]"
AT_REST = ("Saved", "Not saved", "Disconnected", "Copy kept")


class Person:
    def __init__(self, name, network):
        self.name, self.network = name, network
        self.links = []
        self.screens = []
        self.offline = False

    async def arrive(self, browser, plant=None):
        self.context = await browser.new_context(
            viewport=WIDE,
            permissions=["clipboard-read", "clipboard-write"],
            reduced_motion="reduce",
        )
        await self.context.add_init_script(path=EYES)
        await self.context.clock.install()
        if plant:
            await self.context.add_init_script(plant)

    @property
    def tabs(self):
        return [screen for screen in self.screens if screen.is_open]

    @property
    def restless_tabs(self):
        return [tab for tab in self.tabs if tab.says not in AT_REST]

    async def go_offline(self, offline):
        if offline != self.offline:
            self.offline = offline
            await self.context.set_offline(offline)

    async def open(self, link, page=None):
        """In a new tab, or by reloading `page`."""
        if self.offline or self.network.loses_answers:
            self.network.cut(CALLS)
            await self.go_offline(False)
        screen = Screen(self, link, page or await self.context.new_page())
        self.screens.append(screen)
        screen.keyboard = await self.context.new_cdp_session(screen.page)
        await screen.page.goto(f"{self.network.url}/d/{link.slug}?token={link.token}")
        return screen


class Screen(Tab):
    """One load of the page. A reload makes another."""

    def __init__(self, person, link, page):
        super().__init__(page)
        self.person, self.link = person, link
        self.name = f"{person.name}{len(person.screens) + 1}"
        self.is_open = True
        self.opened = time.time()
        self.seen = {"at": 0, "statuses": [], "boxes": [], "banners": []}

    async def eyes(self, function, *arguments):
        return await self.page.evaluate(f"(all) => eyes.{function}(...all)", list(arguments))

    async def look(self):
        self.seen = await self.eyes("look")
        return self.says

    @property
    def says(self):
        return self.seen["statuses"][-1][1] if self.seen["statuses"] else ""

    def said_saved(self, start, end):
        changes = [*self.seen["statuses"], (self.seen["at"], None)]
        return any(
            status == "Saved" and max(since, start) < min(till, end)
            for (since, status), (till, _) in pairwise(changes)
        )

    async def soon(self, function, *arguments, seconds=0.5):
        """What the eyes find within the time, or None."""
        deadline = time.monotonic() + seconds
        while not (found := await self.eyes(function, *arguments)):
            if time.monotonic() > deadline:
                return None
            # Each look costs the machine several milliseconds.
            await asyncio.sleep(0.04)
        return found

    async def click(self, point, gap=None):
        """With a `gap` in seconds, it is a double click. Without a point, nothing happens."""
        if not point:
            return False
        await self.page.mouse.click(*point)
        if gap is not None:
            await asyncio.sleep(gap)
            await self.page.mouse.down(click_count=2)
            await self.page.mouse.up(click_count=2)
        return True

    async def push(self, name, within="body", words="", index=0, gap=None, seconds=0):
        point = await self.soon("button", [name], within, words, index, seconds=seconds)
        return await self.click(point, gap)

    async def strike(self, letters, gap):
        """Returns when each was taken in."""
        for letter in letters:
            # Playwright would paste a letter that a US keyboard lacks, with no key event.
            for event in ({"type": "keyDown", "text": letter}, {"type": "keyUp"}):
                await self.keyboard.send("Input.dispatchKeyEvent", {"key": letter, **event})
            await asyncio.sleep(gap)
        await asyncio.sleep(FRAME_SECONDS)
        return await self.soon("struck", letters, seconds=PATIENCE)

    async def copy(self, index, words=""):
        """What Copy puts on the clipboard, in the nth of the banners with these words."""
        await self.page.evaluate("navigator.clipboard.writeText('')")
        if not await self.click(await self.soon("button", COPY, ".banner", words, index)):
            return ""
        try:
            return await until(self.clipboard, 2)
        except AssertionError:
            return ""

    async def offers(self):
        """All that a person could get out of the banners and the boxes. A file is its hash."""
        copies = [await self.copy(n) for n in range(await self.eyes("count", COPY, ".banner"))]
        for n in range(await self.eyes("count", ["Download"], FILE_OFFER)):
            if point := await self.soon("button", ["Download"], FILE_OFFER, "", n):
                copies.append(hashlib.sha256(await self.download(self.click(point))).hexdigest())
        await self.look()
        return "".join(copies + self.seen["boxes"])

    async def leave(self):
        await self.look()
        self.is_open = False

    async def close(self):
        await self.leave()
        async with self.page.expect_event("close"):
            await self.page.close(run_before_unload=True)

    async def reload(self):
        await self.leave()
        self.page.remove_listener("dialog", self._on_dialog)
        return await self.person.open(self.link, self.page)
