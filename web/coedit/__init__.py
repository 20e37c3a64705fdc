"""People and AI agents write one markdown document live. These two names are the Python API."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from coedit.app import create_app
    from coedit.settings import Settings

__all__ = ["Settings", "create_app"]
_MODULES = {"Settings": "coedit.settings", "create_app": "coedit.app"}


def __getattr__(name: str) -> Any:
    """Imports on first use, which keeps `coedit --help` quick."""
    if name in _MODULES:
        return getattr(import_module(_MODULES[name]), name)
    raise AttributeError(f"module 'coedit' has no attribute {name!r}")
