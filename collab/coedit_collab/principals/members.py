"""Steps that give an account a role on a document or in a space, or take it away.

Each moves the account's epoch, and not the document's, so nobody else is disturbed.
"""

from coedit_collab.actions.sharing import actor_of, refuse_pass
from coedit_collab.auth.rights import highest, reaches, sees_members
from coedit_collab.records import Json, Link, Member, Principal, Role
from coedit_collab.rooms.mutation import Turn
from coedit_collab.spaces.members import following, note_bump, put_links, require_owner
from coedit_collab.spaces.writing import SpaceTurn
from coedit_collab.store import members as stored
from coedit_collab.store.database import Reader
from coedit_collab.store.members import Listed
from coedit_collab.store.principals import move_epoch
from coedit_engine.errors import Forbidden, InvalidRequest, NotFound


def _view(account: Principal, handle: str, role: Role | None, origin: str) -> Json:
    who = {"accountId": account.id, "handle": handle, "name": account.name, "kind": account.kind}
    return who | {"role": role, "from": origin, "disabled": bool(account.revoked)}


async def list_members(
    reader: Reader, asker: Link, slug: str | None, space: str | None
) -> list[Json]:
    """One who has a role both ways is listed once, with the higher."""
    if not sees_members(asker):
        if asker.role == "owner":
            refuse_pass(asker, "list the members")
        raise Forbidden(
            "Only an account or an owner may list the members.",
            role=asker.role,
            requiredRole="owner",
        )
    of_space = await stored.read_in_space(reader, space) if space else []
    found = {each.account.id: _view(*each, "space") for each in of_space}
    for account, handle, role in await stored.read_granted(reader, slug) if slug else ():
        if account.id not in found or reaches(role, found[account.id]["role"]):
            found[account.id] = _view(account, handle, role, "document")
        found[account.id]["documentRole"] = role
    return sorted(found.values(), key=lambda each: (each["handle"], each["accountId"]))


async def _find(
    reader: Reader, by: Link, account_id: str, role: Role | None
) -> tuple[Principal, str]:
    refuse_pass(by, "change the members")
    if (found := await stored.find_account(reader, account_id)) is None:
        raise NotFound("There is no such account. `GET /accounts?q=` finds its `accountId`.")
    if role == "owner" and found[0].kind == "agent":
        raise InvalidRequest(
            "An agent cannot be given the `role` owner, which could lift its own rules.",
            field="role",
        )
    return found


def _cause(before: Role | None, after: Role | None) -> str:
    if before is None or after is None:
        return "member-added" if after else "member-removed"
    return "role-raised" if reaches(after, before) else "role-lowered"


async def set_on_document(
    turn: Turn, account_id: str, role: Role | None, keep: bool = False
) -> Json:
    """With no role it is removed. To `keep` its links is to make them stand alone."""
    batch, state, slug = turn.batch, turn.state, turn.state.head.slug
    turn.targets.append(account_id)
    account, handle = await _find(batch.reader, turn.link, account_id, role)
    granted = {each.account.id: each for each in await stored.read_granted(batch.reader, slug)}
    before = granted[account_id].role if account_id in granted else None
    of_space = state.place.roster.role_of(account_id) if state.place else None
    if before is None and role is None:
        raise NotFound(
            "This account is a member of the document's space, and not of the document itself. "
            "An owner of the space can remove it there."
            if of_space
            else "This account is not a member of this document. `GET members` lists them."
        )
    if before == "owner" and role != "owner" and not state.place:
        _require_other_owner(turn, account_id, list(granted.values()), keep)
    if role != before:
        changes, cause = batch.commit.changes, _cause(before, role)
        changes += (
            stored.grant(slug, account_id, role) if role else stored.end_grant(slug, account_id)
        )
        if cause in ("member-removed", "role-lowered"):
            changes += stored.what_it_made(account_id, slug, highest(role, of_space), keep)
        changes.append(move_epoch(account_id))
        batch.change_guests()
        fields = {"link": account_id, "name": account.name, "principalEpoch": account.epoch + 1}
        batch.log_afterwards(
            "principal epoch bumped", actor=actor_of(turn.author), cause=cause, **fields
        )
    return _view(account, handle, role, "document") | {"spaceRole": of_space}


def _require_other_owner(turn: Turn, leaving: str, members: list[Listed], keep: bool) -> None:
    accounts = (each.account for each in members if each.role == "owner")
    links = (link for link in turn.state.working_links() if link.role == "owner")
    if not any(each.id != leaving and not each.revoked for each in accounts) and not any(
        keep or link.via.principal != leaving for link in links
    ):
        raise InvalidRequest("This would leave the document no owner. Make another owner first.")


async def set_in_space(
    turn: SpaceTurn, account_id: str, role: Role | None, keep: bool = False
) -> Json:
    """The same for a space. A role that the account has on one of its documents stays."""
    roster, space, reader = turn.roster, turn.head.id, turn.hub.database.prompt
    turn.targets.append(account_id)
    account, handle = await _find(reader, turn.link, account_id, role)
    before = roster.role_of(account_id)
    if before is None and role is None:
        raise NotFound("This account is not a member of this space. `GET members` lists them.")
    if role != before:
        changes, cause = turn.commit.changes, _cause(before, role)
        changes += (
            [stored.join_space(space, account_id, role)]
            if role
            else stored.leave_space(space, account_id)
        )
        if cause in ("member-removed", "role-lowered"):
            links = following(roster, account_id, role, keep)
            others = [each for each in roster.accounts.values() if each.principal.id != account_id]
            itself = [Member(account, role)] if role else []
            if before == "owner":
                require_owner([*(roster.members | links).values(), *others, *itself])
            for link in put_links(turn.commit, roster, links):
                note_bump(turn, link, "link-changed" if role else "link-revoked")
            changes += stored.what_it_made(account_id, space, role, keep)
        changes.append(move_epoch(account_id))
        note_bump(turn, account._replace(epoch=account.epoch + 1), cause)
        turn.head.access += 1
        turn.shuts_out = True
    return _view(account, handle, role, "space") | {
        "alsoChanged": sorted(turn.losing - {account_id}),
        "ownDocuments": await stored.read_own_grants(reader, account_id, space),
    }
