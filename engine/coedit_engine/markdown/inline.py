"""Keeps emphasis, links and code spans whole when a change was given in terms of shown text."""

from coedit_engine.markdown.visible import Element
from coedit_engine.text.spans import Edit, Span

_OPENERS = frozenset("*_~`[")
_CLOSERS = frozenset("*_~`]")


def abuts_markup(text: str, span: Span) -> bool:
    """Whether deleting the span could leave markup empty, or leaning on a space."""
    return (
        text[span.start - 1 : span.start] in _OPENERS or text[span.end : span.end + 1] in _CLOSERS
    )


def widened(span: Span, elements: list[Element], *, deleting: bool = False) -> Span:
    """Takes in markup of which the span has one end and all the content."""
    start, end = span
    for element in elements:
        covered = start <= element.inner_start and element.inner_end <= end
        if covered and (deleting or start < element.inner_start or element.inner_end < end):
            start, end = min(start, element.start), max(end, element.end)
    return Span(start, end)


def replace_shown(text: str, span: Span, content: str, elements: list[Element]) -> Edit:
    """The edit that puts `content` in place of the span, and keeps the markers it cuts off.

    A marker only counts next to a word, so the white space on its far side moves with it.
    """
    start, end = widened(span, elements, deleting=not content)
    closing = [e for e in elements if e.inner_start < start <= e.inner_end and e.end <= end]
    opening = [e for e in elements if start <= e.start and e.inner_start <= end < e.inner_end]
    closers = "".join(text[e.inner_end : e.end] for e in closing)
    openers = "".join(text[e.start : e.inner_start] for e in reversed(opening))
    if content.startswith(closers) and content.endswith(openers) and content:
        return Edit(start, end, content)
    body = text[start:end]
    first, last = end - len(body.lstrip()), start + len(body.rstrip())
    # A deletion at the edge of an element leaves its marker against the space beyond.
    bare_closer = not content and any(e.inner_end == end for e in elements)
    bare_opener = not content and any(e.inner_start == start for e in elements)
    while (closers or bare_closer) and start and text[start - 1].isspace():
        start -= 1
    while (openers or bare_opener) and end < len(text) and text[end].isspace():
        end += 1
    before = text[start:first] if closers and not bare_closer else ""
    after = text[last:end] if openers and not bare_opener else ""
    if content:
        return Edit(start, end, closers + before + content + after + openers)
    parted = (closers or text[start - 1 : start].strip()) and (
        openers or text[end : end + 1].isalnum()
    )
    return Edit(start, end, closers + ((before or after) if parted else "") + openers)
