"""MCP over standard input and output, for a server somewhere else."""

import asyncio
import json
import time
from dataclasses import replace

import anyio
import httpx
import mcp_types as types
from mcp.server.stdio import stdio_server
from mcp.shared.message import SessionMessage
from pydantic import ValidationError

from coedit.mcp.api import A_FILE, Api, ApiRequest, Refused, may_have_landed
from coedit.mcp.server import make_server
from coedit_collab.records import Json

_PATIENCE_SECONDS = 20  # enough for a server to restart
_PAUSE_SECONDS = 0.5


class RemoteApi(Api):
    def __init__(self, http: httpx.AsyncClient, api_key: str | None) -> None:
        self._http = http
        self.api_key = api_key

    async def send(self, request: ApiRequest) -> Json:
        began, wait = time.monotonic(), float(request.query.get("wait", 0))
        deadline = began + _PATIENCE_SECONDS
        doubt = None  # the answer to a try that may have landed
        while not (body := await self._try(request)).get("success"):
            if request.method != "GET" and may_have_landed(body):
                doubt = body
            # Each write has an idempotency key, so even one that may have landed is sent again.
            passing = body.get("retryable") or body["code"] == "OUTCOME_UNKNOWN"
            pause = body.get("retryAfterSeconds", _PAUSE_SECONDS)
            if not passing or time.monotonic() + pause > deadline:
                # These speak of the last try alone. Any other refusal has looked for the key.
                undecided = passing or body["code"] in ("INTERNAL", "SERVER_UNREACHABLE")
                raise Refused(doubt if doubt and undecided else body)
            await asyncio.sleep(pause)
            if wait:
                left = max(began + wait - time.monotonic(), 0)
                request = replace(request, query=request.query | {"wait": f"{left:.3f}"})
        return body

    async def _try(self, request: ApiRequest) -> Json:
        path = f"/documents/{request.slug}{request.path}" if request.slug else request.path
        try:
            reply = await self._http.request(
                request.method,
                path,
                params=request.query,
                content=request.content,
                headers=request.headers | {"content-type": "application/json"},
                timeout=max(30, 5 + float(request.query.get("wait", 0))),
            )
        except httpx.RequestError as error:
            unsent = isinstance(error, httpx.ConnectError | httpx.ConnectTimeout)
            return self._unreachable(type(error).__name__, retryable=True, sent=not unsent)
        if request.path == A_FILE and reply.is_success:
            return {"success": True, "data": reply.content}
        try:
            body = reply.json()
        except ValueError:
            body = None
        if isinstance(body, dict) and (body.get("success") or {"code", "error"} <= body.keys()):
            return body
        cause = f"status {reply.status_code}, from something other than coedit"
        status = reply.status_code
        return self._unreachable(cause, retryable=status in (502, 503, 504), sent=status >= 500)

    def _unreachable(self, cause: str, retryable: bool, sent: bool) -> Json:
        server = self._http.base_url.copy_with(userinfo=b"")
        message = f"The server at {server} did not answer ({cause}). Check `--server`."
        message += " A write may have landed." if sent else ""
        return {"code": "SERVER_UNREACHABLE", "error": message, "retryable": retryable}


async def serve_stdio(url: str, api_key: str | None) -> None:
    async with httpx.AsyncClient(base_url=url) as http, stdio_server() as (reading, writing):
        api = RemoteApi(http, api_key)
        server = make_server(lambda context: api)
        passing, passed = anyio.create_memory_object_stream[SessionMessage | Exception]()

        async def screen() -> None:
            async with passing:
                async for item in reading:
                    if isinstance(item, ValidationError) and (error := _unanswered(item)):
                        reply = types.JSONRPCError(jsonrpc="2.0", id=None, error=error)
                        await writing.send(SessionMessage(reply))
                    await passing.send(item)

        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(screen())
            await server.run(passed, writing, server.create_initialization_options())


def _unanswered(fault: ValidationError) -> types.ErrorData | None:
    """The SDK answers a faulty request, but drops a line that is no JSON object in silence."""
    first = fault.errors()[0]
    if first["type"] == "model_type":
        message = "A line must be one JSON-RPC message. Batches are not supported."
        return types.ErrorData(code=types.INVALID_REQUEST, message=message)
    if first["type"] == "json_invalid" and first["input"].strip():
        try:
            json.loads(first["input"])
        except json.JSONDecodeError:
            return types.ErrorData(code=types.PARSE_ERROR, message="Parse error")
        except (ValueError, RecursionError):
            pass  # the SDK takes it for a request
    return None
