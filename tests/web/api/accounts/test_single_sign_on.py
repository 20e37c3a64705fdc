"""Against the `oidc-provider` package."""

import socket

import pytest
from pydantic import ValidationError

from coedit.settings import Settings
from tests.support.accounts import WITH_ACCOUNTS, add_account, invite, operator
from tests.support.documents import ok, refused
from tests.web.api.accounts.openid import answer_for, new_browser, outcome, person, sign_on

PEOPLE = {
    "cy": person("Cy@example.org", name="Cy Zoë"),
    "other cy": person("cy@example.com", name="ai:helper"),
    "new ada": person("ADA@example.org"),
    "unverified": person("ada@example.org", email_verified=False),
    "unsaid": {"email": "ada@example.org"},
    "no address": {"email_verified": True},
}


@pytest.fixture
async def start(start_server, provider):
    async def start(**settings):
        server = await start_server(**WITH_ACCOUNTS | provider.settings | settings)
        provider.serve(server)
        provider.order(people=PEOPLE)
        return server

    return start


async def listed(server):
    return {
        each["handle"]: each for each in ok(await operator(server).get("/accounts"))["accounts"]
    }


async def me(account):
    return ok(await account.get("/me"))


async def test_a_subject_gets_one_account_and_a_known_address_waits_for_an_admin(
    start, provider, either_store
):
    server = await start(**either_store)
    ada, root = await add_account(server, "ada", email="ada@example.org"), operator(server)
    cy = await me(await sign_on(server, "cy"))
    assert (cy["handle"], cy["name"], cy["email"]) == ("cy", "Cy Zoë", "cy@example.org")
    assert not cy["admin"] and not cy["hasPassword"]
    other = await me(await sign_on(server, "other cy"))
    assert (other["handle"], other["name"]) == ("cy2", "cy2")
    # Whatever its address becomes, a subject stays who it was.
    provider.order(people=PEOPLE | {"cy": person("ada@example.org")})
    assert await me(await sign_on(server, "cy")) == cy

    assert [await sign_on(server, "new ada") for _ in range(2)] == ["sso-waiting"] * 2
    assert server.logs("account changed")[-1]["actor"] == "sign-on new ada"
    accounts = await listed(server)
    (waiting,) = accounts["ada"]["waiting"]
    assert list(accounts) == ["ada", "cy", "cy2"] and waiting["subject"] == "new ada"
    path, which = f"/accounts/{ada.id}/identities", {"identityId": waiting["identityId"]}
    refused(await ada.post(path, which), 403, "FORBIDDEN")
    refused(await root.post(f"/accounts/{cy['accountId']}/identities", which), 404, "NOT_FOUND")
    assert ok(await root.post(path))["waiting"] == []
    joined = await sign_on(server, "new ada")
    assert (await me(joined))["accountId"] == ada.id

    ok(await root.request("DELETE", f"{path}/{waiting['identityId']}"))
    refused(await joined.get("/me"), 401, "UNAUTHORIZED")
    assert await sign_on(server, "new ada") == "sso-waiting"
    ok(await root.post(f"/accounts/{cy['accountId']}/disable"))
    assert await sign_on(server, "cy") == "account-disabled"
    assert not server.logs("internal error")


async def test_an_answer_that_is_wrong_in_any_one_way_is_refused(start, provider):
    server = await start()

    def detail():
        return server.logs("sign-in refused")[-1]["detail"]

    assert await sign_on(server, "cy", asking={"state": "another"}) == "sso-state"
    assert await sign_on(server, "cy", asking={"nonce": "another"}) == "sso-token"
    assert "nonce" in detail()
    assert await sign_on(server, "cy", answering={"iss": server.url}) == "sso-token"
    assert await sign_on(server, "cy", answering={"code": "another"}) == "sso-token"
    assert await sign_on(server, "") == "sso-denied"
    for subject in ("unverified", "unsaid", "no address"):
        assert await sign_on(server, subject) == "sso-unverified"
    for named, forged in [
        ("iss", {"iss": server.url}),
        ("aud", {"aud": "another"}),
        ("aud", {"aud": "another", "azp": "coedit"}),
        ("azp", {"aud": ["coedit", "another"], "azp": "another"}),
        ("nonce", {"nonce": None}),
        ("expired", {"exp": 1}),
        ("sub", {"sub": "other cy"}),
        ("signature", {"otherKey": True}),
    ]:
        provider.order(forged=forged)
        assert await sign_on(server, "cy") == "sso-token", forged
        assert named in detail()
    assert await listed(server) == {}

    provider.order(forged={"harmless": True})
    async with new_browser() as mine, new_browser() as theirs:
        back = await answer_for(mine, server, "cy")
        await answer_for(theirs, server, "other cy")
        assert outcome(server, await theirs.get(back)) == "sso-state"
        assert (await me(outcome(server, await mine.get(back))))["handle"] == "cy"
        assert outcome(server, await mine.get(back)) == "sso-state"
    assert back.params["code"] not in server.log_text() and "client-secret" not in server.log_text()


async def test_with_no_domains_the_start_warns_that_anyone_gets_an_account(start):
    server = await start()
    (line,) = server.logs("sign-on unrestricted")
    assert line["level"] == "warning" and "COEDIT_OIDC_DOMAINS" in line["detail"]
    await me(await sign_on(server, "other cy"))


async def test_outside_the_listed_domains_only_an_invitation_lets_in(start):
    server = await start(oidc_domains="@Example.org, example.net")
    assert await sign_on(server, "other cy") == "sso-not-invited"
    assert server.logs("sign-on unrestricted") == []
    await me(await sign_on(server, "cy"))
    made = await invite(server, "guest")
    assert await sign_on(server, "cy", code=made["code"]) == "sso-other-account"
    guest = await me(await sign_on(server, "other cy", code=made["code"]))
    assert (guest["accountId"], guest["email"]) == (made["accountId"], "cy@example.com")
    assert await me(await sign_on(server, "other cy")) == guest
    used = await server.http.get("/auth/oidc/start", params={"code": made["code"]})
    assert outcome(server, used) == "bad-invitation"


async def test_a_sign_on_ends_on_any_replica_and_leads_only_to_this_server(
    start, provider, database
):
    one = await start(database=database)
    two = await start(database=database, public_url=one.url)
    wanted = {"/d/a?b=c#d": "/d/a?b=c#d", "/\\localhost": "/%5Clocalhost"}
    wanted |= {"//localhost": "/", "http://localhost/": "/", "/\t/localhost": "/%09/localhost"}
    provider.serve(one)
    for asked, given in wanted.items():
        async with new_browser() as browser:
            back = await answer_for(browser, one, "cy", next=asked)
            reply = await browser.get(back.copy_with(port=two.settings.port))
            assert reply.headers["location"] == given


async def test_a_provider_that_is_away_or_misnamed_is_said_to_be(start, provider):
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        away = f"http://127.0.0.1:{unheard.getsockname()[1]}"
        for issuer in (away, provider.issuer.replace("localhost", "127.0.0.1")):
            server = await start(oidc_issuer=issuer)
            assert outcome(server, await server.http.get("/auth/oidc/start")) == "sso-unavailable"
    assert provider.issuer in server.logs("sign-in refused")[-1]["detail"]


def test_half_a_provider_or_one_over_plain_http_is_no_setting():
    good = {"oidc_issuer": "https://login.example.org", "oidc_client_id": "coedit"}
    Settings(**good)
    for bad in ({"oidc_issuer": "http://login.example.org"}, *({name: None} for name in good)):
        with pytest.raises(ValidationError):
            Settings(**good | bad)
