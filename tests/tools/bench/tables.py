"""Results as markdown."""

from tests.tools.bench.results import targets
from tests.tools.bench.servers import KINDS

_TYPING = {"cpu": "server CPU, s", "p50": "median latency, ms", "p99": "99th percentile, ms"}
_ROWS = {
    "replay": {
        "updates": "updates replayed",
        "rate": "updates a second",
        "update_cpu": "CPU per update, µs",
        "generator_cpu": "generator CPU, s",
        "join": "join after a restart, ms",
        "start": "start-up, ms",
    },
    "lone": {
        "p50": "median latency, ms",
        "p99": "99th percentile, ms",
        "sync": "one disk sync, ms",
    },
    "hot": _TYPING,
    "presence": _TYPING,
    "many": _TYPING | {"rss": "peak memory, MB"},
    "idle": {
        "rss": "memory, MB",
        "connection_kb": "per connection, KB",
        "joins": "joins a second",
        "join_cpu": "CPU per join, ms",
    },
    "folder": {
        "first": "the first open, s",
        "first_cpu": "its CPU, s",
        "again": "reopening, s",
        "rss": "memory at rest, MB",
        "rest": "CPU at rest, % of a core",
        "save": "from a resting file's save to its document, ms",
    },
    "crash": {"seen": "updates seen", "lost": "of those, lost"},
    "suggestions": {"suggestion": "one suggestion, ms", "health": "one `/healthz`, ms"},
    "burst": {
        "seconds": "until all are answered, s",
        "reply_mb": "one reply, MB",
        "slowest": "typist's slowest key, ms",
        "rss": "peak memory, MB",
    },
    "accepts": {
        "small": "CPU for one of 1,000, µs",
        "large": "CPU for one of 10,000, µs",
        "slowest": "typist's slowest key, ms",
    },
    "agents": {
        "rate": "edits a second",
        "edit": "one edit, ms",
        "p50": "typist's median latency, ms",
    },
    "growth": {"small": "CPU per key at 10 KB, µs", "large": "CPU per key at 1 MB, µs"},
    "changes": {
        "usual": "CPU per key with no changes, µs",
        "changes": "with 1,000 changes, µs",
        "revert": "CPU to revert all 1,000, ms",
    },
    "orphans": {
        "usual": "CPU per key with no marks, µs",
        "orphans": "with 1,000 orphans, µs",
        "usual_restore": "CPU for a restore with no marks, ms",
        "orphans_restore": "for one that brings 1,000 back, ms",
    },
}


def shown(figure):
    if figure is None or isinstance(figure, str):
        return figure or ""
    return f"{figure:,.0f}" if figure >= 100 or isinstance(figure, int) else f"{figure:#.3g}"


def report(results):
    setting = f"{results.setting} Rounds: {max(trial['round'] for trial in results.trials)}."
    parts = [setting, _targets(results), _figures(results), _failures(results)]
    return "\n\n".join(filter(None, parts)) + "\n"


def sizing(results):
    """Straight lines from `idle` and `many` to 100,000 connections."""
    size, joins = (results.number("idle", "coedit", name) for name in ("connection_kb", "joins"))
    rows = []
    if size and joins:
        rows.append(["Memory, with small documents", f"{size / 10:.1f} GB"])
        rows.append(["Reconnecting them all, on ten replicas", f"{10_000 / joins:.0f} s"])
    for server, store in (("coedit", "SQLite"), ("postgres-2", "PostgreSQL, its own included")):
        if cpu := results.number("many", server, "cpu"):
            cores = cpu / results.number("many", server, "keys") * 15_000
            rows.append([f"Busy cores for 15,000 keys a second on {store}", f"{cores:.1f}"])
    return _table(["For 100,000 connections", "Estimate"], rows) + "\n"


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
            "" if target.value is None else f"{shown(target.value)}{target.unit}",
            target.verdict,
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
