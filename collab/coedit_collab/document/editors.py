"""Who changed the text from one version to the next, and how. They are stored as a JSON list."""

import json
from collections.abc import Iterable
from functools import lru_cache
from typing import Any, Literal, NamedTuple

from coedit_collab.records import to_json
from coedit_engine.marks import AuthorKind

# `suggestion` is of one whose suggestion was accepted, and `save` of a save of the file.
Deed = Literal["edit", "suggestion", "save", "restore"]


class Editor(NamedTuple):
    by: str
    kind: AuthorKind
    did: Deed = "edit"
    version: str | None = None  # the one that was restored

    @property
    def is_by_hand(self) -> bool:
        return self.kind == "human" and self.did == "edit"

    @property
    def stands_apart(self) -> bool:
        """Whether what it did must not pass for a person's own editing."""
        return not self.is_by_hand and self.did != "suggestion"


def _named(name: str) -> Editor:
    """A name alone is all that the first release stored, and all that most editors need."""
    return Editor(name, "agent" if name.startswith("ai:") else "human")


def editors_of(stored: Iterable[Any]) -> list[Editor]:
    return [_named(each) if isinstance(each, str) else Editor(*each) for each in stored]


@lru_cache(maxsize=256)  # every key asks
def decode_editors(stored: str) -> tuple[Editor, ...]:
    return tuple(editors_of(json.loads(stored)))


def encode_editors(editors: Iterable[Editor]) -> str:
    return to_json([each.by if each == _named(each.by) else each for each in editors])
