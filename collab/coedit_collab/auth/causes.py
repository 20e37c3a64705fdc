"""Why someone was shut out. A code such as `FORBIDDEN` or `session-stale` has several causes."""

from coedit_collab.auth.rights import reaches
from coedit_collab.records import Head, Link, Role
from coedit_engine.errors import Forbidden, Gone, Unauthorized


def lost_access(head: Head, link: Link | None, had: Role = "viewer") -> str | None:
    """What keeps the link from acting as it did with the role that it `had`, if anything does."""
    if head.share_state == "DELETED":
        return "deleted"
    if link is None:
        return None
    if link.revoked:
        return link.ended or "link-revoked"
    if link.via.lies_in != "tree":
        return "in-trash" if link.via.lies_in == "trash" else "deleted"
    if head.share_state != "ACTIVE":  # to the owners that it keeps, a revoked document is paused
        return "paused"
    return None if reaches(link.role, had) else "role-lowered"


def cause_of(error: Exception | None, head: Head | None, link: Link | None) -> str | None:
    """The same for a request, if it was refused for want of access."""
    if head is None or not isinstance(error, Unauthorized | Forbidden | Gone):
        return None
    own = "role-too-low" if "requiredRole" in error.facts else error.facts.get("cause")
    return lost_access(head, link) or own
