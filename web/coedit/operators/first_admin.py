"""What `coedit admin` does. It writes to the store itself, so it needs no server and no token."""

import asyncio
from contextlib import AbstractAsyncContextManager

import click

from coedit.hosts import local_url
from coedit.http.bodies import Body, Name, validate
from coedit.settings import Settings, choose_database
from coedit_collab.accounts.managing import Invited, make_admin
from coedit_collab.accounts.writing import LOCK, Turn
from coedit_collab.auth.rights import Operator
from coedit_collab.store.changes import audit_row
from coedit_collab.store.database import Busy, CannotOpen, Transaction
from coedit_collab.store.sqlite.bulk import amending_sqlite
from coedit_engine.errors import Refusal


class _Given(Body):
    name: Name | None


def run(settings: Settings, handle: str, name: str | None, email: str | None) -> None:
    try:
        name = validate(_Given, {"name": name}).name
        invited = asyncio.run(_invite(settings, handle, name, email))
    except (CannotOpen, Refusal) as error:
        raise click.ClickException(str(error)) from None
    except Busy:
        raise click.ClickException("The store is busy. Nothing was changed. Try again.") from None
    store = "the database" if settings.database else settings.data.expanduser().resolve()
    click.echo(
        f"@{invited.user.account.handle} is an admin in {store}.\n"
        "This link sets its password. It works once, within 7 days:",
        err=True,
    )
    address = settings.public_url or local_url(settings.host, settings.port)
    click.echo(f"{address}/join#{invited.secret}")
    if not settings.accounts:
        click.echo("The server must run with COEDIT_ACCOUNTS=true.", err=True)


async def _invite(settings: Settings, handle: str, name: str | None, email: str | None) -> Invited:
    async with _store(settings) as store:
        turn = Turn(store, "admin.make", Operator())
        invited = await make_admin(turn, handle, name, email)
        await store.write([*turn.changes, audit_row(turn.audit())])
    return invited


def _store(settings: Settings) -> AbstractAsyncContextManager[Transaction]:
    if settings.database is None:
        return amending_sqlite(settings.data.expanduser())
    choose_database(settings)  # it explains a missing extra
    from coedit_collab.store.postgres.bulk import amending_postgres

    return amending_postgres(settings.database, LOCK)
