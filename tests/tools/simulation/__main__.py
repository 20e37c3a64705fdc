"""The long run: `python -m tests.tools.simulation --histories 10000`."""

import traceback
from collections import Counter
from contextlib import contextmanager

import click

from tests.support.postgres import Postgres
from tests.tools.simulation.backends import postgres_backend, sqlite_backend
from tests.tools.simulation.history import run_history


@contextmanager
def _postgres():
    with Postgres() as server, postgres_backend(server.new_database()) as backend:
        yield backend


@click.command()
@click.option("--histories", default=1000, help="How many seeds to run.")
@click.option("--first", default=0, help="The first seed.")
@click.option("--seed", type=int, help="Run this one alone, and print what happened in it.")
@click.option("--postgres", is_flag=True, help="Two servers on PostgreSQL, not one on SQLite.")
def main(histories, first, seed, postgres):
    seeds = range(first, first + histories) if seed is None else [seed]
    tally, failed = Counter(), []
    with (_postgres if postgres else sqlite_backend)() as backend:
        for number, each in enumerate(seeds, 1):
            try:
                world = run_history(each, backend)
            except Exception as error:
                world = error.world
                failed.append(each)
                traceback.print_exception(error, limit=-3)
            tally += world.tally
            if number % 500 == 0:
                print(f"{number} run, {len(failed)} failed", flush=True)
    if seed is not None:
        for line in world.story:
            print(*line)
    else:
        print(", ".join(f"{what}: {times}" for what, times in sorted(tally.items())))
    print(
        f"{len(seeds) - len(failed)} of {len(seeds)} histories passed. Failed: {failed or 'none'}"
    )
    raise SystemExit(bool(failed))


main()
