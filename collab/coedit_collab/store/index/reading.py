"""What the index is asked: which documents it lags behind, and which have some words or links."""

import json
import zlib
from collections.abc import Collection, Sequence
from typing import NamedTuple

from coedit_collab.pacing import unhurried
from coedit_collab.records import Head, ShareState
from coedit_collab.store.codecs import HEAD, Row
from coedit_collab.store.database import Database, Reader
from coedit_collab.store.index.schema import NAME_PART, PARTS, link_term, prefix_of
from coedit_collab.store.index.writing import Layout, decode_layout
from coedit_engine.search.parts import Link
from coedit_engine.search.terms import Word

_NAME_WEIGHT = 3
_NAMES_AT_ONCE = 200
_IN_TREE = "trash = '' AND erased = 0 AND share_state <> 'DELETED'"
_ENTRIES = "entries JOIN documents ON documents.slug = entries.slug"
# The index may lag, so the tree says what is shown. A new run may have erased the old one's text.
_SHOWN = (
    "JOIN entries ON entries.slug = held.slug JOIN documents ON documents.slug = held.slug "
    f"AND documents.run = held.run AND {_IN_TREE}"
)
_ABOUT = "entries.space, held.slug, entries.path, title, share_state, layout"


class Held(NamedTuple):
    """A document of the index, as the tree has it now."""

    space: str
    slug: str
    path: str
    title: str
    share_state: ShareState
    stored_layout: str

    @property
    def layout(self) -> Layout:
        return decode_layout(self.stored_layout)


class Hit(NamedTuple):
    number: int
    best_part: int  # besides the name, if any other has one of the words
    document: Held | None  # None if it has left the tree since


def _among(values: Collection[object], first: int = 1) -> str:
    return ", ".join(f"${first + number}" for number in range(len(values)))


async def find_stale(
    reader: Reader, space: str | None, slugs: Collection[str] | None = None
) -> list[tuple[str, str]]:
    """The space and slug of each document that the index lacks, lags behind, or should not have."""
    only, values = "TRUE", []
    if slugs is not None:
        only, values = f"{{0}}.slug IN ({_among(slugs)})", list(slugs)
    elif space is not None:
        only, values = "{0}.space = $1", [space]
    rows = await reader.fetch(
        f"SELECT entries.space, entries.slug FROM {_ENTRIES} "
        "LEFT JOIN index_documents held ON held.slug = entries.slug "
        f"WHERE {only.format('entries')} AND {_IN_TREE} AND (held.slug IS NULL "
        "OR held.revision <> documents.revision OR held.path <> entries.path) "
        f"UNION ALL SELECT space, slug FROM index_documents held WHERE {only.format('held')} "
        f"AND NOT EXISTS (SELECT 1 FROM {_ENTRIES} WHERE entries.slug = held.slug AND {_IN_TREE})",
        *values,
    )
    return [(row[0], row[1]) for row in rows]


async def find_in_tree(reader: Reader, slug: str) -> tuple[str, Head] | None:
    """Its path and its head."""
    query = f"SELECT path, {HEAD.names_in('documents')} FROM {_ENTRIES} WHERE entries.slug = $1"
    rows = await reader.fetch(f"{query} AND {_IN_TREE}", slug)
    return (rows[0][0], HEAD.decode(rows[0][1:])) if rows else None


class _Sqlite:
    """Each method adds its parameters to `values`, and returns SQL."""

    def __init__(self, spaces: Collection[str]) -> None:
        self.values: list[object] = []
        self._prefixes = [prefix_of(space) for space in spaces]

    def parameter(self, value: object) -> str:
        self.values.append(value)
        return f"${len(self.values)}"

    def having(self, words: Sequence[Word]) -> str:
        """The parts with any of the words. Select `id` and `score` from it."""
        phrases = [
            f'"{" ".join(prefix + term for term in word.terms)}"{ending}'
            for word in words
            for prefix in self._prefixes
            for ending in self._endings(word, "*")
        ]
        return f"index_terms WHERE index_terms MATCH {self.parameter(' OR '.join(phrases))}"

    def id_and_score(self) -> tuple[str, str]:
        return "rowid", "-bm25(index_terms)"

    async def fetch(self, reader: Reader, query: str) -> list[Row]:
        return await reader.fetch(query, *self.values)

    @staticmethod
    def _endings(word: Word, star: str) -> tuple[str, ...]:
        """A whole word counts for more than one that only starts the same."""
        return ("",) if not word.is_start else (star,) if word.unspaced else ("", star)


class _Postgres(_Sqlite):
    def having(self, words: Sequence[Word]) -> str:
        """A vector has only the first places of a term, so the row's own terms show their order."""
        choices = [
            " & ".join(f"'{prefix}{term}'{ending}" for term in word.terms)
            for word in words
            for prefix in self._prefixes
            for ending in self._endings(word, ":*")
        ]
        self._query = f"CAST(CAST({self.parameter(' | '.join(choices))} AS TEXT) AS tsquery)"
        found = f"index_parts WHERE words @@ {self._query}"
        if len(words) == 1 and len(words[0].terms) > 1:
            found += f" AND strpos(terms, {self.parameter(' '.join(words[0].terms))}) > 0"
        return found

    def id_and_score(self) -> tuple[str, str]:
        """Of the last `having`."""
        return "id", f"ts_rank(words, {self._query}, 1)"

    async def fetch(self, reader: Reader, query: str) -> list[Row]:
        """Vectors are stored out of line, so the planner takes reading them all to be cheap."""
        by_index = (
            "SELECT set_config('enable_seqscan', 'off', true), set_config('jit', 'off', true)"
        )
        return (await reader.read([(by_index, ()), (query, self.values)]))[1]


def _dialect(database: Database, spaces: Collection[str]) -> _Sqlite:
    return (_Sqlite if database.dialect == "sqlite" else _Postgres)(spaces)


async def find_words(
    database: Database, spaces: Collection[str], words: Sequence[Word], most: int
) -> list[Hit]:
    """The documents with all of the words, ranked by their best part and their name."""
    sql = _dialect(database, spaces)
    parts = sql.having(words)
    part_id, score = sql.id_and_score()
    if len(words) > 1:
        each = (f"SELECT {part_id} / {PARTS} FROM {sql.having([word])}" for word in words)
        parts += f" AND {part_id} / {PARTS} IN ({' INTERSECT '.join(each)})"
    # A part's score and its number share one integer, so that `max` finds both.
    rows = await sql.fetch(
        database,
        f"""WITH parts AS MATERIALIZED (
            SELECT {part_id} AS id, CAST({score} * 1e9 AS BIGINT) AS score FROM {parts}
        ), scored AS (
            SELECT id / {PARTS} AS number,
            max(CASE id % {PARTS} WHEN {NAME_PART} THEN score ELSE 0 END) AS name,
            max(CASE id % {PARTS} WHEN {NAME_PART} THEN 0
                ELSE (score + 1) * {PARTS} - id % {PARTS} END) AS best
            FROM parts GROUP BY id / {PARTS}
        ), ranked AS (
            SELECT number, best, name * {_NAME_WEIGHT} + best / {PARTS} AS rank FROM scored
            ORDER BY rank DESC, number LIMIT {sql.parameter(most)}
        )
        SELECT ranked.number, ({PARTS} - best % {PARTS}) % {PARTS}, {_ABOUT} FROM ranked
        LEFT JOIN index_documents held ON held.number = ranked.number
        {_SHOWN.replace("JOIN", "LEFT JOIN")} ORDER BY rank DESC, ranked.number""",
    )
    return [Hit(row[0], row[1], Held(*row[2:]) if row[6] else None) for row in rows]


async def read_parts(reader: Reader, parts: Sequence[tuple[int, int]]) -> list[str]:
    """Each is given by its document's number and its own. One that has just gone is empty."""
    if not (ids := [document * PARTS + part for document, part in parts]):
        return []
    rows = await reader.fetch(f"SELECT id, data FROM index_parts WHERE id IN ({_among(ids)})", *ids)
    texts = {row[0]: zlib.decompress(row[1]).decode() async for row in unhurried(rows)}
    return [texts.get(each, "") for each in ids]


class Linking(NamedTuple):
    document: Held
    number: int
    part: int
    stored_links: str

    @property
    def links(self) -> list[Link]:
        return [Link(*link) for link in json.loads(self.stored_links)]


async def find_linking(database: Database, space: str, names: Collection[str]) -> list[Linking]:
    """The parts with a link that is filed under one of the names."""
    words = [Word(name, (link_term(name),)) for name in names]
    found: dict[int, Linking] = {}
    for start in range(0, len(words), _NAMES_AT_ONCE):
        sql = _dialect(database, [space])
        parts = sql.having(words[start : start + _NAMES_AT_ONCE])
        rows = await sql.fetch(
            database,
            f"SELECT part.id, links, {_ABOUT} FROM index_parts part "
            f"JOIN index_documents held ON held.number = part.id / {PARTS} {_SHOWN} "
            f"WHERE part.id IN (SELECT {sql.id_and_score()[0]} FROM {parts})",
        )
        for part, links, *about in rows:
            found[part] = Linking(Held(*about), part // PARTS, part % PARTS, links)
    return [each for each in found.values() if each.document.space == space]
