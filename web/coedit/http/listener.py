"""Accepts connections, but never so many that the store or an import could not open a file.

An event loop's own server takes all that is waiting, and then resets the rest without a word.
"""

import asyncio
import copy
import socket
import sys
from collections.abc import Coroutine
from contextlib import suppress
from typing import Any

from starlette.types import Receive, Scope, Send
from uvicorn import Config
from uvicorn.server import ServerState

from coedit.http.protocol import HttpProtocol
from coedit.http.replies import json_reply, refusal_body
from coedit_collab.clients.wire import Closing
from coedit_collab.observe.journal import Journal
from coedit_engine.errors import Refusal

# Files that ordinary connections may not take. A quarter of them are for connections that are
# being turned away, and for the operator's.
_RESERVED_FILES = 160
_OPERATOR_PATHS = ("/health", "/readyz", "/metrics", "/admin")
# How long a connection on the reserve has to send its request, and to be done.
_REQUEST_SECONDS, _STAY_SECONDS = 1, 10
# Above this share of the capacity, HTTP connections that have been idle for so long are closed.
_CROWDED, _IDLE_SECONDS = 0.9, 5


class TooManyOpenFiles(Refusal):
    code = "TOO_MANY_OPEN_FILES"
    retryable = True

    def __init__(self) -> None:
        super().__init__(
            "The server has as many connections as its limit on open files allows. Nothing was "
            "written. Try again, and ask its operator to raise the limit if this goes on."
        )


class Listener:
    def __init__(
        self, listening: socket.socket, config: Config, state: ServerState, journal: Journal
    ) -> None:
        self._socket, self._config, self._state, self._journal = listening, config, state, journal
        self._reserve_config = copy.copy(config)
        self._reserve_config.loaded_app = self._refuse
        self._reserve_config.limit_connection_max_age = 0  # one request each
        self._reply = json_reply(
            refusal_body(TooManyOpenFiles()), 503, {"Retry-After": "1", "Connection": "close"}
        )
        self._loop = asyncio.get_running_loop()
        self._tasks: set[asyncio.Task[None]] = set()
        self._arriving = 0
        self._is_exhausted = False
        listening.setblocking(False)
        listening.listen(config.backlog)
        self._start(self._accept_all())
        self._start(self._close_idle())

    @property
    def connections(self) -> int:
        return len(self._state.connections) + self._arriving

    @property
    def capacity(self) -> int:
        """The limit is read each time, so an operator can raise it without a restart."""
        return _file_limit() - _reserve()

    async def close(self) -> None:
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        self._socket.close()

    def _start(self, work: Coroutine[Any, Any, None]) -> None:
        task = self._loop.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    async def _accept_all(self) -> None:
        while True:
            try:
                while self.connections < self.capacity + _reserve() // 4:
                    try:
                        accepted = self._socket.accept()[0]
                    except BlockingIOError:
                        accepted = (await self._loop.sock_accept(self._socket))[0]
                    self._start(self._serve(accepted, self.connections >= self.capacity))
                    self._arriving += 1
            except ConnectionError:  # it gave up while it was waiting
                continue
            except OSError as error:
                self._note_exhausted(error.strerror)
            await asyncio.sleep(0.01)  # the system's own queue holds the rest meanwhile

    async def _serve(self, accepted: socket.socket, on_reserve: bool) -> None:
        config = self._reserve_config if on_reserve else self._config
        protocol = HttpProtocol(config, self._state, {})
        try:
            # The standard event loop would leave this off, and a keystroke would wait 40 ms.
            accepted.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            transport, _ = await self._loop.connect_accepted_socket(lambda: protocol, accepted)
        except OSError:  # it has gone already
            accepted.close()
            return
        finally:
            self._arriving -= 1
        if on_reserve:
            self._note_exhausted(None)
            self._loop.call_later(_REQUEST_SECONDS, self._close_if_silent, protocol)
            self._loop.call_later(_STAY_SECONDS, transport.abort)

    async def _refuse(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "http" and scope["path"].startswith(_OPERATOR_PATHS):
            await self._config.loaded_app(scope, receive, send)
            return
        self._journal.count_refusal(TooManyOpenFiles.code)
        # Closing with a body unread would reset the connection, and the reply would be lost.
        while (await receive()).get("more_body"):
            pass
        if scope["type"] == "http":
            await self._reply(scope, receive, send)
        else:
            code, reason = Closing.TOO_MANY_OPEN_FILES.value
            await send({"type": "websocket.accept"})
            await send({"type": "websocket.close", "code": code, "reason": reason})

    def _close_if_silent(self, protocol: HttpProtocol) -> None:
        is_open = protocol in self._state.connections and not protocol.transport.is_closing()
        if is_open and protocol.cycle is None:
            self._journal.count_refusal(TooManyOpenFiles.code)
            headers = b"".join(b"%s: %s\r\n" % header for header in self._reply.raw_headers)
            head = b"HTTP/1.1 503 Service Unavailable\r\n" + headers
            protocol.transport.write(head + b"\r\n" + self._reply.body)
            protocol.transport.close()

    def _note_exhausted(self, fault: str | None) -> None:
        if not self._is_exhausted:
            self._is_exhausted = True
            fields = {"connections": self.connections, "limit": _file_limit(), "fault": fault}
            self._journal.log("error", "open files exhausted", None, **fields)

    async def _close_idle(self) -> None:
        while True:
            await asyncio.sleep(1)
            if self.connections > _CROWDED * self.capacity:
                for each in list(self._state.connections):
                    if isinstance(each, HttpProtocol) and each.idle_seconds > _IDLE_SECONDS:
                        each.transport.close()
            elif self._is_exhausted:
                self._is_exhausted = False
                self._journal.log(
                    "info", "open files available", None, connections=self.connections
                )


def _reserve() -> int:
    return min(_RESERVED_FILES, _file_limit() // 2)


if sys.platform == "win32":

    def _file_limit() -> int:
        return sys.maxsize

    def raise_file_limit() -> None:
        """Sockets do not count as files there."""

else:
    import resource

    def _file_limit() -> int:
        soft = resource.getrlimit(resource.RLIMIT_NOFILE)[0]
        return sys.maxsize if soft == resource.RLIM_INFINITY else soft

    def raise_file_limit() -> None:
        """Each socket takes a file, and the usual allowance is 1,024 or fewer."""
        with suppress(ValueError, OSError):
            soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
            wanted = 2**16 if hard == resource.RLIM_INFINITY else hard
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
