"""Writes tokens as HTML. What a document says in HTML passes through, and is cleaned later."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from html import escape
from itertools import takewhile
from typing import Any
from urllib.parse import quote, unquote

import regex

from coedit_engine.export.formulas import Formulas
from coedit_engine.export.typesetter import Typesetter
from coedit_engine.markdown.addresses import addresses
from coedit_engine.markdown.parser import label_key
from coedit_engine.markdown.tokens import Token

_TONES = {
    "tip": ("tip", "hint", "success", "check", "done"),
    "warning": ("warning", "attention", "question", "help", "faq"),
    "important": ("important",),
    "caution": ("caution", "danger", "error", "failure", "fail", "missing", "bug"),
}
CLASSES = {
    *("alias", "callout", "callout-title", "caption", "fault", "footnotes"),
    *("maths-source", "table-frame", "wiki-link", *_TONES),
    *("tok-comment", "tok-keyword", "tok-name", "tok-number", "tok-string"),
}

_TAGS = {
    "Paragraph": "p",
    "Item": "li",
    "Emphasis": "em",
    "Strong": "strong",
    "Strikethrough": "del",
}
_LEAVES = {"SoftBreak": "\n", "HardBreak": "<br>\n", "Rule": "<hr>\n"}
_TITLE = '<strong class="callout-title">'
_NOT_IN_ID = regex.compile(r"[^\p{L}\p{M}\p{Nd}\p{Nl}\p{Pc} -]")
_NOT_A_WORD = regex.compile(r"[^\p{L}\p{N}]")
_FRAGMENT = re.compile(r"""#(?<=[(<"' ]#)([^\s#()<>"']{1,200}+)""")
_RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\U0001e900-\U0001e95f]")
_EMBED = re.compile(
    r"!\[\[([^|\[\]\n]+\.(?:avif|bmp|gif|jpe?g|png|svg|webp))(?:#[\w-]*)?"
    r"(?:\|(?:([0-9]{1,4})(?:x[0-9]+)?|([^\[\]\n]*+)))?\]\]",
    re.IGNORECASE,
)
_UNDRAWN = (
    '<p class="caption">The source of a Mermaid diagram. '
    "Download HTML, in the editor’s menu, draws it.</p>\n"
)
_DEEPEST_FENCE = 20
_MOST_LINKED = 1 << 23  # a definition that is used often can make a piece this much longer


def heading_id(words: str) -> str:
    """As GitHub makes it, before a repeated one gets its number."""
    return _NOT_IN_ID.sub("", words.strip().lower()).replace(" ", "-")


class Writer:
    """Serves one document, a piece at a time. It keeps the footnotes for the end."""

    def __init__(self, text: str, typesetter: Typesetter | None) -> None:
        self._typesetter = typesetter
        self.formulas = Formulas(typesetter)
        # Lines of text find their direction by the style sheet. Markers and bars need telling.
        self._dir = ' dir="auto"' if _RIGHT_TO_LEFT.search(text) else ""
        self._fragments: dict[str, set[str]] = {}  # what links may ask for, by its letters
        for fragment in map(unquote, set(_FRAGMENT.findall(text))):
            self._fragments.setdefault(_letters(fragment), set()).add(fragment)
        self._tags_written = self._deepest = 0
        self._out: list[str] = []
        self._closers: list[str] = []  # of each open element
        self._fences = [0]  # how many `:::` callouts are open, in the document and each element
        self._words: list[str] = []  # text not yet written, which may hold an address
        self._unlinked = 0  # how many open elements may hold no link
        self._linked = 0
        self._titling = False
        self._columns: tuple[str, ...] = ()
        self._cell, self._column = "th", 0
        self._heading: list[str] = []  # the words of the latest heading
        self._heading_at, self._given_id = -1, ""
        self._ids: Counter[str] = Counter()
        self._defining: list[tuple[str, int]] = []  # each open footnote, and where it starts
        self._notes: dict[str, list[str]] = {}
        self._numbers: dict[str, int] = {}

    @property
    def deepest(self) -> int:
        """Nothing written so far nests deeper, even if its own tags are never closed."""
        return self._tags_written + 2 * self._deepest

    def write(self, tokens: Iterable[Token]) -> str:
        stream, self._linked = iter(tokens), 0
        for token in stream:
            if self._heading_at >= 0 and token.kind not in ("Start", "End"):
                self._heading.append(token.data if token.kind == "Emoji" else token.text)
            if token.kind == "Text":
                self._words.append(token.text)
                if token.text == "!" and token.end - token.start > 1:
                    self._flush()  # it is escaped, and so starts no image
                continue
            if self._words:
                self._flush()
            if token.kind == "Start" and token.text == "Image":
                self._image(token.data, stream)
            elif token.kind == "Start" and token.text == "CodeBlock":
                self._code(token.data, stream)
            elif token.kind == "Start":
                self._open(token.text, token.data)
            elif token.kind == "End":
                self._close(token.text)
            else:
                self._out.append(self._leaf(token))
        html, self._out = "".join(self._out), []
        return html

    def finish(self) -> Iterator[str]:
        """The footnotes in the order of their first use, and then those that nothing uses."""
        yield "</div>" * self._fences[0]
        used = len(self._numbers)
        for label in self._notes:
            self._numbers.setdefault(label, len(self._numbers) + 1)
        notes = []
        for label, number in self._numbers.items():
            note = "".join(self._notes.get(label, ()))
            back = f' <a href="#fnref-{number}" title="Back to the text">↩</a>' * (number <= used)
            # The link goes in the note's last paragraph, which the end of the item closes.
            note = note.removesuffix("</p>\n")
            notes.append(f'<li id="fn-{number}">{note}{back}</li>\n')
        if notes:
            yield f'<div class="footnotes"{self._dir}><ol>\n{"".join(notes)}</ol></div>\n'

    def _flush(self) -> None:
        """Obsidian's `![[name.png|100]]` is plain text to the parser."""
        text, done = "".join(self._words), 0
        self._words.clear()
        for embed in _EMBED.finditer(text):
            name, width, alt = embed.groups()
            self._with_links(text[done : embed.start()])
            size = f' width="{width}"' if width else ""
            described = escape(name if alt is None else alt)
            self._out.append(f'<img alt="{described}" src="{quote(name)}"{size}>')
            done = embed.end()
        self._with_links(text[done:])

    def _with_links(self, text: str) -> None:
        done = 0
        for start, end, address in () if self._unlinked else addresses(text):
            link = f'<a href="{_url(address)}">{escape(text[start:end])}</a>'
            self._out += escape(text[done:start]), link
            done = end
        self._out.append(escape(text[done:]))

    def _leaf(self, token: Token) -> str:
        match token.kind:
            case "Code":
                return f"<code>{escape(token.text)}</code>"
            case "Maths" if f"</{self._cell}>" in self._closers:
                return self.formulas.stand_in(token.text.replace("\\|", "|"))
            case "Maths":
                return self.formulas.stand_in(token.text)
            case "Task":
                return f"<input disabled{' checked' * token.data}>\n"
            case "Tag":
                name, tag = token.data
                self._tags_written += 1
                if name == "a":
                    self._unlinked = 0 if tag.startswith("</") else 1
                return str(tag) if name else ""
            case "Id":
                self._given_id = token.data
            case "Label":
                self._titling = True
                return _TITLE + escape(token.text)
            case "Note":
                label = label_key(token.data)
                first = label not in self._numbers
                number = self._numbers.setdefault(label, len(self._numbers) + 1)
                name = f' id="fnref-{number}"' * first
                return f'<sup><a href="#fn-{number}"{name}>{number}</a></sup>'
            case "SoftBreak" | "HardBreak" if self._titling and self._closers[-1] == "</p>\n":
                self._titling = False
                return "</strong>\n"
            case "SoftBreak" if token.data == "joins":
                return ""
        return _LEAVES.get(token.kind) or escape(token.text)

    def _image(self, image: dict[str, str], stream: Iterator[Token]) -> None:
        alt, depth = [], 1
        for token in stream:
            depth += (token.kind == "Start") - (token.kind == "End")
            if not depth:
                break
            if token.kind not in ("Start", "End"):
                alt.append(" " if token.kind.endswith("Break") else token.text)
        self._out.append(f'<img alt="{escape("".join(alt))}"{self._target("src", image)}>')

    def _code(self, kind: str | dict[str, str], stream: Iterator[Token]) -> None:
        source = "".join(token.text for token in takewhile(lambda t: t.kind != "End", stream))
        language = "" if isinstance(kind, str) else "".join(kind["Fenced"].split()[:1])
        if language.lower() == "math" and self._typesetter:
            self._out.append(f"<p>{self.formulas.stand_in(f'$${source}$$')}</p>\n")
            return
        colours = language and self._typesetter
        html = colours.code(source, language) if colours else escape(source)
        caption = _UNDRAWN * (language.lower() == "mermaid")
        self._out.append(f"<pre><code>{html}</code></pre>\n{caption}")

    def _target(self, attribute: str, link: dict[str, str]) -> str:
        address, title = link["dest_url"], link["title"]
        self._linked += len(address) + len(title)
        if self._linked > _MOST_LINKED:
            return ""
        address = "mailto:" * (link["link_type"] == "Email") + address
        return f' {attribute}="{_url(address)}"' + (f' title="{escape(title)}"' if title else "")

    def _open(self, name: str, data: Any) -> None:
        opener, closer = self._tags(name, data)
        self._out.append(opener)
        self._closers.append(closer)
        self._fences.append(0)
        self._deepest = max(self._deepest, len(self._closers))
        self._unlinked += name in ("Link", "WikiLink")

    def _tags(self, name: str, data: Any) -> tuple[str, str]:
        match name:
            case "Heading":
                self._heading, self._heading_at, self._given_id = [], len(self._out), ""
                return data["level"].lower(), f"</{data['level'].lower()}>\n"
            case "BlockQuote":
                return f"<blockquote{_callout(data)}{self._dir}>\n", "</blockquote>\n"
            case "List" if data is None:
                return f"<ul{self._dir}>\n", "</ul>\n"
            case "List":
                start = f' start="{data}"' * (data != 1)
                return f"<ol{start}{self._dir}>\n", "</ol>\n"
            case "Table":
                self._columns = data
                return f'<div class="table-frame"{self._dir}><table>', "</table></div>\n"
            case "TableHead":
                self._cell, self._column = "th", 0
                return "<thead><tr>", "</tr></thead>\n"
            case "TableRow":
                self._cell, self._column = "td", 0
                return "<tr>", "</tr>\n"
            case "TableCell":
                side = self._columns[self._column].lower()
                self._column += 1
                align = f' align="{side}"' * (side != "none")
                return f"<{self._cell}{align}>", f"</{self._cell}>"
            case "Link":
                return f"<a{self._target('href', data)}>", "</a>"
            case "WikiLink" if data.startswith("#"):
                return f'<a href="#{_url(heading_id(data))}">', "</a>"
            case "WikiLink":
                return f'<span class="wiki-link" title="{escape(data)}">', "</span>"
            case "FootnoteDefinition":
                self._defining.append((label_key(data), len(self._out)))
            case "Callout":
                return f"<div{_callout(data)}{self._dir}>", "</div>\n"
            case "CalloutFence" if data and self._fences[-1] < _DEEPEST_FENCE:
                self._fences[-1] += 1
                self._tags_written += 1
                return f"<div{_callout(data)}{self._dir}>{_TITLE}", "</strong>\n"
            case "CalloutTitle" | "CalloutFence" if data:
                return _TITLE, "</strong>\n"
            case "CalloutFence" if self._fences[-1]:
                self._fences[-1] -= 1
                return "</div>\n", ""
        tag = _TAGS.get(name)
        return (f"<{tag}>", f"</{tag}>" + "\n" * (tag in ("p", "li"))) if tag else ("", "")

    def _close(self, name: str) -> None:
        if self._titling and name in ("Paragraph", "Heading", "TableCell"):
            self._titling = False
            self._out.append("</strong>")
        self._out.append("</div>" * self._fences.pop() + self._closers.pop())
        if name in ("Link", "WikiLink"):
            self._unlinked = max(self._unlinked - 1, 0)
        elif name == "Heading":
            unique = self._unique(self._given_id or heading_id("".join(self._heading)))
            # Other tools make their ids with other punctuation, and the editor follows those too.
            others = sorted(self._fragments.pop(_letters(unique), set()) - {unique})
            aliases = "".join(f'<a class="alias" name="{escape(name)}"></a>' for name in others)
            tag = self._out[self._heading_at]
            self._out[self._heading_at] = f'<{tag} id="{escape(unique)}">{aliases}'
            self._heading_at = -1
        elif name == "FootnoteDefinition":
            label, start = self._defining.pop()
            self._notes.setdefault(label, []).append("".join(self._out[start:]))
            del self._out[start:]

    def _unique(self, wanted: str) -> str:
        name = wanted
        while name in self._ids:
            self._ids[wanted] += 1
            name = f"{wanted}-{self._ids[wanted]}"
        self._ids[name] = 0
        return name


def _letters(name: str) -> str:
    return _NOT_A_WORD.sub("", name.lower().removeprefix("user-content-"))  # GitHub's prefix


def _callout(name: str | None) -> str:
    tone = next((tone for tone, names in _TONES.items() if name in names), "")
    return f' class="callout {tone}"' if name else ""


def _url(address: str) -> str:
    return escape(quote(address, safe="%/:?#@!$&'()*+,;=~"))
