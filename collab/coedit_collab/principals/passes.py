"""Steps by which a host product vouches for its own users, and takes that back."""

from typing import NamedTuple

from coedit_collab.actions.sharing import actor_of, refuse_pass
from coedit_collab.auth.credentials import PASS_PREFIX, derive_token, hash_token, new_id
from coedit_collab.auth.guests import link_anywhere
from coedit_collab.auth.rights import refuse_if_ended
from coedit_collab.document.views import iso_time
from coedit_collab.records import Credential, Json, Link, Principal, Role, now_ms
from coedit_collab.rooms.hub import Hub
from coedit_collab.rooms.mutation import Turn
from coedit_collab.spaces.members import note_bump
from coedit_collab.spaces.writing import SpaceTurn
from coedit_collab.store import members
from coedit_collab.store.changes import Commit
from coedit_collab.store.guests import find_guest
from coedit_collab.store.principals import read_principal
from coedit_engine.errors import Forbidden, Unauthorized


class NewPass(NamedTuple):
    user: str  # from `principal_for`
    name: str
    role: Role
    seconds: float
    secret: str


def principal_for(signing_key: str, user: str) -> str:
    """The same wherever the user goes. It opens nothing: only a pass does, within its own scope."""
    return derive_token(signing_key, f"pass\n{user}")[:20]


def token_for(secret: str, pass_id: str) -> str:
    return PASS_PREFIX + derive_token(secret, pass_id)


async def holder_of(hub: Hub, token: str | None) -> Json:
    """Any other token stands for itself, and is judged by the place that it is used on."""
    if token and not token.startswith(PASS_PREFIX):
        return {"holder": principal_for(hub.signing_key, f"\0{token}"), "secondsLeft": None}
    found = await find_guest(hub.database.prompt, "", hash_token(token)) if token else None
    try:
        if found is None:
            raise Unauthorized("This is no pass of this server's.")
        refuse_if_ended(link_anywhere(*found, hub.config.accounts))
    except Unauthorized as refusal:
        return {"holder": None, "secondsLeft": None, "problem": refusal.message}
    given = found[0]
    seconds = ((given.expires_at or 0) - now_ms()) / 1000
    return {"holder": f"{given.principal}-{given.scope}", "secondsLeft": seconds}


async def add_on_document(turn: Turn, new: NewPass) -> Json:
    commit = turn.batch.commit
    turn.targets.append(new.user)
    made = _add(commit, turn.link, new, turn.batch.now)
    commit.changes.append(members.note_guests(commit.slug))
    return made


async def add_in_space(turn: SpaceTurn, new: NewPass) -> Json:
    turn.targets.append(new.user)
    return _add(turn.commit, turn.link, new, turn.now)


def _add(commit: Commit, maker: Link, new: NewPass, now: int) -> Json:
    refuse_pass(maker, "give passes")
    if maker.kind == "agent":
        raise Forbidden("An agent cannot give passes, which no rule binds.", cause="agent-link")
    made, expires = new_id(), now + round(new.seconds * 1000)
    token_hash = hash_token(token_for(new.secret, made))
    credential = Credential(token_hash, made, new.user, "pass", new.name, now, expires)._replace(
        scope=commit.slug, role=new.role, made_by=maker.via.principal
    )
    commit.changes += members.add_pass(
        Principal(new.user, "pass", "", None, "human", now), credential
    )
    return {
        "passId": made,
        "link": new.user,
        "name": new.name,
        "role": new.role,
        "expiresAt": iso_time(expires),
    }


async def end_on_document(turn: Turn, user: str) -> Json:
    """It succeeds for a user who has no pass, so a host can call it at every sign-out."""
    batch = turn.batch
    refuse_pass(turn.link, "end passes")
    turn.targets.append(user)
    known = await read_principal(batch.reader, user)
    batch.commit.changes += members.end_passes_of(user, batch.commit.slug)
    batch.change_guests()
    if known:
        fields = {"link": user, "principalEpoch": known.epoch + 1, "cause": "pass-ended"}
        batch.log_afterwards("principal epoch bumped", actor=actor_of(turn.author), **fields)
    return {"link": user}


async def end_in_space(turn: SpaceTurn, user: str) -> Json:
    """The user's passes to single documents of the space end too."""
    refuse_pass(turn.link, "end passes")
    turn.targets.append(user)
    turn.commit.changes += members.end_passes_of(user, turn.head.id)
    turn.losing.add(user)
    turn.shuts_out = True
    if known := await read_principal(turn.hub.database.prompt, user):
        note_bump(turn, known._replace(epoch=known.epoch + 1), "pass-ended")
    return {"link": user}
