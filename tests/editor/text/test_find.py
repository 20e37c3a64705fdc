"""No match begins or ends inside a character as a reader sees it."""

import asyncio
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


async def test_find_counts_and_leaves_hidden_addresses_alone(server, visit):
    text = "A cat, a [cat](https://example.org/cat) and <https://cat.example>.\n"
    tab = await visit(await server.create(text))
    tally = tab.page.locator(".find-count")
    await tab.select("A", "start")
    await tab.press("Control+f")
    await tab.type("cat")
    hidden = "(1 skipped in hidden markup)"
    await expect(tally).to_have_text(f"3 matches {hidden}")
    await tab.press("Enter", "Enter")
    await expect(tally).to_have_text(f"2 of 3 {hidden}")
    await tab.page.get_by_label("Replace", exact=True).press_sequentially("dog")
    await tab.button("replace all").click()
    await tab.shows("A dog, a [dog](https://example.org/cat) and <https://dog.example>.\n")

    # The source shows the address, so there it is a match like any other.
    await tab.select("A", "start")
    await tab.press("Control+/")
    await expect(tally).to_have_text("1 match")
    await tab.button("replace all").click()
    await tab.shows(text.replace("cat", "dog"))


async def test_undo_in_the_panel_takes_back_the_replacement(server, visit):
    tab = await visit(await server.create("cat cat\n"))
    field = tab.page.get_by_label("Replace", exact=True)
    await tab.select("cat")
    await tab.press("Control+f")
    await field.press_sequentially("dog")
    await tab.button("replace all").click()
    await tab.shows("dog dog\n")
    await tab.press("Control+z")
    await tab.shows("cat cat\n")
    await expect(field).to_have_value("dog")
    await tab.press("Control+Shift+Z")
    await tab.shows("dog dog\n")

    # After typing in a field, the key is the field's own again.
    await field.fill("")
    await field.press_sequentially("x")
    await tab.press("Control+z")
    await expect(field).not_to_have_value("x")
    assert await tab.text() == "dog dog\n"


async def test_replace_all_leaves_tags_and_codes_alone(server, visit):
    text = (
        'Top @ :warning:\n\n<details><summary align="center" title="@">@&nbsp;</summary>\n\n'
        "> [!WARNING]\n> @ &nbsp;\n\n- [X] @\n\n</details>\n"
    )
    tab = await visit(await server.create(text.replace("@", "details warning center nbsp")))
    await expect(tab.content).to_contain_text("⚠")
    await tab.select("Top", "start")
    await tab.press("Control+f")
    await tab.page.get_by_label("regexp").check()
    await tab.page.get_by_label("Find", exact=True).fill("")
    await tab.type("details|warning|center|nbsp|X")
    await tab.page.get_by_label("Replace", exact=True).press_sequentially("x")
    await tab.button("replace all").click()
    await tab.shows(text.replace("@", "x x x x"))


async def test_a_phrase_is_found_across_a_hidden_wrap_and_markers_are_not(server, visit):
    long = "This line is about as long as the lines of a file that is wrapped: "
    text = f"> {long}a (café)\n> b\n\na (café)\nb\n\nA (cafe\u0301) b\n\n1. 1-1\n\n---\n\n- c\n"
    tab = await visit(await server.create(text))
    await tab.select("This", "start")
    await tab.press("Control+f")
    for sought, count in (
        ("a (café) b", "2 matches"),
        ("-", "1 match (4 skipped"),
        ("1", "2 matches (1 "),
    ):
        await tab.page.get_by_label("Replace", exact=True).fill("$&")
        await tab.page.get_by_label("Find", exact=True).fill(sought)
        await tab.press("End")
        await expect(tab.page.locator(".find-count")).to_contain_text(count)
        await tab.press("Escape")
        await tab.press("Control+f")
        await expect(tab.page.get_by_label("Find", exact=True)).to_have_value(sought)
        await tab.button("replace all").click()
    await tab.shows(f"> {long}$&\n\na (café)\nb\n\n$&\n\n1. $&$&$&\n\n---\n\n- c\n")


async def test_a_backslash_is_itself_unless_regexp_is_ticked(server, visit):
    tab = await visit(await server.create("$\\theta + \\nu$ here; there\n"))

    async def replace(sought, replacement):
        await tab.page.get_by_label("Find", exact=True).fill(sought)
        await tab.page.get_by_label("Replace", exact=True).fill(replacement)
        await tab.press("End")
        await tab.button("replace all").click()

    await tab.select("here", "start")
    await tab.press("Control+f")
    await replace(r"\theta", r"\tau")
    await replace(r"+ \nu", r"\times \rho")
    await tab.shows("$\\tau \\times \\rho$ here; there\n")
    await tab.page.get_by_label("regexp").check()
    await replace(r";\s", r"\n")
    await tab.shows("$\\tau \\times \\rho$ here\nthere\n")


async def test_keys_meant_for_a_find_that_has_yet_to_arrive_stay_out_of_the_text(server, visit):
    doc = await server.create("one two")
    tab, release = await visit("about:blank"), asyncio.Event()

    async def hold(route):
        await release.wait()
        await route.continue_()

    await tab.page.route("**/find-*.js", hold)
    await tab.page.goto(doc.url)
    await tab.saved()
    await tab.select("two", "start")
    await tab.press("Control+f")
    await tab.page.keyboard.type("x")
    release.set()
    await expect(tab.page.get_by_label("Find", exact=True)).to_be_focused()
    await tab.page.keyboard.type("one")
    await expect(tab.content.locator(".cm-searchMatch")).to_have_text(["one"])
    await tab.shows("one two")
