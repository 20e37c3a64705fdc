"""MCP over standard input and output, for a server somewhere else."""

import asyncio
import json
import time

import httpx
from mcp.server.stdio import stdio_server

from coedit.mcp.api import Api, ApiRequest, Refused
from coedit.mcp.server import make_server
from coedit_collab.records import Json

_PATIENCE_SECONDS = 20  # enough for a server to restart
_PAUSE_SECONDS = 0.5


class RemoteApi(Api):
    def __init__(self, http: httpx.AsyncClient, api_key: str | None) -> None:
        self._http = http
        self.api_key = api_key

    async def send(self, request: ApiRequest) -> Json:
        deadline = time.monotonic() + _PATIENCE_SECONDS
        while not (body := await self._try(request)).get("success"):
            # Each write has an idempotency key, so even one that may have landed is sent again.
            passing = body.get("retryable") or body["code"] == "OUTCOME_UNKNOWN"
            pause = body.get("retryAfterSeconds", _PAUSE_SECONDS)
            if not passing or time.monotonic() + pause > deadline:
                raise Refused(body)
            await asyncio.sleep(pause)
        return body

    async def _try(self, request: ApiRequest) -> Json:
        path = f"/documents/{request.slug}{request.path}" if request.slug else request.path
        try:
            reply = await self._http.request(
                request.method,
                path,
                params=request.query,
                content=None if request.body is None else json.dumps(request.body),
                headers=request.headers | {"content-type": "application/json"},
                timeout=30 + float(request.query.get("wait", 0)),
            )
        except httpx.RequestError as error:
            return self._unreachable(type(error).__name__, retryable=True)
        try:
            body = reply.json()
        except ValueError:
            body = None
        if isinstance(body, dict) and (body.get("success") or {"code", "error"} <= body.keys()):
            return body
        cause = f"status {reply.status_code}, from something other than coedit"
        return self._unreachable(cause, retryable=reply.status_code in (502, 503, 504))

    def _unreachable(self, cause: str, retryable: bool) -> Json:
        server = self._http.base_url.copy_with(userinfo=b"")
        message = (
            f"The server at {server} did not answer ({cause}). Check `--server`. "
            "Read the document before you repeat a write that had no `key`."
        )
        return {"code": "SERVER_UNREACHABLE", "error": message, "retryable": retryable}


async def serve_stdio(url: str, api_key: str | None) -> None:
    async with httpx.AsyncClient(base_url=url) as http, stdio_server() as (reading, writing):
        api = RemoteApi(http, api_key)
        server = make_server(lambda context: api)
        await server.run(reading, writing, server.create_initialization_options())
