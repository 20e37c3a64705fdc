"""What replicas need of the database to keep up with each other."""

from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, closing
from functools import partial

from coedit_collab.store.database import Reader
from coedit_collab.store.postgres.pool import connect

_CHANNEL = "coedit"
_LISTENER = "coedit listener"

Notify = Callable[[list[str]], Awaitable[object]]


@asynccontextmanager
async def listening(
    url: str, patience: float, hear: Callable[[str], None], on_end: Callable[[], None]
) -> AsyncIterator[Notify]:
    with closing(await connect(url, patience, application_name=_LISTENER)) as session:
        await session.run("SET synchronous_commit = off")
        await session.listen(_CHANNEL, hear, on_end)
        yield partial(session.fetch, "SELECT pg_notify($1, unnest($2::text[]))", _CHANNEL)


async def count_listeners(reader: Reader) -> int:
    ours = "application_name = $1 AND datname = current_database()"
    rows = await reader.fetch(f"SELECT count(*) FROM pg_stat_activity WHERE {ours}", _LISTENER)
    return int(rows[0][0])


async def read_progress(reader: Reader, slugs: list[str]) -> dict[str, tuple[int, int]]:
    """Each document's revision and last event."""
    query = "SELECT slug, revision, last_event FROM documents WHERE slug = ANY($1::text[])"
    return {slug: (revision, event) for slug, revision, event in await reader.fetch(query, slugs)}


async def read_space_progress(reader: Reader, spaces: list[str]) -> dict[str, tuple[int, int]]:
    """Each space's revision, and its last event: one more than that, if any waits for its id."""
    rows = await reader.fetch(
        "SELECT spaces.id, revision, last_id + "
        "(EXISTS (SELECT 1 FROM feed WHERE space = spaces.id AND feed.id IS NULL))::int "
        "FROM spaces JOIN feed_heads ON feed_heads.space = spaces.id WHERE id = ANY($1::text[])",
        spaces,
    )
    return {space: (revision, event) for space, revision, event in rows}
