"""Seeded edits of real documents: `python -m tests.tools.following --help`."""

import asyncio
import tempfile
from pathlib import Path

import click

from tests.support.server import local_server
from tests.tools.following.editing import DOCUMENTS, Editing
from tests.tools.following.oracle import Wrong


@click.command()
@click.argument("documents", nargs=-1, type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--first", default=0, show_default=True, help="The first seed.")
@click.option("--seeds", default=100, show_default=True)
@click.option("--steps", default=40, show_default=True, help="Of each seed.")
def main(documents, first, seeds, steps):
    """Checks that marks follow their words in DOCUMENTS, or in the manual."""
    with tempfile.TemporaryDirectory() as data:
        wrong = asyncio.run(_run(Path(data), documents or DOCUMENTS, first, seeds, steps))
    if wrong:
        raise click.ClickException(f"{wrong} of {seeds} seeds went wrong.")


async def _run(data, documents, first, seeds, steps):
    wrong = returns = 0
    async with local_server(data) as server:
        for seed in range(first, first + seeds):
            try:
                returns += await Editing(server, seed, documents).run(steps)
            except Wrong as error:
                wrong += 1
                click.echo("\n".join([f"Seed {seed}: {error}", *error.__notes__]))
    click.echo(f"Marks followed their words {returns} times.")
    return wrong


if __name__ == "__main__":
    main()
