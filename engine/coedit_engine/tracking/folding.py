"""Works out the changes after a write, from its edits and the changes that were there before.

Edits and changes that overlap form a stretch. What a stretch read before any of its changes is what
a revert must bring back, so its new changes are the difference between that and what it reads now.
"""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator, Sequence, Set
from dataclasses import dataclass, field, replace
from itertools import pairwise
from typing import NamedTuple

from coedit_engine.marks import Author, Mark
from coedit_engine.text.diff import coalesce, minimal_edits
from coedit_engine.text.spans import Edit, Span, apply_edits, joined
from coedit_engine.tracking.halves import with_edits_sent_back
from coedit_engine.tracking.hunks import paired, trimmed
from coedit_engine.tracking.line_ends import uniform_at, with_line_feeds
from coedit_engine.tracking.moves import is_taken, moved_words
from coedit_engine.tracking.placing import Placed
from coedit_engine.tracking.reverting import with_typing_held

_MOST_NAMES = 20
_Hunk = tuple[str, Span, str]  # what an edit replaces, and where and what its words are afterwards


class Writer(NamedTuple):
    author: Author
    now: int
    revision: int
    new_id: Callable[[], str]
    most_changes: int


@dataclass(slots=True)
class Folded:
    put: list[tuple[Mark, Span]] = field(default_factory=list)  # in the new text
    gone: list[Mark] = field(default_factory=list)
    own: dict[str, list[Span]] = field(default_factory=dict)  # of those with typing among them

    def threads_left(self) -> set[str]:
        """The ids of those that are gone with replies that no other has taken over."""
        taken = {reply for change, _ in self.put for reply in change.replies}
        return {change.id for change in self.gone if not taken.issuperset(change.replies)}

    def go_on(self, at: int, more: Mark, span: Span, is_edited: bool) -> None:
        """Adds the words of `more`, which replaced nothing, to that entry of `put`."""
        change, first = self.put[at]
        if is_edited:
            change = replace(change, author=more.author, also_by=more.also_by)
        self.own.setdefault(change.id, [first]).append(span)
        change = replace(change, source=change.source + more.source)
        self.put[at] = change, Span(first.start, span.end)


class _Part(NamedTuple):
    """An edit, or one unbroken run of a change's words."""

    start: int
    end: int
    text: str  # what the edit puts there, or what the change's revert would
    change: Mark | None = None


@dataclass(slots=True)
class _Stretch:
    start: int
    end: int
    parts: list[_Part]
    is_touched: bool = False

    @property
    def changes(self) -> list[Mark]:
        return list({part.change.id: part.change for part in self.parts if part.change}.values())

    @property
    def edits(self) -> list[_Part]:
        return [part for part in self.parts if part.change is None]

    def has_returns(self, old: str) -> bool:
        return any("\r" in old[start:end] + text for start, end, text, _ in self.edits)

    def is_edited(self, old: str) -> bool:
        """In more than how its line ends are written."""
        if not self.has_returns(old):
            return bool(self.edits)
        uniform = uniform_at(old, self.start, self.end)
        return uniform(old[self.start : self.end]).text != uniform(self.readings(old)[1]).text

    def readings(self, old: str) -> tuple[str, str]:
        """With its changes reverted, and with its edits made."""
        text, at = old[self.start : self.end], self.start
        reverts = [part for part in self.parts if part.change]
        before, after = (
            apply_edits(text, (Edit(start - at, end - at, new) for start, end, new, _ in parts))
            for parts in (reverts, self.edits)
        )
        return before, after


def edits_between(deleted: Sequence[Span], new: str, added: Sequence[Span]) -> list[Edit]:
    """The edits that took those spans out of the old text, and put these into the new one."""
    lengths: dict[int, list[int]] = {}  # of both, by their offset in the text that stayed
    for side, spans in enumerate((deleted, added)):
        passed = 0
        for start, end in joined(spans):
            lengths.setdefault(start - passed, [0, 0])[side] = end - start
            passed += end - start
    edits, taken, put = [], 0, 0
    for at, (out, into) in sorted(lengths.items()):
        edits.append(Edit(at + taken, at + taken + out, new[at + put : at + put + into]))
        taken, put = taken + out, put + into
    return edits


def fold(old: str, edits: Sequence[Edit], placed: Sequence[Placed], writer: Writer) -> Folded:
    """`placed` has all the changes of `old`, in order."""
    edits = list(with_line_feeds(old, paired(old, edits)))
    stored, placed = placed, with_edits_sent_back(old, edits, placed)
    placed = with_typing_held(old, edits, placed)
    altered = {new.change.id for new, was in zip(placed, stored, strict=True) if new is not was}
    stretches = _stretches(_reaching(old, edits, placed), placed, writer.author.by)
    for stretch in stretches if altered else ():
        stretch.is_touched |= any(change.id in altered for change in stretch.changes)
    folded = Folded()
    others = [each for each in placed if not each.own]
    idle = sum(not (each.changes or each.is_edited(old)) for each in stretches)
    if len(stretches) - idle + len(others) > writer.most_changes:
        folded.gone = [each.change for each in others if each.is_void]
    room = max(writer.most_changes - len(others) + len(folded.gone), 1) + idle
    _touch_whole_changes(stretches)
    stretches = _squeezed(stretches, room)
    _touch_whole_changes(stretches)
    spare, growth = max(room - len(stretches), 0), 0
    unused = {change.id: change for each in stretches if each.is_touched for change in each.changes}
    # Typing parts a change's words. They stay one change, or a revert of the part with the line end
    # would join what was typed to the next line. This has the entry in which each has come to rest.
    resting: dict[str, int] = {}
    for stretch in filter(lambda each: each.is_touched, stretches):
        _, after = stretch.readings(old)
        is_edited = stretch.is_edited(old)
        hunks = _hunks(old, stretch, spare + 1 if is_edited else 1)
        spare -= len(hunks) - (is_edited or bool(stretch.changes))
        earlier = [unused[change.id] for change in stretch.changes if change.id in unused]
        start, ids = stretch.start + growth, [change.id for change in stretch.changes]
        begun = [resting.pop(each) for each in ids if each in resting]
        for replaced, (first, last), words in hunks:
            span = Span(start + first, start + last)
            change = _new_change(writer, replaced, words, stretch.changes, is_edited)
            goes_on = begun and span.start == start and not (replaced or earlier)
            if words and span.end == start + len(after):
                resting |= dict.fromkeys(ids, begun[0] if goes_on else len(folded.put))
            if goes_on:
                folded.go_on(begun[0], change, span, is_edited)
                continue
            if earlier:
                change, earlier = _continuing(change, earlier), []
                folded.gone += (
                    unused.pop(each.id) for each in stretch.changes if each.id in unused
                )
            if folded.put and folded.put[-1][1] == span:
                change = replace(change, tie=folded.put[-1][0].tie + 1)
            folded.put.append((change, span))
        growth += len(after) - (stretch.end - stretch.start)
    edited = {change.id for each in stretches if each.edits for change in each.changes}
    moved = moved_words(old, edits, [each for each in placed if each.change.id in edited])
    _send_after_words(folded, moved, {each.change.id for each in placed})
    swept = [
        each for each in others if each.span.start < each.span.end and is_taken(edits, each.span)
    ]
    for change, span in moved_words(old, edits, swept):  # they are outdated, and stay so
        folded.put.append((change, span))
        folded.own[change.id] = []
    continued = {change.id for change, _ in folded.put}
    folded.gone = [each for each in (*folded.gone, *unused.values()) if each.id not in continued]
    return folded


def undone(old: str, edits: Sequence[Edit], placed: Sequence[Placed]) -> list[Mark]:
    """The changes that these edits take back, as a checkout or a restore may."""
    back: dict[str, Mark] = {}
    stays: set[str] = set()
    for stretch in _stretches(_reaching(old, edits, placed), placed, None):
        if stretch.edits and stretch.changes and len(set(stretch.readings(old))) == 1:
            back |= {change.id: change for change in stretch.changes}
        else:
            stays |= {change.id for change in stretch.changes}
    return [change for change in back.values() if change.id not in stays]


def compare(base: str, text: str, placed: Sequence[Placed], writer: Writer) -> Folded:
    """The difference from `base`, in place of all changes. Those that it meets live on in it."""
    hunks = _difference(base, text, writer.most_changes)
    folded, waiting = Folded(), list(reversed(placed))
    for replaced, span, words in _moved(base, hunks):
        met = []
        while waiting and waiting[-1].span.start <= span.end:
            each = waiting.pop()
            if each.span.end >= span.start:
                met.append(each.change)
        change = _new_change(writer, replaced, words, met, is_edited=not met)
        folded.put.append((_continuing(change, met) if met else change, span))
    continued = {change.id for change, _ in folded.put}
    folded.gone = [each.change for each in placed if each.change.id not in continued]
    return folded


def refold(text: str, placed: Sequence[Placed], writer: Writer, most: int) -> Folded:
    """Whole changes that are neighbours, as the difference that they make together."""
    parts = [_Part(*span, change.content, change) for change, span, _ in placed]
    stretch = _Stretch(parts[0].start, parts[-1].end, parts)
    before, after = stretch.readings(text)
    earlier, folded = sorted(stretch.changes, key=lambda each: not each.source), Folded()
    for replaced, (start, end), words in _moved(before, _difference(before, after, most)):
        change = _new_change(writer, replaced, words, earlier, is_edited=False)
        change = change if folded.put else _continuing(change, earlier)
        folded.put.append((change, Span(stretch.start + start, stretch.start + end)))
    continued = {change.id for change, _ in folded.put}
    folded.gone = [each for each in earlier if each.id not in continued]
    return folded


def _send_after_words(
    folded: Folded, moved: Iterable[tuple[Mark, Span]], earlier: Set[str]
) -> None:
    """A move is a deletion and an insertion. What was said of a change belongs with the latter."""
    put = folded.put
    holders = {reply: at for at, (change, _) in enumerate(put) for reply in change.replies}
    entries = {change.id: at for at, (change, _) in enumerate(put)}
    for change, (start, end) in moved if put else ():
        to = bisect_left(put, start + (start < end), key=lambda each: each[1].end)
        if to == len(put) or put[to][1].start > end - (start < end) or not put[to][0].source:
            continue
        for reply in change.replies:
            if (at := holders.get(reply)) is not None:
                holder, span = put[at]
                rest = tuple(each for each in holder.replies if each != reply)
                put[at] = replace(holder, replies=rest), span
        goal, span = put[to]
        names = dict.fromkeys((*goal.also_by, *change.also_by, change.author.by))
        goal = replace(
            goal,
            also_by=tuple(name for name in names if name != goal.author.by)[-_MOST_NAMES:],
            replies=tuple(sorted((*goal.replies, *change.replies), key=lambda each: each.at)),
        )
        # It keeps the id too, by which a reply may be on its way.
        if goal.id not in earlier and folded.own.keys().isdisjoint((goal.id, change.id)):
            if (at := entries.get(change.id)) is not None:
                put[at] = replace(put[at][0], id=goal.id), put[at][1]
            goal = replace(goal, id=change.id)
        put[to] = goal, span


def _hunks(old: str, stretch: _Stretch, most: int) -> list[_Hunk]:
    before, after = stretch.readings(old)
    if stretch.has_returns(old):
        was, now = map(uniform_at(old, stretch.start, stretch.end), (before, after))
        hunks, growth = [], 0
        for replaced, span, words in _moved(was.text, _difference(was.text, now.text, most)):
            start = span.start - growth
            _, gone = was.original(Span(start, start + len(replaced)))
            hunks.append((gone, *now.original(span if gone else now.after_return(span))))
            growth += len(words) - len(replaced)
        return hunks
    if stretch.edits and stretch.changes:  # it may have put back some of what was there
        return list(_moved(before, _difference(before, after, most)))
    return list(_moved(before, [Edit(0, len(before), after)] if before != after else []))


def _difference(old: str, new: str, most: int) -> list[Edit]:
    return coalesce(old, paired(old, minimal_edits(old, new)), most)


def _stretches(edits: Sequence[Edit], placed: Sequence[Placed], by: str | None) -> list[_Stretch]:
    """Parts that only touch stay apart if they are different authors' words."""
    parts = [_Part(*edit) for edit in edits]
    for change, _, own in placed:
        parts += (_Part(*span, "" if at else change.content, change) for at, span in enumerate(own))
    stretches: list[_Stretch] = []
    at_edge: list[_Part] = []  # those of the last stretch that reach its end

    def belong_together(one: _Part, other: _Part) -> bool:
        changes = [part.change for part in (one, other) if part.change]
        if by is None or any(not change.source for change in changes):
            return True
        return len(changes) < 2 and all(change.author.by == by for change in changes)

    for part in sorted(parts, key=lambda part: part[:2]):
        last = stretches[-1] if stretches else None
        touches = last and part.start == last.end
        if not last or not (
            part.start < last.end or (touches and any(belong_together(part, p) for p in at_edge))
        ):
            stretches.append(last := _Stretch(part.start, part.end, []))
            at_edge = []
        last.parts.append(part)
        last.is_touched |= part.change is None
        last.end = max(last.end, part.end)
        at_edge = [each for each in (*at_edge, part) if each.end == last.end]
    return stretches


def _reaching(old: str, edits: Sequence[Edit], placed: Sequence[Placed]) -> list[Edit]:
    """Widens an insertion to the deletion that it puts back, as "b " does " b" after "a "."""
    points = [each for each in placed if each.own and not each.change.source]
    wide = list(edits)
    for at, (start, end, text) in enumerate(edits):
        following = bisect_left(points, start, key=lambda each: each.span.start)
        floor = wide[at - 1].end if at else 0
        ceiling = edits[at + 1].start if at + 1 < len(edits) else len(old)
        for change, (point, _), _ in points[max(following - 1, 0) : following + 1]:
            if start == end and len(change.content) == len(text) and floor <= point <= ceiling:
                before, after = old[point:start], old[start:point]
                if before + text + after == after + change.content + before:
                    wide[at] = Edit(min(point, start), max(point, start), before + text + after)
    return wide


def _touch_whole_changes(stretches: Sequence[_Stretch]) -> None:
    """A change with typing inside it is in several stretches. If one is made anew, all are."""
    holding: dict[str, list[_Stretch]] = {}
    for stretch in stretches:
        for change in stretch.changes:
            holding.setdefault(change.id, []).append(stretch)
    waiting = [stretch for stretch in stretches if stretch.is_touched]
    while waiting:
        for change in waiting.pop().changes:
            for other in holding.pop(change.id, ()):
                other.is_touched = True
                waiting.append(other)


def _squeezed(stretches: list[_Stretch], room: int) -> list[_Stretch]:
    """At the limit, an edit joins its nearest neighbour, so that nothing goes untracked."""
    gaps = sorted(
        (after.start - before.end, at)
        for at, (before, after) in enumerate(pairwise(stretches), 1)
        if before.is_touched or after.is_touched
    )
    closed = {at for _, at in gaps[: max(len(stretches) - room, 0)]}
    kept: list[_Stretch] = []
    for at, stretch in enumerate(stretches):
        if at in closed:
            kept[-1].parts += stretch.parts
            kept[-1].end, kept[-1].is_touched = stretch.end, True
        else:
            kept.append(stretch)
    return kept


def _moved(old: str, edits: Sequence[Edit]) -> Iterator[_Hunk]:
    shift = 0
    for start, end, words in (trimmed(old, edit) for edit in edits):
        yield old[start:end], Span(start + shift, start + shift + len(words)), words
        shift += len(words) - (end - start)


def _new_change(
    writer: Writer, replaced: str, words: str, earlier: Sequence[Mark], is_edited: bool
) -> Mark:
    author = writer.author if is_edited else earlier[0].author
    names = {name: None for each in earlier for name in (*each.also_by, each.author.by)}
    return Mark(
        writer.new_id(),
        "change",
        author,
        writer.now,
        quote="",
        source=words,
        content=replaced,
        modified_in=writer.revision,
        also_by=tuple(name for name in names if name != author.by)[-_MOST_NAMES:],
    )


def _continuing(change: Mark, earlier: Sequence[Mark]) -> Mark:
    """It takes the id of the first with a thread, or else of the first, and all their replies."""
    first = min(earlier, key=lambda each: not each.replies)
    replies = sorted((reply for each in earlier for reply in each.replies), key=lambda r: r.at)
    return replace(change, id=first.id, created_at=first.created_at, replies=tuple(replies))
