"""`coedit agent`."""

import os
import shutil
import signal
from contextlib import suppress

import click

from coedit.commands.mcp import server_option


@click.command(context_settings={"allow_interspersed_args": False})
@server_option
@click.option(
    "--timeout",
    metavar="SECONDS",
    type=click.FloatRange(0, 24 * 3600, min_open=True),
    default=600,
    show_default=True,
    help="For one run of the command.",
)
@click.option("--json", "as_json", is_flag=True, help="Give the command its request as JSON.")
@click.option("--once", is_flag=True, help="Answer what is waiting, then exit.")
@click.argument("words", metavar="-- COMMAND...", nargs=-1, required=True)
def agent(server: str, timeout: float, as_json: bool, once: bool, words: tuple[str, ...]) -> None:
    """Answer an agent's mentions and review requests with COMMAND.

    The command gets a request on standard input, and what it prints is posted as the answer.
    Put the token of the agent's account in COEDIT_TOKEN.
    """
    import asyncio

    from coedit.agent.command import Command
    from coedit.agent.runner import Job, NotAnAgent, serve
    from coedit.errors import Refused

    token = os.environ.get("COEDIT_TOKEN", "").strip()
    if not (token and token.isascii() and token.isprintable()):
        raise click.ClickException(
            "Put the token of an agent's account in COEDIT_TOKEN. An admin makes one."
        )
    if shutil.which(words[0]) is None:
        raise click.ClickException(f"There is no command {words[0]!r} that can be run.")
    job = Job(server, token, Command(words, timeout), as_json, once, _say)

    async def run() -> None:
        serving = asyncio.create_task(serve(job))
        with suppress(NotImplementedError):  # on Windows
            asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, serving.cancel)
        await serving

    try:
        with suppress(KeyboardInterrupt, asyncio.CancelledError):
            asyncio.run(run())
    except Refused as refused:
        raise click.ClickException(refused.message) from None
    except NotAnAgent:
        raise click.ClickException(
            "COEDIT_TOKEN is a person's, and the answers would be in their name. Use an agent's."
        ) from None


def _say(line: str) -> None:
    click.echo(line, err=True)
