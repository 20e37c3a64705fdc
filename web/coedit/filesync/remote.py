"""The calls that `coedit open` makes to a server."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any
from urllib.parse import urlsplit

import httpx
from websockets import ClientConnection, WebSocketException, connect

from coedit.filesync.errors import Disconnected, DocumentGone, FatalError, LinkRevoked, Unreachable
from coedit.settings import is_loopback
from coedit_collab.records import Json

_TIMEOUT = httpx.Timeout(60, connect=5)


class Remote:
    def __init__(self, url: str) -> None:
        self.url = url
        # A proxy from the environment has no business with tokens for this machine.
        self._direct = is_loopback(urlsplit(url).hostname or "")
        self._http = httpx.AsyncClient(base_url=url, timeout=_TIMEOUT, trust_env=not self._direct)

    async def close(self) -> None:
        await self._http.aclose()

    async def create(self, data: bytes, name: str, api_key: str | None) -> Json:
        try:
            return await self._call(
                "POST",
                "/documents",
                api_key,
                {"Content-Type": "text/markdown"},
                content=data,
                params={"title": name, "by": name},
            )
        except LinkRevoked:
            raise FatalError(
                f"The server at {self.url} needs its key. Set COEDIT_API_KEY."
            ) from None

    async def add_link(self, slug: str, token: str, name: str) -> str:
        body = {"role": "editor", "name": name}
        made = await self._call("POST", f"/documents/{slug}/access-links", token, json=body)
        return str(made["token"])

    async def session(self, slug: str, token: str) -> Json:
        return await self._call("GET", f"/documents/{slug}/collab-session", token)

    async def keep_version(self, slug: str, token: str) -> None:
        await self._call("POST", f"/documents/{slug}/versions", token)

    async def set_format(self, slug: str, token: str, form: Json) -> None:
        await self._call("PUT", f"/documents/{slug}/file-format", token, json=form)

    @asynccontextmanager
    async def socket(self, slug: str, token: str) -> AsyncIterator[ClientConnection]:
        try:
            socket = await connect(
                f"ws{self.url.removeprefix('http')}/sync/{slug}",
                additional_headers={"Authorization": f"Bearer {token}"},
                proxy=None if self._direct else True,
                max_size=None,
                max_queue=None,
                close_timeout=1,
            )
        except (OSError, WebSocketException) as error:
            raise Unreachable(f"no socket to {self.url}: {error}") from None
        async with socket:
            yield socket

    async def _call(
        self, method: str, path: str, token: str | None, headers: Json | None = None, **more: Any
    ) -> Json:
        headers = (headers or {}) | ({"Authorization": f"Bearer {token}"} if token else {})
        try:
            response = await self._http.request(method, path, headers=headers, **more)
            body = response.json()
        except httpx.HTTPError:
            raise Unreachable(f"no answer from {self.url}") from None
        except ValueError:
            body = None
        if not isinstance(body, dict) or "success" not in body:
            raise Unreachable(f"{self.url} answers {response.status_code}, and not as coedit")
        if body["success"]:
            return body
        code, error = body.get("code"), str(body.get("error"))
        if code == "UNAUTHORIZED":
            raise LinkRevoked("The file's link was revoked. Open the file again to get a new one.")
        if code in ("NOT_FOUND", "GONE") and path != "/documents":
            raise DocumentGone("The document was deleted. The file is left as it is.")
        raise Disconnected(error.removesuffix("."))
