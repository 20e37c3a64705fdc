"""How Python reaches a server. `public.py` and `blocking.py` have the classes that are public."""

from coedit.client.connection import Connection
from coedit.client.document import Document
from coedit.client.public import client_for
from coedit.client.space import Space

__all__ = ["Connection", "Document", "Space", "client_for"]
