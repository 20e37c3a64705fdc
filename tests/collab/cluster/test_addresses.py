"""The addresses that people paste: libpq's parameters, and PgBouncer on the way."""

import asyncio
import re
import socket
import subprocess
from contextlib import asynccontextmanager, suppress
from urllib.parse import quote

import pytest

from coedit.server import CannotServe
from coedit_collab.store.postgres.bulk import reading_postgres
from tests.support.clients import Client
from tests.support.documents import ok
from tests.support.postgres import PASSWORD, free_port, query
from tests.support.server import until
from tests.web.operators.tools import OPERATOR, OPERATOR_TOKEN, program


@asynccontextmanager
async def pgbouncer(postgres, database, mode, more=""):
    """Gives the database's address through it."""
    port, folder = free_port(), postgres.folder
    (folder / "users").write_text(f'"coedit" "{PASSWORD}"\n')
    (folder / "pgbouncer.ini").write_text(
        f"[databases]\n* = host=127.0.0.1 port={postgres.port}\n"
        f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\n"
        f"auth_type = md5\nauth_file = {folder}/users\npool_mode = {mode}\n"
        f"default_pool_size = 50\n{more}"
    )

    def listens():
        with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
            return True

    command = [program("pgbouncer", "pgbouncer"), "-q", folder / "pgbouncer.ini"]
    with subprocess.Popen(command, **postgres.owner) as process:
        try:
            await until(listens)
            yield database.replace(f":{postgres.port}/", f":{port}/")
        finally:
            process.kill()


async def setting(server, name):
    return (await server.hub.database.fetch("SELECT current_setting($1)", name))[0][0]


async def test_two_replicas_and_a_backup_work_through_a_pooler_in_session_mode(
    postgres, database, start_server
):
    async with pgbouncer(postgres, database, "session") as pooled:
        address = f"{pooled}&options={quote('-c work_mem=5MB')}"
        a, b = [await start_server(database=address, operator_token=OPERATOR_TOKEN) for _ in "ab"]
        doc = await a.create("start")
        async with Client(doc) as here, Client(doc.on(b)) as there:
            comments = [doc.on(each).op("comment.add", text="x") for each in (a, b) * 10]
            for reply in await asyncio.gather(*comments):
                ok(reply)
            await here.type(" typed")
            await there.sees("start typed")
        assert len(ok(await a.http.get("/admin/overview", headers=OPERATOR))["replicas"]) == 2
        assert [await setting(a, name) for name in ("statement_timeout", "work_mem")] == [
            "10s",
            "5MB",
        ]
        async with reading_postgres(pooled) as whole:
            assert (await whole.fetch("SELECT count(*) FROM marks"))[0][0] == 20
        for server in (a, b):
            assert [line for line in server.logs() if line["level"] != "info"] == []
            await server.stop()


@pytest.mark.parametrize(
    ("mode", "more"),
    [("transaction", ""), ("transaction", "server_round_robin = 1"), ("statement", "")],
)
async def test_a_pooler_in_another_mode_is_refused_by_name(
    postgres, database, start_server, mode, more
):
    async with pgbouncer(postgres, database, mode, more) as pooled:
        busy = ["psql", pooled, "-XqAtc", "SELECT pg_sleep(0.2)"]  # so that it has many backends
        for process in [subprocess.Popen(busy, stdout=subprocess.DEVNULL) for _ in range(4)]:
            assert process.wait() == 0
        with pytest.raises(CannotServe, match=f"{mode} (pooling )?mode"):
            await start_server(database=pooled)
    assert await query(database, "SELECT to_regclass('meta')") == [(None,)]


async def test_the_parameters_that_people_paste_are_taken(database, start_server):
    await query(database, "CREATE SCHEMA IF NOT EXISTS elsewhere")
    pasted = (
        "connect_timeout=10&channel_binding=prefer&gssencmode=disable&keepalives=1"
        "&keepalives_idle=30&application_name=mine&client_encoding=UTF8&sslcompression=0"
        "&target_session_attrs=read-write&pgbouncer=true&work_mem=6MB"
        "&options=-csearch_path%3Delsewhere%20--lock-timeout%3D7s"
    )
    server = await start_server(database=f"{database}&{pasted}")
    await server.create("")
    assert [await setting(server, name) for name in ("work_mem", "lock_timeout")] == ["6MB", "7s"]
    assert await query(database, "SELECT count(*) FROM elsewhere.documents") == [(1,)]
    assert server.logs("store caveat") == []
    await server.stop()
    await query(database, "DROP SCHEMA elsewhere CASCADE")


async def test_channel_binding_that_cannot_be_had_is_said_out_loud(database, start_server):
    server = await start_server(database=f"{database}&channel_binding=require")
    await server.create("")
    assert "not enforced" in server.logs("store caveat")[0]["detail"]


@pytest.mark.parametrize(
    "pasted",
    ["connect_timeout=soon", "channel_binding=yes", "gssencmode=require", "schema=x", "work_mem=x"],
)
async def test_a_parameter_that_cannot_be_honoured_is_named(database, start_server, pasted):
    with pytest.raises(CannotServe, match=f"{pasted.partition('=')[0]}") as raised:
        await start_server(database=f"{database}&{pasted}")
    assert "database address" in str(raised.value)
    assert PASSWORD not in str(raised.value)


@pytest.mark.timeout(9)  # the default would wait for longer
async def test_connect_timeout_ends_the_wait_for_a_silent_host(start_server):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        address = f"postgresql://x@127.0.0.1:{silent.getsockname()[1]}/x?connect_timeout=1"
        with pytest.raises(CannotServe, match="no answer in time"):
            await start_server(database=address)


async def test_system_roots_never_fall_back_to_plain_text(database, start_server):
    with pytest.raises(CannotServe, match="cannot connect"):
        await start_server(database=re.sub("sslmode=.*", "sslrootcert=system", database))
