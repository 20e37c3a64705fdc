"""Large deletes go in small steps, and a deleted document leaves none of its words."""

import asyncio
import gzip
import json
from unittest.mock import AsyncMock

import pytest

from coedit.operators.backups import back_up
from coedit_collab.rooms import retention
from coedit_collab.store import deleting
from coedit_collab.store.changes import Statement
from coedit_collab.store.database import Busy
from coedit_engine.errors import StoreUnavailable
from tests.support.documents import ok, refused
from tests.support.server import until

ROWS = 20_000
TABLES = "documents log snapshots projections set_aside marks authors versions events receipts"


@pytest.fixture
async def server(start_server, either_store):
    server = await start_server(**either_store)
    yield server
    assert not server.logs("internal error")


async def count(server, table, slug):
    query = f"SELECT count(*) FROM {table} WHERE slug = $1"
    return (await server.hub.database.fetch(query, slug))[0][0]


async def add_rows(server, table, values, slug):
    last = ROWS + 99
    numbers = f"WITH RECURSIVE t (n) AS (SELECT 100 UNION SELECT n + 1 FROM t WHERE n < {last})"
    insert = f"{numbers} INSERT INTO {table} SELECT slug, n, {values} FROM t, snapshots "
    await server.hub.database.execute([Statement(f"{insert} WHERE slug = $1", (slug,))], 30)


async def counts_seen_by_a_writer(server, work, table, slug):
    """How many rows were left each time that a write to another document landed."""
    other, seen = await server.create("other"), set()
    task = asyncio.ensure_future(work)
    while not task.done():
        ok(await other.op("comment.add", text="meanwhile"))
        seen.add(await count(server, table, slug))
    await task
    return seen


async def test_others_write_between_the_steps_of_pruning(server):
    doc, database = await server.create("text"), server.hub.database
    await add_rows(server, "log", "1, substr(data, 1, 9), 0", doc.slug)
    await database.execute(
        [Statement("UPDATE snapshots SET revision = $1, at = 1", (ROWS + 90,))], 30
    )

    pruning = deleting.prune_log(database, 10**9)
    seen = await counts_seen_by_a_writer(server, pruning, "log", doc.slug)

    assert [left for left in seen if 9 < left < ROWS]
    assert await count(server, "log", doc.slug) == 9


async def test_others_write_between_the_steps_of_a_deletion(server):
    doc = await server.create("text")
    await add_rows(server, "events", "'comment.added', '{}', 'Ann', at, NULL, NULL", doc.slug)
    await server.hub.database.execute([Statement("UPDATE events SET id = -id", ())], 30)

    seen = await counts_seen_by_a_writer(server, doc.post("delete"), "events", doc.slug)

    assert [left for left in seen if 1 < left < ROWS]
    assert await count(server, "events", doc.slug) == 1


def test_a_step_is_bounded_in_bytes_and_in_documents():
    large = [("a", key, 200_000) for key in range(5)]
    assert list(deleting._steps(large)) == [[("a", 0, 1)], [("a", 2, 3)], [("a", 4, 4)]]
    assert [len(step) for step in deleting._steps([(slug, 1, 1) for slug in range(60)])] == [50, 10]


@pytest.mark.parametrize(("job", "function"), [("prune", "prune_log"), ("sweep", "sweep")])
@pytest.mark.parametrize(
    ("error", "event", "fault"),
    [
        (Busy(), "retention postponed", "the store is busy"),
        (StoreUnavailable("it is away"), "retention postponed", "it is away"),
        (TypeError(), "internal error", None),
    ],
)
async def test_a_job_that_fails_is_logged_and_tried_again(
    start_server, monkeypatch, job, function, error, event, fault
):
    work = AsyncMock(side_effect=[error, None])
    monkeypatch.setattr(retention, function, work)
    monkeypatch.setattr(retention, "_RETRY_SECONDS", 0)
    server = await start_server()
    await until(lambda: work.await_count == 2)
    assert [(line["job"], line.get("fault")) for line in server.logs(event)] == [(job, fault)]


async def written_all_over(server):
    doc = await server.create("# Secret heading\n", title="Secret")
    for method, path, body in (
        ("PUT", "title", {"title": "Secret title"}),
        ("POST", "versions", {"name": "Secret name"}),
        ("POST", "ops", {"type": "comment.add", "text": "Secret comment"}),
        ("PUT", "policy", {"rules": [{"id": "rule", "section": "Secret heading"}]}),
    ):
        ok(await doc.request(method, path, body, {"Idempotency-Key": path}))
    return doc


async def tables_that_tell(server, doc):
    found = set()
    for table in TABLES.split():
        rows = await server.hub.database.fetch(f"SELECT * FROM {table} WHERE slug = $1", doc.slug)
        if any("Secret" in str(value) or type(value) is bytes for row in rows for value in row):
            found.add(table)
    return found


async def test_a_deleted_document_leaves_none_of_its_words_and_its_neighbour_all(server):
    doc, neighbour = await written_all_over(server), await written_all_over(server)
    key = {"Idempotency-Key": "delete"}

    first = ok(await doc.post("delete", headers=key))

    assert await tables_that_tell(server, doc) == set()
    assert await tables_that_tell(server, neighbour) == {*TABLES.split()} - {"set_aside", "authors"}
    assert ok(await doc.post("delete", headers=key)) == first


async def test_an_erasure_that_was_cut_short_is_finished_later(server, monkeypatch):
    doc = await written_all_over(server)

    async def fail(database, slug):
        raise StoreUnavailable("it is away")

    with monkeypatch.context() as patch:
        patch.setattr(retention, "erase", fail)
        ok(await doc.post("delete"))
    assert [line["slug"] for line in server.logs("retention postponed")] == [doc.slug]
    assert await tables_that_tell(server, doc)

    await server.restart()

    async def erased():
        return not await tables_that_tell(server, doc)

    await until(erased)
    refused(await doc.get("versions"), 410, "GONE")


async def test_a_backup_holds_nothing_of_a_document_that_is_still_being_erased(
    server, monkeypatch, tmp_path
):
    doc, neighbour = await written_all_over(server), await written_all_over(server)
    monkeypatch.setattr(retention, "erase", AsyncMock())
    ok(await doc.post("delete"))

    await back_up(server.settings, tmp_path / "backup")

    lines = gzip.decompress((tmp_path / "backup").read_bytes()).decode().splitlines()
    assert {json.loads(line)["slug"] for line in lines if "Secret" in line} == {neighbour.slug}
    assert [line for line in lines if doc.slug in line and "document.deleted" in line]
