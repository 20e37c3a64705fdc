"""Deny rules for agent links. They judge what an op resolved to and what it would do."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from typing import Annotated

from pydantic import AfterValidator, BaseModel, ConfigDict, Field

from coedit_engine.errors import InvalidRequest, PolicyDenied
from coedit_engine.markdown.blocks import BlockIndex
from coedit_engine.markdown.parser import WINDOW, definitions, label_key, pieces
from coedit_engine.markdown.visible import shown_text
from coedit_engine.ops import OP_TYPES, Body, Name, Op
from coedit_engine.text.folding import has_phrase
from coedit_engine.text.spans import Span

_MOST_TITLES = 1000
_LABEL = re.compile(r"\[([^\[\]]{1,999})\]")


def _op_type(name: str) -> str:
    if name not in OP_TYPES:
        raise ValueError(f"must be one of: {', '.join(OP_TYPES)}")
    return name


Phrase = Annotated[Body, Field(max_length=1000)]


class Rule(BaseModel):
    """Denies an op when all the parts that it has match."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    id: Name
    ops: list[Annotated[str, AfterValidator(_op_type)]] | None = None
    section: Phrase | None = None
    contains: Phrase | None = None
    links: list[Name] | None = None

    @property
    def denies_all(self) -> bool:
        """With no parts, it also denies the writes that are not ops."""
        return (self.ops, self.section, self.contains) == (None, None, None)

    def binds(self, link: str) -> bool:
        return self.links is None or link in self.links


def refuse_empty_part(rule: Rule) -> None:
    if [] in (rule.ops, rule.links):
        part = "ops" if rule.ops == [] else "links"
        raise InvalidRequest(
            f"`{part}` in the rule {rule.id!a} is empty, so the rule would deny nothing. "
            "Leave it out to match all.",
            field=part,
        )


def unmatched(rules: Sequence[Rule], blocks: BlockIndex) -> list[str]:
    """The ids of those that guard no text, as their heading was mistyped, renamed or removed."""
    return [rule.id for rule in rules if rule.section and not any(blocks.sections(rule.section))]


def titles_for_rules(blocks: BlockIndex) -> list[str]:
    titles = (section.title for section in islice(blocks.sections(), _MOST_TITLES))
    return list(dict.fromkeys(filter(None, titles)))


def enforce(
    rules: Sequence[Rule],
    op: Op,
    spans: Sequence[Span],
    before: Callable[[], BlockIndex],
    after: Callable[[], BlockIndex] | None,
) -> None:
    """`after` gives the blocks as the op would leave them, were any suggestion accepted."""
    names = {op.type, *op.acts_as}
    for rule in rules:
        if rule.ops is not None and names.isdisjoint(rule.ops):
            continue
        reached, from_outside = spans, False
        if rule.section is not None and spans:
            reached = list(_touched(rule.section, spans, before()))
            if not reached:
                reached, from_outside = _altered(rule.section, spans, before(), after), True
        if (rule.section is not None or rule.contains is not None) and not reached:
            continue
        if rule.contains is not None:
            reached = list(islice(_holding(before(), reached, rule.contains), 1))
            if not reached:
                continue
        line = None
        if (rule.section or rule.contains) and not from_outside:
            line = before().text.count("\n", 0, reached[0].start) + 1
        raise _denial(rule, op, line, from_outside)


def _denial(rule: Rule, op: Op, line: int | None, from_outside: bool) -> PolicyDenied:
    parts = [f"`{op.type}`" if rule.ops else "this link's writes"]
    parts += [f"in the section “{rule.section}”"] if rule.section else []
    parts += [f"on text that contains “{rule.contains}”"] if rule.contains else []
    advice = f"This op touches line {line}. Leave that" if line else "Leave that"
    if from_outside:
        advice = (
            "This op would change it from outside: by adding at its end, by adding, removing or "
            "demoting a heading, by leaving a fence or a tag open, or by changing a link "
            "definition or a footnote that it uses. Leave that"
        )
    return PolicyDenied(
        f"The rule `{rule.id}` denies {' '.join(parts)}. Nothing was written. "
        f"{advice} part alone, or ask the document's owner.",
        rule=rule.id,
        **({"line": line} if line else {}),
    )


def _touched(title: str, spans: Sequence[Span], blocks: BlockIndex) -> Iterator[Span]:
    for section in blocks.sections(title):
        for start, end in spans:
            if start < section.end and section.start < end:
                yield Span(max(start, section.start), min(end, section.end))


def _altered(
    title: str, spans: Sequence[Span], before: BlockIndex, after: Callable[[], BlockIndex] | None
) -> Sequence[Span]:
    """All of the section, if the op changes it from outside.

    A code fence or a tag opened above, a heading demoted below or a second heading of its title
    touch none of its characters, so the section is also compared before and after.
    """
    if after and _reading(before, title) != _reading(after(), title):
        return [Span(section.start, section.end) for section in before.sections(title)] or spans
    return []


def _reading(blocks: BlockIndex, title: str) -> tuple[object, ...]:
    """The sections' text, what holds them, where their links lead and what their footnotes say."""
    sections = list(blocks.sections(title))
    texts = [blocks.text[section.start : section.end] for section in sections]
    labels = {
        label_key(label)
        for text in texts
        for start in range(0, len(text), WINDOW)
        for label in _LABEL.findall(text, start, start + WINDOW + 1000)
    }
    links = definitions(blocks.text) if labels else {}
    return (
        texts,
        blocks.around(sections),
        {label: links[label] for label in labels & links.keys()},
        list(blocks.notes(labels)),
    )


def _holding(blocks: BlockIndex, spans: Sequence[Span], phrase: str) -> Iterator[Span]:
    seen = -1
    for span in spans:
        for index in blocks.touching(span):
            if index == seen:
                continue
            seen, source = index, blocks[index].source(blocks.text)
            if has_phrase(source, phrase) or has_phrase(
                "".join(map(shown_text, pieces(source))), phrase
            ):
                yield Span(max(span.start, blocks[index].start), span.end)
