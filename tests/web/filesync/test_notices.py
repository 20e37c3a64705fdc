"""What the page and the terminal say of the file."""

import pytest
from playwright.async_api import expect

from coedit.filesync.closings import CAUSES
from coedit_collab.clients.wire import Closing
from tests.support.browser import chromium, open_tab
from tests.support.documents import ok

TEXT = "# Notes\n\nAlpha one.\n"


async def test_the_page_says_what_holds_the_file_up_for_as_long_as_it_does(server, open_file):
    opened = await open_file(TEXT, server)
    async with chromium() as browser:
        tab = await (await open_tab(browser, opened.links[0], "Writer")).saved()
        notices = tab.page.locator(".file-notices")

        async def shows(words):
            await expect(notices).to_contain_text(words)

        async def passes():
            await expect(notices).to_be_empty()
            await opened.holds(await tab.text())

        opened.path.chmod(0o444)
        await tab.type(" two", after="one")
        await shows("The file is not being written. It is read-only.")
        opened.path.chmod(0o644)
        await passes()

        with opened.path.open("a"):
            await tab.type(" three")
            await shows("Waiting to write the file. Another program is still writing it.")
        await passes()

        opened.path.rename(away := opened.path.with_name("away"))
        await shows("It was deleted or moved.")
        away.rename(opened.path)
        await passes()

        copy = opened.path.read_text()
        await tab.press("Control+End")
        await tab.type("A <b>typed</b> line.")
        await opened.holds(await tab.text())
        opened.path.write_text(copy + "A saved line.\n")
        await shows("Text was kept. “A <b>typed</b> line.” was missing from a save of the file")
        await tab.select("A <b>typed</b> line.")
        await tab.press("Delete")
        await passes()

        ok(await opened.doc.post("pause"))
        await shows("coedit open is shut out while sharing is paused.")
        await expect(tab.banners).to_contain_text("Nobody can write")
        ok(await opened.doc.post("resume"))
        await opened.says("Connected again.")
        await passes()

        await opened.stop()
        await shows("coedit open has stopped")
        await opened.start()
        await passes()

        assert await tab.page.locator(".presence").get_attribute("title") == "Here now: Writer"
        assert not tab.errors


def test_each_close_reason_has_words():
    assert set(CAUSES) == set(Closing)


@pytest.mark.parametrize(
    ("closing", "words"),
    [
        (Closing.INTERNAL, "a fault of its own"),
        (Closing.OLD_CLIENT, "Not connected: this coedit is too old"),
    ],
)
async def test_the_terminal_names_why_the_server_closed(server, open_file, closing, words):
    opened = await open_file(TEXT, server)

    server.hub.rooms[opened.doc.slug].audience.close_all(closing)

    await opened.says(words)
    await opened.says("Connected again")


async def test_a_quote_cannot_steer_the_terminal(server, open_file):
    opened = await open_file(TEXT, server)
    ok(await opened.doc.op("edit.apply", kind="insert", quote="one.", content=" \x1b[2J Gone."))
    await opened.holds(TEXT.replace("one.", "one. \x1b[2J Gone."))

    opened.path.write_text(TEXT)

    await opened.says("[2J Gone.")
    assert "\x1b" not in opened.said()


async def test_both_say_what_was_left_out_of_a_save(server, open_file):
    opened = await open_file(TEXT + "Done.\n", server)
    async with chromium() as browser:
        tab = await (await open_tab(browser, opened.links[0], "Writer")).saved()
        notices = tab.page.locator(".file-notices")
        ok(await opened.doc.op("text.replace", find="Done.\n", content=""))
        await opened.holds(TEXT)

        with opened.path.open("a") as file:
            file.write("Done.\n")

        await opened.says("“Done.” was left out")
        await expect(notices).to_contain_text("Text was left out. “Done.” was in a save")
        await tab.type(" Done.", after="one.")
        await expect(notices).to_be_empty()

        await opened.holds(typed := TEXT.replace("one.", "one. Done."))
        opened.path.write_text(old := "Draft only.\n\n" + typed)
        await opened.reads(old)
        ok(await opened.doc.op("text.replace", find="Draft only.\n\n", content=""))
        long = " This sentence goes on for rather longer than any quotation could."
        ok(await opened.doc.op("edit.apply", kind="insert", quote="Done.", content=long))
        await opened.holds(typed.replace("Done.", "Done." + long))

        opened.path.write_text(old)

        await expect(notices).to_contain_text("Text was left out. “Draft only.” was in a save")
        quote = "“This sentence goes on for rather longer than any quotation…”"
        await expect(notices).to_contain_text(f"Text was kept. {quote}")
        await opened.says(quote)
        await tab.button("Dismiss", notices).first.click()
        await expect(notices).not_to_contain_text("Text was kept.")
        await expect(notices).to_contain_text("Text was left out.")

        # An agent's next save comes before anyone could have read that.
        await opened.holds(merged := typed.replace("Done.", "Done." + long))
        opened.path.write_text(merged + "More.\n")
        await tab.shows(merged + "More.\n")
        await opened.stop()
        await opened.start()
        await expect(notices).to_contain_text("Text was left out. “Draft only.”")
        await tab.button("Dismiss", notices).click()
        await expect(notices).to_be_empty()


async def test_a_stale_save_gives_the_line_of_each_clash(server, open_file):
    text = "Intro.\n\nIt costs 30 euros.\n\nIt ships in May.\n"
    opened = await open_file(text, server)
    for find, content in (("Intro.", "Intro.\nHello."), ("30", "45"), ("May", "June")):
        ok(await opened.doc.op("text.replace", find=find, content=content))
    await opened.holds(typed := "Intro.\nHello.\n\nIt costs 45 euros.\n\nIt ships in June.\n")
    opened.path.write_text(text := text.replace("Intro.", "Intro.\nHi."))
    await opened.holds(typed := typed.replace("Hello.", "Hi.\nHello."))
    assert "Both sides" not in opened.said()

    opened.path.write_text(text.replace("30", "50").replace("May", "July"))

    await opened.holds(typed.replace("45", "45 50").replace("June", "June July"))
    assert "near lines 5, 7. Both were kept. The document had “45”" in opened.said()


async def test_a_clash_quotes_no_words_that_the_save_deleted(server, open_file):
    text = "Intro, which stays as it is.\n\nRetries have a budget.\n\nIt ships in May.\n"
    opened = await open_file(text, server)
    aside = opened.path.rename(opened.path.with_name("aside"))
    await opened.says("deleted or moved")
    ok(await opened.doc.op("text.replace", find="budget.", content="budget. Ask Ops."))
    aside.write_text(text.replace("Retries have a budget.\n\n", ""))

    aside.rename(opened.path)

    await opened.says("Both were kept")
    assert "The document had “Ask Ops.”" in opened.said()


async def test_a_save_that_lands_as_it_is_is_called_no_clash(server, open_file, monkeypatch):
    monkeypatch.setattr("coedit.filesync.mirror._TYPING_SECONDS", 0)  # the typist has paused
    opened = await open_file(TEXT + "half a", server)
    ok(await opened.doc.op("text.replace", find="half a", content="half a li"))
    await opened.holds(TEXT + "half a li")

    with opened.path.open("a") as file:
        file.write("ne\n")

    await opened.reads(TEXT + "half a line\n")
    assert opened.said() == ""


async def test_both_say_when_a_whole_new_text_replaces_the_documents_edits(server, open_file):
    opened = await open_file(TEXT, server)
    async with chromium() as browser:
        tab = await (await open_tab(browser, opened.links[0], "Writer")).saved()
        ok(await opened.doc.op("edit.apply", kind="insert", quote="one.", content="\nTyped."))
        await opened.holds(TEXT + "Typed.\n")
        opened.path.write_text(seen := TEXT.removeprefix("# ") + "Typed.\n")
        await opened.reads(seen)
        assert opened.said() == ""

        opened.path.write_text("Something else entirely\n")

        await opened.says("It replaced the edits before it, such as “Typed.”")
        await expect(tab.page.locator(".file-notices")).to_contain_text(
            "Text was replaced. “Typed.” was removed by a save"
        )


async def test_a_stale_save_says_what_it_removed_of_another_programs(server, open_file):
    opened = await open_file(TEXT, server)
    opened.path.write_text(agents := "By an agent.\n\n" + TEXT)
    await opened.reads(agents)
    ok(await opened.doc.op("edit.apply", kind="insert", quote="one.", content="\nTyped."))
    await opened.holds(agents + "Typed.\n")

    opened.path.write_text(saved := TEXT.replace("Alpha", "First"))

    await opened.reads(saved + "Typed.\n")
    assert "The save removed “By an agent.”" in opened.said()
