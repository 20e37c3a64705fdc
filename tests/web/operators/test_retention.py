import pytest

from coedit_collab.rooms import retention
from coedit_collab.store import deleting
from coedit_collab.store.changes import Insert, Statement
from coedit_collab.store.tables import RECEIPTS
from tests.support.documents import ok
from tests.support.server import until

DAY_MS = 24 * 3600 * 1000
TABLES = ("events", "audit", "receipts")


async def counts(server):
    fetch = server.hub.database.fetch
    return {table: (await fetch(f"SELECT count(*) FROM {table}"))[0][0] for table in TABLES}


@pytest.mark.parametrize(
    ("table", "setting"),
    [
        ("events", {"event_retention_days": 2}),
        ("audit", {"audit_retention_days": 2}),
        ("receipts", {"idempotency_hours": 48}),
    ],
)
async def test_a_setting_deletes_the_old_rows_of_its_table_alone(
    start_server, either_store, monkeypatch, table, setting
):
    monkeypatch.setattr(deleting, "_ROWS_AT_ONCE", 2)
    server = await start_server(**either_store, **{"idempotency_hours": 100} | setting)
    doc = await server.create("text")
    for days in (0, 0, 0, 2, 1):  # each step ages all before it, so only the last is young enough
        ok(await doc.op("comment.add", {"Idempotency-Key": str(await counts(server))}, text="x"))
        aging = [Statement(f"UPDATE {name} SET at = at - $1", (days * DAY_MS,)) for name in TABLES]
        await server.hub.database.execute(aging, 30)
    before = await counts(server)

    await server.restart()

    async def swept():
        return await counts(server) == before | {table: 1}

    await until(swept)
    state = await doc.state()
    assert (state["markdown"], len(state["marks"])) == ("text", 5)
    assert ok(await doc.get("events/pending"))["cursor"] == state["eventCursor"]


async def test_sqlite_gives_the_space_of_deleted_rows_back(server):
    database = server.hub.database
    rows = [Insert(RECEIPTS, ("", n, "", "x" * 9999, 1)) for n in range(99)]
    await database.execute(rows, 30)
    full = (await database.fetch("PRAGMA page_count"))[0][0]
    await retention.sweep(database, retention.Retention(1, 1, 1))
    assert (await database.fetch("PRAGMA page_count"))[0][0] < full - 200
