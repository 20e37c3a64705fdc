import random

import pytest
from playwright.async_api import expect

from tests.support.browser import PHONE
from tests.support.documents import ok
from tests.support.server import until

pytestmark = pytest.mark.asyncio(loop_scope="session")

TEXT = "The quick brown fox jumps.\n\nThe lazy dog sleeps.\n"


async def suggestions(tab, doc):
    """What the server holds once the tab has sent everything, in the order it was made."""
    await tab.saved()
    marks = (await doc.state())["marks"].values()
    return [(mark["kind"], mark["source"], mark.get("content", "")) for mark in marks]


async def suggest(doc, quote, content):
    return ok(await doc.op("suggestion.add", kind="replace", quote=quote, content=content))[
        "markId"
    ]


async def test_a_commenter_can_only_suggest_and_an_editor_settles_it(server, visit):
    doc = await server.create(TEXT)
    writer, reviewer = await visit(doc), await visit(await doc.link("commenter"), "Reviewer")
    await expect(reviewer.page.get_by_label("Mode", exact=True)).to_have_text("Suggesting")

    await reviewer.select("quick")
    await reviewer.type("slwo")
    await reviewer.press("Backspace", "ArrowLeft")
    await reviewer.type("o")
    await reviewer.type(" high", after="jumps")
    await reviewer.select("lazy ", "end")
    await reviewer.press(*["Backspace"] * 5)
    assert await suggestions(reviewer, doc) == [
        ("replace", "quick", "slow"),
        ("insert", "", " high"),
        ("delete", "lazy ", ""),
    ]
    assert await doc.text() == TEXT
    await expect(reviewer.button("Accept")).to_have_count(0)

    await expect(writer.content.locator("del")).to_have_text(["quick", "lazy "])
    await expect(writer.content.locator("ins")).to_have_text(["slow", " high"])
    await writer.button("Accept", writer.card("Replace quick with slow")).click()
    await writer.button("Reject", writer.card("Add high")).click()
    await writer.button("Accept", writer.card("Delete lazy")).click()
    await reviewer.shows("The slow brown fox jumps.\n\nThe dog sleeps.\n")
    await expect(reviewer.cards).to_have_count(0)


async def test_ones_own_suggestion_is_continued_undone_and_withdrawn_by_typing(server, visit):
    doc = await server.create(TEXT)
    tab = await visit(await doc.link("commenter"))
    await tab.type("es", after="fox")
    await tab.select("dog", "end")
    assert await suggestions(tab, doc) == [("insert", "", "es")]

    words = tab.content.locator("ins")
    await words.click(position={"x": (await words.bounding_box())["width"] - 1, "y": 5})
    await tab.press("Backspace")
    await tab.type("n")
    assert await suggestions(tab, doc) == [("insert", "", "en")]

    await tab.press("Backspace", "Backspace")
    assert await suggestions(tab, doc) == []
    await tab.press("Control+z")
    assert await suggestions(tab, doc) in ([("insert", "", "en")], [("insert", "", "e")])
    await tab.press(*["Control+z"] * 6)
    assert await suggestions(tab, doc) == []
    await tab.shows(TEXT)


async def test_accepting_a_suggestion_while_it_is_typed_loses_and_doubles_nothing(server, visit):
    doc = await server.create(TEXT)
    tab = await visit(await doc.link("commenter"))
    await tab.select("fox")
    await tab.type("cat")
    await tab.saved()
    (first,) = (await doc.state())["marks"]

    await tab.page.clock.install()
    await tab.page.clock.pause_at(await tab.page.evaluate("Date.now() / 1000 + 1"))
    await tab.type(" that")
    ok(await doc.op("suggestion.accept", markId=first))
    await tab.shows(TEXT.replace("fox", "cat that"))
    await tab.page.clock.resume()
    await tab.type(" often")
    assert await suggestions(tab, doc) == [("insert", "", " that often")]

    (second,) = (await doc.state())["marks"]
    ok(await doc.op("suggestion.accept", markId=second))
    await tab.shows(TEXT.replace("fox", "cat that often"))
    assert await doc.text() == await tab.text()


async def test_suggesting_and_then_accepting_gives_what_editing_would_have(server, visit):
    """The same seeded keys go to two documents, while an agent writes around them."""
    words = [f"w{n:02}é😀abcdefgh" for n in range(8)]
    text = "Top.\n\n" + " and so on, ".join(words) + " and so on.\n"
    docs = [await server.create(text) for _ in range(2)]
    tabs = [await visit(doc) for doc in docs]
    await tabs[1].switch_to("Suggesting")
    chance = random.Random(4)
    for n, word in enumerate(words):
        side = chance.choice(["start", "end", None])
        keys = chance.choices(["x", "y", "Space", "Backspace", "Backspace", "Delete"], k=6)
        for doc, tab in zip(docs, tabs, strict=True):
            await tab.select(word[3:7] if n == 0 else word, side)
            await tab.press(*keys[:3])
            ok(await doc.op("edit.apply", kind="insert", quote="Top.", content=f" ({n})"))
            await expect(tab.content).to_contain_text(f"({n})")
            await tab.press(*keys[3:])
    await tabs[0].saved()
    made = await suggestions(tabs[1], docs[1])
    assert (await docs[1].text()).endswith(text.removeprefix("Top."))
    await tabs[1].choose("Review", f"Accept all ({len(made)})")
    await tabs[1].button("Accept", tabs[1].dialog).click()
    await tabs[1].shows(await docs[0].text())


async def test_a_suggested_command_leaves_the_caret_where_editing_would(server, visit):
    doc = await server.create("- a\n- b\n\nOne.\n\n- c\n\nTwo.\n\n- d\n\nThree.\n")
    tab = await visit(await doc.link("commenter"))
    for place, keys in [
        ("- b", "Tab x"),
        ("One", "Control+Alt+2 x"),
        ("- c", "Enter n Tab x Shift+Tab y"),
        ("- d", "Enter Tab n Enter Enter Enter x"),
        ("Two.", "Enter Enter n Control+Shift+8 x"),
    ]:
        await tab.select(place, "end")
        await tab.press(*keys.split())
    await tab.select("Three")
    await tab.saved()
    for mark in (await doc.state())["marks"]:
        ok(await doc.op("suggestion.accept", markId=mark))
    await tab.shows(
        "- a\n  - bx\n\n## Onex.\n\n- c\n- nxy\n\nTwo.\n\n- nx\n\n- d\n  - n\n\nx\n\nThree.\n"
    )


async def test_a_thread_between_two_people_and_an_agent(server, visit):
    doc = await server.create(TEXT)
    agent = await doc.link("commenter", kind="agent", name="reviewer")
    writer = await visit(doc, "Writer")
    editor = await visit(await doc.link(name="Editor"), viewport=PHONE)

    await writer.select("brown fox")
    await writer.button("Comment on the selection").click()
    await writer.type("Which fox?\n")
    await writer.saved()
    (mark,) = (await doc.state())["marks"].values()
    assert (mark["by"], mark["quote"], mark["text"]) == ("Writer", "brown fox", "Which fox?")

    await expect(editor.cards).to_be_hidden()
    await editor.content.locator("mark").click()
    await editor.page.get_by_role("textbox", name="Reply").click()
    await editor.type("The ")
    ok(await agent.op("comment.reply", markId=mark["id"], text="A red one."))
    await expect(editor.cards).to_contain_text("A red one.")
    await editor.type("other one.\n")
    await expect(writer.cards.locator(".name-tag")).to_have_text(
        ["Writer", "reviewerAgent", "Editor"]
    )
    await expect(writer.cards).to_contain_text("The other one.")

    await editor.button("Resolve").click()
    await expect(writer.cards).to_have_count(0)
    await writer.choose("Review", "Show resolved comments")
    await writer.button("Reopen").click()
    await expect(editor.content.locator("mark")).to_have_text("brown fox")
    assert await doc.text() == TEXT


async def test_a_review_by_keyboard_alone_ends_in_the_event_agents_wait_on(server, visit):
    doc = await server.create(TEXT)
    for quote, content in [("quick", "slow"), ("fox", "cat"), ("dog", "owl")]:
        await suggest(doc, quote, content)
    tab = await visit(doc, "Writer")
    await expect(tab.cards).to_have_count(3)
    await tab.content.focus()

    await tab.press("Control+Alt+j", "Control+Alt+j", "Control+Alt+k")
    await expect(tab.page.locator(".card.is-active")).to_contain_text("quick")
    await tab.press("Control+Alt+Enter", "Control+Alt+Backspace", "Control+Alt+r")
    await tab.type("Why?\n")
    await tab.shows(TEXT.replace("quick", "slow"))

    await tab.button("Review").focus()
    await tab.press("Enter", "ArrowDown", "Enter")
    await tab.type("Over to you\n")
    await expect(tab.page.locator(".toast")).to_have_text("Review finished.")
    await tab.choose("Review", "Ask for review")
    await tab.press("Enter")
    await expect(tab.page.locator(".toast")).to_have_text("Review requested.")
    events = ok(await doc.get("events/pending"))["events"][-3:]
    assert [
        (event["type"], event["actor"], event["data"].get("text") or "") for event in events
    ] == [
        ("comment.replied", "Writer", "Why?"),
        ("review.finished", "Writer", "Over to you"),
        ("review.requested", "Writer", ""),
    ]


async def test_marks_say_when_they_are_outdated_or_orphaned_and_settle_in_bulk(server, visit):
    doc = await server.create(TEXT)
    first, second = [await doc.link(kind="agent", name=name) for name in ("style", "facts")]
    await suggest(first, "quick", "slow")
    await suggest(first, "brown", "red")
    await suggest(second, "dog", "owl")
    ok(await second.op("comment.add", quote="sleeps", text="Sure?"))
    tab = await visit(doc)

    await tab.type("u", after="bro")
    await expect(tab.card("red")).to_contain_text("Outdated")
    await expect(tab.button("Accept", tab.card("red"))).to_have_count(0)
    await tab.press("Backspace")
    await expect(tab.button("Accept", tab.card("red"))).to_be_visible()
    await tab.type("u")
    await tab.select("sleeps")
    await tab.press("Delete")
    await expect(tab.card("Sure?")).to_contain_text("Orphaned")

    await tab.choose("Review", "Accept all by style, agent (2)")
    await tab.button("Accept", tab.dialog).click()
    await tab.shows("The slow brouwn fox jumps.\n\nThe lazy dog .\n")
    await expect(tab.cards).to_have_count(3)
    await tab.choose("Review", "Reject all (2)")
    await tab.button("Reject", tab.dialog).click()
    await expect(tab.cards).to_have_count(1)
    await until(lambda: doc.reads("The slow brouwn fox jumps.\n\nThe lazy dog .\n"))


async def test_a_card_opens_at_the_first_click_after_typing_a_suggestion(server, visit):
    doc = await server.create(TEXT)
    mark = ok(await doc.op("comment.add", quote="lazy dog", text="Which dog?"))["markId"]
    tab = await visit(await doc.link("commenter"))
    await tab.type(" high", after="jumps")
    await tab.content.locator("mark").click()
    await tab.press("Control+Alt+r")
    await tab.type("The old one.\n")
    assert await suggestions(tab, doc) == [("comment", "lazy dog", ""), ("insert", "", " high")]
    replies = (await doc.state())["marks"][mark]["replies"]
    assert [reply["text"] for reply in replies] == ["The old one."]
