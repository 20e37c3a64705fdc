"""Events by poll, long poll and stream; and presence, which is one of them."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Annotated, TypeVar

from pydantic import Field
from starlette.responses import Response
from starlette.types import Receive, Scope, Send

from coedit.http.bodies import Body, Name, Title, validate
from coedit.http.endpoint import Call, Routes
from coedit.http.replies import refusal_body
from coedit.replies.events import Acknowledged, Announced, Events
from coedit_collab.actions.events import PAGE, Listener, acknowledge
from coedit_collab.actions.presence import announce
from coedit_collab.document.views import event_view
from coedit_collab.records import Json, to_json
from coedit_engine.errors import Refusal
from coedit_engine.ops import Text

routes = Routes()
T = TypeVar("T")
Cursor = Annotated[int, Field(ge=0, lt=2**62)]
LONGEST_WAIT_SECONDS = 120
_HEARTBEAT_SECONDS = 15  # proxies close a connection that stays silent


class Filter(Body):
    types: str = Field(
        "", max_length=500, description="Such as `comment,review.finished`: types or their start."
    )
    others: bool = Field(False, description="Leaves out the caller's own events.")
    by: Name | None = Field(None, description="For `others`: the name the caller writes under.")

    def listener(self, call: Call, after: int | None) -> Listener:
        call.claim = self.by or call.claim
        types = self.types.replace(",", " ").split()
        return Listener(call.hub, call.slug, call.caller, after, types, self.others)


class Pending(Filter):
    after: Cursor = Field(0, description="The last `cursor`, or `eventCursor` from the state.")
    limit: int = Field(100, ge=1, description=f"More than {PAGE} counts as {PAGE}.")
    wait: float = Field(
        0,
        ge=0,
        allow_inf_nan=False,
        description=f"Seconds to wait for an event. It waits {LONGEST_WAIT_SECONDS} at most.",
    )

    async def poll(self, call: Call, take: Callable[[int, float], Awaitable[list[T]]]) -> list[T]:
        taking = take(min(self.limit, PAGE), min(self.wait, LONGEST_WAIT_SECONDS))
        return await (while_connected(call.request.receive, taking) if self.wait else taking) or []


@routes.add("GET", "/events/pending", "viewer", query=Pending, reply=Events)
async def pending(call: Call) -> Json:
    """The events after a cursor. With `wait`, it answers as soon as there is one."""
    query = call.query(Pending)
    listener = query.listener(call, query.after)
    events = await query.poll(call, listener.take)
    reply = {"cursor": listener.cursor, "events": [event_view(event) for event in events]}
    return reply | ({"leftOut": listener.left_out} if listener.left_out else {})


class Stream(Filter):
    after: Cursor | None = Field(
        None, description="`Last-Event-ID` outranks it. With neither, the stream starts now."
    )


class _Resumption(Body):
    last_event_id: Cursor = Field(alias="Last-Event-ID")


@routes.add("GET", "/events/stream", "viewer", query=Stream, reply="text/event-stream")
async def stream(call: Call) -> Response:
    """Server-sent events, each named by its type. If access is lost, the last is `refused`."""
    query = call.query(Stream)
    after = query.after
    if last_seen := call.request.headers.get("last-event-id"):
        after = validate(_Resumption, {"Last-Event-ID": last_seen}, strict=False).last_event_id
    async with call.reading() as reading:
        after = reading.state.head.last_event if after is None else after
    return _EventStream(call, query.listener(call, after))


class _EventStream(Response):
    def __init__(self, call: Call, listener: Listener) -> None:
        self._hub, self._listener = call.hub, listener

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        headers = [(b"content-type", b"text/event-stream"), (b"x-accel-buffering", b"no")]
        await send({"type": "http.response.start", "status": 200, "headers": headers})
        if scope["method"] != "HEAD":
            await while_connected(receive, self._relay(send))
        await send({"type": "http.response.body"})

    async def _relay(self, send: Send) -> None:
        async def write(text: str) -> None:
            await send({"type": "http.response.body", "body": text.encode(), "more_body": True})

        # A client that reconnects before its first event must still know where it was.
        await write(f"retry: 1000\nid: {self._listener.cursor}\n\n")
        try:
            while not self._hub.draining:
                events = await self._listener.take(PAGE, _HEARTBEAT_SECONDS)
                frames = (f"id: {e.id}\n{_frame(e.type, event_view(e))}" for e in events)
                await write("".join(frames) or ":\n\n")
        except Refusal as refusal:
            await write(_frame("refused", refusal_body(refusal)))


def _frame(name: str, data: Json) -> str:
    return f"event: {name}\ndata: {to_json(data)}\n\n"


async def while_connected(receive: Receive, work: Awaitable[T]) -> T | None:
    """Gives up when the client hangs up, so that it does not keep its room loaded."""

    async def hang_up() -> None:
        while (await receive())["type"] != "http.disconnect":
            pass

    working, watching = asyncio.ensure_future(work), asyncio.create_task(hang_up())
    try:
        await asyncio.wait([working, watching], return_when=asyncio.FIRST_COMPLETED)
        return working.result() if working.done() else None
    finally:
        working.cancel()
        watching.cancel()


class Acknowledgement(Body):
    up_to_id: Cursor
    by: Name | None = None


@routes.add("POST", "/events/ack", "commenter", "events.ack", Acknowledgement, reply=Acknowledged)
async def ack(call: Call) -> Json:
    """Marks events as handled, for all who read them. They are still listed."""
    return await call.write(partial(acknowledge, up_to=(await call.body(Acknowledgement)).up_to_id))


class Presence(Body):
    status: Title = Field("active", description="A few words, such as `reading`.")
    summary: Annotated[Text, Field(max_length=2000)] | None = None
    details: Annotated[Text, Field(max_length=2000)] | None = Field(
        None, description="Another name for `summary`."
    )
    name: Name | None = None
    agent_id: Name | None = Field(None, description="Or send `by`, or the header `X-Agent-Id`.")
    by: Name | None = None


@routes.add("POST", "/presence", "commenter", "presence", Presence, reply=Announced)
async def presence(call: Call) -> Json:
    """Shows an agent and what it is doing to the people in the editor, for five minutes.

    The status `reading` lasts for 30 seconds.
    """
    body = await call.body(Presence)
    identity = body.agent_id or call.claim
    details = body.summary or body.details or ""
    step = partial(announce, identity=identity, name=body.name, status=body.status, details=details)
    return {"slug": call.slug} | await call.write(step)
