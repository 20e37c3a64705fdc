"""The client against a real server: keys, retries, paging, cursors and typed refusals."""

import httpx
import pytest

from coedit.client import Connection, Document, client_for, connection, document
from coedit.errors import Forbidden, NoAnswer, NotFound, Refused, Unauthorized


@pytest.fixture
async def made(server):
    async with Connection(server.url) as reach:
        yield await Document.create(reach, b"\xef\xbb\xbfone\r\n\r\ntwo\r\n", "a.md", "a.md")


async def test_a_file_comes_back_byte_for_byte(made):
    assert await made.export() == b"\xef\xbb\xbfone\r\n\r\ntwo\r\n"


async def test_each_refusal_has_its_type_and_its_facts(made):
    viewer = Document(made.connection, made.slug, await made.add_link("viewer", None))
    assert await client_for(viewer).marks() == []
    with pytest.raises(Forbidden):
        await client_for(viewer).apply({"type": "comment.add", "text": "?"})
    with pytest.raises(Unauthorized):
        await client_for(Document(made.connection, made.slug, "wrong")).marks()
    with pytest.raises(NotFound):
        await made.download("none.png")
    with pytest.raises(Refused) as refused:
        await client_for(made).apply({"type": "comment.add", "quote": "three", "text": "?"})
    assert (refused.value.code, refused.value.body["opIndex"]) == ("ANCHOR_NOT_FOUND", 0)


async def test_a_write_whose_answer_is_lost_lands_once(server, made, monkeypatch):
    losses = [1]

    async def lose_answer(response):
        if losses and losses.pop():
            raise httpx.ReadError("cut")

    monkeypatch.setattr(connection, "_PAUSE_SECONDS", 0)
    http = httpx.AsyncClient(base_url=server.url, event_hooks={"response": [lose_answer]})
    async with Connection(http) as lossy:
        await client_for(Document(lossy, made.slug, made.token)).apply(
            {"type": "comment.add", "text": "?"}
        )
        assert not losses
        assert len(await client_for(made).marks()) == 1
        losses.append(1)
        with pytest.raises(NoAnswer) as refused:
            await Document(Connection(http, patience=0), made.slug, made.token).track()
    assert refused.value.may_have_landed
    assert made.token not in str(refused.value)


async def test_pages_and_cursors_give_each_item_once(made, monkeypatch):
    monkeypatch.setattr(document, "_PAGE", 1)
    cursor = (await made.poll(None))["cursor"]
    await made.track("1\n\n2\n")
    ids = [change["id"] for change in await made.changes()]
    events = client_for(made).events(cursor, types=["change"])
    assert len(ids) == 2
    for each in ids:
        await client_for(made).apply({"type": "change.keep", "changeId": each})
        assert (await anext(events))["data"]["changeId"] == each
    await events.aclose()
    assert [change["id"] async for change in made.settled_changes()] == ids[::-1]
