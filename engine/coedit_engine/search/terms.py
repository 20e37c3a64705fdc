"""Folds text and splits it into terms, so that the databases need know no language.

A term is a word. In scripts that put no space between words it is a pair of characters, and the
last character of a run is a term too. So each character starts one term.
"""

import re
import unicodedata
from typing import NamedTuple

import regex

LONGEST_TERM = 64
MAX_WORDS = 32

# Korean has spaces, but joins its particles to the word.
_SCRIPTS = "Han Hiragana Katakana Hangul Thai Lao Khmer Myanmar"
_UNSPACED = (
    "[[" + "".join(rf"\p{{{name}}}" for name in _SCRIPTS.split()) + r"ー〆]&&[\p{L}\p{M}\p{N}]]"
)
_SPACED = rf"[[\p{{L}}\p{{M}}\p{{N}}]--{_UNSPACED}]"
_RUN = regex.compile(rf"({_SPACED}++|\p{{Emoji_Presentation}})|({_UNSPACED}++)", regex.V1)
_IN_WORD = regex.compile(_SPACED, regex.V1)
_ASCII_WORD = re.compile(r"[a-z0-9]+")
_NOT_ASCII = re.compile(r"[^\x00-\x7f]")
# Emphasis and a line wrap part no words there.
_GAP = r"[*_~`]{0,4}+(?:\r?\n)?+[*_~`]{0,4}+"
_JOINT = regex.compile(rf"(?=[*_~`\r\n])(?<={_UNSPACED}){_GAP}(?={_UNSPACED})", regex.V1)
# Accents, the vowel points of Hebrew and Arabic, and what is not seen. Other marks are letters.
_IGNORED = re.compile(
    "[\u0300-\u036f\u1ab0-\u1aff\u1dc0-\u1dff\u20d0-\u20ff\u0591-\u05bd\u05bf\u05c1\u05c2\u05c7"
    "\u064b-\u065f\u0670\u0640\u00ad\u200c\u200d\u2060\ufe00-\ufe0f\ufeff\U000e0100-\U000e01ef]"
)
_LETTERS = dict(zip("øłđðħıæœ", ["o", "l", "d", "d", "h", "i", "ae", "oe"], strict=True))


class Word(NamedTuple):
    """What a query asks for: these terms in a row. The last may be only the start of one."""

    text: str
    terms: tuple[str, ...]
    is_start: bool = False
    unspaced: bool = False

    def places(self, folded: str, most: int) -> list[int]:
        """Where it is in a folded text."""
        if self.unspaced:
            pattern = re.compile(_GAP.join(self.text))
            return [m.start() for m, _ in zip(pattern.finditer(folded), range(most), strict=False)]
        found: list[int] = []
        open_ended = self.is_start or len(self.text) == LONGEST_TERM
        at = folded.find(self.text)
        while at >= 0 and len(found) < most:
            end = at + len(self.text)
            if not _IN_WORD.match(self.text) or not (
                (at and _IN_WORD.match(folded, at - 1))
                or (not open_ended and _IN_WORD.match(folded, end))
            ):
                found.append(at)
            at = folded.find(self.text, end)
        return found


def fold(text: str) -> str:
    """Without case, accents or width. Its lines stay as they are."""
    if text.isascii():
        return text.lower()
    text = unicodedata.normalize("NFKD", text.replace("™", " "))
    text = _IGNORED.sub("", text).casefold()
    for letter, plain in _LETTERS.items():
        text = text.replace(letter, plain)
    return unicodedata.normalize("NFC", text)


def terms(text: str) -> list[str]:
    folded = fold(text)
    if not any(map(_RUN.match, set(_NOT_ASCII.findall(folded)))):
        return [word[:LONGEST_TERM] for word in _ASCII_WORD.findall(folded)]
    found = []
    for word, run in _RUN.findall(_JOINT.sub("", folded)):
        found += [word[:LONGEST_TERM]] if word else [run[at : at + 2] for at in range(len(run))]
    return found


def query_words(query: str, *, unfinished: bool = False) -> list[Word]:
    """No character means anything but itself. An unfinished query may end within a word."""
    folded, words = fold(query), []
    for match in _RUN.finditer(folded):
        text = match[0] if match[2] else match[0][:LONGEST_TERM]
        if match[1]:
            words.append(Word(text, (text,), unfinished and match.end() == len(folded)))
        else:
            pairs = tuple(text[at : at + 2] for at in range(len(text) - 1))
            words.append(Word(text, pairs or (text,), not pairs, unspaced=True))
    return list(dict.fromkeys(words))
