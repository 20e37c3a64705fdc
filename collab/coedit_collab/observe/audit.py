"""Writes the audit rows that have no commit to join. They wait here while the store is away."""

import asyncio
from collections import OrderedDict, deque
from itertools import islice

from coedit_collab.observe.log import Log
from coedit_collab.records import AuditEntry
from coedit_collab.store.changes import audit_row
from coedit_collab.store.database import Busy, Database
from coedit_engine.errors import Refusal

_MAX_WAITING = 10_000
_ROWS_AT_ONCE = 500
_REPEAT_MS = 10 * 60 * 1000


class AuditWriter:
    def __init__(self, database: Database, log: Log) -> None:
        self._log = log
        self._database = database
        self._waiting: deque[AuditEntry] = deque()
        self._lost = 0
        self._recent: OrderedDict[AuditEntry, int] = OrderedDict()  # oldest first, with its time
        self._writer: asyncio.Task[None] | None = None

    def is_repeat(self, entry: AuditEntry) -> bool:
        """For a refusal that a client asks about again and again, until it is let in."""
        recent, same = self._recent, entry._replace(at=0)
        while recent and (
            len(recent) > _MAX_WAITING or next(iter(recent.values())) < entry.at - _REPEAT_MS
        ):
            recent.popitem(last=False)
        repeat = same in recent
        recent.setdefault(same, entry.at)
        return repeat

    def add(self, entry: AuditEntry) -> None:
        if len(self._waiting) >= _MAX_WAITING:
            self._lost += 1
            return
        self._waiting.append(entry)
        if self._writer is None:
            self._writer = asyncio.create_task(self._write_waiting())

    async def flush(self, timeout: float) -> None:
        if self._writer is not None:
            await asyncio.wait([self._writer], timeout=timeout)

    async def close(self) -> None:
        if self._writer is not None and self._writer.cancelled():  # as a closing loop does
            self._writer = asyncio.create_task(self._write_waiting())
        await self.flush(2)
        if self._writer is not None:
            self._writer.cancel()
            self._log.log("error", "audit rows lost", None, count=len(self._waiting) + self._lost)

    async def _write_waiting(self) -> None:
        at_once = _ROWS_AT_ONCE
        while self._waiting:
            rows = [audit_row(entry) for entry in islice(self._waiting, at_once)]
            try:
                await self._database.execute(rows, 1)
            except (Busy, Refusal):
                await asyncio.sleep(1 if self._database.write_fault else 0.1)
                continue
            except Exception as error:
                if len(rows) > 1:  # a row that can never be written must not stop the rest
                    at_once = len(rows) // 2
                    continue
                self._log.log("error", "internal error", self._waiting[0].slug, exc_info=error)
                self._lost += 1
                at_once = _ROWS_AT_ONCE
            for _ in rows:
                self._waiting.popleft()
        if self._lost:
            self._log.log("error", "audit rows lost", None, count=self._lost)
        self._writer, self._lost = None, 0
