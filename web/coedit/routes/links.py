"""The addresses that replies give, so that a client can find its next call."""

from coedit_collab.records import Json

_BRIDGE = {
    "comment": "comments",
    "suggestion": "suggestions",
    "rewrite": "rewrite",
    "presence": "presence",
}


def next_calls(base: str, slug: str) -> Json:
    """`_links` and `agent`. The base is our path prefix, or a whole URL."""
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
