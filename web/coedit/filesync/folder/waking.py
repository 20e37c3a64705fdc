"""Wakes a file's own sync when there is work for it, and lets it rest again."""

import asyncio
import os
import stat
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from coedit.filesync.attachments import past_references
from coedit.filesync.disk.file import DiskFile
from coedit.filesync.errors import Disconnected, FatalError, FileError, Unreachable
from coedit.filesync.folder.ledger import Entry
from coedit.filesync.folder.pairing import pair
from coedit.filesync.folder.restoring import common_text
from coedit.filesync.folder.state import Folder, bytes_of, digest_of, references_of
from coedit.filesync.folder.survey import Survey
from coedit.filesync.follower import Follower
from coedit.filesync.record import Record, StoredRecord
from coedit.filesync.references import Links
from coedit.filesync.remote import Remote
from coedit.filesync.replica import OutOfSync, Replica
from coedit.filesync.report import Report

LINGER_SECONDS = 5  # the next save is seldom far behind
_COMPANY_SECONDS = 90  # a tab in the background renews its presence only once a minute
_SURVEY_SECONDS = 2  # for the survey to pass a file
_MAX_STARTING = 6
_MAX_AWAKE = 48  # beside those that someone has open
_FIRST_RETRY_SECONDS, _LAST_RETRY_SECONDS = 0.5, 60


class _Listed(Follower):
    """A file of a folder. Another in its place is not read until the survey has passed it."""

    def __init__(
        self,
        folder: Folder,
        entry: Entry,
        record: Record,
        records: StoredRecord,
        report: Report,
        is_accepted: Callable[[int], bool],
    ) -> None:
        file = DiskFile(folder.root / entry.path)
        file.name = entry.path
        super().__init__(file, record, records, report)
        self.writer = writer_of(entry.path)
        self.revision = entry.revision
        self.has_begun = False
        self._entry = entry
        self._folder, self._place, self._is_accepted = folder, folder.root / entry.path, is_accepted

    async def common_text(self, remote: Remote) -> str | None:
        with remote.calling():
            return await common_text(self._folder, self._entry, self.record)

    async def may_step(self) -> bool:
        with suppress(OSError):
            found, place = self._place.lstat(), self._place
            if (
                stat.S_ISREG(found.st_mode)
                and os.path.realpath(place) == str(place) == str(self.file.path)
                and self._folder.is_here()
            ):
                is_own = found.st_ino == self.file.inode or self._is_accepted(found.st_ino)
                self.has_begun |= is_own
                return is_own
        return False

    async def winding_up(self, remote: Remote) -> None:
        granted = await remote.session(self.record.slug, self.record.owner_token)
        self.revision = granted["session"]["snapshotVersion"]


class _Awake:
    def __init__(self) -> None:
        self.task: asyncio.Task[None]
        self.follower: _Listed | None = None
        self.starting, self.ending, self.accompanied = True, False, False
        self.active_at = time.monotonic()
        self.expected_until = 0.0
        self.text: str | None = None

    def end(self) -> None:
        self.ending = True
        if self.follower is not None:
            self.follower.stop()


class Waking:
    """`look` asks for a survey of a path, and `doubt` for a look at the space's tree."""

    def __init__(
        self, folder: Folder, survey: Survey, look: Callable[[str], None], doubt: Callable[[], None]
    ) -> None:
        self._folder, self._survey, self._look, self._doubt = folder, survey, look, doubt
        self._awake: dict[str, _Awake] = {}
        self._wanted: dict[str, None] = {}  # in order
        self._held: set[str] = set()
        self._paused = False
        self._reports: dict[str, Report] = {}  # of those in trouble, which is told once
        self._retries: dict[str, tuple[float, asyncio.TimerHandle]] = {}
        self.watched = False  # the ledger's stamps have been those of the files in this process
        self.fault: BaseException | None = None

    @property
    def backlog(self) -> int:
        return len(self._wanted) + sum(awake.starting for awake in self._awake.values())

    @property
    def behind(self) -> list[str]:
        """The slugs that could not be brought in step."""
        return [*self._retries, *self._wanted]

    def __len__(self) -> int:
        return len(self._awake)

    def wake(self, slug: str, urgent: bool = False) -> None:
        awake = self._awake.get(slug)
        if awake is None or awake.ending:
            self._wanted = {slug: None} | self._wanted if urgent else self._wanted
            self._wanted[slug] = None
            self._fill()
        elif awake.follower is not None:
            awake.follower.changed.set()

    def is_retrying(self, slug: str) -> bool:
        return slug in self._retries

    def retry(self) -> None:
        for slug in list(self._retries):
            self.wake(slug)

    async def hold(self, slug: str) -> None:
        """It rests until `release`, so that its file and its record can be moved."""
        self._held.add(slug)
        if awake := self._awake.get(slug):
            self._wanted[slug] = None
            awake.end()
            await asyncio.wait([awake.task])

    def release(self) -> None:
        self._held.clear()
        self._paused = False
        self._fill()

    async def pause(self) -> None:
        """All rest until `release`."""
        self._paused = True
        for awake in self._awake.values():
            awake.end()
        while self._awake:
            await asyncio.wait([awake.task for awake in self._awake.values()])

    async def close(self) -> None:
        await self.pause()
        for _, timer in self._retries.values():
            timer.cancel()

    def _fill(self) -> None:
        entries, all_awake = self._folder.ledger.entries, self._awake.values()
        free = min(
            _MAX_STARTING - sum(awake.starting for awake in all_awake),
            _MAX_AWAKE - sum(not awake.accompanied for awake in all_awake),
        )
        for slug in list(self._wanted) if free > 0 and not self._paused else ():
            if slug in self._held or slug in self._awake:
                continue
            del self._wanted[slug]
            entry = entries.get(slug)
            if entry is None or entry.gone_at is not None or entry.alone:
                self._note_outcome(slug, in_step=True)
                continue
            awake = self._awake[slug] = _Awake()
            awake.task = asyncio.create_task(self._run(slug, entry, awake))
            if not (free := free - 1):
                break

    async def _run(self, slug: str, entry: Entry, awake: _Awake) -> None:
        folder, in_step = self._folder, False
        report = self._reports.pop(slug, None) or Report(entry.path, folder.say)
        try:
            in_step = await self._follow(slug, entry, awake, report)
        except OutOfSync:
            self._wanted[slug] = None
        except FileError as error:
            report.set_error(error)
        except (Disconnected, FatalError) as cause:
            self._doubt()  # it may have been deleted, or the server may be away
            if self._retries.get(slug, (0,))[0] > 1 and not isinstance(cause, Unreachable):
                folder.skip(entry.path, f"{entry.path} is not in step: {str(cause).rstrip('.')}.")
        except Exception as fault:
            self.fault = fault
        finally:
            del self._awake[slug]
            if awake.follower is not None:
                awake.follower.file.close()
        if report.error:
            self._reports[slug] = report
            folder.ledger.skipped[entry.path], folder.is_unstored = str(report.error), True
        elif in_step:
            folder.unskip(entry.path)
        self._note_outcome(slug, in_step)
        self._look(entry.path)
        self._fill()

    def _note_outcome(self, slug: str, in_step: bool) -> None:
        pause, timer = self._retries.pop(slug, (0, None))
        if timer is not None:
            timer.cancel()
        if not in_step:
            pause = min(max(2 * pause, _FIRST_RETRY_SECONDS), _LAST_RETRY_SECONDS)
            self._retries[slug] = (
                pause,
                asyncio.get_running_loop().call_later(pause, self.wake, slug),
            )

    async def _follow(self, slug: str, entry: Entry, awake: _Awake, report: Report) -> bool:
        folder = self._folder
        records = folder.kept.record(slug)
        record = await asyncio.to_thread(records.load) or await pair(folder, slug, entry.path)
        record.owner_token = record.file_token = folder.ledger.owner_token
        if record.links is None:  # it was opened alone until now
            record.links = await past_references(
                folder.remote, record, writer_of(entry.path), Links()
            )
        follower = _Listed(folder, entry, record, records, report, partial(self._is_accepted, slug))
        if entry.stamp and digest_of(known := bytes_of(record)) == entry.digest:
            record.modified = max(record.modified or 0, entry.stamp.modified)
            if self.watched:
                follower.file.remember(known, entry.stamp.inode)
        awake.follower = follower
        if awake.ending:
            follower.stop()
        try:
            stepped = partial(self._stepped, entry, awake, report)
            if in_step := await follower.follow(folder.remote, stepped):
                entry.revision, entry.restored_as = follower.revision, None
        finally:
            awake.ending, awake.text = True, None
            await self._note_text(entry, awake)
        return in_step

    def _is_accepted(self, slug: str, inode: int) -> bool:
        entry = self._folder.ledger.entries[slug]
        if any(
            each and each.inode == inode for each in (entry.stamp, self._survey.accepted.get(slug))
        ):
            return True
        self._look(entry.path)
        return False

    async def _stepped(
        self, entry: Entry, awake: _Awake, report: Report, replica: Replica, in_step: bool
    ) -> None:
        assert awake.follower is not None
        await self._note_text(entry, awake)
        quiet = time.monotonic() - awake.active_at
        awake.starting &= not awake.follower.has_begun and quiet < _SURVEY_SECONDS
        awake.accompanied = replica.has_company
        if awake.accompanied:
            awake.expected_until = time.monotonic() + _COMPANY_SECONDS
        is_stuck = report.error is not None and report.error.cause != "busy"
        is_quiet = quiet > LINGER_SECONDS and not awake.starting
        is_crowded = len(self._wanted) > len(self._held)
        may_rest = is_quiet if report.error is None else is_stuck or (is_quiet and is_crowded)
        is_expected = time.monotonic() < awake.expected_until and not is_crowded
        is_needed = awake.accompanied or is_expected or awake.follower.file.is_watching
        if not is_needed and (may_rest or (in_step and is_crowded)):
            awake.end()
        self._fill()

    async def _note_text(self, entry: Entry, awake: _Awake) -> None:
        assert awake.follower is not None
        folder, record = self._folder, awake.follower.record
        if record.text is awake.text:
            return
        awake.text, awake.active_at = record.text, time.monotonic()
        entry.digest, folder.is_unstored = digest_of(bytes_of(record)), True
        references = await asyncio.to_thread(references_of, record)
        if references != (entry.references, entry.typed):
            entry.references, entry.typed = references
            folder.references_version += 1
        self._look(entry.path)


def writer_of(path: str) -> str:
    """Saves are credited to the file's name."""
    return path.rpartition("/")[2][:190]
