"""Marks and events as clients see them, over HTTP and sockets alike."""

from base64 import b64encode
from collections.abc import Iterable
from datetime import UTC, datetime

from coedit_collab.records import Event, Json, now_ms
from coedit_collab.state import DocumentState, unhurried
from coedit_engine.marks import Mark
from coedit_engine.spans import Span

_AGENT_PRESENT_MS = 5 * 60 * 1000


def iso_time(ms: int) -> str:
    return f"{datetime.fromtimestamp(ms // 1000, UTC).isoformat()[:19]}.{ms % 1000:03d}Z"


def mark_view(mark: Mark, span: Span | None, text: str) -> Json:
    current = text[span.start : span.end] if span else ""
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
        "orphaned": mark.orphaned(current),
        "outdated": mark.outdated(current),
        "anchor": mark.anchor
        and {
            "start": b64encode(mark.anchor[0]).decode(),
            "end": b64encode(mark.anchor[1]).decode(),
        },
    }
    if span:
        view["startRel"], view["endRel"] = f"char:{span.start}", f"char:{span.end}"
    if mark.kind == "comment":
        view |= {"threadId": mark.id, "resolved": mark.resolved, "thread": replies}
    else:
        view["status"] = mark.status
        if mark.kind != "delete":
            view["content"] = mark.content
    return view


async def marks_view(state: DocumentState) -> Json:
    placed = unhurried(await state.placed_marks())
    return {mark.id: mark_view(mark, span, state.text) async for mark, span in placed}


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


async def document_message(state: DocumentState) -> Json:
    """What an editor gets when it subscribes."""
    return {
        "type": "document",
        "title": state.head.title,
        "shareState": state.head.share_state,
        "revision": state.head.revision,
        "marks": await marks_view(state),
        "agents": _agents_view(state),
    }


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
    if "agent.presence" in types:
        message["agents"] = _agents_view(state)
    return message


def _agents_view(state: DocumentState) -> list[Json]:
    since = now_ms() - _AGENT_PRESENT_MS
    return [presence for at, presence in state.agents.values() if at > since]
