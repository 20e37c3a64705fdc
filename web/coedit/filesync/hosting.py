"""Finds the server of a data folder, or becomes it."""

import asyncio
import os
import time
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, TypeVar
from urllib.parse import urlsplit

from platformdirs import user_data_path

from coedit.filesync.errors import Disconnected, FatalError, Unreachable
from coedit.filesync.remote import Remote
from coedit.server import ADDRESS_FILE, CannotServe, FolderInUse, PortInUse, Server
from coedit.settings import Settings

T = TypeVar("T")
RETRY_SECONDS = 0.5
_START_SECONDS = 10  # for a server on the same folder that is starting or stopping


def user_data_folder() -> Path:
    """`XDG_DATA_HOME` counts on Windows too, where platformdirs would not look at it."""
    chosen = Path(os.environ.get("XDG_DATA_HOME", ""))
    return chosen / "coedit" if chosen.is_absolute() else user_data_path("coedit", appauthor=False)


class _Embedded(Server):
    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        """The file must have its last changes before the server stops."""
        yield


class LocalServer:
    def __init__(self, settings: Settings, say: Callable[[str], None]) -> None:
        self._say = say
        local = {"host": "127.0.0.1", "database": None, "public_url": None}
        self._settings = settings.model_copy(update=local)
        self._port = settings.port if "port" in settings.model_fields_set else None
        self._own: tuple[Server, asyncio.Task[None], str] | None = None

    async def address(self) -> str:
        """The recorded address is only believed while a server holds the folder."""
        if self._own is not None:
            return self._own[2]
        former = self._recorded()
        if self._port is None:
            self._port = urlsplit(former).port or self._settings.port
        try:
            try:
                address = await self._start(self._port)
            except PortInUse:
                address = await self._start_elsewhere(urlsplit(former).port)
                self._tell_of_move(former, address)
        except FolderInUse:
            address = self._recorded()
        except CannotServe as error:
            raise FatalError(str(error)) from None
        if not address:
            raise Unreachable(f"another coedit holds {self._settings.data} and is not serving")
        # Open tabs come back by themselves if whoever serves next takes the same port.
        self._port = urlsplit(address).port
        return address

    async def _start_elsewhere(self, last_port: int | None) -> str:
        """Open tabs are waiting at the last port, so that comes before any other."""
        if last_port and last_port != self._port:
            with suppress(PortInUse):
                return await self._start(last_port)
        return await self._start(0)

    def _tell_of_move(self, former: str, address: str) -> None:
        """A browser keeps unsent work by address, so no page at the new one can send it."""
        if former and (port := urlsplit(former).port) != urlsplit(address).port:
            self._say(
                f"Port {self._port} is taken, so the address is now {address}. Tabs at {former} "
                "cannot save. If you wrote in one while it was offline, copy that over, or stop "
                f"coedit, free port {port}, and run `coedit open` with --port {port}."
            )

    def _recorded(self) -> str:
        with suppress(OSError, ValueError):
            address = (self._settings.data / ADDRESS_FILE).read_text().strip()
            if urlsplit(address).port:
                return address
        return ""

    async def _start(self, port: int) -> str:
        ready: asyncio.Future[str] = asyncio.get_running_loop().create_future()
        server = _Embedded(self._settings.model_copy(update={"port": port}), ready.set_result)
        task = asyncio.create_task(server.serve())
        either: list[asyncio.Future[Any]] = [ready, task]
        try:
            await asyncio.wait(either, return_when=asyncio.FIRST_COMPLETED)
        except asyncio.CancelledError:
            server.should_exit = True
            await asyncio.gather(task, return_exceptions=True)
            raise
        if task.done():
            task.result()
        if server.app.runtime is not None:  # or a line for each file would bury the messages
            server.app.runtime.hub.journal.is_terse = True
        self._own = (server, task, ready.result())
        return ready.result()

    async def stop(self) -> None:
        if self._own is not None:
            server, task, _ = self._own
            server.should_exit = True
            await task


class Host(LocalServer):
    """The server that was named, or else that of the data folder."""

    def __init__(self, settings: Settings, server: str | None, say: Callable[[str], None]) -> None:
        super().__init__(settings, say)
        self._server = server
        self.remote: Remote | None = None

    @property
    def elsewhere(self) -> str | None:
        """The address of the server in use, unless this process is that server."""
        return self.remote.url if self.remote and self._own is None else None

    async def reach(self) -> Remote:
        url = self._server or await self.address()
        if self.remote is None or self.remote.url != url:
            old, self.remote = self.remote, Remote(url)
            if old is not None:
                await old.close()
        return self.remote

    async def retrying(
        self, attempt: Callable[[], Awaitable[T]], name: str, stopping: asyncio.Event
    ) -> T:
        """For the first calls about the file or folder of that name."""
        deadline = time.monotonic() + (0 if self._server else _START_SECONDS)
        while True:
            try:
                return await attempt()
            except Disconnected as cause:
                waiting = time.monotonic() < deadline and not stopping.is_set()
                if not (waiting and isinstance(cause, Unreachable)):
                    raise FatalError(f"Cannot open {name}: {cause}.") from None
            await asyncio.sleep(RETRY_SECONDS)

    async def stop(self) -> None:
        if self.remote is not None:
            await self.remote.close()
        await super().stop()
