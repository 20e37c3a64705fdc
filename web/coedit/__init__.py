"""People and AI agents write one markdown document live. These two names are the Python API."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from coedit.app import create_app
    from coedit.settings import Settings

__all__ = ["Settings", "create_app"]


def __getattr__(name: str) -> Any:
    """Imports on first use, which keeps `coedit --help` quick."""
    if name == "create_app":
        from coedit.app import create_app

        return create_app
    if name == "Settings":
        from coedit.settings import Settings

        return Settings
    raise AttributeError(f"module 'coedit' has no attribute {name!r}")
