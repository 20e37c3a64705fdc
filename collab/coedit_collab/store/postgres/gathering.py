"""One read for all the rooms that ask the same `Frequent` queries at one moment."""

import asyncio
import re
from collections.abc import Sequence
from functools import cache

from coedit_collab.store.codecs import Row
from coedit_collab.store.database import BadStatement, Frequent, Query, Reader
from coedit_collab.store.postgres.pool import Pool, Session, as_arrays, unnest

_Statements = tuple[str, ...]
_Asked = list[tuple[Sequence[Query], "asyncio.Future[list[list[Row]]]"]]


class Gatherer(Reader):
    """Nobody joins a read that has begun, so no answer is older than its question."""

    def __init__(self, pool: Pool) -> None:
        self._pool = pool
        self._asked: dict[_Statements, _Asked] = {}
        self._tasks: set[asyncio.Task[None]] = set()

    async def read(self, queries: Sequence[Query]) -> list[list[Row]]:
        statements = tuple([sql for sql, _ in queries if type(sql) is Frequent])
        if len(statements) != len(queries):
            return await self._pool.read(queries)
        loop = asyncio.get_running_loop()
        if (asked := self._asked.get(statements)) is None:
            asked = self._asked[statements] = []
            task = loop.create_task(self._answer(statements, asked))
            self._tasks.add(task)
            task.add_done_callback(self._tasks.discard)
        answer: asyncio.Future[list[list[Row]]] = loop.create_future()
        asked.append((queries, answer))
        try:
            return await answer
        except BadStatement:  # the value that does not fit may be another's
            return await self._pool.read(queries)

    async def _answer(self, statements: _Statements, asked: _Asked) -> None:
        try:
            try:
                session = await self._pool.take()
            finally:
                del self._asked[statements]
            try:
                results = await _read_each(session, [queries for queries, _ in asked])
            finally:
                self._pool.give_back(session)
            for (_, answer), result in zip(asked, results, strict=True):
                if not answer.done():
                    answer.set_result(result)
        except Exception as error:
            for _, answer in asked:
                if not answer.done():
                    answer.set_exception(error)
        finally:
            for _, answer in asked:
                answer.cancel()


async def _read_each(session: Session, reads: list[Sequence[Query]]) -> list[list[list[Row]]]:
    if len(reads) == 1:
        return [await session.read_at_one_moment(reads[0])]
    queries = []
    for alike in zip(*reads, strict=True):
        sql, first = alike[0]
        arrays = as_arrays([parameters for _, parameters in alike])
        queries.append((_for_each(sql, unnest(first), len(first)), arrays))
    results: list[list[list[Row]]] = [[[] for _ in queries] for _ in reads]
    for at, rows in enumerate(await session.read_at_one_moment(queries)):
        for row in rows:
            results[row[0] - 1][at].append(row[1:])
    return results


@cache
def _for_each(sql: str, source: str, count: int) -> str:
    """`OFFSET 0` has it run once for each asker, by its own indexes and in its own order."""
    names = "".join(f"p{number + 1}, " for number in range(count))
    each = re.sub(r"\$(\d+)", r"asked.p\1", sql)
    return (
        f"SELECT asked.asker, answer.* FROM {source} WITH ORDINALITY AS asked ({names}asker), "
        f"LATERAL ({each} OFFSET 0) AS answer"
    )
