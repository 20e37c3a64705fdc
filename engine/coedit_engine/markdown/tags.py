"""The HTML that a document may use. The editor is built with the same list."""

import json
import re
from collections.abc import Iterator
from html import unescape
from importlib.resources import files

_SAFE = json.loads(files("coedit_engine.markdown").joinpath("safe_html.json").read_text("utf-8"))
SAFE_TAGS: frozenset[str] = frozenset(_SAFE["tags"])
SAFE_ATTRIBUTES: dict[str, set[str]] = {
    tag: set(names) for tag, names in _SAFE["attributes"].items()
}

_MARKUP = re.compile(
    r"""<!--(?:-?>|.*?(?:-->|\Z))"""
    r"""|</?([A-Za-z][A-Za-z0-9-]*+)(?=[\s/>])(?:[^<>"']++|"[^"]*+"|'[^']*+')*+>""",
    re.DOTALL,
)
_ALT = re.compile(r"""\salt\s*+=\s*+(?:"([^"]*+)"|'([^']*+)'|([^\s>]++))""", re.IGNORECASE)


def markup(html: str) -> Iterator[tuple[int, int, str]]:
    """Where each safe tag is, with its name, and each comment, with none. The rest is text."""
    for match in _MARKUP.finditer(html):
        name = (match[1] or "").lower()
        if not name or name in SAFE_TAGS:
            yield match.start(), match.end(), name


def alt_text(tag: str) -> str:
    match = _ALT.search(tag)
    return unescape(match[1] or match[2] or match[3] or "") if match else ""
