"""The bytes of files, in both stores: through backups, and beside whoever erases them."""

import asyncio
import gzip
import json
from random import Random

import asyncpg

from coedit_collab.records import Attachment, now_ms
from coedit_collab.store import contents
from coedit_collab.store.changes import Statement
from coedit_collab.store.listings import LARGEST, read_listing
from tests.release import frozen, test_stores
from tests.support.documents import ok
from tests.support.postgres import query
from tests.support.server import until
from tests.web.operators.test_backup_commands import coedit as command

coedit, empty = test_stores.coedit, test_stores.empty
DATA = Random(2).randbytes(600_000)


async def count(server, table):
    return (await server.hub.database.fetch(f"SELECT count(*) FROM {table}"))[0][0]


async def test_files_come_through_a_backup_and_damage_is_named(empty, start_server, tmp_path):
    server, backup = await start_server(**empty.settings), tmp_path / "backup"
    doc, twin, deleted = [await server.create("") for _ in range(3)]
    [path] = {ok(await each.upload("a.png", DATA))["path"] for each in (doc, twin)}
    ok(await deleted.upload("secret.png", b"secret"))
    largest = next(await read_listing(server.hub.database, LARGEST, None, None))
    assert type(largest["bytes"]) is int and largest["bytes"] > len(DATA)
    # As after a crash between the delete and its erasing
    mark = Statement(
        "UPDATE documents SET share_state = 'DELETED' WHERE slug = $1", (deleted.slug,)
    )
    await server.hub.database.execute([mark], 5)
    await coedit("backup", backup, *empty.flags)
    kinds = [
        json.loads(line).get("record") for line in gzip.decompress(backup.read_bytes()).splitlines()
    ]
    assert (kinds.count("attachment"), kinds.count("content")) == (2, 3)

    await server.hub.database.execute([Statement("DELETE FROM contents WHERE number = 1")], 5)
    said = (await asyncio.to_thread(command, ["check", *map(str, empty.flags)], 3)).stderr
    assert f"{twin.slug}: the bytes of the file '{path}' are damaged" in said

    await server.stop()
    await coedit("restore", backup, "--force", *empty.flags)
    await coedit("check", *empty.flags)
    await server.start()
    assert (await doc.get(f"attachments/{path}")).content == DATA
    ok(await doc.post("delete"))
    assert (await twin.get(f"attachments/{path}")).content == DATA
    ok(await twin.request("DELETE", f"attachments/{path}"))
    assert await count(server, "contents") == 0


async def test_a_backup_of_an_older_store_is_one_that_its_release_restores(tmp_path):
    frozen.load_sqlite(frozen.HERE / "v1/sqlite.sql", tmp_path / "data")
    await coedit("backup", tmp_path / "backup", "--data", tmp_path / "data")
    with gzip.open(tmp_path / "backup") as lines:
        assert json.loads(next(lines))["version"] == 1


async def test_what_a_killed_upload_left_is_erased_after_a_day(server):
    database, file = server.hub.database, Attachment("a", "hash", len(DATA), "", now_ms())
    await contents.stage(database, "slug", "id", file, DATA, 5)
    for hours, pieces in ((23, 3), (25, 0)):
        await contents.drop_abandoned(database, now_ms() + hours * 3600_000)
        await contents.erase_unused(database)
        assert await count(server, "contents") == pieces


async def test_an_upload_on_one_replica_survives_the_erasing_of_its_twin_on_another(
    database, start_server
):
    """The eraser has found the bytes unused, and is held before it deletes a piece."""
    a, b = [await start_server(database=database) for _ in range(2)]
    old, new = await a.create(""), await b.create("")
    path = f"attachments/{ok(await old.upload('a.png', DATA))['path']}"
    await query(database, HOLD_DELETES)
    holder = await asyncpg.connect(database)
    await holder.execute("SELECT pg_advisory_lock(7)")

    async def waiting(event):
        here = "SELECT 1 FROM pg_stat_activity WHERE datname = current_database()"
        return await query(database, f"{here} AND wait_event = '{event}'")

    erasing = asyncio.create_task(old.request("DELETE", path))
    await until(lambda: waiting("PgSleep"))
    upload = asyncio.create_task(new.upload("a.png", DATA))
    await until(lambda: upload.done() or waiting("transactionid"))
    await holder.close()
    ok(await erasing), ok(await upload)
    assert (await new.on(a).get(path)).content == DATA


# It waits after the statement has taken its snapshot, and before it has locked any row.
HOLD_DELETES = """
    DO $$ BEGIN
        CREATE FUNCTION hold() RETURNS trigger LANGUAGE plpgsql
            AS 'BEGIN
            WHILE NOT pg_try_advisory_xact_lock(7) LOOP PERFORM pg_sleep(0.01); END LOOP;
            RETURN NULL;
        END';
        CREATE TRIGGER hold BEFORE DELETE ON contents EXECUTE FUNCTION hold();
    END $$"""
