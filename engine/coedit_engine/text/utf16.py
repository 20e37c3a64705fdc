"""Converts between Python's code points and the UTF-16 units that Yjs counts."""

from array import array
from bisect import bisect_left
from codecs import utf_16_le_encode


def utf8_size(text: str) -> int:
    return len(text) if text.isascii() else len(text.encode())


def utf16_length(text: str) -> int:
    return len(text) if text.isascii() else len(utf_16_le_encode(text)[0]) // 2


class Utf16Index:
    """Converts offsets in one text. It counts by chunk, so a text full of emoji costs no more."""

    _CHUNK = 1024

    def __init__(self, text: str) -> None:
        self._text = text
        self._same = utf16_length(text) == len(text)
        self._chunk_starts = array("q", [0])
        if not self._same:
            for start in range(0, len(text), self._CHUNK):
                units = utf16_length(text[start : start + self._CHUNK])
                self._chunk_starts.append(self._chunk_starts[-1] + units)

    def to_utf16(self, offset: int) -> int:
        if self._same:
            return offset
        chunk = offset // self._CHUNK
        return self._chunk_starts[chunk] + utf16_length(self._text[chunk * self._CHUNK : offset])

    def from_utf16(self, utf16_offset: int) -> int:
        """An offset inside a surrogate pair gives the start of its character."""
        if self._same:
            return utf16_offset
        chunk = max(bisect_left(self._chunk_starts, utf16_offset) - 1, 0)
        start = chunk * self._CHUNK
        units = self._text[start : start + self._CHUNK].encode("utf-16-le")
        before = units[: 2 * (utf16_offset - self._chunk_starts[chunk])]
        return start + len(before.decode("utf-16-le", "ignore"))
