"""`coedit admin`."""

from typing import Any

import click

from coedit.commands import data_option, database_option, load_settings


@click.command()
@click.argument("handle")
@click.option("--name", help="A new account's name.  [default: the handle]")
@click.option("--email", metavar="ADDRESS", help="A new account's address.")
@click.option("--public-url", metavar="URL", help="The address that people use.")
@data_option
@database_option
def admin(handle: str, name: str | None, email: str | None, **flags: Any) -> None:
    """Make HANDLE an admin, and print a link that sets its password.

    It makes the account if there is none, and so also the first. For one that exists, the link
    recovers a lost password. Run it where the server runs, with its settings, even while serving.
    """
    from coedit.operators import first_admin

    first_admin.run(load_settings(**flags), handle, name, email)
