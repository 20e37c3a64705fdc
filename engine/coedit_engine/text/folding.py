"""The differences that quote matching forgives: spacing, typographic marks and normal forms."""

import re
import unicodedata

from coedit_engine.text.characters import occurrences

_PLAIN = (
    ("‘’‚‛′", "'"),
    ("“”„‟″", '"'),
    ("‐‑‒–—−", "-"),
    ("…", "..."),
    ("\u00ad\u200b\u200c\u2060\ufe0e\ufe0f\ufeff", ""),
)
_NOT_ASCII = re.compile(r"[^\x00-\x7f]")
_STRIDE = 1 << 16
_JOINER = "\u034f"  # it is part of the character before it


def fold_character(character: str) -> str:
    if character.isascii():
        return character
    for marks, plain in _PLAIN:
        if character in marks:
            return plain
    return unicodedata.normalize("NFD", character)


def fold(text: str) -> str:
    """Each character is folded alone, and each run of white space becomes one space."""
    parts: list[str] = []
    for start in range(0, len(text), _STRIDE):
        part = text[start : start + _STRIDE]
        if not part.isascii():
            table = {each: fold_character(each) for each in set(_NOT_ASCII.findall(part))}
            changed = [each for each in table if table[each] != each]
            if len(changed) > 100:
                part = part.translate(str.maketrans(table))
            else:
                for each in changed:
                    part = part.replace(each, table[each])
        # The guards keep the white space at either end from being split away.
        part = " ".join(f"|{part}|".split())[1:-1]
        if parts and parts[-1].endswith(" "):
            part = part.lstrip(" ")
        if part:
            parts.append(part)
    return "".join(parts)


def folded_shape(text: str, folded: str) -> str:
    """The folded text, changed only so that the three dots of an ellipsis are one character."""
    return fold(text.replace("…", "." + 2 * _JOINER)) if "…" in text else folded


def name_key(text: str) -> str:
    """For comparing headings and phrases that a person typed from memory."""
    return fold(text).strip().casefold()


def has_phrase(text: str, phrase: str) -> bool:
    """Compares as `name_key` does, and by whole characters: `s` is not a part of `ß`."""
    wanted, folded = name_key(phrase), fold(text)
    if wanted not in (key := folded.casefold()):
        return False
    shape = folded_shape(text, folded)
    for each in set(_NOT_ASCII.findall(shape)) if len(key) > len(shape) else ():
        shape = shape.replace(each, each.ljust(len(each.casefold()), _JOINER))
    return not wanted or next(occurrences(key, wanted, shape=shape), None) is not None
