"""An op aimed by a quote keeps the markup that it did not change, and tables and lists whole."""

import pytest

from coedit_engine.errors import AnchorAmbiguous, InvalidRequest, SuggestionOutdated
from coedit_engine.planning import rewording
from tests.engine.desk import Desk, at, edit, rewrite, suggest

SENTENCE = "See [the guide](https://example.org/g) for **much** mroe[^1] help.\n\n[^1]: A note.\n"
SHOWN = "See the guide for much mroe help."
HEAD = "| Item | Note | Cost |\n|---|---|---|\n"
PEN, INK, PAD = "| Pen | blue | 2 |", "| Ink | red | 3 |", "| Pad | green | 4 |"
TABLE = f"## Stock\n\n{HEAD}{PEN}\n{INK}\n"


def by_suggestion(desk, quote, content):
    desk.accept(desk.add(suggest(quote, content)))


def by_modifying(desk, quote, content):
    mark_id = desk.add(suggest(quote, quote))
    desk.do({"type": "suggestion.modify", "markId": mark_id, "content": content})
    desk.accept(mark_id)


def by_edit(desk, quote, content):
    desk.do(edit(quote, content))


def by_replacing_all(desk, quote, content):
    desk.do({"type": "text.replace", "find": quote, "content": content, "occurrence": "all"})


def by_rewrite(desk, quote, content):
    desk.do(rewrite(None, changes=[{"find": quote, "replace": content}]))


WAYS = (by_suggestion, by_modifying, by_edit, by_replacing_all, by_rewrite)


def results(text, quote, content):
    desks = {way.__name__: (way, Desk(text)) for way in WAYS}
    for way, desk in desks.values():
        way(desk, quote, content)
    return {name: desk.text for name, (_, desk) in desks.items()}


def everywhere(expected):
    return {way.__name__: expected for way in WAYS}


@pytest.mark.parametrize(
    ("content", "old", "new"),
    [
        ("See the guide for much more help.", "mroe", "more"),
        ("See the manual for much mroe help.", "guide]", "manual]"),
        ("See the guide for far more help.", "much** mroe", "far** more"),
        ("See the guide for very much mroe help.", "for ", "for very "),
        ("See the guide for much mroe good help.", " help", " good help"),
        ("See the guide, for much mroe help.", " for", ", for"),
        ("See the guide for mroe help.", "**much** ", ""),
        ("See the guide for much aid.", "mroe[^1] help", "aid[^1]"),
        ("See the guide for much *more* help.", "mroe", "*more*"),
        ("See the guide for **much** more[^1] help.", "mroe", "more"),
        ("See the guide for much mroe help.[^1]", "[^1] help.", " help.[^1]"),
        ("See [the guide](new) for much mroe help.", "https://example.org/g", "new"),
    ],
)
def test_only_the_words_that_differ_from_the_quote_change(content, old, new):
    assert results(SENTENCE, SHOWN, content) == everywhere(SENTENCE.replace(old, new))


@pytest.mark.parametrize(
    ("text", "quote", "content", "expected"),
    [
        ("It’s “fien” – 5\u00a0km…", 'It\'s "fien" - 5 km...', 'It\'s "fine" - 5 km...', None),
        ("> a *b*\r\n> fien c", "a b fien c", "a b fine c", None),
        ("R&amp;D \\*x\\* :tada: fien", "R&D *x* 🎉 fien", "R&D *x* 🎉 fine", None),
        ("Hit <kbd>Tab</kbd> fien<br>now", "Hit Tab fien now", "Hit Tab fine now", None),
        ('A <img src="fie" alt="a fien b"> c', "A a fien b c", "A a fine b c", None),
        ("<summary>A <b>fien</b> day</summary>", "A fien day", "A fine day", None),
        ("See [[Plans|fien]] now", "See fien now", "See fine now", None),
        ("- one **a**\n- fien b", "one a fien b", "one a fine b", None),
        ("# One\n\nfien", "One fien", "Two fine", "# Two\n\nfine"),
        ("Hit <kbd>Tab</kbd> now", "Tab now", "it", "Hit it"),
        ("See [[Old plan]] now", "See Old plan", "See Old idea", "See [[Old plan|Old idea]] now"),
        ("A [b c] d\n\n[b c]: u", "A b c", "A b e", "A [b e][b c] d\n\n[b c]: u"),
        ("a **b\nc** d", "a b c d", "a b d", "a **b**\nd"),
        ("- a\n- b\n- *c*", "a b c", "a c", "- a\n- *c*"),
        ("请看**说明**书", "请看说明书", "请先看说明书", "请先看**说明**书"),
        ("a **b c** d", "a b c d", "a b **c** d", "a b **c** d"),
    ],
)
def test_what_a_loose_quote_left_out_stays(text, quote, content, expected):
    assert results(text, quote, content) == everywhere(expected or text.replace("fien", "fine"))


def test_a_quote_of_the_source_is_replaced_as_it_is():
    assert results("a **b** c", "a **b** c", "a b c") == everywhere("a b c")


def test_a_suggestion_can_be_modified_from_its_own_content():
    desk = Desk(SENTENCE)
    mark_id = desk.add(suggest(SHOWN, SHOWN.replace("mroe", "more")))
    content = desk.marks[mark_id].content.replace("**", "")
    desk.do({"type": "suggestion.modify", "markId": mark_id, "content": content})
    desk.accept(mark_id)
    assert desk.text == SENTENCE.replace("**much** mroe", "much more")


def test_changes_that_are_too_far_apart_to_compare_are_refused(monkeypatch):
    monkeypatch.setattr(rewording, "MOST_WORDS", 3)
    desk = Desk("a *b* c d")
    with pytest.raises(InvalidRequest, match="several smaller ops"):
        desk.do(edit("a b c d", "x b c y"))
    desk.do(edit("a b c d", "x b y d"))
    assert desk.text == "x *b* y d"


@pytest.mark.parametrize(
    "held",
    [str, lambda text: text.replace("\n|", "\n> |"), lambda text: text.replace("\n", "\r\n")],
    ids=["plain", "quoted", "crlf"],
)
@pytest.mark.parametrize(
    ("quote", "content", "old", "new"),
    [
        (PEN, "", f"\n{PEN}", ""),
        ("Pen blue 2", "", f"\n{PEN}", ""),
        ("Pen blue 2", PAD, PEN, PAD),
        (PEN, f"{PAD}\n", PEN, PAD),
        ("Item Note", "Thing Remark", "Item | Note", "Thing | Remark"),
        ("Item Note", "Item | Remark", "Note", "Remark"),
        ("Pen blue 2", "Pen navy blue 2", None, None),
        ("Item Note", "Things", None, None),
        ("Pen blue", "Biro", None, None),
        ("Pen blue", "", "Pen | blue", " | "),
        ("Pen blue 2", "Pen 2", "blue", ""),
        ("blue", "blue|black", "blue", "blue\\|black"),
        ("blue", "blue\\|black", "blue", "blue\\|black"),
        ("Cost", "Cost | tax", "Cost", "Cost \\| tax"),
        ("blue", "blue\nblack", "blue", "blue<br>black"),
        ("2", "2\nor 3", "2", "2<br>or 3"),
        (PEN, "| Pen | `a|b` | 2 |", "blue", "`a\\|b`"),
        (PEN, "| Pen | a|b | 2 |", None, None),
        (PEN, "| Pen | blue |", PEN, "| Pen | blue |"),
        ("| Item | Note | Cost |", "", "| Item | Note | Cost |", "| | | |"),
        ("|---|---|---|", "", None, None),
        ("| Cost |", "| Cost | Tax |", None, None),
    ],
)
def test_a_table_stays_whole_or_the_op_is_refused(held, quote, content, old, new):
    if old is not None:
        expected = held(TABLE.replace(old, new))
        assert results(held(TABLE), quote, content) == everywhere(expected)
        return
    for way in WAYS:
        with pytest.raises(InvalidRequest, match=r"source.*(Pen \| blue|Item \| Note|---)"):
            way(Desk(held(TABLE)), quote, content)


def insert(content, **place):
    return {"type": "text.insert", "content": content, **place}


def append(section, content):
    return {"type": "section.append", "section": section, "content": content}


@pytest.mark.parametrize(
    ("op", "rows"),
    [
        (append("Stock", PAD), [PEN, INK, PAD]),
        (append("", f"{PAD}\n"), [PEN, INK, PAD]),
        (insert(PAD, section="Stock"), [PEN, INK, PAD]),
        (insert(PAD, quote="blue"), [PEN, PAD, INK]),
        (insert(PAD, quote="blue", layout="lines"), [PEN, PAD, INK]),
        (insert(PAD, quote="red", position="before"), [PEN, PAD, INK]),
        (insert(PAD, quote="Note"), [PAD, PEN, INK]),
        ({"type": "block.insert", "ref": "b2", "blocks": [PAD]}, [PEN, INK, PAD]),
        (suggest(PEN, PAD, "insert"), [PEN, PAD, INK]),
        (suggest(PEN, f"\n{PAD}", "insert"), [PEN, PAD, INK]),
        (suggest("blue", f"\n\n{PAD}\n", "insert"), [PEN, PAD, INK]),
        (suggest("Cost |", f"\n{PAD}", "insert"), [PAD, PEN, INK]),
        (suggest("3", "\n\nMore.", "insert"), [PEN, INK, "", "More."]),
        (suggest("blue", " | black", "insert"), ["| Pen | blue \\| black | 2 |", INK]),
        (suggest(None, "|", "insert", range=at(55, 55)), ["| Pen | |blue | 2 |", INK]),
    ],
)
def test_a_new_row_goes_between_rows(op, rows):
    desk = Desk(TABLE)
    if mark_id := desk.do(op, base="current").results[0].get("markId"):
        desk.accept(mark_id)
    assert desk.text == f"## Stock\n\n{HEAD}" + "".join(f"{row}\n" for row in rows)


def test_an_appended_row_reaches_the_table_of_its_section_and_must_fit():
    desk = Desk(f"{TABLE}\nIn euros.\n\n## Other\n\nNone.\n")
    with pytest.raises(InvalidRequest, match="3 columns"):
        desk.do(append("Stock", "| a | b | c | d |"))
    desk.do(append("Stock", PAD), append("Other", PEN))
    assert desk.text == f"{TABLE}{PAD}\n\nIn euros.\n\n## Other\n\nNone.\n\n{PEN}\n"


def test_edits_that_add_a_column_together_are_made_as_they_are():
    changes = {"Cost": "Cost | Tax", "---|\n": "---|---|\n", "2 |": "2 | 0 |", "3 |": "3 | 1 |"}
    expected = TABLE
    for old, new in changes.items():
        expected = expected.replace(old, new)
    as_changes = [{"find": old, "replace": new} for old, new in changes.items()]
    for batch in ([edit(*each) for each in changes.items()], [rewrite(None, changes=as_changes)]):
        desk = Desk(TABLE)
        desk.do(*batch)
        assert desk.text == expected
    desk = Desk(TABLE)
    (whole,) = desk.do(rewrite(expected, asSuggestions=True)).results[0]["markIds"]
    desk.accept(whole)
    assert desk.text == expected


def test_a_suggestion_is_held_to_the_table_as_it_is_when_accepted():
    desk = Desk(TABLE)
    last_row, new_row = desk.add(suggest(INK)), desk.add(suggest("2 |", f"\n{PAD}", "insert"))
    desk.do(append("Stock", "| Nib | gold | 9 |"))
    desk.accept(last_row)
    assert desk.text == TABLE.replace(INK, "| Nib | gold | 9 |")
    desk.do(edit(HEAD, "| Item | Note |\n|---|---|\n"), edit(" gold |"), edit(" blue |"))
    with pytest.raises(SuggestionOutdated, match="table has changed"):
        desk.accept(new_row)


def test_pipes_in_code_are_no_table():
    text = f"```\n{HEAD}{PEN}\n{INK}\n```\n"
    assert results(text, "blue", "a|b\nc") == everywhere(text.replace("blue", "a|b\nc"))


@pytest.mark.parametrize(
    ("text", "op", "expected"),
    [
        ("# A\n- a\n- b\n\n# B\n", append("A", "- c"), "# A\n- a\n- b\n- c\n\n# B\n"),
        ("1. a\n", append("", "2. b\n"), "1. a\n2. b\n"),
        ("- a\n", append("", "  - b"), "- a\n  - b\n"),
        ("- a\n\n- b\n", append("", "- c"), "- a\n\n- b\n\n- c\n"),
        ("- a\n", append("", "1. b"), "- a\n\n1. b\n"),
        ("# A\n\n- a\n", insert("- b", heading="A"), "# A\n\n- b\n- a\n"),
        ("- a\n- b\n- c\n", edit("- b"), "- a\n- c\n"),
        ("- a\n  - b\n- c\n", edit("- b"), "- a\n- c\n"),
        ("- a\n- b\n- c\n", edit("- b", "- x\n"), "- a\n- x\n- c\n"),
        ("```\n- a\n- b\n- c\n```\n", edit("- b"), "```\n- a\n\n- c\n```\n"),
        ("- a\n- **b**: c\n  d\n- e\n", edit("b: c d"), "- a\n- e\n"),
        ("- a\n  1. b\n- c\n", edit("b"), "- a\n- c\n"),
        ("- a\n- [ ] b\n\nc\n", edit("b"), "- a\n\nc\n"),
        ("a\n\n- b\n- c\n", edit("b"), "a\n\n- c\n"),
        ("- a\n- b\n  - c\n", edit("b"), "- a\n- \n  - c\n"),
        ("- a\n- b\nc\n", edit("b"), "- a\n- \nc\n"),
        ("```\n- a\n- b\n- c\n```\n", edit("b"), "```\n- a\n- \n- c\n```\n"),
    ],
)
def test_a_tight_list_stays_tight(text, op, expected):
    desk = Desk(text)
    desk.do(op)
    assert desk.text == expected


@pytest.mark.parametrize(
    ("heading", "title", "found"),
    [
        ("📝 Notes", "Notes", True),
        (":memo: Notes ⚠️", "notes", True),
        ("2. Risks", "Risks", True),
        ("2.1 Risks:", "Risks", True),
        ("IV. Risks", "Risks", True),
        ("Setup {#setup}", "Setup", True),
        ("Notes", "📝 Notes", True),
        ("2. Risks", "3. Risks", False),
        ("2026 Plan", "Plan", False),
        ("C++", "C", False),
        ("📝", "🔒", False),
    ],
)
def test_a_section_is_found_without_its_decoration_or_said_to_be_new(heading, title, found):
    desk = Desk(f"## {heading}\n\nOld.\n\n## End\n")
    (result,) = desk.do(append(title, "New.")).results
    assert ("Old.\n\nNew." in desk.text, result) == (
        found,
        {} if found else {"sectionCreated": True},
    )


def test_the_very_title_outranks_decorated_ones_and_those_may_tie():
    with pytest.raises(AnchorAmbiguous):
        Desk("# 1. Notes\n\n# 2. Notes\n").do(append("Notes", "New."))
    desk = Desk("# Notes\n\n# 2. Notes\n")
    desk.do(append("Notes", "New."))
    assert desk.text == "# Notes\n\nNew.\n\n# 2. Notes\n"
