import pytest

from coedit_engine.search.snippets import snippet
from coedit_engine.search.terms import fold, query_words, terms


def has(text, query, **how):
    """As the index decides it. The snippet's own search must agree."""
    indexed, words = f" {' '.join(terms(text))} ", query_words(query, **how)
    found = [f" {' '.join(word.terms)}{'' if word.is_start else ' '}" in indexed for word in words]
    assert found == [bool(word.places(fold(text), 1)) for word in words]
    return bool(words) and all(found)


@pytest.mark.parametrize(
    ("text", "found", "missed"),
    [
        ("Café CRÈME", ["cafe", "CAFE\u0301 creme"], ["caf", "cafe latte"]),
        ("Straße İstanbul Łódź ΟΔΌΣ", ["STRASSE", "istanbul", "lodz", "οδος"], ["strase"]),
        ("ＡＰＩ ﬁle soft\u00adware Acme™ — 🚀", ["api", "file", "software", "acme", "🚀"], ["🎉"]),
        ("_max_open_marks_ v1.2", ["max_open_marks", "open", '"v1.2*'], ["v12", "", "*", "NOT x"]),
        (
            "我们在东京都开会。API设计",
            ["东京", "京", "会", "东京都开", "api 设计"],
            ["京东", "会设"],
        ),
        ("东京，京都", ["东京 京都"], ["东京都"]),
        ("**重**要な\nｶﾞｲﾄﾞとサーバー", ["重要", "なガイド", "サーバー"], ["カイト"]),
        ("학교에서 ภาษาไทย", ["학교", "ไทย"], ["하"]),
        ("हिन्दी كَتَبَ", ["हिन्दी", "كتب"], ["हन्द", "ह"]),
        ("x" * 5000, ["x" * 5000], ["x"]),
    ],
    ids=lambda value: str(value)[:20],
)
def test_words_match_whatever_their_case_and_accents(text, found, missed):
    assert [query for query in found + missed if has(text, query)] == found


def test_only_the_last_word_of_an_unfinished_query_may_be_cut_short():
    assert has("deploy servers", "deploy ser", unfinished=True)
    assert not has("deploy servers", "dep servers", unfinished=True)
    assert not has("deploy servers", "ser ", unfinished=True)


def test_a_snippet_is_the_first_line_with_the_most_words():
    text = "category\r\na cat\r\nthe Dög and the CAT\r\ndog, cat"
    assert snippet(text, query_words("cat")) == (1, "a cat")
    assert snippet(text, query_words("cat dog")) == (2, "the Dög and the CAT")
    assert snippet("\n\n# Title\nmore", query_words("absent")) == (2, "# Title")


@pytest.mark.parametrize("filler", ["word ", "ßﬁe\u0301 ", "字"])
def test_a_long_line_is_cut_around_the_word(filler):
    shown = snippet(f"{filler * 2000}Needle {filler * 2000}", query_words("needle")).text
    assert "Needle" in shown
    assert shown[0] == shown[-1] == "…"
    assert len(shown) <= 202
