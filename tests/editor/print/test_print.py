"""What comes out of the printer, and what the HTML download holds."""

import re
import struct
import zlib
from html import unescape

import pytest
from playwright.async_api import expect

from tests.editor.print.pdf import Pdf
from tests.support.browser import PHONE, VIEW
from tests.support.documents import ok
from tests.support.server import until

pytestmark = pytest.mark.asyncio(loop_scope="session")

FILLER = "".join(f"## Section {n}\n\nWords **of** {n}. {'More. ' * 30}\n\n" for n in range(120))
CELLS = [f"Cell{n}wide" for n in range(14)]
CROWD = [f"crowd{n}" for n in range(40)]
LINE = " ".join(f"argument{n}" for n in range(40))
TERMS = "+".join(str(n) for n in range(7001, 7030))


def table(cells):
    return f"|{'|'.join(cells)}|\n{'|-' * len(cells)}|\n"


def png(width, height):
    def chunk(kind, data):
        body = kind + data
        return struct.pack(">I", len(data)) + body + struct.pack(">I", zlib.crc32(body))

    head = struct.pack(">IIBBBBB", width, height, 8, 0, 0, 0, 0)
    rows = zlib.compress((b"\0" + bytes(range(width))) * height)
    return b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", head) + chunk(b"IDAT", rows) + chunk(b"IEND", b"")


async def rich(server):
    """All that needs fetching lies far below the first screen."""
    doc = await server.create(f"# Report\n\nFirst **bold**.\n\n{FILLER}The end.\n")
    path = ok(await doc.upload("shot.png", png(37, 23)))["path"]
    more = f"""[Café](#café), [other](#Section_77), [dead](#nowhere), [file](other.md),
[web](https://example.org/a), [bad](javascript:alert(1)) and a note[^n] :tada:

## Café

![Shot]({path}) ![Lost](lost.png)

<details onclick="alert(1)" style="display:none"><summary>Closed</summary>

Hidden words

</details>

- [x] Done task

{table(CELLS)}
{table(CROWD)}
```python
def long({LINE}): pass
```

$$\\frac{{{TERMS}}}{{\\alpha}}$$

Bad $\\nosuch$ maths <script>alert(1)</script>

```mermaid
graph LR; Apples --> Pears
```

```mermaid
nonsense here
```

[^n]: The note's words.

The end."""
    ok(await doc.op("edit.apply", kind="replace", quote="The end.", content=more))
    return doc


def assert_whole(pdf):
    assert re.findall(r"Words of (\d+)\.", pdf.text) == [str(n) for n in range(120)]
    assert all(page.strip() for page in pdf.pages)
    words = ["Hidden words", "✓", "Done task", "The note's words.", "Image: Lost", "nonsense here"]
    words += [*CELLS, LINE, "𝛼", "7029", "$\\nosuch$ Unsupported function", "Apples", "🎉"]
    assert [each for each in words if each.replace(" ", "") not in pdf.letters] == []
    assert [each for each in CROWD if each not in pdf.letters] == []
    assert [each for each in ("**", "\\frac", "graph LR", "Saved") if each in pdf.text] == []
    assert (37, 23) in pdf.images


async def test_without_the_part_that_makes_paper_print_says_so_or_has_the_source(server, visit):
    tab = await visit(await server.create("Some **bold** words.\n"))
    await tab.page.route("**/press-*.js", lambda route: route.abort())
    await tab.page.reload()
    await tab.saved()
    await tab.select("words", "end")
    await tab.press("Control+p")
    await expect(tab.page.get_by_text("A part of this page did not arrive").first).to_be_visible()
    assert "Some **bold** words." in Pdf(await tab.page.pdf()).text


async def test_the_browsers_own_print_has_the_whole_document_and_nothing_else(server, visit):
    doc = await rich(server)
    ok(await doc.op("suggestion.add", kind="insert", quote="Report", content="MAYBE"))
    tab = await visit(doc, color_scheme="dark")
    await expect(tab.content).to_contain_text("MAYBE")
    await tab.select("bold", "end")

    # It gives no time to wait, so at first a diagram may be its source.
    pdf = Pdf(await tab.page.pdf())
    assert re.findall(r"Words of (\d+)\.", pdf.text) == [str(n) for n in range(120)]
    assert "Apples" in pdf.text

    async def drawn():
        return "not drawn in time" not in Pdf(await tab.page.pdf()).text

    await until(drawn)
    await tab.page.context.set_offline(True)
    await tab.type(" unsaved")
    pdf = Pdf(await tab.page.pdf(display_header_footer=True, format="A4"))
    assert await tab.page.title() in pdf.text  # in the browser's header
    assert doc.token[:8] not in pdf.letters
    assert tab.page.url == doc.url

    await tab.press("Control+/")
    pdf = Pdf(await tab.page.pdf(format="A4"))
    assert_whole(pdf)
    assert pdf.text.startswith("Report First bold unsaved.")
    assert pdf.addresses == {"https://example.org/a"}
    pages = {name: pdf.pages[page - 1] for name, page in pdf.places.items()}
    assert len(pages) == 4
    assert "Section 77" in pages["section-77"]
    assert "The note's words." in pages["fn-1"]

    await tab.type("!")
    assert "**bold unsaved!**" in await tab.text()


async def test_print_waits_for_what_the_page_needs_and_leaves_the_view_as_it_was(server, visit):
    doc = await rich(server)
    tab = await visit(doc)
    await tab.page.evaluate("() => { window.prints = 0; window.print = () => prints++; }")
    await tab.press("Control+p")
    await tab.page.wait_for_function("() => prints === 1")
    assert_whole(Pdf(await tab.page.pdf()))

    async def has_the_late_image():
        return (11, 7) in Pdf(await tab.page.pdf()).images

    ok(await doc.send("PUT", "attachments/lost.png", png(11, 7)))
    await until(has_the_late_image)

    await tab.select("Section 60", "end")
    await expect(tab.content.get_by_text("Section 60")).to_be_in_viewport()
    await tab.choose("Document menu", "Print")
    await tab.page.wait_for_function("() => prints === 2")
    await tab.choose("Document menu", "Keyboard shortcuts")
    assert "Strikethrough" not in Pdf(await tab.page.pdf()).text
    await tab.press("Escape")
    await expect(tab.content.get_by_text("Section 60")).to_be_in_viewport()
    assert await tab.page.evaluate(f"{VIEW}.viewport.from") > 0


async def test_the_download_and_the_export_stand_alone(server, visit, tmp_path):
    doc = await rich(server)
    tab = await visit(doc)
    downloaded = await tab.download(tab.choose("Document menu", "Download HTML"))
    exported = (await doc.get("export", format="html")).content

    for name, html in {"downloaded": downloaded, "exported": exported}.items():
        assert not re.search(rb'<script|onclick|"javascript:|blob:', html)
        assert doc.token.encode() not in html
        (file := tmp_path / f"{name}.html").write_bytes(html)
        page = (await visit(file.as_uri(), viewport=PHONE, offline=True)).page
        assert await page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
        assert await page.get_by_alt_text("Shot").evaluate("image => image.naturalWidth") == 37
        await expect(page.locator("math mfrac")).to_have_count(1)
        await expect(page.locator(".tok-keyword").first).to_have_css("color", "rgb(154, 42, 150)")
        await page.get_by_role("link", name="other").click()
        await expect(page.get_by_text("Section 77")).to_be_in_viewport()
        pdf = Pdf(await page.pdf())
        if name == "downloaded":
            assert_whole(pdf)
        else:
            assert "graph LR; Apples --> Pears The source of a Mermaid diagram." in pdf.text
            assert "Hidden words" in pdf.text


async def test_each_image_of_the_editor_is_on_paper_and_in_both_files(server, visit, tmp_path):
    doc = await server.create(
        "Top\n\n![[My shot 1.png]] \\![[cell.png]] `![[cell.png]]` ![[Another note]]\n\n"
        "| a |\n|-|\n| ![[cell.png\\|20]] |\n\n"
        '<picture><source media="(prefers-color-scheme: dark)" srcset="dark.png">'
        '<img alt="Logo" src="light.png" width="2000" height="1000"></picture>\n'
    )
    sizes = {"My shot 1": (37, 23), "cell": (11, 7), "dark": (40, 20), "light": (20, 10)}
    for name, size in sizes.items():
        ok(await doc.send("PUT", f"attachments/{name}.png", png(*size)))
    tab = await visit(doc)
    await expect(tab.content.locator(".md-cell .md-image img")).to_have_attribute("width", "20")

    downloaded = await tab.download(tab.choose("Document menu", "Download HTML"))
    assert {(37, 23), (11, 7), (20, 10)} <= set(Pdf(await tab.page.pdf()).images)
    exported = (await doc.get("export", format="html")).content
    for name, html in {"downloaded": downloaded, "exported": exported}.items():
        (file := tmp_path / f"{name}.html").write_bytes(html)
        page = (await visit(file.as_uri(), color_scheme="dark", offline=True)).page
        measure = "all => all.map((i) => [i.naturalWidth, i.width, i.height])"
        found = await page.locator("img").evaluate_all(measure)
        assert found == [[37, 37, 23], [11, 20, 13], [40, 740, 370]]
        await expect(page.locator("body")).to_contain_text(
            "![[cell.png]] ![[cell.png]] ![[Another note]]"
        )


async def test_paper_has_a_pictures_light_source_and_follows_githubs_ids(server, visit, tmp_path):
    light = '<picture><source media="(prefers-color-scheme: light)" srcset="{}.png 1x">'
    doc = await server.create(
        "[Down](#user-content-end)\n\n"
        f'{light.format("day")}<img src="night.png"></picture>\n'
        f'{light.format("noon")}<img alt="No address"></picture>\n'
        f'{light.format("gone")}<img src="spare.png"></picture>\n\n## End\n'
    )
    for name, width in {"day": 31, "night": 32, "noon": 33, "spare": 34}.items():
        ok(await doc.send("PUT", f"attachments/{name}.png", png(width, 9)))
    tab = await visit(doc, color_scheme="dark")
    downloaded = await tab.download(tab.choose("Document menu", "Download HTML"))
    pdf = Pdf(await tab.page.pdf())
    assert pdf.images == [(31, 9), (33, 9), (34, 9)]
    assert "end" in pdf.places
    assert 'name="user-content-end"' in (await doc.get("export", format="html")).text

    (file := tmp_path / "page.html").write_bytes(downloaded)
    for scheme, first in {"light": 31, "dark": 32}.items():
        page = (await visit(file.as_uri(), color_scheme=scheme, offline=True)).page
        widths = await page.locator("img").evaluate_all("all => all.map((i) => i.naturalWidth)")
        assert widths == [first, 33, 34]


async def test_one_themes_image_shows_and_two_footnotes_stay_apart(server, visit, tmp_path):
    doc = await server.create(
        "Top[^a][^b]\n\n![Day](day.png#gh-light-mode-only) ![Night](night.png#gh-dark-mode-only)"
        "\n\n[^a]: A\n\n[^b]: B\n"
    )
    for name, width in {"day": 31, "night": 32}.items():
        ok(await doc.send("PUT", f"attachments/{name}.png", png(width, 9)))

    async def check(page, numbers):
        for scheme, shown, hidden in (("light", "Day", "Night"), ("dark", "Night", "Day")):
            await page.emulate_media(color_scheme=scheme)
            await expect(page.get_by_alt_text(shown)).to_have_js_property("height", 9)
            await expect(page.get_by_alt_text(shown)).to_be_visible()
            await expect(page.get_by_alt_text(hidden)).to_be_hidden()
        first, second = [await each.bounding_box() for each in await page.locator(numbers).all()]
        assert second["x"] - first["x"] - first["width"] > 2

    tab = await visit(doc)
    await check(tab.page, ".md-footnote")
    downloaded = await tab.download(tab.choose("Document menu", "Download HTML"))
    assert set(Pdf(await tab.page.pdf()).images) == {(31, 9)}
    exported = (await doc.get("export", format="html")).content
    for name, html in {"downloaded": downloaded, "exported": exported}.items():
        (file := tmp_path / f"{name}.html").write_bytes(html)
        await check((await visit(file.as_uri(), offline=True)).page, "sup a")


async def test_a_long_formula_in_a_sentence_scrolls_on_a_phone(server, visit, tmp_path):
    doc = await server.create(f"Top\n\nA $x$ b\n\nSo $({TERMS})$ holds.\n")

    async def check(page):
        last = page.locator("mn", has_text="7029")
        await page.locator("mn", has_text="7002").hover()
        await expect(last).not_to_be_in_viewport()
        await page.mouse.wheel(5000, 0)
        await expect(last).to_be_in_viewport(ratio=0.9)

    tab = await visit(doc, viewport=PHONE)
    await check(tab.page)
    downloaded = await tab.download(tab.choose("Document menu", "Download HTML"))
    (file := tmp_path / "page.html").write_bytes(downloaded)
    await tab.page.goto(file.as_uri())
    await check(tab.page)


async def test_a_tall_diagram_goes_over_pages_and_paper_looks_like_the_screen(server, visit):
    messages = "".join(f"A->>B: message{n}x\n" for n in range(60))
    text = "Top\n\n2. [ ] task\n\n> [!NOTE]\n> a\n\n> [!IMPORTANT]\n> b\n\n"
    text += "<dl><dt>Term</dt><dd>c</dd></dl>\n\n```diff\n-gone\n```\n\n"
    tab = await visit(await server.create(f"{text}```mermaid\nsequenceDiagram\n{messages}```\n"))
    red, purple = "rgb(168, 38, 32)", "rgb(154, 42, 150)"
    await expect(tab.content.locator(".cm-line", has_text="task")).to_contain_text("2.")
    await expect(tab.content.get_by_text("-gone")).to_have_css("color", red)
    await expect(tab.content.locator(".md-callout-title").last).to_have_css("color", purple)

    await tab.page.evaluate("() => { window.prints = 0; window.print = () => prints++; }")
    await tab.press("Control+p")
    await tab.page.wait_for_function("() => prints === 1")
    paper = tab.page.locator(".paper")
    await tab.page.evaluate("() => dispatchEvent(new Event('beforeprint'))")
    await expect(paper.locator("dt")).to_have_css("font-weight", "650")
    await expect(paper.get_by_text("-gone")).to_have_css("color", red)
    await expect(paper.locator(".callout-title").last).to_have_css("color", purple)
    pdf = Pdf(await tab.page.pdf(format="A4"))
    assert [n for n in range(60) if f"message{n}x" not in pdf.letters] == []
    assert sum("message" in page for page in pdf.pages) >= 3


async def test_a_formula_keeps_a_sign_that_starts_its_line(server, visit):
    doc = await server.create(
        "Top\n\n```math\n1\n> 2\n```\n\n$$\n3\n    > 4\n$$\n\n"
        "> > $$\n> > 5\n> >     > 6\n> > $$\n\n> $7\n> 8$\n"
    )
    tab = await visit(doc)
    signs = ["1>2", "3>4", "5>6", "78"]
    await expect(tab.content.locator("math")).to_have_text(signs)
    downloaded = await tab.download(tab.choose("Document menu", "Download HTML"))
    for html in downloaded.decode(), (await doc.get("export", format="html")).text:
        formulas = re.findall(r"<math\b.*?</math>", html.partition("<body")[2], re.DOTALL)
        assert [unescape(re.sub(r"<[^>]*>", "", each)) for each in formulas] == signs


async def test_long_words_do_not_squeeze_a_picture_out_of_its_cell(server, visit, tmp_path):
    doc = await server.create(f'Top\n\n| | a |\n|-|-|\n| <img src="a.png" width="120"> | {LINE} |')
    ok(await doc.send("PUT", "attachments/a.png", png(200, 50)))
    tab = await visit(doc)
    downloaded = await tab.download(tab.choose("Document menu", "Download HTML"))
    exported = (await doc.get("export", format="html")).content
    for name, html in ("downloaded", downloaded), ("exported", exported):
        (file := tmp_path / f"{name}.html").write_bytes(html)
        page = (await visit(file.as_uri())).page
        await page.emulate_media(media="print")
        await expect(page.locator("img")).to_have_css("width", "120px")


async def test_a_long_number_of_a_list_is_not_cut_off_at_the_margin(server, visit, tmp_path):
    doc = await server.create("Top\n\n81234. first\n81235. second\n")
    tab = await visit(doc)
    await tab.download(tab.choose("Document menu", "Download HTML"))
    (file := tmp_path / "exported.html").write_bytes(
        (await doc.get("export", format="html")).content
    )
    for each in tab, await visit(file.as_uri()):
        assert "81234.first81235.second" in Pdf(await each.page.pdf(format="A4")).letters


async def test_a_wide_drawing_in_characters_keeps_its_lines_and_other_code_wraps(server, visit):
    boxes = "".join(f"| box{n:02} |--->" for n in range(9))
    rules = "".join(f"│ bar{n:02} ├────" for n in range(9))
    edge = "+-------+    " * 9
    text = f"```\n{edge}\n{boxes}\n```\n\n- Item\n\n      {rules}\n\n```\n{LINE[:130]}\n```\n"
    tab = await visit(await server.create(text))
    await tab.download(tab.choose("Document menu", "Download HTML"))
    lines = Pdf(await tab.page.pdf(format="A4")).pages[0].splitlines()

    def together(first, last):
        return any(first in line and last in line for line in lines)

    assert together("box00", "box08")
    assert together("bar00", "bar08")
    assert together("argument0", "argument1") and not together("argument0", "argument11")
