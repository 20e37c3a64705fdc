"""Sends each webhook its events in order, for as long as its maker is an owner."""

import time
from typing import NamedTuple

from coedit_collab.actions.events import is_wanted
from coedit_collab.document.views import event_view
from coedit_collab.notices.dispatch import Attempt, Channel, Undelivered, next_try
from coedit_collab.notices.posting import Line, Poster
from coedit_collab.notices.webhooks import CHANNEL, OWNERLESS, is_stopped, signing_key
from coedit_collab.notices.wording import slack_text
from coedit_collab.observe.listeners import Committed
from coedit_collab.records import Json, Webhook, now_ms, to_json
from coedit_collab.rooms.hub import Hub
from coedit_collab.spaces.events import ALWAYS_SHOWN, fed_view, may_see
from coedit_collab.spaces.writing import locate
from coedit_collab.store import webhooks as store
from coedit_collab.store.changes import Change
from coedit_collab.store.feeds import Fed, number_feed, read_feed
from coedit_collab.store.queries import read_events, read_head

_PAGE = 200
_TURN_SECONDS = 1  # the cursor is stored after each turn, so a crash repeats no more than this
# These answers may be about one event, which must not keep back all that follow it.
_ABOUT_THE_EVENT = (400, 413, 422, 500)
_TRIES_IN_PLACE = 15  # which take most of a minute
_MOST_ASIDE = 100
_LAST_WORDS_MS = 24 * 3600 * 1000  # for which a deleted document's webhook is tried


class Relay(Channel):
    name = CHANNEL

    def __init__(self, hub: Hub, poster: Poster, base_url: str | None) -> None:
        self.hub, self.base_url = hub, base_url
        self._poster = poster
        self._followed: set[str] = set()

    def is_concerned(self, batch: Committed) -> bool:
        return batch.slug in self._followed or batch.fed in self._followed

    def follow(self, slug: str) -> None:
        self._followed.add(slug)

    async def waiting(self) -> dict[str, int]:
        hooks = await store.read_progress(self.hub.database)
        self._followed.update(hook.slug for hook in hooks)
        due = {hook.id: 0 if hook.is_behind else hook.aside_at for hook in hooks}
        return {key: at for key, at in due.items() if at is not None}

    async def deliver(self, key: str, attempt: Attempt) -> None:
        if hook := await store.find_webhook(self.hub.database, key):
            attempt.slug = hook.slug
            async with self._poster.line_to(hook.url) as line:
                await _Turn(self, hook, line, attempt).run()


class _Standing(NamedTuple):
    last: int  # of its events
    is_gone: bool


class _Turn:
    def __init__(self, relay: Relay, hook: Webhook, line: Line, attempt: Attempt) -> None:
        self._hub, self._base_url = relay.hub, relay.base_url
        self._hook, self._line, self._attempt = hook, line, attempt
        self._deadline = time.monotonic() + _TURN_SECONDS

    async def run(self) -> None:
        before, (last, is_gone) = self._hook, await self._standing()
        since = self._attempt.delivery.failing_since or now_ms()
        if is_gone and (before.sent >= last or now_ms() - since > _LAST_WORDS_MS):
            return await self._store(store.drop_webhook(before.id))
        try:
            await self._send_new(last)
            if self._hook.aside_at is not None and self._hook.aside_at <= now_ms():
                await self._send_aside()
        finally:
            if self._hook != before:
                await self._store(store.save_progress(self._hook))

    async def _standing(self) -> _Standing:
        hub, slug = self._hub, self._hook.slug
        if not self._hook.of_space:
            head = await read_head(hub.database, slug)
            return _Standing(head.last_event, head.share_state == "DELETED")
        if (await locate(hub, slug))[0].deleted:
            return _Standing(0, True)
        return _Standing(await number_feed(hub.database, slug, hub.config.lease_seconds), False)

    async def _read(self, after: int, limit: int) -> list[Fed]:
        database, slug = self._hub.database, self._hook.slug
        if self._hook.of_space:
            return await read_feed(database, slug, after, limit)
        events = await read_events(database, slug, after, limit)
        return [Fed(event.id, event, slug, None, None) for event in events]

    async def _send_new(self, last: int) -> None:
        page, types = await self._read(self._hook.sent, _PAGE), self._hook.types.split()
        for fed in page:
            if is_wanted(types, fed.event.type):
                try:
                    await self._send(fed)
                except Undelivered as error:
                    self._set_aside(fed, error)
            self._hook = self._hook._replace(sent=fed.id)
            if time.monotonic() > self._deadline:
                return
        if len(page) < _PAGE:  # the rest have been erased
            self._hook = self._hook._replace(sent=max(self._hook.sent, last))

    def _set_aside(self, fed: Fed, error: Undelivered) -> None:
        hook, delivery = self._hook, self._attempt.delivery
        is_stuck = error.status in _ABOUT_THE_EVENT and delivery.failures + 1 >= _TRIES_IN_PLACE
        if not is_stuck or len(hook.aside) >= _MOST_ASIDE:
            raise error
        entry = (fed.id, delivery.failing_since or now_ms(), error.status or 0)
        self._hook = hook._replace(
            aside=[*hook.aside, entry], aside_at=hook.aside_at or next_try(entry[1])
        )
        self._attempt.delivery = delivery._replace(failures=0)

    async def _send_aside(self) -> None:
        """One at a time. One that is refused again goes to the back, and all of them wait."""
        (first, *rest), due_at = self._hook.aside, self._hook.aside_at
        try:
            for fed in await self._read(first[0] - 1, 1):
                if fed.id == first[0]:
                    await self._send(fed)
        except Undelivered:
            rest, due_at = [*rest, first], next_try(first[1])
        self._hook = self._hook._replace(aside=rest, aside_at=due_at if rest else None)

    async def _send(self, fed: Fed) -> None:
        hook = self._hook
        event = await (self._of_space(fed) if hook.of_space else self._of_document(fed))
        if event is None or not await store.find_webhook(self._hub.database, hook.id):
            return
        page = f"d/{event['slug']}" if event["slug"] else f"s/{hook.slug}"
        event |= {
            "timestamp": event["createdAt"],
            "url": self._base_url and f"{self._base_url}/{page}",
        }
        del event["ackedAt"], event["ackedBy"]
        body = to_json({"text": slack_text(event)} if hook.format == "slack" else event)
        key = signing_key(self._hub.signing_key, hook.id)
        await self._line.post(key, f"msg_{hook.id}_{fed.id}", body.encode())
        self._attempt.succeeded()

    # Access is checked after the event was read, so nothing made since a removal is sent.

    async def _of_document(self, fed: Fed) -> Json | None:
        await self._require_owner()
        async with self._hub.room(self._hook.slug).reading() as state:
            head = state.head
            is_trashed = bool(state.place and (state.place.entry.trash or state.place.entry.erased))
        if fed.event.type in ALWAYS_SHOWN or (head.share_state != "REVOKED" and not is_trashed):
            return event_view(fed.event) | {"slug": head.slug, "title": head.title}
        return None

    async def _require_owner(self) -> None:
        if await is_stopped(self._hub, self._hook):
            raise Undelivered(OWNERLESS)

    async def _of_space(self, fed: Fed) -> Json | None:
        await self._require_owner()
        if not may_see("owner", fed):
            return None
        space, _ = await locate(self._hub, self._hook.slug)
        title = fed.path or space.name
        if fed.slug:
            title = (await read_head(self._hub.database, fed.slug)).title
        return fed_view(fed) | {"spaceId": space.id, "title": title}

    async def _store(self, change: Change) -> None:
        await self._hub.database.execute([change], self._hub.config.lease_seconds)
