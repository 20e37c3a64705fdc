"""Where each mark belongs, from the identity of each character. It knows nothing of traces.

A character has two identities. Its *line of descent* is what the person meant: a move, an undo or
a restore keeps it. Its *birth* is the step at which the shared text last received it, as a plain
Yjs client saw. All offsets are UTF-16 units, and so are the strings here.
"""

from dataclasses import dataclass, field
from itertools import count


class Wrong(AssertionError):
    def __init__(self, promise, detail):
        super().__init__(f"{promise}: {detail}")
        self.promise = promise


@dataclass
class Expected:
    words: str
    descent: list
    line: str | None  # which a few words need around them
    has_twin: bool
    characters: set  # that it was last seen on
    last_read: str
    wordings: set = field(default_factory=set)
    # Its words went or came while its twin was away or a copy stood in the text, so that the
    # text alone may not tell which of them is which.
    is_in_doubt: bool = False


class Oracle:
    def __init__(self, text):
        self._numbers = count()
        self.step = 0
        self.text, self.descent = text, self.fresh(len(text))
        self._shared = [(0, number) for number in self.descent]  # birth, and a number of its own
        self._earlier = text
        self.marks = {}
        self.twins = set()  # the descent of lookalikes
        self.returns = 0  # how often a mark had to follow, and did

    def fresh(self, length):
        return [next(self._numbers) for _ in range(length)]

    def see(self, delta):
        at = 0
        for part in delta:
            at += part.get("retain", 0)
            length = len(part.get("insert", "").encode("utf-16-le")) // 2
            born = [(self.step, number) for number in self.fresh(length)]
            self._shared[at : at + part.get("delete", 0)] = born
            at += length

    def expect(self, mark_id, start, end, line=None, has_twin=False):
        words, characters = self.text[start:end], set(self._shared[start:end])
        self.marks[mark_id] = Expected(
            words, self.descent[start:end], line, has_twin, characters, words, {words}
        )

    def check(self, spans, copied_at=None):
        """`copied_at` is the step of a paste that this step's deletion makes a move."""
        recent = {self.step, copied_at}
        for mark_id, mark in self.marks.items():
            start, end = spans[mark_id]
            on, words = self._shared[start:end], self.text[start:end]
            detail = f"{mark.words!r} is on {words!r} at {start}"
            strangers = [each for each in on if each not in mark.characters]
            if any(birth != self.step for birth, _ in strangers):
                # A diff may keep some old letters of a passage that it brings back.
                is_new = any(birth in recent for birth, _ in on)
                if not (is_new and words in mark.wordings):
                    raise Wrong("never on text that was there all along", detail)
            if not mark.characters <= set(on) and mark.line is None:
                others = self._earlier.count(mark.words) - (mark.last_read == mark.words)
                mark.is_in_doubt |= not 0 <= others - mark.has_twin <= (copied_at is not None)
            is_on_twin = on and self.twins >= set(self.descent[start:end])
            if is_on_twin and len(strangers) == len(on) and not mark.is_in_doubt:
                raise Wrong("never on a lookalike", detail)
            if not mark.is_in_doubt and (own := self._returned(mark, recent)) is not None:
                if (start, end) != (own, own + len(mark.words)):
                    raise Wrong("attached to its returned words", f"{detail}, not at {own}")
                self.returns += bool(strangers)
            if words == mark.words:
                # If doubt has put it on its twin, the text never tells of that afterwards.
                mark.is_in_doubt &= bool(is_on_twin)
            elif any(self._is_own(mark, at) for at in _places(self.text, mark.words)):
                mark.is_in_doubt |= mark.has_twin
            mark.characters, mark.last_read = set(on), words
            mark.wordings.add(words)
        self._earlier = self.text

    def _returned(self, mark, recent):
        """Where its own words are, if they have just come back and no other text is like them."""
        found = [at for at in _places(self.text, mark.words) if self._is_own(mark, at)]
        if len(found) != 1:
            return None
        (start,) = found
        if not any(birth in recent for birth, _ in self._shared[start : start + len(mark.words)]):
            return None
        if mark.line is not None:
            lines = list(_places(self.text, mark.line))
            return start if len(lines) == 1 and 0 <= start - lines[0] < len(mark.line) else None
        others = [at for at in _places(self.text, mark.words) if at != start]
        # After a paste, a twin that was itself brought back lately is a second candidate.
        since = self.step if None in recent else 1
        births = (birth for at in others for birth, _ in self._shared[at:][: len(mark.words)])
        return start if len(others) == mark.has_twin and max(births, default=0) < since else None

    def _is_own(self, mark, at):
        return self.descent[at : at + len(mark.words)] == mark.descent


def _places(text, words):
    at = -1
    while (at := text.find(words, at + 1)) >= 0:
        yield at
