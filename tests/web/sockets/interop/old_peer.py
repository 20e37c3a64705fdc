"""A stock provider on a library built on old Yrs. It takes one JSON call a line, and answers."""

import asyncio
import json
import sys
from contextlib import suppress

from websockets import ConnectionClosed, connect


class Pycrdt:
    def __init__(self):
        import pycrdt

        assert pycrdt.__version__.startswith("0.12.")
        self.doc = pycrdt.Doc()
        self.text = self.doc.get("markdown", type=pycrdt.Text)
        self.provider = pycrdt.Provider

    def edit(self, at, deleted, inserted):
        del self.text[at : at + deleted]
        self.text.insert(at, inserted)


class Ypy:
    def __init__(self):
        import y_py
        import ypy_websocket

        self.doc = y_py.YDoc()
        self.text = self.doc.get_text("markdown")
        self.provider = ypy_websocket.WebsocketProvider

    def edit(self, at, deleted, inserted):
        with self.doc.begin_transaction() as transaction:
            self.text.delete_range(transaction, at, deleted)
            self.text.insert(transaction, at, inserted)


async def provide(peer, socket):
    socket.path = "markdown"
    with suppress(ConnectionClosed, ExceptionGroup):
        async with peer.provider(peer.doc, socket):
            await socket.wait_closed()


async def main(library):
    peer, socket, tasks = {"pycrdt": Pycrdt, "y-py": Ypy}[library](), None, []
    while line := await asyncio.to_thread(sys.stdin.readline):
        name, *arguments = json.loads(line)
        if name == "connect":
            socket = await connect(*arguments, proxy=None)
            tasks.append(asyncio.create_task(provide(peer, socket)))
        elif name == "edit":
            peer.edit(*arguments)
        closed = socket.close_code and [socket.close_code, socket.close_reason]
        print(json.dumps({"text": str(peer.text), "closed": closed}), flush=True)


asyncio.run(main(sys.argv[1]))
