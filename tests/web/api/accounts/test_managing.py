import asyncio

from tests.support.accounts import PASSWORD, add_account, invite, operator
from tests.support.documents import ok, refused
from tests.web.api.accounts.test_signing_in import cause, join, sign_in


async def test_disabling_ends_every_way_in_and_enabling_revives_only_the_password(on_either):
    server = on_either
    admin, ada = await add_account(server, "root", admin=True), await add_account(server, "ada")
    code = ok(await admin.post(f"/accounts/{ada.id}/invite"))["code"]
    assert ok(await admin.post(f"/accounts/{ada.id}/disable"))["disabled"]
    tries = (ada.get("/me"), ada.in_browser.get("/me"), sign_in(server, "ada", PASSWORD))
    assert [cause(await each) for each in tries] == ["account-disabled"] * 3
    assert cause(await sign_in(server, "ada", "a guess")) == "wrong-password"
    assert cause(await admin.post(f"/accounts/{ada.id}/invite"), 400) == "account-disabled"

    ok(await admin.post(f"/accounts/{ada.id}/enable"))
    assert [cause(await each.get("/me")) for each in (ada, ada.in_browser)] == ["signed-out"] * 2
    assert cause(await join(server, code)) == "bad-invitation"
    ok(await (await ada.sign_in()).get("/me"))
    (line,) = [each for each in server.logs("account changed") if "disable" in each["action"]]
    assert (line["handle"], line["actor"]) == ("ada", "@root")


async def test_an_admin_always_remains(on_either):
    one, two = [await add_account(on_either, handle, admin=True) for handle in ("one", "two")]
    assert cause(await one.post(f"/accounts/{one.id}/disable"), 403) == "own-account"
    demote = {"admin": False}
    assert cause(await one.request("PATCH", f"/accounts/{one.id}", demote), 403) == "own-account"
    pairs = ((one, two), (two, one))
    replies = await asyncio.gather(
        *(a.request("PATCH", f"/accounts/{b.id}", demote) for a, b in pairs)
    )
    assert sorted(reply.status_code for reply in replies) == [200, 403]


BAD = [
    *(("handle", {"handle": each}) for each in ("ADA", "", "a b", "-a", "é", "a" * 41, "a\0")),
    *(("email", {"email": each}) for each in ("ADA@example.org", "none", "a@b\r\nBcc: c@d")),
    *(("name", {"name": each}) for each in (" ", "AI:helper")),
    ("knd", {"knd": "agent"}),
    ("admin", {"kind": "agent", "admin": True}),
    ("rules", {"rules": [{"id": "all"}]}),
    ("ops", {"kind": "agent", "rules": [{"id": "none", "ops": []}]}),
    ("links", {"kind": "agent", "rules": [{"id": "some", "links": ["a"]}]}),
]


async def test_a_bad_field_is_named_and_makes_no_account(on_either):
    root, good = operator(on_either), {"handle": "bo", "name": "Bo"}
    await invite(on_either, "ada", email="ada@example.org")
    for field, fields in BAD:
        reply = await root.post("/accounts", good | fields)
        assert refused(reply, 400, "INVALID_REQUEST")["field"] == field, fields
    refused(await root.post("/accounts/a%00b/disable"), 404, "NOT_FOUND")
    replies = await asyncio.gather(*(root.post("/accounts", good) for _ in range(3)))
    assert sorted(reply.status_code for reply in replies) == [200, 400, 400]
    assert [each["handle"] for each in ok(await root.get("/accounts"))["accounts"]] == ["ada", "bo"]


async def test_only_an_admin_sees_addresses_and_disabled_accounts(server):
    root, ada = operator(server), await add_account(server, "ada", email="lovelace@example.org")
    gone = await invite(server, "dan")
    await invite(server, "dora", name="Ida D.")
    ok(await root.post(f"/accounts/{gone['accountId']}/disable"))

    async def found(who, query):
        return [each["handle"] for each in ok(await who.get("/accounts", q=query))["accounts"]]

    assert await found(ada, "@D") == ["dora", "ada"]
    assert await found(root, "@D") == ["dan", "dora", "ada"]
    assert (await found(ada, "lovelace"), await found(root, "lovelace")) == ([], ["ada"])
    listed = ok(await ada.get("/accounts"))["accounts"][0]
    assert listed == {"accountId": ada.id, "handle": "ada", "name": "Ada", "kind": "human"}

    ok(await ada.request("PATCH", "/me", {"name": "Ada L.", "mail": False}))
    refused(await ada.request("PATCH", "/me", {"admin": True}), 400, "INVALID_REQUEST")
    ok(await root.request("PATCH", f"/accounts/{ada.id}", {"email": None}))
    me = ok(await ada.get("/me"))
    assert (me["name"], me["mail"], me["email"]) == ("Ada L.", False, None)


async def test_an_agent_has_one_token_and_no_password(server):
    await invite(server, "ada", email="ada@example.org")
    bot = await add_account(server, "bot", kind="agent", email="ada@example.org")
    assert ok(await bot.get("/me"))["kind"] == "agent"
    assert cause(await bot.request("PATCH", "/me", {"name": "Ada"}), 403) == "agent-account"
    assert cause(await sign_in(server, "bot", "")) == "wrong-password"
    again = ok(await operator(server).post(f"/accounts/{bot.id}/invite"))
    assert "code" not in again and cause(await bot.get("/me")) == "signed-out"
    ok(await server.http.get("/me", headers={"Authorization": f"Bearer {again['token']}"}))


async def test_an_agents_rules_and_name_hold_at_once_on_an_open_document(on_either):
    bot, doc = await add_account(on_either, "bot", kind="agent"), await on_either.create("A price.")
    ok(await doc.request("PUT", f"members/{bot.id}", {"role": "editor"}))

    def comment():
        return doc.with_token(bot.token).op("comment.add", quote="price", text="?")

    async def change(**fields):
        ok(await operator(on_either).request("PATCH", f"/accounts/{bot.id}", fields))

    ok(await comment())
    await change(rules=[{"id": "prices", "contains": "price"}])
    refused(await comment(), 403, "POLICY_DENIED")
    await change(rules=[], name="Checker")
    mark = ok(await comment())["markId"]
    assert (await doc.state())["marks"][mark]["by"] == "ai:Checker"
