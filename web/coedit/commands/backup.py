"""`coedit backup`, `coedit restore` and `coedit check`."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from coedit.commands import data_option, database_option, load_settings

if TYPE_CHECKING:
    from coedit.settings import Settings

_FILE = click.Path(dir_okay=False, allow_dash=True, path_type=Path)
_BACKUP = click.Path(exists=True, dir_okay=False, allow_dash=True, path_type=Path)


def _store_settings(flags: dict[str, Any], erasing: bool = False) -> "Settings":
    """A database outranks `--data`, which may surprise whoever typed only that."""
    settings = load_settings(**flags)
    if flags["data"] and settings.database:
        if erasing and not flags["database"]:
            raise click.ClickException(
                "--data and COEDIT_DATABASE name two stores, and --force would erase the database. "
                "Give only one of them. Nothing was changed."
            )
        click.echo("A database is named too, so --data is not used.", err=True)
    return settings


@click.command()
@click.argument("file", type=_FILE)
@data_option
@database_option
def backup(file: Path, **flags: Any) -> None:
    """Write every document to FILE, even while serving.

    With - as FILE it writes to standard output. The exit status is 3 if the backup was written
    but the store has damage.
    """
    from coedit.operators import backups

    backups.run(backups.back_up(_store_settings(flags), file))


@click.command()
@click.argument("file", type=_BACKUP)
@data_option
@database_option
@click.option("--force", is_flag=True, help="Erase the documents that the store holds now.")
def restore(file: Path, force: bool, **flags: Any) -> None:
    """Fill a store from the backup in FILE.

    Stop the store's servers first. A backup of either store restores into either. With - as FILE
    it reads standard input.
    """
    from coedit.operators import backups

    backups.run(backups.restore(_store_settings(flags, force), file, force))


@click.command()
@click.argument("file", type=_BACKUP, required=False)
@data_option
@database_option
def check(file: Path | None, **flags: Any) -> None:
    """Look for damage in the store, or in the backup FILE.

    It changes nothing and works while serving. The exit status is 3 if the store has damage.
    """
    from coedit.operators import backups

    backups.run(backups.check_file(file) if file else backups.check(_store_settings(flags)))
