"""The layout says what pycrdt says, and edits written from it do what pycrdt's own do."""

import random
from contextlib import suppress
from unittest.mock import patch

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pycrdt import Assoc, StickyIndex, Text

from coedit_engine.crdt import follower, layout, writing
from coedit_engine.crdt.anchors import (
    character_at,
    make_anchor,
    resolve_anchor,
    resolve_position,
)
from coedit_engine.crdt.document import Document, OtherRun
from coedit_engine.crdt.encoding import Malformed, uint
from coedit_engine.crdt.items import write_insert
from coedit_engine.crdt.raw import new_doc
from coedit_engine.crdt.updates import ROOT, parse_update
from coedit_engine.errors import Refusal
from coedit_engine.text.spans import Edit, Span, apply_edits
from coedit_engine.text.utf16 import Utf16Index
from tests.collab.clients.test_parsers import begun, updates
from tests.engine.fuzz import fuzz, made_of

texts = made_of("a", "b", "é", "😀", most=12)
places = st.integers(0, 12)


@fuzz
@given(texts, st.lists(st.lists(st.tuples(places, places, texts), max_size=6), max_size=3))
def test_edits_make_their_text_live_and_from_the_log(text, rounds):
    document = Document.begin("run", text)
    log = [document.encode()]
    for changes in rounds:
        text = document.text
        cuts = sorted(min(cut, len(text)) for start, end, _ in changes for cut in (start, end))
        edits = [Edit(*cuts[2 * n : 2 * n + 2], pick[2]) for n, pick in enumerate(changes)]
        units = Utf16Index(text).to_utf16
        with patch.object(writing, "_ITEM_CHARACTERS", 3):
            document.edit([Edit(units(start), units(end), new) for start, end, new in edits])
        log += filter(None, [document.take_update()])
        reloaded = Document("run")
        reloaded.replay(log)
        assert document.text == reloaded.text == apply_edits(text, edits)
        assert document.clocks == reloaded.clocks


def random_edit(rng, text):
    start = rng.choice([0, len(text), len(text) // 2, rng.randint(0, len(text))])
    end = min(start + rng.choice((0, 0, 0, 1, 4)), len(text))
    units = Utf16Index(text).to_utf16
    return Edit(units(start), units(end), rng.choice(("", "a", "b", "😀", "cé語d")))


def assert_as_in_pycrdt(document):
    ours, root = document.layout(), document.root
    assert ours.length == len(root)
    for offset in map(document.index.to_utf16, range(len(document.text))):
        position = b"\x00" + b"".join(map(uint, ours.id_at(offset))) + b"\x00"
        assert position == StickyIndex.new(root, offset, Assoc.AFTER).encode()
    for client, end in document.clocks.items():
        for clock in range(min(end, 1000)):
            for side in (b"\x00", b"\x41"):
                position = b"\x00" + uint(client) + uint(clock) + side
                theirs = StickyIndex.decode(position, root).get_index()
                assert resolve_position(ours, position) == theirs


@pytest.mark.parametrize("seed", range(25))
def test_every_id_is_where_pycrdt_has_it_after_concurrent_edits(seed, monkeypatch):
    for module, name, value in [(layout, "_GROUP", 2), (layout, "STEP", 3)]:
        monkeypatch.setattr(module, name, value)
    monkeypatch.setattr(follower, "_MOST_WAITING", 3)
    rng, document = random.Random(seed), Document.begin("run", "begin 😀 end")
    peers = [new_doc() for _ in range(4)]
    for turn in range(150):
        peer = rng.choice(peers)
        text, held = peer.get(ROOT, type=Text), peer.get_state()
        if rng.random() < 0.3:
            peer.apply_update(document.encode(held))
        elif rng.random() < 0.2:
            peer.apply_update(rng.choice(peers).get_update(held))
        for _ in range(rng.randrange(3)):
            start, end, inserted = random_edit(rng, str(text))
            text.insert(end, inserted)
            del text[start:end]
        if rng.random() < 0.4:
            known = rng.choice([b"\x00", document.state_vector()])
            assert document.receive(parse_update(peer.get_update(known)), 10**6)
        if rng.random() < 0.2:
            edit, before = random_edit(rng, document.text), document.index
            wanted = apply_edits(
                document.text, [Edit(*map(before.from_utf16, edit[:2]), edit.text)]
            )
            document.edit([edit])
            assert document.text == str(document.root) == wanted
        if turn % 50 == 49:
            assert_as_in_pycrdt(document)
    reloaded = Document("run")
    reloaded.replay([document.encode()])
    assert_as_in_pycrdt(reloaded)


def test_an_edit_is_the_update_that_pycrdt_would_write():
    rng, document = random.Random(0), Document.begin("run", "some text")
    for _ in range(200):
        theirs = new_doc()
        theirs.apply_update(document.encode())
        start, end, inserted = random_edit(rng, document.text)
        known, text = document.state_vector(), theirs.get(ROOT, type=Text)
        text.insert(end, inserted)
        del text[start:end]
        document.client = theirs.client_id
        document.edit([Edit(start, end, inserted)])
        ours, wanted = parse_update(document.encode(known)), parse_update(theirs.get_update(known))
        assert (ours.cuts, sorted(ours.deletes)) == (wanted.cuts, sorted(wanted.deletes))


def aged(edits):
    rng, document = random.Random(1), Document.begin("run", "a😀é語" * 2000)
    offsets = sorted(rng.sample(range(2000), edits))
    document.edit([Edit(5 * at, 5 * at + 1, "b") for at in offsets])
    loaded = Document("run")
    loaded.replay([document.encode()])
    return loaded


def test_lookups_are_right_while_the_layout_is_still_being_made():
    document = aged(2000)
    assert document.layout_if_near() is None
    early = make_anchor(document, Span(6, 8)), character_at(document, 11)
    assert resolve_anchor(document, early[0]) == Span(6, 8)
    assert document.layout_if_near() is None
    for _ in range(20):
        assert (make_anchor(document, Span(6, 8)), character_at(document, 11)) == early
    assert document.layout_if_near() is not None


def test_a_frozen_layout_keeps_its_moment():
    document = aged(300)
    spans = [Span(5 * n, 5 * n + 3) for n in range(0, 2000, 7)]
    anchors = [make_anchor(document, span) for span in spans]
    frozen = document.frozen_layout()
    assert document.frozen_layout() is frozen
    document.edit([Edit(5 * n, 5 * n, "!") for n in range(2000)])
    assert resolve_anchor(document, anchors[1]) == Span(43, 46)
    assert resolve_anchor(document.frozen_layout(), anchors[1]) == Span(43, 46)
    assert [resolve_anchor(frozen, anchor) for anchor in anchors] == spans


@fuzz
@given(st.data())
def test_updates_with_any_neighbours_leave_each_character_in_the_layout_once(data):
    """Where neighbours contradict each other, an item has no one place, so order is not checked."""
    document = begun()
    document.layout()
    for _ in range(data.draw(st.integers(1, 4))):
        with suppress(Malformed, OtherRun, Refusal):
            document.receive(parse_update(data.draw(updates(document.clocks))), 100)
    ours = document.layout()
    assert ours.length == document.length
    for offset in range(ours.length):
        assert ours.locate(*ours.id_at(offset)) == (offset, True)
    document.edit([Edit(0, ours.length, "all")])
    assert document.text == str(document.root) == "all"


@pytest.mark.parametrize("seed", range(200))
def test_the_text_is_pycrdts_even_where_neighbours_contradict_each_other(seed):
    rng, document = random.Random(seed), Document.begin("run", "abcdef")
    ids = [document.layout().id_at(offset) for offset in range(6)]
    for client in rng.sample(range(1, 9), rng.randint(1, 4)):
        left, right = rng.sample([*ids, None], 2)
        document.receive(parse_update(write_insert((client, 0), left, right, str(client))), 100)
        ids.append((client, 0))
    for letter in "ABCDEFGHIJKL":
        at = rng.randrange(len(document.text))
        document.edit([Edit(at, at + 1, letter)])
        assert document.text == str(document.root)
