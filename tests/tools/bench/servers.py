"""The servers under test. Each measurement gets new processes and an empty store."""

import os
import socket
import subprocess
import sys
import time
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

import httpx
import psutil

from tests.tools.bench.team import SETTINGS, Team
from tests.web.sockets.interop.node import NODE

HOST = "127.0.0.1"
NODE_FOLDER = Path(__file__).parent / "node"
_COEDIT = (sys.executable, "-m", "coedit", "serve")


class Failed(Exception):
    """A server did not do the work, so it gets no figure."""


@dataclass(frozen=True)
class Kind:
    title: str
    command: tuple
    hocuspocus: bool = False  # the protocol; otherwise y-websocket's
    durable: bool = True
    replay_seconds: int = 90  # past this, the rest of the trace is left out
    replicas: int = 1
    postgres: bool = False

    @property
    def is_coedit(self):
        return self.command[1:] == _COEDIT[1:]


KINDS = {
    "coedit": Kind("coedit", _COEDIT, hocuspocus=True),
    "hocuspocus": Kind("Hocuspocus", (NODE, NODE_FOLDER / "hocuspocus.js"), hocuspocus=True),
    "coedit-y": Kind("coedit, y-websocket protocol", _COEDIT),
    "y-websocket": Kind(
        "y-websocket",
        (NODE, NODE_FOLDER / "node_modules/@y/websocket-server/src/server.js"),
        durable=False,
    ),
    "pycrdt": Kind(
        "pycrdt-websocket",
        (sys.executable, Path(__file__).with_name("pycrdt_server.py")),
        replay_seconds=10,
    ),
    "postgres-1": Kind("coedit, PostgreSQL", _COEDIT, hocuspocus=True, postgres=True),
    "postgres-2": Kind("coedit, 2 replicas", _COEDIT, hocuspocus=True, postgres=True, replicas=2),
}
OTHER = "other-"  # in front of a kind's name: the same kind, run from another checkout


def add_other_checkout(python):
    for name, kind in list(KINDS.items()):
        if kind.is_coedit and not name.startswith(OTHER):
            title, command = f"{kind.title} (other checkout)", (python, *_COEDIT[1:])
            KINDS[OTHER + name] = replace(kind, title=title, command=command)


class Server:
    def __init__(self, kind, folder, postgres=None, as_team=False):
        self.kind = kind
        self.team = None
        self._as_team = as_team and kind.is_coedit
        self.processes = []
        self.log = folder / "server.log"
        self.folder = folder
        self._postgres = postgres
        self._database = postgres.new_database() if postgres else ""
        self.ports = _free_ports(kind.replicas)
        url = f"http://{HOST}:{self.ports[0]}"
        self._http = httpx.Client(
            base_url=url, headers={"Origin": url}, timeout=60, trust_env=False, verify=False
        )

    def start(self):
        began = time.perf_counter()
        self.processes = []
        for port in self.ports:
            self._start_on(port)
        self.start_ms = (time.perf_counter() - began) * 1000 / len(self.ports)
        if self._as_team and self.team is None:
            self.team = Team(self.request)
            self._http.cookies.clear()

    def _start_on(self, port):
        env = {name: value for name, value in os.environ.items() if not name.startswith("COEDIT_")}
        env |= {"HOST": HOST, "PORT": str(port), "COEDIT_PORT": str(port)}
        env |= {"COEDIT_DATABASE": self._database, "NODE_ENV": "production"}
        env |= SETTINGS if self._as_team else {}
        with self.log.open("a") as output:
            process = psutil.Popen(
                self.kind.command, cwd=self.folder, env=env, stdout=output, stderr=output
            )
        self.processes.append(process)
        deadline = time.monotonic() + 60
        while process.poll() is None and time.monotonic() < deadline:
            with suppress(ConnectionError), socket.create_connection((HOST, port)):
                return
            time.sleep(0.005)
        raise Failed(f"it did not start: {self.log.read_text()[-1000:]}")

    def stop(self):
        for process in self.processes:
            process.terminate()
        for process in self.processes:
            with suppress(subprocess.TimeoutExpired, psutil.TimeoutExpired):
                process.wait(10)
        self.kill()

    def kill(self):
        for process in self.processes:
            if process.poll() is None:
                process.kill()
                process.wait()

    def close(self):
        self.kill()
        self._http.close()

    def cpu_seconds(self):
        """PostgreSQL's are included."""
        processes = list(self.processes)
        if self._postgres:
            pid = (self._postgres.folder / "data/postmaster.pid").read_text().split()[0]
            postmaster = psutil.Process(int(pid))
            processes += [postmaster, *postmaster.children()]
        return sum(map(_cpu_seconds, processes))

    def resident_mb(self):
        return sum(process.memory_info().rss for process in self.processes) / 1e6

    def check_log(self):
        if self.kind.is_coedit and "internal error" in self.log.read_text():
            raise Failed("it logged an internal error")

    def request(self, method, path, body=None, headers=None):
        response = self._http.request(method, path, json=body, headers=headers)
        if response.status_code != 200:
            raise Failed(f"a request was answered {response.status_code}: {response.text[:300]}")
        return response.json()

    def create(self, markdown=""):
        """A coedit document's slug and an editor's token."""
        if self.team:
            return self.team.add_document(markdown), self.team.tokens[0]
        created = self.request("POST", "/documents", {"markdown": markdown})
        return created["slug"], created["accessToken"]

    def empty_rooms(self, count):
        if self.kind.is_coedit:
            return [self.room(*self.create()) for _ in range(count)]
        return [self.room(f"room-{number}", "unchecked") for number in range(count)]

    def room(self, name, token):
        """A document as the generator needs it. A team's people take its seats in turn."""
        tokens = self.team.tokens if self.team else [token]
        urls = [f"ws://{HOST}:{port}/sync" for port in self.ports]
        if self.kind.hocuspocus:
            return {"name": name, "urls": urls, "tokens": tokens}
        return {"name": name, "urls": [f"{u}/{name}?token={t}" for t in tokens for u in urls]}


def _cpu_seconds(process):
    """Its own, and those of its children that have ended."""
    try:
        return sum(process.cpu_times()[:4])
    except psutil.NoSuchProcess:
        return 0


def _free_ports(count):
    listeners = [socket.create_server((HOST, 0)) for _ in range(count)]
    ports = [listener.getsockname()[1] for listener in listeners]
    for listener in listeners:
        listener.close()
    return ports
