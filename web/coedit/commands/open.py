"""`coedit open`."""

from pathlib import Path

import click

from coedit.commands import syncing


@click.command("open")
@click.argument("file", metavar="PATH", type=click.Path(exists=True, path_type=Path))
@syncing.server_option
@syncing.port_option
@syncing.data_option
@syncing.no_browser_option
def open_file(
    file: Path, server: str | None, port: int | None, data: Path | None, no_browser: bool
) -> None:
    """Make a file a live document, or a folder a space, and keep the two in step until stopped.

    Prints the owner's link. Opening PATH again finds the same documents. Set COEDIT_API_KEY if the
    server needs it to create one.
    """
    from coedit.filesync.opening import Opening

    path = file  # the argument keeps the name that it was released with
    if not (path.is_file() or path.is_dir()):
        raise click.ClickException(f"{click.format_filename(path)} is not a regular file.")

    def show_link(link: str) -> None:
        click.echo(link)
        kept = click.format_filename(path)
        if opening.folder not in (None, path.resolve()):
            kept += f" and the rest of {click.format_filename(str(opening.folder))}"
        doing = "Waiting to keep" if opening.is_waiting else "Keeping"
        say(f"{doing} {kept} in step. Press Ctrl-C to stop.")
        if not no_browser:
            syncing.open_browser(link)

    def say(message: str) -> None:
        click.echo(message, err=True)

    opening = Opening(path, syncing.user_settings(data, port), server, show_link, say)
    syncing.run(opening.run(), lambda signal: opening.stop(), opening.elsewhere)
