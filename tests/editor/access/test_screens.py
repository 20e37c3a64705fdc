"""Each screen, wide and at 400%, in both themes."""

import re

import pytest
from playwright.async_api import expect

from tests.editor.access.checks import AT_200, AT_400, Tour, faults, needs_axe
from tests.editor.access.sample import EMBEDS, RICH, under_review
from tests.editor.attachments.pictures import paste_files, png
from tests.support.browser import PHONE, WIDE
from tests.support.documents import ok, refused
from tests.web.operators.tools import OPERATOR_TOKEN

pytestmark = [pytest.mark.asyncio(loop_scope="session"), needs_axe]

each_size = pytest.mark.parametrize("viewport", [WIDE, AT_400], ids=["wide", "400%"])


@each_size
async def test_the_editor_and_all_that_opens_in_it(server, visit, viewport):
    doc, agent = await under_review(server)
    ok(await doc.post("versions", {"name": "First"}))
    ok(await doc.op("edit.apply", kind="replace", quote="South", content="South and east"))
    ok(await agent.post("presence", {"status": "checking the figures"}))
    other = await visit(await doc.link(), "Someone with a rather long name")
    await other.select("Crews")
    tab = await visit(doc, "Writer", viewport=viewport)
    page, tour = tab.page, Tour(tab.page)

    async def closing(screen):
        await tour.check(screen)
        await tab.press("Escape")

    await expect(page.locator(".peer-caret")).to_be_attached()
    await tour.check("editing")
    await tab.switch_to("Viewing")
    await tour.check("viewing")
    await tab.switch_to("Suggesting")
    await tab.type(" soon", after="Queue writes")
    await tab.saved()
    await expect(tab.content.locator("ins")).to_have_text(["keeps", " soon"])
    await tab.choose("Document menu", "Who wrote what")
    await expect(page.locator(".legend")).not_to_be_empty()
    await tour.check("suggesting, with tints")
    await tab.switch_to("Editing")

    await tab.select("Two survey", "end")
    await expect(page.get_by_role("textbox", name="Reply")).to_be_visible()
    await closing("a card")
    await tab.press("Control+Alt+4")
    await closing("the table's menu")
    await tab.select("Launch", "end")
    await tab.press("Control+Alt+m")
    await closing("a new comment")
    await tab.press("Control+/", "Control+f")
    await tab.type("crews")
    await tab.press("Enter")
    await expect(page.locator(".find-count")).to_contain_text("of 2")
    await closing("Find, in the source")
    await tab.press("Control+/", "Control+Alt+o")
    await tour.check("the outline")
    await tab.press("Control+Alt+o")

    for menu in "Document menu", "Here now", "Review":
        await tab.button(re.compile(f"^{menu}")).click()
        await closing(menu)
    await tab.choose("Review", "Ask for review")
    await closing("a question")
    await tab.choose("Document menu", "Keyboard shortcuts")
    await closing("help")
    await tab.choose("Document menu", "Version history")
    await expect(tab.dialog.locator("ins").first).to_be_attached()
    await closing("history")
    await tab.button("Share").click()
    await tab.button("Create link").click()
    await tab.button("Add agent").click()
    await expect(tab.button("Copy prompt")).to_be_visible()
    await expect(page.locator("[aria-busy]")).to_have_count(0)
    await closing("sharing")

    # Banners are one component in three tones: a failure, lost access, and what is on offer.
    await page.context.set_offline(True)
    await tab.type(" unsent", after="Launch")
    await paste_files(tab, {"shot.png": png(40)})
    await expect(tab.status).to_have_text("Offline")
    await expect(tab.button("Cancel upload")).to_be_visible()
    await tour.check("offline, with an upload's notice")
    await tab.button("Cancel upload").click()
    ok(await doc.post("replace", {"markdown": await doc.text()}))
    await page.context.set_offline(False)
    await expect(tab.button("Download")).to_be_visible()
    await tour.check("banners")

    await page.goto(server.url)
    await expect(tab.button("Download")).to_be_visible()
    await tour.check("home")
    tour.finish()


@pytest.mark.parametrize("server", [{"operator_token": OPERATOR_TOKEN}], indirect=True)
@each_size
async def test_the_operators_page(server, visit, viewport):
    _, agent = await under_review(server)
    refused(await agent.post("pause"), 403, "FORBIDDEN")
    tab = await visit(f"{server.url}/admin", viewport=viewport)
    page, tour = tab.page, Tour(tab.page)
    await page.get_by_label("Operator token").fill("wrong")
    await tab.press("Enter")
    await expect(tab.banners).to_be_visible()
    await tour.check("signing in")
    await page.get_by_label("Operator token").fill(OPERATOR_TOKEN)
    await tab.press("Enter")
    await expect(page.locator("#timeline")).to_contain_text("FORBIDDEN")
    await tour.check("all documents")
    await tab.press("Tab")  # with no key between them, two quick Enters count as one
    await page.locator("#documents").get_by_role("link").press("Enter")
    await expect(page.locator("#title")).to_be_focused()
    await tab.button("New owner link").click()
    await tour.check("a question")
    await tab.button("New owner link", tab.dialog).click()
    await expect(page.get_by_label("The new owner link")).to_be_visible()
    await tour.check("one document")
    tour.finish()


async def test_a_viewers_page_at_the_sizes_between(server, visit):
    doc, _ = await under_review(server)
    tab = await visit(await doc.link("viewer"), viewport=PHONE)
    page, tour = tab.page, Tour(tab.page)
    await tab.button("Next comment or suggestion").click()
    await expect(page.locator(".card.is-active")).to_be_in_viewport(ratio=1)
    await tour.check("a phone's sheet")
    await page.set_viewport_size(AT_200)
    await tour.check("200%")
    tour.finish()

    # Control: each kind of check can fail.
    await page.evaluate(
        """() => {
            document.querySelector(".toolbar .button").textContent = "";
            document.querySelector(".words").style.color = "light-dark(black, #333)";
            document.querySelector(".card.is-active p").style.width = "700px";
        }"""
    )
    kinds = {fault.partition(":")[0] for fault in await faults(page)}
    assert {"button-name", "dark color-contrast", "overflow", "overflow with spacing"} <= kinds


async def test_diagrams_html_and_the_export(server, visit, tmp_path):
    doc = await server.create(f"{RICH}\n{EMBEDS}")
    tab = await visit(doc)
    page, tour = tab.page, Tour(tab.page)
    await tab.select("Field kit", "end")
    await expect(page.locator(".md-diagram img")).to_be_visible()
    await tour.check("editing")
    await tab.switch_to("Viewing")
    await page.set_viewport_size(AT_400)
    await page.locator(".md-diagram img").scroll_into_view_if_needed()
    await tour.check("viewing")

    export = tmp_path / "plan.html"
    export.write_bytes(await tab.download(tab.choose("Document menu", "Download HTML")))
    await page.goto(export.as_uri())
    await tour.check("the export at 400%")
    await page.set_viewport_size(WIDE)
    await tour.check("the export")
    tour.finish()
