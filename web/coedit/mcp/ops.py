"""The ops as an MCP client sees them. All of it is made from their models."""

from inspect import getdoc

from pydantic import ValidationError

from coedit_collab.records import Json
from coedit_engine.ops import OP_TYPES


def op_schema() -> Json:
    """One object with the fields of all ops, as some clients know neither unions nor `$ref`."""
    properties: Json = {}
    lines = []
    for model in dict.fromkeys(OP_TYPES.values()):
        schema = model.model_json_schema()
        own = _plain(schema, schema.get("$defs", {}))["properties"]
        for name, field in own.items():
            properties[name] = _either(properties.get(name, field), field)
        types = "|".join(name for name, each in OP_TYPES.items() if each is model)
        fields = (name + "?" * (name not in schema["required"]) for name in own if name != "type")
        lines.append(f"{types}({', '.join(fields)}): {getdoc(model)}")
    about = "\n".join(lines)
    return {"type": "object", "description": about, "properties": properties, "required": ["type"]}


def _either(one: Json, other: Json) -> Json:
    """For a field that two ops have: what is true of both."""
    shared = {key: value for key, value in one.items() if other.get(key) == value}
    if "enum" in one and "enum" in other:
        shared["enum"] = list(dict.fromkeys(one["enum"] + other["enum"]))
    return shared


def _plain(schema: Json, named: Json) -> Json:
    """Only its shape. The limits are left to the refusals, which name them."""
    if "$ref" in schema:
        return _plain(named[schema["$ref"].rpartition("/")[2]], named)
    if kinds := [
        _plain(kind, named) for kind in schema.get("anyOf", ()) if kind.get("type") != "null"
    ]:
        words = (word for kind in kinds for word in kind.get("enum") or [f"any {kind['type']}"])
        about = f"{' | '.join(words)}. {schema.get('description', '')}"
        return kinds[0] if len(kinds) == 1 else {"description": about.strip()}
    plain: Json = {key: schema[key] for key in ("type", "enum") if key in schema}
    if "const" in schema:
        plain["enum"] = [schema["const"]]
    if "items" in schema:
        plain["items"] = _plain(schema["items"], named)
    if "properties" in schema:
        plain["properties"] = {
            name: _plain(each, named) for name, each in schema["properties"].items()
        }
    return plain


def without_blanks(op: Json) -> Json:
    """Some clients fill in every field. A blank one stays only if its op cannot do without it."""
    if (model := OP_TYPES.get(str(op.get("type")))) is None:
        return op  # the route refuses it, or is of a later release that knows it
    fields = {field.alias: field for field in model.model_fields.values()}
    given = {
        name: value for name, value in _filled(op).items() if name in fields or value is not False
    }
    given |= {name: op[name] for name in op.keys() & fields if fields[name].is_required()}
    try:
        model.model_validate(given)
    except ValidationError:
        # An empty `content` says "delete", unless it only stands beside a list of no changes.
        no_changes = "changes" in fields and op.get("changes") == []
        if op.get("content") == "" and "content" in fields and not no_changes:
            given["content"] = ""
    return given


def _filled(fields: Json) -> Json:
    inner = {name: _filled(v) if isinstance(v, dict) else v for name, v in fields.items()}
    return {name: value for name, value in inner.items() if value not in (None, "", [], {})}
