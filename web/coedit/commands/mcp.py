"""`coedit mcp`."""

import os
import signal

import click

from coedit.commands import is_web_address


def _server_address(context: click.Context, parameter: click.Parameter, url: str) -> str:
    if is_web_address(url):
        return url
    raise click.BadParameter("must look like https://docs.example.org, and is not a share link.")


server_option = click.option(
    "--server",
    metavar="URL",
    default="http://127.0.0.1:4000",
    show_default=True,
    envvar="COEDIT_SERVER",
    callback=_server_address,
    help="The coedit server. No other is contacted, whatever host a share link names.",
)


@click.command()
@server_option
def mcp(server: str) -> None:
    """Serve MCP over standard input and output.

    If the server needs a key to create documents, put it in COEDIT_API_KEY.
    """
    import asyncio

    from coedit.mcp.stdio import serve_stdio

    # It holds nothing, and an orderly exit would wait for the thread that is reading its input.
    signal.signal(signal.SIGINT, lambda number, frame: os._exit(0))
    asyncio.run(serve_stdio(server, os.environ.get("COEDIT_API_KEY")))
