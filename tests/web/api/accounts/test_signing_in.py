import asyncio
from dataclasses import replace

from coedit_collab.accounts import access, sessions
from coedit_collab.records import now_ms
from tests.support.accounts import (
    PASSWORD,
    WITH_ACCOUNTS,
    add_account,
    cookie_of,
    invite,
    nobody,
    operator,
)
from tests.support.documents import ok, refused

DAY = 24 * 3600 * 1000


def cause(reply, status=401):
    assert reply.status_code == status, reply.text
    return reply.json()["cause"]


async def sign_in(server, handle, password, **headers):
    body = {"handle": handle, "password": password}
    return await nobody(server).post("/auth/sign-in", body, headers)


async def join(server, code, password=PASSWORD):
    return await nobody(server).post("/auth/join", {"code": code, "password": password})


async def test_an_invitation_opens_its_account_once_and_no_secret_is_logged(on_either):
    server = on_either
    made = await invite(server, "Ada", email="Ada@Example.org")
    assert made["inviteUrl"] == f"{server.url}/join#{made['code']}" and not made["joined"]
    assert cause(await sign_in(server, "ada", "")) == "wrong-password"
    assert refused(await join(server, made["code"], "short"), 400, "INVALID_REQUEST")["field"]
    invited = ok(await nobody(server).post("/auth/invitation", {"code": made["code"]}))
    assert invited["handle"] == "ada"

    replies = await asyncio.gather(*(join(server, made["code"]) for _ in range(3)))
    first, *late = sorted(replies, key=lambda reply: reply.status_code)
    assert [cause(reply) for reply in late] == ["bad-invitation"] * 2
    ada = replace(nobody(server), cookie=cookie_of(first))
    me = ok(await ada.get("/me"))
    assert (me["accountId"], me["email"], me["admin"]) == (made["accountId"], "ada@example.org", 0)
    for name in ("@ADA", "ada@example.org"):
        ok(await sign_in(server, name, PASSWORD))
    known, unknown = [await sign_in(server, name, "a wrong one") for name in ("ada", PASSWORD)]
    assert known.json() == unknown.json() and "set-cookie" not in known.headers

    token = ok(await ada.post("/me/tokens", {"name": "Laptop"}))["token"]
    for secret in (made["code"], PASSWORD, "a wrong one", ada.cookie, token):
        assert secret not in server.log_text()
    assert [line.get("handle") for line in server.logs("sign-in refused")[-2:]] == ["ada", None]


async def test_invitations_and_sessions_expire(server, monkeypatch):
    code, ada = (await invite(server, "bo"))["code"], await add_account(server, "ada")
    monkeypatch.setattr(sessions, "now_ms", lambda: now_ms() + 8 * DAY)
    assert cause(await join(server, code)) == "invitation-expired"
    monkeypatch.setattr(sessions, "now_ms", lambda: now_ms() + 6 * DAY)
    ok(await join(server, code))
    monkeypatch.setattr(access, "now_ms", lambda: now_ms() + 29 * DAY)
    ok(await ada.in_browser.get("/me"))
    monkeypatch.setattr(access, "now_ms", lambda: now_ms() + 31 * DAY)
    assert cause(await ada.in_browser.get("/me")) == "signed-out"
    ok(await ada.get("/me"))


async def test_each_session_and_token_ends_alone(on_either):
    ada, bo = [await add_account(on_either, handle) for handle in ("ada", "bo")]
    first, second, third = ada.in_browser, await ada.sign_in(), await ada.sign_in()
    listed = ok(await second.get("/me/sessions"))["sessions"]
    assert [each["current"] for each in listed] == [False, True, False]
    refused(await bo.request("DELETE", f"/me/sessions/{listed[0]['id']}"), 404, "NOT_FOUND")
    ok(await second.request("DELETE", f"/me/sessions/{listed[0]['id']}"))
    assert "Max-Age=0" in (await third.post("/auth/sign-out")).headers["set-cookie"]
    assert [cause(await each.get("/me")) for each in (first, third)] == ["signed-out"] * 2

    (token,) = ok(await ada.get("/me/tokens"))["tokens"]
    assert set(token) == {"id", "name", "createdAt"}
    ok(await second.request("DELETE", f"/me/tokens/{token['id']}"))
    assert cause(await ada.get("/me")) == "signed-out"
    assert ok(await second.get("/me/tokens"))["tokens"] == []


async def test_a_new_password_ends_the_old_one_and_the_other_sessions(server):
    ada = await add_account(server, "ada")
    here, change = await ada.sign_in(), {"current": "a wrong one", "password": "caf\u00e9 au lait"}
    assert cause(await here.post("/me/password", change), 403) == "wrong-password"
    ok(await ada.in_browser.get("/me"))
    ok(await here.post("/me/password", change | {"current": PASSWORD}))
    assert cause(await ada.in_browser.get("/me")) == "signed-out"
    assert cause(await sign_in(server, "ada", PASSWORD)) == "wrong-password"
    ok(await sign_in(server, "ada", "cafe\u0301 au lait"))

    old, new = [ok(await operator(server).post(f"/accounts/{ada.id}/invite")) for _ in range(2)]
    ok(await here.get("/me"))
    assert cause(await join(server, old["code"])) == "bad-invitation"
    ok(await join(server, new["code"], "a third password"))
    assert cause(await here.get("/me")) == "signed-out"
    ok(await sign_in(server, "ada", "a third password"))
    ok(await ada.get("/me"))


async def test_guesses_are_limited_and_do_not_lock_the_owner_out(start_server):
    server = await start_server(**WITH_ACCOUNTS, failed_sign_ins_per_minute=3)
    for handle in ("ada", "bo"):
        await add_account(server, handle)
    for _ in range(4):  # the right password costs nothing
        ok(await sign_in(server, "ada", PASSWORD))

    def guess(handle, password, number):
        return sign_in(server, handle, password, **{"X-Forwarded-For": f"127.0.1.{number}"})

    for handle in ("ada", "nobody"):
        replies = await asyncio.gather(*(guess(handle, "a guess", n) for n in range(6)))
        assert sorted(reply.status_code for reply in replies) == [401] * 3 + [429] * 3
    late = await guess("ada", PASSWORD, 9)
    assert refused(late, 429, "RATE_LIMITED")["limit"] == "failed_sign_ins_per_minute"
    ok(await guess("bo", PASSWORD, 9))
    ok(await sign_in(server, "ada", PASSWORD))


async def test_one_address_cannot_try_many_handles(start_server):
    server = await start_server(**WITH_ACCOUNTS, failed_auths_per_minute=3)
    replies = await asyncio.gather(*(sign_in(server, f"h{n}", "a guess") for n in range(6)))
    assert sorted(reply.status_code for reply in replies) == [401] * 3 + [429] * 3
