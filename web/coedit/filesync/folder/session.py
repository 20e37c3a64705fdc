"""One `coedit open FOLDER`, from finding its space to the last write before it exits."""

import asyncio
import os
import time
from collections.abc import Callable
from contextlib import AsyncExitStack, closing, suppress
from pathlib import Path
from urllib.parse import quote

from coedit.client import Space
from coedit.errors import NotFound, Unauthorized
from coedit.filesync.errors import Disconnected, FatalError, FileError, Notice
from coedit.filesync.folder.ledger import Ledger, LedgerFile
from coedit.filesync.folder.rounds import SETTLING_SECONDS, Rounds
from coedit.filesync.folder.state import Folder, name_of
from coedit.filesync.hosting import RETRY_SECONDS, Host
from coedit.filesync.record import Claim, Record
from coedit.filesync.report import printable
from coedit.settings import Settings

_GLANCE_SECONDS = 2  # at the folder's own inode, as no event says that a drive has gone
_STORE_SECONDS = 1
_PROGRESS_SECONDS = 2
_LISTING_SECONDS = 10  # for another process to give a new file its document
_LAST_SECONDS = 30


class FolderSession:
    def __init__(
        self,
        root: Path,
        settings: Settings,
        server: str | None,
        show_link: Callable[[str], None],
        say: Callable[[str], None],
        shown: str | None = None,
    ) -> None:
        """The link leads to the document of the file at the path `shown`, if there is one."""
        self.root = Path(os.path.realpath(root))
        self.name = name_of(self.root)
        self.kept = LedgerFile(settings.data, server, self.root)
        self.host = Host(settings, server, say)
        self.is_superseded: Callable[[], bool] = lambda: False  # by one above, so `run` returns
        self._settings, self._server = settings, server
        self._show_link, self._terminal = show_link, say
        self._link, self._shown, self._slug = "", shown, ""
        self._stopping, self._poked = asyncio.Event(), asyncio.Event()
        self._server_notice = Notice(self._say, "Connected again.")
        self._data_notice = Notice(self._say, "The data folder can be written again.")
        self._orphans: dict[str, Record] = {}
        self._stored_at = self._told_at = 0.0

    def stop(self) -> None:
        """`run` returns once both sides have what the other had."""
        self._stopping.set()
        self._poked.set()

    async def run(self) -> None:
        """Raises `FatalError`."""
        try:
            os.scandir(self.root).close()
        except OSError as error:
            raise FatalError(f"Cannot read {self.name}: {error.strerror}.") from None
        try:
            async with AsyncExitStack() as exits:
                exits.push_async_callback(self.host.stop)
                claim = exits.enter_context(closing(self.kept.claim()))
                if await self._claim(claim) and not self.is_superseded():
                    ledger = await self.host.retrying(self._find_space, self.name, self._stopping)
                    folder = Folder(self.root, ledger, self.kept, self.host, self._say)
                    folder.stopping, folder.orphans = self._stopping, self._orphans
                    self._folder, self._told_at = folder, time.monotonic()
                    self._rounds = Rounds(
                        folder, self._settings, self._server, self._poked, self._progress
                    )
                    exits.push_async_callback(self._store)
                    exits.push_async_callback(self._rounds.close)
                    await self._follow()
        except FileError as error:
            raise FatalError(str(error)) from None

    def _say(self, message: str) -> None:
        self._terminal(printable(message))

    def _progress(self, message: str) -> None:
        if time.monotonic() - self._told_at > _PROGRESS_SECONDS:
            self._told_at = time.monotonic()
            self._say(message)

    # Starting

    async def _claim(self, claim: Claim) -> bool:
        """Stands by while another process has the folder open. False if stopped meanwhile."""
        deadline = time.monotonic() + _LISTING_SECONDS
        while not claim.take():
            if self._stopping.is_set():
                return False
            ledger = None if self._link else self.kept.load()
            if ledger and (self._is_listed(ledger) or time.monotonic() > deadline):
                await self.host.retrying(self.host.reach, self.name, self._stopping)
                self._announce(ledger)
                self._say(f"{self.name} is already open. This takes over if that one ends.")
            await asyncio.sleep(RETRY_SECONDS)
        return True

    def _is_listed(self, ledger: Ledger) -> bool:
        return not self._shown or self._shown in ledger.skipped or self._shown in ledger.slugs()

    async def _find_space(self) -> Ledger:
        remote, ledger = await self.host.reach(), self.kept.load()
        if ledger is not None:
            with remote.calling():
                try:
                    await Space(remote.connection, ledger.space_id, ledger.owner_token).info()
                    ledger.skipped = {}  # so that it is told again
                    return ledger
                except Unauthorized:
                    raise self._shut_out() from None
                except NotFound:
                    self._say(f"The space of {self.name} no longer exists. Making a new one.")
            for slug, entry in ledger.present().items():
                if record := self.kept.record(slug).load():
                    self._orphans[entry.path] = record
        with remote.creating():
            space = await Space.create(remote.connection, self.name[:190], self._settings.api_key)
        ledger = Ledger(space_id=space.id, owner_token=space.token, source=quote(bytes(self.root)))
        self.kept.store(ledger.model_dump_json().encode())
        return ledger

    def _shut_out(self) -> FatalError:
        return FatalError(
            f"The owner's link of the space of {self.name} was revoked. Move {self.kept.folder} "
            "away to open the folder as a new space."
        )

    def _announce(self, ledger: Ledger) -> None:
        assert self.host.remote is not None
        if self._shown and not self._link:
            self._slug = ledger.slugs().get(self._shown, "")
        page = f"d/{self._slug}" if self._slug else f"s/{ledger.space_id}"
        link = f"{self.host.remote.url}/{page}?token={ledger.owner_token}"
        if link != self._link:
            self._link = link
            self._show_link(link)

    # Keeping in step

    async def _follow(self) -> None:
        waking = self._rounds.waking
        while not self._stopping.is_set():
            self._poked.clear()
            pause = await self._try_round()
            is_stuck = self._server_notice.is_posted or self._rounds.is_away
            if self._link or is_stuck or not (waking.backlog or pause <= SETTLING_SECONDS):
                if not self._link:
                    await self._store()  # others read it once they have the link
                self._announce(self._folder.ledger)
                waking.watched = True
            else:
                if waking.backlog:
                    self._progress(f"Bringing files in step: {waking.backlog:,} to go.")
                pause = min(pause, SETTLING_SECONDS)
            await asyncio.sleep(gap := min(pause, SETTLING_SECONDS / 3))
            await self._wait(pause - gap)
            self._told_at = time.monotonic() if self._link else self._told_at
        await self._finish()

    async def _wait(self, pause: float) -> None:
        deadline = time.monotonic() + pause
        while (left := deadline - time.monotonic()) > 0 and not self._poked.is_set():
            with suppress(TimeoutError):
                await asyncio.wait_for(self._poked.wait(), min(left, _GLANCE_SECONDS))
            if not self._folder.is_here():
                return

    async def _finish(self) -> None:
        rounds, waking, ledger = self._rounds, self._rounds.waking, self._folder.ledger
        deadline = time.monotonic() + _LAST_SECONDS
        rounds.rescan()
        waking.retry()
        while time.monotonic() < deadline:
            pause = await self._try_round()
            if self._server_notice.is_posted:
                self._say("Stopped while not connected. Open the folder again to catch up.")
                return
            if rounds.is_away or not (waking.backlog or pause <= SETTLING_SECONDS):
                break
            await asyncio.sleep(pause and SETTLING_SECONDS)
        await waking.pause()
        slugs, behind = ledger.slugs(), set(waking.behind)
        new = self._folder.listing.documents.keys() - slugs.keys() - ledger.skipped.keys()
        if names := sorted(new.union(path for path, slug in slugs.items() if slug in behind)):
            more = f" and {len(names) - 1:,} more" * (len(names) > 1)
            self._say(f"Stopped before {names[0]}{more} was in step. Open it again to catch up.")

    async def _try_round(self) -> float:
        """Returns how long the next may wait."""
        if fault := self._rounds.waking.fault:
            raise fault
        try:
            pause = await self._round()
            if self._server_notice.is_posted:
                self._server_notice.clear()
                self._rounds.waking.retry()
            if time.monotonic() - self._stored_at > _STORE_SECONDS:
                await self._store()
                self._data_notice.clear()
            return min(pause, _STORE_SECONDS) if self._folder.is_unstored else pause
        except Disconnected as cause:
            self._server_notice.post(
                f"Not connected: {cause}. Saves stay in the files until it is connected again."
            )
        except FileError as error:
            self._data_notice.post(f"{error} No file is moved or added until that is put right.")
        self._rounds.rescan()
        await asyncio.sleep(RETRY_SECONDS)
        return RETRY_SECONDS

    async def _round(self) -> float:
        with (await self.host.reach()).calling():
            try:
                return await self._rounds.run()
            except Unauthorized:
                raise self._shut_out() from None
            except NotFound:
                raise FatalError("The space was deleted. The files are left as they are.") from None

    async def _store(self) -> None:
        if self._folder.is_unstored:
            self._stored_at = time.monotonic()
            await self._folder.store()
