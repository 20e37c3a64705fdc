"""The editor in the system's Chromium, driven as a person would drive it."""

import json
import os
import shutil
from contextlib import asynccontextmanager

import pytest
from playwright.async_api import async_playwright, expect

from tests.support.server import PATIENCE, until

WIDE = {"width": 1280, "height": 800}
PHONE = {"width": 390, "height": 780}

# CodeMirror draws only part of a long text and hides syntax, so exact text comes from its state.
VIEW = "document.querySelector('.cm-content').cmTile.root.view"

OFFERED = """() => {
    const texts = [];
    navigator.clipboard.writeText = async (text) => texts.push(text);
    for (const button of document.querySelectorAll(".banner button"))
        if (/^Cop(y|ied)$/.test(button.textContent)) button.click();
    delete navigator.clipboard.writeText;
    return texts;
}"""

# Chromium keeps only the last such list, so the first three repeat Playwright's. The others are
# pages and processes that it would start for each window, at a second of CPU.
UNWANTED = [
    "AvoidUnnecessaryBeforeUnloadCheckSync",
    "DestroyProfileOnBrowserClose",
    "PaintHolding",
    "SpareRendererForSitePerProcess",
    "WebUIOmniboxAimPopup",
    "WebUIOmniboxPopup",
]

expect.set_options(timeout=PATIENCE * 1000)


@asynccontextmanager
async def chromium():
    names = (os.environ.get("CHROMIUM"), "chromium", "chromium-browser", "google-chrome")
    path = next((found for name in names if name and (found := shutil.which(name))), None)
    if path is None:
        pytest.skip("No browser: install Chromium (`apt install chromium`), or set CHROMIUM.")
    async with async_playwright() as playwright:
        flags = ["--disable-gpu", f"--disable-features={','.join(UNWANTED)}"]
        browser = await playwright.chromium.launch(executable_path=path, args=flags)
        try:
            yield browser
        finally:
            await browser.close()


async def open_tab(browser, url, name=None, **options):
    """A person with a browser profile of their own. Keywords go to Playwright's context."""
    permissions = ["clipboard-read", "clipboard-write"]
    context = await browser.new_context(**{"viewport": WIDE, "permissions": permissions, **options})
    if name:
        stored = json.dumps(json.dumps(name))
        await context.add_init_script(f"localStorage['coedit:name'] ??= {stored}")
    tab = Tab(await context.new_page())
    await tab.page.goto(url)
    return tab


class Tab:
    def __init__(self, page):
        self.page = page
        self.status = page.get_by_role("status")
        self.banners = page.get_by_role("alert")
        self.content = page.locator(".cm-content")
        self.cards = page.locator(".card")
        self.dialog = page.get_by_role("dialog").last
        self.errors = []
        self.leave_warnings = 0
        page.on("pageerror", lambda error: self.errors.append(error.stack or error.message))
        page.on("console", self._on_console)
        page.on("dialog", self._on_dialog)

    def _on_console(self, message):
        # Refused requests and lost sockets are what many tests are about.
        # Chromium also logs a warning on leaving that it drops, on a page never touched.
        known = ("Failed to load resource", "WebSocket connection", "Blocked attempt to show")
        expected = message.text.startswith(known)
        if message.type == "error" and not expected:
            self.errors.append(message.text)

    async def _on_dialog(self, dialog):
        if dialog.type == "beforeunload":
            self.leave_warnings += 1
        else:
            self.errors.append(f"A script opened a dialog: {dialog.message}")
        await dialog.accept()

    async def beside(self, url):
        """Another tab of the same browser profile. Its errors count as this one's."""
        tab = Tab(await self.page.context.new_page())
        tab.errors = self.errors
        await tab.page.goto(url)
        return tab

    async def saved(self):
        # Playwright's own polling slows down so soon that it would take most of a test's time.
        async def saved():
            return await self.status.text_content() == "Saved"

        await until(saved)
        return self

    async def text(self):
        return await self.page.evaluate(f"{VIEW}.state.doc.toString()")

    async def shows(self, text):
        async def same():
            return await self.text() == text

        try:
            await until(same)
        except AssertionError:
            assert await self.text() == text

    async def select(self, words, side=None):
        """Selects the first such words, or puts the caret at their "start" or "end"."""
        await self.page.evaluate(
            f"""([words, side]) => {{
                const view = {VIEW}, start = view.state.doc.toString().indexOf(words);
                if (start < 0) throw new Error(`Not in the text: ${{words}}`);
                const end = start + words.length, caret = {{ start, end }}[side];
                view.focus();
                view.dispatch({{
                    selection: {{ anchor: caret ?? start, head: caret ?? end }},
                    userEvent: "select",
                    scrollIntoView: true,
                }});
            }}""",
            [words, side],
        )

    async def type(self, text, after=None):
        if after is not None:
            await self.select(after, "end")
        await self.page.keyboard.type(text)

    async def press(self, *keys):
        for key in keys:
            await self.page.keyboard.press(key)

    def button(self, name, within=None):
        return (within or self.page).get_by_role("button", name=name, exact=True)

    def card(self, words):
        return self.cards.filter(has_text=words)

    async def choose(self, menu, item):
        await self.button(menu).click()
        await self.button(item, self.page.locator(".menu:popover-open")).click()

    async def switch_to(self, mode):
        await self.page.get_by_label("Mode", exact=True).select_option(label=mode)

    async def download(self, click):
        """Awaits `click`, and returns the bytes of the file that it gives."""
        async with self.page.expect_download() as started:
            await click
        return (await (await started.value).path()).read_bytes()

    async def clipboard(self):
        return await self.page.evaluate("navigator.clipboard.readText()")

    async def offered(self):
        """What each Copy button in a banner gives."""
        return await self.page.evaluate(OFFERED)

    async def offers(self, *texts):
        async def same():
            return sorted(await self.offered()) == sorted(texts)

        try:
            await until(same)
        except AssertionError:
            assert sorted(await self.offered()) == sorted(texts)
