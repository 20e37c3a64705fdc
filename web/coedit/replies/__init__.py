"""The shape of every reply, under its wire names. OpenAPI and the client both use these.

They are `TypedDict`s, so they cost a reply nothing. A later server may send more fields.
"""

from coedit.replies.common import Candidate
from coedit.replies.documents import Block, State
from coedit.replies.events import Event
from coedit.replies.marks import Mark, Reply
from coedit.replies.ops import OpResult
from coedit.replies.spaces import Entry, Found

# What `Client` returns. These names are public.
__all__ = ["Block", "Candidate", "Entry", "Event", "Found", "Mark", "OpResult", "Reply", "State"]
