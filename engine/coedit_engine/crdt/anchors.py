"""Yjs relative positions: places in the text that follow it through edits.

Making or resolving one scans the document, so `RangeCache` spares a reader of all marks that.
"""

from pycrdt import Assoc, StickyIndex

from coedit_engine.crdt.document import Delta, Document
from coedit_engine.crdt.encoding import Malformed, read_uint, sized, uint
from coedit_engine.crdt.updates import ROOT
from coedit_engine.marks import Anchor
from coedit_engine.spans import Span
from coedit_engine.utf16 import utf16_length

# A position ends in the side it holds to: the character after it (0), or the one before (-1).
_AFTER, _BEFORE = b"\x00", b"\x41"
_WHOLE_TEXT = b"\x01" + sized(ROOT.encode())
_TEXT_START, _TEXT_END = _WHOLE_TEXT + _BEFORE, _WHOLE_TEXT + _AFTER


def make_anchor(document: Document, utf16_span: Span) -> Anchor:
    """Text typed at either edge stays outside it."""
    start, end = utf16_span
    root = document.root
    if not 0 <= start <= end <= len(root):
        raise ValueError("The range is not inside the text.")
    last = StickyIndex.new(root, end, Assoc.BEFORE).encode() if end else _TEXT_START
    if start == end:
        return Anchor(last, last)
    return Anchor(StickyIndex.new(root, start, Assoc.AFTER).encode(), last)


def resolve_position(document: Document, position: bytes) -> int | None:
    """Its UTF-16 offset, or None if it is malformed or unknown to this run."""
    if position == _TEXT_START:
        return 0
    if position == _TEXT_END:
        return len(document.root)
    try:
        client, at = read_uint(position, 1)
        clock, at = read_uint(position, at)
    except Malformed:
        return None
    side = position[at:]
    if position[0] != 0 or side not in (_AFTER, _BEFORE):
        return None
    if clock >= document.clocks.get(client, 0):
        return None
    return StickyIndex.decode(_position(client, clock, side), document.root).get_index()


def resolve_anchor(document: Document, anchor: Anchor) -> Span | None:
    start = resolve_position(document, anchor.start)
    end = resolve_position(document, anchor.end)
    return None if start is None or end is None else Span(start, max(start, end))


def character_at(document: Document, utf16_offset: int) -> tuple[int, int]:
    """The Yjs id, client and clock, of the character there."""
    if not 0 <= utf16_offset < len(document.root):
        raise ValueError("The offset is not inside the text.")
    position = StickyIndex.new(document.root, utf16_offset, Assoc.AFTER).encode()
    client, at = read_uint(position, 1)
    return client, read_uint(position, at)[0]


def find_character(document: Document, character: tuple[int, int]) -> int | None:
    """Its UTF-16 offset, or None if it is deleted or unknown."""
    offset = resolve_position(document, _position(*character, _AFTER))
    if offset is None or offset >= len(document.root):
        return None
    return offset if character_at(document, offset) == character else None


def _position(client: int, clock: int, side: bytes) -> bytes:
    return b"\x00" + uint(client) + uint(clock) + side


class RangeCache:
    """Remembers resolved anchors, and shifts those that later edits did not touch."""

    _MAX_CHANGES = 64

    def __init__(self, document: Document) -> None:
        self._document = document
        self._spans: dict[Anchor, Span] = {}
        self._earlier: dict[Anchor, Span] = {}
        self._changes: list[tuple[int, int, int]] = []  # start, units removed, units added
        self._changes_since_earlier: list[tuple[int, int, int]] = []

    def begin_pass(self) -> None:
        """Call before asking for all marks. Anchors not asked for in a pass are forgotten."""
        self._document.watch(self._note)
        self._earlier, self._spans = self._spans, {}
        self._changes_since_earlier, self._changes = self._changes, []

    def span(self, anchor: Anchor) -> Span | None:
        span = self._shifted(anchor) or resolve_anchor(self._document, anchor)
        if span is not None:
            self._spans[anchor] = span
        return span

    def _shifted(self, anchor: Anchor) -> Span | None:
        span = self._earlier.get(anchor)
        if span is None or not self._changes_since_earlier:
            return span
        start, end = span
        for at, removed, added in self._changes_since_earlier:
            if at + removed < start:
                start += added - removed
                end += added - removed
            elif at <= end:
                return None
        return Span(start, end)

    def _note(self, delta: Delta | None) -> None:
        if delta is None or len(self._changes) + len(delta) > self._MAX_CHANGES:
            self._spans.clear()
            self._changes.clear()
            return
        at = 0
        for part in delta:
            added = utf16_length(part.get("insert", ""))
            if "retain" not in part:
                self._add_change(at, part.get("delete", 0), added)
            at += part.get("retain", added)

    def _add_change(self, at: int, removed: int, added: int) -> None:
        """Typing and deleting in one place stays one change."""
        if self._changes:
            last_at, last_removed, last_added = self._changes[-1]
            if at <= last_at + last_added and last_at <= at + removed:
                start = min(at, last_at)
                covered = max(at + removed, last_at + last_added) - start
                before = covered - last_added + last_removed
                self._changes[-1] = (start, before, covered - removed + added)
                return
        self._changes.append((at, removed, added))
