"""A document as of one commit. It never changes, so replies are built from it with no lease."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Generic, TypeVar

from coedit_collab.pacing import unhurried
from coedit_collab.records import Head, Json
from coedit_engine.crdt.anchors import resolve_anchor
from coedit_engine.crdt.layout import Layout
from coedit_engine.marks import Mark
from coedit_engine.streams import Stream
from coedit_engine.text.lines import Lines
from coedit_engine.text.spans import Span
from coedit_engine.text.utf16 import Utf16Index

T = TypeVar("T")
Builder = Callable[["View"], Awaitable[T]]


_REST_PER_WORK = 5
_LONGEST_REST_SECONDS = 1
_QUIET_SECONDS = 0.1  # with no newer view, after which a burst counts as over


@dataclass(slots=True)
class Listed:
    """A mark's JSON as it was last listed. Only `placed` depends on the text."""

    mark: Mark
    fixed: bytes
    text_revision: int = -1
    placed: bytes = b""


@dataclass(slots=True)
class Shared:
    """What all the views of one loaded document have in common."""

    listed: dict[str, Listed] = field(default_factory=dict)
    builds: dict[tuple[object, int, int], "_Build[Any]"] = field(default_factory=dict)


@dataclass(frozen=True, eq=False)
class View:
    head: Head
    text: str
    index: Utf16Index
    layout: Layout | None  # left out when there is nothing to look up
    marks: tuple[Mark, ...]
    agents: list[tuple[int, Json]]
    damaged: bool
    shared: Shared
    changes: tuple[Mark, ...] = ()
    tracking: bool = False
    streams: tuple[Stream, ...] = ()
    access: int = 0  # of its space

    @cached_property
    def lines(self) -> Lines:
        return Lines(self.text)

    def span_of(self, mark: Mark) -> Span | None:
        """Where it is, in code points."""
        if not (mark.anchor and self.layout and (span := resolve_anchor(self.layout, mark.anchor))):
            return None
        return Span(self.index.from_utf16(span.start), self.index.from_utf16(span.end))

    async def placed(
        self, marks: Iterable[Mark] | None = None
    ) -> AsyncIterator[tuple[Mark, Span | None]]:
        async for mark in unhurried(self.marks if marks is None else marks):
            yield mark, self.span_of(mark)

    async def build(self, builder: Builder[T]) -> tuple["View", T]:
        """What the builder makes of this view or a later one, and which view that was.

        All who wait together get one result, which none of them may change. A later view is never
        from another access epoch, so it shows nothing that this one's reader may not see.
        """
        builds, key = self.shared.builds, (builder, self.head.epoch, self.access)
        build: _Build[T] = builds.setdefault(key, _Build(self))
        build.newest = max(build.newest, self, key=_age)
        build.waiting += 1
        try:
            async with build.turn:
                if build.done is None or _age(build.done[0]) < _age(self):
                    await build.run(builder)
                assert build.done is not None
                return build.done
        finally:
            build.waiting -= 1
            if not build.waiting:
                del builds[key]


class _Build(Generic[T]):
    def __init__(self, newest: View) -> None:
        self.newest = newest
        self.done: tuple[View, T] | None = None
        self.waiting = 0
        self.turn = asyncio.Lock()
        self._rest_until = 0.0

    async def run(self, builder: Builder[T]) -> None:
        """In a burst it rests between builds, so that writes come first and more share one."""
        clock = asyncio.get_running_loop().time
        view = None
        while view is not self.newest and clock() < self._rest_until:
            view = self.newest
            await asyncio.sleep(min(self._rest_until - clock(), _QUIET_SECONDS))
        view, began = self.newest, clock()
        self.done = view, await builder(view)
        self._rest_until = clock() + min(_REST_PER_WORK * (clock() - began), _LONGEST_REST_SECONDS)


def _age(view: View) -> tuple[int, int]:
    return view.head.revision, view.head.last_event
