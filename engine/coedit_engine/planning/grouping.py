"""Suggestions of several parts. Each part is a mark, and all of them are settled together."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from coedit_engine.errors import InvalidRequest, SuggestionOutdated
from coedit_engine.marks import Mark, MarkStatus
from coedit_engine.ops import OnMark, SuggestionAdd
from coedit_engine.planning.draft import Draft
from coedit_engine.planning.moving import Move, plan_move, section_end
from coedit_engine.planning.tables import damaged
from coedit_engine.text.spans import Edit, Span, apply_edits


class Part(NamedTuple):
    """A suggestion, where it lies, and what accepting it does."""

    mark: Mark
    span: Span
    edit: Edit


def count_groups(draft: Draft, batch: Sequence[object]) -> None:
    draft.group_sizes.update(op.group for op in batch if isinstance(op, SuggestionAdd))


def joined(draft: Draft, mark: Mark, name: str | None, edit: Edit) -> Mark:
    """The new mark as the next part of the group that its batch calls `name`."""
    if name is None or (size := draft.group_sizes[name]) < 2:
        return mark
    earlier = draft.groups.setdefault(name, [])
    for other in earlier:
        if (span := draft.span_of(other)) and _collide(other.edit_at(span), edit):
            raise InvalidRequest(
                "Two suggestions of this group change the same words. Make them one.", field="group"
            )
    mark = mark.as_part(earlier[0].id if earlier else mark.id, len(earlier), size)
    earlier.append(mark)
    return mark


def _collide(one: Edit, other: Edit) -> bool:
    return one.start < other.end and other.start < one.end


def parts_of(draft: Draft, mark: Mark) -> list[Mark]:
    return [draft.mark(part_id, or_settled=True) for part_id in mark.part_ids]


def went_with_its_group(draft: Draft, op: OnMark, status: MarkStatus) -> bool:
    """A batch may name each part of a group, as one that settles every suggestion does."""
    stored = draft.context.marks.get(op.mark_id)
    return bool(stored and stored.group and stored.status != status == draft.status_of(stored.id))


def starts_after(edits: Sequence[Edit]) -> Iterator[int]:
    """Where the text of each begins once all of them, which are in order, are made."""
    growth = 0
    for start, end, text in edits:
        yield start + growth
        growth += len(text) - (end - start)


def in_order(parts: Sequence[Part]) -> list[Part]:
    """Insertions at one place keep the order in which they were made."""
    return sorted(parts, key=lambda part: part.edit[:2])


def require_fit(draft: Draft, parts: Sequence[Part]) -> None:
    edits = [part.edit for part in in_order(parts)]
    if any(one.end > other.start for one, other in pairwise(edits)):
        problem = "two of them would change the same words"
    elif any(part.mark.keeps_shape for part in parts) and _breaks_table(draft, edits):
        problem = "they would break a table"
    else:
        return
    raise SuggestionOutdated(
        f"The parts of this suggestion no longer fit: {problem}. Reject it, and suggest again.",
        markId=parts[0].mark.id,
        current=parts[0].mark.source[:500],
    )


def _breaks_table(draft: Draft, edits: list[Edit], *, evenly: bool = False) -> bool:
    return damaged(draft.text, apply_edits(draft.text, edits), evenly=evenly)


def some_group_breaks_table(draft: Draft, *, evenly: bool) -> bool:
    """Of the groups that this batch has made."""
    for marks in draft.groups.values():
        placed = ((mark, draft.span_of(mark)) for mark in marks)
        edits = sorted(mark.edit_at(span) for mark, span in placed if span)
        if _breaks_table(draft, edits, evenly=evenly):
            return True
    return False


def as_moved_now(draft: Draft, parts: Sequence[Part]) -> tuple[list[Part], Move]:
    """A move takes its passage as that reads now, with what was typed or accepted in it."""
    (origin, passage, _), (goal, place, _) = parts
    if origin.section_level:
        passage = Span(
            passage.start, section_end(draft, passage, origin.section_level, passage).end
        )
    if goal.after_level:
        place = section_end(draft, place, goal.after_level, passage)
    try:
        move = plan_move(
            draft,
            passage,
            place,
            after=goal.move == "after",
            words=origin.by_words,
            inline=goal.by_words,
        )
    except InvalidRequest as refusal:
        raise SuggestionOutdated(
            f"The text has changed since this move was suggested. {refusal}",
            markId=origin.id,
            current=draft.text[passage.start : passage.end][:500],
        ) from None
    move = _sparing_changes(draft, move)
    origin = replace(origin, source=draft.text[move.passage.start : move.passage.end])
    goal = proposing(goal, draft.text[place.start : place.end], move)
    return [Part(origin, move.passage, move.cut), Part(goal, place, move.paste)], move


def _sparing_changes(draft: Draft, move: Move) -> Move:
    """If the blank line below the passage is a change's own, the cut takes the one above."""
    (start, end), cut = move.passage, move.cut
    gap = draft.text[end : cut.end]
    above = Edit(start - len(gap), end, "")
    if not gap or cut[::2] != (start, "") or not draft.text.endswith(gap, 0, start):
        return move
    spans = (draft.moved(each.span) for each in draft.context.placed_changes if each.own)
    if above.start <= move.paste.start <= end or not any(
        at.start == end and cut.end < at.end for at in spans
    ):
        return move
    return move._replace(cut=above)


def proposing(goal: Mark, source: str, move: Move) -> Mark:
    """The part where a move ends reads as an ordinary suggestion, for clients that know no move."""
    if goal.move == "after":
        return replace(goal, kind="insert", source=source, content=move.paste.text)
    return replace(goal, kind="replace", source=source, content=move.paste.text + source)


def marks_within(draft: Draft, passage: Span, but_group: str) -> list[tuple[Mark, Span]]:
    """With their spans counted from its start."""
    return [
        (mark, Span(span.start - passage.start, span.end - passage.start))
        for mark, span in draft.placed()
        if passage.start <= span.start and span.end <= passage.end and mark.group != but_group
    ]


def carry(draft: Draft, marks: Sequence[tuple[Mark, Span]], arrival: int) -> None:
    for mark, (start, end) in marks:
        draft.put(mark, Span(arrival + start, arrival + end), carried=True)
