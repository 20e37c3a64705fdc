"""What the command reads on its standard input."""

import json
from typing import NamedTuple

from coedit.replies.common import Json
from coedit.replies.notices import Notice
from coedit_engine.text.lines import shortened

_WHOLE_DOCUMENT_CHARACTERS = 50_000
_PASSAGE_CHARACTERS = 8000
_LINES_AROUND = 20
_CHARACTERS_BEFORE = 80
_KINDS = {
    "insert": "a suggestion to add words",
    "delete": "a suggestion to delete words",
    "replace": "a suggestion to replace words",
    "move": "a suggestion to move words",
    "change": "a tracked change: an edit that was made in the text, for a person to keep or revert",
}
_AIM = """
Words that occur more than once need a place. If `quote` is exactly the words that the request is
about, add `"range": {range}`.
"""
_HOW = """\
What you print is posted as your answer, so do not post it yourself.

To propose a change, make a suggestion for a person to accept. `quote` is the exact text:

    curl -s "$COEDIT_SERVER/documents/$COEDIT_SLUG/ops" -H "Authorization: Bearer $COEDIT_TOKEN" \\
      -d '{{"type": "suggestion.add", "kind": "replace", "quote": "OLD", "content": "NEW"}}'

`GET` on `…/state` in place of `…/ops` gives the whole document and its threads, and
$COEDIT_SERVER/agent-docs describes the rest. With coedit's MCP tools, the link is {link}
"""


class Prompt(NamedTuple):
    handle: str
    notice: Notice
    thread: Json | None  # the mark or the change
    markdown: str
    link: str

    def as_json(self) -> Json:
        notice, thread = self.notice, self.thread or {}
        said = [thread, *thread.get("replies", ())]
        quote = thread.get("source") or thread.get("after") or ""
        return {
            "type": notice["type"],
            "handle": self.handle,
            "from": notice["actor"],
            "text": notice["text"],
            "slug": notice["slug"],
            "title": notice["title"],
            "link": self.link,
            "markId": notice.get("markId"),
            "kind": _kind_of(thread),
            "status": thread.get("status") or ("resolved" if thread.get("resolved") else None),
            "quote": quote,
            "orphaned": bool(quote and thread.get("orphaned")),
            "range": thread.get("anchor") if quote else None,
            "suggested": thread.get("content"),
            "before": thread.get("before"),
            "passage": self._passage(thread.get("line")),
            "thread": [
                {"by": each["by"], "text": each["text"]}
                for each in said
                if each.get("text") and each.get("status") != "working"
            ],
        }

    def _passage(self, line: int | None) -> str:
        """The paragraph at that line or, for a request about the whole, the whole."""
        if not line:
            return shortened(self.markdown, _WHOLE_DOCUMENT_CHARACTERS)
        lines = self.markdown.split("\n")
        first = min(line, len(lines)) - 1
        last = min(first + (self.thread or {}).get("source", "").count("\n"), len(lines) - 1)
        top, bottom = max(first - _LINES_AROUND, 0), min(last + _LINES_AROUND, len(lines) - 1)
        while first > top and lines[first - 1].strip():
            first -= 1
        while last < bottom and lines[last + 1].strip():
            last += 1
        return shortened("\n".join(lines[first : last + 1]), _PASSAGE_CHARACTERS)

    def _lead_up(self, quote: str, passage: str) -> str:
        """Tells the words from their like in the passage."""
        start = int((self.thread or {}).get("startRel", ":0").partition(":")[2])
        if not (quote and passage.count(quote) > 1 and self.markdown.startswith(quote, start)):
            return ""
        before = self.markdown[max(start - _CHARACTERS_BEFORE, 0) : start]
        return before.rpartition("\n\n")[2] or "(Nothing: they begin the passage.)"

    def written(self, as_json: bool) -> str:
        facts = self.as_json()
        if as_json:
            return json.dumps(facts) + "\n"
        asks = "asks you to review it" if facts["type"] == "review" else "mentioned you"
        earlier = [f"{each['by']}: {each['text']}" for each in facts["thread"]]
        aim = _AIM.format(range=json.dumps(facts["range"])) if facts["range"] else ""
        sections = {
            "The request": facts["text"],
            "What the thread is on": _standing(facts),
            "The words that it is about": facts["quote"],
            "What comes just before them": self._lead_up(facts["quote"], facts["passage"]),
            "What is suggested there": facts["suggested"],
            "What was there before the change": facts["before"],
            "The passage" if (self.thread or {}).get("line") else "The document": facts["passage"],
            "The whole thread": "\n\n".join(earlier) if len(earlier) > 1 else "",
            "How to answer": _HOW.format(link=self.link) + aim,
        }
        opening = (
            f"You are @{self.handle}, a colleague on the markdown document “{facts['title']}”. "
            f"{facts['from']} {asks}."
        )
        return "\n\n".join([opening, *(f"## {k}\n\n{v}" for k, v in sections.items() if v)])


def _kind_of(thread: Json) -> str | None:
    if "before" in thread:
        return "change"
    return "move" if "move" in thread else thread.get("kind")


def _standing(facts: Json) -> str:
    """Nothing, for an open comment whose words are there."""
    kind, status = facts["kind"], facts["status"]
    sentences = {
        f"It is on {_KINDS.get(kind)}.": kind in _KINDS,
        "The change only deleted words.": kind == "change" and not facts["quote"],
        f"Its status is: {status}.": status,
        "The words that it is about are no longer in the document.": facts["orphaned"],
    }
    return " ".join(sentence for sentence, holds in sentences.items() if holds)
