"""Carries the difference between a quote and its replacement over to the source.

A quote that matched loosely left something out: markup, line wraps, curly quotes. Only the words
that the replacement changes are written, so all of that stays.
"""

import re
from collections.abc import Iterator
from itertools import accumulate, pairwise
from typing import NamedTuple

import regex
from rapidfuzz import fuzz
from rapidfuzz.distance import LCSseq, Postfix, Prefix

from coedit_engine.errors import InvalidRequest
from coedit_engine.markdown.inline import replace_shown, widened
from coedit_engine.markdown.quotes import Finder
from coedit_engine.markdown.visible import Element, Run
from coedit_engine.text.characters import character_end
from coedit_engine.text.folding import fold, fold_character
from coedit_engine.text.lines import UNSPACED
from coedit_engine.text.spans import Edit, Span, apply_edits

MOST_WORDS = 20_000  # and marks, from the first change to the last: comparing them is quadratic

_NOTE = r"\[\^[^\[\]\n]{1,200}+\]"
_UNSEEN = re.compile(rf"{_NOTE}|<!--.{{0,2000}}?-->|!\[\]\([^()\s]*+\)", re.DOTALL)
# Plain spaces are no tokens, so that words alone decide what is kept.
_TOKEN = regex.compile(
    r"[^\S\n]*+\n[\s>]*+(?:(?:[-*+]|\d{1,9}[.)]|#{1,6}) ++)?| *+\| *+|( ++)|\s++"
    rf"|{_NOTE}|&#?\w{{1,32}};|\\[[:punct:]]|\.\.\.|(?:(?=[^\W_{UNSPACED}])\X)++|\X"
)
_MARKER = re.compile(r"[*_~`\[\]]")
_WRAP = re.compile(r"[^\S\n]*+\n[ \t>]*+")
_CELL_EDGE = re.compile(r"\||</?t[dh]\b", re.IGNORECASE)


class _Letter(NamedTuple):
    """A folded character that is no space, and the source that it stands for."""

    folded: str
    start: int
    end: int


class _Change(NamedTuple):
    """Of the quote. `openers` are those of the markup that the new text brings."""

    start: int
    end: int
    text: str
    openers: tuple[str, ...] = ()


def reworded(finder: Finder, text: str, span: Span, quote: str, content: str) -> Edit | None:
    """The edit of the whole span, or none if the content is to replace it as it is."""
    quote = quote.strip()
    source = Run(text[span.start : span.end], *span)
    letters, elements, shown = _aligned(text, [source], quote), [], False
    if not letters:
        items = finder.read(text, span)
        runs = [
            i for i in items if isinstance(i, Run) and span.start < i.end and i.start < span.end
        ]
        elements = [item for item in items if isinstance(item, Element)]
        letters, shown = _aligned(text, runs, quote, span), True
    if not letters:
        return None
    own = _own_markup(finder, quote, content) if shown else []
    changes = list(_changes(quote, content, own))
    passage = _Passage(text, quote, letters, elements, shown)
    for outside in (True, False):
        edits = passage.edits(changes, content, outside=outside)
        if edits is None:
            continue
        start, end = widened(span, elements)
        start, end = min([start, *(e.start for e in edits)]), max([end, *(e.end for e in edits)])
        within = [Edit(e.start - start, e.end - start, e.text) for e in edits]
        edit = Edit(start, end, apply_edits(text[start:end], within))
        if not shown or not _bares_markers(finder, text, edit, changes):
            return edit
    if own or not shown:
        return None
    raise _as_source(text, span, "This change would break the markup of the words that it is on.")


def _as_source(text: str, span: Span, problem: str) -> InvalidRequest:
    source = text[span.start : min(span.end, span.start + 500)]
    return InvalidRequest(
        f"{problem} Quote the markdown source, and give the content as source too. "
        f"It reads: {source}",
        field="content",
    )


def _aligned(text: str, runs: list[Run], quote: str, span: Span | None = None) -> list[_Letter]:
    """Where each of the quote's letters is in the source, if the runs have them."""
    letters = [
        _Letter(folded, start, end)
        for run in runs
        for character, (start, end) in zip(run.text, _places(text, run), strict=True)
        if span is None or (span.start <= start and end <= span.end)
        for folded in fold_character(character)
        if not folded.isspace()
    ]
    wanted, there = fold(quote).replace(" ", ""), "".join(each.folded for each in letters)
    at = there.find(wanted) if span else 0 if there == wanted else -1
    return letters[at : at + len(wanted)] if at >= 0 else []


def _places(text: str, run: Run) -> list[tuple[int, int]]:
    """Code in a table, maths in a quote and an image's words are spread over their source."""
    if len(run.text) == run.end - run.start:
        return [(at, at + 1) for at in range(run.start, run.end)]
    whole = [(run.start, run.end)] * len(run.text)
    if len(run.text) == 1:
        return whole
    places, at = [], run.start
    if text[at : at + 4].lower() == "<img" and (
        alt := re.search(r"(?i)\salt\s*=", text[at : run.end])
    ):
        at += alt.end()
    for character in run.text:
        if not character.isspace() and not (at := text.find(character, at, run.end) + 1):
            return whole
        places.append((at - 1, at))
    return places


def _own_markup(finder: Finder, quote: str, content: str) -> list[Element]:
    """The content's outermost elements, but not what only looks like one in the quote as well."""
    found: list[Element] = []
    for item in sorted(each for each in finder.read_apart(content) if isinstance(each, Element)):
        opener = content[item.start : item.inner_start]
        outermost = not found or found[-1].end <= item.start
        if outermost and content.count(opener) > quote.count(opener):
            found.append(item)
    return found


def _tokens(text: str, own: list[Element]) -> list[Span]:
    found: list[Span] = []
    done = 0
    for start, end in [*((each.start, each.end) for each in own), (len(text), len(text))]:
        found += (Span(*m.span()) for m in _TOKEN.finditer(text, done, start) if not m[1])
        found += [Span(start, end)] if start < end else []
        done = end
    return found


def _changes(quote: str, content: str, own: list[Element]) -> Iterator[_Change]:
    """What lies between the words that both have, with the spaces around it."""
    old, new = _tokens(quote, []), _tokens(content, own)
    numbers: dict[str, int] = {}
    a, b = (
        [numbers.setdefault(text[start:end], len(numbers)) for start, end in side]
        for text, side in ((quote, old), (content, new))
    )
    if max(len(a), len(b)) - Prefix.similarity(a, b) - Postfix.similarity(a, b) > MOST_WORDS:
        raise InvalidRequest(
            f"The changes are spread over more than {MOST_WORDS:,} words, and the quote is not "
            "the exact source. Copy the source, or send several smaller ops.",
            field="content",
        )
    kept = [
        (old[same.a + step], new[same.b + step])
        for same in LCSseq.editops(a, b).as_matching_blocks()
        for step in range(same.size)
    ]
    i = j = 0
    for was, now in [*kept, (Span(len(quote), len(quote)), Span(len(content), len(content)))]:
        if quote[i : was.start] != content[j : now.start]:
            brought = (content[e.start : e.inner_start] for e in own if j <= e.start < now.start)
            yield _Change(i, was.start, content[j : now.start], tuple(brought))
        i, j = was.end, now.end


def _bares_markers(finder: Finder, text: str, edit: Edit, changes: list[_Change]) -> bool:
    """Whether the edit would leave a marker showing, as `**` does that leans on a space."""

    def count(items: list[Run | Element]) -> int:
        return sum(len(_MARKER.findall(item.text)) for item in items if isinstance(item, Run))

    allowed = sum(
        count(finder.read_apart(each.text)) if each.openers else len(_MARKER.findall(each.text))
        for each in changes
    )
    before = finder.read(text, Span(edit.start, edit.end))
    return count(finder.read_edited(text, edit)) > count(before) + allowed


class _Passage:
    """The quote laid over its source. A gap is named by the letter that follows it."""

    def __init__(
        self, text: str, quote: str, letters: list[_Letter], elements: list[Element], shown: bool
    ) -> None:
        self.text, self.quote, self.letters, self.shown = text, quote, letters, shown
        self.elements = elements
        self._letters_before = list(
            accumulate((len("".join(fold_character(each).split())) for each in quote), initial=0)
        )
        self._opened = {each.inner_start: each.start for each in elements}
        self._closed = {each.inner_end: each.end for each in elements}

    def edits(self, changes: list[_Change], content: str, *, outside: bool) -> list[Edit] | None:
        """New words at the edge of an element go `outside` it, or inside. None if they clash."""
        edits: list[Edit] = []
        for change in (part for each in changes for part in self._parts(each)):
            if (edit := self._edit(change, content, outside)) is None:
                return None
            edits.append(edit)
        edits = sorted([*edits, *self._moved_notes(edits, content), *self._kept_targets(edits)])
        return None if any(a.end > b.start for a, b in pairwise(edits)) else edits

    def _parts(self, change: _Change) -> Iterator[_Change]:
        """The change without its spare spaces, or word for word where that is what it does."""
        start, end, new, openers = change
        old = self.quote[start:end]
        words = [Span(start + m.start(), start + m.end()) for m in re.finditer(r"\S+", old)]
        gaps = [self._gap(self._letters_before[word.start]) for word in words[1:]]
        in_cells = self.shown and any(_CELL_EDGE.search(gap) for gap in gaps)
        spaced_alike = all(old[at].isspace() == new[at].isspace() for at in (0, -1) if old and new)
        if len(new.split()) == len(words) > 1 and spaced_alike and not openers and "|" not in new:
            pairs = [_Change(*word, to) for word, to in zip(words, new.split(), strict=True)]
            unlike = sum(
                fuzz.ratio(self.quote[a:b].casefold(), to.casefold()) < 50 for a, b, to, _ in pairs
            )
            if "\n" not in new and (unlike < 2 or any(_weight(gap) > 1 for gap in gaps)):
                yield from pairs
                return
        if in_cells and not new.strip():
            first = words[0].start
            for word, following, gap in zip(words, words[1:], gaps, strict=False):
                if _CELL_EDGE.search(gap):
                    yield _Change(first, word.end, "")
                    first = following.start
            yield _Change(first, words[-1].end, "")
        else:
            yield self._trimmed(change)

    def _trimmed(self, change: _Change) -> _Change:
        """A word that comes or goes takes one space with it: the one that is least in the way."""
        start, end, new, openers = change
        old = self.quote[start:end]
        left, right = (self._gap(self._letters_before[at]) for at in (start, end))
        head = int(old.startswith(" ") and new.startswith(" "))
        tail = int(old.endswith(" ") and new.endswith(" "))
        if self.shown:  # a pipe of the content stands for the edge of a cell, with its spaces
            head *= not (new.startswith(" |") and _CELL_EDGE.search(left))
            tail *= not (new.endswith("| ") and _CELL_EDGE.search(right))
        between = head and tail and old == " " and new.strip()
        if head and tail and " " in (old, new):
            head = int(new == " " and _weight(right) < _weight(left))
            tail = 1 - head
        start, end, new = start + head, end - tail, new[head : len(new) - tail]
        old = self.quote[start:end]
        if self.shown and not new and old.strip():
            start += old.startswith(" ") and bool(_CELL_EDGE.search(left))
            end -= old.endswith(" ") and bool(_CELL_EDGE.search(right))
        elif self.shown and between and _CELL_EDGE.search(left):
            whole = Span(self.letters[0].start, self.letters[-1].end)
            raise _as_source(self.text, whole, "The new words could go in either of two cells.")
        return _Change(start, end, new, openers)

    def _edit(self, change: _Change, content: str, outside: bool) -> Edit | None:
        old, new, text = self.quote[change.start : change.end], change.text, self.text
        i, j = self._letters_before[change.start], self._letters_before[change.end]
        if self._cuts(i) or self._cuts(j):
            return None
        if not old:
            leads = i == 0 or self.quote[change.start - 1].isspace()
            at = self._before(i, outside) if leads else self._after(i, outside)
            return None if self._nests(change, at, at) else Edit(at, at, new)
        start = self.letters[i].start if fold(old[0]).strip() else self._after(i, True)
        end = self._after(j, False) if fold(old[-1]).strip() else self._before(j, True)
        for each in self.elements if change.openers else ():
            repeated = text[each.start : each.inner_start] in change.openers
            if repeated and start <= each.inner_start and each.inner_end <= end:
                start, end = min(start, each.start), max(end, each.end)
        if start > end or self._nests(change, start, end):
            return None
        if new and self.shown:
            unseen = (m[0] for m in _UNSEEN.finditer(text, start, end) if m[0] not in old + content)
            words = new.rstrip()
            new = words + "".join(unseen) + new[len(words) :]
        return replace_shown(text, Span(start, end), new, self.elements)

    def _cuts(self, gap: int) -> bool:
        """Whether the letters on both sides stand for one piece of source."""
        inside = 0 < gap < len(self.letters)
        return inside and self.letters[gap - 1].end > self.letters[gap].start

    def _nests(self, change: _Change, start: int, end: int) -> bool:
        return any(
            each.inner_start <= start
            and end <= each.inner_end
            and self.text[each.start : each.inner_start] in change.openers
            for each in (self.elements if change.openers else ())
        )

    def _after(self, gap: int, outside: bool) -> int:
        """The end of the letter before a gap or, `outside`, of its closers and footnotes."""
        if gap == 0:
            return self.letters[0].start
        at = character_end(self.text, self.letters[gap - 1].end)
        stop = self.letters[gap].start if gap < len(self.letters) else None
        while outside and self.shown:
            unseen = _UNSEEN.match(self.text, at, stop) if stop else None
            if (beyond := unseen.end() if unseen else self._closed.get(at, at)) == at:
                break
            at = beyond
        return at

    def _before(self, gap: int, outside: bool) -> int:
        if gap == len(self.letters):
            return self._after(gap, outside)
        at = self.letters[gap].start
        while outside and at in self._opened:
            at = self._opened[at]
        return at

    def _gap(self, gap: int) -> str:
        inside = 0 < gap < len(self.letters)
        return self.text[self._after(gap, True) : self._before(gap, True)] if inside else ""

    def _moved_notes(self, edits: list[Edit], content: str) -> Iterator[Edit]:
        """A footnote that the content has too is where the content has it."""
        start, end = self.letters[0].start, self.letters[-1].end
        for note in _UNSEEN.finditer(self.text, start, end) if self.shown else ():
            free = not any(edit.start < note.end() and note.start() < edit.end for edit in edits)
            if free and note[0] in content and note[0] not in self.quote:
                yield Edit(*note.span(), "")

    def _kept_targets(self, edits: list[Edit]) -> Iterator[Edit]:
        """A link whose words are also its target still leads there when they change."""
        for start, inner_start, inner_end, end in self.elements:
            markers = self.text[start:inner_start].lstrip("!") + self.text[inner_end:end]
            if markers in ("[]", "[][]", "[[]]") and any(
                inner_start <= edit.start and edit.end <= inner_end for edit in edits
            ):
                target = self.text[inner_start:inner_end]
                if markers == "[[]]":
                    yield Edit(start, inner_start, f"[[{target}|")
                else:
                    yield Edit(inner_end, end, f"][{target}]")


def _weight(gap: str) -> int:
    """0 for a space, 1 for a line wrap, and 2 for the edge of a block or a cell."""
    return 1 if _WRAP.fullmatch(gap) else 2 if "\n" in gap or gap.strip() else 0
