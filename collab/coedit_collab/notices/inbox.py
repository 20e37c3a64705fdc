"""An account's notices. Reading them loads no room."""

import asyncio
from collections.abc import Collection, Sequence
from contextlib import suppress
from typing import NamedTuple

from coedit_collab.actions.notifying import MOST_HOPS
from coedit_collab.document.views import iso_time
from coedit_collab.records import Json, now_ms
from coedit_collab.rooms.hub import Hub
from coedit_collab.store import notices as store
from coedit_collab.store.changes import Change
from coedit_collab.store.database import Busy
from coedit_collab.store.deliveries import find_delivery
from coedit_engine.errors import LiveAuthorityUnavailable, OutcomeUnknown, StoreUnavailable

MAIL = "mail"
_LOOK_SECONDS = 2  # with replicas, in case word of a notice was lost


class Wanted(NamedTuple):
    after: int
    limit: int
    unread: bool = False
    newest: bool = False


class Inbox:
    def __init__(self, hub: Hub, account: str) -> None:
        self._hub, self._account = hub, account
        self._gate = hub.places.gate(account)
        self._changed = self._gate.changed

    async def look(self, wanted: Wanted) -> Json:
        database, self._changed = self._hub.database, self._gate.changed
        last = await self._number()
        # A cursor from the future would hide every notice until the ids reached it.
        ids = range(min(wanted.after, last) + 1, last + 1)
        found, unread = await store.read_notices(database, self._account, ids, *wanted[1:])
        is_cut = len(found) == wanted.limit and not wanted.newest
        reply: Json = {
            "cursor": found[-1].notice.id if is_cut else last,
            "notices": [_view(each) for each in found],
            "unread": unread,
        }
        mail = await find_delivery(database, f"{MAIL}:{self._account}")
        if mail and mail.failing_since:
            reply["mailFailing"] = {"since": iso_time(mail.failing_since), "error": mail.error}
        return reply

    async def wait(self, seconds: float) -> None:
        """Until there may be more than at the last look."""
        seconds = min(seconds, _LOOK_SECONDS) if self._hub.database.shared else seconds
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                await self._changed.wait()

    async def mark_read(self, ids: Collection[int], up_to: int) -> int:
        """Returns how many are still unread."""
        await self._store(store.mark_read(self._account, ids, up_to))
        return (await store.read_notices(self._hub.database, self._account, range(0), 1))[1]

    async def take(self, notice: int, runner: str, seconds: float) -> bool:
        now = now_ms()
        await self._store(
            [store.take(self._account, notice, runner, now, now + int(seconds * 1e3))]
        )
        return await store.has_in_hand(self._hub.database, self._account, notice, runner)

    async def _number(self) -> int:
        """While the store takes no writes, those that have their ids can still be read."""
        database = self._hub.database
        with suppress(Busy, StoreUnavailable, OutcomeUnknown):
            seconds = self._hub.config.lease_seconds
            return await store.number_notices(database, self._account, seconds)
        return (await store.read_inbox_head(database, self._account))[0]

    async def _store(self, changes: Sequence[Change]) -> None:
        try:
            await self._hub.database.execute(changes, self._hub.config.lease_seconds)
        except Busy:
            raise LiveAuthorityUnavailable(self._hub.database.lock_holder) from None


def _view(shown: store.Shown) -> Json:
    notice = shown.notice
    view = {
        "id": notice.id,
        "type": notice.type,
        "slug": notice.slug,
        "title": shown.title,
        "eventId": notice.event,
        "actor": notice.actor,
        "actorKind": notice.actor_kind,
        "text": notice.text,
        "read": bool(notice.seen),
        "createdAt": iso_time(notice.at),
    }
    optional = {"markId": notice.mark, "replyId": notice.reply, "halted": notice.hops > MOST_HOPS}
    return view | {name: value for name, value in optional.items() if value}
