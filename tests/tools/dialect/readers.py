"""What each of the three readers makes of a text, in a form that can be compared."""

import json
import re
import subprocess
from bisect import bisect_right
from html import unescape
from html.parser import HTMLParser
from tempfile import NamedTemporaryFile
from typing import NamedTuple

from coedit_engine.export.html import render_html
from coedit_engine.markdown.blocks import split_blocks
from coedit_engine.markdown.parser import definitions, label_key, pieces
from coedit_engine.markdown.visible import Run, read
from coedit_engine.text.lines import as_lines
from tests.support.paths import ROOT

EDITOR = ROOT / "web/editor"
NESTED = {"ul", "ol", "li", "blockquote", "pre", "table", "tr", "hr", *(f"h{n}" for n in "123456")}

# What the export adds to a text: a frame for a table, other names for a heading, and a caption.
_FURNITURE = re.compile(
    r'<div class="table-frame"[^>]*>(<table\b.*?</table>)</div>|<a [^>]*class="alias"[^>]*></a>'
    r'|<p class="caption">.*?</p>',
    re.DOTALL,
)
_EMBED = re.compile(r"!\[\[([^|\[\]]+\.\w+)(?:\|(?:\d{1,4}(?:x\d+)?|([^\[\]]*)))?\]\]")


class Seen(NamedTuple):
    """A top-level block. Its text has no white space, which each reader lays out its own way."""

    type: str
    line: int
    text: str


class EditorReading(NamedTuple):
    blocks: list[Seen]
    nested: list[str]  # the tags of its blocks at every depth, without those of footnotes
    ids: list[str]
    body: str  # its text without front matter and footnotes
    notes: str
    paper: str  # the HTML that it prints


def squeezed(text):
    return re.sub(r"[\s\ufeff]", "", text)


def joined(blocks):
    """Adjoining link definitions are one block to the engine."""
    pairs = zip([None, *blocks], blocks, strict=False)
    return [b for a, b in pairs if not (a and a.type == b.type == "definition")]


def run_editor(texts):
    """Under Node, with no page. A browser would decode the entities, so Python does here."""
    bundle = ["node_modules/.bin/esbuild", "test/reader.js", "--bundle", "--platform=node"]
    script = subprocess.run(bundle, cwd=EDITOR, check=True, capture_output=True).stdout
    written = {entity for text in texts for entity in re.findall(r"&#?\w+;", text)}
    request = json.dumps({"texts": texts, "entities": {each: unescape(each) for each in written}})
    with NamedTemporaryFile(suffix=".cjs") as file:
        file.write(script)
        file.flush()
        done = subprocess.run(
            ["node", file.name], input=request.encode(), check=True, stdout=subprocess.PIPE
        )
    return json.loads(done.stdout)


def editor(texts):
    return [_reading(**each) for each in run_editor(texts)["readings"]]


def _reading(blocks, ids, paper):
    body = []
    for block in blocks:
        text = "" if block["type"] == "frontmatter" else block["text"]
        for note in block["notes"]:
            text = "".join(text.rsplit(note, 1)) if note else text
        body.append(text)
    return EditorReading(
        joined([Seen(b["type"], b["line"], squeezed(b["text"])) for b in blocks]),
        [tag for block in blocks for tag in block["nested"]],
        ids,
        squeezed("".join(body)),
        squeezed("".join(note for block in blocks for note in block["notes"])),
        paper,
    )


def engine(text):
    """The blocks that rules and refs use, with the text that a quote is looked for in."""
    blocks, links = list(split_blocks(text)), definitions(text)
    starts = [block.start for block in blocks]
    shown = [[] for _ in blocks]
    for piece in pieces(text):
        for run in read(piece, lambda label: links.get(label_key(label))):
            if isinstance(run, Run) and run.text.strip():
                shown[max(bisect_right(starts, run.start) - 1, 0)].append(run.text)
    seen, line, counted, lines = [], 1, 0, as_lines(text)
    for block, words in zip(blocks, shown, strict=True):
        line, counted = line + lines.count("\n", counted, block.start), block.start
        kind = f"h{block.level}" if block.level else block.type
        seen.append(Seen(kind, line, squeezed("".join(words))))
    return joined(seen)


def export(text):
    return "".join(render_html(text, "")).partition("<body>")[2].rpartition("</body>")[0]


def without_furniture(html):
    return _FURNITURE.sub(r"\1", html)


class Page(HTMLParser):
    """HTML as a list of tags and text, with its footnotes apart and their links left out."""

    def __init__(self, html):
        super().__init__()
        self.body, self.notes, self.ids = [], [], []
        self._into, self._skipping = self.body, False
        self.feed(without_furniture(html))

    def handle_starttag(self, tag, attributes):
        said = dict(attributes)
        if said.get("class") == "footnotes":
            self._into = self.notes
        elif tag == "a" and re.match(r"#fn(ref)?-", said.get("href") or ""):
            self._skipping = True
        elif not self._skipping:
            self._into.append((tag, said))
        if re.fullmatch(r"h\d", tag) and "id" in said:
            self.ids.append(said["id"])

    def handle_endtag(self, tag):
        if not self._skipping:
            self._into.append((f"/{tag}", {}))
        self._skipping &= tag != "a"

    def handle_data(self, data):
        if not self._skipping:
            self._into.append(data)

    @staticmethod
    def text(items):
        words = (i if isinstance(i, str) else i[1].get("alt") or "" for i in items)
        return squeezed("".join(words))


def first_difference(a, b):
    at = next(
        (i for i, (x, y) in enumerate(zip(a, b, strict=False)) if x != y), min(len(a), len(b))
    )
    before, after = (30, 50) if isinstance(a, str) else (2, 3)
    return " against ".join(repr(each[max(at - before, 0) : at + after]) for each in (a, b))


def _described(text):
    """Obsidian's image is quoted by its source, and the export has only its description."""
    return _EMBED.sub(lambda embed: embed[1] if embed[2] is None else embed[2], text)


def disagreements(text, drawn):
    """Where the engine and the export differ from `drawn`, the editor's reading."""
    blocks, page = engine(text), Page(export(text))
    pairs = {
        "engine's blocks": ([b[:2] for b in blocks], [b[:2] for b in drawn.blocks]),
        "engine's text": ["|".join(b.text for b in each) for each in (blocks, drawn.blocks)],
        "export's text": (_described(page.text(page.body)), _described(drawn.body)),
        # Footnotes change their order.
        "export's notes": [
            "".join(sorted(_described(each))) for each in (page.text(page.notes), drawn.notes)
        ],
    }
    # The editor's tree does not look inside HTML.
    if not re.search(rf"<(?:{'|'.join(NESTED)}|td|th)\b", text, re.IGNORECASE):
        tags = [item[0] for item in page.body if not isinstance(item, str) and item[0] in NESTED]
        pairs["export's blocks"] = tags, drawn.nested
        pairs["export's ids"] = sorted(page.ids), sorted(drawn.ids)
    return [f"{name}: {first_difference(a, b)}" for name, (a, b) in pairs.items() if a != b]
