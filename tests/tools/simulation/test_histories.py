"""A short run of the simulation, and proof that it can fail."""

import asyncio
import time

import asyncpg
import pytest

from coedit_collab.auth.guests import Guests
from coedit_collab.clients.audience import Audience
from coedit_collab.rooms.hub import Hub
from coedit_collab.rooms.live import LiveWrite
from coedit_collab.rooms.mutation import Mutation
from coedit_collab.rooms.room import Room
from coedit_engine.crdt import document
from tests.tools.simulation.backends import postgres_backend, sqlite_backend
from tests.tools.simulation.checks import Broken
from tests.tools.simulation.history import run_history


@pytest.fixture(scope="module")
def backend():
    with sqlite_backend() as backend:
        yield backend


def test_the_promise_holds_in_random_histories(backend):
    """What a seed does shifts with the code, so it goes on until each deed has been done."""
    missing = {"attached an orphan", "reopened a suggestion", "mended a thread"}
    missing |= {"accepted a group", "accepted a move"}
    missing |= {"kept a change", "reverted a change", "reopened a change"}
    missing |= {"removed a member", "disabled an account", "ended a token", "ended a user's passes"}
    for seed in range(300):
        tally = run_history(seed, backend).tally
        missing = {deed for deed in missing if not tally[deed]}
        if seed >= 19 and not missing:
            break
    assert not missing


def test_the_promise_holds_across_two_servers_on_postgres(database, monkeypatch):
    connect, skipped = asyncpg.connect, []

    async def watched(*arguments, **options):
        loop = asyncio.get_running_loop()
        ahead = loop.time() - time.monotonic()
        try:
            return await connect(*arguments, **options)
        finally:
            skipped.append(loop.time() - time.monotonic() - ahead)

    monkeypatch.setattr(asyncpg, "connect", watched)
    with postgres_backend(database) as backend:
        for seed in range(3):
            run_history(seed, backend)
    assert max(skipped) < 0.1, "the clock jumped while PostgreSQL was being dialled"


def test_a_seed_repeats_its_history(backend):
    first, again, other = (run_history(seed, backend).story for seed in (1, 1, 2))
    assert first == again != other


def acknowledge_before_commit(monkeypatch):
    apply = LiveWrite.apply

    async def hasty(write, room, batch):
        await apply(write, room, batch)
        write.connection.acknowledge(write._applied, write._step_2)
        write._applied = 0

    monkeypatch.setattr(LiveWrite, "apply", hasty)


def answer_before_commit(monkeypatch):
    apply = Mutation.apply

    async def hasty(write, room, batch):
        await apply(write, room, batch)
        write.stored(room)

    monkeypatch.setattr(Mutation, "apply", hasty)


def no_eviction(monkeypatch):
    monkeypatch.setattr(Audience, "evict_at_bump", lambda *_: None)


def no_epoch_check(monkeypatch):
    monkeypatch.setattr(LiveWrite, "_is_stale", lambda *_: False)


def no_run_check(monkeypatch):
    monkeypatch.setattr(document, "from_another_run", lambda *_: False)


def agent_skips_the_lease(monkeypatch):
    write = Hub.write

    async def beside_the_queue(hub, intent, step, present=None):
        room, link = hub.room(intent.slug), await hub.screen(intent)
        if link.kind != "agent" or room.state is None:
            return await write(hub, intent, step, present)
        twin = Room(room.slug, (room.database, room.journal, room.config, room.places, room.pacer))
        twin.state, twin.audience, twin.unload = room.state, room.audience, room.unload
        mutation = Mutation(intent, link, step)
        twin.submit(mutation)
        return await mutation.answer

    monkeypatch.setattr(Hub, "write", beside_the_queue)


def drop_in_silence(monkeypatch):
    monkeypatch.setattr(LiveWrite, "failed", lambda write, *_: write._settle())


def no_eviction_of_principals(monkeypatch):
    monkeypatch.setattr(Audience, "evict_outdated", lambda *_: None)


def blind_to_principals_epochs(monkeypatch):
    monkeypatch.setattr(Guests, "are_behind", lambda *_: False)


@pytest.mark.parametrize(
    ("plant", "promise"),
    [
        (acknowledge_before_commit, "acknowledged is stored"),
        (answer_before_commit, "acknowledged is stored"),
        (no_eviction, "nothing reaches an older connection"),
        (no_epoch_check, "nothing from an older epoch"),
        (no_run_check, "nothing from an ended run"),
        (agent_skips_the_lease, "what was shown is stored"),
        (drop_in_silence, "no silent drop"),
        (no_eviction_of_principals, "nothing reaches a removed principal"),
        (blind_to_principals_epochs, "nothing from a removed principal"),
    ],
)
def test_a_planted_fault_is_caught(backend, monkeypatch, plant, promise):
    plant(monkeypatch)
    for seed in range(300):
        try:
            run_history(seed, backend)
        except AssertionError as error:
            if isinstance(error, Broken) and error.promise == promise:
                monkeypatch.undo()
                run_history(seed, backend)  # the same seed passes without the fault
                return
    pytest.fail(f"300 histories kept the promise {promise!r} with the fault planted")
