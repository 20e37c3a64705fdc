import asyncio

import pytest
from playwright.async_api import expect

from tests.support.browser import VIEW
from tests.support.documents import ok
from tests.support.server import until

pytestmark = pytest.mark.asyncio(loop_scope="session")

PASTE = """(data) => {
    const clipboardData = new DataTransfer();
    for (const [type, value] of Object.entries(data)) {
        if (type.startsWith("text/")) clipboardData.setData(type, value);
        else clipboardData.items.add(new File([value], "pasted", { type }));
    }
    const event = new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true });
    document.querySelector(".cm-content").dispatchEvent(event);
}"""


async def test_two_people_write_together_and_each_undoes_only_their_own(server, visit):
    doc = await server.create("First.\n\nSecond.\n")
    writer, editor = await visit(doc, "Writer"), await visit(await doc.link(), "Editor")

    await asyncio.gather(
        writer.type(" Mine é😀.", after="First."), editor.type(" Yours.", "Second.")
    )
    for tab in writer, editor:
        await tab.shows("First. Mine é😀.\n\nSecond. Yours.\n")
    await expect(writer.page.locator(".peer-caret")).to_have_text("Editor")
    await expect(writer.page.get_by_label("Here now: Writer, Editor")).to_be_visible()

    await writer.press(*["Control+z"] * 12)
    await editor.shows("First.\n\nSecond. Yours.\n")
    await writer.press(*["Control+y"] * 12)
    await writer.saved()
    assert await doc.text() == "First. Mine é😀.\n\nSecond. Yours.\n"

    await editor.page.get_by_label("Here now").click()
    await editor.page.get_by_text("Change your name").click()
    await editor.dialog.get_by_label("Name").fill("Proofreader")
    await editor.press("Enter")
    await expect(editor.page.get_by_label("Here now: Proofreader, Writer")).to_be_visible()
    await expect(writer.page.get_by_label("Here now: Writer, Proofreader")).to_be_visible()


async def test_agents_write_in_parallel_while_someone_types_without_pause(server, visit):
    lines = [f"Item {n:03} is plain." for n in range(130)]
    doc = await server.create("\n\n".join([*lines[:65], "Typed:", *lines[65:]]) + "\n")
    agent = await doc.link("editor", kind="agent", name="reviewer")
    epoch = (await doc.state())["accessEpoch"]
    tab = await visit(doc)
    await tab.select("Typed:", "end")
    await tab.page.evaluate("window.blurs = 0; addEventListener('focusout', () => blurs++)")

    async def change(n):
        await asyncio.sleep(n // 20 * 0.1)
        direct = n % 13 < 3
        type, content = ("edit.apply", "edited") if direct else ("suggestion.add", "bold")
        op = {"kind": "replace", "quote": lines[n], "content": f"Item {n:03} is {content}."}
        ok(await agent.op(type, {"Prefer": "return=minimal"}, **op))
        lines[n] = op["content"] if direct else lines[n]

    await tab.type(typed := " go")
    agents = asyncio.gather(*map(change, range(130)))
    tally = tab.page.locator(".tally").first
    while not agents.done() or await tally.text_content() != "100 suggestions":
        if agents.done():
            agents.result()
        await tab.type(word := f" word{len(typed)}")
        typed += word
    await tab.saved()

    expected = "\n\n".join([*lines[:65], f"Typed:{typed}", *lines[65:]]) + "\n"
    state = await doc.state()
    assert (state["markdown"], len(state["marks"]), state["accessEpoch"]) == (expected, 100, epoch)
    assert expected.count("edited") == 30
    await tab.shows(expected)
    caret = await tab.page.evaluate(f"{VIEW}.state.selection.main.head")
    assert expected[:caret].endswith(f"Typed:{typed}")
    assert await tab.page.evaluate("blurs") == 0


@pytest.mark.parametrize(
    "content",
    [
        "\ufeff# Title \r\n\r\n*  odd\tlist\r\n|a|b|\r\n|-|-|\r\nHERE e\u0301  \r\nend",
        "---\nkey: value\n---\nSetext\r\n===\n\n\n1) one\r\nHERE\r\n\r\n<b>&amp;\\*\r\u2028end\n\n",
    ],
    ids=["crlf", "mixed"],
)
async def test_opening_a_document_changes_no_byte_and_typing_only_those_typed(
    server, visit, content
):
    headers = {"Content-Type": "text/markdown"}
    made = ok(await server.http.post("/documents", content=content.encode(), headers=headers))
    url = made["tokenUrl"]

    async def stored():
        state = await server.http.get(url, headers={"Accept": "application/json"})
        file = await server.http.get(url, headers={"Accept": "text/markdown"})
        return state.json()["revision"], file.content.decode()

    before = await stored()
    tab = await (await visit(url)).saved()
    await tab.content.click()
    await tab.press("Control+Home", *["ArrowDown"] * 9, "Control+/", "Control+/", "Control+a")
    await tab.page.reload()
    await tab.saved()
    assert await stored() == before == (before[0], content)

    await tab.select("HERE", "start")
    await tab.press("End")
    await tab.type("!")
    await tab.saved()
    line = content[content.index("HERE") :].partition("\r\n")[0]
    assert (await stored())[1] == content.replace(line, f"{line}!")


async def test_syntax_shows_only_at_the_caret_or_in_source_mode(server, visit):
    doc = await server.create(
        "# Title\n\nSome **bold** and a [link](https://example.org).\n\n"
        "| a | b |\n|---|---|\n| 1 | 2 |\n\n- [ ] task\n\n```python\nreturn 1\n```\n\n"
        "![dot](data:image/gif;base64,R0lGODlhAQABAAAAACwAAAAAAQABAAACAkQBADs=)\n\nשלום עולם\n"
    )
    tab = await visit(doc)
    line = tab.page.locator(".cm-line", has_text="Some")
    await expect(line).to_have_text("Some bold and a link.")
    await expect(tab.page.locator(".md-cell")).to_have_text(["a", "b", "1", "2"])
    await expect(tab.page.locator(".md-code .tok-keyword")).to_have_text("return")
    await expect(tab.page.get_by_alt_text("dot")).to_have_js_property("naturalWidth", 1)
    await expect(tab.page.locator(".cm-line", has_text="שלום")).to_have_css("direction", "rtl")

    await tab.select("bo", "end")
    await expect(line).to_have_text("Some **bold** and a link.")
    await tab.page.get_by_role("checkbox", name="task").click()
    await expect(tab.page.get_by_role("checkbox", name="task")).to_be_checked()
    await tab.saved()
    assert "- [x] task" in await doc.text()

    await tab.choose("Document menu", "Markdown source")
    await expect(line).to_have_text("Some **bold** and a [link](https://example.org).")


async def test_shortcuts_lists_search_outline_and_count(server, visit):
    doc = await server.create("")
    tab = await visit(doc)
    await tab.type("Plan")
    await tab.press("Control+Alt+1", "Enter")
    await tab.type("1. one cat\ntwo cat")
    await tab.press("Tab", "Enter", "Shift+Tab", "Control+b")
    await tab.type("three")
    await tab.press("Control+b")
    await tab.type(" cat")
    await tab.shows("# Plan\n1. one cat\n   1. two cat\n2. **three** cat")
    await expect(tab.page.locator(".words")).to_have_text("7 words")

    await tab.press("Control+f")
    await tab.type("cat")
    await tab.page.get_by_role("textbox", name="Replace").press_sequentially("big dog")
    await tab.button("replace all").click()
    await expect(tab.page.locator(".words")).to_have_text("10 words")

    await tab.button("Outline").click()
    await tab.button("Plan", tab.page.get_by_role("navigation")).click()
    await tab.type("s")
    await tab.saved()
    assert await doc.text() == "# Plans\n1. one big dog\n   1. two big dog\n2. **three** big dog"


async def test_pasted_rich_text_becomes_markdown_and_code_stays_as_it_is(server, visit):
    tab = await visit(await server.create(""))
    html = (
        '<h2>Head</h2><p><b>Bold</b>, <a href="https://example.org">link</a></p>'
        "<ul><li>one<ul><li>two</li></ul></li></ul>"
        "<table><tr><td>a</td><td>b|c</td></tr><tr><td><i>1</i></td><td>2</td></tr></table>"
    )
    await tab.page.evaluate(PASTE, {"text/html": html, "text/plain": "Head"})
    await expect(tab.content).to_contain_text("Bold")
    code = {"text/html": "<div><span>a_b *c</span></div>", "text/plain": "\r\n\r\na_b *c\0"}
    await tab.page.evaluate(PASTE, code)
    await tab.shows(
        "## Head\n\n**Bold**, [link](https://example.org)\n\n- one\n  - two\n\n"
        "| a | b\\|c |\n| --- | --- |\n| *1* | 2 |\n\na_b *c\ufffd"
    )
    await tab.saved()


@pytest.mark.parametrize("mode", ["Editing", "Suggesting"])
async def test_a_composition_survives_an_edit_on_its_line(server, visit, mode):
    doc = await server.create("Start **here**: end\n")
    tab = await visit(doc)
    await tab.switch_to(mode)
    await tab.select(": ", "end")
    keyboard = await tab.page.context.new_cdp_session(tab.page)

    async def compose(text):
        caret = {"selectionStart": len(text), "selectionEnd": len(text)}
        await keyboard.send("Input.imeSetComposition", {"text": text, **caret})

    await compose("に")
    await compose("にほ")
    ok(await doc.op("edit.apply", kind="replace", quote="Start", content="Begin"))
    await expect(tab.content).to_contain_text("Begin")
    await compose("にほん")
    await keyboard.send("Input.insertText", {"text": "日本"})
    await tab.shows("Begin **here**: 日本end\n")
    await tab.saved()
    if mode == "Suggesting":
        await tab.button("Accept").click()
    await until(lambda: doc.reads("Begin **here**: 日本end\n"))
