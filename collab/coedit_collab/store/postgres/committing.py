"""The statements of a commit, be it one document's or many's."""

from collections.abc import Iterable, Sequence

from coedit_collab.store.changes import Change, Insert, RowChange, Statement, Update
from coedit_collab.store.codecs import Row
from coedit_collab.store.postgres.locks import milliseconds
from coedit_collab.store.postgres.pool import AUDITING, Session, as_arrays, unnest
from coedit_collab.store.tables import AUDIT, DOCUMENTS, LOG


def audited(changes: Sequence[Change]) -> set[str]:
    return {row.values[0] for row in changes if type(row) is Insert and row.table is AUDIT}


async def stage(session: Session, changes: Sequence[Change], timeout: float) -> None:
    if slugs := audited(changes):
        # A document's audit ids must appear in order, or a reader paging by id would skip one.
        await session.fetch(
            "SELECT set_config('lock_timeout', $3, true), pg_advisory_xact_lock($1, key) FROM "
            "(SELECT hashtext(unnest($2::text[])) AS key ORDER BY key) AS keys",
            AUDITING,
            list(slugs),
            milliseconds(timeout),
        )
    await session.write(changes)


async def commit(session: Session, afterwards: str = "") -> None:
    """After `StoreUnavailable` the connection has ended, and `last_commits` has the outcome."""
    session.commits += 1
    await session.run(
        f"INSERT INTO last_commits VALUES ({session.id}, {session.commits}, now()) "
        "ON CONFLICT (connection) DO UPDATE SET number = excluded.number, at = now(); "
        f"COMMIT{afterwards}"
    )


def joined(commits: Iterable[Sequence[Change]]) -> list[Change]:
    """The commits of different documents, with one statement for their log rows and heads."""
    changes: list[Change] = []
    log: list[Row] = []
    heads: list[Row] = []
    for each in commits:
        last = each[-1] if each else None
        if not (
            type(last) is Update
            and last.table is DOCUMENTS
            and all(isinstance(change, RowChange) for change in each)
        ):
            changes += each
            continue
        heads.append(last.values)
        for change in each[:-1]:
            if type(change) is Insert and change.table is LOG and not change.columns:
                log.append(change.values)
            else:
                changes.append(change)
    if heads:
        changes.append(_logging_and_moving(log, heads))
    return changes


_SETTINGS = ", ".join(f"{name} = new.{name}" for name in DOCUMENTS.columns[1:])


def _logging_and_moving(log: list[Row], heads: list[Row]) -> Statement:
    sql = (
        f"UPDATE documents SET {_SETTINGS} FROM {unnest(heads[0])} "
        f"AS new ({', '.join(DOCUMENTS.columns)}) "
        "WHERE documents.slug = new.slug AND documents.slug = ANY($1)"
    )
    if log:
        rows = f"SELECT * FROM {unnest(log[0], after=len(DOCUMENTS.columns))}"
        sql = f"WITH logged AS (INSERT INTO log ({', '.join(LOG.columns)}) {rows}) {sql}"
    return Statement(sql, [*as_arrays(heads), *as_arrays(log)])
