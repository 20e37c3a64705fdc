"""The connections of one room: who hears what, and who is put out."""

import asyncio
from collections.abc import Callable, Iterable

from coedit_collab.auth.causes import lost_access
from coedit_collab.clients import wire
from coedit_collab.clients.connection import Connection
from coedit_collab.clients.presence import Presence
from coedit_collab.clients.wire import Closing
from coedit_collab.observe.journal import Journal
from coedit_collab.records import AuditEntry, Head, Json, Link, Outcome, now_ms, to_json

_PRESENCE_DELAY_SECONDS = 0.03
_OUR_FAULTS = (Closing.STORE_UNAVAILABLE, Closing.LIVE_AUTHORITY_UNAVAILABLE, Closing.INTERNAL)


class Audience:
    def __init__(self, slug: str, journal: Journal) -> None:
        self.connections: dict[Connection, None] = {}
        self._slug = slug
        self._journal = journal
        self._loop = asyncio.get_running_loop()
        self._presence = Presence()
        self._presence_timer: asyncio.TimerHandle | None = None
        self._swept_epoch = -1
        self._head: Head | None = None
        self._links: dict[str, Link] = {}

    def add(self, connection: Connection) -> None:
        self.connections[connection] = None
        self._journal.audit.add(self._audit_entry(connection, "connection.opened", "applied"))

    def remove(self, connection: Connection) -> None:
        if self.connections.pop(connection, False) is None:
            self._presence.leave(connection.id, self._loop.time())
            self._send_presence_soon()

    # Publishing

    def send_update(self, update: bytes, sender: Connection | None = None) -> None:
        if others := [c for c in self.connections if c.synced and c is not sender]:
            self._send(wire.sync_message(wire.UPDATE, update), others)

    @property
    def has_subscribers(self) -> bool:
        return any(connection.subscribed for connection in self.connections)

    def send_change(self, change: Json) -> None:
        message = wire.stateless_message(to_json(change))
        ready = []
        for connection in self.connections:
            if connection.held_changes is not None:
                connection.held_changes.append((change["revision"], message))
            elif connection.subscribed:
                ready.append(connection)
        self._send(message, ready)

    def _send(self, message: bytes, connections: list[Connection], in_order: bool = True) -> None:
        prefix, frame = b"", message
        for connection in connections:
            try:
                if connection.splitter and in_order:
                    connection.splitter.send(message)
                    continue
                if connection.prefix != prefix:
                    prefix = connection.prefix
                    frame = prefix + message
                connection.peer.send(frame)
            except Exception as error:
                self.fail(connection, error)

    # Presence

    def count_present(self) -> int:
        return self._presence.count()

    def receive_presence(
        self, owner: str, link: str, update: bytes, known: Json | None = None
    ) -> None:
        self._presence.receive(owner, link, update, self._loop.time(), known)
        self._send_presence_soon()

    def send_everyone(self, connection: Connection) -> None:
        connection.send(wire.awareness_message(self._presence.everyone()))

    def keep_alive(self) -> None:
        """Stock clients reconnect after 30 seconds without a message. Pings do not count."""
        self._presence.expire(self._loop.time())
        self._send_presence(b"\x00")

    def _send_presence_soon(self) -> None:
        if self._presence_timer is None:
            self._presence_timer = self._loop.call_later(_PRESENCE_DELAY_SECONDS, self._on_timer)

    def _on_timer(self) -> None:
        self._presence_timer = None
        self._send_presence(None)

    def _send_presence(self, if_unchanged: bytes | None) -> None:
        changed, local = self._presence.take_changes()
        if update := changed or if_unchanged:
            self._send(wire.awareness_message(update), list(self.connections), in_order=False)
        if local:
            for watcher in self._journal.watchers:
                watcher.presence_changed(self._slug, local, self._presence.link_behind)

    # Putting out

    def note_access(self, head: Head, links: Iterable[Link]) -> None:
        """Give it at least the links that changed, so that evictions can name their cause."""
        self._head = head
        self._links.update((link.key, link) for link in links)

    def _cause_for(self, connection: Connection) -> str | None:
        """None if the change was about someone else."""
        head, link = self._head, self._links.get(connection.key)
        if head is None:
            return None
        replaced = Closing.HISTORY_REPLACED.reason if head.run != connection.run else None
        if link is None and (connection.via.is_member or connection.via.credential):
            # The change was the document's own.
            link = Link(connection.author.link, "", connection.role, None, "human", 0)
        return lost_access(head, link, connection.role) or replaced

    def evict_at_bump(self, epoch: int) -> None:
        """The first guard: a revoked reader stops receiving."""
        if count := self._evict_older(epoch):
            self._log_eviction(epoch, count, "bump")

    def drop_stale_write(self, writer: Connection, epoch: int) -> None:
        """The second guard. It holds for a write queued behind the bump, or on another server."""
        for watcher in self._journal.watchers:
            watcher.stale_write_dropped()
        if self._swept_epoch != epoch:
            self._swept_epoch = epoch
            self._note_dropped(writer, epoch)
            self._log_eviction(epoch, self._evict_older(epoch), "stale-write")
        self._evict(writer)

    def evict_outdated(self, head: Head, link_by_id: Callable[[str], Link | None]) -> None:
        """The first guard, for a change to a principal or a space. Nobody else is disturbed."""
        if count := self._evict_outdated(head, link_by_id):
            self._log_eviction(head.epoch, count, "bump")

    def drop_outdated_write(
        self, writer: Connection, head: Head, link_by_id: Callable[[str], Link | None]
    ) -> None:
        """The second guard, for the same."""
        for watcher in self._journal.watchers:
            watcher.stale_write_dropped()
        link = link_by_id(writer.key)
        self.note_access(head, [link] if link else [])
        if not writer.at_fault:
            writer.at_fault = True
            epochs = {
                "sessionPrincipalEpoch": writer.via.epoch,
                "currentPrincipalEpoch": link.via.epoch if link else None,
            }
            self._note_dropped(writer, head.epoch, **epochs)
            self._log_eviction(head.epoch, self._evict_outdated(head, link_by_id), "stale-write")

    def _evict_outdated(self, head: Head, link_by_id: Callable[[str], Link | None]) -> int:
        before = len(self.connections)
        for connection in list(self.connections):
            link = link_by_id(connection.key)
            if connection.is_outdated_by(link):
                self.note_access(head, [link] if link else [])
                self._evict(connection)
                self._links.pop(connection.key, None)  # it may be let in again
        return before - len(self.connections)

    def _note_dropped(self, writer: Connection, epoch: int, **more: int | None) -> None:
        cause = self._cause_for(writer)
        self._journal.log(
            "warning",
            "stale-epoch write dropped",
            self._slug,
            source=writer.protocol,
            sessionAccessEpoch=writer.epoch,
            currentAccessEpoch=epoch,
            actor=writer.author.by,
            link=writer.author.link,
            cause=cause,
            **more,
        )
        entry = self._audit_entry(writer, "live.edit", "refused", Closing.SESSION_STALE.reason)
        self._journal.audit.add(entry._replace(cause=cause))

    def _evict_older(self, epoch: int) -> int:
        older = [connection for connection in self.connections if connection.epoch < epoch]
        for connection in older:
            self._evict(connection)
        return len(older)

    def _evict(self, connection: Connection) -> None:
        if connection.closing is None:
            if cause := self._cause_for(connection):
                by, _, link = connection.author
                self._journal.log(
                    "info", "access lost", self._slug, actor=by, link=link, cause=cause
                )
            reason = Closing.ACCESS_CHANGED.reason
            entry = self._audit_entry(connection, "connection.evicted", "applied", reason)
            self._journal.audit.add(entry._replace(cause=cause))
            self._close(connection, Closing.ACCESS_CHANGED)

    def _log_eviction(self, epoch: int, count: int, trigger: str) -> None:
        fields = {"currentAccessEpoch": epoch, "count": count, "trigger": trigger}
        self._journal.log("info", "connections evicted", self._slug, **fields)

    def refuse(self, connection: Connection, closing: Closing, cause: str | None = None) -> None:
        """Closes a connection over something that it sent."""
        if connection.closing is None:
            outcome: Outcome = "failed" if closing in _OUR_FAULTS else "refused"
            entry = self._audit_entry(connection, "live.edit", outcome, closing.reason)
            self._journal.log_refusal(entry, cause=cause)
            self._journal.audit.add(entry)
            if closing is Closing.TOO_LARGE and cause:
                connection.name_limit(cause)
            self._close(connection, closing)

    def fail(self, connection: Connection, error: BaseException) -> None:
        """Closes a connection over a fault of our own. Its sync will bring what it has missed."""
        self._journal.log("error", "internal error", self._slug, exc_info=error)
        self.refuse(connection, Closing.INTERNAL, type(error).__name__)

    def close_all(self, closing: Closing) -> None:
        for connection in list(self.connections):
            self._close(connection, closing)

    def _close(self, connection: Connection, closing: Closing) -> None:
        self.remove(connection)
        try:
            connection.close(closing)
        except Exception as error:  # the others must still be put out
            self._journal.log("error", "internal error", self._slug, exc_info=error)

    def _audit_entry(
        self, connection: Connection, action: str, outcome: Outcome, code: str | None = None
    ) -> AuditEntry:
        by, _, link = connection.author
        run, epoch = connection.run, connection.epoch
        return AuditEntry(
            self._slug, now_ms(), by, link, action, connection.id, outcome, code, run, epoch
        )
