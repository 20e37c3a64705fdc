"""Keeps one file in step with its document for as long as one connection lasts."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import nullcontext, suppress
from functools import partial

from coedit.filesync.attachments import Attachments, past_references
from coedit.filesync.disk.file import DiskFile
from coedit.filesync.errors import Disconnected, FileError
from coedit.filesync.merging.reverts import Revert
from coedit.filesync.mirror import Mirror
from coedit.filesync.record import Record, StoredRecord
from coedit.filesync.references import References
from coedit.filesync.remote import Remote
from coedit.filesync.replica import Replica
from coedit.filesync.report import Report

_POLL_SECONDS = 1  # for file systems that send no events
_REST_SECONDS = 0.1  # so that typing is not written key by key
_LAST_TRIES = 5


class Follower:
    """Set `changed` when the file may have. Set `stopping` too, and `follow` winds up."""

    def __init__(
        self,
        file: DiskFile,
        record: Record,
        records: StoredRecord,
        report: Report,
        attachments: Attachments | None = None,
    ) -> None:
        """A folder sees to the images of all its files, so those have no `attachments`."""
        self.file, self.record = file, record
        self.changed, self.stopping = asyncio.Event(), asyncio.Event()
        self.writer: str | None = None  # whom saves are credited to, if the link has no name
        self._records, self._report, self._attachments = records, report, attachments
        self._mirror = Mirror(file, record, records, report)

    def stop(self) -> None:
        self.stopping.set()
        self.changed.set()

    async def follow(
        self, remote: Remote, stepped: Callable[[Replica, bool], Awaitable[None]]
    ) -> bool:
        """Whether both sides ended with what the other had. `stepped` hears that after each step.

        Raises `Disconnected`, `OutOfSync`, `FileError` or `FatalError`.
        """
        record, mirror, token = self.record, self._mirror, self.record.file_token or ""
        granted = await remote.session(record.slug, token, self.writer)
        if not granted["capabilities"]["canEdit"]:
            raise Disconnected("the file's link may no longer edit")
        name = granted["link"]["name"] or self.writer or ""
        if record.references is None:
            record.references = await past_references(remote, record, name, References())
            await asyncio.to_thread(self._records.store, record)
        if not record.tracked and "tracking" in granted:  # a server of release 1 has none
            await remote.start_tracking(record.slug, token)
            record.tracked = True
            await asyncio.to_thread(self._records.store, record)
        if (run := granted["session"]["run"]) != record.run:
            await mirror.enter_run(run, await self.common_text(remote) if record.run else None)
        keep_version = partial(remote.keep_version, record.slug, token)
        exported_as = granted.get("fileFormat")  # a server of release 1 cannot be told of another

        async def reverts() -> list[Revert]:
            return await remote.reverts(record.slug, token) if "tracking" in granted else []

        async def step(paced: bool) -> bool:
            nonlocal exported_as
            in_step = await self.may_step() and await mirror.step(
                replica, keep_version, reverts, paced
            )
            if exported_as not in (None, form := record.format.to_json()):
                await remote.set_format(record.slug, token, form)
                exported_as = form
            return in_step

        async with remote.socket(record.slug, granted["session"]["token"]) as socket:
            replica = Replica(socket, self.changed.set)
            attachments, limit = self._attachments, granted.get("maxAttachmentBytes")
            beside = attachments.running(remote, limit, name) if attachments else nullcontext()
            async with replica.running(), beside:
                while not self.stopping.is_set():
                    self.changed.clear()
                    in_step = await self._step(replica, partial(step, paced=True))
                    if attachments:
                        await attachments.keep_up()
                    await stepped(replica, in_step)
                    if not self.stopping.is_set():
                        await asyncio.sleep(_REST_SECONDS)
                        with suppress(TimeoutError):
                            await asyncio.wait_for(self.changed.wait(), _POLL_SECONDS)
                await self.winding_up(remote)
                await replica.sync()
                in_step = await self._finish(replica, partial(step, paced=False))
                if attachments:
                    await attachments.finish()
                return in_step

    async def common_text(self, remote: Remote) -> str | None:
        """What the file and a new history both grew from, if that is known."""
        return None

    async def may_step(self) -> bool:
        """Whether what is at the file's path is to be taken for the file."""
        return True

    async def winding_up(self, remote: Remote) -> None:
        """All that the document has by now reaches the file, if `follow` ends in step."""

    async def _finish(self, replica: Replica, step: Callable[[], Awaitable[bool]]) -> bool:
        for _ in range(_LAST_TRIES):
            if await self._step(replica, step):
                return True
            if self._report.error:
                break
            await asyncio.sleep(_REST_SECONDS)
        return False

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
        report.set_unlinked(str(self.file.path) if self.file.is_unlinked() else None)
        await replica.show(report.presence)
        return in_step
