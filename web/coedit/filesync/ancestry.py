"""Which text a save grew from.

An editor that has not reloaded the file saves without what was written to it meanwhile. Compared
with the file's latest text, that would read as deleting it all.
"""

from collections.abc import Sequence

from coedit_engine.diff import minimal_edits
from coedit_engine.spans import Edit, apply_edits

_MAX_TEXTS = 100
_MAX_TEXTS_CHARACTERS = 30_000_000


class Earlier:
    """The texts that the file held before its latest, from the last save on.

    They are stored as `steps_back`: for each text, the edits that make it from the next.
    """

    def __init__(self, steps_back: Sequence[list[Edit]] = (), latest: str = "") -> None:
        self.steps_back = list(steps_back)
        self.texts: list[str] = []
        for edits in reversed(steps_back):
            self.texts.insert(0, latest := apply_edits(latest, edits))

    def add(self, text: str, latest: str) -> None:
        """When there are too many, the oldest go, but never the last save."""
        texts, steps = self.texts, self.steps_back
        texts.append(text)
        steps.append(minimal_edits(latest, text))
        before = len(texts)
        while len(texts) > 1 and (
            len(texts) > _MAX_TEXTS or sum(map(len, texts)) > _MAX_TEXTS_CHARACTERS
        ):
            del texts[1], steps[1]
        if len(texts) < before:
            steps[0] = minimal_edits([*texts, latest][1], texts[0])


def closest(texts: Sequence[str], saved: str) -> int:
    """The index of the text that takes least change to become `saved`."""
    best, least = len(texts) - 1, _size(minimal_edits(texts[-1], saved))
    for index in sorted(range(best), key=lambda i: (abs(len(texts[i]) - len(saved)), -i)):
        if abs(len(texts[index]) - len(saved)) >= least:
            break
        if (size := _size(minimal_edits(texts[index], saved))) < least:
            best, least = index, size
    return best


def origin_of(saved: str, texts: Sequence[str], unread: int) -> str:
    """`texts` are what the file has held since the last save. Nobody read the last `unread`."""
    last_read = max(len(texts) - 1 - unread, 0)
    index = closest(texts, saved) if len(texts) > 1 else 0
    earlier, latest = texts[index], texts[last_read]
    if index >= last_read:
        return earlier
    if saved == earlier:  # an exact return is an undo
        return latest
    own, written = minimal_edits(earlier, saved), minimal_edits(earlier, latest)
    has_seen_some = not set(own).isdisjoint(written)
    reworks_all = all(any(_meet(earlier, edit, mine) for mine in own) for edit in written)
    return latest if has_seen_some or reworks_all else earlier


def _size(edits: list[Edit]) -> int:
    return sum(end - start + len(text) for start, end, text in edits)


def _meet(text: str, one: Edit, other: Edit) -> bool:
    start, end = min(one.end, other.end), max(one.start, other.start)
    return end - start <= 4 and not text[start:end].strip()
