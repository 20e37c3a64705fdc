"""Builds `/openapi.json` from the table of routes and the models of their requests and replies."""

import inspect
import re
from collections.abc import Iterator, Sequence
from typing import Any, get_type_hints

from pydantic import TypeAdapter

from coedit.api.create import CreateOptions
from coedit.api.ops import Envelope, Write
from coedit.api.proof import surface as proof
from coedit.api.spaces.space import CreateSpace
from coedit.api.spaces.tree import DocumentOptions
from coedit.http.bodies import RawBytes
from coedit.http.endpoint import Endpoint
from coedit.http.replies import STATUSES
from coedit.replies.refusals import Refusal
from coedit_collab.records import Json
from coedit_engine.ops import OP_TYPES

_SCHEMAS = "#/components/schemas/"
_STRING = {"type": "string"}
_KEY = {
    "name": "Idempotency-Key",
    "in": "header",
    "description": "A retry with the same key and body gets the first answer, and writes nothing.",
    "schema": {"type": "string", "maxLength": 500},
}
_SECURITY = {
    "link": {"type": "http", "scheme": "bearer", "description": "The token of a share link."},
    "linkHeader": {"type": "apiKey", "in": "header", "name": "x-share-token"},
    "linkQuery": {"type": "apiKey", "in": "query", "name": "token"},
    "account": {"type": "http", "scheme": "bearer", "description": "An account's token."},
    "cookie": {"type": "apiKey", "in": "cookie", "name": "coedit"},
    "apiKey": {"type": "http", "scheme": "bearer", "description": "COEDIT_API_KEY, if it is set."},
    "operator": {"type": "http", "scheme": "bearer", "description": "COEDIT_OPERATOR_TOKEN."},
}
_ABOUT = (
    f"{proof.ABOUT} `/agent-docs` explains how they work together. A 500 `INTERNAL` is a "
    "fault in the server, and is not worth sending again as it is. A `suggestion.accept` with a "
    "base is 409 `STALE_BASE` if that suggestion was modified after it."
)


def describe(endpoints: Sequence[Endpoint]) -> Json:
    bodies = (endpoint.body for endpoint in endpoints if endpoint.body not in (None, RawBytes))
    replies = (each for endpoint in endpoints for each in endpoint.replies)
    models: list[Any] = [Write, *OP_TYPES.values(), *filter(None, bodies)]
    models += [each for each in replies if not isinstance(each, str)]
    models += [endpoint.refusal.model for endpoint in endpoints]
    keyed, definitions = TypeAdapter.json_schemas(
        [(model, "validation", TypeAdapter(model)) for model in dict.fromkeys(models)],
        ref_template=_SCHEMAS + "{model}",
    )
    refs: dict[type, Json] = {model: ref for (model, _), ref in keyed.items()}
    schemas = definitions["$defs"]
    schemas |= _op_schemas(schemas)
    paths: dict[str, Json] = {}
    for endpoint in endpoints:
        prefix = "/documents/{slug}" if endpoint.role else ""
        path = prefix + re.sub(r":\w+}", "}", endpoint.path)
        paths.setdefault(path, {})[endpoint.method.lower()] = _operation(endpoint, path, refs)
    return {
        "openapi": "3.1.0",
        "info": {"title": "coedit", "version": "1", "description": _ABOUT},
        "paths": paths,
        "components": {"schemas": schemas, "securitySchemes": _SECURITY},
    }


def _operation(endpoint: Endpoint, path: str, refs: dict[type, Json]) -> Json:
    words = [endpoint.method.lower(), *re.findall(r"\w+", path.replace("s/{slug}", ""))]
    operation: Json = {
        "operationId": "_".join(words),
        "summary": " ".join((inspect.getdoc(endpoint.handler) or "").split()),
        "security": _security(endpoint),
        "parameters": list(_parameters(endpoint, path)),
        "responses": _responses(endpoint, refs),
    }
    if role := endpoint.role or endpoint.space_role:
        operation["description"] = f"The least role that may call it is {role}."
    if endpoint.body is RawBytes:
        file = {"schema": _STRING | {"format": "binary"}}
        operation["requestBody"] = {"required": True, "content": {"application/octet-stream": file}}
    elif endpoint.body:
        content = _json(refs[endpoint.body])
        if endpoint.query in (CreateOptions, DocumentOptions):
            content["text/markdown"] = {"schema": _STRING}
        operation["requestBody"] = {"required": True, "content": content}
    return operation


def _creates(endpoint: Endpoint) -> bool:
    return endpoint.query is CreateOptions or endpoint.body is CreateSpace


def _security(endpoint: Endpoint) -> list[Json]:
    if endpoint.path.startswith(("/admin", "/metrics")):
        return [{"operator": []}]
    accounts: list[Json] = [{"account": []}, {"cookie": []}]
    if re.match(r"/(me|accounts)\b", endpoint.path) and not endpoint.role:
        return accounts + [{"operator": []}] * endpoint.path.startswith("/accounts")
    if _creates(endpoint):
        return [{}, {"apiKey": []}, *accounts]
    links: list[Json] = [{name: []} for name in _SECURITY if name.startswith("link")] + accounts
    if endpoint.role or endpoint.space_role:
        return links
    return [{}, *links] if re.search("{slug}|{spaceId}", endpoint.path) else []


def _parameters(endpoint: Endpoint, path: str) -> Iterator[Json]:
    for name in re.findall(r"{(\w+)}", path):
        yield {"name": name, "in": "path", "required": True, "schema": _STRING}
    query = endpoint.query.model_json_schema() if endpoint.query else {}
    for name, schema in query.get("properties", {}).items():
        # A query has no null: a parameter is given or it is not.
        kinds = [kind for kind in schema.pop("anyOf", ()) if kind != {"type": "null"}]
        schema |= kinds[0] if len(kinds) == 1 else {"anyOf": kinds} if kinds else {}
        schema = {key: value for key, value in schema.items() if value is not None}
        required = name in query.get("required", ())
        yield {"name": name, "in": "query", "required": required, "schema": schema}
    if endpoint.action or _creates(endpoint):
        yield _KEY


def _responses(endpoint: Endpoint, refs: dict[type, Json]) -> Json:
    models = [refs[each] for each in endpoint.replies if not isinstance(each, str)]
    success: Json = {each: {} for each in endpoint.replies if isinstance(each, str)}
    only_json = get_type_hints(endpoint.handler).get("return") == Json
    if models:
        success |= _json(_any_of(models))
    # A request that never reaches its route is refused in the usual shape.
    shapes = dict.fromkeys([endpoint.refusal.model, Refusal])
    refusal = _json(_any_of([refs[each] for each in shapes]))
    responses = {"200": {"description": "Done.", "content": success}}
    for status in sorted(set(STATUSES.values())):
        codes = ", ".join(code for code, each in STATUSES.items() if each == status)
        responses[str(status)] = {"description": f"Such as {codes}.", "content": refusal}
    if not only_json:
        responses["default"] = {"description": "A page's or a protocol's own answer."}
    return responses


def _op_schemas(schemas: Json) -> Json:
    """`POST ops` takes an op with the envelope's fields beside its own, or a list of ops."""
    names = [model.__name__ for model in dict.fromkeys(OP_TYPES.values())]
    shared = schemas[Write.__name__]["properties"]
    alone = [schemas[name] | {"properties": schemas[name]["properties"] | shared} for name in names]
    operations = {"type": "array", "minItems": 1, "items": _ref("Op")}
    fields = shared | {"operations": operations}
    batch = {"type": "object", "properties": fields, "required": ["operations"]}
    return {
        "Op": {"oneOf": [_ref(name) for name in names]},
        Envelope.__name__: {"oneOf": [*alone, batch | {"additionalProperties": False}]},
    }


def _any_of(schemas: list[Json]) -> Json:
    return schemas[0] if len(schemas) == 1 else {"anyOf": schemas}


def _ref(name: str) -> Json:
    return {"$ref": _SCHEMAS + name}


def _json(schema: Json) -> Json:
    return {"application/json": {"schema": schema}}
