"""Steps that decide who may do what. Those that take something away move the epoch."""

from collections.abc import Sequence

from coedit_collab.auth.credentials import derive_token, hash_token, new_id
from coedit_collab.auth.rights import reaches
from coedit_collab.document.views import iso_time
from coedit_collab.records import Json, Link, Role, ShareState, to_json
from coedit_collab.rooms.mutation import Turn
from coedit_collab.store.members import find_account, read_granted
from coedit_collab.store.webhooks import drop_ownerless
from coedit_engine.crdt.document import Document
from coedit_engine.errors import Forbidden, InvalidRequest, NotFound, PolicyDenied, TooLarge
from coedit_engine.marks import Author, AuthorKind
from coedit_engine.planning.policy import Rule, refuse_empty_part

_MAX_LINKS = 1000
_VERBS = {"ACTIVE": "resume", "PAUSED": "pause", "REVOKED": "revoke", "DELETED": "delete"}


def new_link(secret: str, role: Role, name: str | None, kind: AuthorKind, now: int) -> Link:
    """Its token is `derive_token(secret, link.id)`."""
    link_id = new_id()
    return Link(link_id, hash_token(derive_token(secret, link_id)), role, name, kind, now)


def link_view(link: Link) -> Json:
    return {
        "tokenId": link.id,
        "role": link.role,
        "name": link.name,
        "kind": link.kind,
        "createdAt": iso_time(link.created_at),
    }


def actor_of(author: Author) -> str:
    """Who changed access, for the log. Only an owner can, named or not."""
    return "the owner" if author.by == "Anonymous" else author.by


async def add_link(turn: Turn, secret: str, role: Role, name: str | None, kind: AuthorKind) -> Json:
    check_maker(turn.link, role, kind, len(turn.state.working_links()))
    link = new_link(secret, role, name, kind, turn.batch.now)
    turn.batch.put_link(link)
    if sponsor := turn.link.via.principal:
        turn.batch.commit.add_sponsor(link.id, sponsor)
        if sponsor in turn.state.guests.people:
            turn.state.guests.sponsors[link.id] = sponsor
        if place := turn.state.place:
            turn.state.place = place._replace(sponsors={**place.sponsors, link.id: sponsor})
    turn.targets.append(link.id)
    return link_view(link)


def check_maker(maker: Link, role: Role, kind: AuthorKind, existing: int) -> None:
    if maker.kind == "agent":
        raise Forbidden(
            "An agent link cannot make links. Ask a person who has access.", cause="agent-link"
        )
    refuse_pass(maker, "make links")
    if not reaches(maker.role, role):
        raise Forbidden(
            f"This link can make links up to its own role, {maker.role}.", requiredRole=role
        )
    check_agent_role(kind, role)
    if existing >= _MAX_LINKS:
        raise TooLarge("The number of links", "max_links", _MAX_LINKS)


def refuse_pass(link: Link, wanted: str) -> None:
    """What a pass gave to others would outlast it."""
    if link.source == "pass":
        raise Forbidden(f"A pass cannot {wanted}. Only the product that gave it can.", cause="pass")


async def change_link(turn: Turn, link_id: str, role: Role | None) -> Json:
    """Gives it another role or, with none, revokes it."""
    link = turn.state.links.get(link_id)
    if link is None or all(each.id != link_id for each in turn.state.working_links()):
        raise NotFound("This document has no such link. `GET access-links` lists them.")
    turn.targets.append(link.id)
    owners = [each.id for each in turn.state.working_links() if each.role == "owner"]
    if owners == [link.id] and role != "owner" and not turn.state.place:
        members = await read_granted(turn.batch.reader, turn.state.head.slug)
        if not any(each.role == "owner" and not each.account.revoked for each in members):
            raise InvalidRequest("This is the only owner link. Make another owner link first.")
    link = link._replace(role=role) if role else link._replace(revoked=1)
    check_agent_role(link.kind, link.role)
    turn.batch.put_link(link)
    turn.batch.bump_epoch("link-changed" if role else "link-revoked", actor_of(turn.author))
    return link_view(link) | {"accessEpoch": turn.state.head.epoch}


def check_agent_role(kind: AuthorKind, role: Role) -> None:
    if kind == "agent" and role == "owner":
        raise InvalidRequest(
            "An agent link cannot have the `role` owner, which could lift its own rules.",
            field="role",
        )


async def set_share_state(turn: Turn, share_state: ShareState) -> Json:
    batch, state, verb = turn.batch, turn.state, _VERBS[share_state]
    batch.change_head(share_state=share_state)
    if share_state == "REVOKED":
        for link in list(state.links.values()):
            if link.role != "owner" and not link.revoked:
                batch.put_link(link._replace(revoked=1))
    if share_state == "DELETED":
        batch.commit.changes.append(drop_ownerless(state.head.slug))
        # Its rows go afterwards, in small steps: see `retention.erasing`.
        batch.change_head(title="", rules="[]", editors="[]")
        state.replace_document(Document(state.head.run))
        state.marks.clear()
        state.changes.clear()
    batch.emit(f"document.{verb}d", {}, turn.author.by)
    if share_state == "DELETED" and state.place:
        batch.commit.leave_space()
    batch.bump_epoch(verb, actor_of(turn.author))
    return {"shareState": share_state, "snapshotUrl": None, "accessEpoch": state.head.epoch}


async def reset_sessions(turn: Turn) -> Json:
    turn.batch.bump_epoch("sessions-reset", actor_of(turn.author))
    return {"accessEpoch": turn.state.head.epoch}


def check_blanket_rules(turn: Turn) -> None:
    """For a write that is no op: only a rule that denies a link everything can match it."""
    refuse_if_all_denied(turn.rules)


def refuse_if_all_denied(rules: Sequence[Rule]) -> None:
    for rule in rules:
        if rule.denies_all:
            raise PolicyDenied(
                f"The rule `{rule.id}` denies this link's writes. Ask the document's owner.",
                rule=rule.id,
            )


async def set_rules(turn: Turn, rules: Sequence[Rule]) -> Json:
    stored = [rule.model_dump(exclude_none=True) for rule in rules]
    for rule in rules:
        refuse_empty_part(rule)
        if unknown := {each for each in rule.links or () if not await _is_known(turn, each)}:
            raise InvalidRequest(
                f"`links` in the rule {rule.id!a} has {min(unknown)[:40]!a}, which is not the "
                "`tokenId` of a link of this document or of its space, nor an `accountId`.",
                field="links",
            )
    turn.batch.change_head(rules=to_json(stored))
    turn.targets.extend(rule.id for rule in rules)
    return {"rules": stored}


async def _is_known(turn: Turn, link_id: str) -> bool:
    return bool(turn.state.link_by_id(link_id) or await find_account(turn.batch.reader, link_id))
