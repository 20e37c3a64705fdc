"""Why the server closed the socket, in words for the terminal."""

from websockets import ConnectionClosed

from coedit.filesync.errors import Disconnected, SaveRefused
from coedit_collab.clients.wire import Closing

CAUSES = {
    Closing.ACCESS_CHANGED: "the document's sharing changed",
    Closing.INTERNAL: "the server hit a fault of its own, which its log describes",
    Closing.RESTARTING: "the server is stopping or restarting",
    Closing.LIVE_AUTHORITY_UNAVAILABLE: "another write held the document for too long",
    Closing.STORE_UNAVAILABLE: "the server cannot use its database",
    Closing.TOO_SLOW: "this connection fell too far behind",
    Closing.TOO_MANY_CONNECTIONS: "the server has too many connections",
    Closing.TOO_MANY_OPEN_FILES: "the server has too many files open",
    Closing.RATE_LIMITED: "the server's rate limit was reached",
    Closing.BAD_UPDATE: "the server could not apply an edit",
    Closing.OLD_CLIENT: "this coedit is too old for the server",
    Closing.UNAUTHORIZED: "the server did not accept the file's link",
    Closing.PAUSED: "the document is paused",
    Closing.READ_ONLY: "the file's link may no longer edit",
    Closing.FORBIDDEN: "the file's link may not do this",
    Closing.NOT_FOUND: "the server no longer has the document",
    Closing.SESSION_STALE: "the document's sharing changed",
    Closing.SESSION_EXPIRED: "the session ran out",
    Closing.HISTORY_REPLACED: "the document's history was replaced",
    Closing.TOO_LARGE: "the text would pass a size limit of the server",
    Closing.PROJECTION_STALE: "the document's stored history is damaged",
}
_REFUSALS = (Closing.TOO_LARGE, Closing.BAD_UPDATE)


def cause_of(closed: ConnectionClosed) -> Disconnected:
    reason = closed.rcvd.reason if closed.rcvd else ""
    for closing, cause in CAUSES.items():
        if closing.reason == reason:
            return (SaveRefused if closing in _REFUSALS else Disconnected)(f"{cause} ({reason})")
    return Disconnected(reason or "the connection was lost")
