"""Notes what a decision did, and finds its words again when it is to be taken back."""

from coedit_engine.following.matching import (
    CONTEXT,
    Passage,
    hold_of,
    holds_most,
    passage_of,
    places_of,
    trace_at,
)
from coedit_engine.following.search import MOST_PLACES, find_one
from coedit_engine.marks import Applied, Mark, Trace
from coedit_engine.text.spans import Edit, Span

_NEIGHBOURS = 12  # characters of its line by which a place is known


def applied_by(text: str, edit: Edit, suggested: Span) -> tuple[Applied, Span]:
    """With where its `after` is once the edit is made.

    A deletion leaves no words to hold to, so it takes in a character on each side.
    """
    reach = 0 if edit.text else 1
    start, end = max(edit.start - reach, 0), min(edit.end + reach, len(text))
    after = text[start : edit.start] + edit.text + text[edit.end : end]
    left, right = text[max(start - CONTEXT, 0) : start], text[end : end + CONTEXT]
    alone = all(text.find(side, text.find(side) + 1) < 0 for side in (left, right) if side)
    applied = Applied(text[start:end], after, suggested.start - start, left, right, alone)
    lone = _places(text, Trace(left, after, right)) in ([], [start])
    applied = applied._replace(head=edit.start - start, tail=end - edit.end, lone=lone)
    return applied, Span(start, start + len(after))


def find_applied(text: str, applied: Applied, anchored: Span | None) -> Span | None:
    """Where its words stand unchanged, given where their anchor is now.

    An undo, a restore or a move writes them again as new characters, which the anchor misses
    wholly or in part. They are then known by the text on both sides.
    """
    words, left = applied.after, applied.left
    if anchored is None or (text and not words):
        return None
    if text[anchored.start : anchored.end] == words:
        return anchored
    passage, reach = left + words + applied.right, len(words)
    low, high = anchored.start - reach - len(left), anchored.end + reach + len(applied.right)
    if anchored.start == anchored.end and applied.alone and (left or applied.right):
        low, high = 0, len(text)
    found = text.find(passage, max(low, 0), high)
    if found < 0 or text.find(passage, found + 1, high) >= 0:
        return _moved(text, Trace(left, words, applied.right), anchored) if applied.lone else None
    return Span(found + len(left), found + len(left) + len(words))


def around(text: str, span: Span) -> tuple[str, ...]:
    """For the settlement of a mark that leaves the text alone."""
    trace = trace_at(text, span, text[span.start : span.end])
    return (trace.before, trace.after) if _places(text, trace) == [span.start] else ()


def find_dropped(text: str, mark: Mark, anchored: Span | None) -> Span | None:
    """Where a rejected suggestion or an archived comment is. No tracker has followed it."""
    if not anchored or mark.status == "pending" or not (trace := _last_known(mark)):
        return anchored
    if found := _put_back(text, trace, anchored):
        return found
    return anchored if trace.twins else _moved(text, trace, anchored) or anchored


def _last_known(mark: Mark) -> Trace | None:
    """Its words among their neighbours, from before it lost them if it was settled without them."""
    if lost := [trace for trace in mark.traces if trace.words == mark.source]:
        return lost[-1]
    if mark.settled and mark.settled.around:
        before, after = mark.settled.around
        return Trace(before, mark.source, after)
    return None


def _put_back(text: str, trace: Trace, anchored: Span) -> Span | None:
    """Words that were written again at their place lie partly or wholly outside their anchor."""
    before, words, after = trace.before, trace.words, trace.after
    if not words or text[anchored.start : anchored.end] == words:
        return None
    if trace.twins and trace.likeness >= len(before) + len(after):
        return None
    passage = Passage(before + words + after, len(before)) if trace.twins else passage_of(trace)
    low = max(anchored.start - len(words) - passage.lead, 0)
    near = text[low : anchored.end + len(passage.text) - passage.lead]
    places = places_of(text, trace, passage, [low + at for at in find_one(near, passage.text)])
    return Span(places[0], places[0] + len(words)) if len(places) == 1 else None


def has_lost_place(text: str, mark: Mark, span: Span) -> bool:
    """Whether nothing shows that a settled mark, whose words were not found, belongs at `span`.

    Its anchor stays behind when its sentence is moved, as it does when its words are retyped.
    """
    words, sides, beside = mark.source, mark.context, ""
    if mark.settled:
        sides, beside = mark.settled.around or sides, mark.settled.beside
    if applied := mark.applied:
        words = applied.after[applied.head : len(applied.after) - applied.tail]
        sides = applied.left, applied.right
    elif mark.kind == "change":  # it ended, as the earlier words came back
        words, reach = mark.content.strip(), len(mark.content)
        return not (words and words in text[max(span.start - reach, 0) : span.end + reach])
    if words.strip() and holds_most(text[span.start : span.end], words):
        return False
    if beside and holds_most(text[slice(*hold_of(text, span.start))], beside):
        return False
    before, after = sides or ("", "")
    # The lines above and below stay where they are when this one leaves.
    near = before.rpartition("\n")[2][-_NEIGHBOURS:], after.partition("\n")[0][:_NEIGHBOURS]
    first = text.rfind("\n", 0, span.start) + 1
    last = text.find("\n", span.end)
    line = text[first : last if last >= 0 else None]
    return not any(len(side) == _NEIGHBOURS and side in line for side in near)


def _moved(text: str, trace: Trace, anchored: Span) -> Span | None:
    """The one place that has the words in their sentence, if none is left where they were."""
    if text[anchored.start : anchored.end].strip() or len(places := _places(text, trace)) != 1:
        return None
    return Span(places[0], places[0] + len(trace.words))


def _places(text: str, trace: Trace) -> list[int]:
    passage = passage_of(trace)
    found = find_one(text, passage.text)
    return found if len(found) == MOST_PLACES else places_of(text, trace, passage, found)
