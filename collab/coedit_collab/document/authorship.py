"""A document's text, cut where its author changes."""

import asyncio
from copy import copy
from typing import NamedTuple, Self

from coedit_collab.document.state import DocumentState
from coedit_collab.records import Head
from coedit_collab.store.database import Reader
from coedit_collab.store.queries import read_authors
from coedit_engine.crdt.authorship import Piece, attribute


class Written(NamedTuple):
    """What is needed of the state, so that the slow part can be done without it."""

    head: Head
    text: str
    encoded: bytes

    @classmethod
    def of(cls, state: DocumentState) -> Self:
        return cls(copy(state.head), state.text, state.document.encode())


async def authored_pieces(reader: Reader, written: Written) -> list[Piece] | None:
    """Their texts join to the document's. None if its history has ended since."""
    if (claims := await read_authors(reader, written.head)) is None:
        return None
    return await asyncio.to_thread(attribute, written.text, written.encoded, claims)
