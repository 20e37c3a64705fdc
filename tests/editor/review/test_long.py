"""A long review: keys anywhere on the page, the filter, and the sheet on a phone."""

import pytest
from playwright.async_api import expect

from tests.support.browser import PHONE, VIEW
from tests.support.documents import ok

pytestmark = pytest.mark.asyncio(loop_scope="session")

ALT, CTRL = 1, 2
WINDOWS = "Object.defineProperty(navigator, 'platform', { value: 'Win32' })"


async def review(server, lines):
    """Each line has a comment by Ann, a suggestion by one of two agents, and a change by `bot`."""
    doc = await server.create("".join(f"Note{n}, old{n}, was{n}.\n\n" for n in range(lines)))
    ok(await doc.request("PUT", "tracking", {"enabled": True}))
    ann = await doc.link(name="Ann")
    bot, style = [await doc.link(kind="agent", name=name) for name in ("bot", "style")]

    async def send(link, kind, fields):
        ok(await link.post("ops", {"operations": [{"type": kind, **each} for each in fields]}))

    def replacing(old, new, numbers):
        return [
            {"kind": "replace", "quote": old.format(n), "content": new.format(n)} for n in numbers
        ]

    await send(bot, "edit.apply", replacing("was{}.", "now{}.", range(lines)))
    await send(
        ann, "comment.add", [{"quote": f"Note{n},", "text": f"Why {n}?"} for n in range(lines)]
    )
    await send(bot, "suggestion.add", replacing("old{},", "new{},", range(0, lines, 2)))
    await send(style, "suggestion.add", replacing("old{},", "new{},", range(1, lines, 2)))
    return doc


async def test_the_keys_work_anywhere_on_the_page_and_in_a_russian_layout(server, visit):
    doc = await review(server, 3)
    tab = await visit(doc)
    await tab.page.add_init_script(WINDOWS)
    await tab.page.reload()
    await expect(tab.cards).to_have_count(9)
    active = tab.page.locator(".card.is-active")
    devtools = await tab.page.context.new_cdp_session(tab.page)

    async def press(key, letter, **typed):
        event = {"key": key, "code": f"Key{letter}", "windowsVirtualKeyCode": ord(letter)}
        event |= {"modifiers": CTRL | ALT}
        await devtools.send("Input.dispatchKeyEvent", {"type": "keyDown", **event, **typed})
        await devtools.send("Input.dispatchKeyEvent", {"type": "keyUp", **event})

    await tab.press("Control+Alt+j")
    await expect(active).to_contain_text("Why 0?")
    await tab.press("Control+Alt+r")
    await tab.type("Because.\n")
    await tab.press("Control+Alt+j")
    await expect(active).to_contain_text("new0")
    # The focus has left the first card's box, but not for the text.
    await tab.type("stray")
    await tab.card("Why 1?").get_by_text("Why 1?").click()
    await tab.press("Control+Alt+Enter")
    await expect(tab.card("Why 1?")).to_have_count(0)
    await expect(active).to_contain_text("new1")
    await tab.page.locator("input.title").focus()
    await tab.press("Control+Alt+Backspace")
    await expect(tab.card("new1")).to_have_count(0)

    await tab.select("Note2", "end")
    await press("\N{CYRILLIC SMALL LETTER O}", "J")
    await expect(active).to_contain_text("new2")
    # On a Polish keyboard, these keys type a letter.
    await press("ś", "S", text="ś")
    await expect(tab.page.get_by_label("Mode", exact=True)).to_have_value("editing")
    await press("ы", "S")
    await expect(tab.page.get_by_label("Mode", exact=True)).to_have_value("suggesting")

    await tab.button("Version history").click()
    await expect(tab.dialog).to_be_visible()
    await tab.press("Control+Alt+s", "Escape")
    await expect(tab.page.get_by_label("Mode", exact=True)).to_have_value("suggesting")
    assert "stray" not in await tab.text()


async def test_the_filter_governs_the_cards_the_keys_and_what_all_means(server, visit):
    doc = await review(server, 100)
    tab = await visit(doc)
    tally, active = tab.page.locator(".tally").first, tab.page.locator(".card.is-active")
    await expect(tally).to_have_text("100 suggestions, 100 changes, 100 comments")
    # The margin shows the cards of the lines on the screen, however many are piled up above them.
    await tab.page.evaluate(
        f"""{{ const view = {VIEW}, at = view.state.doc.toString().indexOf("Note50");
        view.dispatch({{ effects: view.constructor.scrollIntoView(at, {{ y: "start" }}) }}); }}"""
    )
    await expect(tab.card("Why 51?")).to_be_in_viewport()
    await tab.choose("Review", "Filter")
    bar = tab.page.get_by_role("group", name="Filter")

    async def pick(name, label):
        await bar.get_by_label(name).select_option(label=label)

    await pick("Author", "bot, agent (150)")
    await pick("Kind", "Suggestions (50)")
    await expect(bar).to_contain_text("50 of 300 shown")
    await expect(tab.page.locator(".card:not([aria-label='Suggestion by bot'])")).to_have_count(0)
    await tab.press("Control+Alt+j", "Control+Alt+j")
    await expect(active).to_contain_text("new2,")
    await expect(tab.page.locator(".toolbar .position")).to_have_text("2 of 50")

    # A mark that is filtered out still opens from its words, and Next goes on from there.
    await tab.select("Note5", "end")
    await expect(active).to_contain_text("Why 5?")
    await tab.press("Control+Alt+j")
    await expect(active).to_contain_text("new6,")

    await tab.type("x", after="Note8, o")
    await pick("State", "Outdated or orphaned (1)")
    await expect(tab.cards).to_have_count(1)
    await pick("State", "Up to date (49)")
    await expect(tab.card("new8,")).to_have_count(0)
    await tab.button("Review").click()
    menu = tab.page.locator(".menu:popover-open")
    await expect(menu.get_by_role("button").filter(has_text=" all ")).to_have_text(
        ["Accept all shown (49)", "Reject all shown (49)"]
    )
    await tab.button("Accept all shown (49)").click()
    await expect(tab.dialog).to_contain_text("The filter leaves out 51 other suggestions")
    await tab.button("Accept", tab.dialog).click()
    await expect(tab.page.locator(".toast")).to_have_text("Accepted 49 suggestions.")
    await expect(bar).to_contain_text("0 of 251 shown")
    text = await doc.text()
    assert [n for n in range(100) if f"new{n}," in text] == [n for n in range(0, 100, 2) if n != 8]
    await tab.press("Control+Alt+j")
    await expect(tab.page.locator(".toast")).to_have_text("Nothing matches the filter.")

    await pick("Author", "Anyone")
    await pick("Kind", "Comments (100)")
    await tab.choose("Review", "Resolve all shown comments (100)")
    await tab.button("Resolve", tab.dialog).click()
    await expect(tally).to_have_text("51 suggestions, 100 changes")
    await pick("State", "Resolved (100)")
    await expect(bar).to_contain_text("100 of 251 shown")
    await tab.button("Clear the filter").click()
    await expect(bar).to_have_count(0)
    await expect(tab.card("was1 with")).to_be_visible()
    await expect(tab.card("Why 1?")).to_have_count(0)


async def test_the_sheet_on_a_phone_closes_without_deciding_and_is_large_enough(server, visit):
    doc = await review(server, 2)
    first = next(
        mark for mark in (await doc.state())["marks"].values() if mark["source"] == "old0,"
    )
    for n in range(8):
        ok(await doc.op("comment.reply", markId=first["id"], text=f"Remark {n}."))
    tab = await visit(doc, viewport=PHONE, has_touch=True, is_mobile=True)
    sheet = tab.page.locator(".card.is-active")

    async def is_safe_to_tap(*names):
        for name in names:
            button = tab.button(name, sheet)
            box = await button.bounding_box()
            assert min(box["width"], box["height"]) >= 44, name
            assert await button.evaluate(
                """(button) => {
                    const { x, width, top, bottom } = button.getBoundingClientRect();
                    const at = (y) => document.elementFromPoint(x + width / 2, y);
                    return [top + 1, bottom - 1].every((y) => button.contains(at(y)));
                }"""
            ), name

    await tab.content.locator("del", has_text="old0").tap()
    await is_safe_to_tap("Accept", "Reject", "Close", "Previous", "Next")
    await expect(tab.button("Reject", sheet).locator("svg")).to_be_hidden()
    await expect(sheet).to_contain_text("2 of 6")
    # The second half of a double tap on the words may land on the sheet that the first half opened.
    await tab.button("Reject", sheet).evaluate(
        "(button) => button.dispatchEvent(new MouseEvent('click', { detail: 2, bubbles: true }))"
    )
    await sheet.get_by_role("textbox").tap()
    await tab.type("Half a thought")
    await is_safe_to_tap("Reply", "Cancel", "Close")
    await tab.button("Close", sheet).tap()
    await expect(sheet).to_have_count(0)
    await expect(tab.content).not_to_be_focused()

    await tab.content.locator("del", has_text="old0").tap()
    await expect(sheet.get_by_role("textbox")).to_have_value("Half a thought")
    await tab.button("Reply", sheet).tap()
    place = await tab.button("Next", sheet).bounding_box()
    await tab.button("Previous", sheet).tap()
    await expect(sheet).to_contain_text("Why 0?")
    assert await tab.button("Next", sheet).bounding_box() == place
    await tab.saved()
    assert (await doc.state())["marks"][first["id"]]["replies"][-1]["text"] == "Half a thought"

    await tab.content.locator("del", has_text="old1").tap()
    await tab.button("Reject", sheet).tap()
    await expect(tab.page.locator(".tally.is-short")).to_have_text("5 open")
    await expect(tab.content).not_to_be_focused()
