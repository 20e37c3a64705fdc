"""On PostgreSQL, documents share a transaction, and none of them pays for another's trouble."""

import asyncio
from contextlib import AsyncExitStack, asynccontextmanager

import asyncpg
import pytest

from coedit_collab.records import AuditEntry, Head
from coedit_collab.store import queries
from coedit_collab.store.changes import Commit, Statement
from coedit_collab.store.chunks import make_chunk
from coedit_collab.store.database import BadStatement, Busy, Conflict
from coedit_collab.store.postgres import rounds
from coedit_collab.store.postgres.database import PostgresDatabase
from coedit_collab.store.postgres.pool import ACTING, AUDITING, WRITING, Session
from coedit_engine.errors import OutcomeUnknown, StoreUnavailable
from tests.support.postgres import Relay, query
from tests.support.server import until

WAIT = 30
SLUGS = [*"abcdefghijklmnop"]


def head(slug, revision=0):
    return Head(slug, "id", f"Title\0{slug}", 1, "{}", revision=revision)


def key(slug, revision=1):
    commit = Commit(slug)
    commit.append_log(make_chunk(revision, 1, slug.encode()))
    commit.update_head(head(slug, revision))
    return commit.changes


@asynccontextmanager
async def opened(url):
    store = PostgresDatabase(url, WAIT)
    await store.open()
    try:
        yield store
    finally:
        await store.close()


@pytest.fixture
async def relay(database):
    async with Relay(database) as relay:
        yield relay


@pytest.fixture
async def store(relay):
    async with opened(relay.url) as store:
        for slug in SLUGS:
            commit = Commit(slug)
            commit.insert_head(head(slug))
            await store.execute(commit.changes, WAIT)
        yield store


@pytest.fixture
async def program(database):
    """Another one, in a transaction."""
    connection = await asyncpg.connect(database)
    await connection.execute("BEGIN")
    yield connection
    await connection.close()


async def shares(store, slugs, principals=None):
    """All in one round."""
    joining = (store._rounds.join(slug, (principals or {}).get(slug, ())) for slug in slugs)
    return dict(zip(slugs, await asyncio.gather(*joining), strict=True))


async def outcomes(locks, **others):
    """The kind of each failure, by slug."""
    results = await asyncio.gather(
        *(lock.commit(others.get(slug) or key(slug)) for slug, lock in locks.items()),
        return_exceptions=True,
    )
    return {slug: type(each) for slug, each in zip(locks, results, strict=True) if each}


async def type_in(store, slug, timeout=WAIT):
    lock = await store.lock(slug, timeout, True)
    try:
        await lock.commit(key(slug, lock.head.revision + 1))
    finally:
        await lock.release()


async def stored(database):
    """The documents that have both their key and their new head."""
    logged = await query(database, "SELECT slug, data FROM log ORDER BY slug")
    moved = await query(database, "SELECT slug FROM documents WHERE revision > 0 ORDER BY slug")
    assert logged == [(slug, slug.encode()) for (slug,) in moved]
    return [slug for (slug,) in moved]


async def all_let_go(store):
    held = f"SELECT 1 FROM pg_locks WHERE classid IN ({WRITING}, {ACTING})"

    async def is_free():
        return not await store.fetch(held)

    await until(is_free)


@pytest.fixture
def statements(monkeypatch):
    sent, call = [], Session._call
    monkeypatch.setattr(Session, "_call", lambda self: sent.append(self) or call(self))
    return sent


async def test_ready_documents_share_one_transaction_of_four_trips(store, database, statements):
    locks = await shares(store, SLUGS, {"a": ["ann"], "b": ["ann", "bo"]})
    session = locks["a"]._round._session
    assert [lock.head.slug for lock in locks.values()] == SLUGS
    await locks.pop("p").release()
    before = len(statements)
    assert await outcomes(locks) == {}
    assert statements[before:] == [session] * 2  # after one to begin, and one to lock
    assert await stored(database) == SLUGS[:-1]
    assert len(await query(database, "SELECT DISTINCT xmin::text FROM log")) == 1
    assert (await queries.read_head(store, "b")).title == "Title\ufffdb"
    await all_let_go(store)


async def test_a_lone_typist_waits_for_no_round(store, monkeypatch):
    monkeypatch.setattr(rounds, "_PACE_SECONDS", 3600)
    await (await shares(store, "a"))["a"].release()  # a round that it had to itself
    await all_let_go(store)
    for _ in range(3):
        await asyncio.wait_for(type_in(store, "a"), WAIT)
    second = asyncio.create_task(type_in(store, "b"))
    await until(lambda: store._rounds._waiting)
    second.cancel()


async def test_locked_documents_hold_up_no_other_and_go_on_when_free(store, database, program):
    stuck, free = SLUGS[:12], SLUGS[12:]  # more than there are connections
    await program.execute("SELECT 1 FROM documents WHERE slug = ANY($1) FOR UPDATE", stuck)
    waiting = [asyncio.create_task(type_in(store, slug)) for slug in stuck]
    await asyncio.gather(*(type_in(store, slug) for slug in free))
    assert await stored(database) == free
    with pytest.raises(Busy):
        await type_in(store, "a", timeout=0.05)

    await program.execute("COMMIT")
    await asyncio.gather(*waiting)
    assert await stored(database) == SLUGS
    await all_let_go(store)


async def test_a_failing_document_fails_alone(store, database):
    locks = await shares(store, SLUGS)
    failing = {
        "b": [key("b")[0], *key("b")],
        "g": [*key("g"), Statement("SELECT 1 / 0")],
        "h": key("h", revision=2**70),
    }
    failures = await outcomes(locks, **failing)
    assert failures == {"b": Conflict, "g": BadStatement, "h": BadStatement}
    assert await stored(database) == [slug for slug in SLUGS if slug not in failing]
    await all_let_go(store)


async def test_a_commit_that_waits_for_a_lock_holds_up_no_other(store, database, program):
    locks = await shares(store, "abc")
    await program.execute(f"SELECT pg_advisory_xact_lock({AUDITING}, hashtext('a'))")
    audited = Commit("a")
    audited.add_audit(AuditEntry("a", 1, None, None, "edit", None, "ok", None, None, None))
    waiting = asyncio.create_task(locks.pop("a").commit([*audited.changes, *key("a")]))
    for slug, lock in locks.items():
        await lock.commit(key(slug))
    assert await stored(database) == ["b", "c"]
    await program.execute("COMMIT")
    await waiting
    assert await stored(database) == ["a", "b", "c"]


async def test_a_slow_document_holds_up_no_other_and_keeps_its_locks(store, database):
    locks = await shares(store, "ab", {"a": ["ann", "both"], "b": ["bo", "both"]})
    async with opened(database) as replica, AsyncExitStack() as exits:
        next_in_line = asyncio.create_task(replica.lock("a", WAIT))
        await until(lambda: store.fetch("SELECT 1 FROM pg_locks WHERE NOT granted"))
        await locks["b"].commit(key("b"))
        await type_in(replica, "b")

        replica._lease_seconds = 0.05
        for principal in ("ann", "both"):
            removal = await replica.lock_space("space", WAIT)
            with pytest.raises(Busy):
                await removal.keep_out([principal])
            await removal.release()
        removal = await replica.lock_space("space", WAIT)
        exits.push_async_callback(removal.release)
        await removal.keep_out(["bo"])

        assert not next_in_line.done()
        await locks["a"].commit(key("a"))
        lock = await next_in_line
        exits.push_async_callback(lock.release)
        assert lock.head.revision == 1
    await all_let_go(store)


async def test_a_slow_document_is_refused_if_a_program_wrote_between_two_commits(
    store, database, program
):
    locks = await shares(store, "abc")
    writing = asyncio.create_task(
        program.execute("UPDATE documents SET epoch = 1 WHERE slug = 'a'")
    )
    await until(lambda: store.fetch("SELECT 1 FROM pg_locks WHERE NOT granted"))
    take_rows_again = rounds._Round._take_rows_again

    async def after_the_program(self):
        await writing
        await program.execute("COMMIT")
        await take_rows_again(self)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(rounds._Round, "_take_rows_again", after_the_program)
        await locks.pop("b").commit(key("b"))
        assert await outcomes(locks) == {"a": Busy}
    assert await stored(database) == ["b", "c"]


async def test_a_removal_keeps_only_its_principals_documents_out_of_a_round(store):
    removal = await store.lock_space("space", WAIT)
    await removal.keep_out(["ann"])
    locks = await shares(store, "abc", {"a": ["ann", "bo"], "b": ["bo"]})
    assert locks.pop("a") is None
    anns = asyncio.create_task(store.lock("a", WAIT, True, ["ann", "bo"]))
    assert await outcomes(locks) == {}
    await until(lambda: store.fetch("SELECT 1 FROM pg_locks WHERE NOT granted"))
    assert not anns.done()
    await removal.release()
    assert await outcomes({"a": await anns}) == {}
    await all_let_go(store)


@pytest.mark.parametrize("lost", ["request", "answer"])
@pytest.mark.parametrize("reachable", [True, False])
async def test_all_in_a_commit_in_doubt_are_told_the_truth(store, database, relay, lost, reachable):
    locks = await shares(store, "abc")
    slow = locks.pop("c")
    relay.loses = lost
    if not reachable:
        store._idle_seconds = store._lease_seconds = 0.2
        relay.on_loss = relay.go_down
    told = {"request": StoreUnavailable, "answer": None}[lost] if reachable else OutcomeUnknown
    assert await outcomes(locks) == (dict.fromkeys("ab", told) if told else {})
    assert await outcomes({"c": slow}) == {"c": StoreUnavailable}  # its commit was never sent
    assert await stored(database) == {"request": [], "answer": ["a", "b"]}[lost]
    relay.down = False
    await all_let_go(store)


async def test_one_who_stops_waiting_leaves_no_lock(store):
    asking = [asyncio.create_task(store.lock(slug, WAIT, True)) for slug in "abc"]
    await asyncio.sleep(0)
    asking.pop().cancel()
    for lock in await asyncio.gather(*asking):
        await lock.release()
    await all_let_go(store)


async def test_rooms_that_follow_share_each_read_and_get_their_own_rows(store, statements):
    for slug in "aaab":
        await type_in(store, slug)
    await queries.read_head(store.prompt, "a")
    statements.clear()
    *heads, absent = await asyncio.gather(
        *(queries.read_head(store.prompt, slug) for slug in "baz"), return_exceptions=True
    )
    typed = await asyncio.gather(
        *(queries.read_typing(store.prompt, head(each.slug), each) for each in heads)
    )
    assert len(statements) == 2
    assert type(absent) is queries.NoSuchDocument
    assert [[(row.revision, row.data) for row in each.log] for each in typed] == [
        [(1, b"b")],
        [(1, b"a"), (2, b"a"), (3, b"a")],
    ]

    sinces = head("a", 1), head("b"), head("c")
    apart = [await queries.read_changes(store, since) for since in sinces]
    statements.clear()
    together = await asyncio.gather(*(queries.read_changes(store.prompt, each) for each in sinces))
    assert (together, len(statements)) == (apart, 9)

    good, bad = await asyncio.gather(
        *(queries.read_head(store.prompt, slug) for slug in ("a", "\ud800")), return_exceptions=True
    )
    assert (good.revision, type(bad)) == (3, BadStatement)
