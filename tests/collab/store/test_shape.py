"""What keeps the store easy to change: SQL in one place, whole codecs and a whole registry."""

import ast
import dataclasses
import json
import re

import pytest

from coedit_collab.store import codecs, tables
from coedit_collab.store.changes import Commit, Insert, Update
from coedit_collab.store.postgres.pool import _grouped
from coedit_engine.marks import Anchor, Applied, Author, Mark, Reply, Settlement, Trace
from coedit_engine.text.spans import Span
from tests.support.faults import sql
from tests.support.paths import ROOT

STORE = ROOT / "collab" / "coedit_collab" / "store"
SQL = re.compile(
    r"\b(SELECT |INSERT INTO|UPDATE .*SET|DELETE FROM|(CREATE|ALTER|DROP) (TABLE|INDEX)|PRAGMA "
    r"|WHERE |ORDER BY |BEGIN (IMMEDIATE|EXCLUSIVE))"
)
DRIVERS = {"sqlite3", "aiosqlite", "asyncpg"}


def talks_to_a_database(path):
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        match node:
            case ast.Constant(str(text)) if SQL.search(text):
                return True
            case ast.Call(ast.Attribute(ast.Name(driver), "connect")) if driver in DRIVERS:
                return True
    return False


def test_all_sql_is_inside_the_store():
    packages = (ROOT / name for name in ("engine", "collab", "web/coedit"))
    found = [p for package in packages for p in package.rglob("*.py") if talks_to_a_database(p)]
    assert STORE / "queries.py" in found
    assert [path for path in found if STORE not in path.parents] == []


def fields_of(record):
    return getattr(record, "_fields", None) or [each.name for each in dataclasses.fields(record)]


@pytest.mark.parametrize(
    "name", [name for name, value in vars(codecs).items() if isinstance(value, codecs.Codec)]
)
def test_a_codec_stores_every_field_of_its_record(name):
    codec = getattr(codecs, name)
    of_its_principal = {"via", "source", "ended", "handle", "rules"}
    elsewhere = {"AUDIT_ENTRY": {"cause"}, "LINK": of_its_principal}.get(name, set())
    assert set(codec.columns) == set(fields_of(codec.record)) - elsewhere


def test_a_mark_is_stored_as_release_1_stored_it_and_no_field_is_forgotten():
    ann = Author("Ann", "human", "link")
    replies, anchor = (Reply(ann, "Yes", 2),), Anchor(b"a", b"b")
    mark = Mark("id", "insert", ann, 1, "q", "s", replies=replies, anchor=anchor)
    stored = (
        '{"id":"id","kind":"insert","author":["Ann","human","link"],"created_at":1,"quote":"q",'
        '"source":"s","text":"","content":"","status":"pending","resolved":false,'
        '"replies":[[["Ann","human","link"],"Yes",2]],"anchor":["YQ==","Yg=="]}'
    )
    assert (codecs.encode_mark(mark), codecs.decode_mark(stored)) == (stored, mark)

    others = set(fields_of(Mark)) - json.loads(stored).keys()
    nested = {
        "context": ("a", "b"),
        "traces": (Trace("a", "s", "b"),),
        "replies": (Reply(ann, "Yes", 2, "id", 3),),
        "settled": Settlement(ann, 4, 5, True, "c"),
        "applied": Applied("s", "new", -1, "a", "b", True, 0, 0, 0, (Span(0, 1),), ("id",)),
        "own": ((1, 2, 3),),
        "also_by": ("Bo",),
        "handles": (("link", "ann"),),
    }
    full = dataclasses.replace(mark, **dict.fromkeys(others, 7) | nested)
    assert codecs.decode_mark(codecs.encode_mark(full)) == full != mark


async def test_the_registry_has_every_table_and_column_that_the_migrations_make(server):
    made = {}
    for (name,) in sql(server, "SELECT name FROM sqlite_master WHERE type = 'table'"):
        made[name] = {row[0] for row in sql(server, "SELECT name FROM pragma_table_info(?)", name)}
    del made["sqlite_sequence"]
    # FTS5's tables follow `index_parts` by triggers.
    made = {name: columns for name, columns in made.items() if not name.startswith("index_terms")}
    assert made == {table.name: set(table.columns) for table in (tables.META, *tables.TABLES)}


def test_postgres_takes_the_rows_of_many_documents_in_one_trip_for_each_table():
    def keys(*slugs):
        kinds = ((Insert, tables.LOG), (Update, tables.DOCUMENTS))
        return [kind(table, [slug]) for slug in slugs for kind, table in kinds]

    def trips(changes):
        return ["".join(row[0] for row in rows) for _, rows in _grouped(changes)]

    assert trips(keys(*"abc")) == ["abc", "abc"]
    between = Commit("x")
    between.drop_version("id")
    assert trips([*keys(*"ab"), *between.changes, *keys("c")]) == ["ab", "ab", "x", "c", "c"]
