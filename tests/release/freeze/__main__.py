"""Makes a release's fixtures by running it: `python -m tests.release.freeze CHECKOUT FOLDER`."""

import asyncio
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from tests.release.freeze.release import Release

PARTS = ("stores", "surface", "records", "unsent")


@click.command()
@click.argument("checkout", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
@click.option("--only", type=click.Choice(PARTS), multiple=True, help="Make only this part.")
def main(checkout, folder, only):
    """Run the release in CHECKOUT, after `uv sync` there, and write its fixtures to FOLDER."""
    folder.mkdir(parents=True, exist_ok=True)
    for part in only or PARTS:
        freeze = import_module(f"tests.release.freeze.{part}").freeze
        with TemporaryDirectory() as work:
            asyncio.run(freeze(Release(checkout), Path(work).resolve(), folder))


main()
