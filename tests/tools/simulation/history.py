"""One history: a storm of writes and faults, then calm, then the checks."""

import asyncio
import json
from math import inf
from random import Random

from tests.tools.simulation.callers import Agent, Owner
from tests.tools.simulation.checks import check_absences, check_record, epochs_of, landing, require
from tests.tools.simulation.clock import VirtualLoop
from tests.tools.simulation.ledger import revisions_of
from tests.tools.simulation.people import Person
from tests.tools.simulation.principals import HostsUser, Member
from tests.tools.simulation.store import LANDED
from tests.tools.simulation.world import Pass, Sheet, World

_MOVES = 30
_SETTLE_SECONDS = 20


def run_history(seed, backend):
    """Returns the world. A failure has the seed in a note, and the world as `error.world`."""
    rng = Random(seed)
    loop = VirtualLoop(rng)
    world = World(loop, rng, backend)
    backend.clear()
    try:
        with loop.as_the_only_clock(), asyncio.Runner(loop_factory=lambda: loop) as runner:
            runner.run(History(world).run())
    except Exception as caught:
        error = caught
        while isinstance(error, ExceptionGroup):
            error = error.exceptions[0]
        error.add_note(f"Seed {seed}. See it with: python -m tests.tools.simulation --seed {seed}")
        error.world = world
        raise error from None
    return world


class History:
    def __init__(self, world):
        self.world = world
        self.owners, self.people, self.agents, self.guests = [], [], [], []
        self._restarting = False
        self._escaped = []

    async def run(self):
        world = self.world
        world.loop.set_exception_handler(lambda _, context: self._escaped.append(context))
        try:
            for machine in world.machines:
                await machine.start()
            async with asyncio.TaskGroup() as world.group:
                for _ in range(world.rng.choice((1, 1, 2))):
                    await self._open_document()
                await self._storm()
            async with asyncio.TaskGroup() as world.group:
                await self._check()
        finally:
            world.stormy = False
            for machine in world.machines:
                if machine.up:
                    await machine.crash()

    async def _open_document(self):
        world, rng = self.world, self.world.rng
        text = "\n\n".join(world.new_token() for _ in range(3))
        made = (
            await world.any_machine().request("POST", "/documents", "", {"markdown": text})
        ).body
        path = f"/documents/{made['slug']}/collab-session"
        link = (await world.any_machine().request("GET", path, made["ownerSecret"])).body["link"]
        sheet = Sheet(made["slug"], Pass(link["id"], made["ownerSecret"]))
        owner = Owner(world, sheet, sheet.owner, f"owner {len(self.owners)}")
        self.owners.append(owner)
        await owner.call("PUT", "tracking", {"enabled": rng.random() < 0.7})
        has_guests = rng.random() < 0.5
        sheet.places.append(f"/documents/{sheet.slug}")
        if has_guests and rng.random() < 0.5:
            await self._move_to_a_space(sheet)
        for cast, part, kind, most in (
            (self.people, Person, "human", 3),
            (self.agents, Agent, "agent", 2),
        ):
            for _ in range(rng.randint(1, most)):
                if has_guests and sheet.passes and rng.random() < 0.8:
                    link = await self._add_guest(sheet, kind)
                else:
                    sheet.passes.append(link := await owner.invite("editor", kind))
                cast.append(part(world, sheet, link, f"{kind} {len(cast)}"))

    async def _move_to_a_space(self, sheet):
        request = self.world.any_machine().request
        made = (await request("POST", "/spaces", "", {})).body
        sheet.places.append(f"/spaces/{made['spaceId']}")
        body = {"path": "a.md", "slug": sheet.slug, "token": sheet.owner.token}
        reply = await request("POST", f"{sheet.places[-1]}/adopt", made["ownerSecret"], body)
        assert reply.status == 200, f"the set-up was refused a space: {reply}"

    async def _add_guest(self, sheet, kind):
        sort = HostsUser if kind == "human" and self.world.rng.random() < 0.3 else Member
        self.guests.append(guest := sort(self.world, sheet, kind))
        await guest.start()
        assert guest.is_in, "the set-up was refused a guest"
        return guest.link

    async def _storm(self):
        world, rng = self.world, self.world.rng
        for person in self.people:
            await person.dial()
        world.stormy = True
        moves = (
            lambda: rng.choice(self.people).act(),
            lambda: world.group.create_task(rng.choice(self.agents).act()),
            lambda: world.group.create_task(rng.choice(self.owners).review()),
            self._change_access,
            lambda: world.group.create_task(self._restart()),
            self._hold_the_lock,
        )
        faults = rng.choice((0.3, 1, 3)), rng.choice((0, 0.3, 1)), rng.choice((0, 0, 0.5))
        odds = (10, 5, 1.5, *faults)
        pace = rng.choice((0.003, 0.02, 0.1))
        for move in rng.choices(moves, odds, k=_MOVES):
            move()
            await asyncio.sleep(rng.expovariate(1 / pace) if rng.random() < 0.97 else 7)
        world.stormy = False

    def _change_access(self):
        """With typing at the same moment, so that it may queue just behind the change."""
        world = self.world
        if self.guests and world.rng.random() < 0.7:
            world.group.create_task(world.rng.choice(self.guests).leave_for_a_while())
        else:
            world.group.create_task(world.rng.choice(self.owners).act())
        world.group.create_task(self._type_shortly())

    async def _type_shortly(self):
        await asyncio.sleep(self.world.rng.random() / 200)
        person = self.world.rng.choice(self.people)
        person.act()
        if person.connection and self.world.rng.random() < 0.5:
            person.connection.wire.hang_up()

    async def _restart(self):
        if not self._restarting:
            self._restarting = True
            machine, crash = self.world.any_machine(), self.world.rng.random() < 0.7
            self.world.tell("server", "crash" if crash else "stop")
            await (machine.crash() if crash else machine.stop())
            await machine.start()
            self._restarting = False

    def _hold_the_lock(self):
        self.world.tell("fault", "held lock")
        self.world.locked_until = self.world.loop.time() + self.world.rng.choice((0.5, 7))

    async def _check(self):
        await asyncio.sleep(_SETTLE_SECONDS)
        ledger = await self._read_ledger()
        self._check_record(ledger)
        for person in self.people:
            self._check_open_connection(person, ledger[person.sheet.slug])
        for owner in self.owners:
            await self._check_next_write(owner)
        for guest in self.guests:
            if not guest.is_in:
                await guest.come_in()
                require(guest.is_in, "who was removed can be let in again", guest.link.id)
        await self._check_convergence()
        self._check_nothing_escaped()

    async def _read_ledger(self):
        landed = {tag for (tag,) in await self.world.machines[0].hub.database.fetch(LANDED)}
        attempts = [attempt for attempt in self.world.attempts if attempt.tag in landed]
        guests = [guest.link.id for guest in self.guests]
        return {o.sheet.slug: revisions_of(o.sheet.slug, attempts, guests) for o in self.owners}

    def _check_record(self, ledger):
        self._check_nothing_escaped()
        for slug, revisions in ledger.items():
            writes = [write for write in self.world.writes if write.slug == slug]
            sightings = [each for each in self.world.sightings if each.slug == slug]
            check_record(revisions, writes, sightings)
            check_absences(revisions, writes, sightings, self.world.absences)

    def _check_nothing_escaped(self):
        for context in self._escaped:
            raise context.get("exception") or AssertionError(context["message"])

    def _check_open_connection(self, person, revisions):
        """Nobody has been made to reconnect yet, so nothing can have healed a silent loss."""
        if connection := person.connection:
            current = revisions[-1].epoch in epochs_of(revisions, connection)
            require(current, "older connections are closed", person.name)
            is_out = any(each.end == inf for each in self.world.absences[person.link.id])
            require(not is_out, "a removed principal's connections are closed", person.name)
            stored = all(landing(revisions, write) for write in person.own)
            require(stored and not connection.unacknowledged, "no silent drop", person.name)
            require(person.text == revisions[-1].text, "clients converge", person.name)

    async def _check_next_write(self, owner):
        world = self.world
        state = await owner.read()
        if state is None or state["shareState"] != "ACTIVE":
            await owner.call("POST", "resume")
        write, started = owner.write("insert"), world.loop.time()
        await owner.send(
            "ops", {"type": "text.insert", "position": "after", "content": write.token}, [write]
        )
        quick = world.backend.servers > 1 or world.loop.time() - started < 0.1
        require(write.acknowledged and quick, "the next write succeeds at once", write.refused)

    async def _check_convergence(self):
        world = self.world
        for _ in range(4):  # a stale session, an ended run and a lost role each cost one try
            if absent := [person for person in self.people if person.connection is None]:
                await asyncio.gather(*(person.dial() for person in absent))
            # On PostgreSQL the wait counts real work too, which a busy machine stretches.
            await asyncio.sleep(5 if world.backend.servers > 1 else 0.2)
        ledger = await self._read_ledger()
        self._check_record(ledger)
        for person in self.people:
            revisions = ledger[person.sheet.slug]
            allowed = revisions[-1].lets_read(person.link.id)
            require(allowed == bool(person.connection), "who may read can join", person.name)
            self._check_open_connection(person, revisions)
        for line in map(json.loads, world.log.getvalue().splitlines()):
            expected = line["level"] != "error" or line["event"] == "audit rows lost"
            require(expected, "no fault is unforeseen", line)
        for machine in world.machines:
            await machine.crash()
            await machine.start()
        for owner in self.owners:
            same = (await owner.read())["markdown"] == ledger[owner.sheet.slug][-1].text
            require(same, "a restart finds the same text", owner.name)
