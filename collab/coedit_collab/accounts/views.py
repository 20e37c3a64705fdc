"""Accounts, sessions and tokens as replies show them."""

import json
from collections import defaultdict
from collections.abc import Iterable

from coedit_collab.document.views import iso_time
from coedit_collab.records import Credential, Identity, Json, now_ms
from coedit_collab.store.accounts import User, count_credentials, read_identities, read_users
from coedit_collab.store.database import Reader


def public_view(user: User) -> Json:
    account, principal = user
    named = {"handle": account.handle, "name": principal.name}
    return {"accountId": account.id, **named, "kind": principal.kind}


def own_view(user: User) -> Json:
    account = user.account
    return public_view(user) | {
        "email": account.email,
        "admin": bool(account.admin),
        "mail": bool(account.mail),
        "hasPassword": account.password_hash is not None,
    }


def admin_view(user: User, identities: Iterable[Identity] = ()) -> Json:
    account, principal = user
    views = [_identity_view(each) for each in identities]
    invited = account.invited_until and account.invited_until > now_ms()
    return own_view(user) | {
        "disabled": bool(principal.revoked),
        "joined": principal.kind == "agent" or account.signed_in_at is not None,
        "createdAt": iso_time(principal.created_at),
        "signedInAt": iso_time(account.signed_in_at) if account.signed_in_at else None,
        "invitedUntil": iso_time(account.invited_until or 0) if invited else None,
        "rules": json.loads(account.rules),
        "identities": [view for view in views if view["joined"]],
        "waiting": [view for view in views if not view["joined"]],
    }


def _identity_view(identity: Identity) -> Json:
    return {
        "identityId": identity.id,
        "issuer": identity.issuer,
        "subject": identity.subject,
        "email": identity.email,
        "name": identity.name,
        "joined": bool(identity.joined),
        "at": iso_time(identity.at),
    }


def credential_view(credential: Credential) -> Json:
    created = iso_time(credential.created_at)
    return {"id": credential.id, "name": credential.name or "", "createdAt": created}


async def list_accounts(reader: Reader, query: str, for_admin: bool) -> list[Json]:
    """Those whose handle starts with the query come first. Only an admin sees disabled ones."""
    query = query.casefold().removeprefix("@")

    def matches(user: User) -> bool:
        account, principal = user
        texts = (account.handle, principal.name, *((account.email, account.id) * for_admin))
        return any(query in text.casefold() for text in texts if text)

    users = list(filter(matches, await read_users(reader)))
    users.sort(key=lambda user: not user.account.handle.startswith(query))
    if not for_admin:
        return [public_view(user) for user in users if not user.principal.revoked]
    identities = defaultdict(list)
    for identity in await read_identities(reader):
        identities[identity.account].append(identity)
    held = await count_credentials(reader, now_ms())
    return [
        admin_view(user, identities[user.account.id])
        | {"sessions": held.get((user.account.id, "cookie"), 0)}
        | {"tokens": held.get((user.account.id, "token"), 0)}
        for user in users
    ]
