"""Who may do what, and under which name."""

from typing import NamedTuple

from coedit_collab.records import Head, Link, Role, ShareState
from coedit_engine.errors import Forbidden, Gone, InTrash, Unauthorized
from coedit_engine.marks import Author

ROLES: tuple[Role, ...] = ("viewer", "commenter", "editor", "owner")


class Caller(NamedTuple):
    token: str | None
    claim: str | None = None  # the name it gave, as `by` or `X-Agent-Id`


class Operator(NamedTuple):
    """Acts as an owner of any document. The web layer has checked the operator token."""

    claim: str = "operator"


OPERATOR_LINK = Link("operator", "", "owner", "operator", "human", 0)


def reaches(role: Role, needed: Role) -> bool:
    return ROLES.index(role) >= ROLES.index(needed)


def may(head: Head, link: Link, needed: Role) -> bool:
    """While a document is paused or revoked, its owner can still manage it, but nobody writes.

    In the trash it can only be read, and only by the space's own principals.
    """
    lies_in = link.via.lies_in
    if lies_in != "tree" and not (lies_in == "trash" and link.via.is_member and needed == "viewer"):
        return False
    if head.share_state == "ACTIVE":
        return reaches(link.role, needed)
    reading = needed == "viewer" and head.share_state == "PAUSED"
    return link.role == "owner" and (needed == "owner" or reading)


def may_read(share_state: ShareState, link: Link) -> bool:
    """For a space's link, and a document that is in its tree."""
    return share_state == "ACTIVE" or (share_state == "PAUSED" and link.role == "owner")


def admit(head: Head, link: Link | None, needed: Role) -> Link:
    if head.share_state == "DELETED" or (link and link.via.lies_in == "nowhere"):
        raise Gone("This document was deleted, by its owner or the server's operator.")
    if link and link.revoked and link.role != "owner" and head.share_state == "REVOKED":
        raise Forbidden(
            "This document is revoked, and this link with it. Ask its owner for a new link.",
            shareState=head.share_state,
            revoked=True,
        )
    if link is None or link.revoked:
        cause = "was revoked" if link else "is missing, or is not one of this document's"
        raise Unauthorized(
            f"The token {cause}. Send the `token` of a current share link as "
            "`Authorization: Bearer TOKEN`.",
            revoked=link is not None,
        )
    if may(head, link, needed):
        return link
    if link.via.lies_in == "trash":
        raise InTrash(
            "This document is in its space's trash. An editor of the space can restore it.",
        )
    if head.share_state != "ACTIVE":
        raise Forbidden(
            f"This document is {head.share_state.lower()}. Its owner can resume it.",
            shareState=head.share_state,
        )
    require_role(link, needed)
    return link


def require_role(link: Link, needed: Role) -> None:
    if not reaches(link.role, needed):
        raise Forbidden(
            f"This needs the {needed} role, and this link's role is {link.role}. "
            "Ask the owner for another link.",
            role=link.role,
            requiredRole=needed,
        )


def author_of(link: Link, claim: str | None) -> Author:
    """The kind always comes from the link, and so does the name if the link has one."""
    name = link.name or claim
    if link.kind == "human":
        return Author(name or "Anonymous", "human", link.id)
    if claim and claim.strip().casefold().startswith("human:"):
        raise Forbidden(
            "An agent link cannot act under a human's name. Use `ai:NAME` for `by`.",
            cause="agent-link",
        )
    name = (name or "agent").removeprefix("agent:").removeprefix("ai:")
    return Author(f"ai:{name}", "agent", link.id)
