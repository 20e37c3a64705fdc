"""Reads a share link."""

import re
from dataclasses import dataclass, field
from typing import Self
from urllib.parse import parse_qs, urlsplit

_PATH = re.compile(r"(.*)/([ds])/([a-z0-9]{1,64})/?")
_TOKEN = re.compile(r"(?:[a-z]+_)?[0-9a-f]{40}")


@dataclass(frozen=True, slots=True)
class Link:
    server: str
    is_space: bool
    id: str
    token: str = field(repr=False)

    @classmethod
    def parse(cls, link: str, token: str | None = None) -> Self:
        """No error quotes the link, which holds a secret."""
        try:
            parts = urlsplit(link.strip())
            is_web = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
        except ValueError:
            is_web = False
        if not (is_web and (path := _PATH.fullmatch(parts.path))):
            raise ValueError(
                "A link looks like https://HOST/d/SLUG?token=…, or has /s/ID for a space."
            )
        root, own = path[1], parse_qs(parts.query).get("token", [""])[0]
        if not own and root.endswith("/embed") and _TOKEN.fullmatch(parts.fragment):
            root, own = root.removesuffix("/embed"), parts.fragment  # a pass's `embedUrl`
        token = token or own
        if not token:
            raise ValueError("This link has no `?token=`. Use the whole link, or pass `token`.")
        if not re.fullmatch(r"[!-~]+", token):
            raise ValueError("The token has a space, or a character that no token has.")
        return cls(f"{parts.scheme}://{parts.netloc}{root}", path[2] == "s", path[3], token)
