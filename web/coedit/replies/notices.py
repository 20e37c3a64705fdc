"""The inbox and webhooks."""

from typing import Literal, NotRequired

from typing_extensions import TypedDict

from coedit.replies.common import AuthorKind, Success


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
    stopped: bool


class Webhooks(Success):
    """Oldest first."""

    webhooks: list[Webhook]


class Notice(TypedDict):
    id: int
    type: Literal["mention", "reply", "review"]
    slug: str
    title: str
    eventId: int
    markId: NotRequired[str]
    replyId: NotRequired[str]
    actor: str
    actorKind: AuthorKind
    text: str
    read: bool
    createdAt: str
    halted: NotRequired[Literal[True]]


class Unread(Success):
    """How many of the account's notices are unread."""

    unread: int


class Inbox(Unread):
    """Oldest first. One that is `halted` was passed on by agents too often to be acted on."""

    cursor: int
    notices: list[Notice]
    mailFailing: NotRequired[Failing]


class Taken(Success):
    """It is false if the notice is read or gone, or another runner has one in hand."""

    taken: bool
