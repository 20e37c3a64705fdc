"""Words are found and replaced as they read, wherever the file wraps them."""

import pytest

from tests.engine.desk import Desk, comment, edit


def replace_all(text, find, content):
    desk = Desk(text)
    op = {"type": "text.replace", "find": find, "content": content, "occurrence": "all"}
    [result] = desk.do(op).results
    return desk.text, result["replaced"], [each["quote"] for each in result["skipped"]]


@pytest.mark.parametrize("end", ["\n", "\r\n"])
def test_all_takes_wrapped_places_too_and_lists_those_that_differ_in_more(end):
    kept = "\n\nred\n\nfox\n\n```\nred\nfox\n```\n\n*red* fox".replace("\n", end)
    text = "A red fox, a red\nfox.\n\n> - The red\n>   fox".replace("\n", end)
    after, replaced, skipped = replace_all(text + kept, "red fox", "cat")
    assert after == f"A cat, a cat.{end}{end}> - The cat{kept}"
    assert (replaced, skipped) == (3, [f"red{end}{end}fox", f"red{end}fox", "red* fox"])


def test_all_leaves_curly_quotes_when_straight_ones_are_meant():
    assert replace_all("it's, it’s", "it's", "it is") == ("it is, it’s", 1, ["it’s"])
    assert replace_all("a the other", " the ", " ") == ("a other", 1, [])


def test_a_wrap_in_chinese_stands_for_no_space():
    text = "我们的**团队**每次\n发布都会检查。每次发布"
    assert replace_all(text, "每次发布", "总是") == ("我们的**团队**总是都会检查。总是", 2, [])
    for quote in ("团队每次发布都会", "团队每次 发布都会", "团队每次\n发布都会"):
        desk = Desk(text)
        assert desk.marked(desk.add(comment(quote))) == "**团队**每次\n发布都会"


@pytest.mark.parametrize(
    ("text", "quote"),
    [
        ("- مَرْحَبًا **بِكُمْ** جميعا", "مَرْحَبًا بِكُمْ جميعا"),
        ("> שלום *עולם*\n> ומלואו", "שלום עולם ומלואו"),
        ("|ก|\n|-|\n|น้ำ**ดื่ม**สะอาด|", "น้ำดื่มสะอาด"),
        ("हिन्दी [भाषा](u) क्षेत्र", "हिन्दी भाषा क्षेत्र"),
    ],
)
def test_other_scripts_can_be_quoted_as_they_are_shown(text, quote):
    desk = Desk(text)
    desk.do(edit(quote, "X"))
    assert "X" in desk.text
    assert not set(quote.replace(" ", "")) & set(desk.text)
