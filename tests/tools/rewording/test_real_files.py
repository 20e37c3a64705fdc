from collections import Counter
from pathlib import Path
from random import Random

import pytest

from coedit_engine.planning import tables, targets
from tests.tools.rewording.trials import try_sentences, try_tables

ROOT = Path(__file__).parents[3]


@pytest.mark.parametrize("name", ["README.md", "docs/markdown.md", "docs/architecture.md"])
def test_a_suggestion_on_our_own_docs_changes_only_what_it_says(name):
    text, tally = (ROOT / name).read_text("utf-8"), Counter()
    assert list(try_sentences(text, Random(0), tally)) == []
    assert list(try_tables(text, Random(0), tally)) == []
    assert min(tally["loose"], tally["in tables"]) > 10


def test_the_trials_notice_lost_markup_and_a_broken_table(monkeypatch):
    text = "A **bold** word.\n\n| Item | Cost |\n|-|-|\n| Pen | 2 |\n| Ink | 3 |\n"
    monkeypatch.setattr(targets, "reworded", lambda *_: None)
    monkeypatch.setattr(tables.Tables, "mended", lambda _, text, edit, shown: edit)
    assert list(try_sentences(text, Random(0), Counter()))
    assert list(try_tables(text, Random(0), Counter()))
