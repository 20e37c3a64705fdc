"""Ends a document's run and starts another from plain text. It also heals a damaged history."""

from dataclasses import replace

from coedit_collab.actions.attachments import drop_unmentioned
from coedit_collab.actions.sharing import actor_of
from coedit_collab.auth.credentials import new_id
from coedit_collab.document.references import take_pen
from coedit_collab.document.streaming import end_streams
from coedit_collab.document.versions import keep_version
from coedit_collab.pacing import unhurried
from coedit_collab.records import Json, to_json
from coedit_collab.rooms.mutation import Turn
from coedit_engine.errors import TooLarge
from coedit_engine.following.matching import hold_of
from coedit_engine.limits import Limits
from coedit_engine.marks import Mark
from coedit_engine.text.characters import only_place
from coedit_engine.text.files import FileFormat
from coedit_engine.text.spans import Span
from coedit_engine.tracking.folding import Folded


def check_size(text: str, limits: Limits) -> None:
    if len(text.encode()) > limits.max_document_bytes:
        raise TooLarge("The document", "max_document_bytes", limits.max_document_bytes)


async def replace_history(turn: Turn, text: str, file_format: FileFormat) -> Json:
    batch, state, head = turn.batch, turn.state, turn.state.head
    check_size(text, turn.config.limits)
    placed, old_text = await state.placed_marks(), state.text
    result: Json = {"previousRun": head.run}
    if state.damage:
        # Versions stay too: they may hold what the log no longer can.
        batch.commit.set_aside(head.run)
        first_lost = state.damage[1] + 1
        if first_lost <= head.revision:
            result["unrecoveredRevisions"] = {"from": first_lost, "to": head.revision}
    else:
        said = [f"{mark.text}\n{mark.content}" for mark, _ in placed]
        said += [reply.text for mark, _ in placed for reply in mark.replies]
        await drop_unmentioned(turn, "\n".join([text, *said]))
        batch.commit.erase_past()
    await take_pen(batch, turn.link.via.is_member, turn.config.limits)
    # Changes quote the text that is being erased, and say nothing of the new one.
    await batch.put_changes(Folded(gone=list(state.changes.values())), None)
    end_streams(batch, state.streams.values(), "history-replaced")
    batch.ended_streams.clear()  # they leave nothing to tell of
    batch.change_head(editors="[]")
    # Text that was read from `state` has lost its BOM and line ends, which are not meant to go.
    if file_format != FileFormat() or "\r" in text:
        batch.change_head(file_format=to_json(file_format.to_json()))
    await batch.start_run(new_id(), [(text, turn.author)], "replace")
    async for mark, span in unhurried(placed):
        if mark.anchor:
            place = _carry_over(mark, span, old_text, text)
            # Traces quote the text that is being erased.
            mark = replace(mark, context=(), traces=(), lost_place=not (place or mark.source))
            batch.put_mark(mark, state.to_utf16(place or Span(0, 0)))
    batch.seal()
    await keep_version(batch)
    batch.emit("document.replaced", {"run": head.run}, turn.author.by)
    batch.bump_epoch("replace", actor_of(turn.author))
    return result | {"run": head.run, "accessEpoch": head.epoch}


def _carry_over(mark: Mark, span: Span | None, old: str, new: str) -> Span | None:
    """The same place if it reads the same, or else the only one that does, or else nowhere."""
    if mark.lost_place:
        return None
    words = old[span.start : span.end] if span else mark.source
    if span and span.end <= len(new):
        around = slice(max(span.start - 20, 0), span.end + 20)
        if old[around] == new[around]:
            return span
    if span and not mark.source:
        start, end = hold_of(old, span.start)
        if (found := only_place(new, old[start:end])) is None:
            return None
        return Span(point := found.start + span.start - start, point)
    return only_place(new, words)
