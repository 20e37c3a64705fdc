"""What the index is asked: which documents it lags behind, and which have some words or links."""

import json
import zlib
from collections.abc import Collection, Sequence
from typing import NamedTuple

from coedit_collab.pacing import unhurried
from coedit_collab.records import Head, ShareState
from coedit_collab.store.codecs import HEAD, Row, placeholders
from coedit_collab.store.database import Database, Reader
from coedit_collab.store.index.schema import ALONE, NAME_PART, PARTS, link_term, prefix_of
from coedit_collab.store.index.writing import Layout, decode_layout
from coedit_engine.search.parts import Link
from coedit_engine.search.terms import Word

_NAME_WEIGHT = 3
_NAMES_AT_ONCE = 200
_IN_TREE = "trash = '' AND erased = 0 AND share_state <> 'DELETED'"
_ENTRIES = "entries JOIN documents ON documents.slug = entries.slug"
_ALONE = (
    "entries.slug IS NULL AND share_state <> 'DELETED' "
    "AND EXISTS (SELECT 1 FROM grants WHERE grants.slug = documents.slug)"
)
_ITS_ENTRY = "LEFT JOIN entries ON entries.slug = documents.slug"
_FINDABLE = f"(({_IN_TREE}) OR ({_ALONE}))"
# The index may lag, so the tree says what is shown. A new run may have erased the old one's text.
_SHOWN = (
    f"LEFT JOIN documents ON documents.slug = held.slug AND documents.run = held.run {_ITS_ENTRY}"
)
_WHERE = f"coalesce(entries.space, '{ALONE}'), coalesce(entries.path, '')"
_ABOUT = f"{_WHERE}, held.slug, title, share_state, layout"
_OF_ACCOUNT = """number IN (SELECT number FROM index_documents
    WHERE space IN (SELECT space FROM members WHERE principal = {0})
    OR slug IN (SELECT slug FROM grants WHERE principal = {0}))"""


class Held(NamedTuple):
    """A document of the index, as the tree has it now."""

    space: str
    path: str
    slug: str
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


async def find_stale(
    reader: Reader, space: str | None, slugs: Collection[str] | None = None
) -> list[tuple[str, str]]:
    """The space and slug of each document that the index lacks, lags behind, or should not have."""
    only, values = "TRUE", []
    if slugs is not None:
        only, values = f"{{0}}.slug IN ({placeholders(len(slugs))})", list(slugs)
    elif space is not None:
        only, values = "{0}.space = $1", [space]
    alone = ""
    if slugs is not None or space in (None, ALONE):
        granted = "TRUE" if slugs is None else only.format("grants")
        alone = (
            f"UNION ALL SELECT '{ALONE}', documents.slug FROM documents {_ITS_ENTRY} "
            "LEFT JOIN index_documents held ON held.slug = documents.slug "
            f"WHERE documents.slug IN (SELECT slug FROM grants WHERE {granted}) "
            f"AND {_ALONE} AND (held.slug IS NULL OR held.revision <> documents.revision) "
        )
    rows = await reader.fetch(
        f"SELECT entries.space, entries.slug FROM {_ENTRIES} "
        "LEFT JOIN index_documents held ON held.slug = entries.slug "
        f"WHERE {only.format('entries')} AND {_IN_TREE} AND (held.slug IS NULL "
        "OR held.revision <> documents.revision OR held.path <> entries.path "
        f"OR held.space <> entries.space) {alone}"
        f"UNION ALL SELECT space, slug FROM index_documents held WHERE {only.format('held')} "
        f"AND NOT EXISTS (SELECT 1 FROM documents {_ITS_ENTRY} "
        f"WHERE documents.slug = held.slug AND {_FINDABLE})",
        *values,
    )
    return [(row[0], row[1]) for row in rows]


async def find_findable(reader: Reader, slug: str) -> tuple[str, str, Head] | None:
    """Its space, its path and its head, if the index is to have it."""
    query = f"SELECT {_WHERE}, {HEAD.names_in('documents')} FROM documents {_ITS_ENTRY}"
    rows = await reader.fetch(f"{query} WHERE documents.slug = $1 AND {_FINDABLE}", slug)
    return (rows[0][0], rows[0][1], HEAD.decode(rows[0][2:])) if rows else None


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
    database: Database,
    spaces: Collection[str],
    words: Sequence[Word],
    most: int,
    account: str | None = None,
) -> list[Hit]:
    """The documents with all of the words, ranked by their best part and their name.

    With an account, only those where it has a role.
    """
    sql = _dialect(database, spaces)
    parts = sql.having(words)
    part_id, score = sql.id_and_score()
    if len(words) > 1:
        each = (f"SELECT {part_id} / {PARTS} FROM {sql.having([word])}" for word in words)
        parts += f" AND {part_id} / {PARTS} IN ({' INTERSECT '.join(each)})"
    allowed = _OF_ACCOUNT.format(sql.parameter(account)) if account else "TRUE"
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
            WHERE {allowed} ORDER BY rank DESC, number LIMIT {sql.parameter(most)}
        )
        SELECT ranked.number, ({PARTS} - best % {PARTS}) % {PARTS}, {_FINDABLE}, {_ABOUT}
        FROM ranked LEFT JOIN index_documents held ON held.number = ranked.number
        {_SHOWN} ORDER BY rank DESC, ranked.number""",
    )
    return [Hit(row[0], row[1], Held(*row[3:]) if row[2] else None) for row in rows]


async def read_parts(reader: Reader, parts: Sequence[tuple[int, int]]) -> list[str]:
    """Each is given by its document's number and its own. One that has just gone is empty."""
    if not (ids := [document * PARTS + part for document, part in parts]):
        return []
    query = f"SELECT id, data FROM index_parts WHERE id IN ({placeholders(len(ids))})"
    rows = await reader.fetch(query, *ids)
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
            f"WHERE {_IN_TREE} AND part.id IN (SELECT {sql.id_and_score()[0]} FROM {parts})",
        )
        for part, links, *about in rows:
            found[part] = Linking(Held(*about), part // PARTS, part % PARTS, links)
    return [each for each in found.values() if each.document.space == space]
