"""Who is in a space, and what that makes of a link on one of its documents."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from coedit_collab.auth.credentials import hash_token
from coedit_collab.auth.rights import (
    OPERATOR_LINK,
    Caller,
    Operator,
    reaches,
    refuse_if_ended,
    require_role,
)
from coedit_collab.records import Entry, Link, Member, Role, SpaceHead, Via
from coedit_engine.errors import Gone, Unauthorized


class Roster:
    """It never changes. `access` is the count of the space's head that it is at least as new as."""

    def __init__(self, access: int, members: Iterable[Member]) -> None:
        self.access = access
        everyone = {member.principal.id: member for member in members}
        self.members = {k: each for k, each in everyone.items() if each.principal.source == "link"}
        self.accounts = {k: each for k, each in everyone.items() if k not in self.members}
        self.links = {each: link_for(member) for each, member in self.members.items()}
        self._by_hash = {link.token_hash: link for link in self.links.values()}

    def role_of(self, account: str) -> Role | None:
        return member.role if (member := self.accounts.get(account)) else None

    def link_of(self, caller: Caller | Operator) -> Link | None:
        """Among its own links. For any caller, see `link_in_space`."""
        if isinstance(caller, Operator):
            return OPERATOR_LINK
        return self._by_hash.get(hash_token(caller.token or ""))


def link_for(member: Member) -> Link:
    """All that checks access takes a link, so a principal acts as one with its own id."""
    who, role = member
    via = Via(who.id, who.epoch, is_member=True)
    return Link(who.id, who.token_hash, role, who.name, who.kind, who.created_at, who.revoked, via)


def admit_to_space(head: SpaceHead, link: Link | None, needed: Role) -> Link:
    if head.deleted:
        raise Gone("This space was deleted, by its owner or the server's operator.")
    if link and link.ended:
        refuse_if_ended(link, "space")
    if link is None or link.revoked:
        cause = "was revoked" if link else "is missing, or is not one of this space's"
        raise Unauthorized(
            f"The token {cause}. Send the `token` of a current link of the space as "
            "`Authorization: Bearer TOKEN`. A link to one document does not open its space.",
            revoked=link is not None,
        )
    require_role(link, needed)
    return link


class Place(NamedTuple):
    """Where a document is in a space."""

    space: SpaceHead
    entry: Entry
    outsider_writes: bool  # the text's last writer was no principal of the space
    roster: Roster
    sponsors: Mapping[str, str]  # for a link of the document, the principal that it ends with

    def standing_of(self, link: Link) -> Link:
        """A link of the space or of the document, as it is here and now."""
        if sponsor := self.roster.links.get(self.sponsors.get(link.id, "")):
            link = link._replace(
                role=link.role if reaches(sponsor.role, link.role) else sponsor.role,
                revoked=link.revoked or sponsor.revoked,
                via=sponsor.via._replace(is_member=False),
            )
        if self.entry.erased:
            return link._replace(via=link.via._replace(lies_in="nowhere"))
        return link._replace(via=link.via._replace(lies_in="trash")) if self.entry.trash else link

    def changes_access_from(self, other: "Place") -> bool:
        mine, its = (
            (p.space.id, p.roster.access, p.entry.trash, p.entry.erased) for p in (self, other)
        )
        return mine != its
