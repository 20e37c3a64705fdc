"""A real PostgreSQL on loopback, started for the tests and thrown away afterwards."""

import os
import pwd
import secrets
import shutil
import socket
import subprocess
import tempfile
from pathlib import Path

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
        self._owner = {}
        if os.geteuid() == 0:  # PostgreSQL refuses to run as root
            nobody = pwd.getpwnam("nobody")
            self._owner = {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}

    def __enter__(self):
        self.folder = Path(tempfile.mkdtemp(prefix="coedit-postgres-"))
        (self.folder / "password").write_text(PASSWORD)
        if self._owner:
            for path in (self.folder, self.folder / "password"):
                os.chown(path, self._owner["user"], self._owner["group"])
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
            command, cwd=self.folder, capture_output=True, text=True, **self._owner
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
        command = [self._programs / "psql", self.url(), "-Xqc", f"CREATE DATABASE {name} {options}"]
        subprocess.run(command, check=True)
        return self.url(name)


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
    return postgres.new_database()
