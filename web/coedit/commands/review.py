"""`coedit review`, `coedit comments` and `coedit reply`."""

import io
import math
import sys
from pathlib import Path

import click

from coedit.commands import syncing

_EXIT_CODES = {"approve": 0, "changes": 3}
_TIMED_OUT = 4
_SIGNALLED = 128  # plus the signal's number, as a shell has it


def _seconds(context: click.Context, option: click.Parameter, value: float | None) -> float | None:
    if value is not None and not (math.isfinite(value) and value >= 0):
        raise click.BadParameter("it must be a number of seconds, from 0")
    return value


def _name(context: click.Context, option: click.Parameter, name: str) -> str:
    if not (name.strip() and name.isprintable() and len(name) <= 100):
        raise click.BadParameter("it must be one line of 1 to 100 characters")
    return name.strip()


_json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
_name_option = click.option(
    "--name", default="agent", callback=_name, help="The agent's name, shown as ai:NAME."
)


def _say(message: str) -> None:
    from coedit.review.printing import plain

    click.echo(plain(message), err=True)


def _print(text: str) -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    click.echo(text, nl=False)


@click.command()
@click.argument("paths", metavar="[PATH]...", nargs=-1, type=click.Path(path_type=Path))
@click.option(
    "--base", metavar="REF", help="Show all that changed since the merge base with this git ref."
)
@click.option("--fresh", is_flag=True, help="With --base, also show what earlier rounds kept.")
@_json_option
@click.option(
    "--timeout", type=float, metavar="SECONDS", callback=_seconds, help="Give up after this long."
)
@_name_option
@syncing.server_option
@syncing.port_option
@syncing.data_option
@syncing.no_browser_option
def review(
    paths: tuple[Path, ...],
    base: str | None,
    fresh: bool,
    as_json: bool,
    timeout: float | None,
    name: str,
    server: str | None,
    port: int | None,
    data: Path | None,
    no_browser: bool,
) -> None:
    """Ask a person to review markdown files, and wait for the verdict.

    A PATH is a file or a folder: by default the repository's top, or else the current folder.

    Prints the link on standard error. Then prints the verdict, and each open thread as
    `path:line: author: text`. What the reviewer reverted or typed is in the files by then.

    Exits with 0 if they approve, 3 if they ask for changes, and 4 on the timeout.
    """
    from coedit.review.printing import outcome_json, outcome_text, plain, shown_path
    from coedit.review.review import Options, Review

    def show_link(link: str) -> None:
        _say(link)
        _say("Waiting for a person to approve in the page, or to ask for changes.")
        if not no_browser:
            syncing.open_browser(link)

    def stop(number: int) -> None:
        signals.append(number)
        running.stop()

    signals: list[int] = []
    settings = syncing.user_settings(data, port)
    options = Options(list(paths), settings, server, base, fresh, timeout, name)
    running = Review(options, show_link, _say)
    outcome = syncing.run(running.run(), stop, running.elsewhere)
    _print(outcome_json(outcome) if as_json else outcome_text(outcome))
    if outcome.behind:
        names = plain(", ".join(map(shown_path, outcome.behind)))
        raise click.ClickException(
            f"What the reviewer changed has not all reached {names}. It is kept in the document. "
            "See that the file can be written, and run `coedit open` on it."
        )
    if outcome.verdict is None:
        sys.exit(_SIGNALLED + signals[0] if signals else _TIMED_OUT)
    sys.exit(_EXIT_CODES[outcome.verdict.verdict])


@click.command()
@click.argument(
    "paths", metavar="[PATH]...", nargs=-1, type=click.Path(exists=True, path_type=Path)
)
@_json_option
@syncing.server_option
@syncing.data_option
def comments(paths: tuple[Path, ...], as_json: bool, server: str | None, data: Path | None) -> None:
    """List the open threads, each as `path:line: author: text` with its id below.

    A PATH is a file or a folder: by default the repository's top, or else the current folder.
    """
    from coedit.review.answering import list_threads
    from coedit.review.printing import threads_json, threads_text

    threads = syncing.run(list_threads(list(paths), syncing.user_settings(data), server, _say))
    _print(threads_json(threads) if as_json else threads_text(threads))


class _TakesText(click.Command):
    """A text such as `- Fixed.` is no option, as an option's name has no space."""

    def parse_args(self, context: click.Context, args: list[str]) -> list[str]:
        texts = [each for each in args if each.startswith("-") and " " in each.partition("=")[0]]
        if texts and "--" not in args:
            args = [*(each for each in args if each not in texts), "--", *texts]
        return super().parse_args(context, args)


@click.command(cls=_TakesText)
@click.argument("mark_id", metavar="ID")
@click.argument("text")
@click.option("--resolve", is_flag=True, help="Also resolve the comment.")
@_name_option
@syncing.server_option
@syncing.data_option
def reply(
    mark_id: str, text: str, resolve: bool, name: str, server: str | None, data: Path | None
) -> None:
    """Answer the thread ID, as an agent. `coedit comments` gives the ids."""
    from coedit.review import answering

    if not text.strip():
        raise click.BadParameter("it is empty", param_hint="TEXT")
    if not (mark_id.isprintable() and 0 < len(mark_id.strip()) <= 200):
        raise click.BadParameter("it is not a thread's id", param_hint="ID")
    settings = syncing.user_settings(data)
    _say(syncing.run(answering.reply(mark_id.strip(), text, resolve, name, settings, server)))
