"""Passes: short-lived tokens by which a host product lets its own users in."""

import re
from functools import partial
from typing import Annotated

from pydantic import Field, StringConstraints

from coedit.api.access import NewRole, link_secret
from coedit.http.bodies import Body, Name
from coedit.http.endpoint import Call, Routes
from coedit.replies.members import PassesEnded, PassMade
from coedit_collab.principals import passes
from coedit_collab.records import Json
from coedit_engine.errors import InvalidRequest

routes = Routes()
_ONE = "/passes/{user:path}"
_LONGEST_SECONDS = 24 * 3600
# A part of a path that HTTP clients take for `.` or `..`, and fold away before they send it
_DOTS = re.compile(r"(?:^|[/\\])(?:\.|%2e){1,2}(?:[/\\?#]| *$)", re.IGNORECASE)


_User = Annotated[
    str,
    StringConstraints(min_length=1, max_length=200, pattern=r"^[^\x00-\x1f]+$"),
    Field(description="The host's own id for the person. It is not stored."),
]


class Leaving(Body):
    user: _User


class NewPass(NewRole):
    user: _User
    name: Name = Field(description="All that the user does is shown under this name.")
    expires_in: float = Field(900, gt=0, le=_LONGEST_SECONDS, description="Seconds.")


@routes.add("POST", "/passes", "owner", "pass.create", NewPass, reply=PassMade)
@routes.add_to_space("POST", "/passes", "owner", "pass.create", NewPass, reply=PassMade)
async def add_pass(call: Call) -> Json:
    """Vouches for a user of the host. The operator token may do it too."""
    call.let_operator_in()
    body, secret = await call.body(NewPass), await link_secret(call)
    if not body.name:
        raise InvalidRequest("`name` is empty. Send the name that others are to see.", field="name")
    if _DOTS.search(body.user):
        raise InvalidRequest(
            "`user` cannot be `.` or `..`, or have one as a part of a path: an HTTP client would "
            "send `DELETE passes/..` to the document or the space itself. Use another id.",
            field="user",
        )
    user = passes.principal_for(call.hub.signing_key, body.user)
    new = passes.NewPass(user, body.name, body.role, body.expires_in, secret)
    if call.slug:
        made = await call.write(partial(passes.add_on_document, new=new))
    else:
        made = await call.write_space(partial(passes.add_in_space, new=new))
    token = passes.token_for(secret, made["passId"])
    page = f"d/{call.slug}" if call.slug else f"s/{call.space_id}"
    return made | {
        "user": body.user,
        "token": token,
        "embedUrl": f"{call.base_url}/embed/{page}#{token}",
    }


@routes.add("DELETE", "/passes", "owner", "pass.end", query=Leaving, reply=PassesEnded)
@routes.add_to_space("DELETE", "/passes", "owner", "pass.end", query=Leaving, reply=PassesEnded)
async def end_passes(call: Call) -> Json:
    """Ends a user's passes here and evicts that user. The operator token may do it too."""
    call.let_operator_in()
    return await _end(call, call.query(Leaving).user)


@routes.add("DELETE", _ONE, "owner", "pass.end", reply=PassesEnded)
@routes.add_to_space("DELETE", _ONE, "owner", "pass.end", reply=PassesEnded)
async def end_passes_by_path(call: Call) -> Json:
    """The same, for ids that no user chooses: a client takes `..` for the path above this one."""
    call.let_operator_in()
    if not (given := call.request.path_params["user"]):
        raise InvalidRequest("The address names no user. Use `passes?user=USER`.", field="user")
    return await _end(call, given)


async def _end(call: Call, given: str) -> Json:
    user = passes.principal_for(call.hub.signing_key, given)
    if call.slug:
        return await call.write(partial(passes.end_on_document, user=user)) | {"user": given}
    return await call.write_space(partial(passes.end_in_space, user=user)) | {"user": given}
