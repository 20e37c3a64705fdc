"""A document for the planner's tests. It takes a plan's steps as a CRDT would, unit by unit."""

import base64
from itertools import count

from coedit_engine.limits import Limits
from coedit_engine.markdown.blocks import split_blocks
from coedit_engine.marks import Author
from coedit_engine.ops import parse_ops
from coedit_engine.planning.context import ChangeText, Context
from coedit_engine.planning.plan import needs, plan
from coedit_engine.planning.policy import Rule
from coedit_engine.planning.refs import stable_ref
from coedit_engine.text.spans import Span
from coedit_engine.text.utf16 import Utf16Index, utf16_length

AGENT = Author("ai:reviewer", "agent", "agent-link")
WRITER = Author("Writer", "human", "writer-link")


class Desk:
    def __init__(self, text, *rules, **limits):
        self.text = text
        self.run = "run-1"
        self.rules = [Rule(**rule) for rule in rules]
        self.limits = Limits(**limits)
        self.marks = {}
        self._clock = count()
        self._units = [next(self._clock) for _ in range(utf16_length(text))]
        self._covered = {}  # by mark: the units it was placed on

    def do(self, *items, author=AGENT, may_edit=True, **given):
        ops = parse_ops(items)
        wanted = needs(ops)
        index = Utf16Index(self.text)
        context = Context(
            text=self.text,
            run=self.run,
            author=author,
            may_edit=may_edit,
            now=1000,
            new_id=lambda: f"m{next(self._clock)}",
            limits=self.limits,
            rules=self.rules if author.kind == "agent" else (),
            marks=self.marks,
            open_marks=sum(mark.is_open for mark in self.marks.values()),
            mark_spans={id: self.span(id) for id in wanted.marks & self._covered.keys()},
            positions={key: int(key) for key in wanted.positions if key.isdigit()},
            characters={
                (client, clock): index.from_utf16(self._units.index(clock))
                for client, clock in wanted.characters
                if clock in self._units
            },
            **given,
        )
        planned = plan(ops, context)
        for step in planned.steps:
            if isinstance(step, ChangeText):
                self._change(step.utf16_edits)
            else:
                self._put(step.mark, step.utf16_span)
        assert self.text == planned.text
        return planned

    def add(self, op, **given):
        return self.do(op, **given).results[0]["markId"]

    def accept(self, mark_id):
        return self.do({"type": "suggestion.accept", "markId": mark_id}, author=WRITER)

    def span(self, mark_id):
        covered, offset = self._covered[mark_id]
        alive = [at for at, unit in enumerate(self._units) if unit in covered]
        span = (alive[0], alive[-1] + 1) if alive else (min(offset, len(self._units)),) * 2
        return Span(*map(Utf16Index(self.text).from_utf16, span))

    def marked(self, mark_id):
        return self.text[slice(*self.span(mark_id))]

    def ref(self, number):
        block = split_blocks(self.text)[number]
        clock = self._units[utf16_length(self.text[: block.start])]
        return stable_ref(self.run, (7, clock), block.source(self.text))

    def _change(self, edits):
        data = self.text.encode("utf-16-le")
        for start, end, new in reversed(edits):
            data = data[: 2 * start] + new.encode("utf-16-le") + data[2 * end :]
            self._units[start:end] = [next(self._clock) for _ in range(utf16_length(new))]
        self.text = data.decode("utf-16-le")

    def _put(self, mark, span):
        self.marks[mark.id] = mark
        if mark.status != "pending":
            del self.marks[mark.id]
        elif span is not None:
            self._covered[mark.id] = set(self._units[slice(*span)]), span.start


def at(start, end):
    """A range as the desk understands it."""
    start, end = (base64.b64encode(str(offset).encode()).decode() for offset in (start, end))
    return {"start": start, "end": end}


def _change(op_type, quote, content, kind, more):
    kind = kind or ("replace" if content else "delete")
    return {"type": op_type, "kind": kind, "quote": quote, "content": content, **more}


def suggest(quote, content="", kind=None, **more):
    return _change("suggestion.add", quote, content, kind, more)


def edit(quote, content="", kind=None, **more):
    return _change("edit.apply", quote, content, kind, more)


def comment(quote, **more):
    return {"type": "comment.add", "quote": quote, "text": "Why?", **more}


def rewrite(content, **more):
    return {"type": "rewrite.apply", "content": content, "force": True, **more}
