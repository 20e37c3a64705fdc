"""Every route against every kind of principal.

The routes come from the tables in `test_roles.py`, `spaces/test_tokens.py` and
`accounts/test_routes.py`. Those fail when a route is missing, and try each kind of link.
"""

import re
from dataclasses import dataclass

import pytest

from coedit.routes import ENDPOINTS
from tests.support.accounts import OPERATOR, WITH_ACCOUNTS, operator
from tests.support.clients import Client
from tests.support.documents import ok
from tests.support.principals import someone, vouch
from tests.support.spaces import create_space
from tests.web.api.accounts.test_routes import ROUTES as OF_ACCOUNTS
from tests.web.api.spaces.test_tokens import (
    FOR_THE_OPERATOR,
    OF_ITS_MEMBERS,
    OF_SPACES,
    furnished_document,
    furnished_space,
    space_status,
)
from tests.web.api.test_roles import (
    OF_DOCUMENTS,
    OF_MEMBERS,
    OF_ONES_OWN,
    OTHERS,
    ROLES,
    TEXT,
    status,
)

D = "/documents/{slug}"


@dataclass(frozen=True)
class Kind:
    source: str  # "person", "agent", "pass", "link" or "operator"
    role: str = "owner"
    on: str = "space"  # or "document", or "elsewhere"
    ended: str = ""


KINDS = {
    "a viewer of the space": Kind("person", "viewer"),
    "a commenter of the document": Kind("person", "commenter", "document"),
    "an editor of the space": Kind("person", "editor"),
    "an owner of the space": Kind("person"),
    "an owner of the document": Kind("person", on="document"),
    "an agent": Kind("agent", "editor"),
    "an admin who is no member": Kind("person", on="elsewhere"),
    "a removed member": Kind("person", ended="removed"),
    "a disabled account": Kind("person", ended="disabled"),
    "an ended token": Kind("person", ended="signed out"),
    "a pass to view the document": Kind("pass", "viewer", "document"),
    "a pass to edit the space": Kind("pass", "editor"),
    "a pass to own the space": Kind("pass"),
    "a pass to another space": Kind("pass", on="elsewhere"),
    "an ended pass": Kind("pass", ended="ended"),
    "an expired pass": Kind("pass", ended="expired"),
    "an editor's link": Kind("link", "editor"),
    "an owner's link": Kind("link"),
    "the operator": Kind("operator"),
}
NOT_FOR = {
    "agent": re.compile(r"(POST|PUT) .*/(access-links|tracking|authors/rename)$"),
    "pass": re.compile(r"POST .*/(access-links|webhooks)$|.*/(passes|members)"),
}


def expected(kind, least, route, of_space):
    if kind.source == "operator":
        return 200 if re.search("/(members|passes)", route) else 401
    if kind.ended:
        return 403 if kind.ended == "removed" else 401
    if kind.on == "elsewhere" or (of_space and kind.on == "document"):
        return 401 if kind.source == "pass" else 403
    if kind.source in NOT_FOR and NOT_FOR[kind.source].match(route):
        return 403
    if route.endswith("/members") and kind.source in ("person", "agent"):
        least = "viewer"
    return 200 if ROLES.index(kind.role) >= ROLES.index(least) else 403


@pytest.fixture
async def server(start_server):
    server = await start_server(**WITH_ACCOUNTS)
    yield server
    assert not server.logs("internal error")


class Holder:
    """It gives a token of its kind for any document of the space."""

    def __init__(self, kind, space):
        self.kind, self.space, self.token, self.account = kind, space, None, None

    async def token_for(self, doc):
        if self.token is None or self.kind.on == "document":
            self.token = await self._made(doc)
        return self.token

    async def _made(self, doc):
        kind, server = self.kind, self.space.server
        place = {"space": self.space, "document": doc}.get(kind.on) or await create_space(server)
        if kind.source == "operator":
            return OPERATOR
        if kind.source == "link":
            return (await place.link(kind.role)).token
        if kind.source == "pass":
            given = await vouch(
                place, "own", kind.role, expiresIn=1e-6 if kind.ended == "expired" else 900
            )
            if kind.ended == "ended":
                ok(await place.request("DELETE", "passes/own"))
            return given.token
        fields = {"kind": "agent"} if kind.source == "agent" else {"admin": kind.on == "elsewhere"}
        who = self.account = self.account or await someone(server, **fields)
        await who.join(place, kind.role)
        if kind.ended == "removed":
            await who.leave(place)
        elif kind.ended == "disabled":
            ok(await operator(server).post(f"/accounts/{who.id}/disable"))
        elif kind.ended:
            [own] = ok(await who.get("/me/tokens"))["tokens"]
            ok(await who.request("DELETE", f"/me/tokens/{own['id']}"))
        return who.token


def test_these_tables_have_every_route():
    tables = OF_SPACES + OF_ITS_MEMBERS + OTHERS + OF_ONES_OWN + OF_ACCOUNTS
    listed = {row[1].partition("?")[0] for row in tables} | {*FOR_THE_OPERATOR, "POST /spaces"}
    listed |= {
        route.replace(" ", f" {D}").partition("?")[0] for _, route, _ in OF_DOCUMENTS + OF_MEMBERS
    }
    assert listed == {f"{e.method} {D if e.role else ''}{e.path}" for e in ENDPOINTS}


@pytest.mark.parametrize("kind", KINDS.values(), ids=KINDS)
async def test_every_route(server, kind):
    space, of_space = await furnished_space(server)
    other, holder = await someone(server, "Other", kind="agent"), Holder(kind, space)
    doc, names = await furnished_document(space, "first.md")
    token = await holder.token_for(doc)
    await other.join(doc)
    names["accountId"] = of_space["accountId"] = other.id

    async def try_on_the_space(table):
        for least, route, body in table:
            found = await space_status(server, token, route, body, of_space)
            assert found == expected(kind, least, route, of_space=True), route

    await try_on_the_space(OF_ITS_MEMBERS + OF_SPACES[:-1])
    before, spare = await doc.state(), None
    for number, (least, route, body) in enumerate(OF_MEMBERS + OF_DOCUMENTS):
        wanted = expected(kind, least, route, of_space=False)
        if wanted != 200 or route.startswith("GET"):
            assert await status(server, token, route, body, names, D) == wanted, (route, body)
            continue
        if spare is None:
            fresh, own = await furnished_document(space, f"{number}.md")
            spare, own["accountId"] = await holder.token_for(fresh), other.id
        # An earlier write may have used up the words or the mark that this one names.
        found = await status(server, spare, route, body, own, D)
        assert found in ((200,) if least == "owner" else (200, 404, 409)), (route, body)
        spare = None if route in ("DELETE ", "POST /revoke", "POST /delete") else spare
    assert await doc.state() == before

    async with Client(doc.with_token(token)) as client:
        reads, writes = (expected(kind, r, "GET ", False) == 200 for r in ("viewer", "editor"))
        scope = "read-write" if writes and kind.source != "agent" else "readonly"
        assert (client.scope, client.text) == ((scope, TEXT) if reads else (None, ""))

    await _try_the_others(server, kind, token, names | of_space | {"name:path": "icon.svg"})
    await try_on_the_space(OF_SPACES[-1:])  # which deletes it


async def _try_the_others(server, kind, token, names):
    """Those that belong to no document or space. The operator's own have been seen to work."""
    is_account = kind.source in ("person", "agent")
    works = is_account and kind.ended in ("", "removed")
    answers = {
        "anyone": 200,
        "any link": expected(kind, "viewer", "GET ", of_space=False),
        "api key": 401 if is_account and not works else 200,  # this server has none
        "operator": None if kind.source == "operator" else 401,
        "account": 200 if works else 401,
    }
    more = [("api key", "POST /spaces", {}), *(("operator", each, {}) for each in FOR_THE_OPERATOR)]
    for who, route, body in OTHERS + OF_ONES_OWN + more:
        wanted = 400 if (kind.source, route) == ("agent", "POST /me/claim") else answers[who]
        if wanted:
            assert await status(server, token, route, body, names) == wanted, route
