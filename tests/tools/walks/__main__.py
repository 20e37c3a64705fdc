"""The long run: `python -m tests.tools.walks --walks 300 --workers 2`."""

import asyncio
import sys
import tempfile
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

import click

from tests.support.browser import chromium
from tests.support.server import ServerProcess
from tests.tools.walks.walk import run_walk


async def _walk_all(seeds, python, echo):
    tally, failed = Counter(), []
    # Isolated, or the other interpreter would find packages in this one's folder.
    command = (python, "-I", "-m", "coedit")
    with (
        tempfile.TemporaryDirectory() as folder,
        ServerProcess(Path(folder, "d"), command) as server,
    ):
        async with chromium() as browser:
            for seed in seeds:
                world = await run_walk(browser, server, seed, echo)
                tally += world.tally
                if kinds := sorted({kind for kind, _ in world.oracle.breaches}):
                    failed.append(seed)
                    story = [] if echo else [f"    {line}" for line in world.story]
                    print(
                        "\n".join([f"Seed {seed} failed: {', '.join(kinds)}", *story]), flush=True
                    )
    return tally, failed


def _work(seeds, python, echo):
    return asyncio.run(_walk_all(seeds, python, echo))


@click.command()
@click.option("--walks", default=20, help="How many seeds to run.")
@click.option("--first", default=0, help="The first seed.")
@click.option(
    "--seed", type=int, multiple=True, help="Run only this one, and tell it step by step."
)
@click.option("--workers", default=1, help="Processes, each with a browser and a server.")
@click.option(
    "--python",
    default=sys.executable,
    type=click.Path(exists=True, dir_okay=False),
    help="The interpreter whose coedit serves, such as another checkout's .venv/bin/python.",
)
def main(walks, first, seed, workers, python):
    seeds = seed or range(first, first + walks)
    shares = [share for n in range(workers) if (share := seeds[n::workers])]
    tally, failed, started = Counter(), [], time.monotonic()
    with ProcessPoolExecutor(workers) as pool:
        for counts, failures in pool.map(partial(_work, python=python, echo=bool(seed)), shares):
            tally += counts
            failed += failures
    print(", ".join(f"{what}: {times}" for what, times in sorted(tally.items())))
    print(
        f"{len(seeds) - len(failed)} of {len(seeds)} walks passed in "
        f"{time.monotonic() - started:.0f} s. Failed: {sorted(failed) or 'none'}"
    )
    raise SystemExit(bool(failed))


if __name__ == "__main__":
    main()
