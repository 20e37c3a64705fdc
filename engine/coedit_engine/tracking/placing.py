"""Where changes are. A change is a mark whose `source` was written in place of its `content`.

It also holds the Yjs ids of its own words, which tells them from what people have typed among them.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

from coedit_engine.crdt.anchors import anchored_ids, make_anchor, resolve_anchor
from coedit_engine.crdt.document import Document
from coedit_engine.crdt.items import Range
from coedit_engine.crdt.layout import Layout
from coedit_engine.following.matching import context_of
from coedit_engine.marks import Mark, Settlement
from coedit_engine.text.diff import minimal_edits
from coedit_engine.text.spans import Span, joined
from coedit_engine.text.utf16 import Utf16Index, utf16_length

_QUOTED = 500  # characters
_MOST_COMPARED = 20_000


class Placed(NamedTuple):
    change: Mark
    span: Span
    own: Sequence[Span]  # its words, or the point of a deletion. Empty if it is outdated

    @property
    def is_void(self) -> bool:
        """It only added words, they are gone, and nobody has said anything of it."""
        change = self.change
        return self.span.start == self.span.end and not (change.content or change.replies)


@dataclass(frozen=True, slots=True)
class Picture:
    """A text with its ids."""

    text: str
    index: Utf16Index
    layout: Layout

    @classmethod
    def of(cls, document: Document) -> Self:
        """It holds until the document's next change."""
        return cls(document.text, document.index, document.layout())

    def place(self, change: Mark) -> Placed:
        found = change.anchor and resolve_anchor(self.layout, change.anchor)
        if found is None:  # it points into history that is lost
            return Placed(change, Span(0, 0), ())
        span = Span(*map(self.index.from_utf16, found))
        if change.off_branch:
            return Placed(change, span, ())
        if span.end - span.start == len(change.source) and self.text.startswith(
            change.source, span.start
        ):
            return Placed(change, span, (span,))
        own = self.visible(change.own)
        is_whole = "".join(self.text[start:end] for start, end in own) == change.source
        return Placed(change, span, own if is_whole else ())

    def visible(self, ids: Iterable[Range]) -> list[Span]:
        """What is left of these ids, in order."""
        offset = self.index.from_utf16
        found = (span for each in ids for span in self.layout.spans(*each))
        return joined(sorted(Span(offset(start), offset(end)) for start, end in found))

    def order(self, placed: Placed) -> tuple[int, ...]:
        """The key that sorts changes as the text has them, even deletions at one point."""
        change = placed.change
        if change.source or not change.anchor:
            return placed.span
        held = anchored_ids(change.anchor)
        rank = self.layout.rank(held[0][0], held[0][1]) if held else None
        return (*placed.span, *(rank or (-1,)), change.tie)


def anchored(document: Document, change: Mark, span: Span, own: Sequence[Span]) -> Mark:
    """The change, tied to the document's present text."""
    units, layout = document.index.to_utf16, document.layout()
    return replace(
        change,
        anchor=make_anchor(document, Span(units(span.start), units(span.end))),
        own=tuple(ids for start, end in own for ids in layout.ranges(units(start), units(end))),
        context=context_of(document.text, span),
        traces=(),
        lost_place=False,
        off_branch=False,
    )


def change_facts(change: Mark) -> dict[str, str]:
    """What its events say of it."""
    before, after = change.content[:_QUOTED], change.source[:_QUOTED]
    return {"changeId": change.id, "author": change.author.by, "before": before, "after": after}


def ended(change: Mark, settled: Settlement) -> Mark:
    """Nobody kept or reverted it. It is on record for the sake of its thread."""
    return replace(change, status="archived", settled=settled, traces=())


def erased(change: Mark) -> Mark:
    """An empty row, by which other servers and returning editors learn that it has gone."""
    return Mark(change.id, "change", change.author, change.created_at, "", "", status="deleted")


def with_own_ids(document: Document, change: Mark, utf16_spans: Sequence[Span]) -> Mark:
    """For a change that has followed its words to those spans, where they have other ids."""
    if sum(end - start for start, end in utf16_spans) != utf16_length(change.source):
        utf16_spans = _among_typing(document, change.source, utf16_spans[0])
        if not utf16_spans:
            return change
    ranges = document.layout().ranges
    return replace(change, own=tuple(ids for span in utf16_spans for ids in ranges(*span)))


def _among_typing(document: Document, words: str, utf16_span: Span) -> list[Span]:
    """Where the words are in that span. Empty unless it has them all, and only more besides."""
    start, end = map(document.index.from_utf16, utf16_span)
    if not 0 < len(words) < end - start <= _MOST_COMPARED:
        return []
    own, done = [], 0
    for edit in minimal_edits(words, document.text[start:end]):
        old, typed = words[edit.start : edit.end], edit.text
        head = next((at for at, letter in enumerate(old) if letter != typed[at : at + 1]), len(old))
        if len(typed) <= len(old) or not typed.endswith(old[head:]):
            return []
        size, done = edit.start + head - done, edit.start + head
        own.append(Span(start, start + size))
        start += size + len(typed) - len(old)
    units = document.index.to_utf16
    return [Span(units(first), units(last)) for first, last in (*own, (start, end)) if first < last]
