"""What the hub may count on from a store. Most tests run on SQLite and on PostgreSQL."""

import asyncio
import io
import sqlite3
import threading
from contextlib import asynccontextmanager, closing

import asyncpg
import pytest

from coedit.settings import Settings, choose_database
from coedit_collab.observe.journal import Journal
from coedit_collab.records import AuditEntry, Head, Link, Receipt
from coedit_collab.store import changes, queries
from coedit_collab.store.changes import Commit, Insert, Statement
from coedit_collab.store.chunks import make_chunk
from coedit_collab.store.database import Busy, CannotOpen, Conflict
from coedit_collab.store.deleting import prune_log
from coedit_collab.store.tables import MARKS, META
from coedit_engine.errors import Refusal, StoreUnavailable
from tests.support.documents import ok, refused

WAIT = 30
RECENT_MS = 3600 * 1000
REVISIONS = "SELECT revision FROM log WHERE slug = $1 ORDER BY revision"


@pytest.fixture(params=["sqlite", "postgres"])
def settings(request, tmp_path):
    if request.param == "sqlite":
        return Settings(data=tmp_path)
    return Settings(database=request.getfixturevalue("database"))


@asynccontextmanager
async def opened(settings):
    store = choose_database(settings)
    await store.open()
    try:
        yield store
    finally:
        await store.close()


@pytest.fixture
async def store(settings):
    async with opened(settings) as store:
        await create(store, "doc")
        yield store


def head(slug, **fields):
    return Head(slug, "id", "Title", 1, "{}", **fields)


async def create(store, slug):
    commit = Commit(slug)
    commit.insert_head(head(slug))
    await store.execute(commit.changes, WAIT)


def step(revision, slug="doc", data=b"update"):
    commit = Commit(slug)
    commit.update_head(head(slug, revision=revision))
    commit.append_log(make_chunk(revision, 1, data))
    return commit


async def write(store, commit, timeout=WAIT):
    lock = await store.lock(commit.slug, timeout)
    try:
        await lock.commit(commit.changes)
    finally:
        await lock.release()


async def revisions(store, slug="doc"):
    return [row[0] for row in await store.fetch(REVISIONS, slug)]


@asynccontextmanager
async def locked_by_another_program(settings):
    if settings.database is None:
        with closing(sqlite3.connect(settings.data / "coedit.db", timeout=WAIT)) as other:
            other.execute("BEGIN IMMEDIATE")
            yield
        return
    other = await asyncpg.connect(settings.database)
    try:
        await other.execute("BEGIN; LOCK TABLE documents IN EXCLUSIVE MODE")
        yield
    finally:
        await other.close()


async def test_what_was_committed_comes_back_exactly_after_reopening(settings):
    every_byte, name, large = bytes(range(256)) * 2000, "Zoë '$1' \\ 😀", 2**53
    link = Link("link", "hash", "editor", name, "human", large)
    receipt = Receipt("digest", {"text": "nul \0 and half a pair \ud83d"}, large)
    commit = step(large, data=every_byte)
    commit.put_link(large, link)
    commit.add_receipt("key", receipt)
    async with opened(settings) as store:
        await create(store, "doc")
        await write(store, commit)

    async with opened(settings) as store:
        stored = await queries.read_document(store, "doc")
        assert (stored.head, stored.links) == (head("doc", revision=large), [link])
        assert stored.log == [make_chunk(large, 1, every_byte)]
        assert await queries.read_receipt(store, "doc", "key") == receipt


async def test_a_commit_that_fails_leaves_nothing_and_spares_the_others(store):
    await create(store, "other")
    broken = step(1)
    broken.append_log(make_chunk(1, 1, b"again"))
    outcomes = await asyncio.gather(
        write(store, broken), write(store, step(1, "other")), return_exceptions=True
    )
    assert [type(outcome) for outcome in outcomes] == [Conflict, type(None)]
    assert (await revisions(store), await revisions(store, "other")) == ([], [1])
    assert (await queries.read_head(store, "doc")).revision == 0

    await write(store, step(1))
    assert await revisions(store) == [1]


async def test_a_taken_slug_is_a_conflict(store):
    with pytest.raises(Conflict):
        await create(store, "doc")
    await create(store, "free")


async def test_a_missing_document_differs_from_a_failed_read(store):
    with pytest.raises(queries.NoSuchDocument):
        await queries.read_document(store, "absent")
    await store.execute([Statement("DROP TABLE marks")], WAIT)
    with pytest.raises(StoreUnavailable, match="marks"):
        await queries.read_document(store, "doc")


async def test_a_held_lock_is_busy_and_reads_go_on(store, settings):
    async with locked_by_another_program(settings):
        with pytest.raises(Busy):
            await write(store, step(1), timeout=0.05)
        with pytest.raises(Busy):
            await store.execute(step(1).changes, 0.05)
        assert await revisions(store) == []
    await write(store, step(1))
    assert await revisions(store) == [1]


async def test_a_lock_released_without_a_commit_is_free_for_the_next(store):
    for _ in range(30):  # more than any pool holds
        lock = await store.lock("doc", WAIT)
        await lock.release()
        await lock.release()
    await write(store, step(1))
    assert await revisions(store) == [1]


async def test_the_queries_of_one_read_see_one_moment(store):
    async def write_many():
        for revision in range(1, 41):
            await write(store, step(revision))

    writing, seen = asyncio.create_task(write_many()), set()
    while not writing.done():
        stored = await queries.read_document(store, "doc")
        assert stored.head.revision == len(stored.log)
        seen.add(stored.head.revision)
    await writing
    assert len(seen) > 1


async def test_statements_act_in_their_order(store):
    commit = step(1)
    commit.erase_run()
    commit.append_log(make_chunk(2, 1, b""))
    for target in "abc":
        commit.add_audit(AuditEntry("doc", 1, "n\0l", None, "x", target, "applied", None, None, 0))
    await write(store, commit)
    assert await revisions(store) == [2]
    assert [row[0] for row in await store.fetch("SELECT target FROM audit ORDER BY id")] == [*"abc"]


async def test_pruning_keeps_the_last_old_snapshot_and_all_after_it(store):
    now = 10 * RECENT_MS
    for revision, at in enumerate((RECENT_MS, 2 * RECENT_MS, now), 1):
        commit = step(revision)
        commit.put_snapshot(make_chunk(revision, at, b"snapshot"))
        await write(store, commit)
    await prune_log(store, now)
    assert await revisions(store) == [3]
    snapshots = [(await queries.read_past(store, "doc", r, r))[0] for r in (1, 2)]
    assert [each is None for each in snapshots] == [True, False]


async def test_a_newer_schema_is_refused(settings):
    async with opened(settings) as store:
        await store.execute(
            [Statement("UPDATE meta SET value = '999' WHERE name = 'schema'")], WAIT
        )
    with pytest.raises(CannotOpen, match=r"schema version 999.*Upgrade coedit"):
        await choose_database(settings).open()


@pytest.mark.parametrize("besides", ["link", "mark", "event", "gap"])
async def test_the_short_way_to_catch_up_is_for_typing_alone(store, besides):
    await write(store, step(1))
    since, reached = head("doc"), head("doc", revision=1)
    whole = await queries.read_changes(store, since)
    # Tracking is turned on and off with an event, so the short way need not read it.
    assert await queries.read_typing(store, since, reached) == whole._replace(tracking=None)

    reached.revision = 3 if besides == "gap" else 2
    reached.last_event = int(besides == "event")
    commit = step(reached.revision)
    if besides == "link":
        commit.put_link(2, Link("link", "hash", "editor", None, "human", 1))
    if besides == "mark":
        commit.changes.append(Insert(MARKS, ("doc", 2, "mark", 0, "{}")))
    await write(store, commit)
    assert await queries.read_typing(store, since, reached) is None


@pytest.mark.parametrize(
    ("sql", "values"),
    [
        ("INSRT INTO meta VALUES ('a', 'b')", ()),
        ("UPDATE documents SET titel = 'a'", ()),
        ("UPDATE documents SET title = NULL", ()),
        ("UPDATE documents SET title = $1", ()),
        ("UPDATE documents SET title = $1", (["private words"],)),
        ("UPDATE documents SET epoch = $1", (2**64,)),
    ],
)
async def test_a_mistake_of_ours_is_no_outage_and_quotes_no_value(store, sql, values):
    with pytest.raises(Exception, match="Error: ") as raised:
        await store.execute([Statement(sql, values), Insert(META, ("a", "b"))], WAIT)
    assert not isinstance(raised.value, Refusal)
    assert "private" not in str(raised.value)
    await write(store, step(1))


async def test_a_bad_statement_in_a_write_is_internal(start_server, monkeypatch):
    server = await start_server()
    doc = await server.create("text")
    with monkeypatch.context() as patch:
        patch.setattr(changes, "_update", lambda table: "UPDATE documents SET titel = 1")
        refused(await doc.op("comment.add", text="x"), 500, "INTERNAL")
    assert "titel" in server.logs("internal error")[0]["exception"]
    ok(await doc.op("comment.add", text="x"))


async def test_an_audit_row_that_cannot_be_written_does_not_stop_the_rest(store):
    journal = Journal(store, log := io.StringIO())
    for at in (1, 2, 2**64, 3):
        journal.audit.add(AuditEntry("doc", at, None, None, "x", None, "refused", None, None, 0))
    await journal.audit.close()
    assert [row[0] for row in await store.fetch("SELECT at FROM audit ORDER BY id")] == [1, 2, 3]
    assert "audit rows lost" in log.getvalue()


@asynccontextmanager
async def readers_all_stuck(store, settings):
    if settings.database is None:
        free = threading.Event()

        class Stuck:
            def __conform__(self, protocol):
                return free.wait(WAIT)

        query = ("SELECT $1", Stuck())
    else:
        other = await asyncpg.connect(settings.database)
        await other.execute("BEGIN; LOCK TABLE versions")
        query = ("SELECT count(*) FROM versions",)
    reads = [asyncio.create_task(store.fetch(*query)) for _ in range(10)]
    await asyncio.sleep(0)
    try:
        yield
        assert not any(read.done() for read in reads)
    finally:
        free.set() if settings.database is None else await other.close()
        await asyncio.gather(*reads)


async def test_slow_reads_do_not_hold_up_those_that_a_write_waits_on(store, settings):
    async with readers_all_stuck(store, settings):
        lock = await store.lock("doc", WAIT)
        try:
            assert (await queries.read_head(lock, "doc")).slug == "doc"
        finally:
            await lock.release()
        assert (await queries.read_head(store.prompt, "doc")).slug == "doc"


@pytest.mark.parametrize(
    ("change", "on_the_loop"),
    [
        (Insert(META, ("a", "short")), True),
        (Insert(META, ("a", "x" * 10**6)), False),
        (Insert(META, ("a", b"x" * 10**6)), False),
        (Statement("UPDATE events SET acked_by = $1", ("any number of rows",)), False),
    ],
    ids=["short", "long text", "long bytes", "many rows"],
)
async def test_sqlite_writes_only_short_rows_on_the_event_loop(tmp_path, change, on_the_loop):
    async with opened(Settings(data=tmp_path)) as sqlite:
        threads = {}
        sqlite._writer.set_trace_callback(
            lambda ran: threads.setdefault(ran[:6], threading.current_thread())
        )
        await sqlite.execute([change], WAIT)
    assert (threads[change.sql[:6]] is threading.current_thread()) == on_the_loop


async def test_sqlite_syncs_through_the_drives_cache(tmp_path):
    async with opened(Settings(data=tmp_path)) as sqlite:
        assert sqlite._writer.execute("PRAGMA fullfsync").fetchall() == [(1,)]


@pytest.mark.parametrize("settings", ["sqlite"], indirect=True)  # PostgreSQL connects again
async def test_a_write_that_outlives_the_store_is_an_outage_and_no_mistake_of_ours(settings):
    async with opened(settings) as store:
        await create(store, "doc")
    with pytest.raises(StoreUnavailable):
        await create(store, "late")
