"""What happens to a person from outside: to their network, the server, or their access."""

from tests.support.documents import ok
from tests.tools.walks.entries import letters_in
from tests.tools.walks.network import CALLS, SOCKETS
from tests.tools.walks.world import text_of


async def offline(world, tab, rng):
    tab.person.network.cut(CALLS)
    await tab.person.go_offline(True)
    return f"{tab.person.name} goes offline"


async def cut(world, tab, rng):
    tab.person.network.cut(CALLS)
    return f"{tab.person.name}'s network is cut"


async def cut_sockets(world, tab, rng):
    tab.person.network.cut(SOCKETS)
    return f"{tab.person.name}'s sockets are cut, and HTTP works"


async def silence(world, tab, rng):
    tab.person.network.silence()
    return f"{tab.person.name}'s sockets go silent"


async def slow(world, tab, rng):
    tab.person.network.delay = delay = rng.choice([0.05, 0.2])
    return f"{tab.person.name}'s network takes {delay} s each way"


async def lose_answers(world, tab, rng):
    tab.person.network.loses_answers = True
    return f"{tab.person.name}'s requests arrive, and their answers are lost"


async def mend(world, tab, rng):
    await world.revive()
    tab.person.network.mend()
    await tab.person.go_offline(False)
    return f"{tab.person.name}'s network is mended"


async def wait(world, tab, rng):
    await world.pass_time(tab.person, seconds := rng.choice([1, 1, 6, 31]))
    return f"{seconds} s pass for {tab.person.name}"


async def kill(world, tab, rng):
    world.server.kill()
    return "The server is killed"


async def pause(world, tab, rng):
    await world.revive()
    world.paused = not world.paused
    ok(await world.doc.post("pause" if world.paused else "resume"))
    return f"The owner {'pauses' if world.paused else 'resumes'} sharing"


async def reset_sessions(world, tab, rng):
    await world.revive()
    ok(await world.doc.post("sessions/reset"))
    return "The owner resets the sessions"


async def revoke(world, tab, rng):
    if world.paused or tab.link.link_id in world.revoked:
        return None
    await world.revive()
    ok(await world.doc.request("DELETE", f"access-links/{tab.link.link_id}"))
    world.revoked.add(tab.link.link_id)
    await world.give_link(tab.person, "editor")
    return f"The owner revokes the link of {tab.name}"


async def change_role(world, tab, rng):
    link_id = tab.link.link_id
    if link_id in world.revoked:
        return None
    await world.revive()
    others = [role for role in ("viewer", "commenter", "editor") if role != world.roles[link_id]]
    role = world.roles[link_id] = rng.choice(others)
    ok(await world.doc.request("PATCH", f"access-links/{link_id}", {"role": role}))
    return f"The owner makes the link of {tab.name} a {role}'s"


async def replace(world, tab, rng):
    if world.paused:
        return None
    await world.revive()
    text = text_of(world.record.run + 1) if rng.random() < 0.7 else None
    with world.still():
        await world.record.replace(text)
    return f"The owner replaces the history with {'a new' if text else 'the same'} text"


async def settle(world, tab, rng):
    """The card that is being typed in, if there is one."""
    if world.paused:
        return None
    await world.revive()
    entry = world.typing
    if entry and entry.kind == "suggestion":
        await world.pass_time(tab.person, 1)
    await world.record.read()
    marks = {key: mark for key, mark in world.record.marks.items() if mark.status == "open"}
    typed_in = [
        key
        for key, mark in marks.items()
        if entry and (key == entry.place or set(entry.letters) & set(mark.words))
    ]
    if not marks:
        return None
    mark = marks[mark_id := rng.choice(typed_in or list(marks))]
    op = "resolve" if mark.kind == "comment" else rng.choice(["accept", "reject"])
    verb = op.removesuffix("e") + "ed"
    reply = await world.doc.op(f"{mark.kind}.{op}", markId=mark_id)
    if reply.status_code != 200:
        return f"The owner fails to {op} “{mark.words}”: {reply.json()['code']}"
    world.entries.verdicts.append((verb, set(letters_in(mark.words))))
    return f"The owner {op}s “{mark.words}”"


NETWORK = [offline, cut, cut_sockets, silence, slow, lose_answers]
ACCESS = [pause, reset_sessions, revoke, change_role, replace]
