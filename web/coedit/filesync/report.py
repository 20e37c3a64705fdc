"""What the terminal and the page are told about the file."""

import secrets
from collections.abc import Callable
from typing import Literal

from coedit.filesync.errors import FileError, Notice
from coedit_collab.records import Json
from coedit_engine.text.diff import minimal_edits
from coedit_engine.text.merge import Conflict, merge

_MAX_LINES = 10
_MAX_QUOTE = 60
_HOW_TO_DELETE = (
    "To remove that, delete it in the browser. Or reload the file in your editor, save any other "
    "change, and then delete it."
)


def printable(message: str) -> str:
    """Names and quotes come from others, and a terminal would obey their control codes."""
    return "".join(each if each.isprintable() else " " for each in message)


class Report:
    def __init__(self, name: str, say: Callable[[str], None]) -> None:
        self._name = name
        self._terminal = say
        self._error_notice = Notice(self.say, f"{name} is in step again.")
        self._link_notice = Notice(self.say, f"{name} leads to the same file again.")
        self.error: FileError | None = None
        self._unlinked = False
        self._kept: Json | None = None
        self._dropped: Json | None = None  # one save may have both

    def say(self, message: str) -> None:
        self._terminal(printable(message))

    @property
    def presence(self) -> Json:
        """All who have the document open get this, so it has causes by name, and no paths."""
        cause = self.error.cause if self.error else "unlinked" if self._unlinked else None
        return {"file": {"trouble": cause, "kept": self._kept, "leftOut": self._dropped}}

    def set_error(self, error: FileError | None) -> None:
        self.error = error
        if error is None:
            self._error_notice.clear()
        elif error.cause == "busy":
            self._error_notice.post(f"{error} The file catches up when that is done.")
        else:
            self._error_notice.post(f"{error} Neither side is changed until that is put right.")

    def set_unlinked(self, target: str | None) -> None:
        self._unlinked = target is not None
        if target is None:
            self._link_notice.clear()
        else:
            self._link_notice.post(
                f"{self._name} was a symlink, and is now another file. Only {target} is kept in "
                "step. Copy your changes there, and put the symlink back."
            )

    def forget_kept(self) -> None:
        self._kept = self._dropped = None

    def stale_save(self, saved: str, live: str, merged: str) -> None:
        message = (
            f"{self._name} may have been saved from an older copy. "
            "Later edits in the document were kept."
        )
        left_out = _left_out(saved, merged)
        if found := self._keep("stale", saved, merged):
            message += f" They include “{found[0]}”, on line {found[1]}. {_HOW_TO_DELETE}"
        if left_out:
            self._dropped = _notice("deleted", left_out)
            message += (
                f" “{left_out}” was left out, as it had been deleted. "
                "To have it back, add it in the browser."
            )
        if removed := _left_out(live, merged):  # on purpose, or another program had written it
            message += f" The save removed “{removed}”. A version has the text from before."
        self.say(message)

    def clash(self, base: str, merged: str, conflicts: list[Conflict]) -> None:
        lines = _lines_after(base, merged, [each.start for each in conflicts[:_MAX_LINES]])
        place = f"line{'s' * (len(lines) > 1)} {', '.join(map(str, lines))}"
        if len(conflicts) > _MAX_LINES:
            place += " and further on"
        message = f"Both sides changed {self._name} near {place}. Both were kept."
        if found := self._keep("clash", _lacking_kept(conflicts[0]), conflicts[0].ours):
            message += f" The document had “{found[0]}”. {_HOW_TO_DELETE}"
        self.say(message)

    def replaced(self, first: str, last: str, saved: str) -> None:
        """`saved` has nothing of the edits that led from `first` to `last`."""
        quotes = (_quote(edit.text) for edit in minimal_edits(first, last))
        if quote := next((each for each in quotes if _words(each) not in saved), ""):
            self._kept = _notice("replaced", quote)
            self.say(
                f"This save of {self._name} is a whole new text. It replaced the edits before it, "
                f"such as “{quote}”. They are kept in a version."
            )

    def _keep(self, why: Literal["stale", "clash"], old: str, new: str) -> tuple[str, int] | None:
        """The start of the first text that `new` adds, and its line."""
        shift = 0
        for start, end, text in minimal_edits(old, new):
            if quote := _quote(text):
                self._kept = _notice(why, quote)
                return quote, new.count("\n", 0, start + shift + text.index(_words(quote))) + 1
            shift += len(text) - (end - start)
        return None


def _notice(why: Literal["stale", "clash", "deleted", "replaced"], quote: str) -> Json:
    words = _words(quote)
    return {"why": why, "quote": words, "cut": words != quote, "id": secrets.token_hex(4)}


def _lacking_kept(conflict: Conflict) -> str:
    """The text to hold ours against. Beside theirs, old words that they deleted would look kept."""
    _, base, ours, theirs = conflict
    quote = next(filter(None, (_quote(edit.text) for edit in minimal_edits(theirs, ours))), "")
    return theirs if _words(quote) in merge(base, ours, theirs).text else base


def _lines_after(old: str, new: str, offsets: list[int]) -> list[int]:
    """The lines of `new` that these places in `old` have come to."""
    edits, lines = minimal_edits(old, new), set()
    for at in offsets:
        shift = sum(len(text) - (end - start) for start, end, text in edits if end < at)
        start = next((start for start, end, _ in edits if start <= at <= end), at)
        lines.add(new.count("\n", 0, start + shift) + 1)
    return sorted(lines)


def _left_out(saved: str, merged: str) -> str:
    """The start of the first text of `saved` that has nothing in its place, and was not moved."""
    edits = minimal_edits(saved, merged)
    quotes = (_quote(saved[start:end]) for start, end, text in edits if not text.strip())
    return next((q for q in quotes if q and merged.count(_words(q)) < saved.count(_words(q))), "")


def _quote(text: str) -> str:
    line = "".join(text.strip().splitlines()[:1]).rstrip()
    if len(line) <= _MAX_QUOTE:
        return line
    return line[: _MAX_QUOTE + 1].rsplit(maxsplit=1)[0][:_MAX_QUOTE] + "…"


def _words(quote: str) -> str:
    """What the text itself has of a quote."""
    return quote.removesuffix("…") or quote
