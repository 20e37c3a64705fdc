"""`Client` and `AsyncClient`, as docs/python.md describes them."""

import asyncio
import gc
import inspect
import math
import subprocess
import sys
import threading
from contextlib import nullcontext
from functools import partial

import anyio
import httpx
import pytest

from coedit import AsyncClient, Client, errors
from coedit.client import connection, public, stream
from coedit.http.replies import STATUSES
from tests.support.documents import ok
from tests.support.server import until
from tests.web.api.examples import blocks, read_page

TEXT = "# Plan\n\nThe launch is on Friday.\n\n## Risks\n\nRain, or more rain.\n"


@pytest.fixture
async def doc(server, monkeypatch):
    monkeypatch.setattr(connection, "_PAUSE_SECONDS", 0.01)
    return await server.create(TEXT)


@pytest.fixture
async def client(doc):
    async with AsyncClient((await doc.link(kind="agent")).url, name="bot") as client:
        yield client


def lose_answers(client, every):
    """It gives the list of requests that were answered."""
    answered = []

    async def lose(response):
        answered.append(response.request)
        if len(answered) % every == 1:
            raise httpx.ReadError("cut")

    client._subject.connection._http.event_hooks = {"response": [lose]}
    return answered


async def test_it_comments_suggests_and_edits_once_though_answers_are_lost(doc, client):
    answered = lose_answers(client, 2)
    thread = (await client.comment("launch", "Agreed?"))["markId"]
    await client.reply(thread, "Yes.")
    await client.resolve(thread)
    await client.comment(None, "On the whole.")
    await client.suggest("Friday", "Monday", reason="A holiday.")
    await client.suggest("ain", "", occurrence=1, base=(await client.read())["revision"])
    heading = (await client.blocks("Risks"))[0]
    await client.edit("Risks", "Dangers", ref=heading["stableRef"])
    assert len(answered) == 18 and await client.apply() == []

    assert await doc.text() == TEXT.replace("Risks", "Dangers")
    whole, monday, rain = await client.marks()
    assert (whole["text"], whole["by"], whole["authorKind"]) == ("On the whole.", "ai:bot", "agent")
    assert (monday["content"], monday["text"]) == ("Monday", "A holiday.")
    assert (rain["kind"], rain["startRel"]) == ("delete", f"char:{TEXT.rindex('ain') + 2}")
    (settled,) = await client.marks(settled=True)
    assert [reply["text"] for reply in settled["replies"]] == ["Yes."]


async def test_a_key_holds_from_one_client_to_the_next(doc):
    async with AsyncClient(doc.url) as first, AsyncClient(doc.url) as second:
        made = await first.comment("launch", "?", key="über\nall")
        assert await second.comment("launch", "?", key="über\nall") == made
        with pytest.raises(errors.IdempotencyKeyReused):
            await second.comment("launch", "!", key="über\nall")
        with pytest.raises(TypeError, match="`keys` is not one of"):
            await second.comment("launch", "?", keys="über\nall")
        await second.comment("launch", "?")
        assert len(await first.marks()) == 2


async def test_listings_are_paged_and_an_edit_between_pages_skips_nothing(doc, client, monkeypatch):
    monkeypatch.setattr(public, "_PAGE", 1)
    monkeypatch.setattr(public, "_BLOCKS", 3)
    for word in ("launch", "Friday"):
        await client.resolve((await client.comment(word, "?"))["markId"])
    assert [mark["quote"] for mark in await client.marks(settled=True)] == ["Friday", "launch"]
    edits = [TEXT.removeprefix("# Plan\n\n") + "\nEnd.\n"]

    async def edit(response):
        if edits:
            ok(await doc.op("document.set", content=edits.pop()))

    client._subject.connection._http.event_hooks = {"response": [edit]}
    listed = [block["markdown"].strip() for block in await client.blocks()]
    assert listed == ["The launch is on Friday.", "## Risks", "Rain, or more rain.", "End."]


async def test_refusals_have_their_types_and_facts(doc, client):
    with pytest.raises(errors.AnchorAmbiguous) as refused:
        await client.comment("ain", "?")
    assert [each["line"] for each in refused.value.candidates] == [7, 7]
    base = (await client.read())["revision"]
    await client.edit("Friday", "Monday")
    with pytest.raises(errors.StaleBase):
        await client.edit("ain", "un", occurrence=0, base=base)
    ok(await doc.request("PUT", "policy", {"rules": [{"id": "no", "section": "Risks"}]}))
    with pytest.raises(errors.PolicyDenied) as refused:
        await client.edit("more", "less")
    assert (refused.value.body["rule"], refused.value.may_have_landed) == ("no", False)
    with pytest.raises(errors.InvalidRequest):
        await client.apply({"type": "block.replace", "ref": "nonsense", "blocks": []})
    ok(await doc.post("delete"))
    with pytest.raises(errors.Gone):
        await client.read()


def test_every_code_has_a_class_that_is_named_after_it_and_is_in_the_docs():
    page = read_page("docs/python.md")
    for code in STATUSES:
        name = code.title().replace("_", "")
        kind = type(errors.refusal({"code": code, "error": ""}))
        assert kind.__name__ == name, f"Add {name} to web/coedit/errors.py."
        assert f"`{name}`" in page
    assert type(errors.refusal({"code": "LATER", "error": ""}, 403)) is errors.Forbidden


@pytest.mark.parametrize(
    "link",
    [
        "",
        "127.0.0.1/d/abc?token=secret",
        "ftp://127.0.0.1/d/abc?token=secret",
        "http://127.0.0.1:port/d/abc?token=secret",
        "http://127.0.0.1/?token=secret",
        "http://127.0.0.1/d/abc",
        "http://127.0.0.1/d/abc?token=secret%0A",
    ],
)
def test_a_malformed_link_is_refused_without_being_quoted(link):
    with pytest.raises(ValueError, match=r"link|token") as refused:
        Client(link)
    assert "secret" not in str(refused.value)


async def test_a_link_may_have_a_path_before_it_and_a_token_beside_it(start_server):
    server = await start_server(public_url="https://example.org/docs")
    doc = await server.create("text")
    async with AsyncClient(f"{server.url}/docs/d/{doc.slug}#top", token=doc.token) as client:
        assert (await client.read())["markdown"] == "text"


async def test_the_address_of_a_pass_is_a_link(doc):
    made = ok(await doc.post("passes", {"user": "7", "name": "Guest", "role": "viewer"}))
    for token in (None, made["token"]):
        async with AsyncClient(made["embedUrl"], token=token) as client:
            assert (await client.read())["markdown"] == TEXT


async def test_events_come_once_across_a_restart_and_can_leave_out_ones_own(server, doc, client):
    events = client.events((await client.read())["eventCursor"], types=["comment"], others=True)
    await client.comment(None, "mine")
    ok(await doc.op("comment.add", text="one"))
    assert (await anext(events))["data"]["text"] == "one"
    following = asyncio.ensure_future(anext(events))
    await until(lambda: server.hub.rooms[doc.slug].visitors)
    await server.restart()
    ok(await doc.op("edit.apply", kind="delete", quote="launch"))
    ok(await doc.op("comment.add", text="two"))
    assert (await following)["data"]["text"] == "two"
    await events.aclose()


async def test_a_server_that_stays_away_is_named(server, doc):
    await server.stop()
    async with AsyncClient(doc.url, patience=0) as client:
        with pytest.raises(errors.NoAnswer, match="Check the link") as refused:
            await client.comment(None, "?")
    assert not refused.value.may_have_landed and doc.token not in str(refused.value)
    await server.start()


async def test_a_stream_has_each_token_once_through_lost_answers_and_a_restart(server, doc, client):
    answered, tokens = lose_answers(client, 3), [f"{n}😀 " for n in range(600)]
    async with client.stream(section="Risks") as written:
        for number, token in enumerate(tokens):
            await written.write(token)
            if number % 100 == 0:
                await written.flush()
                assert token in await doc.text()
            if number == 350:
                await server.restart()
    assert "".join(tokens) in await doc.text() and written.sent == len("".join(tokens))
    assert len(answered) < len(tokens) / 2
    (event,) = await client.wait(0, types="agent.edit")
    assert (event["data"]["ended"], event["actor"]) == ("closed", "ai:bot")
    with pytest.raises(RuntimeError, match="not open"):
        await written.write("late")


async def test_a_stream_that_is_stopped_says_so_and_one_that_fails_keeps_its_text(doc, client):
    with pytest.raises(errors.StreamClosed) as refused:
        async with client.stream(quote="Friday", suggest=True) as written:
            await written.write(" night")
            await written.flush()
            ok(await doc.op("suggestion.reject", markId=written.mark_id))
            await written.write(" and day")
    assert (refused.value.body["cause"], written.sent) == ("stopped", 6)
    with pytest.raises(ZeroDivisionError):
        async with client.stream(quote="Friday", before=True) as written:
            await written.write("Good ")
            await written.write(1 / 0)
    assert "on Good Friday." in await doc.text()
    assert (await client.wait(0, types="agent.edit"))[0]["data"]["ended"] == "closed"


async def test_a_stop_after_the_last_write_is_raised_on_leaving(doc, client):
    with pytest.raises(errors.StreamClosed) as refused:
        async with client.stream(suggest=True) as written:
            await written.write("Done.")
            await written.flush()
            ok(await doc.op("suggestion.reject", markId=written.mark_id))
    assert (refused.value.body["cause"], refused.value.body["offset"]) == ("stopped", 5)


@pytest.mark.parametrize("is_away", [False, True])
async def test_a_cancelled_stream_is_closed_if_the_server_is_there(
    server, doc, monkeypatch, is_away
):
    monkeypatch.setattr(stream, "_PARTING_SECONDS", 0.05 if is_away else 60, raising=False)
    async with AsyncClient(doc.url, patience=math.inf) as client:
        with pytest.raises(TimeoutError):
            async with asyncio.timeout(None) as limit, client.stream() as written:
                if is_away:
                    await server.stop()
                await written.write("So far")
                limit.reschedule(0)
                await asyncio.Future()
    if is_away:
        await server.start()
    assert await endings(doc) == ([] if is_away else ["closed"])
    assert ("So far" in await doc.text()) is not is_away


async def endings(doc):
    events = ok(await doc.get("events/pending", types="agent.edit"))["events"]
    return [event["data"]["ended"] for event in events]


async def test_a_stream_is_closed_when_starlette_cancels_its_response(doc, client, monkeypatch):
    """anyio cancels each later wait too."""
    monkeypatch.setattr(stream, "_PARTING_SECONDS", 60)
    for count, is_leaving in enumerate([False, True], 1):
        with anyio.CancelScope() as response:
            async with client.stream() as written:
                await written.write("So ")
                await written.write("far")
                response.cancel()
                if not is_leaving:
                    await asyncio.Future()
        assert response.cancelled_caught
        assert await endings(doc) == ["closed"] * count
        assert (await doc.text()).count("So far") == count


async def test_a_dropped_generator_closes_its_stream(doc, monkeypatch):
    """The garbage collector leaves its block, on whichever thread it happens to run."""
    monkeypatch.setattr(stream, "_PARTING_SECONDS", 60)
    monkeypatch.setattr(sys, "unraisablehook", (ignored := []).append)

    async def have_closed(count):
        return await endings(doc) == ["closed"] * count

    def answer(how):
        client = Client(doc.url)
        with nullcontext(client) if "shared" in how else client, client.stream() as written:
            written.write("So ")
            written.write("far")
            yield client

    def drop(how):
        held = [answer(how)]
        client = next(held[0])
        thread, kept = client._loop._thread, None
        if how == "collected":
            held.append(held)
            del held, client
            gc.collect()
        else:
            kept = client
            client._loop._loop.call_soon_threadsafe(held.clear)
        return thread, kept

    for count, how in enumerate(["own thread", "own thread, shared", "collected"], 1):
        thread, kept = await asyncio.to_thread(drop, how)
        await until(partial(have_closed, count))
        assert (await doc.text()).count("So far") == count
        if "shared" in how:
            await asyncio.to_thread(kept.read)
            await asyncio.to_thread(kept.close)
        await until(lambda thread=thread: not thread.is_alive())
    assert not ignored


async def test_a_stream_joins_the_halves_of_a_character(doc, client):
    async with client.stream() as written:
        for token in ("a\ud83d", "\ude00", "b\ud83d\ude00", "c\ud83d", "", "\ude00"):
            await written.write(token)
            await written.flush()
    assert written.sent == 6 and await doc.text() == TEXT + "\na😀b😀c😀\n"
    with pytest.raises(errors.InvalidRequest, match="half of a character"):
        async with client.stream(quote="Friday") as written:
            await written.write(" next\ud83d")
    assert "Friday next." in await doc.text()


async def test_a_silent_stream_is_kept_open(client, monkeypatch):
    monkeypatch.setattr(stream, "_KEEP_OPEN_SECONDS", 0.01)
    answered = lose_answers(client, 1)
    async with client.stream() as written:
        await until(lambda: sum(b"stream.append" in each.content for each in answered) > 2)
        await written.write("At last.")
    assert "At last." in (await client.read())["markdown"]


async def test_a_space_is_listed_searched_and_followed(server, client):
    made = ok(await server.http.post("/spaces", json={}))
    path = f"/spaces/{made['spaceId']}/documents?token={made['ownerSecret']}"
    ok(await server.http.post(path, json={"path": "notes/a.md", "markdown": "A rare word."}))

    def use():
        with Client(made["tokenUrl"]) as space:
            assert [entry["path"] for entry in space.tree()] == ["notes/a.md"]
            with space.document(space.search("rare")[0]["path"]) as doc:
                doc.comment("rare", "?")
            assert next(space.events(0, types=["comment"]))["path"] == "notes/a.md"
            for wrong in ("notes", "b.md", ""):
                with pytest.raises(errors.NotFound):
                    space.document(wrong)
            with pytest.raises(ValueError, match="of a space"):
                space.read()
        with pytest.raises(RuntimeError, match="closed"):
            doc.read()

    await asyncio.to_thread(use)
    with pytest.raises(ValueError, match="of one document"):
        await client.search("launch")


async def test_a_blocking_client_leaves_no_thread_whether_closed_or_dropped(server, doc):
    def threads():
        return [each for each in threading.enumerate() if each.name == "coedit-client"]

    closed, dropped = Client(doc.url), Client(doc.url)
    waiting = asyncio.create_task(asyncio.to_thread(closed.wait))
    await until(lambda: doc.slug in server.hub.rooms and server.hub.rooms[doc.slug].visitors)
    assert len(threads()) == 2
    closed.close()
    with pytest.raises(RuntimeError, match="closed"):
        await waiting
    del dropped
    gc.collect()
    await until(lambda: not threads())


def test_both_clients_take_the_same_arguments():
    def surface(kind):
        names = (name for name in vars(kind) if name[0] != "_" or name == "__init__")
        return {name: inspect.signature(getattr(kind, name)).parameters for name in names}

    assert surface(Client) == surface(AsyncClient)


def test_importing_the_client_loads_none_of_the_server():
    code = (
        "import sys, coedit; assert 'httpx' not in sys.modules; from coedit import Client;"
        "print(*{'pydantic', 'starlette', 'coedit_collab', 'coedit_engine'} & sys.modules.keys())"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).split() == []


async def test_the_first_program_of_the_docs_runs_as_it_is_printed(server):
    doc = await server.create("The launch is on Friday.\n")
    program = blocks(read_page("docs/python.md"), "python")[0][0]
    command = [sys.executable, "-c", program, doc.url]
    printed = await asyncio.to_thread(subprocess.check_output, command, text=True)
    state = await doc.state()
    assert printed.strip() == "The launch is on Friday."
    assert state["markdown"].strip() == "The launch is on Friday.\n\nWe will announce it."
    assert [len(mark["replies"]) for mark in state["marks"].values()] == [1, 0]
