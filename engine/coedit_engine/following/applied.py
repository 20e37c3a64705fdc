"""Notes what an accept did, and finds its words again when it is to be taken back."""

from coedit_engine.following.matching import CONTEXT
from coedit_engine.marks import Applied
from coedit_engine.text.spans import Edit, Span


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
    applied = applied._replace(head=edit.start - start, tail=end - edit.end)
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
        return None
    return Span(found + len(left), found + len(left) + len(words))
