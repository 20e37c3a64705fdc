"""A request as a route sees it, and how routes are declared."""

import asyncio
import json
from collections.abc import Awaitable, Callable, Iterator, Mapping
from contextlib import AbstractAsyncContextManager, contextmanager, suppress
from dataclasses import dataclass
from hashlib import sha256
from hmac import compare_digest
from typing import NamedTuple, TypeVar

from pydantic import BaseModel
from starlette.requests import HTTPConnection, Request
from starlette.responses import Response

from coedit.http.bodies import (
    Body,
    Model,
    Name,
    RawBytes,
    may_be_large,
    parse_json,
    read_body,
    validate,
)
from coedit.http.cookies import Cookies, OtherSite
from coedit.http.replies import json_reply, refusal_body, refusal_reply
from coedit.http.runtime import Runtime
from coedit.replies import refusals
from coedit_collab.accounts.access import require_own_cookie
from coedit_collab.auth.rights import Caller, Operator
from coedit_collab.document.committed import View
from coedit_collab.records import Idempotency, Json, Role, to_json
from coedit_collab.rooms.hub import Hub, Present, Reading
from coedit_collab.rooms.mutation import Intent, Step
from coedit_collab.rooms.upkeep import bring_files_up_to_date
from coedit_collab.spaces import writing as spaces
from coedit_collab.store.queries import NoSuchDocument
from coedit_collab.store.spaces import NoSuchSpace
from coedit_engine.errors import InvalidRequest, RateLimited, Refusal, Unauthorized

Handler = Callable[["Call"], Awaitable[Json | Response]]
H = TypeVar("H", bound=Handler)
# What a route answers with: a model from `coedit.replies`, a media type, or several of those.
Reply = type | str | tuple[type | str, ...]

RUNTIME = "coedit.runtime"  # keys of the ASGI scope, set by the app
PREFIX = "coedit.prefix"
ENDPOINT_TABLE = "coedit.endpoints"
SPACE = "/spaces/{spaceId}"
_MAX_KEY_LENGTH = 500


class RefusalShape(NamedTuple):
    """How a route words a refusal. OpenAPI describes it by the model."""

    body: Callable[[Refusal], Json]
    model: type = refusals.Refusal


_USUAL_SHAPE = RefusalShape(refusal_body)


@dataclass(frozen=True, slots=True)
class Endpoint:
    """With a role, it is a document's route and its path follows `/documents/{slug}`.

    With a `space_role`, it is a space's, and its path starts with `SPACE`.
    """

    method: str
    path: str
    handler: Handler  # its docstring describes the route
    role: Role | None = None
    action: str | None = None  # a write's name on the audit trail
    body: type[BaseModel] | None = None
    query: type[BaseModel] | None = None
    refusal: RefusalShape = _USUAL_SHAPE
    space_role: Role | None = None
    reply: Reply = ()  # only OpenAPI and the tests read it

    @property
    def replies(self) -> tuple[type | str, ...]:
        return self.reply if isinstance(self.reply, tuple) else (self.reply,)


class Routes(list[Endpoint]):
    def add(
        self,
        method: str,
        path: str,
        role: Role | None = None,
        action: str | None = None,
        body: type[BaseModel] | None = None,
        query: type[BaseModel] | None = None,
        refusal: RefusalShape = _USUAL_SHAPE,
        *,
        reply: Reply = (),
    ) -> Callable[[H], H]:
        def register(handler: H) -> H:
            self.append(
                Endpoint(method, path, handler, role, action, body, query, refusal, reply=reply)
            )
            return handler

        return register

    def add_to_space(
        self,
        method: str,
        path: str,
        role: Role,
        action: str | None = None,
        body: type[BaseModel] | None = None,
        query: type[BaseModel] | None = None,
        *,
        reply: Reply = (),
    ) -> Callable[[H], H]:
        """Its handler reads with `call.space()`, or gives a step to `call.write_space`."""

        def register(handler: H) -> H:
            named = (method, SPACE + path, handler)
            self.append(Endpoint(*named, None, action, body, query, space_role=role, reply=reply))
            return handler

        return register


class _Claim(Body):
    by: Name | None = None
    agent_id: Name | None = None


def token_of(connection: HTTPConnection) -> str | None:
    headers = connection.headers
    scheme, _, bearer = headers.get("authorization", "").partition(" ")
    return (
        headers.get("x-share-token")
        or (bearer.strip() if scheme.lower() == "bearer" else None)
        or connection.query_params.get("token")
    )


def refuse_stray_dry_run(fields: Mapping[str, object]) -> None:
    """Ignoring it like any other unknown field would make a real write of a trial."""
    for name in ("dryRun", "dry_run", "dryrun"):
        if fields.get(name) not in (None, False, "false"):
            raise InvalidRequest(
                "A dry run is asked for by `dryRun` at the top of the body, and only of `ops`, "
                "the edit routes, the bridge and `move`. Nothing was written.",
                field=name,
            )


def address_of(connection: HTTPConnection) -> str:
    return connection.client.host if connection.client else ""


class Call:
    def __init__(self, request: Request, endpoint: Endpoint) -> None:
        self.request = request
        self.runtime: Runtime = request.scope[RUNTIME]
        self.hub: Hub = self.runtime.hub
        self.slug: str = request.path_params.get("slug", "")
        self.space_id: str = request.path_params.get("spaceId", "")
        self.cookies = Cookies(request, self.runtime.settings, request.scope[PREFIX])
        self.sent_token = token_of(request)  # if there is one, it alone decides
        # A link that has lost its token must not act as whoever is signed in.
        is_blank = request.headers.get("authorization", "").strip().lower() == "bearer"
        self.by_cookie = not (self.sent_token or is_blank) and self.cookies.has_session
        self.token = self.cookies.credential() if self.by_cookie else self.sent_token
        self.claim = self.agent_header() or None  # until the body is read
        self.action = endpoint.action
        self.role: Role = endpoint.role or endpoint.space_role or "viewer"
        self.in_trash = False  # whether its write is one that a trashed document takes
        self.is_operator = False
        self._endpoint = endpoint
        self._raw: bytes | None = None
        self._json: Json | None = None
        self._submitted = False

    async def answer(self) -> Response:
        address = address_of(self.request)
        try:
            if self.slug or self.space_id:
                self.runtime.pace(address, self.slug or self.space_id, self.token)
            result = await self._handle()
            if self.slug or self.space_id:
                self.runtime.note_outcome(self.token, worked=True)
        except Refusal as refusal:
            if isinstance(refusal, Unauthorized | NoSuchDocument | NoSuchSpace):
                self.runtime.failure_rate.count(address)
                self.runtime.note_outcome(self.token, worked=False)
            if isinstance(refusal, RateLimited):
                self.hub.journal.count_refusal(refusal.code)
            return refusal_reply(refusal, self._endpoint.refusal.body(refusal))
        return result if isinstance(result, Response) else json_reply({"success": True} | result)

    async def _handle(self) -> Json | Response:
        if self.by_cookie and self.token is None and _writes_by_cookie(self._endpoint):
            refused = OtherSite()
            self.hub.journal.log_refusal_without_document(refused, self.action or "request", None)
            raise refused
        if not self.sent_token and (meant := self.request.headers.get("coedit-account")):
            await require_own_cookie(self.hub.database.prompt, self.token, meant)
        if self._endpoint.role and may_be_large(self.request):
            # So that a stranger cannot make the server hold large bodies.
            await self.hub.screen(self._intent(self._key()))
        elif self._endpoint.space_role and may_be_large(self.request):
            await spaces.screen(self.hub, self._intent(self._key()))
        try:
            return await self._endpoint.handler(self)
        except Refusal as refusal:
            if self.action and self.slug and not self._submitted:
                await self.hub.record_refusal(self._intent(None), refusal)
            elif self.action and self.space_id and not self._submitted:
                await spaces.record_refusal(self.hub, self._intent(None), refusal)
            raise

    def _intent(self, key: Idempotency | None, dry_run: bool = False) -> Intent:
        return Intent(
            self.slug or self.space_id,
            self._acting,
            self.action or "request",
            self.role,
            key,
            dry_run,
            self.in_trash,
        )

    # What was sent

    @property
    def caller(self) -> Caller:
        return Caller(self.token, self.claim)

    @property
    def _acting(self) -> Caller | Operator:
        return Operator() if self.is_operator else self.caller

    def let_operator_in(self) -> None:
        """On this route, the operator token acts as an owner."""
        secret, given = self.runtime.settings.operator_token, self.token or ""
        self.is_operator = bool(
            secret and compare_digest(given.encode(errors="replace"), secret.encode())
        )

    async def raw(self) -> bytes:
        if self._raw is None:
            self._raw = await read_body(self.request, self.runtime.settings.max_request_bytes)
        return self._raw

    async def file(self) -> tuple[bytes, str]:
        """A body that is a file, and its SHA-256, by which a retry is then known."""
        kind = self.request.headers.get("content-type", "")
        if kind.lower().startswith("multipart/form-data"):
            raise InvalidRequest(
                "Send the file's bytes as the body, not as a form: `curl --data-binary @FILE`."
            )
        data = await read_body(self.request, self.runtime.settings.max_attachment_bytes, True)
        digest = (await asyncio.to_thread(sha256, data)).hexdigest()
        self.took_as_file(digest)
        return data, digest

    async def json(self) -> Json:
        """It also takes note of the name that the caller claims."""
        if self._json is None:
            self._json = parse_json(await self.raw())
            said = validate(_Claim, self._json)
            self.claim = said.by or self.agent_header() or agent_name(said.agent_id or "")
        return self._json

    def agent_header(self) -> str | None:
        name = self.request.headers.get("x-agent-id", "")
        with suppress(UnicodeError):  # headers are read as Latin-1, but most clients send UTF-8
            name = name.encode("latin-1").decode()
        return agent_name(" ".join(name.split())[:200])

    async def body(self, model: type[Model]) -> Model:
        return validate(model, await self.json())

    def query(self, model: type[Model]) -> Model:
        return validate(model, dict(self.request.query_params), strict=False)

    def _key(self) -> Idempotency | None:
        """Without the body's digest. That is enough to know a retry before its body is read."""
        endpoint, request = self._endpoint, self.request
        if not (key := request.headers.get("idempotency-key")):
            return None
        return Idempotency(key, to_json([endpoint.method, endpoint.path, request.path_params]), "")

    async def idempotency(self) -> Idempotency | None:
        if (key := self._key()) is None:
            return None
        if len(key.key) > _MAX_KEY_LENGTH:
            raise InvalidRequest(f"`Idempotency-Key` is longer than {_MAX_KEY_LENGTH} characters.")
        query = [pair for pair in self.request.query_params.multi_items() if pair[0] != "token"]
        body = await self.raw() if self._json is None else _canonical(self._json)
        return key._replace(digest=sha256(to_json(query).encode() + body).hexdigest())

    # Where we are

    @property
    def base_url(self) -> str:
        public = self.runtime.settings.public_url
        if public is not None:
            return public
        host = self.request.headers.get("host") or "localhost"
        return f"{self.request.scope['scheme']}://{host}{self.request.scope[PREFIX]}"

    @property
    def prefix(self) -> str:
        """What clients must put before our paths."""
        host_and_path = self.base_url.partition("://")[2]
        return "".join(host_and_path.partition("/")[1:])

    # Reading and writing

    def reading(self) -> AbstractAsyncContextManager[Reading]:
        return self.hub.reading(self.slug, self._acting, self.role)

    async def admit(self) -> None:
        """Only checks the link, so that writes need not wait while a route reads the store."""
        async with self.reading():
            pass

    async def admit_to_files(self) -> None:
        """The same, and the document gets the files of its space that it is owed."""
        await self.admit()
        await bring_files_up_to_date(self.hub.room(self.slug))

    async def view(self, with_layout: bool = False) -> View:
        async with self.reading() as reading:
            return await reading.state.view(with_layout)

    async def write(
        self, step: Step, present: Present | None = None, dry_run: bool = False
    ) -> Json:
        body = await self.json()
        if not dry_run:
            refuse_stray_dry_run(body)
            refuse_stray_dry_run(self.request.query_params)
        if "critic" in (self.request.query_params.get("format"), body.get("format")):
            raise InvalidRequest(
                "Only `POST /documents` reads CriticMarkup: here its markers would land as text. "
                "Send `suggestion.add` ops, or a `rewrite.apply` with `asSuggestions`.",
                field="format",
            )
        intent = self._intent(await self.idempotency(), dry_run)
        self._submitted = True
        return await self.hub.write(intent, step, present)

    async def space(self) -> spaces.SpaceReading:
        """Checks the link against the space as the store has it now. It holds nothing."""
        return await spaces.enter(self.hub, self.space_id, self._acting, self.role)

    async def space_intent(self, dry_run: bool = False) -> Intent:
        body = await self.json() if self._endpoint.body is not RawBytes else {}
        if not dry_run:
            refuse_stray_dry_run(body)
            refuse_stray_dry_run(self.request.query_params)
        return self._intent(await self.idempotency(), dry_run)

    async def write_space(self, step: spaces.SpaceStep, dry_run: bool = False) -> Json:
        intent = await self.space_intent(dry_run)
        with self.handed_over():
            return await spaces.write_space(self.hub, intent, step)

    @contextmanager
    def handed_over(self) -> Iterator[None]:
        """Around work that puts its own refusals on record."""
        self._submitted = True
        yield
        self._submitted = False

    def took_as_file(self, digest: str | None = None) -> None:
        """The body is not JSON. A retry is known by its SHA-256."""
        self._json = {"sha256": digest or sha256(self._raw or b"").hexdigest()}


def _writes_by_cookie(endpoint: Endpoint) -> bool:
    """Signing in takes no cookie, and so does not mind an old one."""
    signs_in = endpoint.path.startswith("/auth/") and endpoint.path != "/auth/sign-out"
    return endpoint.method != "GET" and not signs_in


def agent_name(agent_id: str) -> str:
    return agent_id if not agent_id or ":" in agent_id else f"ai:{agent_id}"


def _canonical(body: Json) -> bytes:
    """A retry may order its fields differently."""
    return json.dumps(body, sort_keys=True).encode()
