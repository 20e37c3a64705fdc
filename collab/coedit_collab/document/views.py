"""Marks and events as clients see them, over HTTP and sockets alike."""

from base64 import b64encode
from collections.abc import Container, Iterable, Sequence
from datetime import UTC, datetime
from heapq import nlargest

from coedit_collab.document.committed import Listed, View
from coedit_collab.document.encoded import Encoded, encode
from coedit_collab.document.state import DocumentState
from coedit_collab.document.tracking import place_all
from coedit_collab.pacing import breathe, unhurried
from coedit_collab.records import Event, Json, now_ms
from coedit_engine.following.applied import find_applied, find_dropped, has_lost_place
from coedit_engine.marks import Author, Mark, Reply
from coedit_engine.streams import Stream
from coedit_engine.text.lines import Lines
from coedit_engine.text.spans import Span
from coedit_engine.tracking.placing import Picture

_AGENT_PRESENT_MS = 5 * 60 * 1000
_READING_MS = 30 * 1000  # a read is soon over, and an agent that only read says no goodbye
_RECENTLY_RESOLVED = 100
_FATES = {"accepted": "kept", "rejected": "reverted", "archived": "ended"}


def iso_time(ms: int) -> str:
    return f"{datetime.fromtimestamp(ms // 1000, UTC).isoformat()[:19]}.{ms % 1000:03d}Z"


def mark_view(mark: Mark, span: Span | None, lines: Lines) -> Json:
    return _fixed_view(mark) | _placed_view(mark, span, lines)


def record_view(mark: Mark, span: Span | None, lines: Lines) -> Json:
    """As `mark_view`, and whether the line of a settled one is only where it used to be."""
    view = mark_view(mark, span, lines)
    if mark.is_open or (mark.status == "accepted" and not view["outdated"]):
        return view
    place = span if mark.status == "accepted" else find_dropped(lines.text, mark, span)
    return view | _lost_view(mark, place, lines)


def _lost_view(mark: Mark, span: Span | None, lines: Lines) -> Json:
    return {"placeLost": True} if span and has_lost_place(lines.text, mark, span) else {}


def _handle_view(mark: Mark, author: Author) -> Json:
    handle = dict(mark.handles).get(author.link)
    return {"handle": handle} if handle else {}


def _reply_view(reply: Reply) -> Json:
    by, kind, link = reply.author
    view = {"id": reply.id, "by": by, "authorKind": kind, "link": link, "text": reply.text}
    edited = {"editedAt": iso_time(reply.edited_at)} if reply.edited_at else {}
    status = {"status": reply.status} if reply.status else {}
    return view | {"at": iso_time(reply.at)} | edited | status


def _settlement_view(mark: Mark) -> Json:
    if mark.settled is None:
        return dict.fromkeys(("settledBy", "settledByKind", "settledAt"))
    (by, kind, _), at, _, withdrawn, *_ = mark.settled
    view = {"settledBy": by, "settledByKind": kind, "settledAt": iso_time(at)}
    return view | ({"withdrawn": True} if withdrawn else {})


def _fixed_view(mark: Mark) -> Json:
    replies = [_reply_view(reply) | _handle_view(mark, reply.author) for reply in mark.thread]
    view: Json = {
        "id": mark.id,
        "kind": mark.kind,
        "by": mark.author.by,
        "authorKind": mark.author.kind,
        "link": mark.author.link,
        **_handle_view(mark, mark.author),
        "createdAt": iso_time(mark.created_at),
        "quote": mark.quote,
        "source": mark.source,
        "text": mark.text,
        "replies": replies,
        "anchor": mark.anchor
        and {
            "start": b64encode(mark.anchor[0]).decode(),
            "end": b64encode(mark.anchor[1]).decode(),
        },
    }
    if mark.edited_at:
        view["editedAt"] = iso_time(mark.edited_at)
    if not mark.is_open:
        view |= _settlement_view(mark)
    if mark.kind == "comment":
        view |= {"threadId": mark.id, "resolved": mark.resolved, "thread": replies}
    else:
        view["status"] = mark.status
        if mark.kind != "delete":
            view["content"] = mark.content
        if mark.group:
            view["group"] = mark.group
        if mark.move:
            view["move"] = {"end": mark.move, "byWords": mark.by_words}
        if mark.follows_block:
            view["asBlock"] = True
        if mark.adds_once:
            view["adds"] = dict(zip(("before", "after"), mark.additions, strict=True))
    return view


def _line_of(mark: Mark, span: Span | None, lines: Lines) -> int | None:
    """A decision that left no words holds to the character before them, which may end a line."""
    head = mark.applied.head if mark.applied else 0
    return lines.at(min(span.start + head, span.end)) if span else None


def _placed_view(mark: Mark, span: Span | None, lines: Lines) -> Json:
    view: Json
    if mark.status == "accepted":
        found = mark.applied and find_applied(lines.text, mark.applied, span)
        view, span = {"orphaned": False, "outdated": not found}, found or span
    else:
        span = find_dropped(lines.text, mark, span)
        view = {"orphaned": mark.orphaned(span), "outdated": mark.outdated(lines.text, span)}
    view["line"] = _line_of(mark, span, lines)
    if span:
        view["startRel"], view["endRel"] = f"char:{span.start}", f"char:{span.end}"
    return view


async def list_marks(view: View) -> Encoded:
    """An object of all the marks by id. Give it, or one of the next two, to `View.build`."""
    return await list_some(view, view.marks)


async def list_open(view: View) -> Encoded:
    return await list_some(view, [mark for mark in view.marks if not mark.resolved])


async def list_current(view: View) -> Encoded:
    return await list_some(view, current_marks(view))


def current_marks(view: View, named: Container[str] = ()) -> Sequence[Mark]:
    """What a write's reply lists: all but the comments that were resolved long ago."""
    resolved = [mark for mark in view.marks if mark.resolved]
    if len(resolved) <= _RECENTLY_RESOLVED:
        return view.marks
    recent = {mark.id for mark in nlargest(_RECENTLY_RESOLVED, resolved, key=settled_order)}
    return [m for m in view.marks if not m.resolved or m.id in recent or m.id in named]


def settled_order(mark: Mark) -> tuple[int, int]:
    return mark.settled.revision if mark.settled else 0, mark.created_at


async def list_some(view: View, marks: Sequence[Mark]) -> Encoded:
    earlier, revision = view.shared.listed, view.head.text_revision
    listed: dict[str, Listed] = {}
    pieces: list[bytes] = []
    async for mark in unhurried(marks):
        entry = earlier.get(mark.id)
        if entry is None or entry.mark is not mark:
            entry = Listed(mark, encode({mark.id: _fixed_view(mark)})[1:-2] + b",")
            await breathe(len(entry.fixed))
        if entry.text_revision != revision:
            entry.placed = encode(_placed_view(mark, view.span_of(mark), view.lines))[1:]
            entry.text_revision = revision
        listed[mark.id] = entry
        pieces += (b",", entry.fixed, entry.placed)
    if len(marks) < len(view.marks):
        listed = {m.id: earlier[m.id] for m in view.marks if m.id in earlier} | listed
    view.shared.listed = listed
    return Encoded.joining([b"{", *pieces[1:], b"}"])


def change_view(change: Mark) -> Json:
    """What an editor needs. It tells for itself where the change is, and whether it is outdated."""
    shared = ("id", "kind", "by", "authorKind", "link", "createdAt", "replies", "anchor")
    view = _fixed_view(change)
    return {name: view[name] for name in shared} | {
        "before": change.content,
        "after": change.source,
        "alsoBy": change.also_by,
        "ids": change.own,
        **({"orphaned": True} if change.off_branch else {}),
    }


def settled_change_view(change: Mark, span: Span | None, lines: Lines) -> Json:
    found = change.applied and find_applied(lines.text, change.applied, span)
    place = found or span
    view = change_view(change) | _settlement_view(change)
    del view["ids"], view["kind"]
    return view | {
        "status": _FATES[change.status],
        "line": _line_of(change, place, lines),
        "outdated": not found,
        **({} if found else _lost_view(change, span, lines)),
    }


async def list_changes(view: View) -> Encoded:
    """An array of the changes, in the order of the text. Give it to `View.build`."""
    if not view.changes or view.layout is None:
        return Encoded.array([])
    text, items, line, counted = view.text, [], 1, 0
    placed = await place_all(Picture(text, view.index, view.layout), view.changes)
    async for change, span, own in unhurried(each for each in placed if not each.is_void):
        line, counted = line + text.count("\n", counted, span.start), span.start
        listed = change_view(change) | {"line": line, "outdated": not own}
        listed |= {"startRel": f"char:{span.start}", "endRel": f"char:{span.end}"}
        del listed["ids"], listed["kind"]
        items.append(encode(listed))
    return Encoded.array(items)


def streams_view(streams: Iterable[Stream]) -> list[Json]:
    """The open ones, for an editor's carets. That of a suggestion is at the end of its words."""
    return [
        {
            "id": stream.id,
            "by": stream.author.by,
            "authorKind": stream.author.kind,
            "link": stream.author.link,
            "at": b64encode(stream.anchor[stream.after]).decode(),
            "markId": stream.mark_id or None,
        }
        for stream in streams
        if stream.anchor
    ]


def event_view(event: Event) -> Json:
    return {
        "id": event.id,
        "type": event.type,
        "data": event.data,
        "actor": event.actor,
        "createdAt": iso_time(event.at),
        "ackedAt": event.acked_at and iso_time(event.acked_at),
        "ackedBy": event.acked_by,
    }


async def subscription(view: View) -> tuple[int, bytes]:
    """What an editor gets when it subscribes: a revision, this view's or later, and the JSON."""
    built, message = await view.build(_document_message)
    return built.head.revision, message


async def _document_message(view: View) -> bytes:
    message = {
        "type": "document",
        "title": view.head.title,
        "shareState": view.head.share_state,
        "revision": view.head.revision,
        "marks": await list_marks(view),
        "agents": agents_view(view.agents),
    }
    if view.streams:
        message["streams"] = streams_view(view.streams)
    if view.tracking or view.changes:
        changes = [encode(change_view(change)) async for change in unhurried(view.changes)]
        message |= {"tracking": view.tracking, "changes": Encoded.array(changes)}
    return b"".join(Encoded.object(message).parts)


async def change_message(
    state: DocumentState, marks: Iterable[Mark], events: list[Event], with_streams: bool
) -> Json:
    """What it gets after each commit with marks, events or streams."""
    changed, changes, removed, lines = {}, [], [], None
    async for mark in unhurried(marks):
        if mark.status != "pending":
            removed.append(mark.id)
        elif mark.kind == "change":
            changes.append(change_view(mark))
        else:
            lines = lines or Lines(state.text)
            changed[mark.id] = mark_view(mark, state.span_of(mark), lines)
    message = {
        "type": "change",
        "revision": state.head.revision,
        "marks": changed,
        "removed": removed,
        "events": [event_view(event) for event in events],
    }
    types = {event.type for event in events}
    if changes:
        message["changes"] = changes
    if with_streams:
        message["streams"] = streams_view(state.streams.values())
    if "document.tracking.updated" in types:
        message["tracking"] = state.tracking
    if "document.title.updated" in types:
        message["title"] = state.head.title
    if types & {"agent.presence", "agent.disconnected"}:
        message["agents"] = agents_view(state.agents.values())
    return message


def agents_view(heard: Iterable[tuple[int, Json]]) -> list[Json]:
    now, shown = now_ms(), []
    for at, presence in heard:
        left = at - now + (_READING_MS if presence["status"] == "reading" else _AGENT_PRESENT_MS)
        if left > 0:
            shown.append(presence | {"secondsLeft": left / 1000})
    return shown
