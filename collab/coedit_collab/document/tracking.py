"""What one write does to the tracked changes. It goes by Yjs ids, so sockets and ops are alike."""

import asyncio
from collections.abc import Callable, Iterable, Set
from typing import TypeVar

from coedit_collab.document.state import DocumentState
from coedit_collab.pacing import unhurried
from coedit_engine.crdt.items import Range
from coedit_engine.marks import Mark
from coedit_engine.text.spans import Edit, Span
from coedit_engine.tracking.folding import Folded, Writer, edits_between, fold, undone
from coedit_engine.tracking.placing import Picture, Placed
from coedit_engine.tracking.rejoining import rejoined

T = TypeVar("T")
_INLINE_PARTS = 100
_INLINE_CHARACTERS = 200_000


async def place_all(picture: Picture, changes: Iterable[Mark]) -> list[Placed]:
    """In the order of the text."""
    placed = [picture.place(change) async for change in unhurried(changes)]
    keys = {each.change.id: picture.order(each) async for each in unhurried(placed)}
    return sorted(placed, key=lambda each: keys[each.change.id])


async def placed_changes(state: DocumentState) -> list[Placed]:
    if not state.changes:
        return []
    await state.lay_out()
    return await place_all(Picture.of(state.document), state.changes.values())


async def rejoin_moves(state: DocumentState, arrived: Set[str], writer: Writer) -> Folded:
    placed, text = await placed_changes(state), state.text
    is_small = len(placed) < _INLINE_PARTS and len(text) < _INLINE_CHARACTERS
    return await _run(lambda: rejoined(text, placed, arrived, writer), is_small)


class Recording:
    """Make it before the write changes the text, with the document laid out."""

    def __init__(self, state: DocumentState) -> None:
        document = state.document
        self._state = state
        self._old = Picture(document.text, document.index, document.frozen_layout())
        self._clocks = dict(document.clocks)
        self.deleted: list[Range] = []  # it may name ids that were deleted before, or are new

    async def outcome(self, writer: Writer | None) -> Folded:
        """With no writer it makes no changes, and only ends those that it has taken back."""
        old, edits = self._old, await self._edits()
        placed = await place_all(old, self._state.changes.values()) if edits else []
        is_small = len(edits) + len(placed) < _INLINE_PARTS and len(old.text) < _INLINE_CHARACTERS
        if writer is None:
            return Folded(gone=await _run(lambda: undone(old.text, edits, placed), is_small))
        return await _run(lambda: fold(old.text, edits, placed, writer), is_small)

    async def _edits(self) -> list[Edit]:
        await self._state.lay_out()
        document, known = self._state.document, self._clocks
        deleted: list[Span] = []
        async for ids in unhurried(self.deleted):
            deleted += self._old.visible([ids])
        added = ((client, known.get(client, 0), end) for client, end in document.clocks.items())
        return edits_between(sorted(deleted), document.text, Picture.of(document).visible(added))


async def _run(work: Callable[[], T], is_small: bool) -> T:
    return work() if is_small else await asyncio.to_thread(work)
