"""The long run: `python -m tests.tools.faults --kills 200`."""

import asyncio
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from tests.support.server import ServerProcess
from tests.tools.faults.kills import kill_repeatedly


@click.command()
@click.option("--kills", default=200)
@click.option("--seed", default=0)
def main(kills, seed):
    """Kills a server of its own under load, and fails if anything is lost."""
    with TemporaryDirectory() as folder, ServerProcess(Path(folder) / "data") as server:
        words = asyncio.run(kill_repeatedly(server, kills, seed))
    print(f"{kills} kills lost none of {words:,} writes that were acknowledged or seen.")


main()
