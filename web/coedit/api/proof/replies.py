"""The fields that Proof's clients expect in our own replies. Each function adds them to one."""

from coedit.http.endpoint import Call
from coedit_collab.auth.rights import reaches
from coedit_collab.records import Json, Role

_CONTRACT = {
    "mutationStage": "A",
    "idempotencyRequired": False,
    "preconditionMode": "optional",
    "supportedPreconditions": ("baseToken", "baseRevision", "baseUpdatedAt"),
}
_BRIDGE = {
    "comment": "comments",
    "suggestion": "suggestions",
    "rewrite": "rewrite",
    "presence": "presence",
}
_LEAST_ROLES: dict[str, Role] = {
    **dict.fromkeys(("ops", "presence", "editV3", "comment", "comments"), "commenter"),
    **dict.fromkeys(("suggestion", "suggestions"), "commenter"),
    **dict.fromkeys(("edit", "editV2", "title", "rewrite"), "editor"),
    "delete": "owner",
}


def created(call: Call, reply: Json) -> Json:
    path, url = f"{call.prefix}/d/{reply['slug']}", reply["shareUrl"]
    calls = _next_calls(call.prefix, reply["slug"])
    calls["_links"] |= {"web": url, "tokenUrl": reply["tokenUrl"]}
    paths = {"url": path, "viewPath": path, "tokenPath": f"{path}?token={reply['accessToken']}"}
    return reply | paths | {"viewUrl": url, "active": True, "snapshotUrl": None} | calls


def state(call: Call, reply: Json) -> Json:
    return reply | {
        "active": reply["shareState"] == "ACTIVE",
        "viewers": reply["peoplePresent"],
        "content": reply["markdown"],
        "mutationBase": {"token": f"r{reply['revision']}"},
        "contract": _CONTRACT,
        **_next_calls(call.prefix, call.slug, reply["role"]),
    }


def snapshot(call: Call, reply: Json) -> Json:
    links = {"editV2": _all_calls(call.prefix, call.slug)["_links"]["editV2"]}
    return reply | {"mutationBase": {"token": f"r{reply['revision']}"}, "_links": links}


def presence(call: Call, reply: Json) -> Json:
    return reply | {"collabApplied": True}


def share_link(call: Call, reply: Json) -> Json:
    calls = _next_calls(call.base_url, call.slug, reply["role"])
    calls["agent"]["auth"] = {
        "tokenSource": "the `token` in this link's query",
        "headerFormat": "Authorization: Bearer <TOKEN>",
        "altHeader": "x-share-token: <TOKEN>",
    }
    return reply | calls


def agent_card(call: Call, reply: Json) -> Json:
    base, keyed = call.base_url, call.runtime.settings.api_key is not None
    docs = reply["docs_url"]
    return reply | {
        "api_base": f"{base}/api",
        "skill_url": docs,
        "setup_url": docs,
        "capabilities": ["create", "read", "comment", "suggest", "edit", "presence", "events"],
        "auth": {
            "methods": ["api_key" if keyed else "none"],
            "api_key_header": "Authorization: Bearer <KEY>",
            "no_auth_allowed": not keyed,
            "shared_link": {
                "token_from_url": "?token=<TOKEN>",
                "preferred_header": "Authorization: Bearer <TOKEN>",
                "alt_header": "x-share-token: <TOKEN>",
            },
        },
        "quickstart": {
            "received_link": f"GET the link with `Accept: application/json`, then read {docs}",
            "create_and_share": f'POST {base}/documents with {{"markdown": "# Title"}}, '
            "and share the `tokenUrl` of the reply.",
        },
    }


def _next_calls(base: str, slug: str, role: Role = "owner") -> Json:
    """`_links` and `agent`, as far as the role can use them. The base is a path prefix or a URL."""
    return _open_to(role, _all_calls(base, slug))


def _open_to(role: Role, calls: Json) -> Json:
    return {
        name: _open_to(role, value) if isinstance(value, dict) else value
        for name, value in calls.items()
        if reaches(role, _LEAST_ROLES.get(name.removesuffix("Api"), "viewer"))
    }


def _all_calls(base: str, slug: str) -> Json:
    document, agent = f"{base}/documents/{slug}", f"{base}/api/agent/{slug}"
    reads = {name: f"{document}/bridge/{name}" for name in ("state", "marks")}
    writes = {name: f"{document}/bridge/{path}" for name, path in _BRIDGE.items()}
    return {
        "_links": {
            "view": f"{base}/d/{slug}",
            "docs": f"{base}/agent-docs",
            "state": f"{document}/state",
            "snapshot": f"{document}/snapshot",
            "events": f"{document}/events/pending?after=0",
            "read": f"{agent}/v3/document",
            "create": {"method": "POST", "href": f"{base}/documents"},
            "presence": {"method": "POST", "href": f"{document}/presence"},
            "ops": {"method": "POST", "href": f"{document}/ops"},
            "edit": {"method": "POST", "href": f"{document}/edit"},
            "editV2": {"method": "POST", "href": f"{document}/edit/v2"},
            "editV3": {"method": "POST", "href": f"{agent}/v3/edit"},
            "title": {"method": "PUT", "href": f"{document}/title"},
            "delete": {"method": "DELETE", "href": f"{base}/api/documents/{slug}"},
            "bridge": reads | {name: {"method": "POST", "href": to} for name, to in writes.items()},
        },
        "agent": {
            "docs": f"{base}/agent-docs",
            "createApi": f"{base}/documents",
            "stateApi": f"{document}/state",
            "presenceApi": f"{document}/presence",
            "eventsApi": f"{document}/events/pending",
            "opsApi": f"{document}/ops",
            "editApi": f"{document}/edit",
            "titleApi": f"{document}/title",
            "mcp": f"{base}/mcp",
            "bridgeApi": reads | {path: writes[name] for name, path in _BRIDGE.items()},
        },
    }
