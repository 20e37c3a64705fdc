"""Texts of a given size in bytes: ordinary prose, and markdown made to hurt a parser."""

from functools import cache
from random import Random

from coedit_engine.crdt.encoding import sized, uint


@cache
def prose(size, seed=0, flourish=""):
    """Each paragraph starts with a number of its own, to quote it by."""
    rng = Random(seed)
    words = ["".join(rng.choices("etaoinshrdlucmfw", k=rng.randint(2, 9))) for _ in range(5000)]
    paragraphs, length = [], 0
    while length < size:
        number, body = len(paragraphs), " ".join(rng.choices(words, k=60))
        heading = f"## Part {number}\n\n" if number % 20 == 0 else ""
        paragraphs.append(f"{heading}Item {number} is **very** plain: {body}{flourish}.\n\n")
        length += len(paragraphs[-1].encode())
    return "".join(paragraphs[:-1])


def _repeated(unit, start=""):
    return lambda size: start + unit * ((size - len(start)) // len(unit))


PATHOLOGICAL = {
    "open brackets": _repeated("["),
    "unclosed links": _repeated("[a](<b"),
    "unclosed emphasis": _repeated("*a _b "),
    "nested emphasis": lambda size: "*a **b " * (size // 14) + "c" + " b** a*" * (size // 14),
    "nested quotes": _repeated(">"),
    "nested lists": _repeated("- "),
    "tiny blocks": _repeated("abc\n\n"),  # any shorter, and JSON's escapes pass a request's limit
    "tiny headings": _repeated("# a\n"),
    "a wide table": _repeated("|\n", "|a" * 1000 + "\n" + "|-" * 1000 + "\n"),
    "reused references": _repeated("[a] ", "[a]: /" + "u" * 2000 + "\n\n"),
    "nested html": _repeated("<div>"),
    "one letter": _repeated("a"),
}


def update_of(pieces, client=7):
    """A Yjs update of separate items, each typed at the start of the text."""
    items = [b"\x04\x01" + sized(b"markdown") + sized(pieces[0])]
    items += (
        b"\x44" + uint(client) + uint(number * len(piece)) + sized(piece)
        for number, piece in enumerate(pieces[1:])
    )
    return b"\x01" + uint(len(items)) + uint(client) + b"\x00" + b"".join(items) + b"\x00"


def crowded_update(clients):
    """Each item is from another client, and all claim the same place."""
    item = b"\x00\x04\x01" + sized(b"markdown") + b"\x01a"
    sections = (b"\x01" + uint(client) + item for client in range(clients, 0, -1))
    return uint(clients) + b"".join(sections) + b"\x00"
