"""Serves the built editor under a strict content security policy."""

import asyncio
import gzip
import re
import secrets
from pathlib import Path

from starlette.requests import Request
from starlette.responses import Response

from coedit_engine.errors import NotFound

STATIC = Path(__file__).with_name("static")
_NAME = re.compile(r"(?:[\w-]+/)*[\w-][\w.-]{0,99}\.(js|css|svg|map)", re.ASCII)
_TYPES = {"js": "text/javascript", "css": "text/css", "svg": "image/svg+xml"}
_HOST = re.compile(r"[\w.:\[\]-]+", re.ASCII)


def page_reply(request: Request, name: str) -> Response:
    try:
        return html_reply(request, (STATIC / name).read_text("utf-8"))
    except FileNotFoundError:
        raise NotFound("The editor is not built. Run `npm run build` in web/editor.") from None


def html_reply(request: Request, template: str) -> Response:
    """Inline styles and scripts run only if they carry `{{nonce}}`."""
    nonce = secrets.token_urlsafe(16)
    host = request.headers.get("host", "")
    sockets = f" ws://{host} wss://{host}" if _HOST.fullmatch(host) and "[" not in host else ""
    policy = (
        f"default-src 'none'; script-src 'self' 'nonce-{nonce}'; style-src 'self' 'nonce-{nonce}'; "
        f"img-src 'self' data: https:; connect-src 'self'{sockets}; "
        "base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
    )
    page = template.replace("{{nonce}}", nonce)
    return Response(page, headers={"Content-Security-Policy": policy}, media_type="text/html")


async def asset_reply(request: Request, name: str) -> Response:
    matched = _NAME.fullmatch(name) if len(name) < 200 else None
    if matched is None or not (STATIC / name).is_file():
        raise NotFound("There is no such file.")
    status = (STATIC / name).stat()
    tag = f'W/"{status.st_mtime_ns:x}-{status.st_size:x}"'
    headers = {"ETag": tag, "Cache-Control": "no-cache", "Vary": "Accept-Encoding"}
    if request.headers.get("if-none-match") == tag:
        return Response(status_code=304, headers=headers)
    content = (STATIC / name).read_bytes()
    if "gzip" in request.headers.get("accept-encoding", ""):
        content = await asyncio.to_thread(gzip.compress, content, 6)
        headers["Content-Encoding"] = "gzip"
    return Response(content, 200, headers, _TYPES.get(matched[1], "application/json"))
