"""Measures what the limits cost, on Linux: `python -m tests.tools.limits --help`."""

import asyncio

import click

from tests.tools.limits.ageing import age, recorded_history, rewritten_history
from tests.tools.limits.churn import churn
from tests.tools.limits.excess import EXCESS
from tests.tools.limits.heavy import FULL, HOSTILE, ORDINARY
from tests.tools.limits.meter import measure
from tests.tools.limits.rig import MB
from tests.web.sockets.interop.traces import RECORDED

only = click.option("--only", default="", help="Run the cases whose name has these words.")


@click.group()
def main():
    """Each case gets a new server with a 1 GB heap."""


def _show(name, case, *arguments):
    cost = asyncio.run(measure(case, *arguments))
    print(f"{name:44}{cost}", flush=True)
    return cost


def _conclude(missed):
    print(f"Missed the mark: {'; '.join(missed) or 'none'}")
    raise SystemExit(bool(missed))


@main.command()
@only
def refusals(only):
    """Past each limit: the refusal must name it within a second."""
    missed = []
    for name, (limit, case) in EXCESS.items():
        if only in name:
            cost = _show(name, case)
            if limit not in cost.outcome or cost.seconds > 1:
                missed.append(name)
    _conclude(missed)


@main.command()
@click.option("--documents", default=10_000)
def memory(documents):
    """Opens, edits and closes documents. The mark is 30 MB more than after the first hundred."""
    first, peak, last = asyncio.run(churn(documents))
    print(f"{first / MB:.0f} MB at first, {peak / MB:.0f} MB at most, {last / MB:.0f} MB after")
    raise SystemExit(last - first > 30 * MB)


@main.command()
@only
@click.option("--hostile", is_flag=True, help="Use input that was made to hurt.")
@click.option("--size", default=FULL, help="Of the document, in bytes.")
def stalls(only, hostile, size):
    """Just under the limits: how long typing in another document waits. The mark is 250 ms."""
    missed = []
    for name, case in (HOSTILE if hostile else ORDINARY).items():
        if only in name:
            cost = _show(name, case, size)
            if "FAILED" in cost.outcome or cost.stall_seconds > 0.25:
                missed.append(name)
    _conclude(missed)


@main.command()
@only
@click.option("--size", default=100_000, help="The smaller size, in bytes.")
def growth(only, size):
    """How time and memory grow when a document is ten times as large."""
    for name, case in ORDINARY.items():
        if only in name:
            small, large = (asyncio.run(measure(case, n, typing=False)) for n in (size, 10 * size))
            times = f"{small.cpu_seconds * 1000:6.0f} to {large.cpu_seconds * 1000:6.0f} ms CPU"
            sizes = f"{small.grown_bytes / MB:5.1f} to {large.grown_bytes / MB:5.1f} MB"
            ratio = large.cpu_seconds / small.cpu_seconds
            print(f"{name:44}{times} ({ratio:4.1f}x)  {sizes}  {large.outcome}", flush=True)


@main.command()
@only
@click.option("--rewrites", default=200)
def ageing(only, rewrites):
    """The CPU of a rewrite of 5% of the words, against that on a fresh copy. The mark is 3x."""
    missed = []
    histories = {"100 KB of prose": rewritten_history}
    if (trace := RECORDED / "seph-blog1.json.gz").exists():
        histories["the seph-blog1 trace"] = recorded_history(trace)
    else:
        print(f"There is no {trace}. EDITING_TRACES names the folder.")
    for name, history in histories.items():
        if only in name:
            print(name, flush=True)
            for row in asyncio.run(age(history, rewrites)):
                print(f"  {row}", flush=True)
                if row.is_judged and row.ratio > 3:
                    missed.append(f"{name}, {row.name}")
    _conclude(missed)


main()
