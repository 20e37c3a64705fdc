"""The admin page's filter: all of its words must be there, whatever their case and accents."""

import re
import unicodedata
from collections.abc import Iterable

_ADDRESS = re.compile(r"\S*/(?:d|documents)/([a-z0-9]+)\S*")
_ACCENTS = dict.fromkeys(range(0x300, 0x370)) | str.maketrans("øłđı", "oldi")


def searchable(values: Iterable[object]) -> str:
    text = " ".join(str(value) for value in values if value is not None).casefold()
    if text.isascii():
        return text
    plain = unicodedata.normalize("NFKD", text).casefold().translate(_ACCENTS)
    return unicodedata.normalize("NFC", plain)


def words_of(question: str) -> list[str]:
    """A document's address stands for its slug, and `ai:NAME` for the name of an agent's link."""
    words = searchable([_ADDRESS.sub(r"\1", question)]).split()
    return [word.removeprefix("ai:") or word for word in words]


def holds(text: str, words: list[str]) -> bool:
    return all(word in text for word in words)
