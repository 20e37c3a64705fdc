"""Plans the ops that edit directly."""

import re
from itertools import islice

from rapidfuzz.distance import Indel

from coedit_engine import ops
from coedit_engine.errors import AnchorNotFound, InvalidBlockMarkdown, InvalidRef, InvalidRequest
from coedit_engine.markdown.blocks import Block, front_matter, split_blocks
from coedit_engine.markdown.quotes import Match, candidates
from coedit_engine.marks import Mark
from coedit_engine.planning.draft import MOST_EDITS, Draft, Result, planner
from coedit_engine.planning.lists import continues
from coedit_engine.planning.tables import rows_in, with_rows
from coedit_engine.planning.targets import (
    block_number,
    block_span,
    honour_base,
    in_shape,
    locate,
    replacing,
    whole,
)
from coedit_engine.planning.wraps import alike, without, wrapped
from coedit_engine.text.diff import minimal_edits
from coedit_engine.text.files import BOM
from coedit_engine.text.lines import line_start
from coedit_engine.text.spans import Edit, Span
from coedit_engine.text.utf16 import utf8_size

_COMPARED = 5000  # characters, which are enough to tell markdown from the text that it shows
LIST_ITEM = re.compile(r" *(?:[-*+]|\d{1,9}[.)]) ")
_BLOCK_MARKER = re.compile(rf"#{{1,6}} |> |```|~~~|\||{LIST_ITEM.pattern}")
_LINE_GAP = re.compile(r"\n[ \t\r\n]*")
_BLANK_BEFORE = re.compile(r"\n[ \t\r]*\n\Z")
_BLANK_AFTER = re.compile(r"[ \t\r]*+(?:\n[ \t\r]*+)?(?:\Z|\n)")


def make_edits(draft: Draft, op: ops.DirectEdit, *edits: Edit) -> None:
    """The edits cover all that the op aims at. Only what differs is then written."""
    draft.decide(op, [Span(edit.start, edit.end) for edit in edits], edits)
    draft.change(narrowed(draft.text, *edits), draft.context.author)


@planner.register
def _apply_edit(op: ops.EditApply, draft: Draft) -> None:
    make_edits(draft, op, resolve_change(draft, op)[1])


def resolve_change(draft: Draft, op: ops.Change) -> tuple[Span, Edit]:
    """The span that a suggestion lies on, and the edit that accepting it makes."""
    match = locate(draft, op)
    content = draft.with_line_ends(op.content or "")
    # Like a batch of edits, the parts of a group may leave a table whole only together.
    direct = op.changes_text or (isinstance(op, ops.SuggestionAdd) and op.group is not None)
    if op.kind == "insert":
        span = whole(draft, match)
        if op.range:
            return span, Edit(span.end, span.end, content)
        return _inserting(draft, span, content, direct=direct)
    if match.span.start == match.span.end:
        raise InvalidRequest(
            f"The range is empty, so there is nothing to {op.kind}.",
            field="range",
            cause="empty-range",
        )
    quote = op.sought
    if op.ref and not quote:
        # A snapshot gives a block's markdown with a line end, which is not part of the block.
        content = content.rstrip("\r\n")
        if not content:
            index = block_number(draft, op.ref)
            edit = delete_blocks(draft, index, index)
            return Span(edit.start, edit.end), edit
    edit = replacing(draft, match, quote, content)
    if quote:
        edit = in_shape(draft, edit, shown=match.shown, direct=direct)
    return Span(edit.start, edit.end), edit


def resolve_again(draft: Draft, mark: Mark, span: Span) -> tuple[Span, str]:
    """The span and the content of a suggestion that was given new content.

    That may be a new wording of its quote, or of its source, which its old content was.
    """
    if mark.kind == "insert":
        span, edit = _inserting(draft, span, mark.content, direct=False)
        return span, edit.text
    edit, shown = Edit(*span, mark.content), False
    if mark.quote != mark.source:
        as_quoted, as_written = (
            Indel.distance(mark.content[:_COMPARED], each[:_COMPARED])
            for each in (mark.quote, mark.source)
        )
        shown = as_quoted <= as_written
        match = Match(span, exact=False, shown=True)
        edit = replacing(draft, match, mark.quote if shown else "", mark.content)
    start, end, content = in_shape(draft, edit, shown=shown, direct=False)
    return Span(start, end), content


def _inserting(draft: Draft, span: Span, content: str, *, direct: bool) -> tuple[Span, Edit]:
    """A suggestion to insert lies on what it follows. If it has to move, that is a whole line."""
    edit = in_shape(draft, Edit(span.end, span.end, content), direct=direct)
    at = edit.start
    return span if at == span.end else Span(line_start(draft.text, at), at), edit


def narrowed(text: str, *edits: Edit) -> list[Edit]:
    return [
        Edit(edit.start + start, edit.start + end, new)
        for edit in edits
        for start, end, new in minimal_edits(text[edit.start : edit.end], edit.text, moves=True)
    ]


@planner.register
def _replace_text(op: ops.TextReplace, draft: Draft) -> Result:
    text, content = draft.text, draft.with_line_ends(op.content)
    scope = block_span(draft, op.ref) if op.ref else None
    if scope is None:
        honour_base(draft)
    if op.occurrence != "all":
        match = draft.finder.find(text, ops.Target(anchor=op.find, occurrence=op.occurrence), scope)
        edit = replacing(draft, match, op.find, content)
        make_edits(draft, op, in_shape(draft, edit, shown=match.shown))
        return None
    matches = list(islice(draft.finder.find_all(text, op.find, scope), MOST_EDITS + 1))
    more = islice(wrapped(without(text, matches), op.find, scope), MOST_EDITS + 1)
    matches = sorted(matches + [Match(span, exact=True) for span in more])
    if len(matches) > MOST_EDITS:
        raise InvalidRequest(
            f"`find` matches more than {MOST_EDITS:,} places. Send a rewrite instead.", field="find"
        )
    draft.check_growth(
        sum(utf8_size(content) - utf8_size(text[slice(*match.span)]) for match in matches)
    )
    edits: list[Edit] = []
    for match in matches:
        edit = replacing(draft, match, op.find, content)
        start, end, new = in_shape(draft, edit, shown=match.shown)
        start = max(start, edits[-1].end if edits else 0)
        edits.append(Edit(start, max(start, end), new))
    left = alike(draft.finder, without(text, matches), op.find, scope)
    make_edits(draft, op, *edits)
    return {"replaced": len(matches), "skipped": candidates(text, left)}


@planner.register
def _insert_text(op: ops.TextInsert, draft: Draft) -> None:
    edit = _insertion(draft, op)
    make_edits(draft, op, edit if op.range else in_shape(draft, edit))


def _insertion(draft: Draft, op: ops.TextInsert) -> Edit:
    text, content, after = draft.text, draft.with_line_ends(op.content), op.position == "after"
    if (title := op.section if op.heading is None else op.heading) is not None:
        section = draft.blocks().section(title)
        end = section.end if op.heading is None else section.body
        return joining(draft, beside(text, Span(section.start, end), content, op.position))
    if not op.has_target:
        return joining(draft, at_end(text, content) if after else at_start(text, content))
    span = whole(draft, locate(draft, op))
    offset = span.end if after else span.start
    if op.layout == "inline":
        return Edit(offset, offset, content)
    rows = rows_in(content) if op.layout != "block" else []
    if rows and (table := draft.tables.at(text, span.end - 1 if after else span.start)):
        return with_rows(text, table, span.end - 1 if after else offset, rows, before=not after)
    if op.layout == "lines":
        return _on_own_lines(text, offset, content)
    blocks = draft.blocks()
    touched = blocks.touching(span)
    if not touched:
        return _on_own_lines(text, offset, content)
    block = blocks[touched[-1 if after else 0]]
    if op.layout == "auto":
        if block.type.endswith("_list") and LIST_ITEM.match(content):
            # A sub-item lies two columns or more to the right of its item.
            deeper = len(content) - len(content.lstrip(" ")) + 2
            edge = item_end if after else item_start
            return _on_own_lines(text, edge(text, block, offset, deeper), content)
        within = block.start < offset < block.end and block.type != "heading"
        one_line = "\n" not in content and not _BLOCK_MARKER.match(content)
        if one_line and (within or content != content.strip()):
            return Edit(offset, offset, content)
    edit = beside(text, Span(block.start, block.end), content, op.position)
    return joining(draft, edit) if op.layout == "auto" else edit


def joining(draft: Draft, edit: Edit, floor: int | None = None) -> Edit:
    """Rows go into the table above, and items into the tight list on either side.

    With a `floor`, rows pass over other blocks to reach a table, but not one before that offset.
    """
    text, content = draft.text, edit.text.strip("\r\n")
    rows = rows_in(content)
    if not rows and not LIST_ITEM.match(content):
        return edit
    blocks = draft.blocks()
    below = blocks.touching(Span(edit.start, len(text) + 1)).start
    if rows:
        for index in range(below - 1, -1, -1):
            if table := draft.tables.at(text, blocks[index].end):
                return with_rows(text, table, table.end, rows, before=False)
            if floor is None or blocks[index].start <= floor:
                break
    elif below and continues(text, above := blocks[below - 1], content):
        return Edit(above.end, above.end, f"\n{content}{_gap_after(text, above.end)}")
    elif below < len(blocks) and continues(text, under := blocks[below], content.lstrip()):
        if len(split_blocks(content)) > 1:
            return edit
        return Edit(under.start, under.start, f"{_gap_before(text, under.start)}{content}\n")
    return edit


def item_start(text: str, block: Block, offset: int, deeper: int) -> int:
    """Of the item at the offset, or of the one above it that is indented less than `deeper`."""
    start = text.rfind("\n", 0, offset) + 1
    while start > block.start:
        if (item := LIST_ITEM.match(text, start)) and not item[0].startswith(" " * deeper):
            break
        start = text.rfind("\n", 0, start - 1) + 1
    return start


def item_end(text: str, block: Block, offset: int, deeper: int) -> int:
    """Past the wrapped lines and the sub-items that a new item would take for its own."""
    for gap in _LINE_GAP.finditer(text, offset - 1, block.end):
        blank_lines, _, indent = gap[0].rpartition("\n")
        starts_block = blank_lines or _BLOCK_MARKER.match(text, gap.end())
        if starts_block and len(indent.expandtabs(4)) < deeper:
            return gap.start()
    return block.end


@planner.register
def _append(op: ops.SectionAppend, draft: Draft) -> Result:
    content, title = draft.with_line_ends(op.content), " ".join(op.section.split())
    if not title:
        make_edits(draft, op, in_shape(draft, joining(draft, at_end(draft.text, content))))
        return None
    try:
        section = draft.blocks().section(title)
    except AnchorNotFound:
        heading = title if re.match(r"#{1,6} ", title) else f"## {title}"
        make_edits(draft, op, at_end(draft.text, heading + "\n\n" + content.lstrip("\r\n")))
        return {"sectionCreated": True}
    edit = beside(draft.text, Span(section.start, section.end), content, "after")
    make_edits(draft, op, in_shape(draft, joining(draft, edit, section.start)))
    return None


@planner.register
def _insert_blocks(op: ops.BlockInsert, draft: Draft) -> None:
    span = block_span(draft, op.ref)
    edit = beside(draft.text, span, _joined(draft, op.blocks), op.position)
    make_edits(draft, op, in_shape(draft, joining(draft, edit)))


@planner.register
def _replace_blocks(op: ops.BlockReplace, draft: Draft) -> None:
    first = block_number(draft, op.ref)
    last = block_number(draft, op.to_ref) if op.to_ref else first
    if last < first:
        raise InvalidRef("The last block of the range comes before its first.", field="toRef")
    if not op.blocks:
        return make_edits(draft, op, delete_blocks(draft, first, last))
    text, blocks, content = draft.text, draft.blocks(), _joined(draft, op.blocks)
    start, end = blocks[first].start, blocks[last].end
    # Blocks of another type may need the blank lines that the old ones did without.
    new = split_blocks(content)
    if new[0].type != blocks[first].type:
        content = _gap_before(text, start) + content
    if new[-1].type != blocks[last].type:
        content += _gap_after(text, end)
    return make_edits(draft, op, Edit(start, end, content))


def delete_blocks(draft: Draft, first: int, last: int) -> Edit:
    text, blocks = draft.text, draft.blocks()
    start = blocks[first].start
    if last + 1 < len(blocks):
        return Edit(start, blocks[last + 1].start, _gap_before(text, start))
    if first:
        return Edit(blocks[first - 1].end, blocks[last].end, "")
    return Edit(start, len(text), "")


def _joined(draft: Draft, blocks: list[str]) -> str:
    for number, markdown in enumerate(blocks):
        if (count := len(split_blocks(markdown))) != 1:
            raise InvalidBlockMarkdown(
                f"Each entry of `blocks` must be one block, but entry {number} has {count}.",
                field=f"blocks.{number}",
            )
    return draft.with_line_ends("\n\n".join(markdown.strip("\r\n") for markdown in blocks))


def beside(text: str, blocks: Span, content: str, position: str) -> Edit:
    content = content.strip("\r\n")
    if position == "after":
        return Edit(blocks.end, blocks.end, f"\n\n{content}{_gap_after(text, blocks.end)}")
    return Edit(blocks.start, blocks.start, f"{_gap_before(text, blocks.start)}{content}\n\n")


def after_block(draft: Draft, point: int, content: str) -> Edit:
    """For a block that brings its own line ends. Words may have been typed on from its point."""
    blocks = draft.blocks()
    if near := blocks.touching(Span(point, point)):
        point = blocks[near[0]].end
    gap = "" if content.endswith("\n") else _gap_after(draft.text, point)
    return Edit(point, point, content + gap)


def at_start(text: str, content: str) -> Edit:
    if front := front_matter(text):
        return beside(text, Span(front.start, front.end), content, "after")
    start = int(text.startswith(BOM))
    if start == len(text):
        return at_end(text, content)
    return beside(text, Span(start, start), content, "before")


def at_end(text: str, content: str) -> Edit:
    if (end := len(text.rstrip("\r\n"))) == 0:
        return Edit(0, 0, content.strip("\r\n") + ("" if text else "\n"))
    return beside(text, Span(end, end), content, "after")


def _on_own_lines(text: str, offset: int, content: str) -> Edit:
    if offset and text[offset - 1] != "\n" and not content.startswith("\n"):
        content = "\n" + content
    if text[offset : offset + 1] not in ("", "\r", "\n") and not content.endswith("\n"):
        content += "\n"
    return Edit(offset, offset, content)


def _gap_before(text: str, line_start: int) -> str:
    before = text[max(line_start - 80, 0) : line_start]
    return "" if before in ("", BOM, "\n") or _BLANK_BEFORE.search(before) else "\n"


def _gap_after(text: str, line_end: int) -> str:
    blank = _BLANK_AFTER.match(text, line_end)
    return "" if blank and (blank.end() == len(text) or blank[0].count("\n") > 1) else "\n"
