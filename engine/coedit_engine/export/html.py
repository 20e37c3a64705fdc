"""A document as one HTML page that runs nothing."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from html import escape, unescape
from importlib.resources import files

import nh3

from coedit_engine.export.formulas import STAND_IN
from coedit_engine.export.pictures import with_least_widths
from coedit_engine.export.typesetter import Typesetter
from coedit_engine.export.unclosed import Unclosed
from coedit_engine.export.writer import CLASSES, Writer
from coedit_engine.markdown.blocks import split_blocks
from coedit_engine.markdown.parser import WINDOW, definitions, label_key, pieces
from coedit_engine.markdown.tags import SAFE_ATTRIBUTES, SAFE_TAGS
from coedit_engine.markdown.tokens import tokens

# Gives the `data:` address of the image that the document has at a relative address, if it has one.
Images = Callable[[str], str | None]

# Cleaning releases the GIL, so a part can be large. It only bounds the memory.
_PART = 1 << 19
_DEEPEST = 500
_UNCLOSED = frozenset({"br", "hr", "img", "source", "wbr", "p", "li", "tr", "td", "th"})
_NESTING = SAFE_TAGS - _UNCLOSED
_TAG = re.compile(r"<(/?)([a-zA-Z][^\s/<>]*+)")
# As the cleaner writes them. It escapes each `<` of text, and each `"` of a value.
_PICTURE = re.compile(r"""(<(?:img|source)(?: [\w-]++="[^"]*+")*? src(?:set)?=")([^":]++)(?=")""")
_ONE_THEME = re.compile(r"#gh-(?:dark|light)-mode-only$")  # the style sheet looks for it

_STYLES = files("coedit_engine.export").joinpath("page.css").read_text("utf-8")
_HEAD = """<!doctype html>
<html class="paper" lang="und">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="script-src 'none'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="referrer" content="no-referrer">
"""


def render_html(
    text: str,
    title: str,
    typesetter: Typesetter | None = None,
    images: Images | None = None,
    appendix: Iterable[str] = (),
) -> Iterator[str]:
    """In parts, as images and reused link definitions can make a page far longer than its text."""
    has_maths = "$" in text or "math" in text.lower()
    styles = (typesetter.styles if typesetter and has_maths else "") + _STYLES
    yield f"{_HEAD}<style>\n{styles}</style>\n<title>{escape(title)}</title>\n<body>\n"
    writer = Writer(text, typesetter)
    cleaner = _cleaner()
    for blocks in _parts(_body(text, writer)):
        shallow = writer.deepest < _DEEPEST
        cleaned = cleaner.clean("".join(blocks)) if shallow else _cleaned(blocks, cleaner)
        part = writer.formulas.put_back(with_least_widths(cleaned))
        yield from _with_images(part, images) if images else (part,)
    yield from appendix
    yield "</body>\n</html>\n"


def _cleaner() -> nh3.Cleaner:
    ours = ("a", "blockquote", "code", "div", "p", "span", "strong")
    return nh3.Cleaner(
        tags={*SAFE_TAGS, STAND_IN, "input"},
        attributes={
            **SAFE_ATTRIBUTES,
            "input": {"checked", "disabled"},
        },
        allowed_classes=dict.fromkeys(ours, CLASSES),
        attribute_filter=_only_images_as_data,
        url_schemes=nh3.ALLOWED_URL_SCHEMES | {"data"},
        set_tag_attribute_values={
            "input": {"type": "checkbox", "aria-label": "Done"},
            "table": {"tabindex": "0"},  # so that keys can scroll it
        },
    )


def _parts(blocks: Iterator[str]) -> Iterator[list[str]]:
    part: list[str] = []
    size = 0
    for html in blocks:
        part.append(html)
        if (size := size + len(html)) > _PART:
            yield part
            part, size = [], 0
    yield part


def _with_images(part: str, images: Images) -> Iterator[str]:
    done = 0
    for match in _PICTURE.finditer(part):
        if data := images(unescape(match[2])):
            yield part[done : match.start(2)]
            yield data + "".join(_ONE_THEME.findall(match[2]))
            done = match.end()
    yield part[done:]


def _cleaned(part: list[str], cleaner: nh3.Cleaner) -> str:
    """Together if it can be, as a tag may open in one block and close in another."""
    if not _too_deep(whole := "".join(part)):
        return cleaner.clean(whole)
    return "".join(
        f"<pre>{escape(html)}</pre>\n" if _too_deep(html) else cleaner.clean(html) for html in part
    )


def _only_images_as_data(tag: str, attribute: str, value: str) -> str | None:
    scheme = re.sub(r"[\x00- ]", "", value.partition("/")[0]).lower()
    if attribute in ("href", "src") and scheme.startswith("data:"):
        return value if tag == "img" and scheme == "data:image" else None
    return value


def _body(text: str, writer: Writer) -> Iterator[str]:
    links, unclosed = definitions(text), Unclosed(text)
    for source in _sources(text):
        read = tokens(source, lambda label: links.get(label_key(label)))
        html = writer.write(unclosed.mended(source, read))
        too_deep = writer.deepest >= _DEEPEST and _too_deep(html)
        yield f"<pre>{escape(source)}</pre>\n" if too_deep else html
    yield from writer.finish()


def _sources(text: str) -> Iterator[str]:
    """Whole blocks where possible, without the front matter."""
    start = end = None
    for block in split_blocks(text):
        if block.type == "frontmatter":
            continue
        if start is not None and block.end - start > WINDOW:
            yield f"{text[start:end]}\n"
            start = None
        if block.end - block.start > _PART:
            yield from (piece.fence + piece.source for piece in pieces(block.source(text)))
        else:
            start, end = block.start if start is None else start, block.end
    if start is not None:
        yield f"{text[start:end]}\n"


def _too_deep(html: str) -> bool:
    """The cleaner's time grows with the square of the nesting."""
    open_tags: Counter[str] = Counter()
    depth = 0
    for match in _TAG.finditer(html):
        closing, name = match[1], match[2].lower()
        if name in _NESTING and (not closing or open_tags[name]):
            step = -1 if closing else 1
            open_tags[name] += step
            if (depth := depth + step) > _DEEPEST:
                return True
    return False
