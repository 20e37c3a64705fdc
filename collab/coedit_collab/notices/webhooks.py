"""What an owner does with the webhooks of a document or a space."""

import hmac
from base64 import b64encode
from collections.abc import Sequence

from coedit_collab.actions.events import is_wanted
from coedit_collab.actions.sharing import refuse_pass
from coedit_collab.auth.credentials import new_id
from coedit_collab.document.views import iso_time
from coedit_collab.records import Delivery, Json, Webhook, WebhookFormat, now_ms
from coedit_collab.rooms.hub import Hub
from coedit_collab.rooms.mutation import Turn
from coedit_collab.spaces.writing import SpaceTurn
from coedit_collab.store import webhooks as store
from coedit_collab.store.changes import Commit
from coedit_collab.store.database import Reader
from coedit_collab.store.deliveries import find_delivery
from coedit_engine.errors import NotFound, TooLarge

CHANNEL = "webhook"
OWNERLESS = "Whoever made it is no longer an owner. Delete it, and make it again."
_MAX_WEBHOOKS = 20


def signing_key(server_key: str, webhook: str) -> bytes:
    """Derived, so that a retried request gets it again although no receipt holds it."""
    return hmac.digest(server_key.encode(), f"webhook\n{webhook}".encode(), "sha256")


def secret_of(server_key: str, webhook: str) -> str:
    return f"whsec_{b64encode(signing_key(server_key, webhook)).decode()}"


async def add(
    turn: Turn | SpaceTurn, url: str, types: Sequence[str], format: WebhookFormat, after: int = 0
) -> Json:
    """A space's starts `after` that event. The result lacks the address, which may be a secret."""
    reader, commit = _store_of(turn)
    refuse_pass(turn.link, "make webhooks")
    if len(await store.read_webhooks(reader, commit.slug)) >= _MAX_WEBHOOKS:
        raise TooLarge("The number of webhooks", "max_webhooks", _MAX_WEBHOOKS)
    hook = Webhook(
        id=new_id(),
        slug=commit.slug,
        of_space=int(isinstance(turn, SpaceTurn)),
        url=url,
        types=" ".join(dict.fromkeys(types)),
        format=format,
        made_by=turn.link.id,
        created_at=now_ms(),
        sent=after if isinstance(turn, SpaceTurn) else turn.state.head.last_event,
    )
    commit.changes.append(store.add_webhook(hook))
    turn.targets.append(hook.id)
    return {"id": hook.id}


async def remove(turn: Turn | SpaceTurn, webhook: str) -> Json:
    reader, commit = _store_of(turn)
    if all(hook.id != webhook for hook in await store.read_webhooks(reader, commit.slug)):
        raise NotFound("There is no such webhook here. `GET webhooks` lists them.")
    commit.changes.append(store.drop_webhook(webhook))
    turn.targets.append(webhook)
    return {"id": webhook}


def _store_of(turn: Turn | SpaceTurn) -> tuple[Reader, Commit]:
    if isinstance(turn, SpaceTurn):
        return turn.hub.database, turn.commit
    return turn.batch.reader, turn.batch.commit


async def is_stopped(hub: Hub, hook: Webhook) -> bool:
    """Whether its maker is no longer an owner."""
    if not hook.of_space:
        async with hub.room(hook.slug).reading() as state:
            head, maker = state.head, state.link_by_id(hook.made_by)
        if maker:
            return bool(maker.revoked) or maker.role != "owner"
        if head.share_state == "DELETED":
            return False
    return not await store.is_owner(hub.database, hook.slug, hook.made_by)


async def listed(hub: Hub, slug: str) -> list[Json]:
    return [await _view(hub, hook) for hook in await store.read_webhooks(hub.database, slug)]


async def _view(hub: Hub, hook: Webhook) -> Json:
    reader, stopped = hub.database, await is_stopped(hub, hook)
    delivery = await find_delivery(reader, f"{CHANNEL}:{hook.id}")
    if delivery and delivery.error == OWNERLESS and not stopped:  # its next try is still to come
        delivery = None
    types, unsent = hook.types.split(), await store.count_unsent(reader, hook)
    waiting = sum(count for kind, count in unsent.items() if is_wanted(types, kind))
    return {
        "id": hook.id,
        "url": hook.url,
        "types": types,
        "format": hook.format,
        "createdAt": iso_time(hook.created_at),
        "waiting": waiting + len(hook.aside),
        "failing": _failing(hook, delivery),
        "stopped": stopped,
    }


def _failing(hook: Webhook, delivery: Delivery | None) -> Json | None:
    if delivery and delivery.failing_since:
        return {"since": iso_time(delivery.failing_since), "error": delivery.error}
    if hook.aside:
        event, since, status = min(hook.aside)
        error = f"It answered {status} to event {event}. Later events go ahead of that one."
        return {"since": iso_time(since), "error": error}
    return None
