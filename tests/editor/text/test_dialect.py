"""The dialect is drawn as it reads, and all of it can be edited, commented on and suggested in."""

import pytest
from playwright.async_api import expect

from tests.support.browser import VIEW
from tests.support.documents import ok

pytestmark = pytest.mark.asyncio(loop_scope="session")

NOTES = "Top.\n\nOne[^b] and two[^a].\n\n[^a]: Almanac\n\n[^b]: Long.\n\n    Its **second** part.\n"
FILLER = "Filler.\n\n" * 150


async def lines_of(tab):
    return [line for line in (await tab.content.inner_text()).splitlines() if line.strip()]


async def caret_line(tab):
    return await tab.page.evaluate(
        f"{VIEW}.state.doc.lineAt({VIEW}.state.selection.main.head).text"
    )


async def test_footnotes_are_numbered_by_first_use_and_lead_to_their_notes(server, visit):
    tab = await visit(await server.create(NOTES))
    drawn = ["Top.", "One1 and two2.", "2.Almanac", "1.Long.", "Its second part."]
    assert await lines_of(tab) == drawn
    await tab.page.locator(".md-footnote").first.click(modifiers=["Control"])
    assert await caret_line(tab) == "[^b]: Long."
    await tab.type("[^a] ", after="Top.")
    await expect(tab.page.locator(".md-footnote")).to_have_text(["1", "2", "1"])


async def test_each_kind_of_callout_has_its_title_around_its_body(server, visit):
    text = (
        "Top.\n\n> [!WARNING]\n> Hot.\n\n> [!faq]- Why\n> So.\n\n"
        '!!! tip "Try"\n\n    Some *of* this.\n\n:::danger\nSharp.\n:::\n\nAfter.\n'
    )
    tab = await visit(await server.create(text))
    callouts = tab.page.locator("[data-callout]")
    bodies = ["WarningHot.", "WhySo.", "TrySome of this.", "DangerSharp."]
    await expect(callouts).to_have_text(bodies)
    await tab.select("Try", "end")
    await expect(callouts.nth(2)).to_contain_text('!!! tip "Try"')


async def test_a_long_callout_is_drawn_when_its_first_line_is_out_of_view(server, visit):
    tab = await visit(await server.create(f":::note\n{FILLER}Last.\n:::\n\nAfter.\n"))
    await tab.select("After.", "end")
    callout = tab.page.locator("[data-callout]").last
    await expect(callout).to_contain_text("Last.")
    await expect(callout).not_to_contain_text("After.")


async def test_front_matter_is_a_box_only_once_it_closes(server, visit):
    tab = await visit(await server.create("---\n# Note\ntitle: *A*\n\n--\n\nText.\n"))
    box = tab.page.locator(".md-front-matter")
    await expect(tab.page.locator(".md-h1")).to_have_text("Note")
    await expect(box).to_have_count(0)
    await tab.type("-", after="\n\n--")
    await tab.select("Text.", "end")
    await expect(box).to_have_text("# Notetitle: *A*")
    await expect(tab.page.locator(".md-h1")).to_have_count(0)


async def test_emoji_numbers_and_safe_tags_read_as_on_github(server, visit):
    text = (
        "Top :tada: :nothing: [[Plans|plan]].\n\n3. a\n1. b\n1. c\n\n## Keys {#keys}\n\n"
        "<kbd>Ctrl</kbd> H<sub>2</sub>O one<br>two List<String>\n\n| a<br>b |\n|---|\n"
    )
    tab = await visit(await server.create(text))
    await expect(tab.content).to_contain_text("🎉")
    assert [line.strip() for line in await lines_of(tab)] == [
        *("Top 🎉 :nothing: plan.", "3. a", "4. b", "5. c", "Keys"),
        *("Ctrl H2O one", "two List<String>", "a", "b"),
    ]
    await expect(tab.page.locator(".md-html-kbd")).to_have_text("Ctrl")
    assert await tab.text() == text


async def test_a_link_leads_to_the_heading_or_anchor_with_its_id(server, visit):
    links = {
        "notes-1": "## *Notes*",
        "caf%C3%A9": "## Café",
        "own": "# B {#own}",
        "user-content-notes": "## Notes",
        "a": 'A <a id="a">',
    }
    top = " ".join(f"[go](#{name})" for name in links)
    rest = "\n\n".join(line for line in links.values() if line != "## Notes")
    tab = await visit(await server.create(f"{top}\n\n## Notes\n\n{rest}"))
    for index, line in enumerate(links.values()):
        await tab.page.locator(".md-link").nth(index).click(modifiers=["Control"])
        assert await caret_line(tab) == line


async def test_a_link_to_a_heading_that_is_gone_shows_as_broken_and_says_so(server, visit):
    links = "[one](#set-up) [[#Set up]] [sound](#other) [top](#) note[^n]"
    text = f'{links}\n\n<p><a href="#set-up">two</a></p>\n\n## Set up\n\n## Other\n\n[^n]: A note\n'
    tab = await visit(await server.create(text))
    broken = tab.page.locator(".md-broken")
    await tab.type("per", after="## Set up")
    await expect(broken).to_have_text(["one", "#Set up", "two"])
    await broken.first.click(modifiers=["Control"])
    said = "This link is broken: the document has no heading or anchor #set-up."
    await expect(tab.page.locator(".toast")).to_have_text(said)
    await expect(broken.first).to_have_attribute("title", said)
    await tab.type(" {#set-up}", after="## Set upper")
    await expect(broken).to_have_count(0)


async def test_maths_is_typeset_and_bad_maths_shows_its_source_and_fault(server, visit):
    text = "Top.\n\n$p^*q^*$ for $5 and $10.\n\n$$\na \\\\\nb\n=\nc\n$$\n\nBad $\\oops$ here.\n"
    tab = await visit(await server.create(text))
    await expect(tab.page.locator(".md-maths math")).to_have_text(["p∗q∗", "ab=c"])
    await expect(tab.content).to_contain_text("for $5 and $10.")
    await expect(tab.page.locator(".md-maths-source")).to_have_text("$\\oops$")
    await expect(tab.page.locator(".md-maths-fault")).to_contain_text("Unsupported function")
    await tab.page.locator(".md-maths.is-display").click()
    await expect(tab.content).to_contain_text("a \\\\")
    await tab.type("+d", after="=\nc")
    await expect(tab.page.locator(".md-maths.is-display")).to_have_text("ab=c+d")


async def test_a_bar_typed_in_a_cells_formula_is_one_bar_everywhere(server, visit):
    doc = await server.create(
        "Top $\\|u\\|$\n\n| a | b |\n|---|---|\n| $\\\\|v\\\\|$ | $P(AB)$ |\n"
    )
    tab = await visit(doc)
    await tab.type("|", after="P(A")
    await tab.select("Top", "start")
    shown = ["‖u‖", "‖v‖", "P(A|B)"]
    await expect(tab.page.locator(".md-maths math")).to_have_text(shown)
    await tab.page.evaluate("dispatchEvent(new Event('beforeprint'))")
    await expect(tab.page.locator(".paper math")).to_have_text(shown)
    await tab.saved()
    exported = (await doc.get("export", format="html")).text
    await tab.page.goto("about:blank")
    await tab.page.set_content(exported)
    await expect(tab.page.locator("math")).to_have_text(shown)


async def test_a_word_in_a_tagged_formula_is_not_drawn_over_what_follows(server, visit):
    formula = r"$$\begin{align}\text{Transform}(a) &= b \tag{1}\end{align}$$"
    tab = await visit(await server.create(f"Top\n\n{formula}\n"))
    closing = await tab.content.locator("mo", has_text=")").bounding_box()
    equals = await tab.content.locator("mo", has_text="=").bounding_box()
    assert closing["x"] + closing["width"] <= equals["x"]


async def test_maths_and_emoji_are_fetched_only_for_a_text_that_has_them(server, visit):
    tab = await visit(await server.create("Plain, for $5."))
    scripts = "performance.getEntriesByType('resource').filter((r) => /temml|emoji/.test(r.name))"
    assert await tab.page.evaluate(f"{scripts}.length") == 0
    await tab.type(" $x$ :tada: end", after="$5.")
    await expect(tab.content).to_have_text("Plain, for $5. x 🎉 end")
    assert await tab.page.evaluate(f"{scripts}.length") == 2


async def test_no_maths_or_tag_can_run_a_script_restyle_the_page_or_hang_it(server, visit):
    text = (
        r"$\href{javascript:alert(1)}{x}$ $\style{position:fixed}{x}$ $\def\a{\a\a}\a$"
        "\n\n$$x\\label{app}$$\n\n"
        '<b style="position:fixed" onclick="alert(1)">b</b> <a href="javascript:alert(1)">a</a>\n'
    )
    tab = await visit(await server.create(text))
    await expect(tab.page.locator(".md-maths-fault")).to_have_count(3)
    await expect(tab.page.locator(".md-html-b")).to_have_text("b")
    unsafe = "[href], [data-href], [id], [onclick], [style*=fixed]"
    await expect(tab.content.locator(unsafe)).to_have_count(0)


@pytest.mark.parametrize(
    "text",
    [
        "Let $a + word$ be.",
        "$$\na\n=\nword\n$$",
        "A[^n]\n\n[^n]: A word.",
        '!!! note "A word"\n    B',
        ":::note\nA word\n:::",
        "---\ntitle: A word\n---\nB",
        "Press <kbd>word</kbd>.",
    ],
)
async def test_a_comment_and_a_suggestion_show_on_their_words(server, visit, text):
    doc = await server.create(f"{text}\n\nEnd $x$.\n")
    ok(await doc.op("comment.add", quote="word", text="Why?"))
    tab = await visit(await doc.link("commenter"))
    await expect(tab.page.locator(".md-maths").last).to_have_text("x")
    await expect(tab.page.locator(".commented")).to_have_text("word")
    await tab.select("word")
    await tab.type("term")
    await tab.select("End", "end")
    await tab.saved()
    await expect(tab.page.locator(".struck")).to_have_text("word")
    await expect(tab.page.locator(".inserted")).to_have_text("term")
    await expect(tab.page.locator(".inserted")).to_be_visible()
