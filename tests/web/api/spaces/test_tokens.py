"""Every route against every kind of token."""

import pytest

from coedit.routes import ENDPOINTS
from tests.support.clients import Client
from tests.support.documents import ok
from tests.support.spaces import create_space
from tests.web.api.spaces.test_files import zipped
from tests.web.api.test_roles import (
    CHANGE,
    HOOK,
    OF_DOCUMENTS,
    OF_MEMBERS,
    PASS,
    ROLES,
    TEXT,
    filled,
    status,
)

S = "/spaces/{spaceId}"
# The least role, written out apart from the routes' own, and a request that is otherwise good.
# They are tried in this order, on one space.
OF_SPACES = [
    *(
        ("viewer", f"GET {S}{path}", None)
        for path in ("", "/tree", "/trash", "/export", "/events/pending", "/files/{file:path}")
    ),
    *(
        ("viewer", f"GET {S}/{path}", None)
        for path in ("search?q=a", "backlinks?path=a.md", "review")
    ),
    ("viewer", "GET /s/{spaceId}", None),
    ("editor", f"PUT {S}/name", {"name": "New"}),
    ("editor", f"POST {S}/documents", {"path": "new.md", "markdown": ""}),
    ("editor", f"POST {S}/adopt", {"path": "in.md", "slug": "{alone}", "token": "{its_token}"}),
    ("editor", f"PUT {S}/files/{{file:path}}", b"new"),
    ("editor", f"POST {S}/import", zipped({"zipped.md": ""})),
    ("editor", f"POST {S}/move", {"from": "b.md", "to": "c.md"}),
    ("editor", f"POST {S}/delete", {"path": "c.md"}),
    ("editor", f"POST {S}/restore", {"id": "{restored}"}),
    ("editor", f"POST {S}/access-links", {"role": "viewer"}),
    ("owner", f"POST {S}/access-links", {"role": "owner"}),
    *(("owner", f"GET {S}/{path}", None) for path in ("access-links", "audit", "members")),
    ("owner", f"POST {S}/passes", PASS),
    ("owner", f"DELETE {S}/passes?user=7", None),
    ("owner", f"DELETE {S}/passes/{{user:path}}", None),
    ("owner", f"PATCH {S}/access-links/{{tokenId}}", {"role": "editor"}),
    ("owner", f"DELETE {S}/access-links/{{tokenId}}", None),
    ("owner", f"POST {S}/webhooks", HOOK),
    ("owner", f"GET {S}/webhooks", None),
    ("owner", f"DELETE {S}/webhooks/{{webhookId}}", None),
    ("owner", f"DELETE {S}/trash/{{id}}", None),
    ("owner", f"DELETE {S}", None),
]
OF_ITS_MEMBERS = [(least, route.replace(" ", f" {S}"), body) for least, route, body in OF_MEMBERS]
FOR_THE_OPERATOR = [
    f"POST /admin{S}/{path}" for path in ("owner-link", "links/{tokenId}/revoke", "delete")
]
FOR_PEOPLE = ("/access-links", "/tracking", "/authors/rename")
STRANGERS = ("none", "revoked", "of another space", "of one document", "of another document")


def test_the_tables_have_every_route():
    listed = {route.partition("?")[0] for _, route, _ in OF_SPACES + OF_ITS_MEMBERS}
    routes = {f"{e.method} {e.path}" for e in ENDPOINTS if "{spaceId}" in e.path}
    listed.add("GET /embed/s/{spaceId}")  # `test_roles.py` tries it
    assert listed | {*FOR_THE_OPERATOR} == routes


async def token_for(kind, space, doc):
    match kind:
        case "none":
            return None
        case "agent":
            return (await space.link(kind="agent")).token
        case "revoked":
            link = await space.link("owner")
            ok(await space.request("DELETE", f"access-links/{link.link_id}"))
            return link.token
        case "of another space":
            return (await create_space(space.server)).token
        case "of one document":
            return (await doc.link("owner")).token
        case "of another document":
            return (await (await space.add("other.md")).link("owner")).token
    return (await space.link(kind)).token


def expected(kind, least, route):
    if kind in STRANGERS:
        return 401
    if kind == "agent" and route.endswith(FOR_PEOPLE) and not route.startswith("GET"):
        return 403
    role = "editor" if kind == "agent" else kind
    return 200 if ROLES.index(role) >= ROLES.index(least) else 403


async def furnished_space(server):
    space = await create_space(server, dict.fromkeys(["a.md", "b.md", "x.md", "y.md"], TEXT))
    alone = await server.create(TEXT)
    ok(await space.put("a.png", b"image"))
    return space, {
        "spaceId": space.id,
        "file:path": "a.png",
        "webhookId": ok(await space.post("webhooks", HOOK))["id"],
        "user:path": PASS["user"],
        "alone": alone.slug,
        "its_token": alone.token,
        "tokenId": (await space.link("viewer")).link_id,
        "restored": ok(await space.post("delete", {"path": "x.md"}))["id"],
        "id": ok(await space.post("delete", {"path": "y.md"}))["id"],
    }


async def space_status(server, token, route, body, names):
    if not isinstance(body, bytes):
        return await status(server, token, route, body, names)
    method, path = route.replace("{file:path}", names["file:path"]).format(**names).split()
    headers = {"Authorization": f"Bearer {token}"} if token else {}
    return (await server.http.request(method, path, content=body, headers=headers)).status_code


@pytest.mark.parametrize("kind", [*ROLES, "agent", *STRANGERS])
async def test_a_spaces_routes(server, kind):
    space, names = await furnished_space(server)
    token = await token_for(kind, space, await space.at("a.md"))
    before = ok(await space.get("tree"))
    for least, route, body in OF_SPACES:
        found = await space_status(server, token, route, body, names)
        assert found == expected(kind, least, route), route
    if kind not in ("editor", "agent", "owner"):
        assert ok(await space.get("tree")) == before


async def furnished_document(space, path):
    doc = await space.add(path, TEXT)
    marks = [{"type": "comment.add", "text": "?"}, {"type": "suggestion.add", **CHANGE}]
    made = ok(await doc.post("ops", {"operations": marks}))
    comment, suggestion = (result["markId"] for result in made["results"])
    return doc, {
        "slug": doc.slug,
        "comment": comment,
        "webhookId": ok(await doc.post("webhooks", HOOK))["id"],
        "user:path": PASS["user"],
        "suggestion": suggestion,
        "revision": made["revision"],
        "id": ok(await doc.post("versions", {"name": "First"}))["id"],
        "tokenId": (await doc.link("viewer")).link_id,
        "file:path": ok(await doc.upload("a.png", b"image"))["path"],
    }


@pytest.mark.parametrize("kind", [*ROLES, "agent", *STRANGERS])
async def test_the_routes_and_sockets_of_a_document_in_a_space(server, kind):
    space = await create_space(server)
    doc, names = await furnished_document(space, "a.md")
    token = await token_for(kind, space, doc)
    acts_as, before = "owner" if kind == "of one document" else kind, await doc.state()
    for number, (least, route, body) in enumerate(OF_DOCUMENTS):
        wanted, actor, own = expected(acts_as, least, route), token, names
        if wanted == 200 and not route.startswith("GET"):
            if least != kind and kind != "agent" and number % 4:
                continue  # the least role has been seen to do it
            fresh, own = await furnished_document(space, f"{number}.md")
            actor = await token_for(kind, space, fresh) if kind == "of one document" else token
        found = await status(server, actor, route, filled(body, own), own, "/documents/{slug}")
        assert found == wanted, (route, body)
    assert await doc.state() == before

    async with Client(doc.with_token(token or "none")) as client:
        scope = "read-write" if acts_as in ("editor", "owner") else "readonly"
        assert (client.scope, client.text) == (
            (None, "") if acts_as in STRANGERS else (scope, TEXT)
        )


async def test_creating_and_the_operators_routes_take_only_their_own_secret(start_server):
    server = await start_server(api_key="key", operator_token="operator")
    server.http.headers["X-Api-Key"] = "key"
    space = await create_space(server)
    del server.http.headers["X-Api-Key"]
    names = {"spaceId": space.id, "tokenId": (await space.link()).link_id}
    for route in ("POST /spaces", *FOR_THE_OPERATOR):
        secret = "key" if route == "POST /spaces" else "operator"
        for token in (None, space.token, "key", "operator"):
            found = await status(server, token, route, {}, names)
            assert found == (200 if token == secret else 401), (route, token)
