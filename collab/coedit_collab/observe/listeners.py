"""Those who listen to a hub: metrics, the admin page and other replicas."""

from collections.abc import Callable, Collection
from typing import NamedTuple

from coedit_collab.records import Json


class Committed(NamedTuple):
    slug: str
    writes: int
    stored: bool  # false if its writes changed nothing, and so needed no transaction
    waited_seconds: float  # by its first write, for the lease
    commit_seconds: float
    fed: str | None = None  # the space that it gave events to
    events: int = 0
    notified: Collection[str] = ()  # accounts


class Watcher:
    """Told what a hub does, on the event loop. It must be quick and must not raise."""

    def logged(self, line: Json) -> None:
        """A log line, with `event`, `level`, `timestamp` and `slug`."""

    def refused(self, code: str) -> None:
        """A request or a connection was refused."""

    def stale_write_dropped(self) -> None:
        """Called for each one, whereas the log line is debounced."""

    def committed(self, batch: Committed) -> None:
        """A batch is durable and published."""

    def space_changed(self, space: str) -> None:
        """A write to the space itself is durable: to its tree, its name or its links."""

    def principal_changed(self, principal: str) -> None:
        """This server has ended credentials of an account, disabled it, or changed it."""

    def presence_changed(self, slug: str, update: bytes, link_of: Callable[[int], str]) -> None:
        """Connections to this server changed their presence. `link_of` takes a client id."""
