"""Lines of any length, with any end, in any script."""

import pytest
from playwright.async_api import expect

from tests.support.documents import ok

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_a_giant_line_is_typed_in_and_compared_without_drawing_all_of_it(server, visit):
    half = "Some *words* and [a link](u). " * 5000
    image = f"![a](data:image/png;base64,{'A' * 50_000})"
    doc = await server.create(f"{half}HERE {half}\n\n{image}")
    ok(await doc.post("versions", {"name": "Before"}))
    tab = await visit(doc)
    await tab.type(" **now**", after="HERE")
    await expect(tab.content.locator(".tok-strong", has_text="now")).to_be_in_viewport()
    await tab.select("base64,AAAA", "end")
    await expect(tab.content).to_contain_text("base64,…")
    await tab.saved()
    assert await tab.text() == f"{half}HERE **now** {half}\n\n{image}"

    await tab.button("Version history").click()
    diff = tab.page.locator(".diff")
    await expect(diff.locator("ins")).to_contain_text("**now**")
    assert len(await diff.text_content()) < 5000
    await diff.get_by_role("button", name="unchanged characters").first.click()
    await expect(diff.get_by_role("button")).to_have_count(1)
    assert (await diff.text_content()).startswith(f"{half}HERE **now**")
    assert max(map(len, await diff.locator(".stretch").all_text_contents())) < 9000


async def test_a_cr_alone_ends_a_line_and_its_words_can_be_commented_on(server, visit):
    text = "One\r## Legal\rTwo\r\nThree\n"
    doc = await server.create(text)
    tab = await visit(doc)
    await expect(tab.content.locator(".md-h2")).to_have_text("Legal")
    await tab.select("Legal\nTwo")
    await tab.press("Control+Alt+m")
    await tab.type("Why?")
    await tab.press("Control+Enter")
    await tab.type("!", after="One")
    await tab.saved()
    state = ok(await doc.get("state"))
    assert state["markdown"] == text.replace("One", "One!")
    assert [mark["quote"] for mark in state["marks"].values()] == ["Legal\rTwo"]


async def test_wrapped_chinese_flows_with_no_space(server, visit):
    line = "我们的团队每次发布都会检查信号" * 3
    tab = await visit(await server.create(f"{line}\n{line}\n\n短\n句"))
    assert await tab.content.locator(".cm-line").all_text_contents() == [line * 2, "", "短", "句"]
