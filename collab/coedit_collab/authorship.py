"""A document's text, cut where its author changes."""

import asyncio
from collections.abc import Callable
from functools import partial

from coedit_collab.state import DocumentState
from coedit_collab.store.database import Reader
from coedit_engine.crdt.authorship import Piece, attribute
from coedit_engine.marks import Author


async def prepare_pieces(reader: Reader, state: DocumentState) -> Callable[[], list[Piece]]:
    """Takes what it needs of the state. The slow part is returned, to be run on a thread."""
    text = state.text
    rows = await reader.fetch(
        "SELECT client, clock, name, kind, link FROM authors WHERE slug = $1 AND revision <= $2",
        state.head.slug,
        state.head.revision,
    )
    claims = ((client, clock, Author(*author)) for client, clock, *author in rows)
    return partial(attribute, text, state.document.encode(), claims)


async def authored_pieces(reader: Reader, state: DocumentState) -> list[Piece]:
    """Their texts join to the document's."""
    return await asyncio.to_thread(await prepare_pieces(reader, state))
