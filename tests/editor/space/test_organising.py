"""Making a space, filling it, and moving its documents about, also under someone's hands."""

import io
import zipfile

import pytest
from playwright.async_api import expect

from tests.editor.attachments.pictures import png
from tests.editor.space.wiki import HOME, PLAN, arrives, row, wiki
from tests.support.documents import ok
from tests.support.server import until

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_a_new_space_takes_a_folder_and_a_document_and_gives_them_back(
    server, visit, tmp_path
):
    files = {"a.md": b"\xef\xbb\xbf# A\r\n", "img/日本.png": png(8), "deep/er/b.md": b"B"}
    for path, data in (files | {".git/HEAD": b"main"}).items():
        (tmp_path / "vault" / path).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "vault" / path).write_bytes(data)
    lone = await server.create("Alone\n", title="Lone")
    tab = await visit(lone)
    await tab.page.goto(server.url)
    await tab.button("New space").click()
    await tab.dialog.get_by_label("Name").fill("Vault")
    await tab.button("Create space").click()
    await expect(tab.page.get_by_role("heading", level=1)).to_have_text("Vault")

    await tab.button("Import a folder or a zip").click()
    async with tab.page.expect_file_chooser() as choosing:
        await tab.button("Choose a folder").click()
    await (await choosing.value).set_files(tmp_path / "vault")
    await expect(tab.dialog).to_contain_text("Added 3 files, and skipped 1.")
    skipped = tab.dialog.get_by_label("Skipped files")
    await expect(skipped).to_have_text(".gitIt is hidden.")
    await expect(tab.button("Done")).to_be_visible()

    with zipfile.ZipFile(tmp_path / "more.zip", "w") as packing:
        packing.writestr("a.md", "Another")
        packing.writestr("c.md", "C")
    await tab.dialog.locator("input[multiple]").set_input_files(tmp_path / "more.zip")
    await expect(tab.dialog).to_contain_text("Added 1 file, and skipped 1.")
    await expect(skipped).to_contain_text("a.md")
    await tab.button("Done").click()

    await tab.choose("Space menu", "Move a document in")
    await expect(tab.dialog.get_by_label("Name in this space")).to_have_value("Lone")
    await tab.button("Move in").click()
    await arrives(tab, lone)
    await expect(row(tab, "Lone.md")).to_have_attribute("aria-current", "page")

    exported = await tab.download(tab.choose("Space menu", "Export as a zip"))
    with zipfile.ZipFile(io.BytesIO(exported)) as archive:
        contents = {name: archive.read(name) for name in archive.namelist()}
    assert contents == files | {"c.md": b"C", "Lone.md": b"Alone\n"}

    await tab.choose("Space menu", "Share the space")
    await tab.dialog.get_by_label("Access").first.select_option("viewer")
    await tab.button("Create link").click()
    guest = await visit(await tab.page.get_by_label("New link").input_value())
    await expect(row(guest, "c.md")).to_be_visible()
    await expect(guest.button("New document")).to_have_count(0)
    await tab.button("Revoke", tab.dialog.locator("li", has_text="Unnamed link")).click()
    await tab.button("Revoke", tab.page.locator("dialog.small")).click()
    await expect(guest.banners).to_contain_text("This link does not open the space.")
    await expect(guest.page.get_by_role("treeitem")).to_have_count(0)

    await tab.page.goto(server.url)
    await expect(tab.page.locator(".recent bdi")).to_have_text(["Vault", "Lone"])


async def test_a_move_offers_to_mend_links_and_a_delete_can_be_taken_back(server, visit):
    space, docs = await wiki(server)
    home, plan = docs["README.md"], docs["notes/Plan.md"]
    tab = await visit(space.url)
    await row(tab, "guides").focus()
    await tab.press("F2")
    await expect(tab.dialog.get_by_label("Name")).to_be_focused()
    await tab.type("howto\n")
    await expect(tab.dialog).to_contain_text("This would break 2 links in 2 documents.")
    assert await home.text() == HOME
    await tab.button("Rename and mend").click()
    await expect(row(tab, "howto")).to_be_focused()
    assert await home.text() == HOME.replace("guides/", "howto/")

    await row(tab, "notes").click()
    await row(tab, "notes/Plan.md").drag_to(row(tab, "README.md"))
    await expect(tab.dialog.get_by_label("To the folder")).to_have_value("")
    await tab.button("Move", tab.dialog).click()
    await tab.button("Move only").click()
    await expect(row(tab, "Plan.md")).to_be_focused()
    assert await plan.text() == PLAN.replace("guides/", "howto/")

    await tab.press("Delete")
    await tab.button("Delete", tab.dialog).click()
    await expect(row(tab, "Plan.md")).to_have_count(0)
    await expect(row(tab, "README.md")).to_be_focused()
    await space.add("Plan.md", "In its place")
    await tab.choose("Space menu", "Trash")
    await tab.button("Restore").click()
    await tab.page.locator("dialog.small").get_by_label("Name").fill("Old plan")
    await tab.button("Restore", tab.page.locator("dialog.small")).click()
    await expect(tab.dialog).to_contain_text("The trash is empty.")
    await expect(row(tab, "Old plan.md").locator("a")).to_have_attribute("href", plan.url)

    # A bad name is refused without the names of the API's fields.
    await tab.button("Close", tab.dialog).click()
    await row(tab, "Old plan.md").press("F2")
    await tab.dialog.get_by_label("Name").fill("../Plan")
    await tab.press("Enter")
    await expect(tab.dialog).to_contain_text("The path has a name of only dots")


async def test_unsent_work_outlasts_leaving_a_move_and_the_trash(server, visit):
    space, docs = await wiki(server)
    home, plan = docs["README.md"], docs["notes/Plan.md"]
    tab = await visit(plan)
    context = tab.page.context

    # Moved while its edits wait.
    await expect(row(tab, "notes/Plan.md")).to_be_visible()
    await context.set_offline(True)
    await expect(tab.status).to_have_text("Offline")
    await tab.type(" or June", after="May")
    ok(await space.post("move", {"from": "notes/Plan.md", "to": "Plan.md"}))
    await context.set_offline(False)
    await expect(row(tab, "Plan.md")).to_have_attribute("aria-current", "page")
    await tab.saved()
    text = PLAN.replace("May", "May or June")
    assert await plan.text() == text

    # Left while it cannot connect: the next document's page sends them.
    await tab.page.route("**/collab-session?*", lambda route: route.abort())
    ok(await plan.post("sessions/reset"))
    await expect(tab.status).to_have_text("Offline")
    await tab.type(" or July", after="June")
    await row(tab, "README.md").click()
    await tab.page.wait_for_url(home.url)
    assert await plan.text() == text
    await tab.page.unroute_all()
    text = text.replace("June", "June or July")
    await until(lambda: plan.reads(text))

    # Trashed while its edits wait: they are on offer, and it opens again once it is restored.
    await row(tab, "Plan.md").click()
    await arrives(tab, plan)
    guest = await visit(await plan.link())
    await context.set_offline(True)
    await expect(tab.status).to_have_text("Offline")
    await tab.type(" at last", after="July")
    ok(await space.post("delete", {"path": "Plan.md"}))
    await context.set_offline(False)
    await expect(tab.banners.first).to_contain_text("put in the trash before they arrived")
    await expect(tab.page.get_by_label("Mode", exact=True)).to_have_value("viewing")
    await tab.offers(text.replace("July", "July at last"))
    await expect(guest.banners).to_contain_text("This document is in the trash.")
    await tab.button("Restore").click()
    await expect(tab.page.get_by_label("Mode", exact=True)).to_have_value("editing")
    await tab.shows(text)
    await tab.type("!", after="July")
    await guest.shows(text.replace("July", "July!"))
    await tab.offers(text.replace("July", "July at last"))

    # Erased: there is nothing left to restore.
    trashed = ok(await space.post("delete", {"path": "Plan.md"}))
    await expect(tab.button("Restore")).to_be_visible()
    ok(await space.request("DELETE", f"trash/{trashed['id']}"))
    await expect(tab.page.get_by_text("This document is gone.")).to_be_visible()
    await expect(tab.button("Restore")).to_have_count(0)
