"""The schema, as the steps that make it. A released one is never edited: add one at the end."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import NamedTuple

from coedit_collab.records import Json
from coedit_collab.store.changes import Put, Statement
from coedit_collab.store.database import CannotOpen, Reader, Transaction
from coedit_collab.store.queries import read_setting
from coedit_collab.store.tables import (
    ATTACHMENTS,
    CONTENTS,
    META,
    OF_INDEX,
    OF_SPACES,
    OF_TEAMS,
    REVIEWS,
    SETTINGS,
    UPLOADS,
    Table,
)


class Migration(NamedTuple):
    """Its functions must not commit, and name their own columns: the codecs will move on."""

    sqlite: Callable[[Transaction], Awaitable[None]]
    postgres: Callable[[Transaction], Awaitable[None]]
    # If they rewrite rows, this does the same to each record of an older backup.
    record: Callable[[Json], Json] = lambda record: record
    # If all that they do is to add tables, these. A backup can then read a store from before.
    only_adds: tuple[Table, ...] = ()


_CHUNK = """slug TEXT NOT NULL, revision BIGINT NOT NULL, at BIGINT NOT NULL,
    data {bytes} NOT NULL, checksum BIGINT NOT NULL"""

# Rows of links, marks and authors carry the revision that last changed them, so a room catches
# up by reading what is newer than it.
_FIRST_TABLES = f"""
    CREATE TABLE documents (
        slug TEXT PRIMARY KEY, doc_id TEXT NOT NULL, title TEXT NOT NULL,
        share_state TEXT NOT NULL, run TEXT NOT NULL, epoch BIGINT NOT NULL,
        revision BIGINT NOT NULL, text_revision BIGINT NOT NULL, run_revision BIGINT NOT NULL,
        last_event BIGINT NOT NULL, created_at BIGINT NOT NULL, updated_at BIGINT NOT NULL,
        text_updated_at BIGINT NOT NULL, file_format TEXT NOT NULL, rules TEXT NOT NULL,
        editors TEXT NOT NULL);
    CREATE TABLE links (
        slug TEXT NOT NULL, revision BIGINT NOT NULL, id TEXT NOT NULL, token_hash TEXT NOT NULL,
        role TEXT NOT NULL, name TEXT, kind TEXT NOT NULL, created_at BIGINT NOT NULL,
        revoked INTEGER NOT NULL, PRIMARY KEY (slug, id));
    CREATE TABLE log ({_CHUNK}, PRIMARY KEY (slug, revision)) {{clustered}};
    CREATE TABLE snapshots ({_CHUNK}, PRIMARY KEY (slug, revision));
    CREATE TABLE projections ({_CHUNK}, PRIMARY KEY (slug));
    CREATE TABLE set_aside ({_CHUNK}, run TEXT NOT NULL, source TEXT NOT NULL);
    CREATE TABLE marks (
        slug TEXT NOT NULL, revision BIGINT NOT NULL, id TEXT NOT NULL, settled INTEGER NOT NULL,
        data TEXT NOT NULL, PRIMARY KEY (slug, id));
    CREATE INDEX marks_by_revision ON marks (slug, revision);
    CREATE TABLE authors (
        slug TEXT NOT NULL, revision BIGINT NOT NULL, client BIGINT NOT NULL,
        clock BIGINT NOT NULL, name TEXT NOT NULL, kind TEXT NOT NULL, link TEXT NOT NULL,
        PRIMARY KEY (slug, client, clock));
    CREATE TABLE versions (
        slug TEXT NOT NULL, id TEXT NOT NULL, name TEXT, revision BIGINT NOT NULL,
        at BIGINT NOT NULL, authors TEXT NOT NULL, data {{bytes}} NOT NULL,
        PRIMARY KEY (slug, id));
    CREATE TABLE events (
        slug TEXT NOT NULL, id BIGINT NOT NULL, type TEXT NOT NULL, data TEXT NOT NULL,
        actor TEXT NOT NULL, at BIGINT NOT NULL, acked_at BIGINT, acked_by TEXT,
        PRIMARY KEY (slug, id)) {{clustered}};
    CREATE TABLE audit (
        id {{serial}}, slug TEXT NOT NULL, at BIGINT NOT NULL, actor TEXT, link TEXT,
        action TEXT NOT NULL, target TEXT, outcome TEXT NOT NULL, code TEXT, run TEXT,
        epoch BIGINT);
    CREATE INDEX audit_by_document ON audit (slug, id);
    CREATE TABLE receipts (
        slug TEXT NOT NULL, id TEXT NOT NULL, digest TEXT NOT NULL, result TEXT NOT NULL,
        at BIGINT NOT NULL, PRIMARY KEY (slug, id)) {{clustered}}"""

_FILE_TABLES = """
    CREATE TABLE attachments (
        slug TEXT NOT NULL, path TEXT NOT NULL, sha256 TEXT NOT NULL, size BIGINT NOT NULL,
        author TEXT NOT NULL, at BIGINT NOT NULL, PRIMARY KEY (slug, path));
    CREATE INDEX attachments_by_content ON attachments (sha256);
    CREATE TABLE contents (
        sha256 TEXT NOT NULL, number INTEGER NOT NULL, data {bytes} NOT NULL,
        PRIMARY KEY (sha256, number));
    CREATE TABLE settings (
        slug TEXT NOT NULL, id TEXT NOT NULL, value TEXT NOT NULL, PRIMARY KEY (slug, id));
    CREATE TABLE uploads (
        slug TEXT NOT NULL, id TEXT NOT NULL, sha256 TEXT NOT NULL, at BIGINT NOT NULL,
        PRIMARY KEY (slug, id))"""

# Release 1 had reviews only as events, in its stores and its backups alike.
KEEP_REVIEWS = Statement(
    """INSERT INTO reviews (slug, id, type, data, actor, at)
    SELECT slug, id, type, data, actor, at FROM events
    WHERE type IN ('review.requested', 'review.finished') ON CONFLICT DO NOTHING"""
)
_REVIEW_TABLE = f"""
    CREATE TABLE reviews (
        slug TEXT NOT NULL, id BIGINT NOT NULL, type TEXT NOT NULL, data TEXT NOT NULL,
        actor TEXT NOT NULL, at BIGINT NOT NULL, PRIMARY KEY (slug, id));
    {KEEP_REVIEWS.sql}"""

_SPACE_TABLES = """
    CREATE TABLE spaces (
        id TEXT PRIMARY KEY, name TEXT NOT NULL, created_at BIGINT NOT NULL,
        updated_at BIGINT NOT NULL, deleted INTEGER NOT NULL, revision BIGINT NOT NULL,
        access BIGINT NOT NULL, last_event BIGINT NOT NULL);
    CREATE TABLE principals (
        id TEXT PRIMARY KEY, source TEXT NOT NULL, token_hash TEXT NOT NULL, name TEXT,
        kind TEXT NOT NULL, created_at BIGINT NOT NULL, made_by TEXT, epoch BIGINT NOT NULL,
        revoked INTEGER NOT NULL);
    CREATE TABLE members (
        space TEXT NOT NULL, principal TEXT NOT NULL, role TEXT NOT NULL,
        PRIMARY KEY (space, principal));
    CREATE TABLE sponsors (
        slug TEXT NOT NULL, id TEXT NOT NULL, principal TEXT NOT NULL, PRIMARY KEY (slug, id));
    CREATE TABLE entries (
        space TEXT NOT NULL, id TEXT NOT NULL, path TEXT NOT NULL, slug TEXT UNIQUE, sha256 TEXT,
        size BIGINT NOT NULL, author TEXT NOT NULL, at BIGINT NOT NULL, trash TEXT NOT NULL,
        erased INTEGER NOT NULL, folded TEXT {bytewise} NOT NULL, name TEXT NOT NULL,
        PRIMARY KEY (space, id), UNIQUE (space, trash, folded));
    CREATE INDEX entries_by_name ON entries (space, name);
    CREATE INDEX entries_by_content ON entries (sha256);
    CREATE INDEX entries_erased ON entries (erased) WHERE erased = 1;
    CREATE TABLE trash (
        space TEXT NOT NULL, id TEXT NOT NULL, path TEXT NOT NULL, kind TEXT NOT NULL, slug TEXT,
        author TEXT NOT NULL, at BIGINT NOT NULL, PRIMARY KEY (space, id));
    CREATE TABLE feed (
        arrival {serial}, space TEXT NOT NULL, id BIGINT, slug TEXT NOT NULL,
        event BIGINT NOT NULL, path TEXT, at BIGINT NOT NULL, UNIQUE (slug, event));
    CREATE INDEX feed_by_id ON feed (space, id, arrival);
    CREATE TABLE feed_heads (space TEXT PRIMARY KEY, last_id BIGINT NOT NULL)"""

_INDEX_TABLES = """
    CREATE TABLE index_documents (
        number {serial}, slug TEXT NOT NULL UNIQUE, space TEXT NOT NULL, path TEXT NOT NULL,
        run TEXT NOT NULL, revision BIGINT NOT NULL, stamp TEXT NOT NULL, layout TEXT NOT NULL);
    CREATE INDEX index_documents_by_space ON index_documents (space);
    CREATE TABLE index_parts (
        id {id} PRIMARY KEY, words {words} NOT NULL, links TEXT NOT NULL, data {bytes} NOT NULL,
        terms TEXT NOT NULL);
    CREATE INDEX pending_marks ON marks (slug) WHERE settled = 0"""
# FTS5 holds no copy of a row, so it must be given the same terms again to take them out.
_FTS5 = (
    "CREATE VIRTUAL TABLE index_terms USING fts5(terms, content = '', tokenize = 'ascii')",
    """CREATE TRIGGER index_part_added AFTER INSERT ON index_parts BEGIN
        INSERT INTO index_terms (rowid, terms)
        VALUES (new.id, new.words || replace(new.terms, ' ', ' ' || new.words)); END""",
    """CREATE TRIGGER index_part_dropped AFTER DELETE ON index_parts BEGIN
        INSERT INTO index_terms (index_terms, rowid, terms)
        VALUES ('delete', old.id, old.words || replace(old.terms, ' ', ' ' || old.words)); END""",
)

_CREDENTIAL_TABLES = """
    CREATE TABLE credentials (
        token_hash TEXT PRIMARY KEY, id TEXT NOT NULL UNIQUE, principal TEXT NOT NULL,
        kind TEXT NOT NULL, name TEXT, created_at BIGINT NOT NULL, expires_at BIGINT,
        ended INTEGER NOT NULL, scope TEXT, role TEXT, made_by TEXT);
    CREATE INDEX credentials_by_principal ON credentials (principal);
    CREATE INDEX credentials_by_expiry ON credentials (expires_at);
    CREATE TABLE grants (
        slug TEXT NOT NULL, principal TEXT NOT NULL, role TEXT NOT NULL,
        PRIMARY KEY (slug, principal));
    CREATE INDEX grants_by_principal ON grants (principal);
    CREATE TABLE removals (slug TEXT NOT NULL, id TEXT NOT NULL, PRIMARY KEY (slug, id));
    CREATE INDEX credentials_by_maker ON credentials (made_by);
    CREATE INDEX members_by_principal ON members (principal);
    CREATE INDEX sponsors_by_principal ON sponsors (principal)"""

_ACCOUNT_TABLES = """
    CREATE TABLE accounts (
        id TEXT PRIMARY KEY, handle TEXT NOT NULL UNIQUE, email TEXT, admin INTEGER NOT NULL,
        password_hash TEXT, rules TEXT NOT NULL, mail INTEGER NOT NULL,
        invitation_hash TEXT UNIQUE, invited_until BIGINT, signed_in_at BIGINT);
    CREATE TABLE identities (
        id TEXT PRIMARY KEY, issuer TEXT NOT NULL, subject TEXT NOT NULL, account TEXT NOT NULL,
        email TEXT NOT NULL, name TEXT, joined INTEGER NOT NULL, at BIGINT NOT NULL,
        UNIQUE (issuer, subject))"""

_STREAM_TABLE = """
    CREATE TABLE streams (
        slug TEXT NOT NULL, revision BIGINT NOT NULL, id TEXT NOT NULL, ended_at BIGINT NOT NULL,
        data TEXT NOT NULL, PRIMARY KEY (slug, id));
    CREATE INDEX streams_by_revision ON streams (slug, revision)"""
_NOTICE_TABLES = """
    CREATE TABLE notices (
        account TEXT NOT NULL, slug TEXT NOT NULL, event BIGINT NOT NULL, type TEXT NOT NULL,
        mark TEXT NOT NULL, reply TEXT NOT NULL, actor TEXT NOT NULL, actor_kind TEXT NOT NULL,
        text TEXT NOT NULL, at BIGINT NOT NULL, hops INTEGER NOT NULL, mail INTEGER NOT NULL,
        seen INTEGER NOT NULL, id BIGINT, PRIMARY KEY (slug, event, account));
    CREATE INDEX notices_by_id ON notices (account, id);
    CREATE INDEX notices_by_mark ON notices (slug, mark);
    CREATE INDEX notices_to_mail ON notices (account, at) WHERE mail > 0;
    CREATE TABLE inboxes (
        account TEXT PRIMARY KEY, last_id BIGINT NOT NULL, runner TEXT, taken BIGINT,
        taken_until BIGINT);
    CREATE TABLE webhooks (
        id TEXT PRIMARY KEY, slug TEXT NOT NULL, of_space INTEGER NOT NULL, url TEXT NOT NULL,
        types TEXT NOT NULL, format TEXT NOT NULL, made_by TEXT NOT NULL,
        created_at BIGINT NOT NULL, sent BIGINT NOT NULL, aside TEXT NOT NULL, aside_at BIGINT);
    CREATE INDEX webhooks_by_slug ON webhooks (slug);
    CREATE TABLE deliveries (
        id TEXT PRIMARY KEY, holder TEXT, due_at BIGINT NOT NULL, failures INTEGER NOT NULL,
        failing_since BIGINT, error TEXT)"""

_TEAM_TABLES = f"{_NOTICE_TABLES};{_ACCOUNT_TABLES};{_STREAM_TABLE};{_CREDENTIAL_TABLES}"


async def _create(tables: str, store: Transaction, **types: str) -> None:
    for sql in tables.format(**types).split(";"):
        await store.run(sql)


_SERIAL = "INTEGER PRIMARY KEY AUTOINCREMENT"


async def _spaces_on_sqlite(store: Transaction) -> None:
    await _create(_SPACE_TABLES, store, bytewise="", serial="INTEGER PRIMARY KEY")
    await _create(_INDEX_TABLES, store, serial=_SERIAL, id="INTEGER", words="TEXT", bytes="BLOB")
    for sql in _FTS5:
        await store.run(sql)


async def _spaces_on_postgres(store: Transaction) -> None:
    await _create(_SPACE_TABLES, store, bytewise='COLLATE "C"', serial="BIGSERIAL")
    serial = "BIGSERIAL PRIMARY KEY"
    await _create(_INDEX_TABLES, store, serial=serial, id="BIGINT", words="tsvector", bytes="BYTEA")
    # Each search reads the whole list of pending entries, so that is kept short.
    gin = "USING gin (words) WITH (gin_pending_list_limit = 256)"
    await store.run(f"CREATE INDEX index_terms ON index_parts {gin}")


# A store's version is the number of these that it has had.
MIGRATIONS = [
    Migration(
        partial(_create, _FIRST_TABLES, bytes="BLOB", serial=_SERIAL, clustered="WITHOUT ROWID"),
        partial(
            _create, _FIRST_TABLES, bytes="BYTEA", serial="BIGSERIAL PRIMARY KEY", clustered=""
        ),
    ),
    Migration(
        partial(_create, f"{_FILE_TABLES};{_REVIEW_TABLE}", bytes="BLOB"),
        partial(_create, f"{_FILE_TABLES};{_REVIEW_TABLE}", bytes="BYTEA"),
        only_adds=(ATTACHMENTS, CONTENTS, UPLOADS, REVIEWS, SETTINGS),
    ),
    Migration(_spaces_on_sqlite, _spaces_on_postgres, only_adds=(*OF_SPACES, *OF_INDEX)),
    Migration(partial(_create, _TEAM_TABLES), partial(_create, _TEAM_TABLES), only_adds=OF_TEAMS),
]


async def stored_version(reader: Reader) -> int:
    return int(await read_setting(reader, "schema") or 0)


async def migrate(store: Transaction) -> None:
    """The caller keeps other migrators out until it commits, so all of this lands once or never."""
    await store.run("CREATE TABLE IF NOT EXISTS meta (name TEXT PRIMARY KEY, value TEXT NOT NULL)")
    found = await stored_version(store)
    if found > len(MIGRATIONS):
        raise CannotOpen(
            f"The store has schema version {found}, and this coedit knows only up to "
            f"{len(MIGRATIONS)}. Upgrade coedit. Nothing was changed."
        )
    for version, migration in enumerate(MIGRATIONS[found:], found + 1):
        await (migration.sqlite if store.dialect == "sqlite" else migration.postgres)(store)
        await store.write([Put(META, ("schema", str(version)))])


async def missing_tables(reader: Reader) -> set[Table]:
    missed = MIGRATIONS[await stored_version(reader) :]
    return {table for migration in missed for table in migration.only_adds}


async def require_readable(reader: Reader) -> None:
    """For a reader that must not migrate, since an older release may be serving the store."""
    found = await stored_version(reader)
    if found > len(MIGRATIONS) or not all(each.only_adds for each in MIGRATIONS[found:]):
        raise CannotOpen(
            f"The store has schema version {found}, and this coedit reads {len(MIGRATIONS)}. "
            "Use the coedit that serves it."
        )
