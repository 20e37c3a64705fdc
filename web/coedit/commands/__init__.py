"""The commands. Each imports what it needs when it runs, so that `--help` stays quick."""

from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any
from urllib.parse import urlsplit

import click

if TYPE_CHECKING:
    from coedit.settings import Settings

data_option = click.option(
    "--data",
    type=click.Path(path_type=Path),
    metavar="DIR",
    help="Folder of the SQLite store.  [default: coedit-data]",
)
database_option = click.option(
    "--database", metavar="URL", help="A postgresql:// address, used in place of SQLite."
)


def is_web_address(url: str) -> bool:
    with suppress(ValueError):
        parts = urlsplit(url)
        if parts.scheme in ("http", "https") and parts.hostname and parts.port != 0:
            return not parts.query
    return False


def load_settings(**flags: Any) -> "Settings":
    """A flag that was given outranks its `COEDIT_` variable."""
    from pydantic import ValidationError

    from coedit.settings import Settings

    try:
        return Settings(**{name: value for name, value in flags.items() if value is not None})
    except ValidationError as error:
        first = error.errors()[0]
        name, problem = str(first["loc"][0]), first["msg"].removeprefix("Value error, ")
        given = f"--{name.replace('_', '-')}" if flags.get(name) else f"COEDIT_{name.upper()}"
        raise click.ClickException(f"{given}: {problem}.") from None
