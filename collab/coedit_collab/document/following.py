"""Works out where marks go. Only a paste before a cut, or a late mark, needs the store."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable

from coedit_collab.document.past import documents_at
from coedit_collab.document.state import DocumentState
from coedit_collab.pacing import in_steps, unhurried
from coedit_collab.store.database import Reader
from coedit_collab.store.queries import read_revision_after
from coedit_engine.following.latecomers import Latecomer, latecomer
from coedit_engine.following.tracker import Copied, Move, Outcome, Tracker
from coedit_engine.ops import Range
from coedit_engine.text.spans import Span

_COPY_MS = 10 * 60 * 1000  # a copy that is older is a passage in its own right
_MOST_BASES = 50


async def moves_of(
    state: DocumentState, tracker: Tracker, reader: Reader, now: int, is_decision: bool
) -> list[Move]:
    outcome = Outcome()
    await in_steps(tracker.settle(outcome, is_decision))
    if outcome.copied:
        head = state.head
        recent = await read_revision_after(reader, head.slug, now - _COPY_MS)
        oldest = max(head.revision if recent is None else recent - 1, head.run_revision)
        by_base = _by_base(outcome.copied, oldest)
        async for base, past in documents_at(reader, head, sorted(by_base)):
            await in_steps(tracker.follow_copies(by_base[base], past, outcome))
    return list(outcome.moves.values())


async def strayed_ranges(
    state: DocumentState, ranges: Iterable[Range], reader: Reader
) -> dict[Range, Span | None]:
    """Where the words are that have left these ranges since their senders saw them."""
    head, by_revision = state.head, defaultdict[int, list[Latecomer]](list)
    async for given in unhurried(ranges):
        if late := latecomer(state.document, given):
            by_revision[late.revision].append(late)
    if not by_revision:
        return {}
    await state.lay_out()
    found = {}
    known = sorted(each for each in by_revision if head.run_revision <= each <= head.revision)
    if known:
        async for revision, past in documents_at(reader, head, known[-_MOST_BASES:]):
            async for late in unhurried(by_revision.pop(revision)):
                found[late.given] = late.place(past)
    async for late in unhurried(each for rest in by_revision.values() for each in rest):
        found[late.given] = late.place(None)
    return found


def _by_base(copied: list[Copied], oldest: int) -> dict[int, list[Copied]]:
    """Each under a revision after which text is new to it. A later one errs on the safe side."""
    exact = [max(each.mark.placed_in, oldest) for each in copied]
    bases = sorted(set(exact), reverse=True)
    bases = sorted(bases[:: len(bases) // _MOST_BASES + 1])
    by_base = defaultdict(list)
    for base, each in zip(exact, copied, strict=True):
        by_base[bases[bisect_left(bases, base)]].append(each)
    return by_base
