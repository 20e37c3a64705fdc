"""`coedit open`."""

import signal
import threading
from pathlib import Path
from urllib.parse import urlsplit

import click

from coedit.commands import is_web_address, load_settings


def _server_address(context: click.Context, option: click.Parameter, url: str | None) -> str | None:
    if url is None:
        return None
    if is_web_address(url) and url.isprintable():
        parts = urlsplit(url)
        if not (parts.fragment or parts.username):
            return parts.geturl().rstrip("/")
    raise click.BadParameter("it must look like https://docs.example.org")


@click.command("open")
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option(
    "--server", metavar="URL", callback=_server_address, help="Use this server, and start none."
)
@click.option("--port", type=int, help="Port to prefer.  [default: the last one, or 4000]")
@click.option(
    "--data",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    help="Folder for documents and links.  [default: coedit in your user data folder]",
)
@click.option("--no-browser", is_flag=True, help="Only print the link.")
def open_file(
    file: Path, server: str | None, port: int | None, data: Path | None, no_browser: bool
) -> None:
    """Make FILE a live document, and keep the two in step until stopped.

    Prints the owner's link. Opening the file again finds the same document. Set COEDIT_API_KEY
    if the server needs it to create one.
    """
    import asyncio
    import webbrowser

    from coedit.filesync.errors import FatalError
    from coedit.filesync.hosting import user_data_folder
    from coedit.filesync.session import Session

    if not file.is_file():
        raise click.ClickException(f"{click.format_filename(file)} is not a regular file.")
    settings = load_settings(port=port, data=data)
    folder = settings.data if "data" in settings.model_fields_set else user_data_folder()
    settings = settings.model_copy(update={"data": folder.expanduser()})

    def show_link(link: str) -> None:
        click.echo(link)
        say(f"Keeping {click.format_filename(file)} in step. Press Ctrl-C to stop.")
        if not no_browser:
            # Some browsers do not return until they are closed.
            threading.Thread(target=webbrowser.open, args=[link], daemon=True).start()

    def say(message: str) -> None:
        click.echo(message, err=True)

    def stop(number: int, frame: object) -> None:
        signal.signal(number, signal.SIG_DFL)  # a second one ends it at once, which is safe too
        runner.get_loop().call_soon_threadsafe(session.stop)

    session = Session(file, settings, server, show_link, say)
    try:
        with asyncio.Runner() as runner:
            for number in (signal.SIGINT, signal.SIGTERM):
                signal.signal(number, stop)
            runner.run(session.run())
    except FatalError as error:
        raise click.ClickException(str(error)) from None
