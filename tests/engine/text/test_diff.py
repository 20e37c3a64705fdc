import random
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from coedit_engine.text.diff import coalesce, minimal_edits, word_diff
from coedit_engine.text.merge import Conflict, merge
from coedit_engine.text.spans import Edit, apply_edits
from tests.engine.fuzz import fuzz, markdown


def paragraphs(count, seed=1):
    words = random.Random(seed)
    return [" ".join(f"w{words.randrange(900)}" for _ in range(40)) + "." for _ in range(count)]


def size(edits):
    return sum(edit.end - edit.start + len(edit.text) for edit in edits)


@pytest.mark.parametrize(
    ("old", "new", "edits"),
    [
        ("the cat sat", "the cot sat", [Edit(4, 7, "cot")]),
        ("the cat.", "the cat sat.", [Edit(7, 7, " sat")]),
        ("a b c d", "x y c d", [Edit(0, 3, "x y")]),
        ("今日は晴れ", "今日は雨れ", [Edit(3, 4, "雨")]),
        ("cafe\u0301 x", "cafe\u0300 x", [Edit(0, 5, "cafe\u0300")]),
        ("## B\n", "## A\n\n## B\n", [Edit(0, 0, "## A\n\n")]),
        ("one two", "one\ntwo", [Edit(3, 4, "\n")]),
    ],
)
def test_edits_are_whole_words_and_no_more(old, new, edits):
    assert minimal_edits(old, new) == edits


@pytest.mark.parametrize("joiner", ["\n\n", " "], ids=["paragraphs", "one line"])
def test_a_large_text_gets_small_edits_despite_moves_and_cuts(joiner):
    old = paragraphs(1500)
    new = [each.replace(" ", " new ", 1) if n % 50 == 0 else each for n, each in enumerate(old)]
    new.insert(20, new.pop(750))
    new[900:1100] = paragraphs(3, seed=2)
    old, new = joiner.join(old), joiner.join(new)
    edits = minimal_edits(old, new)
    assert apply_edits(old, edits) == new
    assert size(edits) < 210 * 200


def test_a_short_text_is_found_within_a_long_one():
    long = paragraphs(1000)
    old, new = "\n\n".join(long[90:93]), "\n\n".join(long)
    assert size(minimal_edits(old, new)) == len(new) - len(old)


@fuzz
@given(markdown, markdown, st.sampled_from([1, 1, 1, 700]), st.integers(1, 3))
def test_edits_turn_any_text_into_any_other(old, new, times, most):
    old, new = old * times, new * times
    edits = minimal_edits(old, new)
    assert all(first.end <= second.start for first, second in pairwise(edits))
    assert apply_edits(old, edits) == new
    few = coalesce(old, edits, most)
    assert len(few) <= most
    assert apply_edits(old, few) == new


def test_a_word_diff_holds_both_texts():
    assert word_diff("a cat sat", "a dog sat") == [
        *(("equal", "a "), ("delete", "cat"), ("insert", "dog"), ("equal", " sat"))
    ]


@pytest.mark.parametrize(
    ("ours", "theirs", "merged", "clean"),
    [
        ("A cat sat down.", "The cat sat up.", "A cat sat up.", True),
        ("A dog sat down.", "A dog sat up.", "A dog sat up.", True),
        ("The cats sat down.", "The cat sat.", "The cats sat.", True),
        ("The dog sat down.", "The fox sat down.", "The dog fox sat down.", False),
        ("The cats sat down.", "The bobcat sat down.", "The bobcats sat down.", False),
        ("The cat sat down. Hi", "The cat sat down. Hi all", "The cat sat down. Hi all", False),
        ("", "The big cat sat down.", "big ", False),
    ],
)
def test_a_merge_keeps_what_both_sides_wrote(ours, theirs, merged, clean):
    result = merge("The cat sat down.", ours, theirs)
    assert (result.text, not result.conflicts) == (merged, clean)


@pytest.mark.parametrize(
    ("ours", "theirs", "merged"),
    [("100", "20", "100 20"), ("100", "210", "100 210"), ("100", "1000", "100 1000")],
)
def test_a_merge_makes_no_number_that_nobody_wrote(ours, theirs, merged):
    texts = (f"Up to {number} MB." for number in ("10", ours, theirs))
    assert merge(*texts).text == f"Up to {merged} MB."


@pytest.mark.parametrize(
    ("ours", "theirs", "merged"),
    [
        ("unapproved", "approved", "unapproved approved"),
        ("Ann", "Anna", "Ann Anna"),
        ("30", "3", "30 3"),
        ("approved", "approved today", "approved today"),
        ("not approved", "approved", "not approved"),
    ],
)
def test_a_new_word_is_not_taken_for_part_of_the_other_sides(ours, theirs, merged):
    texts = (f"Status: {word}\n" for word in ("draft", ours, theirs))
    assert merge(*texts).text == f"Status: {merged}\n"


def test_a_conflict_has_the_passage_from_each_side():
    assert merge("a b c", "a x c", "a y c").conflicts == [Conflict(2, "b", "x", "y")]


@fuzz
@given(st.lists(st.tuples(*[st.sampled_from("kkkdir")] * 2), max_size=12), st.sampled_from(" \n"))
def test_a_merge_loses_and_doubles_no_word(fates, space):
    def side(number, name):
        forms = {"k": ["b{}x"], "d": [], "i": ["b{}x", name + "{}x"], "r": [name + "{}x"]}
        return [form.format(n) for n, fate in enumerate(fates) for form in forms[fate[number]]]

    base, ours, theirs = [f"b{n}x" for n in range(len(fates))], side(0, "o"), side(1, "t")
    text = merge(*("".join(word + space for word in each) for each in (base, ours, theirs))).text
    kept = {*ours} & {*theirs} | {*ours, *theirs} - {*base}
    assert sorted(text.split()) == sorted(kept)


@fuzz
@given(st.lists(st.tuples(st.sampled_from("kkdi"), *[st.sampled_from([" ", "\n", "\n\n"])] * 2)))
def test_a_sentence_that_stays_is_not_touched_whatever_comes_to_follow_it(sentences):
    old, new, kept = "", "", []
    for number, (fate, old_gap, new_gap) in enumerate(sentences):
        sentence = f"It is {number}."
        kept += [(len(old), len(old) + len(sentence))] * (fate == "k")
        old += (sentence + old_gap) * (fate != "i")
        new += (sentence + new_gap) * (fate != "d")
    edits = minimal_edits(old, new)
    assert apply_edits(old, edits) == new
    assert not any(edit.start < end and start < edit.end for edit in edits for start, end in kept)


def test_a_large_text_gets_small_edits_when_the_start_of_every_line_changes():
    lines = paragraphs(1500)
    old, new = "\n".join(lines), "\n".join(line.replace(" ", " new ", 1) for line in lines)
    assert size(minimal_edits(old, new)) == len(new) - len(old)


def test_a_row_that_is_moved_and_padded_anew_is_not_reworded_into_another():
    old = "| Name | Job |\n|---|---|\n| Ann | cook |\n| Bob | driver |\n\nEnd.\n"
    new = "| Name | Job    |\n| ---- | ------ |\n| Bob  | driver |\n| Ann  | cook   |\n\nEnd.\n"
    edits = minimal_edits(old, new, moves=True)

    text = old
    for start, end, words in reversed(edits):
        text = text[:start] + words + text[end:]
    assert text == new
    gone = [old[start:end] for start, end, _ in edits]
    assert [each.strip() for each in gone if any(map(str.isalpha, each))] in (
        ["| Ann | cook |"],
        ["| Bob | driver |"],
    )
