"""A suggestion is settled while its author types on. Only the words that nobody saw go on."""

import asyncio

import pytest

from tests.support.documents import ok
from tests.support.server import until

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def marks_of(doc):
    return (await doc.state())["marks"]


async def holding_back(tab, event):
    """Reloads the page. Each frame that tells of the event waits in the list, to be called."""
    held = []

    def hold_the_news(route):
        def relay(frame):
            if event in frame:
                held.append(lambda: route.send(frame))
            else:
                route.send(frame)

        route.connect_to_server().on_message(relay)

    await tab.page.route_web_socket("**/sync", hold_the_news)
    await tab.page.reload()
    return held


async def suggested(tab, doc):
    await tab.saved()
    return [mark["content"] for mark in (await marks_of(doc)).values()]


async def test_the_settled_words_are_not_taken_up_again(server, visit):
    doc = await server.create("The fox.")
    tab = await visit(await doc.link("commenter"))
    await tab.type(" seen", after="fox")
    await tab.saved()
    (first,) = await marks_of(doc)

    await tab.page.clock.install()
    await tab.page.clock.pause_at(await tab.page.evaluate("Date.now() / 1000 + 5"))
    await tab.type(" unseen")
    ok(await doc.op("suggestion.reject", markId=first))

    async def moved_on():
        return await tab.text() != "The fox seen unseen."

    await until(moved_on)
    await tab.page.clock.resume()
    assert await suggested(tab, doc) == [" unseen"]


async def test_an_accept_that_overtakes_the_answer_doubles_nothing(server, visit):
    doc = await server.create("The fox.")
    tab = await visit(await doc.link("commenter"))
    held = asyncio.Queue()
    await tab.page.route("**/ops", lambda route: held.put_nowait(route), times=1)
    await tab.select("fox", "end")
    await tab.page.keyboard.insert_text(" seen")
    route = await held.get()
    answer = await route.fetch()
    (first,) = await marks_of(doc)
    ok(await doc.op("suggestion.accept", markId=first))
    ok(await doc.request("PUT", "title", {"title": "Heard"}))

    async def has_heard():
        return "Heard" in await tab.page.title()

    await until(has_heard)
    await route.fulfill(response=answer)
    await tab.saved()
    await tab.type(" on")
    await tab.shows("The fox seen on.")
    assert await suggested(tab, doc) == [" on"]
    assert await doc.text() == "The fox seen."


@pytest.mark.parametrize("unseen", ["", "very "])
async def test_typing_inside_a_suggestion_goes_on_at_that_place_once_it_is_accepted(
    server, visit, unseen
):
    doc = await server.create("The fox.")
    tab = await visit(await doc.link("commenter"))
    await tab.type(" is red", after="fox")
    await tab.saved()
    (first,) = await marks_of(doc)
    for _ in "red":
        await tab.page.keyboard.press("ArrowLeft")

    await tab.page.clock.install()
    await tab.page.clock.pause_at(await tab.page.evaluate("Date.now() / 1000 + 5"))
    await tab.type(unseen)
    ok(await doc.op("suggestion.accept", markId=first))
    ok(await doc.request("PUT", "title", {"title": "Heard"}))

    async def has_heard():
        return "Heard" in await tab.page.title()

    await until(has_heard)
    await tab.page.clock.resume()
    await tab.type("dark ")
    assert await suggested(tab, doc) == [f"{unseen}dark "]
    await tab.shows(f"The fox is {unseen}dark red.")


async def test_a_key_between_the_accepted_text_and_the_news_of_it_goes_on_after_it(server, visit):
    doc = await server.create("The fox.")
    tab = await visit(await doc.link("commenter"))
    held = await holding_back(tab, b"suggestion.accepted")
    await tab.shows("The fox.")
    await tab.saved()
    await tab.type(" ran", after="fox")
    await tab.saved()
    (first,) = await marks_of(doc)
    await tab.page.clock.install()
    await tab.page.clock.pause_at(await tab.page.evaluate("Date.now() / 1000 + 5"))
    ok(await doc.op("suggestion.accept", markId=first))
    await until(lambda: held)
    await tab.shows("The fox ran ran.")

    await tab.type(" off")
    held[0]()
    await tab.shows("The fox ran off.")
    await tab.page.clock.resume()
    assert await suggested(tab, doc) == [" off"]


@pytest.mark.parametrize("first", ["news", "refusal"])
async def test_a_reject_that_crosses_a_rewording_leaves_only_the_unseen_words(server, visit, first):
    doc = await server.create("The fox.")
    tab = await visit(await doc.link("commenter"))
    news, requests = await holding_back(tab, b"suggestion.rejected"), asyncio.Queue()
    await tab.shows("The fox.")
    await tab.type(" seen", after="fox")
    await tab.saved()
    (mark,) = await marks_of(doc)
    await tab.page.route("**/ops", lambda route: requests.put_nowait(route), times=1)
    await tab.page.keyboard.insert_text(" un")
    rewording = await requests.get()
    ok(await doc.op("suggestion.reject", markId=mark))
    await until(lambda: news)

    if first == "news":
        news[0]()
    else:
        async with tab.page.expect_response("**/ops"):
            await rewording.continue_()
    await tab.type("se")
    if first == "news":
        await rewording.continue_()
    else:
        news[0]()
    await tab.type("en")
    assert await suggested(tab, doc) == [" unseen"]
    await tab.shows("The fox unseen.")
    assert await tab.offered() == []
