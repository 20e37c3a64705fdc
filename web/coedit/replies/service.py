"""Replies about the server itself."""

from typing import Literal, NotRequired

from typing_extensions import TypedDict

from coedit.replies.common import Json, Success


class AgentCard(Success):
    name: str
    description: str
    docs_url: str
    openapi_url: str
    mcp_url: str


class Health(Success):
    ok: bool
    status: Literal["ok", "ready", "degraded"]
    fault: NotRequired[str]


class ApiDescription(TypedDict):
    """An OpenAPI 3.1 document."""

    openapi: str
    info: Json
    servers: list[Json]
    paths: Json
    components: Json


class RpcError(TypedDict):
    code: int
    message: str
    data: NotRequired[object]


class RpcReply(TypedDict):
    """JSON-RPC. The Model Context Protocol gives the shape of each method's `result`."""

    jsonrpc: Literal["2.0"]
    id: int | str | None
    result: NotRequired[Json]
    error: NotRequired[RpcError]
