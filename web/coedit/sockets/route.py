"""The socket routes."""

from starlette.requests import HTTPConnection
from starlette.types import Receive, Scope, Send

from coedit.http.cookies import Cookies
from coedit.http.endpoint import PREFIX, RUNTIME, address_of, token_of
from coedit.http.runtime import Runtime
from coedit.sockets.plain import CARRIER, PlainCarrier
from coedit_collab.clients.wire import Closing
from coedit_collab.sync.sockets import Gatekeeper, Hocuspocus, Socket, YWebsocket
from coedit_engine.errors import RateLimited


class RateLimiter(Gatekeeper):
    def __init__(self, runtime: Runtime, address: str) -> None:
        self._runtime = runtime
        self._address = address

    def lets_in(self, slug: str, token: str) -> bool:
        try:
            self._runtime.pace(self._address, slug, token)
        except RateLimited as refusal:
            self._runtime.hub.journal.count_refusal(refusal.code)
            return False
        return True

    def note_bad_token(self) -> None:
        self._runtime.failure_rate.count(self._address)


class SocketRoute:
    """It accepts first and closes after, since a refused handshake tells a browser nothing."""

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        runtime: Runtime = scope[RUNTIME]
        request = HTTPConnection(scope)
        await receive()
        await send({"type": "websocket.accept"})
        make_carrier = (scope.get("extensions") or {}).get(CARRIER, PlainCarrier)
        carrier = make_carrier(receive, send, runtime.settings)
        limiter = RateLimiter(runtime, address_of(request))
        cookie = Cookies(request, runtime.settings, scope[PREFIX]).credential() or ""
        socket: Socket
        if slug := request.path_params.get("slug"):
            socket = YWebsocket(runtime.hub, carrier, limiter, slug, token_of(request) or cookie)
        else:
            socket = Hocuspocus(runtime.hub, carrier, limiter, cookie)
        try:
            await carrier.serve(socket)
        finally:
            if carrier.closing is Closing.TOO_SLOW:  # the carrier has no log to tell
                socket.refuse(Closing.TOO_SLOW, "max_backlog_bytes")
            socket.closed()
