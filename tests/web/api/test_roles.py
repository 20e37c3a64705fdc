"""Every route against every role, and against no token."""

import re

import pytest

from coedit.routes import DOCUMENT_PREFIXES, ENDPOINTS
from tests.support.documents import ok

ROLES = ("viewer", "commenter", "editor", "owner")
TEXT = "A cat.\n"
CHANGE = {"kind": "replace", "quote": "cat", "content": "dog"}
AGENT = {"agentId": "a"}
# `accounts/test_routes.py` has these.
OF_ACCOUNTS = re.compile(r"/auth/|/accounts|/me($|/password|/tokens|/sessions)")
NEW = {"markdown": ""}
HOOK = {"url": "http://127.0.0.1/", "types": ["mark.attached"]}  # nothing here makes that event
PASS = {"user": "7", "name": "Guest", "role": "viewer"}


def operation(**fields):
    return {"baseRevision": "{revision}", "operations": [fields]}


# The least role, written out apart from the routes' own, and a request that is otherwise good.
OF_DOCUMENTS = [
    *(
        ("viewer", f"GET {path}", None)
        for path in (
            *("", "/state", "/snapshot", "/v3/document", "/bridge/state", "/bridge/marks"),
            *("/events/pending", "/events/stream", "/collab-session", "/authors", "/export"),
            *("/versions", "/versions/{id}", "/diff?from={id}", "/info", "/open-context"),
            *("/attachments", "/attachments/{file:path}", "/changes", "/marks", "/reviews"),
        )
    ),
    ("viewer", "POST /collab-refresh", None),
    ("commenter", "POST /ops", {"type": "suggestion.add", **CHANGE}),
    ("commenter", "POST /v3/edit", operation(op="comment", body="?")),
    ("commenter", "POST /presence", AGENT),
    ("commenter", "POST /authors/rename", {"by": "New", "formerly": ["Old"]}),
    ("commenter", "POST /events/ack", {"upToId": 1}),
    ("commenter", "POST /bridge/presence", AGENT),
    ("commenter", "POST /bridge/comments", {"text": "?"}),
    ("commenter", "POST /bridge/comments/reply", {"markId": "{comment}", "text": "?"}),
    ("commenter", "POST /bridge/comments/resolve", {"markId": "{comment}"}),
    ("commenter", "POST /bridge/suggestions", CHANGE),
    ("commenter", "POST /presence/disconnect", AGENT),
    ("commenter", "POST /marks/unresolve", {"markId": "{comment}"}),
    *(
        (least, f"POST {prefix}{path}", body)
        for prefix in ("", "/bridge")
        for least, path, body in (
            ("commenter", "/marks/comment", {"text": "?"}),
            ("commenter", "/marks/reply", {"markId": "{comment}", "text": "?"}),
            ("commenter", "/marks/resolve", {"markId": "{comment}"}),
            ("commenter", "/marks/suggest-replace", {"quote": "cat", "content": "dog"}),
            ("commenter", "/marks/suggest-insert", {"quote": "cat", "content": "s"}),
            ("commenter", "/marks/suggest-delete", {"quote": "cat"}),
            ("editor", "/marks/suggest-delete", {"quote": "cat", "status": "accepted"}),
            ("editor", "/marks/accept", {"markId": "{suggestion}"}),
            ("editor", "/marks/reject", {"markId": "{suggestion}"}),
            ("editor", "/rewrite", {"content": "New", "force": True}),
        )
    ),
    ("editor", "PUT ", {"markdown": "New"}),
    ("editor", "POST /ops", {"type": "edit.apply", **CHANGE}),
    ("editor", "POST /ops", {"type": "suggestion.add", "status": "accepted", **CHANGE}),
    ("editor", "POST /ops", {"type": "suggestion.accept", "markId": "{suggestion}"}),
    ("editor", "POST /ops", {"type": "suggestion.reject", "markId": "{suggestion}"}),
    ("editor", "POST /ops", {"type": "rewrite.apply", "content": "New", "force": True}),
    ("editor", "POST /v3/edit", operation(op="set_document", markdown="New")),
    ("editor", "POST /edit", operation(op="replace", search="cat", content="dog")),
    ("editor", "POST /edit/v2", operation(op="delete_block", ref="b1")),
    ("editor", "POST /bridge/suggestions", {"status": "accepted", **CHANGE}),
    ("editor", "PUT /tracking", {"enabled": True}),
    ("editor", "PUT /title", {"title": "New"}),
    ("editor", "PUT /file-format", {"encoding": "utf-8", "bom": True, "eol": "\r\n"}),
    ("editor", "POST /versions", {"name": "New"}),
    ("editor", "POST /versions/{id}/restore", None),
    ("editor", "POST /attachments?name=new.json", NEW),
    ("editor", "DELETE /attachments/{file:path}", None),
    ("owner", "PUT /attachments/{file:path}", NEW),
    ("editor", "POST /access-links", {"role": "viewer"}),
    ("owner", "POST /access-links", {"role": "owner"}),
    ("owner", "PATCH /access-links/{tokenId}", {"role": "editor"}),
    ("owner", "PUT /policy", {"rules": []}),
    ("owner", "POST /replace", NEW),
    ("owner", "POST /webhooks", HOOK),
    ("owner", "GET /webhooks", None),
    ("owner", "DELETE /webhooks/{webhookId}", None),
    ("owner", "GET /members", None),
    ("owner", "POST /passes", PASS),
    ("owner", "DELETE /passes?user=7", None),
    ("owner", "DELETE /passes/{user:path}", None),
    *(("owner", f"GET {path}", None) for path in ("/access-links", "/policy", "/audit")),
    *(("owner", f"DELETE {path}", None) for path in ("", "/access-links/{tokenId}")),
    *(
        ("owner", f"POST {path}", None)
        for path in ("/pause", "/resume", "/revoke", "/delete", "/sessions/reset")
    ),
]
# These need accounts. `test_principals.py` tries them, and all the others, as every principal.
OF_MEMBERS = [
    ("owner", "PUT /members/{accountId}", {"role": "editor"}),
    ("owner", "DELETE /members/{accountId}", None),
]
OF_ONES_OWN = [
    ("account", "GET /me/inbox", None),
    ("account", "POST /me/inbox/read", {"upTo": 1}),
    ("account", "POST /me/inbox/take", {"id": 1, "runner": "a"}),
    ("account", "GET /me/documents", None),
    ("account", "GET /me/search?q=cat", None),
    ("account", "POST /me/claim", {"slug": "{alone}", "token": "{its_token}"}),
]
OTHERS = [
    *(
        ("anyone", f"GET {path}", None)
        for path in (
            *("/", "/static/{name:path}", "/health", "/healthz", "/readyz"),
            *("/sign-in", "/join", "/account"),
            *("/agent-docs", "/openapi.json", "/.well-known/agent.json"),
            *("/embed/d/{slug}", "/embed/s/{spaceId}", "/embed/pass"),
        )
    ),
    # Its tools ask for a token, as the routes that they call do.
    ("anyone", "POST /mcp", {"jsonrpc": "2.0", "id": 1, "method": "tools/list"}),
    ("any link", "GET /d/{slug}", None),
    *(
        ("api key", f"POST {path}", NEW)
        for path in ("/documents", "/api/documents", "/share/markdown", "/api/share/markdown")
    ),
    *(("operator", f"GET {path}", None) for path in ("/metrics", "/admin", "/admin/overview")),
    *(
        ("operator", f"POST /admin/documents/{{slug}}/{path}", None)
        for path in ("sessions/reset", "pause", "resume", "owner-link")
    ),
    # Last, since they end the document that the others need.
    ("operator", "POST /admin/documents/{slug}/links/{tokenId}/revoke", None),
    ("operator", "POST /admin/documents/{slug}/delete", None),
]


def test_the_tables_have_every_route():
    def routes(table):
        return {route.partition("?")[0] for _, route, _ in table}

    assert routes(OF_DOCUMENTS + OF_MEMBERS) == {
        f"{e.method} {e.path}" for e in ENDPOINTS if e.role
    }
    of_spaces = re.compile(r"/(spaces|s/|admin/spaces)")  # `spaces/test_tokens.py` has them
    others = [e for e in ENDPOINTS if not e.role and not of_spaces.match(e.path)]
    others = [e for e in others if not OF_ACCOUNTS.match(e.path)]
    assert routes(OTHERS + OF_ONES_OWN) == {f"{e.method} {e.path}" for e in others}


async def furnished(server, role):
    """A link to a document that has all that a request may name, and those names."""
    doc = await server.create(TEXT)
    link = await doc.link(role)
    marks = [{"type": "comment.add", "text": "?"}, {"type": "suggestion.add", **CHANGE}]
    made = ok(await doc.post("ops", {"operations": marks}))
    version = ok(await doc.post("versions", {"name": "First"}))
    comment, suggestion = (result["markId"] for result in made["results"])
    names = {"comment": comment, "suggestion": suggestion, "revision": made["revision"]}
    names["webhookId"] = ok(await doc.post("webhooks", HOOK))["id"]
    names["file:path"] = ok(await doc.upload("a.png", b"image"))["path"]
    names["user:path"] = PASS["user"]
    return link, names | {"slug": doc.slug, "id": version["id"], "tokenId": link.link_id}


def filled(value, names):
    if isinstance(value, dict):
        return {name: filled(part, names) for name, part in value.items()}
    return names[value[1:-1]] if isinstance(value, str) and value.startswith("{") else value


async def status(server, token, route, body, names, prefix=""):
    method, _, path = route.partition(" ")
    path = re.sub(r"{(.+?)}", lambda found: names[found[1]], prefix + path)
    headers = {"Authorization": f"Bearer {token}"} if token else {}
    request = server.http.stream(method, path, json=filled(body, names), headers=headers)
    async with request as reply:  # one of them never ends
        return reply.status_code


async def test_without_a_token_of_this_document_every_route_is_refused(server):
    doc, names = await furnished(server, "owner")
    stranger, before = await server.create(TEXT), await doc.state()
    for _, route, body in OF_DOCUMENTS:
        prefixes = [*DOCUMENT_PREFIXES, *["/d/{slug}"] * ("/bridge/" in route)]
        for token, prefix in [(stranger.token, prefixes[0]), *((None, p) for p in prefixes)]:
            assert await status(server, token, route, body, names, prefix) == 401, (route, prefix)
    assert await doc.state() == before


@pytest.mark.parametrize("role", ROLES)
async def test_a_role_may_do_what_is_its_own_and_no_more(server, role):
    link, names = await furnished(server, role)
    before = await link.state()
    for number, (least, route, body) in enumerate(OF_DOCUMENTS):
        prefix = DOCUMENT_PREFIXES[(number + ROLES.index(role)) % len(DOCUMENT_PREFIXES)]
        allowed = ROLES.index(role) >= ROLES.index(least)
        writes = allowed and not route.startswith("GET")
        actor, own = await furnished(server, role) if writes else (link, names)
        found = await status(server, actor.token, route, body, own, prefix)
        assert found == (200 if allowed else 403), (route, body)
    assert await link.state() == before


async def test_a_rule_with_no_parts_denies_every_write_of_its_link_and_no_read(server):
    doc, names = await furnished(server, "owner")
    held = await doc.link(kind="agent")
    ok(await doc.request("PUT", "policy", {"rules": [{"id": "all", "links": [held.link_id]}]}))
    names["revision"] = (before := await held.state())["revision"]
    assert before["capabilities"] == {"canRead": True, "canComment": False, "canEdit": False}
    writes = {f"{e.method} {e.path}" for e in ENDPOINTS if e.action}
    # No agent link may make links, turn tracking on or off, rename its work, or be an owner.
    for_people = ("POST /access-links", "PUT /tracking", "POST /authors/rename")
    table = [row for row in OF_DOCUMENTS if row[0] != "owner" and row[1] not in for_people]
    for _, route, body in table:
        cursor = ok(await doc.get("audit"))["cursor"]
        found = await status(server, held.token, route, body, names, DOCUMENT_PREFIXES[0])
        codes = [row["code"] for row in ok(await doc.get("audit", after=cursor))["entries"]]
        denied = route.partition("?")[0] in writes
        assert (found, codes) == ((403, ["POLICY_DENIED"]) if denied else (200, [])), route
    assert await held.state() == before

    # A rule with a part leaves alone whatever is not in that part.
    for _, route, body in [row for row in table if row[1].partition("?")[0] in writes]:
        doc, names = await furnished(server, "owner")
        free = await doc.link(kind="agent")
        ok(await doc.request("PUT", "policy", {"rules": [{"id": "some", "contains": "bird"}]}))
        assert await status(server, free.token, route, body, names, DOCUMENT_PREFIXES[0]) == 200


async def test_the_other_routes_take_only_their_own_secret(start_server):
    server = await start_server(api_key="key", operator_token="operator")
    server.http.headers["X-Api-Key"] = "key"
    doc = await server.create(TEXT)
    del server.http.headers["X-Api-Key"]
    tokens = {role: (await doc.link(role)).token for role in ROLES}
    tokens |= {"nobody": None, "api key": "key", "operator": "operator"}
    names = {"slug": doc.slug, "name:path": "icon.svg", "tokenId": (await doc.link()).link_id}
    names["spaceId"] = "any"
    for who, route, body in OTHERS:
        allowed = {"anyone": tokens, "any link": ROLES}.get(who, [who])
        for holder, token in tokens.items():
            found = await status(server, token, route, body, names)
            assert found == (200 if holder in allowed else 401), (route, holder)
