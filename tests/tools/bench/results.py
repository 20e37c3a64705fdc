"""A run's measurements, and the targets that they are held to."""

from dataclasses import dataclass, field
from statistics import median

from tests.tools.bench.servers import KINDS

_SUMMED = ("seen", "lost")


@dataclass
class Results:
    setting: str  # the hardware and versions
    # Each has a `round`, a `workload`, a `server`, and its `figures` or why it `failed`.
    trials: list = field(default_factory=list)

    def of(self, workload, server):
        return [t for t in self.trials if (t["workload"], t["server"]) == (workload, server)]

    def figure(self, workload, server, name):
        """The median, a few words if any trial went wrong, or None if it was not measured."""
        trials = self.of(workload, server)
        if any("failed" in trial for trial in trials):
            return "failed"
        values = [trial["figures"][name] for trial in trials if name in trial["figures"]]
        if words := [value for value in values if isinstance(value, str)]:
            return words[0]
        return (sum if name in _SUMMED else median)(values) if values else None

    def number(self, workload, server, name):
        figure = self.figure(workload, server, name)
        return None if isinstance(figure, str) else figure


@dataclass(frozen=True)
class Target:
    title: str
    value: float | None
    unit: str
    sense: str
    bound: float

    @property
    def verdict(self):
        value, bound = self.value, self.bound
        if value is None:
            return "not measured"
        met = {"≥": value >= bound, "≤": value <= bound, "<": value < bound}[self.sense]
        return "met" if met else "**missed**"


def targets(results):
    """Those of this run's workloads. Against a peer, coedit speaks the same protocol."""
    number = results.number

    def ratio(above, below):
        return above / below if above is not None and below else None

    def against(workload, name, peer):
        ours = "coedit" if peer == "hocuspocus" else "coedit-y"
        return ratio(number(workload, ours, name), number(workload, peer, name))

    def own(workload, name):
        return number(workload, "coedit", name)

    def over_sqlite(server, name):
        return ratio(number("many", server, name), own("many", name))

    def worst(workload, server):
        if number(workload, server, "slowest") is None:
            return None
        return max(trial["figures"]["slowest"] for trial in results.of(workload, server))

    peers = [peer for peer in ("hocuspocus", "y-websocket", "pycrdt") if number("hot", peer, "cpu")]
    best = min(peers, key=lambda peer: number("hot", peer, "cpu"), default="hocuspocus")
    crashes = len(results.of("crash", "coedit"))
    relayed, sync = number("lone", "hocuspocus", "p50"), own("lone", "sync")
    rows = {
        "replay: rate over Hocuspocus's": (against("replay", "rate", "hocuspocus"), "×", "≥", 8),
        "replay: rate over y-websocket's": (against("replay", "rate", "y-websocket"), "×", "≥", 2),
        "replay: Hocuspocus's join time over ours": (
            ratio(1, against("replay", "join", "hocuspocus")),
            *("×", "≥", 3),
        ),
        "lone: median latency over Hocuspocus's plus two disk syncs": (
            ratio(own("lone", "p50"), relayed and sync and relayed + 2 * sync),
            *("×", "≤", 1),
        ),
        f"hot: CPU over the best peer's ({KINDS[best].title})": (
            against("hot", "cpu", best),
            "×",
            "≤",
            0.7,
        ),
        "hot: median latency": (own("hot", "p50"), " ms", "<", 10),
        "many: CPU over Hocuspocus's": (against("many", "cpu", "hocuspocus"), "×", "≤", 0.9),
        "many: peak memory over Hocuspocus's": (
            against("many", "rss", "hocuspocus"),
            "×",
            "≤",
            0.6,
        ),
        "many: median latency": (own("many", "p50"), " ms", "<", 10),
        "many: median latency on PostgreSQL over SQLite's": (
            over_sqlite("postgres-1", "p50"),
            *("×", "≤", 2),
        ),
        "many: the same on two replicas": (over_sqlite("postgres-2", "p50"), "×", "≤", 4),
        "many: CPU on PostgreSQL, its own included, over SQLite's": (
            over_sqlite("postgres-1", "cpu"),
            *("×", "≤", 1.7),
        ),
        "idle: CPU for a join over Hocuspocus's": (
            against("idle", "join_cpu", "hocuspocus"),
            *("×", "≤", 1),
        ),
        f"crash: updates lost in {crashes} kills": (own("crash", "lost"), "", "≤", 0),
        "folder: memory of 2,000 files at rest": (own("folder", "rss"), " MB", "<", 200),
        "folder: CPU at rest": (own("folder", "rest"), "%", "<", 1),
        "folder: reopening": (own("folder", "again"), " s", "<", 10),
        "suggestions: one over a `/healthz` round trip": (
            ratio(own("suggestions", "suggestion"), own("suggestions", "health")),
            *("×", "≤", 5),
        ),
        "burst: the slowest key of any round": (worst("burst", "coedit"), " ms", "<", 250),
        "burst: the same on two replicas": (worst("burst", "postgres-2"), " ms", "<", 250),
        "accepts: CPU for one of 10,000 over one of 1,000": (
            ratio(own("accepts", "large"), own("accepts", "small")),
            *("×", "≤", 2),
        ),
        "orphans: a key's CPU with 1,000 over none": (
            ratio(own("orphans", "orphans"), own("orphans", "usual")),
            *("×", "≤", 2),
        ),
        "changes: a key's CPU with 1,000 over none": (
            ratio(own("changes", "changes"), own("changes", "usual")),
            *("×", "≤", 2),
        ),
        "growth: a key's CPU at 1 MB over 10 KB": (
            ratio(own("growth", "large"), own("growth", "small")),
            *("×", "≤", 2),
        ),
    }
    ran = {trial["workload"] for trial in results.trials}
    return [Target(title, *row) for title, row in rows.items() if title.split(":")[0] in ran]
