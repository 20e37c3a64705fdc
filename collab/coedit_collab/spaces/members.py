"""A space's links. Taking something from one moves its epoch, and nobody else's."""

from collections.abc import Iterable

from coedit_collab.actions.sharing import actor_of, check_agent_role, check_maker, link_view
from coedit_collab.auth.credentials import derive_token, hash_token, new_id
from coedit_collab.auth.rights import reaches
from coedit_collab.auth.roster import Roster, link_for
from coedit_collab.records import Json, Member, Principal, Role
from coedit_collab.spaces.writing import SpaceTurn
from coedit_collab.store.members import end_passes_made_by, free_passes_made_by
from coedit_collab.store.spaces import SpaceCommit
from coedit_engine.errors import InvalidRequest, NotFound
from coedit_engine.marks import AuthorKind


def new_principal(secret: str, name: str | None, kind: AuthorKind, now: int) -> Principal:
    """Its token is `derive_token(secret, principal.id)`."""
    made = new_id()
    return Principal(made, "link", hash_token(derive_token(secret, made)), name, kind, now)


def member_view(member: Member) -> Json:
    return link_view(link_for(member)) | {"madeBy": member.principal.made_by}


async def add_link(
    turn: SpaceTurn, secret: str, role: Role, name: str | None, kind: AuthorKind
) -> Json:
    check_maker(turn.link, role, kind, sum(not link.revoked for link in turn.roster.links.values()))
    made = new_principal(secret, name, kind, turn.now)._replace(made_by=turn.link.via.principal)
    turn.commit.put_member(made, role)
    turn.head.access += 1
    turn.targets.append(made.id)
    return member_view(Member(made, role))


async def change_link(turn: SpaceTurn, link_id: str, role: Role | None, keep: bool = False) -> Json:
    """Gives it another role or, with none, revokes it.

    The links that it made, through any chain, end with it or sink to its role. To `keep` them is
    to make them stand alone.
    """
    member = turn.roster.members.get(link_id)
    if member is None or member.principal.revoked:
        raise NotFound("This space has no such link. `GET access-links` lists them.")
    turn.targets.append(link_id)
    check_agent_role(member.principal.kind, role or member.role)
    changed = {link_id: _changed(member, role)} | following(turn.roster, link_id, role, keep)
    require_owner([*(turn.roster.members | changed).values(), *turn.roster.accounts.values()])
    if keep:
        turn.commit.free_sponsored(link_id)
        turn.commit.changes += free_passes_made_by(link_id, None)
    for principal in put_links(turn.commit, turn.roster, changed):
        note_bump(turn, principal, "link-changed" if role else "link-revoked")
    turn.head.access += 1
    turn.shuts_out = True
    return member_view(changed[link_id]) | {"alsoChanged": sorted(turn.losing - {link_id})}


def following(roster: Roster, maker: str, role: Role | None, keep: bool) -> dict[str, Member]:
    """What becomes of the links that it made, once it has that role or none."""
    changed = {}
    for made in _made_by(roster, maker):
        if keep and made.principal.made_by == maker:
            changed[made.principal.id] = Member(made.principal._replace(made_by=None), made.role)
        elif not keep and not (role and reaches(role, made.role)):
            changed[made.principal.id] = _changed(made, role)
    return changed


def require_owner(members: Iterable[Member]) -> None:
    if not any(each.role == "owner" and not each.principal.revoked for each in members):
        raise InvalidRequest(
            "This would leave the space no owner. Make another owner link or member first, and "
            "send `keepLinks` so that a link does not end with its maker."
        )


def put_links(commit: SpaceCommit, roster: Roster, changed: dict[str, Member]) -> list[Principal]:
    """Returns those whose epoch has moved. The passes of one that is no owner now end."""
    moved = []
    for principal, role in changed.values():
        commit.put_member(principal, role)
        before = roster.members[principal.id]
        if principal.epoch != before.principal.epoch:
            moved.append(principal)
            if before.role == "owner" and (principal.revoked or role != "owner"):
                commit.changes += end_passes_made_by(principal.id, None)
    return moved


def _changed(member: Member, role: Role | None) -> Member:
    principal = member.principal._replace(epoch=member.principal.epoch + 1, revoked=int(not role))
    return Member(principal, role or member.role)


def _made_by(roster: Roster, maker: str) -> list[Member]:
    """Those that work, through any chain."""
    children: dict[str | None, list[Member]] = {}
    for member in roster.members.values():
        children.setdefault(member.principal.made_by, []).append(member)
    found = list(children.get(maker, ()))
    for member in found:  # it grows as it goes
        found += children.get(member.principal.id, ())
    return [member for member in found if not member.principal.revoked]


def note_bump(turn: SpaceTurn, principal: Principal, cause: str) -> None:
    turn.losing.add(principal.id)
    actor = actor_of(turn.author)
    fields = {"link": principal.id, "principalEpoch": principal.epoch, "cause": cause}
    fields |= {"name": principal.name} if principal.source == "account" else {}
    journal, space = turn.hub.journal, turn.head.id
    turn.afterwards.append(
        lambda: journal.log("info", "principal epoch bumped", space, actor=actor, **fields)
    )
