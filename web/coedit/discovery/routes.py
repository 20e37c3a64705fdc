"""How an agent that has only an address learns the rest."""

import asyncio
from importlib.resources import files

from starlette.responses import Response

from coedit.discovery.openapi import describe
from coedit.http.endpoint import ENDPOINT_TABLE, Call, Routes
from coedit.http.replies import json_reply
from coedit.replies.service import AgentCard, ApiDescription
from coedit_collab.records import Json

routes = Routes()


@routes.add("GET", "/agent-docs", reply=("text/markdown", "text/plain"))
async def agent_docs(call: Call) -> Response:
    """One page of markdown that is enough for an agent to work from."""
    page = files("coedit.discovery").joinpath("agent-docs.md").read_text(encoding="utf-8")
    # Plain text, since browsers offer to download markdown instead of showing it.
    browser = "text/html" in call.request.headers.get("accept", "")
    return Response(
        page.replace("http://localhost:4000", call.base_url),
        media_type="text/plain" if browser else "text/markdown",
    )


@routes.add("GET", "/openapi.json", reply=ApiDescription)
async def openapi(call: Call) -> Response:
    """This description of the API."""
    kept = call.runtime.services
    if "openapi" not in kept:
        describing = asyncio.to_thread(describe, call.request.scope[ENDPOINT_TABLE])
        kept["openapi"] = asyncio.ensure_future(describing)
    description = await asyncio.shield(kept["openapi"])
    return json_reply(description | {"servers": [{"url": call.base_url}]})


@routes.add("GET", "/.well-known/agent.json", reply=AgentCard)
async def agent_card(call: Call) -> Json:
    """Where the API and its descriptions are, and whether creating needs a key."""
    return {
        "name": "coedit",
        "description": "People and AI agents write one markdown document live.",
        "docs_url": f"{call.base_url}/agent-docs",
        "openapi_url": f"{call.base_url}/openapi.json",
        "mcp_url": f"{call.base_url}/mcp",
    }
