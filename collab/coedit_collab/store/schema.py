"""The tables. Released migrations are never edited; a change is a new entry at the end."""

from collections.abc import Iterator

from coedit_collab.store.database import CannotOpen

META_TABLE = "CREATE TABLE IF NOT EXISTS meta (name TEXT PRIMARY KEY, value TEXT NOT NULL)"
READ_VERSION = "SELECT value FROM meta WHERE name = 'schema'"

_CHUNK = """slug TEXT NOT NULL, revision BIGINT NOT NULL, at BIGINT NOT NULL,
    data {bytes} NOT NULL, checksum BIGINT NOT NULL"""

# Rows of links, marks and authors carry the revision that last changed them, so a room catches
# up by reading what is newer than it.
_MIGRATIONS = (
    f"""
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
        at BIGINT NOT NULL, PRIMARY KEY (slug, id)) {{clustered}}
    """,
)

SCHEMA_VERSION = len(_MIGRATIONS)
SQLITE = {
    "bytes": "BLOB",
    "serial": "INTEGER PRIMARY KEY AUTOINCREMENT",
    "clustered": "WITHOUT ROWID",
}
POSTGRES = {"bytes": "BYTEA", "serial": "BIGSERIAL PRIMARY KEY", "clustered": ""}


def migrations(found_version: int, dialect: dict[str, str]) -> Iterator[str]:
    """The statements that bring a store up to date. Run them in one transaction."""
    if found_version > SCHEMA_VERSION:
        raise CannotOpen(
            f"The store has schema version {found_version}, and this coedit knows only up to "
            f"{SCHEMA_VERSION}. Upgrade coedit. Nothing was changed."
        )
    for migration in _MIGRATIONS[found_version:]:
        yield from migration.format(**dialect).split(";")
    if found_version < SCHEMA_VERSION:
        yield (
            f"INSERT INTO meta VALUES ('schema', '{SCHEMA_VERSION}') "
            "ON CONFLICT (name) DO UPDATE SET value = excluded.value"
        )
