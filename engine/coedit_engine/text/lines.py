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


class Lines:
    """Line numbers of one text, from 1. However many are asked for, it reads the text once."""

    _STRIDE = 2048

    def __init__(self, text: str) -> None:
        self.text = text
        self._numbers = [1]  # at each stride

    def at(self, offset: int) -> int:
        numbers, stride = self._numbers, self._STRIDE
        while (end := len(numbers) * stride) <= offset:
            numbers.append(numbers[-1] + self.text.count("\n", end - stride, end))
        return numbers[offset // stride] + self.text.count("\n", offset - offset % stride, offset)


def shortened(text: str, most: int) -> str:
    return text if len(text) <= most else text[: most - 1] + "…"
