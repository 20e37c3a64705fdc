"""Threads and verdicts as lines for a terminal, or as JSON.

Only our own lines start at the margin, so nobody's text can pass for a thread or a verdict.
"""

import json
import os
import re
from pathlib import Path

from coedit.replies.common import Json
from coedit.review.outcome import Outcome
from coedit.review.threads import Thread

_MAX_QUOTE = 200
# Control codes, line breaks, what reorders a line, and what cannot be encoded
_OBEYED = re.compile("[\0-\x08\n-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def plain(text: str) -> str:
    """One line, with what a terminal would obey written out."""
    return _OBEYED.sub(lambda found: ascii(found[0])[1:-1], text)


def shown_path(file: Path) -> str:
    try:
        return Path(os.path.relpath(file)).as_posix()
    except ValueError:  # on another drive
        return str(file)


def _named(file: Path) -> str:
    return plain(shown_path(file))


def threads_text(threads: list[Thread]) -> str:
    return "".join(f"{line}\n" for thread in threads for line in _lines(thread))


def threads_json(threads: list[Thread]) -> str:
    return json.dumps({"threads": [_as_json(thread) for thread in threads]}) + "\n"


def outcome_text(outcome: Outcome) -> str:
    if (verdict := outcome.verdict) is None:
        lines = ["No verdict."]
    else:
        words = "approved" if verdict.verdict == "approve" else "asks for changes"
        start = f"Verdict: {verdict.verdict}. {plain(verdict.by)} {words}"
        lines = _said(f"{start}: ", verdict.text) if verdict.text else [f"{start}."]
    lines += (line for thread in outcome.threads + outcome.settled for line in _lines(thread))
    for thread in outcome.reverts:
        place, what = _place(thread), _replacing(thread.before or "", thread.after or "")
        lines.append(f"Reverted by {plain(thread.by)} at {place}: the change {what}")
        lines += [f"  id {thread.id}", *_replies(thread)] if thread.replies else []
    for words, files in (
        ("Left empty, as all that the branch added was reverted", outcome.emptied),
        ("Restored by the reviewer", outcome.restored),
        ("Deleted during the review", outcome.deleted),
    ):
        lines += (f"{words}: {_named(file)}" for file in files)
    lines += (f"Moved during the review: {_named(a)} to {_named(b)}" for a, b in outcome.moved)
    lines += (f"Changed during the review: {_named(file)}" for file in outcome.changed)
    lines += (
        f"Has changes that the approval does not cover: {_named(file)}"
        for file in outcome.unapproved
    )
    return "".join(f"{line}\n" for line in lines)


def outcome_json(outcome: Outcome) -> str:
    verdict = outcome.verdict._asdict() if outcome.verdict else {}
    return (
        json.dumps(
            {name: verdict.get(name) for name in ("verdict", "by", "text")}
            | {
                "threads": [_as_json(thread) for thread in outcome.threads],
                "reverted": [_as_json(thread) for thread in outcome.reverts],
                "settled": [_as_json(thread) for thread in outcome.settled],
                "emptied": [shown_path(file) for file in outcome.emptied],
                "deleted": [shown_path(file) for file in outcome.deleted],
                "moved": [{"from": shown_path(a), "to": shown_path(b)} for a, b in outcome.moved],
                "unapproved": [shown_path(file) for file in outcome.unapproved],
                "restored": [shown_path(file) for file in outcome.restored],
                "changed": [shown_path(file) for file in outcome.changed],
            }
        )
        + "\n"
    )


def _as_json(thread: Thread) -> Json:
    words = {} if thread.after is None else {"before": thread.before, "after": thread.after}
    return {
        "id": thread.id,
        "kind": thread.kind,
        "path": shown_path(thread.file),
        "line": thread.line,
        "by": thread.by,
        "authorKind": thread.author_kind,
        "text": thread.text,
        "quote": thread.quote,
        **words,
        **({"move": thread.move} if thread.move else {}),
        **({"status": thread.status} if thread.status else {}),
        "orphaned": thread.orphaned,
        "replies": [
            {"by": each["by"], "authorKind": each["authorKind"], "text": each["text"]}
            for each in thread.replies
        ],
    }


def _lines(thread: Thread) -> list[str]:
    about = _about(thread) + f", {thread.status}" * bool(thread.status)
    first = _said(f"{_place(thread)}: {plain(thread.by)}: ", thread.text or f"({about})")
    return [*first, f"  id {thread.id}" + f", {about}" * bool(thread.text), *_replies(thread)]


def _place(thread: Thread) -> str:
    return f"{_named(thread.file)}:{thread.line}"


def _about(thread: Thread) -> str:
    gone = ", whose words are gone" * thread.orphaned
    if thread.kind == "comment":
        return f"on {_quoted(thread.quote)}{gone}" if thread.quote else "on the whole document"
    if thread.move == "from":
        return f"a suggestion that moves {_quoted(thread.quote)}{gone}"
    if thread.move:
        return f"a suggested move goes {thread.move} {_quoted(thread.quote)}{gone}"
    what = _replacing(thread.before or "", thread.after or "")
    return f"{'a suggestion' if thread.kind == 'suggestion' else 'on the change'} {what}{gone}"


def _replacing(before: str, after: str) -> str:
    if before and after:
        return f"from {_quoted(before)} to {_quoted(after)}"
    return f"that adds {_quoted(after)}" if after else f"that deletes {_quoted(before)}"


def _replies(thread: Thread) -> list[str]:
    return [
        line for each in thread.replies for line in _said(f"  {plain(each['by'])}: ", each["text"])
    ]


def _said(start: str, text: str) -> list[str]:
    first, *more = re.split("\r?\n", text.rstrip("\r\n"))
    return [start + plain(first), *(f"    | {plain(line)}" for line in more)]


def _quoted(text: str) -> str:
    return f'"{plain(text[:_MAX_QUOTE])}"' + "…" * (len(text) > _MAX_QUOTE)
