"""A long stream, through kills and across replicas, while a person types beside and inside it."""

import asyncio
import os
import re
from itertools import cycle
from random import Random

import httpx
import pytest

from tests.collab.cluster.cluster import Cluster, Typist, started, writing
from tests.support.documents import ok
from tests.support.server import until

TOKENS = [f"t{number}" + (" " if number % 97 else "\n\n") for number in range(5000)]
# `STREAM_BATCH=1` sends each token in a request of its own.
MOST_AT_ONCE = int(os.environ.get("STREAM_BATCH", 60))
KEY = re.compile(r"\[\w+\]")


class Meddler(Typist):
    """Its keys go in turn before the stream, inside it, and right at its caret."""

    async def save(self, word):
        client = self.client
        if not client.closed and word not in client.text:
            text, turn = client.text, len(self.sent) % 3
            end = text.index("\n\n# End")
            inside = max(text.rfind(" ", 0, end), text.index("Start."))
            await client.type(word, (text.index("Start."), inside, end)[turn])
            await asyncio.sleep(0.01)
        return await super().save(word)


async def stream_all(docs, stream_id, progress, until_token):
    """Each request goes to the next server, until it is answered. Some are then sent again."""
    random, servers, offset = Random(1), cycle(docs), len("".join(progress))
    while (done := len(progress)) < until_token:
        tokens, appends = TOKENS[done : done + random.randint(1, MOST_AT_ONCE)], []
        for token in tokens:
            fields = {"streamId": stream_id, "offset": offset, "text": token}
            appends.append({"type": "stream.append", **fields})
            offset += len(token)
        answers = 0
        while answers < 1 + (done % 5 == 0):
            try:
                reply = await next(servers).post("ops", {"operations": appends})
            except httpx.TransportError:
                await asyncio.sleep(0.02)
                continue
            answers += ok(reply)["results"][-1]["offset"] == offset
        progress += tokens


@pytest.mark.parametrize("store", ["sqlite", "postgres"])
async def test_each_token_and_key_is_there_once_and_in_order(request, tmp_path, store):
    shared = store == "postgres"
    with Cluster(tmp_path, request.getfixturevalue("database") if shared else "") as cluster:
        servers = await started(*(cluster.add() for _ in range(1 + shared)))
        doc = await servers[0].create("# Notes\n\nStart.\n\n# End\n")
        ok(await doc.request("PUT", "tracking", {"enabled": True}))
        agent = await doc.link(kind="agent")
        stream_id = ok(await agent.op("stream.open", section="Notes"))["streamId"]
        person, progress = Meddler(doc.on(servers[-1]), "k"), []

        async with writing(person):
            agents = [agent.on(server) for server in servers]
            for share, server in enumerate(servers, 1):
                goal = len(TOKENS) * share // len(servers)
                streaming = asyncio.create_task(stream_all(agents, stream_id, progress, goal))
                await until(lambda s=streaming, n=goal - 1500: s.done() or len(progress) > n, 300)
                server.kill()
                await started(server)
                await person.progresses()
                await streaming
        ok(await agent.op("stream.close", streamId=stream_id))

        text = await doc.text()
        assert KEY.sub("", text) == f"# Notes\n\nStart.\n\n{''.join(TOKENS)}\n\n# End\n"
        assert sorted(KEY.findall(text)) == sorted(person.sent)
        beside = KEY.findall(text.partition("Start.")[0])
        assert beside == [key for key in person.sent if key in beside]
        assert len(KEY.findall(text[text.index("t0") : text.index("t4999")])) > 3 < len(beside)
        await person.client.sees(text)
        await person.client.disconnect()
        (change,) = ok(await doc.on(servers[-1]).get("changes"))["changes"]
        assert change["after"] == "\n\n" + "".join(TOKENS)
        events = ok(await doc.get("events/pending", types="agent.edit"))["events"]
        versions = ok(await doc.get("versions"))["versions"]
        assert (len(events), len(versions)) == (1, 3)  # the first, the typing before, the stream
        for server in servers:
            assert server.logs("internal error") == []
