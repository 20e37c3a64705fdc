"""The inbox and webhooks."""

from typing import Literal, NotRequired

from typing_extensions import TypedDict

from coedit.replies.common import Success


class ChangedWebhook(Success):
    """A write to the webhooks of a document, or of a space, which has no `revision`."""

    id: str
    updatedAt: str
    revision: NotRequired[int]


class MadeWebhook(ChangedWebhook):
    """A new webhook, with the secret that signs what it is sent."""

    secret: str


class Failing(TypedDict):
    since: str
    error: str


class Webhook(TypedDict):
    id: str
    url: str
    types: list[str]
    format: Literal["standard", "slack"]
    createdAt: str
    waiting: int
    failing: Failing | None


class Webhooks(Success):
    """Oldest first."""

    webhooks: list[Webhook]
