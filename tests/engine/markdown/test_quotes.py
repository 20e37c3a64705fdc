from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from coedit_engine.errors import AnchorAmbiguous, AnchorNotFound, InvalidRequest
from coedit_engine.markdown.parser import Piece
from coedit_engine.markdown.visible import shown_text
from coedit_engine.text.folding import fold
from tests.engine.desk import Desk, comment, suggest
from tests.engine.fuzz import fuzz, markdown

FILLER = "Lorem ipsum dolor sit amet.\n\n" * 300


@pytest.mark.parametrize(
    "before", ["", FILLER + "```\n" + FILLER + "```\n\n"], ids=["short", "long"]
)
@pytest.mark.parametrize(
    ("text", "quote", "source"),
    [
        ("A very **important** thing", "very important", "very **important**"),
        ("See [the docs](u) now", "See the docs now", "See [the docs](u) now"),
        ("See [docs][d] now\n\n" + FILLER + "[d]: u", "docs now", "[docs][d] now"),
        ("Run `make all` first", "Run make all", "Run `make all`"),
        ("| a | b |\n|-|-|\n| one | two |", "one two", "one | two"),
        ("> wrapped\r\n> line", "wrapped line", "wrapped\r\n> line"),
        ("**wrapped\nline** here", "**wrapped line**", "**wrapped\nline**"),
        ("It’s “fine”…", 'It\'s "fine"...', "It’s “fine”…"),
        ("Un cafe\u0301 noir", "café", "cafe\u0301"),
        ("😀 Un café noir", "cafe\u0301", "café"),
        ("cafe\u0301 or cafe!", "cafe", "cafe"),
        ("R&amp;D \\*x\\* y", "R&D *x*", "R&amp;D \\*x\\*"),
        ("<summary>Q &amp; <b>A</b></summary>", "Q & A", "Q &amp; <b>A</b>"),
        ("See [[Plans/2027|the plan]] now", "See the plan now", "See [[Plans/2027|the plan]] now"),
        ("Done :tada: now", "Done 🎉", "Done :tada:"),
        ("One[^n] two\n\n" + FILLER + "[^n]: Note", "One two", "One[^n] two"),
        ("# Title\n\nFirst words", "Title First", "Title\n\nFirst"),
    ],
    ids=lambda value: value[:20],
)
def test_a_quote_finds_its_source(before, text, quote, source):
    desk = Desk(before + text)
    mark = desk.marks[desk.add(comment(quote))]
    assert (desk.marked(mark.id), mark.source, mark.quote) == (source, source, quote)


@pytest.mark.parametrize(
    ("text", "quote", "content", "expected"),
    [
        ("a very **big** cat", "very big", "small", "a small cat"),
        ("a **very big** cat", "big cat", "dog", "a **very** dog"),
        ("a **very big** cat", "a very", "one", "one **big** cat"),
        ("a **very big** cat sat", "big cat", "", "a **very** sat"),
        ("a **very big** cat", "big", "", "a **very** cat"),
        ("a **big** cat", "big", "huge", "a **huge** cat"),
        ("a (**big**) cat", "big", "", "a () cat"),
        ("see [the docs](u) now", "docs now", "guide", "see [the](u) guide"),
        ("*a b* and [c d](u)", "b and c", "or", "*a* or [d](u)"),
        ("***a b*** c", "b c", "d", "***a*** d"),
        ("run `make all` now", "all now", "later", "run `make` later"),
        ("one\ntwo three", "one two ", "zero ", "zero three"),
    ],
)
def test_accepting_leaves_the_markup_balanced(text, quote, content, expected):
    desk = Desk(text)
    desk.accept(desk.add(suggest(quote, content)))
    assert desk.text == expected


def test_a_modified_suggestion_stays_balanced():
    desk = Desk("a **very big** cat")
    mark_id = desk.add(suggest("big cat", "dog"))
    desk.do({"type": "suggestion.modify", "markId": mark_id, "content": "fox"})
    desk.accept(mark_id)
    assert desk.text == "a **very** fox"


def test_a_tie_lists_each_match():
    with pytest.raises(AnchorAmbiguous) as refusal:
        Desk("red one\n\nred two").do(comment("red"))
    found = refusal.value.facts["candidates"]
    assert [(each["quote"], each["line"]) for each in found] == [("red", 1), ("red", 3)]
    assert "two" in found[1]["context"]


@pytest.mark.parametrize(
    ("target", "start"),
    [
        ({"occurrence": 1}, 9),
        ({"occurrence": "first"}, 0),
        ({"occurrence": "last"}, 18),
        ({"contextAfter": "two"}, 9),
        ({"contextBefore": "two,"}, 18),
        ({"contextAfter": "three"}, 18),
    ],
)
def test_a_target_breaks_a_tie(target, start):
    desk = Desk("red one, red two, red three")
    assert desk.span(desk.add(comment(None, target={"anchor": "red", **target}))).start == start


@pytest.mark.parametrize(
    "target",
    [
        {"anchor": "red", "occurrence": 2},
        {"anchor": "red", "contextAfter": "nine"},
        {"anchor": "red one", "mode": "exact"},
    ],
)
def test_a_target_that_fits_no_match_is_not_guessed(target):
    with pytest.raises(AnchorNotFound):
        Desk("red *one*, red two").do(comment(None, target=target))


def test_a_wrong_context_is_named_as_the_cause():
    desk = Desk("red one\n\nred two")
    with pytest.raises(AnchorNotFound, match="not with that context") as refusal:
        desk.do(comment(None, target={"anchor": "red", "contextAfter": "nine"}))
    assert [each["line"] for each in refusal.value.facts["candidates"]] == [1, 3]
    with pytest.raises(AnchorNotFound, match="quote was not found"):
        desk.do(comment(None, target={"anchor": "blue", "contextAfter": "one"}))


def test_a_quote_that_stops_short_of_an_accent_is_offered_with_it():
    desk = Desk("the cafe\u0301 opens")
    with pytest.raises(AnchorNotFound) as refusal:
        desk.do(comment("the cafe"))
    offered = refusal.value.facts["candidates"][0]["quote"]
    assert desk.marked(desk.add(comment(offered))) == "the cafe\u0301"


def test_a_miss_offers_near_matches_that_can_be_quoted():
    desk = Desk(FILLER + "The quick brown fox jumps.\n\n" + FILLER)
    with pytest.raises(AnchorNotFound) as refusal:
        desk.do(comment("quick browne fox jumped"))
    best = refusal.value.facts["candidates"][0]
    assert best["line"] == 601
    assert "quick brown fox" in desk.marked(desk.add(comment(best["quote"])))


@fuzz
@given(markdown, st.data())
def test_any_run_of_shown_words_is_found_and_can_be_replaced(text, data):
    words = fold(shown_text(Piece(0, text, ""))).split()
    if words:
        first = data.draw(st.integers(0, len(words) - 1))
        target = {"anchor": " ".join(words[first : first + 3]), "occurrence": 0}
        desk = Desk(text)
        desk.accept(desk.add(suggest(None, "NEW", target=target)))
        assert desk.text.count("NEW") == 1


@fuzz
@given(markdown, markdown, markdown)
def test_any_quote_is_placed_or_refused(text, quote, content):
    desk = Desk(text)
    with suppress(AnchorNotFound, AnchorAmbiguous, InvalidRequest):
        mark_id = desk.add(suggest(quote[:4], content))
        assert desk.marked(mark_id) == desk.marks[mark_id].source
    assert desk.text == text


@pytest.mark.parametrize("second", ["old\nserver", "**old** server", "old server"])
@pytest.mark.parametrize("context", [{"contextAfter": "for good"}, {"contextBefore": "the"}])
def test_a_match_with_its_context_beside_it_outranks_one_with_it_nearby(second, context):
    text = f"Keep the one old server until May. Then stop the {second} for good.\n"
    desk = Desk(text)
    mark_id = desk.add(comment(None, target={"anchor": "old server", **context}))
    assert desk.span(mark_id).start == text.index(f"{second} for")
