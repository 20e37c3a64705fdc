"""Words a document, its marks and its events for a model, in few characters."""

import json
from itertools import islice

from coedit_collab.records import Json
from coedit_engine.errors import AnchorAmbiguous
from coedit_engine.markdown.blocks import BlockIndex, Section, split_blocks
from coedit_engine.text.characters import character_end, character_start

PAGE = 20_000  # characters
_MOST_HEADINGS = 150
_MOST_MARKS = 40
_CLIP = 300


def document_text(state: Json, section: str | None, start: int | None, skip_marks: int) -> str:
    text = state["markdown"]
    parts = [
        f"{quoted(state['title'])}: {len(text):,} characters, revision {state['revision']}. "
        f"Your role is {state['role']}. People present: {state['peoplePresent']}. "
        f"Event cursor: {state['eventCursor']}."
    ]
    if state.get("tracking"):
        parts.append("Tracking is on: people keep or revert each direct edit.")
    changes = state.get("changes", [])
    marks = [mark for mark in state["marks"].values() if not mark.get("resolved")]
    if section is None and start is None and len(text) > PAGE:
        parts += (*_listed(marks, skip_marks), *_changes(changes))
        return "\n\n".join([*parts, _outline(split_blocks(text))])
    begin, end = character_start(text, min(start or 0, len(text))), len(text)
    if section is not None:
        found = _section(split_blocks(text), section, start)
        begin, end = max(begin, found.start), found.end
    if end - begin > PAGE:
        end = text.rfind("\n", begin + PAGE // 2, begin + PAGE) + 1
        end = end or character_start(text, begin + PAGE)
        parts.append(f"This is a part. For what follows, read again with start={end}.")
    # The text comes last, so that nothing in it can pass for the end of the document.
    parts += _listed([mark for mark in marks if _is_within(mark, begin, end)], skip_marks)
    parts += _changes([change for change in changes if _is_within(change, begin, end)])
    return "\n\n".join([*parts, f"The markdown, to the end of this result:\n{text[begin:end]}"])


def _section(blocks: BlockIndex, title: str, start: int | None) -> Section:
    """A `start` tells apart the sections that share a title."""
    for section in blocks.sections(title):
        if start is not None and section.start <= start < section.end:
            return section
    try:
        return blocks.section(title)
    except AnchorAmbiguous:
        starts = ", ".join(str(each.start) for each in islice(blocks.sections(title), 20))
        message = f"Several headings have this title. Add one of these as `start`: {starts}."
        raise AnchorAmbiguous(message) from None


def _is_within(mark: Json, begin: int, end: int) -> bool:
    return "startRel" not in mark or begin <= int(mark["startRel"].partition(":")[2]) <= end


def _outline(blocks: BlockIndex) -> str:
    sections = list(islice(blocks.sections(), 100 * _MOST_HEADINGS))
    for level in range(5, 1, -1):
        if len(sections) > _MOST_HEADINGS:
            sections = [each for each in sections if each.level <= level] or sections
    lines = [
        f"{'#' * each.level} {each.title} (start={each.start}, {each.end - each.start:,} long)"
        for each in sections[:_MOST_HEADINGS]
    ]
    if len(sections) > _MOST_HEADINGS:
        lines.append("More headings follow.")
    advice = "It is long, so this is its outline. Read a `section` by title, or page from start=0."
    return "\n".join([advice, *lines])


def _listed(marks: list[Json], skip: int) -> list[str]:
    if not marks:
        return []
    marks = marks[: -skip or None]
    lines = [mark_text(mark, _CLIP, replies=3) for mark in marks[-_MOST_MARKS:]]
    if len(marks) > _MOST_MARKS:
        advice = f"For those, read again with skip_marks={skip + _MOST_MARKS}."
        lines.append(f"{len(marks) - _MOST_MARKS} older ones are left out. {advice}")
    return ["\n".join(["Open comments and suggestions (read `mark_id` for one in full):", *lines])]


def _changes(changes: list[Json]) -> list[str]:
    """Those with a thread come first, as they may want an answer."""
    if not changes:
        return []
    chosen = sorted(changes, key=lambda change: not change["replies"])[:_MOST_MARKS]
    lines = [change_text(change, _CLIP, replies=3) for change in chosen]
    if more := len(changes) - len(chosen):
        lines.append(f"{more} more are left out. Read a section for its own.")
    return ["\n".join(["Tracked changes, already in the text (`reply` takes their ids):", *lines])]


def change_text(change: Json, clip: int = PAGE, replies: int = 100) -> str:
    line = (
        f"- {change['id']}: on line {change['line']}, {change['by']} changed "
        f"{quoted(change['before'], clip)} to {quoted(change['after'], clip)}"
    )
    if "status" in change:
        line += f" ({change['status']} by {change['settledBy']})"
    elif change["outdated"]:
        line += " (outdated)"
    return _with_replies(line, change, clip, replies)


def mark_text(mark: Json, clip: int = PAGE, replies: int = 100) -> str:
    place = quoted(mark["quote"], clip) if mark["anchor"] else "the whole document"
    words = [f"- {mark['id']}: {mark['kind']} by {mark['by']} on {place}"]
    if move := mark.get("move"):
        end = move["end"]
        words.append("(moves this)" if end == "from" else f"(the moved text goes {end} this)")
    elif "content" in mark:
        words.append(f"with {quoted(mark['content'], clip)}")
    words += [f"(settled with all of group {mark['group']})"] if "group" in mark else []
    words += [f"({flag})" for flag in ("resolved", "orphaned", "outdated") if mark.get(flag)]
    if mark.get("status", "pending") != "pending":
        words.append("(withdrawn)" if mark.get("withdrawn") else f"({mark['status']})")
    words += [f"settled by {mark['settledBy']}"] if mark.get("settledBy") else []
    words += [f"says {quoted(mark['text'], clip)}"] if mark["text"] else []
    return _with_replies(" ".join(words), mark, clip, replies)


def _with_replies(first: str, mark: Json, clip: int, replies: int) -> str:
    lines = [first]
    if (earlier := len(mark["replies"]) - replies) > 0:
        lines.append(f"  ({earlier} earlier replies)")
    lines += (
        f"  {each['by']}: {quoted(each['text'], clip)}"
        + f" (replyId {each['id']})" * ("id" in each)
        for each in mark["replies"][-replies:]
    )
    return "\n".join(lines)


def record_text(settled: Json, reviews: Json | None, changes: list[Json]) -> str:
    lines = [f"At revision {settled['revision']}."]
    if reviews:
        lines += (
            f"- {each['by']} reviewed ({each['verdict'] or 'no verdict'}): {quoted(each['text'])}"
            for each in reviews["reviews"]
        )
        lines += (
            f"- {each['by']} asks for a review: {quoted(each['text'])}"
            for each in reviews["requests"]
        )
    if changes:
        lines.append("The tracked changes that were settled last:")
        lines += (change_text(change, _CLIP, replies=3) for change in changes)
    lines.append("Settled, last changed first:" if settled["marks"] else "No mark is settled.")
    lines += (mark_text(mark, _CLIP, replies=3) for mark in settled["marks"].values())
    if settled["next"]:
        lines.append(f"For older ones, call again with after={settled['next']}.")
    return "\n".join(lines)


def events_text(reply: Json) -> str:
    lines = []
    for event in reply["events"]:
        facts = (
            f"{'mark_id' if name == 'markId' else name}={quoted(value, 1000)}"
            for name, value in event["data"].items()
            if name not in ("by", "link", "replyId", "slug") and value and isinstance(value, str)
        )
        where = f" in {quoted(event['path'], 2000)}" if event.get("path") else ""
        lines.append(" ".join([f"- {event['type']} by {event['actor']}{where}", *facts]))
    return "\n".join([*(lines or ["Nothing yet."]), f"Event cursor: {reply['cursor']}."])


def files_text(files: list[Json], holder: str) -> str:
    lines = [f"- {quoted(file['path'], 500)}, {file['size']:,} bytes" for file in files[:200]]
    if more := len(files) - len(lines):
        lines.append(f"And {more:,} more.")
    return "\n".join(lines) or f"The {holder} has no files."


def refusal_text(body: Json) -> str:
    if len(problems := body.get("problems", ())) < 2:
        return _fault_text(body)
    lines = [f"{body['code']}: Nothing was written. {len(problems)} ops are at fault:", ""]
    for each in problems:
        where = f"{each['error']} (`operations[{each['opIndex']}]`)"
        lines.append(_fault_text(each | {"error": where}))
    if unchecked := body.get("unchecked"):
        lines.append(f"The last {unchecked} ops were not checked.")
    return "\n".join(lines)


def _fault_text(body: Json) -> str:
    message = body["error"].replace("`target: {anchor, occurrence}`", "`occurrence`")
    if (field := body.get("field")) and field not in message:
        message += f" (`{field}`)"
    lines = [f"{body['code']}: {message}"]
    lines += (
        f"- conflict: {quoted(each['base'])} now reads {quoted(each['current'])}, and you "
        f"proposed {quoted(each['proposed'])}, in {quoted(each['context'])}"
        for each in body.get("conflicts", ())[:10]
    )
    lines += (
        f"- line {each['line']}: {quoted(each['quote'])} in {quoted(each['context'])}"
        for each in body.get("candidates", ())[:10]
    )
    return "\n".join(lines)


def quoted(text: str, clip: int = _CLIP) -> str:
    clip = character_end(text, clip)
    return json.dumps(text[:clip], ensure_ascii=False) + ("…" if len(text) > clip else "")
