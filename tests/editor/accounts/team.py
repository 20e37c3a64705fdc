"""Accounts in a browser."""

import pytest

from tests.support.accounts import PASSWORD, WITH_ACCOUNTS
from tests.support.documents import ok

with_accounts = pytest.mark.parametrize("server", [WITH_ACCOUNTS], indirect=True, ids=["accounts"])


async def add_member(place, account, role="editor"):
    ok(await place.owner.request("PUT", f"members/{account.id}", {"role": role}))


async def signed_in(visit, account, path, **options):
    tab = await visit("about:blank", **options)
    await account.enter(tab.page.context)
    await tab.page.goto(account.server.url + path)
    return tab


async def sign_in(tab, handle, password=PASSWORD):
    await tab.page.get_by_label("Handle or mail address").fill(handle)
    await tab.page.get_by_label("Password").fill(password)
    await tab.press("Enter")
