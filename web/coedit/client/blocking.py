"""`Client`: an `AsyncClient` on an event loop of its own, so that the two cannot differ."""

import asyncio
import sys
import threading
import weakref
from collections.abc import Awaitable, Callable, Iterable, Iterator
from concurrent.futures import CancelledError, Future
from copy import copy
from functools import wraps
from typing import Concatenate, ParamSpec, Self, TypeVar

from coedit.client.connection import PATIENCE_SECONDS
from coedit.client.public import AsyncClient
from coedit.client.stream import AsyncStream
from coedit.replies import Event

P = ParamSpec("P")
T = TypeVar("T")


class _Loop:
    """Its thread ends, and the client's streams and connections close, once nothing refers to it.

    The garbage collector leaves the `with` blocks of a generator that was dropped, as a response's
    is when the browser goes. It may do so on this very thread, which must not wait for itself.
    """

    def __init__(self, client: AsyncClient) -> None:
        ended: Future[None] = Future()
        self._loop = asyncio.new_event_loop()
        self._streams: set[AsyncStream] = set()  # only its own thread touches them
        self._thread = threading.Thread(
            target=_serve,
            args=(self._loop, client, self._streams, ended),
            name="coedit-client",
            daemon=True,
        )
        self._end = weakref.finalize(self, ended.set_result, None)
        self._thread.start()

    def run(self, work: Callable[[], Awaitable[T]]) -> T:
        if not self._end.alive:
            raise RuntimeError("This client is closed.")

        async def call() -> T:
            return await work()

        future = asyncio.run_coroutine_threadsafe(call(), self._loop)
        try:
            return future.result()
        except CancelledError:
            raise RuntimeError("This client was closed meanwhile.") from None
        finally:
            future.cancel()  # after Ctrl-C, it is not to go on trying

    def enter(self, stream: AsyncStream) -> None:
        async def opening() -> None:
            self._streams.add(await stream.__aenter__())

        self.run(opening)

    def leave(self, stream: AsyncStream, error: BaseException | None) -> None:
        streams = self._streams

        async def closing() -> None:
            try:
                await stream.__aexit__(None, error, None)
            finally:
                streams.discard(stream)

        if error and not self._end.alive:
            return  # the client's end closes the stream, and the error is the one to tell
        if threading.current_thread() is self._thread:
            asyncio.run_coroutine_threadsafe(closing(), self._loop)
        else:
            self.run(closing)

    def close(self) -> None:
        self._end()
        if threading.current_thread() is not self._thread and not sys.is_finalizing():
            self._thread.join()


def _serve(
    loop: asyncio.AbstractEventLoop,
    client: AsyncClient,
    streams: set[AsyncStream],
    ended: Future[None],
) -> None:
    async def until_ended() -> None:
        await asyncio.wrap_future(ended)
        await asyncio.gather(*(stream.part() for stream in streams), return_exceptions=True)
        others = [task for task in asyncio.all_tasks() if task is not asyncio.current_task()]
        for task in others:
            task.cancel()
        await asyncio.gather(*others, return_exceptions=True)
        await client.close()

    with asyncio.Runner(loop_factory=lambda: loop) as runner:
        runner.run(until_ended())


def _blocking(
    method: Callable[Concatenate[AsyncClient, P], Awaitable[T]],
) -> Callable[Concatenate["Client", P], T]:
    @wraps(method)
    def call(self: "Client", /, *args: P.args, **kwargs: P.kwargs) -> T:
        return self._loop.run(lambda: method(self._client, *args, **kwargs))

    return call


def _streaming(
    method: Callable[Concatenate[AsyncClient, P], AsyncStream],
) -> Callable[Concatenate["Client", P], "Stream"]:
    def stream(self: "Client", /, *args: P.args, **kwargs: P.kwargs) -> Stream:
        """Use it in `with`. With no place, it starts a block at the end of the document."""
        return Stream(self._loop, method(self._client, *args, **kwargs))

    return wraps(method, assigned=())(stream)


class Stream:
    """An `AsyncStream` whose methods block."""

    def __init__(self, loop: _Loop, stream: AsyncStream) -> None:
        self._loop, self._stream = loop, stream

    def __enter__(self) -> Self:
        self._loop.enter(self._stream)
        return self

    def __exit__(self, kind: object, error: BaseException | None, trace: object) -> None:
        self._loop.leave(self._stream, error)

    def write(self, text: str) -> None:
        """Does not wait for the server. A refusal is raised by a later call, or on leaving."""
        self._loop.run(lambda: self._stream.write(text))

    def flush(self) -> None:
        """Returns once all that was written is stored."""
        self._loop.run(self._stream.flush)

    @property
    def mark_id(self) -> str | None:
        return self._stream.mark_id

    @property
    def sent(self) -> int:
        return self._stream.sent


class Client:
    """A document or a space, as the holder of a link sees it. Threads may share it.

    `token` stands in for the link's own. `name` is shown as the author, unless the link has one.
    A request is sent again for `patience` seconds while the server is away or busy.
    """

    def __init__(
        self,
        link: str,
        *,
        token: str | None = None,
        name: str | None = None,
        patience: float = PATIENCE_SECONDS,
    ) -> None:
        self._client = AsyncClient(link, token=token, name=name, patience=patience)
        self._loop, self._owns_loop = _Loop(self._client), True

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def close(self) -> None:
        """Closes its connections. A client from `document()` uses those of its space."""
        if self._owns_loop:
            self._loop.close()

    read = _blocking(AsyncClient.read)
    blocks = _blocking(AsyncClient.blocks)
    marks = _blocking(AsyncClient.marks)
    comment = _blocking(AsyncClient.comment)
    reply = _blocking(AsyncClient.reply)
    resolve = _blocking(AsyncClient.resolve)
    suggest = _blocking(AsyncClient.suggest)
    edit = _blocking(AsyncClient.edit)
    apply = _blocking(AsyncClient.apply)
    stream = _streaming(AsyncClient.stream)
    wait = _blocking(AsyncClient.wait)
    tree = _blocking(AsyncClient.tree)
    search = _blocking(AsyncClient.search)

    def events(
        self, after: int | None = None, *, types: Iterable[str] = (), others: bool = False
    ) -> Iterator[Event]:
        """Each event once and in order, without end, across restarts of the server."""
        events = self._client.events(after, types=types, others=others)
        while True:
            yield self._loop.run(events.__anext__)

    def document(self, path: str) -> Self:
        """The document at a path of the space. It stays the same document if it is moved."""
        client = copy(self)
        client._client = self._loop.run(lambda: self._client.document(path))
        client._owns_loop = False
        return client
