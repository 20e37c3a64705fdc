"""Finds each `@handle` in a comment."""

import re
from collections.abc import Container

# Code and web addresses are matched only to be passed over.
_PARTS = re.compile(
    r"""^[ ]{0,3}(?P<fence>`{3,}+(?=[^`\n]*+$)|~{3,}+).*?(?:^[ ]{0,3}(?P=fence)|\Z)
    | (?<!`)(?P<ticks>`{1,3})(?!`)(?:(?!\n\n).){1,1000}?(?<!`)(?P=ticks)(?!`)
    | https?://\S++
    | (?<![A-Za-z0-9À-ɏ@\\])@(?P<handle>[A-Za-z0-9][A-Za-z0-9._-]*+)(?![À-ɏ@]|/[A-Za-z0-9])""",
    re.VERBOSE | re.MULTILINE | re.DOTALL,
)
_LONGEST = 100  # no handle comes near it
_PAUSE = re.compile(r"[._-]{2,}")


def mentions(text: str) -> set[str]:
    """In lower case. A mail address is none, and nor is `@scope/package`."""
    if "@" not in text:
        return set()
    found, last_end = set(), None
    for part in _PARTS.finditer(text):
        if not part["handle"]:
            continue
        start = part.start()
        is_listed = last_end is not None and text[last_end:start] in ("/", " /")
        if is_listed or text[start - 1 : start] != "/":  # as in `@ann/@bo`, and not in a path
            found.add(part["handle"].rstrip("._-").lower())
            last_end = part.end()
        else:
            last_end = None
    return found


def meant(written: str, handles: Container[str]) -> str:
    """`@bo...well` and `@bo--well` mean `bo`, unless someone has the longer handle."""
    if written in handles:
        return written
    shorter = (written[: pause.start()] for pause in _PAUSE.finditer(written, 0, _LONGEST))
    return max((each for each in shorter if each in handles), key=len, default=written)
