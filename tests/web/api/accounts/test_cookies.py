"""A cookie works from our own pages, and is useless to any other site."""

from http.cookies import SimpleCookie

import pytest

from tests.support.accounts import PASSWORD, WITH_ACCOUNTS, add_account, invite, nobody
from tests.support.browser import chromium, open_tab
from tests.support.clients import Client
from tests.support.documents import Doc, ok, refused
from tests.support.server import until

NEIGHBOUR = "http://127.0.0.1:1"  # only ever a header's value
SITE, DESTINATION = "Sec-Fetch-Site", "Sec-Fetch-Dest"


async def own_document(account):
    """It acts with no token."""
    made = ok(await account.post("/documents", {"markdown": "Mine."}))
    return Doc(account.server, made["slug"], None, account.token)


@pytest.mark.parametrize("api_key", [None, "key"])
async def test_a_write_by_cookie_must_show_that_it_comes_from_our_page(start_server, api_key):
    server = await start_server(**WITH_ACCOUNTS, api_key=api_key)
    ada = await add_account(server, "ada")
    doc, browser = await own_document(ada), ada.in_browser
    writes = [
        ("POST", f"/documents/{doc.slug}/ops", {"type": "comment.add", "text": "?"}),
        ("POST", "/documents", {"markdown": ""}),
        ("PATCH", "/me", {"mail": False}),
    ]
    foreign = [{"Origin": each} for each in (None, "null", NEIGHBOUR, f"{server.url}0")]
    foreign += [{SITE: each, "Origin": None} for each in ("same-site", "cross-site", "none")]
    for write in (*writes, ("POST", "/auth/sign-out", None)):
        for headers in foreign:
            reply = await browser.request(*write, headers | {"X-Api-Key": api_key})
            assert refused(reply, 403, "FORBIDDEN")["cause"] == "other-site", (write, headers)
    assert (await doc.owner.state())["marks"] == {}
    for write in writes:
        for headers in ({}, {SITE: "same-origin", "Origin": "null"}):
            ok(await browser.request(*write, headers))


async def test_another_site_may_link_to_us_but_not_read_or_sign_anyone_in(server):
    browser = (await add_account(server, "ada")).in_browser
    for status, headers in [
        (200, {}),
        (200, {SITE: "cross-site", DESTINATION: "document"}),
        (401, {SITE: "same-site", DESTINATION: "image"}),
        (401, {SITE: "same-site", DESTINATION: "iframe"}),
        (401, {"Origin": NEIGHBOUR}),
    ]:
        reply = await browser.request("GET", "/me", headers={"Origin": None} | headers)
        assert reply.status_code == status, headers
    body = {"handle": "ada", "password": PASSWORD}
    refused(
        await nobody(server).post("/auth/sign-in", body, {"Origin": NEIGHBOUR}), 403, "FORBIDDEN"
    )
    ok(await browser.post("/auth/sign-in", body, {"Origin": None}))
    ok(await browser.get("/me"))
    # From our own page, the session whose cookie it replaces ends.
    ok(await browser.post("/auth/sign-in", body))
    refused(await browser.get("/me"), 401, "UNAUTHORIZED")


async def test_a_token_alone_decides(server):
    ada, bo = [await add_account(server, handle) for handle in ("ada", "bo")]
    doc, cookie = await own_document(ada), ada.in_browser.headers
    viewer = await doc.link("viewer")
    refused(await viewer.op("comment.add", cookie, text="?"), 403, "FORBIDDEN")
    refused(await doc.with_token("wrong").op("comment.add", cookie, text="?"), 401, "UNAUTHORIZED")
    ok(await doc.op("comment.add", cookie, text="?"))
    reply = await bo.request("PATCH", "/me", {}, cookie | {"Origin": NEIGHBOUR})
    assert ok(reply)["handle"] == "bo"
    page = await ada.in_browser.request("GET", "/admin", headers={"Accept": "text/html"})
    assert "text/html" in page.headers["content-type"]


@pytest.mark.parametrize(
    ("public_url", "name", "path"),
    [
        (None, "coedit", "/"),
        ("https://localhost", "__Host-coedit", "/"),
        ("https://localhost/docs", "__Secure-coedit", "/docs"),
    ],
)
async def test_the_cookie_is_hidden_from_scripts_and_secure_under_https(
    start_server, public_url, name, path
):
    server = await start_server(**WITH_ACCOUNTS, public_url=public_url)
    body = {"code": (await invite(server, "ada"))["code"], "password": PASSWORD}
    reply = await nobody(server).post("/auth/join", body)
    cookie = SimpleCookie(reply.headers["set-cookie"])[name]
    assert (cookie["httponly"], cookie["samesite"], cookie["path"]) == (True, "lax", path)
    assert bool(cookie["secure"]) == bool(public_url) and cookie.value not in reply.text
    for origin in ("https://localhost", server.url):
        headers = {"Cookie": f"{name}={cookie.value}", "Origin": origin}
        reply = await nobody(server).request("PATCH", "/me", {}, headers)
        assert (reply.status_code == 200) == (origin.startswith("https") == bool(public_url))


@pytest.mark.parametrize("hocuspocus", [True, False])
async def test_a_socket_by_cookie_needs_our_origin_and_ends_with_its_session(server, hocuspocus):
    ada = await add_account(server, "ada")
    doc, here, there = await own_document(ada), ada.in_browser, await ada.sign_in()

    def socket(headers):
        return Client(doc, hocuspocus=hocuspocus, headers=headers)

    cookie = {"Cookie": here.headers["Cookie"]}
    for headers in (cookie, cookie | {"Origin": NEIGHBOUR}, cookie | {"Origin": "null"}):
        async with socket(headers) as foreign:
            assert foreign.closed and foreign.text == ""
    async with socket(here.headers) as leaving, socket(there.headers) as staying:
        assert leaving.text == "Mine."
        ok(await here.post("/auth/sign-out"))
        await staying.type(" Still.")
        await until(lambda: doc.owner.reads("Mine. Still."))
        await until(lambda: leaving.closed)
        assert leaving.text == "Mine." and not staying.closed


TRY = """async ([url, slug]) => {
    const body = JSON.stringify({type: "comment.add", text: "?"});
    const options = {method: "POST", mode: "no-cors", credentials: "include", body};
    await fetch(`${url}/documents/${slug}/ops`, options);
    const socket = new WebSocket(`${url.replace("http", "ws")}/sync/${slug}`);
    return new Promise((done) => {
        socket.onmessage = () => done("let in");
        socket.onclose = ({reason}) => done(reason);
    });
}"""


async def test_in_chromium_a_page_on_another_port_gets_nothing_from_the_cookie(
    server, start_server
):
    """To a browser that is the same site, so it does send the cookie."""
    ada, neighbour = await add_account(server, "ada"), await start_server()
    doc = await own_document(ada)
    async with chromium() as browser:
        page = (await open_tab(browser, f"{neighbour.url}/healthz")).page
        await ada.enter(page.context)
        assert await page.evaluate(TRY, [server.url, doc.slug]) == "unauthorized"
        assert [line["cause"] for line in server.logs("mutation refused")] == ["other-site"]
        await page.goto(f"{server.url}/healthz")
        assert await page.evaluate(TRY, [server.url, doc.slug]) == "let in"
    assert len((await doc.owner.state())["marks"]) == 1
