"""Whole editing sessions, sent keystroke by keystroke through stock providers."""

import pytest

from tests.web.sockets.interop.traces import RECORDED, generate_trace

BOTH = ["y-websocket", "hocuspocus"]


@pytest.mark.outside_data
@pytest.mark.skipif(
    not RECORDED.is_dir(),
    reason="Set EDITING_TRACES to a folder of traces from github.com/josephg/editing-traces.",
)
@pytest.mark.parametrize(
    ("trace", "providers"),
    [
        ("seph-blog1", ["y-websocket"]),
        ("json-crdt-patch", ["hocuspocus"]),
        ("friendsforever", BOTH),
    ],
)
async def test_a_recorded_session_ends_on_its_text_everywhere_and_survives_a_kill(
    server_process, yjs, trace, providers
):
    file = RECORDED / f"{trace}.json.gz"
    await replay_and_kill(server_process, yjs, file, providers)


@pytest.mark.parametrize("providers", [["hocuspocus"], BOTH], ids=["alone", "together"])
async def test_a_generated_session_ends_on_its_text_everywhere_and_survives_a_kill(
    server_process, yjs, tmp_path, providers
):
    file = generate_trace(tmp_path / "trace.json.gz", 1500, writers=len(providers))
    await replay_and_kill(server_process, yjs, file, providers)


async def replay_and_kill(server, yjs, file, providers):
    doc = await server.create()
    writers = [await yjs.join(doc, provider) for provider in providers]
    watchers = [await yjs.join(doc, provider) for provider in BOTH if provider not in providers]
    peers = writers + watchers

    ending = await yjs.call("replay", str(file), [writer.id for writer in writers])
    await yjs.settle(peers)

    assert len(ending) > 1000
    assert await doc.text() == ending
    server.kill()
    for peer in peers:
        assert await peer.get("text") == ending
        await peer.disconnect()  # or it would hand a forgetful server its copy

    server.start()
    assert await doc.text() == ending
    newcomer = await yjs.join(doc, "hocuspocus")
    assert await newcomer.get("text") == ending
    assert not server.logs("internal error")
