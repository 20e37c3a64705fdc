"""Every route of accounts against everyone who might call it."""

import re

from coedit.routes import ENDPOINTS
from tests.support.accounts import (
    OPERATOR,
    PASSWORD,
    Account,
    add_account,
    invite,
    nobody,
    operator,
)
from tests.support.documents import ok, refused
from tests.support.principals import vouch
from tests.web.api.examples import Reader, blocks, read_page
from tests.web.api.test_roles import OF_ACCOUNTS

A = "/accounts/{accountId}"
# Who may, a request that is otherwise good, and what they get.
ROUTES = [
    ("anyone", "GET /auth/options", None, 200),
    ("anyone", "GET /auth/oidc/start", None, 404),
    ("anyone", "GET /auth/oidc/callback", None, 404),
    *(("anyone", f"POST /auth/{path}", {}, 400) for path in ("invitation", "join", "sign-in")),
    *(("account", f"GET /me{path}", None, 200) for path in ("", "/tokens", "/sessions")),
    ("account", "PATCH /me", {"mail": False}, 200),
    *(("account", f"DELETE /me/{path}/{{id}}", None, 404) for path in ("tokens", "sessions")),
    ("person", "POST /me/tokens", {"name": "New"}, 200),
    ("person", "POST /me/password", {"current": PASSWORD, "password": "short"}, 400),
    ("account or operator", "GET /accounts", None, 200),
    ("admin", "POST /accounts", {"handle": "other", "name": "Taken"}, 400),
    ("admin", f"PATCH {A}", {"name": "New"}, 200),
    *(("admin", f"POST {A}/{path}", None, 200) for path in ("invite", "disable", "enable")),
    ("admin", f"POST {A}/identities", None, 404),
    ("admin", f"DELETE {A}/identities/{{identityId}}", None, 404),
    ("anyone", "POST /auth/sign-out", None, 200),
]
PEOPLE = {"admin", "admin's cookie", "member", "member's cookie"}
ACCOUNTS = {*PEOPLE, "agent"}
MAY = {"account": ACCOUNTS, "person": PEOPLE, "account or operator": {*ACCOUNTS, "operator"}}
MAY["admin"] = {"admin", "admin's cookie", "operator"}


def test_the_table_has_every_route():
    ours = {f"{e.method} {e.path}" for e in ENDPOINTS if not e.role and OF_ACCOUNTS.match(e.path)}
    assert {route for _, route, _, _ in ROUTES} == ours


async def test_each_route_takes_only_those_whom_it_is_for(server):
    admin, member, gone = [await add_account(server, h, admin=h != "m") for h in ("a", "m", "g")]
    ok(await admin.post(f"/accounts/{gone.id}/disable"))
    callers = {
        "admin": admin,
        "admin's cookie": admin.in_browser,
        "member": member,
        "member's cookie": member.in_browser,
        "agent": await add_account(server, "bot", kind="agent"),
        "operator": operator(server),
        "disabled": gone,
        "disabled's cookie": gone.in_browser,
        "link": Account(server, token=(await server.create()).token),
        "pass": Account(server, token=(await vouch(await server.create(), role="owner")).token),
        "nobody": nobody(server),
    }
    other = (await invite(server, "other"))["accountId"]
    for who, route, body, status in ROUTES:
        method, path = route.format(accountId=other, id="none", identityId="none").split()
        for kind, caller in callers.items():
            expected = status if kind in MAY.get(who, callers) else 403 if kind in ACCOUNTS else 401
            assert (await caller.request(method, path, body)).status_code == expected, (route, kind)


async def test_none_takes_an_idempotency_key_or_is_said_to(server):
    ada, key = await add_account(server, "ada"), {"Idempotency-Key": "k"}
    tokens = {ok(await ada.post("/me/tokens", {"name": "New"}, key))["token"] for _ in "ab"}
    assert len(tokens) == 2
    paths = (await server.http.get("/openapi.json")).json()["paths"]
    keyed = {path for path in paths if "'Idempotency-Key'" in str(paths[path])}
    assert "/documents/{slug}/ops" in keyed
    assert not [path for path in keyed if re.match(r"/(me|accounts|auth)\b", path)]


async def test_with_accounts_off_each_route_says_so(start_server):
    server = await start_server(operator_token=OPERATOR)
    assert ok(await server.http.get("/auth/options"))["accounts"] is False
    for _, route, body, _ in ROUTES[1:]:
        reply = await operator(server).request(*route.split(), body)
        assert "COEDIT_ACCOUNTS" in refused(reply, 404, "NOT_FOUND")["error"]


async def test_the_reference_has_these_routes_and_its_examples_work(server, tmp_path):
    page = read_page("docs/api-accounts.md")
    routes = {re.sub(r"{(\w+)}", r":\1", route) for _, route, _, _ in ROUTES}
    assert set(re.findall(r"^\| `([A-Z]+ /[^`?]*)", page, re.MULTILINE)) == routes
    reader = Reader(server, ADMIN=OPERATOR, JAR=str(tmp_path / "jar"))
    for code, shown in blocks(page, "sh"):
        await reader.run(code, shown)
