"""What the backup commands do with files and the terminal. Messages go to standard error."""

import asyncio
import os
import shutil
import sys
import tempfile
import time
from collections.abc import Coroutine, Iterator
from contextlib import AbstractAsyncContextManager, closing, contextmanager, suppress
from pathlib import Path
from typing import BinaryIO, cast

import click

from coedit.settings import Settings, choose_database
from coedit_collab.backup import restoring
from coedit_collab.backup.dump import Survey
from coedit_collab.backup.format import BadBackup, Writer, read_header, read_records, verify
from coedit_collab.document.views import iso_time
from coedit_collab.observe.log import Log
from coedit_collab.records import now_ms
from coedit_collab.store.bulk import count_rows
from coedit_collab.store.database import BadStatement, CannotOpen, Conflict, Transaction
from coedit_collab.store.migrations import stored_version
from coedit_collab.store.sqlite.bulk import reading_sqlite, replacing_sqlite
from coedit_collab.store.tables import ACCOUNTS, DOCUMENTS, SPACES
from coedit_engine.errors import OutcomeUnknown, StoreUnavailable

_DAMAGE_FOUND = 3
_PROGRESS_SECONDS = 2


def run(command: Coroutine[None, None, None]) -> None:
    try:
        return asyncio.run(command)
    except CannotOpen as error:
        message = str(error)
    except BadBackup as error:
        message = f"This file cannot be restored: {error}. Nothing was changed."
    except StoreUnavailable as error:
        message = f"The store failed ({error.facts['fault']}). Nothing was changed."
    except OutcomeUnknown as error:
        message = f"The commit may not have landed ({error.facts['fault']}). Restore again."
    except OSError as error:
        message = f"Cannot use the backup file: {error.strerror}. Nothing was changed."
    raise click.ClickException(message)


async def back_up(settings: Settings, path: Path) -> None:
    async with _store(settings, replacing=False) as store:
        survey, version = Survey(store, _Progress()), await stored_version(store)
        with _created(path) as file, closing(Writer(file, now_ms(), version)) as writer:
            async for record in survey.records():
                writer.add(record)
            writer.finish()
    _say(f"Backed up {_documents(survey.documents)}. The file holds secrets: keep it private.")
    _end_on_problems(survey, "The backup has all that could be read.")


async def restore(settings: Settings, path: Path, force: bool) -> None:
    with _opened(path) as file:
        header, documents = verify(file, _Progress())
        async with _store(settings, replacing=True) as store:
            present = await count_rows(store, DOCUMENTS)
            others = {SPACES: "a space", ACCOUNTS: "accounts"}
            found = [name for table, name in others.items() if await count_rows(store, table)]
            if (present or found) and not force:
                held = _documents(present) if present else found[0]
                raise click.ClickException(
                    f"This store holds {held}, which a restore would erase. "
                    "Restore into an empty one, or pass --force. Nothing was changed."
                )
            try:
                await restoring.restore(store, read_records(file), documents, Log(), _Progress())
            except (KeyError, TypeError, ValueError, BadStatement, Conflict) as error:
                raise BadBackup(f"a record is not valid ({type(error).__name__})") from error
            has_accounts = await count_rows(store, ACCOUNTS) > 0
    taken = iso_time(header["created_at"])
    _say(f"Restored {_documents(documents)} as of {taken}. Every session has ended.")
    _say(
        "Warning: links that were revoked since then work again, and documents that were "
        "deleted or paused since then are back. Ask owners to check their links."
    )
    if has_accounts:
        _say(
            "Warning: accounts are as they were then. Everyone must sign in again, but tokens, "
            "passwords and invitations that were ended since work again, and so do disabled "
            "accounts and removed members. See 'After a restore' in the runbook."
        )


async def check(settings: Settings) -> None:
    async with _store(settings, replacing=False) as store:
        survey = Survey(store, _Progress())
        await survey.check()
    _end_on_problems(survey, f"Checked {_documents(survey.documents)}.")
    _say(f"Checked {_documents(survey.documents)} and found no damage.")


async def check_file(path: Path) -> None:
    with _opened(path) as file:
        header, documents = verify(file, _Progress())
    _say(f"The backup is whole: {_documents(documents)} as of {iso_time(header['created_at'])}.")


def _store(settings: Settings, replacing: bool) -> AbstractAsyncContextManager[Transaction]:
    if not choose_database(settings).shared:
        return (replacing_sqlite if replacing else reading_sqlite)(settings.data.expanduser())
    from coedit_collab.store.postgres.bulk import reading_postgres, replacing_postgres

    return (replacing_postgres if replacing else reading_postgres)(str(settings.database))


@contextmanager
def _created(path: Path) -> Iterator[BinaryIO]:
    """Only its owner can read the file, and it takes its name once it is whole on the disk."""
    if path == Path("-"):
        if sys.stdout.isatty():
            raise click.ClickException("A backup is binary. Send the output to a file or a pipe.")
        yield sys.stdout.buffer
        sys.stdout.buffer.flush()
        return
    path = path.resolve()
    if path.exists() and not _is_replaceable(path):
        raise click.ClickException(f"{path} exists and is not a backup. Choose another name.")
    descriptor, partial = tempfile.mkstemp(".partial", f".{path.name}.", path.parent)
    try:
        with open(descriptor, "wb") as file:
            yield file
            file.flush()
            os.fsync(descriptor)
        os.replace(partial, path)
    finally:
        Path(partial).unlink(missing_ok=True)
    with suppress(OSError):  # not every system can sync a folder
        folder = os.open(path.parent, os.O_RDONLY)
        os.fsync(folder)
        os.close(folder)


def _is_replaceable(path: Path) -> bool:
    with suppress(BadBackup):
        if path.is_file():
            with path.open("rb") as file:
                return not file.peek(1) or bool(read_header(file))
    return False


@contextmanager
def _opened(path: Path) -> Iterator[BinaryIO]:
    """It is read twice, so a pipe is copied first."""
    with cast(BinaryIO, click.open_file(str(path), "rb")) as file:
        if file.seekable():
            yield file
            return
        with tempfile.TemporaryFile() as copy:
            shutil.copyfileobj(file, copy)
            yield copy


class _Progress:
    """Quick work prints nothing."""

    def __init__(self) -> None:
        self._last = time.monotonic()

    def __call__(self, stage: str, done: int, total: int) -> None:
        if time.monotonic() - self._last >= _PROGRESS_SECONDS:
            self._last = time.monotonic()
            _say(f"{stage}: {done:,} of {total:,}")


def _end_on_problems(survey: Survey, summary: str) -> None:
    if survey.problems:
        for problem in survey.problems:
            _say(f"Damage: {problem}")
        _say(f"{summary} For the cure, see 'Damage' in the runbook.")
        sys.exit(_DAMAGE_FOUND)


def _documents(count: int) -> str:
    return f"{count:,} document{'' if count == 1 else 's'}"


def _say(message: str) -> None:
    click.echo(message, err=True)
