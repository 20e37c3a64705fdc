import pytest

from coedit_engine.markdown.images import Image, ImageFinder, new_lookalikes

SHOWN = {
    '![a](./img/a.png?raw=true "title") [![b](<b c.png>)](x.png)': ["b c.png", "img/a.png"],
    "![a](a\\(1\\)&amp;.png) ![b](b%20c.png#dark)": ["a(1)&.png", "b c.png"],
    "![a][r]\n\n" + "Words.\n\n" * 5000 + "[R]: ../a.png\n[unused]: b.png": ["../a.png"],
    "<p>\n<IMG alt='src=no.png'\n SRC=a&amp;b.png data-src=\"no.png\">\n</p>": ["a&b.png"],
    'Text <img src="/docs/a.png">': ["/docs/a.png"],
    '<picture>\n<source srcset="a.png, b,c.png 2x,d.png 3x">\n</picture>': [
        "a.png",
        "b,c.png",
        "d.png",
    ],
    "![[Pasted 100%.png|300]]\n\n| a |\n|-|\n| ![[b.png\\|20]] |": ["Pasted 100%.png", "b.png"],
    "`![](a.png)` `![[a.png]]`\n\n```\n![](a.png) ![[a.png]]\n```\n<!-- <img src=a.png> -->": [],
    "---\na: ![](a.png)\n---\n![](https://example.org/a.png) ![](data:,a.png) ![]()": [],
}


@pytest.mark.parametrize("end", ["\n", "\r\n"])
@pytest.mark.parametrize("text", SHOWN, ids=range(len(SHOWN)))
def test_the_images_that_a_text_shows(text, end):
    assert sorted(image.path for image in ImageFinder()(text.replace("\n", end))) == SHOWN[text]


def test_an_unchanged_piece_follows_its_definition():
    find, start = ImageFinder(), "![a][r]\n\n" + "Words.\n\n" * 5000
    assert [find(f"{start}[r]: {name}") for name in "ab"] == [{Image("a")}, {Image("b")}]


def test_lookalikes_are_found_in_code_and_unclosed():
    text = "```\n![](a.png)\n![[b.png]]\n```\n[r]: <c d.png>\n<img src='e.png\n[link](f.png"
    names = ["a.png", "b.png", "c d.png", "e.png", "f.png"]
    assert (
        sorted(image.path for image in new_lookalikes("[old](g.png)", f"[old](g.png)\n{text}"))
        == names
    )
