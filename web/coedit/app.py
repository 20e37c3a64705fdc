"""The ASGI app: its routes, its start and stop, and what every reply has in common."""

import asyncio
from collections.abc import AsyncIterator, Iterable, Iterator
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager

from starlette.datastructures import Headers
from starlette.requests import Request
from starlette.responses import RedirectResponse
from starlette.routing import BaseRoute, Mount, Route, Router, WebSocketRoute
from starlette.types import Message, Receive, Scope, Send

from coedit.api.proof import surface as proof
from coedit.http.endpoint import ENDPOINT_TABLE, PREFIX, RUNTIME, Call, Endpoint
from coedit.http.guest import OtherEventLoop, draining_with_host, public_prefix
from coedit.http.lingering import lingering
from coedit.http.origins import check_host
from coedit.http.replies import json_reply, refusal_reply
from coedit.http.runtime import Runtime
from coedit.routes import DOCUMENT_PREFIXES, ENDPOINTS, SERVICES
from coedit.settings import Settings
from coedit.sockets.route import SocketRoute
from coedit_engine.errors import Forbidden, Internal, Refusal

_LARGE_SEND_BYTES = 64 * 1024
_COMMON_HEADERS = [(b"x-content-type-options", b"nosniff"), (b"referrer-policy", b"no-referrer")]


def create_app(settings: Settings | None = None) -> "App":
    """With no settings, they come from the `COEDIT_` variables."""
    return App(settings or Settings())


class App:
    """`lifespan` and `stop` are public. With `is_guest`, the server around it is not ours."""

    def __init__(self, settings: Settings, is_guest: bool = True) -> None:
        self.settings = settings
        self.runtime: Runtime | None = None
        self._is_guest = is_guest
        self._exits = AsyncExitStack()
        self._loop: asyncio.AbstractEventLoop | None = None
        self._last_loop: asyncio.AbstractEventLoop | None = None  # the one that the lock is for
        self._starting = asyncio.Lock()
        self._router = Router(_routes(), False, _no_such_route, lifespan=self.lifespan)
        paths = (route.path for route in self._router.routes if hasattr(route, "path"))
        self._prefix = public_prefix(settings.public_url, paths)

    async def start(self) -> Runtime:
        self._claim_loop()
        async with self._starting:
            if self.runtime is None:
                async with AsyncExitStack() as exits:
                    exits.callback(self._release_loop)
                    runtime = Runtime(self.settings)
                    await runtime.hub.start()
                    exits.push_async_callback(runtime.hub.stop)
                    for service in SERVICES:
                        await exits.enter_async_context(service(runtime))
                    if self._is_guest:
                        await exits.enter_async_context(draining_with_host(runtime.hub))
                        exits.enter_context(self._stopping_with_loop())
                    self.runtime, self._exits = runtime, exits.pop_all()
                    self._loop = asyncio.get_running_loop()
            return self.runtime

    async def stop(self) -> None:
        """Stores everything and closes the store. A later request starts it again."""
        if self.runtime is not None:
            self._claim_loop()
            async with self._starting:
                try:
                    await self._exits.aclose()
                finally:
                    self.runtime = None

    @asynccontextmanager
    async def lifespan(self, host: object = None) -> AsyncIterator[None]:
        """For the host's `lifespan=`. Without it, a mounted app starts at its first request."""
        await self.start()
        try:
            yield
        finally:
            await self.stop()

    def _claim_loop(self) -> None:
        loop = asyncio.get_running_loop()
        if self._loop not in (None, loop):
            raise OtherEventLoop
        if self._last_loop is not loop:
            self._last_loop, self._starting = loop, asyncio.Lock()
        self._loop = loop

    def _release_loop(self) -> None:
        self._loop = None

    @contextmanager
    def _stopping_with_loop(self) -> Iterator[None]:
        """A loop cancels its tasks before it closes. A test client may make one per request."""
        stopped = asyncio.Event()

        async def watch() -> None:
            try:
                await stopped.wait()
            except asyncio.CancelledError:
                await self.stop()
                raise

        self._watcher = asyncio.create_task(watch())
        try:
            yield
        finally:
            stopped.set()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self._router(scope, receive, send)
        runtime = self.runtime
        if runtime is None or self._loop is not asyncio.get_running_loop():
            runtime = await self.start()
        scope[RUNTIME] = runtime
        if self._prefix and not scope.get("root_path"):
            if scope["path"] == self._prefix and scope["type"] == "http":
                # The pages' own addresses are relative.
                home = RedirectResponse(f"{self.settings.public_url}/")
                return await home(scope, receive, send)
            if scope["path"].startswith(f"{self._prefix}/"):
                scope["root_path"] = self._prefix
        scope[PREFIX] = scope.get("root_path", "").rstrip("/")
        scope[ENDPOINT_TABLE], scope["path_params"] = ENDPOINTS, {}
        scope["headers"] = proof.native_headers(list(scope["headers"]))
        if scope["type"] == "websocket":
            return await self._router(scope, receive, send)
        await runtime.new_requests.wait()
        receive, send = lingering(scope, receive, send)
        started = False

        async def send_with_headers(message: Message) -> None:
            nonlocal started
            if message["type"] == "http.response.start":
                started = True
                message["headers"] = headers = [*message.get("headers", ()), *_COMMON_HEADERS]
                if all(name != b"cache-control" for name, _ in headers):
                    headers.append((b"cache-control", b"no-store"))
            elif len(message.get("body", b"")) > _LARGE_SEND_BYTES:
                await runtime.large_sends.wait()
            await send(message)

        try:
            check_host(Headers(scope=scope), self.settings)
            await self._router(scope, receive, send_with_headers)
        except Exception as error:
            writes = scope["method"] not in ("GET", "HEAD")
            if isinstance(error, Refusal):
                reply = refusal_reply(error)
                if isinstance(error, Forbidden) and writes:
                    runtime.hub.journal.log_refusal_without_document(error, "request", None)
            else:
                runtime.hub.journal.log("error", "internal error", None, exc_info=error)
                reply = refusal_reply(Internal(error, may_have_landed=writes))
            if not started:
                await reply(scope, receive, send_with_headers)


class _Path:
    """The endpoints of one path, by method."""

    def __init__(self) -> None:
        self.methods: dict[str, Endpoint] = {}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        endpoint = self.methods.get("GET" if scope["method"] == "HEAD" else scope["method"])
        if endpoint is None:
            allowed = ", ".join(self.methods)
            body = _failure("METHOD_NOT_ALLOWED", f"This route takes {allowed}.")
            reply = json_reply(body, 405, {"Allow": allowed})
        else:
            reply = await Call(Request(scope, receive), endpoint).answer()
        await reply(scope, receive, send)


def _routes() -> list[BaseRoute]:
    of_documents = [endpoint for endpoint in ENDPOINTS if endpoint.role]
    inner = Router(_paths(e for e in of_documents if e.path), False, _no_such_route)
    routes: list[BaseRoute] = []
    for prefix in DOCUMENT_PREFIXES:
        routes += [Mount(prefix, inner), *_paths((e for e in of_documents if not e.path), prefix)]
    bridge = _paths((e for e in of_documents if proof.is_bridge(e.path)), proof.BRIDGE_PREFIX)
    sockets = [WebSocketRoute(path, SocketRoute()) for path in ("/sync", "/sync/{slug}")]
    return [*sockets, *routes, *_paths(e for e in ENDPOINTS if not e.role), *bridge]


def _paths(endpoints: Iterable[Endpoint], prefix: str = "") -> list[BaseRoute]:
    paths: dict[str, _Path] = {}
    for endpoint in endpoints:
        paths.setdefault(prefix + endpoint.path, _Path()).methods[endpoint.method] = endpoint
    return [Route(path, app) for path, app in paths.items()]


async def _no_such_route(scope: Scope, receive: Receive, send: Send) -> None:
    if scope["type"] == "websocket":
        return await send({"type": "websocket.close"})
    kind = proof.not_found(scope["path"])
    raise kind(f"There is no such route. {scope[PREFIX]}/agent-docs describes the API.")


def _failure(code: str, text: str) -> dict[str, object]:
    return {"success": False, "code": code, "error": text, "retryable": False}
