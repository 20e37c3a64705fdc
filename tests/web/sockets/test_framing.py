"""The direct carrier reads WebSocket frames however the network cuts them up."""

import asyncio

from websockets.frames import Frame, Opcode

from coedit_collab.clients import wire
from tests.support.clients import Client
from tests.support.server import until


def message(client, text):
    client.unacknowledged += 1
    update = client.edit(len(client.ytext), text)
    return client.prefix + wire.sync_message(wire.UPDATE, update)


def frame(opcode, payload, fin=True):
    return Frame(opcode, payload, fin).serialize(mask=True)


async def test_frames_of_every_length_and_fragments_arrive_in_order(server):
    doc = await server.create("")
    async with Client(doc) as client:
        stream = frame(Opcode.BINARY, message(client, "a"))
        stream += frame(Opcode.BINARY, message(client, "b" * 200))
        fragmented = message(client, "c")
        stream += frame(Opcode.BINARY, fragmented[:5], fin=False) + frame(Opcode.PING, b"")
        stream += frame(Opcode.CONT, fragmented[5:])
        cut_finely = len(stream) + 20
        stream += frame(Opcode.BINARY, message(client, "d" * 70_000))
        stream += frame(Opcode.BINARY, message(client, "e"))

        for at in range(cut_finely):
            client.socket.transport.write(stream[at : at + 1])
            await asyncio.sleep(0)
        client.socket.transport.write(stream[cut_finely:])
        await client.saved()
    assert await doc.text() == client.text


async def test_a_frame_is_refused_by_its_header_alone(start_server):
    doc = await (await start_server(max_request_bytes=1000)).create("")
    async with Client(doc) as client:
        await client.type("x" * 900)
        await client.saved()
        oversized = frame(Opcode.BINARY, b"x" * 1001)
        client.socket.transport.write(oversized[:8])
        await until(lambda: doc.server.logs("mutation refused"))
        client.socket.transport.write(oversized[8:])
        assert await client.closing() == (4413, "too-large")


async def test_a_text_frame_is_a_bad_update(server):
    async with Client(await server.create("")) as client:
        await client.socket.send("hello")
        assert await client.closing() == (4400, "bad-update")
