"""Makes spaces. Nobody knows a new one's id, so it is one plain transaction."""

import secrets
from typing import NamedTuple

from coedit_collab.actions.creation import new_slug
from coedit_collab.auth.credentials import derive_token
from coedit_collab.records import (
    AuditEntry,
    Idempotency,
    Json,
    Link,
    Receipt,
    Role,
    SpaceHead,
    now_ms,
)
from coedit_collab.rooms.hub import Hub
from coedit_collab.rooms.mutation import find_receipt, first_answer, receipt_id
from coedit_collab.spaces.members import new_principal
from coedit_collab.store.changes import Commit
from coedit_collab.store.database import Busy, Conflict
from coedit_collab.store.members import join_space
from coedit_collab.store.spaces import SpaceCommit, read_space
from coedit_engine.errors import Gone, LiveAuthorityUnavailable
from coedit_engine.marks import AuthorKind

_ID_LENGTH = 14  # no document's slug has it


class NewSpace(NamedTuple):
    name: str
    by: str
    role: Role = "editor"  # of the link for sharing
    kind: AuthorKind = "human"


class CreatedSpace(NamedTuple):
    id: str
    created_at: int
    owner_token: str
    access_token: str


async def create_space(
    hub: Hub, new: NewSpace, key: Idempotency | None = None, account: Link | None = None
) -> CreatedSpace:
    """An account owns it, and its two links end with that account."""
    secret = f"{hub.signing_key}\n{key.key}\n{key.digest}" if key else secrets.token_hex(32)
    try:
        result = await _store(hub, new, secret, key, account)
    except Conflict:  # the same key was sent twice at once, and the other request won
        result = await _store(hub, new, secret, key, account)
    owner, shared = (derive_token(secret, link_id) for link_id in result["links"])
    return CreatedSpace(result["spaceId"], result["createdAt"], owner, shared)


async def _store(
    hub: Hub, new: NewSpace, secret: str, key: Idempotency | None, account: Link | None
) -> Json:
    receipts, now = Commit(""), now_ms()
    if key and (
        found := await find_receipt(hub.database, receipts, receipt_id("", key), hub.config)
    ):
        first = first_answer(found, key)
        if (await read_space(hub.database, first["spaceId"])).deleted:
            raise Gone("The space that this key made was deleted. Use a new key for a new one.")
        return first
    head = SpaceHead(new_slug(_ID_LENGTH), new.name, now, now)
    owner, shared = (
        new_principal(secret, None, kind, now)._replace(made_by=account.id if account else None)
        for kind in ("human", new.kind)
    )
    commit = SpaceCommit(head.id)
    commit.put_space(head)
    commit.start_feed()
    commit.put_member(owner, "owner")
    commit.put_member(shared, new.role)
    if account:
        commit.changes.append(join_space(head.id, account.id, "owner"))
    commit.add_audit(AuditEntry.of_space(head.id, new.by, (account or owner).id, "space.create"))
    result = {"spaceId": head.id, "createdAt": now, "links": [owner.id, shared.id]}
    if key:
        receipts.add_receipt(receipt_id("", key), Receipt(key.digest, result, now))
    try:
        await hub.database.execute(commit.changes + receipts.changes, hub.config.lease_seconds)
    except Busy:
        raise LiveAuthorityUnavailable(hub.database.lock_holder) from None
    return result
