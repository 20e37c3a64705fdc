"""What an export needs from outside the engine, to typeset maths and colour code."""

from typing import Protocol


class Unset(Exception):
    """Says why a formula could not be typeset."""


class Typesetter(Protocol):
    @property
    def styles(self) -> str:
        """The CSS that its MathML needs."""

    def maths(self, source: str) -> str:
        """MathML for a formula that is given with its dollars, or else `Unset`."""

    def code(self, source: str, language: str) -> str:
        """The source as HTML, with a `tok-` class on each coloured span."""
