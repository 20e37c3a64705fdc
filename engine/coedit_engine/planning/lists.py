"""Keeps a tight list tight. One blank line between two items would space all of them out."""

import re

from coedit_engine.markdown.blocks import Block
from coedit_engine.markdown.quotes import Finder
from coedit_engine.markdown.tokens import tokens
from coedit_engine.text.lines import line_end, line_start
from coedit_engine.text.spans import Edit, Span

_ITEM = re.compile(r"[ \t>]*+(?:([-*+])|\d{1,9}([.)]))[ \t]")
_MARKER = re.compile(r"((?:[ \t]*+>)*+)([ \t]*+)(?:[-*+]|\d{1,9}[.)])[ \t]++(?:\[.\] ++)?")
_NEXT_LINE = re.compile(r"(?:[ \t>]*+\r?\n)*+(?:[ \t]*+>)*+([ \t]*+)")
_SPACED_ITEM = re.compile(r"\n[ \t\r]*+\n ?(?:[-*+]|\d{1,9}[.)])[ \t]")


def continues(text: str, block: Block, item: str) -> bool:
    """Whether the block is a tight list, and the item would be one of its own or a sub-item."""
    if not block.type.endswith("_list") or _SPACED_ITEM.search(text, block.start, block.end):
        return False
    old, new = _ITEM.match(text, block.start), _ITEM.match(item)
    if not old or not new or ">" in new[0]:
        return False
    return old.groups() == new.groups() or item.startswith((" " * old.end(), "  ", "\t"))


def without_gap(finder: Finder, text: str, edit: Edit) -> Edit:
    """An edit of whole items leaves no blank line before the next one, and no bare marker."""
    start, end, new = edit
    if start == end or (new and not new.endswith("\n")) or end != line_end(text, end):
        return edit
    if not new and (lines := _emptied_item(finder, text, edit)):
        return Edit(*lines, "")
    first, following = line_start(text, start), text.find("\n", end) + 1
    if not following or text[first:start].strip("> \t") or not _ITEM.match(text, following):
        return edit
    if not _ITEM.match(text[start : start + 200]) or not _is_item(finder, text, following):
        return edit
    if new:
        one_line_end = not new.rstrip(" \t").removesuffix("\n").rstrip("\r").endswith("\n")
        return Edit(start, end, new.rstrip("\r\n")) if one_line_end else edit
    above = text[line_start(text, first - 1) : first] if first else ""
    return Edit(first, following, "") if above.strip() or first < start else edit


def _emptied_item(finder: Finder, text: str, edit: Edit) -> Span | None:
    """The lines of the item whose words all go, unless more of it follows them."""
    first, following = line_start(text, edit.start), text.find("\n", edit.end) + 1 or len(text)
    marker = _MARKER.fullmatch(text, first, edit.start)
    if not marker or not (below := _NEXT_LINE.match(text, following)):
        return None
    is_parted = "\n" in below[0] or following == len(text) or _ITEM.match(text, following)
    if not is_parted or len(below[1]) > len(marker[2]) + 1 or not _is_item(finder, text, first):
        return None
    return Span(first, following)


def _is_item(finder: Finder, text: str, line: int) -> bool:
    """And not a line of code that looks like one."""
    return any(
        token[:1] + token[3:4] == ("Start", "Item")
        and line - 1 <= token.start + piece.start - len(piece.fence) < line_end(text, line)
        for piece in finder.pieces_at(text, Span(line, line + 1))
        if not piece.literal
        for token in tokens(piece.fence + piece.source)
    )
