"""What a handle, a name and an address may be."""

import re
import unicodedata

from coedit_engine.errors import InvalidRequest
from coedit_engine.marks import AuthorKind

MAX_HANDLE = 40
_HANDLE = re.compile(rf"[a-z0-9](?:[a-z0-9._-]{{0,{MAX_HANDLE - 2}}}[a-z0-9])?")
_EMAIL = re.compile(r"""[^@\s<>(),;:"\\\[\]]{1,64}@[^@\s<>(),;:"\\\[\]]{1,190}""")


def as_handle(text: str) -> str | None:
    handle = text.strip().removeprefix("@").lower()
    return handle if _HANDLE.fullmatch(handle) else None


def as_email(text: str) -> str | None:
    """Only ASCII is lowered: the Kelvin sign would become a `k`, in someone else's address."""
    email = re.sub("[A-Z]+", lambda found: found[0].lower(), text.strip())
    return email if _EMAIL.fullmatch(email) and email.isprintable() else None


def check_handle(text: str) -> str:
    if handle := as_handle(text):
        return handle
    raise InvalidRequest(
        f"A handle has 1 to {MAX_HANDLE} letters from a to z or digits. Between them it may have "
        "`.`, `_` and `-`.",
        field="handle",
    )


def check_email(text: str | None) -> str | None:
    if not text or not text.strip():
        return None
    if email := as_email(text):
        return email
    raise InvalidRequest("An address looks like name@example.org.", field="email")


def looks_like_an_agent(name: str) -> bool:
    return name.casefold().startswith(("ai:", "agent:"))


def check_name(name: str, kind: AuthorKind) -> str:
    if not name:
        raise InvalidRequest("An account needs a name.", field="name")
    if kind == "human" and looks_like_an_agent(name):
        raise InvalidRequest("Only an agent's name starts with `ai:` or `agent:`.", field="name")
    return name


def handle_from(*texts: str) -> str:
    """From the first that gives one. There is room after it for a number."""
    for text in texts:
        plain = unicodedata.normalize("NFKD", text.partition("@")[0]).encode("ascii", "ignore")
        joined = re.sub(r"[^a-z0-9._-]+", "-", plain.decode().lower())
        if handle := joined[: MAX_HANDLE - 6].strip("._-"):
            return handle
    return "user"
