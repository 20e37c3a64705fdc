"""What awaits review in a space. It is counted from the marks' own rows, so it never lags."""

from typing import NamedTuple

from coedit_collab.store.database import Reader

# Within a string, JSON escapes its quotes, so no text of a mark can match these patterns.
# The parts of one suggestion count once.
_OPEN_MARKS = """
    SELECT marks.slug, count(*),
        sum(CASE WHEN data LIKE '%"kind":"comment"%' THEN 1 ELSE 0 END),
        sum(CASE WHEN data LIKE '%"kind":"change"%' THEN 1 ELSE 0 END)
    FROM entries JOIN marks ON marks.slug = entries.slug AND settled = 0
    WHERE space = $1 AND trash = '' {only} AND data NOT LIKE '%"resolved":true%'
    AND (data NOT LIKE '%"group":"%' OR data LIKE '%"group":"' || marks.id || '"%')
    GROUP BY marks.slug"""
_REQUESTED = """
    SELECT slug FROM entries WHERE space = $1 AND trash = '' AND 'review.requested' =
        (SELECT type FROM reviews WHERE reviews.slug = entries.slug ORDER BY id DESC LIMIT 1)"""


class OpenMarks(NamedTuple):
    comments: int = 0
    suggestions: int = 0
    changes: int = 0


async def count_open_marks(
    reader: Reader, space: str, slug: str | None = None
) -> dict[str, OpenMarks]:
    """By slug, for the documents that have any, or for one alone."""
    query = _OPEN_MARKS.format(only="AND entries.slug = $2" if slug else "")
    rows = await reader.fetch(query, space, *filter(None, [slug]))
    return {
        slug: OpenMarks(comments, marks - comments - changes, changes)
        for slug, marks, comments, changes in rows
    }


async def read_requested(reader: Reader, space: str) -> set[str]:
    """The documents whose review was asked for, and has not been given since."""
    return {row[0] for row in await reader.fetch(_REQUESTED, space)}
