"""Anchors follow their words, and the cache never disagrees with a fresh look."""

import random

import pytest

from coedit_engine.crdt import anchors
from coedit_engine.crdt.anchors import RangeCache, make_anchor, resolve_anchor
from coedit_engine.crdt.document import Document
from coedit_engine.crdt.layout import Layout
from coedit_engine.spans import Edit, Span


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


def random_span(rng, document):
    start = rng.randint(0, len(document.text))
    end = min(start + rng.choice((0, 0, 1, 2, 9)), len(document.text))
    return Span(document.index.to_utf16(start), document.index.to_utf16(end))


@pytest.mark.parametrize("seed", range(20))
def test_cached_ranges_equal_resolved_ones(seed):
    rng = random.Random(seed)
    document = Document.begin("run", "aé語😀 " * 12)
    cache = RangeCache(document)
    placed = [make_anchor(document, random_span(rng, document)) for _ in range(20)]
    for _ in range(30):
        for _ in range(rng.choice((0, 1, 2, 5, 40))):
            document.edit([Edit(*random_span(rng, document), rng.choice(("", "a", "😀", "aé語a")))])
        placed[rng.randrange(20)] = make_anchor(document, random_span(rng, document))
        cache.begin_pass()
        assert [cache.span(each) for each in placed] == [
            resolve_anchor(document, a) for a in placed
        ]


def test_only_an_anchor_near_an_edit_is_resolved_again(monkeypatch):
    document = Document.begin("run", "one " * 500)
    document.edit([Edit(at, at + 3, "two") for at in range(0, 2000, 4)])
    cache = RangeCache(document)
    near, far = make_anchor(document, Span(0, 3)), make_anchor(document, Span(1800, 1803))
    cache.begin_pass()
    assert [cache.span(near), cache.span(far)] == [Span(0, 3), Span(1800, 1803)]
    located, locate = [], Layout.locate
    monkeypatch.setattr(Layout, "locate", lambda *call: located.append(call) or locate(*call))

    for offset in range(1, 201):
        document.edit([Edit(offset, offset, "x")])
    cache.begin_pass()
    assert (cache.span(far), len(located)) == (Span(2000, 2003), 0)
    assert (cache.span(near), len(located)) == (Span(0, 203), 2)
