"""What a hub tells the operator: log lines, the audit trail, and anything that watches it."""

import asyncio
import sys
from collections import OrderedDict, deque
from collections.abc import Callable
from contextlib import suppress
from itertools import islice
from typing import TYPE_CHECKING, Any, TextIO

import structlog

from coedit_collab.records import AuditEntry, Json, Link
from coedit_collab.store.commits import audit_statement
from coedit_collab.store.database import Busy, Database
from coedit_engine.errors import RateLimited, Refusal

if TYPE_CHECKING:
    from coedit_collab.document.batch import Batch


class Watcher:
    """Told what a hub does, on the event loop. It must be quick and must not raise."""

    def logged(self, line: Json) -> None:
        """A log line, with `event`, `level`, `timestamp` and `slug`."""

    def refused(self, code: str) -> None:
        """A request or a connection was refused."""

    def stale_write_dropped(self) -> None:
        """Called for each one, whereas the log line is debounced."""

    def committed(self, batch: "Batch") -> None:
        """A batch is durable and published."""

    def presence_changed(self, slug: str, update: bytes, link_of: Callable[[int], str]) -> None:
        """Connections to this server changed their presence. `link_of` takes a client id."""


def _facts(refusal: Refusal) -> Json:
    """Those that say what to change. The others may quote the document."""
    return {
        name: refusal.facts[name] for name in ("fault", "limit", "rule") if name in refusal.facts
    }


class Journal:
    _MAX_WAITING = 10_000
    _ROWS_AT_ONCE = 500
    _REPEAT_MS = 10 * 60 * 1000

    def __init__(self, database: Database, stream: TextIO | None = None) -> None:
        self.watchers: list[Watcher] = []
        self._database = database
        self._waiting: deque[AuditEntry] = deque()
        self._lost = 0
        self._recent: OrderedDict[AuditEntry, int] = OrderedDict()  # oldest first, with its time
        self._writer: asyncio.Task[None] | None = None
        stream = stream or sys.stderr
        last: list[Any] = [
            structlog.processors.format_exc_info,
            structlog.processors.JSONRenderer(),
        ]
        if stream.isatty():
            # The plain formatter, because a richer one would print locals, and so secrets.
            plain = structlog.dev.plain_traceback
            last = [structlog.dev.ConsoleRenderer(exception_formatter=plain, repr_native_str=True)]
        stamp = structlog.processors.TimeStamper("iso")
        self._logger = structlog.wrap_logger(
            structlog.WriteLogger(stream),
            [structlog.processors.add_log_level, stamp, self._tell_watchers, *last],
        ).bind()

    def log(self, level: str, event: str, slug: str | None, **fields: Any) -> None:
        """Never give it a token or a document's text."""
        # A full disk under the log must not stop the refusal that it is about.
        with suppress(OSError):
            getattr(self._logger, level)(event, slug=slug, **fields)

    def _tell_watchers(self, logger: object, method: str, line: Any) -> Any:
        for watcher in self.watchers:
            watcher.logged({key: value for key, value in line.items() if key != "exc_info"})
        return line

    def log_refusal(self, entry: AuditEntry, **more: Any) -> None:
        fields = {"code": entry.code, "action": entry.action, "actor": entry.actor}
        if entry.cause:
            more["cause"] = entry.cause
        self.log("warning", "mutation refused", entry.slug, **fields, link=entry.link, **more)
        self.count_refusal(entry.code or "")

    def log_refused_request(self, entry: AuditEntry, refusal: Refusal, link: Link | None) -> None:
        """People know a named link by its own name, whatever its caller claims."""
        named = {"linkName": link.name} if link and link.name not in (None, entry.actor) else {}
        self.log_refusal(entry, **named, **_facts(refusal))

    def log_refusal_without_document(
        self, refusal: Refusal, action: str, actor: str | None
    ) -> None:
        """It names no slug, since a name that is no document may be a token in the wrong place."""
        if not isinstance(refusal, RateLimited):
            fields = {"code": refusal.code, "action": action, "actor": actor}
            self.log("warning", "mutation refused", None, **fields, **_facts(refusal))
            self.count_refusal(refusal.code)

    def count_refusal(self, code: str) -> None:
        """Alone, it is for refusals that come in floods."""
        for watcher in self.watchers:
            watcher.refused(code)

    def is_repeat(self, entry: AuditEntry) -> bool:
        """For a refusal that a client asks about again and again, until it is let in."""
        recent, same = self._recent, entry._replace(at=0)
        while recent and (
            len(recent) > self._MAX_WAITING
            or next(iter(recent.values())) < entry.at - self._REPEAT_MS
        ):
            recent.popitem(last=False)
        repeat = same in recent
        recent.setdefault(same, entry.at)
        return repeat

    def audit(self, entry: AuditEntry) -> None:
        """For rows that have no commit to join. They wait here while the store is away."""
        if len(self._waiting) >= self._MAX_WAITING:
            self._lost += 1
            return
        self._waiting.append(entry)
        if self._writer is None:
            self._writer = asyncio.create_task(self._write_waiting())

    async def flush(self, timeout: float) -> None:
        if self._writer is not None:
            await asyncio.wait([self._writer], timeout=timeout)

    async def close(self) -> None:
        await self.flush(2)
        if self._writer is not None:
            self._writer.cancel()
            self.log("error", "audit rows lost", None, count=len(self._waiting) + self._lost)

    async def _write_waiting(self) -> None:
        at_once = self._ROWS_AT_ONCE
        while self._waiting:
            statements = [audit_statement(entry) for entry in islice(self._waiting, at_once)]
            try:
                await self._database.execute(statements, 1)
            except (Busy, Refusal):
                await asyncio.sleep(1 if self._database.write_fault else 0.1)
                continue
            except Exception as error:
                if len(statements) > 1:  # a row that can never be written must not stop the rest
                    at_once = len(statements) // 2
                    continue
                self.log("error", "internal error", self._waiting[0].slug, exc_info=error)
                self._lost += 1
                at_once = self._ROWS_AT_ONCE
            for _ in statements:
                self._waiting.popleft()
        if self._lost:
            self.log("error", "audit rows lost", None, count=self._lost)
        self._writer, self._lost = None, 0
