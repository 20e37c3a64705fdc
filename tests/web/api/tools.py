"""Calls an MCP tool with one plain request, which is all that stateless HTTP needs."""

from tests.support.documents import ok


async def call_tool(server, name, arguments, headers=None, **query):
    """The result's text, and whether it is an error."""
    params = {"name": name, "arguments": arguments}
    request = {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": params}
    reply = await server.http.post("/mcp", json=request, headers=headers, params=query)
    result = ok(reply)["result"]
    return result["content"][0]["text"], result.get("isError", False)


async def succeeds(server, tool, **arguments):
    text, failed = await call_tool(server, tool, arguments)
    assert not failed, text
    return text
