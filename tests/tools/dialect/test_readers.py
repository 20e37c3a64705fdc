"""The editor, the engine and the export read a text in one way, and none of them hangs."""

import pytest

from coedit_engine.markdown.tokens import emoji_codes
from tests.tools.dialect import github, paper, readers, search
from tests.tools.dialect.corpus import CASES, UNLIKE_GITHUB

# Each is repeated to 50 KB, which is several of the pieces that the parsers read at once.
HOSTILE = [
    *("*a ", "*a_ ", "[", "[a](", "![[", "[[a", "[^", "]", "`a``", "~a ", "<", "<a ", "<!--", "<?"),
    *("$", "${", "$a$1", "$$\n", "$$\n=\n", ":a", ":::a\n", "!!! note\n", "[^a]: ", "[^a]:\n"),
    *(">", "- ", "> - ", "|", "|-", "|a\n|-\n", " ", "a@", "www.a.b)", "# a\n", '<a "', "[a]: <\n"),
]


@pytest.fixture(scope="module")
def drawn():
    return dict(zip(CASES, readers.editor([text for text, _ in CASES.values()]), strict=True))


@pytest.mark.parametrize("name", CASES)
def test_each_reader_gives_the_blocks_and_text_of_the_case(name, drawn):
    text, blocks = CASES[name]
    seen = [f"{block.type}:{block.text}" for block in drawn[name].blocks]
    assert seen == [readers.squeezed(block) for block in blocks]
    assert readers.disagreements(text, drawn[name]) == []
    assert paper.difference(text, drawn[name]) is None


def test_a_different_reading_is_noticed(drawn):
    found = readers.disagreements("> [!WARNING]\n\n# Cold.", drawn["an alert"])
    assert len(found) == 5
    assert paper.difference("> [!WARNING]\n> *Hot.*", drawn["an alert"])
    assert github.difference("A :tada:")
    assert not github.difference(github.without_additions("A :tada:"))


def test_a_tag_that_is_never_closed_ends_where_the_editor_ends_it():
    long = "word " * 4000
    cases = {
        "a <b>b\n\nc": "<p>a b</p><p>c</p>",
        "a <s>b <s>c</s>\n\nd</s>": "<p>a b <s>c</s></p><p>d</p>",
        "- the <h1> and <details> tags\n\nc": "<ul><li>the  and  tags</li></ul><p>c</p>",
        '<a name="x">a\n\nb': '<p><a name="x"></a>a</p><p>b</p>',
        "<p><i>a</p><p>b</p>\n\nc": "<p><i>a</i></p><p>b</p><p>c</p>",
        "<ul><li><b>a<li>b</ul>": "<ul><li><b>a</b></li><li>b</li></ul>",
        "<h2><u>a\n\nb": "<h2>&lt;u&gt;a</h2><p>b</p>",
        f"<b>\na\n\n{long}\n\n<b>c</b>": f"<b>a</b><p>{long.strip()}</p><p><b>c</b></p>",
        # These are closed, or go on by design.
        f"<sub>\n\n{long}\n\nb\n\n</sub>": f"<sub><p>{long.strip()}</p><p>b</p></sub>",
        "<div>\n\na": "<div><p>a</p></div>",
    }
    for (text, html), drawn in zip(cases.items(), readers.editor([*cases]), strict=True):
        exported = readers.export(text).replace("\n", "")
        assert exported.replace(' rel="noopener noreferrer"', "") == html, text[:40]
        assert paper.difference(text, drawn) is None, text[:40]


def test_random_texts_have_the_same_blocks_and_headings_for_all():
    assert search.search(seed=0, count=1500) == {}


def test_heading_ids_are_those_of_github(drawn):
    assert drawn["heading ids"].ids == ["b", "tada-café-x", "b-1", "b-2"]


def test_the_editor_and_the_engine_know_the_same_emoji():
    assert readers.run_editor([])["emoji"] == emoji_codes()


@pytest.mark.parametrize("name", CASES)
def test_the_export_is_as_cmark_gfm_has_it_but_for_the_dialects_additions(name):
    found = github.difference(github.without_additions(CASES[name][0]))
    assert bool(found) == (name in UNLIKE_GITHUB), found


def test_no_text_hangs_a_reader_or_hides_what_follows_it():
    texts = [unit * (50_000 // len(unit)) + "\n\n-->?>\n\n# End\n" for unit in HOSTILE]
    for unit, text, drawn in zip(HOSTILE, texts, readers.editor(texts), strict=True):
        assert readers.engine(text)[-1].text == drawn.blocks[-1].text == "End", unit
        assert ">End</h1>" in readers.export(text), unit
        assert ">End</h1>" in drawn.paper, unit
