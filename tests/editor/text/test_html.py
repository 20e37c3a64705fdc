"""Blocks of safe HTML are drawn, and can be edited, searched and reviewed like other text."""

import pytest
from playwright.async_api import expect

from tests.support.browser import VIEW
from tests.support.documents import ok

pytestmark = pytest.mark.asyncio(loop_scope="session")

TALL = {"width": 1280, "height": 1400}
HEADER = """Top.

<div align="center">
  <a href="https://example.org/home">
    <picture>
      <source media="(prefers-color-scheme: dark)" srcset="https://example.org/night">
      <img alt="Logo" src="https://example.org/day"
           width="160">
    </picture>
  </a>
  <h1>Lantern &amp; wick</h1>

**Centred** words. <!-- aside -->

![[plan.png|40]]

[![One](https://example.org/1)](https://example.org/one)
<a href="https://example.org/two"><img alt="Two" src="https://example.org/2" height="20"></a>

</div>

<!-- for maintainers -->
"""
TABLE = """
<table>
<tr><th>Before</th><th>After</th></tr>
<tr><td>

```go
short := 1
```

</td><td>

Some *tidy* words
- one
- two</td></tr>
<tr><td colspan="2">wide cell here</td></tr>
</table>
"""
FOLDS = """
<details>
<summary>First fold</summary>

Hidden treasure.

</details>
<details>
<summary>Second fold</summary>

Buried coins.

</details>

End.
"""
PICTURE = '<svg xmlns="http://www.w3.org/2000/svg" width="80" height="20"/>'

# Where some words are on the screen, wherever the editor thinks they are.
BOX = """(words) => {
    const texts = document.createTreeWalker(document.querySelector(".cm-content"), 4);
    while (texts.nextNode() && !texts.currentNode.data.includes(words));
    const range = new Range(), at = texts.currentNode.data.indexOf(words);
    range.setStart(texts.currentNode, at);
    range.setEnd(texts.currentNode, at + words.length);
    const { left, right, top, bottom } = range.getBoundingClientRect();
    return { left, right, y: (top + bottom) / 2 };
}"""


async def box_of(tab, words):
    await expect(tab.content).to_contain_text(words)
    return await tab.page.evaluate(BOX, words)


async def click_before(tab, words):
    box = await box_of(tab, words)
    await tab.page.mouse.click(box["left"] + 1, box["y"])


async def test_a_readme_is_laid_out_as_on_github(server, visit):
    doc = await server.create("")
    tab = await visit(doc, viewport=TALL)
    await tab.page.context.route(
        "https://example.org/**",
        lambda route: route.fulfill(body=PICTURE, content_type="image/svg+xml"),
    )
    ok(await doc.op("text.insert", content=HEADER + TABLE + FOLDS, position="after"))
    await tab.select("End.", "end")
    await expect(tab.content.get_by_role("heading", level=1)).to_have_text("Lantern & wick")
    shown = await tab.content.inner_text()
    assert shown.count("<") == 2
    assert "![[" not in shown
    assert "<!-- for maintainers -->" in shown

    column, centred = await tab.content.bounding_box(), await box_of(tab, " words.")
    assert centred["left"] > column["x"] + 120
    logo, one, two = (tab.content.get_by_alt_text(alt) for alt in ("Logo", "One", "Two"))
    await expect(logo).to_have_js_property("width", 160)
    await expect(two).to_have_js_property("complete", True)
    assert (await one.bounding_box())["y"] == (await two.bounding_box())["y"]
    for name in ("home", "one", "two"):
        await expect(tab.page.locator(f"[data-href$='/{name}'] .md-image")).to_be_visible()
    await expect(logo).to_have_attribute("src", "https://example.org/day")
    await tab.page.emulate_media(color_scheme="dark")
    await expect(logo).to_have_attribute("src", "https://example.org/night")

    cells = tab.content.get_by_role("cell")
    await expect(cells.first.locator(".md-code", has_text="short")).to_be_visible()
    await expect(cells.nth(1).locator(".md-bullet")).to_have_count(2)
    left, right, wide = [await cell.bounding_box() for cell in await cells.all()]
    assert left["y"] == right["y"] < wide["y"]
    assert wide["width"] == pytest.approx(left["width"] + right["width"], abs=1)

    # A key elsewhere leaves each element where it is.
    await tab.page.evaluate("""() => {
        window.redrawn = 0;
        for (const line of document.querySelectorAll(".md-html"))
            new MutationObserver(() => redrawn++).observe(line, { subtree: true, childList: true });
        window.lines = [...document.querySelectorAll(".md-html")];
    }""")
    await tab.type(" More", after="Top.")
    assert await tab.page.evaluate("[redrawn, lines.every((l) => l.isConnected)]") == [0, True]


async def test_no_tag_or_attribute_reaches_the_page(server, visit):
    text = (
        'Top.\n\n<div id="made" class="toast" style="position:fixed" onclick="alert(1)"\n'
        '  align="center;color:red" title="Kept">\n<style>main{display:none}</style>\n'
        '<a name="made" href="javascript:alert(1)">link</a> <form><input></form>\n'
        '<table><tr><td width="9;position:fixed" colspan="x">cell</table>\n'
        f"{'<h1><div>' * 200}deep</div>\n\n<table>{'<td>x' * 5000}</table>\n"
    )
    tab = await visit(await server.create(text), bypass_csp=True)
    await expect(tab.content.get_by_title("Kept")).to_contain_text("<style>main{display:none}")
    await expect(tab.content.get_by_role("cell")).to_have_attribute("style", "width: 9px;")
    made = "#made, [name], .toast, [onclick], [data-align], [data-href], style, form, input"
    await expect(tab.content.locator(made)).to_have_count(0)
    await expect(tab.content.locator(".md-raw").last).to_contain_text("<table><td>x")
    deep = tab.content.get_by_text("deep")
    assert await deep.evaluate("(words) => parseFloat(getComputedStyle(words).fontSize)") < 40


async def test_the_pointer_and_the_arrows_get_in_and_out(server, visit):
    doc = await server.create("Top.\n" + TABLE + FOLDS)
    tab = await visit(doc, viewport=TALL)
    table = tab.content.get_by_role("table")
    for words in ("cell here", "tidy"):
        await click_before(tab, words)
        await expect(tab.content).to_contain_text('<td colspan="2">')
        await tab.type("X")
        assert f"X{words}" in await tab.text()
        await tab.content.get_by_text("Top.").click()
        await expect(table).to_be_visible()
    await tab.press("ArrowDown", "ArrowDown")
    await expect(table).to_have_count(0)
    await tab.press("ArrowUp")
    await expect(table).to_be_visible()

    await expect(tab.content).not_to_contain_text("treasure")
    await click_before(tab, "First fold")
    await expect(tab.content).to_contain_text("treasure")
    await tab.button("Details").first.press("Enter")
    await expect(tab.content).not_to_contain_text("treasure")
    await tab.select("Buried", "end")
    await expect(tab.content).to_contain_text("coins")

    # Drawn words can be selected, and stay drawn while they are commented on or typed over.
    box = await box_of(tab, "wide")
    await tab.page.mouse.move(box["left"] + 1, box["y"])
    await tab.page.mouse.down()
    await tab.page.mouse.move(box["right"] - 1, box["y"], steps=3)
    await tab.page.mouse.up()
    await tab.button("Comment on the selection").click()
    await expect(table.locator("mark")).to_have_text("wide")
    await tab.press("Escape")
    box, before = await box_of(tab, "Before"), await tab.text()
    await tab.page.mouse.dblclick(box["left"] + 9, box["y"])
    await tab.type("Old")
    await tab.shows(before.replace("Before", "Old"))


async def test_marks_and_carets_in_what_is_drawn_can_be_seen(server, visit):
    text = (
        "---\ntitle: Plans\n---\n\nTop $e=mc^2$ and $a+b$.\n\n"
        '<p align="right">Some plain words</p>\n\n<p align="center">Middle</p>\n' + TABLE + FOLDS
    )
    doc = await server.create(text)
    quotes = ["Plans", "$e=mc^2$", "right", "wide cell", "treasure"]
    for quote in quotes:
        ok(await doc.op("comment.add", quote=quote, text=f"About {quote}"))
    for quote, content in [("a+b", "a-b"), ("center", "justify"), ("After", "Later")]:
        ok(await doc.op("suggestion.add", kind="replace", quote=quote, content=content))
    tab = await visit(doc, viewport=TALL)
    await expect(tab.content.locator("mark")).to_have_text(quotes)
    await expect(tab.content.locator("del, ins")).to_have_count(6)
    for mark in await tab.content.locator("mark, del, ins").all():
        await expect(mark).to_be_in_viewport()
    await expect(tab.content.get_by_role("table").locator("ins")).to_have_text("Later")
    await expect(tab.content).not_to_contain_text("coins")

    await tab.button("Details").first.click()
    await expect(tab.content).not_to_contain_text("treasure")
    await tab.select("End.", "end")
    for words in ("treasure", "wide cell"):
        await tab.press("Control+Alt+k")
        mark = tab.content.locator("mark.is-active")
        await expect(mark).to_have_text(words)
        await tab.page.wait_for_function("""() => {
            const top = (selector) => document.querySelector(selector).getBoundingClientRect().top;
            return Math.abs(top(".card.is-active") - top("mark.is-active")) < 20;
        }""")

    other = await visit(await doc.link(), "Ada")
    for words, near in [("coins", "Second fold"), ("<tr><td colspan", "wide cell")]:
        await other.select(words[:3] if words == "coins" else words, "end")
        y = (await box_of(tab, near))["y"]
        await tab.page.wait_for_function(
            """(y) => {
                const box = document.querySelector(".peer-caret")?.getBoundingClientRect();
                return box && box.height > 0 && box.top <= y && y <= box.bottom;
            }""",
            arg=y,
        )


async def test_find_shows_its_match_and_skips_addresses(server, visit):
    text = (
        'Top $x_{kelp}$.\n\n<p title="kelp">\n<a href="https://example.org/kelp">Link</a></p>\n\n'
        "<!-- kelp -->\n\n<details><summary>More</summary>\n\nDried kelp.\n\n</details>\n\n"
        '```mermaid\npie\n  "kelp": 1\n```\n'
    )
    tab = await visit(await server.create(text))
    await tab.select("Top", "start")
    await tab.press("Control+f")
    await tab.type("kelp")
    await expect(tab.page.locator(".find-count")).to_have_text(
        "5 matches (1 skipped in hidden markup)"
    )
    for number in range(1, 6):
        await tab.press("Enter")
        await expect(tab.page.locator(".find-count")).to_contain_text(f"{number} of 5")
        await expect(tab.page.locator(".cm-searchMatch-selected")).to_be_in_viewport()


async def test_a_click_on_maths_finds_its_letter(server, visit):
    tab = await visit(await server.create("Top.\n\n```math\n\\frac{a}{b} = a + c\n```\n\nEnd.\n"))
    await tab.content.locator("mi", has_text="a").last.click()
    await tab.type("2")
    assert "= 2a + c" in await tab.text()
    await tab.select("End.", "start")
    await expect(tab.content).not_to_contain_text("frac")
    await tab.press("ArrowUp", "ArrowUp")
    await expect(tab.content).to_contain_text("frac")
    assert await tab.page.evaluate(f"{VIEW}.state.selection.main.head") > len("Top.\n")


async def test_folded_text_goes_only_with_all_of_its_element(server, visit):
    details = "<details>\n<summary>More info</summary>\n\nFolded\n\n</details>"
    text = f"Top\n\n{details}\n\n## Next\n"
    tab = await visit(await server.create(text))
    # A drag that ends a little too low looks just like one over the summary's words.
    await tab.select(details[details.index("More") :] + "\n")
    await tab.type("New")
    await tab.shows(text.replace("More info", "New"))

    await tab.select("Top\n\n" + details.replace("More info", "New") + "\n\n")
    await tab.press("Backspace")
    await tab.shows("## Next\n")
