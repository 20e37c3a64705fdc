"""A diff deletes text as it was inserted, so that undo of it takes nothing else."""

from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from coedit_engine.crdt.document import Document
from coedit_engine.crdt.seams import along_seams, may_slide
from coedit_engine.text.diff import minimal_edits
from coedit_engine.text.spans import Edit, apply_edits
from coedit_engine.text.utf16 import utf16_length
from tests.engine.fuzz import fuzz


def typed_into(before, typed, after):
    document, at = Document.begin("run", before + after), utf16_length(before)
    document.edit([Edit(at, at, typed)])
    return document


@pytest.mark.parametrize(
    ("before", "typed", "after", "other_changes"),
    [
        ("One 😀.", "\n\nTyped.", "\n\nTwo.\n", {}),
        ("One.\n", "\nTyped.\n", "\nTwo.\n", {}),
        ("One.\n\n", "Typed.\n\n", "Two.\n", {}),
        ("One.", "\r\n\r\nTyped.", "\r\n\r\nTwo.\r\n", {}),
        ("One.", "\nTyped.", "\n", {}),
        ("- one", "\n- typed", "\n- two\n", {}),
        ("- [ ] one\n- [ ] ", "typed\n- [ ] ", "two\n", {}),
        ("one", " and more", " two", {}),
        ("One.", "\n\nTyped here", "\n\nTwo.\n", {"Two": "Second"}),
        ("One\n\n", "Typed here\n\n", "Two.\n", {"One": "First"}),
    ],
)
def test_what_was_typed_is_deleted_whole(before, typed, after, other_changes):
    document, new = typed_into(before, typed, after), before + after
    for old_words, new_words in other_changes.items():
        new = new.replace(old_words, new_words)
    text = document.text
    edits = list(along_seams(text, document.layout(), minimal_edits(text, new)))
    deleted = {at for start, end, _ in edits for at in range(start, end)}
    assert deleted >= set(range(len(before), len(before + typed)))
    assert apply_edits(text, edits) == new


def test_the_last_of_two_typed_lines_goes_with_its_own_break():
    document = typed_into("One.", "\nA\nB", "\nTwo.\n")
    edits = along_seams(document.text, document.layout(), [Edit(7, 9, "")])
    assert list(edits) == [Edit(6, 8, "")]


def test_an_older_line_goes_as_the_diff_says_although_something_was_typed_beside_it():
    document = typed_into("One", ".", "\n\nTwo.\n\nThree.\n")
    edits = [Edit(6, 12, "")]
    assert list(along_seams(document.text, document.layout(), edits)) == edits


pieces = st.lists(st.sampled_from(["a", "b.", " ", "\n", "\n\n", "\r\n", "- ", "😀"])).map("".join)


@fuzz
@given(pieces, pieces, pieces, pieces)
def test_the_text_comes_out_the_same(before, typed, after, other):
    document = typed_into(before, typed, after)
    text = document.text
    for new in (before + after, before + other + after, other):
        given_edits = minimal_edits(text, new)
        edits = list(along_seams(text, document.layout(), given_edits))
        assert all(first.end <= second.start for first, second in pairwise(edits))
        assert apply_edits(text, edits) == new
        assert edits == given_edits or may_slide(text, given_edits)
