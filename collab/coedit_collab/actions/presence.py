"""An agent says that it is at work in a document, or that it has left."""

from coedit_collab.actions.sharing import check_blanket_rules
from coedit_collab.document.views import iso_time
from coedit_collab.records import Json, signature
from coedit_collab.rooms.mutation import Turn
from coedit_engine.errors import InvalidRequest


class InvalidAgentIdentity(InvalidRequest):
    code = "INVALID_AGENT_IDENTITY"


async def announce(
    turn: Turn, identity: str | None, name: str | None, status: str, details: str
) -> Json:
    check_blanket_rules(turn)
    agent_id = _agent_id(turn, identity)
    presence = {
        "id": agent_id,
        "name": turn.link.name or name or agent_id.removeprefix("ai:"),
        "status": status,
        "details": details,
        "at": iso_time(turn.batch.now),
    }
    presence |= {"handle": turn.link.handle} if turn.link.handle else {}
    turn.audited = status != "reading"  # reads are not audited, so neither is word of one
    return {
        "eventId": turn.batch.emit(
            "agent.presence", presence | signature(turn.author), turn.author.by
        )
    }


async def end_presence(turn: Turn, identity: str | None, details: str) -> Json:
    check_blanket_rules(turn)
    agent_id = _agent_id(turn, identity)
    left = {
        "id": agent_id,
        "status": "disconnected",
        "details": details,
        "at": iso_time(turn.batch.now),
    }
    event_id = turn.batch.emit("agent.disconnected", left | signature(turn.author), turn.author.by)
    return {"eventId": event_id, "agentId": agent_id}


def _agent_id(turn: Turn, identity: str | None) -> str:
    """A link's own name outranks the one that is claimed, as it does for marks."""
    identity = turn.author.by if turn.link.name and turn.link.kind == "agent" else identity
    bare = (identity or "").removeprefix("agent:").removeprefix("ai:")
    if not bare or bare.casefold().startswith("human:"):
        raise InvalidAgentIdentity(
            "Say which agent this is, with `X-Agent-Id: NAME` or `agentId`.", field="agentId"
        )
    return f"ai:{bare}"
