"""What the commands that keep files in step, or read their threads, have in common."""

import signal
import threading
from collections.abc import Callable, Coroutine
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar
from urllib.parse import urlsplit

import click

from coedit.commands import is_web_address, load_settings

if TYPE_CHECKING:
    from coedit.settings import Settings

T = TypeVar("T")


def _server_address(context: click.Context, option: click.Parameter, url: str | None) -> str | None:
    if url is None:
        return None
    if is_web_address(url) and url.isprintable():
        parts = urlsplit(url)
        if not (parts.fragment or parts.username):
            return parts.geturl().rstrip("/")
    raise click.BadParameter("it must look like https://docs.example.org")


server_option = click.option(
    "--server", metavar="URL", callback=_server_address, help="Use this server, and start none."
)
port_option = click.option(
    "--port", type=int, help="Port to prefer.  [default: the last one, or 4000]"
)
data_option = click.option(
    "--data",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    help="Folder for documents and links.  [default: coedit in your user data folder]",
)
no_browser_option = click.option("--no-browser", is_flag=True, help="Only print the link.")


def user_settings(data: Path | None, port: int | None = None) -> "Settings":
    from coedit.filesync.hosting import user_data_folder

    settings = load_settings(port=port, data=data)
    folder = settings.data if "data" in settings.model_fields_set else user_data_folder()
    return settings.model_copy(update={"data": folder.expanduser()})


def open_browser(link: str) -> None:
    import webbrowser

    # Some browsers do not return until they are closed.
    threading.Thread(target=webbrowser.open, args=[link], daemon=True).start()


def run(
    work: Coroutine[object, object, T],
    stop: Callable[[int], None] | None = None,
    server: Callable[[], str | None] = lambda: None,
) -> T:
    """`stop` gets the number of the first signal, and should bring the work to its end.

    That may take any time while the server at `server` answers. If it does not, the signal acts.
    """
    import asyncio

    from coedit.filesync.errors import FatalError
    from coedit.filesync.remote import fallen_silent
    from coedit.review.printing import plain

    async def give_up(number: int) -> None:
        url = await fallen_silent(server)
        click.echo(
            f"Stopped with no answer from {url}. Nothing is lost, but the files and the documents "
            "may differ. Run the command again to catch up.",
            err=True,
        )
        signal.raise_signal(number)

    def wind_up(number: int) -> None:
        assert stop is not None
        stop(number)
        watchers.append(asyncio.create_task(give_up(number)))

    watchers: list[asyncio.Task[None]] = []  # the runner cancels them
    try:
        with asyncio.Runner() as runner:

            def signalled(number: int, frame: object) -> None:
                signal.signal(number, signal.SIG_DFL)  # a second ends it at once, which is safe too
                runner.get_loop().call_soon_threadsafe(wind_up, number)

            for number in (signal.SIGINT, signal.SIGTERM) if stop else ():
                signal.signal(number, signalled)
            return runner.run(work)
    except FatalError as error:
        raise click.ClickException(plain(str(error))) from None
