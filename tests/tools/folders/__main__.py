"""The long run: `python -m tests.tools.folders --seeds 20`."""

import asyncio
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from tests.tools.folders.mixing import Mixing


@click.command()
@click.option("--seeds", default=20)
@click.option("--first", default=0, help="The first seed.")
@click.option("--steps", default=80)
def main(seeds, first, steps):
    """Edits, renames, deletes, checks out and kills on both sides of `coedit open FOLDER`."""
    for seed in range(first, first + seeds):
        with TemporaryDirectory() as folder:
            summary = asyncio.run(Mixing(Path(folder), seed).run(steps))
        print(f"Seed {seed}: {summary}", flush=True)


main()
