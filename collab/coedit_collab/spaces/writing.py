"""How a space is read, and the one path by which it is written. A space has no room."""

import asyncio
import re
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from dataclasses import dataclass, field
from typing import NamedTuple

from coedit_collab.auth.credentials import hash_token, is_credential
from coedit_collab.auth.guests import link_at
from coedit_collab.auth.rights import Caller, Operator, author_of
from coedit_collab.auth.roster import Roster, admit_to_space
from coedit_collab.document.views import iso_time
from coedit_collab.records import (
    ENTRY_EVENT_TYPES,
    Entry,
    Event,
    Json,
    Link,
    Receipt,
    Role,
    SpaceHead,
    now_ms,
    signature,
)
from coedit_collab.rooms.hub import Hub
from coedit_collab.rooms.mutation import Intent, audit_entry, find_receipt, first_answer
from coedit_collab.rooms.places import Gate
from coedit_collab.store.database import Busy, Lock
from coedit_collab.store.guests import find_guest
from coedit_collab.store.spaces import NoSuchSpace, SpaceCommit, read_space
from coedit_engine.errors import Gone, Internal, LiveAuthorityUnavailable, Refusal
from coedit_engine.marks import Author

_ID = re.compile(r"[a-z0-9]{1,64}")
_HOLDER = "another write to this space"
_MOVER = "another move in this space, which is still mending its links"


class SpaceReading(NamedTuple):
    head: SpaceHead
    roster: Roster
    link: Link


@dataclass(slots=True)
class SpaceTurn:
    """What a step is given. Nothing that it gathers is stored if it raises."""

    hub: Hub
    head: SpaceHead
    roster: Roster
    link: Link
    author: Author
    commit: SpaceCommit
    now: int = field(default_factory=now_ms)
    targets: list[str] = field(default_factory=list)  # for the audit row
    losing: set[str] = field(default_factory=set)  # the principals that it takes something from
    shuts_out: bool = False  # open connections may have lost their right to be
    afterwards: list[Callable[[], None]] = field(default_factory=list)
    # Set by a step that also changes a document: a write to that, which carries these changes.
    commit_by: Callable[[], Awaitable[None]] | None = None

    def emit(self, event_type: str, data: Json, entry: Entry | None = None) -> None:
        assert event_type in ENTRY_EVENT_TYPES, event_type
        if entry is not None:
            data = entry_view(entry) | data
        self.head.last_event += 1
        signed = data | signature(self.author)
        event = Event(self.head.last_event, event_type, signed, self.author.by, self.now)
        self.commit.add_event(event)
        self.commit.add_to_feed(self.head.id, event, entry.path if entry else None)


SpaceStep = Callable[[SpaceTurn], Awaitable[Json]]


def entry_view(entry: Entry) -> Json:
    own = {"slug": entry.slug} if entry.slug else {"sha256": entry.sha256, "size": entry.size}
    return {"path": entry.path, "kind": entry.kind, **own}


async def locate(hub: Hub, space: str) -> tuple[SpaceHead, Roster]:
    if not _ID.fullmatch(space):
        raise NoSuchSpace
    head = await read_space(hub.database.prompt, space)
    return head, await hub.places.roster(hub.database.prompt, head)


async def link_in_space(
    hub: Hub, head: SpaceHead, roster: Roster, caller: Caller | Operator
) -> Link | None:
    if isinstance(caller, Operator) or not is_credential(caller.token):
        return roster.link_of(caller)
    found = await find_guest(hub.database.prompt, head.id, hash_token(caller.token or ""))
    return found and link_at(*found, hub.config.accounts, None, (head.id, roster))


async def enter(
    hub: Hub, space: str, caller: Caller | Operator, role: Role = "viewer"
) -> SpaceReading:
    head, roster = await locate(hub, space)
    link = await link_in_space(hub, head, roster, caller)
    return SpaceReading(head, roster, admit_to_space(head, link, role))


async def screen(hub: Hub, intent: Intent) -> Link | None:
    """Refuses early what needs no lock to refuse, so a busy store is not blamed for it."""
    link = None
    try:
        head, roster = await locate(hub, intent.slug)
        link = await link_in_space(hub, head, roster, intent.caller)
        try:
            admit_to_space(head, link, intent.role)
        except Refusal:
            if not await _receipt(hub, intent, link, SpaceCommit(head.id)):
                raise
    except Refusal as refusal:
        _record(hub, intent, link, refusal)
        raise
    return link


async def record_refusal(hub: Hub, intent: Intent, refusal: Refusal) -> None:
    """For a write that was refused before it could be submitted. Bad access is raised first."""
    _record(hub, intent, await screen(hub, intent), refusal)


async def replay(hub: Hub, intent: Intent) -> Json | None:
    """For work that comes before its write: checks access, and gives the first answer if any."""
    link = await screen(hub, intent)
    receipt = await _receipt(hub, intent, link, SpaceCommit(intent.slug))
    try:
        return first_answer(receipt, intent.idempotency) if receipt and intent.idempotency else None
    except Refusal as refusal:
        _record(hub, intent, link, refusal)
        raise


async def write_space(hub: Hub, intent: Intent, step: SpaceStep) -> Json:
    """Returns the step's result once it is durable. A retry gets it again, so it holds no secret.

    The intent's `slug` is the space's id. A caller who leaves does not cut the write short.
    """
    link = await screen(hub, intent)
    return await asyncio.shield(_answer(hub, intent, link, step))


async def _answer(hub: Hub, intent: Intent, link: Link | None, step: SpaceStep) -> Json:
    targets: list[str] = []
    try:
        async with holding(hub, intent.slug) as lock:
            return await _write(hub, intent, step, lock, targets)
    except Refusal as refusal:
        _record(hub, intent, link, refusal, targets)
        raise


@asynccontextmanager
async def holding(hub: Hub, space: str) -> AsyncIterator[Lock]:
    """The right to write the space. Whatever goes wrong inside comes out as a refusal."""
    seconds, holder = hub.config.lease_seconds, _HOLDER
    try:
        async with AsyncExitStack() as held:
            await take_turns(hub, held, [space])
            holder = hub.database.lock_holder
            lock = await hub.database.lock_space(space, seconds)
            held.push_async_callback(lock.release)
            yield lock
    except Busy:
        fields = {"waitedMs": round(seconds * 1000), "holder": holder, "queued": 1}
        hub.journal.log("warning", "live authority unavailable", space, **fields)
        raise LiveAuthorityUnavailable(holder) from None
    except Refusal:
        raise
    except Exception as error:
        hub.journal.log("error", "internal error", space, exc_info=error)
        raise Internal(error, may_have_landed=True) from None


@asynccontextmanager
async def turn_to_move(hub: Hub, intent: Intent) -> AsyncIterator[None]:
    """Held until a move's links are mended, so that the next sees them as they will be."""
    space, seconds = intent.slug, hub.config.lease_seconds
    link, gate = await screen(hub, intent), hub.places.gate(space)
    async with gate.moving, AsyncExitStack() as held:
        try:
            if not intent.dry_run and (lock := await hub.database.lock_moves(space, seconds)):
                held.push_async_callback(lock.release)
        except (Busy, Refusal) as error:
            refusal = error if isinstance(error, Refusal) else LiveAuthorityUnavailable(_MOVER)
            _record(hub, intent, link, refusal)
            raise refusal from None
        yield


async def take_turns(hub: Hub, held: AsyncExitStack, spaces: list[str]) -> None:
    """This server's half of holding them. Raises `Busy`."""
    for gate in map(hub.places.gate, spaces):
        await _wait_for_turn(gate, hub.config.lease_seconds)
        held.callback(_end_turn, gate)


def _end_turn(gate: Gate) -> None:
    gate.turns += 1
    gate.writing.release()


async def _wait_for_turn(gate: Gate, seconds: float) -> None:
    """It gives up only if the queue stands still."""
    while True:
        turns = gate.turns
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                await gate.writing.acquire()
                return
        if gate.turns == turns:
            raise Busy


async def _write(hub: Hub, intent: Intent, step: SpaceStep, lock: Lock, targets: list[str]) -> Json:
    head, roster = await locate(hub, intent.slug)
    link, commit = await link_in_space(hub, head, roster, intent.caller), SpaceCommit(head.id)
    if (receipt := await _receipt(hub, intent, link, commit)) and intent.idempotency:
        return first_answer(receipt, intent.idempotency)
    link = admit_to_space(head, link, intent.role)
    author = author_of(link, intent.caller.claim)
    turn = SpaceTurn(hub, head, roster, link, author, commit, targets=targets)
    result = await step(turn)
    if intent.dry_run:
        return result
    result = seal(turn, intent, result)
    if turn.losing:
        await lock.keep_out(turn.losing)
    try:
        await (turn.commit_by() if turn.commit_by else lock.commit(commit.changes))
    finally:
        hub.places.writes += 1  # it may have landed even if it raised
    await publish(turn)
    return result


def seal(turn: SpaceTurn, intent: Intent, result: Json) -> Json:
    """Adds the head, the audit row and the receipt."""
    head, commit = turn.head, turn.commit
    head.revision, head.updated_at = head.revision + 1, turn.now
    commit.put_space(head)
    commit.add_audit(audit_entry(intent, turn.link, None, None, "; ".join(turn.targets)))
    result = {"updatedAt": iso_time(turn.now)} | result
    if intent.idempotency and (key := intent.receipt_id(turn.link)):
        commit.add_receipt(key, Receipt(intent.idempotency.digest, result, turn.now))
    return result


async def publish(turn: SpaceTurn) -> None:
    hub, space = turn.hub, turn.head.id
    for action in turn.afterwards:
        action()
    hub.places.wake(space)
    for watcher in hub.journal.watchers:
        watcher.space_changed(space)
    if turn.shuts_out:
        await hub.look_again(hub.rooms_in(space))


async def _receipt(
    hub: Hub, intent: Intent, link: Link | None, commit: SpaceCommit
) -> Receipt | None:
    key = intent.receipt_id(link)
    return await find_receipt(hub.database, commit, key, hub.config) if key else None


def _record(
    hub: Hub, intent: Intent, link: Link | None, refusal: Refusal, targets: list[str] | None = None
) -> None:
    if isinstance(refusal, NoSuchSpace):
        hub.journal.log_refusal_without_document(refusal, intent.action, intent.caller.claim)
        return
    cause = "role-too-low" if "requiredRole" in refusal.facts else refusal.facts.get("cause")
    if isinstance(refusal, Gone) or refusal.facts.get("revoked"):
        cause = "deleted" if isinstance(refusal, Gone) else cause or "link-revoked"
    entry = audit_entry(intent, link, None, refusal, "; ".join(targets or ()))._replace(cause=cause)
    hub.journal.log_refused_request(entry, refusal, link)
    hub.journal.audit.add(entry)
