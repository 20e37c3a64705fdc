"""One run's text as a CRDT. Everything is checked here, because pycrdt panics on bad input."""

import re
import sys
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from pycrdt import StickyIndex, Text, merge_updates

from coedit_engine.crdt.clients import OldClient, cut_to_32_bits, has_cut_ids, new_client
from coedit_engine.crdt.encoding import Malformed, read_clocks, uint, write_clocks
from coedit_engine.crdt.follower import Follower
from coedit_engine.crdt.items import Id, Range
from coedit_engine.crdt.layout import Layout
from coedit_engine.crdt.raw import new_doc
from coedit_engine.crdt.runs import (
    from_another_run,
    holds_a_cut_marker,
    marker_client,
    marker_update,
    wide_marker_client,
)
from coedit_engine.crdt.surrogates import Pairs, mend, split_by
from coedit_engine.crdt.updates import MAX_NEW_CLIENTS, ROOT, Update, parse_update
from coedit_engine.crdt.writing import write_edits
from coedit_engine.errors import TooLarge
from coedit_engine.text.spans import Edit, apply_edits
from coedit_engine.text.utf16 import Utf16Index, utf8_size, utf16_length

# One for each first byte: a pattern that starts with a literal is searched for far more quickly.
_ASTRAL = [re.compile(bytes((first,)) + rb"[\x80-\xbf]{3}") for first in range(0xF0, 0xF5)]
_EMPTY_UPDATE = b"\x00\x00"
_FEW_EDITS = 100  # following more costs about as much as reading the text again


class OtherRun(Exception):
    """The sender holds state from another run."""


def _may_hold_astral(data: bytes) -> bool:
    return any(each.pattern[0] in data and each.search(data) for each in _ASTRAL)


def _beside(layout: Layout, utf16_edits: Sequence[Edit], made: bool) -> list[Id]:
    """The characters on either side of each edit, before the edits are made or after."""
    offsets: list[int] = []
    shift = 0
    for start, end, text in utf16_edits:
        growth = utf16_length(text) - (end - start) if made else 0
        offsets += (start + shift - 1, end + shift + growth)
        shift += growth
    return [layout.id_at(offset) for offset in offsets if 0 <= offset < layout.length]


class Document:
    """Changes gather in one transaction until `take_update`. Call `close` to free it."""

    def __init__(self, run: str) -> None:
        self._wide_marker = wide_marker_client(run)
        self._cut_marker = cut_to_32_bits(self._wide_marker)
        self._markers = (marker_client(run), self._wide_marker)
        self._emitted: list[bytes] = []
        self._follower: Follower | None = None
        self._start()
        self.client = new_client(self._markers)

    def _start(self) -> None:
        self._doc = new_doc()
        self._root: Text = self._doc.get(ROOT, type=Text)
        self._native: Any = self._doc._doc
        self._native_text: Any = self._root.integrated
        self._transaction: Any = None
        self._update_subscription: Any = None
        self._pairs = Pairs()
        self._size_bound = sys.maxsize
        self._text: str | None = None
        self._index: Utf16Index | None = None
        self.clocks: dict[int, int] = {}

    @classmethod
    def begin(cls, run: str, text: str) -> "Document":
        document = cls(run)
        document.replay([marker_update(run)])
        if text:
            document.edit([Edit(0, 0, text)])
        document.take_update()
        return document

    def close(self) -> None:
        self._settle()
        self._listen(False)

    # Reading

    @property
    def text(self) -> str:
        if self._text is None:
            self._settle()
            self._text = str(self._root)
        return self._text

    @property
    def index(self) -> Utf16Index:
        if self._text is None or self._index is None:
            self._index = Utf16Index(self.text)
        return self._index

    @property
    def length(self) -> int:
        """In UTF-16 units."""
        if self._transaction is None:
            return len(self._root)
        return int(self._native_text.len(self._transaction))

    @property
    def root(self) -> Text:
        """For reading positions only, each at the cost of a scan."""
        self._settle()
        return self._root

    def laying_out(self) -> Iterator[None]:
        """Short steps after which `layout` costs nothing. There are many only after a load."""
        while not self._follow().advance(1):
            yield

    def layout(self) -> Layout:
        """It holds until the next change."""
        follower = self._follow()
        follower.advance(sys.maxsize)
        return follower.layout

    def layout_if_near(self) -> Layout | None:
        """Does a share of the work that it still needs, so that a few calls finish it."""
        follower = self._follow()
        return follower.layout if follower.advance_a_share() else None

    def frozen_layout(self) -> Layout:
        """The layout of this moment, for good and for any thread. It is made once per change."""
        self.layout()
        return self._follow().frozen()

    def _follow(self) -> Follower:
        if self._follower is None or not self._follower.is_sound:
            self._follower = Follower(self.encode())
        return self._follower

    def state_vector(self) -> bytes:
        return write_clocks(self.clocks)

    def encode(self, state_vector: bytes = b"\x00") -> bytes:
        """What a client with that state vector lacks. Raises `OtherRun` or `Malformed`."""
        theirs = read_clocks(state_vector)
        self._check_ends(theirs, self._cut_marker in theirs)
        known = {}
        for client, end in self.clocks.items():
            clock = min(theirs.get(client, 0), end)
            known[client] = clock - self._pairs.is_second_half(client, clock)
        self._settle()
        return self._doc.get_update(write_clocks(known))

    def is_changed_by(self, update: Update) -> bool:
        """Its size does not tell: a sync repeats every deletion that its sender knows of."""
        self.check_run(update)
        return any(
            end > self.clocks.get(client, 0) for client, (_, end, _) in update.sections.items()
        ) or bool(self._newly_deleted(update))

    def check_run(self, update: Update) -> None:
        """Raises `OtherRun` or `OldClient`."""
        cut_marker = self._cut_marker
        self._check_ends(update.ends(), any(gone[0] == cut_marker for gone in update.deletes))
        if holds_a_cut_marker(update, self.clocks):
            raise OtherRun

    def _check_ends(self, ends: Mapping[int, int], lists_cut_marker: bool) -> None:
        """A document that took cut ids once holds both kinds, as do its sound clients."""
        if from_another_run(ends, {*self._markers, *self.clocks}):
            raise OtherRun
        lacks_marker = self._wide_marker in self.clocks and self._wide_marker not in ends
        if has_cut_ids(ends, self.clocks) or (lists_cut_marker and lacks_marker):
            raise OldClient("it cuts this document's client ids to 32 bits")

    def _newly_deleted(self, update: Update) -> int:
        if not update.deletes:
            return 0
        gone = parse_update(self.encode(self.state_vector()), sys.maxsize).deletes
        # A sync repeats nearly all of those ranges exactly.
        deletes = sorted(set(update.deletes).difference(gone))
        if not deletes:
            return 0
        # Text that was typed and deleted before we saw it frees no room.
        for client, start, end in update.stubs:
            if end > (known := self.clocks.get(client, 0)):
                gone.append((client, max(start, known), end))
        gone.sort()
        units = 0
        done = (0, 0)
        for client, start, end in deletes:
            start = max(start, done[1]) if client == done[0] else start
            if start >= end:
                continue
            done = (client, end)
            units += end - start
            index = max(bisect_right(gone, (client, start, 0)) - 1, 0)
            while index < len(gone) and gone[index] < (client, end, 0):
                if gone[index][0] == client:
                    units -= max(min(end, gone[index][2]) - max(start, gone[index][1]), 0)
                index += 1
        return units

    # Changing

    def receive(self, update: Update, max_bytes: int) -> bool:
        """Takes a client's update, or returns False if it builds on edits not seen yet.

        Raises `OtherRun`, `Malformed` or `TooLarge`, and then nothing has changed.
        """
        clocks = self.clocks
        if not update.fits(clocks):
            self.check_run(update)
            return False
        added = newcomers = 0
        for client, (_, end, text_bytes) in update.sections.items():
            if end > clocks.get(client, 0):
                if client == self.client or client in self._markers:
                    raise Malformed("it writes under the server's client id")
                newcomers += client not in clocks
                added += text_bytes
        if newcomers or self._cut_marker in clocks:
            self.check_run(update)
        if newcomers > MAX_NEW_CLIENTS:
            what = "The number of new client ids in one update"
            raise TooLarge(what, "max_update_clients", MAX_NEW_CLIENTS)
        if added and self._size_bound + added > max_bytes:
            self._size_bound = utf8_size(self.text)
            if self._size_bound + added > max_bytes:
                growth = added - self._newly_deleted(update)
                if growth > 0 and self._size_bound + growth > max_bytes:
                    raise TooLarge("The document", "max_document_bytes", max_bytes)
        self._integrate(update)
        self._size_bound += added
        return True

    def replay(self, stored_updates: Iterable[bytes]) -> None:
        """Takes updates that this run has already stored. They are not emitted again."""
        self._settle()
        self._listen(False)
        written = self.clocks.get(self.client, 0)
        for data in stored_updates:
            if self._pairs or _may_hold_astral(data):
                self._read_clocks()
                self._integrate(parse_update(data, sys.maxsize), emit=False)
            else:
                self._apply(data, emit=False)
        self._read_clocks()
        self._size_bound = sys.maxsize
        if self.clocks.get(self.client, 0) != written:  # someone else has drawn the same id
            self.client = new_client({*self._markers, *self.clocks})

    def edit(self, utf16_edits: Sequence[Edit]) -> None:
        """Applies edits that are in order and all count in the present text."""
        for _ in self.editing(utf16_edits):
            pass

    def editing(self, utf16_edits: Sequence[Edit], erased: Sequence[Range] = ()) -> Iterator[None]:
        """`edit` in short steps. Nothing else may use the document until they are all taken."""
        if utf16_edits and utf16_edits[-1].end > self.length:
            raise ValueError("An edit reaches past the end of the text.")
        yield from self.laying_out()
        if self._text is None or len(utf16_edits) > _FEW_EDITS or not self._layout_is_sure():
            yield from self._write(utf16_edits, erased)
            return
        # pycrdt walks the whole history to give the text, so it is edited here as well. If the
        # edits did not land where they were meant to, that copy is dropped and pycrdt is asked.
        offset, beside = self.index.from_utf16, _beside(self.layout(), utf16_edits, made=False)
        text = apply_edits(
            self._text, [Edit(offset(a), offset(b), new) for a, b, new in utf16_edits]
        )
        yield from self._write(utf16_edits, erased)
        yield from self.laying_out()
        fits = self.length == self.layout().length == utf16_length(text)
        if fits and _beside(self.layout(), utf16_edits, made=True) == beside:
            self._text = text

    def _layout_is_sure(self) -> bool:
        """Only concurrent items can be out of order in it. Each call checks one, by a scan."""
        layout = self.layout()
        if layout.contested:
            client, clock = layout.contested[-1]
            position = StickyIndex.decode(b"\0%b%b\0" % (uint(client), uint(clock)), self.root)
            if (found := layout.locate(client, clock)) and found[0] == position.get_index():
                layout.contested.pop()
        return not layout.contested

    def _write(self, utf16_edits: Sequence[Edit], erased: Sequence[Range]) -> Iterator[None]:
        follower, client = self._follow(), self.client
        clock = self.clocks.get(client, 0)
        for data, text in write_edits(follower.layout, (client, clock), utf16_edits, erased):
            self._native.apply_update(self._change(), data)
            follower.add(data)
            if text:
                length = utf16_length(text)
                if length != len(text):
                    self._pairs.add(client, clock, text)
                self.clocks[client] = clock = clock + length
                self._size_bound += 3 * length
            yield

    def take_update(self) -> bytes | None:
        """All that has changed since the last call, as one update."""
        self._settle()
        updates = [update for update in self._emitted if update != _EMPTY_UPDATE]
        self._emitted.clear()
        if len(updates) > 1:
            return merge_updates(*updates)
        return updates[0] if updates else None

    def _integrate(self, update: Update, emit: bool = True) -> None:
        if self._pairs or update.astral:
            if halves := split_by(update, self._pairs, self.clocks):
                state = mend(parse_update(self.encode(), sys.maxsize), halves)
                update = parse_update(mend(update, halves), sys.maxsize)
                self.close()
                self._start()
                self._follower, client = None, self.client
                self.replay([state])
                self.client = client
            self._pairs.add_new(update, self.clocks)
        self._apply(update.data, emit)
        clocks = self.clocks
        for client, section in update.sections.items():
            if section[1] > clocks.get(client, 0):
                clocks[client] = section[1]

    def _apply(self, data: bytes, emit: bool) -> None:
        self._native.apply_update(self._change(emit), data)
        if self._follower is not None and not self._follower.keep_up(data):
            self._follower = None

    def _change(self, emit: bool = True) -> Any:
        if self._transaction is None:
            self._listen(emit)
            self._transaction = self._native.create_transaction()
        self._text = self._index = None
        return self._transaction

    def _listen(self, wanted: bool) -> None:
        if wanted and self._update_subscription is None:
            emitted = self._emitted
            self._update_subscription = self._native.observe(lambda e: emitted.append(e.update))
        elif not wanted and self._update_subscription is not None:
            self._update_subscription.drop()
            self._update_subscription = None

    def _settle(self) -> None:
        if self._transaction is not None:
            transaction, self._transaction = self._transaction, None
            transaction.commit()
            transaction.drop()

    def _read_clocks(self) -> None:
        if self._transaction is None:
            self.clocks = read_clocks(self._doc.get_state())
        else:
            self.clocks = read_clocks(self._native.get_state(self._transaction))
            self._settle()
