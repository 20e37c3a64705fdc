"""Log lines: JSON, or readable text on a terminal."""

import sys
from contextlib import suppress
from typing import Any, TextIO

import structlog

from coedit_collab.observe.listeners import Watcher

# Whoever is refused is told why, and the watchers still hear of it.
_REFUSALS = ("session refused", "mutation refused", "stale-epoch write dropped")


class Log:
    def __init__(self, stream: TextIO | None = None) -> None:
        self.watchers: list[Watcher] = []
        self.is_terse = False  # only warnings and errors are written, and no refusals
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
        if self.is_terse and (method == "info" or line["event"] in _REFUSALS):
            raise structlog.DropEvent
        return line
