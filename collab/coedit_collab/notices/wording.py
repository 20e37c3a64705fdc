"""An event in a line of words, for Slack."""

from coedit_collab.records import Json
from coedit_engine.marks import shown_name
from coedit_engine.text.lines import shortened

_MOST_CHARACTERS = 1500
_DEEDS = {
    "comment.added": "commented on",
    "comment.replied": "replied in",
    "comment.edited": "edited a comment in",
    "comment.deleted": "deleted a comment in",
    "comment.resolved": "resolved a comment in",
    "comment.unresolved": "reopened a comment in",
    "suggestion.insert.added": "suggested an addition to",
    "suggestion.delete.added": "suggested a deletion in",
    "suggestion.replace.added": "suggested a change to",
    "suggestion.modified": "changed a suggestion in",
    "suggestion.accepted": "accepted a suggestion in",
    "suggestion.rejected": "rejected a suggestion in",
    "suggestion.reopened": "reopened a suggestion in",
    "change.kept": "kept a change in",
    "change.reverted": "reverted a change in",
    "review.requested": "asked for a review of",
    "review.finished": "reviewed",
    "document.title.updated": "gave a new title to",
    "attachment.added": "attached a file to",
    "attachment.removed": "removed a file from",
    "agent.edit": "edited",
    "agent.edit.v2": "edited",
    "agent.presence": "is at work in",
    "agent.disconnected": "left",
    "document.rewritten": "rewrote",
}
_STATES = {"working": "is working on a request in", "failed": "failed at a request in"}
_VERDICTS = {"approve": "approved", "changes": "asked for changes to"}


def slack_text(event: Json) -> str:
    data, kind = event["data"], event["type"]
    place = _escaped(event["title"] or event.get("path") or "Untitled")
    place = f"<{event['url']}|{place}>" if event["url"] else place
    subject, _, happening = kind.partition(".")
    deed = _DEEDS.get(kind, f"made the event `{kind}` in")
    if subject in ("document", "entry", "space") and kind not in _DEEDS and "." not in happening:
        deed = happening
    if subject == "comment" and data.get("status") in _STATES:
        deed = _STATES[data["status"]]
    elif data.get("was") == "working":
        deed = "answered in"
    deed = _VERDICTS.get(data.get("verdict"), deed)
    actor = _escaped(shown_name(event["actor"])) + " (agent)" * event["actor"].startswith("ai:")
    lines = [f"{actor} {deed} {place}"]
    if quote := data.get("quote"):
        lines.append(f"> {_escaped(' '.join(quote.split()))}")
    if said := data.get("text") or data.get("content"):
        lines.append(_escaped(said))
    return "\n".join(lines)


def _escaped(text: str) -> str:
    """Or else a comment could call `<!channel>`, or hide where a link leads."""
    text = shortened(text, _MOST_CHARACTERS)
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
