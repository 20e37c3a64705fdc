"""A piece of markdown as the dialect reads it. Quotes and the export both start from this."""

import re
from collections.abc import Iterator
from functools import cache
from html import unescape
from itertools import accumulate
from typing import Any, NamedTuple

from coedit_engine.markdown.parser import Links, events, tag_name
from coedit_engine.markdown.tags import markup

_STARTS_CODE_POINT = bytes(byte & 0xC0 != 0x80 for byte in range(256))
_ALERT = re.compile(r"[ \t]*+> {0,4}+(\[!([A-Za-z][A-Za-z-]*+)\][+-]?)(?![^ \t\r\n])[ \t\r]*+")
_HEADING_ID = re.compile(r"\{#([\w.:-]++)\}\Z", re.ASCII)
_IN_TEXT = re.compile(
    r"\[\^(?P<note>[^\[\]\n]{1,200}+)\]"
    r"|(?<!!)\[\[(?P<page>[^\[\]|*`<\\&$~\n]++)(?:\|(?P<alias>[^\[\]*`<\\&$~\n]++))?\]\](?![(\[])"
    r"|(?<![A-Za-z0-9/]):(?P<emoji>[a-z0-9_+-]{1,60}+):(?![A-Za-z0-9])"
)
_HTML_TEXT = re.compile(r"&#?\w{1,32};|&|[^&\n]++|\n")
_QUOTE_MARKS = re.compile(r"\n[ \t>]*+")


class Token(NamedTuple):
    """`Start` and `End` enclose an element. The other kinds are leaves, and show their `text`."""

    kind: str
    start: int
    end: int
    text: str = ""  # of `Start` and `End`, the element's name
    data: Any = None


_NOTHING = Token("Text", 0, 0)


@cache
def emoji_codes() -> dict[str, str]:
    from emojis.db import get_emoji_aliases  # most texts never need the table

    return {code.strip(":"): emoji for code, emoji in get_emoji_aliases().items()}


def tokens(source: str, links: Links | None = None) -> Iterator[Token]:
    """Offsets count code points."""
    plain = _NOTHING  # adjoining texts, which the parser cuts at every bracket
    alerts: dict[int, Token] = {}  # each label, by where it starts
    literal = False  # in a code block
    html: list[Token] = []
    for token in _parsed(source, links):
        kind, start, end, text, _ = token
        if kind == "Text" and not literal and text == source[start:end]:
            if start != plain.end and plain.start < plain.end:
                yield from _in_text(source, plain, alerts, links)
            plain = Token(kind, plain.start if start == plain.end else start, end)
            continue
        if plain.start < plain.end:
            ends_heading = kind == "End" and text == "Heading"
            if named := ends_heading and _HEADING_ID.search(source, plain.start, plain.end):
                plain = plain._replace(end=named.start())
            yield from _in_text(source, plain, alerts, links)
            if named:
                yield Token("Id", *named.span(), data=named[1])
        plain = _NOTHING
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
    for event, where in events(source, links):
        start, end = where["start"], where["end"]
        if offsets:
            start, end = offsets[start], offsets[end]
        kind, value = (event, "") if isinstance(event, str) else next(iter(event.items()))
        if kind in ("Start", "End"):
            name = tag_name(value)
            data: Any = None if isinstance(value, str) else value[name]
            if kind == "End" and name == opened and name in ("CalloutTitle", "CalloutFence"):
                yield Token("Text", start, end, data.capitalize())  # it has no title of its own
            # The document's first definition counts, although this piece may have another.
            label = data["id"] if kind == "Start" and name in ("Link", "Image") else ""
            if first := label and links and links(label):
                data = {**data, "dest_url": first[0], "title": first[1]}
            literal = kind == "Start" and name == "CodeBlock"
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
            yield Token("Maths", start, end, _QUOTE_MARKS.sub("\n", source[start:end]))
        elif kind == "FootnoteReference":
            yield Token("Note", start, end, data=value)
        elif kind == "TaskListMarker":
            yield Token("Task", start, end, data=value)
        else:
            yield Token(kind, start, end, value)
        done, opened = (start, tag_name(value)) if kind == "Start" else (end, "")


def _in_text(
    source: str, plain: Token, alerts: dict[int, Token], links: Links | None
) -> Iterator[Token]:
    """Finds what the parser takes for plain text: labels, emoji, wiki links and distant notes."""
    done = plain.start
    if (label := alerts.get(done)) and label.end <= plain.end:
        yield label
        done = label.end
    for match in _IN_TEXT.finditer(source, done, plain.end):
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
    if done < plain.end:
        yield Token("Text", done, plain.end, source[done : plain.end])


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
