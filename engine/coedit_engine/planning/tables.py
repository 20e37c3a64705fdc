"""Keeps tables whole: an edit that would break one is read another way, or refused."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from coedit_engine.errors import InvalidRequest
from coedit_engine.markdown.parser import Piece, pieces
from coedit_engine.markdown.quotes import Finder
from coedit_engine.markdown.tokens import tokens
from coedit_engine.text.lines import line_end, line_start
from coedit_engine.text.spans import Edit, Span

_PIPE = re.compile(r"(?<!\\)\|")
_CODE = re.compile(r"(?<!`)(`++)(?:[^`\n]|(?!\1(?!`))`++){1,1000}?\1(?!`)")
_LINE_END = re.compile(r"[ \t]*+(?:\r\n?|\n)\s*+")
_PREFIX = re.compile(r"[ \t>]*+")
_RULE = re.compile(r"(?=.*\|)(?=.*-)[ \t|:-]++")
_BLANK_LINE_FIRST = re.compile(r"[ \t\r]*+\n[ \t\r>]*+\n")
_STRUCTURAL = re.compile(r"[|\r\n\\]")


class Table(NamedTuple):
    start: int  # of its first line
    body: int  # the end of the dashes under its head
    end: int  # of its last line
    columns: int
    prefix: str  # what a quote or a list puts before each row


class _Shape(NamedTuple):
    broken: int  # rows with a value beyond the last column, and rows that are in no table
    uneven: int  # other rows with too few cells or too many
    rows: int


def cells(row: str) -> list[str]:
    parts = _PIPE.split(row.strip().lstrip("> \t"))
    return parts[not parts[0] : len(parts) - (len(parts) > 1 and not parts[-1])]


def rows_in(content: str) -> list[str]:
    """Its lines, if they are rows with no head of their own."""
    lines = [line.strip().lstrip("> \t") for line in content.strip().splitlines()]
    are_rows = all(
        line[:1] == "|" and "|" in line[1:] and not _RULE.fullmatch(line) for line in lines
    )
    return lines if are_rows else []


def damaged(before: str, after: str, *, evenly: bool = True) -> bool:
    """Whether a change has left more rows broken than there were or, `evenly`, more short."""
    old, new = (
        Counter(piece._replace(start=0) for piece in pieces(text) if "|" in piece.source)
        for text in (before, after)
    )
    was, now = _shape(list((old - new).elements())), _shape(list((new - old).elements()))
    return now.broken > was.broken or (evenly and now.uneven > was.uneven)


class Tables:
    """Serves one batch. It remembers the pieces it has read."""

    def __init__(self, finder: Finder) -> None:
        self._finder = finder
        self._known: dict[Piece, list[Table]] = {}

    def at(self, text: str, offset: int) -> Table | None:
        for piece in self._finder.pieces_at(text, Span(max(offset - 1, 0), offset + 1)):
            if "|" in piece.source and not piece.literal:
                if (key := piece._replace(start=0)) not in self._known:
                    self._known[key] = _read(key)[0]
                for table in self._known[key]:
                    start, body, end = (piece.start + at for at in table[:3])
                    if start <= offset <= end:
                        return Table(start, body, end, table.columns, table.prefix)
        return None

    def mended(self, text: str, edit: Edit, *, shown: bool = False) -> Edit:
        """The edit if it is sound, or else the one that it stands for.

        Only an edit that names the pipes may leave a row short, as markdown allows.
        """
        old = text[edit.start : edit.end]
        lead = text[line_start(text, edit.start) : edit.start]
        if "|" in lead and not _STRUCTURAL.search(old + edit.text):
            return edit
        if "|" not in text[edit.start - len(lead) : line_end(text, edit.end)]:
            return edit
        first, last = self.at(text, edit.start), self.at(text, edit.end)
        if not (table := first or last):
            return edit
        within = first is not None and not _PIPE.search(old) and "\n" not in old
        adds_rows = not old and bool(rows_in(edit.text))
        even = (shown and not _PIPE.search(edit.text)) or (within and not adds_rows)
        for reading in (edit, *(_readings(text, edit, first, within) if first else ())):
            was, now = _shapes(text, reading, first, self.at(text, reading.end) or last)
            spills = within and bool(edit.text) and now.rows < was.rows
            sound = now.broken <= was.broken and not (even and now.uneven > was.uneven)
            if sound and not spills:
                return reading
        raise _refusal(text, edit, table)


def _readings(text: str, edit: Edit, table: Table, within: bool) -> Iterator[Edit]:
    """What else an edit in a table may mean, the likeliest first."""
    start, end, new = edit
    old, first, last = text[start:end], line_start(text, start), line_end(text, end)
    if start == end and (rows := rows_in(new)):
        before = not text[first:start].strip("> \t") and start > table.body
        yield with_rows(text, table, start, rows, before=before)
        return
    if start == end and _BLANK_LINE_FIRST.match(new):
        yield Edit(table.end, table.end, new)
    if start < end and not (text[first:start] + text[end:last]).strip("> \t|"):
        if rows := rows_in(new):
            yield Edit(first, last, "\n".join(table.prefix + row for row in rows))
        elif not new.strip() and first > table.body:
            stop = text.find("\n", last) + 1
            yield Edit(first, stop, "") if stop else Edit(line_end(text, first - 1), last, "")
    if within:
        one_line = _LINE_END.sub("<br>", new.rstrip("\r\n"))
        # A backslash at its end would escape the pipe that follows.
        yield Edit(start, end, _PIPE.sub(r"\\|", one_line) + " " * one_line.endswith("\\"))
    elif not new:
        if "\n" not in old:
            yield Edit(start, end, "|".join(" " * bool(part) for part in _PIPE.split(old)))
    else:
        escaped = _CODE.sub(lambda code: _PIPE.sub(r"\\|", code[0]), new)
        lines = [line.lstrip("> \t") for line in escaped.splitlines() if line.strip()]
        lead = old[: len(old) - len(old.lstrip("\r\n> \t"))]
        tail = old[len(old.rstrip("\r\n")) :]
        yield Edit(start, end, lead + f"\n{table.prefix}".join(lines) + tail)


def with_rows(text: str, table: Table, offset: int, rows: list[str], *, before: bool) -> Edit:
    """Puts them beside the row at the offset, but never into the head."""
    at = line_end(text, line_start(text, offset) - 1 if before else offset)
    at = max(at, table.body) if offset > table.body else table.body
    return Edit(at, at, "".join(f"\n{table.prefix}{row}" for row in rows))


def _shapes(text: str, edit: Edit, first: Table | None, last: Table | None) -> list[_Shape]:
    """Before the edit and after it. Of a table's body, only the rows nearby are read."""
    start, head = line_start(text, edit.start), ""
    end = line_end(text, min(edit.end + 2, len(text)))
    if last:
        end = line_end(text, min(line_end(text, edit.end) + 2, len(text)))
    if first and edit.start >= first.body:
        start = max(start, first.body)
        head = f"{first.prefix}{'| ' * first.columns}|\n{first.prefix}{'|-' * first.columns}|"
        head += "\n" * (start > first.body)
    elif first:
        start = first.start
    if last and (edit.start < last.body or first != last):
        end = max(end, last.end)
    table = first or last
    prefix = table.prefix if table else ""
    shapes = []
    for middle in (text[edit.start : edit.end], edit.text):
        source = head + text[start : edit.start] + middle + text[edit.end : end]
        if prefix:
            # A plain quote stands in for whatever holds the table.
            held = rf"(?m)^{re.escape(prefix)}|\A[ \t>]*+(?:[-*+]|\d{{1,9}}[.)]) ++"
            source = re.sub(held, "> ", source)
        shapes.append(_shape(list(pieces("\n" + source))))
    return shapes


def _shape(parts: list[Piece]) -> _Shape:
    shapes = [_read(piece)[1] for piece in parts if not piece.literal]
    return _Shape(*(sum(shape[field] for shape in shapes) for field in range(3)))


def _read(piece: Piece) -> tuple[list[Table], _Shape]:
    """Offsets count in the piece's source."""
    source, tables = piece.fence + piece.source, []
    broken = uneven = rows = 0
    taken: list[Span] = []  # by tables, code and HTML
    for kind, start, end, name, data in tokens(source):
        if kind != "Start" or name not in ("Table", "CodeBlock", "HtmlBlock"):
            continue
        end = line_end(source, start + len(source[start:end].rstrip("\r\n> \t")))
        taken.append(Span(line_start(source, start), end))
        if name == "Table":
            rule = source.find("\n", start) + 1
            body, prefix = line_end(source, rule), _PREFIX.match(source, rule)
            places = (max(at - len(piece.fence), -1) for at in (taken[-1].start, body, end))
            first, body_at, last = places
            tables.append(Table(first, body_at, last, len(data), prefix[0] if prefix else ""))
            for row in map(cells, source[body:end].split("\n")[1:]):
                lost = bool("".join(row[len(data) :]).strip())
                broken, rows = broken + lost, rows + 1
                uneven += not lost and len(row) != len(data)
    done = 0
    for start, end in [*taken, Span(len(source), len(source))]:
        lines = (line.strip().lstrip("> \t") for line in source[done:start].split("\n"))
        broken += sum("|" in (line[:1], line[-1:]) or bool(_RULE.fullmatch(line)) for line in lines)
        done = end
    return tables, _Shape(broken, uneven, rows)


def _refusal(text: str, edit: Edit, table: Table) -> InvalidRequest:
    start = line_start(text, max(edit.start, table.start))
    row = text[start : min(line_end(text, start), start + 500)]
    return InvalidRequest(
        f"This would break a table of {table.columns} columns. Quote one cell, or the source of "
        "whole rows, and give each row that many cells, with `\\|` for a pipe in one. To change "
        f"the columns or the head's dashes, replace the whole table in one op. The row is: {row}",
        field="content",
    )
