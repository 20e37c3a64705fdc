"""Suggests changes to a text as it is shown, accepts them, and has cmark-gfm judge the result."""

import re
from collections import Counter
from itertools import count

import cmarkgfm

from coedit_engine.errors import AnchorAmbiguous, Refusal
from coedit_engine.markdown.parser import definitions, label_key, pieces
from coedit_engine.markdown.tokens import tokens
from coedit_engine.markdown.visible import Run, read
from coedit_engine.ops import parse_ops
from coedit_engine.planning.context import Context
from coedit_engine.planning.plan import plan
from tests.engine.desk import AGENT

WORD = "zyzzyva"
_LEAVES = ("Paragraph", "Heading", "TableCell", "Item")
_INLINE = ("Emphasis", "Strong", "Strikethrough", "Link", "Image", "WikiLink")
# A link whose words are its target is given that target when its words change.
_TARGETS = re.compile(r"(?<=\])\[[^\[\]]*\]|(?<=\[\[)[^\[\]|]+\|")


def accepted(text, quote, content, kind="replace"):
    """The text once that is suggested and accepted. Of several matches the first is taken."""
    change = {"type": "suggestion.add", "kind": kind if content else "delete", "content": content}
    accept = {"type": "suggestion.accept", "markId": "m"}
    context = Context(text, "run", AGENT, True, 0, lambda: "m")
    try:
        return plan(parse_ops([change | {"quote": quote}, accept]), context).text
    except AnchorAmbiguous:
        first = {"target": {"anchor": quote, "occurrence": 0}}
        return plan(parse_ops([change | first, accept]), context).text


def passages(text):
    """What each paragraph, heading, item and cell shows, with the line of a cell's row."""
    labels = definitions(text)

    def links(label):
        return labels.get(label_key(label))

    for piece in (piece for piece in pieces(text) if not piece.literal):
        runs = [item for item in read(piece, links) if isinstance(item, Run)]
        shift, opened = piece.start - len(piece.fence), None
        for kind, start, end, name, _ in tokens(piece.fence + piece.source, links):
            if kind not in ("Start", "End") or name in _INLINE:
                continue
            stop = shift + (start if kind == "Start" else end)
            if opened and opened[0] in _LEAVES:
                shown = "".join(r.text for r in runs if opened[1] <= r.start and r.end <= stop)
                line = text.count("\n", 0, opened[1]) if opened[0] == "TableCell" else None
                yield " ".join(shown.split()), line
            opened = (name, stop) if kind == "Start" else None


def html(text):
    return cmarkgfm.github_flavored_markdown_to_html(text, cmarkgfm.Options.CMARK_OPT_UNSAFE)


def tags(text):
    return Counter(re.findall(r"<(\w+)[ >]", html(text)))


def is_one_word_more(text, result):
    def rest(each):
        return {_TARGETS.sub("", each.replace(added, "", 1)) for added in (f" {WORD}", f"{WORD} ")}

    if result.count(WORD) != 1 or WORD not in html(result) + "".join(re.findall("<!--.*", result)):
        return False
    exactly = text in (result.replace(f" {WORD}", ""), result.replace(f"{WORD} ", ""))
    return exactly or _TARGETS.sub("", text) in rest(result)


def try_sentences(text, random, tally):
    """Yields a fault for each sentence in which one more word changes anything else."""
    before = tags(text)
    for passage, _ in passages(text):
        for sentence in filter(None, re.split(r"(?<=[.!?]) ", passage)):
            words = sentence.split(" ")
            words.insert(random.randint(0, len(words)), WORD)
            content = " ".join(words)
            # A match in the source outranks the shown one, and may lie in an address or a tag.
            if sentence in text and text.count(sentence) > 1:
                tally["repeated"] += 1
                continue
            tally["sentences"] += 1
            tally["loose"] += sentence not in text
            try:
                result = accepted(text, sentence, content)
            except Refusal as refusal:
                yield f"{content!r} is refused: {refusal.message[:200]}"
                continue
            if not is_one_word_more(text, result) or tags(result) != before:
                yield f"{content!r} gives {_changed(text, result)!r}"


def try_tables(text, random, tally):
    """Yields a fault for each suggestion that changes a table's shape without saying so."""
    rows, lines = {}, text.split("\n")
    for shown, line in passages(text):
        if line is not None:
            rows.setdefault(line, []).append(shown)
    before = _shapes(text)
    for line, cells in rows.items():
        source, shown = lines[line].strip().lstrip("> "), " ".join(filter(None, cells))
        cell = random.choice(cells)
        new_row = "| " + " | ".join([WORD] * len(cells)) + " |"
        # Each with the number of rows that it adds. The head can only be emptied.
        gone = -(line - 1 in rows or line - 2 in rows)
        for quote, content, kind, more in (
            (cell, f"{cell} | {WORD}", "replace", 0),
            (cell, f"{cell}\n{WORD}", "replace", 0),
            (shown, f"{shown} {WORD}", "replace", 0),
            (shown, WORD, "replace", 0),
            (source, "", "delete", gone),
            (source, f"\n{new_row}", "insert", 1),
        ):
            if not quote or text.count(quote) != (quote in source) or not _is_once(text, quote):
                continue
            try:
                result = accepted(text, quote, content, kind)
            except Refusal as refusal:
                tally["refused"] += 1
                if content != WORD or "source" not in refusal.message:
                    yield f"{quote!r} to {content!r} is refused: {refusal.message[:200]}"
                continue
            tally["in tables"] += 1
            after = _shapes(result)
            kept = [columns for columns, _ in after] == [columns for columns, _ in before]
            added = sum(size for _, size in after) - sum(size for _, size in before)
            if not kept or added != more or html(result).count(WORD) != content.count(WORD):
                yield f"{quote!r} to {content!r} gives {_changed(text, result)!r}"


def _is_once(text, quote):
    comment = parse_ops([{"type": "comment.add", "quote": quote, "text": "?"}])
    try:
        return plan(comment, Context(text, "run", AGENT, True, 0, lambda: "m"))
    except AnchorAmbiguous:
        return False
    except Refusal:
        return True  # the trial reports it


def _shapes(text):
    tables = html(text).split("<table>")[1:]
    tables = [table.partition("</table>")[0] for table in tables]
    return [(len(re.findall("<th[ >]", table)), table.count("<tr>")) for table in tables]


def _changed(text, result):
    at = next(at for at in count() if text[at : at + 1] != result[at : at + 1] or at > len(text))
    return result[max(at - 80, 0) : at + 120]
