"""How the index is laid out.

`index_documents` has a row for each document, and `index_parts` one for each of its parts. A part's
id is its document's number times `PARTS`, plus a number of its own, so a search can tell whose part
it is without reading a row. Part 0 has the title and the path.

Each term is indexed behind its space's prefix. So a search costs what its own spaces hold, and how
rare a word is elsewhere has no say in the order of its results.
"""

import hashlib

PARTS = 2**20
NAME_PART = 0
ALONE = ""  # stands for the space of the documents that are in none, and have members


def prefix_of(space: str) -> str:
    """Two spaces may share one, so it is never what decides who sees a result."""
    return hashlib.sha256(space.encode()).hexdigest()[:6]


def link_term(name: str) -> str:
    """No text has it as a word, and no query can ask for it."""
    return f"§{hashlib.sha256(name.encode()).hexdigest()[:12]}"
