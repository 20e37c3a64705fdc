"""Finds the server of a data folder, or becomes it."""

import asyncio
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from platformdirs import user_data_path

from coedit.filesync.errors import FatalError, Unreachable
from coedit.server import ADDRESS_FILE, CannotServe, FolderInUse, PortInUse, Server
from coedit.settings import Settings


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
    def __init__(self, settings: Settings) -> None:
        local = {"host": "127.0.0.1", "database": None, "public_url": None}
        self._settings = settings.model_copy(update=local)
        self._port = settings.port if "port" in settings.model_fields_set else None
        self._own: tuple[Server, asyncio.Task[None], str] | None = None

    async def address(self) -> str:
        """The recorded address is only believed while a server holds the folder."""
        if self._own is not None:
            return self._own[2]
        if self._port is None:
            self._port = urlsplit(self._recorded() or "").port or self._settings.port
        try:
            try:
                address = await self._start(self._port)
            except PortInUse:
                address = await self._start(0)
        except FolderInUse:
            address = self._recorded()
        except CannotServe as error:
            raise FatalError(str(error)) from None
        if not address:
            raise Unreachable(f"another coedit holds {self._settings.data} and is not serving")
        # Open tabs come back by themselves if whoever serves next takes the same port.
        self._port = urlsplit(address).port
        return address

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
        self._own = (server, task, ready.result())
        return ready.result()

    async def stop(self) -> None:
        if self._own is not None:
            server, task, _ = self._own
            server.should_exit = True
            await task
