"""Saves that follow a move or an indent in the document, neither of which makes a new word."""

from itertools import permutations

import pytest

from coedit.filesync.report import Report
from coedit_engine.text.merge import merge
from tests.web.filesync.test_ancestry import File

ITEMS = (
    "- Write the release notes\n",
    "- Book the room for Friday\n",
    "- Send the invoice to Dana\n",
    "- Fix the login bug\n",
    "- Update dependencies\n",
)
NEW = "- Renew the certificate\n"
MOVES = list(permutations(range(len(ITEMS)), 2))


def plan(items):
    return f"# Plan\n\n{''.join(items)}\nThat is all.\n"


def file_of(first, *written):
    file = File()
    file.text = file.live = plan(first)
    for items in written:
        file.write(plan(items))
    return file


def moved(items, source, target):
    items = list(items)
    items.insert(target, items.pop(source))
    return items


@pytest.mark.parametrize("cut_first", [False, True])
def test_a_line_can_be_added_anywhere_after_a_move(cut_first):
    for source, target in MOVES:
        items, cut = moved(ITEMS, source, target), ITEMS[:source] + ITEMS[source + 1 :]
        for place in range(len(items) + 1):
            file = file_of(ITEMS, *[cut] * cut_first, items)
            assert file.save(saved := plan([*items[:place], NEW, *items[place:]])) == saved


def test_moves_on_both_sides_double_and_mangle_no_line():
    for move in MOVES:
        for order in permutations(ITEMS):
            result = file_of(ITEMS, moved(ITEMS, *move)).save(plan(order))
            assert sorted(result.splitlines()) == sorted(plan(ITEMS).splitlines())


def test_a_stale_save_keeps_a_move_and_its_own_in_another_place():
    file = file_of(ITEMS, moved(ITEMS, 0, 1))
    assert file.save(plan(moved(ITEMS, 3, 4))) == plan(moved(moved(ITEMS, 0, 1), 3, 4))


def test_a_new_order_does_not_vouch_for_a_stale_save():
    items = moved(ITEMS, 0, 1)
    for written in ([*ITEMS, NEW], items):
        assert NEW in file_of(ITEMS, written, [*items, NEW]).save(plan(reversed(ITEMS)))


@pytest.mark.parametrize("stale", [False, True])
@pytest.mark.parametrize("indents", [("", "  "), ("  ", ""), ("", "\t")])
@pytest.mark.parametrize("above", [["- Book it (Sam)\n"], ["- Book it\n", NEW], []])
def test_an_indent_outlasts_a_save_that_changes_the_line_above(above, indents, stale):
    old, new = (indent + ITEMS[3] for indent in indents)
    file = file_of([ITEMS[0], "- Book it\n", old], [ITEMS[0], "- Book it\n", new])
    result = file.save(plan([ITEMS[0], *above, old if stale else new]))
    assert result == plan([ITEMS[0], *above, new])


def test_a_line_that_was_only_moved_is_not_said_to_be_left_out():
    said = []
    report = Report("notes.md", said.append)

    for live in (plan(moved(ITEMS, 0, 4)), plan(ITEMS[1:])):
        report.stale_save(plan(ITEMS), live, merged=live)

    assert ["left out" in message for message in said] == [False, True]


@pytest.mark.parametrize("eol", ["\n", "\r\n"])
def test_an_edit_follows_a_line_that_the_other_side_moved(eol):
    for source, target in MOVES:
        for line, item in enumerate(ITEMS):
            for new in (item.replace("\n", " (done)\n"), item.replace(item.split()[1], "Check")):
                edited = [*ITEMS[:line], new, *ITEMS[line + 1 :]]
                base, ours, theirs, both = (
                    plan(items).replace("\n", eol)
                    for items in (
                        *(ITEMS, moved(ITEMS, source, target)),
                        *(edited, moved(edited, source, target)),
                    )
                )
                assert merge(base, ours, theirs) == merge(base, theirs, ours) == (both, [])


def test_a_stale_save_edits_a_moved_line_where_it_now_is():
    edited = [ITEMS[0].replace("release", "launch"), *ITEMS[1:]]
    assert file_of(ITEMS, moved(ITEMS, 0, 4)).save(plan(edited)) == plan(moved(edited, 0, 4))


@pytest.mark.parametrize("word", ["inside", "under the hood"])
def test_a_save_that_moves_and_rewords_a_paragraph_has_seen_the_edit_that_it_carries(word):
    old = "We could use `Arc` instead of `Box` internally. This would let us restore `Clone`.\n"
    new = old.replace("internally", word)
    reworded = new.replace("`Box`", "a box").replace("restore", "bring back")
    saved = plan([reworded, *ITEMS])
    assert file_of([*ITEMS, old], [*ITEMS, new]).save(saved) == saved
    stale = saved.replace(word, "internally")
    assert word in file_of([*ITEMS, old], [*ITEMS, new]).save(stale)
