"""A document as one HTML page that runs nothing."""

import re
from collections import Counter
from collections.abc import Iterator
from html import escape

import nh3
import pyromark

from coedit_engine.markdown.blocks import split_blocks
from coedit_engine.markdown.parser import definitions, label_key, options_for, pieces

# Rendering and cleaning release the GIL, so a part can be large. It only bounds their memory.
_PART = 1 << 19
_DEEPEST = 500
_TAG = re.compile(r"<(/?)([a-zA-Z][^\s/<>]*+)")
_UNCLOSED = frozenset({"br", "hr", "img", "input", "p", "li", "tr", "td", "th"})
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
</style>
"""


def render_html(text: str, title: str) -> Iterator[str]:
    """In parts, since links that reuse a definition can make a page far longer than its text."""
    cleaner = nh3.Cleaner(
        tags=nh3.ALLOWED_TAGS | {"input"},
        attributes={
            **nh3.ALLOWED_ATTRIBUTES,
            "a": {"href", "title"},
            "div": {"id"},  # a footnote
            "input": {"checked"},
            "td": {"style", "align", "colspan", "rowspan"},
            "th": {"style", "align", "colspan", "rowspan"},
        },
        set_tag_attribute_values={"input": {"type": "checkbox"}},
        filter_style_properties={"text-align"},
    )
    links = definitions(text)
    yield f"{_HEAD}<title>{escape(title)}</title>\n<body>\n"
    for part in _parts(text):
        html = pyromark.html(
            part,
            options=options_for(part),
            broken_link_callback=lambda link: links.get(label_key(link["reference"])),
        )
        yield f"<pre>{escape(part)}</pre>\n" if _too_deep(html) else cleaner.clean(html)
    yield "</body>\n</html>\n"


def _parts(text: str) -> Iterator[str]:
    """Whole blocks where possible, without the front matter."""
    start = end = None
    for block in split_blocks(text):
        if block.type == "frontmatter":
            continue
        if start is not None and block.end - start > _PART:
            yield text[start:end]
            start = None
        if block.end - block.start > _PART:
            yield from (piece.fence + piece.source for piece in pieces(block.source(text)))
        else:
            start, end = block.start if start is None else start, block.end
    if start is not None:
        yield text[start:end]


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
