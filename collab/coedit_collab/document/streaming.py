"""What a stream leaves behind when it ends: one event, one tracked change and one version."""

from collections.abc import Iterable, Iterator, Sequence, Set

from coedit_collab.document.batch import Batch
from coedit_collab.document.state import DocumentState
from coedit_collab.document.tracking import placed_changes
from coedit_collab.document.versions import keep_version
from coedit_collab.records import signature
from coedit_collab.store.queries import read_streams
from coedit_engine.crdt.anchors import anchored_ids, find_character, resolve_position
from coedit_engine.marks import Mark
from coedit_engine.streams import Ending, Stream, stands_in
from coedit_engine.text.spans import Span, joined
from coedit_engine.tracking.placing import Picture, Placed

_REMEMBERED_MS = 24 * 3600 * 1000


async def find_streams(batch: Batch, ids: Set[str]) -> dict[str, Stream]:
    """All that are open, and those of the named ones that have ended."""
    known = batch.streams | batch.state.streams
    return known | await read_streams(batch.reader, batch.state.head.slug, ids - known.keys())


def place_of(state: DocumentState, stream: Stream) -> Span:
    """If its last character has been replaced, it goes on after the words that stand there now."""
    document = state.document
    span = state.span_of(stream) or Span(len(state.text), len(state.text))
    last = anchored_ids(stream.anchor) if stream.anchor and stream.bound else []
    if not last or find_character(document, last[0][:2]) is not None:
        return span
    if (bound := resolve_position(document, stream.bound)) is None:
        return span
    end = document.index.from_utf16(bound)
    return Span(end, end) if stands_in(state.text[span.end : end]) else span


def end_streams(batch: Batch, streams: Iterable[Stream], cause: Ending) -> None:
    """Call `wind_up` afterwards."""
    for stream in list(streams):
        batch.put_stream(stream.ending(cause, batch.now))


async def wind_up(batch: Batch) -> None:
    """For those that this write has ended, or whose suggestion it has settled or reworded."""
    state = batch.state
    lost = (each for each in state.streams.values() if each.has_lost(state.marks.get(each.mark_id)))
    end_streams(batch, lost, "stopped")
    ended, batch.ended_streams = batch.ended_streams, []
    if not ended:
        return
    batch.commit.forget_streams(ended_before=batch.now - _REMEMBERED_MS)
    await batch.follow_marks()
    for stream in ended:
        if state.tracking and (placed := await change_of(state, stream, batch.now, batch.revision)):
            batch.place_change(*placed)
        if stream.sent:
            suggestion = batch.marks.get(stream.mark_id) or state.marks.get(stream.mark_id)
            event_type, data = stream.event(suggestion)
            batch.emit(event_type, data | signature(stream.author), stream.author.by)
    if any(stream.has_written for stream in ended) and not state.is_streamed_into:
        batch.seal()
        await keep_version(batch)


async def change_of(state: DocumentState, stream: Stream, now: int, revision: int) -> Placed | None:
    """The change has what is left of its words, so a revert spares what was typed among them."""
    if not stream.own:
        return None
    await state.lay_out()
    taken = joined(sorted(span for each in await placed_changes(state) for span in each.own))
    if own := list(_outside(Picture.of(state.document).visible(stream.own), taken)):
        words = "".join(state.text[start:end] for start, end in own)
        change = Mark(stream.id, "change", stream.author, now, "", words, modified_in=revision)
        return Placed(change, Span(own[0].start, own[-1].end), own)
    return None


def _outside(spans: Sequence[Span], taken: Sequence[Span]) -> Iterator[Span]:
    """A new base for tracking may have put some of the words in other changes."""
    waiting = [span for span in reversed(taken) if span.start < span.end]
    for start, end in spans:
        while waiting and waiting[-1].start < end:
            if start < waiting[-1].start:
                yield Span(start, waiting[-1].start)
            start = max(start, waiting[-1].end)
            if waiting[-1].end > end:
                break
            waiting.pop()
        if start < end:
            yield Span(start, end)
