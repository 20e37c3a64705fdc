"""Tells a mark's own words from a lookalike. It works on plain text, in code points."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from coedit_engine.following.search import MOST_PLACES
from coedit_engine.marks import Trace
from coedit_engine.text.characters import is_between
from coedit_engine.text.diff import common_prefix, common_suffix
from coedit_engine.text.spans import Span
from coedit_engine.text.utf16 import utf8_size

CONTEXT = 40  # characters on each side
MOST_TRACES = 4
_CLEAR_LEAD = 12  # characters of context by which one place must beat every other
_LEAST_CONTEXT = 4  # for a few words that return to the very place they left
_COMPARED = 2000
_SENTENCE_END = re.compile(r"[.!?](?=\s)|[。\n]")
_WORD = re.compile(r"\w")
_LETTER = re.compile(r"[^\W\d]")
_INSIDE_WORD = re.compile(r"(?<=[^\W\u0e00-\U0010ffff])[^\W\u0e00-\U0010ffff]")

NewCount = Callable[[int, int], int]  # how many characters between two offsets are new


class Passage(NamedTuple):
    """What is searched for: a trace's words and, if they are few, some of their context."""

    text: str
    lead: int  # characters before the words
    whole_line: bool = False


def passage_of(trace: Trace) -> Passage:
    """A few words take their sentence along, or else their line, since those are what moves."""
    before, words, after = trace.before, trace.words, trace.after
    if is_distinctive(words):
        return Passage(words, 0)
    around, end = before + words + after, len(before) + len(words)
    stops = [stop.end() for stop in _SENTENCE_END.finditer(around)]
    first = max((stop for stop in stops if stop <= len(before)), default=0)
    last = min((stop for stop in stops if stop >= end), default=len(around))
    sentence = before[first:].lstrip(), around[end:last].rstrip()
    line = before.rpartition("\n")[2], "" if words.endswith("\n") else after.partition("\n")[0]
    for (lead, trail), reach in ((sentence, 12), (sentence, CONTEXT), (line, CONTEXT)):
        if is_distinctive(text := lead[-reach:] + words + trail[:reach]):
            return Passage(text, len(lead[-reach:]))
    if _LETTER.search(text) and max(map(len, line)) < CONTEXT:
        return Passage(text, len(line[0]), whole_line=True)
    return Passage(around, len(before))


def is_distinctive(words: str) -> bool:
    parts = words[:200].split()
    size = utf8_size(" ".join(parts))
    return size >= 24 or (size >= 16 and len(parts) >= 4)


def places_of(text: str, trace: Trace, passage: Passage, found: Sequence[int]) -> list[int]:
    """Where the words start, given where their passage does."""
    places = []
    for at in found:
        start, end = at + passage.lead, at + len(passage.text)
        if passage.whole_line and not (_ends_line(text, at) and _ends_line(text, end)):
            continue
        if is_between(text, start) and is_between(text, start + len(trace.words)):
            places.append(start)
    return places


def _ends_line(text: str, offset: int) -> bool:
    return offset in (0, len(text)) or "\n" in text[offset - 1 : offset + 1]


def hold_of(text: str, point: int) -> Span:
    """The words that a mark with none of its own goes with: those before it on its line.

    At the start of a line they are those after it, and on a blank line what comes before.
    """
    reach = max(point - CONTEXT, 0)
    start = max(text.rfind("\n", reach, point) + 1, reach)
    if _WORD.search(text, start, point):
        stops = [stop.end() for stop in _SENTENCE_END.finditer(text, start, point)]
        start = max((stop for stop in stops if _WORD.search(text, stop, point)), default=start)
        return Span(_whole(text, point - len(text[start:point].lstrip()), -1), point)
    rest = text[point : point + CONTEXT].partition("\n")[0]
    if _WORD.search(rest):
        return Span(point, _whole(text, point + len(rest), 1))
    return Span(_whole(text, reach, -1), point)


def _whole(text: str, offset: int, step: int) -> int:
    near = range(offset, offset + step * CONTEXT, step)
    return next((at for at in near if is_between(text, at)), offset)


def trace_at(text: str, span: Span, words: str, point: int | None = None) -> Trace:
    before = text[max(span.start - CONTEXT, 0) : span.start]
    return Trace(before, words, text[span.end : span.end + CONTEXT], point)


def context_of(text: str, span: Span) -> tuple[str, ...]:
    """What a mark on a few words keeps from the start, since edits around it leave no trace."""
    before, words, after, *_ = trace_at(text, span, text[span.start : span.end])
    return (before, after) if words and not is_distinctive(words) else ()


def with_twins(text: str, trace: Trace, found: Sequence[int], own: int | None) -> Trace:
    """Notes the other places that read the same while the words, at `own`, are still there."""
    if len(found) >= MOST_PLACES:
        return trace._replace(twins=MOST_PLACES, likeness=2 * CONTEXT)
    twins = [at for at in places_of(text, trace, passage_of(trace), found) if at != own]
    likeness = max((_agreement(text, trace, at) for at in twins), default=0)
    return trace._replace(twins=len(twins), likeness=likeness)


def with_trace(traces: Sequence[Trace], new: Trace, source: str) -> tuple[Trace, ...]:
    """The newest always stays, and the first that reads as the mark's `source`, or else the first.

    What was only a step in deleting goes before any other.
    """
    same = new.words, passage_of(new)
    kept = [*(trace for trace in traces if (trace.words, passage_of(trace)) != same), new]
    if len(kept) > MOST_TRACES:
        first = next((i for i, trace in enumerate(kept) if trace.words == source), 0)
        spare = [i for i in range(len(kept) - 1) if i != first]
        steps = (i for i in spare if i and is_remnant(kept[i].words, kept[i - 1].words))
        del kept[next(steps, spare[0])]
    return tuple(kept)


def is_remnant(rest: str, words: str) -> bool:
    """Whether one deletion, or none, leaves that of the words."""
    head = common_prefix(rest, words)
    return head + common_suffix(rest, words, len(words) - head) >= len(rest)


def holds_most(text: str, words: str) -> bool:
    """Whether more than half of the words can still be read in the text."""
    if len(words) > _COMPARED:
        return 2 * len(text) > len(words)
    pieces = [words[at : at + 3] for at in range(max(len(words) - 2, 1))]
    text = text[: 2 * _COMPARED]
    return 2 * sum(piece in text for piece in pieces) > len(pieces)


def is_stranded(text: str, trace: Trace, span: Span) -> bool:
    """Whether the words still stand there, but amid other text. A diff can leave them so."""
    if text[span.start : span.end] != trace.words:
        return False
    if 2 * _agreement(text, trace, span.start) >= CONTEXT:
        return False
    return is_distinctive(trace.words) or not reads_at(text, passage_of(trace), span.start)


def reads_at(text: str, passage: Passage, start: int) -> bool:
    """Whether the words at `start` have their whole passage around them."""
    return text.startswith(passage.text, max(start - passage.lead, 0))


def in_place(text: str, trace: Trace, left: Span, count_new: NewCount) -> int | None:
    """Where the words are again, if that is over or beside what is `left` of the mark."""
    size, places = len(trace.words), []
    start = max(left.start - size, 0) - 1
    for _ in range(MOST_PLACES):
        if (start := text.find(trace.words, start + 1, left.end + size)) < 0:
            break
        end = start + size
        kept = max(min(end, left.end) - max(start, left.start), 0)
        new = count_new(start, end)
        # A twin that lay beside the mark does not become its words by being edited. But a diff
        # may finish what is left of them with old letters from beside it.
        is_own = not trace.twins or size - new - kept <= kept
        if new and kept and not is_own:
            is_own = _agreement(text, trace, start) >= trace.likeness + _CLEAR_LEAD
        if new and is_own and _fits(text, trace, start):
            places.append(start)
    return places[0] if len(places) == 1 else None


def _fits(text: str, trace: Trace, start: int) -> bool:
    least = min(_LEAST_CONTEXT, len(trace.before) + len(trace.after))
    return stands_as_it_did(text, trace, start) and (
        is_distinctive(trace.words) or _agreement(text, trace, start) >= least
    )


def stands_as_it_did(text: str, trace: Trace, start: int) -> bool:
    """Whether the words there are whole characters, and not newly a part of a longer word."""
    before, words, after = trace.before, trace.words, trace.after
    if not (is_between(text, start) and is_between(text, start + len(words))):
        return False
    if is_distinctive(words):
        return True
    around = before + words + after
    for offset in (0, len(words)):
        was_inside = _INSIDE_WORD.match(around, len(before) + offset)
        if _INSIDE_WORD.match(text, start + offset) and not was_inside:
            return False
    return True


def elsewhere(text: str, trace: Trace, places: Sequence[int], count_new: NewCount) -> int | None:
    """The one of all the `places` that the words have returned to, if there is no doubt.

    Either they are in the text once more than their twins were, or their context singles one out.
    A twin that is moved, or deleted and brought back, is new text too, but does neither.
    """
    new = [at for at in places if count_new(at, at + len(trace.words))]
    if not new:
        return None
    agreements = {at: _agreement(text, trace, at) for at in places}
    best = max(new, key=agreements.__getitem__)
    agreement = agreements.pop(best)
    if len(new) == 1 and len(places) == trace.twins + 1:
        # A diff can give the mark's own context a twin's letters, and write the twin anew.
        is_swapped = (
            max(agreements.values(), default=0) >= max(agreement, trace.likeness) + _CLEAR_LEAD
        )
        return None if is_swapped or _copies_a_twin(text, trace, best, places) else best
    is_complete = agreement == len(trace.before) + len(trace.after)
    lead = agreement - max([trace.likeness, *agreements.values()])
    return best if lead >= (1 if is_complete else _CLEAR_LEAD) else None


def restored(text: str, trace: Trace, places: Sequence[int]) -> int | None:
    """The one of the `places` that has half of the words' context, if nowhere else has a side."""
    alike = [at for at in places if _agreement(text, trace, at) >= CONTEXT]
    if trace.twins or len(alike) != 1 or not stands_as_it_did(text, trace, start := alike[0]):
        return None
    before, after = trace.before[-CONTEXT // 2 :], trace.after[: CONTEXT // 2]
    for side, own in ((before, start - len(before)), (after, start + len(trace.words))):
        if len(side) == CONTEXT // 2 and text.count(side) > text.startswith(side, own):
            return None
    return start


def is_among_twins(trace: Trace, places: Sequence[int], count_new: NewCount) -> bool:
    """Whether the words are back by their number, and a twin has come with them."""
    new = sum(bool(count_new(at, at + len(trace.words))) for at in places)
    return new > 1 and len(places) == trace.twins + 1


def _copies_a_twin(text: str, trace: Trace, start: int, places: Sequence[int]) -> bool:
    """Whether it came with the context of another place, rather than with its own."""
    there = trace_at(text, Span(start, start + len(trace.words)), trace.words)
    likeness = max((_agreement(text, there, at) for at in places if at != start), default=0)
    return likeness >= _agreement(text, trace, start) + _CLEAR_LEAD


def _agreement(text: str, trace: Trace, start: int) -> int:
    """How many characters of the trace's context are around the words there."""
    end = start + len(trace.words)
    before = common_suffix(text[max(start - CONTEXT, 0) : start], trace.before, CONTEXT)
    return before + common_prefix(text[end : end + CONTEXT], trace.after)
