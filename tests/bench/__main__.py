"""The benchmark's command line: `python -m tests.bench --help`."""

import json
import re
from dataclasses import asdict
from pathlib import Path

import click

from tests.bench.chart import chart
from tests.bench.results import Results
from tests.bench.rounds import TRACE, describe_setting, measure, schedule
from tests.bench.servers import KINDS, NODE_FOLDER
from tests.bench.tables import report
from tests.bench.workloads import WORKLOADS
from tests.interop.node import install_packages

_DOCS = Path(__file__).parents[2] / "docs"


def _several(names):
    return {"type": click.Choice(list(names)), "multiple": True, "default": list(names)}


@click.command()
@click.argument("traces", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("-w", "--workload", "workloads", **_several(WORKLOADS), help="Repeat for several.")
@click.option("-s", "--server", "servers", **_several(KINDS), help="Repeat for several.")
@click.option("-r", "--rounds", type=click.IntRange(1), default=3, show_default=True)
@click.option(
    "--out",
    type=click.Path(file_okay=False, path_type=Path),
    default="dist/bench",
    show_default=True,
    help="For the results, the profiles and the servers' stores. It must be on a real disk.",
)
@click.option("--profile", is_flag=True, help="Sample coedit with py-spy, which slows it.")
@click.option("--docs", is_flag=True, help="Rewrite the table and chart of the performance page.")
@click.option("--again", is_flag=True, help="Measure nothing; report the results in --out again.")
def main(traces, workloads, servers, rounds, out, profile, docs, again):
    """Measures coedit beside other Yjs servers. TRACES is a folder with seph-blog1.json.gz."""
    out = out.resolve()
    saved = out / "results.json"
    if again:
        results = Results(**json.loads(saved.read_text()))
    else:
        if not (traces / TRACE).exists():
            raise click.UsageError(f"{traces} has no {TRACE}. See docs/performance.md.")
        if not (plan := schedule(workloads, servers, rounds)):
            raise click.UsageError("None of these workloads runs on these servers.")
        out.mkdir(parents=True, exist_ok=True)
        install_packages(NODE_FOLDER)
        results = Results(describe_setting(rounds))
        for trial in measure(plan, traces / TRACE, out, profile):
            results.trials.append(trial)
            saved.write_text(json.dumps(asdict(results), indent=1))
    table, picture = report(results), chart(results)
    (out / "results.md").write_text(table)
    (out / "benchmark.svg").write_text(picture)
    click.echo(f"\n{table}")
    if docs:
        _publish(table, picture)
    if any(KINDS[t["server"]].is_coedit and _went_wrong(t) for t in results.trials):
        raise click.ClickException("coedit failed a check.")


def _went_wrong(trial):
    figures = trial.get("figures")
    return not figures or figures.get("lost") or isinstance(figures.get("join"), str)


def _publish(table, picture):
    page = _DOCS / "performance.md"
    between = re.compile(r"(?<=<!-- results -->\n).*(?=<!-- /results -->)", re.DOTALL)
    page.write_text(between.sub(lambda _: f"\n{table}\n", page.read_text()))
    (_DOCS / "images" / "benchmark.svg").write_text(picture)


if __name__ == "__main__":
    main()
