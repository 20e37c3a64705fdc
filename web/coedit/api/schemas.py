"""Pieces of JSON Schema, for the replies that no model describes."""

from coedit_collab.records import Json

STRING, INTEGER = {"type": "string"}, {"type": "integer"}


def json_object(properties: Json, *required: str) -> Json:
    return {"type": "object", "properties": properties, "required": list(required)}


_PLACE = json_object({"quote": STRING, "line": INTEGER, "context": STRING})
_PROBLEM = json_object({"opIndex": INTEGER, "code": STRING, "error": STRING}, "code", "error")
REFUSAL_FACTS = {
    "code": STRING,
    "retryable": {"type": "boolean"},
    "opIndex": INTEGER,
    "field": STRING,
    "candidates": {"type": "array", "items": _PLACE},
    "problems": {"type": "array", "items": _PROBLEM},
    "unchecked": INTEGER,
}
