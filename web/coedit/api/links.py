"""The addresses that replies give, so that a client can find its next call."""

from coedit_collab.auth.rights import reaches
from coedit_collab.records import Json, Role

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


def next_calls(base: str, slug: str, role: Role = "owner") -> Json:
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
