"""The agent of docs/python.md, run as it is printed."""

import asyncio
import subprocess
import sys
from contextlib import contextmanager

from tests.support.clients import Client
from tests.support.documents import ok
from tests.support.server import until
from tests.web.api.examples import blocks, read_page

(PROGRAM,) = (code for code, _ in blocks(read_page("docs/python.md"), "python") if "FIXES" in code)
LINE = "😀 We recieve it, and recieve it in seperate parts.\n\n"


@contextmanager
def running(link):
    """Leaving the block is a `kill -9`."""
    with subprocess.Popen([sys.executable, "-c", PROGRAM, link]) as agent:
        try:
            yield
            assert agent.poll() is None
        finally:
            agent.kill()


async def places(doc):
    return [mark["startRel"] for mark in (await doc.state())["marks"].values()]


async def has(doc, count):
    async def enough():
        return len(await places(doc)) >= count

    await until(enough)


def test_it_is_short():
    assert len(PROGRAM.splitlines()) < 25


async def test_it_survives_kills_of_itself_and_of_the_server_and_posts_nothing_twice(
    server_process,
):
    doc = await server_process.create(LINE * 20)
    link = (await doc.link("commenter", kind="agent")).url
    for count in (1, 12):
        with running(link):
            await has(doc, count)
    first, second = list((await doc.state())["marks"])[:2]
    ok(await doc.op("suggestion.reject", markId=first))
    ok(await doc.op("suggestion.accept", markId=second))
    with running(link):
        await has(doc, min(len(await places(doc)) + 1, 58))
        server_process.kill()
        await server_process.http.aclose()
        await asyncio.to_thread(server_process.start)
        async with Client(doc) as typist:  # which moves every place
            await typist.type("It is definately so. ", at=0)
            await typist.saved()
        await has(doc, 59)
    with running(link):
        ok(await doc.op("section.append", section="", content="The end, definately."))
        await has(doc, 60)  # the last that it looks for, so it has passed over all the others
    found = await places(doc)
    assert len(found) == len(set(found)) == 60
    assert len(ok(await doc.get("marks", status="settled"))["marks"]) == 2


async def test_an_old_mark_does_not_hide_a_new_misspelling_in_its_place(server):
    doc = await server.create("We recieve it.\n\nA seperate part.\n\nIt is seperate.")
    with running((await doc.link("commenter", kind="agent")).url):
        await has(doc, 3)
        for mark in (await doc.state())["marks"].values():
            if mark["quote"] == "seperate":
                ok(await doc.op("suggestion.reject", markId=mark["id"]))
        for quote in ("We recieve", "A seperate"):
            ok(await doc.op("text.replace", find=quote, content=quote.split()[0] + " definately"))

        async def suggested():
            marks = (await doc.state())["marks"].values()
            return [mark["quote"] for mark in marks if not mark["outdated"]] == ["definately"] * 2

        await until(suggested)


async def test_a_misspelling_that_comes_back_gets_a_new_suggestion(server):
    doc = await server.create("We recieve it.")
    seen = []

    async def new_suggestion():
        marks = (await doc.state())["marks"].values()
        return [
            mark["id"] for mark in marks if mark["kind"] == "replace" and mark["id"] not in seen
        ]

    async def suggested():
        (mark_id,) = await until(new_suggestion)
        seen.append(mark_id)
        return mark_id

    with running((await doc.link("commenter", kind="agent")).url):
        ok(await doc.op("suggestion.accept", markId=await suggested()))
        ok(await doc.op("text.replace", find="receive", content="recieve"))
        ok(await doc.op("suggestion.accept", markId=await suggested()))
    assert (await doc.state())["markdown"] == "We receive it."


async def test_a_request_that_outlives_it_is_not_posted_again(server, monkeypatch):
    doc = await server.create("We recieve it in seperate parts.")
    link = (await doc.link("commenter", kind="agent")).url
    write, held, release = server.hub.write, [], asyncio.Event()

    async def slow(intent, *rest):
        if intent.action == "suggestion.add":
            held.append(intent)
            await release.wait()
        return await write(intent, *rest)

    monkeypatch.setattr(server.hub, "write", slow)
    with running(link):
        await until(lambda: held)
    ok(await doc.op("comment.add", text="The revision moves on."))
    with running(link):
        await until(lambda: len(held) == 2)
        release.set()
        await until(lambda: len(held) == 3 and server.hub.rooms[doc.slug].visitors)
    marks = (await doc.state())["marks"].values()
    assert [mark["quote"] for mark in marks if mark["kind"] == "replace"] == ["recieve", "seperate"]
