"""Places a mark whose words moved, or went and came back, before it was stored.

No tracker watched it meanwhile. So its sender tells what it saw, and the document as it was at
that revision tells those words from a lookalike that was there all along.
"""

from dataclasses import dataclass

from coedit_engine.crdt.anchors import anchored_ids, resolve_anchor
from coedit_engine.crdt.document import Document
from coedit_engine.following import matching
from coedit_engine.following.matching import CONTEXT
from coedit_engine.following.search import MOST_PLACES, find_one
from coedit_engine.marks import Anchor, Trace
from coedit_engine.ops import Range, Seen, position_bytes
from coedit_engine.text.spans import Span


@dataclass(frozen=True, slots=True)
class Latecomer:
    document: Document
    given: Range
    revision: int
    trace: Trace
    span: Span  # where its anchor is now
    places: list[int]  # where its words are now

    def place(self, past: Document | None) -> Span | None:
        """None for a point whose words are gone. `past` is None if the log does not reach it."""
        trace, was = self.trace, _span_in(past, self.given) if past else None
        start = self._returned(past, was) if past and was else self._unmistakable()
        if start is not None:
            return _at(trace, start)
        if trace.point is None or _reads_mostly(self.document.text, trace, self.span):
            return self.span
        return self.span if self._stands(past, was) else None

    def _returned(self, past: Document, was: Span) -> int | None:
        text, index, layout = self.document.text, self.document.index, self.document.layout()
        found = find_one(past.text, matching.passage_of(self.trace).text)
        trace = matching.with_twins(past.text, self.trace, found, _held(self.trace, was).start)

        def count_new(start: int, end: int) -> int:
            ids = layout.ranges(index.to_utf16(start), index.to_utf16(end))
            return sum(max(stop - max(first, past.clocks.get(by, 0)), 0) for by, first, stop in ids)

        start = matching.elsewhere(text, trace, self.places, count_new)
        if start is None and text[slice(*self.span)] != trace.words:
            return matching.in_place(text, trace, self.span, count_new)
        return start

    def _unmistakable(self) -> int | None:
        """With no past to compare with, only all of the context will do."""
        before, words, after, *_ = self.trace
        found = find_one(self.document.text, before + words + after)
        return found[0] + len(before) if len(found) == 1 else None

    def _stands(self, past: Document | None, was: Span | None) -> bool:
        """Whether most characters beside the point are still there, whatever came among them."""
        if past and was:
            start, end = _held(self.trace, was)
            utf16 = past.index.to_utf16
            ids = list(past.layout().ranges(utf16(max(start, 0)), utf16(min(end, len(past.text)))))
        else:
            anchor = _anchor(self.given)
            side = anchor.end if self.trace.point else anchor.start
            ids = anchored_ids(Anchor(side, side))
        spans = self.document.layout().spans
        standing = sum(end - start for each in ids for start, end in spans(*each))
        return 2 * standing > sum(end - start for _, start, end in ids)


def latecomer(document: Document, given: Range) -> Latecomer | None:
    """None if the range can be taken as it is, which is cheap to tell."""
    if given.seen is None or (span := _span_in(document, given)) is None:
        return None
    text, trace = document.text, _trace_of(given.seen)
    held = _held(trace, span)
    is_there = held.start >= 0 and text[held.start : held.end] == trace.words
    if not trace.words.strip() or (is_there and not matching.is_stranded(text, trace, held)):
        return None
    passage = matching.passage_of(trace)
    found = find_one(text, passage.text)
    places = matching.places_of(text, trace, passage, found) if len(found) < MOST_PLACES else []
    is_near = (
        trace.words in text[max(span.start - len(trace.words), 0) : span.end + len(trace.words)]
    )
    if not (found or is_near) and (trace.point is None or _reads_mostly(text, trace, span)):
        return None
    return Latecomer(document, given, given.seen.revision, trace, span, places)


def _trace_of(seen: Seen) -> Trace:
    around, start = seen.before + seen.words + seen.after, len(seen.before)
    if seen.words:
        return matching.trace_at(around, Span(start, start + len(seen.words)), seen.words)
    held = matching.hold_of(around, start)
    return matching.trace_at(around, held, around[held.start : held.end], start - held.start)


def _anchor(given: Range) -> Anchor:
    return Anchor(position_bytes(given.start), position_bytes(given.end))


def _span_in(document: Document, given: Range) -> Span | None:
    """The two ends of an empty range cross once something is typed between them."""
    start, end = _anchor(given)
    last, whole = (resolve_anchor(document, Anchor(each, end)) for each in (end, start))
    if last is None or whole is None:
        return None
    return Span(*map(document.index.from_utf16, (min(whole.start, last.end), last.end)))


def _held(trace: Trace, span: Span) -> Span:
    """Where the trace's words would be, for a mark at `span`. It may reach outside the text."""
    if trace.point is None:
        return span
    return Span(span.end - trace.point, span.end - trace.point + len(trace.words))


def _at(trace: Trace, start: int) -> Span:
    if trace.point is None:
        return Span(start, start + len(trace.words))
    return Span(start + trace.point, start + trace.point)


def _reads_mostly(text: str, trace: Trace, span: Span) -> bool:
    start, end = _held(trace, span)
    slack = CONTEXT // 4
    near = text[max(start - slack, 0) : end] if trace.point else text[start : end + slack]
    return matching.holds_most(near, trace.words)
