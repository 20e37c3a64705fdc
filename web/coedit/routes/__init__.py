"""Every HTTP route, and what runs beside the hub to serve them."""

from coedit import agents, operators
from coedit.calls import Endpoint
from coedit.routes import access, create, health, history, ops, pages, state
from coedit.runtime import Service

DOCUMENT_PREFIXES = ("/documents/{slug}", "/api/documents/{slug}", "/api/agent/{slug}")

ENDPOINTS: tuple[Endpoint, ...] = (
    *ops.routes,
    *health.routes,
    *state.routes,
    *create.routes,
    *access.routes,
    *agents.routes,
    *history.routes,
    *operators.routes,
    *pages.routes,
)

SERVICES: tuple[Service, ...] = (*operators.services, *history.services, *agents.services)
