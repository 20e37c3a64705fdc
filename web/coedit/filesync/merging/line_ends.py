"""Makes texts comparable across a save that mixes a file's line ends, or makes them uniform.

Uniform line ends are LF in the text, and mixed ones are as in the file. So one `>>` to a CRLF file
changes the end of every line of its text.
"""

import re
from collections import Counter
from collections.abc import Callable

_LINE_END = re.compile(r"\r\n?|\n")


def conversion(old: str, old_eol: str, new: str, new_eol: str) -> Callable[[str], str] | None:
    """What gives a text that is written like `old` the line ends of `new`, if they differ."""
    if old_eol != "\n":
        if new_eol == "\n" and old_eol in new:
            return lambda text: text.replace("\n", old_eol)
    elif "\r" in old and "\r" not in new:
        return lambda text: text.replace("\r\n", "\n").replace("\r", "\n")
    return None


def without_stray_returns(live: str, latest: str, eol: str) -> str:
    """A restore or an undo can bring back the CRLFs of a mixed text, which `eol` would double."""
    return live if eol == "\n" or "\r" in latest else live.replace("\r\n", "\n")


def eol_for(text: str, latest: str, eol: str) -> str:
    """What to write `text` with. If it ends a mixed `latest`, that is what most lines had."""
    if eol != "\n" or "\r" in text or "\r" not in latest:
        return eol
    ends: Counter[str] = Counter(_LINE_END.findall(latest))
    return ends.most_common(1)[0][0]


def open_line(text: str) -> str:
    """What follows the last line end."""
    return text[max(text.rfind("\n"), text.rfind("\r")) + 1 :]
