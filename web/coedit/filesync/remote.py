"""The calls that `coedit open` makes to a server."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from typing import Any
from urllib.parse import urlsplit

import httpx
from websockets import ClientConnection, WebSocketException, connect

from coedit.filesync.errors import (
    Disconnected,
    DocumentGone,
    FatalError,
    FileRefused,
    LinkRevoked,
    Unreachable,
)
from coedit.settings import is_loopback
from coedit_collab.records import Json

_TIMEOUT = httpx.Timeout(60, connect=5)
_LAST_EVENT = 2**62 - 1  # the server takes a cursor from the future for now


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

    async def start_tracking(self, slug: str, token: str) -> None:
        await self._call("PUT", f"/documents/{slug}/tracking", token, json={"enabled": True})

    async def reverts(self, slug: str, token: str) -> list[tuple[str, str]]:
        """What each of the latest took out, and brought back."""
        query = {"status": "settled", "limit": 500}
        page = await self._call("GET", f"/documents/{slug}/changes", token, params=query)
        reverted = (each for each in page["changes"] if each["status"] == "reverted")
        return [(each["after"], each["before"]) for each in reverted]

    async def authors(self, slug: str, token: str) -> list[Json]:
        return list((await self._call("GET", f"/documents/{slug}/authors", token))["spans"])

    async def files(self, slug: str, token: str) -> dict[str, str]:
        """The hash of each, by its path."""
        listing = await self._call("GET", f"/documents/{slug}/attachments", token)
        return {file["path"]: file["sha256"] for file in listing["attachments"]}

    async def await_files(self, slug: str, token: str, cursor: int | None) -> int:
        """Returns the next cursor once they may have changed. With none, it returns at once."""
        after, wait = (_LAST_EVENT, 0) if cursor is None else (cursor, 45)
        query = {"types": "attachment", "after": after, "wait": wait}
        reply = await self._call("GET", f"/documents/{slug}/events/pending", token, params=query)
        return int(reply["cursor"])

    async def download(self, slug: str, token: str, path: str) -> bytes:
        return await self._file("GET", slug, token, {"path": path})

    async def put_file(self, slug: str, token: str, path: str, data: bytes, by: str) -> None:
        await self._file("PUT", slug, token, {"path": path, "by": by}, data)

    async def _file(
        self, method: str, slug: str, token: str, query: Json, data: bytes | None = None
    ) -> bytes:
        url, headers = f"/documents/{slug}/attachments/-", {"Authorization": f"Bearer {token}"}
        try:
            reply = await self._http.request(
                method, url, params=query, headers=headers, content=data
            )
        except (httpx.ConnectError, httpx.ConnectTimeout):
            raise Unreachable(f"no answer from {self.url}") from None
        except httpx.HTTPError:  # it may be this file alone, so the others must get their turn
            raise FileRefused("the transfer broke off") from None
        if reply.is_success:
            return reply.content
        cause = f"{self.url} answers {reply.status_code}"
        with suppress(ValueError, KeyError, TypeError):
            cause = str(reply.json()["error"]).removesuffix(".")
        raise FileRefused(cause)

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
