"""What operators use: the admin page, metrics, retention and replicas."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager

from coedit.http.runtime import Runtime
from coedit.operators.admin import routes
from coedit.operators.overview import Overview
from coedit_collab.rooms.hub import Hub
from coedit_collab.rooms.retention import Retention, enforce

__all__ = ["routes", "service"]
_DAY_SECONDS = 24 * 3600
_WATCH_SECONDS = 2


@asynccontextmanager
async def service(runtime: Runtime) -> AsyncIterator[None]:
    """The imports are late because one needs an extra, and the other slows the start."""
    hub, settings, replicas = runtime.hub, runtime.settings, None
    async with AsyncExitStack() as exits:
        if settings.database is not None:
            from coedit_collab.cluster.replicas import Replicas

            replicas = Replicas(hub, settings.database)
            await exits.enter_async_context(replicas.running())
        if settings.operator_token is not None:
            from coedit.operators.metrics import Metrics

            watchers = {"overview": Overview(runtime, replicas), "metrics": Metrics(runtime)}
            runtime.services.update(watchers)
            hub.journal.watchers += watchers.values()
        retention = Retention(
            events=settings.event_retention_days * _DAY_SECONDS,
            audit=settings.audit_retention_days * _DAY_SECONDS,
            receipts=hub.config.idempotency_seconds,
        )
        for task in map(asyncio.create_task, (enforce(hub, retention), _watch_store(hub))):
            exits.push_async_callback(asyncio.wait, [task])
            exits.callback(task.cancel)
        yield


async def _watch_store(hub: Hub) -> None:
    """Logs when it stops taking writes, and when it takes them again."""
    if hub.database.caveat:
        hub.journal.log("warning", "store caveat", None, detail=hub.database.caveat)
    before = None
    while True:
        fault = await hub.database.check_writes()
        if fault and not before:
            hub.journal.log("error", "store full", None, fault=fault)
        elif before and not fault:
            hub.journal.log("info", "store has room", None)
        before = fault
        await asyncio.sleep(_WATCH_SECONDS)
