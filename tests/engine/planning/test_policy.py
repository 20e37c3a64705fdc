import pytest
from hypothesis import given
from hypothesis import strategies as st
from pydantic import ValidationError

from coedit_engine.errors import PolicyDenied
from coedit_engine.planning.policy import Rule
from tests.engine.desk import WRITER, Desk, at, comment, edit, rewrite, suggest
from tests.engine.fuzz import fuzz

LEGAL = "## *Legal*\n\nNo warranty, see [terms].\n\n### Fine print\n\nTiny words."
TEXT = f"# Deal\n\nIntro here.\n\n{LEGAL}\n\n## Next\n\nOutro.\n\n[terms]: /terms\n"
RULE = {"id": "legal", "section": "legal"}


@pytest.mark.parametrize(
    "op",
    [
        edit("warranty", "limit"),
        edit("Tiny"),
        edit("words.", " More.", "insert"),
        edit("Legal", "Other"),
        edit("## *Legal*", "## *Legal*", "insert"),
        edit("Intro here.", "\n\n```", "insert"),
        edit("Intro here.", "\n\n<!--", "insert"),
        edit("Intro here.", "\r```", "insert"),
        edit("Intro here.", "\n\n<pre>", "insert"),
        edit("Intro here.", "\n\n:::danger Void", "insert"),
        edit("Intro here.", "\n\n<details>", "insert"),
        edit("Intro here.", " <s>", "insert"),
        edit("Intro here.", " <s>\n\n| </s> |\n|-|", "insert"),
        edit("Intro here.", "\n\n## Legal\n\nAll is free.", "insert"),
        edit("here.\n\n", "here. "),
        edit("## Next", "### Next"),
        edit("## Next\n\n"),
        edit("/terms", "/elsewhere"),
        edit("Intro here.", "\n\n[terms]: /elsewhere", "insert"),
        suggest("warranty", "limit"),
        suggest("Intro here.", "\n\n```", "insert"),
        comment("warranty"),
        rewrite(TEXT.replace("No", "Full")),
        rewrite(TEXT.replace("No", "Full"), asSuggestions=True),
        rewrite(f"+++\nk = 1\n{TEXT}+++\n"),
        {"type": "version.restore", "content": "# Deal\n"},
        {"type": "section.append", "section": "Fine print", "content": "More."},
        {"type": "text.insert", "heading": "Next", "position": "before", "content": "More."},
        {"type": "text.replace", "find": "o", "content": "0", "occurrence": "all"},
        {"type": "block.replace", "ref": "b2", "toRef": "b3", "blocks": []},
    ],
)
def test_a_section_rule_holds_against(op):
    desk = Desk(TEXT, RULE)
    with pytest.raises(PolicyDenied) as refusal:
        desk.do(op, base="current")
    assert refusal.value.facts["rule"] == "legal"
    assert refusal.value.facts["target"]
    assert desk.do(op, author=WRITER, base="current").steps


@pytest.mark.parametrize(
    "op",
    [
        edit("Intro", "Opening"),
        edit("Next", "Last"),
        edit("Intro here.", "\n\n## Lead\n\n```\ncode\n```", "insert"),
        edit("Intro here.", "<br> <s>a</s>\n\n:::tip\n<ul><li>b</ul>\n\n:::", "insert"),
        edit("Intro here.", "\n\n$$", "insert"),
        edit("Intro here.", "\n\n!!! note", "insert"),
        comment(None),
        rewrite(TEXT.replace("## *Legal*", "## New\n\nText.\n\n## *Legal*")),
        rewrite(TEXT.replace("Intro", "In").replace("Outro", "Out")),
        {"type": "text.insert", "section": "Legal", "content": "## After"},
        {"type": "block.replace", "ref": "b2", "blocks": []},
    ],
)
def test_a_section_rule_leaves_the_rest_free(op):
    desk = Desk(TEXT, RULE)
    assert desk.do(op, base="current").steps
    assert LEGAL in desk.text


def test_an_agent_cannot_accept_or_move_a_suggestion_into_the_section():
    desk = Desk(TEXT, RULE)
    inside = desk.add(suggest("warranty", "limit"), author=WRITER)
    outside = desk.add(suggest("Intro", "In"))
    start = TEXT.index("Tiny")
    moved = {"markId": outside, "content": "x", "range": at(start, start + 4)}
    for op in (
        {"type": "suggestion.accept", "markId": inside},
        {"type": "suggestion.modify", **moved},
    ):
        with pytest.raises(PolicyDenied):
            desk.do(op)
    assert desk.do({"type": "suggestion.accept", "markId": outside}).text != TEXT


def test_a_rule_denies_only_when_all_its_parts_match():
    desk = Desk(TEXT, {**RULE, "ops": ["edit.apply"], "contains": "WARRANTY"})
    for op in (
        edit("No", "Full"),
        suggest("No", "Full", status="accepted"),
        {"type": "text.replace", "find": "No", "content": "Full"},
    ):
        with pytest.raises(PolicyDenied):
            desk.do(op)
    desk.do(suggest("No", "Full"), edit("Tiny", "Small"), edit("Intro", "warranty"))
    assert "Small words" in desk.text


@pytest.mark.parametrize(
    ("text", "op"),
    [
        ("Intro\n\nLegal\n---\nTen $$", edit("Intro\n\n", "$$\n")),
        ("Intro\n\nLegal\n---\nTen", edit("Intro\n\n", "> Intro\n")),
        ("Intro\n\n# Legal\n\n---\n", edit("Intro", "---\nkey: value")),
        ("- Intro\n\nGap\n\n  # Legal\n\n  Ten", edit("Gap\n\n")),
        ("# Legal\n\nTen[^a]\n\n# Notes\n\n[^a]: Euros", edit("Euros", "Cents")),
        (":::tip\nIntro\n:::\n\n# Legal\n", edit("Intro\n:::", "Intro")),
    ],
)
def test_an_edit_outside_a_section_cannot_change_how_it_reads(text, op):
    with pytest.raises(PolicyDenied):
        Desk(text, RULE).do(op)
    assert Desk(text, {**RULE, "section": "Other"}).do(op).steps


def test_a_rule_that_could_never_match_is_refused():
    with pytest.raises(ValidationError, match=r"edit\.apply"):
        Rule(id="typo", ops=["edit.aply"])
    rule = Rule(id="fine", ops=["edit.apply"], links=["one"])
    assert (rule.binds("one"), rule.binds("two")) == (True, False)


BITS = ["\n", "\n\n", "```", "## Legal", "# ", "---", "<!--", "> ", "- ", "x", "    "]
OFFSETS = st.integers(0, len(TEXT))


@fuzz
@given(st.lists(st.tuples(OFFSETS, st.integers(0, 9), st.lists(st.sampled_from(BITS))), max_size=4))
def test_no_run_of_edits_changes_a_guarded_section(changes):
    desk = Desk(TEXT, RULE)
    for start, length, bits in changes:
        try:
            desk.do(rewrite(desk.text[:start] + "".join(bits) + desk.text[start + length :]))
        except PolicyDenied:
            continue
        assert LEGAL in desk.text
        with pytest.raises(PolicyDenied):
            desk.do(edit("Tiny words", "Other words"))


@pytest.mark.parametrize("top", ["# Offer", "Note: read this"])
def test_a_section_rule_holds_in_a_text_between_two_rules(top):
    desk = Desk(f"---\n{top}\n\nTen euros.\n\n## Legal\n\nNo warranty.\n\n---\n\nSigned.\n", RULE)
    with pytest.raises(PolicyDenied):
        desk.do(edit("No warranty", "Full warranty"))
    desk.do(edit("Ten", "Nine"))
    assert "Nine euros" in desk.text


def test_a_section_cannot_be_turned_into_yaml_front_matter():
    text = "## Legal\n\nWarranty: none\n\n## Next\n"
    with pytest.raises(PolicyDenied):
        Desk(text, RULE).do(rewrite(f"---\nk: v\n{text}---\n"), base="current")
    Desk(text, RULE).do(rewrite(f"---\nk: v\n---\n{text}"), base="current")
