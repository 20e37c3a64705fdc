"""What a document and a space have in common: an address, a token, links and events."""

import asyncio
import secrets
import time
from collections.abc import AsyncIterator
from hashlib import sha256
from typing import cast

from coedit.client.connection import Connection, Request
from coedit.replies.common import AuthorKind, Json, Role
from coedit.replies.events import Event, Events

Value = str | int | float | None  # in a query, None leaves the parameter out
_LAST_EVENT = 2**62 - 1  # the server takes a cursor from the future for now
_POLL_SECONDS = 45
_LEAST_POLL_SECONDS = 0.5


class Resource:
    def __init__(self, connection: Connection, path: str, token: str | None) -> None:
        self.connection, self._path, self.token = connection, path, token

    async def get(self, route: str, /, **query: Value) -> Json:
        return await self._send("GET", route, query)

    async def get_bytes(self, route: str, /, **query: Value) -> bytes:
        return bytes((await self._send("GET", route, query, raw=True))["data"])

    async def write(
        self, method: str, route: str, body: Json | bytes | None = None, /, **query: Value
    ) -> Json:
        """With an idempotency key, so it lands once however often it is sent. Bytes are a file."""
        return await self.write_as(None, method, route, body, **query)

    async def write_as(
        self, key: str | None, method: str, route: str, body: Json | bytes | None, /, **query: Value
    ) -> Json:
        """The caller's own key may be any text, which a header could not hold."""
        key = sha256(key.encode()).hexdigest() if key else secrets.token_hex(16)
        headers = {"idempotency-key": key, "prefer": "return=minimal"}
        if isinstance(body, bytes):
            headers["content-type"] = "application/octet-stream"
        return await self._send(method, route, query, body, headers)

    async def tell(self, method: str, route: str, body: Json | None = None, /) -> Json:
        """For a write that is harmless to repeat, so the server need keep no receipt of it."""
        return await self._send(method, route, {}, body)

    async def _send(
        self,
        method: str,
        route: str,
        query: dict[str, Value],
        body: Json | bytes | None = None,
        headers: dict[str, str] | None = None,
        raw: bool = False,
    ) -> Json:
        headers = (headers or {}) | (
            {"authorization": f"Bearer {self.token}"} if self.token else {}
        )
        given = {name: str(value) for name, value in query.items() if value is not None}
        request = Request(method, self._path + route, headers, body, given, raw)
        return await self.connection.send(request)

    async def pages(self, route: str, /, **query: Value) -> AsyncIterator[Json]:
        after = None
        while True:
            yield (page := await self.get(route, after=after, **query))
            if not (after := page.get("next")):
                return

    async def add_link(self, role: Role, name: str | None, kind: AuthorKind = "human") -> str:
        """Its token."""
        body = {"role": role, "name": name, "kind": kind}
        return str((await self.write("POST", "/access-links", body))["token"])

    async def poll(
        self, after: int | None, types: str = "", wait: float = _POLL_SECONDS, **query: Value
    ) -> Events:
        """Waits for events after a cursor. With none, it gives the present cursor at once."""
        after, wait = (_LAST_EVENT, 0) if after is None else (after, wait)
        reply = await self.get(
            "/events/pending", after=after, types=types or None, wait=wait, **query
        )
        return cast(Events, reply)

    async def wait(self, after: int | None, types: str = "", /, **query: Value) -> list[Event]:
        """Polls until there are some."""
        while True:
            began = time.monotonic()
            page = await self.poll(after, types, _POLL_SECONDS, **query)
            if page["events"]:
                return page["events"]
            if after is not None:  # a server that is stopping answers at once
                await asyncio.sleep(began + _LEAST_POLL_SECONDS - time.monotonic())
            after = page["cursor"]
