"""Makes documents. A new one has no room and no lease yet, so it is one plain transaction."""

import secrets
import uuid
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from coedit_collab.actions.replacement import check_size
from coedit_collab.actions.sharing import new_link
from coedit_collab.auth.credentials import derive_token, new_id
from coedit_collab.auth.rights import author_of
from coedit_collab.document.batch import Batch
from coedit_collab.document.state import DocumentState
from coedit_collab.document.versions import keep_version
from coedit_collab.pacing import unhurried
from coedit_collab.records import (
    AuditEntry,
    Head,
    Idempotency,
    Json,
    Link,
    Receipt,
    Role,
    now_ms,
    to_json,
)
from coedit_collab.rooms.hub import Hub
from coedit_collab.rooms.mutation import find_receipt, first_answer, receipt_id
from coedit_collab.store.changes import Commit
from coedit_collab.store.database import Busy, Conflict
from coedit_collab.store.members import grant
from coedit_collab.store.queries import Stored, read_head
from coedit_engine.errors import Gone, LiveAuthorityUnavailable, TooLarge
from coedit_engine.limits import Limits
from coedit_engine.marks import Author, AuthorKind, Mark
from coedit_engine.text.files import FileFormat
from coedit_engine.text.spans import Span

_SLUG_LETTERS = "abcdefghijkmnpqrstuvwxyz23456789"


@dataclass(frozen=True, slots=True)
class NewDocument:
    text: str
    file_format: FileFormat
    title: str
    by: str
    by_kind: AuthorKind = "human"
    role: Role = "editor"  # of the link for sharing
    marks: Sequence[tuple[Mark, Span | None]] = ()
    tracking: bool = False
    access_kind: AuthorKind | None = None  # of the link for sharing, if not `by_kind`


class Created(NamedTuple):
    slug: str
    doc_id: str
    created_at: int
    owner_token: str
    access_token: str


def creator(kind: AuthorKind, claim: str | None) -> Author:
    """As on any write, the kind is that of the link, which is yet to be made."""
    return author_of(Link("", "", "editor", None, kind, 0), claim)


def check_new(new: NewDocument, limits: Limits) -> None:
    check_size(new.text, limits)
    if len(new.marks) > limits.max_open_marks:
        raise TooLarge("The number of marks", "max_open_marks", limits.max_open_marks)
    if any(len(mark.replies) > limits.max_replies for mark, _ in new.marks):
        raise TooLarge("The number of replies in a thread", "max_replies", limits.max_replies)
    if sum(mark.size for mark, _ in new.marks) > limits.max_marks_bytes:
        raise TooLarge("The size of all marks", "max_marks_bytes", limits.max_marks_bytes)


async def create_document(
    hub: Hub, new: NewDocument, key: Idempotency | None = None, account: Link | None = None
) -> Created:
    """An account owns it, and its two links end with that account."""
    check_new(new, hub.config.limits)
    secret = f"{hub.signing_key}\n{key.key}\n{key.digest}" if key else secrets.token_hex(32)
    try:
        result = await _store(hub, new, secret, key, account)
    except Conflict:
        # The same key was sent twice at once, and the other request won.
        result = await _store(hub, new, secret, key, account)
    owner, shared = (derive_token(secret, link_id) for link_id in result["links"])
    return Created(result["slug"], result["docId"], result["createdAt"], owner, shared)


async def _store(
    hub: Hub, new: NewDocument, secret: str, key: Idempotency | None, account: Link | None
) -> Json:
    receipts = Commit("")
    if key and (
        found := await find_receipt(hub.database, receipts, receipt_id("", key), hub.config)
    ):
        first = first_answer(found, key)
        if (await read_head(hub.database, first["slug"])).share_state == "DELETED":
            raise Gone("The document that this key made was deleted. Use a new key for a new one.")
        return first
    batch = await _first_batch(hub, new, secret, account)
    head = batch.state.head
    result = {
        "slug": head.slug,
        "docId": head.doc_id,
        "createdAt": head.created_at,
        "links": list(batch.state.links),
    }
    if key:
        receipts.add_receipt(receipt_id("", key), Receipt(key.digest, result, batch.now))
    try:
        changes = batch.commit.changes + receipts.changes
        await hub.database.execute(changes, hub.config.lease_seconds)
    except Busy:
        holder, waited = hub.database.lock_holder, now_ms() - batch.now
        fields = {"waitedMs": waited, "holder": holder, "queued": 1}
        hub.journal.log("warning", "live authority unavailable", None, **fields)
        raise LiveAuthorityUnavailable(holder) from None
    finally:
        batch.state.document.close()
    for action in batch.afterwards:
        action()
    return result


def new_slug(length: int = 12) -> str:
    return "".join(secrets.choice(_SLUG_LETTERS) for _ in range(length))


async def _first_batch(hub: Hub, new: NewDocument, secret: str, account: Link | None) -> Batch:
    batch = empty_batch(hub, new)
    now = batch.state.head.created_at
    owner = new_link(secret, "owner", None, "human", now)
    shared = new_link(secret, new.role, None, new.access_kind or new.by_kind, now)
    batch.put_link(owner)
    batch.put_link(shared)
    await fill(batch, new, (account or (shared if new.by_kind == "agent" else owner)).id)
    if account:
        batch.commit.changes += grant(batch.commit.slug, account.id, "owner")
        for link in (owner, shared):
            batch.commit.add_sponsor(link.id, account.id)
    return batch


def empty_batch(hub: Hub, new: NewDocument) -> Batch:
    head = Head(
        slug=new_slug(),
        doc_id=str(uuid.uuid4()),
        title=new.title,
        created_at=now_ms(),
        file_format=to_json(new.file_format.to_json()),
    )
    return Batch(DocumentState(Stored(head, [], [], [], [])), hub.database, hub.journal)


async def fill(batch: Batch, new: NewDocument, link_id: str) -> None:
    head, author = batch.state.head, Author(new.by, new.by_kind, link_id)
    await batch.start_run(new_id(), [(new.text, author)], "created")
    async for mark, span in unhurried(new.marks):
        batch.put_mark(mark, batch.state.to_utf16(span))
    if new.tracking:
        batch.set_tracking(True)
    batch.seal()
    await keep_version(batch)
    batch.emit("document.created", {"title": new.title}, new.by)
    entry = AuditEntry.now(head, new.by, author.link, "document.create")
    batch.commit.add_audit(entry._replace(at=head.created_at))
    batch.commit.insert_head(head)
