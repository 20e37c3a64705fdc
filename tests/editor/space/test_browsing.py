"""Finding one's way in a space: the tree, the switcher, search, links and review."""

import io
import re
import zipfile

import pytest
from playwright.async_api import expect

from tests.editor.attachments.pictures import PASTE
from tests.editor.space.wiki import HOME, arrives, row, view, wiki
from tests.support.browser import VIEW
from tests.support.documents import ok, refused
from tests.support.server import until
from tests.support.spaces import create_space

pytestmark = pytest.mark.asyncio(loop_scope="session")

CARET_LINE = f"{VIEW}.state.doc.lineAt({VIEW}.state.selection.main.head).text"


async def caret_is_on(tab, line):
    async def there():
        return await tab.page.evaluate(CARET_LINE) == line

    await until(there)


async def test_the_tree_the_switcher_and_search_lead_to_a_document_by_keyboard(server, visit):
    space, docs = await wiki(server)
    tab = await visit(space.url)
    await expect(row(tab, "README.md")).to_be_visible()

    # The tree follows what others do.
    ok(await docs["notes/Plan.md"].op("comment.add", quote="May", text="Why not April?"))
    await expect(row(tab, "notes")).to_have_accessible_name("notes, 1 open mark")
    await tab.press("Control+Alt+e")
    await expect(row(tab, "assets")).to_be_focused()
    await tab.press("n", "ArrowRight", "ArrowRight")
    await expect(row(tab, "notes/Plan.md")).to_be_focused()
    await tab.press("Enter")
    await arrives(tab, docs["notes/Plan.md"])
    await expect(row(tab, "notes/Plan.md")).to_have_attribute("aria-current", "page")

    await tab.press("Control+Alt+p")
    await expect(tab.dialog.get_by_role("combobox")).to_be_focused()
    await tab.type("readm")
    await expect(tab.dialog.get_by_role("option")).to_have_count(1)
    await tab.press("Enter")
    await arrives(tab, docs["README.md"])

    async def indexed():
        return ok(await space.get("search", q="lantern"))["results"]

    await until(indexed)
    await tab.press("Control+Alt+f")
    await expect(tab.page.get_by_role("searchbox")).to_be_focused()
    await tab.type("CAFE lantern")
    await expect(tab.page.locator(".passage mark")).to_have_text(["café", "lantern"])
    await tab.press("ArrowDown", "Enter")
    await arrives(tab, docs["guides/setup.md"])
    await caret_is_on(tab, "Bring a café lantern.")
    await expect(tab.page.locator(".pointed-line")).to_be_in_viewport()
    await expect(tab.page.get_by_role("searchbox")).to_have_value("CAFE lantern")

    await tab.press("Control+Alt+e")
    await expect(row(tab, "guides/setup.md")).to_be_focused()
    await view(tab, "Backlinks").click()
    await expect(tab.page.locator(".results .path-name")).to_have_text(
        ["README.md", "Plan.md notes"]
    )


async def test_links_and_images_resolve_and_are_completed(server, visit):
    _, docs = await wiki(server)
    tab = await visit(docs["README.md"])
    missing = tab.content.locator("[data-missing]")
    await expect(missing).to_have_text(["the rules", re.compile("gone")])
    await expect(tab.content.locator('[data-href="[[Plan]]"]')).to_have_count(2)
    await expect(tab.content.locator("img[src^='blob:']")).to_have_count(2)

    offers = tab.page.get_by_role("listbox", name="Links").get_by_role("option")
    await tab.type(" [[pla", after="The end.")
    await expect(offers).to_have_text(["Plan.md notes"])
    await tab.press("Enter")
    await tab.type(" [x](guides/setup.md#too")
    await expect(offers).to_have_text(["Tools"])
    await tab.press("Tab")
    await tab.shows(HOME.replace("end.", "end. [[Plan]] [x](guides/setup.md#tools)"))

    await tab.select("the set", "end")
    await tab.press("Alt+Enter")
    await arrives(tab, docs["guides/setup.md"])
    await caret_is_on(tab, "## Tools")
    assert "[[Plan]] [x](" in await docs["README.md"].text()

    await tab.page.go_back()
    await arrives(tab, docs["README.md"])
    await missing.first.click(modifiers=["Control"])
    await expect(tab.dialog.get_by_label("Name")).to_have_value("rules.md")
    async with tab.page.expect_navigation():
        await tab.button("Create").click()
    await expect(row(tab, "rules.md")).to_have_attribute("aria-current", "page")


async def test_wiki_links_show_their_words_and_reach_blocks_and_nested_headings(server, visit):
    text = (
        "Top\n\n![[Plan]] ![[Plan|300]] [[R&D]] [[Plan|`code`]] \\[[a&b]] [[Node.js]] [[a.pdf]]\n\n"
        "| [[Plan\\|label]] |\n|---|\n\n"
        "[[#^b|block]] [[#Two#B|nested]] [[#C# too|sharp]] [[Links#Two#B|named]] [[#^two|none]]\n\n"
        "# One\n\n## B\n\n# Two\n\n### B\n\n# C# too\n\nA block ^b\n"
    )
    space = await create_space(server, {"Plan.md": ""})
    tab = await visit(await space.add("Links.md", text))
    await expect(tab.content.locator(".cm-line").nth(2)).to_have_text(
        "Plan Plan R&D code [[a&b]] Node.js a.pdf"
    )
    await expect(tab.content.locator(".cm-line", has_text="label")).to_have_text("label")
    await expect(tab.content.locator(".md-broken")).to_have_text(["none"])
    places = {"block": "A block ^b", "nested": "### B", "sharp": "# C# too", "named": "### B"}
    for words, line in places.items():
        await tab.select(f"|{words}", "end")
        await tab.press("Alt+Enter")
        await caret_is_on(tab, line)

    await tab.select("R&D", "end")
    await expect(tab.content).to_contain_text("[[R&D]]")
    await tab.select("a.pdf", "end")
    await expect(tab.page.locator(".link-bubble")).to_have_text("This space has no a.pdf.")
    await tab.select("Node.js", "end")
    await tab.press("Alt+Enter")
    await expect(tab.dialog.get_by_label("Name")).to_have_value("Node.js.md")


async def test_a_review_goes_from_document_to_document_and_ends_in_a_verdict(server, visit):
    space, docs = await wiki(server)
    setup, plan = docs["guides/setup.md"], docs["notes/Plan.md"]
    for doc, quote in (setup, "lantern"), (plan, "May"):
        ok(await doc.op("comment.add", quote=quote, text=f"About {quote}"))
        ok(await doc.op("review.request"))
    tab = await visit(f"{space.url}#review")
    await expect(tab.page.get_by_role("heading", name="Awaiting review")).to_be_focused()
    await tab.button("Start reviewing").click()
    await arrives(tab, setup)
    await expect(tab.page.locator(".card.is-active")).to_contain_text("About lantern")
    await tab.press("Control+Alt+n")
    await arrives(tab, plan)

    await tab.button("Ask for changes").click()
    await tab.dialog.get_by_label("Note (optional)").fill("Two things")
    await tab.button("Send").click()
    await expect(tab.dialog).to_be_hidden()
    events = ok(await space.get("events/pending", types="review.finished"))["events"]
    assert [(each["path"], each["data"]["verdict"], each["data"]["text"]) for each in events] == [
        (path, "changes", "Two things") for path in ("guides/setup.md", "notes/Plan.md")
    ]


async def test_a_link_made_for_one_document_shows_nothing_of_its_space(server, visit):
    space, docs = await wiki(server)
    owner = await visit(docs["README.md"])
    await expect(row(owner, "README.md")).to_be_visible()
    await owner.button("Share").click()
    await owner.button("Create link").click()
    await owner.button("Add agent").click()
    await expect(owner.button("Copy prompt")).to_be_visible()
    address = await owner.page.get_by_label("New link").input_value()
    assert space.token not in address + await owner.dialog.inner_html()
    refused(await space.with_token(address.partition("token=")[2]).get("tree"), 401, "UNAUTHORIZED")

    # Nor does the token get into the text, by a paste of the address or a drag from the tree.
    plan = docs["notes/Plan.md"]
    await owner.press("Escape")
    await owner.type(" ", after="The end.")
    await owner.page.evaluate(PASTE, [{}, {"text/plain": plan.url}])
    bare = plan.url.partition("?")[0]
    await owner.shows(HOME.replace("end.", f"end. {bare}"))
    await expect(owner.content.locator(f'[data-href="{bare}"]')).to_have_attribute(
        "title", re.compile("^Open notes/Plan.md")
    )
    await row(owner, "notes").click()
    await row(owner, "notes/Plan.md").drag_to(owner.content.locator(".cm-line").last)
    await owner.shows(HOME.replace("end.", f"end. {bare}") + "[Plan](notes/Plan.md)")

    # Nor by a phone keyboard's clipboard, which types it, nor into a comment or the title.
    await owner.type(" ", after="(notes/Plan.md)")
    await owner.page.keyboard.insert_text(plan.url)
    await owner.shows(HOME.replace("end.", f"end. {bare}") + f"[Plan](notes/Plan.md) {bare}")
    await owner.select("Start")
    await owner.press("Control+Alt+m")
    await expect(owner.cards.locator("textarea")).to_be_focused()
    await owner.page.evaluate("(url) => navigator.clipboard.writeText(url)", plan.url)
    await owner.type("See .")
    await owner.press("ArrowLeft", "Control+v")
    await owner.type(" too")
    await expect(owner.cards.locator("textarea")).to_have_value(f"See {bare} too.")
    await owner.press("Control+Enter")
    await owner.page.get_by_label("Title").fill(plan.url)
    await expect(owner.page.get_by_label("Title")).to_have_value(bare)
    await owner.press("Enter")
    await owner.saved()
    state = await docs["README.md"].state()
    assert [mark["text"] for mark in state["marks"].values()] == [f"See {bare} too."]
    assert state["title"] == bare
    await owner.page.goto(space.url)
    await owner.button("New document").click()
    await owner.dialog.get_by_label("Name").fill(plan.url)
    await expect(owner.dialog.get_by_label("Name")).to_have_value(bare)
    await expect(owner.page.locator(".toast")).to_contain_text("token was left out")

    guest = await (await visit(address)).saved()
    await expect(guest.content.locator(".md-wiki-link")).to_have_text("Plan")
    await expect(guest.button("Space")).to_have_count(0)
    fetched = await guest.page.evaluate("performance.getEntries().map(({ name }) => name)")
    assert not [name for name in fetched if "/spaces/" in name or "beside" in name]
    assert space.id not in await guest.page.evaluate("JSON.stringify(localStorage)")


async def test_a_tree_of_thousands_draws_only_what_is_near_the_screen(server, visit):
    space = await create_space(server)
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as packing:
        for number in range(1, 2001):
            packing.writestr(f"{number}.txt", "same")
    ok(await space.request("POST", "import", data=archive.getvalue()))
    tab = await visit(space.url)
    await row(tab, "1.txt").focus()
    await tab.press("End")
    await expect(row(tab, "2000.txt")).to_be_focused()
    await expect(row(tab, "1990.txt")).to_be_in_viewport()
    assert await tab.page.get_by_role("treeitem").count() < 60
