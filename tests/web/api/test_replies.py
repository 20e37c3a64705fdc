"""Each route says what it answers. `conftest.py` holds this folder's real replies to that."""

import json
from dataclasses import replace

import pytest
from typing_extensions import TypedDict

from coedit.api import health
from coedit.discovery.openapi import describe
from coedit.routes import ENDPOINTS
from tests.support.documents import ok
from tests.support.replies import misfits

# Their shapes are another standard's, or the log's.
FREE_FORM = {"ApiDescription", "RpcReply", "RpcError", "AdminOverview.timeline"}


def undeclared(endpoints):
    return [f"{each.method} {each.path}" for each in endpoints if not each.replies]


def test_every_route_declares_its_reply():
    assert undeclared(ENDPOINTS) == [], 'See "A route" in docs/architecture.md.'
    assert undeclared([replace(health.routes[0], reply=())]) == ["GET /healthz"]


def vague_parts(schema, schemas, path, seen):
    """Where a generated client would have to say "anything"."""
    if name := schema.get("$ref", "").rpartition("/")[2]:
        if name not in seen and name not in FREE_FORM:
            seen.add(name)
            yield from vague_parts(schemas[name], schemas, name, seen)
    elif path in FREE_FORM:
        return
    elif "properties" in schema:
        for field, each in schema["properties"].items():
            yield from vague_parts(each, schemas, f"{path}.{field}", seen)
    elif parts := schema.get("anyOf") or [
        each for each in map(schema.get, ("items", "additionalProperties")) if type(each) is dict
    ]:
        for each in parts:
            yield from vague_parts(each, schemas, path, seen)
    elif schema.get("type") in (None, "object", "array"):
        yield path


def test_openapi_gives_every_field_of_every_reply_a_type():
    description, seen, vague = describe(ENDPOINTS), set(), []
    schemas = description["components"]["schemas"]
    for path, methods in description["paths"].items():
        for reply in (each for route in methods.values() for each in route["responses"].values()):
            if content := reply.get("content", {}).get("application/json"):
                vague += vague_parts(content["schema"], schemas, path, seen)
    assert vague == []
    assert {"ProofState", "Mark", "Reply", "EventData", "Refusal", "Candidate"} <= seen
    assert [name for name in schemas if "__" in name] == [], "Two models have one name."
    loose = {"properties": {"a": {"type": "object", "additionalProperties": True}, "b": {}}}
    assert list(vague_parts(loose, {}, "Loose", set())) == ["Loose.a", "Loose.b"]


class Counted(TypedDict):
    count: int


@pytest.mark.parametrize("body", [{}, {"count": "1"}, {"count": None}, {"count": 1, "more": 2}])
def test_a_missing_mistyped_or_undeclared_field_is_a_misfit(body):
    assert len(misfits(Counted, json.dumps(body))) == 1
    assert misfits(Counted, '{"count": 1}') == []


async def test_a_real_reply_that_strays_from_its_model_is_caught(
    server, replies_fit_their_models, monkeypatch
):
    doc = await server.create("text")
    ok(await doc.get("state"))
    assert not replies_fit_their_models
    monkeypatch.setattr("coedit.api.state.space_of", lambda reading: {"surprise": 1})
    ok(await doc.get("state"))
    assert "ProofState.surprise" in replies_fit_their_models.popitem()[0]
