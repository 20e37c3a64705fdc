"""Which Yjs id is at which offset, and the reverse, at a cost that the history does not raise.

pycrdt walks every item there ever was for each such question. This keeps the same order of ids,
deleted ones included, without their text. Pieces form a linked list, which is cut into groups
whose lengths are known, so an answer takes a binary search and a walk through one group.
"""

from array import array
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator
from copy import copy
from itertools import accumulate, islice

from coedit_engine.crdt.items import CLOCK_BITS, NO_ID, Id, Item, Range, read_deletes, read_items

STEP = 256  # items that `absorb` handles between two pauses
_GROUP = 32  # pieces; a group is cut up when it has twice as many

# Inside, an id is one number: the client's place in `_clients`, then 32 bits of clock.


class Layout:
    def __init__(self) -> None:
        self._clients: list[int] = []
        self._places: dict[int, int] = {}
        # For each client: the first clock of each of its pieces, those pieces, and the id
        # that it will use next.
        self._starts: list[array[int]] = []
        self._owned: list[array[int]] = []
        self._ends: list[int] = []
        # For each piece. Piece 0 is empty and comes first, so as a `_next` it means the end.
        self._id, self._left, self._right = (array("q", [NO_ID]) for _ in range(3))
        self._length, self._shown, self._next, self._group = (array("i", [0]) for _ in range(4))
        # For each group: its first piece, how many it has, and its visible units.
        self._heads, self._counts, self._totals = [0], [1], [0]
        self._crowded: set[int] = set()
        self._order = [0]
        self._ranks = {0: 0}
        self._offsets: list[int] | None = None  # of each group in order, and of the end
        self.contested: list[Id] = []  # items that `_settle_conflict` placed, until checked

    def copy(self) -> "Layout":
        """Reading it changes nothing, so any thread may."""
        self._measure()
        other = Layout()
        vars(other).update({name: copy(value) for name, value in vars(self).items()})
        other._starts, other._owned = [*map(copy, self._starts)], [*map(copy, self._owned)]
        return other

    # Reading

    @property
    def pieces(self) -> int:
        return len(self._id)

    @property
    def is_crowded(self) -> bool:
        return bool(self._crowded)

    @property
    def length(self) -> int:
        return self._measure()[-1]

    def locate(self, client: int, clock: int) -> tuple[int, bool] | None:
        """The id's offset, or that of the gap it left, and whether it is visible."""
        place = self._places.get(client)
        if place is None or clock >= self._ends[place] & CLOCK_BITS:
            return None
        piece = self._holding(place << 32 | clock)
        group, shown, following = self._group[piece], self._shown, self._next
        offset = clock - (self._id[piece] & CLOCK_BITS) if shown[piece] else 0
        earlier = self._heads[group]
        while earlier != piece:
            offset += shown[earlier]
            earlier = following[earlier]
        return self._measure()[self._ranks[group]] + offset, shown[piece] > 0

    def rank(self, client: int, clock: int) -> tuple[int, int, int]:
        """A key that sorts known ids as the text has them, deleted ones too."""
        piece = self._holding(self._places[client] << 32 | clock)
        group, count = self._group[piece], 0
        earlier = self._heads[group]
        while earlier != piece:
            earlier, count = self._next[earlier], count + 1
        return self._ranks[group], count, clock

    def id_at(self, utf16_offset: int) -> Id:
        _, piece, inside = self._seek(utf16_offset)
        return self._spell(self._id[piece] + inside)

    def neighbours(self, utf16_offset: int) -> tuple[Id | None, Id | None]:
        """What text that is inserted there goes between. As in Yjs, it follows deleted text."""
        if utf16_offset == self.length:
            before, piece, inside = self._last_of(self._order[-1]), 0, 0
        else:
            before, piece, inside = self._seek(utf16_offset)
        if inside:
            client, clock = self._spell(self._id[piece] + inside)
            return (client, clock - 1), (client, clock)
        if before < 0:
            before = self._last_of(self._order[self._ranks[self._group[piece]] - 1])
        left = self._spell(self._id[before] + self._length[before] - 1) if before else None
        return left, self._spell(self._id[piece]) if piece else None

    def following(self, client: int, clock: int) -> Id | None:
        """The id after that known one, deleted or not."""
        unit = self._places[client] << 32 | clock
        piece = self._holding(unit)
        if unit + 1 < self._id[piece] + self._length[piece]:
            return client, clock + 1
        return self._spell(self._id[self._next[piece]]) if self._next[piece] else None

    def ranges(self, utf16_start: int, utf16_end: int) -> Iterator[Range]:
        """The ids of the visible text between the two."""
        if wanted := utf16_end - utf16_start:
            _, piece, inside = self._seek(utf16_start)
            while wanted:
                if units := min(self._shown[piece] - inside, wanted):
                    client, clock = self._spell(self._id[piece] + inside)
                    yield client, clock, clock + units
                    wanted -= units
                piece, inside = self._next[piece], 0

    def spans(self, client: int, start: int, end: int) -> Iterator[tuple[int, int]]:
        """The offsets of what is visible of these ids."""
        if start >= end or client not in self._places:
            return
        place = self._places[client] << 32
        end = min(end, self._ends[place >> 32] & CLOCK_BITS)
        while start < end:
            piece = self._holding(place | start)
            stop = min((self._id[piece] & CLOCK_BITS) + self._length[piece], end)
            if self._shown[piece] and (found := self.locate(client, start)):
                yield found[0], found[0] + stop - start
            start = stop

    def _seek(self, utf16_offset: int) -> tuple[int, int, int]:
        """The piece before it in its group (or -1), the piece with that unit, and where in it."""
        offsets, shown, following = self._measure(), self._shown, self._next
        if not 0 <= utf16_offset < offsets[-1]:
            raise ValueError("The offset is not inside the text.")
        rank = bisect_right(offsets, utf16_offset) - 1
        before, piece, inside = -1, self._heads[self._order[rank]], utf16_offset - offsets[rank]
        while inside >= shown[piece]:
            inside -= shown[piece]
            before, piece = piece, following[piece]
        return before, piece, inside

    def _last_of(self, group: int) -> int:
        piece = self._heads[group]
        for _ in range(self._counts[group] - 1):
            piece = self._next[piece]
        return piece

    def _holding(self, unit: int) -> int:
        place = unit >> 32
        return self._owned[place][bisect_right(self._starts[place], unit & CLOCK_BITS) - 1]

    def _spell(self, unit: int) -> Id:
        return self._clients[unit >> 32], unit & CLOCK_BITS

    def _measure(self) -> list[int]:
        if self._offsets is None:
            self._offsets = [*accumulate(map(self._totals.__getitem__, self._order), initial=0)]
        return self._offsets

    def regroup(self) -> Iterator[None]:
        """Cuts up the groups that have grown, in steps. It cannot be read between them."""
        self._offsets = None
        for group in sorted(self._crowded, key=self._ranks.__getitem__, reverse=True):
            parts = [group]
            while self._counts[parts[-1]] >= 2 * _GROUP:
                parts.append(self._split_group(parts[-1]))
                if len(parts) % _GROUP == 0:
                    yield
            self._label(parts[-1], self._counts[parts[-1]])
            rank = self._ranks[group]
            self._order[rank : rank + 1] = parts
        self._crowded.clear()
        self._ranks = dict(zip(self._order, range(len(self._order)), strict=True))

    def _split_group(self, group: int) -> int:
        """The rest of its pieces go to a new group, and have yet to be told so."""
        self._heads.append(self._label(group, _GROUP))
        self._counts.append(self._counts[group] - _GROUP)
        self._totals.append(0)
        self._counts[group] = _GROUP
        return len(self._heads) - 1

    def _label(self, group: int, count: int) -> int:
        """Returns the piece after them."""
        piece, total = self._heads[group], 0
        for _ in range(count):
            self._group[piece] = group
            total += self._shown[piece]
            piece = self._next[piece]
        self._totals[group] = total
        return piece

    # Changing

    def absorb(self, update: bytes, deletes: bool = True) -> Iterator[None]:
        """Takes an update that the document took, in steps. It cannot be read between them.

        A document's own encoding has no text in its deleted items, so its `deletes` add nothing.
        """
        self._offsets = None
        waiting: defaultdict[int, list[Item]] = defaultdict(list)
        items, ends, end = read_items(update, self._place), self._ends, 1
        while some := list(islice(items, STEP)):
            for item in some:
                if item[0] + item[1] > ends[item[0] >> 32]:
                    waiting[item[0] >> 32].append(item)
            end = some[-1][-1]
            if len(some) == STEP:
                yield
        yield from self._insert_all(waiting)
        if deletes:
            work = 0
            for client, start, stop in read_deletes(update, end):
                work += self._delete(self._places[client] << 32 | start, stop - start)
                if work >= STEP:
                    work = 0
                    yield

    def _place(self, client: int) -> int:
        place = self._places.get(client)
        if place is None:
            place = self._places[client] = len(self._clients)
            self._clients.append(client)
            self._starts.append(array("i"))
            self._owned.append(array("i"))
            self._ends.append(place << 32)
        return place

    def _insert_all(self, waiting: dict[int, list[Item]]) -> Iterator[None]:
        """Each item goes in after those that it was typed between."""
        ends, work = self._ends, 0
        for items in waiting.values():
            items.reverse()
        for first in waiting:
            needed = [first << 32 | CLOCK_BITS]  # ids, each of which the one before it waits for
            while needed:
                place = needed[-1] >> 32
                items = waiting[place]
                while items and ends[place] <= needed[-1]:
                    own, length, left, right, text_at, _ = items[-1]
                    if known := ends[place] - own:
                        own, length, left = own + known, length - known, own + known - 1
                    if left >= ends[left >> 32] or right >= ends[right >> 32]:
                        needed.append(left if left >= ends[left >> 32] else right)
                        break
                    items.pop()
                    work += self._insert(own, length, length if text_at else 0, left, right)
                    if work >= STEP:
                        work = 0
                        yield
                else:
                    needed.pop()
                if len(needed) > len(waiting):
                    raise ValueError("The update's items wait for each other.")

    def _insert(self, own: int, length: int, shown: int, left: int, right: int) -> int:
        """Returns the work done."""
        place, work = own >> 32, 1
        # Mostly the two are neighbours still, and then one search finds both.
        before = 0 if left == NO_ID else self._holding(left)
        stop = self._next[before]
        if self._id[stop] != right or (
            before and self._id[before] + self._length[before] > left + 1
        ):
            stop = 0 if right == NO_ID else self._cut(right)
            before = 0 if left == NO_ID else self._cut_after(left)
            if self._next[before] != stop:
                before, work = self._settle_conflict(before, stop, place, left, right)
                self.contested.append(self._spell(own))
        self._ends[place] = own + length
        if (
            left == own - 1
            and self._right[before] == right
            and (self._shown[before] > 0) == (shown > 0)
            and self._id[before] + self._length[before] == own
        ):
            self._length[before] += length
            self._shown[before] += shown
        else:
            self._starts[place].append(own & CLOCK_BITS)
            self._owned[place].append(self._link(before, own, length, shown, left, right))
        self._totals[self._group[before]] += shown
        return work

    def _settle_conflict(
        self, before: int, stop: int, place: int, left: int, right: int
    ) -> tuple[int, int]:
        """Yjs's rule for text typed at one place at once. Gives the piece to follow, and work."""
        passed: set[int] = set()
        undecided: set[int] = set()
        other = self._next[before]
        while other and other != stop:
            passed.add(other)
            undecided.add(other)
            its_left = self._left[other]
            if its_left == left:
                goes_after = self._clients[self._id[other] >> 32] < self._clients[place]
                if not goes_after and self._right[other] == right:
                    break
            elif its_left != NO_ID and (parent := self._holding(its_left)) in passed:
                goes_after = parent not in undecided
            else:
                break
            if goes_after:
                before = other
                undecided.clear()
            other = self._next[other]
        return before, 1 + len(passed) // 8

    def _delete(self, first: int, length: int) -> int:
        """Returns the work done."""
        unit, end, work = first, first + length, 0
        while unit < end:
            piece = self._holding(unit)
            if self._shown[piece]:
                piece = self._cut(unit)
                if unit + self._length[piece] > end:
                    self._cut(end)
                self._totals[self._group[piece]] -= self._shown[piece]
                self._shown[piece] = 0
            unit = self._id[piece] + self._length[piece]
            work += 1
        return work

    def _cut_after(self, unit: int) -> int:
        """The piece that ends with that id."""
        piece = self._holding(unit)
        if unit + 1 < self._id[piece] + self._length[piece]:
            self._cut(unit + 1)
        return piece

    def _cut(self, unit: int) -> int:
        """The piece that starts with that id."""
        place, clock = unit >> 32, unit & CLOCK_BITS
        starts = self._starts[place]
        index = bisect_right(starts, clock)
        piece, kept = self._owned[place][index - 1], clock - starts[index - 1]
        if not kept:
            return piece
        length = self._length[piece] - kept
        shown = length if self._shown[piece] else 0
        self._length[piece] = kept
        self._shown[piece] -= shown
        rest = self._link(piece, unit, length, shown, unit - 1, self._right[piece])
        starts.insert(index, clock)
        self._owned[place].insert(index, rest)
        return rest

    def _link(self, before: int, own: int, length: int, shown: int, left: int, right: int) -> int:
        piece, group = len(self._id), self._group[before]
        self._id.append(own)
        self._left.append(left)
        self._right.append(right)
        self._length.append(length)
        self._shown.append(shown)
        self._group.append(group)
        self._next.append(self._next[before])
        self._next[before] = piece
        self._counts[group] += 1
        if self._counts[group] == 2 * _GROUP:
            self._crowded.add(group)
        return piece
