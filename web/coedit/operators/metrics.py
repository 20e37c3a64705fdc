"""What Prometheus reads. No label holds a document or a person."""

from collections.abc import Callable, Iterator

from prometheus_client import (
    CollectorRegistry,
    Counter,
    Gauge,
    Histogram,
    ProcessCollector,
    generate_latest,
)
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric
from prometheus_client.registry import Collector
from starlette.responses import Response

from coedit.api.delivery import notices_of
from coedit.http.replies import STATUSES
from coedit.http.runtime import Runtime
from coedit_collab.clients.wire import Closing
from coedit_collab.observe.listeners import Committed, Watcher
from coedit_collab.records import Json
from coedit_collab.rooms.room import Room

_SECONDS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5)
_SIZES = (1, 2, 5, 10, 25, 50, 100, 250, 1000)
_LOSSES = ("member-removed", "account-disabled", "signed-out", "pass-ended", "pass-expired")
_SIGN_IN_METHODS = ("password", "invitation", "single-sign-on")
_SIGN_IN_CAUSES = ("wrong-password", "account-disabled", "sso-token", "sso-unavailable")


class _Deliveries(Collector):
    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime

    def collect(self) -> Iterator[Metric]:
        dispatcher = notices_of(self._runtime).dispatcher
        for kind, name, meaning, counts in (
            (CounterMetricFamily, "deliveries", "Messages delivered.", dispatcher.sent),
            (CounterMetricFamily, "delivery_failures", "Tries that failed.", dispatcher.failed),
            (GaugeMetricFamily, "failing_destinations", "Being retried.", dispatcher.failing),
        ):
            family = kind(f"coedit_{name}", meaning, labels=["channel"])
            for channel in ("webhook", "mail"):
                family.add_metric([channel], counts[channel])
            yield family


class Metrics(Watcher):
    def __init__(self, runtime: Runtime) -> None:
        hub = runtime.hub
        self._registry = registry = CollectorRegistry()
        ProcessCollector(registry=registry)
        registry.register(_Deliveries(runtime))

        def gauge(name: str, meaning: str, of_room: Callable[[Room], int]) -> None:
            total = Gauge(f"coedit_{name}", meaning, registry=registry)
            total.set_function(lambda: sum(map(of_room, hub.rooms.values())))

        def histogram(name: str, meaning: str, buckets: tuple[float, ...]) -> Histogram:
            return Histogram(f"coedit_{name}", meaning, buckets=buckets, registry=registry)

        def counter(name: str, meaning: str, label: str, *values: str) -> Counter:
            """A series starts at 0, or an alert on its increase would miss the first."""
            made = Counter(f"coedit_{name}", meaning, [label], registry=registry)
            for value in values:
                made.labels(value)
            return made

        gauge("connections", "Open connections.", lambda room: len(room.audience.connections))
        gauge("rooms", "Documents in memory.", lambda room: room.state is not None)
        gauge("streams", "Open streams.", lambda room: len(room.state.streams) if room.state else 0)
        gauge("queued_writes", "Writes waiting for a lease.", lambda room: len(room.queue))
        gauge("blocked_rooms", "Documents whose lease is not to be had.", lambda room: room.blocked)
        gauge(
            "damaged_rooms",
            "Documents in memory whose stored history is damaged.",
            lambda room: bool(room.state and room.state.damage),
        )
        self._ready = Gauge("coedit_ready", "1 while /readyz says ready.", registry=registry)
        full = Gauge("coedit_store_full", "1 while the store takes no writes.", registry=registry)
        full.set_function(lambda: hub.database.write_fault is not None)
        meaning = "Connections, as a share of what the limit on open files allows."
        usage = Gauge("coedit_connection_usage_ratio", meaning, registry=registry)
        usage.set_function(runtime.connection_usage)
        self._wait = histogram("lease_wait_seconds", "Wait of a batch's first write.", _SECONDS)
        self._commit = histogram("commit_seconds", "Time to make a batch durable.", _SECONDS)
        self._size = histogram("batch_size", "Writes in a batch.", _SIZES)
        codes = (*STATUSES, *(closing.reason for closing in Closing))
        self._refusals = counter("refusals", "Refused writes and connections.", "code", *codes)
        self._evictions = counter(
            "evictions", "Connections put out by an epoch.", "trigger", "bump", "stale-write"
        )
        self._losses = counter(
            "access_lost", "Connections whose own access had ended.", "cause", *_LOSSES
        )
        self._lines = counter("log_lines", "Lines logged.", "level", "info", "warning", "error")
        self._sign_ins = counter("sign_ins", "Sessions opened.", "method", *_SIGN_IN_METHODS)
        self._refused_sign_ins = counter(
            "refused_sign_ins", "Sign-ins refused.", "cause", *_SIGN_IN_CAUSES, "other"
        )
        self._account_changes = counter(
            "account_changes", "Writes to accounts.", "action", "account.disable", "identity.wait"
        )
        self._stale = Counter(
            "coedit_stale_writes", "Writes dropped for an old epoch.", registry=registry
        )

    def logged(self, line: Json) -> None:
        self._lines.labels(line["level"]).inc()
        if line["event"] == "connections evicted":
            self._evictions.labels(line["trigger"]).inc(line["count"])
        elif line["event"] == "access lost":
            self._losses.labels(line["cause"]).inc()
        elif line["event"] == "signed in":
            self._sign_ins.labels(line["method"]).inc()
        elif line["event"] == "sign-in refused":
            cause = line["cause"] if line["cause"] in _SIGN_IN_CAUSES else "other"
            self._refused_sign_ins.labels(cause).inc()
        elif line["event"] == "account changed":
            self._account_changes.labels(line["action"]).inc()

    def refused(self, code: str) -> None:
        self._refusals.labels(code).inc()

    def stale_write_dropped(self) -> None:
        self._stale.inc()

    def committed(self, batch: Committed) -> None:
        if batch.writes:
            self._wait.observe(batch.waited_seconds)
            self._size.observe(batch.writes)
            if batch.stored:
                self._commit.observe(batch.commit_seconds)

    def reply(self, ready: bool) -> Response:
        self._ready.set(ready)
        media_type = "text/plain; version=0.0.4; charset=utf-8"
        return Response(generate_latest(self._registry), media_type=media_type)
