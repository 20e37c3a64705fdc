"""Accounts as a test drives them. Start the server with `**WITH_ACCOUNTS`.

ada = await add_account(server, "ada")      # a person who has joined, with a cookie and a token
bot = await add_account(server, "bot", kind="agent")
doc.with_token(ada.token)                   # acts as her on a document or a space
await ada.get("/me")                        # by her token
await ada.in_browser.post("/auth/sign-out") # by her cookie, as our own page would
"""

from dataclasses import dataclass, replace
from http.cookies import SimpleCookie

from tests.support.documents import Holder, ok

OPERATOR = "operator-secret"
PASSWORD = "correct horse battery"
WITH_ACCOUNTS = {"accounts": True, "operator_token": OPERATOR}


@dataclass(frozen=True)
class Account(Holder):
    """It acts with `token`, or with `cookie` if it has no token."""

    server: object
    id: str | None = None
    handle: str | None = None
    token: str | None = None
    cookie: str | None = None

    @property
    def in_browser(self):
        return replace(self, token=None)

    @property
    def headers(self):
        if self.token:
            return {"Authorization": f"Bearer {self.token}"}
        return {"Cookie": f"coedit={self.cookie}", "Origin": self.server.url} if self.cookie else {}

    async def request(self, method, path, /, body=None, headers=None, **params):
        """A header given as None is left out. No cookie is kept for later requests."""
        sent = {name: value for name, value in (self.headers | (headers or {})).items() if value}
        http = self.server.http
        reply = await http.request(method, path, json=body, params=params or None, headers=sent)
        http.cookies.clear()
        return reply

    async def sign_in(self, password=PASSWORD):
        """The same account in another browser."""
        body = {"handle": self.handle, "password": password}
        reply = await nobody(self.server).post("/auth/sign-in", body)
        return replace(self, token=None, cookie=cookie_of(reply))

    async def enter(self, context):
        """Signs a Playwright context in, with this cookie."""
        await context.add_cookies(
            [{"name": "coedit", "value": self.cookie, "url": self.server.url}]
        )


def nobody(server):
    return Account(server)


def operator(server):
    return Account(server, token=OPERATOR)


def cookie_of(reply):
    assert reply.status_code in (200, 302), reply.text
    return SimpleCookie("\n".join(reply.headers.get_list("set-cookie")))["coedit"].value


async def invite(server, handle, **fields):
    """The reply, with `code` and `inviteUrl`, or an agent's `token`."""
    body = {"handle": handle, "name": handle.title(), **fields}
    return ok(await operator(server).post("/accounts", body))


async def add_account(server, handle, **fields):
    made = await invite(server, handle, **fields)
    account = Account(server, made["accountId"], made["handle"], made.get("token"))
    if account.token:
        return account
    joined = await nobody(server).post("/auth/join", {"code": made["code"], "password": PASSWORD})
    account = replace(account, cookie=cookie_of(joined))
    return replace(account, token=ok(await account.post("/me/tokens", {"name": "Tests"}))["token"])
