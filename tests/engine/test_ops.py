from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from coedit_engine.errors import InvalidRequest, Refusal
from coedit_engine.ops import OP_TYPES, parse_ops
from tests.engine.desk import Desk, at, comment, edit, rewrite, suggest
from tests.engine.fuzz import fuzz, markdown


@pytest.mark.parametrize(
    ("op", "named"),
    [
        ("comment.add", "`type`"),
        ({"type": ["comment.add"]}, "`type`"),
        (comment("a", text=" "), "`text` is blank"),
        ({"type": "comment.reply", "text": "Hi"}, "`markId` is missing"),
        (suggest(None, "b"), "`quote` is missing"),
        (suggest("a", None, "replace"), "`content` is missing"),
        (suggest("a", "b", "delete"), "`content`"),
        (suggest("a", "b", "swap"), "`kind`"),
        (suggest("a", 5), "`content`"),
        (suggest("a", "b\0"), "`content` holds a NUL"),
        (suggest("a", "b\ud800"), "`content` holds a lone surrogate"),
        (comment(None, target={"anchor": "\ud800"}), "`target.anchor` holds a lone surrogate"),
        (edit("a", "b", occurrence=1), "put it in `target"),
        ({"type": "text.replace", "find": "a", "content": "b", "occurrence": "every"}, "`all`"),
        (edit("a", "b", dryrun=True), "`dryrun` is not a field"),
        (edit(None, "b", target={"anchor": "a", "occurrence": -1}), "`target.occurrence`"),
        (edit(None, "b", range={"start": "?", "end": "AA"}), "`range.start` is not base64"),
        (edit(None, "b", range=at(0, 1), ref="b1"), "`range`"),
        (rewrite(None), "`content` or `changes`"),
        (rewrite(None, changes=[{"find": "a"}]), "`changes.0.replace`"),
    ],
)
def test_a_bad_op_is_refused_by_its_field_and_index(op, named):
    with pytest.raises(InvalidRequest) as refusal:
        parse_ops([edit("a", "b"), op])
    assert named in refusal.value.message
    assert refusal.value.facts["opIndex"] == 1


def test_a_comment_may_carry_fields_that_are_not_known():
    assert parse_ops([comment("a", color="red")])[0].quote == "a"


SHORT = st.sampled_from(["cat", "dog", " ", "*", "\n", "cat dog", "é", ""])
REFS = st.sampled_from(["b1", "b2", "b3"])
OCCURRENCES = st.sampled_from([0, 1, "last"])
FIELDS = {
    **dict.fromkeys(["quote", "find", "heading", "section", "text"], SHORT),
    **dict.fromkeys(["ref", "toRef"], REFS),
    "content": markdown,
    "blocks": st.lists(SHORT, max_size=2),
    "changes": st.lists(st.fixed_dictionaries({"find": SHORT, "replace": SHORT}), max_size=2),
    "target": st.fixed_dictionaries({"anchor": SHORT, "occurrence": OCCURRENCES}),
    "range": st.builds(at, st.integers(0, 3), st.integers(0, 3)),
    "occurrence": OCCURRENCES | st.just("all"),
    "kind": st.sampled_from(["insert", "delete", "replace"]),
    "position": st.sampled_from(["before", "after"]),
    "layout": st.sampled_from(["block", "lines", "inline"]),
    "to": st.fixed_dictionaries({"quote": SHORT}),
    "verdict": st.just("approve"),
    "status": st.just("accepted"),
    **dict.fromkeys(["force", "asSuggestions"], st.booleans()),
}


WITHOUT_MARKS = [
    name
    for name, model in OP_TYPES.items()
    if not {"mark_id", "change_id"} & {*model.model_fields} and not name.startswith("stream.")
]


def any_op(name):
    # A group is the one thing that a batch has and its ops one by one do not.
    named = OP_TYPES[name].model_fields
    fields = [field for key, field in named.items() if key not in ("type", "group")]
    required = {field.alias: FIELDS[field.alias] for field in fields if field.is_required()}
    optional = {field.alias: FIELDS[field.alias] for field in fields if not field.is_required()}
    return st.fixed_dictionaries({"type": st.just(name), **required}, optional=optional)


@fuzz
@given(markdown, st.lists(st.one_of(*map(any_op, WITHOUT_MARKS)), max_size=6), st.booleans())
def test_a_batch_does_what_its_ops_do_one_by_one(text, ops, guarded):
    rules = [{"id": "r", "section": "cat"}] if guarded else []
    singly, together = (Desk("dog " + text, *rules) for _ in range(2))
    allowed = []
    for op in ops:
        if "range" not in op or not allowed:  # the desk's ranges do not follow edits
            with suppress(Refusal):
                singly.do(op, base="current")
                allowed.append(op)
    together.do(*allowed, base="current")
    assert together.text == singly.text
    assert [m.source for m in together.marks.values()] == [m.source for m in singly.marks.values()]
