"""Yjs awareness: cursors and names. It is bounded, and each entry belongs to one connection."""

import json
from typing import NamedTuple, NoReturn

from coedit_collab.records import Json
from coedit_engine.crdt.encoding import Malformed, read_bytes, read_uint, sized, uint

MAX_PRESENCE_BYTES = 4096
_MAX_PER_CONNECTION = 4
_MAX_ENTRIES = 5000
_MISSED_RENEWAL_SECONDS = 19  # stock clients renew their entry every 15 to 18 seconds
_EXPIRY_SECONDS = 35
_GONE = b"null"

# The owner of entries that arrive from other servers.
ELSEWHERE = "elsewhere"


class _Entry(NamedTuple):
    clock: int
    state: bytes
    owner: str
    link: str
    heard: float


class Presence:
    def __init__(self) -> None:
        # Departures stay for a while, so that a late echo cannot bring them back.
        self._entries: dict[int, _Entry] = {}
        self._owned: dict[str, set[int]] = {}
        self._changed: set[int] = set()

    def receive(
        self, owner: str, link: str, update: bytes, now: float, known: Json | None = None
    ) -> None:
        """Raises `Malformed`. Others' entries are ignored, as stock clients echo what they hear.

        `known` has the fields of `user` that the server vouches for, in place of what is claimed.
        """
        count, at = read_uint(update, 0)
        latest: dict[int, tuple[int, bytes]] = {}
        for _ in range(min(count, _MAX_ENTRIES)):
            client, at = read_uint(update, at)
            clock, at = read_uint(update, at)
            state, at = read_bytes(update, at)
            latest[client] = (clock, state)
        for client, (clock, state) in latest.items():
            entry = _Entry(clock, state, owner, link, now)
            if self._is_news(client, entry) and len(state) <= MAX_PRESENCE_BYTES:
                value = _decoded(client, clock, state)
                if value and owner != ELSEWHERE and _vouch(value, known):
                    entry = entry._replace(state=_encoded(value))
                    if len(entry.state) > MAX_PRESENCE_BYTES:
                        continue
                self._forget(client)
                self._entries[client] = entry
                self._owned.setdefault(owner, set()).add(client)
                self._changed.add(client)

    def _is_news(self, client: int, entry: _Entry) -> bool:
        clock, state, owner, link, now = entry
        known = self._entries.get(client)
        if known is not None and known.owner == owner:
            return clock > known.clock or (clock == known.clock and state == _GONE != known.state)
        if state == _GONE:
            return False
        if known is not None:
            # Its owner's network or server may have died unnoticed, and the client come back anew.
            free = known.state == _GONE or now - known.heard > _MISSED_RENEWAL_SECONDS
            moved_here = known.owner == ELSEWHERE and known.link == link
            if not (free or moved_here) or clock <= known.clock:
                return False
        if owner == ELSEWHERE:
            return len(self._entries) < _MAX_ENTRIES
        return len(self._owned.get(owner, ())) < _MAX_PER_CONNECTION

    def leave(self, owner: str, now: float) -> None:
        for client in self._owned.get(owner, ()):
            self._depart(client, now)

    def expire(self, now: float) -> None:
        for client, entry in list(self._entries.items()):
            if now - entry.heard > _EXPIRY_SECONDS:
                if entry.state == _GONE:
                    self._forget(client)
                else:
                    self._depart(client, now)

    def _depart(self, client: int, now: float) -> None:
        self._entries[client] = self._entries[client]._replace(state=_GONE, heard=now)
        self._changed.add(client)

    def _forget(self, client: int) -> None:
        if entry := self._entries.pop(client, None):
            self._changed.discard(client)
            self._owned[entry.owner].discard(client)
            if not self._owned[entry.owner]:
                del self._owned[entry.owner]

    def link_behind(self, client: int) -> str:
        return self._entries[client].link

    def count(self) -> int:
        return sum(entry.state != _GONE for entry in self._entries.values())

    def everyone(self) -> bytes:
        return self._encode([c for c, entry in self._entries.items() if entry.state != _GONE])

    def take_changes(self) -> tuple[bytes | None, bytes | None]:
        """An update with all that changed, and one with the part that changed on this server."""
        changed, self._changed = list(self._changed), set()
        local = [client for client in changed if self._entries[client].owner != ELSEWHERE]
        update = self._encode(changed) if changed else None
        if len(local) == len(changed):
            return update, update
        return update, self._encode(local) if local else None

    def _encode(self, clients: list[int]) -> bytes:
        entries = self._entries
        parts = (uint(c) + uint(entries[c].clock) + sized(entries[c].state) for c in clients)
        return uint(len(clients)) + b"".join(parts)


def _vouch(state: Json, known: Json | None) -> bool:
    """Whether it had to be changed. A `handle` in it is then always the server's word."""
    user = state.get("user")
    if not isinstance(user, dict) or not (known or "handle" in user):
        return False
    state["user"] = {name: user[name] for name in user if name != "handle"} | (known or {})
    return True


def _encoded(state: Json) -> bytes:
    try:
        return json.dumps(state, separators=(",", ":"), ensure_ascii=False, allow_nan=False).encode(
            errors="replace"
        )
    except (ValueError, RecursionError):  # such as 1e999
        raise Malformed("its presence is not JSON") from None


def _decoded(client: int, clock: int, state: bytes) -> Json | None:
    """One that would throw in other clients is `Malformed`."""
    try:
        value = _DECODER.decode(state.decode())
    except (ValueError, RecursionError):
        raise Malformed("its presence is not JSON") from None
    if max(client, clock) >= 2**53 or not (isinstance(value, dict) or state == _GONE):
        raise Malformed("its presence is not an object under a valid id")
    return value or None


def _refuse_constant(name: str) -> NoReturn:
    raise ValueError(name)


_DECODER = json.JSONDecoder(parse_constant=_refuse_constant)
