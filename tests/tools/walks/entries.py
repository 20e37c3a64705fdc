"""What people entered. No letter is typed twice in a walk, so each can be traced."""

import re
import unicodedata
from dataclasses import dataclass, field

# Greek, Cyrillic, Armenian, Georgian and accented Latin. All other text in a walk is ASCII.
_BLOCKS = [(0x3B1, 0x3C9), (0x430, 0x45F), (0x561, 0x586), (0x10D0, 0x10F0), (0xE0, 0x24F)]
LETTERS = [
    letter
    for first, last in _BLOCKS
    for letter in map(chr, range(first, last + 1))
    if letter.isalpha() and unicodedata.is_normalized("NFC", letter)
]

REFERENCE = re.compile(r" !\[file\d+\]\((attachments/[\w.-]+)\)")
_LAST_REFERENCES = re.compile(f"(?:{REFERENCE.pattern})+$")


def without_files(text):
    """Files are pasted at the very end, so a reference anywhere else stays."""
    return _LAST_REFERENCES.sub("", text)


def letters_in(text):
    return [letter for letter in text if not letter.isascii()]


def place_in(text, offset):
    """The line and the column, as they would be if nothing had been typed."""
    start = text.rfind("\n", 0, offset) + 1
    line, before = text[start:].partition("\n")[0], text[start:offset]
    return "".join(filter(str.isascii, line)), sum(map(str.isascii, before))


@dataclass(eq=False)
class Entry:
    """Keys typed after one click. `place` is a line and column, quoted words, or a mark's id."""

    kind: str  # text, suggestion, comment, reply, title or file
    place: object
    screen: object  # None for what the owner sends over HTTP
    run: int
    letters: str = ""

    def __str__(self):
        who = self.screen.name if self.screen else "the owner"
        return f"{who}'s {self.kind} “{self.letters}”"


@dataclass(eq=False)
class Key:
    """A file counts as two: its SHA-256 stands for its bytes, and its path for its reference."""

    letter: str
    entry: Entry
    # A draft that was left in its box is posted with what is typed there next.
    posted_with: list = field(default_factory=list)
    # From when, and in which tab, it waits to be stored. A draft does not wait until it is posted.
    due: float | None = None
    sender: object = None
    # The last time that the server was seen to lack it.
    missed: float = 0
    # Its author has let it go: typed another title, or copied the offer and discarded it.
    released: bool = False


class Entries:
    def __init__(self):
        self.keys = {}
        # What was asked for, each good for one event: a verb, and letters of its card.
        self.verdicts = []
        self.link_names = []
        self.version_names = []

    def add_key(self, entry, letter=None):
        key = Key(letter or LETTERS[len(self.keys)], entry)
        self.keys[key.letter] = key
        entry.letters += "" if letter else key.letter
        return key

    def of(self, person):
        keys = self.keys.values()
        return [key for key in keys if key.entry.screen and key.entry.screen.person is person]

    def within(self, text):
        return [self.keys[letter] for letter in text if letter in self.keys]
