"""Results as markdown."""

from tests.bench.results import targets
from tests.bench.servers import KINDS

_TYPING = {"cpu": "server CPU, s", "p50": "median latency, ms", "p99": "99th percentile, ms"}
_ROWS = {
    "replay": {
        "rate": "updates a second",
        "update_cpu": "CPU per update, µs",
        "join": "join after a restart, ms",
        "start": "start-up, ms",
    },
    "hot": _TYPING,
    "presence": _TYPING,
    "many": _TYPING | {"rss": "peak memory, MB"},
    "idle": {"rss": "memory, MB", "connection_kb": "per connection, KB", "joins": "joins a second"},
    "crash": {"seen": "updates seen", "lost": "of those, lost"},
    "suggestions": {"suggestion": "one suggestion, ms", "health": "one `/healthz`, ms"},
    "agents": {
        "rate": "edits a second",
        "edit": "one edit, ms",
        "p50": "typist's median latency, ms",
    },
    "growth": {"small": "CPU per key at 10 KB, µs", "large": "CPU per key at 1 MB, µs"},
}


def shown(figure):
    if figure is None or isinstance(figure, str):
        return figure or ""
    return f"{figure:,.0f}" if figure >= 100 or isinstance(figure, int) else f"{figure:#.3g}"


def report(results):
    parts = [results.setting, _figures(results), _targets(results), _failures(results)]
    return "\n\n".join(filter(None, parts)) + "\n"


def _figures(results):
    servers = [name for name in KINDS if any(t["server"] == name for t in results.trials)]
    rows = []
    for workload, figures in _ROWS.items():
        for name, title in figures.items():
            cells = [shown(results.figure(workload, server, name)) for server in servers]
            if any(cells):
                rows.append([f"{workload}: {title}", *cells])
    return _table(["", *(KINDS[server].title for server in servers)], rows)


def _targets(results):
    rows = [
        [
            target.title,
            f"{target.sense} {target.bound}{target.unit}",
            f"{shown(target.value)}{target.unit}",
            "met" if target.met else "**missed**",
        ]
        for target in targets(results)
    ]
    return _table(["Target", "Wanted", "Measured", "Verdict"], rows)


def _failures(results):
    lines = {
        f"- {KINDS[trial['server']].title} failed {trial['workload']}: {trial['failed']}."
        for trial in results.trials
        if "failed" in trial
    }
    return "\n".join(sorted(lines))


def _table(head, rows):
    rule = ["---", *["---:"] * (len(head) - 1)]
    return "\n".join(f"| {' | '.join(row)} |" for row in [head, rule, *rows]) if rows else ""
