"""A document as one HTML page that runs nothing."""

import re
from collections import Counter
from collections.abc import Iterator
from html import escape

import nh3

from coedit_engine.markdown.blocks import split_blocks
from coedit_engine.markdown.parser import WINDOW, definitions, label_key, pieces
from coedit_engine.markdown.tags import SAFE_ATTRIBUTES, SAFE_TAGS
from coedit_engine.markdown.tokens import tokens
from coedit_engine.markdown.writer import CLASSES, Writer

# Cleaning releases the GIL, so a part can be large. It only bounds the memory.
_PART = 1 << 19
_DEEPEST = 500
_TAG = re.compile(r"<(/?)([a-zA-Z][^\s/<>]*+)")
_UNCLOSED = frozenset({"br", "hr", "img", "input", "source", "wbr", "p", "li", "tr", "td", "th"})
_HEAD = """<!doctype html>
<html>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<style>
:root { color-scheme: light dark }
body { max-width: 44rem; margin: 2rem auto; padding: 0 1rem; font: 1rem/1.6 system-ui, sans-serif }
img { max-width: 100% }
pre { overflow-x: auto; padding: .75rem; background: #8881 }
blockquote { margin-left: 0; padding-left: 1rem; border-left: 3px solid #8886 }
table { border-collapse: collapse }
td, th { padding: .25rem .75rem; border: 1px solid #8886 }
kbd { padding: .1em .4em; border: 1px solid #8888; border-radius: 4px }
.maths { white-space: pre-wrap }
.wiki-link { text-decoration: underline dotted }
.callout { --bar: #3b74e0; margin: 1rem 0; padding-left: 1rem; border-left: 3px solid var(--bar) }
.callout.tip { --bar: #23914c }
.callout.warning { --bar: #b57a08 }
.callout.caution { --bar: #dc4040 }
.callout-title { display: block; color: var(--bar) }
.footnotes { margin-top: 2rem; border-top: 1px solid #8886; font-size: .9em }
</style>
"""


def render_html(text: str, title: str) -> Iterator[str]:
    """In parts, since links that reuse a definition can make a page far longer than its text."""
    cleaner = nh3.Cleaner(
        tags={*SAFE_TAGS, "input"},
        attributes={
            **SAFE_ATTRIBUTES,
            "input": {"checked", "disabled"},
            "td": SAFE_ATTRIBUTES["td"] | {"style"},
            "th": SAFE_ATTRIBUTES["th"] | {"style"},
        },
        allowed_classes=dict.fromkeys(("blockquote", "code", "div", "span", "strong"), CLASSES),
        attribute_filter=_only_images_as_data,
        url_schemes=nh3.ALLOWED_URL_SCHEMES | {"data"},
        set_tag_attribute_values={"input": {"type": "checkbox"}},
        filter_style_properties={"text-align"},
    )
    yield f"{_HEAD}<title>{escape(title)}</title>\n<body>\n"
    part: list[str] = []
    size = 0
    for html in _body(text):
        part.append(html)
        if (size := size + len(html)) > _PART:
            yield _cleaned(part, cleaner)
            part, size = [], 0
    yield _cleaned(part, cleaner) + "</body>\n</html>\n"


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


def _body(text: str) -> Iterator[str]:
    links = definitions(text)
    writer = Writer()
    for source in _sources(text):
        html = writer.write(tokens(source, lambda label: links.get(label_key(label))))
        yield f"<pre>{escape(source)}</pre>\n" if _too_deep(html) else html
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
        if name not in _UNCLOSED and (not closing or open_tags[name]):
            step = -1 if closing else 1
            open_tags[name] += step
            if (depth := depth + step) > _DEEPEST:
                return True
    return False
