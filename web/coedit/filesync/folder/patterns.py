"""The patterns of one `.gitignore`, as git reads them.

They are asked only about a name whose folder is not ignored, so none has to match below itself.
"""

import re
from collections.abc import Iterator

_TOKEN = re.compile(r"\\.|\*+|\[[!^]?+\]?+(?:\[:\w+:\]|\\.|[^\]\\])*+\]|.", re.DOTALL)
_MEMBER = re.compile(r"\[:(\w+):\]|(\\.|.)(?:-(\\.|.))?", re.DOTALL)
_CLASSES = {
    "alnum": "a-zA-Z0-9",
    "alpha": "a-zA-Z",
    "blank": r" \t",
    "cntrl": r"\x00-\x1f\x7f",
    "digit": "0-9",
    "graph": "!-~",
    "lower": "a-z",
    "print": " -~",
    "punct": r"!-/:-@\[-`{-~",
    "space": r" \t\n\r",
    "upper": "A-Z",
    "xdigit": "0-9a-fA-F",
}


class Patterns:
    def __init__(self, source: bytes, any_case: bool = False) -> None:
        # Git compares bytes, and Latin-1 has a character for each.
        lines = source.removeprefix(b"\xef\xbb\xbf").decode("latin-1").split("\n")
        rules = [rule for line in reversed(lines) if (rule := _rule(line.removesuffix("\r")))]
        self._ignoring = [ignoring for ignoring, _ in rules]
        flags = re.DOTALL | re.ASCII | (re.IGNORECASE if any_case else 0)
        self._either = re.compile("|".join(f"({each})" for _, each in rules) or "(?!)", flags)

    def verdict(self, path: bytes, is_folder: bool) -> bool | None:
        """Whether the last pattern that matches ignores it. None if none matches."""
        found = self._either.fullmatch(path.decode("latin-1") + "\0" * is_folder)
        return self._ignoring[found.lastindex - 1] if found and found.lastindex else None


def _rule(line: str) -> tuple[bool, str] | None:
    """Whether it ignores, and what it matches. A folder's path has a NUL at its end."""
    ignoring = not line.startswith("!")
    tokens = _TOKEN.findall(line.removeprefix("!"))
    while tokens[-1:] == [" "]:
        tokens.pop()
    folders_only = tokens[-1:] == ["/"]
    tokens = tokens[: len(tokens) - folders_only]
    if line.startswith("#") or not tokens or "[" in tokens or tokens[-1] == "\\":
        return None
    anywhere = "" if any("/" in token for token in tokens) else "(?:.*/)?"
    try:
        body = "".join(_parts(tokens[tokens[0] == "/" :]))
    except KeyError:  # a class that git does not know matches nothing
        return None
    return ignoring, anywhere + body + ("\0" if folders_only else "\0?")


def _parts(tokens: list[str]) -> Iterator[str]:
    tokens = ["/", *tokens, ""]
    index = 1
    while token := tokens[index]:
        whole = token.startswith("**") and tokens[index - 1] == "/"
        if whole and tokens[index + 1] == "/":
            yield "(?:.*/)?"
            index += 1
        elif whole and not tokens[index + 1]:
            yield "[^\0]+"
        elif token[0] in "*?":
            yield "[^/\0]" + "*" * (token[0] == "*")
        elif token[0] == "[":
            yield _set(token[1:-1])
        else:
            yield re.escape(token[-1])
        index += 1


def _set(members: str) -> str:
    negated, parts = members[0] in "!^", []
    for name, low, high in _MEMBER.findall(members[negated:]):
        if name:
            parts.append(_CLASSES[name])
        else:
            parts.append(f"{re.escape(low[-1])}-{re.escape(max(low[-1], high[-1:]))}")
    return f"(?![/\0])[{'^' * negated}{''.join(parts)}]"
