"""An account's notices."""

import asyncio
from typing import Annotated

from pydantic import Field

from coedit.api.accounts.asking import me
from coedit.api.events import LONGEST_WAIT_SECONDS, Cursor, while_connected
from coedit.http.bodies import Body, Name
from coedit.http.endpoint import Call, Routes
from coedit.replies import notices as replies
from coedit_collab.notices.inbox import Inbox, Wanted
from coedit_collab.records import Json
from coedit_engine.errors import InvalidRequest

routes = Routes()
_PAGE = 500


class Looking(Body):
    after: Cursor = Field(0, description="The last `cursor`.")
    limit: int = Field(100, ge=1, description=f"More than {_PAGE} counts as {_PAGE}.")
    unread: bool = Field(False, description="Leaves out those that are read.")
    last: int | None = Field(None, ge=1, description="In place of `limit`: so many of the newest.")
    wait: float = Field(
        0,
        ge=0,
        allow_inf_nan=False,
        description=f"Seconds to wait for a notice. It waits {LONGEST_WAIT_SECONDS} at most.",
    )


class Reading(Body):
    ids: Annotated[list[Cursor], Field(max_length=_PAGE)] | None = None
    up_to: Cursor | None = Field(None, description="An id or a cursor: all up to it.")


class Taking(Body):
    id: Cursor = Field(description="Of an unread notice.")
    runner: Name = Field(description="Tells this program from others with the same account.")
    seconds: float = Field(15, ge=0, le=3600, description="How long it is held. 0 gives it back.")


async def _inbox(call: Call) -> Inbox:
    return Inbox(call.hub, (await me(call)).user.account.id)


@routes.add("GET", "/me/inbox", query=Looking, reply=replies.Inbox)
async def inbox(call: Call) -> Json:
    """Mentions, replies and requests for review, in documents that it can read now."""
    own, query = await _inbox(call), call.query(Looking)
    wanted = Wanted(
        query.after, min(query.last or query.limit, _PAGE), query.unread, bool(query.last)
    )
    looking = _look(call, own, wanted, min(query.wait, LONGEST_WAIT_SECONDS))
    found = await (while_connected(call.request.receive, looking) if query.wait else looking)
    return found or {"cursor": query.after, "unread": 0, "notices": []}  # the caller has hung up


async def _look(call: Call, own: Inbox, wanted: Wanted, seconds: float) -> Json:
    clock = asyncio.get_running_loop().time
    deadline = clock() + seconds
    while True:
        found = await own.look(wanted)
        await me(call)  # what was read may be newer than the end of this session
        if found["notices"] or call.hub.draining or clock() >= deadline:
            return found
        wanted = wanted._replace(after=min(wanted.after, found["cursor"]))
        await own.wait(deadline - clock())


@routes.add("POST", "/me/inbox/read", body=Reading, reply=replies.Unread)
async def read(call: Call) -> Json:
    """Marks notices as read. Those are not mailed, and `coedit agent` does not answer them."""
    own, body = await _inbox(call), await call.body(Reading)
    if body.ids is None and body.up_to is None:
        raise InvalidRequest("Say which notices, with `ids` or `upTo`.", field="ids")
    return {"unread": await own.mark_read(body.ids or (), body.up_to or 0)}


@routes.add("POST", "/me/inbox/take", body=Taking, reply=replies.Taken)
async def take(call: Call) -> Json:
    """Takes a request in hand, so that of several programs one answers it. Repeat it to hold on."""
    own, body = await _inbox(call), await call.body(Taking)
    return {"taken": await own.take(body.id, body.runner, body.seconds)}
