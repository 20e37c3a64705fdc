"""The home page and the share dialog."""

import json
import re

import pytest
from playwright.async_api import expect

from tests.support.documents import ok, refused

pytestmark = pytest.mark.asyncio(loop_scope="session")

DROP = """([name, bytes]) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
}"""


@pytest.mark.parametrize("server", [{"api_key": "the-key-of-this-server"}], indirect=True)
async def test_the_home_page_makes_documents_and_lists_them(server, visit):
    tab = await visit(server.url)
    await tab.button("New document").click()
    await expect(tab.dialog.get_by_label("API key")).to_be_focused()
    await tab.type("not it\n")
    await expect(tab.dialog.locator(".problem")).to_contain_text("key")
    await tab.dialog.get_by_label("API key").fill("the-key-of-this-server")
    await tab.press("Enter")
    await tab.saved()
    await tab.page.get_by_label("Title").fill("Minutes")
    await tab.press("Enter")
    await tab.type("First words")
    await expect(tab.page).to_have_title("Minutes · coedit")
    await tab.saved()

    await tab.page.get_by_role("link", name="All documents").click()
    await expect(tab.page.get_by_role("link", name="Minutes")).to_be_visible()
    await tab.page.evaluate(DROP, ["photo.png", [0x89, 0x50, 0, 0xFF]])
    await expect(tab.banners).to_contain_text("photo.png could not be added.")
    await tab.page.evaluate(DROP, ["notes é.md", list("# Dropped\r\n".encode("utf-16"))])
    await tab.saved()
    await tab.shows("# Dropped\n")

    await tab.page.get_by_role("link", name="All documents").click()
    await expect(tab.page.locator(".recent bdi")).to_have_text(["notes é", "Minutes"])
    await tab.page.get_by_role("link", name="Minutes").click()
    await tab.saved()
    await tab.shows("First words")


async def test_the_owner_makes_changes_pauses_and_revokes_a_link(server, visit):
    doc = await server.create("Text")
    owner = await visit(doc)
    await owner.button("Share").click()
    inviting = owner.page.get_by_role("region", name="Invite people")
    await inviting.get_by_label("Name").fill("Reviewer")
    await owner.button("Create link").click()
    await owner.button("Copy link").click()
    guest = await (await visit(await owner.clipboard())).saved()
    await guest.type(" by a guest", after="Text")
    await owner.shows("Text by a guest")
    await expect(owner.page.locator(".peer-caret")).to_have_text("Reviewer")

    await owner.page.get_by_label("Access for Reviewer").select_option(label="Can suggest")
    await expect(guest.banners).to_contain_text("comment and suggest, but not edit")
    await expect(guest.button("Share")).to_be_hidden()

    await owner.button("Pause sharing").click()
    await expect(guest.banners).to_contain_text("Sharing is paused.")
    await expect(guest.content).to_have_attribute("contenteditable", "false")
    await owner.button("Resume sharing").click()
    await expect(owner.button("Pause sharing")).to_be_visible()
    await guest.button("Try again").click()
    await guest.saved()

    await owner.button(
        "Revoke", owner.page.get_by_role("listitem").filter(has_text="Reviewer")
    ).click()
    await owner.button("Revoke", owner.dialog).click()
    await expect(guest.banners).to_contain_text("Your access was removed.")
    await owner.saved()


async def test_an_added_agent_joins_with_the_prompt_and_is_bound_by_a_deny_rule(server, visit):
    doc = await server.create("# Intro\n\nOpen words.\n\n# Legal\n\nFixed words.\n")
    tab = await visit(doc)
    await tab.button("Share").click()
    await tab.button("Add agent").click()
    await tab.button("Copy prompt").click()
    prompt = await tab.clipboard()
    headers = {"Authorization": re.search(r"Authorization: (.*)", prompt)[1]}
    for address in re.findall(r"http\S+", prompt):
        assert (await server.http.get(address, headers=headers)).status_code == 200, address
    await tab.button("Copy settings").click()
    mcp = json.loads(await tab.clipboard())["mcpServers"]["coedit"]
    assert (mcp["url"], mcp["headers"]) == (f"{server.url}/mcp?document={doc.slug}", headers)

    await tab.page.get_by_label("In the section").fill("Legal")
    await tab.button("Add rule").click()
    await expect(tab.dialog).to_contain_text("in the section “Legal”")
    agent = doc.with_token(headers["Authorization"].split()[1])
    refused(await agent.op("suggestion.add", kind="delete", quote="Fixed"), 403, "POLICY_DENIED")
    ok(await agent.op("suggestion.add", kind="delete", quote="Open"))
    await tab.button("Remove").click()
    await expect(tab.dialog).not_to_contain_text("“Legal”")
    ok(await agent.op("suggestion.add", kind="delete", quote="Fixed"))

    ok(await agent.post("presence", {"status": "reading"}))
    await expect(tab.page.locator(".activity")).to_have_text("reviewer: reading")


async def test_a_new_link_says_what_it_gives_whatever_the_form_is_set_to_later(server, visit):
    tab = await visit(await server.create("Text"))
    await tab.button("Share").click()
    inviting = tab.page.get_by_role("region", name="Invite people")
    await inviting.get_by_label("Name").fill("Bob")
    await tab.button("Create link").click()
    result = inviting.locator(".result")
    await expect(result).to_contain_text("This link for Bob was made with “Can edit”.")
    await expect(result).not_to_contain_text("make another")
    await inviting.get_by_label("Access", exact=True).select_option(label="Can view")
    await expect(result).to_contain_text("made with “Can edit”. For “Can view”, make another.")


async def test_an_open_share_dialog_follows_a_pause_made_elsewhere(server, visit):
    doc = await server.create("Text")
    tab = await visit(doc)
    await tab.button("Share").click()
    ok(await doc.post("pause"))
    await expect(tab.button("Resume sharing")).to_be_visible()
    ok(await doc.post("resume"))
    await expect(tab.button("Pause sharing")).to_be_visible()


async def test_a_share_dialog_opened_offline_fills_once_the_server_is_back(server, visit):
    doc = await server.create("Text")
    await doc.link(name="Bob")
    ok(await doc.request("PUT", "policy", {"rules": [{"id": "legal", "section": "Legal"}]}))
    tab = await visit(doc)
    await tab.page.context.set_offline(True)
    await tab.button("Share").click()
    await expect(tab.dialog).to_contain_text("cannot be reached")
    await tab.page.context.set_offline(False)
    await expect(tab.dialog).to_contain_text("Bob")
    await expect(tab.dialog).to_contain_text("“Legal”")
    await expect(tab.dialog).not_to_contain_text("cannot be reached")


async def test_a_new_name_signs_in_every_tab_of_the_browser(server, visit):
    doc = await server.create("Words.\n")
    first = await visit(doc, "Guest 12")
    second = await (await first.beside(doc.url)).saved()
    await first.page.get_by_label("Here now").click()
    await first.page.get_by_text("Change your name").click()
    await first.type("Writer\n")
    await expect(second.page.get_by_label("Here now: Writer, Writer")).to_be_visible()

    await second.select("Words")
    await second.press("Control+Alt+m")
    await second.type("Which?\n")
    await second.saved()
    assert [mark["by"] for mark in (await doc.state())["marks"].values()] == ["Writer"]


async def test_a_reader_keeps_their_place_through_a_pause(server, visit):
    doc = await server.create("".join(f"Paragraph {n}.\n\n" for n in range(300)))
    tab = await visit(await doc.link())
    await tab.select("Paragraph 200.", "end")
    line = tab.content.get_by_text("Paragraph 200.")
    await expect(line).to_be_in_viewport()
    ok(await doc.post("pause"))
    await expect(tab.banners).to_contain_text("Sharing is paused")
    ok(await doc.post("resume"))
    await tab.saved()

    await expect(line).to_be_in_viewport()
    await tab.content.focus()
    await tab.type(" More.")
    await tab.saved()
    assert "Paragraph 200. More.\n" in await doc.text()


async def test_a_rule_whose_heading_was_renamed_is_flagged_and_can_be_moved(server, visit):
    doc = await server.create("# Intro\n\nOpen words.\n\n# Legal\n\nFixed words.\n")
    ok(await doc.request("PUT", "policy", {"rules": [{"id": "legal", "section": "Legal"}]}))
    ok(await doc.op("text.replace", find="Legal", content="Terms"))
    tab = await visit(doc)
    await tab.button("Share").click()
    await expect(tab.dialog).to_contain_text("Made with the document")
    await expect(tab.dialog).not_to_contain_text("Unnamed link")
    await expect(tab.dialog).to_contain_text("the rule protects nothing")
    await tab.page.get_by_label("Its new heading").select_option("Terms")
    await tab.button("Move rule").click()
    await expect(tab.dialog).not_to_contain_text("protects nothing")
    agent = await doc.link(kind="agent")
    refused(await agent.op("suggestion.add", kind="delete", quote="Fixed"), 403, "POLICY_DENIED")

    section = tab.page.get_by_label("In the section")
    offered = await section.evaluate("input => [...input.list.options].map(each => each.value)")
    assert offered == ["Intro", "Terms"]
    await section.fill("Itnro")
    await tab.button("Add rule").click()
    await expect(tab.dialog).to_contain_text("the rule protects nothing")
