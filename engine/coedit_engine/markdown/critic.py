"""CriticMarkup, out and in.

A comment's author is written as `{>>@Name: text<<}`. Text that looks like CriticMarkup gets a
backslash inside the marker, which markdown does not show and importing takes off again. In code
and maths a marker is only text, unless a note with a name follows it at once.
"""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from coedit_engine.errors import TooLarge
from coedit_engine.limits import Limits
from coedit_engine.markdown.parser import pieces
from coedit_engine.markdown.tokens import tokens
from coedit_engine.marks import Author, Mark, MarkKind, Reply
from coedit_engine.text.spans import Edit, Span, word_before

_MARKER_HALVES = (
    re.compile(r"(\{)(\\*+)(?=\+\+|--|~~|==|>>)"),
    re.compile(r"(\+\+|--|~~|==|<<)(\\*+)(?=\})"),
    re.compile(r"(~)(\\*+)(?=>)"),
)
_SAFE_CUT = re.compile(r"[^-+~=<>{\\]")
_OPENER = re.compile(r"\{(\+\+|--|~~|>>|==)")
_OPENER_IN_HIGHLIGHT = re.compile(r"\{(\+\+|--|~~|>>)|==\}")
_SIGNED = re.compile(r"@(.{1,100}?)( replied| noted)?: ")
_LOOSE_NOTE = re.compile(r"@.{1,210}? noted: ", re.DOTALL)
_STRIDE = 1 << 16


def export_critic(
    text: str, marks: Sequence[tuple[Mark, Span | None]], authors: bool = False
) -> str:
    """With `authors`, or if a mark is in code, even a suggestion with no reason gets a note."""
    markup = _written(text, marks, authors)
    if not authors and any(_OPENER.search(markup, *span) for span in _literal(markup)):
        return _written(text, marks, authors=True)
    return markup


def _written(text: str, marks: Iterable[tuple[Mark, Span | None]], authors: bool) -> str:
    """Open marks that the syntax cannot hold in place become notes at the end."""
    placed, loose = [], []
    for mark, span in marks:
        if mark.is_open:
            current = text[span.start : span.end] if span else ""
            if span is None or mark.outdated(text, span) or not (current or mark.kind == "insert"):
                loose.append(mark)
            else:
                placed.append((Span(span.end, span.end) if mark.kind == "insert" else span, mark))
    placed.sort(key=lambda each: each[0])
    changes: list[Edit] = []
    for (start, end), mark in placed:
        if mark.kind == "comment":
            continue
        if changes and start < changes[-1].end:
            loose.append(mark)
        else:
            changes.append(Edit(start, end, _change(mark, text[start:end], authors)))
    # At one offset a highlight closes, then comes an insert, a highlight opens, a change starts.
    markers = [(edit.start, 1 if edit.start == edit.end else 3, edit) for edit in changes]
    done = 0
    for (start, end), mark in placed:
        if mark.kind != "comment":
            continue
        if start < done or _within(changes, start) or _within(changes, end):
            loose.append(mark)
        else:
            markers.append((start, 2, Edit(start, start, "{==")))
            markers.append((end, 0, Edit(end, end, "==}" + _thread(mark, "", mark.text))))
            done = end
    parts: list[str] = []
    done = 0
    for _, _, edit in sorted(markers, key=lambda marker: marker[:2]):
        parts += (_escape(text[done : edit.start]), edit.text)
        done = edit.end
    parts.append(_escape(text[done:]))
    return "".join(parts + [_thread(mark, " noted", _described(mark)) for mark in loose])


@dataclass(slots=True)
class _Found:
    kind: MarkKind
    span: Span | None
    content: str = ""
    notes: list[tuple[str | None, str]] = field(default_factory=list)  # name and text


def import_critic(
    markup: str, author: Author, now: int, new_id: Callable[[], str], limits: Limits | None = None
) -> tuple[str, list[tuple[Mark, Span | None]]]:
    """The text with no suggestion applied, and its marks. A name in a note is only a claim."""
    limits = limits or Limits()
    parts: list[str] = []
    found: list[_Found] = []
    length = highlight = notes = 0
    last: _Found | None = None  # what a note that follows at once belongs to
    for marker, body in _tokens(markup):
        start, old, new = length, "", ""
        if marker == ">>":
            notes += 1
            last = _note(found, last, _unescape(body), length, limits)
        elif marker == "==":
            highlight, last = length, None
        elif marker == "==}":
            last = _Found("comment", Span(highlight, length) if highlight < length else None)
            found.append(last)
        else:
            old, new = ("", body) if marker == "++" else (body, "")
            if marker == "~~":
                old, _, new = body.partition("~>")
            parts.append(_unescape(old))
            length += len(parts[-1])
            last = None
            if marker and (old or new):
                kind: MarkKind = "replace" if old and new else "delete" if old else "insert"
                last = _Found(kind, Span(start, length), _unescape(new))
                found.append(last)
        if max(len(found), notes // 10) > limits.max_open_marks:
            raise TooLarge("The number of marks", "max_open_marks", limits.max_open_marks)
    text = "".join(parts)
    marks = []
    floor = 0
    for each in found:
        span = each.span
        if span and span.start == span.end:
            span = word_before(text, span.end, min(floor, span.end) if each.content else 0)
            span = span if each.content or span.start < span.end else None
        if span and each.kind != "comment":
            floor = span.end
        source = text[span.start : span.end] if span else ""
        first, *replies = [
            Reply(author._replace(by=name or author.by), note, now)
            for name, note in each.notes or [(None, "")]
        ]
        mark = Mark(
            id=new_id(),
            kind=each.kind,
            author=first.author,
            created_at=now,
            quote=source,
            source=source,
            text=first.text,
            content=each.content,
            replies=tuple(replies),
        )
        marks.append((mark.proposed_in(text, span) if span else mark, span))
    return text, marks


def _note(
    found: list[_Found], last: _Found | None, body: str, offset: int, limits: Limits
) -> _Found:
    name = verb = None
    if signed := _SIGNED.match(body):
        name, verb, body = signed[1], signed[2], body[signed.end() :]
    if len(body.encode()) > limits.max_comment_bytes:
        raise TooLarge("A comment", "max_comment_bytes", limits.max_comment_bytes)
    if last is None or verb == " noted":
        last = _Found("comment", None if verb == " noted" else Span(offset, offset))
        found.append(last)
    last.notes.append((name, body))
    return last


def _tokens(markup: str) -> Iterator[tuple[str, str]]:
    """Each marker with what it holds; plain text has none. An unclosed marker is plain text."""
    closers: dict[str, int] = {}  # the next of each, so that no stretch is searched twice

    def next_of(closer: str, start: int) -> int:
        if closers.get(closer, 0) in range(start):
            closers[closer] = markup.find(closer, start)
        return closers[closer]

    done = at = 0
    highlighted = False
    literal = _literal(markup)
    code = next(literal, None)
    while at < len(markup):
        pattern = _OPENER_IN_HIGHLIGHT if highlighted else _OPENER
        if not (match := pattern.search(markup, at, at + _STRIDE + 2)):
            at += _STRIDE
            continue
        marker, at = match[1] or "==}", match.end()
        end = at
        if marker != "==}":
            end = next_of("<<}" if marker == ">>" else marker + "}", at)
            if end < 0 or (marker == "~~" and not at <= next_of("~>", at) < end):
                continue
            while code and code.end <= match.start():
                code = next(literal, None)
            if code and code.start <= match.start():
                if marker != ">>":
                    signed = markup.startswith("{>>@", end + 3)
                else:
                    signed = 0 < done == match.start() or bool(_LOOSE_NOTE.match(markup, at))
                if not signed:
                    continue
            elif marker != "==":
                while code and code.start < end:  # what a marker holds opens no code outside it
                    code = next(literal, None)
        if match.start() > done:
            yield "", markup[done : match.start()]
        if marker.startswith("=="):
            highlighted = marker == "=="
            yield marker, ""
        else:
            yield marker, markup[at:end]
            at = end + 3
        done = at
    yield "", markup[done:]


def _literal(markup: str) -> Iterator[Span]:
    """The code and the maths, in order, of those pieces that have a marker."""
    for piece in pieces(markup):
        if not piece.literal and _OPENER.search(piece.source):
            shift = piece.start - len(piece.fence)
            for kind, start, end, name, _ in tokens(piece.fence + piece.source):
                if kind in ("Code", "Maths") or (kind, name) == ("Start", "CodeBlock"):
                    yield Span(max(start + shift, piece.start), end + shift)


def _within(changes: list[Edit], offset: int) -> bool:
    index = bisect_right(changes, offset, key=lambda edit: edit.end)
    return index < len(changes) and changes[index].start < offset


def _change(mark: Mark, current: str, authors: bool) -> str:
    old, new = _escape(current), _escape(mark.content)
    markup = (
        f"{{~~{old}~>{new}~~}}" if old and new else f"{{--{old}--}}" if old else f"{{++{new}++}}"
    )
    return markup + (_thread(mark, "", mark.text) if authors or mark.text or mark.replies else "")


def _described(mark: Mark) -> str:
    quote, content = mark.quote[:500], mark.content
    if mark.kind == "comment":
        return f"On “{quote}”: {mark.text}" if quote else mark.text
    if mark.kind == "insert":
        return f"Insert “{content}” after “{quote}”. {mark.text}".strip()
    action = f"Replace “{quote}” with “{content}”" if content else f"Delete “{quote}”"
    return f"{action}. {mark.text}".strip()


def _thread(mark: Mark, verb: str, text: str) -> str:
    notes = [f"@{mark.author.by}{verb}: {text}"]
    notes += [f"@{reply.author.by} replied: {reply.text}" for reply in mark.replies]
    return "".join(f"{{>>{_escape(note)}<<}}" for note in notes)


def _escape(text: str) -> str:
    return _at_markers(text, lambda match: f"{match[1]}{match[2]}\\")


def _unescape(text: str) -> str:
    return _at_markers(text, lambda match: match[1] + match[2][1:]) if "\\" in text else text


def _at_markers(text: str, change: Callable[[re.Match[str]], str]) -> str:
    parts = []
    start = 0
    while start < len(text):
        cut = _SAFE_CUT.search(text, start + _STRIDE)
        end = cut.end() if cut else len(text)
        part = text[start:end]
        for pattern, needed in zip(_MARKER_HALVES, "{}>", strict=True):
            part = pattern.sub(change, part) if needed in part else part
        parts.append(part)
        start = end
    return "".join(parts)
