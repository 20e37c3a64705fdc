"""The routes that agents use besides `ops`: snapshots, events, Proof's API, MCP and discovery."""

from coedit.calls import Routes
from coedit.runtime import Service

routes = Routes()
services: tuple[Service, ...] = ()
