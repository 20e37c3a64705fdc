"""Runs the app under uvicorn, with a stop that stores everything first."""

import asyncio
import logging
import socket
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import uvicorn

from coedit.app import App
from coedit.hosts import is_loopback, local_url
from coedit.http.listener import Listener, raise_file_limit
from coedit.settings import Settings
from coedit.sockets.direct import DirectProtocol
from coedit_collab.observe.journal import Journal
from coedit_collab.store.database import CannotOpen
from coedit_collab.store.sqlite.database import Claimed

# In a SQLite folder: where its server listens, or last listened.
ADDRESS_FILE = "address"
# A socket is pinged after this much quiet, and given up after three times as much.
_PING_SECONDS: float = 10


class CannotServe(Exception):
    """The message tells the user what to change."""


class FolderInUse(CannotServe):
    pass


class PortInUse(CannotServe):
    pass


class Server(uvicorn.Server):
    """`run` or `serve` it. It calls `on_ready` with its address, and stops on `should_exit`."""

    def __init__(self, settings: Settings, on_ready: Callable[[str], None]) -> None:
        if not (is_loopback(settings.host) or settings.api_key or settings.allow_open_creation):
            raise CannotServe(
                f"On {settings.host}, anyone who can reach this server could create documents. "
                "Set COEDIT_API_KEY, or pass --allow-open-creation if that is what you want."
            )
        self.app = App(settings, is_guest=False)
        self._on_ready = on_ready
        config = uvicorn.Config(
            self.app,
            interface="asgi3",
            lifespan="off",
            ws=DirectProtocol,
            # Compression costs more memory and latency than it saves, and hides a frame's size.
            ws_per_message_deflate=False,
            ws_ping_interval=_PING_SECONDS,
            ws_ping_timeout=2 * _PING_SECONDS,
            ws_max_size=settings.max_request_bytes,
            # uvicorn's own lines quote addresses, which hold tokens.
            log_config=None,
            log_level="warning",
            access_log=False,
            server_header=False,
            forwarded_allow_ips=settings.trusted_proxies,
            timeout_keep_alive=75,
            timeout_graceful_shutdown=5,
            backlog=4096,
        )
        super().__init__(config)

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        settings = self.app.settings
        raise_file_limit()
        # While a thread works on a large text, a keystroke waits this long at each of its steps.
        sys.setswitchinterval(0.001)
        # With the usual handful, a few slow documents could keep all others waiting for one.
        asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(64, "work"))
        try:
            runtime = await self.app.start()
        except CannotOpen as error:
            kind = FolderInUse if isinstance(error, Claimed) else CannotServe
            raise kind(str(error)) from None
        address_file = None if settings.database else settings.data.expanduser() / ADDRESS_FILE
        if address_file:
            address_file.unlink(missing_ok=True)
        try:
            family = socket.AF_INET6 if ":" in settings.host else socket.AF_INET
            listening = socket.create_server((settings.host, settings.port), family=family)
        except OSError as error:
            await self.app.stop()
            raise PortInUse(
                f"Cannot listen on {settings.host}:{settings.port}: {error.strerror}. "
                "Choose another --port or --host."
            ) from None
        for name in ("uvicorn.error", "asyncio"):
            logging.getLogger(name).handlers = [_ToJournal(runtime.hub.journal)]
            logging.getLogger(name).propagate = False
        await super().startup([])
        self._listener = Listener(listening, self.config, self.server_state, runtime.hub.journal)
        runtime.services["listener"] = self._listener
        url = local_url(settings.host, listening.getsockname()[1])
        if address_file:
            with suppress(OSError):  # on a full disk, reads are still worth serving
                address_file.with_suffix(".new").write_text(url)
                address_file.with_suffix(".new").replace(address_file)
        self._on_ready(url)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        await self._listener.close()
        if self.app.runtime is not None:
            await self.app.runtime.hub.drain()
            await asyncio.sleep(0.05)  # for the last acknowledgements and close frames to go out
        await super().shutdown()
        await self.app.stop()


class _ToJournal(logging.Handler):
    def __init__(self, journal: Journal) -> None:
        super().__init__(logging.WARNING)
        self._journal = journal

    def emit(self, record: logging.LogRecord) -> None:
        # The message without its arguments and later lines, which may quote a request.
        detail = str(record.msg).partition("\n")[0].partition("(")[0]
        level = "warning" if record.levelno == logging.WARNING else "error"
        self._journal.log(level, "server fault", None, detail=detail, exc_info=record.exc_info)
