"""Input past each default limit. Each case sets up, and returns what to time."""

import gzip
import json

from websockets import ConnectionClosed, connect

from coedit_collab.clients import wire
from coedit_engine.crdt.encoding import sized
from coedit_engine.crdt.updates import MAX_UPDATE_ITEMS
from tests.support.clients import Client
from tests.support.documents import ok
from tests.tools.limits.heavy import FULL, LIMITS
from tests.tools.limits.rig import MB, prepared
from tests.tools.limits.texts import PATHOLOGICAL, crowded_update, prose, update_of

OVER = LIMITS.max_document_bytes + 100_000
COMMENT = {"type": "comment.add", "text": "?"}


def _post(route, make_body, headers=None, text="text", set_up=None):
    async def case(server):
        doc = await server.create(text() if callable(text) else text)
        ok(await doc.get("versions"))  # loads it
        found = [await set_up(doc)] if set_up else []
        return prepared(doc, "POST", route, make_body(*found), headers)

    return case


def _create(make_text, **fields):
    return _post("/documents", lambda: {"markdown": make_text(), **fields})


def _batch(op, count):
    return {"operations": [op] * count}


async def _most_marks(doc):
    for _ in range(LIMITS.max_open_marks // 500):
        ok(await doc.post("ops", _batch(COMMENT, 500), {"Prefer": "return=minimal"}))


async def _most_replies(doc):
    reply = {"type": "comment.reply", "markId": ok(await doc.post("ops", COMMENT))["markId"]}
    for _ in range(LIMITS.max_replies // 100):
        ok(await doc.post("ops", _batch(reply | {"text": "!"}, 100)))
    return reply | {"text": "!"}


def _update(make_update):
    """The client offers to compress its frames, which would hide their size."""

    async def case(server):
        doc = await server.create("")
        url = f"{server.ws_url}/sync/{doc.slug}?token={doc.token}"
        socket = await connect(url, compression="deflate", proxy=None)
        message = wire.sync_message(wire.UPDATE, make_update())

        async def send():
            told = ""
            try:
                await socket.send(message)
                while True:
                    told = (await socket.recv())[3:].decode(errors="replace")
            except ConnectionClosed:
                return f"{socket.close_code} {socket.close_reason}, after {told!r}"

        return send

    return case


async def _one_connection_more(server):
    doc = await server.create("")
    held = [await Client(doc).connect() for _ in range(LIMITS.max_connections)]

    async def send():
        return f"{(await Client(doc).connect()).closed} with {len(held)} there"

    return send


def _nested_update():
    item = b"\x08\x01" + sized(b"markdown") + b"\x01" + b"\x75\x01" * 200_000 + b"\x7e"
    return b"\x01\x01\x07\x00" + item + b"\x00"


def _json(inner):
    return _post("ops", lambda: b'{"a":' + inner() + b"}")


EXCESS = {
    "a request": ("max_request_bytes", _post("ops", lambda: b" " * 17 * MB)),
    "a compressed request": (
        "INVALID_REQUEST",
        _post("ops", lambda: gzip.compress(b" " * 100 * MB, 1), {"Content-Encoding": "gzip"}),
    ),
    "deep JSON": ("max_json_depth", _json(lambda: b"[" * 100_000 + b"]" * 100_000)),
    "deeper JSON": ("max_json_values", _json(lambda: b"[" * 15 * MB)),
    "wide JSON": ("max_json_values", _json(lambda: json.dumps([[]] * 3_000_000).encode())),
    "a new document": ("max_document_bytes", _create(lambda: prose(OVER))),
    "a rewrite": (
        "max_document_bytes",
        _post(
            "ops",
            lambda: {"type": "rewrite.apply", "content": prose(OVER, 1), "baseRevision": 1},
            text=lambda: prose(FULL),
        ),
    ),
    "a batch": ("max_batch_ops", _post("ops", lambda: _batch(COMMENT, 50_000))),
    "a comment": ("max_comment_bytes", _post("ops", lambda: COMMENT | {"text": "a" * 15 * MB})),
    "a mark": ("max_open_marks", _post("ops", lambda _: COMMENT, set_up=_most_marks)),
    "a reply": ("max_replies", _post("ops", lambda reply: reply, set_up=_most_replies)),
    "comments on a huge block": (
        "max_marks_bytes",
        _post(
            "ops",
            lambda: _batch(COMMENT | {"ref": "b1"}, 500) | {"baseRevision": 1},
            text=lambda: "word " * (FULL // 5),
        ),
    ),
    "CriticMarkup": ("max_open_marks", _create(lambda: "{++a++}" * MB, format="critic")),
    "a frame that would compress well": (
        "max_request_bytes",
        _update(lambda: update_of([b"a" * 17 * MB])),
    ),
    "a paste": ("max_document_bytes", _update(lambda: update_of([b"a" * OVER]))),
    "pieces in an update": (
        "max_update_items",
        _update(lambda: update_of([b"a"] * (MAX_UPDATE_ITEMS + 1))),
    ),
    "clients in an update": ("max_update_clients", _update(lambda: crowded_update(50_000))),
    "nesting in an update": ("bad-update", _update(_nested_update)),
    "a connection": ("max_connections", _one_connection_more),
} | {
    f"a document of {name}": ("max_document_bytes", _create(lambda make=make: make(OVER)))
    for name, make in PATHOLOGICAL.items()
}
