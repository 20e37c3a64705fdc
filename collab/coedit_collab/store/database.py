"""What a backend must provide. Parameters are written `$1`, `$2` and so on.

Faults are raised as `StoreUnavailable` when nothing was written, and as `OutcomeUnknown` when
that cannot be told. A mistake of the caller's is neither. A failed read is never an empty result.
"""

from abc import ABC, abstractmethod
from collections.abc import AsyncIterator, Collection, Sequence, Sized
from contextlib import AbstractAsyncContextManager, nullcontext
from typing import Any, Literal

from coedit_collab.records import Head
from coedit_collab.store.changes import Change
from coedit_collab.store.codecs import Row, placeholders

Query = tuple[str, Row]


class Frequent(str):
    """A query that every busy room asks, so a backend may answer many askers at once.

    Its parameters are strings and integers, and it has no `OFFSET`.
    """


def after_slug(values: Sized) -> str:
    """The parameters of an `IN` list, in a query whose `$1` is the slug."""
    return placeholders(len(values), 2)


class Busy(Exception):
    """Someone else held the lock for all of the time allowed. Nothing was written."""


class Conflict(Exception):
    """A row with that key exists. Nothing was written."""


class BadStatement(Exception):
    """The SQL or its values are wrong: a bug here, and no fault of the store."""


class CannotOpen(Exception):
    """The store must not be used. The message tells the operator why."""


class Reader(ABC):
    """Outside `store`, hand it to one of the named reads, such as those of `queries`."""

    @abstractmethod
    async def read(self, queries: Sequence[Query]) -> list[list[Row]]:
        """The rows of each query, all from one committed moment."""

    async def fetch(self, sql: str, *parameters: Any) -> list[Row]:
        return (await self.read([(sql, parameters)]))[0]


class Transaction(Reader):
    """A long one, over the whole store: a migration, a backup or a restore."""

    dialect: Literal["sqlite", "postgres"]

    @abstractmethod
    async def run(self, sql: str) -> None: ...

    @abstractmethod
    def scan(self, sql: str, rows_at_once: int) -> AsyncIterator[Row]:
        """For results too large to hold."""

    @abstractmethod
    async def write(self, changes: Sequence[Change]) -> None: ...

    @abstractmethod
    async def number_audit_after(self, last_id: int) -> None: ...

    async def faults(self) -> list[str]:
        """What the database finds wrong with its own files."""
        return []


class Lock(Reader):
    """The store's half of a lease. Always end it with `release`."""

    # The document's row as of the lock. None where this process is the only writer.
    head: Head | None = None

    async def keep_out(self, principals: Collection[str]) -> None:
        """Waits for other servers' leases that hold these, and lets no more begin until its end."""
        return

    async def take_spaces(self, spaces: Collection[str]) -> None:
        """For the lock of a space: it keeps other servers from writing to these too."""
        return

    @abstractmethod
    async def commit(self, changes: Sequence[Change]) -> None:
        """Returns once all are durable. Otherwise none is applied."""

    @abstractmethod
    async def release(self) -> None: ...


class Database(Reader):
    dialect: Literal["sqlite", "postgres"]
    # Whether other servers may write to it.
    shared: bool
    # Who `Busy` means, for the refusal and the log.
    lock_holder: str
    # For the short reads that writes wait on. No other read can use up its threads or connections.
    prompt: Reader
    # Why it takes no writes although it can be read, such as a full disk, as last seen.
    write_fault: str | None = None
    # What the operator should know about how it was opened.
    caveat: str | None = None

    def outage(self) -> str | None:
        """Why it cannot be reached, if that is known."""
        return None

    async def check_writes(self) -> str | None:
        """Brings `write_fault` up to date, and returns it."""
        return self.write_fault

    def require_room(self, size: int) -> None:
        """Raises if it is known that so many bytes, in many small writes, would fill the disk."""
        return

    def making_room(self, slug: str) -> AbstractAsyncContextManager[None]:
        """Inside it, commits under that document's lock may use the room kept for deleting."""
        return nullcontext()

    async def shrink(self) -> None:
        """Gives the room of deleted rows back to the system, where that is up to us."""
        return

    @abstractmethod
    async def open(self) -> None:
        """Creates or migrates the schema."""

    @abstractmethod
    async def close(self) -> None: ...

    @abstractmethod
    async def lock(
        self, slug: str, timeout: float, patient: bool = False, principals: Collection[str] = ()
    ) -> Lock:
        """Raises `Busy`. A patient caller may be held a few milliseconds to share a commit.

        While it is held, no other server takes anything away from those principals.
        """

    async def lock_space(self, space: str, timeout: float) -> Lock:
        """It keeps other servers from writing to the space. It locks none of its documents."""
        return await self.lock(space, timeout)

    async def lock_moves(self, space: str, timeout: float) -> Lock | None:
        """It keeps other servers from moves in the space, and from no other write."""
        return None

    @abstractmethod
    async def execute(self, changes: Sequence[Change], timeout: float) -> None:
        """One transaction that needs no document's lock. Raises `Busy` or `Conflict`."""

    async def execute_on(self, slug: str, changes: Sequence[Change], timeout: float) -> None:
        """One transaction under the document's lock."""
        lock = await self.lock(slug, timeout)
        try:
            await lock.commit(changes)
        finally:
            await lock.release()
