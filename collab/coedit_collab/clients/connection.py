"""One client in one document: what it was admitted as, and how to reach it."""

import asyncio

from coedit_collab.auth.credentials import new_id
from coedit_collab.clients import wire
from coedit_collab.clients.parts import Splitter
from coedit_collab.clients.wire import Closing, Peer
from coedit_collab.records import Head, Link, now_ms, to_json
from coedit_engine.crdt.encoding import sized
from coedit_engine.marks import Author


class Connection:
    def __init__(
        self, peer: Peer, prefix: bytes, author: Author, head: Head, link: Link, may_write: bool
    ) -> None:
        self.id = new_id()
        self.opened_at = now_ms()
        self.peer = peer
        self.put_out = peer.close  # a socket that several documents share does less than close
        self.prefix = prefix  # the document's name on Hocuspocus, and empty on y-websocket
        self.author = author
        self.run = head.run
        self.epoch = head.epoch
        self.key = link.key
        self.handle = link.handle
        # What its presence says of it, whatever it claims.
        self.known = {"name": author.by} if link.source != "link" else {}
        self.known |= {"handle": link.handle} if link.handle else {}
        self.via = link.via
        self.role = link.role
        self.may_write = may_write
        self.source = wire.Source.TYPING
        self.closing: Closing | None = None  # set once the server has closed it
        self.at_fault = False  # it will be closed once its earlier edits are acknowledged
        self.synced = False  # its state is known to be from this run, so it may be sent text
        self.subscribed = False  # it wants marks and events
        # With their revisions, while the marks that come before them are being listed.
        self.held_changes: list[tuple[int, bytes]] | None = None
        self.splitter: Splitter | None = None  # set if it wants large messages in parts
        self.unstored_updates = self.unstored_bytes = 0
        self.progress = asyncio.Event()  # set when some of those are settled
        # An update was dropped as too early; its next step 2 will bring it again.
        self.awaits_step_2 = False
        self._acks_owed = 0
        self._holds_acks = False

    @property
    def protocol(self) -> str:
        return "hocuspocus" if self.prefix else "y-websocket"

    def is_outdated_by(self, link: Link | None) -> bool:
        """`link` is the one that it came with, as that stands now."""
        return link is None or link.differs_from(self.via, self.role)

    def send(self, message: bytes) -> None:
        if self.splitter:
            self.splitter.send(message)
        else:
            self.send_at_once(message)

    def send_at_once(self, message: bytes) -> None:
        """Ahead of any parts that are waiting."""
        self.peer.send(self.prefix + message)

    def hold_acks(self, owed: int = 0) -> None:
        """Until its next step 2 is stored, an acknowledgement could be taken for the wrong edit."""
        self._holds_acks = True
        self._acks_owed += owed

    def acknowledge(self, count: int, step_2: bool) -> None:
        self._acks_owed += count
        if step_2:
            self._holds_acks = False
        if self.prefix and not self._holds_acks and self.closing is None:
            self.peer.send(self.prefix + wire.ACKNOWLEDGED, self._acks_owed)
            self._acks_owed = 0

    def name_limit(self, limit: str) -> None:
        """A close reason is a fixed word, so this goes just before it."""
        if self.prefix:
            notice = to_json({"type": "too-large", "limit": limit})
            self.send_at_once(wire.stateless_message(notice))
        else:
            self.send(bytes((wire.AUTH, 0)) + sized(f"too-large: {limit}".encode()))

    def close(self, closing: Closing) -> None:
        if self.closing is None:
            self.closing = closing
            if self.prefix and closing.final:
                self.send_at_once(wire.denied_message(closing.reason))
            self.put_out(closing)
