"""Single sign-on in a browser, against the `oidc-provider` package."""

import pytest
from playwright.async_api import expect

from tests.support.accounts import WITH_ACCOUNTS, invite
from tests.support.server import local_server
from tests.web.api.accounts.openid import person, running_provider

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def sign_on(tab, subject):
    """With no subject, the provider turns them away."""
    await tab.page.get_by_role("link", name="Use single sign-on").click()
    await tab.page.get_by_label("Who").fill(subject)
    await tab.button("Continue").click()


async def test_an_invitation_outlasts_a_sign_on_that_fails(visit, tmp_path):
    with running_provider() as provider:
        async with local_server(tmp_path, **WITH_ACCOUNTS, **provider.settings) as server:
            provider.serve(server)
            provider.order(people={"bo": person("bo@example.org", name="Another account")})
            made = await invite(server, "bo")
            tab = await visit(made["inviteUrl"])
            page, heading = tab.page, tab.page.get_by_role("heading")
            await sign_on(tab, "")
            await expect(tab.banners).to_have_text("The provider did not let you in.")
            await expect(heading).to_have_text("Join coedit")

            # Whoever leaves the invitation for the sign-in page stays there.
            await page.get_by_role("link", name="Sign in", exact=True).click()
            await expect(heading).to_have_text("Sign in to coedit")
            await sign_on(tab, "")
            await expect(tab.banners).to_have_text("The provider did not let you in.")
            await expect(heading).to_have_text("Sign in to coedit")

            await page.goto(made["inviteUrl"])
            await page.get_by_role("link", name="Use single sign-on").click()
            await page.get_by_label("Who").fill("bo")
            await page.context.clear_cookies(name="coedit-sign-on")  # as after 15 minutes
            await tab.button("Continue").click()
            await expect(tab.banners).to_contain_text("begun too long ago")
            await page.get_by_role("link", name="Use single sign-on").click()
            await expect(tab.button("Signed in as Bo")).to_be_visible()
