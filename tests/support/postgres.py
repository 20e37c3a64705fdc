"""A real PostgreSQL on loopback, started for the tests and thrown away afterwards."""

import asyncio
import os
import pwd
import secrets
import shutil
import socket
import subprocess
import tempfile
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from urllib.parse import urlsplit

import asyncpg
import pytest

PASSWORD = "pw-kept-out-of-logs"


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def _programs():
    debian = Path("/usr/lib/postgresql").glob("*/bin/initdb")
    newest = max(debian, key=lambda path: float(path.parts[-3]), default=None)
    found = newest or shutil.which("initdb")
    if found is None:
        pytest.skip("No PostgreSQL: `apt install postgresql`, or put its `initdb` on PATH.")
    return Path(found).resolve().parent


class Postgres:
    """`with Postgres() as postgres`. After `stop`, `start` takes the same port."""

    def __init__(self):
        self._programs = _programs()
        self.port = free_port()
        self.owner = {}
        if os.geteuid() == 0:  # PostgreSQL refuses to run as root
            nobody = pwd.getpwnam("nobody")
            self.owner = {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}

    def __enter__(self):
        self.folder = Path(tempfile.mkdtemp(prefix="coedit-postgres-"))
        (self.folder / "password").write_text(PASSWORD)
        if self.owner:
            for path in (self.folder, self.folder / "password"):
                os.chown(path, self.owner["user"], self.owner["group"])
        options = "-U coedit -A md5 --pwfile password -E UTF8 --no-locale --no-sync"
        self._run("initdb", *options.split())
        with (self.folder / "data/postgresql.conf").open("a") as settings:
            settings.write(
                f"port = {self.port}\nlisten_addresses = '127.0.0.1'\n"
                "unix_socket_directories = ''\nshared_buffers = 32MB\n"
            )
        self.start()
        return self

    def __exit__(self, *error):
        self._run("pg_ctl", "stop", "-m", "immediate", check=False)
        shutil.rmtree(self.folder)

    def _run(self, program, *arguments, check=True):
        command = [self._programs / program, "-D", "data", *arguments]
        done = subprocess.run(
            command, cwd=self.folder, capture_output=True, text=True, **self.owner
        )
        assert not (check and done.returncode), done.stdout + done.stderr

    def start(self):
        self._run("pg_ctl", "start", "-l", "log")

    def stop(self, mode="fast"):
        """With "immediate" it is a crash, and the next start recovers from the log."""
        self._run("pg_ctl", "stop", "-m", mode)

    def url(self, name="postgres"):
        return f"postgresql://coedit:{PASSWORD}@127.0.0.1:{self.port}/{name}?sslmode=disable"

    def new_database(self, options=""):
        """The address of an empty one."""
        name = f"test_{secrets.token_hex(6)}"
        self.run_sql(self.url(), f"CREATE DATABASE {name} {options}")
        return self.url(name)

    @cached_property
    def reused_database(self):
        """Making and deleting a database's files takes longer than most tests do."""
        return self.new_database()

    def run_sql(self, url, script):
        subprocess.run([self._programs / "psql", url, "-Xqc", script], check=True)


class Relay:
    """`async with Relay(url) as relay`: a network on the way to the database, at `relay.url`."""

    def __init__(self, url):
        self.url = url
        self.down = False
        # Set to "request" or "answer", it loses that of the next commit of a document.
        self.loses = None
        self.on_loss = lambda: None
        self._port = urlsplit(url).port
        self._writers = []

    async def __aenter__(self):
        self._server = await asyncio.start_server(self._connect, "127.0.0.1", 0)
        port = self._server.sockets[0].getsockname()[1]
        self.url = self.url.replace(f":{self._port}/", f":{port}/")
        return self

    async def __aexit__(self, *error):
        self._server.close()
        self.go_down()

    def go_down(self):
        self.down = True
        while self._writers:
            self._writers.pop().close()

    async def _connect(self, from_client, to_client):
        if self.down:
            to_client.close()
            return
        from_database, to_database = await asyncio.open_connection("127.0.0.1", self._port)
        self._writers += [to_client, to_database]
        wrote_document, lost = False, None

        def passes_request(data):
            nonlocal wrote_document, lost
            wrote_document |= b"UPDATE documents" in data
            if self.loses and wrote_document and b"INSERT INTO last_commits" in data:
                lost, self.loses = self.loses, None
            return lost != "request"

        await asyncio.gather(
            self._carry(from_client, to_database, passes_request),
            self._carry(from_database, to_client, lambda data: lost != "answer"),
        )

    async def _carry(self, reader, writer, passes):
        with suppress(OSError):
            while data := await reader.read(65536):
                if not passes(data):
                    self.on_loss()
                    break
                writer.write(data)
        writer.close()


async def query(url, statement, *parameters):
    """Runs it as another program would."""
    connection = await asyncpg.connect(url)
    try:
        return [tuple(row) for row in await connection.fetch(statement, *parameters)]
    finally:
        await connection.close()


@pytest.fixture(scope="session")
def postgres():
    with Postgres() as running:
        yield running


@pytest.fixture
def database(postgres):
    """The address of an empty database, for the `database` setting."""
    postgres.run_sql(
        postgres.reused_database,
        "SET client_min_messages = error; DO $$ BEGIN "
        "PERFORM pg_terminate_backend(pid, 30000) FROM pg_stat_activity "
        "WHERE datname = current_database() AND pid <> pg_backend_pid(); END $$; "
        "DROP SCHEMA public CASCADE; CREATE SCHEMA public",
    )
    return postgres.reused_database
