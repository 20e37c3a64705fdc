"""No match begins or ends inside a character as a reader sees it."""

import unicodedata

import pytest
from playwright.async_api import expect

from tests.support.documents import ok

pytestmark = pytest.mark.asyncio(loop_scope="session")


@pytest.mark.parametrize("regexp", [False, True])
async def test_find_matches_only_whole_characters(server, visit, regexp):
    def apart(text):
        return unicodedata.normalize("NFD", text)

    # What is sought, and a text that holds it only as part of a character.
    cases = [
        ("김민주", "김민준"),
        (apart("이수"), apart("이순")),
        ("cafe", apart("café")),
        ("role", "rolé"),
        ("👩", "👩‍💻"),
        ("👍", "👍🏽"),
        ("🇪🇸", "🇩🇪🇸🇪"),
        ("क", "कि"),
    ]
    doc = await server.create("".join(f"{part} {sought}\n\n" for sought, part in cases))
    tab = await visit(doc)
    await tab.select(cases[0][1], "start")
    await tab.press("Control+f")
    await tab.page.get_by_label("regexp").set_checked(regexp)
    await tab.page.get_by_label("Replace", exact=True).fill("X")
    for sought, _ in cases:
        await tab.page.get_by_label("Find", exact=True).fill(sought)
        await tab.press("End")
        await expect(tab.content.locator(".cm-searchMatch")).to_have_text([sought])
        await tab.button("replace all").click()
    await tab.shows("".join(f"{part} X\n\n" for _, part in cases))


async def test_an_excerpt_and_an_initial_are_whole_characters(server, visit):
    doc = await server.create("Some words.\n")
    content = "a" * 138 + "👩‍💻 and more"
    ok(await doc.op("suggestion.add", kind="replace", quote="words", content=content))
    tab = await visit(doc, "👩‍💻 Writer")
    await expect(tab.cards.locator("ins")).to_have_text("a" * 138 + "…")
    face = tab.page.locator(".presence .avatar").last
    await expect(face).to_have_attribute("data-initial", "👩‍💻")
