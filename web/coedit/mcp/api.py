"""The HTTP API as the tools see it."""

import json
import re
from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from typing import NamedTuple
from urllib.parse import unquote

from coedit.client.errors import Refused
from coedit_collab.records import Json

_LINK = re.compile(r"(?:^|/(?:d|documents|agent)/)([a-z0-9]{1,64})(?:/state|/)?(?:[?#]|$)")
_TOKEN = re.compile(r"[?&]token=([^&#]*)")
A_FILE = "/attachments/-"  # its success has the bytes, as `data`


def invalid(message: str) -> Refused:
    return Refused({"code": "INVALID_REQUEST", "error": message})


@dataclass(frozen=True, slots=True)
class ApiRequest:
    method: str
    path: str  # after `/documents/{slug}`, if there is a slug
    slug: str | None
    headers: dict[str, str]
    body: Json | bytes | None = None
    query: dict[str, str] = field(default_factory=dict)

    @property
    def content(self) -> bytes:
        body = b"" if self.body is None else self.body
        return body if isinstance(body, bytes) else json.dumps(body).encode()


class Api(ABC):
    """One server. It is never chosen by a tool's arguments."""

    api_key: str | None = None
    # For a call whose link leaves them out
    slug: str | None = None
    token: str | None = None

    @abstractmethod
    async def send(self, request: ApiRequest) -> Json:
        """The body of a success. Otherwise it raises `Refused`."""

    async def create(self, body: Json, key: str) -> Json:
        headers = _headers(self.api_key, key)
        return await self.send(ApiRequest("POST", "/documents", None, headers, body))

    def document(self, link: str | None) -> "Document":
        """Only the slug and the token are taken from a link. Its host is never contacted."""
        link = (link or self.slug or "").strip().strip("<>")
        slug, given = _LINK.search(link), _TOKEN.search(link)
        token = unquote(given[1]) if given else self.token
        if not slug or not token or not re.fullmatch(r"[!-~]+", token):
            raise invalid("`link` must be a whole share link, such as http://HOST/d/SLUG?token=….")
        return Document(self, slug[1], token)


class Document(NamedTuple):
    api: Api
    slug: str
    token: str

    async def get(self, path: str, /, **query: str) -> Json:
        headers = {"authorization": f"Bearer {self.token}"}
        return await self.api.send(ApiRequest("GET", path, self.slug, headers, query=query))

    async def tell(self, path: str, body: Json) -> None:
        """For a write that is harmless to repeat, so the server need keep no receipt of it."""
        headers = {"authorization": f"Bearer {self.token}"}
        await self.api.send(ApiRequest("POST", path, self.slug, headers, body))

    async def post(self, path: str, body: Json | bytes, key: str, **query: str) -> Json:
        headers = _headers(self.token, key)
        return await self.api.send(ApiRequest("POST", path, self.slug, headers, body, query))


def _headers(token: str | None, key: str) -> dict[str, str]:
    """Every write has a key, so that it can be sent again when its answer is lost."""
    headers = {"idempotency-key": key, "prefer": "return=minimal"}
    return headers | {"authorization": f"Bearer {token}"} if token else headers
