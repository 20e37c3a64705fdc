import re
from html import escape
from itertools import count

import pytest
from hypothesis import given
from hypothesis import strategies as st

from coedit_engine.errors import TooLarge
from coedit_engine.export.html import render_html
from coedit_engine.limits import Limits
from coedit_engine.markdown.critic import export_critic, import_critic
from tests.engine.desk import WRITER, Desk, at, comment, edit, suggest
from tests.engine.fuzz import fuzz, made_of
from tests.support.paths import ROOT

critic = made_of(*"{}+-~=<>\\a \n", "{++", "++}", "{--", "--}", "{~~", "~>", "~~}", "{==", "==}")
notes = made_of("a", "{>>", "<<}", "@x: ", "{==", "==}", "{--", "--}")


def page_of(text, title):
    return "".join(render_html(text, title))


def exported(desk):
    placed = [(m, desk.span(m.id) if m.source else None) for m in desk.marks.values()]
    return export_critic(desk.text, placed)


def imported(markup, limits=None):
    ids = count()
    return import_critic(markup, WRITER, 5, lambda: f"m{next(ids)}", limits)


def test_open_marks_go_out_and_come_back():
    desk = Desk("One two three four five.\n")
    desk.do(suggest("One", " more", "insert"), suggest("three", "3", text="Short"), suggest("five"))
    thread = desk.add(comment("two three four"))
    desk.do({"type": "comment.reply", "markId": thread, "text": "So."}, author=WRITER)
    desk.do(comment(None), {"type": "comment.resolve", "markId": desk.add(comment("One"))})
    markup = exported(desk)
    assert markup == (
        "One{++ more++} {==two {~~three~>3~~}{>>@ai:reviewer: Short<<} four==}"
        "{>>@ai:reviewer: Why?<<}{>>@Writer replied: So.<<} {--five--}.\n"
        "{>>@ai:reviewer noted: Why?<<}"
    )
    text, marks = imported(markup)
    assert text == desk.text
    assert [(m.kind, span and text[slice(*span)], m.content, m.text) for m, span in marks] == [
        ("insert", "One", " more", ""),
        ("replace", "three", "3", "Short"),
        ("comment", "two three four", "", "Why?"),
        ("delete", "five", "", ""),
        ("comment", None, "", "Why?"),
    ]
    assert marks[2][0].author == WRITER._replace(by="ai:reviewer")
    assert [reply.text for reply in marks[2][0].replies] == ["So."]


def test_a_mark_that_has_no_place_becomes_a_note():
    desk = Desk("a b c")
    desk.do(suggest("a b", "x"), suggest("b"), suggest("c", "y"), edit("c", "d"))
    markup = exported(desk)
    assert markup.startswith("{~~a b~>x~~} d{>>")
    assert "Delete “b”" in markup
    assert "Replace “c” with “y”" in markup


def test_a_plain_note_lands_on_the_word_before_it():
    text, [(mark, span)] = imported("Some word{>>Sure?<<} and {++ unclosed")
    assert (text, mark.text, mark.author) == ("Some word and {++ unclosed", "Sure?", WRITER)
    assert text[slice(*span)] == "word"


def test_an_import_keeps_to_the_limit_on_marks():
    assert len(imported("{--a--}" * 2, Limits(max_open_marks=2))[1]) == 2
    with pytest.raises(TooLarge):
        imported("{--a--}" * 3, Limits(max_open_marks=2))


@fuzz
@given(
    critic, st.lists(st.tuples(st.integers(0, 99), st.integers(1, 5), critic), max_size=4), notes
)
def test_text_that_looks_like_markup_survives_the_round_trip(text, changes, note):
    desk = Desk(text + "a")
    for number, (start, length, content) in enumerate(changes):
        start %= len(desk.text)
        where = at(start, min(start + length, len(desk.text)))
        make = comment(None, text="a" + note) if number % 2 else suggest(None, content)
        desk.do({**make, "range": where})
    back, marks = imported(exported(desk))
    assert (back, len(marks)) == (desk.text, len(changes))
    originals = {(m.kind, m.source, m.content, m.text) for m in desk.marks.values()}
    assert {(m.kind, m.source, m.content, m.text) for m, span in marks if span} <= originals


@fuzz
@given(st.tuples(critic, notes, critic).map("".join))
def test_any_markup_imports_to_marks_that_fit_the_text(markup):
    text, marks = imported(markup)
    assert all(mark.source == (text[slice(*span)] if span else "") for mark, span in marks)


def test_html_shows_the_document():
    page = page_of("---\nsecret: 1\n---\n# T\n\n- [x] a\n\n|b|\n|-:|\n\n[c]\n\n[c]: /d", "A")
    for expected in (
        '<h1 id="t">T</h1>',
        'type="checkbox"',
        '<th align="right">',
        'href="/d"',
        "<title>A<",
    ):
        assert expected in page
    assert "secret" not in page


@pytest.mark.parametrize(
    "text",
    [
        "<img src=x onerror=alert(1)>",
        "[a](javascript:alert(1))",
        "[a](data:text/html,alert)",
        '<a href=" dAta:image/svg+xml,alert">a</a>',
        '<td style="background:url(alert)">',
        '<b style="position:fixed" class="alert">',
    ],
)
def test_html_runs_nothing(text):
    page = page_of(text + "\n\nKept", "</title><script>")
    assert "alert" not in page
    assert "<script" not in page
    assert "fixed" not in page
    assert "<p>Kept</p>" in page


@pytest.mark.parametrize("tag", ["script", "style", "title", "textarea", "svg", "form", "input"])
@pytest.mark.parametrize("text", ["Add a <{0} onload=go> tag.", "<{0} onload=go>x</{0}>"])
def test_a_tag_that_is_not_safe_is_text_and_the_rest_is_there(tag, text):
    text = text.format(tag)
    body = page_of(f"{text}\n\n## Next\n\nThe rest.", "").partition("<body>")[2]
    assert escape(text) in body
    assert f"<{tag}" not in body
    assert '<h2 id="next">Next</h2>\n<p>The rest.</p>' in body


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("[Go](#café)\n\n# Café", ['href="#caf%C3%A9"', '<h1 id="café">']),
        ('<a id="top"></a>\n\n[[#Two parts]]', ['<a id="top"', 'href="#two-parts"']),
        ("[Go](#Two_parts)\n\n# Two parts", ['<h1 id="two-parts"><a ', 'name="Two_parts"']),
        ("- שלום\n\n> עולם", ['<ul dir="auto">', '<blockquote dir="auto">']),
        ("> [!WARNING]\n> Hot.", ['class="callout warning"', '"callout-title">Warning</strong>']),
        (":::tip\nIn\n:::\nOut", ['<div class="callout tip">', "<p>In</p>\n</div>\n<p>Out"]),
        ('!!! bug "*T*"\n    In\n\nOut', ['"callout caution"', "<em>T</em>", "In</div>\n<p>Out"]),
        ("See https://example.org/x.", ['<a href="https://example.org/x"']),
        ('![d](data:image/png;base64,AA== "T")', ['src="data:image/png;base64,AA==" title="T"']),
        ('<p align="center">Middle</p>', ['<p align="center">']),
        ("<details>\n\n" + "Long.\n\n" * 5000 + "</details>", ["Long.</p>\n</details>"]),
        ("b[^b] a[^a]\n\n[^a]: A\n[^b]: B", ['"fn-1"><p>B', '"fn-2"><p>A', 'href="#fnref-2"']),
    ],
    ids=lambda value: str(value)[:20],
)
def test_html_keeps_links_callouts_images_and_notes(text, expected):
    page = page_of(text, "")
    assert [part for part in expected if part not in page] == []


def test_absurd_nesting_is_shown_as_source():
    assert "<pre>&gt;&gt;" in page_of(">" * 5000, "")
    assert "<pre>&lt;div&gt;" in page_of("<div>" * 5000, "")
    assert page_of(">" * 50, "").count("<blockquote>") == 50


def test_the_page_has_the_editors_colours():
    colours = set(re.findall(r"--\w+: light-dark\(.*\)", page_of("", "")))
    editor = (ROOT / "web/editor/src/styles/base.css").read_text("utf-8")
    assert len(colours) > 5
    assert [colour for colour in colours if colour not in editor] == []
