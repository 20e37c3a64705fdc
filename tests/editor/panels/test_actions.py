"""An action runs once, shows that it is waiting, and can be cancelled."""

import pytest
from playwright.async_api import expect

from tests.editor.gate import Gate
from tests.support.documents import ok

pytestmark = pytest.mark.asyncio(loop_scope="session")

TEXT = "One apple.\n\nTwo pears.\n\nThree plums.\n"


def notices(tab):
    return tab.page.locator(".notices")


async def slow_double_click(tab, control, between):
    """The first click has had its whole effect before the second comes."""
    await control.hover()
    for count in 1, 2:
        await tab.page.mouse.down(click_count=count)
        await tab.page.mouse.up(click_count=count)
        if count == 1:
            await between()


async def suggest(doc, quote, content, **fields):
    made = await doc.op("suggestion.add", kind="replace", quote=quote, content=content, **fields)
    return ok(made)["markId"]


async def listed(doc, path, key):
    return ok(await doc.get(path))[key]


async def names(doc, path, key):
    return [item["name"] for item in await listed(doc, path, key) if item["name"]]


async def ask_to_restore(tab):
    await tab.button("Version history").click()
    await tab.page.locator(".versions button", has_text="Draft").click()
    await tab.button("Restore this version").click()
    await tab.button("Restore", tab.dialog).click()


@pytest.fixture
def edited(server, visit):
    async def edited():
        doc = await server.create("First.\n")
        ok(await doc.post("versions", {"name": "Draft"}))
        tab = await visit(doc)
        await tab.type(" Second.", after="First.")
        return doc, await tab.saved()

    return edited


async def test_a_double_click_accepts_one_suggestion(server, visit):
    doc = await server.create("red green blue\n")
    for quote in "red", "green", "blue":
        await suggest(doc, quote, quote.upper())
    tab = await visit(doc)

    async def next_card_is_under_the_pointer():
        await expect(tab.cards).to_have_count(2)
        await expect(tab.page.locator(".card [aria-label=Accept]:hover")).to_have_count(1)

    accept = tab.button("Accept", tab.card("RED"))
    await slow_double_click(tab, accept, next_card_is_under_the_pointer)
    # Control: a click of its own is taken.
    await tab.button("Accept", tab.card("BLUE")).click()
    await tab.shows("RED green BLUE\n")


async def test_a_held_key_accepts_one_suggestion(server, visit):
    doc = await server.create("red green blue\n")
    for quote in "red", "green", "blue":
        await suggest(doc, quote, quote.upper())
    tab = await visit(doc)
    await expect(tab.cards).to_have_count(3)
    await tab.select("red", "end")
    for key in "Control", "Alt", "Enter", "Enter", "Enter":
        await tab.page.keyboard.down(key)
    await tab.page.keyboard.up("Enter")
    await tab.press("j", "Enter")
    await tab.shows("RED green BLUE\n")


async def test_a_link_is_made_once_however_often_it_is_asked_for(server, visit):
    doc = await server.create(TEXT)
    before = len(await listed(doc, "access-links", "links"))
    tab = await visit(doc)
    await tab.button("Share").click()
    name, address = tab.dialog.get_by_label("Name").first, tab.dialog.get_by_label("New link")
    await name.fill("Quick")
    await slow_double_click(tab, tab.button("Create link"), expect(address).to_be_visible)
    await expect(tab.dialog.locator(".items li")).to_have_count(before + 1)

    gate = await Gate.on(tab, "POST", "access-links")
    await name.fill("Slow")
    for _ in range(3):
        await tab.button("Create link").click()
    await expect(notices(tab).get_by_text("Making the link…")).to_be_visible()
    gate.open(lose_answers=True)
    await expect(tab.dialog).to_contain_text("may have been done all the same")
    gate.open()
    await tab.button("Create link").click()
    await expect(name).to_have_value("")

    links = await listed(doc, "access-links", "links")
    assert [link["name"] for link in links[before:]] == ["Quick", "Slow"]
    handed_out = doc.with_token((await address.input_value()).partition("token=")[2])
    assert ok(await handed_out.get("collab-session"))["link"]["name"] == "Slow"


async def test_two_clicks_before_the_page_is_drawn_again_are_one(server, visit):
    doc = await server.create(TEXT)
    tab = await visit(doc)
    gate = await Gate.on(tab, "POST", "access-links")
    gate.open()
    await tab.button("Share").click()
    name = tab.dialog.get_by_label("Name").first
    # The second round is the control: a later click is taken.
    for who in "Ann", "Bob":
        await name.fill(who)
        await tab.button("Create link").evaluate("button => { button.click(); button.click(); }")
        await expect(tab.dialog.locator(".items li", has_text=who)).to_have_count(1)
    assert [request.post_data_json["name"] for request in gate.requests] == ["Ann", "Bob"]


async def test_one_document_is_made_by_many_clicks_and_a_lost_answer(server, visit):
    tab = await visit(server.url)
    gate = await Gate.on(tab, "POST", "documents")
    await tab.button("New document").dblclick()
    await tab.button("New document").click()
    await expect(notices(tab).get_by_text("Creating the document…")).to_be_visible()
    gate.open(lose_answers=True)
    await expect(tab.banners).to_contain_text("may have been done all the same")
    gate.open()
    await tab.button("New document").click()
    await tab.saved()
    assert len(await server.hub.database.fetch("SELECT slug FROM documents")) == 1


async def test_a_document_made_after_cancel_is_not_lost(server, visit):
    tab = await visit(server.url)
    gate = await Gate.on(tab, "POST", "documents")
    await tab.button("New document").click()
    await tab.button("Cancel").click()
    await expect(notices(tab)).to_contain_text("already sent")
    gate.open()
    await expect(notices(tab)).to_contain_text("too late to cancel. The document was created.")
    await notices(tab).get_by_role("link").click()
    await tab.saved()


async def test_a_version_is_saved_once(server, visit):
    doc = await server.create(TEXT)
    tab = await visit(doc)
    gate = await Gate.on(tab, "POST", "versions")
    await tab.button("Version history").click()
    await tab.dialog.get_by_label("Version name").fill("Draft")
    await tab.button("Save").dblclick()
    await tab.press("Enter")
    gate.open()
    await expect(tab.page.locator(".versions")).to_contain_text("Draft")
    assert len(gate.requests) == 1
    assert await names(doc, "versions", "versions") == ["Draft"]


async def test_a_second_enter_makes_no_rule_that_denies_everything(server, visit):
    doc = await server.create(TEXT)
    tab = await visit(doc)
    await tab.button("Share").click()
    section = tab.dialog.get_by_label("In the section")
    gate = await Gate.on(tab, "PUT", "policy")
    gate.open(lose_answers=True)
    await section.fill("Legal")
    await tab.press("Enter", "Enter")
    await expect(tab.dialog).to_contain_text("may have been done all the same")
    gate.open()
    await tab.button("Add rule").click()
    await expect(section).to_have_value("")

    await section.click()
    await tab.press("Enter")
    await expect(tab.dialog).to_contain_text("Deny agents everything?")
    assert [rule.get("section") for rule in await listed(doc, "policy", "rules")] == ["Legal"]
    # Control: it can be had on purpose.
    await tab.button("Deny everything").click()
    await expect(tab.button("Remove")).to_have_count(2)


async def test_a_second_enter_after_a_comment_stays_out_of_the_text(server, visit):
    tab = await visit(await server.create(TEXT))
    await tab.select("apple")
    await tab.press("Control+Alt+m")
    await tab.type("Which kind?")
    await tab.press("Enter", "Enter")
    # Control: the text has the focus, and Enter repeats there.
    await tab.type("s")
    await tab.press("Enter", "Enter")
    await tab.shows(TEXT.replace("apple", "apples\n\n"))


async def test_a_restore_cancelled_while_offline_never_runs(edited):
    doc, tab = await edited()
    await tab.button("Version history").click()
    await tab.page.locator(".versions button", has_text="Draft").click()
    await tab.button("Restore this version").click()
    gate = await Gate.on(tab, "POST", "restore")
    gate.open()
    await tab.page.context.set_offline(True)
    await expect(tab.status).to_have_text("Offline")
    await tab.button("Restore", tab.dialog).click()
    await tab.button("Cancel", tab.dialog).click()
    await tab.press("Escape")
    await tab.type(" Third.", after="Second.")
    await tab.page.context.set_offline(False)
    await tab.saved()

    # This waits for the same save as the restore did, and so comes after it.
    await tab.choose("Review", "Ask for review")
    await tab.button("Send").click()
    await expect(tab.page.locator(".toast")).to_have_text("Review requested.")
    assert await doc.text() == "First. Second. Third.\n"
    assert gate.requests == []


async def test_a_restore_held_up_on_its_way_does_not_wipe_what_is_typed_after_cancel(edited):
    doc, tab = await edited()
    gate = await Gate.on(tab, "POST", "restore")
    await ask_to_restore(tab)
    await gate.reached()
    await tab.press("Escape", "Escape")
    await expect(notices(tab)).to_contain_text("already sent")
    await tab.type(" Third.", after="Second.")
    await tab.saved()
    gate.open()
    await expect(notices(tab)).to_have_text("Restoring the version was cancelled.")
    assert await doc.text() == "First. Second. Third.\n"


@pytest.mark.parametrize(
    ("lost", "words"), [(False, "too late to cancel"), (True, "may have been done all the same")]
)
async def test_a_cancel_that_comes_too_late_says_so(edited, lost, words):
    _, tab = await edited()
    gate = await Gate.on(tab, "POST", "restore")
    await ask_to_restore(tab)
    await gate.reached()
    await tab.button("Cancel", tab.dialog).click()
    gate.open(lose_answers=lost)
    await expect(notices(tab)).to_contain_text(words)
    await tab.shows("First.\n")


async def test_someone_elses_typing_does_not_keep_a_restore_out(edited, visit):
    doc, tab = await edited()
    other = await visit(doc)
    gate = await Gate.on(tab, "POST", "restore")
    await ask_to_restore(tab)
    await gate.reached()
    await other.type(" Third.", after="Second.")
    await other.saved()
    gate.open()
    await other.shows("First.\n")


async def test_a_card_shows_that_it_waits_and_takes_no_second_decision(server, visit):
    doc = await server.create(TEXT)
    await suggest(doc, "apple", "fig")
    tab = await visit(doc)
    gate = await Gate.on(tab, "POST", "ops")
    await tab.button("Accept").click()
    await expect(tab.button("Accept")).to_have_attribute("aria-busy", "true")
    await expect(notices(tab).get_by_text("Accepting 1 suggestion…")).to_be_visible()
    await tab.button("Reject").click()
    gate.open()
    await tab.shows(TEXT.replace("apple", "fig"))
    await expect(notices(tab)).to_be_empty()
    assert len(gate.requests) == 1


async def test_a_download_can_be_cancelled(server, visit):
    tab = await visit(await server.create(TEXT))
    downloads = []
    tab.page.on("download", lambda download: downloads.append(download.suggested_filename))
    gate = await Gate.on(tab, "GET", "export?format=critic&authors=true")
    await tab.choose("Document menu", "Download with review (CriticMarkup)")
    await tab.button("Cancel").click()
    await expect(notices(tab)).to_have_text("Downloading was cancelled.")
    gate.open()
    await tab.download(tab.choose("Document menu", "Download markdown"))
    assert downloads == ["Untitled.md"]
