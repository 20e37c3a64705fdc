"""A paste gives what its source showed. The samples are written in each program's shape."""

import random
from html import escape
from html.parser import HTMLParser

import pytest

from tests.editor.paste.clipboard import Case, check, paste, rich

pytestmark = pytest.mark.asyncio(loop_scope="session")

EXCEL = '<html xmlns:x="urn:schemas-microsoft-com:office:excel">'
MERGED = "Merged cells were split, with the value in the first."
LETTERS = "A list's letters became numbers."
CLIPPED = "clip: rect(0px, 0px, 0px, 0px); position: absolute !important; width: 1px !important"
BADGE = "display: inline-block; padding: 2px 8px;"


def docs(html):
    return rich(f'<b style="font-weight:normal;" id="docs-internal-guid-1">{html}</b>')


def run(text, style=""):
    return f'<span style="color:#000000;font-weight:400;white-space:pre-wrap;{style}">{text}</span>'


def item(text, level=1):
    return f'<li aria-level="{level}"><p role="presentation">{run(text)}</p></li>'


def task(text, checked):
    box = '<img src="data:image/png;base64,AA" alt="box" aria-roledescription="checkbox">'
    return f'<li role="checkbox" aria-checked="{checked}">{box}<p>{run(text)}</p></li>'


def word(html):
    head = "<meta name=ProgId content=Word.Document><style><!-- p.MsoNormal {margin:0} --></style>"
    return rich(f"<html><head>{head}</head><body><!--StartFragment-->{html}<!--EndFragment-->")


def word_item(marker, text, level=1):
    return (
        f"<p class=MsoListParagraph style='mso-list:l0 level{level} lfo1'><![if !supportLists]>"
        f"<span style='mso-list:\r\nIgnore'>{marker}<span>&nbsp;&nbsp; </span></span><![endif]>"
        f"{text}<o:p></o:p></p>\r\n"
    )


def symbol(font, text):
    return (
        f"<span style='font-family:{font}'><span style='mso-char-type:symbol'>{text}</span></span>"
    )


def mathjax(mathml, drawn, kind="MathJax"):
    return f'<span class="{kind}" data-mathml="{escape(mathml)}">{drawn}</span>'


def web_item(text, level):
    return f'<div><ol><li data-listid="1" data-aria-level="{level}"><p>{text}</p></li></ol></div>'


BOLD, FIXED = "font-weight:700", "font-family:'Courier New',monospace"

WORD_PROCESSORS = [
    Case(
        "Docs: a list directly in a list",
        docs(f"<ul>{item('Fruit')}<ul>{item('Apple', 2)}</ul>{item('Bread')}</ul>"),
        "- Fruit\n  - Apple\n- Bread",
        "ul(li(Fruitul(li(Apple)))li(Bread))",
    ),
    Case(
        "Docs: a checklist",
        docs(f"<ul>{task('Done', 'true')}{task('Open', 'false')}</ul>"),
        "- [x] Done\n- [ ] Open",
        "ul(li(☑ Done)li(☐ Open))",
    ),
    Case(
        "Docs: styles, in runs that split anywhere",
        docs(
            f"<h2>{run('Plan', BOLD)}</h2><p>{run('A ')}{run('ve', BOLD)}{run('ry ', BOLD)}"
            f"{run('old', 'text-decoration:line-through')}{run(' 10')}"
            f"{run('6', 'vertical-align:super')}{run(' ')}{run('f(a_b)', FIXED)}</p><br>"
            f'<p><a href="https://example.org/a_(b)">{run("link", "text-decoration:underline")}</a>'
        ),
        "## Plan\n\nA **very** ~~old~~ 10⁶ `f(a_b)`\n\n[link](https://example.org/a_\\(b\\))",
        "h2(Plan)p(A strong(very) del(old) 10⁶ code(f(a_b)))p(a https://example.org/a_(b)(link))",
    ),
    Case(
        "Docs: paragraphs in a fixed-width font",
        docs(f"<p>{run('if a:', FIXED)}</p><br><p>{run('    b * 2', FIXED)}</p>"),
        "```\nif a:\n\n    b * 2\n```",
        "pre(code(if a:\n\n    b * 2\n))",
    ),
    Case(
        "Docs: what markdown lacks",
        docs(f"<p>{run('a ')}{run('b', 'color:#ff0000')}{run(' c', 'text-decoration:underline')}"),
        "a b c",
        "p(a b c)",
        said="Colours were left out. Underlining was left out.",
    ),
    Case(
        "Word: bullets",
        word(
            "<p class=MsoNormal><b>Shopping</b></p><p class=MsoNormal><o:p>&nbsp;</o:p></p>"
            + word_item("·", "Fruit")
            + word_item("o", "Apple", 2)
            + word_item("·", "Bread")
        ),
        "**Shopping**\n\n- Fruit\n  - Apple\n- Bread",
        "p(strong(Shopping))ul(li(Fruitul(li(Apple)))li(Bread))",
    ),
    Case(
        "Word: numbers that start late, letters, and a new list",
        word(
            word_item("3.", "c")
            + word_item("a.", "x", 2)
            + word_item("4.", "d")
            + word_item("1.", "e")
        ),
        "3. c\n   1. x\n4. d\n1) e",
        "ol 3(li(col(li(x)))li(d))ol(li(e))",
        said=LETTERS,
    ),
    Case(
        "Word: the signs of symbol fonts",
        word(
            f"<p>Wait {symbol('Symbol', '£')} 5 {symbol('Symbol', 'm')}s"
            f" {symbol('Wingdings', 'à')} {symbol('Wingdings', '&#xf0fc;')}"
            f" {symbol('Symbol,serif', 'W³Ö¥å')} {symbol('Segoe UI Symbol', 'm')}</p>"
        ),
        "Wait ≤ 5 μs → ✓ Ω≥√∞∑ m",
        "p(Wait ≤ 5 μs → ✓ Ω≥√∞∑ m)",
    ),
    Case(
        "Word: a sign that is not known",
        word(f"<p>Call {symbol('Webdings', 'Z')}</p>"),
        "Call Z",
        "p(Call Z)",
        said="Some signs of a symbol font, such as Wingdings, became other characters.",
    ),
    Case(
        "Word: labels that say more than a number",
        word(
            word_item("REQ-1:", "Log")
            + word_item("3.2", "Sync", 2)
            + word_item("[7]", "Paper")
            + word_item("Ø", "Plain")
            + word_item("(4)", "Four")
            + word_item("5、", "Five")
        ),
        "- REQ-1: Log\n  - 3.2 Sync\n- \\[7\\] Paper\n- Plain\n4. Four\n5. Five",
        "ul(li(REQ-1: Logul(li(3.2 Sync)))li([7] Paper)li(Plain))ol 4(li(Four)li(Five))",
    ),
    Case(
        "Word: a level that only the style's name gives",
        word(
            word_item("·", "Fruit").replace("ListParagraph", "ListBullet")
            + word_item("·", "Apple").replace("ListParagraph", "ListBullet2CxSpLast")
        ),
        "- Fruit\n  - Apple",
        "ul(li(Fruitul(li(Apple))))",
    ),
    Case(
        "Docs: struck code, and a font that only sounds fixed",
        docs(
            f"<p>{run('--old', FIXED + ';text-decoration:line-through')}</p>"
            f"<p>{run('Dear all', 'font-family:Monotype Corsiva')}</p>"
        ),
        "~~`--old`~~\n\nDear all",
        "p(del(code(--old)))p(Dear all)",
    ),
    Case(
        "lists in cells keep their levels and their count",
        docs(
            f"<table><tr><td>A<td>B<tr><td><ul>{item('Pros')}<ul>{item('fast', 2)}</ul>"
            "<li>Cons<ul><li>big</ul></ul>"
            f"<td>{web_item('a', 1)}{web_item('b', 2)}{web_item('c', 1)}</table>"
        ),
        "| A | B |\n| --- | --- |\n"
        "| • Pros<br>&emsp;• fast<br>• Cons<br>&emsp;• big | 1. a<br>&emsp;1. b<br>2. c |",
        "table(tr([A][B])tr([• Pros<br>\u2003• fast<br>• Cons<br>\u2003• big]"
        "[1. a<br>\u20031. b<br>2. c]))",
    ),
    Case(
        "Word: a title, a picture and a link on its own disk",
        word(
            '<p class=MsoTitle>Report</p><p>See <img src="file:///C:/Temp/clip_image001.png">'
            '<a href="file:///C:/a.docx">this</a><span style="display:none">hidden</span></p>'
        ),
        "# Report\n\nSee this",
        "h1(Report)p(See this)",
        said="1 picture with no web address was left out. 1 link with no web address became text.",
    ),
    Case(
        "Word for the web: a list for each item",
        rich(
            '<p role="heading" aria-level="2">Steps</p>'
            + web_item("a", 1)
            + web_item("b", 2)
            + web_item("c", 1)
        ),
        "## Steps\n\n1. a\n   1. b\n2. c",
        "h2(Steps)ol(li(aol(li(b)))li(c))",
    ),
]

SPREADSHEETS = [
    Case(
        "merged cells",
        rich(
            "<table><tr><td>Region</td><td>Month</td><td>Sales</td></tr><tr><td rowspan=2>North"
            "</td><td>May</td><td>10</td></tr><tr><td>June</td><td>20</td></tr>"
            "<tr><td colspan=2>Total</td><td>30</td></tr></table>"
        ),
        "| Region | Month | Sales |\n| --- | --- | --- |\n| North | May | 10 |\n"
        "|  | June | 20 |\n| Total |  | 30 |",
        "table(tr([Region][Month][Sales])tr([North][May][10])tr([][June][20])tr([Total][][30]))",
        said=MERGED,
    ),
    Case(
        "Excel: classes, a hidden row, and a picture of the range",
        rich(
            "<style><!--td\n{font-weight:400;}\n.xl65\n\t{font-weight:700;}\n--></style><table>"
            "<col width=64><tr><td class=xl65>Item</td><td>Cost</td></tr>"
            "<tr style='display:none'><td>no</td><td>1</td></tr>"
            "<tr><td class=xl65>a|b<br>\n    c</td><td align=right>$5</td></tr></table>",
            **{"image/png": "pixels"},
        ),
        "| Item | Cost |\n| --- | ---: |\n| **a\\|b<br>c** | $5 |",
        "table(tr([Item][Cost])tr([strong(a|b<br>c)][$5]))",
    ),
    Case(
        "Excel: cells merged over a hidden row, and from one",
        rich(
            "<table><tr><td>k</td><td>v</td></tr><tr><td rowspan=2>A</td><td>1</td></tr>"
            "<tr style='display:none'><td>no</td></tr><tr><td>B</td><td>2</td></tr>"
            "<tr style='display:none'><td rowspan=2>C</td><td>no</td></tr><tr><td>3</td></tr>"
        ),
        "| k | v |\n| --- | --- |\n| A | 1 |\n| B | 2 |\n| C | 3 |",
        "table(tr([k][v])tr([A][1])tr([B][2])tr([C][3]))",
    ),
    Case(
        "a merged cell ends with its group of rows",
        rich("<table><thead><tr><th rowspan=2>k<th>v</thead><tbody><tr><td>A<td>1</table>"),
        "| k | v |\n| --- | --- |\n| A | 1 |",
        "table(tr([k][v])tr([A][1]))",
    ),
    Case(
        "Excel: values too wide for their column",
        rich(
            f"{EXCEL}<table><tr><td>#</td><td>v</td></tr><tr><td>a<br>b</td><td>#####</td></tr>",
            '#\tv\r\n"a\nb"\t1,234,567\r\n',
        ),
        "| # | v |\n| --- | --- |\n| a<br>b | 1,234,567 |",
        "table(tr([#][v])tr([a<br>b][1,234,567]))",
    ),
    Case(
        "Excel: cells that are partly struck",
        rich(
            f"{EXCEL}<style>.font5 {{text-decoration:none}} .xl65 {{text-decoration:line-through}}"
            "</style><table><tr><td><s>a</s><font class=font5> b</font>"
            "<td>c <font class=font5><s>d</s></font>"
            "<td class=xl65>e<font class=font5> f</font><td class=xl65>g</table>"
        ),
        "| ~~a~~ b | c ~~d~~ | ~~e~~ f | ~~g~~ |\n| --- | --- | --- | --- |",
        "table(tr([del(a) b][c del(d)][del(e) f][del(g)]))",
    ),
    Case(
        "Excel: one such value",
        rich(f"{EXCEL}<table><tr><td>#####</td></tr></table>", "1,234,567\r\n"),
        "1,234,567",
        "p(1,234,567)",
    ),
    Case(
        "Excel: such a value that the plain text lacks too",
        rich(f"{EXCEL}<table><tr><td>k</td><td>#####</td></tr></table>", "k\t#####\r\n"),
        "| k | ##### |\n| --- | --- |",
        "table(tr([k][#####]))",
        said="Excel gave #### for a cell. If it holds a value, widen its column and copy again.",
    ),
    Case(
        "LibreOffice: a comment on a cell",
        rich(
            "<style>comment { display:none; }</style><table><tr><td>k</td>"
            '<td><a class="comment-indicator"></a>\n<comment>Ask</comment>\n12</td></tr></table>'
        ),
        "| k | 12 |\n| --- | --- |",
        "table(tr([k][12]))",
        said="Comments on cells were left out.",
    ),
    Case(
        "Sheets",
        rich(
            '<google-sheets-html-origin><style type="text/css"><!--td {border: 1px solid #ccc;}-->'
            '</style><table data-sheets-root="1"><colgroup><col/><col/></colgroup><tbody><tr><td>'
            '</td><td>Q1</td></tr><tr><td style="font-style:italic">*net</td><td>-3</td></tr>'
        ),
        "|  | Q1 |\n| --- | --- |\n| *\\*net* | -3 |",
        "table(tr([][Q1])tr([em(*net)][-3]))",
    ),
    Case(
        "Sheets: a value with an angle bracket in an attribute",
        rich(
            '<table><tr><td>A<td>B<tr><td style="font-style:italic" data-sheets-value="<5">&lt;5'
            "<td data-sheets-value='>9' style='text-decoration:line-through'>&gt;9</table>"
        ),
        "| A | B |\n| --- | --- |\n| *\\<5* | ~~>9~~ |",
        "table(tr([A][B])tr([em(<5)][del(>9)]))",
    ),
    Case(
        "LibreOffice",
        rich(
            '<table><tr><td align="left"><b>A</b></td><td align="left"><br></td></tr><tr>'
            '<td align="center"><font face="Liberation Sans">x</font></td>'
            '<td align="right" sdval="0.5" sdnum="1033;0;0%">50%</td></tr></table>'
        ),
        "| A |  |\n| :---: | ---: |\n| x | 50% |",
        "table(tr([A][])tr([x][50%]))",
    ),
]

VS_CODE = (
    '<div style="color: #ccc;font-family: Menlo, monospace;white-space: pre;"><div><span># sum'
    "</span></div><br><div><span>&nbsp; &nbsp; a_b * 2</span></div></div>"
)
CODE = "# sum\n\n    a_b * 2"
DARK = "color: rgb(230, 230, 230); background-color: rgb(13, 17, 23)"

LINES = ["if a:", "    b()", " ", "c()"]
FENCED = ("```\nif a:\n    b()\n \nc()\n```", "pre(code(if a:\n    b()\n \nc()\n))")
MONO = "font-family: monospace; white-space: pre"


def spans(style="", between=""):
    return between.join(f'<span style="{style}">{line}</span>' for line in LINES)


def numbered(lines, marker=lambda _: ""):
    rows = (
        f'<tr><td data-line-number="{n}"></td><td style="{MONO}"><span {marker(n)}>{line}</span>'
        for n, line in enumerate(lines, 1)
    )
    return rich(f"<table>{''.join(rows)}</table>")


LAID_OUT = [
    Case("a grid", rich(f'<pre><code style="display: grid">{spans()}</code></pre>'), *FENCED),
    Case("blocks", rich(f"<pre>{spans('display: block')}</pre>"), *FENCED),
    Case("blocks and line ends", rich(f"<pre>{spans('display: block', chr(10))}</pre>"), *FENCED),
    Case("from inside a grid", rich(spans(MONO), "\n".join(LINES)), *FENCED),
    Case("a row for each line", numbered(LINES), *FENCED),
    Case(
        "a row for each line of a diff",
        numbered(["a", "b"], lambda n: f'data-code-marker="{" -+"[n]}"'),
        "```diff\n-a\n+b\n```",
        "pre(code(-a\n+b\n))",
    ),
    Case(
        "cells that are spans",
        rich('<span style="display: table-cell">10</span><span style="display: table-cell">20'),
        "10 20",
        "p(10 20)",
    ),
    Case(
        "a countdown",
        rich("<ol reversed><li>b<li>a</ol>"),
        "2. b\n1) a",
        "ol 2(li(b))ol(li(a))",
    ),
]

PAGES_AND_CODE = [
    *LAID_OUT,
    Case(
        "code with no code element, and text like a tag",
        rich(
            '<p><b>Run</b> it on a List&lt;String&gt;:</p><div class="highlight"><pre>'
            "<span>def</span> f(a_b):\n    return a_b * 2</pre></div>"
        ),
        "**Run** it on a List\\<String>:\n\n```\ndef f(a_b):\n    return a_b * 2\n```",
        "p(strong(Run) it on a List<String>:)pre(code(def f(a_b):\n    return a_b * 2\n))",
    ),
    *(
        Case(html, rich(html), f"```{language}\na\nb\n```", "pre(code(a\nb\n))")
        for opening, language in [
            ('<div class="highlight-pycon notranslate"><div class="highlight"><pre>', "pycon"),
            ('<div class="highlight-default"><div class="highlight"><pre>', ""),
            ('<pre lang="toml">', "toml"),
            ('<div class="highlight highlight-text-html-basic"><pre>', "html"),
            ('<div class="highlight highlight-source-css-scss"><pre>', "css"),
            ('<pre class="language-objective-c">', "objective-c"),
        ]
        for html in [f"{opening}a\nb</pre>"]
    ),
    Case(
        "empty items among numbers",
        rich("<ol><li>a<li><li>c<li></ol>"),
        "1. a\n2.\n3. c",
        "ol(li(a)li()li(c))",
    ),
    Case(
        "an alert of GitHub",
        rich(
            '<div class="markdown-alert markdown-alert-warning">'
            '<p class="markdown-alert-title"><svg></svg>Warning</p><p>a</p></div>'
        ),
        "> [!WARNING]\n> a",
        "blockquote(p(strong(Warning)a))",
    ),
    Case(
        "callouts of the export",
        rich(
            '<blockquote class="callout "><p><strong class="callout-title">Note</strong>\na</p>'
            '</blockquote><div class="callout tip"><strong class="callout-title">My way</strong>'
            "<p>b</p></div>"
        ),
        "> [!NOTE]\n> a\n\n> [!TIP] My way\n> b",
        "blockquote(p(strong(Note)a))blockquote(p(strong( My way)b))",
    ),
    Case(
        "a fence in code, in an item",
        rich('<ol><li>Write<pre><code class="language-md">```\nx\n```</code></pre></li></ol>'),
        "1. Write\n\n   ````md\n   ```\n   x\n   ```\n   ````",
        "ol(li(p(Write)pre(code(```\nx\n```\n))))",
    ),
    Case(
        "text that reads as syntax",
        rich("<p># a</p><p>1. b_c _d_ [e](f) &amp;lt; $x$<br>- g</p><p>$5 and $10</p><p>---</p>"),
        "\\# a\n\n1\\. b_c \\_d\\_ \\[e\\](f) \\&lt; \\$x\\$\\\n\\- g\n\n$5 and $10\n\n\\---",
        "p(# a)p(1. b_c _d_ [e](f) &lt; $x$<br>- g)p($5 and $10)p(---)",
    ),
    Case(
        "emphasis that markers cannot make",
        rich("<p><b>Note:</b>text</p><p>H<sub>2</sub>O, 1<sup>st</sup>, <b>a <i>b</i></b></p>"),
        "<strong>Note:</strong>text\n\nH₂O, 1<sup>st</sup>, **a *b***",
        "p(strong(Note:)text)p(H₂O, 1sup(st), strong(a em(b)))",
    ),
    Case(
        "a caption, a quote and a rule",
        rich(
            "<table><caption>Sizes</caption><tr><th>a</th><th>b</th></tr></table><hr>"
            "<blockquote><p>One</p><p>Two</p></blockquote>"
        ),
        "Sizes\n\n| a | b |\n| --- | --- |\n\n***\n\n> One\n>\n> Two",
        "p(Sizes)table(tr([a][b]))<hr>blockquote(p(One)p(Two))",
    ),
    Case(
        "a dark page, whose colours are only its theme",
        rich(
            f'<span style="{DARK}">a </span><b style="{DARK}">b</b><ul style="{DARK}">c<li>d</ul>'
        ),
        "a **b**\n\n- c\n- d",
        "p(a strong(b))ul(li(c)li(d))",
    ),
    Case(
        "media",
        rich(
            '<p>Wow!<a href="https://example.org/">a</a> <img src="data:image/png;base64,AA">'
            '<video src="https://example.org/v.mp4"></video><video src="blob:x"></video>'
            '<a href="javascript:alert(1)">b</a><script>alert(1)</script><svg><text>c</text></svg>'
        ),
        "Wow\\![a](https://example.org/) <https://example.org/v.mp4>b",
        "p(Wow!a https://example.org/(a) a https://example.org/v.mp4(https://example.org/v.mp4)b)",
        said="1 picture with no web address was left out. 1 video or other embed became a link. "
        "1 video or other embed was left out. 1 link with no web address became text. "
        "1 drawing was left out.",
    ),
    Case(
        "a picture with a web address",
        rich('<img src="http://127.0.0.1/a b.png" alt="A [map]">', ""),
        "![A \\[map\\]](http://127.0.0.1/a%20b.png)",
        "p(<img http://127.0.0.1/a%20b.png>)",
    ),
    Case(
        "the parts of a flex box",
        rich('<p style="display: flex"><b>Price</b><span>20</span>EUR<i>net</i></p>'),
        "**Price** 20 EUR *net*",
        "p(strong(Price) 20 EUR em(net))",
    ),
    Case(
        "one run of text and an icon in a flex box",
        rich('<p><b style="display: inline-flex">1<!-- x -->0<svg aria-hidden=true></svg></b>, a'),
        "**10**, a",
        "p(strong(10), a)",
    ),
    Case(
        "code beside its line numbers",
        rich("<table><tr><td><pre> 9\n10</pre><td><pre>a\n  b</pre></table>"),
        "```\na\n  b\n```",
        "pre(code(a\n  b\n))",
    ),
    Case(
        "code beside other code",
        rich("<table><tr><td><pre>a</pre><td><pre>b</pre></table>"),
        "| `a` | `b` |\n| --- | --- |",
        "table(tr([code(a)][code(b)]))",
    ),
    Case(
        "a formula that MathJax drew with styles alone",
        rich("<p>a <mjx-container><mjx-math><mjx-c></mjx-c></mjx-math></mjx-container> b</p>"),
        "a b",
        "p(a b)",
        said="1 formula was left out.",
    ),
    Case(
        "such a formula on a line of its own",
        rich("<p>a<mjx-container display=true><mjx-c></mjx-c></mjx-container>b</p>"),
        "a b",
        "p(a b)",
        said="1 formula was left out.",
    ),
    Case(
        "formulas of MathJax that carry their MathML",
        rich(
            "<p>a "
            + mathjax("<math><msup><mi>x</mi><mn>2</mn></msup></math>", "<nobr>x2</nobr>")
            + " b <mjx-container><mjx-assistive-mml style='display:block'><math><mi>y</mi></math>"
            + "</mjx-assistive-mml></mjx-container> c</p>"
            + mathjax(
                '<math display="block"><mtable><mlabeledtr><mtd><mtext>(1)</mtext></mtd>'
                '<mtd><mi style="color:red">z</mi></mtd></mlabeledtr></mtable></math>',
                "<svg aria-hidden=true></svg>",
                "MathJax_SVG",
            )
        ),
        "a $x^2$ b $y$ c\n\n$$\\begin{matrix} z & \\text{(1)} \\end{matrix}$$",
        "p(a x2 b y c)p(z(1))",
    ),
    Case(
        "one that does not",
        rich('a <span class="MathJax_CHTML"><span style="display:block">x</span>2</span> b'),
        "a x2 b",
        "p(a x2 b)",
        said="A formula lost its layout.",
    ),
    Case(
        "a table that is copied from its second cell on",
        rich("<table><tr><th rowspan=2>Q1<th>Q2<tr><td>Ann<td>2<tr><td>Bob<td>3</table>"),
        "|  | Q1 | Q2 |\n| --- | --- | --- |\n| Ann |  | 2 |\n| Bob | 3 |  |",
        "table(tr([][Q1][Q2])tr([Ann][][2])tr([Bob][3][]))",
        said=f"{MERGED} The copy seems to start inside a table's row. Check that row's columns.",
    ),
    Case(
        "a short first row that the copy does not start in",
        rich("<p>a</p><div><table><tr><th>b<tr><td>1<td>2</table></div>"),
        "a\n\n| b |  |\n| --- | --- |\n| 1 | 2 |",
        "p(a)table(tr([b][])tr([1][2]))",
    ),
    Case(
        "icons that are all of their cell",
        rich(
            '<table><tr><td><i class="fa fa-check" title="Yes"></i>'
            '<td><svg aria-hidden=true></svg><span class="sr-only">No</span>'
            "<td><svg><title>Soon</title></svg>"
            '<tr><td><i class="fa fa-xmark"></i><td><svg aria-hidden=true></svg>'
            '<td><i class="fa fa-user" title="User"></i> Ann</table>'
        ),
        "| Yes | No | Soon |\n| --- | --- | --- |\n|  |  | Ann |",
        "table(tr([Yes][No][Soon])tr([][][Ann]))",
        said="2 icons in a table were left out.",
    ),
    Case(
        "drop-down lists that are all of their cell",
        rich(
            "<table><tr><td><select><option>Open<option selected>Done</select>"
            "<td><select><option>Low<option>High</select>"
            "<td><select hidden><option>Old</select>"
            "<td>Ann<select><option>Move to</select></table>"
        ),
        "| Done | Low |  | Ann |\n| --- | --- | --- | --- |",
        "table(tr([Done][Low][][Ann]))",
    ),
    Case(
        "words that are clipped away for screen readers",
        rich(
            f'<p>Read it<span style="{CLIPPED}">opens a tab</span> now'
            '<i style="position: absolute; clip-path: inset(50%)">please</i></p>'
            f'<ul><li><input type=checkbox checked style="{CLIPPED}">Done</ul>'
            f'<table><tr style="{CLIPPED}"><th>A<th>B<th>C'
            f'<tr><td><span style="{CLIPPED}">19</span><span aria-hidden=true>19</span>'
            f'<td><svg></svg><span style="{CLIPPED}">Yes</span>'
            f'<td><span style="{CLIPPED}">No</span></table>'
        ),
        "Read it now\n\n- [x] Done\n\n| A | B | C |\n| --- | --- | --- |\n| 19 | Yes | No |",
        "p(Read it now)ul(li(☑ Done))table(tr([A][B][C])tr([19][Yes][No]))",
    ),
    Case(
        "words that only a margin or their boxes part",
        rich(
            f'<p><span style="{BADGE}">18</span><span style="{BADGE}">20</span> '
            'Issues<span style="margin-left: 0.5rem !important">12</span> '
            '<span style="margin: 0px 8px 0px 0px">Pro</span>5 '
            '<span style="margin-right: 8px">end</span>. '
            f'<code style="{BADGE} margin: 0px 2px">int</code>s '
            '<span style="float: left; margin-right: 8px">O</span>nce '
            'm<sup style="margin-left: 4px">2</sup></p>'
        ),
        "18 20 Issues 12 Pro 5 end. `int`s Once m²",
        "p(18 20 Issues 12 Pro 5 end. code(int)s Once m²)",
    ),
    Case(
        "readings above words",
        rich("<p><ruby>東<rt>とう</rt></ruby><ruby>京<rp>(</rp><rt>きょう</rt><rp>)</rp></ruby>へ"),
        "東(とう)京(きょう)へ",
        "p(東(とう)京(きょう)へ)",
    ),
    Case(
        "dollars in a bare address",
        rich("<p>Set $a$ in https://example.org/$b$/?$c=1&amp;$d=2, <b>now</b></p>"),
        "Set \\$a\\$ in <https://example.org/$b$/?$c=1&$d=2>, **now**",
        "p(Set $a$ in a https://example.org/$b$/?$c=1&$d=2(https://example.org/$b$/?$c=1&$d=2)"
        ", strong(now))",
    ),
    Case(
        "VS Code",
        rich(VS_CODE, CODE, **{"vscode-editor-data": '{"version":1,"mode":"python"}'}),
        f"```python\n{CODE}\n```",
        f"pre(code({CODE}\n))",
    ),
    Case(
        "an editor that names no language",
        rich(VS_CODE),
        f"```\n{CODE}\n```",
        f"pre(code({CODE}\n))",
    ),
    Case(
        "markdown from VS Code",
        rich(VS_CODE, "# sum", **{"vscode-editor-data": '{"version":1,"mode":"markdown"}'}),
        "# sum",
        "h1(sum)",
    ),
]


@pytest.mark.parametrize(
    "cases",
    [WORD_PROCESSORS, SPREADSHEETS, PAGES_AND_CODE],
    ids=["word processors", "spreadsheets", "pages and code"],
)
async def test_a_paste_gives_what_its_source_showed(server, visit, cases):
    doc = await server.create("")
    await check(await visit(doc), doc, cases)


class Letters(HTMLParser):
    """Each paragraph's visible characters, with the styles that each has."""

    STYLES = ("strong", "em", "del", "code", "a")

    def __init__(self, html):
        super().__init__()
        self.paragraphs, self.open = [], []
        self.feed(html)

    def handle_starttag(self, tag, _):
        if tag == "p":
            self.paragraphs.append([])
        elif tag in self.STYLES:
            self.open.append(tag)

    def handle_endtag(self, tag):
        if tag in self.STYLES:
            self.open.remove(tag)

    def handle_data(self, data):
        for character in "".join(data.split()) if self.paragraphs else "":
            self.paragraphs[-1].append((character, set(self.open)))


async def test_any_run_of_signs_and_styles_reads_in_the_export_as_it_did(server, visit):
    chance = random.Random(1)
    pieces = [*"ab1é日*_`~[]()<>&#!|\\$.-+=:^ ", " ", "amp;", "word", "  "]

    def styled():
        html = escape("".join(chance.choices(pieces, k=chance.randint(1, 4))))
        for tag in chance.sample(Letters.STYLES, chance.choice([0, 0, 1, 1, 2, 3])):
            html = f'<{tag} href="https://example.org/">{html}</{tag}>'
        return html + chance.choice(["", "", "", "", "<br>"])

    paragraphs = [f"<p>{''.join(styled() for _ in range(5))}z</p>" for _ in range(3000)]
    doc = await server.create("")
    tab = await visit(doc)
    await paste(tab, rich("".join(paragraphs)))
    await tab.saved()
    got = Letters((await doc.get("export", format="html")).text).paragraphs
    sources = (await doc.text()).split("\n\n")
    assert len(got) == len(paragraphs)
    pairs = zip(paragraphs, sources, got, strict=True)
    misread = [text for html, text, read in pairs if [read] != Letters(html).paragraphs]
    assert not misread, "\n\n".join(misread)
