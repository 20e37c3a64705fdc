"""A loopback address at which the command reaches one document, for as long as it runs.

The command acts on what any commenter writes. With the account's own token, such a person could
have it read out any other document that the agent is a member of.
"""

import asyncio
import hmac
import os
import secrets
import socket
from collections import Counter
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from hashlib import sha256
from urllib.parse import urlencode

import httpx
import uvicorn
from starlette.background import BackgroundTask
from starlette.requests import Request
from starlette.responses import JSONResponse, Response, StreamingResponse
from starlette.types import Receive, Scope, Send

from coedit.client.connection import is_direct
from coedit.errors import NoAnswer

_OPEN_PAGES = ("/agent-docs", "/openapi.json", "/readyz")
_SENT_ON = ("accept", "content-type", "idempotency-key", "last-event-id", "prefer")
_SENT_BACK = ("content-type", "content-disposition", "retry-after")
_ANSWER_SECONDS = 150  # a long poll may take 120


class _Server(uvicorn.Server):
    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        yield


class Gateway:
    def __init__(self, http: httpx.AsyncClient, account_token: str, slug: str, key: str) -> None:
        """`key` names the request, and is the same if it is taken up again after a crash."""
        self.token, self.url, self.slug = secrets.token_hex(20), "", slug
        self._http, self._account_token, self._key = http, account_token, key
        self._writes: Counter[str] = Counter()

    @property
    def variables(self) -> dict[str, str]:
        listed = os.environ.get("no_proxy") or os.environ.get("NO_PROXY")
        direct = "*" if listed == "*" else ",".join(filter(None, (listed, "127.0.0.1")))
        return {
            **dict.fromkeys(("no_proxy", "NO_PROXY"), direct),
            "COEDIT_SERVER": self.url,
            "COEDIT_TOKEN": self.token,
            "COEDIT_SLUG": self.slug,
            "COEDIT_LINK": f"{self.url}/d/{self.slug}?token={self.token}",
        }

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        await (await self._answer(Request(scope, receive)))(scope, receive, send)

    async def _answer(self, request: Request) -> Response:
        path: str = request.scope["path"]
        if path in _OPEN_PAGES:
            return await self._pass_on(request, {})
        if not hmac.compare_digest(_token_of(request).encode(), self.token.encode()):
            return _refusal(401, "UNAUTHORIZED", "Send COEDIT_TOKEN as `Authorization: Bearer`.")
        parts = path.replace("\\", "/").split("/")
        if parts[1:3] not in (["documents", self.slug], ["d", self.slug]) or ".." in parts:
            return _refusal(403, "FORBIDDEN", f"This token is only for /documents/{self.slug}.")
        return await self._pass_on(request, {"authorization": f"Bearer {self._account_token}"})

    async def _pass_on(self, request: Request, headers: dict[str, str]) -> Response:
        query = urlencode(
            [pair for pair in request.query_params.multi_items() if pair[0] != "token"]
        )
        target = request.scope["raw_path"].decode("latin-1") + (f"?{query}" if query else "")
        body = await request.body()
        if request.method not in ("GET", "HEAD"):
            headers["idempotency-key"] = self._key_for(f"{request.method} {target}", body)
        headers |= {name: request.headers[name] for name in _SENT_ON if name in request.headers}
        sent = self._http.build_request(request.method, target, headers=headers, content=body)
        try:
            reply = await self._http.send(sent, stream=True)
            status, back = (
                reply.status_code,
                {n: reply.headers[n] for n in _SENT_BACK if n in reply.headers},
            )
            if back.get("content-type") == "text/event-stream":
                closing = BackgroundTask(reply.aclose)
                return StreamingResponse(reply.aiter_bytes(), status, back, background=closing)
            content = await reply.aread()
        except httpx.RequestError as error:
            unsent = isinstance(error, httpx.ConnectError | httpx.ConnectTimeout)
            silence = NoAnswer(self.url, type(error).__name__, sent=not unsent)
            return JSONResponse({"success": False} | silence.body, 502)
        # Some replies have links with the caller's token in them.
        content = content.replace(self._account_token.encode(), self.token.encode())
        return Response(content, status, back)

    def _key_for(self, route: str, body: bytes) -> str:
        """So that a command which is run again does not make the same suggestion twice."""
        digest = sha256(route.encode() + b"\n" + body).hexdigest()
        self._writes[digest] += 1
        return f"{self._key}-{digest}-{self._writes[digest]}"


def _token_of(request: Request) -> str:
    bearer = request.headers.get("authorization", "").partition(" ")[2].strip()
    return request.headers.get("x-share-token") or bearer or request.query_params.get("token", "")


def _refusal(status: int, code: str, text: str) -> Response:
    return JSONResponse({"success": False, "code": code, "error": text, "retryable": False}, status)


@asynccontextmanager
async def gateway_to(server: str, token: str, slug: str, key: str) -> AsyncIterator[Gateway]:
    async with httpx.AsyncClient(
        base_url=server, trust_env=not is_direct(server), timeout=_ANSWER_SECONDS
    ) as http:
        gateway = Gateway(http, token, slug, key)
        config = uvicorn.Config(
            gateway,
            lifespan="off",
            ws="none",
            log_config=None,
            log_level="critical",
            timeout_graceful_shutdown=1,
        )
        with socket.create_server(("127.0.0.1", 0)) as listener:
            gateway.url = f"http://127.0.0.1:{listener.getsockname()[1]}"
            serving = _Server(config)
            task = asyncio.create_task(serving.serve([listener]))
            try:
                yield gateway
            finally:
                serving.should_exit = True
                await task
