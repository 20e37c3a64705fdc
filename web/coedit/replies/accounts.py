"""Replies about accounts, and about one's own sessions and tokens."""

from typing import NotRequired

from typing_extensions import TypedDict

from coedit.replies.access import DenyRule
from coedit.replies.common import AuthorKind, Success


class SignInOptions(Success):
    accounts: bool
    singleSignOn: bool
    mail: bool


class KnownAccount(TypedDict):
    accountId: str
    handle: str
    name: str
    kind: AuthorKind


class Me(Success, KnownAccount):
    email: str | None
    admin: bool
    mail: bool
    hasPassword: bool


class Invitee(Success, KnownAccount):
    pass


class SingleSignOn(TypedDict):
    identityId: str
    issuer: str
    subject: str
    email: str
    name: str | None
    joined: bool
    at: str


class _ForAdmins(TypedDict, total=False):
    email: str | None
    admin: bool
    mail: bool
    hasPassword: bool
    disabled: bool
    joined: bool
    createdAt: str
    signedInAt: str | None
    invitedUntil: str | None
    rules: list[DenyRule]
    identities: list[SingleSignOn]
    waiting: list[SingleSignOn]


class ListedAccount(KnownAccount, _ForAdmins):
    """Only an admin gets the optional fields."""

    sessions: NotRequired[int]
    tokens: NotRequired[int]


class Accounts(Success):
    accounts: list[ListedAccount]


class ManagedAccount(Success, KnownAccount, _ForAdmins):
    pass


class InvitedAccount(ManagedAccount):
    """A person's has `code` and `inviteUrl`, and an agent's has `token`."""

    code: NotRequired[str]
    inviteUrl: NotRequired[str]
    token: NotRequired[str]


class OwnToken(TypedDict):
    id: str
    name: str
    createdAt: str


class OwnTokens(Success):
    tokens: list[OwnToken]


class MadeToken(Success, OwnToken):
    token: str


class OwnSession(OwnToken):
    expiresAt: str
    current: bool


class OwnSessions(Success):
    sessions: list[OwnSession]
