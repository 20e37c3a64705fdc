"""After random keys in tables and lists, the export has each word where the editor drew it."""

import json
import re
import subprocess
from html.parser import HTMLParser

import pytest

from coedit_engine.export.html import render_html
from tests.support.paths import ROOT
from tests.web.sockets.interop.node import NODE

EDITOR = ROOT / "web/editor"
ESBUILD = EDITOR / "node_modules/.bin/esbuild"
SEEDS, STEPS = 110, 40

NAMES = {"blockquote": "quote", "pre": "code"} | {f"h{n}": "heading" for n in range(1, 7)}


class Places(HTMLParser):
    """The place of each word of an export, in the form of `placesOf` in random-keys.js."""

    def __init__(self, text):
        super().__init__()
        self.path, self.lists, self.found = [], [], {}
        self.row = self.column = -1
        self.feed("".join(render_html(text, "Title")))

    def handle_starttag(self, tag, attrs):
        if tag in ("ul", "ol"):
            self.lists.append([tag, -1])
        elif tag == "li":
            self.lists[-1][1] += 1
            self.path.append("{} {}".format(*self.lists[-1]))
        elif tag == "table":
            self.row = -1
        elif tag == "tr":
            self.row, self.column = self.row + 1, -1
        elif tag in ("th", "td"):
            self.column += 1
            self.path.append(f"cell {self.row} {self.column}")
        elif tag in NAMES:
            self.path.append(NAMES[tag])

    def handle_endtag(self, tag):
        if tag in ("ul", "ol"):
            self.lists.pop()
        elif tag in ("li", "th", "td", *NAMES):
            self.path.pop()

    def handle_data(self, data):
        self.found |= dict.fromkeys(re.findall(r"w\d{3}q", data), ", ".join(self.path))


def sessions(seeds):
    script = EDITOR / ".tests/print-sessions.js"
    options = ["--bundle", "--platform=node", "--format=esm", "--packages=external"]
    options += ["--define:navigator.platform=null", "--log-level=warning", f"--outfile={script}"]
    subprocess.run([ESBUILD, EDITOR / "test/print-sessions.js", *options], check=True)
    printed = subprocess.check_output([NODE, script, str(seeds), str(STEPS)])
    return [json.loads(line) for line in printed.splitlines()]


@pytest.mark.skipif(not ESBUILD.exists(), reason="No esbuild: run `npm ci` in web/editor.")
def test_the_export_has_every_word_where_the_person_saw_it():
    steps = sessions(SEEDS)
    assert len(steps) > SEEDS * 10
    for step in steps:
        assert Places(step["text"]).found == step["seen"], step["story"]


def test_a_word_beyond_the_last_column_would_be_missed():
    assert Places("- w101q\n\n| w102q |\n|---|\n| w103q | w104q |").found == {
        "w101q": "ul 0",
        "w102q": "cell 0 0",
        "w103q": "cell 1 0",
    }
