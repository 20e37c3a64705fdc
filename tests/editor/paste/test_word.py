"""What Word keeps outside the elements of its HTML: pictures, equations, shapes and nesting."""

import pytest
from playwright.async_api import expect

from tests.editor.attachments.pictures import path_of, png
from tests.editor.paste.clipboard import START, paste, rich

pytestmark = pytest.mark.asyncio(loop_scope="session")

FIRST, SECOND = png(4), png(5)
ONE, TWO = path_of("image.png", FIRST), path_of("image.png", SECOND)
LEFT_OUT = "1 picture with no web address was left out."


def shape(spid, inner=None):
    inner = inner or f'<v:imagedata src="file:///C:/clip{spid}.png" o:title=""/>'
    return f'<v:shape id="Shape{spid}" o:spid="_x0000_{spid}">{inner}</v:shape>'


def shown(spid, inner=None):
    image = f'<img src="file:///C:/clip{spid}.png" alt="Map" v:shapes="Shape{spid}">'
    return f"<!--[if gte vml 1]>{shape(spid, inner)}<![endif]--><![if !vml]>{image}<![endif]>"


def pict(data, before=""):
    return (
        rf"{{\pict{before}\pngblip{{\*\blipuid 00ff}}{data.hex()[:64]}" f"\r\n{data.hex()[64:]}}}"
    )


def in_line(number, data, crop=0):
    own = pict(data, rf"{{\*\picprop\shplid{number}}}\piccropl{crop}")
    return rf"{{\*\shppict{own}}}{{\nonshppict{own}}}"


def floating(number, data, more=""):
    return rf"{{\shp{{\*\shpinst\shplid{number}{{\sp{{\sn pib}}{{\sv {pict(data)}}}}}{more}}}}}"


def m(name, *children, **properties):
    given = "".join(f'<m:{key} m:val="{value}"/>' for key, value in properties.items())
    return f"<m:{name}><m:{name}Pr>{given}</m:{name}Pr>{''.join(children)}</m:{name}>"


def r(text, part=None):
    run = f"<i><span style='font-family:\"Cambria Math\"'><m:r>{text}</m:r></span></i>"
    return f"<m:{part}>{run}</m:{part}>" if part else run


def equation(*parts, display=False):
    maths = f"<m:oMath>{''.join(parts)}</m:oMath>"
    maths = f"<m:oMathPara>{maths}</m:oMathPara>" if display else maths
    picture = f"<![if !msEquation]><span>{shown('i1025')}</span><![endif]>"
    return f"<!--[if gte msEquation 12]>{maths}<![endif]-->{picture}"


def item(sign, text, inches=0.5, place="l0 level1", font="Arial"):
    marker = f"<span style='font-family:{font}'><span style='mso-list:Ignore'>{sign}&nbsp; </span>"
    return f"<p style='margin-left:{inches}in;mso-list:{place} lfo1'>{marker}</span>{text}</p>"


def more(text, inches):
    return f"<p class=MsoListParagraph style='margin-left:{inches}in'>{text}</p>"


PICTURES = [
    (
        f"<p>A {shown('s1025')} b {shape('i1025')}</p>",
        in_line(1025, FIRST) + floating(1025, SECOND),
        f"A ![Map]({TWO}) b ![]({ONE})",
        "",
    ),
    (f"<p>Bare {shape('i1025')}</p>", "", "Bare", LEFT_OUT),
    (f"<p>Hid <!--[if gte vml 1]>{shape('i1025')}<![endif]--></p>", "", "Hid", LEFT_OUT),
    (f"<p>Other {shown('i1025')}</p>", in_line(1026, FIRST), "Other", LEFT_OUT),
    (f"<p>Twice {shown('i1')}</p>", in_line(1, FIRST) + in_line(1, SECOND), "Twice", LEFT_OUT),
    (
        f"<p>Cut {shown('i1')}{shown('s2')}</p>",
        in_line(1, FIRST, 90) + floating(2, FIRST, r"{\sp{\sn cropFromTop}{\sv 9}}"),
        "Cut",
        "2 cropped pictures were left out. Copy each by itself, or take a screenshot of it.",
    ),
    (
        f"<p>Turned {shown('s2')}</p>",
        floating(2, FIRST, r"{\sp{\sn rotation}{\sv -90}}"),
        f"Turned ![Map]({ONE})",
        "A picture may have lost its rotation or flip.",
    ),
]

SUM = m("nary", r("i=1", "sub"), r("n", "sup"), r("x", "e"), chr="∑")
ROWS = (f"<m:mr>{r(a, 'e')}{r(b, 'e')}</m:mr>" for a, b in ("ab", "cd"))
MATRIX = m("d", f"<m:e>{m('m', *ROWS)}</m:e>", begChr="[", endChr="]")
SINE = m("func", f"<m:fName>{m('r', 'sin', sty='p')}</m:fName>", r("θ", "e"))

WORDS = [
    (
        f"<p>So {equation(r('E=m'), m('sSup', r('c', 'e'), r('2', 'sup')))} holds.</p>",
        "So $E=mc^2$ holds.",
        "",
    ),
    (
        f"<p>{equation(m('f', r('1', 'num'), r('n', 'den')), SUM, display=True)}</p>",
        r"$$\frac{1}{n}\sum_{i=1}^n x$$",
        "",
    ),
    (
        f"<p>{equation(MATRIX, m('rad', '<m:deg></m:deg>', r('5%', 'e')), SINE)}</p>",
        r"$\left[ \begin{matrix} a & b \\ c & d \end{matrix} \right] \sqrt{5\%}\sin θ$",
        "",
    ),
    (f"<p>Odd {equation(m('new', r('y', 'e')))}</p>", "Odd y", "A formula lost its layout."),
    (
        f"<p>Text{shown('s1', '<v:textbox><div><p>Figure 1</p></div></v:textbox>')}</p>",
        "Text\n\nFigure 1",
        "Text boxes became paragraphs.",
    ),
    (f"<p>Arrow {shown('s1', '<v:stroke/>')}</p>", "Arrow", "1 drawing was left out."),
    (
        "<p>Ship<a class=msocomanchor href='#_msocom_1'>[AB1]</a>.</p>"
        "<div style='mso-element:comment-list'><hr><p>Late again</p></div>",
        "Ship.",
        "Comments were left out.",
    ),
    (
        item("☐", "Open")
        + item("þ", "Done", font="Wingdings")
        + item("ü", "Works", font="Wingdings")
        + item("✗", "Fails"),
        "- [ ] Open\n- [x] Done\n- ✓ Works\n- ✗ Fails",
        "",
    ),
    (
        item("1.", "One")
        + item("·", "Under", 1, "l1 level1")
        + more("More under", 1)
        + more("More of one", 0.5)
        + item("2.", "Two")
        + "<p>After</p>",
        "1. One\n   - Under\n\n     More under\n\n   More of one\n2. Two\n\nAfter",
        "",
    ),
    (
        "<h1><span style='mso-list:Ignore'>2.1&nbsp;&nbsp; </span>Set {#a}</h1>",
        r"# 2.1 Set {\#a}",
        "",
    ),
]


async def test_what_word_keeps_beside_its_html_is_pasted_or_named(server, visit):
    doc = await server.create("")
    tab = await visit(doc)
    for html, rtf, text, loss in PICTURES + [(a, in_line(1025, FIRST), b, c) for a, b, c in WORDS]:
        await tab.page.evaluate(START, "‸")
        await paste(tab, rich(html, **{"text/rtf": rf"{{\rtf1 {rtf}}}"}))
        await tab.shows(text)
        notices = [f"Not all could be pasted. {loss}"] if loss else []
        await expect(tab.page.locator(".notice p")).to_have_text(notices)
    await tab.saved()
    for path, data in (ONE, FIRST), (TWO, SECOND):
        assert (await doc.get(f"attachments/{path}")).content == data
