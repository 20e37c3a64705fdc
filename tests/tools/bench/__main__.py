"""The benchmark's command line: `python -m tests.tools.bench --help`."""

import json
import signal
from dataclasses import asdict
from pathlib import Path

import click

from tests.support.paths import ROOT
from tests.tools.bench.chart import chart
from tests.tools.bench.results import Results
from tests.tools.bench.rounds import Run, beside_other_checkout, describe_setting, schedule
from tests.tools.bench.servers import KINDS, NODE_FOLDER, add_other_checkout
from tests.tools.bench.tables import report, sizing
from tests.tools.bench.workloads import WORKLOADS
from tests.web.sockets.interop.node import install_packages
from tests.web.sockets.interop.traces import RECORDED

DOCS = ROOT / "docs"


def _several(names):
    return {"type": click.Choice(list(names)), "multiple": True, "default": list(names)}


@click.command()
@click.argument("traces", type=click.Path(file_okay=False, path_type=Path), default=RECORDED)
@click.option("-w", "--workload", "workloads", **_several(WORKLOADS), help="Repeat for several.")
@click.option("-s", "--server", "servers", **_several(KINDS), help="Repeat for several.")
@click.option("-r", "--rounds", type=click.IntRange(1), default=3, show_default=True)
@click.option(
    "--minutes",
    default=12.0,
    show_default=True,
    help="A further round is left out if it would end later than this.",
)
@click.option(
    "--scale",
    type=click.FloatRange(0, min_open=True),
    default=1,
    help="Multiplies the workloads' sizes and durations, but not the trace.",
)
@click.option(
    "--out",
    type=click.Path(file_okay=False, path_type=Path),
    default="dist/bench",
    show_default=True,
    help="For the results, the profiles and the servers' stores. It must be on a real disk.",
)
@click.option(
    "--beside",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    metavar="PYTHON",
    help="Another checkout's interpreter. Its coedit runs each trial too.",
)
@click.option("--team", is_flag=True, help="In coedit, accounts type in a space that is searched.")
@click.option("--profile", is_flag=True, help="Sample coedit with py-spy, which slows it.")
@click.option("--docs", is_flag=True, help="Rewrite the table and chart of the performance page.")
@click.option("--again", is_flag=True, help="Measure nothing; report the results in --out again.")
def main(
    traces, workloads, servers, rounds, minutes, scale, out, beside, team, profile, docs, again
):
    """Measures coedit beside other Yjs servers. TRACES is a folder with seph-blog1.json.gz."""
    out = out.resolve()
    saved = out / "results.json"
    if beside:
        add_other_checkout(beside.absolute())
    if again:
        if not saved.exists():
            raise click.UsageError(f"There is no {saved} to report.")
        results = Results(**json.loads(saved.read_text()))
    else:
        if not (plan := schedule(workloads, servers, rounds)):
            raise click.UsageError("None of these workloads runs on these servers.")
        plan = beside_other_checkout(plan) if beside else plan
        run = Run(plan, traces / "seph-blog1.json.gz", out, minutes, scale, profile, team)
        if run.needs_trace and not run.trace.exists():
            raise click.UsageError(f"There is no {run.trace}. See docs/performance.md.")
        out.mkdir(parents=True, exist_ok=True)
        install_packages(NODE_FOLDER)
        results = Results(describe_setting(scale, team))
        for trial in run.measure():
            results.trials.append(trial)
            saved.write_text(json.dumps(asdict(results), indent=1))
    table, picture = report(results), chart(results)
    (out / "results.md").write_text(table)
    (out / "benchmark.svg").write_text(picture)
    click.echo(f"\n{table}")
    if docs:
        _publish({"results": table, "sizing": sizing(results)}, picture)
    ours = {name for name, kind in KINDS.items() if kind.is_coedit}
    if any(trial["server"] in ours and _went_wrong(trial) for trial in results.trials):
        raise click.ClickException("coedit failed a check.")


def _went_wrong(trial):
    figures = trial.get("figures")
    return not figures or figures.get("lost") or isinstance(figures.get("join"), str)


def _publish(parts, picture):
    page = DOCS / "performance.md"
    text = page.read_text()
    for name, part in parts.items():
        before, opening, rest = text.partition(f"<!-- {name} -->")
        text = f"{before}{opening}\n\n{part}\n{rest[rest.index(f'<!-- /{name} -->') :]}"
    page.write_text(text)
    (DOCS / "images" / "benchmark.svg").write_text(picture)


if __name__ == "__main__":
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that its servers are stopped
    main()
