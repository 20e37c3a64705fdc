"""Requests as writes: admitted under the lease, answered once, and audited whatever happens."""

import asyncio
from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from coedit_collab.auth.causes import cause_of, lost_access
from coedit_collab.auth.credentials import hash_token
from coedit_collab.auth.rights import Caller, Operator, admit, author_of
from coedit_collab.config import Config
from coedit_collab.document.batch import Batch
from coedit_collab.document.committed import View
from coedit_collab.document.past import text_at
from coedit_collab.document.state import DocumentState
from coedit_collab.document.views import iso_time
from coedit_collab.records import (
    AuditEntry,
    Head,
    Idempotency,
    Json,
    Link,
    Outcome,
    Receipt,
    Role,
    now_ms,
)
from coedit_collab.rooms.room import Room, Write
from coedit_collab.store.changes import Commit
from coedit_collab.store.database import Reader
from coedit_collab.store.queries import read_receipt
from coedit_engine.errors import (
    IdempotencyKeyReused,
    Internal,
    LiveAuthorityUnavailable,
    OutcomeUnknown,
    Refusal,
    StoreUnavailable,
)
from coedit_engine.marks import Author
from coedit_engine.planning.policy import Rule

_FAILURES = (LiveAuthorityUnavailable, StoreUnavailable, OutcomeUnknown, Internal)
_MAX_TARGET = 500


@dataclass(slots=True)
class Turn:
    """What a step is given. It must raise any refusal before it changes anything."""

    batch: Batch
    state: DocumentState
    config: Config
    link: Link
    author: Author
    targets: list[str] = field(default_factory=list)  # for the audit row
    audited: bool = True  # a step that only shows a reader clears it

    @property
    def rules(self) -> list[Rule]:
        return binding_rules(self.state, self.link)


def binding_rules(state: DocumentState, link: Link) -> list[Rule]:
    """The deny rules that bind the link. None binds a person."""
    if link.kind != "agent":
        return []
    return [*(rule for rule in state.rules if rule.binds(link.id)), *link.rules]


class Action(ABC):
    """A request that looks things up and is checked before it changes anything, as ops are."""

    @abstractmethod
    async def resolve(self, turn: Turn) -> None: ...

    @abstractmethod
    async def decide(self, turn: Turn) -> None: ...

    @abstractmethod
    async def apply(self, turn: Turn) -> Json: ...

    async def __call__(self, turn: Turn) -> Json:
        """For a step that has this as a part of its work."""
        await self.resolve(turn)
        await self.decide(turn)
        return await self.apply(turn)


# What a request does. Unless it is an `Action`, all of it runs where the write is applied.
Step = Callable[[Turn], Awaitable[Json]]


@dataclass(frozen=True, slots=True)
class Intent:
    slug: str
    caller: Caller | Operator
    action: str
    role: Role
    idempotency: Idempotency | None = None
    dry_run: bool = False  # it changes nothing, so it leaves no receipt and no audit row
    in_trash: bool = False  # the space's own principals may do it there too

    def link_in(self, state: DocumentState) -> Link | None:
        link = state.link_of(self.caller)
        if self.in_trash and link and link.via.is_member and link.via.lies_in == "trash":
            return link._replace(via=link.via._replace(lies_in="tree"))
        return link

    def receipt_id(self, link: Link | None) -> str | None:
        if link is None or self.idempotency is None or self.dry_run:
            return None
        return receipt_id(link.id, self.idempotency)


def receipt_id(link_id: str, idempotency: Idempotency) -> str:
    return hash_token(f"{link_id}\n{idempotency.route}\n{idempotency.key}")


async def find_receipt(reader: Reader, commit: Commit, key: str, config: Config) -> Receipt | None:
    found = await read_receipt(reader, commit.slug, key)
    if found and now_ms() - found.at > config.idempotency_seconds * 1000:
        commit.forget_receipt(key)
        return None
    return found


def first_answer(receipt: Receipt, idempotency: Idempotency) -> Json:
    if receipt.digest != idempotency.digest:
        raise IdempotencyKeyReused(
            "This Idempotency-Key was already used with another body. Use a new key for a new "
            "request."
        )
    return receipt.result


def admit_or_replay(head: Head, link: Link | None, role: Role, landed: bool) -> Link | None:
    """The link, if it may act. None if it may not, but is only retrying a write that landed.

    Such a write is never reported as refused, whatever has happened to access since.
    """
    try:
        return admit(head, link, role)
    except Refusal:
        if not landed:
            raise
    return None


def actor_in(intent: Intent, link: Link | None) -> str | None:
    """An account or a host's user is never on record under a name that it claims."""
    if link and link.source != "link":
        return link.name
    return intent.caller.claim or (link.name if link else None)


def audit_entry(
    intent: Intent, link: Link | None, head: Head | None, error: Refusal | None, target: str = ""
) -> AuditEntry:
    outcome: Outcome = "applied"
    code = None
    if error is not None:
        outcome = "failed" if isinstance(error, _FAILURES) else "refused"
        code, target = error.code, error.facts.get("target") or target
    return AuditEntry(
        intent.slug,
        now_ms(),
        actor_in(intent, link),
        link.id if link else None,
        intent.action,
        target[:_MAX_TARGET] or None,
        outcome,
        code,
        head.run if head else None,
        head.epoch if head else None,
        cause_of(error, head, link),
    )


class Landed(NamedTuple):
    """What a reply may show beside its result."""

    view: View  # as its batch left the document
    revision: int  # the result's
    known_text: str | None  # of that revision, unless this is a retry and it has changed since
    reader: Reader

    async def text(self) -> str:
        """That of the result's revision, so that a rewrite can start from the two.

        Once the log no longer reaches it, this is the present text, and such a rewrite is refused.
        """
        text = self.known_text
        if text is None:
            text = await text_at(self.reader, self.view.head, self.revision)
        return self.view.text if text is None else text


class Mutation(Write):
    def __init__(self, intent: Intent, link: Link | None, step: Step, shown: bool = False) -> None:
        self.action = intent.action
        self.principals = link.via.principals if link else ()
        self.answer: asyncio.Future[Json] = asyncio.get_running_loop().create_future()
        self.landed: Landed | None = None  # if it is to be `shown`, and its link may still look
        self._intent, self._link, self._step, self._shown = intent, link, step, shown
        self._head: Head | None = None  # as located under the lease, if it got that far
        self._untouched = (-1, -1)  # the revision and the last event before its turn
        self._target = ""
        self._may_look = False
        self._text: str | None = None
        self._outcome: Json | Refusal = {}

    @property
    def urgent(self) -> bool:
        """An owner who stops an agent does not wait behind what that agent has queued."""
        return self._intent.role == "owner"

    async def admit(self, room: Room, batch: Batch) -> bool:
        """A retry of a write that landed gets its first answer, and goes no further."""
        batch.seal()
        batch.writes += 1
        intent, state = self._intent, batch.state
        head = self._head = state.head
        self._untouched = (head.revision, head.last_event)
        await room.doorway.meet(batch.reader, state, intent.caller)
        self._link, receipt = intent.link_in(state), None
        if key := intent.receipt_id(self._link):
            receipt = batch.receipts.get(key) or await find_receipt(
                batch.reader, batch.commit, key, room.config
            )
        link = admit_or_replay(head, self._link, intent.role, landed=receipt is not None)
        if receipt and intent.idempotency:
            may_look = link is not None or not lost_access(head, self._link)
            await self._keep_result(state, first_answer(receipt, intent.idempotency), may_look)
            return False
        assert link is not None
        self._turn = Turn(batch, state, room.config, link, author_of(link, intent.caller.claim))
        if link.handle:
            batch.handles[self._turn.author] = link.handle
        return True

    async def resolve(self, batch: Batch) -> None:
        if isinstance(self._step, Action):
            await self._step.resolve(self._turn)

    async def decide(self, batch: Batch) -> None:
        if isinstance(self._step, Action):
            await self._step.decide(self._turn)

    async def apply(self, room: Room, batch: Batch) -> None:
        turn, step, head, intent = self._turn, self._step, batch.state.head, self._intent
        del self._turn  # the batch is not to live as long as the reply takes
        result = await (step.apply(turn) if isinstance(step, Action) else step(turn))
        await batch.follow_marks()
        batch.seal()
        result |= {"revision": head.revision, "updatedAt": iso_time(head.updated_at)}
        if head.editors != "[]" and head.text_revision == head.revision:
            room.last_edited = room.loop.time()
        self._target = "; ".join(turn.targets)
        if not intent.dry_run:
            if turn.audited:
                batch.commit.add_audit(self._entry(None))
            if intent.idempotency and (key := intent.receipt_id(turn.link)):
                batch.receipts[key] = Receipt(intent.idempotency.digest, result, batch.now)
                batch.commit.add_receipt(key, batch.receipts[key])
        await self._keep_result(batch.state, result, may_look=True)

    async def _keep_result(self, state: DocumentState, result: Json, may_look: bool) -> None:
        self._outcome = result
        if self._shown and may_look:
            await state.lay_out()
            self._may_look = True
            if result["revision"] >= state.head.text_revision:
                self._text = state.text

    def keep_refusal(self, room: Room, batch: Batch, error: Exception) -> None:
        head = batch.state.head
        if batch.unsealed or (head.revision, head.last_event) != self._untouched:
            raise error
        self._outcome = room.as_refusal(error)
        batch.commit.add_audit(self._entry(self._outcome))

    def _entry(self, error: Refusal | None) -> AuditEntry:
        return audit_entry(self._intent, self._link, self._head, error, self._target)

    def stored(self, room: Room) -> None:
        if isinstance(self._outcome, Refusal):
            self._refuse(room, self._outcome)
        elif not self.answer.done():
            self.answer.set_result(self._outcome)
            if self._may_look and room.state is not None:
                revision = self._outcome["revision"]
                self.landed = Landed(room.state.view_now(), revision, self._text, room.database)

    def failed(self, room: Room, refusal: Refusal) -> None:
        self._refuse(room, refusal)
        room.journal.audit.add(self._entry(refusal))

    def _refuse(self, room: Room, refusal: Refusal) -> None:
        if not self.answer.done():
            self.answer.set_exception(refusal)
        room.journal.log_refused_request(self._entry(refusal), refusal, self._link)
