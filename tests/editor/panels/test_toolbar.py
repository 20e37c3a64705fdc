import pytest
from playwright.async_api import expect

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def pick(tab, *keys):
    """Opens the list of modes with the pointer. Only keys can be sent to the open list."""
    mode = tab.page.get_by_label("Mode", exact=True)
    await mode.click()
    await expect(tab.page.locator("select:open")).to_be_visible()
    await tab.press(*keys, "Enter")
    await expect(tab.page.locator("select:open")).to_have_count(0)
    return mode


async def test_typing_goes_on_in_the_text_after_a_mode_is_picked(server, visit):
    doc = await server.create("Some text")
    tab = await visit(doc)
    await tab.select("Some ", "end")
    mode = await pick(tab, "ArrowDown")
    await tab.type("extra")
    await expect(mode).to_have_value("suggesting")
    await expect(tab.cards).to_contain_text("Add extra")
    await tab.saved()
    assert await doc.text() == "Some text"


async def test_typing_goes_on_in_the_text_after_the_same_mode_is_picked(server, visit):
    tab = await visit(await server.create("Some text"))
    await tab.select("Some ", "end")
    mode = await pick(tab)
    await tab.type("very short ")
    await expect(mode).to_have_value("editing")
    await tab.shows("Some very short text")


async def test_the_arrow_keys_go_through_the_modes_and_keep_the_focus(server, visit):
    tab = await visit(await server.create("Some text"))
    mode = tab.page.get_by_label("Mode", exact=True)
    await mode.focus()
    await tab.press("ArrowDown", "ArrowDown")
    await expect(mode).to_have_value("viewing")
    await expect(mode).to_be_focused()
