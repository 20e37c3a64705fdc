"""No match begins or ends inside a character as a reader sees it."""

import unicodedata
from itertools import accumulate

import pytest
import regex
from hypothesis import given
from hypothesis import strategies as st

from coedit_engine.errors import AnchorAmbiguous, AnchorNotFound, PolicyDenied
from coedit_engine.markdown.parser import WINDOW
from tests.engine.desk import Desk, comment, edit, rewrite
from tests.engine.fuzz import fuzz, made_of

FAMILY = "👨\u200d👩\u200d👧"


def apart(text):
    return unicodedata.normalize("NFD", text)


# What the text has, and a part of it that is not whole characters
PARTS = {
    "hangul": ("김민준", "김민주"),
    "hangul-apart": (apart("김민준"), apart("김민주")),
    "hangul-ending": ("준비", "\u11ab비"),
    "kana": ("かが", "かか"),
    "halfwidth-kana": ("ｶｶﾞ", "ｶｶ"),
    "accent-first": ("étude", "\u0301tude"),
    "devanagari-vowel": ("कमला", "कमल"),
    "devanagari-conjunct": ("क्षमा", "षमा"),
    "thai": ("ทำ", "ท"),
    "skin-tone": ("👍🏽", "👍"),
    "family-start": (FAMILY, "👨"),
    "family-end": (FAMILY, "👩\u200d👧"),
    "keycap": ("1\ufe0f\u20e3", "1"),
    "flags": ("🇩🇪🇸🇪", "🇪🇸"),
    "many-flags": ("🇩🇪" * 300 + "🇸🇪", "🇪🇸"),
    "ellipsis-start": ("wait…", "wait."),
    "ellipsis-end": ("…so", "..so"),
}
parts = pytest.mark.parametrize(("whole", "part"), PARTS.values(), ids=PARTS)


def replacements(quote):
    return [
        edit(quote, "X"),
        edit(None, "X", target={"anchor": quote, "occurrence": "last"}),
        {"type": "text.replace", "find": quote, "content": "X"},
        {"type": "text.replace", "find": quote, "content": "X", "occurrence": "all"},
        rewrite(None, changes=[{"find": quote, "replace": "X"}]),
    ]


@parts
def test_a_part_of_a_character_is_not_found_and_the_whole_is(whole, part):
    for wrong, right in zip(replacements(part), replacements(whole), strict=True):
        desk = Desk(f"To: {whole}, now")
        with pytest.raises(AnchorNotFound):
            desk.do(wrong)
        desk.do(right)
        assert desk.text == "To: X, now"


@parts
def test_a_part_of_a_character_is_not_found_in_the_text_as_shown(whole, part):
    desk = Desk(f"*To* {whole} *now*")
    with pytest.raises(AnchorNotFound):
        desk.do(comment(f"To {part}" if apart(whole).startswith(apart(part)) else f"{part} now"))
    assert desk.marked(desk.add(comment(f"To {whole} now"))) == desk.text


@pytest.mark.parametrize("name", ["hangul-apart", "skin-tone", "flags", "devanagari-vowel"])
def test_a_part_of_a_character_makes_no_quote_ambiguous(name):
    whole, part = PARTS[name]
    desk = Desk(f"{whole} or {part}")
    desk.do(edit(part, "X"))
    assert desk.text == f"{whole} or X"


def test_a_match_is_found_where_it_overlaps_a_false_one():
    desk = Desk("🇩🇪🇪🇪")
    desk.do({"type": "text.replace", "find": "🇪🇪", "content": "X", "occurrence": "all"})
    assert desk.text == "🇩🇪X"


@pytest.mark.parametrize(("source", "quote"), [("⚠\ufe0f", "⚠"), ("می\u200c", "می")])
def test_a_quote_may_leave_out_what_cannot_be_seen_and_still_takes_it_along(source, quote):
    desk = Desk(f"To {source} now")
    desk.do(edit(quote, "X"))
    assert desk.text == "To X now"


def test_a_line_end_is_not_cut_in_two():
    desk = Desk("one\r\ntwo\nthree")
    desk.do(edit("\ntwo", "\n2"))
    assert desk.text == "one\r\n2\nthree"
    with pytest.raises(AnchorNotFound):
        desk.do(edit("\r", ""))


def test_a_text_with_no_spaces_is_not_cut_inside_a_character_to_be_read():
    desk = Desk("x" * (WINDOW - 2) + apart("준") + "y")
    with pytest.raises(AnchorNotFound):
        desk.do(comment("x주"))
    assert desk.marked(desk.add(comment("x준y"))) == apart("x준y")


@pytest.mark.parametrize("gap", [" ", " and then "], ids=["beside", "near"])
def test_a_context_is_whole_characters_too(gap):
    desk = Desk(f"담당{gap}김민준{'.' * 300}담당{gap}김민주")
    target = {"anchor": apart("담당"), "contextAfter": "김민주"}
    assert desk.span(desk.add(comment(None, target=target))).start > 300
    desk = Desk(f"{FAMILY}{gap}ok{'.' * 300}👧{gap}ok")
    target = {"anchor": "ok", "contextBefore": "👧"}
    assert desk.span(desk.add(comment(None, target=target))).start > 300


def test_a_context_of_any_length_is_cut_between_characters():
    for extra in range(3):
        context = "x" * extra + "준" * 150 + "x" * extra
        desk = Desk(f"ok. {context} *ok* then {context}")
        target = {"anchor": "ok then", "contextBefore": context, "contextAfter": context}
        assert desk.marked(desk.add(comment(None, target=target))) == "*ok* then"


@pytest.mark.parametrize(
    ("whole", "part"),
    [*PARTS.values(), ("Maß", "mas"), ("ﬁve", "ive"), ("İş", "i")],
    ids=[*PARTS, "sharp-s", "ligature", "dotted-i"],
)
def test_a_rule_holds_on_whole_characters(whole, part):
    text = f"To: {whole}, now"
    Desk(text, {"id": "rule", "contains": part}).do(comment("To"))
    for phrase in (whole, whole.casefold()):
        with pytest.raises(PolicyDenied):
            Desk(text, {"id": "rule", "contains": phrase}).do(comment("To"))


def test_a_rule_on_a_symbol_holds_however_it_is_drawn():
    with pytest.raises(PolicyDenied):
        Desk("⚠\ufe0f Keep", {"id": "rule", "contains": "⚠"}).do(comment("Keep"))


def test_a_section_is_not_found_by_a_part_of_a_character():
    insert = {"type": "text.insert", "content": "New"}
    with pytest.raises(AnchorNotFound):
        Desk("# 김민준\n").do(insert | {"section": "김민주"})
    assert Desk("# 김민준\n").do(insert | {"section": apart("김민준")}).text.endswith("New\n")


awkward = made_of(
    *("a", " ", "\n", "\r\n", "**", ".", "…", "é", "\u0301", "주", "준", "\u11ab", "क", "्", "ा"),
    *("🇩", "🇪", "👨", "\u200d", "🏽", "\ufe0f", "ท", "ำ"),
)


def bounds(text):
    return set(accumulate(map(len, regex.findall(r"\X", text)), initial=0))


def is_whole(text, words):
    ends = bounds(text)
    return any(text.startswith(words, at) and at + len(words) in ends for at in ends)


@fuzz
@given(awkward, st.integers(1, 30), st.data())
def test_whatever_is_matched_or_offered_is_whole_characters(text, times, data):
    text *= times
    start = data.draw(st.integers(0, len(text)))
    quote = apart(text)[start : start + data.draw(st.integers(1, 6))] + data.draw(made_of("a"))[:1]
    desk = Desk(text)
    try:
        mark = desk.add(comment(None, target={"anchor": quote or "a"}))
    except (AnchorNotFound, AnchorAmbiguous) as refusal:
        for offered in refusal.facts["candidates"]:
            assert is_whole(text, offered["quote"]) and is_whole(text, offered["context"])
    else:
        assert set(desk.span(mark)) <= bounds(text)


@fuzz
@given(awkward, awkward, awkward, awkward)
def test_the_suggestions_of_a_rewrite_lie_on_whole_characters(start, old, new, end):
    desk = Desk(start + old + end)
    wanted = Desk(desk.text).do(rewrite(start + new + end)).text
    marks = desk.do(rewrite(start + new + end, asSuggestions=True)).results[0]["markIds"]
    for mark in marks:
        assert set(desk.span(mark)) <= bounds(desk.text)
    desk.do(*({"type": "suggestion.accept", "markId": mark} for mark in marks))
    assert desk.text == wanted
