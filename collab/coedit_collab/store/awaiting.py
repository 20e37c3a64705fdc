"""What awaits review in a space. It is counted from the marks' own rows, so it never lags."""

import json
from typing import NamedTuple

from coedit_collab.records import ShareState
from coedit_collab.store.database import Reader

# Within a string, JSON escapes its quotes, so no text of a mark can match these patterns.
# The parts of one suggestion count once.
OPEN = """settled = 0 AND data NOT LIKE '%"resolved":true%'
    AND (data NOT LIKE '%"group":"%' OR data LIKE '%"group":"' || marks.id || '"%')"""
_OPEN_MARKS = f"""
    SELECT marks.slug, count(*),
        sum(CASE WHEN data LIKE '%"kind":"comment"%' THEN 1 ELSE 0 END),
        sum(CASE WHEN data LIKE '%"kind":"change"%' THEN 1 ELSE 0 END)
    FROM entries JOIN marks ON marks.slug = entries.slug AND {OPEN}
    WHERE space = $1 AND trash = '' {{only}} GROUP BY marks.slug"""
# One that is in the trash counts only if it was asked for there: then its deletion is under review.
_REQUESTED = """
    SELECT entries.slug, reviews.data, entries.path, title, share_state, entries.trash
    FROM entries JOIN documents ON documents.slug = entries.slug
    JOIN reviews ON reviews.slug = entries.slug
        AND reviews.id = (SELECT max(id) FROM reviews AS own WHERE own.slug = entries.slug)
    LEFT JOIN trash AS deleted ON deleted.space = entries.space AND deleted.id = entries.trash
    WHERE entries.space = $1 AND erased = 0 AND reviews.type = 'review.requested'
    AND (entries.trash = '' OR reviews.at >= deleted.at) ORDER BY folded"""
_NOTE = 300  # characters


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


class Requested(NamedTuple):
    note: str  # the start of the request's text
    path: str
    title: str
    share_state: ShareState
    trash: str


async def read_requested(reader: Reader, space: str) -> dict[str, Requested]:
    """The documents whose review was asked for, and has not been given since, by slug."""
    return {
        slug: Requested((json.loads(data).get("text") or "")[:_NOTE], *rest)
        for slug, data, *rest in await reader.fetch(_REQUESTED, space)
    }
