"""What a revert leaves of a change that people have typed in."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from coedit_engine.text.spans import Edit, Span, apply_edits
from coedit_engine.tracking.moves import is_taken
from coedit_engine.tracking.placing import Placed

_LINE_ENDS = re.compile(r"(?:\r?\n){1,2}")


def reverting(text: str, own: Sequence[Span], content: str) -> list[Edit]:
    """Takes out its own words. Line ends around typing stay, or that would join other lines."""
    typed = [text[one.end : other.start] for one, other in pairwise(own)]
    edits, has_typing = [], any(map(str.strip, typed))
    for at, (start, end) in enumerate(own):
        words, ends = text[start:end], ""
        if has_typing:
            found = _LINE_ENDS.findall(words)
            if at == 0:
                ends = found[0] if words.startswith(("\n", "\r\n")) else ""
                ends = "" if content.endswith("\n") or typed[0].startswith("\n") else ends
            elif not typed[at - 1].endswith("\n") and found:
                is_last = at == len(typed)
                ends = found[-1] if words.endswith("\n") or not is_last else ""
        edits.append(Edit(start, end, ("" if at else content) + ends))
    return edits


def with_typing_held(old: str, edits: Sequence[Edit], placed: Sequence[Placed]) -> list[Placed]:
    """Where these edits take the typing too, it is to come back with its line ends."""
    held = list(placed)
    for at, (change, span, own) in enumerate(placed):
        typed = [Span(one.end, other.start) for one, other in pairwise(own)]
        if not (typed and "\n" in change.source and all(is_taken(edits, each) for each in typed)):
            continue
        start, end = own[0].start, own[-1].end
        others = (each for each in placed if each.own and each.change is not change)
        if any(start < each.span.end and each.span.start < end for each in others):
            continue
        source, within = old[start:end], [Span(a - start, b - start) for a, b in own]
        content = apply_edits(source, reverting(source, within, change.content))
        whole = replace(change, source=source, content=content)
        held[at] = Placed(whole, span, (Span(start, end),))
    return held
