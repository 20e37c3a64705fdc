"""A refusal names its cause, and what it advises works for the link that was refused."""

import pytest

from coedit_engine.errors import AnchorNotFound, InvalidRequest, PolicyDenied, SuggestionOutdated
from tests.engine.desk import WRITER, Desk, edit, rewrite, suggest

TEXT = "## Intro\n\nOne.\n\n## Legal\n\nNo warranty.\n\n## Next\n\nTwo.\n\n## Last\n\nThree.\n"
RULE = {"id": "legal", "section": "Legal"}


@pytest.mark.parametrize(
    ("op", "field", "instead"),
    [
        ({"type": "comment.add", "text": "Why?"}, "section", "`quote`"),
        ({"type": "comment.add", "text": "Why?"}, "anchor", "`quote`"),
        ({"type": "review.finish"}, "summary", "`text`"),
        ({"type": "suggestion.reject"}, "text", "`comment.reply`"),
        ({"type": "suggestion.withdraw"}, "reason", "`comment.reply`"),
        ({"type": "comment.resolve"}, "text", "`comment.reply`"),
    ],
)
def test_words_that_an_op_passes_over_are_named_in_its_result(op, field, instead):
    desk = Desk(TEXT)
    made = {"type": "comment.add", "text": "Hm"} if "resolve" in op["type"] else suggest("Two")
    if op["type"].endswith(("reject", "withdraw", "resolve")):
        op = op | {"markId": desk.add(made)}
    plain = {"type": "comment.add", "text": "Hm", "requestId": "passed over", field: ""}
    results = desk.do(op | {field: "Legal"}, plain if field != "text" else made).results
    assert instead in results[0]["ignored"][field] and "ignored" not in results[1]


def test_a_suggestion_with_a_reason_is_told_where_that_goes():
    with pytest.raises(InvalidRequest, match="give the reason in `text`"):
        Desk(TEXT).do(suggest("One", "Uno") | {"reason": "Shorter"})
    Desk(TEXT).do(suggest("One", "Uno") | {"text": "Shorter"})


def test_a_denial_says_which_line_is_guarded_or_that_the_op_reaches_in_from_outside():
    desk = Desk(TEXT, RULE)
    with pytest.raises(PolicyDenied, match="line 7"):
        desk.do(rewrite(TEXT.replace(".", "!")))
    with pytest.raises(PolicyDenied, match="from outside"):
        desk.do(edit("One.", "\n\n```", "insert"))


def test_a_move_to_the_edge_of_a_guarded_section_is_told_to_name_the_neighbour():
    desk, move = Desk(TEXT, RULE), {"type": "suggestion.move", "section": "Last"}
    with pytest.raises(PolicyDenied, match="other side"):
        desk.do(move | {"to": {"section": "Legal"}})
    with pytest.raises(PolicyDenied) as refusal:
        desk.do(move | {"section": "Legal", "to": {"section": "Last"}})
    assert "other side" not in refusal.value.message
    desk.do(move | {"to": {"section": "Next"}, "position": "before"})


def test_a_commenter_is_told_to_withdraw_what_it_cannot_reject():
    desk = Desk(TEXT)
    on = {"markId": desk.add(suggest("No warranty", "None"))}
    desk.do(edit("warranty", "promise"), author=WRITER)
    for may_edit, verb in ((True, "Reject it"), (False, "Withdraw it")):
        with pytest.raises(SuggestionOutdated, match=verb):
            desk.do({"type": "suggestion.modify", "content": "x", **on}, may_edit=may_edit)
    desk.do({"type": "suggestion.withdraw", **on}, may_edit=False)


TABLE = "| Call | Scope |\n|-|-|\n| `PUT /owners`    | **own** |\n| `DELETE /owners` | **own** |\n"


@pytest.mark.parametrize(
    ("text", "quote", "source"),
    [
        (TABLE, "| PUT /owners | own |", "| `PUT /owners`    | **own** |"),
        ("* **a**: one\n* **yank**: allows it\n", "- yank: allows it", "* **yank**: allows it"),
    ],
)
def test_shown_words_among_pipes_or_after_a_marker_are_offered_their_source(text, quote, source):
    desk = Desk(text)
    with pytest.raises(AnchorNotFound) as refusal:
        desk.do(edit(quote))
    assert [each["quote"] for each in refusal.value.facts["candidates"]] == [source]
