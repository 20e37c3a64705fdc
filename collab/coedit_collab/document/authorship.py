"""A document's text, cut where its author changes."""

import asyncio
from typing import NamedTuple, Self

from coedit_collab.document.state import DocumentState
from coedit_collab.store.database import Reader
from coedit_engine.crdt.authorship import Piece, attribute
from coedit_engine.marks import Author


class Written(NamedTuple):
    """What is needed of the state, so that the slow part can be done without it."""

    slug: str
    run: str
    revision: int
    text: str
    encoded: bytes

    @classmethod
    def of(cls, state: DocumentState) -> Self:
        head = state.head
        return cls(head.slug, head.run, head.revision, state.text, state.document.encode())


async def authored_pieces(reader: Reader, written: Written) -> list[Piece] | None:
    """Their texts join to the document's. None if its history has ended since."""
    authors = "SELECT client, clock, name, kind, link FROM authors WHERE slug = $1"
    same_run = "SELECT 1 FROM documents WHERE slug = $1 AND run = $2 AND share_state <> 'DELETED'"
    rows, goes_on = await reader.read(
        [
            (f"{authors} AND revision <= $2", (written.slug, written.revision)),
            (same_run, (written.slug, written.run)),
        ]
    )
    if not goes_on:
        return None
    claims = ((client, clock, Author(*author)) for client, clock, *author in rows)
    return await asyncio.to_thread(attribute, written.text, written.encoded, claims)
