"""Every HTTP route, and what runs beside the hub to serve them."""

from collections.abc import Callable
from contextlib import AbstractAsyncContextManager

from coedit.calls import Endpoint
from coedit.routes import access, create, health, ops, pages, state
from coedit.runtime import Runtime

DOCUMENT_PREFIXES = ("/documents/{slug}", "/api/documents/{slug}", "/api/agent/{slug}")

ENDPOINTS: tuple[Endpoint, ...] = (
    *ops.routes,
    *health.routes,
    *state.routes,
    *create.routes,
    *access.routes,
    *pages.routes,
)

SERVICES: tuple[Callable[[Runtime], AbstractAsyncContextManager[None]], ...] = ()
