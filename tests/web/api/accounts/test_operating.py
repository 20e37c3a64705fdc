"""What an operator has of accounts: the command, backups, metrics and /admin."""

import asyncio
import gzip
from functools import partial

from click.testing import CliRunner
from playwright.async_api import expect

from coedit.cli import main
from tests.support.accounts import OPERATOR, PASSWORD, WITH_ACCOUNTS, add_account, operator
from tests.support.browser import PHONE, chromium, open_tab
from tests.support.documents import ok
from tests.support.principals import vouch
from tests.web.api.accounts.openid import person, sign_on
from tests.web.api.accounts.test_signing_in import cause, join, sign_in
from tests.web.operators.tools import scrape


async def coedit(*arguments, **settings):
    """The exit status, standard output and standard error."""
    env = {f"COEDIT_{name.upper()}": str(value) for name, value in settings.items()}
    run = partial(CliRunner().invoke, main, env=env, catch_exceptions=False)
    result = await asyncio.to_thread(run, list(map(str, arguments)))
    return result.exit_code, result.stdout.strip(), result.stderr


async def test_the_command_makes_the_first_admin_and_recovers_a_password_while_serving(
    start_server, either_store
):
    status, link, said = await coedit("admin", "Root", "--name", "The Root", **either_store)
    address, _, code = link.partition("#")
    assert (status, address) == (0, "http://127.0.0.1:4000/join"), said
    assert "COEDIT_ACCOUNTS=true" in said
    server = await start_server(accounts=True, **either_store)
    first = ok(await join(server, code))
    assert (first["handle"], first["name"], first["admin"]) == ("root", "The Root", True)

    _, link, _ = await coedit("admin", "root", "--public-url", server.url, **either_store)
    assert ok(await join(server, link.removeprefix(f"{server.url}/join#"), "a new one!")) == first
    assert cause(await sign_in(server, "root", PASSWORD)) == "wrong-password"
    if "data" in either_store:
        status, link, said = await coedit("admin", "no handle", **either_store)
        assert (status, link) == (1, "") and "A handle has" in said


async def test_the_admins_link_is_at_the_address_that_the_server_announces(tmp_path):
    for host, reached in {"0.0.0.0": "127.0.0.1", "::": "[::1]", "::1": "[::1]"}.items():
        _, link, said = await coedit("admin", "root", host=host, data=tmp_path)
        assert link.partition("#")[0] == f"http://{reached}:4000/join", said


async def test_a_backup_has_the_accounts_and_none_of_their_secrets(
    start_server, either_store, tmp_path, provider
):
    settings, file = WITH_ACCOUNTS | provider.settings, tmp_path / "backup"
    server = await start_server(**settings)
    provider.serve(server)
    provider.order(people={"cy": person("cy@example.org")})
    ada, gone = [await add_account(server, handle) for handle in ("ada", "gone")]
    bot = await add_account(server, "bot", kind="agent", rules=[{"id": "all"}])
    cy = ok(await (await sign_on(server, "cy")).get("/me"))
    ok(await operator(server).post(f"/accounts/{gone.id}/disable"))
    before = ok(await operator(server).get("/accounts"))["accounts"]
    guest = await vouch((await server.create()).owner)
    ok(await guest.get("state"))
    assert (await coedit("backup", file, data=server.data))[0] == 0
    held = gzip.decompress(file.read_bytes()).decode()
    assert "$argon2id$" in held
    assert not any(secret in held for secret in (PASSWORD, ada.token, ada.cookie))

    status, _, said = await coedit("restore", file, **either_store)
    assert status == 0 and "Everyone must sign in again" in said and "tokens" in said
    server = await start_server(**settings, **either_store)
    provider.serve(server)
    after = ok(await operator(server).get("/accounts"))["accounts"]
    assert after == [each | {"sessions": 0} for each in before]
    assert cause(await ada.in_browser.on(server).get("/me")) == "signed-out"
    assert cause(await guest.on(server).get("state")) == "pass-expired"
    for each in (ada, bot, await ada.on(server).sign_in()):
        ok(await each.on(server).get("/me"))
    assert ok(await (await sign_on(server, "cy")).get("/me")) == cy
    assert cause(await gone.on(server).get("/me")) == "account-disabled"


async def test_a_restore_does_not_erase_accounts_unasked(either_store, tmp_path):
    file = tmp_path / "backup"
    assert (await coedit("admin", "root", **either_store))[0] == 0
    assert (await coedit("backup", file, **either_store))[0] == 0
    status, _, said = await coedit("restore", file, **either_store)
    assert status == 1 and "holds accounts" in said
    assert (await coedit("restore", file, "--force", **either_store))[0] == 0


async def test_the_metrics_count_sign_ins_and_name_nobody(server):
    ada = await add_account(server, "ada")
    await ada.sign_in()
    await sign_in(server, "ada", "a guess")
    ok(await operator(server).post(f"/accounts/{ada.id}/disable"))
    samples = await scrape(server)
    for name in ("sign_ins_total{password}", "refused_sign_ins_total{wrong-password}"):
        assert samples[f"coedit_{name}"] == 1
    assert samples["coedit_account_changes_total{account.disable}"] == 1
    assert not [name for name in samples if "ada" in name or ada.id in name]


async def test_the_admin_page_joins_resets_and_disables_an_account(start_server, provider):
    server = await start_server(**WITH_ACCOUNTS, **provider.settings)
    provider.serve(server)
    provider.order(people={"new ada": person("ada@example.org")})
    ada = await add_account(server, "ada", name="Ada <b>L</b>", email="ada@example.org")
    bo = await add_account(server, "bo")
    await sign_in(server, "ada", "a guess")
    assert await sign_on(server, "new ada") == "sso-waiting"
    async with chromium() as browser:
        tab = await open_tab(browser, f"{server.url}/admin?token={OPERATOR}")
        page, accounts = tab.page, tab.page.locator("#accounts")

        async def act(name, done):
            await tab.button(name).click()
            await tab.button(name, tab.dialog).click()
            await expect(page.locator("#outcome")).to_contain_text(done)

        await expect(accounts).to_contain_text("a sign-on waits")
        await page.get_by_label("Filter").fill("example.org")
        await expect(accounts).not_to_contain_text("@bo")
        await accounts.get_by_role("link", name="Ada <b>L</b>").click()
        await expect(page.locator("#timeline")).to_contain_text("wrong-password")
        await expect(page.locator("#audit")).to_contain_text("token.create")
        await act("Join", "They are joined.")
        assert ok(await (await sign_on(server, "new ada")).get("/me"))["accountId"] == ada.id

        await page.set_viewport_size(PHONE)
        await act("Reset", "shown only once")
        assert await page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
        assert [cause(await each.get("/me")) for each in (ada, ada.in_browser)] == [
            "signed-out"
        ] * 2
        assert cause(await sign_in(server, "ada", PASSWORD)) == "wrong-password"
        link = await page.get_by_label("The new invitation").input_value()
        ok(await join(server, link.partition("#")[2]))
        await act("Disable", "It is disabled.")
        await expect(tab.button("Enable")).to_be_visible()
        assert cause(await sign_in(server, "ada", PASSWORD)) == "account-disabled"
        ok(await bo.get("/me"))
        assert tab.errors == []
