"""The release that is being frozen, and the text forms of what it stores."""

import json
import re
import sqlite3
import subprocess
from contextlib import closing

from tests.release.frozen import SETTINGS
from tests.support.server import ServerProcess

# The clock is set back and long waits are cut, so that the log is pruned.
_HURRIED = """import asyncio, time
now, sleep = time.time_ns, asyncio.sleep
time.time_ns = lambda: now() - {hours_ago} * 3600 * 10**9
asyncio.sleep = lambda seconds: sleep(seconds if seconds < 60 else 0.2)
from coedit.cli import main
main()"""


class Release:
    def __init__(self, checkout):
        self.python = str(checkout.resolve() / ".venv/bin/python")
        self.command = (self.python, "-P", "-m", "coedit")

    def serve(self, data, hours_ago=None, **settings):
        hurried = (self.python, "-Pc", _HURRIED.format(hours_ago=hours_ago))
        command = self.command if hours_ago is None else hurried
        return ServerProcess(data, command, **SETTINGS | settings)

    def run(self, *arguments, input=None):
        command = [*self.command, *map(str, arguments)]
        return subprocess.run(command, input=input, stdout=subprocess.PIPE, check=True).stdout


def write_json(path, value):
    path.write_text(json.dumps(value, indent=1, ensure_ascii=False) + "\n", "utf-8")


def dump_sqlite(data, path):
    with closing(sqlite3.connect(data / "coedit.db")) as connection:
        pragmas = [
            f"PRAGMA {name}={connection.execute(f'PRAGMA {name}').fetchone()[0]};"
            for name in ("auto_vacuum", "journal_mode", "user_version")
        ]
        path.write_bytes("\n".join([*pragmas, *connection.iterdump(), ""]).encode())


def dump_postgres(postgres, url, path):
    command = [postgres._programs / "pg_dump", url, "--inserts", "--no-owner", "--no-privileges"]
    dump = subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout
    # Its comments name the machine's build, and only psql knows its backslash commands.
    path.write_bytes(re.sub(rb"(?m)^(--.*|\\(un)?restrict .*|)\n", b"", dump))
