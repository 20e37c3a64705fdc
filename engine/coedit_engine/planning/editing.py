"""Plans the ops that edit directly."""

import re
from itertools import islice

from coedit_engine import ops
from coedit_engine.errors import AnchorNotFound, InvalidBlockMarkdown, InvalidRef, InvalidRequest
from coedit_engine.markdown.blocks import Block, front_matter, split_blocks
from coedit_engine.markdown.quotes import Match, candidates
from coedit_engine.planning.draft import MOST_EDITS, Draft, Result, planner
from coedit_engine.planning.targets import (
    block_number,
    block_span,
    honour_base,
    locate,
    replacing,
    whole,
)
from coedit_engine.planning.wraps import alike, without, wrapped
from coedit_engine.text.diff import minimal_edits
from coedit_engine.text.files import BOM
from coedit_engine.text.spans import Edit, Span
from coedit_engine.text.utf16 import utf8_size

_LIST_ITEM = re.compile(r" *(?:[-*+]|\d{1,9}[.)]) ")
_BLOCK_MARKER = re.compile(rf"#{{1,6}} |> |```|~~~|\||{_LIST_ITEM.pattern}")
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
    if op.kind == "insert":
        span = whole(draft, match)
        return span, Edit(span.end, span.end, content)
    if match.span.start == match.span.end:
        raise InvalidRequest(
            f"The range is empty, so there is nothing to {op.kind}.", field="range"
        )
    quote = op.sought
    if op.ref and not quote:
        # A snapshot gives a block's markdown with a line end, which is not part of the block.
        content = content.rstrip("\r\n")
        if not content:
            index = block_number(draft, op.ref)
            edit = _delete_blocks(draft, index, index)
            return Span(edit.start, edit.end), edit
    edit = replacing(draft, match, quote, content)
    return Span(edit.start, edit.end), edit


def narrowed(text: str, *edits: Edit) -> list[Edit]:
    return [
        Edit(edit.start + start, edit.start + end, new)
        for edit in edits
        for start, end, new in minimal_edits(text[edit.start : edit.end], edit.text)
    ]


@planner.register
def _replace_text(op: ops.TextReplace, draft: Draft) -> Result:
    text, content = draft.text, draft.with_line_ends(op.content)
    scope = block_span(draft, op.ref) if op.ref else None
    if scope is None:
        honour_base(draft)
    if op.occurrence != "all":
        match = draft.finder.find(text, ops.Target(anchor=op.find, occurrence=op.occurrence), scope)
        make_edits(draft, op, replacing(draft, match, op.find, content))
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
        start, end, new = replacing(draft, match, op.find, content)
        start = max(start, edits[-1].end if edits else 0)
        edits.append(Edit(start, max(start, end), new))
    left = alike(draft.finder, without(text, matches), op.find, scope)
    make_edits(draft, op, *edits)
    return {"replaced": len(matches), "skipped": candidates(text, left)}


@planner.register
def _insert_text(op: ops.TextInsert, draft: Draft) -> None:
    make_edits(draft, op, _insertion(draft, op))


def _insertion(draft: Draft, op: ops.TextInsert) -> Edit:
    text, content, after = draft.text, draft.with_line_ends(op.content), op.position == "after"
    if (title := op.section if op.heading is None else op.heading) is not None:
        section = draft.blocks().section(title)
        end = section.end if op.heading is None else section.body
        return _beside(text, Span(section.start, end), content, op.position)
    if not op.has_target:
        return _at_end(text, content) if after else _at_start(text, content)
    span = whole(draft, locate(draft, op))
    offset = span.end if after else span.start
    if op.layout == "inline":
        return Edit(offset, offset, content)
    if op.layout == "lines":
        return _on_own_lines(text, offset, content)
    blocks = draft.blocks()
    touched = blocks.touching(span)
    if not touched:
        return _on_own_lines(text, offset, content)
    block = blocks[touched[-1 if after else 0]]
    if op.layout == "auto":
        if block.type.endswith("_list") and _LIST_ITEM.match(content):
            # A sub-item lies two columns or more to the right of its item.
            deeper = len(content) - len(content.lstrip(" ")) + 2
            edge = _item_end if after else _item_start
            return _on_own_lines(text, edge(text, block, offset, deeper), content)
        within = block.start < offset < block.end and block.type != "heading"
        one_line = "\n" not in content and not _BLOCK_MARKER.match(content)
        if one_line and (within or content != content.strip()):
            return Edit(offset, offset, content)
    return _beside(text, Span(block.start, block.end), content, op.position)


def _item_start(text: str, block: Block, offset: int, deeper: int) -> int:
    """Of the item at the offset, or of the one above it that is indented less than `deeper`."""
    start = text.rfind("\n", 0, offset) + 1
    while start > block.start:
        if (item := _LIST_ITEM.match(text, start)) and not item[0].startswith(" " * deeper):
            break
        start = text.rfind("\n", 0, start - 1) + 1
    return start


def _item_end(text: str, block: Block, offset: int, deeper: int) -> int:
    """Past the wrapped lines and the sub-items that a new item would take for its own."""
    for gap in _LINE_GAP.finditer(text, offset - 1, block.end):
        blank_lines, _, indent = gap[0].rpartition("\n")
        starts_block = blank_lines or _BLOCK_MARKER.match(text, gap.end())
        if starts_block and len(indent.expandtabs(4)) < deeper:
            return gap.start()
    return block.end


@planner.register
def _append(op: ops.SectionAppend, draft: Draft) -> None:
    content, title = draft.with_line_ends(op.content), " ".join(op.section.split())
    if not title:
        return make_edits(draft, op, _at_end(draft.text, content))
    try:
        section = draft.blocks().section(title)
        edit = _beside(draft.text, Span(section.start, section.end), content, "after")
    except AnchorNotFound:
        heading = title if re.match(r"#{1,6} ", title) else f"## {title}"
        edit = _at_end(draft.text, heading + "\n\n" + content.lstrip("\r\n"))
    return make_edits(draft, op, edit)


@planner.register
def _insert_blocks(op: ops.BlockInsert, draft: Draft) -> None:
    span = block_span(draft, op.ref)
    make_edits(draft, op, _beside(draft.text, span, _joined(draft, op.blocks), op.position))


@planner.register
def _replace_blocks(op: ops.BlockReplace, draft: Draft) -> None:
    first = block_number(draft, op.ref)
    last = block_number(draft, op.to_ref) if op.to_ref else first
    if last < first:
        raise InvalidRef("The last block of the range comes before its first.", field="toRef")
    if not op.blocks:
        return make_edits(draft, op, _delete_blocks(draft, first, last))
    text, blocks, content = draft.text, draft.blocks(), _joined(draft, op.blocks)
    start, end = blocks[first].start, blocks[last].end
    # Blocks of another type may need the blank lines that the old ones did without.
    new = split_blocks(content)
    if new[0].type != blocks[first].type:
        content = _gap_before(text, start) + content
    if new[-1].type != blocks[last].type:
        content += _gap_after(text, end)
    return make_edits(draft, op, Edit(start, end, content))


def _delete_blocks(draft: Draft, first: int, last: int) -> Edit:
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


def _beside(text: str, blocks: Span, content: str, position: str) -> Edit:
    content = content.strip("\r\n")
    if position == "after":
        return Edit(blocks.end, blocks.end, f"\n\n{content}{_gap_after(text, blocks.end)}")
    return Edit(blocks.start, blocks.start, f"{_gap_before(text, blocks.start)}{content}\n\n")


def _at_start(text: str, content: str) -> Edit:
    if front := front_matter(text):
        return _beside(text, Span(front.start, front.end), content, "after")
    start = int(text.startswith(BOM))
    if start == len(text):
        return _at_end(text, content)
    return _beside(text, Span(start, start), content, "before")


def _at_end(text: str, content: str) -> Edit:
    if (end := len(text.rstrip("\r\n"))) == 0:
        return Edit(0, 0, content.strip("\r\n") + ("" if text else "\n"))
    return _beside(text, Span(end, end), content, "after")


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
