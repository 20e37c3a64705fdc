"""Where a line ends, and what a line wrap stands for."""

import re

# Chinese and Japanese, with their punctuation. Between two of these a line wrap is no space.
UNSPACED = "\u2e80-\u30ff\u3400-\u9fff\uf900-\ufaff\uff00-\uff9f\U00020000-\U0003ffff"

_LONE_CR = re.compile(r"\r(?!\n)")


def as_lines(text: str) -> str:
    """With an LF for each CR that has none after it, as that ends a line too. Offsets hold."""
    return _LONE_CR.sub("\n", text) if "\r" in text else text


def line_start(text: str, offset: int) -> int:
    return text.rfind("\n", 0, offset) + 1


def line_end(text: str, offset: int) -> int:
    """Before the LF, or the CR and LF, that ends the line with this offset."""
    end = text.find("\n", offset)
    return len(text) if end < 0 else end - (text[end - 1 : end] == "\r")
