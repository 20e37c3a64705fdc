"""Tokens and sessions. Tokens are stored as hashes; sessions are signed and not stored."""

import hmac
import json
import secrets
from base64 import urlsafe_b64decode, urlsafe_b64encode
from hashlib import sha256
from typing import Literal, NamedTuple

from coedit_collab.records import Credential, CredentialKind, Role, now_ms, to_json

_SESSION_PREFIX = "s."
# A link's token has no prefix, so it is never looked for among the credentials.
ACCOUNT_PREFIX, PASS_PREFIX = "acct_", "pass_"


class Session(NamedTuple):
    slug: str
    link: str
    run: str
    epoch: int
    expires_at: int
    name: str | None
    role: Role = "viewer"  # its link's, when it was made
    principal_epoch: int = 0
    lay_in: Literal["tree", "trash", "nowhere"] = "tree"  # or its space's trash, when it was made
    credential: str | None = None  # its id, if an account or a host's user asked for it


def new_id() -> str:
    return secrets.token_hex(8)


def hash_token(token: str) -> str:
    return sha256(token.encode(errors="replace")).hexdigest()


def is_credential(token: str | None) -> bool:
    """Whether it has the form of an account's token or of a pass."""
    return token is not None and token.startswith((ACCOUNT_PREFIX, PASS_PREFIX))


def derive_token(secret: str, link_id: str) -> str:
    """Lets a retried request get the same token again, although no record holds it."""
    return hmac.digest(secret.encode(errors="replace"), link_id.encode(), "sha256")[:20].hex()


def new_credential(
    principal: str, kind: CredentialKind, name: str | None, expires_at: int | None = None
) -> tuple[str, Credential]:
    """With its token, which no record holds."""
    token = (PASS_PREFIX if kind == "pass" else ACCOUNT_PREFIX) + secrets.token_hex(20)
    made = Credential(hash_token(token), new_id(), principal, kind, name, now_ms(), expires_at)
    return token, made


def sign_session(key: str, session: Session) -> str:
    body = urlsafe_b64encode(to_json(session).encode()).decode().rstrip("=")
    return f"{_SESSION_PREFIX}{body}.{derive_token(key, body)}"


def read_session(key: str, token: str) -> Session | None:
    """None unless it is a session signed with that key."""
    if not token.startswith(_SESSION_PREFIX) or not token.isascii():
        return None
    body, _, signature = token.removeprefix(_SESSION_PREFIX).partition(".")
    if not hmac.compare_digest(signature, derive_token(key, body)):
        return None
    return Session(*json.loads(urlsafe_b64decode(body + "==")))
