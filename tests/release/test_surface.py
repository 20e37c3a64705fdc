"""Programs written against a release keep working."""

import json
import subprocess
import sys

import pytest

from tests.release.frozen import HERE, assert_same, read_json

UPPER = ("maximum", "exclusiveMaximum", "maxLength", "maxItems", "maxProperties")
LOWER = ("minimum", "exclusiveMinimum", "minLength", "minItems", "minProperties")


@pytest.fixture(scope="module")
def today():
    return json.loads(subprocess.check_output([sys.executable, "-P", HERE / "describe.py"]))


def inlined(node, root):
    """A schema's name may change, so each reference is replaced by what it names."""
    if isinstance(node, list):
        return [inlined(item, root) for item in node]
    if not isinstance(node, dict):
        return node
    fields = {key: inlined(value, root) for key, value in node.items() if key != "$ref"}
    if "$ref" not in node:
        return fields
    target = root
    for step in node["$ref"].split("/")[1:]:
        target = target[step]
    return inlined(target, root) | fields


def choices(schema):
    branches = schema.get("anyOf") or schema.get("oneOf")
    return [choice for branch in branches for choice in choices(branch)] if branches else [schema]


def values(schema):
    return [schema["const"]] if "const" in schema else schema.get("enum")


def breaks(then, now, path, sent=True):
    """How schema `now` fails a client of `then`. `sent` is false for what the client receives."""
    if sent and then.get("default") not in (None, now.get("default")):
        yield f"{path} has another default"
    for old in choices(then):
        yield from min((list(_breaks(old, new, path, sent)) for new in choices(now)), key=len)


def _breaks(then, now, path, sent):
    told_more = not sent and "type" not in then  # a reply may be described more closely
    if now.get("type", then.get("type")) != then.get("type") and not told_more:
        yield f"{path} is no longer of type {then.get('type')}"
    for name, field in then.get("properties", {}).items():
        if name in now.get("properties", {}):
            yield from breaks(field, now["properties"][name], f"{path}.{name}", sent)
        elif name != "*/*" or not now.get("properties"):
            yield f"{path}.{name} is gone"
    for part in ("items", "additionalProperties"):
        if isinstance(then.get(part), dict) and isinstance(now.get(part), dict):
            yield from breaks(then[part], now[part], f"{path}[]", sent)
    was, must = set(then.get("required", ())), set(now.get("required", ()))
    if not sent:
        yield from (f"{path}.{name} may be missing" for name in was - must)
        return
    yield from (f"{path}.{name} is newly required" for name in must - was)
    if values(now) and not (values(then) and set(values(then)) <= set(values(now))):
        yield f"{path} takes fewer values"
    if now.get("additionalProperties") is False is not then.get("additionalProperties"):
        yield f"{path} refuses unknown fields"
    for bounds, sign in ((UPPER, 1), (LOWER, -1)):
        for bound in now.keys() & set(bounds):
            if bound not in then or sign * now[bound] < sign * then[bound]:
                yield f"{path} has a tighter {bound}"


def as_schemas(description):
    """Each route as two schemas: of all that is sent to it, and of all that it answers."""

    def fields(schemas, required=()):
        return {"properties": schemas, "required": required}

    def content(message):
        return fields(
            {kind: it.get("schema", {}) for kind, it in message.get("content", {}).items()}
        )

    sent, answered = {}, {}
    for path, methods in inlined(description["paths"], description).items():
        for method, route in methods.items():
            parts = {f"{it['in']} {it['name']}": it for it in route.get("parameters", ())}
            if body := route.get("requestBody"):
                parts["body"] = body | {"schema": content(body)}
            sent[f"{method} {path}"] = fields(
                {name: part["schema"] for name, part in parts.items()},
                [name for name, part in parts.items() if part.get("required")],
            )
            replies = {status: content(reply) for status, reply in route["responses"].items()}
            answered[f"{method} {path}"] = fields(replies)
    return fields(sent), fields(answered)


def test_no_route_parameter_or_field_is_gone_or_stricter(release, today):
    then, now = as_schemas(read_json(release / "openapi.json")), as_schemas(today["openapi"])
    found = [*breaks(then[0], now[0], "request"), *breaks(then[1], now[1], "reply", sent=False)]
    assert not found, "\n".join(found)


def test_no_tool_or_argument_is_gone_or_stricter(release, today):
    then, now = (
        {"properties": {name: inlined(tool, tool) for name, tool in surface["tools"].items()}}
        for surface in (read_json(release / "surface.json"), today)
    )
    assert set(breaks(then, now, "tools")) == set()


def test_commands_flags_and_settings_are_as_they_were(release, today):
    then = read_json(release / "surface.json")
    assert_same(then["settings"], today["settings"])
    assert_same(then["commands"], today["commands"])
    for command, flags in then["commands"].items():
        added = today["commands"][command].items()
        assert [name for name, flag in added if flag["required"] and name not in flags] == []


def test_its_client_passes(release):
    client = subprocess.run([sys.executable, "-P", release / "client.py"], capture_output=True)
    assert client.returncode == 0, client.stderr.decode()
    assert client.stdout.strip().endswith(b"passed.")


@pytest.mark.parametrize(
    ("change", "complaint"),
    [
        ({"properties": {}}, ".a is gone"),
        ({"required": ["a"]}, ".a is newly required"),
        ({"additionalProperties": False}, " refuses unknown fields"),
        ({"properties": {"a": {"type": "integer"}}}, ".a is no longer of type string"),
        ({"properties": {"a": {"enum": ["x"]}}}, ".a takes fewer values"),
        ({"properties": {"a": {"maxLength": 4}}}, ".a has a tighter maxLength"),
        ({"properties": {"a": {"anyOf": [{"type": "null"}, {"maxLength": 9}]}, "b": {}}}, None),
    ],
)
def test_the_comparison_tells_a_break_from_an_addition(change, complaint):
    then = {"properties": {"a": {"type": "string", "maxLength": 5}}}
    assert list(breaks(then, then | change, "")) == ([complaint] if complaint else [])
