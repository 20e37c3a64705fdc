"""Turns an op's quote, ref or range into a span of the draft."""

from coedit_engine.errors import (
    AnchorNotFound,
    InvalidRef,
    InvalidRequest,
    StaleBase,
    StaleSnapshot,
)
from coedit_engine.markdown.inline import abuts_markup, replace_shown, widened
from coedit_engine.markdown.quotes import Match, candidates
from coedit_engine.ops import Aim, Range, position_bytes
from coedit_engine.planning.draft import Draft
from coedit_engine.planning.lists import without_gap
from coedit_engine.planning.refs import parse_ref
from coedit_engine.planning.rewording import reworded
from coedit_engine.text.spans import Edit, Span

_HALF_SPACE = "\u200c"  # the zero-width non-joiner, as Persian uses it


def locate(draft: Draft, op: Aim, *, trim: bool = False) -> Match:
    if op.range:
        return Match(range_span(draft, op.range, op.quote), exact=True)
    scope = block_span(draft, op.ref) if op.ref else None
    if op.target:
        if op.target.occurrence is not None and scope is None:
            honour_base(draft)
        return draft.finder.find(draft.text, op.target, scope)
    if op.quote:
        return draft.finder.find(draft.text, (trim and op.quote.strip()) or op.quote, scope)
    return Match(scope or Span(0, len(draft.text)), exact=True)


def whole(draft: Draft, match: Match) -> Span:
    """A match in the shown text may end between a word and its closing marker."""
    if not match.shown:
        return match.span
    return widened(match.span, draft.finder.elements(draft.text, match.span))


def replacing(draft: Draft, match: Match, quote: str, content: str) -> Edit:
    """The edit that puts `content` in place of a quote's match."""
    if not match.exact:
        # The match has none of the quote's outer white space, so neither may the content.
        content = content.removeprefix(quote[: len(quote) - len(quote.lstrip())])
        content = content.removesuffix(quote[len(quote.rstrip()) :])
        # A match takes along what cannot be seen, but inside a word a half-space is spelling.
        end = match.span.end
        last, following = draft.text[end - 1 : end], draft.text[end : end + 1]
        unquoted = last == _HALF_SPACE and following.isalpha() and not quote.endswith(last)
        if unquoted and content and not (content[-1].isspace() or content.endswith(last)):
            content += last
    if quote.strip() and content.strip() and not match.exact:
        edit = reworded(draft.finder, draft.text, match.span, quote, content)
        if edit is not None:
            return edit
    if match.shown or (quote and not content and abuts_markup(draft.text, match.span)):
        elements = draft.finder.elements(draft.text, match.span)
        return replace_shown(draft.text, match.span, content, elements)
    return Edit(*match.span, content)


def in_shape(draft: Draft, edit: Edit, *, shown: bool = False, direct: bool = True) -> Edit:
    """The edit, as it must be to leave a table or a list whole."""
    if shown or not (direct and draft.literal):
        was_mended, draft.mended = draft.mended, draft.mended or direct  # in case it is refused
        given, edit = edit, draft.tables.mended(draft.text, edit, shown=shown)
        draft.mended = was_mended or (direct and edit != given)
    return without_gap(draft.finder, draft.text, edit)


def honour_base(draft: Draft) -> None:
    """What is counted in one text means nothing in another."""
    if draft.context.base in ("stale", "run_ended"):
        raise StaleBase(
            "The text has changed since the base revision, so counting may find another place. "
            "Read it again, or use a unique quote or a `stableRef`, which need no base."
        )


def block_span(draft: Draft, ref: str) -> Span:
    index = block_number(draft, ref)
    block = draft.blocks()[index]
    return Span(block.start, block.end)


def block_number(draft: Draft, ref: str) -> int:
    context, parsed = draft.context, parse_ref(ref)
    if (
        context.base == "run_ended"
        if isinstance(parsed, int)
        else not parsed.is_of_run(context.run)
    ):
        raise StaleSnapshot(
            "The ref is from a history that has since been replaced. Take a new snapshot.",
            reason="run_ended",
        )
    if isinstance(parsed, int):
        if context.base == "absent":
            raise InvalidRequest(
                f"The ref `{ref}` counts blocks, so it needs `baseRevision`. "
                "A block's `stableRef` needs none.",
                field="baseRevision",
            )
        honour_base(draft)
        if parsed >= (count := len(draft.blocks())):
            raise InvalidRef(f"There is no block `{ref}`: the document has {count}.", field="ref")
        return parsed
    if (offset := context.characters.get(parsed.character)) is not None:
        start, end = draft.moved(Span(offset, offset + 1))
        index = draft.blocks().starting_at(start) if start < end else None
        if index is not None and parsed.fits(draft.blocks()[index].source(draft.text)):
            return index
    raise StaleSnapshot(
        "The block has changed since the snapshot. Take a new snapshot, or target a quote.",
        reason="block_changed",
    )


def range_span(draft: Draft, given: Range, quote: str | None = None) -> Span:
    start = draft.context.positions.get(position_bytes(given.start))
    end = draft.context.positions.get(position_bytes(given.end))
    if start is None or end is None:
        raise AnchorNotFound(
            "The range is not in this document. It may be in text that is not saved yet, "
            "or in a history that was replaced.",
            candidates=[],
        )
    # The two ends of an empty range cross once something is typed between them.
    if (span := draft.context.strayed.get(given, Span(min(start, end), end))) is None:
        raise AnchorNotFound(
            "The words that this place was beside are gone. Choose the place again.", candidates=[]
        )
    span = draft.moved(span)
    if quote is not None and draft.text[span.start : span.end] != quote:
        raise AnchorNotFound(
            "The range no longer reads as the quote does. Select the text again.",
            candidates=candidates(draft.text, [span]),
        )
    return span
