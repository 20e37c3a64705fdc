"""The provider in `provider/`, and a browser's way through it without a browser."""

import subprocess
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

import httpx

from tests.support.accounts import cookie_of, nobody
from tests.web.sockets.interop.node import NODE, install_packages

FOLDER = Path(__file__).parent / "provider"


def person(email, **claims):
    return {"email": email, "email_verified": True, **claims}


class Provider:
    def __init__(self, issuer):
        self.issuer = issuer
        self.settings = {"oidc_issuer": issuer, "oidc_client_id": "coedit"}
        self.settings["oidc_client_secret"] = "client-secret"

    def order(self, **orders):
        url = f"{self.issuer}/orders"
        httpx.post(url, json=orders, trust_env=False, verify=False).raise_for_status()

    def serve(self, *servers):
        self.order(callbacks=[f"{each.url}/auth/oidc/callback" for each in servers], forged=None)


@contextmanager
def running_provider():
    install_packages(FOLDER)
    pipe = subprocess.PIPE
    with subprocess.Popen([NODE, FOLDER / "main.js"], stdin=pipe, stdout=pipe, text=True) as node:
        yield Provider(node.stdout.readline().strip())


def new_browser():
    return httpx.AsyncClient(trust_env=False, verify=False, timeout=60)


async def answer_for(browser, server, subject, asking=None, **query):
    """The address at which the provider sends the browser back. `asking` alters the way there."""
    there = (await browser.get(f"{server.url}/auth/oidc/start", params=query)).next_request.url
    form = await browser.get(there.copy_merge_params(asking or {}), follow_redirects=True)
    resumed = await browser.post(form.url, data={"subject": subject})
    return (await browser.send(resumed.next_request)).next_request.url


def outcome(server, reply):
    """The account that it signed in, or the error that the sign-in page is given."""
    if error := reply.next_request.url.params.get("error"):
        assert reply.next_request.url.path == "/sign-in" and "coedit" not in reply.cookies
        return error
    return replace(nobody(server), cookie=cookie_of(reply))


async def sign_on(server, subject, asking=None, answering=None, **query):
    async with new_browser() as browser:
        back = await answer_for(browser, server, subject, asking, **query)
        return outcome(server, await browser.get(back.copy_merge_params(answering or {})))
