"""A space's links. Each works on the space and on every document in it."""

from functools import partial

from pydantic import Field

from coedit.api.access import NewLink, NewRole, link_secret
from coedit.http.bodies import Body
from coedit.http.endpoint import Call, Routes
from coedit.replies.spaces import SpaceLinkChanged, SpaceLinkMade, SpaceLinks
from coedit_collab.auth.credentials import derive_token
from coedit_collab.records import Json
from coedit_collab.spaces import members

routes = Routes()
_KEEP = "Lets the links that it made stand alone, as they are."


@routes.add_to_space("POST", "/access-links", "editor", "link.create", NewLink, reply=SpaceLinkMade)
async def add_link(call: Call) -> Json:
    """Makes a link, up to the caller's own role. Its token is shown only here."""
    new, secret = await call.body(NewLink), await link_secret(call)
    link = await call.write_space(
        lambda turn: members.add_link(turn, secret, new.role, new.name or None, new.kind)
    )
    token = derive_token(secret, link["tokenId"])
    url = f"{call.base_url}/s/{call.space_id}?token={token}"
    return link | {
        "spaceId": call.space_id,
        "accessToken": token,
        "token": token,
        "webShareUrl": url,
    }


@routes.add_to_space("GET", "/access-links", "owner", reply=SpaceLinks)
async def list_links(call: Call) -> Json:
    """The links that work, without their tokens."""
    head, roster, _ = await call.space()
    return {
        "links": [
            members.member_view(each)
            | {"madeWithSpace": each.principal.created_at == head.created_at}
            for each in roster.members.values()
            if not each.principal.revoked
        ]
    }


class Keeping(Body):
    keep_links: bool = Field(False, description=_KEEP)


class NewSpaceRole(NewRole):
    keep_links: bool = Field(False, description=_KEEP)


@routes.add_to_space(
    "PATCH", "/access-links/{tokenId}", "owner", "link.change", NewSpaceRole, reply=SpaceLinkChanged
)
async def change_link(call: Call) -> Json:
    """Changes a link's role and ends its sessions. Links that it made sink to that role."""
    body, link_id = await call.body(NewSpaceRole), call.request.path_params["tokenId"]
    step = partial(members.change_link, link_id=link_id, role=body.role, keep=body.keep_links)
    return await call.write_space(step)


@routes.add_to_space(
    "DELETE",
    "/access-links/{tokenId}",
    "owner",
    "link.revoke",
    query=Keeping,
    reply=SpaceLinkChanged,
)
async def revoke_link(call: Call) -> Json:
    """Revokes a link and ends its sessions. Links that it made end with it."""
    keep = call.query(Keeping).keep_links or (await call.body(Keeping)).keep_links
    link_id = call.request.path_params["tokenId"]
    return await call.write_space(
        partial(members.change_link, link_id=link_id, role=None, keep=keep)
    )
