"""One walk: the steps that a seed chooses.

The seed fixes the choices, but the browser and the server run in real time, so a race may need a
few tries to show again.
"""

import asyncio
import traceback
from random import Random

from tests.tools.walks import acts, mishaps
from tests.tools.walks.world import new_world

STEPS = 12
MAX_TABS = 3
KINDS = ["text", "text", "suggestion", "comment", "reply", "title"]
CLICK_GAPS = [0, 0.05, 0.15]


class Walk:
    def __init__(self, world, seed):
        self.world, self.seed = world, seed
        rng = Random(seed)
        # A walk that has only some of the mishaps meets each of those often.
        self.network = rng.sample(mishaps.NETWORK, 2)
        self.access = rng.sample([*mishaps.ACCESS, mishaps.replace], 2)
        if rng.random() < 0.2:
            self.network.append(mishaps.kill)
        self.kinds = rng.sample(KINDS, 4)

    async def run(self):
        world, rng = self.world, Random(f"{self.seed} start")
        first, second = world.people
        await world.give_link(first, "editor")
        await world.give_link(first, rng.choice(["editor", "commenter"]))
        await world.give_link(second, rng.choice(["editor", "commenter"]))
        for line, kind in enumerate(["suggestion", "suggestion", "comment", "comment"]):
            await world.add_mark(kind, line)
        await acts.open_tab(world, first, first.links[0])
        await self.open(None, rng)
        await world.check()
        steps = {
            self.write: 10,
            self.write_unheard: 3,
            self.attach: 3,
            self.mishap: 3,
            self.recover: 2,
            self.open: 1,
            self.leave: 1,
            self.click: 3,
        }
        for number in range(STEPS):
            # A step that the page does not allow leaves the choices of the later ones as they are.
            rng = Random(f"{self.seed} {number}")
            (step,) = rng.choices(list(steps), list(steps.values()))
            await (step(rng.choice(world.tabs), rng) if world.tabs else self.open(None, rng))
            await world.check()
        await world.finish(Random(f"{self.seed} end"))

    async def befall(self, mishap, tab, rng):
        if told := await mishap(self.world, tab, rng):
            self.world.tally[mishap.__name__.replace("_", " ")] += 1
            self.world.tell(f"{'  ' if self.world.typing else ''}{told}")

    async def mishap(self, tab, rng):
        await self.befall(rng.choice([*self.network, *self.access, mishaps.settle]), tab, rng)

    async def recover(self, tab, rng):
        if self.world.paused:
            await self.befall(mishaps.pause, tab, rng)
            await tab.push("Try again", ".banner")
        if tab.person.network.is_failing or not self.world.server_is_up:
            await self.befall(mishaps.mend, tab, rng)
        await self.befall(mishaps.wait, tab, rng)
        if rng.random() < 0.5:
            await acts.take_offer(self.world, tab)
        if tab.link.link_id in self.world.revoked:
            await acts.close(self.world, tab)
            await acts.open_tab(self.world, tab.person, tab.person.links[-1])
        elif self.world.roles[tab.link.link_id] == "viewer":
            await self.befall(mishaps.change_role, tab, rng)

    async def open(self, _, rng):
        (person,) = rng.choices(self.world.people, [2, 1])
        if len(self.world.tabs) < MAX_TABS:
            working = [link for link in person.links if link.link_id not in self.world.revoked]
            link = rng.choice([working[0], *working, *person.links])
            await acts.open_tab(self.world, person, link)

    async def leave(self, tab, rng):
        await rng.choice([acts.close, acts.reload])(self.world, tab)

    async def write(self, tab, rng, leaving=0.1):
        world, kind = self.world, rng.choice(self.kinds)
        entry = await acts.begin(world, tab, kind, rng.randrange(12))
        if not entry:
            await self.recover(tab, rng)
            return
        world.typing = entry
        await acts.type_on(world, entry, rng.randint(1, 2))
        if rng.random() < 0.5:
            settling = [mishaps.settle] * (5 if entry.kind in ("reply", "suggestion") else 1)
            await self.befall(rng.choice(self.network + self.access * 2 + settling), tab, rng)
            # Some keys meet the page as it reacts, and some after it has.
            await acts.type_on(world, entry, 3, rng.choice([0, 0.02]))
            await asyncio.sleep(rng.choice([0, 0.2]))
            await acts.type_on(world, entry, 2)
        world.typing = None
        if entry.kind not in ("text", "suggestion") and rng.random() < 0.8:
            await acts.post(world, entry, rng.choice([None, None, *CLICK_GAPS]))
        if rng.random() < leaving:
            await self.leave(tab, rng)

    async def attach(self, tab, rng):
        if rng.random() < 0.7:
            await self.write_unheard(tab, rng, self.paste)
        else:
            await self.paste(tab, rng)

    async def paste(self, tab, rng, leaving=0.3):
        if not await acts.paste_file(self.world, tab):
            await self.recover(tab, rng)
        elif rng.random() < leaving:
            await self.leave(tab, rng)

    async def write_unheard(self, tab, rng, write=None):
        """The network fails first, the tab may go, and the world moves on before it is mended."""
        await self.befall(rng.choice(self.network), tab, rng)
        await (write or self.write)(tab, rng, leaving=0.6)
        await self.world.check()
        if rng.random() < 0.5:
            await self.befall(rng.choice([*self.access * 2, mishaps.settle]), tab, rng)
        if rng.random() < 0.7:
            await self.befall(mishaps.mend, tab, rng)
            await self.befall(mishaps.wait, tab, rng)

    async def click(self, tab, rng):
        world, gap, luck = self.world, rng.choice(CLICK_GAPS), rng.random()
        if luck < 0.55:
            await acts.settle(world, tab, rng.randrange(12), gap)
        elif luck < 0.7:
            await acts.make_link(world, tab, gap)
        elif luck < 0.85:
            await acts.save_version(world, tab, gap)
        else:
            await acts.cancel_restore(world, tab)


async def run_walk(browser, server, seed, echo=False):
    """Returns its world, whose oracle has the breaches."""
    errors = len(server.logs("internal error"))
    async with new_world(browser, server, echo) as world:
        try:
            await Walk(world, seed).run()
        except Exception:
            world.oracle.breach("error", "walk", traceback.format_exc())
    for line in server.logs("internal error")[errors:]:
        world.oracle.breach("error", "server", line)
    return world
