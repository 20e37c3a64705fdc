"""A piece of markdown as the dialect reads it. Quotes and the export both start from this."""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from html import unescape
from itertools import accumulate
from typing import Any, NamedTuple

from coedit_engine.markdown.parser import Links, events
from coedit_engine.markdown.tags import markup
from coedit_engine.text.lines import UNSPACED, as_lines

_STARTS_CODE_POINT = bytes(byte & 0xC0 != 0x80 for byte in range(256))
_ALERT = re.compile(r"[ \t]*+> {0,4}+(\[!([A-Za-z][A-Za-z-]*+)\][+-]?)(?![^ \t\r\n])[ \t\r]*+")
_HEADING_ID = re.compile(r"\{#([\w.:-]++)\}\Z", re.ASCII)
_IN_TEXT = re.compile(
    r"\[\^(?P<note>[^\[\]\n]{1,200}+)\]"
    r"|(?<!!)\[\[(?P<page>[^\[\]|*`<\\&$~\n]++)(?:\|(?P<alias>[^\[\]*`<\\&$~\n]++))?\]\](?![(\[])"
    r"|(?<![A-Za-z0-9/]):(?P<emoji>[a-z0-9_+-]{1,60}+):(?![A-Za-z0-9])"
)
_HTML_TEXT = re.compile(r"&#?\w{1,32};|&|[^&\n]++|\n")
_JOINED = re.compile(rf"[{UNSPACED}][\s>]*+[*_~`\[]*+[{UNSPACED}]")


class Token(NamedTuple):
    """`Start` and `End` enclose an element. The other kinds are leaves, and show their `text`."""

    kind: str
    start: int
    end: int
    text: str = ""  # of `Start` and `End`, the element's name
    data: Any = None


@cache
def emoji_codes() -> dict[str, str]:
    from emojis.db import get_emoji_aliases  # most texts never need the table

    return {code.strip(":"): emoji for code, emoji in get_emoji_aliases().items()}


def tokens(source: str, links: Links | None = None) -> Iterator[Token]:
    """Offsets count code points."""
    source = as_lines(source)
    first = last = 0  # of adjoining texts, which the parser cuts at every bracket
    alerts: dict[int, Token] = {}  # each label, by where it starts
    literal = False  # in a code block
    html: list[Token] = []
    for token in _parsed(source, links):
        kind, start, end, text, _ = token
        if kind == "Text" and not literal and text == source[start:end]:
            if start != last:
                yield from _in_text(source, first, last, alerts, links)
                first = start
            last = end
            continue
        if first < last:
            ends_heading = kind == "End" and text == "Heading"
            if named := ends_heading and _HEADING_ID.search(source, first, last):
                last = named.start()
            yield from _in_text(source, first, last, alerts, links)
            if named:
                yield Token("Id", *named.span(), data=named[1])
        first = last = 0
        if kind == "Html":
            html.append(token)
            continue
        if html:
            yield from _in_html(html)
            html = []
        if kind == "InlineHtml":
            yield from _inline_html(token)
            continue
        if kind in ("Start", "End") and text == "CodeBlock":
            literal = kind == "Start"
        elif kind == "Start" and text == "BlockQuote" and (alert := _ALERT.match(source, start)):
            titled = source[alert.end() : alert.end() + 1] not in ("", "\n")
            label = "" if titled else alert[2].capitalize()
            alerts[alert.start(1)] = Token("Label", *alert.span(1), label)
            token = token._replace(data=alert[2].lower())
        yield token


def _parsed(source: str, links: Links | None) -> Iterator[Token]:
    offsets = None if source.isascii() else _code_point_offsets(source)
    done, opened, literal = 0, "", False
    quotes = 0  # how many are open
    for event, where in events(source, links):
        start, end = where["start"], where["end"]
        if offsets:
            start, end = offsets[start], offsets[end]
        [(kind, value)] = [(event, "")] if type(event) is str else event.items()
        if kind in ("Start", "End"):
            data: Any
            [(name, data)] = [(value, None)] if isinstance(value, str) else value.items()
            if kind == "End" and name == opened and name in ("CalloutTitle", "CalloutFence"):
                yield Token("Text", start, end, data.capitalize())  # it has no title of its own
            # The document's first definition counts, although this piece may have another.
            label = data["id"] if kind == "Start" and name in ("Link", "Image") else ""
            if first := label and links and links(label):
                data = {**data, "dest_url": first[0], "title": first[1]}
            literal = kind == "Start" and name == "CodeBlock"
            if name == "BlockQuote":
                quotes += 1 if kind == "Start" else -1
            yield Token(kind, start, end, name, data)
        elif kind == "Text":
            if len(value) == end - start and "%" in value:
                value = source[start:end]  # it may be masked
            # The parser leaves the backslash of an escape out of every range.
            if value and not literal and start > done and source[start - 1] == "\\":
                yield Token("Text", start - 1, start + 1, value[0])
                value, start = value[1:], start + 1
            if value:
                yield Token("Text", start, end, value)
        elif kind in ("InlineMath", "DisplayMath"):
            margin = rf"\n(?:[ \t]*+>){{0,{quotes}}}[ \t]*+"  # any further `>` is a sign
            yield Token("Maths", start, end, re.sub(margin, "\n", source[start:end]))
        elif kind == "SoftBreak" and offsets and _joins(source, start):
            yield Token(kind, start, end, data="joins")
        elif kind == "FootnoteReference":
            yield Token("Note", start, end, data=value)
        elif kind == "TaskListMarker":
            yield Token("Task", start, end, data=value)
        else:
            yield Token(kind, start, end, value)
        done, opened = (start, name) if kind == "Start" else (end, "")


def _joins(source: str, line_end: int) -> bool:
    """Whether a line wrap lies in text that has no spaces, and so stands for none."""
    before = source[max(line_end - 8, 0) : line_end].rstrip(" *_~`")
    return bool(_JOINED.match(before[-1:] + source[line_end : line_end + 80]))


def _in_text(
    source: str, first: int, last: int, alerts: dict[int, Token], links: Links | None
) -> Iterable[Token]:
    words = source[first:last]
    if "[" in words or words.count(":") > 1:
        return _marked_up(source, first, last, alerts, links)
    return (Token("Text", first, last, words),) if words else ()


def _marked_up(
    source: str, done: int, last: int, alerts: dict[int, Token], links: Links | None
) -> Iterator[Token]:
    """Finds what the parser takes for plain text: labels, emoji, wiki links and distant notes."""
    if (label := alerts.get(done)) and label.end <= last:
        yield label
        done = label.end
    for match in _IN_TEXT.finditer(source, done, last):
        start, end = match.span()
        if code := match["emoji"]:
            emoji = emoji_codes().get(code)
            found = [Token("Emoji", start, end, emoji, code)] if emoji else []
        elif note := match["note"]:
            known = links and links(f"^{note}")
            found = [Token("Note", start, end, data=note)] if known else []
        else:
            shown = "alias" if match["alias"] else "page"
            found = [
                Token("Start", start, end, "WikiLink", match["page"]),
                Token("Text", *match.span(shown), match[shown]),
                Token("End", start, end, "WikiLink"),
            ]
        if found:
            if done < start:
                yield Token("Text", done, start, source[done:start])
            yield from found
            done = end
    if done < last:
        yield Token("Text", done, last, source[done:last])


def _inline_html(token: Token) -> Iterator[Token]:
    start, end, name = next(markup(token.text), (0, 0, ""))
    if end - start == len(token.text):
        yield Token("Tag", token.start, token.end, data=(name, token.text))
    else:
        yield token._replace(kind="Source")


def _in_html(lines: list[Token]) -> Iterator[Token]:
    """The lines of an HTML block, between which a quote or a list may have its own marks."""
    html = "".join(line.text for line in lines)
    places = [at for line in lines for at in range(line.end - len(line.text), line.end)]

    def between(start: int, end: int) -> Iterator[Token]:
        for match in _HTML_TEXT.finditer(html, start, end):
            first, last = places[match.start()], places[match.end() - 1]
            yield Token("Source", first, last + 1, unescape(match[0]))

    done = 0
    for start, end, name in markup(html):
        yield from between(done, start)
        yield Token("Tag", places[start], places[end - 1] + 1, data=(name, html[start:end]))
        done = end
    yield from between(done, len(html))


def _code_point_offsets(source: str) -> list[int]:
    """Indexed by UTF-8 offset."""
    return list(accumulate(source.encode().translate(_STARTS_CODE_POINT), initial=0))
