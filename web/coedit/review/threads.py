"""What people have said in a document, at the lines that its file has now."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal

from coedit.client import Document, client_for
from coedit.errors import NotFound
from coedit.replies import State
from coedit.replies.common import AuthorKind
from coedit.replies.marks import Change, Mark, Reply
from coedit.review.places import Item
from coedit_engine.text.diff import minimal_edits
from coedit_engine.text.spans import Edit, apply_edits


@dataclass(frozen=True, slots=True)
class Thread:
    id: str
    kind: Literal["comment", "suggestion", "change", "revert"]
    file: Path
    line: int  # 1 if it has no place in the text
    by: str
    author_kind: AuthorKind
    text: str
    replies: list[Reply]
    quote: str = ""  # the words that it is on
    before: str | None = None  # these two for all but a comment
    after: str | None = None
    orphaned: bool = False
    move: str | None = None  # which end of a suggested move it is
    status: str | None = None  # how it was settled


async def read_text(document: Document) -> tuple[State, list[Change]]:
    """The state and the open changes, at one revision."""
    while True:
        state = await client_for(document).read()
        if "tracking" not in state:  # a server of release 1
            return state, []
        listed = await document.get("/changes")
        if listed["revision"] == state["revision"] or not listed["changes"]:
            return state, listed["changes"]


def span_of(mark: Mark | Change) -> tuple[int, int] | None:
    if "startRel" not in mark or "endRel" not in mark:
        return None
    return int(mark["startRel"].partition(":")[2]), int(mark["endRel"].partition(":")[2])


def without(text: str, changes: list[Change]) -> str:
    spans = ((span_of(change), change["before"]) for change in changes)
    return apply_edits(text, [Edit(*span, before) for span, before in spans if span])


async def open_threads(document: Document, item: Item) -> list[Thread]:
    """Open comments and suggestions, and the changes that someone has written under."""
    state, changes = await read_text(document)
    marks = [mark for mark in state["marks"].values() if not mark.get("resolved")]
    changes = [change for change in changes if change["replies"]]
    if not (marks or changes):
        return []
    line_of = await asyncio.to_thread(_lines_in_file, state["markdown"], item)
    threads = [_of_mark(mark, item, line_of(mark)) for mark in marks]
    threads += [_of_change(change, item, line_of(change)) for change in changes]
    return sorted(threads, key=lambda thread: thread.line)


async def settled_among(
    document: Document, item: Item, reverted: set[str], answered: set[str]
) -> list[Thread]:
    """The reverts that still stand, and the settled threads in which a person has the last word."""
    threads, left = [], answered - reverted
    if not (reverted or answered):
        return []
    async for change in document.settled_changes():
        if change["id"] in reverted and change["status"] == "reverted":
            threads.append(_of_revert(change, item))
        elif change["id"] in answered and _awaits_answer(change):
            thread = _of_change(change, item, _settled_line(change))
            threads.append(replace(thread, status=change["status"]))
        left.discard(change["id"])
    for mark_id in sorted(left):
        with suppress(NotFound):  # it was deleted, or is a change that still waits
            mark = await document.mark(mark_id)
            status = "resolved" if mark.get("resolved") else mark.get("status", "pending")
            if status != "pending" and _awaits_answer(mark):
                thread = _of_mark(mark, item, _settled_line(mark))
                threads.append(replace(thread, status=status))
    return sorted(threads, key=lambda thread: thread.line)


def _settled_line(settled: Mark | Change) -> int:
    return 1 if settled.get("placeLost") else settled.get("line") or 1


def _awaits_answer(thread: Mark | Change) -> bool:
    return bool(thread["replies"]) and thread["replies"][-1]["authorKind"] == "human"


def _of_revert(change: Change, item: Item) -> Thread:
    return Thread(
        id=change["id"],
        kind="revert",
        file=item.file,
        line=_settled_line(change),
        by=change["settledBy"],
        author_kind=change["settledByKind"],
        text="",
        replies=change["replies"],
        before=change["before"],
        after=change["after"],
    )


def _of_mark(mark: Mark, item: Item, line: int) -> Thread:
    kind, quote, content = mark["kind"], mark["quote"], mark.get("content", "")
    after = None if kind == "comment" else quote + content if kind == "insert" else content
    return Thread(
        id=mark["id"],
        kind="comment" if kind == "comment" else "suggestion",
        file=item.file,
        line=line,
        by=mark["by"],
        author_kind=mark["authorKind"],
        text=mark["text"] or "",
        replies=mark["replies"],
        quote=quote,
        before=None if after is None else quote,
        after=after,
        orphaned=mark.get("orphaned", False),
        move=mark["move"]["end"] if "move" in mark else None,
    )


def _of_change(change: Change, item: Item, line: int) -> Thread:
    first, *replies = change["replies"]
    return Thread(
        id=change["id"],
        kind="change",
        file=item.file,
        line=line,
        by=first["by"],
        author_kind=first["authorKind"],
        text=first["text"],
        replies=replies,
        quote=change["after"],
        before=change["before"],
        after=change["after"],
    )


def _lines_in_file(text: str, item: Item) -> Callable[[Mark | Change], int]:
    """The file may have been edited while nothing kept it in step."""
    saved = item.text()
    saved = text if saved is None else saved
    edits = minimal_edits(text, saved)

    def line_of(mark: Mark | Change) -> int:
        if (span := span_of(mark)) is None:
            return 1
        at, shift = span[0], 0
        for start, end, words in edits:
            if end <= at:
                shift += len(words) - (end - start)
            elif start <= at:
                at = start
        return saved.count("\n", 0, at + shift) + 1

    return line_of
