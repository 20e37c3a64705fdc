import asyncio
import json
from contextlib import asynccontextmanager

from tests.support.clients import Client
from tests.support.documents import ok, refused
from tests.support.faults import CommitGate
from tests.support.server import until


async def events(doc, **query):
    return ok(await doc.get("events/pending", **query))


async def waiting(doc, **query):
    """A long poll from now, once the server is holding it."""
    after = (await doc.state())["eventCursor"]
    poll = asyncio.create_task(doc.get("events/pending", after=after, wait=100, **query))
    await until(lambda: waiters(doc) == 1)
    return poll


def waiters(doc):
    return len(doc.server.hub.rooms[doc.slug].changed._waiters)


@asynccontextmanager
async def stream(doc, **headers):
    async def frames(response):
        frame = {}
        async for line in response.aiter_lines():
            if line:
                frame.update([line.partition(": ")[::2]])
            else:
                if "id" in frame or "data" in frame:
                    yield frame
                frame = {}

    path = f"/documents/{doc.slug}/events/stream?token={doc.token}"
    async with doc.server.http.stream("GET", path, headers=headers) as response:
        assert response.headers["content-type"] == "text/event-stream"
        yield frames(response)


async def test_paging_gives_each_event_once_and_a_filter_moves_the_cursor_too(server):
    doc = await server.create("cat")
    batch = [{"type": "comment.add", "text": str(n)} for n in range(499)]
    for _ in range(2):
        ok(await doc.post("ops", {"operations": [*batch, {"type": "review.finish"}]}))
    seen, cursor = [], 0
    while (page := await events(doc, after=cursor, limit=300))["events"]:
        seen += [event["id"] for event in page["events"]]
        cursor = page["cursor"]
    assert seen == list(range(1, 1002))
    first = await events(doc, types="review", limit=1)
    assert [event["id"] for event in first["events"]] == [first["cursor"]] == [501]
    assert await events(doc, types="suggestion") == {"success": True, "events": [], "cursor": 1001}
    assert (await events(doc, after=10**9))["cursor"] == 1001


async def test_a_long_poll_sleeps_through_its_own_events_and_wakes_for_a_reply(server):
    doc = await server.create("cat")
    agent = await doc.link("commenter", kind="agent")
    poll = await waiting(agent, others="true", by="reviewer")
    mark = ok(await agent.op("comment.add", quote="cat", text="Dog?", by="reviewer"))["markId"]
    reply = ok(await doc.op("comment.reply", markId=mark, text="No.", by="Writer"))["replyId"]
    (event,) = ok(await poll)["events"]
    assert (event["type"], event["actor"]) == ("comment.replied", "Writer")
    assert event["data"] == {"markId": mark, "replyId": reply, "text": "No.", "by": "Writer"}
    assert (await events(agent, after=event["id"], wait=0.05))["events"] == []


async def test_events_under_a_name_that_a_person_shares_are_never_hidden(server):
    shared = await (await server.create("cat")).link(name="Writer")
    ok(await shared.op("comment.add", text="From the person"))
    assert (await events(shared, others="true", by="ai:a", types="comment"))["events"]


async def test_a_waiter_loses_its_place_with_its_link(server):
    doc = await server.create("cat")
    agent, other = await doc.link("viewer"), await doc.link("viewer")
    poll = await waiting(agent)
    ok(await doc.request("DELETE", f"access-links/{other.link_id}"))
    await until(lambda: waiters(doc) == 1)
    ok(await doc.request("DELETE", f"access-links/{agent.link_id}"))
    refused(await poll, 401, "UNAUTHORIZED")


async def test_a_waiter_keeps_its_room_until_it_hangs_up(start_server):
    server = await start_server(idle_seconds=0.2, max_connections=1)
    doc = await server.create("cat")
    poll = await waiting(doc)
    refused(await doc.get("events/pending", after=1, wait=100), 413, "TOO_LARGE")
    room, idle = server.hub.rooms[doc.slug], await server.create("dog")
    await idle.state()
    await until(lambda: idle.slug not in server.hub.rooms)
    assert server.hub.rooms[doc.slug] is room
    poll.cancel()
    await until(lambda: doc.slug not in server.hub.rooms)


async def test_a_stopping_server_answers_those_who_wait(server):
    doc = await server.create("cat")
    async with stream(doc) as frames:
        await anext(frames)
        poll = asyncio.create_task(events(doc, after=1, wait=100))
        await until(lambda: waiters(doc) == 2)
        await server.hub.drain()
        assert (await poll)["events"] == []
        assert [frame async for frame in frames] == []


async def test_a_stream_resumes_from_its_last_id_and_says_why_it_ends(server):
    doc = await server.create("cat")
    reader = await doc.link("viewer")
    async with stream(reader) as frames:
        last = (await anext(frames))["id"]
    ok(await doc.op("comment.add", text="missed\n\nevent: forged"))
    async with stream(reader, **{"Last-Event-ID": last}) as frames:
        await anext(frames)
        assert json.loads((await anext(frames))["data"])["data"]["text"].startswith("missed")
        ok(await doc.op("review.finish"))
        live = await anext(frames)
        assert (live["id"], live["event"]) == ("3", "review.finished")
        ok(await doc.post("pause"))
        (end,) = [frame async for frame in frames]
    assert (end["event"], json.loads(end["data"])["code"]) == ("refused", "FORBIDDEN")


async def test_acknowledged_events_stay_listed_and_are_counted_once(server, monkeypatch):
    doc = await server.create("cat")
    gate = CommitGate(monkeypatch)
    comment = asyncio.create_task(doc.op("comment.add", text="one"))
    await gate.reached.wait()
    acks = asyncio.gather(*(doc.post("events/ack", {"upToId": 9, "by": "ai:a"}) for _ in "ab"))
    await until(lambda: len(server.hub.rooms[doc.slug].queue) == 2)
    gate.open()
    ok(await comment)
    assert sorted(ok(reply)["acked"] for reply in await acks) == [0, 2]
    ok(await doc.op("comment.add", text="two"))
    assert [event["ackedBy"] for event in (await events(doc))["events"]] == ["ai:a", "ai:a", None]
    refused(await doc.post("events/ack", {}), 400, "INVALID_REQUEST")


async def test_people_see_an_agent_at_work_under_its_links_name(server):
    doc = await server.create("cat")
    named = await doc.link("commenter", kind="agent", name="Reviewer")
    async with Client(doc) as person:
        await person.subscribe()
        ok(await doc.post("presence", {"status": "reading"}, {"X-Agent-Id": "a"}))
        ok(await named.post("presence", {"status": "done", "agentId": "a", "name": "Writer"}))
        await until(lambda: len(person.messages) == 3)
    shown = [(each["id"], each["name"], each["status"]) for each in person.messages[-1]["agents"]]
    assert shown == [("ai:a", "a", "reading"), ("ai:Reviewer", "Reviewer", "done")]
    assert (await doc.state())["revision"] == 2  # the link; presence makes none
    for nobody in ({}, {"agentId": "human:Writer"}):
        refused(await doc.post("presence", nobody), 400, "INVALID_AGENT_IDENTITY")


async def test_a_type_that_no_event_has_is_refused(server):
    doc = await server.create("Text")
    for route in ("events/pending", "events/stream"):
        for types in ("comments", "review,comment.add"):
            reply = await doc.request("GET", route, types=types)
            assert refused(reply, 400, "INVALID_REQUEST")["field"] == "types"
    assert ok(await doc.request("GET", "events/pending", types="review,document"))["events"]
