"""A document is indexed in parts, so that an edit costs one or two of them, whatever its size."""

import hashlib
import re
from collections.abc import Iterator
from typing import NamedTuple

from coedit_engine.links.finding import references_in
from coedit_engine.links.mending import name_in
from coedit_engine.markdown.parser import Piece, pieces
from coedit_engine.marks import Mark
from coedit_engine.search.terms import terms

_SIZE = 8000
_OVERLAP = 100  # where a paragraph is cut, so that what spans the cut is still found
_HEADING = re.compile(r"^#{1,6}[ \t].*", re.MULTILINE)


class Link(NamedTuple):
    lines_down: int  # in its part
    name: str  # what it is filed under
    style: str
    address: str
    offset: int  # in its part


class Part(NamedTuple):
    """Some of the text, the document's names, or what was said in a thread."""

    text: str
    line: int = 1
    piece: Piece | None = None
    mark: str | None = None
    is_name: bool = False

    @property
    def digest(self) -> str:
        """Of all that the index holds of it. That leaves out its line, which any edit may move."""
        how = (self.piece.fence, self.piece.literal, len(self.piece.source)) if self.piece else ()
        said = f"{how} {self.mark} {self.is_name} {self.text}"
        return hashlib.sha256(said.encode()).hexdigest()[:16]

    def terms(self) -> list[str]:
        """The words of a heading count three times."""
        headings = _HEADING.findall(self.text) if self.piece else []
        return terms(self.text) + 2 * terms(" ".join(headings))

    def links(self) -> Iterator[Link]:
        if self.piece is None:
            return
        text, lines_down, counted = self.piece.source, 0, 0
        for reference in references_in(self.piece._replace(start=0)):
            at = reference.start
            lines_down, counted = lines_down + text.count("\n", counted, at), at
            yield Link(lines_down, name_in(reference), reference.style, reference.address, at)


def name_part(title: str, path: str) -> Part:
    return Part(f"{title}\n{path}", is_name=True)


def text_parts(text: str) -> Iterator[Part]:
    line = 1
    for piece in pieces(text, _SIZE):
        end = piece.start + len(piece.source)
        whole = piece.literal or piece.source.endswith(("\n\n", "\n\r\n", " "))
        yield Part(piece.source + ("" if whole else text[end : end + _OVERLAP]), line, piece)
        line += piece.source.count("\n")


def thread_parts(mark: Mark, line: int) -> Iterator[Part]:
    """Of a comment, or of the reason for a suggestion, and of each reply."""
    for said in (mark.text, *(reply.text for reply in mark.replies)):
        for part in text_parts(said):
            yield Part(part.text, line, mark=mark.id)
