"""A document part of the way through a batch: the context, plus what the ops so far have done."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache, cached_property, singledispatch
from typing import Any

from coedit_engine.errors import InvalidRequest, NotFound, TooLarge
from coedit_engine.following.applied import around
from coedit_engine.following.matching import context_of, hold_of, holds_most
from coedit_engine.markdown.blocks import BlockIndex, split_blocks
from coedit_engine.markdown.quotes import Finder
from coedit_engine.marks import Author, Mark, Settlement
from coedit_engine.ops import Op
from coedit_engine.planning.context import ChangeText, Context, Plan, PutMark, PutStream
from coedit_engine.planning.policy import enforce
from coedit_engine.planning.tables import Tables
from coedit_engine.streams import Stream, stands_in
from coedit_engine.text.diff import coalesce
from coedit_engine.text.spans import Edit, Span, apply_edits, moved_span
from coedit_engine.text.utf16 import utf8_size, utf16_length
from coedit_engine.tracking.halves import Halves, edited_moves

# Each edit is written to the CRDT on the event loop, so beyond this the closest ones are joined.
MOST_EDITS = 2_000

Result = dict[str, Any] | None  # what the reply says of one op, with wire names


class Draft:
    def __init__(self, context: Context, *, literal: bool = False) -> None:
        self.context = context
        self.plan = Plan(context.text)
        self.finder = Finder()
        self.tables = Tables(self.finder)
        self.literal = literal  # direct edits are made as they are given, whatever they break
        self.mended = False  # whether one was not, for a table's sake
        self.target: str | None = None  # what the op in hand resolved to
        # By the names that this batch gives them: how many parts each has, and those made so far
        self.group_sizes: Counter[str | None] = Counter()
        self.groups: dict[str, list[Mark]] = {}
        self._history: list[Sequence[Edit]] = []
        self._marks: dict[str, Mark] = {}
        self._last_put: dict[str, PutMark] = {}
        self._spans: dict[str, tuple[Span, int]] = {}  # with the length of the history then
        self._streams = dict(context.streams)
        self._stream_spans = {name: (span, 0) for name, span in context.stream_spans.items()}
        self._open = {
            "open comments and suggestions": context.open_marks,
            "open changes": len(context.changes),
        }
        self._marks_bytes = context.marks_bytes
        self._stored_bytes = 0
        self._blocks: BlockIndex | None = None
        self._counted = (0, 0)  # the last offset converted, in code points and in UTF-16

    @property
    def text(self) -> str:
        return self.plan.text

    def blocks(self) -> BlockIndex:
        if self._blocks is None:
            self._blocks = split_blocks(self.text)
        elif self._blocks.text is not self.text:
            self._blocks = self._blocks.edited(self.text, self._history[-1])
        return self._blocks

    def with_line_ends(self, content: str) -> str:
        """A text that has only LF keeps it that way, whatever the writer's system uses."""
        if "\r" in content and "\r" not in self.text:
            return content.replace("\r\n", "\n")
        return content

    def mark(self, mark_id: str, *, or_settled: bool = False) -> Mark:
        mark = self._marks.get(mark_id) or self.context.marks.get(mark_id)
        if self._change(mark_id):
            advice = (
                "Use a `change.` op, or `comment.reply`."
                if self.context.author.kind == "human"
                else "Answer it with `comment.reply`. To take back your own, edit the words back."
            )
            raise InvalidRequest(f"This is a tracked change. {advice}", field="markId")
        if mark is None or mark.status == "deleted":
            raise NotFound(
                "There is no such comment or suggestion. It may have been deleted; "
                "read the document's marks again.",
                markId=mark_id,
            )
        if mark.status != "pending":
            if or_settled:
                return mark
            advice = "Reopen it first." if self.context.may_edit else "Reply, or make a new one."
            message = f"This mark has been settled{_fate(mark)}. {advice}"
            raise NotFound(message, markId=mark_id, markStatus=mark.status)
        return replace(mark, lost_place=True) if self._has_lost_place(mark) else mark

    def thread(self, mark_id: str) -> Mark:
        """A mark or a change, for an op that only touches its replies."""
        return self._change(mark_id) or self.mark(mark_id, or_settled=True)

    def _change(self, change_id: str) -> Mark | None:
        stored = self.context.changes.get(change_id) or self.context.marks.get(change_id)
        found = self._marks.get(change_id, stored)
        return found if found and found.kind == "change" and found.status != "deleted" else None

    def is_pending(self, change_id: str) -> bool:
        change = self._change(change_id)
        return change is not None and change.status == "pending"

    def change_named(self, change_id: str, *, or_settled: bool = False) -> Mark:
        change = self._change(change_id)
        if change is None or not (or_settled or change.status == "pending"):
            raise NotFound(
                "There is no such change. It may have been kept, reverted or folded into another; "
                "read the document's changes again.",
                changeId=change_id,
            )
        return change

    def span_of(self, mark: Mark) -> Span | None:
        span, since = self._spans.get(mark.id) or (self.context.mark_spans.get(mark.id), 0)
        return span and self.moved(span, since)

    def spans_of(self, mark: Mark) -> list[Span]:
        """For `decide`."""
        return [span] if (span := self.span_of(mark)) else []

    def settlement(self, left_alone: Mark | None = None) -> Settlement:
        """Name the mark if its words stay as they are."""
        settled = Settlement(self.context.author, self.context.now, self.context.revision)
        span = left_alone and self.span_of(left_alone)
        return settled._replace(around=around(self.text, span)) if span else settled

    def placed(self) -> Iterator[tuple[Mark, Span]]:
        """The pending marks whose spans are known."""
        for mark_id in {**self.context.mark_spans, **self._spans}:
            if self.status_of(mark_id) == "pending" and not self._change(mark_id):
                mark = self.mark(mark_id)
                if span := self.span_of(mark):
                    yield mark, span

    def status_of(self, mark_id: str) -> str | None:
        mark = self._marks.get(mark_id) or self.context.marks.get(mark_id)
        return mark.status if mark else None

    def _has_lost_place(self, mark: Mark) -> bool:
        """Whether this batch has deleted the words beside a mark that has none of its own."""
        was = self.context.mark_spans.get(mark.id)
        if mark.source or was is None or mark.id in self._spans:
            return False
        hold = hold_of(self.context.text, was.start)
        words, rest = self.context.text[slice(*hold)], self.text[slice(*self.moved(hold))]
        return rest != words and not holds_most(rest, words)

    def moved(self, span: Span, since: int = 0) -> Span:
        """Where a span is now."""
        for edits in self._history[since:]:
            span = moved_span(span, edits)
        return span

    @cached_property
    def edited_moves(self) -> list[Halves]:
        return edited_moves(self.context.placed_changes)

    def decide(self, op: Op, spans: Sequence[Span], edits: Sequence[Edit] = ()) -> None:
        """Notes what the op resolved to, and holds it and its edits against rules and limits."""
        if spans:
            start, end = spans[0].start, spans[-1].end
            words = self.text[start : min(end, start + 200)]
            self.target = words or f"line {self.text.count(chr(10), 0, start) + 1}"
        if self.context.rules:
            after = cache(lambda: self.blocks().edited(apply_edits(self.text, edits), edits))
            enforce(self.context.rules, op, spans, self.blocks, after if edits else None)
        self.check_growth(
            sum(utf8_size(text) - utf8_size(self.text[start:end]) for start, end, text in edits)
        )

    def check_growth(self, growth: int) -> None:
        """A document that is over the limit may still shrink."""
        room = self.context.limits.max_document_bytes - growth
        if growth > 0 and 4 * len(self.text) > room and utf8_size(self.text) > room:
            raise TooLarge("The document", "max_document_bytes", room + growth)

    def checked_comment(self, text: str) -> str:
        if utf8_size(text) > (most := self.context.limits.max_comment_bytes):
            raise TooLarge("The comment", "max_comment_bytes", most)
        return text

    def change(
        self,
        edits: list[Edit],
        author: Author,
        *,
        is_diff: bool = False,
        is_streamed: bool = False,
        settles: str = "",
        erased: Sequence[tuple[int, int, int]] = (),
    ) -> None:
        if not edits:
            return
        edits = coalesce(self.text, edits, MOST_EDITS)
        counted = [Edit(*self._in_utf16(start, end), text) for start, end, text in edits]
        self.plan.steps.append(ChangeText(counted, author, is_diff, is_streamed, settles, erased))
        if self._blocks is not None and self._blocks.text is not self.text:
            self._blocks = None  # it was not asked for since the last change
        self.plan.text = apply_edits(self.text, edits)
        self._history.append(edits)
        self._counted = (0, 0)

    def put(
        self,
        mark: Mark,
        span: Span | None = None,
        *,
        carried: bool = False,
        own: Sequence[Span] = (),
    ) -> None:
        """One that is `carried` has gone there with its text, and so remembers what it did."""
        if span is not None and not carried:
            mark = replace(mark, context=context_of(self.text, span), traces=(), lost_place=False)
        was = self._change(mark.id) or self._marks.get(mark.id) or self.context.marks.get(mark.id)
        opened = mark.is_open - bool(was and was.is_open)
        what = "open changes" if mark.kind == "change" else "open comments and suggestions"
        self._open[what] += opened
        if opened > 0 and self._open[what] > (most := self.context.limits.max_open_marks):
            raise TooLarge(f"The number of {what}", "max_open_marks", most)
        again = span is None and mark.id in self._last_put
        self._count_bytes(mark, was, again)
        self._marks[mark.id] = mark
        if again:
            # However often a batch changes a mark, it is stored once.
            self._last_put[mark.id].mark = mark
            return
        if span is not None:
            self._spans[mark.id] = span, len(self._history)
        step = PutMark(mark, span and self._in_utf16(*span), [self._in_utf16(*at) for at in own])
        self._last_put[mark.id] = step
        self.plan.steps.append(step)

    def _count_bytes(self, mark: Mark, was: Mark | None, again: bool) -> None:
        """A mark holds the text it is on, so a short request can ask for a great deal of room."""
        most, size = self.context.limits.max_marks_bytes, mark.size
        earlier = was.size if was else 0
        growth = size * mark.is_open - earlier * bool(was and was.is_open)
        self._marks_bytes += growth
        if growth > 0 and self._marks_bytes > most:
            raise TooLarge("The size of all open comments and suggestions", "max_marks_bytes", most)
        if was and size > max(earlier, most):
            raise TooLarge("The size of this thread", "max_marks_bytes", most)
        # A changed mark is stored whole. One alone always fits, so that any can be settled.
        self._stored_bytes -= earlier * again
        if self._stored_bytes and self._stored_bytes + size > most:
            raise TooLarge("The size of the marks that one batch changes", "max_marks_bytes", most)
        self._stored_bytes += size

    def stream(self, stream_id: str) -> Stream | None:
        return self._streams.get(stream_id)

    def count_streams(self) -> int:
        return sum(not stream.ended for stream in self._streams.values())

    def place_of(self, stream: Stream) -> Span:
        """Of one that is open. It goes on after words that have replaced its last ones."""
        span, since = self._stream_spans[stream.id]
        if not stream.has_written:
            return self.moved(span, since)
        at = span.end
        for edits in self._history[since:]:
            put = "".join(text for start, end, text in edits if start < end == at)
            at = moved_span(Span(at, at), edits).end + len(put) * stands_in(put)
        return Span(at, at)

    def put_stream(
        self, stream: Stream, span: Span | None = None, written: Span | None = None
    ) -> None:
        self._streams[stream.id] = stream
        if span is not None:
            self._stream_spans[stream.id] = span, len(self._history)
        counted = written and self._in_utf16(*written)
        self.plan.steps.append(PutStream(stream, span and self._in_utf16(*span), counted))

    def emit(self, event_type: str, **data: Any) -> None:
        self.plan.events.append((event_type, {**data, "by": self.context.author.by}))

    def _in_utf16(self, start: int, end: int) -> Span:
        """Counts on from the last span, which costs less than an index of the whole text."""
        if self.text.isascii():
            return Span(start, end)
        offset, units = self._counted if self._counted[0] <= start else (0, 0)
        units += utf16_length(self.text[offset:start])
        self._counted = (start, units)
        return Span(units, units + utf16_length(self.text[start:end]))


def _fate(mark: Mark) -> str:
    if mark.settled is None:
        return ""
    verb = "resolved" if mark.resolved else "withdrew" if mark.settled.withdrawn else mark.status
    return f": {mark.settled.author.by} {verb} it"


@singledispatch
def planner(op: Op, draft: Draft) -> Result:
    """Each op registers its own, which resolves it, calls `decide`, and then changes the draft."""
    raise NotImplementedError(op.type)
