"""From an empty server and the manual alone, a team signs in. Nothing uses the operator token."""

import re
import shlex

from playwright.async_api import expect

from tests.support.accounts import PASSWORD
from tests.support.browser import chromium, open_tab
from tests.web.api.accounts.openid import person
from tests.web.api.accounts.test_operating import coedit
from tests.web.api.examples import blocks, read_page


async def join(tab, name):
    for label in ("New password", "The same again"):
        await tab.page.get_by_label(label).fill(PASSWORD)
    await tab.button("Join").click()
    await expect(tab.button(f"Signed in as {name}")).to_be_visible()


async def sign_on(tab, provider, subject):
    """As someone whom the provider does not remember."""
    await tab.page.context.clear_cookies(domain="localhost")
    await tab.page.get_by_role("link", name="Use single sign-on").click()
    await expect(tab.page).to_have_url(re.compile(f"^{provider.issuer}/interaction/"))
    await tab.page.get_by_label("Who").fill(subject)
    await tab.button("Continue").click()


async def test_an_admin_is_made_a_second_is_invited_and_a_third_signs_on(start_server, provider):
    manual = "".join(code for code, _ in blocks(read_page("docs/accounts.md"), "sh"))
    settings = {name.lower(): value for name, value in re.findall(r"COEDIT_(\w+)=(\S+)", manual)}
    assert provider.settings.keys() <= settings.keys()
    server = await start_server(**settings | provider.settings)
    provider.serve(server)
    provider.order(
        people={
            "cy": person("cy@example.org", name="Cy"),
            "new bo": person("bo@example.org"),
            "unverified": person("ada@example.org", email_verified=False),
        }
    )
    command = shlex.split(re.search("coedit (admin .*)", manual)[1])
    _, link, _ = await coedit(*command, port=server.settings.port, data=server.data)

    async with chromium() as browser:
        ada = await open_tab(browser, link)
        await join(ada, "Ada")
        await ada.page.goto(f"{server.url}/account#people")
        await ada.page.get_by_label("Name", exact=True).fill("Bo")
        await ada.page.get_by_label("Handle").fill("bo")
        await ada.page.get_by_label("Mail (optional)").fill("bo@example.org")
        await ada.press("Enter")
        other = await open_tab(browser, await ada.page.get_by_label("New link").input_value())
        await join(other, "Bo")

        async def as_a_stranger(subject):
            await other.page.context.clear_cookies()
            await other.page.goto(f"{server.url}/sign-in")
            await sign_on(other, provider, subject)

        await as_a_stranger("cy")
        await expect(other.button("Signed in as Cy")).to_be_visible()
        await as_a_stranger("unverified")
        await expect(other.banners).to_contain_text("has not verified")
        await sign_on(other, provider, "new bo")
        await expect(other.banners).to_contain_text("Ask an admin to join")

        await ada.page.reload()
        await expect(ada.page.locator(".people").last).to_contain_text("@cy")
        await ada.button("Join").click()
        await ada.button("Join them", ada.dialog).click()
        await expect(ada.page.get_by_text("Single sign-ons that wait")).to_have_count(0)
        await sign_on(other, provider, "new bo")
        await expect(other.button("Signed in as Bo")).to_be_visible()
        assert ada.errors == other.errors == []
    made = [line for line in server.logs("account changed") if line["action"] == "account.create"]
    assert [line["handle"] for line in made] == ["bo", "cy"]
