"""Finds each `@handle` in a comment."""

import re

# Code and web addresses are matched only to be passed over.
_PARTS = re.compile(
    r"""^[ ]{0,3}(?P<fence>`{3,}+(?=[^`\n]*+$)|~{3,}+).*?(?:^[ ]{0,3}(?P=fence)|\Z)
    | (?<!`)(?P<ticks>`{1,3})(?!`)(?:(?!\n\n).){1,1000}?(?<!`)(?P=ticks)(?!`)
    | https?://\S++
    | (?<![A-Za-z0-9À-ɏ@/\\])@(?P<handle>[A-Za-z0-9][A-Za-z0-9._-]*+)(?![À-ɏ@]|/[A-Za-z0-9])""",
    re.VERBOSE | re.MULTILINE | re.DOTALL,
)


def mentions(text: str) -> set[str]:
    """In lower case. A mail address is none, and nor is `@scope/package`."""
    if "@" not in text:
        return set()
    return {
        part["handle"].rstrip("._-").lower() for part in _PARTS.finditer(text) if part["handle"]
    }
