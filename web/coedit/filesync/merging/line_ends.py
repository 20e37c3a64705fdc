"""Makes texts comparable across a save that mixes a file's line ends, or makes them uniform.

Uniform line ends are LF in the text, and mixed ones are as in the file. So one `>>` to a CRLF file
changes the end of every line of its text.
"""

from collections.abc import Callable


def conversion(old: str, old_eol: str, new: str, new_eol: str) -> Callable[[str], str] | None:
    """What gives a text that is written like `old` the line ends of `new`, if they differ."""
    if old_eol != "\n":
        if new_eol == "\n" and old_eol in new:
            return lambda text: text.replace("\n", old_eol)
    elif "\r" in old and "\r" not in new:
        return lambda text: text.replace("\r\n", "\n").replace("\r", "\n")
    return None


def open_line(text: str) -> str:
    """What follows the last line end."""
    return text[max(text.rfind("\n"), text.rfind("\r")) + 1 :]
