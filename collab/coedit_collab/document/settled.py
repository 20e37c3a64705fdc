"""Settled marks are in the store alone. This is how a write gets at them, and adds to them."""

from collections import ChainMap
from collections.abc import Iterable, Sequence, Set
from dataclasses import replace

from coedit_collab.document.batch import Batch
from coedit_collab.document.views import settled_order
from coedit_collab.pacing import unhurried
from coedit_collab.store.record import read_settled
from coedit_engine.errors import InvalidRequest, TooLarge
from coedit_engine.limits import Limits
from coedit_engine.marks import Mark

_STORED_PER_BYTE = 8  # JSON writes a byte in up to six characters, and adds names
_READ_AT_ONCE = 25
_MOST_PARTS = 20_000  # each is a parameter of one query


async def find_settled(batch: Batch, ids: Set[str], limits: Limits) -> dict[str, Mark]:
    """Those of them that the state lacks, each with the other parts of its group or move."""
    found = await _read(batch, ids, limits)
    firsts = {mark.group: mark for mark in found.values() if mark.group}
    others = {part for mark in firsts.values() for part in mark.part_ids} - found.keys()
    if len(others) > _MOST_PARTS:
        message = f"These groups have more than {_MOST_PARTS:,} parts in all. Send fewer at once."
        raise InvalidRequest(message, field="operations")
    return found | await _read(batch, others | other_halves(found.values()) - found.keys(), limits)


def other_halves(marks: Iterable[Mark]) -> set[str]:
    return {mark.applied.other_half for mark in marks if mark.applied} - {""}


async def find_marks(batch: Batch, ids: Sequence[str]) -> list[Mark]:
    """Open or settled, however large. Those that have been deleted are left out."""
    settled: dict[str, Mark] = {}
    for start in range(0, len(ids), _READ_AT_ONCE):
        settled |= await _read(batch, set(ids[start : start + _READ_AT_ONCE]), None)
    found = ChainMap(batch.state.marks, batch.state.changes, settled)
    marks = (found.get(mark_id) for mark_id in dict.fromkeys(ids))
    return [mark for mark in marks if mark and mark.status != "deleted"]


async def _read(batch: Batch, ids: Set[str], limits: Limits | None) -> dict[str, Mark]:
    """A read would not show what this batch has done."""
    ids = ids - batch.state.marks.keys() - batch.state.changes.keys()
    fresh = {mark_id: batch.marks[mark_id] for mark_id in ids if mark_id in batch.marks}
    slug, most = batch.state.head.slug, limits.max_marks_bytes if limits else 0
    room = _STORED_PER_BYTE * most if limits else None
    stored = await read_settled(batch.reader, slug, ids - fresh.keys(), room)
    if stored is None:
        raise TooLarge("The size of the marks that one batch changes", "max_marks_bytes", most)
    return stored | fresh


async def archive_resolved(batch: Batch, limits: Limits) -> None:
    """No limit refuses a resolved comment, so the oldest must leave a state that has too many."""
    state, most = batch.state, limits.max_marks_bytes
    if state.resolved_bytes <= most:
        return
    resolved = sorted((mark for mark in state.marks.values() if mark.resolved), key=settled_order)
    async for mark in unhurried(resolved):
        if state.resolved_bytes <= most - most // 16:  # with room, so that this is seldom done
            break
        batch.put_mark(replace(mark, status="archived"))
