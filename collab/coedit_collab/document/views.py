"""Marks and events as clients see them, over HTTP and sockets alike."""

from base64 import b64encode
from collections.abc import Iterable
from datetime import UTC, datetime

from coedit_collab.document.committed import Listed, View
from coedit_collab.document.encoded import Encoded, encode
from coedit_collab.document.state import DocumentState
from coedit_collab.pacing import breathe, unhurried
from coedit_collab.records import Event, Json, now_ms
from coedit_engine.marks import Mark
from coedit_engine.text.spans import Span

_AGENT_PRESENT_MS = 5 * 60 * 1000


def iso_time(ms: int) -> str:
    return f"{datetime.fromtimestamp(ms // 1000, UTC).isoformat()[:19]}.{ms % 1000:03d}Z"


def mark_view(mark: Mark, span: Span | None, text: str) -> Json:
    return _fixed_view(mark) | _placed_view(mark, span, text)


def _fixed_view(mark: Mark) -> Json:
    replies = [
        {"by": by.by, "authorKind": by.kind, "text": reply, "at": iso_time(at)}
        for by, reply, at in mark.replies
    ]
    view: Json = {
        "id": mark.id,
        "kind": mark.kind,
        "by": mark.author.by,
        "authorKind": mark.author.kind,
        "link": mark.author.link,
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
    if mark.kind == "comment":
        view |= {"threadId": mark.id, "resolved": mark.resolved, "thread": replies}
    else:
        view["status"] = mark.status
        if mark.kind != "delete":
            view["content"] = mark.content
        if mark.adds_once:
            view["adds"] = dict(zip(("before", "after"), mark.additions, strict=True))
    return view


def _placed_view(mark: Mark, span: Span | None, text: str) -> Json:
    view: Json = {"orphaned": mark.orphaned(span), "outdated": mark.outdated(text, span)}
    if span:
        view["startRel"], view["endRel"] = f"char:{span.start}", f"char:{span.end}"
    return view


async def list_marks(view: View) -> Encoded:
    """An object of all the marks by id. Give it to `View.build`."""
    earlier, revision = view.shared.listed, view.head.text_revision
    listed: dict[str, Listed] = {}
    pieces: list[bytes] = []
    async for mark in unhurried(view.marks):
        entry = earlier.get(mark.id)
        if entry is None or entry.mark is not mark:
            entry = Listed(mark, encode({mark.id: _fixed_view(mark)})[1:-2] + b",")
            await breathe(len(entry.fixed))
        if entry.text_revision != revision:
            entry.placed = encode(_placed_view(mark, view.span_of(mark), view.text))[1:]
            entry.text_revision = revision
        listed[mark.id] = entry
        pieces += (b",", entry.fixed, entry.placed)
    view.shared.listed = listed
    return Encoded.joining([b"{", *pieces[1:], b"}"])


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
    return b"".join(Encoded.object(message).parts)


async def change_message(state: DocumentState, marks: Iterable[Mark], events: list[Event]) -> Json:
    """What it gets after each commit with marks or events."""
    changed, removed = {}, []
    async for mark in unhurried(marks):
        if mark.status == "pending":
            changed[mark.id] = mark_view(mark, state.span_of(mark), state.text)
        else:
            removed.append(mark.id)
    message = {
        "type": "change",
        "revision": state.head.revision,
        "marks": changed,
        "removed": removed,
        "events": [event_view(event) for event in events],
    }
    types = {event.type for event in events}
    if "document.title.updated" in types:
        message["title"] = state.head.title
    if types & {"agent.presence", "agent.disconnected"}:
        message["agents"] = agents_view(state.agents.values())
    return message


def agents_view(heard: Iterable[tuple[int, Json]]) -> list[Json]:
    since = now_ms() - _AGENT_PRESENT_MS
    return [presence for at, presence in heard if at > since]
