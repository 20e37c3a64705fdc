"""Shapes edits so that each makes sense to keep or revert alone."""

import re
from collections.abc import Iterable

from coedit_engine.text.spans import Edit

_OPENER = re.compile(r"[*_~`\[!]*[*_~`\[]")
_MOST_SPACE = 2  # characters between an edit of white space and its neighbour
_MOST_MARKED = 300  # characters between two halves of markup


def paired(old: str, edits: Iterable[Edit]) -> list[Edit]:
    """Joins a line to its line end, and markup to its other half, where a diff has parted them."""
    whole: list[Edit] = []
    for edit in edits:
        if whole and _belong_together(old, last := whole[-1], edit):
            text = last.text + old[last.end : edit.start] + edit.text
            whole[-1] = Edit(last.start, edit.end, text)
        else:
            whole.append(_from_line_start(old, edit, whole[-1].end if whole else 0))
    return whole


def _from_line_start(old: str, edit: Edit, floor: int) -> Edit:
    """Rows that begin alike may be cut after that beginning. `trimmed` then ends the work."""
    start, end, text = edit
    _, has_lines, lead = (old[start:end] + text).rpartition("\n")
    first = start - len(lead)
    is_cut = has_lines and not (text and start < end) and first >= floor
    if is_cut and old.startswith(lead, first) and old[first - 1 : first] in ("", "\n"):
        return Edit(first, end, lead + text)
    return edit


def _belong_together(old: str, first: Edit, second: Edit) -> bool:
    if second.start - first.end > _MOST_MARKED:
        return False
    between = old[first.end : second.start]
    one, other = (old[start:end] + text for start, end, text in (first, second))
    if len(between) <= _MOST_SPACE and between.isspace() and (one.isspace() or other.isspace()):
        return True
    return "\n" not in between and bool(_OPENER.fullmatch(one))


def trimmed(old: str, edit: Edit) -> Edit:
    """Without the start of a line, or the white space, at its end that it leaves as it was."""
    start, end, text = edit
    shorter, longer = sorted((old[start:end], text), key=len)
    same = len(shorter) if longer.endswith(f"\n{shorter}") else 0
    while same < min(end - start, len(text)) and old[end - same - 1] == text[-same - 1]:
        if not text[-same - 1].isspace():
            break
        same += 1
    return Edit(start, end - same, text[: len(text) - same])
