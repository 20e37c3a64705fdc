"""The promise, held against what was entered, what the tabs showed and what the server has."""

from collections import Counter
from itertools import groupby

from tests.tools.walks.entries import REFERENCE, letters_in, without_files

# How long a tab may take to hear that another tab of its browser has something to send.
HEARING_SECONDS = 3


class Oracle:
    def __init__(self, entries, record, tell):
        self.entries, self.record = entries, record
        self.breaches = {}
        self._tell = tell

    def breach(self, kind, subject, words):
        if (kind, subject) not in self.breaches:
            self.breaches[kind, subject] = words
            self._tell(f"  !! {kind.upper()}: {words}")

    def waiting(self, person):
        stored = self.record.stored()
        keys = self.entries.of(person)
        return [key for key in keys if key.letter not in stored and not key.released]

    def check_saved(self, person):
        """Returns whether a tab says "Saved" only because it may not have heard yet."""
        for key in self.waiting(person):
            key.missed = self.record.read_at
        undecided = False
        for key in self.entries.of(person):
            for screen in person.screens if key.due else []:
                knows = screen is key.sender or screen.opened > key.due
                start = key.due + (0 if knows else HEARING_SECONDS)
                if screen.said_saved(start, key.missed):
                    words = f"{screen.name} said Saved while {key.letter} of {key.entry} waited"
                    self.breach("false saved", key.entry, words)
                elif screen.is_open and screen.says == "Saved":
                    undecided |= key.missed == self.record.read_at
        return undecided

    def check_kept(self, person, offered, when):
        missing = [key for key in self.waiting(person) if key.letter not in offered]
        for entry, keys in groupby(missing, lambda key: key.entry):
            letters = "".join(key.letter for key in keys)
            words = f"“{letters}” of {entry} is not stored or on offer {when}"
            self.breach("lost", (entry, when), words)

    def check_server(self):
        holdings = list(self.record.holdings())
        for holding in holdings:
            self._check_place(holding)
        self._check_once(holdings)
        self._check_titles()
        self._check_actions()
        for number, run in enumerate(self.record.runs):
            rest = "".join(each for each in run.text if each.isascii() or each in run.start)
            if without_files(rest) != without_files(run.start):
                self.breach("damaged", number, f"{run.start!r} has become {run.text!r}")
            for path, times in Counter(REFERENCE.findall(run.text)).items():
                if times > 1:
                    self.breach("twice", path, f"the text refers to {path} {times} times")

    def _check_place(self, holding):
        keys = self.entries.within(holding.words)
        if len(keys) < len(holding.words):
            self.breach("misplaced", holding, f"nobody typed all of {holding}")
        for key in keys:
            if not self._belongs(key, holding):
                where = f"{holding.kind} at {holding.place}, not at {key.entry.place}"
                self.breach("misplaced", key.entry, f"{key.letter} of {key.entry} is in a {where}")
        for entry in {key.entry for key in keys}:
            order = [entry.letters.index(key.letter) for key in keys if key.entry is entry]
            if order != sorted(order):
                self.breach("misplaced", entry, f"{entry} is out of order in “{holding.words}”")

    def _belongs(self, key, holding):
        entry = key.entry
        here = holding.place in (entry.place, None)
        if entry.kind == "comment":
            # After a replacement its words are gone, and its card says "On the whole document".
            places = [each.place for each in key.posted_with]
            places += ["", None] if holding.run > entry.run else [None]
            return holding.kind == "comment" and holding.place in places
        if entry.kind in ("reply", "title"):
            return holding.kind == entry.kind and here
        if holding.kind.endswith("suggestion"):
            return here and entry.kind == "suggestion"
        if holding.kind != "text":
            return False
        for mark in self.record.marks.values():
            if mark.status == "accepted" and key.letter in mark.words:
                # Where a replacement leaves a mark is the server's guess.
                return here or mark.run < holding.run
        return here and entry.kind == "text"

    def _check_once(self, holdings):
        kept = [each for each in holdings if each.kind not in ("title", "rejected suggestion")]
        for key, times in Counter(self.entries.within("".join(h.words for h in kept))).items():
            if times > max(1, len(key.posted_with)):
                words = f"{key.letter} of {key.entry} is stored {times} times"
                self.breach("twice", key.entry, words)

    def _check_titles(self):
        """A title may be stored as it grows, but never comes back over a later one."""
        order, latest, firsts = list(self.entries.keys), {}, []
        for keys in filter(None, map(self.entries.within, self.record.titles)):
            # One that adds to an earlier title belongs to whoever typed in it last.
            newest = max(keys, key=lambda key: order.index(key.letter)).entry
            firsts.append(next(key for key in keys if key.entry is newest))
        for key, _ in groupby(firsts):
            person = key.entry.screen and key.entry.screen.person
            if order.index(key.letter) <= latest.get(person, -1):
                words = f"{key.entry} came back over a later title: {self.record.titles}"
                self.breach("twice", key.entry, words)
            latest[person] = order.index(key.letter)

    def _check_actions(self):
        asked = list(self.entries.verdicts)
        for verb, mark in self.record.verdicts:
            letters = set(letters_in(mark.words))
            match = next((each for each in asked if each[0] == verb and letters & each[1]), None)
            if match:
                asked.remove(match)
            else:
                self.breach("unasked", (verb, id(mark)), f"“{mark.words}” was {verb}")
        made = {
            "link": ([link["name"] for link in self.record.links if link["role"] != "owner"]),
            "version": [name for name in self.record.versions.values() if name],
        }
        wanted = {"link": self.entries.link_names, "version": self.entries.version_names}
        for thing, names in made.items():
            for name in Counter(names) - Counter(wanted[thing]):
                self.breach("unasked", (thing, name), f"one {thing} too many, named {name!r}")
        if self.record.restores:
            self.breach("unasked", "restore", "a restore ran after Cancel")
