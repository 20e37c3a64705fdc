"""Every HTTP route, and what runs beside the hub to serve them."""

from coedit import operators
from coedit.api import access, audit, create, events, health, history, ops, pages, snapshot, state
from coedit.api.proof import aliases, bridge, edits, v3
from coedit.discovery import routes as discovery
from coedit.http.endpoint import Endpoint
from coedit.http.runtime import Service
from coedit.mcp import route as mcp

DOCUMENT_PREFIXES = ("/documents/{slug}", "/api/documents/{slug}", "/api/agent/{slug}")

_DOCUMENTS = (ops, health, state, create, access, events, snapshot)
_PROOF = (edits, v3, bridge, aliases)
_MODULES = (*_DOCUMENTS, *_PROOF, audit, mcp, discovery, history, operators, pages)
ENDPOINTS: tuple[Endpoint, ...] = tuple(each for module in _MODULES for each in module.routes)
SERVICES: tuple[Service, ...] = (*operators.services, *history.services, mcp.service)
