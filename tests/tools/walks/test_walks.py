"""A few seeded walks, and faults planted in the editor to show that their oracle can fail."""

from random import Random

import pytest
import pytest_asyncio

from tests.support.browser import chromium
from tests.support.server import ServerProcess
from tests.tools.walks import acts, mishaps
from tests.tools.walks.walk import run_walk
from tests.tools.walks.world import new_world

pytestmark = pytest.mark.asyncio(loop_scope="module")

ALWAYS_SAVED = """
new MutationObserver(() => {
  const status = document.querySelector("[role=status]");
  if (status?.textContent === "Offline") status.textContent = "Saved";
}).observe(document, { subtree: true, childList: true, characterData: true });
"""
FORGETFUL = """
localStorage.clear();
const open = indexedDB.open.bind(indexedDB), suffix = Math.random();
indexedDB.open = (name, ...rest) => open(name + suffix, ...rest);
"""
FORGETS_FILES = """
const put = IDBObjectStore.prototype.put;
IDBObjectStore.prototype.put = function (value, key) {
  if (!key.startsWith("upload:")) return put.call(this, value, key);
};
"""
EMPTY_OFFERS = """
const write = navigator.clipboard?.writeText.bind(navigator.clipboard);
if (write) navigator.clipboard.writeText = (text) => write(text.replace(/[^ -~]/g, ""));
"""
SENDS_TWICE = """
const send = fetch;
window.fetch = async (url, init) => {
  if (init?.method === "POST")
    await send(url, { ...init, headers: { ...init.headers, "Idempotency-Key": Math.random() } });
  return send(url, init);
};
"""
STEALS_FOCUS = """
addEventListener("input", () => document.querySelector(".cm-content").focus());
"""


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def browser():
    async with chromium() as browser:
        yield browser


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with ServerProcess(tmp_path_factory.mktemp("walks") / "data") as process:
        yield process


@pytest.mark.parametrize("seed", range(4))
async def test_a_walk_keeps_the_promise(browser, server, seed):
    world = await run_walk(browser, server, seed)
    assert not world.oracle.breaches, "\n".join(world.story)
    assert world.tally["keys typed"]


async def type_unheard(world, tab):
    await mishaps.cut(world, tab, None)
    await acts.type_on(world, await acts.begin(world, tab, "text", 0), 2)
    await tab.page.get_by_role("status").filter(has_not_text="Saving").wait_for()
    await world.check()


async def close_unheard(world, tab):
    await type_unheard(world, tab)
    await acts.close(world, tab)


async def paste_unheard(world, tab):
    await mishaps.cut(world, tab, None)
    await acts.paste_file(world, tab)
    await acts.close(world, tab)


async def replace_unheard(world, tab):
    await type_unheard(world, tab)
    await mishaps.replace(world, tab, Random(1))


async def comment(world, tab):
    entry = await acts.begin(world, tab, "comment", 0)
    await acts.type_on(world, entry, 2)
    await acts.post(world, entry)


async def make_link(world, tab):
    await acts.make_link(world, tab, 0)


@pytest.mark.parametrize(
    ("story", "fault", "breach"),
    [
        pytest.param(type_unheard, ALWAYS_SAVED, "false saved", id="says Saved when offline"),
        pytest.param(close_unheard, FORGETFUL, "lost", id="forgets a closed tab's keys"),
        pytest.param(paste_unheard, FORGETS_FILES, "lost", id="forgets a closed tab's file"),
        pytest.param(replace_unheard, EMPTY_OFFERS, "lost", id="drops keys at a replacement"),
        pytest.param(comment, SENDS_TWICE, "twice", id="posts a comment twice"),
        pytest.param(comment, STEALS_FOCUS, "misplaced", id="types a comment into the text"),
        pytest.param(make_link, SENDS_TWICE, "unasked", id="makes two links"),
    ],
)
async def test_a_planted_fault_is_caught(browser, server, story, fault, breach):
    async def breaches(plant):
        async with new_world(browser, server, plant=plant) as world:
            if plant and breach == "lost":
                world.patience = 3
            person = world.people[0]
            tab = await acts.open_tab(world, person, await world.give_link(person, "editor"))
            await story(world, tab)
            await world.finish(Random(0))
        return {kind for kind, _ in world.oracle.breaches}

    assert await breaches(None) == set()
    assert breach in await breaches(fault)
