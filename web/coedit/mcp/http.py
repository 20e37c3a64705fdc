"""MCP over stateless HTTP. Its tools call this app's routes without leaving the process."""

import asyncio
import json
from typing import cast
from urllib.parse import urlencode

from mcp.server.streamable_http_manager import StreamableHTTPSessionManager
from starlette.requests import Request
from starlette.responses import StreamingResponse
from starlette.types import Message

from coedit.errors import refusal
from coedit.http.endpoint import ENDPOINT_TABLE, RUNTIME, SPACE, Call, token_of
from coedit.http.replies import refusal_reply
from coedit.mcp.api import A_FILE, A_SPACE_FILE, Api, ApiRequest
from coedit.mcp.server import Context, make_server
from coedit_collab.records import Json
from coedit_engine.errors import Internal, Refusal

# The routes judge a request by where it came from, so these go along.
_INHERITED = (b"host", b"origin", b"sec-fetch-site")
_PATTERNS = {A_FILE: "/attachments/{file:path}", A_SPACE_FILE: "/files/{file:path}"}


class LocalApi(Api):
    def __init__(self, context: Context) -> None:
        outer = context.request
        assert isinstance(outer, Request)
        self._scope = outer.scope
        self.slug, self.token = outer.query_params.get("document"), token_of(outer)
        self.space_id = outer.query_params.get("space")
        self.api_key = outer.headers.get("x-api-key") or self.token

    async def send(self, request: ApiRequest) -> Json:
        route = SPACE * bool(request.space) + _PATTERNS.get(request.path, request.path)
        wanted = (request.method, route, request.slug is not None)
        table = self._scope[ENDPOINT_TABLE]
        endpoint = next(e for e in table if (e.method, e.path, bool(e.role)) == wanted)
        try:
            reply = await Call(self._inner(request), endpoint).answer()
            if isinstance(reply, StreamingResponse):
                parts = [cast(bytes, part) async for part in reply.body_iterator]
                return {"success": True, "data": b"".join(parts)}
        except Refusal:
            raise
        except Exception as error:
            self._scope[RUNTIME].hub.journal.log("error", "internal error", None, exc_info=error)
            reply = refusal_reply(Internal(error, may_have_landed=request.method != "GET"))
        body: Json = json.loads(bytes(reply.body))
        if not body["success"]:
            raise refusal(body)
        return body

    def _inner(self, request: ApiRequest) -> Request:
        messages: asyncio.Queue[Message] = asyncio.Queue()
        messages.put_nowait({"type": "http.request", "body": request.whole.content})
        headers = [pair for pair in self._scope["headers"] if pair[0] in _INHERITED]
        headers += [(name.encode(), v.encode("latin-1")) for name, v in request.headers.items()]
        named = {"slug": request.slug, "spaceId": request.space}
        if request.path == A_SPACE_FILE:
            named["file"] = request.query["path"]
        own = {
            "method": request.method,
            "headers": headers,
            "query_string": urlencode(request.query, errors="replace").encode(),
            "path_params": {name: value for name, value in named.items() if value},
        }
        return Request({**self._scope, **own}, messages.get)


def make_manager(max_request_bytes: int) -> StreamableHTTPSessionManager:
    """The SDK's own check of `Host` is left off, since the app has made its own."""
    return StreamableHTTPSessionManager(
        make_server(LocalApi),
        json_response=True,
        stateless=True,
        max_request_body_size=max_request_bytes,
        json_cancel_on_disconnect=True,
    )
