"""What the app needs when another program serves it, or a proxy puts it under a path."""

import asyncio
import signal
import threading
from collections.abc import AsyncIterator, Callable, Iterable
from contextlib import asynccontextmanager, suppress
from types import FrameType
from typing import Any
from urllib.parse import unquote, urlsplit

from coedit_collab.rooms.hub import Hub


class OtherEventLoop(RuntimeError):
    def __init__(self) -> None:
        super().__init__(
            "This coedit app is running on another event loop, and serves one at a time. "
            "In a test, use one client at a time and enter it, as in `with TestClient(app) as "
            "client:`. Otherwise `await` the app's `stop()` on the loop that it ran on."
        )


class _Chained:
    """A signal's handler that tells us too."""

    def __init__(self, handler: Callable[[int, FrameType | None], Any], tell: Callable[[], Any]):
        self.handler, self._tell = handler, tell

    def __call__(self, number: int, frame: FrameType | None) -> None:
        with suppress(RuntimeError):  # our loop has closed
            self._tell()
        self.handler(number, frame)

    def __getattr__(self, name: str) -> Any:
        """Some libraries find the server through its handler's `__self__`."""
        return getattr(self.handler, name)


@asynccontextmanager
async def draining_with_host(hub: Hub) -> AsyncIterator[None]:
    """Ends long polls, event streams and sockets when the host is signalled to stop.

    A server waits for open requests before it ends the lifespan, so ASGI tells us too late.
    """
    is_main = threading.current_thread() is threading.main_thread()
    if not (is_main and callable(signal.getsignal(signal.SIGTERM))):
        yield
        return
    loop, stopping = asyncio.get_running_loop(), asyncio.Event()

    async def drain() -> None:
        await stopping.wait()
        await hub.drain()
        await hub.journal.audit.flush(2)  # the host may exit without stopping us

    chained = {}
    for number in (signal.SIGTERM, signal.SIGINT):
        if callable(handler := signal.getsignal(number)):
            chained[number] = _Chained(handler, lambda: loop.call_soon_threadsafe(stopping.set))
            signal.signal(number, chained[number])
    waiting = asyncio.create_task(drain())
    try:
        yield
    finally:
        waiting.cancel()
        for number, ours in chained.items():
            is_still_ours = signal.getsignal(number) is ours
            if is_still_ours:
                signal.signal(number, ours.handler)


def public_prefix(public_url: str | None, own_paths: Iterable[str]) -> str:
    """The path that a proxy may have left before ours. It is empty if the two could be confused."""
    prefix = unquote(urlsplit(public_url or "").path)
    tops = {path.split("/")[1] for path in own_paths}
    return prefix if prefix and prefix.split("/")[1] not in tops else ""
