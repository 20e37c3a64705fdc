"""Works out the cut and the paste that move a passage: blocks, list items, rows, or words."""

import re
from typing import NamedTuple

from coedit_engine import ops
from coedit_engine.errors import InvalidRequest
from coedit_engine.markdown.blocks import Block, split_blocks
from coedit_engine.markdown.inline import widened
from coedit_engine.planning.draft import Draft
from coedit_engine.planning.editing import (
    LIST_ITEM,
    beside,
    delete_blocks,
    item_end,
    item_start,
    joining,
)
from coedit_engine.planning.tables import damaged, rows_in, with_rows
from coedit_engine.planning.targets import locate
from coedit_engine.text.lines import line_end, line_start
from coedit_engine.text.spans import Edit, Span, apply_edits

_LINE_LEAD = re.compile(r"[ \t>]*+(?:#{1,6} +|(?:[-*+]|\d{1,9}[.)]) +(?:\[.\] +)?|\| *)?")
_MARKER = re.compile(r"^[ \t]*+(?:[-*+]|\d{1,9}[.)])(?= )", re.MULTILINE)
_BLANK_LINES = re.compile(r"(?:[ \t\r]*+\n)++")


class Move(NamedTuple):
    passage: Span
    cut: Edit
    paste: Edit
    lead: int  # characters of the paste before the passage

    @property
    def arrival(self) -> int:
        """Where the passage starts once it has moved."""
        gone = self.cut.end - self.cut.start - len(self.cut.text)
        return self.paste.start + self.lead - gone * (self.cut.start < self.paste.start)


def span_at(draft: Draft, place: ops.Place) -> Span:
    if place.section is not None:
        section = draft.blocks().section(place.section)
        return Span(section.start, section.end)
    span = locate(draft, place, trim=True).span
    start, end = widened(span, draft.finder.elements(draft.text, span), deleting=True)
    words = draft.text[start:end]
    if not words.strip():
        raise InvalidRequest("The target is blank. A move needs words at both of its ends.")
    return Span(end - len(words.lstrip()), start + len(words.rstrip()))


def is_words(draft: Draft, span: Span) -> bool:
    """Whether it is a part of one block, rather than whole blocks, items or rows."""
    text, (first, last) = draft.text, _edge_blocks(draft, span)
    start, end = line_start(text, span.start), line_end(text, span.end)
    fills_lines = _LINE_LEAD.fullmatch(text, start, span.start) and not (
        text[span.end : end].strip(" \t|")
    )
    if fills_lines and start <= first.start and last.end <= end:
        return False
    if first != last:
        raise InvalidRequest(
            "The passage takes in only a part of one of its blocks. Move whole blocks, or words "
            "within one block.",
            field="quote",
        )
    is_list = first.type.endswith("_list")
    if fills_lines and (first.type == "table" or (is_list and LIST_ITEM.match(text, start))):
        return False
    if is_list and any(at.end() > span.start for at in _MARKER.finditer(text, start, span.end + 1)):
        raise InvalidRequest(
            "The passage takes in only a part of a list item, with its marker. Move whole items, "
            "or words within one item.",
            field="quote",
        )
    return True


def is_heading(draft: Draft, span: Span) -> bool:
    return any(block.type == "heading" for block in _edge_blocks(draft, span))


def opens_section(draft: Draft, span: Span) -> bool:
    first, _ = _edge_blocks(draft, span)
    return first.type == "heading" and span.start <= first.start


def section_end(draft: Draft, place: Span, level: int, passage: Span) -> Span:
    """The last line before the next heading of that level or above, or before the passage."""
    blocks = draft.blocks()
    near = blocks.touching(place)
    for index in range(near[-1] + 1, len(blocks)) if near else ():
        block = blocks[index]
        if (block.type == "heading" and block.level <= level) or block.start == passage.start:
            break
        place = edge_line(draft.text, Span(block.start, block.end), after=True)
    return place


def edge_line(text: str, span: Span, *, after: bool) -> Span:
    at = span.end if after else span.start
    return Span(line_start(text, at), line_end(text, at))


def plan_move(
    draft: Draft, passage: Span, place: Span, *, after: bool, words: bool, inline: bool
) -> Move:
    """`words` are cut from their block, and if `inline` they go into that of the place."""
    text = draft.text
    passage, cut = _cut_words(draft, passage) if words else _cut_lines(draft, passage)
    content = text[passage.start : passage.end]
    if inline:
        at = place.end if after else place.start
        gap = text[cut.start : passage.start] + text[passage.end : cut.end]
        if "\n" in gap and at not in (line_start(text, at), line_end(text, at)):
            gap = " "
        paste = Edit(at, at, gap + content if after else content + gap)
    else:
        paste = _paste_lines(draft, content, place, after=after)
    if passage.start < paste.start < passage.end:
        raise InvalidRequest("`to` lies inside the passage that is to move.", field="to")
    if cut.start <= paste.start <= cut.end or (
        (moved := apply_edits(text, sorted([cut, paste]))) == text
    ):
        raise InvalidRequest("The passage is at that place already.", field="to")
    if content not in paste.text or damaged(text, moved):
        raise InvalidRequest(
            "This move would break a table. Move a whole table, or rows of its body to a table "
            "with the same columns.",
            field="to",
        )
    return Move(passage, cut, paste, paste.text.index(content))


def _edge_blocks(draft: Draft, span: Span) -> tuple[Block, Block]:
    blocks = draft.blocks()
    if not (touched := blocks.touching(span)):
        raise InvalidRequest("The target is in no block. A move needs one at both of its ends.")
    return blocks[touched[0]], blocks[touched[-1]]


def _cut_words(draft: Draft, span: Span) -> tuple[Span, Edit]:
    """They take one space or line end along."""
    text, (block, _) = draft.text, _edge_blocks(draft, span)
    start, end = span
    for each in draft.finder.elements(text, span):
        if start < each.start < end < each.end or each.start < start < each.end < end:
            raise InvalidRequest(
                "The passage takes in only one end of a link, emphasis or code. Quote all of "
                f"that, or none: {text[each.start : min(each.end, each.start + 200)]}",
                field="quote",
            )
    if end < block.end and text[end].isspace() and text[start - 1 : start] != " ":
        end += 1 + text.startswith("\r\n", end)
    elif start > block.start and text[start - 1].isspace():
        start -= 1 + text.endswith("\r\n", 0, start)
    return span, Edit(start, end, "")


def _cut_lines(draft: Draft, span: Span) -> tuple[Span, Edit]:
    text, (first, last) = draft.text, _edge_blocks(draft, span)
    start, end = first.start, last.end
    if first == last and first.type.endswith("_list"):
        lines = edge_line(text, span, after=False)
        deeper = _indent(text[lines.start : lines.end]) + 2
        start = item_start(text, first, span.start, deeper)
        end = item_end(text, first, span.end, deeper)
    elif first == last and first.type == "table":
        start, end = line_start(text, span.start), line_end(text, span.end)
    if start <= first.start and last.end <= end:
        touched = draft.blocks().touching(span)
        return Span(first.start, last.end), delete_blocks(draft, touched[0], touched[-1])
    if end < last.end and (gap := _BLANK_LINES.match(text, end)):
        return Span(start, end), Edit(start, gap.end(), "")
    above = first.start + len(text[first.start : start].rstrip())
    return Span(start, end), Edit(line_end(text, above), end, "")


def _paste_lines(draft: Draft, content: str, place: Span, *, after: bool) -> Edit:
    text, block = draft.text, _edge_blocks(draft, place)[after]
    offset, rows = place.end if after else place.start, rows_in(content)
    if rows and (table := draft.tables.at(text, offset)):
        at = with_rows(text, table, offset, rows, before=not after).start
        return Edit(at, at, f"\n{content}")
    is_items = LIST_ITEM.match(content) and len(split_blocks(content)) == 1
    if is_items and block.type.endswith("_list"):
        deeper = _indent(content) + 2
        at = (item_end if after else item_start)(text, block, offset, deeper)
        return Edit(at, at, f"\n{content}" if after else f"{content}\n")
    if is_items and _indent(content) >= 4:
        raise InvalidRequest("Outside a list, an item so deep would become code.", field="to")
    position = "after" if after else "before"
    return joining(draft, beside(text, Span(block.start, block.end), content, position))


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip(" "))
