"""One watcher for all the listed folders, and for none that is ignored."""

import asyncio
import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from watchfiles import Change, awatch

_RETRY_SECONDS = 0.5
_POLL_SECONDS = 3  # where the system cannot watch that many


class Watcher:
    """`changed` gets the paths that changed, or None if any may have."""

    def __init__(
        self, root: Path, changed: Callable[[set[str] | None], None], say: Callable[[str], None]
    ) -> None:
        self._root, self._changed, self._say = root, changed, say
        self._folders: dict[str, int] = {}
        self._outdated = asyncio.Event()
        self._closed = self._polling = False
        self._task: asyncio.Task[None] | None = None

    def watch(self, folders: dict[str, int]) -> None:
        if folders != self._folders:
            self._folders = folders
            self._outdated.set()
        self._task = self._task or asyncio.create_task(self._run())

    async def close(self) -> None:
        self._closed = True
        self._outdated.set()
        if self._task is not None:
            await self._task

    async def _run(self) -> None:
        while not self._closed:
            self._outdated.clear()
            try:
                await self._listen()
                continue
            except (FileNotFoundError, PermissionError, RuntimeError, ExceptionGroup):
                pause = _RETRY_SECONDS  # a folder has just gone, or a name was not UTF-8
            except OSError as error:
                pause = _POLL_SECONDS
                if not self._polling:
                    self._say(f"Cannot watch the folder ({error}). Looking every few seconds.")
                self._polling = True
            self._changed(None)
            with suppress(TimeoutError):
                await asyncio.wait_for(self._outdated.wait(), pause)

    async def _listen(self) -> None:
        if not self._folders:
            await self._outdated.wait()
            return
        # This runs once the watches are in place, and covers the time without them.
        asyncio.get_running_loop().call_soon(self._changed, None)
        async for changes in awatch(
            *(self._root / path for path in self._folders),
            watch_filter=None,
            debounce=200,
            step=50,
            stop_event=self._outdated,
            recursive=False,
        ):
            paths = set()
            for change, place in changes:
                path = Path(os.path.relpath(place, self._root)).as_posix()
                paths.add(path := "" if path == "." else path)
                if change == Change.deleted and path in self._folders:
                    self._outdated.set()  # its watch is gone, even if its name and inode are back
            self._changed(paths)
