"""Plans the ops of a stream. Its first text makes the room for it, so an empty one leaves none."""

from dataclasses import replace

from coedit_engine import ops
from coedit_engine.errors import Forbidden, NotFound, StreamClosed, StreamOffset, TooLarge
from coedit_engine.planning.draft import Draft, Result, planner
from coedit_engine.planning.editing import after_block, at_end, at_start, beside
from coedit_engine.planning.marking import new_mark
from coedit_engine.planning.targets import locate, whole
from coedit_engine.streams import Ending, Stream
from coedit_engine.text.spans import Edit, Span

_REMEMBERED = 200  # characters
_SLOT = "\0"  # no text holds one
_ENDINGS: dict[Ending, str] = {
    "closed": "was closed",
    "stopped": "was stopped by someone in the document",
    "abandoned": "closed by itself, as its writer was quiet for too long or lost access",
    "history-replaced": "ended when the document's history was replaced",
}


@planner.register
def _open(op: ops.StreamOpen, draft: Draft) -> Result:
    context = draft.context
    if draft.count_streams() >= (most := context.limits.max_open_streams):
        raise TooLarge("The number of open streams", "max_open_streams", most)
    stream = Stream(
        context.new_id(),
        context.author,
        context.now,
        suggests=op.suggest,
        as_block=not (op.sought or op.range),
        after=op.position == "after",
    )
    span = _target(draft, op)
    at, lead, trail = _room(draft, stream, span)
    draft.decide(op, [Span(at, at)], [Edit(at, at, f"{lead}text{trail}")])
    draft.put_stream(stream, span)
    return {"streamId": stream.id, "offset": 0}


def _target(draft: Draft, op: ops.StreamOpen) -> Span:
    if op.has_target:
        return whole(draft, locate(draft, op))
    if title := " ".join((op.section or "").split()):
        section = draft.blocks().section(title)
        return Span(section.start, section.end)
    at = (at_end if op.position == "after" else at_start)(draft.text, "").start
    return Span(at, at)


def _room(draft: Draft, stream: Stream, target: Span) -> tuple[int, str, str]:
    """Where its first text goes, and the line ends that go before and after it."""
    text, at = draft.text, target.end if stream.after else target.start
    if not stream.as_block:
        return at, "", ""
    blocks = draft.blocks()
    if not blocks:
        edit = at_end(text, _SLOT) if not text.strip("\r\n") else at_start(text, _SLOT)
    else:
        # The block may have grown since the stream was opened, or gone.
        near = blocks.touching(Span(at, at))
        after = stream.after if near else near.start > 0
        block = blocks[near[0] if near else near.start - after]
        after = after or (at == block.end > block.start)
        if block.type == "heading" and at == block.start > 0:
            after = False  # what it was to follow has gone, and here the next section begins
        edit = beside(text, Span(block.start, block.end), _SLOT, "after" if after else "before")
    lead, _, trail = edit.text.partition(_SLOT)
    return edit.start, lead, trail


@planner.register
def _append(op: ops.StreamAppend, draft: Draft) -> Result:
    stream = _named(draft, op.stream_id)
    if stream.author.link != draft.context.author.link:
        raise Forbidden("Only the link that opened a stream may append to it.", cause="other-link")
    text = _unsent(stream, op)
    if op.text and not text:  # all of it has landed, whatever has happened since
        return _result(stream)
    if stream.mark_id and draft.status_of(stream.mark_id) != "pending" and not stream.ended:
        stream = replace(stream, ended="stopped")  # by an earlier op of this batch
    if stream.ended:
        raise StreamClosed(
            f"This stream {_ENDINGS[stream.ended]}, after {stream.sent:,} characters. "
            "This append was not written. Send no more to it.",
            cause=stream.ended,
            streamId=stream.id,
            offset=stream.sent,
        )
    grown = replace(
        stream,
        heard_at=draft.context.now,
        sent=stream.sent + len(text),
        recent=(stream.recent + text)[-_REMEMBERED:],
    )
    op, text = op.to_stream(stream.suggests), draft.with_line_ends(text)
    if not text:
        draft.put_stream(grown)
    elif stream.suggests:
        grown = _suggest(draft, op, stream, grown, text)
    else:
        _write(draft, op, stream, grown, text)
    return _result(grown)


def _unsent(stream: Stream, op: ops.StreamAppend) -> str:
    """What is left of its text after the part that has landed before."""
    landed = stream.sent - op.offset
    first = max(landed - len(stream.recent), 0)  # where what is remembered begins in its text
    repeated = op.text[first : max(landed, 0)]
    if landed >= 0 and stream.recent.startswith(repeated, max(len(stream.recent) - landed, 0)):
        return op.text[landed:]
    fault = "would leave a gap" if landed < 0 else "is that of other text, which has landed"
    raise StreamOffset(
        f"The offset {op.offset:,} {fault}. This stream has had {stream.sent:,} code points. "
        "This append was not written. Go on from there.",
        streamId=stream.id,
        offset=stream.sent,
    )


def _write(draft: Draft, op: ops.Op, stream: Stream, grown: Stream, text: str) -> None:
    if not draft.context.may_edit:
        raise Forbidden(
            "This stream edits the text, which needs the editor role. Open one with `suggest`.",
            requiredRole="editor",
        )
    place = draft.place_of(stream)
    at, lead, trail = (place.end, "", "") if stream.sent else _room(draft, stream, place)
    start = at
    if _splits_line_end(stream, text) and _is_only_return(draft.text, at - 1):
        start, text = at - 1, text.replace("\r\n", "\n")
    edit = Edit(start, at, lead + text + trail)
    draft.decide(op, [Span(start, at)], [edit])
    draft.change([edit], stream.author, is_streamed=True)
    end = start + len(lead + text)
    draft.put_stream(grown, Span(end, end), Span(start, end + len(trail)))


def _splits_line_end(stream: Stream, text: str) -> bool:
    """The CR has landed, since nothing told it from one that stands alone."""
    return stream.recent.endswith("\r") and text.startswith("\n")


def _is_only_return(text: str, at: int) -> bool:
    """Without it the text has only LF, and is to stay that way."""
    return 0 <= at == text.find("\r") == text.rfind("\r")


def _suggest(draft: Draft, op: ops.Op, stream: Stream, grown: Stream, text: str) -> Stream:
    if stream.mark_id:
        mark, placed = draft.mark(stream.mark_id), None
        span = draft.span_of(mark) or draft.place_of(stream)
        if mark.follows_block and not mark.lost_place:
            at = after_block(draft, span.end, mark.content).start
            if at != span.end:
                span = placed = Span(at, at)
        cut = len(mark.content) - stream.trail
        so_far = mark.content[:cut]
        if _splits_line_end(stream, text) and "\r" not in draft.text:
            so_far = so_far.removesuffix("\r")
        content = so_far + text + mark.content[cut:]
    else:
        target = draft.place_of(stream)
        at, lead, trail = _room(draft, stream, target)
        # On a block's words it would be outdated by the next key that is typed there.
        span = placed = target if stream.after and not stream.as_block else Span(at, at)
        mark = replace(new_mark(draft, "insert", span, "", "", ""), author=stream.author)
        mark = replace(mark, as_block=lead == "\n\n")
        content, grown = lead + text + trail, replace(grown, mark_id=mark.id, trail=len(trail))
    revision = draft.context.revision
    mark = replace(mark, content=content, modified_in=revision).proposed_in(draft.text, span)
    draft.decide(op, [span], [mark.edit_at(span)])
    draft.put(mark, placed)
    draft.put_stream(grown := replace(grown, modified_in=revision))
    return grown


@planner.register
def _close(op: ops.StreamClose, draft: Draft) -> Result:
    stream, context = _named(draft, op.stream_id), draft.context
    is_own = stream.author.link == context.author.link
    if not (is_own or context.may_edit):
        raise Forbidden("Only an editor may stop another link's stream.", requiredRole="editor")
    if not stream.ended:
        if not is_own:
            draft.decide(op, [draft.place_of(stream)])
        stream = stream.ending("closed" if is_own and not op.stop else "stopped", context.now)
        draft.put_stream(stream)
    draft.target = f"stream {stream.id}, {stream.sent} characters"
    return _result(stream)


def _named(draft: Draft, stream_id: str) -> Stream:
    if (stream := draft.stream(stream_id)) is None:
        raise NotFound(
            "This document has no such stream. One is forgotten a day after it ends, and when a "
            "backup is restored. Open another.",
            streamId=stream_id,
        )
    return stream


def _result(stream: Stream) -> Result:
    more = {"markId": stream.mark_id, "ended": stream.ended}
    return {"streamId": stream.id, "offset": stream.sent} | {k: v for k, v in more.items() if v}
