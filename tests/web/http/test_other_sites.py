"""A page on another site can neither create documents on a default server nor read from it."""

import asyncio

import pytest

from tests.support.browser import chromium
from tests.support.documents import ok, refused
from tests.support.faults import sql

ATTEMPTS = """async ([server, slug, token]) => {
  const read = (path, options) =>
    fetch(server + path, options).then((reply) => reply.text(), () => "");
  const post = { method: "POST", body: "# Planted", headers: { "Content-Type": "text/plain" } };
  await read("/documents", { ...post, mode: "no-cors" });
  await read("/documents", { ...post, mode: "no-cors", referrerPolicy: "no-referrer" });
  await read("/documents", { ...post, headers: { "Content-Type": "text/markdown" } });
  return read(`/documents/${slug}/state?token=${token}`);
}"""


@pytest.fixture
async def other_site():
    async def answer(reader, writer):
        await reader.readline()
        writer.write(b"HTTP/1.0 200 OK\r\nContent-Type: text/html\r\nContent-Length: 2\r\n\r\nHi")
        await reader.read()
        writer.close()

    async with await asyncio.start_server(answer, "127.0.0.1", 0) as listener:
        yield f"http://127.0.0.1:{listener.sockets[0].getsockname()[1]}"


async def test_in_a_real_browser(server, other_site):
    doc = await server.create("secret")
    async with chromium() as browser:
        page = await browser.new_page()
        await page.goto(other_site)
        assert await page.evaluate(ATTEMPTS, [server.url, doc.slug, doc.token]) == ""
        assert sql(server, "SELECT count(*) FROM documents") == [(1,)]
        # The two that need no preflight did arrive, so it is the server that stopped them.
        assert [line["code"] for line in server.logs("mutation refused")] == ["FORBIDDEN"] * 2

        await page.goto(server.url)
        assert "secret" in await page.evaluate(ATTEMPTS, [server.url, doc.slug, doc.token])
        assert sql(server, "SELECT count(*) FROM documents") == [(4,)]


async def test_a_name_that_was_pointed_at_this_machine_gets_nothing(server):
    doc = await server.create("secret")

    async def attempts(host):
        headers = {"Host": host, "Origin": f"http://{host}", "Sec-Fetch-Site": "same-origin"}
        created = await server.http.post("/documents", json={"markdown": ""}, headers=headers)
        return created, await doc.request("GET", "state", headers=headers)

    for host in ("site.example:4000", "localhost.site.example", "127.0.0.1.site.example"):
        for reply in await attempts(host):
            refused(reply, 403, "FORBIDDEN")
    for host in ("localhost:4000", "127.0.0.1:4000", "[::1]:4000"):
        for reply in await attempts(host):
            ok(reply)
