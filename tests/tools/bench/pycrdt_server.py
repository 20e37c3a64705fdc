"""Stock pycrdt-websocket with its SQLite store, under the uvicorn options that coedit uses."""

import asyncio
import os
from contextlib import suppress

import uvicorn
import uvloop
from pycrdt.store import SQLiteYStore, YDocNotFound
from pycrdt.websocket import ASGIServer, WebsocketServer, YRoom, exception_logger


class StoringServer(WebsocketServer):
    def __init__(self):
        super().__init__(auto_clean_rooms=False, exception_handler=exception_logger)
        self._opening = asyncio.Lock()

    async def get_room(self, name):
        async with self._opening:
            if name not in self.rooms:
                store = SQLiteYStore(name)
                room = YRoom(ready=False, ystore=store, exception_handler=exception_logger)
                await self.start_room(room)
                await store.started.wait()
                with suppress(YDocNotFound):
                    await store.apply_updates(room.ydoc)
                room.ready = True
                await room.ydoc_observed.wait()
                self.rooms[name] = room
        return self.rooms[name]


async def main():
    async with StoringServer() as rooms:
        config = uvicorn.Config(
            ASGIServer(rooms),
            host=os.environ["HOST"],
            port=int(os.environ["PORT"]),
            ws="websockets-sansio",
            ws_per_message_deflate=False,
            log_level="warning",
        )
        await uvicorn.Server(config).serve()


if __name__ == "__main__":
    uvloop.run(main())
