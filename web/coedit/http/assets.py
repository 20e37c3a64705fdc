"""Serves the built editor under a strict content security policy."""

import asyncio
import gzip
import re
import secrets
from pathlib import Path

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import FileResponse, Response
from starlette.staticfiles import StaticFiles

from coedit_engine.errors import NotFound

STATIC = Path(__file__).parent.with_name("static")
_FILES = StaticFiles(directory=STATIC, check_dir=False)
# No pages, which need their policy. The types are stated, as a system's own table may be wrong.
_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
_HOST = re.compile(r"[\w.:\[\]-]+", re.ASCII)


def page_reply(request: Request, name: str) -> Response:
    """Inline styles and scripts run only if they carry `{{nonce}}`."""
    try:
        template = (STATIC / name).read_text("utf-8")
    except FileNotFoundError:
        raise NotFound("The editor is not built. Run `npm run build` in web/editor.") from None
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
    if (media_type := _TYPES.get(Path(name).suffix)) is None:
        raise NotFound("There is no such file.")
    try:
        found = await _FILES.get_response(name, request.scope)
    except HTTPException:
        raise NotFound("There is no such file.") from None
    tag = f"W/{found.headers['etag']}"
    headers = {"ETag": tag, "Cache-Control": "no-cache", "Vary": "Accept-Encoding"}
    if not isinstance(found, FileResponse):
        return Response(status_code=304, headers=headers)
    # Streamed, it would stay open for a slow client, and the listener allows each one file.
    content = Path(found.path).read_bytes()
    if "gzip" in request.headers.get("accept-encoding", ""):
        content = await asyncio.to_thread(gzip.compress, content, 6)
        headers["Content-Encoding"] = "gzip"
    return Response(content, 200, headers, media_type)
