"""The HTTP API as the tools see it."""

import re
from abc import ABC, abstractmethod
from dataclasses import dataclass, field, replace
from urllib.parse import quote, unquote

from coedit.client.connection import Request
from coedit.errors import Refused, refusal
from coedit_collab.records import Json

_LINK = re.compile(r"(?:^|/(?:d|documents|agent)/)([a-z0-9]{1,64})(?:/state|/)?(?:[?#]|$)")
_SPACE_LINK = re.compile(r"/(?:s|spaces)/([a-z0-9]{1,64})(?:/tree|/)?(?:[?#]|$)")
_TOKEN = re.compile(r"[?&]token=([^&#]*)")
# These two take the file as `path` in the query. Their success has the bytes, as `data`.
A_FILE = "/attachments/-"
A_SPACE_FILE = "/files/-"


def invalid(message: str) -> Refused:
    return Refused({"code": "INVALID_REQUEST", "error": message})


@dataclass(frozen=True, slots=True)
class ApiRequest:
    method: str
    path: str  # after `/documents/{slug}` or `/spaces/{space}`, if there is either
    slug: str | None
    headers: dict[str, str]
    body: Json | bytes | None = None
    query: dict[str, str] = field(default_factory=dict)
    space: str | None = None

    @property
    def whole(self) -> Request:
        start = f"/spaces/{self.space}" if self.space else self.slug and f"/documents/{self.slug}"
        end = f"/files/{quote(self.query['path'])}" if self.path == A_SPACE_FILE else self.path
        raw = self.path in (A_FILE, A_SPACE_FILE)
        return Request(self.method, f"{start or ''}{end}", self.headers, self.body, self.query, raw)


class Api(ABC):
    """One server. It is never chosen by a tool's arguments."""

    api_key: str | None = None
    # For a call whose link leaves them out
    slug: str | None = None
    space_id: str | None = None
    token: str | None = None

    @abstractmethod
    async def send(self, request: ApiRequest) -> Json:
        """The body of a success. Otherwise it raises `Refused`."""

    async def create(self, body: Json, key: str) -> Json:
        headers = _headers(self.api_key, key)
        return await self.send(ApiRequest("POST", "/documents", None, headers, body))

    def named(self, link: str | None) -> "Document | Space":
        """Only an id and the token are taken from a link. Its host is never contacted."""
        link = link or self.slug or (self.space_id and f"/s/{self.space_id}")
        link = (link or "").strip().strip("<>")
        slug, space, given = _LINK.search(link), _SPACE_LINK.search(link), _TOKEN.search(link)
        token = unquote(given[1]) if given else self.token
        if token and re.fullmatch(r"[!-~]+", token):
            if slug:
                return Document(self, slug[1], token)
            if space:
                return Space(self, space[1], token)
        raise invalid("`link` must be a whole share link, such as http://HOST/d/SLUG?token=….")

    def space(self, link: str | None) -> "Space":
        if isinstance(named := self.named(link), Space):
            return named
        raise invalid(
            "This link is of one document, which has no paths and no others beside it. "
            "A space's link looks like http://HOST/s/ID?token=…."
        )

    async def document(self, link: str | None, path: str | None) -> "Document":
        if path is not None:
            return await self.space(link).document(path)
        if isinstance(named := self.named(link), Document):
            return named
        raise invalid("This link is of a space, so give the document's `path`. `list` has them.")


@dataclass(frozen=True, slots=True)
class _Linked(ABC):
    api: Api
    id: str
    token: str = field(repr=False)

    @abstractmethod
    def _aimed(self, request: ApiRequest) -> ApiRequest: ...

    async def get(self, path: str, /, **query: str) -> Json:
        headers = {"authorization": f"Bearer {self.token}"}
        return await self.api.send(self._aimed(ApiRequest("GET", path, None, headers, None, query)))

    async def tell(self, path: str, body: Json) -> None:
        """For a write that is harmless to repeat, so the server need keep no receipt of it."""
        headers = {"authorization": f"Bearer {self.token}"}
        await self.api.send(self._aimed(ApiRequest("POST", path, None, headers, body)))

    async def post(self, path: str, body: Json | bytes, key: str, **query: str) -> Json:
        request = ApiRequest("POST", path, None, _headers(self.token, key), body, query)
        return await self.api.send(self._aimed(request))


class Document(_Linked):
    def _aimed(self, request: ApiRequest) -> ApiRequest:
        return replace(request, slug=self.id)


class Space(_Linked):
    def _aimed(self, request: ApiRequest) -> ApiRequest:
        return replace(request, space=self.id)

    async def entry(self, path: str) -> Json:
        """The document or the file at that path."""
        entries = (await self.get("/tree", path=path))["entries"] if path else []
        if not entries:
            error = f"This space has nothing at `{path}`. `list` and `search` give its paths."
            raise refusal({"code": "NOT_FOUND", "error": error})
        if entries[0]["path"].count("/") > path.count("/"):
            raise invalid(f"`{path}` is a folder. `list` gives what is in it.")
        return dict(entries[0])

    async def document(self, path: str) -> Document:
        if "slug" not in (entry := await self.entry(path)):
            raise invalid(f"`{path}` is a file, and not a document. `view_file` shows it.")
        return Document(self.api, entry["slug"], self.token)


def _headers(token: str | None, key: str) -> dict[str, str]:
    """Every write has a key, so that it can be sent again when its answer is lost."""
    headers = {"idempotency-key": key, "prefer": "return=minimal"}
    return headers | {"authorization": f"Bearer {token}"} if token else headers
