"""What is left open above a place in a text, and so strikes, hides or boxes what comes after."""

from collections.abc import Iterable, Iterator

from coedit_engine.markdown.parser import Piece, pieces
from coedit_engine.markdown.tokens import tokens

_VOID = frozenset({"", "br", "col", "hr", "img", "source", "wbr"})
_ENDS_BY_ITSELF = frozenset(
    {"dd", "dt", "li", "p", "rp", "rt", "tbody", "td", "tfoot", "th", "thead", "tr"}
)
# A closing tag inside one of these does not reach what was opened outside it.
_WALLS = frozenset({"Table", "FootnoteDefinition", "Image"})
_DEEPEST = 1000

Edge = tuple[str, str | None]  # a name, and how it is written where it opens
Known = dict[tuple[str, str], list[Edge]]  # by a piece's fence and source


def left_open(parts: Iterable[str], known: Known) -> Iterator[list[str]]:
    """The innermost tags and `:::` callouts that are open after each part of a text."""
    stack: list[Edge] = []
    for part in parts:
        _follow(part, stack, known)
        yield [written or "" for name, written in stack[-_DEEPEST:] if name != "p"]


def _follow(text: str, stack: list[Edge], known: Known) -> None:
    """One that is closed out of turn counts as open."""
    for piece in pieces(text):
        if piece.literal or not ("<" in piece.source or ":::" in piece.source):
            continue
        if (key := (piece.fence, piece.source)) not in known:
            known[key] = _edges(piece)
        for name, written in known[key]:
            if written is not None:
                # A paragraph's tag ends at the next one.
                if name == "p" and stack and stack[-1][0] == "p":
                    stack.pop()
                stack.append((name, written))
            elif name in _WALLS:
                stack.pop(next(at for at in range(len(stack))[::-1] if stack[at][0] == name))
            else:
                while stack and stack[-1][0] != name and stack[-1][0] in _ENDS_BY_ITSELF:
                    stack.pop()
                if stack and stack[-1][0] == name:
                    stack.pop()


def _edges(piece: Piece) -> list[Edge]:
    edges: list[Edge] = []
    for kind, _, _, text, data in tokens(piece.fence + piece.source):
        if kind == "Tag" and data[0] not in _VOID:
            edges.append((data[0], None if data[1].startswith("</") else data[1]))
        elif kind == "Start" and text == "CalloutFence":
            edges.append((text, data or None))
        elif kind in ("Start", "End") and text in _WALLS:
            edges.append((text, text if kind == "Start" else None))
    return edges
