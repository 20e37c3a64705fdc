"""The y-websocket and Hocuspocus protocols. The second is the first with a name in front."""

from enum import Enum, IntEnum
from typing import Protocol

from coedit_engine.crdt.encoding import sized
from coedit_engine.errors import LiveAuthorityUnavailable, OutcomeUnknown, Refusal, StoreUnavailable

SYNC, AWARENESS, AUTH, QUERY_AWARENESS, SYNC_REPLY, STATELESS, CLOSE = 0, 1, 2, 3, 4, 5, 7
PART, RECEIPT = 100, 101  # our own, for a client that asks
# Ours too. It says where the connection's next edits come from, by a `Source`.
SOURCE = 102
STEP_1, STEP_2, UPDATE = 0, 1, 2
ACKNOWLEDGED = b"\x08\x01"
TOKEN_WANTED = b"\x02\x00"


class Source(IntEnum):
    TYPING = 0
    SAVE = 1  # of the document's file, by any program
    CHECKOUT = 2


class Closing(Enum):
    """Why a socket is closed. From 4400 on, the same token and state will not do again."""

    ACCESS_CHANGED = 4000, "access-changed"
    INTERNAL = 1011, "internal"
    RESTARTING = 1012, "restarting"
    LIVE_AUTHORITY_UNAVAILABLE = 1013, "live-authority-unavailable"
    STORE_UNAVAILABLE = 1013, "store-unavailable"
    TOO_SLOW = 1013, "too-slow"
    TOO_MANY_CONNECTIONS = 1013, "max_connections"
    TOO_MANY_OPEN_FILES = 1013, "max_open_files"
    RATE_LIMITED = 1013, "rate-limited"
    BAD_UPDATE = 4400, "bad-update"
    OLD_CLIENT = 4400, "client-too-old"
    UNAUTHORIZED = 4401, "unauthorized"
    PAUSED = 4403, "paused"
    READ_ONLY = 4403, "read-only"
    FORBIDDEN = 4403, "forbidden"
    NOT_FOUND = 4404, "not-found"
    SESSION_STALE = 4409, "session-stale"
    SESSION_EXPIRED = 4409, "session-expired"
    HISTORY_REPLACED = 4410, "history-replaced"
    TOO_LARGE = 4413, "too-large"
    PROJECTION_STALE = 4423, "projection-stale"

    def __init__(self, code: int, reason: str) -> None:
        self.code = code
        self.reason = reason
        self.final = code >= 4400


class Peer(Protocol):
    """A socket. Neither call waits: a peer that falls too far behind closes itself."""

    max_backlog_bytes: int

    def send(self, frame: bytes, times: int = 1) -> None: ...

    def close(self, closing: Closing) -> None: ...


def backlog_cost(frame: bytes, peer: Peer) -> int:
    """One large document on its way must not count as falling behind."""
    return min(len(frame) + 64, peer.max_backlog_bytes // 4)


def closing_for_failure(refusal: Refusal) -> Closing:
    """For a write or a read that the server could not carry out."""
    if isinstance(refusal, LiveAuthorityUnavailable):
        return Closing.LIVE_AUTHORITY_UNAVAILABLE
    if isinstance(refusal, StoreUnavailable | OutcomeUnknown):
        return Closing.STORE_UNAVAILABLE
    return Closing.INTERNAL


def sync_message(step: int, payload: bytes) -> bytes:
    return bytes((SYNC, step)) + sized(payload)


def awareness_message(update: bytes) -> bytes:
    return bytes((AWARENESS,)) + sized(update)


def stateless_message(text: str) -> bytes:
    return bytes((STATELESS,)) + sized(text.encode())


def authenticated_message(may_write: bool) -> bytes:
    return bytes((AUTH, 2)) + sized(b"read-write" if may_write else b"readonly")


def denied_message(reason: str) -> bytes:
    return bytes((AUTH, 1)) + sized(reason.encode())
