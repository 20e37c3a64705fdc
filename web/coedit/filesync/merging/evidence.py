"""Whether a save shows that its program had read a change.

Only the save's own text can show it. That the file was read says nothing of who read it, and two
people who each add a line often use some of the same words.
"""

import re
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterable, Sequence
from heapq import nlargest
from itertools import accumulate, pairwise, takewhile

from rapidfuzz.distance import OSA

from coedit_engine.text.diff import common_prefix, minimal_edits
from coedit_engine.text.merge import merge
from coedit_engine.text.spans import Edit, apply_edits

_WORD = re.compile(r"\w+")
_WORDS_OF_LINE = re.compile(r"\w(?:.*\w)?")
_ITEM_NUMBER = re.compile(r"^([ \t>]*)\d+[.)](?=[ \t]+\S)", re.MULTILINE)
_OPENING = re.compile(r"[ \t>]*(?:(?:```|~~~)[^`]*|(?:\d+[.)]|[-+*] *\[[xX]\]) *)")
_FEW_CHARACTERS = 16  # with which two lines may begin by chance
_MAX_COMMON = 8  # each is a pass over the texts
_MANY_PAIRS = 10  # of neighbouring words: more than two lines have in common by chance
_MANY_WORDS = 5  # with which two people do not end the same half-typed line by chance
_MAX_LEFT_ALONE = 5  # edits that are looked for, each in a pass over three texts
_REACH = 4  # how much white space may lie between two edits of one place


def has_later_lines(texts: Sequence[str], saved: str, last_save: int = 0) -> list[bool]:
    """For each text, whether `saved` has a whole line that only a later one has.

    A formatter may have changed the line's spacing, its marks of lists, tables and emphasis, or its
    number in a list.
    """
    exact = _has_later_lines(texts, saved, last_save)
    formatted = _has_later_lines(
        [_unformatted(text) for text in texts], _unformatted(saved), last_save
    )
    return [any(pair) for pair in zip(exact, formatted, strict=True)]


def _unformatted(text: str) -> str:
    text = _ITEM_NUMBER.sub(r"\g<1>1.", text)
    for old, new in (("-", "*"), ("+", "*"), ("_", "*"), ("|", ""), ("\t", ""), (" ", "")):
        text = text.replace(old, new)
    return text


def _has_later_lines(texts: Sequence[str], saved: str, last_save: int) -> list[bool]:
    lines = set(filter(_WORD.search, saved.splitlines()))
    settled = {*texts[last_save].splitlines(), *texts[-1].splitlines()}
    met: set[str] = set()
    later: set[str] = set()
    common: list[tuple[str, set[str]]] = []  # each with the other lines of its text
    shown: list[bool] = []
    for text in reversed(texts):
        own = lines.intersection(text.splitlines())
        # A line that anyone might write shows only itself, and nothing of any other change.
        shown.append(
            not later <= own
            or any(line not in own and _others(text, line) == rest for line, rest in common)
        )
        for line in own - met:
            if not _is_common(line, passing=line not in settled):
                later.add(line)
            elif len(common) < _MAX_COMMON and _neighbours(text, line) & _neighbours(saved, line):
                common.append((line, _others(text, line)))
        met |= own
    return shown[::-1]


def _is_common(line: str, passing: bool) -> bool:
    """Whether it only opens a block or an item, or is a few keys that were `passing`.

    An autosave catches lines half typed just as the file does, and many begin alike.
    """
    return (passing and len(line) <= _FEW_CHARACTERS) or bool(_OPENING.fullmatch(line))


def _others(text: str, line: str) -> set[str]:
    return {each for each in _lines(text) if not line.startswith(each)}


def _neighbours(text: str, line: str) -> set[tuple[str, str]]:
    return {pair for pair in pairwise(["", *_lines(text), ""]) if line in pair}


def has_seen(old: str, new: str, saved: str, unfinished: bool) -> bool:
    """Whether `saved` holds something that only came with the change from `old` to `new`.

    If `new` is `unfinished`, someone may have been in the middle of typing a line in it.
    """
    if old in (new, saved):
        return False
    if saved == new:
        return True
    written, own = minimal_edits(old, new), minimal_edits(old, saved)
    if any((old[start:end] + text).strip() for start, end, text in set(own).intersection(written)):
        return True
    if _share_wording(old, written, own) or _leaves_alone(old, new, saved, written, own):
        return True
    if _moves_along(old, written, own):
        return True
    # A few words may be alike by chance, so they only count where nothing would be lost by it.
    if unfinished and any(_starts_line(old, edit) for edit in written):
        return False
    return all(_is_carried(old, edit, _meeting(old, edit, own)) for edit in written)


def ends_alike(old: str, new: str, saved: str) -> bool:
    """Whether `new` only finishes a line of `old`, and `saved` ends it with the same many words."""
    start = common_prefix(old, new)
    added = new[start : start + len(new) - len(old)]
    if new != old[:start] + added + old[start:] or _starts_line(old, Edit(start, start, added)):
        return False
    if len(words := added.split(" ")) <= _MANY_WORDS:
        return False
    ending = " ".join(words[-_MANY_WORDS:])
    return ending not in old and any(
        ending in edit.text
        for edit in _meeting(old, Edit(start, start, ""), minimal_edits(old, saved))
    )


def settles_order(old: str, new: str, saved: str) -> bool:
    """Whether `new` only moves lines of `old`, and `saved` has an order that must stand instead.

    That is one with the same move, or with another that a merge by words would mix up with it.
    """
    before, after, own = (_lines(text) for text in (old, new, saved))
    if before == after or (counts := Counter(before)) != Counter(after):
        return False
    rank = {line: index for index, line in enumerate(before) if counts[line] == 1}
    place = {rank[line]: index for index, line in enumerate(own) if line in rank}
    if list(place) == sorted(place):
        return False
    order = [rank[line] for line in after if rank.get(line) in place]
    if any(first > second and place[first] < place[second] for first, second in pairwise(order)):
        return True
    return Counter(_lines(merge(old, new, saved).text)) != Counter(own)


def _lines(text: str) -> list[str]:
    return list(filter(str.strip, text.splitlines()))


def removes_added_words(old: str, new: str, saved: str) -> bool:
    before, held, after = (Counter(_WORD.findall(text)) for text in (old, new, saved))
    return bool((held - before) & (held - after))


def without_passing_text(old: str, new: str, latest: str, saved: str) -> str:
    """`new` without what came after `old` and has gone again, if `saved` lacks it too.

    That shows nothing of the deletion, since a copy from before the text came lacks it as well.
    """
    shared = set(minimal_edits(new, latest)).intersection(minimal_edits(new, saved))
    gone = (e for e in shared if not e.text.strip() and new[e.start : e.end].strip() not in old)
    return apply_edits(new, sorted(gone))


def size_of(edits: Iterable[Edit]) -> int:
    return sum(end - start + len(text) for start, end, text in edits)


def _leaves_alone(old: str, new: str, saved: str, written: list[Edit], own: list[Edit]) -> bool:
    """Whether `saved` has one of the edits just as `new` has it, and differs only elsewhere.

    Two diffs from `old` need not show that. One may add ` Next.` after a full stop, and the other,
    which has also changed that sentence, `. Next` before it.
    """
    shifts = accumulate((len(text) - (end - start) for start, end, text in written), initial=0)
    longest = nlargest(
        _MAX_LEFT_ALONE, zip(written, shifts, strict=False), key=lambda each: size_of(each[:1])
    )
    places = []
    for (start, end, text), shift in longest:
        words = text.strip() or old[start:end].strip()
        if _WORD.search(words) and old.count(words) != new.count(words) == saved.count(words):
            places.append(Edit(start + shift, start + shift + len(text), text))
    if not places or size_of(onward := minimal_edits(new, saved)) >= size_of(own):
        return False
    return not all(_meeting(new, place, onward) for place in places)


def _moves_along(old: str, written: list[Edit], own: list[Edit]) -> bool:
    """Whether `own` takes away a passage, and has it elsewhere with an edit that was made in it."""
    for start, end, text in nlargest(_MAX_LEFT_ALONE, written, key=lambda edit: len(edit.text)):
        at = bisect_right(own, start, key=lambda edit: edit.start) - 1
        if at < 0 or own[at].end < end or not _WORD.search(text):
            continue
        before = old[max(start - _FEW_CHARACTERS, own[at].start) : start]
        after = old[end : min(end + _FEW_CHARACTERS, own[at].end)]
        for passage in (before + text + after[:1], before[-1:] + text + after):
            is_telling = len(passage) > len(text) + _FEW_CHARACTERS and passage not in old
            if is_telling and any(passage in edit.text for edit in own if edit is not own[at]):
                return True
    return False


def _share_wording(old: str, written: list[Edit], own: list[Edit]) -> bool:
    moved = _pairs(old[start:end] for start, end, _ in (*written, *own))
    theirs, mine = (_pairs(edit.text for edit in side) - moved for side in (written, own))
    return len(theirs & mine) >= max(_MANY_PAIRS, min(len(theirs), len(mine)) / 2)


def _pairs(texts: Iterable[str]) -> set[tuple[str, str]]:
    return {pair for text in texts for pair in pairwise(_WORD.findall(text))}


def _starts_line(text: str, edit: Edit) -> bool:
    return "\n" in edit.text or text[edit.start - 1 : edit.start] in ("", "\n")


def _meeting(text: str, edit: Edit, others: list[Edit]) -> list[Edit]:
    first = bisect_left(others, edit.start - _REACH, key=lambda other: other.end)
    following = (others[index] for index in range(first, len(others)))
    return [
        other
        for other in takewhile(lambda other: other.start <= edit.end + _REACH, following)
        if not text[min(edit.end, other.end) : max(edit.start, other.start)].strip()
    ]


def _is_carried(old: str, edit: Edit, own: list[Edit]) -> bool:
    """Whether `own` has the words of `edit`, in order and close together, but for one slip."""
    if not own:
        return False
    if not (old[edit.start : edit.end] + edit.text).strip():
        return any(_has_spacing(edit, other) for other in own)
    text = " ".join(other.text for other in own)
    wanted, found = _WORD.findall(edit.text), _WORD.findall(text)
    if not wanted:
        return edit.text.strip() in text and not _still_has(old, edit, own)
    missing = list((Counter(wanted) - Counter(found)).elements())
    if len(missing) == 1 and len(wanted) >= 3:
        found = [missing[0] if _is_respelled(missing[0], word) else word for word in found]
    end = _reach(wanted, found)
    return 0 < _reach(wanted[::-1], found[:end][::-1]) < 2 * len(wanted)


def _reach(wanted: list[str], found: list[str]) -> int:
    """How many of `found` it takes to meet all of `wanted` in order, or 0 if they do not."""
    met = 0
    for count, word in enumerate(found, 1):
        met += word == wanted[met]
        if met == len(wanted):
            return count
    return 0


def _has_spacing(edit: Edit, other: Edit) -> bool:
    """Whether `other` makes this change of white space, or puts other white space in its place."""
    if other.start <= edit.start and edit.end <= other.end:
        return edit.text in other.text or other.text.isspace()
    return edit.start == edit.end and edit.text in other.text


def _still_has(old: str, deletion: Edit, own: list[Edit]) -> bool:
    """Whether `own` leaves more of the deleted lines as they were than new text would by chance."""
    lines = [line.span() for line in _WORDS_OF_LINE.finditer(old, deletion.start, deletion.end)]
    left = sum(end - start for start, end in lines if not _is_changed(start, end, own))
    return 3 * left > sum(end - start for start, end in lines)


def _is_changed(start: int, end: int, edits: list[Edit]) -> bool:
    first = bisect_right(edits, start, key=lambda edit: edit.end)
    return first < len(edits) and edits[first].start < end


def _is_respelled(word: str, other: str) -> bool:
    return len(word) >= 4 and (word + other).isalpha() and OSA.distance(word, other) == 1
