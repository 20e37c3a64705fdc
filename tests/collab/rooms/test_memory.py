"""Nothing keeps a closed document alive. `python -m tests.tools.limits memory` is the long run."""

import gc
import weakref

from coedit_collab.rooms import hub, memory
from coedit_collab.rooms.room import Room
from coedit_engine.crdt.document import Document
from tests.support.clients import Client
from tests.support.documents import ok
from tests.support.server import until
from tests.tools.limits.churn import use_a_document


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


async def test_only_the_last_used_of_many_idle_documents_stay_loaded(start_server, monkeypatch):
    monkeypatch.setattr(hub, "_MAX_IDLE_ROOMS", 2)
    server = await start_server(idle_seconds=3600)
    docs = [await server.create("Text") for _ in range(5)]
    async with Client(docs[0]):
        for doc in docs[1:]:
            ok(await doc.op("comment.add", text="?"))
        await until(lambda: server.hub.rooms.keys() == {docs[n].slug for n in (0, 3, 4)})
    assert len((await docs[1].state())["marks"]) == 1


async def test_memory_is_given_back_each_time_a_crowd_has_halved(monkeypatch):
    trims, high_water = [], memory.HighWater()
    monkeypatch.setattr(memory, "_trim", lambda: trims.append(rooms))
    for rooms in (90, 0, 400, 300, 400, 201, 200, 150, 60, 0):
        await high_water.note(rooms)
    assert trims == [200, 60]
