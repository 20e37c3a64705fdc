"""The quick ways for large texts give what the plain ways do."""

from unittest.mock import patch

from hypothesis import given
from hypothesis import strategies as st

from coedit_engine.crdt import scale
from coedit_engine.crdt.anchors import character_at, make_anchor, resolve_anchor
from coedit_engine.crdt.document import Document
from coedit_engine.spans import Edit, Span, apply_edits
from coedit_engine.utf16 import Utf16Index
from tests.engine.fuzz import fuzz, made_of

texts = made_of("a", "b", "é", "😀", most=12)
places = st.integers(0, 12)
picks = st.tuples(st.booleans(), st.lists(st.tuples(places, places, texts), max_size=6))


@fuzz
@given(texts, st.lists(picks, max_size=3))
def test_short_steps_make_the_same_text_directly_or_through_a_twin(text, rounds):
    document = Document.begin("run", text)
    log = [document.encode()]
    for through_a_twin, changes in rounds:
        wanted = change(document, changes, through_a_twin)
        log += filter(None, [document.take_update()])
        reloaded = Document("run")
        reloaded.replay(log)
        assert document.text == reloaded.text == wanted
        assert document.clocks == reloaded.clocks


def change(document, changes, through_a_twin):
    text = document.text
    cuts = sorted(min(cut, len(text)) for start, end, _ in changes for cut in (start, end))
    edits = [Edit(*cuts[2 * n : 2 * n + 2], pick[2]) for n, pick in enumerate(changes)]
    units = Utf16Index(text).to_utf16
    twin = through_a_twin and scale.Twin(document.encode(), document.client)
    with patch.object(scale, "_ITEM_CHARACTERS", 3):
        for step in scale.one_at_a_time([Edit(units(s), units(e), new) for s, e, new in edits]):
            (twin or document).edit([step])
    if twin:
        document.follow(twin.update())
    return apply_edits(text, edits)


def test_many_lookups_move_to_a_twin_that_agrees_until_the_next_edit():
    document = Document.begin("run", "a😀é語" * 20_000)
    spans = [Span(5 * n, 5 * n + 3) for n in range(0, 1000, 100)]
    anchors = [make_anchor(document, span) for span in spans]

    def look():
        found = [resolve_anchor(document, anchor) for anchor in anchors]
        return found, [character_at(document, span.start) for span in spans]

    for edit in (Edit(0, 0, "😀😀!"), Edit(500, 1500, "é")):
        document.edit([edit])
        plainly = look()
        assert document._twin is None
        assert [look(), look()] == [plainly, plainly]
        assert document._twin is not None
        assert plainly[0] != spans
