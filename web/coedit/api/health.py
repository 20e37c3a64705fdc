"""Whether the server is alive, and whether it should be sent traffic."""

import asyncio

from coedit.http.endpoint import Call, Routes
from coedit.http.listener import TooManyOpenFiles
from coedit.replies.service import Health
from coedit_collab.records import Json
from coedit_collab.store.migrations import stored_version
from coedit_engine.errors import StoreUnavailable

routes = Routes()
_STORE_SECONDS = 2


@routes.add("GET", "/health", reply=Health)
@routes.add("GET", "/healthz", reply=Health)
async def alive(call: Call) -> Json:
    """Answers for as long as the process runs."""
    return {"ok": True, "status": "ok"}


@routes.add("GET", "/readyz", reply=Health)
async def readiness(call: Call) -> Json:
    """Is 503 while the store does not answer, or the server is stopping or out of files.

    On a full disk it is 200 with the `status` `degraded`. All replicas share the store, so a 503
    would take them all out of service, and with them reading and the deleting that makes room.
    """
    if call.hub.draining:
        raise StoreUnavailable("this server is stopping")
    if call.runtime.connection_usage() >= 1:
        raise TooManyOpenFiles
    try:
        async with asyncio.timeout(_STORE_SECONDS):
            await stored_version(call.hub.database.prompt)
            fault = await call.hub.database.check_writes()
    except TimeoutError:
        raise StoreUnavailable(f"no answer in {_STORE_SECONDS} s") from None
    if fault:
        return {"ok": False, "status": "degraded", "fault": fault}
    return {"ok": True, "status": "ready"}
