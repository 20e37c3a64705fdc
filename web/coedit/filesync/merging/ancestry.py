"""Which text a save grew from.

An editor that has not reloaded the file saves without what was written to it meanwhile. Compared
with the file's latest text, that would read as deleting it all. So a save is compared with the
oldest text that it may have grown from, and deletes only what it shows that it has seen.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Literal

from coedit.filesync.merging.evidence import (
    ends_alike,
    has_later_lines,
    has_seen,
    removes_added_words,
    settles_order,
    size_of,
    without_passing_text,
)
from coedit.filesync.merging.line_ends import open_line
from coedit.filesync.merging.stretches import cost_of_forgetting, half_typed
from coedit_engine.text.diff import minimal_edits
from coedit_engine.text.merge import merge
from coedit_engine.text.spans import Edit, apply_edits

_MAX_TEXTS = 200
_MAX_TEXTS_CHARACTERS = 30_000_000
_MAX_STEPS_CHARACTERS = 1_000_000
_MIN_TEXTS = 3

# How a save reached the file:
#   replaced   as a new file under the same name
#   rewritten  in place
#   extended   in place, only adding to the end: by `>>`, or by an editor
#   streamed   added to the end by a program that went on writing, and so by no editor
SaveMethod = Literal["unknown", "replaced", "rewritten", "extended", "streamed"]


@dataclass
class _Entry:
    text: str
    step: list[Edit] | None = None  # the edits that make it from the next text, once worked out
    after_gap: bool = False  # texts just before it were forgotten
    extended: bool = False  # the next text is a save of that manner


class EarlierTexts:
    """The texts before the file's latest that a program may still hold, oldest first.

    A save takes the place of the text that it grew from, as it does in its editor. So while
    nothing else changes the file there are none, and the document follows each save exactly.
    """

    def __init__(
        self,
        steps_back: Sequence[list[Edit]] = (),
        latest: str = "",
        last_save: int = 0,
        gaps: Sequence[int] = (),
        extensions: Sequence[int] = (),
        steps_aside: Sequence[list[Edit]] = (),
    ) -> None:
        self.last_save = last_save  # its index, which for the latest text is one past the end
        chain: list[_Entry] = []
        for index, step in reversed(
            list(enumerate([*steps_aside, *steps_back], -len(steps_aside)))
        ):
            latest = apply_edits(latest, step)
            chain.insert(0, _Entry(latest, step, index in gaps, index in extensions))
        # What git has set aside, up to the text that it replaced. It is stored as if it
        # came before the first text, at negative indexes.
        self._aside, self._entries = chain[: len(steps_aside)], chain[len(steps_aside) :]

    @property
    def texts(self) -> list[str]:
        return [entry.text for entry in self._entries]

    @property
    def steps_back(self) -> list[list[Edit]]:
        return [entry.step or [] for entry in self._entries]

    @property
    def steps_aside(self) -> list[list[Edit]]:
        return [entry.step or [] for entry in self._aside]

    @property
    def gaps(self) -> list[int]:
        return [index for index, entry in self._chain() if entry.after_gap]

    @property
    def extensions(self) -> list[int]:
        return [index for index, entry in self._chain() if entry.extended]

    def _chain(self) -> list[tuple[int, _Entry]]:
        return list(enumerate([*self._aside, *self._entries], -len(self._aside)))

    def converted(self, convert: Callable[[str], str]) -> "EarlierTexts":
        """A copy with each text converted. It has no steps until something is added."""
        copy = EarlierTexts(last_save=self.last_save)
        copy._aside, copy._entries = (
            [replace(entry, text=convert(entry.text), step=None) for entry in entries]
            for entries in (self._aside, self._entries)
        )
        return copy

    def recall(self, saved: str) -> None:
        """Puts back a forgotten text that `saved` shows, by holding a half-typed stretch."""
        entries = self._entries
        for index in range(1, len(entries)):
            before, after = entries[index - 1 : index + 1]
            if after.after_gap and (text := half_typed(after.text, before.step or [], saved)):
                before.step = minimal_edits(text, before.text)
                entries.insert(index, _Entry(text, minimal_edits(after.text, text), after_gap=True))
                self.last_save += self.last_save >= index
                return

    def origin_of(self, saved: str, latest: str, live: str, manner: SaveMethod) -> int | None:
        """The index of the text to compare `saved` with, or None for the latest.

        `live` is the document, which may have moved on from that.
        """
        if manner == "streamed" or not self._entries:
            return None
        if manner == "extended" and self._runs_on(saved, latest):
            return None
        texts = [*self.texts, latest]
        # A line from before a gap is not new after it: the forgotten texts may have had it too.
        gaps = {index: texts[index - 1] for index in self.gaps if index > 0}
        joined = [f"{gaps.get(i, '')}\n{t}" for i, t in enumerate(texts)]
        passed = has_later_lines(joined, saved, self.last_save)
        if all(passed[:-1]):
            return None
        nearest = closest(texts, saved)
        for index, entry in enumerate(self._entries):
            if passed[index]:
                continue
            # An editor saves in one manner. If it is this one's, it is only changing its own line.
            if entry.extended and (manner != "replaced" or saved == entry.text):
                continue
            later = {each for each in (nearest, len(self._entries)) if each > index}
            old = entry.text
            if index in gaps:
                old = without_passing_text(gaps[index], old, latest, saved)
            if any(has_seen(old, texts[i], saved, texts[i] != live) for i in later):
                continue
            if index > self.last_save and ends_alike(old, latest, saved):
                continue
            if index < self.last_save and not _resembles(entry.text, saved):
                continue
            # A move makes no new line, and so shows only in the order of the old ones.
            moves = range(len(self._entries), index, -1)
            if moved := next((i for i in moves if settles_order(entry.text, texts[i], saved)), 0):
                passed[:moved] = [True] * moved
                continue
            if entry.after_gap and index != self.last_save:
                # It may have grown from a forgotten text, which had only some of these words.
                return index - removes_added_words(texts[index - 1], entry.text, saved)
            # Edits that were all undone again leave the save nothing to have missed.
            return None if entry.text == latest == live else index
        return None

    def _runs_on(self, saved: str, latest: str) -> bool:
        """Whether `saved` goes on from words in an open last line, as no earlier text does.

        Word by word it may show nothing of that line, since it has changed the last one.
        """
        return (
            saved.startswith(latest)
            and any(map(str.isalnum, open_line(latest)))
            and not any(text.startswith(saved[: len(latest) + 1]) for text in self.texts)
        )

    def drops_extension(self, saved: str, latest: str) -> bool:
        """Whether the last save only added lines to the end, and `saved` has nothing of them."""
        if not (self._entries and self._entries[-1].extended and latest.endswith("\n")):
            return False
        before = self._entries[-1].text
        return not (
            has_later_lines([before, latest], saved)[0]
            or has_seen(before, latest, saved, unfinished=False)
        )

    def replaces_all(self, saved: str, base: str) -> bool:
        """Whether `saved` is a whole new text, in the place of edits that another save had seen."""
        if not self.last_save or _resembles(base, saved):
            return False
        before = self._entries[self.last_save - 1].text
        return _resembles(before, base) and not has_later_lines([before, base], saved)[0]

    def add(self, text: str, latest: str) -> None:
        """`text` was the latest, until `latest` was written over it."""
        self._remember(text)
        self._settle(latest)

    def rewind(self, lines: list[str] | None) -> str | None:
        """Makes the text with these lines the latest again, if no save has come after it."""
        entries = self._entries
        for index in reversed(range(self.last_save, len(entries))):
            if (text := entries[index].text).splitlines() == lines:
                del entries[index:]
                return text
        return None

    def add_save(self, text: str, saved: str, origin: int | None, manner: SaveMethod) -> None:
        """`text` was the latest, until `saved` took its place in the file."""
        entries, returned = self._entries, self._take_back(saved)
        if origin is not None:
            self._remember(text)
            base = entries[origin].text
            entries[origin] = _Entry(saved)
            # The later texts get its changes too, so that the next save may take those back.
            for later in entries[origin + 1 :]:
                later.text, later.step = merge(base, later.text, saved).text, None
            entries[origin - 1].step = None
            self.last_save = origin
        elif manner == "streamed":
            self._remember(text)
        else:
            self._forget_twins(text)
            if manner == "extended":
                entries.append(_Entry(text, extended=True))
            while manner != "extended" and entries and entries[-1].extended:
                entries.pop()
            if entries:
                entries[-1].step = None
            entries += returned
            self.last_save = len(entries)
        self._settle(saved)

    def add_checkout(self, text: str, saved: str, fork: int) -> None:
        """Git put `saved` in the place of `text`, and set aside all that came after `fork`.

        Those texts do not count until all their changes are back. Otherwise a save that brings
        back some of their lines would read as a stale one. For the same reason the texts that stay
        get git's changes, since it may also have taken away what earlier saves wrote.
        """
        entries = self._entries
        leaving = [replace(entry, step=None) for entry in entries]
        base = entries[fork].text if fork >= 0 else text
        del entries[fork + 1 :]
        if not self._is_back(saved):
            for entry in entries:
                entry.text, entry.step = merge(base, entry.text, saved).text, None
        self.add_save(text, saved, None, "replaced")
        if text != base:
            self._aside = [*leaving, _Entry(text)]
            self._settle(saved)

    def _forget_twins(self, text: str) -> None:
        """The file may have held `text` before, too. A save from it takes that place as well."""
        entries = self._entries
        for index in reversed(range(len(entries))):
            edges_gap = any(entry.after_gap for entry in entries[index : index + 2])
            if entries[index].text == text and not edges_gap:
                del entries[index]
                if index:
                    entries[index - 1].step, entries[index - 1].extended = None, False

    def _take_back(self, saved: str) -> list[_Entry]:
        """The texts that git set aside, if `saved` has all their changes."""
        aside = self._aside
        if not aside:
            return []
        aside[-1].step = None  # it is made from the first text, which the save may change
        if not self._is_back(saved):
            return []
        self._aside, aside[-2].step = [], None
        return aside[:-1]

    def _is_back(self, saved: str) -> bool:
        aside = self._aside
        if not aside:
            return False
        return merge(aside[0].text, aside[-1].text, saved).text.split() == saved.split()

    def _remember(self, text: str) -> None:
        """A stale save has its place already. At the end, it would read as deleting the rest."""
        entries = self._entries
        if self.last_save < len(entries) and entries[self.last_save].text == text:
            entries[-1].step = None
        else:
            entries.append(_Entry(text))

    def _settle(self, latest: str) -> None:
        """When there are too many, some go, but never the first or the last save."""
        entries = self._entries
        while True:
            for each, following in pairwise([*self._aside, *entries, _Entry(latest)]):
                if each.step is None:
                    each.step = minimal_edits(following.text, each.text)
            if len(entries) <= _MIN_TEXTS or not self._is_too_much():
                return
            index = self._least_needed()
            del entries[index]
            self.last_save -= self.last_save > index
            entries[index].after_gap = True
            entries[index - 1].step, entries[index - 1].extended = None, False

    def _least_needed(self) -> int:
        """An older text from the middle of a stretch of typing, or failing that the oldest."""
        entries = self._entries
        older = [i for i in range(1, max(3, len(entries) // 2)) if i != self.last_save]
        typed = [
            (cost, index)
            for index in older
            if (
                cost := cost_of_forgetting(entries[index - 1].step or [], entries[index].step or [])
            )
        ]
        return min(typed)[-1] if typed else older[0]

    def _is_too_much(self) -> bool:
        stored = sum(len(edit.text) + 20 for step in self.steps_back for edit in step)
        return (
            len(self._entries) > _MAX_TEXTS
            or sum(map(len, self.texts)) > _MAX_TEXTS_CHARACTERS
            or stored > _MAX_STEPS_CHARACTERS
        )


def closest(texts: Sequence[str], saved: str) -> int:
    """The index of the text that takes least change to become `saved`."""
    best, least = len(texts) - 1, size_of(minimal_edits(texts[-1], saved))
    for index in sorted(range(best), key=lambda i: (abs(len(texts[i]) - len(saved)), -i)):
        if abs(len(texts[index]) - len(saved)) >= least:
            break
        if (size := size_of(minimal_edits(texts[index], saved))) < least:
            best, least = index, size
    return best


def _resembles(text: str, saved: str) -> bool:
    """A whole new text shows nothing of any earlier one, which is no reason to think it stale."""
    shared = len(text) - sum(end - start for start, end, _ in minimal_edits(text, saved))
    return 2 * shared >= len(text) or 2 * shared > len(saved)
