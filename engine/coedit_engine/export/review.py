"""The open comments and suggestions, as a list for the end of a page."""

from collections.abc import Iterable, Iterator
from html import escape

from coedit_engine.marks import Author, Mark, shown_name
from coedit_engine.text.characters import character_start
from coedit_engine.text.spans import Span

_AROUND = 60  # characters of the line, on each side of a mark


def review_html(text: str, marks: Iterable[tuple[Mark, Span | None]]) -> Iterator[str]:
    """In the text's order. The editor's `print/review.ts` writes the same."""
    listed = sorted((each for each in marks if each[0].is_open), key=lambda e: e[1] or (0, 0))
    if not listed:
        return
    yield '<section class="open-marks">\n<h2>Open comments and suggestions</h2>\n<ol>\n'
    for mark, span in listed:
        replies = "".join(_said(reply.author, reply.text) for reply in mark.replies)
        yield f"<li>{_place(text, mark, span)}{_said(mark.author, mark.text)}{replies}</li>\n"
    yield "</ol>\n</section>\n"


def _place(text: str, mark: Mark, span: Span | None) -> str:
    if span is None and not mark.source and mark.kind == "comment":
        return '<p class="caption">On the whole document</p>'
    if span is None or mark.orphaned(span) or mark.outdated(text, span):
        note = '<p class="caption">The text has changed since.</p>'
        return f'<blockquote dir="auto">{_marked(mark, mark.source)}</blockquote>{note}'
    first = character_start(text, max(span.start - _AROUND, 0))
    last = character_start(text, min(span.end + _AROUND, len(text)))
    _, line_starts, before = text[first : span.start].rpartition("\n")
    after, line_ends, _ = text[span.end : last].partition("\n")
    before = "…" * (first > 0 and not line_starts) + escape(before)
    after = escape(after) + "…" * (last < len(text) and not line_ends)
    words = _marked(mark, text[span.start : span.end])
    return f'<blockquote dir="auto">{before}{words}{after}</blockquote>'


def _marked(mark: Mark, words: str) -> str:
    if mark.kind == "comment":
        return f"<mark>{escape(words)}</mark>"
    old = escape(words) if mark.kind == "insert" else f"<del>{escape(words)}</del>"
    return old + (f"<ins>{escape(mark.content)}</ins>" if mark.content else "")


def _said(author: Author, words: str) -> str:
    name = shown_name(author.by)
    kind = " (agent)" if author.kind == "agent" else ""
    return f"<p><b><bdi>{escape(name)}</bdi>{kind}</b> <bdi>{escape(words)}</bdi></p>"
