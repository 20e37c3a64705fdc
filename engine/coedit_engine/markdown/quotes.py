"""Finds quotes: in the source as it is, then folded, then in the text as it is shown."""

import re
from array import array
from bisect import bisect_right
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import accumulate, islice, pairwise
from typing import Any, NamedTuple

from rapidfuzz import fuzz

from coedit_engine.errors import AnchorAmbiguous, AnchorNotFound
from coedit_engine.markdown.parser import Piece, definitions, label_key, pieces
from coedit_engine.markdown.visible import Element, Run, read, shown_text
from coedit_engine.ops import Occurrence, Target
from coedit_engine.text.characters import (
    character_end,
    character_start,
    is_between,
    occurrences,
    only_place,
    whole_characters,
)
from coedit_engine.text.folding import fold, fold_character, folded_shape
from coedit_engine.text.lines import UNSPACED, line_end, line_start
from coedit_engine.text.spans import Edit, Span

MOST_CANDIDATES = 20
_GAP = re.compile(rf" (?<=[{UNSPACED}] )(?=[{UNSPACED}])")
_LAYOUT = re.compile(r"\A\s*+(?:[-*+]|\d{1,9}[.)]) |\|")  # an item's marker, or a row's pipes
_CONTEXT = 40  # characters shown on each side of a candidate
_CONTEXT_REACH = 200  # how far from a match a target's context may lie


class Match(NamedTuple):
    span: Span
    exact: bool  # whether the source reads just as the quote does
    shown: bool = False  # whether markup was skipped to find it


class _View(NamedTuple):
    """A text to search, and the way from its offsets back to the source."""

    text: str
    shape: str  # as long as the text, with the bounds of the source's characters
    scope: Span
    match: Callable[[int, int], Match]
    prepare: Callable[[str], str]


class Finder:
    """Serves one batch. It remembers the pieces it has read, as most outlast an edit."""

    def __init__(self) -> None:
        self._folded: dict[tuple[bool, str, str], tuple[str, str]] = {}  # each with its shape
        self._last_map: tuple[tuple[bool, Piece], array[int], array[int]] | None = None
        self._labels: frozenset[str] | None = None
        self._text = ""
        self._cut: tuple[str, list[Piece]] = "", []

    def find(self, text: str, quote: str | Target, scope: Span | None = None) -> Match:
        target = quote if isinstance(quote, Target) else None
        needle = quote.anchor if isinstance(quote, Target) else quote
        occurrence = target.occurrence if target else None
        scope = scope or Span(0, len(text))
        if target is None and (span := only_place(text, needle, scope)):
            return Match(span, exact=True)
        exact_only = bool(target and target.mode == "exact")
        has_context = target and (target.context_before or target.context_after)
        # A match with its context beside it, in any view, outranks one that only has it nearby.
        for view, fits in (
            (view, fits)
            for fits in ((_is_beside, _is_near) if has_context else (_is_beside,))
            for view in self._views(text, scope, exact_only=exact_only)
        ):
            wanted = view.prepare(needle)
            if first := list(islice(_starts(view, wanted, target, fits), MOST_CANDIDATES)):
                picked = _pick(_starts(view, wanted, target, fits), occurrence, len(first))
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
        if has_context:
            elsewhere = islice(self.find_all(text, needle, scope), MOST_CANDIDATES)
            raise AnchorNotFound(
                "The anchor is there, but not with that context. Copy the context from one of "
                "`candidates`.",
                candidates=candidates(text, [match.span for match in elsewhere]),
            )
        raise not_found(text, needle, scope, self._laid_out(text, needle, scope))

    def _laid_out(self, text: str, quote: str, scope: Span) -> list[Span]:
        """The lines meant by a quote that is half source: shown words, with pipes or a marker."""
        words = _LAYOUT.sub(" ", quote).strip()
        if words and words != quote.strip():
            with suppress(AnchorNotFound):
                return [
                    Span(line_start(text, start), line_end(text, end))
                    for (start, end), *_ in islice(self.find_all(text, words, scope), 3)
                ]
        return []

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

    def pieces_at(self, text: str, span: Span) -> list[Piece]:
        """Those that a span overlaps. An empty one overlaps the piece that it starts or lies in."""
        if self._cut[0] is not text:
            self._cut = text, list(pieces(text))
        parts = self._cut[1]
        first, last = (
            bisect_right(parts, at, key=lambda piece: piece.start)
            for at in (span.start, max(span.start, span.end - 1))
        )
        return parts[max(first - 1, 0) : last]

    def elements(self, text: str, span: Span) -> list[Element]:
        """The inline markup around the two ends of a span, inner before outer."""
        self._text = text
        parts = self.pieces_at(text, span)
        return [
            item for item in self._read(parts[:1] + parts[1:][-1:]) if isinstance(item, Element)
        ]

    def read(self, text: str, span: Span) -> list[Run | Element]:
        """All of the pieces that a span overlaps."""
        self._text = text
        return self._read(self.pieces_at(text, span))

    def read_edited(self, text: str, edit: Edit) -> list[Run | Element]:
        """The same pieces as they would be after an edit. Offsets mean nothing."""
        parts = self.pieces_at(text, Span(edit.start, edit.end))
        if parts[0].literal:
            return []
        end = parts[-1].start + len(parts[-1].source)
        source = text[parts[0].start : edit.start] + edit.text + text[edit.end : end]
        return self.read_apart(parts[0].fence + source)

    def read_apart(self, source: str) -> list[Run | Element]:
        """Some markdown that may use the link definitions of the text."""
        return self._read(pieces(source))

    def _read(self, parts: Iterable[Piece]) -> list[Run | Element]:
        return [item for piece in parts for item in read(piece, self._link)]

    def _link(self, label: str) -> tuple[str, str] | None:
        """A piece may use a reference that another piece defines."""
        if self._labels is None:
            self._labels = frozenset(definitions(self._text))
        return ("", "") if label_key(label) in self._labels else None

    def _views(self, text: str, scope: Span, *, exact_only: bool) -> Iterator[_View]:
        yield _View(text, text, scope, lambda start, end: Match(Span(start, end), exact=True), str)
        if not exact_only:
            self._text = text
            parts = [
                piece._replace(start=piece.start + scope.start)
                for piece in pieces(text[scope.start : scope.end])
            ]
            yield self._folded_view(text, parts, shown=False)
            yield (shown := self._folded_view(text, parts, shown=True))
            if not text.isascii():
                yield _unspaced(shown)

    def _folded_view(self, source: str, parts: list[Piece], *, shown: bool) -> _View:
        texts: list[str] = []
        shapes: list[str] = []
        skipped = []  # 1 where a piece's first space gave way to the one before it
        spaced = False
        for piece in parts:
            key = (shown, piece.fence, piece.source)
            if key not in self._folded:
                plain = shown_text(piece, self._link) if shown else piece.source
                self._folded[key] = (folded := fold(plain)), folded_shape(plain, folded)
            folded, shape = self._folded[key]
            skipped.append(int(spaced and folded.startswith(" ")))
            texts.append(folded[skipped[-1] :])
            shapes.append(shape[skipped[-1] :])
            spaced = folded.endswith(" ") if folded else spaced
        offsets = list(accumulate(map(len, texts), initial=0))

        def source_of(offset: int) -> Span:
            index = bisect_right(offsets, offset) - 1
            starts, ends = self._map(parts[index], shown=shown)
            offset += skipped[index] - offsets[index]
            return Span(starts[offset], ends[offset])

        def match(start: int, end: int) -> Match:
            first = source_of(start).start
            last = max(first, source_of(end - 1).end)
            # A character may end in something that folding drops.
            return Match(whole_characters(source, first, last), False, shown)

        text = "".join(texts)
        shape = text if shapes == texts else "".join(shapes)
        return _View(text, shape, Span(0, len(text)), match, lambda words: fold(words).strip())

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


def _unspaced(view: _View) -> _View:
    """Without the spaces in Chinese and Japanese, where a quote may have one for a line wrap."""
    gaps = [gap.start() for gap in _GAP.finditer(view.text)]
    closed = [at - number for number, at in enumerate(gaps)]
    kept = list(pairwise([-1, *gaps, len(view.text)]))
    text, shape = ("".join(each[a + 1 : b] for a, b in kept) for each in (view.text, view.shape))

    def match(start: int, end: int) -> Match:
        return view.match(start + bisect_right(closed, start), end + bisect_right(closed, end - 1))

    return _View(
        text, shape, Span(0, len(text)), match, lambda words: _GAP.sub("", view.prepare(words))
    )


def candidates(text: str, spans: Iterable[Span]) -> list[dict[str, Any]]:
    found = []
    line, counted = 1, 0
    for start, end in spans:
        line += text.count("\n", counted, start) - text.count("\n", start, counted)
        counted, end = start, character_end(text, min(end, start + 500))
        context = text[slice(*whole_characters(text, start - _CONTEXT, end + _CONTEXT))]
        found.append({"quote": text[start:end], "line": line, "context": context})
    return found


def not_found(text: str, quote: str, scope: Span, meant: Sequence[Span] = ()) -> AnchorNotFound:
    near = candidates(text, meant or _near_matches(text, quote, scope))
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
        start, end = whole_characters(text, start, max(start, end))
        start -= start > 0 and text[start - 1 : start + 1].isalnum()
        end += 0 < end < len(text) and text[end - 1 : end + 1].isalnum()
    return whole_characters(text, start, end)


def _occurrences(view: _View, needle: str, step: int) -> Iterator[int]:
    return occurrences(view.text, needle, view.scope, view.shape, step)


def _starts(
    view: _View, needle: str, target: Target | None, fits: Callable[..., bool]
) -> Iterator[int]:
    """The matches that the target's context fits."""
    before, after = _contexts(view, target) if target else ("", "")
    if not before and not after:
        # Matches that overlap make a quote ambiguous, but are not counted as occurrences.
        counts = target is not None and target.occurrence is not None
        yield from _occurrences(view, needle, len(needle) if counts else 1)
        return
    if before not in view.text or after not in view.text:
        return
    for start in _occurrences(view, needle, len(needle)):
        end = start + len(needle)
        left = Span(max(start - len(before) - _CONTEXT_REACH, 0), start)
        right = Span(end, end + len(after) + _CONTEXT_REACH)
        if fits(view, before, left, after, right):
            yield start


def _contexts(view: _View, target: Target) -> tuple[str, str]:
    """Of a long one, only the part nearest to the anchor counts."""
    before, after = target.context_before or "", target.context_after or ""
    before = before[character_start(before, max(len(before.rstrip()) - _CONTEXT_REACH, 0)) :]
    after = after.lstrip()
    after = after[: character_end(after, _CONTEXT_REACH)]
    return view.prepare(before).strip(), view.prepare(after).strip()


def _is_beside(view: _View, before: str, left: Span, after: str, right: Span) -> bool:
    leading, trailing = view.text[slice(*left)].rstrip(), view.text[slice(*right)]
    gap = len(trailing) - len(trailing.lstrip())
    return (
        leading.endswith(before)
        and trailing.startswith(after, gap)
        and (not before or is_between(view.shape, left.start + len(leading) - len(before)))
        and (not after or is_between(view.shape, right.start + gap + len(after)))
    )


def _is_near(view: _View, before: str, left: Span, after: str, right: Span) -> bool:
    return all(
        not words or next(occurrences(view.text, words, side, view.shape), None) is not None
        for words, side in ((before, left), (after, right))
    )


def _pick(starts: Iterator[int], occurrence: Occurrence | None, seen: int) -> int | None:
    if occurrence is None:
        return next(starts) if seen == 1 else None
    if occurrence == "last":
        return deque(starts, maxlen=1)[0]
    return next(islice(starts, 0 if occurrence == "first" else occurrence, None), None)
