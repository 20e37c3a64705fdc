"""Keeps the index's rows in step with the documents, from any number of replicas at once.

No document's lock is taken. A writer first changes the document's stamp from the one that it read,
and its other statements need the new stamp. So of two writers one changes nothing, and looks again.
"""

import json
import secrets
import zlib
from collections.abc import Collection, Iterable
from typing import NamedTuple

from coedit_collab.records import to_json
from coedit_collab.store.changes import Change, Delete, Put, Statement
from coedit_collab.store.database import Database, Reader
from coedit_collab.store.index.schema import PARTS, link_term, prefix_of
from coedit_collab.store.queries import read_setting
from coedit_collab.store.tables import META
from coedit_engine.search.parts import Part

UNFINISHED = -1  # as a revision
_PLACES_OF_A_TERM = 32
_PAGES_AT_ONCE = 32
_SCRUB = "index_scrub"
_STAMPED = "FROM index_documents WHERE slug = $1 AND stamp = $2"
_ID = f"number * {PARTS} + $3"


class Place(NamedTuple):
    """Where a part is."""

    number: int
    line: int
    mark: str | None


Layout = dict[str, Place]  # by each part's digest


class Source(NamedTuple):
    """What a document's rows are made from."""

    space: str
    path: str
    run: str
    revision: int


class Indexed(NamedTuple):
    source: Source
    stamp: str
    layout: Layout


def decode_layout(stored: str) -> Layout:
    return {digest: Place(*place) for digest, place in json.loads(stored).items()}


async def read_indexed(reader: Reader, slug: str) -> Indexed | None:
    query = "SELECT space, path, run, revision, stamp, layout FROM index_documents WHERE slug = $1"
    for *source, stamp, layout in await reader.fetch(query, slug):
        return Indexed(Source(*source), stamp, decode_layout(layout))
    return None


class IndexWriter:
    """Gathers one transaction, which may be about many documents. Take them in order of slug."""

    def __init__(self, database: Database) -> None:
        self._sqlite = database.dialect == "sqlite"
        self.changes: list[Change] = []

    def put(self, slug: str, was: Indexed | None, source: Source, layout: Layout) -> Indexed:
        now = Indexed(source, secrets.token_hex(8), layout)
        values = (slug, *source, now.stamp, to_json(layout))
        if was is None:
            insert = (
                "INSERT INTO index_documents (slug, space, path, run, revision, stamp, layout) "
                "VALUES ($1, $2, $3, $4, $5, $6, $7) ON CONFLICT DO NOTHING"
            )
            self.changes.append(Statement(insert, values))
        else:
            update = (
                "UPDATE index_documents SET space = $2, path = $3, run = $4, revision = $5, "
                "stamp = $6, layout = $7 WHERE slug = $1 AND stamp = $8"
            )
            self.changes.append(Statement(update, (*values, was.stamp)))
        return now

    def remove(self, slug: str, indexed: Indexed) -> None:
        """Once it has no parts."""
        self.changes.append(Statement(f"DELETE {_STAMPED}", (slug, indexed.stamp)))

    def drop_parts(self, slug: str, indexed: Indexed, numbers: Iterable[int]) -> None:
        delete = f"DELETE FROM index_parts WHERE id = (SELECT {_ID} {_STAMPED})"
        self.changes += [Statement(delete, (slug, indexed.stamp, number)) for number in numbers]

    def add_parts(self, slug: str, indexed: Indexed, rows: Iterable["PartRow"]) -> None:
        words = "$4" if self._sqlite else "CAST(CAST($4 AS TEXT) AS tsvector)"
        insert = (
            "INSERT INTO index_parts (id, words, terms, links, data) "
            f"SELECT {_ID}, {words}, $5, $6, $7 {_STAMPED}"
        )
        self.changes += [Statement(insert, (slug, indexed.stamp, *row)) for row in rows]

    def row_of(self, space: str, number: int, part: Part) -> "PartRow":
        links, prefix = list(part.links()), prefix_of(space)
        terms = part.terms() + sorted({link_term(link.name) for link in links})
        words = prefix if self._sqlite else _vector(prefix, terms)
        data = zlib.compress(part.text.encode(), 3)
        return PartRow(number, words, " ".join(terms), to_json(links), data)

    def ask_for_scrub(self) -> None:
        if self._sqlite:
            self.changes.append(Put(META, (_SCRUB, "due")))


class PartRow(NamedTuple):
    number: int
    words: str  # the prefix, which a trigger puts before each term, or PostgreSQL's vector
    terms: str
    links: str
    data: bytes


def _vector(prefix: str, terms: Collection[str]) -> str:
    """A term has no quote or backslash in it."""
    places: dict[str, list[int]] = {}
    for at, term in enumerate(terms, 1):
        places.setdefault(term, []).append(at)
    return " ".join(
        f"'{prefix}{term}':{','.join(map(str, at[:_PLACES_OF_A_TERM]))}"
        for term, at in places.items()
    )


async def scrub_steps(database: Database) -> list[Change]:
    """FTS5 keeps a deleted row's words until their segment is merged. These merge all segments."""
    if database.dialect != "sqlite" or not await read_setting(database, _SCRUB):
        return []
    ((pages,),) = await database.fetch("SELECT count(*) FROM index_terms_data")
    merge = "INSERT INTO index_terms (index_terms, rank) VALUES ('merge', $1)"
    return [
        Statement(f"UPDATE meta SET value = 'begun' WHERE name = '{_SCRUB}'"),
        Statement(merge, (-_PAGES_AT_ONCE,)),
        *[Statement(merge, (_PAGES_AT_ONCE,))] * (pages // _PAGES_AT_ONCE + 1),
        Delete(META, (_SCRUB,), "name = $1 AND value = 'begun'"),
    ]
