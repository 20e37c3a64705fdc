"""Reads a document's record: settled marks and reviews, which no room holds in memory."""

from collections.abc import Collection, Iterable
from typing import Any, Literal, NamedTuple

from coedit_collab.records import Review
from coedit_collab.store.codecs import REVIEW, UNREADABLE, decode_mark
from coedit_collab.store.database import Reader, after_slug
from coedit_engine.errors import StoreUnavailable
from coedit_engine.marks import Mark

_PAGE_CHARACTERS = 2 * 1024 * 1024
# Within a string, JSON escapes its quotes, so no text of a comment can match these.
_IS_RESOLVED = """data LIKE '%"resolved":true%'"""
_IS_CHANGE = """data LIKE '%"kind":"change"%'"""
_WHICH = {
    "marks": f"(settled = 1 AND NOT {_IS_CHANGE} OR {_IS_RESOLVED})",
    "changes": f"settled = 1 AND {_IS_CHANGE}",
    "not in the state": "settled = 1",
}
Which = Literal["marks", "changes", "not in the state"]


class Cursor(NamedTuple):
    """A mark's place in the record, which is in the order of the last change."""

    revision: int
    id: str


async def read_settled_page(
    reader: Reader, slug: str, after: Cursor | None, limit: int, which: Which = "marks"
) -> tuple[list[tuple[Cursor, str]], bool]:
    """The stored marks, last changed first, and whether there are more. Large ones cut it short."""
    order = "ORDER BY revision DESC, id DESC"
    rows = await reader.fetch(
        f"SELECT revision, id, CASE WHEN sum(length(data)) OVER ({order}) - length(data) < $5 "
        "THEN data END FROM (SELECT revision, id, data FROM marks WHERE slug = $1 "
        f"AND revision <= $2 AND (revision < $2 OR id < $3) AND {_WHICH[which]} {order} LIMIT $4) "
        f"page {order}",
        slug,
        *(after or Cursor(2**62, "")),
        limit + 1,
        _PAGE_CHARACTERS,
    )
    page = [(Cursor(revision, id), data) for revision, id, data in rows[:limit] if data]
    return page, len(page) < len(rows)


async def read_settled(
    reader: Reader, slug: str, ids: Collection[str], most: int | None = None
) -> dict[str, Mark] | None:
    """Those of them that are on record only. None if several pass `most` characters together."""
    if not ids:
        return {}
    rows = f"FROM marks WHERE slug = $1 AND settled = 1 AND id IN ({after_slug(ids)})"
    if most is not None and len(ids) > 1:
        ((count, size),) = await reader.fetch(
            f"SELECT count(*), sum(length(data)) {rows}", slug, *ids
        )
        if count > 1 and size > most:
            return None
    found = await reader.fetch(f"SELECT id, data {rows}", slug, *ids)
    return {mark_id: settled_mark(data) for mark_id, data in found}


def settled_mark(data: str) -> Mark:
    try:
        return decode_mark(data)
    except UNREADABLE as error:
        raise StoreUnavailable("a settled mark of this document is damaged") from error


async def read_reviews(
    reader: Reader, slug: str, before: int, limit: int
) -> tuple[list[Review], list[Review]]:
    """The last reviews before that id, and the last requests that no review has followed."""
    rows = f"SELECT {REVIEW.names} FROM reviews WHERE slug = $1 AND"
    finished, last = "type = 'review.finished'", "ORDER BY id DESC LIMIT $2"
    answered = f"SELECT coalesce(max(id), 0) FROM reviews WHERE slug = $1 AND {finished}"
    found = await reader.read(
        [
            (f"{rows} {finished} AND id < $3 {last}", (slug, limit, before)),
            (f"{rows} id > ({answered}) {last}", (slug, limit)),
        ]
    )
    reviews, requests = (_reviews(reversed(each)) for each in found)
    return reviews, requests


async def read_reviews_among(reader: Reader, slug: str, ids: Collection[int]) -> list[Review]:
    if not ids:
        return []
    query = f"SELECT {REVIEW.names} FROM reviews WHERE slug = $1 AND id IN ({after_slug(ids)})"
    return _reviews(await reader.fetch(query, slug, *ids))


def _reviews(rows: Iterable[Any]) -> list[Review]:
    try:
        return [REVIEW.decode(row) for row in rows]
    except UNREADABLE as error:
        raise StoreUnavailable("a review of this document is damaged") from error
