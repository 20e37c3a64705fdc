"""A document's maths. What cannot be typeset shows its source and the reason.

The cleaner drops MathML that lies inside an operator, such as the name in `\\mathop{\\rm max}`.
So a formula is checked here, and only a stand-in for it is cleaned.
"""

import re
from html import escape

from coedit_engine.export.typesetter import Typesetter, Unset

MOST_MATHML = 50 << 20  # a short macro can make a long formula, and a text can repeat it

# A document cannot write this tag, and the cleaner escapes the quotes of one in an attribute.
STAND_IN = "output"
_STAND_INS = re.compile(f'<{STAND_IN} id="(\\d+)"></{STAND_IN}>')
# `\ref` makes an empty link, and `\label` names an element.
_REFERENCES = re.compile(r"""<a [^<>]*+></a>| id="[^"<>]*+"(?=[^<>]*+>)""")
_NOT_MATHML = re.compile(
    r"""<(?!/?(?:m(?!arquee|eta)[a-z]++|none|span)(?: (?!on|href|src)[a-z-]++="[^"<>]*+")*+/?>)"""
)


class Formulas:
    def __init__(self, typesetter: Typesetter | None) -> None:
        self._typesetter = typesetter
        self._numbers: dict[str, int] = {}  # by source
        self._html: list[str] = []
        self._size = 0

    def stand_in(self, source: str) -> str:
        """`source` has its dollars."""
        if self._typesetter is None:
            return _untypeset(source, "")
        if self._size > MOST_MATHML:
            return _untypeset(source, "This document has more maths than one export can hold.")
        number = self._numbers.setdefault(source, len(self._html))
        if number == len(self._html):
            self._html.append(_typeset(source, self._typesetter))
        self._size += len(self._html[number])
        return f'<{STAND_IN} id="{number}"></{STAND_IN}>'

    def put_back(self, cleaned: str) -> str:
        return _STAND_INS.sub(lambda match: self._html[int(match[1])], cleaned)


def _typeset(source: str, typesetter: Typesetter) -> str:
    try:
        mathml = _REFERENCES.sub("", typesetter.maths(source))
    except Unset as fault:
        return _untypeset(source, str(fault))
    if _NOT_MATHML.search(mathml):
        return _untypeset(source, "It needs more than MathML.")
    kind = '"maths display" tabindex="0"' if source.startswith("$$") else '"maths"'
    return f'<span class={kind} title="{escape(source)}">{mathml}</span>'


def _untypeset(source: str, fault: str) -> str:
    reason = f' <span class="fault">{escape(fault)}</span>' if fault else ""
    return f'<span class="maths-source">{escape(source)}</span>{reason}'
