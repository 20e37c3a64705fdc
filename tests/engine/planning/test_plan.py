import pytest

from coedit_engine.errors import (
    AnchorNotFound,
    Forbidden,
    InvalidBlockMarkdown,
    InvalidRef,
    InvalidRequest,
    NotFound,
    StaleBase,
    StaleSnapshot,
    SuggestionOutdated,
    TooLarge,
)
from coedit_engine.ops import Op, Range
from coedit_engine.planning import draft
from coedit_engine.planning.context import ChangeText
from coedit_engine.planning.plan import needs
from coedit_engine.text.spans import Edit
from tests.engine.desk import AGENT, WRITER, Desk, at, comment, edit, rewrite, suggest

TEXT = "# Pets\n\nThe 😀 cat sat.\n\n## Dogs\n\nThe dog ran.\n"


def on(op_type, mark_id, **more):
    return {"type": op_type, "markId": mark_id, **more}


@pytest.mark.parametrize(
    ("op", "line"),
    [
        (suggest("cat", "fox"), "The 😀 fox sat."),
        (suggest("cat "), "The 😀 sat."),
        (suggest("cat", "fish", "insert"), "The 😀 catfish sat."),
        (suggest(None, "old ", "insert", range=at(14, 14)), "The 😀 old cat sat."),
    ],
)
def test_a_suggestion_changes_the_text_only_when_accepted(op, line):
    desk = Desk(TEXT)
    desk.do(on("suggestion.reject", desk.add(op)))
    mark_id = desk.add(op)
    assert desk.text == TEXT
    desk.accept(mark_id)
    assert desk.text == TEXT.replace("The 😀 cat sat.", line)
    with pytest.raises(NotFound):
        desk.accept(mark_id)


def test_an_accepted_suggestion_is_a_minimal_edit_by_the_suggester():
    desk = Desk(TEXT)
    mark_id = desk.add(suggest("The 😀 cat sat.", "The 😀 fox sat."))
    assert ChangeText([Edit(15, 18, "fox")], AGENT, settles=mark_id) in desk.accept(mark_id).steps


def test_a_suggestion_whose_text_changed_is_outdated():
    desk = Desk(TEXT)
    first, second = desk.add(suggest("cat sat", "cat lay")), desk.add(suggest("dog", "fox"))
    with pytest.raises(SuggestionOutdated) as refusal:
        desk.do(edit("cat", "cow"), on("suggestion.accept", first))
    assert refusal.value.facts["opIndex"] == 1
    desk.do(edit("cat", "long cow"), on("suggestion.accept", second))
    assert "The fox ran." in desk.text


def test_each_op_sees_the_text_and_marks_of_those_before():
    desk = Desk(TEXT)
    thread = desk.add(comment("dog"))
    planned = desk.do(
        edit("cat", "😀 lion"),
        comment("lion"),
        on("comment.reply", thread, text="One"),
        on("comment.reply", thread, text="Two"),
        on("comment.resolve", thread),
    )
    assert desk.marked(planned.results[1]["markId"]) == "lion"
    assert [reply.text for reply in desk.marks[thread].replies] == ["One", "Two"]
    assert desk.marks[thread].resolved
    assert planned.targets == ["cat", "lion", "dog", "dog", "dog"]
    assert [name for name, _ in planned.events] == [
        *("comment.added", "comment.replied", "comment.replied", "comment.resolved", "agent.edit")
    ]


@pytest.mark.parametrize(
    "op",
    [
        edit("cat", "fox"),
        suggest("cat", "fox", status="accepted"),
        rewrite("New"),
        {"type": "version.restore", "content": "Old"},
        {"type": "section.append", "section": "Dogs", "content": "More"},
    ],
)
def test_only_an_editor_changes_the_text(op):
    desk = Desk(TEXT)
    with pytest.raises(Forbidden):
        desk.do(op, may_edit=False)
    desk.do(op)
    assert desk.text != TEXT


def test_a_commenter_changes_and_withdraws_only_its_own_suggestions():
    desk = Desk(TEXT)
    mark_id = desk.add(suggest("cat", "fox"), may_edit=False)
    modify = on("suggestion.modify", mark_id, content="cow")
    for op in (modify, on("suggestion.withdraw", mark_id)):
        with pytest.raises(Forbidden):
            desk.do(op, author=WRITER, may_edit=False)
    with pytest.raises(Forbidden):
        desk.do(on("suggestion.reject", mark_id), may_edit=False)
    desk.do(modify, may_edit=False)
    assert desk.marks[mark_id].content == "cow"
    desk.do(on("suggestion.withdraw", mark_id), may_edit=False)
    assert not desk.marks


def test_a_suggestion_can_move_to_a_new_range_and_kind():
    desk = Desk("one two three")
    mark_id = desk.add(suggest(None, range=at(4, 7)))
    desk.do(on("suggestion.modify", mark_id, content="2", kind="replace", range=at(4, 13)))
    desk.accept(mark_id)
    assert desk.text == "one 2"


def test_a_mark_takes_only_the_ops_of_its_kind():
    desk = Desk(TEXT)
    thread, suggestion = desk.add(comment(None)), desk.add(suggest("cat", "fox"))
    for op in (on("suggestion.accept", thread), on("comment.resolve", suggestion)):
        with pytest.raises(InvalidRequest):
            desk.do(op)
    desk.do(on("comment.reply", suggestion, text="Yes"), on("comment.resolve", thread))
    assert desk.marks[suggestion].replies[0].text == "Yes"


def test_a_range_must_be_known_and_read_as_its_quote():
    desk = Desk("one two")
    for op in (comment("one", range=at(4, 7)), comment(None, range=at("x", 7))):
        with pytest.raises(AnchorNotFound):
            desk.do(op)
    assert desk.marked(desk.add(comment("two", range=at(4, 7)))) == "two"


def test_a_stable_ref_outlives_edits_elsewhere_but_not_in_its_block():
    desk = Desk(TEXT)
    ref = desk.ref(3)
    desk.do(edit("# Pets", "# Pets\n\nThe dog ran.\n\nAnd more"))
    planned = desk.do(edit("cat", "tiger"), comment("dog", ref=ref), base="stale")
    assert desk.span(planned.results[1]["markId"]).start == desk.text.rindex("dog")
    desk.do(edit("ran", "slept", ref=ref))
    with pytest.raises(StaleSnapshot) as refusal:
        desk.do(comment(None, ref=ref))
    assert refusal.value.facts == {"reason": "block_changed", "opIndex": 0}


def test_a_ref_of_an_ended_run_names_nothing_even_where_the_text_is_the_same():
    desk = Desk(TEXT, {"id": "dogs", "section": "Dogs"})
    old, desk.run = desk.ref(3), "run-2"
    for ref, base in ((old, "absent"), ("b4", "run_ended")):
        with pytest.raises(StaleSnapshot) as refusal:
            desk.do(comment(None, ref=ref), base=base)
        assert refusal.value.facts == {"reason": "run_ended", "opIndex": 0}
    assert desk.marked(desk.add(comment(None, ref=desk.ref(3)), author=WRITER)) == "The dog ran."


@pytest.mark.parametrize(
    ("op", "base", "refusal"),
    [
        (comment(None, ref="b2"), "absent", InvalidRequest),
        (comment(None, ref="b2"), "stale", StaleBase),
        (comment(None, target={"anchor": "The", "occurrence": 1}), "stale", StaleBase),
    ],
)
def test_an_op_that_counts_honours_its_base(op, base, refusal):
    with pytest.raises(refusal):
        Desk(TEXT).do(op, base=base)
    assert Desk(TEXT).add(op, base="current")


@pytest.mark.parametrize("ref", ["b5", "b0", "s_short", "3"])
def test_a_ref_that_never_was_is_invalid(ref):
    with pytest.raises(InvalidRef):
        Desk(TEXT).do(comment(None, ref=ref), base="current")


def test_only_a_ref_or_a_rule_to_meet_builds_the_block_index(monkeypatch):
    built, real = [], draft.split_blocks
    monkeypatch.setattr(draft, "split_blocks", lambda text: built.append(1) or real(text))
    desk = Desk("A **bold** cat.", {"id": "r", "ops": ["rewrite.apply"], "section": "Legal"})
    desk.do(suggest("cat", "fox"), comment("bold cat"), edit("A", "One"))
    assert not built
    desk.do(comment(None, ref="b1"), comment(None, ref="b1"), base="current")
    assert built == [1]


def insert(content, **place):
    return {"type": "text.insert", "content": content, **place}


def append(section):
    return {"type": "section.append", "section": section, "content": "N"}


def blocks(op_type, ref, *markdown, **more):
    return {"type": f"block.{op_type}", "ref": ref, "blocks": list(markdown), **more}


@pytest.mark.parametrize(
    ("op", "expected"),
    [
        (blocks("replace", "b2", "N\n"), "# A\n\nN\n\n# B\n- b\n"),
        (blocks("replace", "b2", "N", "M", toRef="b3"), "# A\n\nN\n\nM\n\n- b\n"),
        (blocks("replace", "b2"), "# A\n\n# B\n- b\n"),
        (blocks("replace", "b4"), "# A\n\nx y x\n\n# B\n"),
        (blocks("insert", "b3", "N"), "# A\n\nx y x\n\n# B\n\nN\n\n- b\n"),
        (blocks("insert", "b1", "N", position="before"), "N\n\n# A\n\nx y x\n\n# B\n- b\n"),
        (edit(None, ref="b2"), "# A\n\n# B\n- b\n"),
        (edit(None, "N\n", ref="b2"), "# A\n\nN\n\n# B\n- b\n"),
        ({"type": "text.replace", "find": "x", "content": "z"}, "# A\n\nz y x\n\n# B\n- b\n"),
        (
            {"type": "text.replace", "find": "x", "content": "z", "occurrence": "all", "ref": "b2"},
            "# A\n\nz y z\n\n# B\n- b\n",
        ),
        (insert("N"), "# A\n\nx y x\n\n# B\n- b\n\nN\n"),
        (insert("N", position="before"), "N\n\n# A\n\nx y x\n\n# B\n- b\n"),
        (insert("N", heading="a"), "# A\n\nN\n\nx y x\n\n# B\n- b\n"),
        (insert("N", section="A"), "# A\n\nx y x\n\nN\n\n# B\n- b\n"),
        (insert(" N", quote="y"), "# A\n\nx y N x\n\n# B\n- b\n"),
        (insert("N", quote="y x"), "# A\n\nx y x\n\nN\n\n# B\n- b\n"),
        (insert("N", quote="y", layout="lines"), "# A\n\nx y\nN\n x\n\n# B\n- b\n"),
        (insert("- c", quote="b"), "# A\n\nx y x\n\n# B\n- b\n- c\n"),
        (append("A"), "# A\n\nx y x\n\nN\n\n# B\n- b\n"),
        (append("C"), "# A\n\nx y x\n\n# B\n- b\n\n## C\n\nN\n"),
        (append(""), "# A\n\nx y x\n\n# B\n- b\n\nN\n"),
    ],
)
def test_structural_ops_keep_blocks_apart(op, expected):
    desk = Desk("# A\n\nx y x\n\n# B\n- b\n")
    desk.do(op, base="current")
    assert desk.text == expected


@pytest.mark.parametrize(
    ("position", "item", "expected"),
    [
        ("after", "1. N", "1. Q wraps\nlazily.\n1. N\n\n1. b\n"),
        ("before", "1. N", "1. a\n1. N\n1. b wraps\n   to Q.\n"),
        ("after", "- N", "- Q\n\n  more\n\n  ```\n  - code\n  ```\n- N\n- b\n"),
        ("after", "- N", "- Q\n  - a1\n\t- a2\n- N\n- b\n"),
        ("after", "- N", "- a\n  - Q\n  - a2\n- N\n\nText\n"),
        ("before", "- N", "Text\n\n- N\n- a\n  - a1\n  - Q\n"),
        ("after", "  - N", "- Q wraps\n  here\n  - N\n  - a1\n"),
        ("after", "  - N", "- a\n  - Q\n    - deep\n  - N\n\n  more\n- b\n"),
        ("after", "  - N", "- Q\n  - N\n  ```\n  - code\n  ```\n"),
        ("before", "  - N", "- a\n  - N\n  - a1\n    Q\n"),
        ("after", "8. N", " 8. Q\n8. N\n 9. b\n10. c\n"),
    ],
)
def test_an_inserted_list_item_takes_nothing_from_its_neighbour(position, item, expected):
    desk = Desk(expected.replace(f"{item}\n", ""))
    desk.do(insert(item, quote="Q", position=position))
    assert desk.text == expected


def test_positional_refs_shift_within_a_batch():
    desk = Desk("a\n\nb\n\nc\n")
    desk.do(blocks("insert", "b2", "n", position="before"), blocks("replace", "b3"), base="current")
    assert desk.text == "a\n\nn\n\nc\n"
    with pytest.raises(InvalidBlockMarkdown):
        desk.do(blocks("replace", "b1", "two\n\nblocks"), base="current")


def test_the_start_of_a_document_is_after_its_front_matter():
    desk = Desk("---\ntitle: T\n---\nBody\n")
    desk.do(insert("N", position="before"))
    assert desk.text == "---\ntitle: T\n---\n\nN\n\nBody\n"


def test_a_rewrite_needs_a_base_or_force():
    desk = Desk(TEXT)
    with pytest.raises(InvalidRequest, match="baseRevision"):
        desk.do(rewrite("New", force=False))
    with pytest.raises(StaleBase):
        desk.do(rewrite("New"), base="stale")
    desk.do(rewrite("New\r\n", force=False), base="current")
    assert desk.text == "New\n"


def test_a_rewrite_merges_with_typing_or_names_the_overlap():
    desk = Desk(TEXT.replace("dog", "big wolf"))
    with pytest.raises(StaleBase) as refusal:
        desk.do(rewrite(TEXT.replace("dog", "pup")), base="stale", base_text=TEXT)
    (conflict,) = refusal.value.facts["conflicts"]
    assert (conflict["base"], conflict["current"], conflict["proposed"]) == (
        *("dog", "big wolf", "pup"),
    )
    desk.do(rewrite(TEXT.replace("cat", "fox")), base="stale", base_text=TEXT)
    changes = [{"find": "ran", "replace": "hid"}]
    desk.do(rewrite(None, changes=changes), base="stale", base_text=TEXT)
    assert desk.text == "# Pets\n\nThe 😀 fox sat.\n\n## Dogs\n\nThe big wolf hid.\n"


def test_a_rewrite_keeps_comments_on_the_sentences_it_left_alone():
    desk = Desk("The sun is up. The cat is here. The end is near.\n")
    mark_id = desk.add(comment("The cat is here."))
    desk.do(rewrite("The day is long. The dog is out. The cat is here. Bye.\n\nMore.\n"))
    assert desk.marked(mark_id) == "The cat is here."


def test_a_rewrite_as_suggestions_gives_the_same_text_once_all_are_accepted():
    new = "# Pets\n\nThe 😀 *cat who sat*.\n\n## Good Dogs\n\nThe ran.\n"
    desk = Desk(TEXT)
    mark_ids = desk.do(rewrite(new, asSuggestions=True), may_edit=False).results[0]["markIds"]
    assert (desk.text, len(mark_ids)) == (TEXT, 3)
    for mark_id in mark_ids:
        desk.accept(mark_id)
    assert desk.text == new


@pytest.mark.parametrize(
    ("limit", "over", "within"),
    [
        ({"max_document_bytes": 10}, [edit("a", "ééé")], [edit("a", "éé")]),
        ({"max_document_bytes": 10}, [suggest("a", "ééé")], [suggest("a", "éé")]),
        ({"max_document_bytes": 3}, [rewrite("a longer")], [rewrite("a cat")]),
        ({"max_batch_ops": 1}, [comment("a")] * 2, [comment("a")]),
        ({"max_open_marks": 1}, [comment("a"), suggest("a")], [comment("a")]),
        ({"max_comment_bytes": 4}, [comment("a", text="Whé?")], [comment("a")]),
    ],
)
def test_a_limit_is_named_when_passed(limit, over, within):
    desk = Desk("a kitty", **limit)
    with pytest.raises(TooLarge) as refusal:
        desk.do(*over)
    assert refusal.value.facts["limit"] in limit
    assert desk.do(*within).steps


def test_a_range_is_looked_up_however_deep_in_an_op_it_lies():
    class Place(Op):
        range: Range

    class Move(Op):
        to: Place

    move = Move.model_validate({"type": "", "to": {"type": "", "range": at(1, 2)}})
    assert needs([move]).positions == {b"1", b"2"}
