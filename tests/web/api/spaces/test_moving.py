"""The links that a move breaks, and mending them."""

import asyncio

import pytest

from coedit.api.spaces import moving
from tests.support.clients import Client
from tests.support.documents import ok, refused
from tests.support.server import until
from tests.support.spaces import create_space
from tests.web.api.spaces.test_files import append, shown
from tests.web.api.spaces.test_search import found

TEXTS = {
    "README.md": "# Top\r\n\r\nSee [the plan](docs/plan.md#goals) and [[plan]].\r\n",
    "docs/plan.md": "[Top](../README.md) ![](shot.png)\n",
    "other.md": "`[code](docs/plan.md)`\n",
}


def told(reply, *names):
    return [tuple(link.get(name) for name in names) for link in ok(reply)["links"]]


async def test_a_move_names_the_links_that_it_breaks_and_mends_them(start_server, either_store):
    server = await start_server(**either_store)
    space = await create_space(server, TEXTS)
    ok(await space.put("docs/shot.png", b"image"))
    assert await found(space, "plan")
    late = await space.add("late.md", "[[docs/plan|the plan]]")  # the index has not seen it yet
    trial = await space.move("docs/plan.md", "road map.md", dryRun=True, mendLinks=True)
    assert told(trial, "path", "line", "before", "after") == [
        ("docs/plan.md", 1, "../README.md", "README.md"),
        ("docs/plan.md", 1, "shot.png", "docs/shot.png"),
        ("late.md", 1, "docs/plan", "road map"),
        ("README.md", 3, "docs/plan.md#goals", "road%20map.md#goals"),
        ("README.md", 3, "plan", "road map"),
    ]
    assert ("docs/plan.md" in await space.tree(), server.hub.rooms) == (True, {})
    refused(await space.move("docs/plan.md", "other.md", dryRun=True), 409, "PATH_TAKEN")

    top = await space.at("README.md")
    ok(await top.op("comment.add", quote="the plan", text="Which?"))
    body = {"from": "docs/plan.md", "to": "road map.md", "mendLinks": True}
    async with Client(top) as client:
        await client.type("Typed.")
        await client.saved()
        moved = await space.post("move", body, {"Idempotency-Key": "once"})
        await client.sees("# Top\n\nSee [the plan](road%20map.md#goals) and [[road map]].\nTyped.")
    assert told(moved, "mended") == [(True,)] * 5
    assert told(moved, "path")[0] == ("road map.md",)
    assert ok(await space.post("move", body, {"Idempotency-Key": "once"})) == ok(moved)
    assert (await space.get("files/README.md")).content.count(b"\r\n") == 3
    assert [mark["orphaned"] for mark in (await top.state())["marks"].values()] == [False]
    assert await late.text() == "[[road map|the plan]]"
    assert await shown(await space.at("road map.md"), "docs/shot.png") == b"image"

    assert told(await space.move("docs", "img"), "before", "mended") == [("docs/shot.png", None)]
    assert "docs/shot.png" in await (await space.at("road map.md")).text()
    assert "links" not in ok(await space.move("img", "docs", checkLinks=False))
    assert not server.logs("internal error")


@pytest.fixture
def held_up(monkeypatch):
    """The first move sets `reached` when it is about to mend its links, and waits for `go_on`."""
    mend, reached, go_on = moving.mend, asyncio.Event(), asyncio.Event()

    async def slow_mend(*arguments):
        if not reached.is_set():
            reached.set()
            await go_on.wait()
        return await mend(*arguments)

    monkeypatch.setattr(moving, "mend", slow_mend)
    yield reached, go_on
    go_on.set()


async def move_twice(space, other, held_up, is_waiting):
    """The second move comes through `other`, before the first has mended its links."""
    reached, go_on = held_up
    first = asyncio.create_task(space.move("a.md", "b.md", mendLinks=True))
    await until(reached.is_set)
    second = asyncio.create_task(other.move("b.md", "c.md", mendLinks=True))

    async def has_arrived():
        return second.done() or await is_waiting()

    await until(has_arrived)
    go_on.set()
    assert told(await first, "after", "mended") == [("b.md", True)]
    assert told(await second, "after", "mended") == [("c.md", True)]
    assert await (await other.at("top.md")).text() == "[A](c.md)"


async def test_a_move_waits_until_the_one_before_has_mended_its_links(server, held_up):
    space = await create_space(server, {"a.md": "", "top.md": "[A](a.md)"})

    async def is_waiting():
        return bool(server.hub.places.gate(space.id).moving._waiters)

    await move_twice(space, space, held_up, is_waiting)


async def test_moves_take_turns_across_replicas(start_server, database, held_up):
    one, two = await start_server(database=database), await start_server(database=database)
    space = await create_space(one, {"a.md": "", "top.md": "[A](a.md)"})
    waiting = "SELECT 1 FROM pg_locks WHERE locktype = 'advisory' AND NOT granted"
    await move_twice(space, space.on(two), held_up, lambda: two.hub.database.fetch(waiting))


async def test_a_move_that_another_replica_holds_up_for_long_is_refused(
    start_server, database, held_up
):
    one = await start_server(database=database)
    two = await start_server(database=database, lease_seconds=0.3)
    space = await create_space(one, {"a.md": "", "top.md": "[A](a.md)"})
    other, (reached, go_on) = space.on(two), held_up
    first = asyncio.create_task(space.move("a.md", "b.md", mendLinks=True))
    await until(reached.is_set)
    refusal = await other.move("b.md", "c.md", mendLinks=True)
    refused(refusal, 409, "LIVE_AUTHORITY_UNAVAILABLE")
    assert "another move" in refusal.text
    go_on.set()
    ok(await first)
    assert sorted(await other.tree()) == ["b.md", "top.md"]


async def test_mending_obeys_roles_and_rules_and_says_what_it_left(server):
    link = "[x](a.md)"
    ruled = f"# Open\n\n{link}\n\n# Legal\n\n[x](a.md#terms)\n"
    texts = {"a.md": "", "paused.md": link, "ruled.md": ruled, "shut.md": link, "wiki.md": "[[a]]"}
    space = await create_space(server, texts)
    for path, rule in (("ruled.md", {"section": "Legal"}), ("shut.md", {})):
        ok(await (await space.at(path)).request("PUT", "policy", {"rules": [{"id": "r", **rule}]}))
    ok(await (await space.at("paused.md")).post("pause"))
    commenter, agent = await space.link("commenter"), await space.link(kind="agent")
    refused(await commenter.move("a.md", "b.md", dryRun=True), 403, "FORBIDDEN")

    moved = await agent.move("a.md", "c#.md", mendLinks=True)
    assert told(moved, "path", "line", "mended", "code") == [
        ("ruled.md", 3, True, None),
        ("ruled.md", 7, False, "POLICY_DENIED"),
        ("shut.md", 1, False, "POLICY_DENIED"),
        ("wiki.md", 1, False, "INVALID_REQUEST"),
    ]
    assert [each["path"] for each in ok(moved)["unchecked"]] == ["paused.md"]
    assert await (await space.at("ruled.md")).text() == ruled.replace(link, "[x](c%23.md)")

    # No rule binds a person. An owner reads a paused document, but nobody writes it.
    ok(await space.move("c#.md", "a.md"))
    moved = await space.move("a.md", "b.md", mendLinks=True)
    assert told(moved, "mended") == [(False,), (True,), (True,), (True,)]


async def test_mending_gives_a_documents_own_link_no_file_that_it_lacked(server):
    space = await create_space(server, {"a.md": "![](img/open.png)"})
    for name in ("open", "secret"):
        ok(await space.put(f"img/{name}.png", name.encode()))
    outsider = await (await space.at("a.md")).link()
    await append(outsider, "![](img/secret.png)")
    assert told(await space.move("img", "new", mendLinks=True), "mended") == [(True,), (True,)]
    assert await shown(outsider, "new/open.png") == b"open"
    assert await shown(outsider, "new/secret.png") is None


async def test_a_title_that_came_from_the_name_follows_it(server):
    texts = {"a/plain.md": "Words", "a/Headed.md": "# Headed", "a/chosen.md": ""}
    space = await create_space(server, texts)
    ok(await (await space.at("a/chosen.md")).request("PUT", "title", {"title": "Mine"}))

    async def titles():
        return {path: entry["title"] for path, entry in (await space.tree()).items()}

    ok(await space.move("a", "b"))
    ok(await space.move("b/plain.md", "trial.md", dryRun=True))
    first = {"from": "b/plain.md", "to": "one.md", "mendLinks": True}, {"Idempotency-Key": "once"}
    ok(await space.post("move", *first))
    ok(await space.move("b/Headed.md", "two.md"))
    ok(await space.move("b/chosen.md", "three.md"))
    others = {"two.md": "Headed", "three.md": "Mine"}
    assert await titles() == {"one.md": "one"} | others

    ok(await space.move("one.md", "plain.md", checkLinks=False))
    ok(await space.post("move", *first))  # a late retry
    assert await titles() == {"plain.md": "plain"} | others

    trashed = ok(await space.post("delete", {"path": "plain.md"}))
    ok(await space.post("restore", {"id": trashed["id"], "path": "back.md"}))
    assert await titles() == {"back.md": "back"} | others
    told_of = await space.events(types="document.title.updated")
    assert [each["data"]["title"] for each in told_of] == ["Mine", "one", "plain", "back"]
