"""The members of documents and spaces, and claiming either with an owner's link."""

from functools import partial

from pydantic import Field

from coedit.api.spaces.links import Keeping, NewSpaceRole
from coedit.http.bodies import Body, Name
from coedit.http.endpoint import Call, Routes, address_of
from coedit.replies.members import Claimed, DocumentMemberChanged, Members, SpaceMemberChanged
from coedit_collab.auth.credentials import is_credential
from coedit_collab.auth.rights import Caller
from coedit_collab.principals import members
from coedit_collab.principals.identity import account_of, require_accounts
from coedit_collab.records import Json, Role
from coedit_collab.rooms.mutation import Intent
from coedit_collab.spaces.writing import write_space
from coedit_engine.errors import Forbidden, InvalidRequest, Unauthorized

routes = Routes()
_ONE = "/members/{accountId}"


@routes.add("GET", "/members", "viewer", reply=Members)
async def list_of_document(call: Call) -> Json:
    """The accounts that have a role here or in the space. For an account, or an owner."""
    call.let_operator_in()
    async with call.reading() as (_, state, link):
        space = state.place.space.id if state.place else None
    return {"members": await members.list_members(call.hub.database, link, call.slug, space)}


@routes.add_to_space("GET", "/members", "viewer", reply=Members)
async def list_of_space(call: Call) -> Json:
    """The accounts that have a role in the space. For an account, or an owner."""
    call.let_operator_in()
    head, _, link = await call.space()
    return {"members": await members.list_members(call.hub.database, link, None, head.id)}


async def _change(call: Call, role: Role | None, keep: bool) -> Json:
    require_accounts(call.hub)
    given = {"account_id": call.request.path_params["accountId"], "role": role, "keep": keep}
    if call.slug:
        return await call.write(partial(members.set_on_document, **given))
    return await call.write_space(partial(members.set_in_space, **given))


@routes.add("PUT", _ONE, "owner", "member.set", NewSpaceRole, reply=DocumentMemberChanged)
@routes.add_to_space("PUT", _ONE, "owner", "member.set", NewSpaceRole, reply=SpaceMemberChanged)
async def set_member(call: Call) -> Json:
    """Gives an account a role. If that is lower, the links that it made sink to it."""
    call.let_operator_in()
    body = await call.body(NewSpaceRole)
    return await _change(call, body.role, body.keep_links)


@routes.add("DELETE", _ONE, "owner", "member.remove", query=Keeping, reply=DocumentMemberChanged)
@routes.add_to_space(
    "DELETE", _ONE, "owner", "member.remove", query=Keeping, reply=SpaceMemberChanged
)
async def remove_member(call: Call) -> Json:
    """Ends an account's role and evicts it. The links and passes that it made end with it."""
    call.let_operator_in()
    keep = call.query(Keeping).keep_links or (await call.body(Keeping)).keep_links
    return await _change(call, None, keep)


class Claim(Body):
    token: Name = Field(description="Of an owner's link. It goes on working.")
    slug: Name | None = None
    space_id: Name | None = None


@routes.add("POST", "/me/claim", body=Claim, reply=Claimed)
async def claim(call: Call) -> Json:
    """Makes the account an owner of a document or a space, given an owner's link."""
    account, body = await account_of(call.hub, call.token), await call.body(Claim)
    if bool(body.slug) == bool(body.space_id):
        raise InvalidRequest("Send either `slug` or `spaceId`.", field="slug")
    if is_credential(body.token):
        raise InvalidRequest(
            "`token` must be a link's, and not an account's or a pass.", field="token"
        )
    scope = body.slug or body.space_id or ""
    call.runtime.pace(address_of(call.request), scope, body.token)
    intent = Intent(scope, Caller(body.token, account.name), "member.claim", "owner")
    try:
        if body.slug:
            step = partial(members.set_on_document, account_id=account.id, role="owner")
            await call.hub.write(intent, step)
        else:
            in_space = partial(members.set_in_space, account_id=account.id, role="owner")
            await write_space(call.hub, intent, in_space)
    except Unauthorized:  # which would be taken to be about the account's own token
        call.runtime.failure_rate.count(address_of(call.request))
        raise Forbidden("`token` is not a current owner link of it.", field="token") from None
    return {"slug" if body.slug else "spaceId": scope, "role": "owner"}
