"""Stages a review on a real server and photographs it: `python -m tests.editor.screenshot`."""

import asyncio
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.async_api import expect

from tests.support.browser import chromium, open_tab
from tests.support.documents import ok
from tests.support.paths import ROOT
from tests.support.server import local_server
from tests.support.spaces import create_space

PICTURE = ROOT / "docs" / "images" / "review.png"

PLAN = """\
# Offline mode: launch plan

Field teams lose their connection for hours at a time. From the next release, the app will be able to keep working without one, and **syncs every change** once the signal is back.

## Rollout

We start with a very small pilot and widen it each week, unless the [error budget](https://example.org/budget) is spent.

| Stage | Who gets it | Share |
|---|---|--:|
| Pilot | Two survey crews | 2% |
| Beta | Everyone who opted in | 25% |
| General | All accounts | 100% |

## Before we ship

- [x] Queue writes in `outbox.db`
- [x] Show a clear warning when storage is nearly full
- [ ] Test a week offline on the oldest supported phone

> If two people change the same record, we keep both versions and ask.
"""  # noqa: E501
OTHERS = (
    *("README.md", "CHANGELOG.md", "design/conflicts.md", "design/storage.md"),
    *("guides/install.md", "plans/roadmap.md"),
)


async def stage_review(server, visit):
    """An agent and two people in one document of a space. Returns the owner's tab."""
    space = await create_space(server, dict.fromkeys(OTHERS, "Text.\n"), name="field-app")
    doc = await space.add("plans/launch.md", PLAN)
    ok(await doc.request("PUT", "tracking", {"enabled": True}))
    storage = await space.at("design/storage.md")
    ok(await storage.op("comment.add", quote="Text", text="Which database?"))
    agent = await doc.link("editor", kind="agent", name="reviewer")
    writer = await (await visit(doc.url, "Writer")).saved()
    editor = await (await visit((await doc.link("editor")).url, "Editor")).saved()

    suggestion = {"kind": "replace", "quote": "will be able to keep", "content": "keeps"}
    ok(await agent.op("suggestion.add", text="Shorter, and it agrees with “syncs”.", **suggestion))
    ok(await agent.op("text.replace", find="each week", content="every Monday"))
    question = {
        "quote": "25%",
        "text": "Only 9% of accounts have opted in. Where is the rest from?",
    }
    ok(await agent.op("comment.add", **question))
    await agent.post("presence", {"status": "checking the figures"})

    await editor.card("Only 9%").click()
    await editor.page.get_by_role("textbox", name="Reply").fill(
        "Good catch. We will invite the others."
    )
    await editor.press("Enter")
    await editor.switch_to("Suggesting")
    await editor.type(" and tablet", after="oldest supported phone")
    await expect(writer.cards).to_have_count(4)
    await editor.select("keep both versions", "end")
    await writer.card("Only 9%").click()
    await expect(writer.page.locator(".peer-caret")).to_be_visible()
    return writer


async def main():
    with TemporaryDirectory() as folder:
        async with local_server(Path(folder)) as server, chromium() as browser:
            options = {"viewport": {"width": 1440, "height": 910}, "device_scale_factor": 1.25}
            writer = await stage_review(
                server, lambda url, name: open_tab(browser, url, name, **options)
            )
            await writer.page.screenshot(path=PICTURE)
    print(PICTURE)


if __name__ == "__main__":
    asyncio.run(main())
