"""MCP over standard input and output, for a server somewhere else."""

import asyncio
import json

import anyio
import mcp_types as types
from mcp.server.stdio import stdio_server
from mcp.shared.message import SessionMessage
from pydantic import ValidationError

from coedit.client.connection import Connection
from coedit.mcp.api import Api, ApiRequest
from coedit.mcp.server import make_server
from coedit_collab.records import Json

_TIMEOUT_SECONDS = 30  # the official TypeScript client gives up on a call after 60


class RemoteApi(Api):
    def __init__(self, connection: Connection, api_key: str | None) -> None:
        self._connection = connection
        self.api_key = api_key

    async def send(self, request: ApiRequest) -> Json:
        return await self._connection.send(request.whole)


async def serve_stdio(url: str, api_key: str | None) -> None:
    connection = Connection(url, timeout=_TIMEOUT_SECONDS)
    async with connection, stdio_server() as (reading, writing):
        api = RemoteApi(connection, api_key)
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
