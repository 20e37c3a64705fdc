"""Anchors follow their words."""

from coedit_engine.crdt import anchors
from coedit_engine.crdt.anchors import make_anchor, resolve_anchor
from coedit_engine.crdt.document import Document
from coedit_engine.text.spans import Edit, Span


def test_text_typed_at_either_edge_stays_outside():
    document = Document.begin("run", "😀 cat")
    anchor = make_anchor(document, Span(3, 6))
    document.edit([Edit(3, 3, "<"), Edit(4, 4, "o"), Edit(6, 6, ">")])
    assert (document.text, resolve_anchor(document, anchor)) == ("😀 <coat>", Span(4, 8))


def test_a_deleted_character_is_not_found_although_its_like_stands_there():
    document = Document.begin("run", "aa")
    first, second = (anchors.character_at(document, offset) for offset in (0, 1))
    document.edit([Edit(0, 1, "")])
    assert [anchors.find_character(document, each) for each in (first, second)] == [None, 0]
