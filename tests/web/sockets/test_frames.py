"""Damaged messages and WebSocket frames, over real sockets, beside a client that behaves."""

from random import Random

from websockets.frames import Frame, Opcode

from coedit_collab.clients import wire
from coedit_engine.crdt.encoding import sized
from tests.engine.fuzz import fuzz
from tests.support.clients import Client


def damage(rng, data):
    for _ in range(rng.randint(1, 3)):
        at = rng.randint(0, len(data))
        data = data[:at] + rng.randbytes(rng.randint(0, 2)) + data[at + rng.randint(0, 2) :]
    return data


def any_message(rng, client):
    return client.prefix + rng.choice(
        (
            wire.sync_message(wire.STEP_1, client.ydoc.get_state()),
            wire.sync_message(wire.STEP_2, client.ydoc.get_update()),
            wire.sync_message(wire.UPDATE, client.edit(0, "é😀")),
            wire.awareness_message(b"\x01\x07\x01" + sized(b'{"user":{}}')),
            wire.stateless_message('{"type":"subscribe"}'),
            bytes((wire.AUTH, 0)) + sized(client.token.encode()),
            bytes((rng.randrange(12),)),
        )
    )


def any_frames(rng, client):
    message = any_message(rng, client)
    if rng.random() < 0.7:
        return Frame(Opcode.BINARY, damage(rng, message)).serialize(mask=True)
    cut = rng.randint(0, len(message))
    frames = [Frame(Opcode.BINARY, message[:cut], fin=False), Frame(Opcode.CONT, message[cut:])]
    frames.insert(rng.randint(0, 2), Frame(rng.choice(list(Opcode)), b""))
    return b"".join(rng.choice((each, damage(rng, each))) for each in map(zero_masked, frames))


def zero_masked(frame):
    """With a random mask, the same damage would hit different bytes each time."""
    frame = frame.serialize(mask=False)
    header = 2 if frame[1] < 126 else 4
    return bytes((frame[0], frame[1] | 0x80)) + frame[2:header] + bytes(4) + frame[header:]


async def test_no_frame_harms_the_server_or_another_client(server):
    closings = set()
    for first in range(0, fuzz.max_examples, 25):
        doc = await server.create("text")
        async with Client(doc) as honest:
            for seed in range(first, first + 25):
                rng = Random(seed)
                client = await Client(doc, hocuspocus=seed % 2).connect()
                frames = [any_frames(rng, client) for _ in range(3)]
                client.socket.transport.write(b"".join(frames))
                client.socket.transport.write_eof()
                closings.add(await client.closing())
                await honest.type("!", at=0)
                await honest.saved()
                assert not [line for line in server.logs() if line["level"] == "error"], seed
            assert (await doc.text()).count("!") >= 25
    assert (4400, "bad-update") in closings
