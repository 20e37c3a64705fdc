"""The routes that agents use besides `ops`: snapshots, events, Proof's API, MCP and discovery."""

from coedit.agents import audit, bridge, discovery, edits, events, mcp, proof, snapshot, v3
from coedit.calls import Routes
from coedit.runtime import Service

_MODULES = (events, snapshot, edits, v3, bridge, proof, audit, mcp, discovery)
routes = Routes(endpoint for module in _MODULES for endpoint in module.routes)
services: tuple[Service, ...] = (mcp.service,)
