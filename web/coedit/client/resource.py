"""What a document and a space have in common: an address, a token, links and events."""

import secrets
from collections.abc import AsyncIterator
from typing import cast

from coedit.client.connection import Connection, Request
from coedit.client.replies import AuthorKind, Event, Events, Json, Role

Value = str | int | float | None  # in a query, None leaves the parameter out
_LAST_EVENT = 2**62 - 1  # the server takes a cursor from the future for now
_POLL_SECONDS = 45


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
        headers = {"idempotency-key": secrets.token_hex(16), "prefer": "return=minimal"}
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

    async def poll(self, after: int | None, types: str = "", wait: float = _POLL_SECONDS) -> Events:
        """Waits for events after a cursor. With none, it gives the present cursor at once."""
        after, wait = (_LAST_EVENT, 0) if after is None else (after, wait)
        reply = await self.get("/events/pending", after=after, types=types or None, wait=wait)
        return cast(Events, reply)

    async def events(self, after: int, types: str = "") -> AsyncIterator[Event]:
        """Each event after a cursor, once and without end."""
        while True:
            page = await self.poll(after, types)
            for event in page["events"]:
                yield event
            after = page["cursor"]
