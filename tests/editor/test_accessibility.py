import pytest
from playwright.async_api import expect

from tests.editor.screenshot import stage_review
from tests.support.browser import PHONE
from tests.support.documents import ok
from tests.support.paths import ROOT

pytestmark = pytest.mark.asyncio(loop_scope="session")

AXE = ROOT / "web/editor/node_modules/axe-core/axe.min.js"

SERIOUS = """async () => {
    const { violations } = await axe.run({ resultTypes: ["violations"] });
    return violations
        .filter(({ impact }) => ["serious", "critical"].includes(impact))
        .flatMap(({ id, nodes }) => nodes.map((n) => `${id}: ${n.html} ${n.failureSummary}`));
}"""


async def violations(tab):
    if not await tab.page.evaluate("'axe' in window"):
        await tab.page.evaluate(AXE.read_text())
    found = []
    for theme in "light", "dark":
        await tab.page.emulate_media(color_scheme=theme)
        found += await tab.page.evaluate(SERIOUS)
    return found


@pytest.mark.skipif(not AXE.exists(), reason="No axe-core: run `npm ci` in web/editor.")
async def test_axe_finds_nothing_serious_in_either_theme(server, visit):
    doc, tab = await stage_review(server, visit)
    ok(await doc.post("versions", {"name": "First"}))
    code = "```js\nconst a = 'b' + 1; // c\n```"
    ok(await doc.op("edit.apply", kind="replace", quote="## Rollout", content=f"## Code\n\n{code}"))
    await tab.choose("Document menu", "Who wrote what")
    await expect(tab.page.locator(".legend")).not_to_be_empty()
    await tab.content.press("Control+f")
    await tab.button("Outline").click()
    await tab.button("Document menu").click()
    assert await violations(tab) == []

    await tab.press("Escape")
    await tab.button("Version history").click()
    await expect(tab.dialog.locator("ins").first).to_be_visible()
    assert await violations(tab) == []

    await tab.press("Escape")
    await tab.button("Share").click()
    await tab.button("Add agent").click()
    await expect(tab.button("Copy prompt")).to_be_visible()
    assert await violations(tab) == []

    await tab.press("Escape")
    await tab.button("Outline").click()
    await tab.page.set_viewport_size(PHONE)
    ok(await doc.post("replace", {"markdown": await doc.text()}))
    await expect(tab.banners).to_contain_text("replaced")
    await tab.saved()
    await tab.button("Next comment or suggestion").click()
    await expect(tab.page.locator(".card.is-active")).to_be_in_viewport(ratio=1)
    assert await violations(tab) == []
    assert await tab.page.evaluate("document.body.scrollWidth") == PHONE["width"]

    await tab.page.goto(server.url)
    await expect(tab.page.get_by_role("link", name="Launch plan")).to_be_visible()
    assert await violations(tab) == []

    # Control: it does report a button with no name.
    await tab.page.evaluate("document.querySelector('.button').textContent = ''")
    assert any(found.startswith("button-name") for found in await violations(tab))
