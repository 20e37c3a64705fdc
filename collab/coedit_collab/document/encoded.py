"""JSON that is encoded once and sent to many."""

import json
from collections.abc import Iterable
from dataclasses import dataclass

import pydantic_core

from coedit_collab.records import Json

_PART_BYTES = 256 * 1024


def encode(value: object) -> bytes:
    try:
        return pydantic_core.to_json(value)
    except pydantic_core.PydanticSerializationError:  # half a character, quoted from a request
        return json.dumps(value).encode()


@dataclass(frozen=True, slots=True)
class Encoded:
    """One JSON value. A reply sends its parts as they are, so a burst holds one copy of them."""

    parts: list[bytes]

    @classmethod
    def joining(cls, pieces: Iterable[bytes]) -> "Encoded":
        parts, part = [], bytearray()
        for piece in pieces:
            part += piece
            if len(part) >= _PART_BYTES:
                parts.append(bytes(part))
                part.clear()
        return cls([*parts, bytes(part)])

    @classmethod
    def array(cls, items: list[bytes]) -> "Encoded":
        pieces = [piece for item in items for piece in (b",", item)]
        return cls.joining([b"[", *pieces[1:], b"]"])

    @classmethod
    def object(cls, fields: Json) -> "Encoded":
        """Any of its fields may be `Encoded` already. Those come last."""
        plain = {name: value for name, value in fields.items() if not isinstance(value, Encoded)}
        if len(plain) == len(fields):
            return cls([encode(plain)])
        parts, comma = [encode(plain)[:-1]], b"," if plain else b""
        for name, value in fields.items():
            if name not in plain:
                parts += (comma + encode(name) + b":", *value.parts)
                comma = b","
        return cls([*parts, b"}"])

    @property
    def size(self) -> int:
        return sum(map(len, self.parts))
