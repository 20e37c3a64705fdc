"""What a person did, when it crosses with what someone else did or with its own echo."""

import asyncio
import re
from functools import partial

import pytest
from playwright.async_api import expect

from tests.support.documents import ok
from tests.support.server import until

pytestmark = pytest.mark.asyncio(loop_scope="session")

TEXT = "We meet on Friday at noon in the big hall."


async def go_offline(tab):
    await tab.page.context.set_offline(True)
    await expect(tab.status).to_have_text("Offline")


async def only_mark(doc):
    (mark,) = (await doc.state())["marks"].values()
    return mark


async def hold_answers(tab):
    """Ops land, but their answers wait for the event that this returns."""
    release = asyncio.Event()

    async def hold(route):
        response = await route.fetch()
        await release.wait()
        await route.fulfill(response=response)

    await tab.page.route("**/ops", hold)
    return release


async def test_striking_on_from_a_suggestion_that_was_accepted_is_offered(server, visit):
    doc = await server.create(TEXT)
    tab = await visit(await doc.link("commenter"))
    await tab.select("hall", "end")
    await tab.press(*["Backspace"] * 4)
    await expect(tab.card("hall")).to_be_visible()
    await tab.saved()
    await go_offline(tab)
    await tab.press(*["Backspace"] * 4)
    ok(await doc.op("suggestion.accept", markId=(await only_mark(doc))["id"]))
    await tab.page.context.set_offline(False)

    await expect(tab.banners).to_contain_text("Your suggestion to delete “big hall” was not saved.")
    await expect(tab.banners).to_contain_text("was settled before this arrived")
    await tab.offers("big hall")


async def test_a_comment_on_words_deleted_since_is_logged_with_that_cause(server, visit):
    doc = await server.create(TEXT)
    tab = await visit(doc)
    await go_offline(tab)
    await tab.select("Friday")
    await tab.press("Control+Alt+m")
    await expect(tab.page.get_by_role("textbox", name="Comment", exact=True)).to_be_focused()
    await tab.type("Why?\n")
    ok(await doc.op("document.set", content=TEXT.replace("Friday ", "")))
    await tab.page.context.set_offline(False)

    await tab.offers("Why?")
    assert [line.get("cause") for line in server.logs("mutation refused")] == ["empty-range"]


async def test_a_reworded_suggestion_strikes_no_words_that_its_author_never_saw(server, visit):
    doc = await server.create(TEXT)
    tab, other = await visit(await doc.link("commenter")), await visit(doc)
    await tab.select("Friday at noon")
    await tab.type("Monday")
    await expect(other.card("Monday")).to_be_visible()
    await tab.saved()
    await go_offline(tab)
    await tab.type(" morning")
    await other.type(" (no sooner)", after="Friday")
    await until(lambda: doc.reads(TEXT.replace("Friday", "Friday (no sooner)")))
    await tab.page.context.set_offline(False)

    await tab.offers("Monday morning")
    await expect(tab.banners).to_contain_text("It was on “Friday at noon”.")
    await expect(other.card("Monday")).to_contain_text("Outdated")


async def test_a_rewording_replaces_no_wording_that_its_author_never_saw(server, visit):
    doc = await server.create(TEXT)
    link = await doc.link("commenter")
    tab = await visit(link)

    async def suggests(words):
        return [mark["content"] for mark in (await doc.state())["marks"].values()] == [words]

    # The control: each follows an own wording whose answer is still on its way.
    for on_its_way, typed_on, whole in (("A", "B", "AB"), ("C", "D", "ABCD")):
        release = await hold_answers(tab)
        await tab.type(on_its_way, after="noon" if on_its_way == "A" else None)
        await until(partial(suggests, whole[:-1]))
        await tab.type(typed_on)
        release.set()
        await until(partial(suggests, whole))
        await tab.saved()
    mark = (await only_mark(doc))["id"]

    await go_offline(tab)
    await tab.type(" here")
    ok(await link.op("suggestion.modify", markId=mark, content="ABCD elsewhere"))
    await tab.page.context.set_offline(False)
    await tab.offers("ABCD here")
    await expect(tab.banners).to_contain_text("reworded somewhere else")
    await expect(tab.card("ABCD elsewhere")).to_be_visible()
    assert await suggests("ABCD elsewhere")

    await tab.type("!", after="elsewhere")
    await until(partial(suggests, "ABCD elsewhere!"))
    await tab.page.unroute_all(behavior="wait")


async def test_marks_on_words_typed_offline_go_with_their_passage(server, visit):
    rest = "".join(f"Paragraph {n} stays just where it has always been.\n\n" for n in range(4))
    doc = await server.create(f"{TEXT}\n\n{rest}")
    tab = await visit(doc)
    await go_offline(tab)
    await tab.type(" or maybe one", after="noon")
    await tab.select("at noon or")
    await tab.press("Control+Alt+m")
    await expect(tab.page.locator("textarea:focus")).to_be_visible()
    await tab.type("Which?\n")
    await tab.switch_to("Suggesting")
    await tab.select("maybe")
    await tab.type("at")
    await tab.type(" sharp", after="one")
    ok(await doc.op("rewrite.apply", content=f"{rest}{TEXT}\n\n", force=True))
    await tab.page.context.set_offline(False)

    await expect(tab.status).to_have_text(re.compile("^(Saved|Not saved)$"))
    assert await tab.offered() == []
    await tab.saved()
    marks = (await doc.state())["marks"].values()
    assert [mark["quote"] for mark in marks if mark["kind"] == "comment"] == ["at noon or"]
    for mark in marks:
        if mark["kind"] != "comment":
            ok(await doc.op("suggestion.accept", markId=mark["id"]))
    assert await doc.text() == rest + TEXT.replace("noon", "noon or at one sharp") + "\n\n"


async def test_a_closed_tabs_comment_goes_along_with_its_typed_words(server, visit):
    rest = "".join(f"Paragraph {n} stays just where it has always been.\n\n" for n in range(4))
    doc = await server.create(f"{TEXT}\n\n{rest}")
    other = await visit(doc)
    tab = await (await other.beside(other.page.url)).saved()
    await go_offline(tab)
    await tab.type(" or one", after="noon")
    await tab.select("or one")
    await tab.press("Control+Alt+m")
    await expect(tab.page.locator("textarea:focus")).to_be_visible()
    await tab.type("Which?\n")
    await expect(tab.card("Which?")).to_be_visible()
    await tab.page.close()
    typed = TEXT.replace("noon", "noon or one")
    await other.shows(f"{typed}\n\n{rest}")
    ok(await doc.op("rewrite.apply", content=f"{rest}{TEXT}\n\n", force=True))
    await other.page.context.set_offline(False)

    async def settled():
        return await other.status.text_content() == "Saved" or await other.offered()

    await until(settled)
    assert await other.offered() == []
    assert (await only_mark(doc))["quote"] == "or one"
    assert await doc.text() == f"{rest}{typed}\n\n"


async def test_a_comment_begun_on_an_unsent_suggestion_is_its_reply_after_a_reload(server, visit):
    doc = await server.create(TEXT)
    tab = await visit(await doc.link("commenter"))
    await go_offline(tab)
    await tab.type(" sharp", after="noon")
    await tab.press("Control+Alt+m")
    await expect(tab.page.locator("textarea:focus")).to_be_visible()
    await tab.type("We were late.")
    await tab.page.context.set_offline(False)
    await tab.saved()
    await tab.page.reload()
    await tab.saved()
    await tab.page.locator(".is-composing textarea").press("Enter")
    await expect(tab.card("We were late.")).to_be_visible()
    await expect(tab.page.locator(".card-unsent")).to_have_count(0)
    assert [reply["text"] for reply in (await only_mark(doc))["replies"]] == ["We were late."]


@pytest.mark.parametrize("change", ["pause", "replace", "reject", "accept"])
async def test_a_withdrawal_is_done_or_told(server, visit, change):
    doc = await server.create(TEXT)
    tab = await visit(await doc.link("commenter"))
    await tab.type(" oops", after="Friday")
    await expect(tab.card("oops")).to_be_visible()
    await tab.saved()
    mark = await only_mark(doc)
    await go_offline(tab)
    await tab.button("Withdraw").click()
    if change in ("reject", "accept"):
        ok(await doc.op(f"suggestion.{change}", markId=mark["id"]))
    else:
        ok(await doc.post(change, {"markdown": TEXT} if change == "replace" else None))
    await tab.page.context.set_offline(False)

    if change == "pause":
        await expect(tab.banners).to_contain_text("One of your suggestions was not withdrawn.")
        await expect(tab.status).to_have_text("Not saved")
        await expect(tab.banners).to_contain_text("Sharing was paused before it arrived.")
        await tab.offers()
    elif change == "accept":
        await expect(tab.banners).to_contain_text("One of your suggestions was not withdrawn.")
        await expect(tab.banners).to_contain_text("It had been accepted by then.")
        await tab.shows(TEXT.replace("Friday", "Friday oops"))
    else:
        await tab.saved()
        assert (await doc.state())["marks"] == {}


async def test_a_refused_reply_is_not_shown_as_on_its_way(server, visit):
    doc = await server.create(TEXT)
    ok(await doc.op("suggestion.add", kind="replace", quote="Friday", content="Monday"))
    tab = await visit(doc)
    await tab.card("Monday").click()
    await go_offline(tab)
    await tab.page.get_by_label("Reply", exact=True).fill("Too late")
    await tab.press("Enter")
    await expect(tab.cards).to_contain_text("Not sent yet")
    mark = (await only_mark(doc))["id"]
    ok(await doc.op("suggestion.accept", markId=mark))
    ok(await doc.op("comment.delete", markId=mark))
    await tab.page.context.set_offline(False)

    await expect(tab.cards).to_contain_text("has been settled")
    await expect(tab.banners).to_contain_text("The thread had ended or been deleted by then.")
    await expect(tab.banners).to_contain_text("Too late")
    await expect(tab.cards).not_to_contain_text("Not sent yet")


async def test_a_reply_shows_once_while_its_answer_is_late(server, visit):
    doc = await server.create(TEXT)
    ok(await doc.op("comment.add", quote="Friday", text="Sure?"))
    thread = (await only_mark(doc))["id"]
    ok(await doc.op("comment.reply", markId=thread, by="Ann", text="Yes"))
    tab = await visit(doc, "Ann")
    release = await hold_answers(tab)
    await tab.card("Sure?").click()
    await tab.page.get_by_label("Reply", exact=True).fill("Yes")
    await tab.press("Enter")

    async def landed():
        return len((await only_mark(doc))["replies"]) == 2

    await until(landed)
    ok(await doc.op("comment.reply", markId=thread, by="Bob", text="Good"))
    await expect(tab.cards).to_contain_text("Good")
    replies = tab.page.locator(".card-reply .card-text")
    shown = await replies.all_text_contents()
    release.set()
    await tab.saved()
    assert shown == await replies.all_text_contents() == ["Yes", "Yes", "Good"]


async def test_a_comment_shows_once_while_someone_with_the_same_link_comments(server, visit):
    doc = await server.create(TEXT)
    tab = await visit(doc, "Ann")
    release = await hold_answers(tab)
    await tab.select("Friday")
    await tab.press("Control+Alt+m")
    await tab.type("Mine\n")

    async def landed():
        return (await doc.state())["marks"]

    await until(landed)
    ok(await doc.op("comment.add", by="Bob", quote="noon", text="His"))
    await expect(tab.card("His")).to_be_visible()
    shown = await tab.card("Mine").count()
    release.set()
    await tab.saved()
    assert shown == 1


@pytest.mark.parametrize("reload", [False, True])
async def test_a_comment_begun_on_words_that_were_refused_can_be_posted(server, visit, reload):
    doc = await server.create(TEXT)
    link = await doc.link()
    tab = await visit(link)
    await go_offline(tab)
    await tab.type(" perhaps", after="Friday")
    await tab.select("perhaps")
    await tab.press("Control+Alt+m")
    await tab.type("A thought")
    ok(await doc.request("PATCH", f"access-links/{link.link_id}", {"role": "commenter"}))
    await tab.page.context.set_offline(False)
    await tab.shows(TEXT)
    if reload:
        await tab.page.reload()

    await expect(tab.cards).to_contain_text("On the whole document")
    await tab.button("Comment", tab.cards).click()

    async def landed():
        return (await doc.state())["marks"]

    await until(landed)
    assert (await only_mark(doc))["text"] == "A thought"


async def test_undo_does_not_put_back_what_a_restore_has_put_back(server, visit):
    doc = await server.create(TEXT)
    ok(await doc.post("versions", {"name": "Whole"}))
    version = ok(await doc.get("versions"))["versions"][0]["id"]
    tab = await visit(doc)
    await tab.select(" at noon")
    await tab.press("Backspace")
    await until(lambda: doc.reads(TEXT.replace(" at noon", "")))
    ok(await doc.post(f"versions/{version}/restore", {}))
    ok(await doc.op("comment.add", text="Restored"))
    await expect(tab.card("Restored")).to_be_visible()
    await tab.shows(TEXT)

    await tab.press("Control+z")
    assert await tab.text() == TEXT
    await tab.type("!", after="hall.")
    await tab.press("Control+z")
    assert await tab.text() == TEXT


async def test_a_reload_keeps_the_mode_of_its_own_tab(server, visit):
    doc = await server.create(TEXT)
    tab = await visit(doc)
    await tab.switch_to("Suggesting")
    other = await (await tab.beside(doc.url)).saved()
    await expect(other.page.get_by_label("Mode", exact=True)).to_have_value("suggesting")
    await tab.switch_to("Editing")
    for each, mode in ((other, "suggesting"), (tab, "editing")):
        await each.page.reload()
        await each.saved()
        assert await each.page.get_by_label("Mode", exact=True).input_value() == mode
