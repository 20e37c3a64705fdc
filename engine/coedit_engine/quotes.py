"""Finds quotes: in the source as it is, then folded, then in the text as it is shown."""

import unicodedata
from array import array
from bisect import bisect_right
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from itertools import accumulate, islice
from typing import Any, NamedTuple

from pyromark.event import BrokenLink
from rapidfuzz import fuzz

from coedit_engine.errors import AnchorAmbiguous, AnchorNotFound
from coedit_engine.folding import fold, fold_character
from coedit_engine.markdown import Piece, definitions, label_key, pieces
from coedit_engine.ops import Occurrence, Target
from coedit_engine.spans import Span
from coedit_engine.visible import Element, Run, read, shown_text

MOST_CANDIDATES = 20
_CONTEXT = 40  # characters shown on each side of a candidate
_CONTEXT_REACH = 200  # how far from a match a target's context may lie


class Match(NamedTuple):
    span: Span
    exact: bool  # whether the source reads just as the quote does
    shown: bool = False  # whether markup was skipped to find it


class _View(NamedTuple):
    """A text to search, and the way from its offsets back to the source."""

    text: str
    scope: Span
    match: Callable[[int, int], Match]
    prepare: Callable[[str], str]


class Finder:
    """Serves one batch. It remembers the pieces it has read, as most outlast an edit."""

    def __init__(self) -> None:
        self._folded: dict[tuple[bool, str, str], str] = {}
        self._last_map: tuple[tuple[bool, Piece], array[int], array[int]] | None = None
        self._labels: frozenset[str] | None = None
        self._text = ""

    def find(self, text: str, quote: str | Target, scope: Span | None = None) -> Match:
        target = quote if isinstance(quote, Target) else None
        needle = quote.anchor if isinstance(quote, Target) else quote
        occurrence = target.occurrence if target else None
        scope = scope or Span(0, len(text))
        if target is None and (start := text.find(needle, *scope)) >= 0:
            end = start + len(needle)
            if text.find(needle, start + 1, scope.end) < 0 and _ends_cleanly(text, end):
                return Match(Span(start, end), exact=True)
        for view in self._views(text, scope, exact_only=bool(target and target.mode == "exact")):
            wanted = view.prepare(needle)
            if first := list(islice(_starts(view, wanted, target), MOST_CANDIDATES)):
                picked = _pick(_starts(view, wanted, target), occurrence, len(first))
                if picked is not None:
                    return view.match(picked, picked + len(wanted))
                found = candidates(text, [view.match(at, at + len(wanted)).span for at in first])
                count = f"{len(first)}{' or more' if len(first) == MOST_CANDIDATES else ''}"
                if occurrence is None:
                    raise AnchorAmbiguous(
                        f"The quote matches {count} places. Quote more text, or pass "
                        "`target: {anchor, occurrence}`, which counts from 0.",
                        candidates=found,
                    )
                raise AnchorNotFound(
                    f"There is no occurrence {occurrence}: the quote has {count} matches, "
                    "and they are counted from 0.",
                    candidates=found,
                )
        if target and (target.context_before or target.context_after):
            elsewhere = islice(self.find_all(text, needle, scope), MOST_CANDIDATES)
            raise AnchorNotFound(
                "The anchor is there, but not with that context. Copy the context from one of "
                "`candidates`.",
                candidates=candidates(text, [match.span for match in elsewhere]),
            )
        raise not_found(text, needle, scope)

    def find_all(self, text: str, quote: str, scope: Span | None = None) -> Iterator[Match]:
        scope = scope or Span(0, len(text))
        for view in self._views(text, scope, exact_only=False):
            wanted, found = view.prepare(quote), False
            for start in _occurrences(view, wanted, len(wanted)):
                found = True
                yield view.match(start, start + len(wanted))
            if found:
                return
        raise not_found(text, quote, scope)

    def elements(self, text: str, span: Span) -> list[Element]:
        """The inline markup around the two ends of a span, inner before outer."""
        self._text = text
        found: list[Element] = []
        for piece in pieces(text):
            if piece.start >= span.end:
                break
            end = piece.start + len(piece.source)
            if piece.start <= span.start < end or span.end <= end:
                found += (item for item in read(piece, self._link) if isinstance(item, Element))
        return found

    def _link(self, link: BrokenLink) -> tuple[str, str] | None:
        """A piece may use a reference that another piece defines."""
        if self._labels is None:
            self._labels = frozenset(definitions(self._text))
        return ("", "") if label_key(link["reference"]) in self._labels else None

    def _views(self, text: str, scope: Span, *, exact_only: bool) -> Iterator[_View]:
        yield _View(text, scope, lambda start, end: Match(Span(start, end), exact=True), str)
        if not exact_only:
            self._text = text
            parts = [
                piece._replace(start=piece.start + scope.start)
                for piece in pieces(text[scope.start : scope.end])
            ]
            yield self._folded_view(parts, shown=False)
            yield self._folded_view(parts, shown=True)

    def _folded_view(self, parts: list[Piece], *, shown: bool) -> _View:
        texts: list[str] = []
        skipped = []  # 1 where a piece's first space gave way to the one before it
        spaced = False
        for piece in parts:
            key = (shown, piece.fence, piece.source)
            if (folded := self._folded.get(key)) is None:
                folded = fold(shown_text(piece, self._link) if shown else piece.source)
                self._folded[key] = folded
            skipped.append(int(spaced and folded.startswith(" ")))
            texts.append(folded[skipped[-1] :])
            spaced = folded.endswith(" ") if folded else spaced
        offsets = list(accumulate(map(len, texts), initial=0))

        def source_of(offset: int) -> Span:
            index = bisect_right(offsets, offset) - 1
            starts, ends = self._map(parts[index], shown=shown)
            offset += skipped[index] - offsets[index]
            return Span(starts[offset], ends[offset])

        def match(start: int, end: int) -> Match:
            first = source_of(start).start
            return Match(Span(first, max(first, source_of(end - 1).end)), False, shown)

        return _View("".join(texts), Span(0, offsets[-1]), match, lambda text: fold(text).strip())

    def _map(self, piece: Piece, *, shown: bool) -> "tuple[array[int], array[int]]":
        """For each character of a piece's folded text, where its source starts and ends."""
        if self._last_map and self._last_map[0] == (shown, piece):
            return self._last_map[1:]
        whole = Run(piece.source, piece.start, piece.start + len(piece.source))
        starts, ends = array("q"), array("q")
        spaced = False
        for run in read(piece, self._link) if shown else [whole]:
            if not isinstance(run, Run):
                continue
            literal = len(run.text) == run.end - run.start
            for offset, character in enumerate(run.text, run.start):
                for folded in fold_character(character):
                    if not (spaced and folded.isspace()):
                        starts.append(offset if literal else run.start)
                        ends.append(offset + 1 if literal else run.end)
                    spaced = folded.isspace()
        self._last_map = (shown, piece), starts, ends
        return starts, ends


def candidates(text: str, spans: Iterable[Span]) -> list[dict[str, Any]]:
    found = []
    line, counted = 1, 0
    for start, end in spans:
        line += text.count("\n", counted, start) - text.count("\n", start, counted)
        counted, end = start, min(end, start + 500)
        context = text[max(start - _CONTEXT, 0) : end + _CONTEXT]
        found.append({"quote": text[start:end], "line": line, "context": context})
    return found


def not_found(text: str, quote: str, scope: Span) -> AnchorNotFound:
    near = candidates(text, _near_matches(text, quote, scope))
    advice = "Use one of `candidates`, or read" if near else "Read"
    return AnchorNotFound(
        f"The quote was not found. {advice} the document again and copy its words.",
        candidates=near,
    )


def _near_matches(text: str, quote: str, scope: Span) -> list[Span]:
    """Aligns the start of the quote with those pieces that hold the most of its words."""
    quote = quote.strip()[:500]
    probe = quote[:64].lower()
    if not probe:
        return []
    words = {word[at : at + 4] for word in probe.split() for at in range(0, len(word), 3)}
    ranked = []
    for piece in pieces(text[scope.start : scope.end], 1000):
        lower = piece.source.lower()
        ranked.append((-sum(len(word) for word in words if word in lower), piece))
    scored = []
    for _, piece in sorted(ranked)[:12]:
        # A few letters grow when lowered, which would move the offsets.
        lower = piece.source.lower()
        lower = lower if len(lower) == len(piece.source) else piece.source
        if best := fuzz.partial_ratio_alignment(probe, lower, score_cutoff=60):
            start = scope.start + piece.start + best.dest_start
            end = min(start + best.dest_end - best.dest_start + max(len(quote) - 64, 0), scope.end)
            scored.append((-best.score, _whole_words(text, start, end)))
    return [span for _, span in sorted(scored)[:3]]


def _whole_words(text: str, start: int, end: int) -> Span:
    body = text[start:end]
    start, end = end - len(body.lstrip()), start + len(body.rstrip())
    for _ in range(20):
        start -= start > 0 and text[start - 1 : start + 1].isalnum()
        inside_word = 0 < end < len(text) and text[end - 1 : end + 1].isalnum()
        end += inside_word or not _ends_cleanly(text, end)
    return Span(start, max(start, end))


def _ends_cleanly(text: str, end: int) -> bool:
    """A match must not part a letter from its accent."""
    return end == len(text) or not unicodedata.combining(text[end])


def _occurrences(view: _View, needle: str, step: int) -> Iterator[int]:
    start = view.text.find(needle, *view.scope) if needle else -1
    while start >= 0:
        if _ends_cleanly(view.text, start + len(needle)):
            yield start
        start = view.text.find(needle, start + step, view.scope.end)


def _starts(view: _View, needle: str, target: Target | None) -> Iterator[int]:
    """The matches that have the target's context right beside them, or else near them."""
    before = view.prepare(target.context_before or "").strip()[-_CONTEXT_REACH:] if target else ""
    after = view.prepare(target.context_after or "").strip()[:_CONTEXT_REACH] if target else ""
    if not before and not after:
        # Matches that overlap make a quote ambiguous, but are not counted as occurrences.
        counts = target is not None and target.occurrence is not None
        yield from _occurrences(view, needle, len(needle) if counts else 1)
        return
    if before not in view.text or after not in view.text:
        return
    for adjacent in (True, False):
        found = False
        for start in _occurrences(view, needle, len(needle)):
            left = view.text[max(start - len(before) - _CONTEXT_REACH, 0) : start]
            end = start + len(needle)
            right = view.text[end : end + len(after) + _CONTEXT_REACH]
            if (
                left.rstrip().endswith(before) and right.lstrip().startswith(after)
                if adjacent
                else before in left and after in right
            ):
                found = True
                yield start
        if found:
            return


def _pick(starts: Iterator[int], occurrence: Occurrence | None, seen: int) -> int | None:
    if occurrence is None:
        return next(starts) if seen == 1 else None
    if occurrence == "last":
        return deque(starts, maxlen=1)[0]
    return next(islice(starts, 0 if occurrence == "first" else occurrence, None), None)
