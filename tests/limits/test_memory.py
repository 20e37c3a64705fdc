"""Nothing keeps a closed document alive. `python -m tests.limits memory` is the long run."""

import gc
import weakref

from tests.limits.churn import use_a_document
from tests.support.server import until


async def test_a_room_and_its_crdt_are_freed_once_it_unloads(start_server):
    server = await start_server(idle_seconds=0.2)
    held = []
    tend = server.hub._tend

    def noting(room, now):
        if room.state:
            parts = (
                room,
                room.state.document,
                room.state.document._doc,
                *room.audience.connections,
            )
            held.extend(map(weakref.ref, parts))
        tend(room, now)

    server.hub._tend = noting
    await use_a_document(server)
    await until(lambda: held and not server.hub.rooms)
    await use_a_document(server)  # the hub's chores may still point at the last room that they saw
    await until(lambda: not server.hub.rooms)
    await until(lambda: gc.collect() >= 0 and not any(part() for part in held[:3]))
