"""The page of `coedit review`, whose server stops with the verdict."""

import pytest
from playwright.async_api import expect

from tests.web.review.terminal import Terminal

pytestmark = pytest.mark.asyncio(loop_scope="session")

ENDED, UNREACHABLE = "The review has ended.", "The server cannot be reached."


async def test_the_page_says_that_the_review_has_ended(visit, tmp_path):
    (folder := tmp_path / "work").mkdir()
    (plan := folder / "plan.md").write_text("# Plan\n")
    terminal = Terminal(tmp_path / "opened")
    try:
        running = await terminal.review(plan)
        tab = await visit(str(running.link))
        await tab.saved()
        await tab.choose("Review", "Finish review")
        await tab.dialog.get_by_role("combobox").select_option(label="Ask for changes")
        await tab.button("Send").click()
        await running.outcome()
        await expect(tab.page.locator(".banner.is-info")).to_contain_text(ENDED)

        running = await terminal.review(folder)
        await tab.page.goto(str(running.link))
        await tab.button("Start reviewing").click()
        # It counts a document that has a request and no marks.
        await expect(tab.page.locator("[role=tab] .badge")).to_have_text("1")
        await tab.page.goto(str(running.link))
        await expect(tab.button("Approve")).to_be_visible()
        running.review.stop()
        await running.outcome()
        await expect(tab.page.locator(".banners")).to_contain_text(UNREACHABLE)

        running = await terminal.review(folder)
        await tab.page.goto(str(running.link))
        await tab.button("Approve").click()
        await tab.button("Send").click()
        await running.outcome()
        await expect(tab.page.locator(".banner.is-info")).to_contain_text(ENDED)
        await expect(tab.page.locator("body")).not_to_contain_text(UNREACHABLE)
    finally:
        await terminal.close()
