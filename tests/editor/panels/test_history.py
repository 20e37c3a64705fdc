import pytest
from playwright.async_api import expect

from tests.support.documents import ok

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def restore(tab, version):
    """With no name, the one before the row that is picked."""
    if version:
        await tab.page.locator(".version-name", has_text=version).click()
    await tab.button("Restore this version" if version else "Restore the version before").click()
    await tab.button("Restore", tab.dialog).click()
    await expect(tab.page.get_by_role("dialog")).to_have_count(0)


async def test_a_restore_doubles_nothing_for_an_offline_tab_and_can_be_undone(server, visit):
    doc = await server.create("The first draft.\n\nA line that stays.\n")
    here, away = await visit(doc, "Writer"), await visit(await doc.link())
    await here.button("Version history").click()
    await here.dialog.get_by_label("Version name").fill("Draft")
    await here.press("Enter")
    await expect(here.page.locator(".versions")).to_contain_text("Draft")
    await here.press("Escape")
    await here.select("first")
    await here.type("second, better")
    await away.shows("The second, better draft.\n\nA line that stays.\n")

    await away.page.context.set_offline(True)
    await expect(away.status).to_have_text("Offline")
    await away.type(" Added offline.", after="stays.")
    await here.button("Version history").click()
    await expect(here.dialog.locator("del")).to_have_text("first")
    await expect(here.dialog.locator("ins")).to_have_text("second, better")
    await restore(here, "Draft")
    await away.page.context.set_offline(False)
    for tab in here, away:
        await tab.shows("The first draft.\n\nA line that stays. Added offline.\n")

    await here.button("Version history").click()
    await here.page.locator(".versions button", has_text="restored “Draft”").click()
    await restore(here, None)
    for tab in here, away:
        await tab.shows("The second, better draft.\n\nA line that stays.\n")
    assert await doc.text() == await here.text()


async def test_text_is_tinted_by_author_and_downloads_in_each_format(server, visit):
    doc = await server.create("Start 😀.\r\n", title="a/b: plan")
    agent = await doc.link(kind="agent", name="reviewer")
    tab = await visit(await doc.link(), "Writer")
    await tab.choose("Document menu", "Who wrote what")
    await tab.type(" Typed.", after="😀.")
    await tab.saved()
    made = ok(await agent.op("suggestion.add", kind="insert", quote="Typed.", content=" Offered."))
    ok(await doc.op("suggestion.accept", markId=made["markId"]))
    await expect(tab.content.get_by_title("Writer")).to_have_text(" Typed.")
    await expect(tab.content.get_by_title("reviewer (agent)")).to_have_text(" Offered.")

    ok(await agent.op("suggestion.add", kind="delete", quote="Start"))

    async def download(item):
        return (await tab.download(tab.choose("Document menu", item))).decode()

    assert await download("Download markdown") == "Start 😀. Typed. Offered.\r\n"
    assert "{--Start--}" in await download("Download with review (CriticMarkup)")
    assert "<p>Start 😀. Typed. Offered.</p>" in await download("Download HTML")


async def test_a_version_that_cannot_be_loaded_does_not_show_another_ones_text(server, visit):
    doc = await server.create("Old words")
    ok(await doc.post("versions", {"name": "First"}))
    tab = await visit(doc)
    await tab.type(" and new", after="words")
    await tab.saved()
    ok(await doc.post("versions", {"name": "Second"}))
    await tab.button("Version history").click()
    await expect(tab.dialog.locator("ins")).to_have_text(" and new")

    await tab.page.context.set_offline(True)
    await tab.page.locator(
        ".versions button", has=tab.page.get_by_text("First", exact=True)
    ).click()
    await expect(tab.dialog).to_contain_text("cannot be reached")
    await expect(tab.dialog).not_to_contain_text("and new")
    await tab.page.context.set_offline(False)
    await expect(tab.dialog).to_contain_text("No differences.")
    await tab.dialog.get_by_label("Compare with").select_option(label="the current text")
    await expect(tab.dialog.locator("ins")).to_have_text(" and new")
    await expect(tab.dialog).not_to_contain_text("cannot be reached")


async def test_a_comparison_says_when_the_current_text_has_moved_on(server, visit):
    doc = await server.create("One two.\n")
    reader, writer = await visit(doc), await visit(await doc.link())
    await reader.button("Version history").click()
    await expect(reader.dialog.locator("ins")).to_have_text("One two.")
    await expect(reader.button("Compare again")).to_be_hidden()

    await writer.type(" three", after="two")
    await writer.saved()
    await reader.shows("One two three.\n")
    await expect(reader.dialog).to_contain_text("The text has changes that are not shown here.")
    await reader.button("Compare again").click()
    await expect(reader.dialog.locator("ins")).to_contain_text("three")
    await expect(reader.button("Compare again")).to_be_hidden()


async def test_each_row_shows_what_its_authors_did_and_an_agents_damage_is_taken_back(
    server, visit
):
    doc = await server.create("Keep these words.\n")
    agent = await doc.link(kind="agent", name="bot")
    tab = await visit(doc, "Ann")
    await tab.type(" Mine.", after="words.")
    await tab.saved()
    ok(await agent.op("edit.apply", kind="replace", quote="Keep these words.", content="Junk!"))
    await tab.shows("Junk! Mine.\n")
    await tab.type(" Later.", after="Mine.")
    await tab.saved()

    rows, changes = tab.page.locator(".versions button"), tab.page.locator(".diff :is(ins, del)")
    await tab.button("Version history").click()
    await expect(rows.locator(".name-tag")).to_have_text(["Ann", "botAgent", "Ann", "Anonymous"])
    assert len(set(await rows.locator("time").all_text_contents())) == 4
    await expect(changes).to_have_text(["Later."])
    await rows.nth(2).click()
    await expect(changes).to_have_text(["Mine."])
    await rows.nth(1).click()
    await expect(changes).to_have_text(["Keep these words.", "Junk!"])
    await tab.button("Restore the version before").click()
    await tab.button("Restore", tab.dialog).click()
    await tab.shows("Keep these words. Mine.\n")

    await tab.button("Version history").click()
    await expect(rows.first).to_contain_text("Ann restored")
    await expect(changes).to_have_text(["Junk!", "Keep these words.", "Later."])


async def test_tints_differ_between_authors_and_catch_up_after_a_lost_connection(server, visit):
    doc = await server.create("End.", by="Ann")

    async def write(name):
        words = f"{name} wrote. End."
        ok(await doc.op("edit.apply", kind="replace", quote="End.", content=words, by=name))

    for n in range(9):
        await write(f"Writer {n}")
    tab = await visit(doc)
    await tab.choose("Document menu", "Who wrote what")
    legend = tab.page.locator(".legend .authored")
    await expect(legend).to_have_count(10)
    looks = await legend.evaluate_all("(all) => all.map((one) => getComputedStyle(one).background)")
    assert len(set(looks)) == 10

    # The connection goes as the tints are asked for, and no edit follows its return.
    await tab.page.route("**/authors?*", lambda route: route.abort())
    async with tab.page.expect_event("requestfailed"):
        await write("Late")
    await tab.page.context.set_offline(True)
    await expect(tab.status).to_have_text("Offline")
    await tab.page.unroute("**/authors?*")
    await tab.page.context.set_offline(False)
    await expect(tab.content.get_by_title("Late")).to_contain_text("Late wrote.")
