"""Finds many strings in one text, in short steps, at a cost that their number hardly raises."""

from bisect import bisect_right
from collections.abc import Collection, Generator

MOST_PLACES = 50  # of one string; the search for it ends there
# A pass that looks for all strings at once costs about as much as this many that look for one.
PASSES = 150
_HEAD, _KEY = 8, 256  # characters
_STEP = 8192

Places = dict[str, list[int]]


def find_one(text: str, string: str, most: int = MOST_PLACES) -> list[int]:
    starts: list[int] = []
    start = -1
    while len(starts) < most and (start := text.find(string, start + 1)) >= 0:
        starts.append(start)
    return starts


def find_all(text: str, strings: Collection[str]) -> Generator[None, None, Places]:
    """Where each string starts."""
    places: Places = {string: [] for string in strings}
    together = [string for string in places if len(string) >= _HEAD]
    if len(together) > PASSES:
        yield from _find_together(text, together, places)
    for string in places:
        if len(together) <= PASSES or len(string) < _HEAD:
            places[string] = find_one(text, string)
            yield
    return places


def _find_together(text: str, strings: list[str], places: Places) -> Generator[None]:
    """Of the sorted keys, those that stand at an offset all begin the last one not above it."""
    by_key: dict[str, list[str]] = {}
    for string in strings:
        by_key.setdefault(string[:_KEY], []).append(string)
    keys, heads = sorted(by_key), {key[:_HEAD] for key in by_key}
    shorter: list[int] = []  # for each key, the longest other that begins it, or -1
    for index, key in enumerate(keys):
        other = index - 1
        while other >= 0 and not key.startswith(keys[other]):
            other = shorter[other]
        shorter.append(other)
    for first in range(0, len(text), _STEP):
        yield
        for start in [at for at in range(first, first + _STEP) if text[at : at + _HEAD] in heads]:
            index = bisect_right(keys, text[start : start + _KEY]) - 1
            while index >= 0:
                for string in by_key[keys[index]]:
                    if len(places[string]) < MOST_PLACES and text.startswith(string, start):
                        places[string].append(start)
                index = shorter[index]
            yield
