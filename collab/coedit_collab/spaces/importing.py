"""Adds many files to a space, a few in each write so that others get their turn between."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from hashlib import sha256
from typing import NamedTuple

from coedit_collab.actions.creation import NewDocument, check_new
from coedit_collab.pacing import unhurried
from coedit_collab.records import Json
from coedit_collab.rooms.hub import Hub
from coedit_collab.rooms.mutation import Intent
from coedit_collab.spaces import tree
from coedit_collab.spaces.files import Staging, staging
from coedit_collab.spaces.writing import SpaceTurn, write_space
from coedit_engine.errors import InvalidRequest, OutcomeUnknown, PathTaken, Refusal, TooLarge
from coedit_engine.text.files import decode_file
from coedit_engine.text.tree import is_markdown

_ENTRIES_AT_ONCE = 32
_TEXT_AT_ONCE = 512 * 1024
_ITS_OWN_FAULTS = (InvalidRequest, PathTaken, TooLarge)


class Incoming(NamedTuple):
    path: str
    read: Callable[[], bytes]  # it runs on a thread, and raises a refusal if it cannot


class _Ready(NamedTuple):
    path: str
    document: NewDocument | None
    sha256: str = ""
    size: int = 0


class Import:
    def __init__(self, hub: Hub, intent: Intent, title_of: Callable[[str, str], str]) -> None:
        """`title_of` takes a text and its path."""
        self._hub, self._intent, self._title_of = hub, intent, title_of
        self._added: list[str] = []
        self._skipped: list[Json] = []

    def skip(self, path: str, refusal: Refusal) -> None:
        error = refusal.message.replace(" Nothing was written.", "")
        self._skipped.append({"path": path, "code": refusal.code, "error": error})

    async def run(self, incoming: list[Incoming]) -> Json:
        """It overwrites nothing. Once a part has landed, a fault is told as the rest's skipping."""
        hub, intent = self._hub, self._intent
        # Files go first, so that each document finds those that it shows.
        incoming = sorted(incoming, key=lambda each: (is_markdown(each.path), each.path))
        try:
            async with staging(hub, intent.slug) as staged:
                async for some in self._parts(incoming, staged):
                    step = partial(self._add, some=some, staged=staged)
                    await write_space(hub, replace(intent, idempotency=None), step)
        except Refusal as refusal:
            if not self._added or isinstance(refusal, OutcomeUnknown):
                raise
            done = {*self._added, *(each["path"] for each in self._skipped)}
            for each in incoming:
                if each.path not in done:
                    self.skip(each.path, refusal)
            return self._result()
        if intent.idempotency:
            with suppress(Refusal):  # all has landed, and only the receipt has not
                return await write_space(hub, intent, self._conclude)
        return self._result()

    def _result(self) -> Json:
        return {"added": sorted(self._added), "skipped": self._skipped}

    async def _conclude(self, turn: SpaceTurn) -> Json:
        return self._result()

    async def _parts(
        self, incoming: list[Incoming], staged: Staging
    ) -> AsyncIterator[list[_Ready]]:
        some: list[_Ready] = []
        for each in incoming:
            try:
                ready, data = await asyncio.to_thread(self._prepare, each)
            except _ITS_OWN_FAULTS as refusal:
                self.skip(each.path, refusal)
                continue
            is_full = len(some) >= _ENTRIES_AT_ONCE or _text_in(some) >= _TEXT_AT_ONCE
            if some and (is_full or bool(ready.document) != bool(some[0].document)):
                yield some
                some = []
            if ready.document is None:
                await staged.add(ready.sha256, data)
            some.append(ready)
        if some:
            yield some

    def _prepare(self, incoming: Incoming) -> tuple[_Ready, bytes]:
        path, data = incoming.path, incoming.read()
        if not is_markdown(path):
            return _Ready(path, None, sha256(data).hexdigest(), len(data)), data
        text, file_format = decode_file(data)
        new = NewDocument(text, file_format, self._title_of(text, path), "")
        check_new(new, self._hub.config.limits)
        return _Ready(path, new), b""

    async def _add(self, turn: SpaceTurn, some: list[_Ready], staged: Staging) -> Json:
        names, size = await tree.names_near(turn, [each.path for each in some]), 0
        usage = await tree.usage_of(turn)
        async for path, document, digest, its_size in unhurried(some):
            try:
                usage.require_room(len(turn.targets) + 1, its_size and size + its_size)
                names.take(path)
            except _ITS_OWN_FAULTS as refusal:
                turn.afterwards.append(partial(self.skip, path, refusal))
                continue
            if document:
                by, kind, _ = turn.author
                await tree.add_document(turn, path, replace(document, by=by, by_kind=kind))
            else:
                tree.add_entry(turn, path, None, digest, its_size)
                staged.use(turn, digest)
            size += its_size
            turn.targets.append(path)
        turn.afterwards.append(partial(self._added.extend, turn.targets))
        return {}


def _text_in(some: list[_Ready]) -> int:
    return sum(len(each.document.text) for each in some if each.document)
