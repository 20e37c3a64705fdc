"""The YAML or TOML that may open a file."""

import re

from coedit_engine.text.files import BOM
from coedit_engine.text.lines import as_lines

REACH = 64_000  # it must end within this many characters

_FENCED = re.compile(
    r"(?:---[ \t\r]*+\n(?P<yaml>(?:.*+\n)*?)(?:---|\.\.\.)"
    r"|\+\+\+[ \t\r]*+\n(?:.*+\n)*?\+\+\+)[ \t]*+(?=\r?\n|\Z)"
)
_KEY = r"""(?:"[^"\n]*+"|'[^'\n]*+'|[^ \t\r\n#>*\[`|:-][^:\n]*+(?::[^ \t\r\n:]++)*+) *+:"""
_ENTRY = rf"{_KEY}(?:[ \t\r].*+)?\n"
_REMARK = r"[ \t\r]*+(?:#.*+)?\n"
# A rule with prose under it looks much the same, so every line must be one that a mapping has.
_MAPPING = re.compile(
    rf"(?![ \t\r]*+\n)(?:{_REMARK})*+ *+{_ENTRY}(?:{_ENTRY}|{_REMARK}|[ \t\]}}-].*+\n)*+"
)
_TITLE = re.compile(r"""^title *+[:=][ \t]*+(?:"((?:[^"\\\n]|\\.)*+)"|'(.*)'|([^>|\n].*))""", re.M)


def extent(text: str) -> tuple[int, int] | None:
    start = int(text.startswith(BOM))
    match = _FENCED.match(as_lines(text[: REACH + 3]), start, REACH + 2)
    if (
        not match
        or match.end() > REACH
        or (match["yaml"] and not _MAPPING.fullmatch(match["yaml"]))
    ):
        return None
    return match.span()


def title(text: str) -> str:
    """Its `title`, where that is written on one line."""
    span = extent(text)
    match = span and _TITLE.search(as_lines(text[slice(*span)]))
    if not match:
        return ""
    double, single, plain = match.groups("")
    words = re.sub(r'\\(["\\])', r"\1", double) + single.replace("''", "'") + plain.split(" #")[0]
    return " ".join(words.split())[:200]
