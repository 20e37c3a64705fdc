"""Schemathesis makes requests from the server's own description, and holds the replies to it."""

import httpx
import requests
import schemathesis
from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import (
    content_type_conformance,
    response_schema_conformance,
    status_code_conformance,
)

from tests.engine.fuzz import fuzz
from tests.support.documents import ok
from tests.support.server import ServerProcess

CHECKS = [
    not_a_server_error,
    status_code_conformance,
    content_type_conformance,
    response_schema_conformance,
]
OPERATOR = "the operator's token"


def prepare(http):
    """A new document, its owner's token, and real values for fields that no guess would hit."""
    made = ok(
        http.post("/documents", json={"markdown": "# Title\n\nOne **two** é😀.\n\n- three\n"})
    )
    path, query = f"/documents/{made['slug']}", {"token": made["ownerSecret"]}

    def post(route, **body):
        return ok(http.post(f"{path}/{route}", params=query, json=body))

    mark = post("ops", type="suggestion.add", kind="replace", quote="three", content="3")["markId"]
    version = post("versions", name="first")["id"]
    real = {"slug": made["slug"], "id": version, "from": version, "to": version, "markId": mark}
    real |= {"tokenId": post("access-links", role="viewer")["tokenId"], "baseRevision": 1}
    return made["ownerSecret"], real | {"quote": "two", "ref": "b2", "section": "Title"}


def prepare_space(http):
    made = ok(http.post("/spaces", json={"name": "Notes"}))
    path, query = f"/spaces/{made['spaceId']}", {"token": made["ownerSecret"]}

    def post(route, **body):
        return ok(http.post(f"{path}/{route}", params=query, json=body))

    post("documents", path="a/b.md", markdown="[c](c.md)")
    real = {"spaceId": made["spaceId"], "tokenId": post("access-links", role="viewer")["tokenId"]}
    return made["ownerSecret"], real | {"from": "a", "file": "a/b.md"}


def with_real(value, real):
    if isinstance(value, dict):
        return {key: real.get(key) or with_real(each, real) for key, each in value.items()}
    return [with_real(each, real) for each in value] if isinstance(value, list) else value


def explore(operation, server, http, session, statuses):
    modes = st.one_of(*(operation.as_strategy(generation_mode=mode) for mode in GenerationMode))

    # Shrinking is left out: each try would need a document of its own.
    @settings(fuzz, max_examples=fuzz.max_examples // 75, phases=[Phase.generate])
    @given(modes, st.booleans())
    def run(case, as_generated):
        token, real = prepare(http) if "{slug}" in operation.path else (OPERATOR, {})
        if "{spaceId}" in operation.path:
            token, real = prepare_space(http)
        known = {name: real.get(name) for name in ("slug", "spaceId")} if as_generated else real
        case.path_parameters = with_real(case.path_parameters, known)
        # A made-up address would be looked up. This one is refused, and never connected to.
        case.body = with_real(case.body, known | {"url": "http://127.0.0.1/"})
        case.query = with_real(case.query, known)
        for name in ("token", "wait"):
            (case.query or {}).pop(name, None)
        headers = {"Authorization": f"Bearer {token}", "x-share-token": token}
        response = case.call(base_url=server.url, session=session, headers=headers, timeout=60)
        statuses.append(response.status_code)
        speaks_json_rpc = operation.path == "/mcp"
        case.validate_response(response, checks=CHECKS[:1] if speaks_json_rpc else CHECKS)

    run()


def test_no_request_gets_a_500_or_an_undescribed_reply(tmp_path):
    statuses = []
    with (
        ServerProcess(tmp_path / "data", operator_token=OPERATOR) as server,
        httpx.Client(base_url=server.url, trust_env=False, timeout=60) as http,
        requests.Session() as session,
    ):
        session.trust_env = False
        schema = schemathesis.openapi.from_dict(http.get("/openapi.json").json())
        for result in schema.exclude(path_regex="/stream$").get_all_operations():
            explore(result.ok(), server, http, session, statuses)
        assert not [line for line in server.logs() if line["level"] == "error"]
    assert statuses.count(200) > len(statuses) / 4 and 400 in statuses
