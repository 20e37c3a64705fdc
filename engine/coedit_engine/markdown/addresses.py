"""The web and e-mail addresses that are links without any markup."""

import re
from collections.abc import Iterator

_ADDRESS = re.compile(
    r"(?:(?<![A-Za-z])(?i:https?|ftp)://|(?<![^\s*_~(])(?=www\.\w))"
    r"(?P<host>[^\x00-/:-@\[-`{-\x7f\s][\w.-]*+)[^\s<]*+"
    r"|(?<![\w.+/-])(?P<scheme>mailto:|xmpp:)?[\w.+-]++@(?P<domain>[\w-]++(?:\.[\w-]++)++)",
    re.ASCII,
)
_ENTITY_AT_END = re.compile(r"&[A-Za-z0-9]+;\Z")


def addresses(text: str) -> Iterator[tuple[int, int, str]]:
    """Where each is, and where it leads."""
    for match in _ADDRESS.finditer(text) if "." in text or "//" in text else ():
        if host := match["host"]:
            address = _trimmed(match[0])
            if "_" not in "".join(host[: len(address)].rstrip("._").split(".")[-2:]):
                bare = match.start() == match.start("host")
                yield match.start(), match.start() + len(address), "http://" * bare + address
        elif match["domain"][-1].isalpha():
            yield *match.span(), ("" if match["scheme"] else "mailto:") + match[0]


def _trimmed(address: str) -> str:
    """Without the punctuation that belongs to the sentence around it."""
    end, unopened = len(address), address.count(")") - address.count("(")
    while True:
        last = address[end - 1]
        if last == ";" and (entity := _ENTITY_AT_END.search(address, max(end - 34, 0), end)):
            end = entity.start()
        elif last in "?!.,:;*_~'\"" or (last == ")" and unopened > 0):
            end, unopened = end - 1, unopened - (last == ")")
        else:
            return address[:end]
