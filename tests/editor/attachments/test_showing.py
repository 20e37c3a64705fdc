"""An image of the document is shown, follows its file, and never runs as our page."""

from urllib.parse import quote

import pytest
from playwright.async_api import expect

from tests.editor.attachments.pictures import encoded, png, shows_picture
from tests.support.documents import ok

pytestmark = pytest.mark.asyncio(loop_scope="session")

DRAWING = b"""<svg xmlns="http://www.w3.org/2000/svg" width="30" height="30">
<script>window.ran = origin</script></svg>"""


async def put(doc, path, data):
    ok(await doc.send("PUT", f"attachments/{quote(path, safe='')}", data))


async def test_an_image_is_fetched_with_a_header_and_follows_its_file(server, visit):
    doc = await server.create("Text\n\n![Wide](<../my img/a\\_1.png?raw=true>)\n\n![Late](./b.png)")
    await put(doc, "../my img/a_1.png", png(3000, 300))
    viewer = await doc.link("viewer")
    tab, asked = await visit(f"{server.url}/healthz"), []
    tab.page.on("request", lambda request: asked.append(request.url))
    await tab.page.goto(viewer.url)
    box = await (await shows_picture(tab, "Wide", 3000)).bounding_box()
    assert box["width"] <= (await tab.content.bounding_box())["width"]
    assert box["width"] / box["height"] == pytest.approx(10, rel=0.02)
    missing = tab.page.locator(".md-missing")
    await expect(missing).to_contain_text("Image: LateThe server does not have this file.")
    for width in 20, 30:
        await put(doc, "b.png", png(width))
        await shows_picture(tab, "Late", width)
    await put(doc, "b.png", b"Not a picture")
    await expect(missing).to_contain_text("cannot read it as a picture")
    assert [url for url in asked if viewer.token in url] == [viewer.url]


async def test_an_image_opened_in_its_own_tab_does_not_run_as_our_page(server, visit):
    files = {
        "a.svg": DRAWING,
        "b.png": DRAWING,
        "c.html": b"GIF8<script>window.ran = origin</script>",
    }
    doc = await server.create("Text\n\n" + " ".join(f"![{name}]({name})" for name in files))
    for name, data in files.items():
        await put(doc, name, data)
    tab = await visit(f"{server.url}/healthz")
    # An image that cannot be read leaves the page, so the addresses are noted as they are made.
    await tab.page.add_init_script(
        """const make = URL.createObjectURL;
        URL.createObjectURL = (blob) => (window.made = make(blob));"""
    )
    await tab.page.goto(doc.url)
    addresses = [
        await (await shows_picture(tab, name, 30)).get_attribute("src")
        for name in ("a.svg", "b.png")
    ]
    await expect(tab.page.locator(".md-missing")).to_contain_text("cannot read it")
    addresses.append(await tab.page.evaluate("made"))
    # Control: a blob with the file's own type would have this origin.
    addresses.append(
        await tab.page.evaluate(
            "(text) => URL.createObjectURL(new Blob([text], { type: 'image/svg+xml' }))",
            DRAWING.decode(),
        )
    )
    page, origins = await tab.page.context.new_page(), []
    for address in addresses:
        await page.goto(address)
        origins.append(await page.evaluate("[origin, document.contentType]"))
    assert origins == [
        ["null", "image/svg+xml"],
        ["null", "image/svg+xml"],
        [server.url, "image/gif"],
        [server.url, "image/svg+xml"],
    ]


async def test_a_data_address_never_fills_the_screen(server, visit):
    address = f"data:image/png;base64,{encoded(png(200, 100))}"
    text = f'![One]({address}) end\n\n![Two][two]\n\n[two]: <{address}>\n\n<img src="{address}">'
    doc = await server.create(text)
    tab = await visit(doc)
    await shows_picture(tab, "Two", 200)
    for words in "One", "[two]:", "<img":
        await tab.select(words, "end")
        await expect(tab.content.locator(".md-folded").first).to_have_text("… 59 KB")
        assert len(await tab.content.text_content()) < 300
    await tab.press("Control+/")
    await expect(tab.content.locator(".md-folded")).to_have_count(3)
    # The caret passes over it in one step, and a key beside it leaves it whole.
    await tab.select("base64,", "end")
    await tab.press("ArrowRight", "ArrowRight")
    await tab.type("!")
    await tab.shows(text.replace(") end", ")! end"))
    await tab.saved()
    ok(await doc.op("suggestion.add", kind="insert", quote="! end", content=f"![New]({address})"))
    await shows_picture(tab, "New", 200)
    assert len(await tab.page.locator("main").text_content()) < 1000
