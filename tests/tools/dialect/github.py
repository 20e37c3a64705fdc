"""Holds the export's structure to cmark-gfm, which GitHub renders with."""

import re
from html import escape
from urllib.parse import unquote

import nh3
from cmarkgfm.cmark import Options, markdown_to_html_with_extensions

from coedit_engine.markdown import front_matter
from coedit_engine.markdown.tags import SAFE_ATTRIBUTES, SAFE_TAGS
from tests.tools.dialect.readers import Page, export, first_difference, squeezed

_EXTENSIONS = ["table", "strikethrough", "autolink", "tasklist"]
_TAG = re.compile(
    r"<!--.*?-->|</?([A-Za-z][A-Za-z0-9-]*)(?=[\s/>])(?:[^<>\"']|\"[^\"]*\"|'[^']*')*>", re.S
)
_KEPT = ("href", "src", "alt", "start", "checked")

# What the dialect has on top of cmark-gfm, and other characters that make it plain text.
_ADDED = {
    r"\$": "%",
    r":::": ";;;",
    r"!!!|\?\?\?": ";;;",
    r"(?<=> )\[!(?=\w)": "[;",
    r"\[\[([^\[\]\n]+)\]\](?![(\[])": r"{{\1}}",
    r"\{#": "{;",
    r":([a-z0-9_+-]*[a-z0-9][a-z0-9_+-]*):": r";\1;",
}


def reference(text):
    """cmark-gfm's HTML, under our list of safe tags. GitHub too cleans it afterwards."""
    options = Options.CMARK_OPT_UNSAFE | Options.CMARK_OPT_FOOTNOTES
    html = markdown_to_html_with_extensions(text, options, _EXTENSIONS)
    html = re.sub(r'<section class="footnotes"[^>]*>', '<div class="footnotes">', html)
    html = html.replace("</ol>\n</section>", "</ol></div>")

    def safe(tag):
        name = (tag[1] or "a").lower()
        is_task = tag[0].startswith('<input type="checkbox"') and tag[0].endswith('disabled="" />')
        return tag[0] if name in SAFE_TAGS or is_task else escape(tag[0])

    return cleaned(_TAG.sub(safe, html))


def cleaned(html):
    attributes = {**SAFE_ATTRIBUTES, "input": {"checked"}, "div": {"class"}}
    schemes = nh3.ALLOWED_URL_SCHEMES | {"data"}
    return nh3.clean(html, tags={*SAFE_TAGS, "input"}, attributes=attributes, url_schemes=schemes)


def structure(html, more=()):
    """Each tag with its address or alignment, and the text between, without white space."""
    page, found = Page(html), []
    for item in page.body + page.notes:
        if not isinstance(item, str):
            tag, said = item
            side = said.get("align") or (said.get("style") or "").rpartition(":")[2].strip()
            kept = [f"{name}={unquote(said[name] or '')}" for name in _KEPT + more if name in said]
            found.append(f"<{' '.join([tag, *kept, side]).strip()}>")
        elif words := squeezed(item):
            found.append(words)
    return re.sub(r"<(/?)tbody>", "", "".join(found))


def without_additions(text):
    """So that the rest of a text that uses the dialect's additions is compared too."""
    _, end = front_matter.extent(text) or (0, 0)
    text = text[end:]
    for pattern, plain in _ADDED.items():
        text = re.sub(pattern, plain, text)
    return text


def difference(text):
    ours, theirs = structure(export(text)), structure(reference(text))
    return None if ours == theirs else first_difference(ours, theirs)
