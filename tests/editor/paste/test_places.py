"""A paste takes the form that suits where it lands."""

import pytest
from playwright.async_api import expect

from tests.editor.paste.clipboard import START, Case, check, exported, paste, plain, rich, said
from tests.support.documents import ok

pytestmark = pytest.mark.asyncio(loop_scope="session")

CELL = rich("<table><tr><td align=right>42</td></tr></table>", "42\r\n")
RANGE = rich("<table><tr><td>a<td>b<tr><td>1<td>2</table>", "a\tb\r\n1\t2\r\n")
TWO = rich("<p>One</p><p><b>Two</b></p>", "One\n\nTwo")
LIST = rich("<ul><li>a<ul><li>b</li></ul></li><li>c</li></ul>")
GRID, GRID_SHOWN = "| a | b |\n| --- | --- |\n| 1 | 2 |", "table(tr([a][b])tr([1][2]))"
HEAD, HEAD_SHOWN = "| Item | Note |\n|---|---|\n", "table(tr([Item][Note])"

IN_PROSE = [
    Case("one cell", CELL, "It is 42 now.", "p(It is 42 now.)", "It is ‸ now."),
    Case("a range", RANGE, f"See\n\n{GRID}\n\nhere.", f"p(See){GRID_SHOWN}p(here.)", "See ‸ here."),
    Case("a range between lines", RANGE, f"x\n\n{GRID}\n\ny", f"p(x){GRID_SHOWN}p(y)", "x\n‸\ny"),
    Case(
        "a range before a dash", RANGE, f"x\n\n{GRID}\n\n\\- y", f"p(x){GRID_SHOWN}p(- y)", "x‸ - y"
    ),
    Case("paragraphs", TWO, "x One\n\n**Two** y", "p(x One)p(strong(Two) y)", "x ‸old‸ y"),
    Case("edge spaces", rich("<b> b </b>", " b "), "a **b** c", "p(a strong(b) c)", "a‸c"),
    Case("against a word", rich("<b>(b)</b>"), "a<strong>(b)</strong>", "p(astrong((b)))", "a‸"),
    Case(
        "after bold", rich("<b>b</b>"), "**a**<strong>b</strong>", "p(strong(a)strong(b))", "**a**‸"
    ),
    Case("before italics", rich("<i>b</i>"), "x <em>b</em>*a*", "p(x em(b)em(a))", "x ‸*a*"),
    Case("italics in bold", rich("<i>b</i>"), "**a *b***", "p(strong(a em(b)))", "**a ‸x‸**"),
    Case(
        "after code", rich("<code>*b</code>"), "`a`<code>\\*b</code>", "p(code(a)code(*b))", "`a`‸"
    ),
    Case("after a bracket", rich("(b) <b>c</b>"), "[1]\\(b) **c**", "p([1](b) strong(c))", "[1]‸"),
    Case(
        "a link after an exclamation mark",
        rich('<a href="https://example.org">b</a>'),
        "a\\![b](https://example.org)",
        "p(a!a https://example.org(b))",
        "a!‸",
    ),
    Case(
        "paragraphs between spans",
        rich("<p><b>b</b></p><p><code>c</code></p>"),
        "**a**<strong>b</strong>\n\n<code>c</code>`d`",
        "p(strong(a)strong(b))p(code(c)code(d))",
        "**a**‸`d`",
    ),
    Case(
        "paragraphs between brackets",
        rich("<p>(b)</p><p>c!</p>"),
        "[1]\\(b)\n\nc\\![d](https://example.org)",
        "p([1](b))p(c!a https://example.org(d))",
        "[1]‸x‸[d](https://example.org)",
    ),
    Case(
        "on a callout's name",
        rich("<i>a</i>"),
        "> [!NOTE]\n> *a*",
        "blockquote(p(strong(Note)em(a)))",
        "> [!NOTE]‸",
    ),
    Case("a heading's words", rich("<h1>Big</h1>"), "a Big", "p(a Big)", "a ‸"),
    Case("a line of code", rich("<pre>a_b`</pre>"), "Run `` a_b` ``", "p(Run code(a_b`))", "Run ‸"),
    Case("bold in bold", rich("<b>b</b>"), "**a b c**", "p(strong(a b c))", "**a ‸ c**"),
    Case(
        "blocks in bold",
        TWO,
        "**a One b**.\n\n**Two**",
        "p(strong(a One b).)p(strong(Two))",
        "**a ‸ b**.",
    ),
    Case(
        "a link in a link",
        rich('<a href="https://example.org/b">b</a>'),
        "[a b](https://example.org)",
        "p(a https://example.org(a b))",
        "[a ‸](https://example.org)",
    ),
    Case(
        "an address over words",
        plain("https://example.org"),
        "[a](https://example.org)",
        "p(a https://example.org(a))",
        "‸a‸",
    ),
    Case(
        "an address over a link",
        plain("https://example.org"),
        "[a](https://example.org)",
        "p(a https://example.org(a))",
        "[‸a‸](https://old.example)",
    ),
    Case(
        "an address with a line end",
        plain("https://example.org\n"),
        "[a](https://example.org) b",
        "p(a https://example.org(a) b)",
        "‸a‸ b",
    ),
    Case(
        "an address over words of HTML",
        plain('https://example.org/"'),
        '<p><a href="https://example.org/&quot;">a</a> b</p>',
        'p(a https://example.org/"(a) b)',
        "<p>‸a‸ b</p>",
    ),
    Case(
        "an address over a link of HTML",
        plain("https://example.org"),
        'x <a id="n" href="https://example.org"><b>a</b></a>',
        "p(x a https://example.org(a))",
        'x <a id="n" href="https://old.example"><b>‸a‸</b></a>',
    ),
    Case(
        "paragraphs in a footnote",
        TWO,
        "[^long]: a One\n\n    **Two**",
        "ol(li(p(a One)p(strong(Two))))",
        "[^long]: a ‸",
    ),
    Case(
        "an address over a bracket",
        plain("www.example.org"),
        "[a\\] b](https://www.example.org)",
        "p(a https://www.example.org(a] b))",
        "‸a] b‸",
    ),
    Case(
        "an address over paragraphs",
        plain("https://example.org"),
        "https://example.org",
        "p(a https://example.org(https://example.org))",
        "‸a\n\nb‸",
    ),
    Case(
        "a display formula with a comment",
        rich(
            '<math display="block"><annotation encoding="application/x-tex">'
            "a \\% % note\n+ b</annotation></math>"
        ),
        "$$a \\% + b$$",
        "p(a%+b)",
    ),
    Case(
        "a formula of KaTeX, which Chromium copies without its TeX",
        rich(
            'a <span class="katex"><span class="katex-mathml"><math><semantics><mrow><mfrac>'
            "<msubsup><mi>x</mi><mi>i</mi><mn>10</mn></msubsup><msqrt><mi>y</mi></msqrt></mfrac>"
            '<mo>≤</mo><mi>sin</mi><mi mathvariant="normal">%</mi></mrow></semantics></math></span>'
            '<span class="katex-html" aria-hidden="true"><div>y</div><div>x</div></span></span> b'
        ),
        "a $\\frac{x_i^{10}}{\\sqrt{y}} ≤ \\sin \\%$ b",
        "p(a xi10y≤sin\u2061% b)",
    ),
    Case(
        "a dollar that would close one in its paragraph",
        rich("<b>in</b> US$ too"),
        "Pay $5\nor **in** US\\$ too",
        "p(Pay $5 or strong(in) US$ too)",
        into="Pay $5\nor ‸",
    ),
    Case(
        "a dollar that one in its paragraph would close",
        rich("<p>a</p><p><b>or</b> $5</p>"),
        "a\n\n**or** \\$5 in US$",
        "p(a)p(strong(or) $5 in US$)",
        into="‸ in US$",
    ),
    Case(
        "a price among prices",
        rich("<b>or</b> $6"),
        "$5 **or** $6 or $7\n\nUS$",
        "p($5 strong(or) $6 or $7)p(US$)",
        into="$5 ‸ or $7\n\nUS$",
    ),
    Case(
        "a formula between bars, against a word",
        rich("<math><mo fence=true>∣</mo><mi>n</mi><mo fence=true>∣</mo></math>th"),
        "$\\left\\vert n \\right\\vert$<wbr>th",
        "p(|n|th)",
    ),
    Case(
        "a formula of Wikipedia",
        rich(
            '<span class="mwe-math-element"><img class="mwe-math-fallback-image-inline" '
            'src="https://example.org/1" alt="{\\displaystyle x^{2}}"></span>'
        ),
        "${\\displaystyle x^{2}}$",
        "p(x2)",
    ),
    Case(
        "a formula of the export",
        rich('<span class="maths display" title="$$x^{2}$$"><math display="block"></math></span>'),
        "$$x^{2}$$",
        "p(x2)",
    ),
    Case(
        "a formula that has no TeX form",
        rich(
            'a <span class="katex"><math><mmultiscripts><mi>x</mi><mn>2</mn></mmultiscripts></math>'
            '<span class="katex-html"><div>2</div><div>x</div></span></span> b'
        ),
        "a x2 b",
        "p(a x2 b)",
        said="A formula lost its layout.",
    ),
    Case(
        "plain paragraphs in bold",
        plain("One\n\nTwo"),
        "**a One b**.\n\nTwo",
        "p(strong(a One b).)p(Two)",
        "**a ‸ b**.",
    ),
    Case(
        "in a heading",
        TWO,
        "## a One b\n\n**Two**\n\nc",
        "h2(a One b)p(strong(Two))p(c)",
        "## a ‸ b\nc",
    ),
    Case("before a heading", TWO, "One\n\n**Two**\n\n# a", "p(One)p(strong(Two))h1(a)", "‸# a"),
    Case("before a list", RANGE, f"{GRID}\n\n- a", f"{GRID_SHOWN}ul(li(a))", "‸- a"),
    Case("a range in a heading", RANGE, f"# ab\n\n{GRID}", f"h1(ab){GRID_SHOWN}", "# a‸b"),
    Case(
        "mixed line ends",
        RANGE,
        "x\n" + f"y\n\n{GRID}\n\n".replace("\n", "\r\n") + "z\n",
        f"p(x y){GRID_SHOWN}p(z)",
        "x\ny‸\r\nz\n",
    ),
    Case("plain in mixed", plain("a\n\nb"), "a\r\n\r\nb\r\n\nz", "p(a)p(b)p(z)", "‸\r\n\nz"),
]

IN_BLOCKS = [
    Case(
        "paragraphs in a cell",
        TWO,
        f"{HEAD}| x | One<br>**Two** |",
        f"{HEAD_SHOWN}tr([x][One<br>strong(Two)]))",
        f"{HEAD}| x | ‸y‸ |",
    ),
    Case(
        "one cell in a cell",
        CELL,
        f"{HEAD}| x 42 | y |",
        f"{HEAD_SHOWN}tr([x 42][y]))",
        f"{HEAD}| x ‸ | y |",
    ),
    Case(
        "past the last cell",
        CELL,
        f"{HEAD}| x | y42 |",
        f"{HEAD_SHOWN}tr([x][y42]))",
        f"{HEAD}| x | y |‸",
    ),
    Case(
        "a range in a cell",
        RANGE,
        "| Item | Note |  |\n|---|---| --- |\n| x | a | b |\n|  | 1 | 2 |",
        "table(tr([Item][Note][])tr([x][a][b])tr([][1][2]))",
        f"{HEAD}| x | ‸y |",
    ),
    Case(
        "a range in a cell's code",
        rich("<table><tr><td>7</td><td>8</td></tr></table>", "7\t8\n"),
        "| a | b |\n|---|---|\n| 7 | 8 |",
        "table(tr([a][b])tr([7][8]))",
        "| a | b |\n|---|---|\n| `‸old‸` | 2 |",
    ),
    Case(
        "one cell in a cell's code",
        rich("<table><tr><td><b>*7</b></td></tr></table>", "*7\n"),
        "| a | b |\n|---|---|\n| `x*7` | 2 |",
        "table(tr([a][b])tr([code(x*7)][2]))",
        "| a | b |\n|---|---|\n| `x‸` | 2 |",
    ),
    Case(
        "tabs in a cell",
        plain('"a\nb"\tc|d\n'),
        f"{HEAD}| a<br>b | c\\|d |",
        f"{HEAD_SHOWN}tr([a<br>b][c|d]))",
        f"{HEAD}| ‸x | y |",
    ),
    Case(
        "lines in a cell",
        plain("a|\nb\n"),
        f"{HEAD}| a\\|<br>bx | y |",
        f"{HEAD_SHOWN}tr([a|<br>bx][y]))",
        f"{HEAD}| ‸x | y |",
    ),
    Case(
        "a row in a cell",
        plain("| a | b |\n"),
        f"{HEAD}| x | y |\n| a | b |",
        f"{HEAD_SHOWN}tr([x][y])tr([a][b]))",
        f"{HEAD}| ‸x | y |",
    ),
    Case(
        "a heading in a cell",
        rich("<h1>a</h1><ul><li>b</li></ul>"),
        f"{HEAD}| a<br>• b | y |",
        f"{HEAD_SHOWN}tr([a<br>• b][y]))",
        f"{HEAD}| ‸x‸ | y |",
        "A cell holds only lines of text.",
    ),
    Case(
        "a list in an empty item",
        LIST,
        "1. x\n2. a\n   - b\n3. c",
        "ol(li(x)li(aul(li(b)))li(c))",
        "1. x\n2. ‸",
    ),
    Case(
        "a list within an item",
        LIST,
        "* x\n* a\n  - b\n* c\n* y",
        "ul(li(x)li(aul(li(b)))li(c)li(y))",
        "* x ‸y",
    ),
    Case(
        "a list before a task",
        rich("<ul><li>a</ul>"),
        "- [ ] a\n- [x] y",
        "ul(li(☐ a)li(☑ y))",
        "- [x] ‸y",
    ),
    Case(
        "paragraphs in an item",
        TWO,
        "- x One\n\n  **Two**\n\n- y",
        "ul(li(p(x One)p(strong(Two)))li(p(y)))",
        "- x ‸\n- y",
    ),
    Case(
        "plain items in an item",
        plain("- a\n- b"),
        "- x\n- a\n- b",
        "ul(li(x)li(a)li(b))",
        "- x\n- ‸",
    ),
    Case(
        "a range in a quote",
        RANGE,
        "> x\n>\n> " + GRID.replace("\n", "\n> ") + "\n>\n> y",
        f"blockquote(p(x){GRID_SHOWN}p(y))",
        "> x‸\n> y",
    ),
    Case("plain in a quote", plain("a\n\nb"), "> a\n>\n> b", "blockquote(p(a)p(b))", "> ‸"),
    Case(
        "in code",
        TWO,
        "- ```\n  One\n\n  Two\n  ```",
        "ul(li(pre(code(One\n\nTwo\n))))",
        "- ```\n  ‸\n  ```",
    ),
    Case(
        "a fence in code",
        plain("```\na"),
        "````\n```\na\n````\nb",
        "pre(code(```\na\n))p(b)",
        "```\n‸\n```\nb",
    ),
    Case("in a code span", rich("<b>b</b>", "b`\nc"), "``ab` c``", "p(code(ab` c))", "`a‸`"),
    Case("after a code span", rich("<b>b</b>", " b"), "`a` **b**", "p(code(a) strong(b))", "`a`‸"),
]

AS_SOURCE = [
    Case("after an item", plain("- a\n- b\n"), "* x\n* a\n* b", "ul(li(x)li(a)li(b))", "* x‸"),
    Case("before an item", plain("- a"), "* a\n* x", "ul(li(a)li(x))", "* ‸x"),
    Case(
        "bullets among numbers",
        plain("- a\n  - b\n- c"),
        "1. x\n2. a\n   - b\n3. c",
        "ol(li(x)li(aul(li(b)))li(c))",
        "1. x\n2. ‸",
    ),
    Case("no first marker", plain("a\n- b"), "1. a\n2. b", "ol(li(a)li(b))", "1. ‸"),
    Case("in a task", plain("- [x] a\n- b"), "- [x] a\n- [ ] b", "ul(li(☑ a)li(☐ b))", "- [ ] ‸"),
    Case(
        "code in an empty task",
        plain("```\na\n```"),
        "- [ ]\n  ```\n  a\n  ```",
        "ul(li(☐ pre(code(a\n))))",
        "- [ ] ‸",
    ),
    Case("a table", plain(GRID), f"x\n\n{GRID}\n\ny", f"p(x){GRID_SHOWN}p(y)", "x ‸ y"),
    Case("a table first", plain(GRID), f"{GRID}\n\ny", f"{GRID_SHOWN}p(y)", "‸y"),
    Case(
        "a list", plain("- a\n- b\n\nc"), "x\n\n- a\n- b\n\nc y", "p(x)ul(li(a)li(b))p(c y)", "x‸ y"
    ),
    Case("code", plain("```\na\n```\n"), "x\n\n```\na\n```", "p(x)pre(code(a\n))", "x‸"),
    Case("a dash in a sentence", plain("- a"), "- x - a", "ul(li(x - a))", "- x ‸"),
]


@pytest.mark.parametrize(
    "cases", [IN_PROSE, IN_BLOCKS, AS_SOURCE], ids=["prose", "blocks", "source"]
)
async def test_a_paste_suits_its_place(server, visit, cases):
    doc = await server.create("")
    await check(await visit(doc), doc, cases)


async def test_a_suggested_paste_gives_the_same_once_it_is_accepted(server, visit):
    doc = await server.create("")
    tab = await visit(doc)
    for start, clipboard, shown in [
        ("See ‸ here.", RANGE, f"p(See){GRID_SHOWN}p(here.)"),
        (f"{HEAD}| ‸x | y |", RANGE, f"{HEAD_SHOWN}tr([a][b])tr([1][2]))"),
        ("# a ‸ b", TWO, "h1(a One b)p(strong(Two))"),
    ]:
        await tab.switch_to("Editing")
        await tab.page.evaluate(START, start)
        await tab.switch_to("Suggesting")
        await paste(tab, clipboard)
        await tab.saved()
        assert await doc.text() == start.replace("‸", "")
        [mark] = (await doc.state())["marks"]
        ok(await doc.op("suggestion.accept", markId=mark))
        assert await exported(doc) == shown
        await expect(tab.cards).to_have_count(0)


async def test_the_real_clipboard_pastes_rich_or_plain_into_a_crlf_file(server, visit):
    doc = await server.create("a\r\n\r\nz\r\n")
    tab = await visit(doc)
    await tab.select("a", "end")
    await tab.page.evaluate(
        """(data) => navigator.clipboard.write([new ClipboardItem(Object.fromEntries(
            Object.entries(data).map(([type, text]) => [type, new Blob([text], { type })])))])""",
        TWO,
    )
    await tab.press("Control+v")
    await tab.shows("aOne\n\n**Two**\n\nz\n")
    await tab.press("Control+z", "Control+Shift+v")
    await tab.shows("aOne\n\nTwo\n\nz\n")
    await tab.saved()
    assert (await doc.get("export")).content == b"aOne\r\n\r\nTwo\r\n\r\nz\r\n"


async def test_what_was_copied_from_the_text_comes_back_as_it_was(server, visit):
    tab = await visit(await server.create("> a\n> b\n\nline\n"))
    await tab.select("a\n> b")
    await tab.press("Control+x", "Control+v")
    await tab.select("ne", "start")
    await tab.press("Control+c", "Control+v")
    await tab.shows("> a\n> b\n\nline\nline\n")


async def test_a_formula_takes_plain_text_and_the_place_after_it_rich(server, visit):
    tab = await visit(await server.create(""))
    for start, stored in [("$a‸c$", "$a bc$"), ("$a$‸", "$a$ **b**")]:
        await tab.page.evaluate(START, start)
        await paste(tab, rich("<b>b</b>", " b"))
        assert await tab.text() == stored


async def test_a_block_of_html_takes_rich_text_as_html_and_a_rule_takes_no_words(server, visit):
    tab = await visit(await server.create(""))
    words = '<b>a*</b> &amp; <a href="https://example.org/?a&amp;b">b</a> <code>1&lt;2</code>'
    lost = "Not all could be pasted. A block of HTML takes only lines of text."
    for start, clipboard, inserted, notice in [
        ("<p>‸</p>", rich(words), words.replace("b>", "strong>"), ""),
        ("<p>‸</p>", TWO, "One<br><strong>Two</strong>", ""),
        ("<p>‸</p>", rich("<code>&lt;i&gt;a</code>", "<i>a"), "<i>a", ""),
        ('<p title="‸">a</p>', rich("<b>b</b>", "b"), "b", ""),
        ("<pre>‸</pre>", rich("<b>b</b>", "b"), "b", ""),
        ("<p>‸</p>", RANGE, "a; b<br>1; 2", lost),
    ]:
        await tab.page.evaluate(START, start)
        await paste(tab, clipboard)
        assert (await tab.text(), await said(tab)) == (start.replace("‸", inserted), notice)

    await tab.page.evaluate(START, "‸")
    await paste(tab, rich("<p>a</p><hr>"))
    await tab.type("x")
    await tab.shows("a\n\n***\nx")
    await tab.page.evaluate(START, "‸这是")
    await paste(tab, rich("<b>注意：</b>"))
    await tab.shows("<strong>注意：</strong>这是")


async def test_cells_copied_from_the_text_fill_cells(server, visit):
    tab = await visit(await server.create(f"{HEAD}| a\\|b | c |\n| d | e |\n\n`f | g`\n"))
    await tab.select("a\\|b | c")
    await tab.press("Control+c")
    await tab.select("d", "start")
    await tab.press("Control+v")
    await tab.shows(f"{HEAD}| a\\|b | c |\n| a\\|b | c |\n\n`f | g`\n")
    await tab.select("f | g")
    await tab.press("Control+c")
    await tab.select("Note", "end")
    await tab.press("Control+v")
    assert (await tab.text()).startswith("| Item | Notef \\| g |\n")
