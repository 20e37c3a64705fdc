"""`python altered.py NAME,NAME serve` is `coedit serve` with the named faults put in."""

import os
import signal
import sys

from coedit.cli import main
from coedit_collab.cluster import replicas
from coedit_collab.rooms import hub
from coedit_collab.store.postgres.pool import Session
from coedit_engine.planning.refs import StableRef


def deaf():
    replicas.Replicas._hear = lambda self, notice: None


def never_polling():
    replicas._POLL_SECONDS = hub._GUEST_SECONDS = 3600


def blind_to_runs():
    StableRef.is_of_run = lambda self, run: True


def freezing():
    """It stops itself, holding the lease, when it is about to store one of these comments."""
    write = Session.write

    async def freeze_and_write(self, changes):
        if "freeze inside a statement" in repr(changes):
            await self.driver.prepare("SELECT 'parsed, and not yet run'")
        if "freeze " in repr(changes):
            os.kill(os.getpid(), signal.SIGSTOP)
        await write(self, changes)

    Session.write = freeze_and_write


if __name__ == "__main__":
    for name in sys.argv.pop(1).split(","):
        globals()[name]()
    main()
