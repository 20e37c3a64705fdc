"""What is done with every op, whichever route it came by: resolve, decide, apply."""

import asyncio
import re
from collections import ChainMap
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from coedit_collab.actions.notifying import Notifying
from coedit_collab.auth.credentials import new_id
from coedit_collab.auth.rights import reaches
from coedit_collab.document import references
from coedit_collab.document.batch import EditKind
from coedit_collab.document.editors import Deed, Editor
from coedit_collab.document.following import strayed_ranges
from coedit_collab.document.past import text_at
from coedit_collab.document.settled import archive_resolved, find_settled, other_halves
from coedit_collab.document.state import DocumentState
from coedit_collab.document.streaming import end_streams, find_streams, place_of, wind_up
from coedit_collab.document.tracking import placed_changes
from coedit_collab.document.versions import keep_version_before, keep_version_before_typing
from coedit_collab.document.views import iso_time
from coedit_collab.pacing import breathe, unhurried
from coedit_collab.records import Head, Json, signature
from coedit_collab.rooms.mutation import Action, Turn
from coedit_collab.store.members import has_had_guests
from coedit_collab.store.queries import read_revision_at
from coedit_engine.crdt.anchors import find_character, resolve_position
from coedit_engine.crdt.seams import along_seams
from coedit_engine.errors import Refusal, StaleBase
from coedit_engine.ops import ChangeReopen, ChangeSettle, Op, StreamAppend
from coedit_engine.planning.context import Base, ChangeText, Context, Plan, PutMark, PutStream
from coedit_engine.planning.plan import needs, plan
from coedit_engine.planning.problems import with_problems
from coedit_engine.text.diff import minimal_edits
from coedit_engine.text.spans import Edit

_INLINE_CHARACTERS = 200_000
_MOST_ERASED = 500  # ranges of ids that a settled mark keeps
_INLINE_OPS = 10
_REFERRING = re.compile(r"\][(:\]]|src")


@dataclass(frozen=True, slots=True)
class Basis:
    """What the caller last read: a revision, or a time in Unix milliseconds."""

    revision: int | None = None
    updated_at: int | None = None
    binding: bool = False  # a stale one refuses the batch, whatever its ops

    def standing(self, head: Head) -> Base:
        if self.revision is not None:
            if 0 < self.revision < head.run_revision:
                return "run_ended"
            return "current" if head.text_revision <= self.revision <= head.revision else "stale"
        if self.updated_at is not None:
            return (
                "current" if head.text_updated_at <= self.updated_at <= head.updated_at else "stale"
            )
        return "absent"

    def require_current(self, head: Head) -> None:
        if self.standing(head) in ("stale", "run_ended"):
            message = "The text has changed since that base. Read it again, then retry."
            raise StaleBase(message, **_latest(head))


def _latest(head: Head) -> Json:
    return {"latestRevision": head.revision, "latestUpdatedAt": iso_time(head.updated_at)}


@dataclass
class Ops(Action):
    ops: Sequence[Op]
    basis: Basis
    dry_run: bool = False
    restored: str | None = field(default=None, kw_only=True)  # the version that its op goes back to
    mends: bool = field(default=False, kw_only=True)  # it only keeps links leading where they led

    async def resolve(self, turn: Turn) -> None:
        """Finds the marks, refs and base that they name, so that planning needs no CRDT."""
        turn.state.require_sound()
        if self.basis.binding:
            self.basis.require_current(turn.state.head)
        self._context = await _context(turn, self.ops, self.basis)

    async def decide(self, turn: Turn) -> None:
        """Tries them in order on plain strings, and holds each against the rules and limits."""
        try:
            self._plan = await _plan(self.ops, self._context)
        except StaleBase as stale:
            stale.facts |= _latest(turn.state.head)
            raise
        turn.targets.extend(filter(None, self._plan.targets))
        self._notifying = Notifying(turn, self._context, self._plan)
        await self._notifying.decide()

    async def apply(self, turn: Turn) -> Json:
        """Returns `results`, one for each op, and `eventId` or, in a dry run, `diff`."""
        batch, state, ops = turn.batch, turn.state, self.ops
        context, planned, notifying = self._context, self._plan, self._notifying
        # Or else a burst would hold two texts for each waiting reply.
        del self._context, self._plan, self._notifying
        if self.dry_run:
            diff = await asyncio.to_thread(_diff, context, planned)
            return {"dryRun": True, "diff": diff, "results": notifying.annotated([{} for _ in ops])}
        by_hand = turn.link.kind == "human" and all(op.is_verdict for op in ops)
        did: Deed = "restore" if self.restored else "edit"
        editor = Editor(turn.author.by, turn.author.kind, did, self.restored)
        # A stream is audited, and becomes a tracked change, when it ends.
        edits_itself = any(op.changes_text and not isinstance(op, StreamAppend) for op in ops)
        if all(isinstance(op, StreamAppend) for op in ops) and ops:
            turn.audited = False
        if edits_itself or planned.text is not context.text:
            if by_hand:
                await keep_version_before_typing(batch)
            else:
                await keep_version_before(batch, ops, editor)
        settles = any(isinstance(op, ChangeSettle | ChangeReopen) for op in ops)
        if state.place and planned.text is not context.text:
            is_insider = await self._is_insiders(turn, planned, settles)
            await references.take_pen(batch, is_insider, turn.config.limits)
            if self.mends and is_insider:
                await references.follow_mending(
                    batch, context.text, planned.text, turn.config.limits
                )
        if planned.text is not context.text and settles:
            batch.begin_decision()
        elif planned.text is not context.text:
            kind: EditKind = "untracked"
            if turn.link.kind == "agent" and edits_itself:
                kind = "tracked"
            elif all(op.type != "version.restore" for op in ops):
                kind = "moving"
            await batch.begin_edit(turn.author, turn.config.limits, kind)
        # Accepted words get a claim of their own, so that a new name reaches them and no others.
        if accepts := any(op.type == "suggestion.accept" for op in ops):
            state.last_written_for = None
        erased: dict[str, Sequence[tuple[int, int, int]]] = {}
        async for step in unhurried(planned.steps):
            if isinstance(step, ChangeText):
                edits = await _as_inserted(state, step) if step.is_diff else step.utf16_edits
                erased[step.settles] = await batch.edit(edits, step.author, step.erased)
                if step.is_streamed:
                    batch.note_editor(Editor(step.author.by, step.author.kind))
                    continue
                is_own = settles or step.author == turn.author
                if not is_own:
                    batch.note_editor(Editor(step.author.by, step.author.kind, "suggestion"))
                if is_own or editor.stands_apart:
                    batch.note_editor(editor)
            elif isinstance(step, PutStream):
                batch.put_stream(step.stream, step.utf16_span, step.utf16_written)
                state.note_streamer(step.stream, turn.link)
            else:
                mark, ids = step.mark, erased.pop(step.mark.id, ())
                if mark.applied and 0 < len(ids) <= _MOST_ERASED:
                    mark = replace(mark, applied=mark.applied._replace(erased=tuple(ids)))
                batch.put_mark(mark, step.utf16_span, step.utf16_own)
                await breathe(len(step.mark.source) + len(step.mark.content))
        if accepts:
            state.last_written_for = None
        if planned.text is not context.text and state.text != planned.text:
            raise RuntimeError("The edits did not make the planned text.")
        await archive_resolved(batch, turn.config.limits)
        if self.restored:  # the rest of their text would land where its beginning has gone
            writing = (stream for stream in state.streams.values() if stream.has_written)
            end_streams(batch, writing, "stopped")
        await wind_up(batch)
        for place, (event_type, data) in enumerate(planned.events):
            event = batch.emit(event_type, data | signature(turn.author), turn.author.by)
            notifying.store(place, event)
        result = {"results": notifying.annotated(planned.results), "eventId": state.head.last_event}
        if state.place and _may_refer(planned):
            await references.catch_up(batch, turn.config.limits)
        return result

    async def _is_insiders(self, turn: Turn, planned: Plan, settles: bool) -> bool:
        """Whether its words are surely those of the space's principals, and not brought back."""
        state, place = turn.state, turn.state.place
        if not (place and turn.link.via.is_member):
            return False
        if not (state.links or await has_had_guests(turn.batch.reader, state.head.slug)):
            return True
        authors = {step.author.link for step in planned.steps if isinstance(step, ChangeText)}
        reworded = any(
            step.mark.status == "accepted" and step.mark.modified_in
            for step in planned.steps
            if isinstance(step, PutMark)
        )
        reopens = any(op.type == "suggestion.reopen" for op in self.ops)
        others = authors - {turn.link.id, *place.roster.members, *place.roster.accounts}
        return not (self.restored or settles or reopens or reworded or others)


def _may_refer(planned: Plan) -> bool:
    changes = (step for step in planned.steps if isinstance(step, ChangeText))
    return any(_REFERRING.search(edit.text) for step in changes for edit in step.utf16_edits)


@dataclass
class SentBatch(Ops):
    """Its refusal lists every fault. `sent` also has a refusal for each op that was malformed."""

    sent: Sequence[Op | Refusal] = ()

    async def decide(self, turn: Turn) -> None:
        try:
            for op in self.sent:
                if isinstance(op, Refusal):
                    raise op
            await super().decide(turn)
        except Refusal as first:
            refusal = await asyncio.to_thread(with_problems, first, self.sent, self._context)
            if isinstance(refusal, StaleBase):
                refusal.facts |= _latest(turn.state.head)
            raise refusal from None


async def _as_inserted(state: DocumentState, step: ChangeText) -> list[Edit]:
    await state.lay_out()
    document, index = state.document, state.document.index
    edits = [
        Edit(index.from_utf16(start), index.from_utf16(end), text)
        async for start, end, text in unhurried(step.utf16_edits)
    ]
    return [
        Edit(index.to_utf16(start), index.to_utf16(end), text)
        async for start, end, text in unhurried(along_seams(state.text, document.layout(), edits))
    ]


async def _context(turn: Turn, ops: Sequence[Op], basis: Basis) -> Context:
    state, document, wanted = turn.state, turn.state.document, needs(ops)
    base = basis.standing(state.head)
    mark_spans, positions, characters = {}, {}, {}
    streams = await find_streams(turn.batch, wanted.streams)
    named = [stream for stream in map(state.streams.get, wanted.streams) if stream]
    wanted.marks |= {stream.mark_id for stream in named if stream.mark_id}
    stream_spans = {stream.id: place_of(state, stream) for stream in named}
    settled = await find_settled(turn.batch, wanted.marks, turn.config.limits)
    wanted.marks |= other_halves(settled.values())
    marks = ChainMap(state.marks, settled)
    async for mark_id in unhurried(wanted.marks_among(marks)):
        if span := state.span_of(marks[mark_id]):
            mark_spans[mark_id] = span
    async for change_id in unhurried(wanted.marks & state.changes.keys()):
        if span := state.span_of(state.changes[change_id]):
            mark_spans[change_id] = span
    moves = any(marks[mark_id].move for mark_id in wanted.marks if mark_id in marks)
    placed = await placed_changes(state) if wanted.changes or moves else []
    mark_spans |= {each.change.id: each.span for each in placed}
    async for position in unhurried(wanted.positions):
        if (offset := resolve_position(document, position)) is not None:
            positions[position] = document.index.from_utf16(offset)
    async for character in unhurried(wanted.characters):
        if (offset := find_character(document, character)) is not None:
            characters[character] = document.index.from_utf16(offset)
    merging = wanted.base_text and base == "stale"
    seen = basis.revision
    if basis.updated_at is not None and (merging or wanted.base_revision):
        seen = await _revision_at(turn, basis.updated_at, exact=merging)
    base_text = None
    if merging and seen is not None:
        base_text = await text_at(turn.batch.reader, state.head, seen)
    return Context(
        text=state.text,
        run=state.head.run,
        author=turn.author,
        may_edit=reaches(turn.link.role, "editor"),
        now=turn.batch.now,
        new_id=new_id,
        limits=turn.config.limits,
        rules=turn.rules,
        marks=marks,
        changes=state.changes,
        streams=streams,
        stream_spans=stream_spans,
        placed_changes=placed,
        open_marks=state.open_marks,
        marks_bytes=state.marks_bytes,
        revision=turn.batch.revision,
        base=base,
        base_revision=seen,
        base_text=base_text,
        mark_spans=mark_spans,
        positions=positions,
        strayed=await strayed_ranges(state, wanted.seen_ranges, turn.batch.reader),
        characters=characters,
    )


async def _plan(ops: Sequence[Op], context: Context) -> Plan:
    """Anything but a few short ops on a modest text is planned off the event loop."""
    simple = len(ops) <= _INLINE_OPS and all(op.is_quick for op in ops)
    if simple and len(context.text) < _INLINE_CHARACTERS:
        return plan(ops, context)
    return await asyncio.to_thread(plan, ops, context)


async def _revision_at(turn: Turn, time: int, exact: bool) -> int:
    """The last one that had been made by then. A merge may not rest on a guess."""
    head = turn.state.head
    found: tuple[int, int] | None = (head.revision, head.updated_at)
    if time < head.updated_at:
        found = await read_revision_at(turn.batch.reader, head.slug, time)
    if exact and found and found[1] != time:
        raise StaleBase(
            "The text has changed, and `baseUpdatedAt` is no `updatedAt` that this document has "
            "had, so there is nothing to merge from. Send the `baseRevision` that you read.",
            **_latest(head),
        )
    return found[0] if found else 0


def _diff(context: Context, planned: Plan) -> list[Json]:
    """What would change in the text, and then what would be suggested."""
    diff: list[Json] = []
    line, counted = 1, 0
    for start, end, inserted in minimal_edits(context.text, planned.text):
        line += context.text.count("\n", counted, start)
        counted = start
        diff.append({"line": line, "removed": context.text[start:end], "inserted": inserted})
    marks = {step.mark.id: step.mark for step in planned.steps if isinstance(step, PutMark)}
    for mark in marks.values():
        proposed = mark.id not in context.marks or mark.modified_in == context.revision
        if proposed and mark.kind not in ("comment", "change") and mark.is_open:
            removed = "" if mark.kind == "insert" else mark.source
            diff.append({"suggested": True, "removed": removed, "inserted": mark.content})
    return diff
