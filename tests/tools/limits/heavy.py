"""The heaviest requests that the limits allow. Each case sets up, and returns what to time."""

import asyncio

from websockets import connect

from coedit_collab.clients import wire
from coedit_engine.crdt.encoding import sized
from coedit_engine.crdt.updates import MAX_NEW_CLIENTS, MAX_UPDATE_ITEMS
from coedit_engine.limits import Limits
from tests.support.documents import ok
from tests.tools.limits.rig import prepared
from tests.tools.limits.texts import PATHOLOGICAL, crowded_update, prose, update_of

LIMITS = Limits()
FULL = LIMITS.max_document_bytes - 100_000
MISS = {"type": "comment.add", "quote": "Item 12 is rather plain, or so they say", "text": "?"}


def _share(size, of):
    """A count that is at its limit when the size is."""
    return max(of * size // FULL, 1)


def _on(make_text, method, route, body=None):
    async def case(server, size):
        text = make_text(size)
        doc = await server.create(text)
        ok(await doc.get("versions"))  # loads it
        return prepared(doc, method, route, body(text) if callable(body) else body)

    return case


def _rewrite(change, **fields):
    def body(text):
        return {"type": "rewrite.apply", "content": change(text), "baseRevision": 1, **fields}

    return _on(prose, "POST", "ops", body)


def _scatter(text):
    return text.replace("0 is **very**", "0 is **less**")


def _another(text):
    return prose(len(text), seed=1)


def _emoji(size):
    return prose(size, flourish=" é 😀")


def _one_block(size):
    return prose(size).replace("\n\n", " ").replace("## ", "")


def _comments(count, first=0):
    quotes = (f"Item {number} is" for number in range(first, first + count))
    return {"operations": [{"type": "comment.add", "quote": q, "text": "?"} for q in quotes]}


async def create(server, size):
    return prepared(await server.create(), "POST", "/documents", {"markdown": prose(size)})


async def load(server, size, make_text=prose):
    doc = await server.create(make_text(size))
    return prepared(doc, "GET", "state")


async def merge(server, size):
    doc = await server.create(prose(size))
    ok(await doc.op("edit.apply", kind="replace", quote="Item 11 is", content="Item 11 was"))
    body = {"type": "rewrite.apply", "content": _scatter(prose(size)), "baseRevision": 1}
    return prepared(doc, "POST", "ops", body)


async def diff(server, size):
    doc = await server.create(prose(size))
    first = ok(await doc.post("versions", {"name": "first"}))["id"]
    ok(await doc.op("rewrite.apply", content=_scatter(prose(size)), baseRevision=1, force=True))
    return prepared(doc, "GET", f"diff?from={first}")


async def many_marks(server, size):
    doc = await server.create(prose(size))
    wanted = _share(size, LIMITS.max_open_marks)
    for first in range(0, wanted, 500):
        body = _comments(min(wanted - first, 500), first)
        ok(await doc.post("ops", body, {"Prefer": "return=minimal"}))
    return prepared(doc, "GET", "state")


def _over_a_socket(make_text, make_update):
    async def case(server, size):
        doc = await server.create(make_text(size))
        prefix, update = sized(doc.slug.encode()), make_update and make_update(size)
        step, payload = (wire.UPDATE, update) if update else (wire.STEP_1, b"\x00")
        awaited = wire.ACKNOWLEDGED if update else bytes((wire.SYNC, wire.STEP_2))

        async def send():
            async with connect(f"{server.ws_url}/sync", max_size=None, proxy=None) as socket:
                await socket.send(prefix + bytes((wire.AUTH, 0)) + sized(doc.token.encode()))
                await socket.send(prefix + wire.sync_message(step, payload))
                async with asyncio.timeout(60):
                    while not (await socket.recv()).startswith(prefix + awaited):
                        pass

        return send

    return case


def _nothing(size):
    return ""


ORDINARY = {
    "create": create,
    "load and read": load,
    "load and read, with emoji": lambda server, size: load(server, size, _emoji),
    "quote that is found": _on(prose, "POST", "ops", MISS | {"quote": "Item 12 is"}),
    "quote of visible text": _on(prose, "POST", "ops", MISS | {"quote": "Item 12 is very plain"}),
    "quote that misses": _on(prose, "POST", "ops", MISS),
    "quote that misses, with emoji": _on(_emoji, "POST", "ops", MISS),
    "comment on one huge block": _on(
        _one_block,
        "POST",
        "ops",
        {"type": "comment.add", "ref": "b1", "baseRevision": 1, "text": "?"},
    ),
    "rewrite of a word in every tenth paragraph": _rewrite(_scatter),
    "rewrite of everything": _rewrite(_another),
    "rewrite as suggestions": _rewrite(_scatter, asSuggestions=True),
    "rewrite as a dry run": _rewrite(_scatter, dryRun=True),
    "rewrite from an old base": merge,
    "diff": diff,
    "snapshot": _on(prose, "GET", "snapshot"),
    "authors": _on(prose, "GET", "authors"),
    "export as HTML": _on(prose, "GET", "export?format=html"),
    "replace the history": _on(prose, "POST", "replace", lambda text: {"markdown": text}),
    "batch of 200 comments": _on(prose, "POST", "ops", _comments(200)),
    "read with the most marks": many_marks,
    "join over a socket": _over_a_socket(prose, None),
    "paste over a socket": _over_a_socket(_nothing, lambda size: update_of([prose(size).encode()])),
    "update with the most pieces": _over_a_socket(
        _nothing, lambda size: update_of([b"a"] * _share(size, MAX_UPDATE_ITEMS))
    ),
}

HOSTILE = {
    "update from the most clients": _over_a_socket(
        _nothing, lambda size: crowded_update(MAX_NEW_CLIENTS)
    )
} | {
    f"{name}: {action}": _on(make_text, *request)
    for name, make_text in PATHOLOGICAL.items()
    for action, request in {
        "quote that misses": ("POST", "ops", MISS),
        "snapshot": ("GET", "snapshot"),
        "export as HTML": ("GET", "export?format=html"),
    }.items()
}
