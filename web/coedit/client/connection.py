"""Requests to one server, sent again while that is safe and may help."""

import asyncio
import json
import time
from dataclasses import dataclass, field, replace
from typing import Self
from urllib.parse import urlsplit

import httpx

from coedit.errors import NoAnswer, Refused, refusal
from coedit.hosts import is_loopback
from coedit.replies.common import Json

PATIENCE_SECONDS = 20  # enough for a server to restart
_PAUSE_SECONDS = 0.5
_CONNECT_SECONDS = 5


@dataclass(frozen=True, slots=True)
class Request:
    """A write must have an idempotency key among its headers, or be harmless to repeat."""

    method: str
    path: str
    headers: dict[str, str] = field(default_factory=dict, repr=False)
    body: Json | bytes | None = field(default=None, repr=False)
    query: dict[str, str] = field(default_factory=dict)
    raw: bool = False  # its success is not JSON, and is given as `data`

    @property
    def content(self) -> bytes:
        body = b"" if self.body is None else self.body
        return body if isinstance(body, bytes) else json.dumps(body).encode()


def is_direct(url: str) -> bool:
    """A proxy from the environment has no business with tokens for this machine."""
    return is_loopback(urlsplit(url).hostname or "")


class Connection:
    """`patience` is how many seconds a request is sent again for, and `timeout` bounds one try."""

    def __init__(
        self,
        server: str | httpx.AsyncClient,
        patience: float = PATIENCE_SECONDS,
        timeout: float = 60,
        advice: str = "Check `--server`.",
    ) -> None:
        if isinstance(server, str):
            server = httpx.AsyncClient(base_url=server, trust_env=not is_direct(server))
        self._http, self._patience, self._timeout = server, patience, timeout
        self._advice = advice  # for when nothing answers
        self.url = str(server.base_url.copy_with(userinfo=b"")).rstrip("/")

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *error: object) -> None:
        await self.close()

    async def close(self) -> None:
        await self._http.aclose()

    async def check(self) -> None:
        """Raises `Refused` unless the server is ready."""
        await self.send(Request("GET", "/readyz"))

    async def send(self, request: Request) -> Json:
        """The body of a success. Otherwise it raises `Refused`."""
        began, wait = time.monotonic(), float(request.query.get("wait", 0))
        deadline = None
        doubt = None  # the answer to a try that may have landed
        while True:
            try:
                return await self._try(request)
            except Refused as refused:
                # A long poll that is cut has had no time to be patient yet.
                deadline = deadline or min(time.monotonic(), began + wait) + self._patience
                if request.method != "GET" and refused.may_have_landed:
                    doubt = refused
                pause = refused.body.get("retryAfterSeconds", _PAUSE_SECONDS)
                if not refused.may_pass or time.monotonic() + pause > deadline:
                    # These speak of the last try alone. Any other refusal has looked for the key.
                    unsure = refused.code in ("INTERNAL", "SERVER_UNREACHABLE")
                    raise (doubt if doubt and (unsure or refused.may_pass) else refused) from None
            await asyncio.sleep(pause)
            if wait:
                left = max(began + wait - time.monotonic(), 0)
                request = replace(request, query=request.query | {"wait": f"{left:.3f}"})

    async def _try(self, request: Request) -> Json:
        seconds = max(self._timeout, 5 + float(request.query.get("wait", 0)))
        try:
            reply = await self._http.request(
                request.method,
                request.path,
                params=request.query,
                content=request.content,
                headers={"content-type": "application/json"} | request.headers,
                timeout=httpx.Timeout(seconds, connect=_CONNECT_SECONDS),
            )
        except httpx.RequestError as error:
            unsent = isinstance(error, httpx.ConnectError | httpx.ConnectTimeout)
            raise NoAnswer(self.url, type(error).__name__, not unsent, None, self._advice) from None
        if request.raw and reply.is_success:
            return {"success": True, "data": reply.content}
        try:
            body = reply.json()
        except ValueError:
            body = None
        if isinstance(body, dict) and body.get("success"):
            return body
        if isinstance(body, dict) and {"code", "error"} <= body.keys():
            raise refusal(body, reply.status_code)
        status = reply.status_code
        cause = f"status {status}, from something other than coedit"
        raise NoAnswer(self.url, cause, status >= 500, status, self._advice)
