"""The client through which every command reaches a server. It is not public yet."""

from coedit.client.connection import Connection
from coedit.client.document import Document
from coedit.client.space import Space

__all__ = ["Connection", "Document", "Space"]
