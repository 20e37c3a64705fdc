"""Admits a socket to a room, or says why not."""

from coedit_collab.auth.causes import lost_access
from coedit_collab.auth.credentials import Session, read_session
from coedit_collab.auth.rights import Caller, author_of, may
from coedit_collab.clients.connection import Connection
from coedit_collab.clients.wire import Closing, Peer, closing_for_failure
from coedit_collab.document.state import DocumentState
from coedit_collab.records import AuditEntry, Link, now_ms
from coedit_collab.rooms.hub import Hub
from coedit_collab.rooms.room import Room
from coedit_engine.errors import Forbidden, NotFound, Refusal

_ABOUT_ACCESS = (Closing.SESSION_STALE, Closing.UNAUTHORIZED, Closing.NOT_FOUND)


async def join(
    hub: Hub, slug: str, token: str, peer: Peer, prefix: bytes
) -> tuple[Room, Connection] | Closing:
    """It is checked and registered in one turn, so it cannot slip in behind a bump."""
    session = read_session(hub.signing_key, token)
    if session is not None and session.slug != slug:
        session = None
    try:
        room = hub.room(slug)
        async with room.reading(Caller(token), session.credential if session else None) as state:
            head = state.head
            if session:
                link = state.link_by_id(session.credential or session.link)
            else:
                link = state.link_of(Caller(token))
            verdict = _judge(hub, room, state, session, link)
            if isinstance(verdict, Closing):
                _record_refusal(hub, state, session, link, verdict)
                return verdict
            author = author_of(verdict, session.name if session else None)
            may_write = verdict.kind == "human" and may(head, verdict, "editor")
            connection = Connection(peer, prefix, author, head, verdict, may_write)
            room.audience.add(connection)
            return room, connection
    except Refusal as refusal:
        closing = (
            Closing.NOT_FOUND if isinstance(refusal, NotFound) else closing_for_failure(refusal)
        )
        # A name that is no document may be a token in the wrong place.
        known = None if closing is Closing.NOT_FOUND else slug
        hub.journal.log_refused_session(known, closing.reason, cause=refusal.facts.get("fault"))
        return closing


def _judge(
    hub: Hub, room: Room, state: DocumentState, session: Session | None, link: Link | None
) -> Link | Closing:
    head = state.head
    if head.share_state == "DELETED" or (link and link.via.lies_in == "nowhere"):
        return Closing.NOT_FOUND
    if session is not None:
        if session.run != head.run:
            return Closing.HISTORY_REPLACED
        if session.epoch != head.epoch:
            return Closing.SESSION_STALE
        if link and link.differs_from(
            link.via._replace(epoch=session.principal_epoch, lies_in=session.lay_in),
            session.role if link.via.principal else link.role,
        ):
            return Closing.SESSION_STALE
        if session.expires_at < now_ms():
            return Closing.SESSION_EXPIRED
    if link is None or link.revoked:
        return Closing.UNAUTHORIZED
    if not may(head, link, "viewer"):
        return Closing.PAUSED
    try:
        author_of(link, session.name if session else None)
    except Forbidden:
        return Closing.FORBIDDEN
    if state.damage:
        return Closing.PROJECTION_STALE
    if hub.draining:
        return Closing.RESTARTING
    if len(room.audience.connections) >= hub.config.limits.max_connections:
        return Closing.TOO_MANY_CONNECTIONS
    return link


def _record_refusal(
    hub: Hub, state: DocumentState, session: Session | None, link: Link | None, closing: Closing
) -> None:
    head = state.head
    actor = (link.name if link else None) or (session.name if session else None)
    link_id = link.id if link else None
    epochs = {}
    if session is not None and session.epoch != head.epoch:
        epochs = {"sessionAccessEpoch": session.epoch, "currentAccessEpoch": head.epoch}
    cause = lost_access(head, link, session.role if session else "viewer")
    if closing not in _ABOUT_ACCESS:
        cause = None
    fields = {"actor": actor, "link": link_id, "cause": cause}
    hub.journal.log_refused_session(head.slug, closing.reason, **fields, **epochs)
    entry = AuditEntry.now(head, actor, link_id, "connection.refused", closing.reason)
    hub.journal.audit.add(entry._replace(cause=cause))
