"""`coedit serve`."""

import gc
from contextlib import suppress
from typing import Any

import click

from coedit.commands import data_option, database_option, load_settings


@click.command()
@click.option("--host", help="Address to listen on.  [default: 127.0.0.1]")
@click.option("--port", type=int, help="Port to listen on; 0 picks a free one.  [default: 4000]")
@data_option
@database_option
@click.option("--public-url", metavar="URL", help="The address that people use, behind a proxy.")
@click.option(
    "--allow-open-creation",
    is_flag=True,
    default=None,
    help="Let anyone on the network create documents, with no API key.",
)
def serve(**flags: Any) -> None:
    """Run the server.

    Each option is also a variable, such as COEDIT_PORT. COEDIT_API_KEY restricts who may create
    documents, and COEDIT_OPERATOR_TOKEN opens /admin and /metrics.
    """
    from coedit.server import CannotServe, Server

    settings = load_settings(**flags)

    def announce(address: str) -> None:
        gc.freeze()  # a full collection holds up every key, and need not look at the modules
        click.echo(f"coedit is serving at {address}")

    try:
        with suppress(KeyboardInterrupt):
            Server(settings, announce).run()
    except CannotServe as error:
        raise click.ClickException(str(error)) from None
