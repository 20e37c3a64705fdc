"""Nothing keeps a closed document alive. `python -m tests.limits memory` is the long run."""

import gc
import weakref

from coedit_collab.room import Room
from coedit_engine.crdt.document import Document
from tests.limits.churn import use_a_document
from tests.support.server import until


async def test_rooms_and_their_crdts_are_freed_once_they_unload(start_server, monkeypatch):
    made, close = [], Room.close

    def noting(room):
        if room.state:
            made.extend(map(weakref.ref, (room, room.state.document, room.state.document._doc)))
        close(room)

    def alive(kind=object):
        gc.collect()
        return [each for each in made if each() is not None and isinstance(each(), kind)]

    monkeypatch.setattr(Room, "close", noting)
    server = await start_server(idle_seconds=0.2)
    for _ in range(3):
        await use_a_document(server)
    await until(lambda: not server.hub.rooms)
    assert len(made) >= 9 and not alive(Document)
    await until(lambda: len(alive()) <= 1)  # the hub's chore still points at the last room it saw
