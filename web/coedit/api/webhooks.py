"""The webhooks of a document or a space."""

from functools import partial
from typing import Annotated

from pydantic import Field

from coedit.api.delivery import notices_of
from coedit.http.bodies import Body
from coedit.http.endpoint import Call, Routes
from coedit.replies import notices as replies
from coedit_collab.actions.events import check_types
from coedit_collab.notices import webhooks
from coedit_collab.records import ENTRY_EVENT_TYPES, EVENT_TYPES, Json, WebhookFormat
from coedit_collab.spaces.events import event_cursor
from coedit_engine.ops import Text

routes = Routes()


class NewWebhook(Body):
    url: Annotated[Text, Field(max_length=2000, description="Where each event is posted.")]
    types: list[Annotated[Text, Field(max_length=100)]] | None = Field(
        None, max_length=100, description="Event types or their start. Without it, all."
    )
    format: WebhookFormat = Field("standard", description="`slack` sends `{text}`.")


@routes.add("POST", "/webhooks", "owner", "webhook.create", NewWebhook, reply=replies.MadeWebhook)
@routes.add_to_space(
    "POST", "/webhooks", "owner", "webhook.create", NewWebhook, reply=replies.MadeWebhook
)
async def add_webhook(call: Call) -> Json:
    """Posts each later event to an address, signed. Its secret is shown only here."""
    new, notices = await call.body(NewWebhook), notices_of(call.runtime)
    await _admit(call)  # a stranger must not make the server look up names
    types = new.types or []
    check_types(types, EVENT_TYPES | ENTRY_EVENT_TYPES if call.space_id else EVENT_TYPES)
    await notices.poster.check(new.url)
    notices.relay.follow(call.slug or call.space_id)
    step = partial(webhooks.add, url=new.url, types=types, format=new.format)
    if call.space_id:
        after = await event_cursor(call.hub, call.space_id)
        made = await call.write_space(partial(step, after=after))
    else:
        made = await call.write(step)
    return made | {"secret": webhooks.secret_of(call.hub.signing_key, made["id"])}


@routes.add("GET", "/webhooks", "owner", reply=replies.Webhooks)
@routes.add_to_space("GET", "/webhooks", "owner", reply=replies.Webhooks)
async def list_webhooks(call: Call) -> Json:
    """Each with the number of events that wait for it, and why if it is failing."""
    await _admit(call)
    listed = await webhooks.listed(call.hub, call.slug or call.space_id)
    await _admit(call)  # what was read may be newer than the link's access
    return {"webhooks": listed}


@routes.add(
    "DELETE", "/webhooks/{webhookId}", "owner", "webhook.delete", reply=replies.ChangedWebhook
)
@routes.add_to_space(
    "DELETE", "/webhooks/{webhookId}", "owner", "webhook.delete", reply=replies.ChangedWebhook
)
async def delete_webhook(call: Call) -> Json:
    """Ends it. What waited for it is not sent."""
    step = partial(webhooks.remove, webhook=call.request.path_params["webhookId"])
    removed = await (call.write_space(step) if call.space_id else call.write(step))
    notices_of(call.runtime).dispatcher.wake()
    return removed


async def _admit(call: Call) -> None:
    await (call.space() if call.space_id else call.admit())
