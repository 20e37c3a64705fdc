"""What a person does in a tab. An act that the page does not allow just now is left out."""

import asyncio
import hashlib
import time

from tests.editor.attachments.pictures import path_of, png
from tests.tools.walks.entries import Entry, letters_in
from tests.tools.walks.network import CALLS

VERDICTS = {"Accept": "accepted", "Reject": "rejected", "Resolve": "resolved"}
KINDS = {"Editing": "text", "Suggesting": "suggestion"}


async def open_tab(world, person, link):
    await world.revive()
    tab = await person.open(link)
    world.tell(f"{tab.name} is opened by link {person.links.index(link) + 1}")
    await _loaded(world, tab)
    return tab


async def reload(world, tab):
    await world.revive()
    again = await tab.reload()
    world.tell(f"{tab.name} is reloaded as {again.name}")
    await _loaded(world, again)
    return again


async def _loaded(world, tab):
    """The person waits for the text, or for word of why there is none."""
    hopeless = tab.person.network.is_failing or world.paused
    deadline = time.monotonic() + (0.3 if hopeless else 10)
    while await tab.look() in ("", "Connecting") and time.monotonic() < deadline:
        await asyncio.sleep(0.05)


async def close(world, tab):
    await tab.close()
    world.tell(f"{tab.name} is closed")


async def begin(world, tab, kind, choice):
    """Clicks where such an entry is typed. Returns it, unless a key could not go there."""
    if kind == "title":
        place = await _enter_title(tab)
    elif kind == "reply":
        place = await _enter_reply(world, tab, choice)
    elif kind == "comment":
        place = await _enter_comment(tab, choice % 4)
    else:
        kind, place = await _enter_text(tab, kind, choice % 4)
    if not place:
        world.tally["places shut"] += 1
        return None
    world.tally[kind] += 1
    where = world.record.marks[place].words if kind == "reply" else place
    world.tell(f"{tab.name} clicks to type a {kind}: {where}")
    return Entry(kind, None if kind == "title" else place, tab, world.record.run)


async def _focus_on(tab, field):
    focus = await tab.eyes("focus")
    return focus if focus and focus["field"] == field else None


async def _cards(tab):
    """They come a moment after the text."""
    return await tab.soon("cards") or []


async def _enter_title(tab):
    if not await tab.click(await tab.eyes("element", "[aria-label=Title]", "body", "")):
        return None
    await tab.press("Control+a")
    focus = await _focus_on(tab, "Title")
    return focus and f"over “{focus['value']}”"


async def _enter_reply(world, tab, choice):
    marks = [world.record.mark_on(card["text"]) for card in await _cards(tab)]
    if not (marks := [mark for mark in marks if mark]):
        return None
    letter = world.record.marks[marks[choice % len(marks)]].words[0]
    if await tab.click(await tab.soon("element", ".card-who", ".card", letter)):
        await tab.click(await tab.soon("element", "textarea", ".card", letter))
    focus = await _focus_on(tab, "Reply")
    return focus and world.record.mark_on(focus["card"])


async def _enter_comment(tab, line):
    if not await tab.click(await tab.eyes("word", line, 2), gap=0):
        return None
    focus = await tab.eyes("focus")
    if not (focus and focus.get("selected", "").strip()):
        return None
    await tab.press("Control+Alt+m")
    return await _focus_on(tab, "Comment") and focus["selected"]


async def _enter_text(tab, kind, line):
    await tab.eyes("switchTo", "Editing" if kind == "text" else "Suggesting")
    if await tab.click(await tab.eyes("word", line, 0)):
        focus = await tab.eyes("focus")
        if focus and focus["field"] in KINDS and not focus["selected"]:
            return KINDS[focus["field"]], (focus["line"], focus["column"])
    return kind, None


async def type_on(world, entry, count, gap=0):
    """The person looks at the keyboard, and so types on whatever happens to the page."""
    tab = entry.screen
    if entry.kind == "title":
        for key in world.entries.of(tab.person):
            key.released |= key.entry.kind == "title" and key.entry is not entry
    keys = [world.entries.add_key(entry) for _ in range(count)]
    times = await tab.strike([key.letter for key in keys], gap)
    if entry.kind not in ("comment", "reply"):
        for key, at in zip(keys, times, strict=True):
            key.due, key.sender = at, tab
    world.tell(f"  types {entry.letters[-count:]}")


async def paste_file(world, tab):
    """At the end of the text. The person waits until the page shows that it has the file."""
    await tab.eyes("switchTo", "Editing")
    if not await tab.click(await tab.eyes("word", 3, 0)):
        return False
    await tab.press("Control+End")
    number = len(world.entries.keys)
    name, data = f"file{number}.png", png(20 + number)
    path = path_of(name, data)
    if not await tab.eyes("paste", name, list(data)):
        return False
    world.tally["files"] += 1
    world.tell(f"{tab.name} pastes {name}")
    fate = await tab.soon("fate", name, path, seconds=5)
    # The text may have been locked or replaced just then, with the reference in it or not.
    fate = fate or {"written": False, "at": time.time()}
    entry = Entry("file", None, tab, world.record.run, name)
    for trace in [hashlib.sha256(data).hexdigest(), *[path] * fate["written"]]:
        key = world.entries.add_key(entry, trace)
        key.due, key.sender = fate["at"], tab
    return True


async def post(world, entry, gap=None):
    """By Enter or, given the `gap` between its clicks, by a double click on the button."""
    tab = entry.screen
    focus = await tab.eyes("focus")
    keys = set(world.entries.within(entry.letters + (focus or {}).get("value", "")))
    if entry.kind == "title" or gap is None:
        await tab.press("Enter")
        world.tell("  presses Enter")
    elif await tab.push(entry.kind.title(), ".card:focus-within", gap=gap):
        world.tell(f"  double-clicks {entry.kind.title()}")
    else:
        return
    if entry.kind == "title":
        return
    now = time.time()
    await tab.look()
    for key in keys - set(world.entries.within("".join(tab.seen["boxes"]))):
        key.posted_with.append(entry)
        key.due, key.sender = key.due or now, key.sender or tab


async def settle(world, tab, choice, gap):
    """Double-clicks Accept, Reject or Resolve."""
    buttons = [
        (name, letters[0])
        for card in await _cards(tab)
        for name in card["buttons"]
        if name in VERDICTS and (letters := letters_in(card["text"]))
    ]
    if not buttons:
        return
    name, letter = buttons[choice % len(buttons)]
    await tab.eyes("clicks")
    await tab.push(name, ".card", letter, gap=gap)
    # Cards move. The one that was meant is the one that the first click met.
    for name, card in (await tab.eyes("clicks"))[:1]:
        verb = VERDICTS.get(name, "rejected" if name == "Withdraw" else name)
        world.entries.verdicts.append((verb, set(letters_in(card))))
        world.tally["double clicks"] += 1
        world.tell(f"{tab.name} double-clicks {name} on {''.join(letters_in(card))}")


async def make_link(world, tab, gap):
    if await tab.push("Share"):
        await _name(world, tab, "link", "Create link", world.entries.link_names, gap)


async def save_version(world, tab, gap):
    if await tab.push("Version history"):
        await _name(world, tab, "version", "Save", world.entries.version_names, gap)


async def _name(world, tab, thing, button, names, gap):
    if await tab.click(await tab.soon("element", "input", "dialog", "", seconds=1)):
        names.append(name := f"{thing} {len(names)}")
        await tab.page.keyboard.insert_text(name)
        await tab.push(button, "dialog", gap=gap)
        world.tally["double clicks"] += 1
        world.tell(f"{tab.name} double-clicks {button} for “{name}”")
        await asyncio.sleep(0.1)
    await _close_dialogs(tab)


async def cancel_restore(world, tab):
    """Only with the network cut: a request that has left cannot be called back."""
    if not await tab.push("Version history"):
        return
    offered = ["Restore this version", "Restore the version before"]
    if await tab.click(await tab.soon("button", offered, "dialog", "", 0, seconds=1)):
        tab.person.network.cut(CALLS)
        await tab.push("Restore", "dialog")
        await tab.push("Cancel", "dialog", index=-1)
        world.tally["cancelled restores"] += 1
        world.tell(f"{tab.name} is cut off, confirms a restore, and cancels it")
    await _close_dialogs(tab)


async def _close_dialogs(tab):
    for _ in range(await tab.page.locator("dialog[open]").count()):
        await tab.push("Close", "dialog", index=-1)


async def take_offer(world, tab):
    """Copies an offer and discards it. Only the letters that were copied are let go."""
    if not await tab.eyes("count", ["Discard"], ".banner"):
        return
    with world.still():
        text = await tab.copy(0, "Discard")
        if not (text and await tab.push("Discard", ".banner:focus-within")):
            return
        await tab.push("Discard", "dialog")
    for key in world.oracle.waiting(tab.person):
        key.released = key.letter in text
    world.tally["offers taken"] += 1
    world.tell(f"{tab.name} copies and discards an offer with {''.join(letters_in(text))}")
