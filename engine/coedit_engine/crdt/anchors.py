"""Yjs relative positions: places in the text that follow it through edits.

A document's layout answers for them. Just after a long history is loaded there is none yet, and
single lookups are left to pycrdt, which scans, while each does a share of the work of making it.
"""

from pycrdt import Assoc, StickyIndex

from coedit_engine.crdt.document import Document
from coedit_engine.crdt.encoding import Malformed, read_uint, sized, uint
from coedit_engine.crdt.items import Id, Range
from coedit_engine.crdt.layout import Layout
from coedit_engine.crdt.updates import ROOT
from coedit_engine.marks import Anchor
from coedit_engine.text.spans import Span

# A position ends in the side it holds to: the character after it (0), or the one before (-1).
_AFTER, _BEFORE = b"\x00", b"\x41"
_WHOLE_TEXT = b"\x01" + sized(ROOT.encode())
_TEXT_START, _TEXT_END = _WHOLE_TEXT + _BEFORE, _WHOLE_TEXT + _AFTER


def make_anchor(document: Document, utf16_span: Span) -> Anchor:
    """Text typed at either edge stays outside it."""
    start, end = utf16_span
    if not 0 <= start <= end <= document.length:
        raise ValueError("The range is not inside the text.")
    last = _position(*character_at(document, end - 1), _BEFORE) if end else _TEXT_START
    if start == end:
        return Anchor(last, last)
    return Anchor(_position(*character_at(document, start), _AFTER), last)


def position_on(document: Document, utf16_offset: int) -> bytes:
    """It holds to the character there, so text that is put in at the offset goes before it."""
    if utf16_offset == document.length:
        return _TEXT_END
    return _position(*character_at(document, utf16_offset), _AFTER)


def resolve_position(source: Document | Layout, position: bytes) -> int | None:
    """Its UTF-16 offset, or None if it is malformed or unknown to this run."""
    if position in (_TEXT_START, _TEXT_END):
        return 0 if position == _TEXT_START else source.length
    if (parts := _read_position(position)) is None:
        return None
    if isinstance(source, Document):
        if parts[1] >= source.clocks.get(parts[0], 0):
            return None
        if (layout := source.layout_if_near()) is None:
            return StickyIndex.decode(_position(*parts), source.root).get_index()
        source = layout
    if (found := source.locate(parts[0], parts[1])) is None:
        return None
    offset, visible = found
    return offset + (visible and parts[2] == _BEFORE)


def resolve_anchor(source: Document | Layout, anchor: Anchor) -> Span | None:
    start = resolve_position(source, anchor.start)
    end = resolve_position(source, anchor.end)
    return None if start is None or end is None else Span(start, max(start, end))


def anchored_ids(anchor: Anchor) -> list[Range]:
    """The characters that it holds to, deleted or not."""
    ends = filter(None, map(_read_position, anchor))
    return [(client, clock, clock + 1) for client, clock, _ in ends]


def character_at(source: Document | Layout, utf16_offset: int) -> Id:
    """The Yjs id, client and clock, of the character there."""
    if isinstance(source, Layout):
        return source.id_at(utf16_offset)
    if layout := source.layout_if_near():
        return layout.id_at(utf16_offset)
    if not 0 <= utf16_offset < source.length:
        raise ValueError("The offset is not inside the text.")
    position = StickyIndex.new(source.root, utf16_offset, Assoc.AFTER).encode()
    client, at = read_uint(position, 1)
    return client, read_uint(position, at)[0]


def find_character(source: Document | Layout, character: Id) -> int | None:
    """Its UTF-16 offset, or None if it is deleted or unknown."""
    offset = resolve_position(source, _position(*character, _AFTER))
    if offset is None or offset >= source.length:
        return None
    return offset if character_at(source, offset) == character else None


def _position(client: int, clock: int, side: bytes) -> bytes:
    return b"\x00" + uint(client) + uint(clock) + side


def _read_position(position: bytes) -> tuple[int, int, bytes] | None:
    try:
        client, at = read_uint(position, 1)
        clock, at = read_uint(position, at)
    except Malformed:
        return None
    side = position[at:]
    return (client, clock, side) if position[0] == 0 and side in (_AFTER, _BEFORE) else None
