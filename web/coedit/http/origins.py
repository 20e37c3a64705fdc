"""Keeps pages on other sites away from a server that has no API key, and from MCP on any.

Routes with a token need none of this. `cookies.py` has the rule for those with a cookie.
"""

from ipaddress import ip_address
from urllib.parse import urlsplit

from starlette.datastructures import Headers

from coedit.hosts import is_loopback
from coedit.settings import Settings
from coedit_engine.errors import Forbidden


def check_host(headers: Headers, settings: Settings) -> None:
    """Any site can point its own name at 127.0.0.1, and the browser then treats us as that site."""
    if settings.api_key or settings.allow_open_creation or not is_loopback(settings.host):
        return
    name = _host_name(f"//{headers.get('host', '')}")
    if "." not in name or name.endswith(".localhost") or name == _host_name(settings.public_url):
        return
    try:
        ip_address(name)
    except ValueError:
        raise Forbidden(
            "This server answers only to local names. To reach it under this `Host`, "
            "set COEDIT_PUBLIC_URL.",
            cause="other-site",
        ) from None


def check_origin(headers: Headers, settings: Settings, to_do: str) -> None:
    origin = headers.get("origin")
    # With `Referrer-Policy: no-referrer`, some browsers send even our own pages' origin as null.
    if origin is None or headers.get("sec-fetch-site") == "same-origin":
        return
    ours = (headers.get("host"), settings.public_url and urlsplit(settings.public_url).netloc)
    if origin.partition("://")[2] not in ours:
        raise Forbidden(f"A page on another site cannot {to_do} here.", cause="other-site")


def _host_name(url: str | None) -> str:
    try:
        return urlsplit(url or "").hostname or ""
    except ValueError:
        return "not.a.host"
