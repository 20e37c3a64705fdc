"""Plans the ops that give a whole text."""

import re
from contextlib import suppress

from coedit_engine.errors import InvalidRequest, Refusal, StaleBase, TooLarge
from coedit_engine.markdown.quotes import MOST_CANDIDATES
from coedit_engine.ops import DocumentSet, Replacement, RewriteApply
from coedit_engine.planning.context import Context
from coedit_engine.planning.draft import Draft, Result, planner
from coedit_engine.planning.marking import suggest
from coedit_engine.planning.tables import damaged
from coedit_engine.planning.targets import in_shape, replacing
from coedit_engine.text.characters import character_start, whole_characters
from coedit_engine.text.diff import coalesce, minimal_edits
from coedit_engine.text.files import BOM
from coedit_engine.text.merge import merge
from coedit_engine.text.spans import Edit, Span, apply_edits, word_before
from coedit_engine.text.utf16 import utf8_size

_MARKUP = re.compile(r"[*_~`\[\]()<>|]")


@planner.register
def _rewrite(op: RewriteApply | DocumentSet, draft: Draft) -> Result:
    edits = _resolve(draft, op)
    draft.decide(op, [Span(edit.start, edit.end) for edit in edits], edits)
    if not op.changes_text:
        return {"markIds": [suggest(draft, *each).id for each in as_suggestions(draft.text, edits)]}
    draft.change(edits, draft.context.author, is_diff=True)
    if op.type == "version.restore":
        draft.emit("document.restored")
    else:
        draft.emit("document.rewritten", mode="changes" if op.content is None else "content")
    return None


def _resolve(draft: Draft, op: RewriteApply | DocumentSet) -> list[Edit]:
    context = draft.context
    if isinstance(op, RewriteApply) and context.base == "absent" and not op.force:
        raise InvalidRequest(
            "A rewrite needs `baseRevision`, the revision that you read, so that what was typed "
            "since is kept. `force: true` overwrites it instead.",
            field="baseRevision",
        )
    merging = op.merges and context.base in ("stale", "run_ended")
    base = context.base_text if merging else draft.text
    if base is None:
        raise StaleBase(
            "The text has changed since the base revision, which is too old to merge from or "
            "not one of this history. Read the document again and redo the rewrite."
        )
    if isinstance(op, RewriteApply) and op.changes:
        new = _changed(context, base, op.changes)
    else:
        new = op.content or ""
        if op.type != "version.restore":
            new = draft.with_line_ends(new if base.startswith(BOM) else new.removeprefix(BOM))
    if len(new) > context.limits.max_document_bytes:  # spares the diff
        draft.check_growth(utf8_size(new) - utf8_size(draft.text))
    new = _merged(base, draft.text, new) if merging else new
    return minimal_edits(draft.text, new, moves=True)


def as_suggestions(text: str, edits: list[Edit]) -> list[tuple[Span, Edit]]:
    """Each edit with the span it lies on. Any of them can be accepted without the others."""
    groups: list[list[Edit]] = []
    marked = None  # the group of this paragraph that changes markup, which comes in pairs
    for edit in _on_whole_characters(text, edits):
        if groups and "\n\n" in text[groups[-1][-1].end : edit.start].replace("\r", ""):
            marked = None
        groups.append([edit])
        if _MARKUP.search(edit.text) or _MARKUP.search(text, edit.start, edit.end):
            if marked is None:
                marked = len(groups) - 1
            while len(groups) > marked + 1:
                groups[marked] += groups.pop(marked + 1)
    found = []
    done = 0
    for group in groups:
        (edit,) = coalesce(text, group, 1)
        start = edit.start if edit.start < edit.end else word_before(text, edit.end, done).start
        found.append((Span(character_start(text, start), edit.end), edit))
        done = edit.end
    return found


def _on_whole_characters(text: str, edits: list[Edit]) -> list[Edit]:
    """A diff may change half of a flag. Edits within one character are joined."""
    groups: list[tuple[Span, list[Edit]]] = []
    for edit in edits:
        span = whole_characters(text, edit.start, edit.end)
        group: list[Edit] = []
        if groups and span.start < groups[-1][0].end:
            earlier, group = groups.pop()
            span = Span(earlier.start, span.end)
        group.append(edit)
        groups.append((span, group))
    widened = []
    for (start, end), group in groups:
        (edit,) = coalesce(text, group, 1)
        new = text[start : edit.start] + edit.text + text[edit.end : end]
        widened.append(Edit(start, end, new))
    return widened


def _changed(context: Context, base: str, changes: list[Replacement]) -> str:
    if len(changes) > context.limits.max_batch_ops:
        raise TooLarge("The number of `changes`", "max_batch_ops", context.limits.max_batch_ops)
    # Several changes may each break a table that they leave whole together.
    with suppress(Refusal):
        if not damaged(base, new := _in_turn(Draft(context, literal=True), base, changes)):
            return new
    return _in_turn(Draft(context), base, changes)


def _in_turn(scratch: Draft, base: str, changes: list[Replacement]) -> str:
    scratch.plan.text = base
    for number, change in enumerate(changes):
        try:
            match = scratch.finder.find(scratch.text, change.find)
            edit = replacing(scratch, match, change.find, scratch.with_line_ends(change.replace))
            edit = in_shape(scratch, edit, shown=match.shown)
        except Refusal as refusal:
            part = "replace" if refusal.facts.get("field") == "content" else "find"
            refusal.facts["field"] = f"changes.{number}.{part}"
            raise
        scratch.plan.text = apply_edits(scratch.text, [edit])
    return scratch.text


def _merged(base: str, current: str, new: str) -> str:
    merged, conflicts = merge(base, current, new)
    if conflicts:
        raise StaleBase(
            "The rewrite changes passages that were also edited since its base revision; see "
            "`conflicts`. Nothing was written. Read the document again and redo those parts.",
            conflicts=[
                {
                    "base": conflict.base[:500],
                    "current": conflict.ours[:500],
                    "proposed": conflict.theirs[:500],
                    "context": base[max(conflict.start - 40, 0) : conflict.start + 120],
                }
                for conflict in conflicts[:MOST_CANDIDATES]
            ],
        )
    return merged
