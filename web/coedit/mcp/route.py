"""`/mcp`. The SDK is loaded on first use, since it would double the server's start and size."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from typing import TYPE_CHECKING

from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from coedit.http.bodies import parse_json
from coedit.http.endpoint import Call, RefusalShape, Routes
from coedit.http.origins import check_origin
from coedit.http.replies import refusal_body
from coedit.http.runtime import Runtime
from coedit.replies.refusals import RpcRefusal
from coedit.replies.service import RpcReply
from coedit_collab.records import Json
from coedit_engine.errors import Internal, InvalidRequest, Refusal

if TYPE_CHECKING:
    from mcp.server.streamable_http_manager import StreamableHTTPSessionManager

routes = Routes()
_INVALID_REQUEST, _INTERNAL_ERROR = -32600, -32603  # codes of JSON-RPC


class _Host:
    """The SDK's manager must be entered and left by one task, so it has a task of its own."""

    def __init__(self, runtime: Runtime) -> None:
        self.task: asyncio.Task[None] | None = None
        self._limit = runtime.settings.max_request_bytes
        self._app: asyncio.Future[ASGIApp] = asyncio.get_running_loop().create_future()

    async def app(self) -> ASGIApp:
        self.task = self.task or asyncio.create_task(self._run())
        return await asyncio.shield(self._app)

    async def _run(self) -> None:
        def load() -> "StreamableHTTPSessionManager":
            from coedit.mcp.http import make_manager

            return make_manager(self._limit)

        try:
            manager = await asyncio.to_thread(load)
        except Exception as error:
            self._app.set_exception(error)
            return
        async with manager.run():
            self._app.set_result(manager.handle_request)
            await asyncio.Event().wait()


@asynccontextmanager
async def service(runtime: Runtime) -> AsyncIterator[None]:
    host = runtime.services["mcp"] = _Host(runtime)
    try:
        yield
    finally:
        if host.task:
            host.task.cancel()
            await asyncio.wait([host.task])


def _refusal(refusal: Refusal) -> Json:
    code = _INTERNAL_ERROR if isinstance(refusal, Internal) else _INVALID_REQUEST
    error = {"code": code, "message": refusal.message, "data": refusal_body(refusal)}
    return {"jsonrpc": "2.0", "id": None, "error": error}


@routes.add("POST", "/mcp", refusal=RefusalShape(_refusal, RpcRefusal), reply=RpcReply)
async def mcp(call: Call) -> Response:
    """The Model Context Protocol, stateless.

    `?document=SLUG` or `?space=ID`, and a token, stand in for a link.
    """
    try:
        check_origin(call.request.headers, call.runtime.settings, "use MCP")
        body = await call.raw()
        with suppress(InvalidRequest):  # the SDK answers what is malformed
            parse_json(body)  # holds it to the limits of every other route
    except Refusal as refusal:
        call.hub.journal.log_refusal_without_document(refusal, "mcp", call.claim)
        raise
    return _Delegated(await call.runtime.services["mcp"].app(), body)


class _Delegated(Response):
    def __init__(self, app: ASGIApp, request_body: bytes) -> None:
        self._app = app
        self._unread: list[Message] = [{"type": "http.request", "body": request_body}]

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def receive_again() -> Message:
            return self._unread.pop() if self._unread else await receive()

        await self._app(scope, receive_again, send)
