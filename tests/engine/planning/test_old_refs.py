"""A stable ref from release 1 means the words that it meant then, or is refused."""

import pytest

from coedit_engine.errors import StaleSnapshot
from coedit_engine.planning.refs import stable_ref
from tests.engine.desk import Desk


def comment_on(text, block):
    """`block` is one that release 1 found in the text. The desk counts its characters from 0."""
    desk = Desk(text)
    ref = stable_ref(desk.run, (7, text.index(block)), block)
    return desk.marked(desk.add({"type": "comment.add", "ref": ref, "text": "Why?"}))


@pytest.mark.parametrize(
    ("text", "block"),
    [
        (":::tip\nWords\n:::\n", ":::tip\nWords\n:::"),
        ("!!! note\n\n    Words\n", "!!! note"),
        ("!!! note\n\n    Words\n", "    Words"),
        ("$$\na\n=\nb\n$$\n", "$$\na\n="),
        ("$$\na\n=\nb\n$$\n", "b\n$$"),
        ("---\n# A\n\nWords\n\n---\n", "---\n# A\n\nWords\n\n---"),
        ("a|b\n- | -\n", "a|b\n- | -"),
    ],
)
def test_a_ref_to_a_block_whose_bounds_have_changed_is_refused(text, block):
    with pytest.raises(StaleSnapshot) as refusal:
        comment_on(text, block)
    assert refusal.value.facts["reason"] == "block_changed"


def test_a_ref_to_a_block_that_only_changed_its_type_or_number_has_the_same_words():
    assert comment_on("!!! note\n    Words\n", "!!! note\n    Words") == "!!! note\n    Words"
    assert comment_on(":::tip\nA\n:::\n\nWords\n", "Words") == "Words"
