"""What operators use: the admin page, metrics, retention and replicas."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from coedit.calls import Routes
from coedit.runtime import Runtime, Service

routes = Routes()


@asynccontextmanager
async def _replicating(runtime: Runtime) -> AsyncIterator[None]:
    if runtime.settings.database is None:
        yield
        return
    from coedit_collab.replicas import Replicas  # it needs the `postgres` extra

    async with Replicas(runtime.hub, runtime.settings.database).running():
        yield


services: tuple[Service, ...] = (_replicating,)
