"""What servers hold in memory, for the admin page: their rooms and their recent log lines."""

import socket
from collections import deque
from collections.abc import Iterable
from contextlib import suppress
from heapq import nlargest
from itertools import islice
from typing import TYPE_CHECKING

from coedit.http.runtime import Runtime
from coedit.operators.search import holds, searchable, words_of
from coedit_collab.auth.credentials import new_id
from coedit_collab.clients.connection import Connection
from coedit_collab.document.views import iso_time
from coedit_collab.observe.listeners import Watcher
from coedit_collab.records import Json
from coedit_collab.rooms.room import Room
from coedit_engine.errors import StoreUnavailable

if TYPE_CHECKING:
    from coedit_collab.cluster.replicas import Replicas

_KINDS = {
    "access epoch bumped": "bump",
    "principal epoch bumped": "bump",
    "stale-epoch write dropped": "dropped",
    "connections evicted": "eviction",
    "access lost": "refusal",
    "session refused": "refusal",
    "sign-in refused": "refusal",
    "mutation refused": "refusal",
    "live authority unavailable": "refusal",
}
_LINES_KEPT = 2000  # of each kind, so that a flood of refusals pushes out no eviction
_LINES_SHOWN = 200
_ROOMS_SHOWN = 50
_CONNECTIONS_SHOWN = 200


class Overview(Watcher):
    def __init__(self, runtime: Runtime, replicas: "Replicas | None") -> None:
        self._runtime, self._hub = runtime, runtime.hub
        self._replicas = replicas
        self._name = f"{socket.gethostname()}/{new_id()[:4]}"
        self._lines: dict[str, deque[tuple[str, Json]]] = {}  # each with its searchable text
        if replicas is not None:
            replicas.inquiries.answer = self._report

    def logged(self, line: Json) -> None:
        if line.get("cause") != "created":
            kind = _KINDS.get(line["event"], "other")
            text = searchable(line.values())
            lines = self._lines.setdefault(kind, deque(maxlen=_LINES_KEPT))
            lines.append((text, line | {"kind": kind, "replica": self._name}))

    async def gather(self, question: Json) -> Json:
        """Of all replicas, since a proxy may send the page's next request to any."""
        reports, silent = [self._report(question)], 0
        if self._replicas is not None:
            with suppress(StoreUnavailable):
                others, silent = await self._replicas.ask_others(question)
                reports += others
        timeline = _newest(line for report in reports for line in report.pop("timeline"))
        reports.sort(key=lambda report: report["name"])
        return {"replicas": reports, "silentReplicas": silent, "timeline": timeline}

    def _report(self, question: Json) -> Json:
        slug, words = question["slug"], words_of(question["find"])
        rooms = [room for room in self._hub.rooms.values() if room.state or room.queue]
        shown = nlargest(_ROOMS_SHOWN, (r for r in rooms if slug in (None, r.slug)), key=_urgency)
        lines = (
            line
            for kind, kept in self._lines.items()
            if question["kind"] in (None, kind)
            for text, line in kept
            if slug in (None, line["slug"], line.get("account")) and holds(text, words)
        )
        return {
            "name": self._name,
            "draining": self._hub.draining,
            "writeFault": self._hub.database.write_fault,
            "outOfFiles": self._runtime.connection_usage() >= 1,
            "roomCount": len(rooms),
            "connectionCount": sum(len(room.audience.connections) for room in rooms),
            "rooms": [_room_view(room, detailed=slug is not None) for room in shown],
            "timeline": _newest(lines),
        }


def _newest(lines: Iterable[Json]) -> list[Json]:
    return nlargest(_LINES_SHOWN, lines, key=lambda line: line["timestamp"])


def _urgency(room: Room) -> tuple[bool, int]:
    return room.blocked or bool(room.state and room.state.damage), len(room.audience.connections)


def _room_view(room: Room, detailed: bool) -> Json:
    """It takes no turn at the room, so it answers while the room is stuck."""
    state, now = room.state, room.loop.time()
    connections = islice(room.audience.connections, _CONNECTIONS_SHOWN if detailed else 0)
    return {
        "slug": room.slug,
        "title": state and state.head.title,
        "accessEpoch": state and state.head.epoch,
        "revision": state and state.head.revision,
        "damage": state and state.damage and state.damage[0],
        "blocked": room.blocked,
        "holder": room.holder,
        "queued": len(room.queue),
        "queue": [
            {"action": write.action, "waitedMs": round((now - write.queued_at) * 1000)}
            for write in islice(room.queue, 5)
        ],
        "connectionCount": len(room.audience.connections),
        "connections": [_connection_view(connection) for connection in connections],
    }


def _connection_view(connection: Connection) -> Json:
    return {
        "id": connection.id,
        "actor": connection.author.by,
        "link": connection.author.link,
        "protocol": connection.protocol,
        "accessEpoch": connection.epoch,
        "mayWrite": connection.may_write,
        "unstoredUpdates": connection.unstored_updates,
        "openedAt": iso_time(connection.opened_at),
    }
