"""One `coedit open`, from finding the file's document to the last write before it exits."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack, suppress
from functools import partial
from pathlib import Path
from typing import TypeVar
from urllib.parse import quote

from watchfiles import awatch

from coedit.filesync.attachments import Attachments, past_references
from coedit.filesync.disk.file import DiskFile
from coedit.filesync.errors import (
    Disconnected,
    DocumentGone,
    FatalError,
    FileError,
    LinkRevoked,
    Notice,
    Unreachable,
)
from coedit.filesync.hosting import LocalServer
from coedit.filesync.merging.reverts import Revert
from coedit.filesync.mirror import Mirror
from coedit.filesync.record import Record, RecordFile
from coedit.filesync.references import References
from coedit.filesync.remote import Remote
from coedit.filesync.replica import OutOfSync, Replica
from coedit.filesync.report import Report
from coedit.settings import Settings

T = TypeVar("T")
_RETRY_SECONDS = 0.5
_START_SECONDS = 10  # for a server on the same folder that is starting or stopping
_POLL_SECONDS = 1  # for file systems that send no events
_REST_SECONDS = 0.1  # so that typing is not written key by key
_LAST_TRIES = 5


class Session:
    def __init__(
        self,
        path: Path,
        settings: Settings,
        server: str | None,
        show_link: Callable[[str], None],
        say: Callable[[str], None],
    ) -> None:
        self._file = DiskFile(path)
        self._settings = settings
        self._server = server
        self._host = LocalServer(settings)
        self._show_link = show_link
        self._report = Report(self._file.name, say)
        self._say = self._report.say
        self._link = ""
        self._remote: Remote | None = None
        self._stopping = asyncio.Event()
        self._changed = asyncio.Event()
        self._server_notice = Notice(self._say, "Connected again.")

    def stop(self) -> None:
        """`run` returns once both sides have what the other had."""
        self._stopping.set()
        self._changed.set()

    async def run(self) -> None:
        """Raises `FatalError`."""
        try:
            async with AsyncExitStack() as exits:
                exits.push_async_callback(self._close)
                data = await asyncio.to_thread(self._file.read)
                self._file.decode(data)
                records = RecordFile(self._settings.data, self._server, self._file.path)
                exits.callback(records.close)
                if await self._claim(records):
                    record = await self._retrying(partial(self._find_document, records, data))
                    watcher = asyncio.create_task(self._watch())
                    exits.push_async_callback(asyncio.wait, [watcher])
                    exits.callback(self.stop)
                    self._records = records
                    self._attachments = Attachments(self._file.path, record, records, self._say)
                    await self._follow(Mirror(self._file, record, records, self._report), record)
        except FileError as error:  # once it is in step, it waits for these to pass
            raise FatalError(str(error)) from None

    async def _close(self) -> None:
        self._file.close()
        if self._remote is not None:
            await self._remote.close()
        await self._host.stop()

    # Starting

    async def _claim(self, records: RecordFile) -> bool:
        """Stands by while another process has the file open. False if stopped meanwhile."""
        while not records.claim():
            if self._stopping.is_set():
                return False
            if not self._link and (record := records.load()):
                self._announce(await self._retrying(self._reach), record)
                self._say(f"{self._file.name} is already open. This takes over if that one ends.")
            await asyncio.sleep(_RETRY_SECONDS)
        return True

    async def _retrying(self, attempt: Callable[[], Awaitable[T]]) -> T:
        deadline = time.monotonic() + (0 if self._server else _START_SECONDS)
        while True:
            try:
                return await attempt()
            except Disconnected as cause:
                waiting = time.monotonic() < deadline and not self._stopping.is_set()
                if not (waiting and isinstance(cause, Unreachable)):
                    raise FatalError(f"Cannot open {self._file.name}: {cause}.") from None
            await asyncio.sleep(_RETRY_SECONDS)

    async def _reach(self) -> Remote:
        url = self._server or await self._host.address()
        if self._remote is None or self._remote.url != url:
            if self._remote is not None:
                await self._remote.close()
            self._remote = Remote(url)
        return self._remote

    async def _find_document(self, records: RecordFile, data: bytes) -> Record:
        remote, record, name = await self._reach(), records.load(), self._file.name[:190]
        references = References()
        if record is not None:
            try:
                await remote.session(record.slug, record.file_token or record.owner_token)
            except LinkRevoked:
                record.file_token = None
            except DocumentGone:
                records.set_aside(f"{record.slug}.json", records.path.read_bytes())
                self._say(f"The document of {name} no longer exists. Making a new one.")
                if record.references is None:
                    references.note_past("", [record.text])
                references, record = record.references or references, None
            except Unreachable:
                raise
            except Disconnected:
                pass  # it is paused, say, and its owner needs the link to resume it
        if record is None:
            text, found = self._file.decode(data)
            made = await remote.create(data, name, self._settings.api_key)
            record = Record(
                slug=made["slug"],
                owner_token=made["ownerSecret"],
                text=text,
                format=found,
                references=references,
            )
            records.store(record)
        if record.file_token is None:
            record.file_token = await remote.add_link(record.slug, record.owner_token, name)
            records.store(record)
        if record.source is None:
            record.source = quote(bytes(self._file.path))
            records.store(record)
        return record

    def _announce(self, remote: Remote, record: Record) -> None:
        link = f"{remote.url}/d/{record.slug}?token={record.owner_token}"
        if link != self._link:
            self._link = link
            self._show_link(link)

    # Keeping in step

    async def _watch(self) -> None:
        """It watches the folder, since a save by rename makes a new file."""
        path = self._file.path
        # Polling goes on without it. Any name in the folder that is not UTF-8 ends it, for one.
        with suppress(OSError, RuntimeError, ExceptionGroup):
            async for _ in awatch(
                path.parent,
                watch_filter=lambda _, changed: Path(changed).name == path.name,
                debounce=200,
                step=20,
                stop_event=self._stopping,
                recursive=False,
            ):
                self._changed.set()

    async def _follow(self, mirror: Mirror, record: Record) -> None:
        while True:
            try:
                return await self._stay_connected(mirror, record)
            except OutOfSync:
                pass
            except FileError as error:
                self._report.set_error(error)
                if self._stopping.is_set():
                    return None
                await asyncio.sleep(_RETRY_SECONDS)
            except Disconnected as cause:
                if self._remote is not None:
                    self._announce(self._remote, record)
                if self._stopping.is_set():
                    self._say("Stopped while not connected. Open the file again to catch up.")
                    return None
                self._server_notice.post(
                    f"Not connected: {cause}. Saves stay in the file until it is connected again."
                )
                await asyncio.sleep(_RETRY_SECONDS)

    async def _stay_connected(self, mirror: Mirror, record: Record) -> None:
        remote, token = await self._reach(), record.file_token or ""
        granted = await remote.session(record.slug, token)
        if not granted["capabilities"]["canEdit"]:
            raise Disconnected("the file's link may no longer edit")
        name = granted["link"]["name"]
        if record.references is None:
            record.references = await past_references(remote, record, name)
            await asyncio.to_thread(self._records.store, record)
        if not record.tracked and "tracking" in granted:  # a server of release 1 has none
            await remote.start_tracking(record.slug, token)
            record.tracked = True
            await asyncio.to_thread(self._records.store, record)
        await mirror.enter_run(granted["session"]["run"])
        keep_version = partial(remote.keep_version, record.slug, token)
        exported_as = granted.get("fileFormat")  # a server of release 1 cannot be told of another

        async def reverts() -> list[Revert]:
            return await remote.reverts(record.slug, token) if "tracking" in granted else []

        async def step(paced: bool) -> bool:
            nonlocal exported_as
            in_step = await mirror.step(replica, keep_version, reverts, paced)
            if exported_as not in (None, form := record.format.to_json()):
                await remote.set_format(record.slug, token, form)
                exported_as = form
            return in_step

        async with remote.socket(record.slug, granted["session"]["token"]) as socket:
            replica = Replica(socket, self._changed.set)
            attachments, limit = self._attachments, granted.get("maxAttachmentBytes")
            async with replica.running(), attachments.running(remote, limit, name):
                while not self._stopping.is_set():
                    self._changed.clear()
                    await self._step(replica, partial(step, paced=True))
                    self._server_notice.clear()
                    await attachments.keep_up()
                    self._announce(remote, record)
                    await asyncio.sleep(_REST_SECONDS)
                    with suppress(TimeoutError):
                        await asyncio.wait_for(self._changed.wait(), _POLL_SECONDS)
                await replica.sync()
                await self._finish(replica, partial(step, paced=False))
                await attachments.finish()

    async def _finish(self, replica: Replica, step: Callable[[], Awaitable[bool]]) -> None:
        for _ in range(_LAST_TRIES):
            if await self._step(replica, step):
                return
            if self._report.error:
                break
            await asyncio.sleep(_REST_SECONDS)
        self._say(f"Stopped before {self._file.name} was in step. Open it again to catch up.")

    async def _step(self, replica: Replica, step: Callable[[], Awaitable[bool]]) -> bool:
        replica.check()
        report = self._report
        try:
            in_step = await step()
        except FileError as error:
            in_step = False
            report.set_error(error)
        else:
            report.set_error(None)
        report.set_unlinked(str(self._file.path) if self._file.is_unlinked() else None)
        await replica.show(report.presence)
        return in_step
