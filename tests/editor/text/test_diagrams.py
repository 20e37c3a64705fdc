"""A Mermaid fence is drawn as an image, which can do nothing to the page."""

import re
from urllib.parse import unquote

import pytest
from playwright.async_api import expect

from tests.support.browser import PHONE
from tests.support.documents import ok

pytestmark = pytest.mark.asyncio(loop_scope="session")


def fenced(*sources):
    return "Top.\n\n" + "".join(f"```mermaid\n{source}\n```\n\n" for source in sources) + "End.\n"


async def test_a_diagram_follows_its_source_and_the_theme(server, visit):
    doc = await server.create("No diagram.\n")
    tab = await visit(doc)
    assert tab.page.workers == []
    text = fenced("flowchart LR\n  A[<small>Draft</small>] --> B[Review] --> C[Publish]")
    ok(await doc.op("text.insert", content=text, position="after"))
    image = tab.content.get_by_role("img", name="Diagram")
    await expect(image).to_have_attribute("alt", "Diagram (flowchart): Draft, Review, Publish")
    await expect(image).not_to_have_js_property("naturalWidth", 0)
    await expect(tab.content).not_to_contain_text("-->")
    light = await image.get_attribute("src")
    await tab.choose("Document menu", "Dark theme")
    await expect(image).not_to_have_attribute("src", light)

    await image.click()
    await tab.type("Peer ")
    await expect(tab.content).to_contain_text("B[Peer Review]")
    await expect(image).to_have_attribute("alt", "Diagram (flowchart): Draft, Peer Review, Publish")
    await tab.type(" --> [", after="C[Publish]")
    await tab.select("End.", "start")
    await expect(tab.page.locator(".md-diagram-fault")).to_contain_text("line 2")
    await expect(tab.content).to_contain_text("C[Publish] --> [")
    await tab.select(" --> [")
    await tab.press("Delete")
    await tab.select("End.", "start")
    await expect(tab.content).not_to_contain_text("-->")
    await tab.press("ArrowUp", "ArrowUp")
    await expect(tab.content).to_contain_text("-->")
    await tab.press("ArrowDown")
    await expect(tab.content).not_to_contain_text("-->")

    ok(await doc.op("comment.add", quote="Draft", text="Whose?"))
    ok(await doc.op("suggestion.add", kind="replace", quote="Publish", content="Ship"))
    await expect(tab.content.locator("mark, del, ins")).to_have_text(["Draft", "Publish", "Ship"])
    await expect(image).to_be_visible()


async def test_a_fill_that_is_set_for_white_words_is_drawn(server, visit):
    sequence = '"themeVariables": {"actorBkg": "#123456", "actorTextColor": "white"}'
    flow = '"themeVariables": {"primaryColor": "#123456", "primaryTextColor": "white"}'
    text = fenced(
        f"%%{{init: {{{sequence}}}}}%%\nsequenceDiagram\nloop Daily\nAnn->>Bob: Hi\nend",
        f'%%{{init: {{"theme": "default", {flow}}}}}%%\nflowchart LR\nAnn --> Bob',
    )
    tab = await visit(await server.create(text))
    images = tab.content.get_by_role("img", name="Diagram")
    await expect(images).to_have_count(2)
    sources = await images.evaluate_all("all => all.map((image) => image.src)")
    await tab.page.goto("about:blank")
    white = re.compile(r"255, 255, 255|srgb 1 1 1")
    for source in reversed(sources):
        await tab.page.set_content(unquote(source.partition(",")[2]))
        fills = await tab.page.locator("rect").evaluate_all(
            "all => all.map((box) => getComputedStyle(box).fill)"
        )
        assert fills.count("rgb(18, 52, 86)") >= 2
        await expect(tab.page.get_by_text("Ann").last).to_have_css("fill", white)
    await expect(tab.page.get_by_text("Daily")).not_to_have_css("fill", white)


async def test_a_wide_diagram_scrolls_and_a_long_source_keeps_it_in_sight(server, visit):
    steps = "\n".join(f"  s{n} --> s{n + 1}" for n in range(60))
    tab = await visit(await server.create(fenced(f"flowchart LR\n{steps}")), viewport=PHONE)
    image = tab.content.get_by_role("img", name="Diagram")
    assert (await image.bounding_box())["width"] > int(await image.get_attribute("width")) * 0.69
    await tab.select("s1 -->", "start")
    inset = tab.page.locator(".md-diagram-inset img")
    await expect(inset).to_be_in_viewport()
    assert (await inset.bounding_box())["width"] > 200


async def test_no_diagram_runs_fetches_restyles_or_holds_up_the_page(server, visit):
    unruly = (
        '%%{init: {"securityLevel": "loose", "maxEdges": 99999, "themeCSS": "main{display:none}"'
        ', "fontFamily": "x}main{display:none"}}%%\nflowchart LR\n'
        '  A["<img src=https://example.org/a onerror=alert(1)>"] --> B["<script>alert(1)</script>"]'
        '\n  click A call alert(1)\n  C@{ img: "https://example.org/c" }'
    )
    fan = " & ".join(f"n{n}" for n in range(60))
    doc = await server.create("")
    tab = await visit(doc, bypass_csp=True)
    outside = []
    await tab.page.context.route("https://example.org/**", lambda route: outside.append(route))
    text = fenced(unruly, f"flowchart LR\n  {fan} --> {fan}", "pie\n" + "%% filler\n" * 6000)
    ok(await doc.op("text.insert", content=text, position="after"))
    image = tab.content.get_by_role("img", name="Diagram")
    await expect(image).not_to_have_js_property("naturalWidth", 0)
    assert "display:none" not in unquote(await image.get_attribute("src"))
    fault = tab.page.locator(".md-diagram-fault")
    await expect(fault.first).to_contain_text("It is too large")
    await tab.select("End.", "end")
    await expect(fault.last).to_contain_text("50000")
    assert outside == []


async def test_a_layout_that_takes_too_long_is_ended_while_typing_goes_on(server, visit):
    doc = await server.create("")
    tab = await visit(doc)
    await tab.page.clock.install()
    # Within each limit on size, and seconds of work. The page's clock is then put forward.
    edges = "\n".join(f"n{n * 7 % 293}-->|x|n{n * n % 307}" for n in range(1900))
    text = fenced(f"flowchart TD\n{edges}", 'pie\n"Next": 1')
    ok(await doc.op("text.insert", content=text, position="after"))
    await expect(tab.page.locator(".md-diagram[aria-busy]")).to_have_count(2)
    await tab.select("Top.", "end")
    while await tab.page.locator(".md-diagram-note:not(:empty)").count() == 2:
        await tab.page.clock.fast_forward(11_000)
        await tab.type("!")
    assert "Top.!" in await tab.text()
    await tab.select("End.", "end")
    await expect(tab.page.locator(".md-diagram-fault")).to_contain_text("more than 10 seconds")
    await expect(tab.content.get_by_role("img", name="Next")).to_be_visible()


async def test_a_pre_is_drawn_in_a_cell_and_as_a_diagram(server, visit):
    tab = await visit(
        await server.create(
            "Top.\n\n| Code |\n|---|\n| <pre>one<br>  two</pre> |\n\n"
            '> <pre lang="mermaid">\n> flowchart LR\n>   Draft --&gt; Review\n> </pre>\n\n'
            "<table><tr><td>Beside</td><td>\n"
            "<pre lang=mermaid><code>flowchart LR\n  Left[Far<br/>left] --> Right</code></pre>\n"
            "</td></tr></table>\n\n"
            '<!-- <pre lang="mermaid">flowchart LR; Old</pre> -->\n\n'
            '<pre lang="text">flowchart TD</pre>\n'
        )
    )
    await expect(tab.content.locator(".md-cell .md-html-pre")).to_have_text("one two")
    images = tab.content.get_by_role("img", name="Diagram")
    await expect(images).to_have_count(2)
    await expect(images.first).to_have_attribute("alt", "Diagram (flowchart): Draft, Review")
    await expect(tab.content).not_to_contain_text("Draft")
    await expect(tab.content).to_contain_text("flowchart TD")
    await tab.type("ed", after="Review")
    await expect(images.first).to_have_attribute("alt", "Diagram (flowchart): Draft, Reviewed")
    page = (await tab.download(tab.choose("Document menu", "Download HTML"))).decode()
    assert re.findall(r'alt="Diagram \(flowchart\): (.*?)"', page) == [
        "Draft, Reviewed",
        "Far left, Right",
    ]
