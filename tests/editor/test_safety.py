"""What people and agents write stays text, and a link's token stays in the page."""

import pytest
from playwright.async_api import expect

from tests.support.documents import ok

pytestmark = pytest.mark.asyncio(loop_scope="session")

MARKUP = "<img id=made src=x onerror=alert(1)>"
TEXT = f"""# {MARKUP}

<script id=made>alert(1)</script>

| {MARKUP} |
|---|
| cell |

- [ ] {MARKUP}

[script](javascript:alert(1)) [cased]( JaVaScRiPt:alert(1)) [data](data:text/html,x) [ref][r]
![{MARKUP}](javascript:alert(1)) [web](https://example.org/page)

[r]: javascript:alert(1)
"""


async def test_markup_stays_text_everywhere(server, visit):
    doc = await server.create(TEXT, title=MARKUP)
    agent = await doc.link(kind="agent", name=MARKUP)
    made = ok(await agent.op("comment.add", quote="cell", text=MARKUP))
    ok(await agent.op("comment.reply", markId=made["markId"], text=MARKUP))
    ok(await agent.op("suggestion.add", kind="insert", quote="cell", content=MARKUP, text=MARKUP))
    ok(await agent.post("presence", {"status": MARKUP, "summary": MARKUP}))
    ok(await doc.post("versions", {"name": MARKUP}))
    ok(await doc.request("PUT", "policy", {"rules": [{"id": "rule", "section": MARKUP}]}))
    # The policy would hide a mistake in the editor, so this tab does without it.
    tab = await visit(doc, bypass_csp=True)
    other = await visit(await doc.link(), MARKUP)
    await other.select("cell")

    async def stays_text(*selectors):
        for selector in selectors:
            await expect(tab.page.locator(selector).first).to_contain_text(MARKUP)
        await expect(tab.page.locator("#made")).to_have_count(0)

    await tab.button("Outline").click()
    # In the text, an image is drawn from its safe attributes alone, and a script is only words.
    await expect(tab.content.locator(":is(.md-h1, .md-cell) .md-image")).to_have_count(2)
    await expect(tab.content.locator("[onerror], script")).to_have_count(0)
    await expect(tab.content).to_contain_text("<script id=made>alert(1)</script>")
    await stays_text("ins", ".card-text", ".card-reply", ".card .name-tag")
    await stays_text(".peer-caret", ".activity", ".outline")
    await expect(tab.page.locator(".md-missing").last).to_contain_text(MARKUP)
    await expect(tab.page).to_have_title(f"{MARKUP} · coedit")
    await expect(tab.content.locator("[data-href], [href], img[src]")).to_have_text(["web"])
    for opener, selector in [
        (tab.page.get_by_label("Here now"), ".menu-row"),
        (tab.button("Share"), "dialog"),
        (tab.button("Version history"), ".versions"),
    ]:
        await opener.click()
        await stays_text(selector)
        await tab.press("Escape")
    await tab.page.goto(server.url)
    await stays_text(".recent")


async def test_the_policy_stops_inline_script_and_no_referrer_leaves(server, visit):
    doc = await server.create("")
    tab = await visit(doc)
    outside = []

    async def answer(route):
        outside.append((route.request.url, await route.request.all_headers()))
        await route.fulfill(body="")

    await tab.page.context.route("https://example.org/**", answer)
    text = "![picture](https://example.org/picture) [page](https://example.org/page)"
    ok(await doc.op("text.insert", content=text, position="after"))
    await expect(tab.page.locator(".md-link")).to_be_visible()
    await tab.page.get_by_label("Title").focus()
    await expect(tab.page.locator(".md-missing")).to_be_visible()
    async with tab.page.context.expect_page() as opened:
        await tab.page.locator(".md-link").click(modifiers=["Control"])
    page = await opened.value
    await page.wait_for_url("https://example.org/page")
    assert await page.evaluate("[document.referrer, window.opener]") == ["", None]
    assert {url for url, _ in outside} >= {
        "https://example.org/picture",
        "https://example.org/page",
    }
    assert not any("referer" in headers or doc.token in str(headers) for _, headers in outside)

    assert tab.errors == []
    ran = await tab.page.evaluate("""() => {
        document.body.appendChild(document.createElement("script")).text = "window.ran = true";
        return window.ran;
    }""")
    assert ran is None
    assert "Content Security Policy" in tab.errors.pop()
