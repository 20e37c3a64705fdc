from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from coedit_engine.errors import AnchorAmbiguous, AnchorNotFound, InvalidRef
from coedit_engine.markdown import blocks
from coedit_engine.markdown.blocks import split_blocks
from coedit_engine.planning.refs import parse_ref, stable_ref
from coedit_engine.text.spans import Edit, apply_edits
from tests.engine.fuzz import fuzz, markdown

BLOCKS = [
    ("frontmatter", "---\ntitle: É\n---"),
    ("heading", "# Café *au* lait"),
    ("paragraph", "Two\nlines 😀  "),
    ("bullet_list", "- a\n\n  # inner\n- b"),
    ("code_block", "```\n# no heading\n\n```"),
    ("heading", "Second\n------"),
    ("table", "| a |\n|---|\n| b |"),
    ("hr", "***"),
    ("code_block", "    indented"),
    ("blockquote", "> quoted"),
    ("html", "<div>\nx\n</div>"),
    ("bullet_list", "* last"),
    ("definition", "[a]: b\n[c]: d"),
    ("heading", "# Last"),
    ("ordered_list", "1. one"),
]
TEXT = "\n\n".join(source for _, source in BLOCKS) + "\n"


def described(text):
    return [(block.type, block.markdown(text)) for block in split_blocks(text)]


@pytest.mark.parametrize(
    "text",
    [TEXT, TEXT[:-1], "\ufeff" + TEXT, TEXT.replace("\n", "\r\n"), TEXT.replace("\n", "\r\n", 9)],
    ids=["clean", "no final newline", "bom", "crlf", "mixed"],
)
def test_a_file_has_the_same_blocks_however_it_was_saved(text):
    assert described(text) == [(kind, source + "\n") for kind, source in BLOCKS]


def test_a_section_runs_to_the_next_heading_of_its_level():
    first, second, last = split_blocks(TEXT).sections()
    assert [(s.title, s.level) for s in (first, second)] == [("Café au lait", 1), ("Second", 2)]
    assert first.end == second.end == last.start - 2
    assert split_blocks(TEXT).section("# CAFE\u0301  au lait") == first


def test_an_unknown_or_repeated_section_lists_candidates():
    with pytest.raises(AnchorNotFound) as refusal:
        split_blocks(TEXT).section("Lats")
    assert refusal.value.facts["candidates"][0]["quote"] == "# Last"
    with pytest.raises(AnchorAmbiguous):
        split_blocks(TEXT + "\n## Last").section("Last")


@pytest.mark.parametrize(
    ("kind", "source"),
    [
        ("paragraph", "word " * 9000),
        ("paragraph", "a line\n" * 6000 + "end"),
        ("heading", "a line\n" * 6000 + "==="),
        ("code_block", "```\n" + "# code\n\n" * 5000 + "```"),
        ("bullet_list", "- item\n\n  more\n\n" * 3000 + "- end"),
        ("table", "|a|b|\n|-|-|\n" + "|c|d|\n" * 7000 + "|e|f|"),
        ("html", "<!-- " + "x" * 40000 + " --> " + "y" * 900),
        ("blockquote", ">" * 40000),
    ],
    ids=lambda value: value[:10],
)
def test_a_block_larger_than_the_parsers_window_is_still_one(kind, source):
    text = f"# A\n\n{source}" + "\n" * 20000 + "# B\n"
    assert described(text) == [("heading", "# A\n"), (kind, source + "\n"), ("heading", "# B\n")]


@pytest.mark.parametrize("window", range(24, 120, 5))
def test_the_blocks_do_not_depend_on_where_windows_end(monkeypatch, window):
    expected = described(TEXT * 3)
    monkeypatch.setattr(blocks, "WINDOW", window)
    assert described(TEXT * 3) == expected


@fuzz
@given(markdown)
def test_blocks_cover_all_but_white_space_once(text):
    done = int(text.startswith("\ufeff"))
    for block in split_blocks(text):
        assert done <= block.start < block.end
        assert not text[done : block.start].strip()
        done = block.end
    assert not text[done:].strip()


@fuzz
@given(markdown, markdown, st.integers(0, len(TEXT)), st.integers(0, 20))
def test_an_updated_index_equals_a_fresh_one(tail, new, start, length):
    text = TEXT + tail
    edits = [Edit(start, min(start + length, len(text)), new)]
    after = apply_edits(text, edits)
    assert list(split_blocks(text).edited(after, edits)) == list(split_blocks(after))


@fuzz
@given(st.text(), st.tuples(st.integers(0, 2**53), st.integers(0, 2**31)), markdown)
def test_a_stable_ref_carries_its_run_place_and_text(run, character, text):
    ref = parse_ref(stable_ref(run, character, text))
    assert ref.character == character
    assert (ref.is_of_run(run), ref.is_of_run(run + "x")) == (True, False)
    assert (ref.fits(text), ref.fits(text + "x")) == (True, False)


@fuzz
@given(st.text() | st.from_regex(r"b\d{1,12}|s_[\w=-]{35,37}", fullmatch=True))
def test_any_string_is_a_ref_or_is_refused(ref):
    with suppress(InvalidRef):
        parsed = parse_ref(ref)
        assert ref == f"b{parsed + 1}" if isinstance(parsed, int) else len(ref) == 38


@pytest.mark.parametrize("title", ["🔒 Legal x", "## :lock: Legal [[x]] {#law}"])
def test_a_section_is_found_by_its_title_as_shown_or_as_written(title):
    assert (
        split_blocks("# A\n\n## :lock: Legal [[x]] {#law}\n").section(title).title == "🔒 Legal x"
    )
