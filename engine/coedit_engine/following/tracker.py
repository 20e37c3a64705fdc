"""Follows one document's marks through its writes.

A write calls `before` ahead of each change of the text, tells what it added, and ends with
`settle`. All that must last is in the marks' traces, so a tracker can be made anew at any time.
The methods that yield work in short steps, between which the document must not change.
"""

from collections.abc import Generator, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import takewhile
from typing import NamedTuple

from coedit_engine.crdt.anchors import anchored_ids, make_anchor, resolve_anchor
from coedit_engine.crdt.document import Document
from coedit_engine.crdt.items import Range
from coedit_engine.crdt.updates import Update
from coedit_engine.following import matching
from coedit_engine.following.arrivals import Arrivals, locate_arrivals
from coedit_engine.following.keys import KeyFilter
from coedit_engine.following.matching import CONTEXT, Passage, holds_most, is_remnant
from coedit_engine.following.reworded import find_reworded
from coedit_engine.following.search import MOST_PLACES, find_all
from coedit_engine.following.watchlist import Watchlist
from coedit_engine.marks import Anchor, Mark, Trace
from coedit_engine.text.lines import line_end, line_start
from coedit_engine.text.spans import Span

_KEY_UNITS = 2  # what one Backspace deletes
_MOST_GROWTH = 1000  # characters beyond twice its source, past which a mark's text is not kept


class Move(NamedTuple):
    """A mark to store. Without a span it keeps its anchor."""

    mark: Mark
    utf16_span: Span | None = None


class Copied(NamedTuple):
    """A mark whose words were deleted while a copy of them stood elsewhere."""

    mark: Mark
    trace: Trace
    places: Sequence[int]


@dataclass(slots=True)
class Outcome:
    moves: dict[str, Move] = field(default_factory=dict)
    copied: list[Copied] = field(default_factory=list)


class _Touch(NamedTuple):
    """A mark as it was before the write in hand deleted some of its words."""

    words: str
    anchor: Anchor
    by_key: bool
    traces: list[Trace]
    text: str  # all of it, and where the words were in it
    start: int
    line: Anchor | None  # of a tracked deletion within one


class Tracker:
    def __init__(self, document: Document, marks: Mapping[str, Mark]) -> None:
        self._document, self._marks = document, marks
        self._watched = Watchlist()
        self._margins = Watchlist()  # the context of marks, which a diff may take from them
        self._unwatched: set[str] = set()
        self._sought: dict[str, list[tuple[Trace, Passage]]] = {}
        self._keys = KeyFilter(self._sought)
        self._touched: dict[str, _Touch] = {}
        self._added: list[Range] = []
        for mark in marks.values():
            self.note(mark, None)

    @property
    def is_seeking(self) -> bool:
        """Whether any mark has lost words. If none has, keys that only insert need no call."""
        return bool(self._sought or self._touched)

    @property
    def is_due(self) -> bool:
        return bool(self._touched or self._added)

    def note(self, mark: Mark, was: Mark | None) -> None:
        """Call it whenever a mark is stored."""
        is_kept = mark.status == "pending" and mark.anchor is not None
        if was and is_kept and (was.anchor, was.traces) == (mark.anchor, mark.traces):
            return
        self._unwatch(mark.id)
        self._touched.pop(mark.id, None)
        if self._sought.pop(mark.id, None) or mark.traces:
            self._keys.note_change()
        if not is_kept:
            self._unwatched.remove(mark.id)
        elif mark.traces:
            self._sought[mark.id] = _sought_for(mark)

    def _unwatch(self, mark_id: str) -> None:
        self._watched.remove(mark_id)
        self._margins.remove(mark_id)
        self._keys.places.remove(mark_id)
        self._unwatched.add(mark_id)

    # Before a change

    def must_look(self, update: Update, typing: bool) -> bool:
        """Whether `before` has anything to do."""
        if update.deletes:
            return bool(self._marks)
        return bool(self._unwatched and update.sections and (self._sought or not typing))

    def before(self, deleted: Sequence[Range]) -> Iterator[None]:
        """Notes the words of the marks that these ids are part of, while they can be read."""
        touched: set[str] = set()
        if self._unwatched:
            yield from self._document.laying_out()
        unwatched, self._unwatched = self._unwatched, set()
        for mark_id in unwatched:
            if self._watch(self._marks[mark_id]):
                touched.add(mark_id)
            yield
        by_key = sum(end - start for _, start, end in deleted) <= _KEY_UNITS
        for ids in deleted:
            touched.update(self._watched.on(*ids), () if by_key else self._margins.on(*ids))
            yield
        if touched := touched - self._touched.keys():
            yield from self._document.laying_out()
            yield from self._touch(touched, by_key)

    def _watch(self, mark: Mark) -> bool:
        """Returns whether it has lost words with no trace of them, as in an earlier release."""
        if (held := self._held(mark)) is None:
            return False
        self._watched.add(mark.id, self._ids(mark, held))
        text = self._document.text
        if mark.source and held.end - held.start == len(mark.source):
            wide = Span(max(held.start - CONTEXT, 0), min(held.end + CONTEXT, len(text)))
            self._margins.add(mark.id, self._ids(mark, wide))
        if mark.traces and mark.anchor:
            around = Span(max(held.start - 1, 0), min(held.end + 1, len(text)))
            self._keys.places.add(mark.id, [*self._ids(mark, around), *anchored_ids(mark.anchor)])
        return not (
            mark.traces
            or _is_overgrown(mark, held)
            or is_remnant(mark.source, text[held.start : held.end])
        )

    def _touch(self, mark_ids: Iterable[str], by_key: bool) -> Iterator[None]:
        text = self._document.text
        uncounted: list[tuple[list[Trace], Trace, str, int | None]] = []
        for mark in map(self._marks.__getitem__, mark_ids):
            span, held = self._span(mark), self._held(mark)
            assert span and held
            words = "" if _is_overgrown(mark, held) else text[held.start : held.end]
            words = mark.source if words == mark.source else words  # so that one copy is kept
            anchor = make_anchor(self._document, self._in_utf16(held))
            touch = _Touch(words, anchor, by_key, [], text, held.start, self._line(mark, span))
            self._touched[mark.id] = touch
            new: list[tuple[Trace, int | None]] = []
            if mark.source and all(trace.words != mark.source for trace in mark.traces):
                own = held.start if words == mark.source else None
                if mark.context:
                    new.append((Trace(mark.context[0], mark.source, mark.context[1]), own))
                elif own is None:
                    new.append((matching.trace_at(text, held, mark.source), None))
            # Holding Backspace leaves one trace, and not one for each letter.
            goes_on = by_key and mark.traces and is_remnant(words, mark.traces[-1].words)
            if words and not goes_on:
                point = None if mark.source else span.start - held.start
                new.append((matching.trace_at(text, held, words, point), held.start))
            for trace, own in new:
                uncounted.append((touch.traces, trace, matching.passage_of(trace).text, own))
            yield
        found = yield from find_all(text, [passage for _, _, passage, _ in uncounted])
        for traces, trace, passage, own in uncounted:
            traces.append(matching.with_twins(text, trace, found[passage], own))
            yield

    # After it

    def add(self, ids: Iterable[Range]) -> None:
        if self.is_seeking:
            self._added += ids

    def add_update(self, update: Update, known: Mapping[int, int], typing: bool) -> None:
        """`known` has the clocks of its clients from before. What it repeats is not new."""
        ends = self._document.clocks
        added = [(by, clock, ends[by]) for by, clock in known.items() if ends[by] > clock]
        if typing and added and added[0][1] == update.sections[added[0][0]][0]:
            added = [*self._keys.completing(update), *(added if self._touched else ())]
        self._added += added

    def settle(self, outcome: Outcome, is_decision: bool = False) -> Iterator[None]:
        """Works out what becomes of the marks. The caller stores that.

        A decision on a tracked change writes only words that have been there before.
        """
        touched, added, self._touched, self._added = self._touched, self._added, {}, []
        yield from self._document.laying_out()
        arrivals = yield from locate_arrivals(self._document, added)
        text, sought = self._document.text, dict(self._sought) if arrivals else {}
        shaken: dict[str, _Touch] = {}  # those that did lose words
        stranded = []  # words that need no context to be known, and have only now lost theirs
        for mark_id, touch in touched.items():
            self._unwatch(mark_id)
            mark, left = self._marks[mark_id], self._resolve(touch.anchor)
            rest = text[left.start : left.end] if left else ""
            lost = [
                trace
                for trace in touch.traces
                if trace.words != rest or (left and self._has_lost_sentence(mark, trace, left))
            ]
            if rest != touch.words or any(trace.words == rest for trace in lost):
                shaken[mark_id] = touch
            traced = _traced(mark, touch, lost, rest)
            line = touch.line and self._resolve(touch.line)
            if line and line.start == line.end and not is_decision:
                traced = replace(traced, off_branch=True)  # a revert would write in another line
            if traced != mark:
                outcome.moves[mark_id] = Move(traced)
            sought[mark_id] = _sought_for(traced)
            for trace in touch.traces if arrivals and not mark.context else ():
                if left and matching.is_stranded(text, trace, left):
                    # They are still there, so their number tells nothing. Only the context can.
                    uncounted = trace._replace(twins=MOST_PLACES)
                    stranded.append((traced, uncounted, matching.passage_of(trace), False))
            yield
        away = yield from self._seek_in_place(sought, shaken, arrivals, outcome)
        away += stranded
        found = yield from find_all(text, [passage.text for _, _, passage, _ in away])
        moved = set()
        for mark, trace, passage, is_gone in away:
            if mark.id in moved or not 0 < len(found[passage.text]) < MOST_PLACES:
                continue
            places = matching.places_of(text, trace, passage, found[passage.text])
            if (start := matching.elsewhere(text, trace, places, arrivals.count)) is not None:
                outcome.moves[mark.id] = self._move(mark, trace, start)
                moved.add(mark.id)
            elif is_gone and not any(arrivals.count(at, at + len(trace.words)) for at in places):
                outcome.copied.append(Copied(mark, trace, places))
            elif matching.is_among_twins(trace, places, arrivals.count):
                _count_as_twin(outcome, mark, trace)
            yield
        yield from self._seek_reworded(shaken if arrivals else {}, arrivals, outcome)
        yield from self._seek_restored(sought if is_decision else {}, arrivals, outcome)
        outcome.copied = [copied for copied in outcome.copied if copied.mark.id not in moved]

    def _seek_reworded(
        self, shaken: Mapping[str, _Touch], arrivals: Arrivals, outcome: Outcome
    ) -> Iterator[None]:
        """For marks on a few words, whose sentence has not come back as it was."""
        text = self._document.text
        for mark_id, touch in shaken.items():
            mark = outcome.moves[mark_id].mark if mark_id in outcome.moves else self._marks[mark_id]
            if touch.by_key or not touch.traces or _is_placed(outcome, mark):
                continue
            trace, left = touch.traces[-1], self._resolve(touch.anchor)
            if left and trace.words == touch.words != matching.passage_of(trace).text:
                at = yield from find_reworded(touch.text, touch.start, trace, text, left, arrivals)
                if at is not None:
                    outcome.moves[mark_id] = self._move(mark, trace, at)
            yield

    def _seek_restored(
        self,
        sought: Mapping[str, list[tuple[Trace, Passage]]],
        arrivals: Arrivals,
        outcome: Outcome,
    ) -> Iterator[None]:
        """For orphans that stayed behind when their sentence was moved, and edited as well."""
        text = self._document.text
        for mark_id, wordings in sought.items():
            yield
            mark = outcome.moves[mark_id].mark if mark_id in outcome.moves else self._marks[mark_id]
            if mark.kind == "change" or not mark.source or _is_placed(outcome, mark):
                continue
            if (span := self._span(mark)) is None or span.start < span.end:
                continue
            for trace, _ in wordings:
                places = arrivals.places_of(trace.words, MOST_PLACES)
                if (start := matching.restored(text, trace, places)) is not None:
                    outcome.moves[mark_id] = self._move(mark, trace, start)
                    break

    def _seek_in_place(
        self,
        sought: Mapping[str, list[tuple[Trace, Passage]]],
        shaken: Mapping[str, _Touch],
        arrivals: Arrivals,
        outcome: Outcome,
    ) -> Generator[None, None, list[tuple[Mark, Trace, Passage, bool]]]:
        """Returns what is to be looked for in the whole text, and if it has only now gone."""
        text, sifts = self._document.text, arrivals.are_few(len(sought))
        away, unsure = [], []
        for mark_id, wordings in sought.items():
            yield
            touch = shaken.get(mark_id)
            if sifts and not touch:
                wordings = [each for each in wordings if arrivals.may_hold(each[0].words)]
            mark = outcome.moves[mark_id].mark if mark_id in outcome.moves else self._marks[mark_id]
            if not wordings or (held := self._held(mark)) is None:
                continue
            rest = text[held.start : held.end]
            for trace, passage in wordings:
                start = matching.in_place(text, trace, held, arrivals.count)
                if start is not None and trace.words not in _respaced(mark):
                    outcome.moves[mark_id] = self._move(mark, trace, start)
                    # These may be other words like them, if their sentence has come elsewhere.
                    if not matching.reads_at(text, passage, start):
                        unsure.append((mark, trace, passage, False))
                    break
                # A mark that still has most of its words leaves them only in the write that
                # changed them. A diff can make a move look like that.
                is_held = holds_most(rest, trace.words)
                is_held = is_held and not self._has_lost_sentence(mark, trace, held)
                is_gone = bool(
                    touch and trace.twins and not is_held and holds_most(touch.words, trace.words)
                )
                may_have_come = arrivals and (not sifts or arrivals.may_hold(passage.text))
                if is_gone or (may_have_come and (touch or not is_held)):
                    away.append((mark, trace, passage, is_gone))
        return [each for each in away if not _is_placed(outcome, each[0])] + unsure

    def _has_lost_sentence(self, mark: Mark, trace: Trace, span: Span) -> bool:
        return bool(mark.context) and matching.is_stranded(self._document.text, trace, span)

    def follow_copies(
        self, copied: Sequence[Copied], past: Document, outcome: Outcome
    ) -> Iterator[None]:
        """Moves each mark to its copy, if just one has been made since the document was `past`."""
        passages = [matching.passage_of(each.trace) for each in copied]
        found = yield from find_all(past.text, [passage.text for passage in passages])
        layout, text = self._document.layout(), self._document.text

        def count_old(ranges: Iterable[Range]) -> int:
            return sum(
                max(min(end, past.clocks.get(by, 0)) - start, 0) for by, start, end in ranges
            )

        def count_new(start: int, end: int) -> int:
            """A copy is mostly new. A twin with a corrected letter is not."""
            start, end = self._in_utf16(Span(start, end))
            return max(end - start - 2 * count_old(layout.ranges(start, end)), 0)

        for (mark, trace, places), passage in zip(copied, passages, strict=True):
            earlier = matching.places_of(past.text, trace, passage, found[passage.text])
            twins = len(earlier) - _was_on_one(past, mark, trace, earlier)
            if len(places) == twins + 1 and not _is_placed(outcome, mark):
                then = trace._replace(twins=twins, likeness=0)
                if (start := matching.elsewhere(text, then, places, count_new)) is not None:
                    outcome.moves[mark.id] = self._move(mark, trace, start)
            yield

    def _move(self, mark: Mark, trace: Trace, start: int) -> Move:
        """Earlier wordings are still sought, as the next undo may bring one."""
        span = Span(start, start + len(trace.words))
        if trace.point is not None:
            span = Span(start + trace.point, start + trace.point)
        own = (trace.words, mark.source) if trace.words in _respaced(mark) else (trace.words,)
        if len(own) > 1:
            mark = replace(mark, source=trace.words)
        earlier = tuple(takewhile(lambda each: each.words not in own, mark.traces))
        return Move(replace(mark, traces=earlier, lost_place=False), self._in_utf16(span))

    # Offsets

    def _span(self, mark: Mark) -> Span | None:
        return mark.anchor and self._resolve(mark.anchor)

    def _held(self, mark: Mark) -> Span | None:
        """The text that it goes with."""
        if (span := self._span(mark)) is None or mark.source or mark.lost_place:
            return span
        text = self._document.text
        if mark.kind == "change" and mark.content.endswith("\n"):
            # Lines that were deleted belong to the section above them, and not to what follows.
            point = len(text[max(span.start - CONTEXT, 0) : span.start].rstrip())
            above = matching.hold_of(text, max(span.start - CONTEXT, 0) + point)
            return Span(above.start, max(above.end, span.start))
        return matching.hold_of(text, span.start)

    def _line(self, mark: Mark, span: Span) -> Anchor | None:
        """The words of the line that a revert would add to. Whole lines need none."""
        if mark.kind != "change" or mark.source:
            return None
        text = self._document.text
        line = Span(line_start(text, span.start), line_end(text, span.start))
        if line.start == line.end or (span.start == line.start and mark.content.endswith("\n")):
            return None
        return make_anchor(self._document, self._in_utf16(line))

    def _resolve(self, anchor: Anchor) -> Span | None:
        span, offset = resolve_anchor(self._document.layout(), anchor), self._document.index
        return span and Span(offset.from_utf16(span.start), offset.from_utf16(span.end))

    def _in_utf16(self, span: Span) -> Span:
        return Span(*map(self._document.index.to_utf16, span))

    def _ids(self, mark: Mark, span: Span) -> list[Range]:
        start, end = self._in_utf16(span)
        if _is_overgrown(mark, span):
            end = start + _MOST_GROWTH
        return list(self._document.layout().ranges(start, end))


def _is_overgrown(mark: Mark, span: Span) -> bool:
    """Only its source counts against the limit on all marks, so a trace cannot be far longer."""
    return span.end - span.start > 2 * len(mark.source) + _MOST_GROWTH


def _was_on_one(past: Document, mark: Mark, trace: Trace, places: Sequence[int]) -> bool:
    if (span := mark.anchor and resolve_anchor(past, mark.anchor)) is None:  # it has moved since
        return bool(places) and mark.source in ("", trace.words)
    middle = past.index.from_utf16((span.start + span.end) // 2)
    return any(0 <= middle - at <= len(trace.words) for at in places)


def _is_placed(outcome: Outcome, mark: Mark) -> bool:
    return mark.id in outcome.moves and outcome.moves[mark.id].utf16_span is not None


def _count_as_twin(outcome: Outcome, mark: Mark, trace: Trace) -> None:
    """Or else the first of those places to be deleted and brought back would pass for its own."""
    move = outcome.moves.get(mark.id, Move(mark))
    counted = trace._replace(twins=trace.twins + 1)
    traces = tuple(counted if each == trace else each for each in move.mark.traces)
    outcome.moves[mark.id] = move._replace(mark=replace(move.mark, traces=traces))


def _sought_for(mark: Mark) -> list[tuple[Trace, Passage]]:
    """The longest first, since a shorter wording may be a part of it.

    Of equals, that in the sentence that it was made in, and then the newest.
    """
    made = (mark.source, *mark.context)
    traces = sorted(
        mark.traces,
        key=lambda each: (len(each.words), (each.words, each.before, each.after) == made),
    )
    whole = [trace for trace in traces if trace.words == mark.source][-1:]
    others = [trace._replace(words=words) for trace in whole for words in _respaced(mark)]
    return [
        *((trace, matching.passage_of(trace)) for trace in reversed(traces)),
        *((trace, Passage(trace.words, 0, whole_line=True)) for trace in others),
    ]


def _respaced(mark: Mark) -> list[str]:
    """How added blocks read at an end of the text, where their blank line is on the other side."""
    if mark.kind != "change" or mark.content or not (words := mark.source.strip("\r\n")):
        return []
    before, _, after = mark.source.partition(words)
    ends = before + after
    if ends.count("\n") < 2 or not matching.is_distinctive(words):
        return []
    return [each for each in (words + ends, ends + words) if each != mark.source]


def _traced(mark: Mark, touch: _Touch, lost: Iterable[Trace], rest: str) -> Mark:
    """The mark with the traces of what it has lost, now that `rest` is left of its words."""
    traces = mark.traces
    for trace in lost:
        traces = matching.with_trace(traces, trace, mark.source)
    is_lost = mark.lost_place
    if not mark.source and rest != touch.words:
        is_lost |= not (rest.strip() if touch.by_key else holds_most(rest, touch.words))
    return replace(mark, traces=traces, lost_place=is_lost)
