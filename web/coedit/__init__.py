"""People and AI agents write one markdown document live. docs/python.md has the Python API."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from coedit.app import create_app
    from coedit.client.blocking import Client
    from coedit.client.public import AsyncClient
    from coedit.settings import Settings

__all__ = ["AsyncClient", "Client", "Settings", "create_app"]
_MODULES = {
    "AsyncClient": "coedit.client.public",
    "Client": "coedit.client.blocking",
    "Settings": "coedit.settings",
    "create_app": "coedit.app",
}


def __getattr__(name: str) -> Any:
    """Imports on first use, which keeps `coedit --help` quick, and spares a client the server."""
    if name in _MODULES:
        return getattr(import_module(_MODULES[name]), name)
    raise AttributeError(f"module 'coedit' has no attribute {name!r}")
