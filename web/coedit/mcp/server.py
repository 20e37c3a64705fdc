"""Offers the tools through the official SDK, which is slow to import."""

import inspect
import logging
from base64 import b64encode
from collections.abc import Callable
from typing import Any

import mcp_types as types
from mcp.server import Server, ServerRequestContext
from mcp.shared.exceptions import MCPError
from pydantic import ValidationError

from coedit.errors import Refused
from coedit.mcp.api import Api, invalid
from coedit.mcp.reading import refusal_text
from coedit.mcp.tool import Picture, Tool
from coedit.mcp.tools import INSTRUCTIONS, TOOLS
from coedit_collab.records import Json
from coedit_engine.errors import Refusal
from coedit_engine.ops import field_name

Context = ServerRequestContext[Any]


def make_server(api_of: Callable[[Context], Api]) -> Server[Any]:
    # The SDK's warnings quote requests, which hold tokens. Without a handler they reach stderr.
    if not (logger := logging.getLogger("mcp")).handlers:
        logger.addHandler(logging.NullHandler())
    listed = [_described(name, tool) for name, tool in TOOLS.items()]

    async def list_tools(context: Context, params: object) -> types.ListToolsResult:
        return types.ListToolsResult(tools=listed)

    async def call_tool(
        context: Context, params: types.CallToolRequestParams
    ) -> types.CallToolResult:
        try:
            return _result(await _parse(params.name, params.arguments or {}).run(api_of(context)))
        except Refused as refused:
            body = refused.body
        except Refusal as refusal:
            body = {"code": refusal.code, "error": refusal.message, **refusal.facts}
        return _result(refusal_text(body), failed=True)

    return Server(
        "coedit",
        version="1",
        instructions=INSTRUCTIONS,
        on_list_tools=list_tools,
        on_call_tool=call_tool,
    )


def _parse(name: str, arguments: Json) -> Tool:
    if name not in TOOLS:
        message = f"There is no such tool. The tools are: {', '.join(TOOLS)}."
        raise MCPError(types.INVALID_PARAMS, message)
    # Some clients fill in every argument. Only an empty `content` says something: "delete".
    given = {
        field: value
        for field, value in arguments.items()
        if value is not None and (value != "" or field == "content")
    }
    try:
        return TOOLS[name].model_validate(given)
    except ValidationError as error:
        first = error.errors(include_input=False)[0]
    fields = ", ".join(TOOLS[name].model_fields)
    field = field_name(first["loc"][0]) if first["loc"] else "arguments"
    raise invalid(f"`{field}`: {first['msg']}. `{name}` takes: {fields}.")


def _described(name: str, tool: type[Tool]) -> types.Tool:
    schema = tool.model_json_schema()
    del schema["title"], schema["description"]
    for field in schema["properties"].values():
        del field["title"]
        # Some clients know neither unions nor null. Leaving a field out says the same.
        if "anyOf" in field:
            field |= field.pop("anyOf")[0]
            del field["default"]
    hints = types.ToolAnnotations(
        read_only_hint=tool.read_only, destructive_hint=tool.destructive, open_world_hint=False
    )
    about = inspect.getdoc(tool)
    return types.Tool(name=name, description=about, input_schema=schema, annotations=hints)


def _result(shown: str | Picture, failed: bool = False) -> types.CallToolResult:
    if isinstance(shown, Picture):
        image = types.ImageContent(data=b64encode(shown.data).decode(), mime_type=shown.type)
        return types.CallToolResult(content=[image])
    text = shown.encode(errors="replace").decode()
    return types.CallToolResult(content=[types.TextContent(text=text)], is_error=failed)
