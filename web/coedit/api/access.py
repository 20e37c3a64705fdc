"""Links, sessions, deny rules, and the owner's other controls."""

import asyncio
import secrets
from contextlib import AsyncExitStack, suppress
from functools import partial
from typing import Annotated

from pydantic import ConfigDict, Field

from coedit.api.ops import Based
from coedit.api.state import capabilities, space_of, who_is
from coedit.http.bodies import Body, Name
from coedit.http.endpoint import Call, Routes
from coedit.replies.access import (
    AccessChanged,
    HistoryReplaced,
    LinkChanged,
    LinkMade,
    Links,
    Rules,
    RulesSet,
    SessionGranted,
    ShareStateSet,
)
from coedit_collab.actions import sharing
from coedit_collab.actions.replacement import replace_history
from coedit_collab.auth.credentials import Session, derive_token, sign_session
from coedit_collab.auth.rights import Caller
from coedit_collab.document.views import iso_time
from coedit_collab.records import Json, Role, now_ms
from coedit_collab.rooms.mutation import Landed, Turn
from coedit_collab.rooms.retention import erasing, freeing
from coedit_collab.sync.shut_out import record_if_shut_out
from coedit_engine.errors import Forbidden, Gone, InvalidRequest, Unauthorized
from coedit_engine.markdown.blocks import split_blocks
from coedit_engine.marks import AuthorKind
from coedit_engine.planning.policy import Rule, titles_for_rules, unmatched
from coedit_engine.text.files import adopt_text

routes = Routes()


class NewRole(Body):
    # A misspelt field here could give away more than was meant.
    model_config = ConfigDict(extra="forbid")

    role: Role
    by: Name | None = None
    agent_id: Name | None = None
    owner_secret: str | None = Field(None, description="An owner's token, in place of the header.")


class NewLink(NewRole):
    name: Name | None = Field(None, description="All that the link does is shown under this name.")
    kind: AuthorKind = "human"


async def link_secret(call: Call) -> str:
    """The maker's token alone would let anyone who shares it work out the new one from its id."""
    key = await call.idempotency()
    return f"{call.hub.signing_key}\n{call.token}\n{key.key if key else secrets.token_hex(32)}"


@routes.add("POST", "/access-links", "editor", "link.create", NewLink, reply=LinkMade)
async def add_link(call: Call) -> Json:
    """Makes a link, up to the caller's own role. Its token is shown only here."""
    new = await call.body(NewLink)
    secret = await link_secret(call)
    link = await call.write(
        lambda turn: sharing.add_link(turn, secret, new.role, new.name or None, new.kind)
    )
    token = derive_token(secret, link["tokenId"])
    url = f"{call.base_url}/d/{call.slug}?token={token}"
    return link | {"slug": call.slug, "accessToken": token, "token": token, "webShareUrl": url}


@routes.add("GET", "/access-links", "owner", reply=Links)
async def list_links(call: Call) -> Json:
    """The links that work, without their tokens."""
    async with call.reading() as reading:
        links, created = reading.state.working_links(), reading.state.head.created_at
        return {
            "links": [
                sharing.link_view(link) | {"madeWithDocument": link.created_at == created}
                for link in links
            ]
        }


@routes.add("PATCH", "/access-links/{tokenId}", "owner", "link.change", NewRole, reply=LinkChanged)
async def change_link(call: Call) -> Json:
    """Changes a link's role, and ends every session."""
    role, link_id = (await call.body(NewRole)).role, call.request.path_params["tokenId"]
    return await call.write(partial(sharing.change_link, link_id=link_id, role=role))


@routes.add("DELETE", "/access-links/{tokenId}", "owner", "link.revoke", reply=LinkChanged)
async def revoke_link(call: Call) -> Json:
    """Revokes a link, and ends every session."""
    link_id = call.request.path_params["tokenId"]
    return await call.write(partial(sharing.change_link, link_id=link_id, role=None))


@routes.add("POST", "/pause", "owner", "document.pause", reply=ShareStateSet)
async def pause(call: Call) -> Json:
    """Shuts everyone out until it is resumed. The owner can still read."""
    return await call.write(partial(sharing.set_share_state, share_state="PAUSED"))


@routes.add("POST", "/resume", "owner", "document.resume", reply=ShareStateSet)
async def resume(call: Call) -> Json:
    """Opens a paused or revoked document again."""
    return await call.write(partial(sharing.set_share_state, share_state="ACTIVE"))


@routes.add("POST", "/revoke", "owner", "document.revoke", reply=ShareStateSet)
async def revoke(call: Call) -> Json:
    """Closes the document, and revokes for good every link but the owner's."""
    return await call.write(partial(sharing.set_share_state, share_state="REVOKED"))


@routes.add("DELETE", "", "owner", "document.delete", reply=ShareStateSet)
@routes.add("POST", "/delete", "owner", "document.delete", reply=ShareStateSet)
async def delete(call: Call) -> Json:
    """Erases the text, its marks, files and history. This cannot be undone."""
    async with AsyncExitStack() as exits:
        # Only an owner may touch the reserve. Anyone else gets their refusal from the write.
        with suppress(Unauthorized, Forbidden, Gone):
            await call.admit()
            await exits.enter_async_context(erasing(call.hub, call.slug))
        return await call.write(partial(sharing.set_share_state, share_state="DELETED"))


@routes.add("POST", "/sessions/reset", "owner", "sessions.reset", reply=AccessChanged)
async def reset_sessions(call: Call) -> Json:
    """Ends every session. Links stay good."""
    return await call.write(sharing.reset_sessions)


class NewHistory(Based):
    markdown: str


@routes.add("POST", "/replace", "owner", "document.replace", NewHistory, reply=HistoryReplaced)
async def replace(call: Call) -> Json:
    """Erases the history and starts a new run from this text. Links and open marks stay."""
    body = await call.body(NewHistory)
    (text, file_format), basis = adopt_text(body.markdown), body.basis()

    async def step(turn: Turn) -> Json:
        basis.require_current(turn.state.head)
        return await replace_history(turn, text, file_format)

    async with freeing(call.hub, call.slug):
        return await call.write(step)


class SessionFor(Body):
    name: Name | None = Field(None, description="Who is typing, if the link has no name.")
    unsent: bool = Field(
        False, description="The caller holds edits. If they may not be written, that is audited."
    )


@routes.add("POST", "/collab-refresh", "viewer", query=SessionFor, reply=SessionGranted)
@routes.add("GET", "/collab-session", "viewer", query=SessionFor, reply=SessionGranted)
async def collab_session(call: Call) -> Json:
    """A short-lived token for a socket, good for this run and this access epoch only."""
    asked = call.query(SessionFor)
    caller = Caller(call.token, asked.name or None)
    try:
        grant = await _grant(call, caller.claim)
    except (Unauthorized, Forbidden, Gone):
        await record_if_shut_out(call.hub, call.slug, caller, asked.unsent)
        raise
    if asked.unsent:
        await record_if_shut_out(call.hub, call.slug, caller, unsent=True)
    return grant


async def _grant(call: Call, name: str | None) -> Json:
    async with call.reading() as reading:
        _, state, link = reading
        head = state.head
        expires = now_ms() + round(call.hub.config.session_seconds * 1000)
        via = link.via
        session = Session(
            head.slug,
            link.id,
            head.run,
            head.epoch,
            expires,
            name,
            link.role,
            via.epoch,
            via.lies_in,
            via.credential,
        )
        return {
            "session": {
                "docId": head.doc_id,
                "slug": head.slug,
                "role": link.role,
                "shareState": head.share_state,
                "run": head.run,
                "accessEpoch": head.epoch,
                "syncProtocol": "yjs-markdown-v1",
                "collabWsUrl": f"ws{call.base_url.removeprefix('http')}/sync",
                "token": sign_session(call.hub.signing_key, session),
                "snapshotVersion": head.revision,
                "expiresAt": iso_time(expires),
            },
            "capabilities": capabilities(head, link),
            "link": who_is(link),
            "fileFormat": state.file_format.to_json(),
            "tracking": state.tracking,
            "maxAttachmentBytes": call.hub.config.limits.max_attachment_bytes,
            **space_of(reading),
        }


class Policy(Body):
    rules: Annotated[list[Rule], Field(max_length=100)]


@routes.add("PUT", "/policy", "owner", "policy.set", Policy, reply=RulesSet)
async def set_policy(call: Call) -> Json:
    """Sets the deny rules that bind agent links."""
    rules = (await call.body(Policy)).rules
    if len({rule.id for rule in rules}) < len(rules):
        raise InvalidRequest("Two rules have the same `id`.", field="rules")

    async def present(landed: Landed) -> Json:
        blocks = await asyncio.to_thread(split_blocks, landed.view.text)
        return {"unmatched": await asyncio.to_thread(unmatched, rules, blocks)}

    return await call.write(partial(sharing.set_rules, rules=rules), present)


@routes.add("GET", "/policy", "owner", reply=Rules)
async def read_policy(call: Call) -> Json:
    """The deny rules, those whose `section` no heading has, and the headings to choose from."""
    async with call.reading() as reading:
        rules, text = reading.state.rules, reading.state.text
    blocks = await asyncio.to_thread(split_blocks, text)
    return {
        "rules": [rule.model_dump(exclude_none=True) for rule in rules],
        "unmatched": await asyncio.to_thread(unmatched, rules, blocks),
        "headings": await asyncio.to_thread(titles_for_rules, blocks),
    }
