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


_ENDINGS = {
    "accounts-off": "This token is an account's, and accounts are off on this server. "
    "Use a share link, or ask the operator to set COEDIT_ACCOUNTS.",
    "account-disabled": "This account is disabled. An admin of this server can enable it.",
    "signed-out": "This session or token has ended. Sign in again, or make a new token.",
    "pass-ended": "This pass was ended by the product that gave it. Ask that for a new one.",
    "pass-expired": "This pass has expired. Ask the product that gave it for a new one.",
}


def refuse_if_ended(link: Link, what: str = "document") -> None:
    """For an account or a pass. Signing in again would not help one who is only no member."""
    if link.ended in _ENDINGS:
        raise Unauthorized(_ENDINGS[link.ended], revoked=True, cause=link.ended)
    if link.ended:
        removed = link.ended == "member-removed"
        raise Forbidden(
            f"This account {'was removed from' if removed else 'is not a member of'} this {what}. "
            "Ask an owner to add it.",
            revoked=removed,
            cause=link.ended,
        )


def highest(*roles: Role | None) -> Role | None:
    return max(filter(None, roles), key=ROLES.index, default=None)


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


def may_read(share_state: ShareState, role: Role) -> bool:
    """For a principal, and a document that is not in the trash."""
    return share_state == "ACTIVE" or (share_state == "PAUSED" and role == "owner")


def admit(head: Head, link: Link | None, needed: Role) -> Link:
    if head.share_state == "DELETED" or (link and link.via.lies_in == "nowhere"):
        raise Gone("This document was deleted, by its owner or the server's operator.")
    if link and link.ended:
        refuse_if_ended(link)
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
        whose = "link" if link.source == "link" else link.source
        raise Forbidden(
            f"This needs the {needed} role, and this {whose}'s role is {link.role}. "
            f"Ask the owner for another {'link' if whose == 'link' else 'role'}.",
            role=link.role,
            requiredRole=needed,
        )


def sees_members(link: Link) -> bool:
    return link.source == "account" or (link.role == "owner" and link.source != "pass")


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
