"""Measures what the limits cost, on Linux: `python -m tests.limits --help`."""

import asyncio

import click

from tests.limits.heavy import FULL, HOSTILE, ORDINARY
from tests.limits.meter import measure
from tests.limits.rig import MB

only = click.option("--only", default="", help="Run the cases whose name has these words.")


@click.group()
def main():
    """Each case gets a new server with a 1 GB heap."""


def _report(cases, only, passes, *arguments):
    missed = []
    for name, case in cases.items():
        if only in name:
            cost = asyncio.run(measure(case, *arguments))
            print(f"{name:44}{cost}", flush=True)
            if "FAILED" in cost.outcome or not passes(cost):
                missed.append(name)
    print(f"Missed the mark: {'; '.join(missed) or 'none'}")
    raise SystemExit(bool(missed))


@main.command()
@only
@click.option("--hostile", is_flag=True, help="Use input that was made to hurt.")
def stalls(only, hostile):
    """Just under the limits: how long typing in another document waits. The mark is 250 ms."""
    _report(HOSTILE if hostile else ORDINARY, only, lambda c: c.stall_cpu_seconds <= 0.25, FULL)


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


main()
