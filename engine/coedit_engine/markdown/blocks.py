"""Top-level blocks, and the sections that their headings make."""

import re
from array import array
from bisect import bisect_left, bisect_right
from collections.abc import Container, Iterable, Iterator, Sequence
from itertools import islice, pairwise
from typing import NamedTuple

import regex
from rapidfuzz import fuzz, process

from coedit_engine.errors import AnchorAmbiguous, AnchorNotFound
from coedit_engine.markdown.enclosures import Known, left_open
from coedit_engine.markdown.front_matter import REACH, extent
from coedit_engine.markdown.parser import WINDOW, Piece, events, label_key, tag_name
from coedit_engine.markdown.quotes import MOST_CANDIDATES, candidates
from coedit_engine.markdown.visible import shown_text
from coedit_engine.text.files import BOM
from coedit_engine.text.folding import name_key
from coedit_engine.text.lines import as_lines
from coedit_engine.text.spans import Edit, Span

_TYPES = (
    "paragraph",
    "heading",
    "bullet_list",
    "ordered_list",
    "blockquote",
    "code_block",
    "table",
    "hr",
    "html",
    "footnote_definition",
    "definition",
    "frontmatter",
    "callout",
)
_TYPE_OF_TAG = {
    "BlockQuote": "blockquote",
    "CodeBlock": "code_block",
    "Table": "table",
    "HtmlBlock": "html",
    "FootnoteDefinition": "footnote_definition",
    "Callout": "callout",
    "CalloutFence": "callout",
}
_NOT_ASCII = re.compile(r"[^\x00-\x7f]")
_NOTE_LABEL = re.compile(r"\[(\^[^\[\]]{1,999}+)\]:")
_INDENTED = re.compile(r" {0,3}\t| {4}")
_AFTER_BLANK_LINE = re.compile(r"\n[ \t\r]*\n\Z")
_UP_TO_BLANK_LINE = re.compile(r".*\n[ \t\r]*+\n", re.DOTALL)
_EMOJI = r"(?:(?=[\p{So}\p{Extended_Pictographic}]|.\u20e3)\X|\s)"
_EMOJI_AROUND = regex.compile(rf"\A{_EMOJI}++|(?:{_EMOJI}|:){{1,20}}+\Z")
_NUMBER = re.compile(r"\A(?:\d{1,2}(?:\.\d{1,2})*+(?:[.):]| -)?|(?:[a-z]|[ivx]{1,5})[.)]) ")
_LINE_MATTERS = ("`", "-->", "?>", "]]>", "</pre>", "</script>", "</style>", "</textarea>")


class Block(NamedTuple):
    """From the start of its first line to the end of its last, less the line end."""

    start: int
    end: int
    type: str
    level: int = 0  # of a heading

    def source(self, text: str) -> str:
        return text[self.start : self.end]

    def markdown(self, text: str) -> str:
        """The same whatever the file's line ends are."""
        return self.source(text).replace("\r\n", "\n") + "\n"

    def preview(self, text: str) -> str:
        """The start of what it shows, on one line."""
        source = text[self.start : min(self.end, self.start + 1000)].replace("\r\n", "\n")
        piece = Piece(0, source, "", literal=self.type == "frontmatter")
        return " ".join(shown_text(piece).split())[:200]


class Section(NamedTuple):
    """A heading and all up to the next heading of its level or above."""

    title: str
    level: int
    start: int
    body: int  # the end of the heading
    end: int  # the end of its last block


class BlockIndex(Sequence[Block]):
    """The blocks of one text. They are kept in arrays, as there may be millions."""

    def __init__(self, text: str, titles: dict[str, tuple[str, str]]) -> None:
        self.text = text
        self._starts, self._ends = array("q"), array("q")
        self._types, self._levels = bytearray(), bytearray()
        self._titles = titles  # by a heading's source: its title and that title's key
        self._edges: Known = {}

    def __len__(self) -> int:
        return len(self._starts)

    def __getitem__(self, index: int) -> Block:  # type: ignore[override]  # it takes no slice
        return Block(
            self._starts[index], self._ends[index], _TYPES[self._types[index]], self._levels[index]
        )

    def extend(self, blocks: Iterable[Block]) -> None:
        for block in blocks:
            self._starts.append(block.start)
            self._ends.append(block.end)
            self._types.append(_TYPES.index(block.type))
            self._levels.append(block.level)

    def starting_at(self, offset: int) -> int | None:
        index = bisect_left(self._starts, offset)
        return index if index < len(self) and self._starts[index] == offset else None

    def touching(self, span: Span) -> range:
        """The blocks that a span overlaps, or that an empty one lies in or at an edge of."""
        if span.start == span.end:
            return range(bisect_left(self._ends, span.start), bisect_right(self._starts, span.end))
        return range(bisect_right(self._ends, span.start), bisect_left(self._starts, span.end))

    def sections(self, title: str | None = None) -> Iterator[Section]:
        """The outline, or only the sections with this title, whatever its case and spacing."""
        keys = title is not None and _keys(title)
        heading = _TYPES.index("heading")
        index = -1
        while (index := self._types.find(heading, index + 1)) >= 0:
            block = self[index]
            shown, key = self._title(block)
            if keys and key not in keys:
                continue
            after = self._types.find(heading, index + 1)
            while after >= 0 and self._levels[after] > block.level:
                after = self._types.find(heading, after + 1)
            end = self._ends[after - 1 if after >= 0 else -1]
            yield Section(shown, block.level, block.start, block.end, end)

    def section(self, title: str) -> Section:
        """A title that no heading has as it is may leave out a heading's number and emoji."""
        found = list(islice(self.sections(title), MOST_CANDIDATES))
        if not found and (keys := {_EMOJI_AROUND.sub("", key) for key in _keys(title)} - {""}):
            plainly = (each for each in self.sections() if keys & _plain_keys(each.title))
            found = list(islice(plainly, MOST_CANDIDATES))
        if len(found) == 1:
            return found[0]
        if found:
            raise AnchorAmbiguous(
                "Several headings have this title. Use an op that takes a block's ref or a quote, "
                "such as `text.insert`. A quoted heading is only that line: to move a section, "
                "quote all of it.",
                candidates=candidates(self.text, [Span(s.start, s.body) for s in found]),
            )
        outline = list(islice(self.sections(), 2000))
        near = process.extract(title[:200], [s.title for s in outline], scorer=fuzz.ratio, limit=5)
        raise AnchorNotFound(
            "No heading has this title. The nearest ones are in `candidates`.",
            candidates=candidates(
                self.text, [Span(outline[at].start, outline[at].body) for _, _, at in near]
            ),
        )

    def around(self, sections: Sequence[Section]) -> list[list[str]]:
        """For each section, the tags and callouts that were opened above it and hold it."""
        bounds = pairwise([0, *(section.start for section in sections)])
        return list(left_open((self.text[start:end] for start, end in bounds), self._edges))

    def notes(self, labels: Container[str]) -> Iterator[str]:
        """The source of each block that defines a footnote with one of these keys."""
        for found in _NOTE_LABEL.finditer(self.text):
            if label_key(found[1]) in labels:
                yield from (self[at].source(self.text) for at in self.touching(Span(*found.span())))

    def edited(self, text: str, edits: Sequence[Edit]) -> "BlockIndex":
        """The index of `text`, which these edits made. Only the changed stretch is parsed."""
        after = BlockIndex(text, self._titles)
        after._edges = self._edges
        kept = max(bisect_right(self._starts, edits[0].start) - 2, 0)
        if edits[0].start <= REACH + 2 and self.text.startswith(("---", "+++", BOM)):
            kept = 0
        while kept and not _after_blank_line(text, self._starts[kept]):
            kept -= 1
        after._copy(self, slice(kept), 0)
        shift = len(text) - len(self.text)
        for block in _scan(text, self._starts[kept] if kept else 0):
            was = block.start - shift
            if (
                was > edits[-1].end
                and _after_blank_line(text, block.start)
                and _after_blank_line(self.text, was)
                and (same := self.starting_at(was)) is not None
            ):
                after._copy(self, slice(same, None), shift)
                break
            after.extend([block])
        return after

    def _copy(self, other: "BlockIndex", part: slice, shift: int) -> None:
        for mine, theirs in ((self._starts, other._starts), (self._ends, other._ends)):
            mine.extend((offset + shift for offset in theirs[part]) if shift else theirs[part])
        self._types += other._types[part]
        self._levels += other._levels[part]

    def _title(self, heading: Block) -> tuple[str, str]:
        source = heading.source(self.text)
        if known := self._titles.get(source):
            return known
        shown = heading.preview(self.text)
        title = shown, name_key(shown)
        if len(self._titles) < 50_000:
            self._titles[source] = title
        return title


def _keys(title: str) -> set[str]:
    """A title may be given as it is shown or as it is written, such as `## :lock: Legal {#law}`."""
    bare = re.sub(r"^#+ ", "", title)
    heading = f"# {' '.join(bare.split())}"
    shown = Block(0, len(heading), "heading").preview(heading)
    return {name_key(title), name_key(bare), name_key(shown or bare)}


def _plain_keys(title: str) -> set[str]:
    plain = _EMOJI_AROUND.sub("", name_key(title))
    return {plain, _EMOJI_AROUND.sub("", _NUMBER.sub("", plain))}


def split_blocks(text: str) -> BlockIndex:
    index = BlockIndex(text, {})
    index.extend(_scan(text, 0))
    return index


def front_matter(text: str) -> Block | None:
    span = extent(text)
    return span and Block(*span, "frontmatter")


def _after_blank_line(text: str, offset: int) -> bool:
    return bool(_AFTER_BLANK_LINE.search(text, max(offset - 16, 0), offset))


def _scan(text: str, start: int) -> Iterator[Block]:
    """Parses a window at a time. A window's last block may go on, so it starts the next one.

    A block that fills a window is carried on instead, with a few of its lines standing in for it.
    """
    text = as_lines(text)
    if start == 0:
        if front := front_matter(text):
            yield front
        start = front.end if front else int(text.startswith(BOM))
    carried: list[Block] = []
    stand_in = ""
    while start < len(text):
        stop, lines = _window(text, start)
        source = stand_in + _plain(lines)
        parsed, last_item = _parse(source)
        shift = start - len(stand_in)
        blocks = list(carried)
        for block in parsed:
            if block.end < len(stand_in):
                continue
            end = stop if block.end >= len(source) - 1 else block.end + shift
            while end > start and text[end - 1] in "\r\n":
                end -= 1
            if carried and block.start < len(stand_in):
                blocks[0] = block._replace(start=blocks[0].start, end=end)
            else:
                blocks.append(block._replace(start=block.start + shift, end=end))
        yield from blocks[:-1]
        carried, stand_in = blocks[-1:], ""
        if carried and carried[0].start > start and stop < len(text):
            carried, stop = [], carried[0].start
        elif parsed:
            stand_in = _stand_in(source, parsed[-1], last_item)
        start = stop
    yield from carried


def _window(text: str, start: int) -> tuple[int, str]:
    """Where the next window ends, and its lines. A giant line is cut down to what matters."""
    if start + WINDOW >= len(text):
        return len(text), text[start:]
    if stop := text.rfind("\n", start, start + WINDOW) + 1:
        # Maths is known only by its end, so it goes whole into the next window.
        if text.find("$$", start, stop) >= 0 and (
            blank := _UP_TO_BLANK_LINE.match(text, start, stop)
        ):
            stop = blank.end()
        return stop, text[start:stop]
    stop = text.find("\n", start) + 1 or len(text)
    return stop, _shortened(text[start:stop].replace("\r", " ").removesuffix("\n")) + "\n"


def _shortened(line: str) -> str:
    if len(line) < 400:
        return line
    rest = line[200:]
    last = rest.rstrip()[-1:]
    return line[:200] + "".join(f" {mark}" for mark in _LINE_MATTERS if mark in rest) + last


def _plain(lines: str) -> str:
    """ASCII with LF only, of the same length and structure, so bytes count as characters do."""
    if not lines.isascii():
        lines = _NOT_ASCII.sub("%", lines)
    return lines.replace("\r\n", " \n")


def _stand_in(source: str, block: Block, last_item: int) -> str:
    """Lines that leave the parser where this block, and the blank lines after it, left it."""
    lines = source[max(block.start, last_item) : block.end].split("\n")
    head = 2 if block.type == "table" else 1
    kept = lines[:head] + lines[head:][-1:]
    if block.type != "table" or sum(map(len, kept)) > WINDOW:
        kept = [_shortened(line) for line in kept]
    return "\n".join(kept) + ("\n\n" if source.count("\n", block.end) > 1 else "\n")


def _parse(source: str) -> tuple[list[Block], int]:
    """The blocks of a window, and the start of the line of its last top-level list item."""
    blocks: list[Block] = []
    depth = done = last_item = item_end = level = 0
    kind = ""

    def add(start: int, end: int, kind: str, level: int = 0) -> None:
        nonlocal done
        start = max(start, done)
        body = source[start:end]
        if body.strip(" \t\n"):
            first = end - len(body.lstrip(" \t\n"))
            done = source.find("\n", start + len(body.rstrip(" \t\n")))
            done = len(source) if done < 0 else done
            line = source.rfind("\n", 0, first) + 1
            # The parser lets no footnote hold another, although it is indented into it.
            if kind == "footnote_definition" and blocks and _INDENTED.match(source, line):
                line = blocks.pop().start if blocks[-1].type == kind else line
            blocks.append(Block(line, done, kind, level))

    for event, where in events(source, inline=False):
        start, end = where["start"], where["end"]
        if type(event) is str:
            if depth:
                continue
            kind, level = "hr", 0
        elif "Start" in event:
            depth += 1
            if depth == 1:
                kind, level = _type_of(event["Start"])
            elif depth == 2 and event["Start"] == "Item":
                last_item = source.rfind("\n", 0, start + 1) + 1
            continue
        elif "End" in event:
            depth -= 1
            if depth == 1 and event["End"] == "Item":
                item_end = end
            if depth:
                continue
            # A list's own range takes in the definitions that follow it.
            end = item_end if kind.endswith("_list") else end
        else:
            continue
        # Link reference definitions give no events: they are what lies between the blocks.
        add(done, source.rfind("\n", 0, start) + 1, "definition")
        add(start, end, kind, level)
    add(done, len(source), "definition")
    return blocks, last_item


def _type_of(tag: str | dict[str, dict[str, str] | None]) -> tuple[str, int]:
    if isinstance(tag, dict):
        if "List" in tag:
            return "bullet_list" if tag["List"] is None else "ordered_list", 0
        if heading := tag.get("Heading"):
            return "heading", int(heading["level"][1])
    return _TYPE_OF_TAG.get(tag_name(tag), "paragraph"), 0
