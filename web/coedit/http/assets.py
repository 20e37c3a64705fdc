"""Serves the built editor under a strict content security policy."""

import asyncio
import functools
import gzip
import re
import secrets
from pathlib import Path

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import FileResponse, Response
from starlette.staticfiles import StaticFiles

from coedit.http.endpoint import RUNTIME
from coedit_engine.errors import NotFound

STATIC = Path(__file__).parent.with_name("static")
_FILES = StaticFiles(directory=STATIC, check_dir=False)
# No pages, which need their policy. The types are stated, as a system's own table may be wrong.
_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
_NOBODY = "'none'"
_HOST = re.compile(r"[\w.:\[\]-]+", re.ASCII)
# The build names a chunk by a hash of its content, so it never changes.
_HASHED = re.compile(r"-[A-Z2-7]{8}\.js$")
# A worker is held to the policy of its own script, and not to that of its page.
_WORKER_POLICY = "default-src 'none'; script-src 'self'"


def page_reply(request: Request, name: str, hosts: str = "", embedded: bool = False) -> Response:
    """Inline styles and scripts run only if they carry `{{nonce}}`. `hosts` may frame it."""
    try:
        template = (STATIC / name).read_text("utf-8")
    except FileNotFoundError:
        raise NotFound("The editor is not built. Run `npm run build` in web/editor.") from None
    nonce = secrets.token_urlsafe(16)
    host = request.headers.get("host", "")
    sockets = f" ws://{host} wss://{host}" if _HOST.fullmatch(host) and "[" not in host else ""
    policy = (
        f"default-src 'none'; script-src 'self' 'nonce-{nonce}'; style-src 'self' 'nonce-{nonce}'; "
        f"img-src 'self' blob: data: https:; connect-src 'self'{sockets}; "
        f"base-uri 'none'; form-action 'self'; frame-ancestors {hosts or _NOBODY}"
    )
    accounts = "on" if request.scope[RUNTIME].settings.accounts and not embedded else "off"
    page = template.replace("{{nonce}}", nonce).replace("{{accounts}}", accounts)
    if embedded:  # its address is one folder deeper
        page = page.replace('="../', '="../../').replace("<html", f'<html data-hosts="{hosts}"')
    return Response(page, headers={"Content-Security-Policy": policy}, media_type="text/html")


@functools.lru_cache(maxsize=512)
def _compressed(path: Path, _version: str) -> bytes:
    return gzip.compress(path.read_bytes())


async def asset_reply(request: Request, name: str) -> Response:
    if (media_type := _TYPES.get(Path(name).suffix)) is None:
        raise NotFound("There is no such file.")
    try:
        found = await _FILES.get_response(name, request.scope)
    except HTTPException:
        raise NotFound("There is no such file.") from None
    tag = f"W/{found.headers['etag']}"
    headers = {
        "ETag": tag,
        "Cache-Control": "max-age=31536000, immutable" if _HASHED.search(name) else "no-cache",
        "Vary": "Accept-Encoding",
        "Content-Security-Policy": _WORKER_POLICY,
    }
    if not isinstance(found, FileResponse):
        return Response(status_code=304, headers=headers)
    # Streamed, it would stay open for a slow client, and the listener allows each one file.
    path = Path(found.path)
    if "gzip" not in request.headers.get("accept-encoding", ""):
        return Response(path.read_bytes(), 200, headers, media_type)
    content = await asyncio.to_thread(_compressed, path, tag)
    return Response(content, 200, {**headers, "Content-Encoding": "gzip"}, media_type)
