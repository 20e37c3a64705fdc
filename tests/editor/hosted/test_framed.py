"""The editor in a frame of another origin. One host is the docs' program, as it is printed."""

import asyncio
import json
import re
import socket
from contextlib import asynccontextmanager, nullcontext
from pathlib import Path

import pytest
import uvicorn
from playwright.async_api import expect
from starlette.responses import HTMLResponse

from coedit_collab.records import now_ms
from tests.support.accounts import WITH_ACCOUNTS
from tests.support.browser import VIEW
from tests.support.documents import ok
from tests.support.principals import someone
from tests.support.server import local_server, until
from tests.support.spaces import create_space

pytestmark = pytest.mark.asyncio(loop_scope="session")

DOCS = Path(__file__).parents[3] / "docs" / "embedding.md"
# All that the frame's origin has stored, and its address
STORED = """async () => {
    const rows = [];
    for (const { name } of await indexedDB.databases()) {
        const done = (asked) => new Promise((got) => (asked.onsuccess = () => got(asked.result)));
        const db = await done(indexedDB.open(name));
        for (const store of db.objectStoreNames)
            rows.push(...(await done(db.transaction(store).objectStore(store).getAll())));
        db.close();
    }
    const small = JSON.stringify([{ ...localStorage }, { ...sessionStorage }, document.cookie]);
    return { small: small + location.href + JSON.stringify(history.state), rows: rows.length };
}"""
BARE_HOST = """<iframe src="{src}" style="width: 100%; height: 95vh"></iframe><script>
window.heard = []; addEventListener("message", ({{ data }}) => heard.push(data))</script>"""


class Site:
    """An origin on loopback. Its port is known before its app is, which needs coedit's address."""

    def __init__(self):
        self._socket = socket.create_server(("127.0.0.1", 0))
        self.port = self._socket.getsockname()[1]
        self.url = f"http://localhost:{self.port}"

    @asynccontextmanager
    async def serving(self, app):
        config = uvicorn.Config(app, log_config=None, lifespan="off", timeout_graceful_shutdown=1)
        server = uvicorn.Server(config)
        server.capture_signals = nullcontext
        task = asyncio.create_task(server.serve([self._socket]))
        await until(lambda: server.started or task.done())
        try:
            yield
        finally:
            server.should_exit = True
            await task


async def bare_host(scope, receive, send):
    """It frames the address in its query, and answers no message."""
    src = bytes.fromhex(scope["query_string"].decode()).decode()
    await HTMLResponse(BARE_HOST.format(src=src))(scope, receive, send)


def framing(origin, src):
    return f"{origin}/?{src.encode().hex()}"


class Framed:
    def __init__(self, page):
        self.page = page
        self.inside = inside = page.frame_locator("iframe").first
        self.status, self.banners = inside.get_by_role("status"), inside.get_by_role("alert")
        self.content = inside.locator(".cm-content")

    @property
    def frame(self):
        return self.page.main_frame.child_frames[0]

    async def saved(self):
        await expect(self.status).to_have_text("Saved")

    async def write(self, text):
        await self.frame.evaluate(
            f"""() => {{ const view = {VIEW}; view.focus();
            view.dispatch({{ selection: {{ anchor: view.state.doc.length }} }}); }}"""
        )
        await expect(self.content).to_be_focused()
        await self.page.keyboard.type(text)

    async def sign_in(self, name, password="secret"):
        await self.page.get_by_placeholder("Name").fill(name)
        await self.page.get_by_placeholder("Password").fill(password)
        await self.page.get_by_role("button", name="Sign in").click()

    async def sign_out(self):
        await self.page.get_by_role("button", name="Sign out").click()

    async def post(self, message):
        await self.page.evaluate("(message) => frames[0].postMessage(message, '*')", message)

    async def hears(self, **message):
        async def heard():
            return message in await self.page.evaluate("heard")

        await until(heard)


async def pass_for(place, user, **fields):
    return ok(await place.post("passes", {"user": user, "name": user, "role": "editor"} | fields))


async def test_a_user_types_through_renewals_is_evicted_and_leaves_nothing_to_the_next(
    visit, tmp_path, monkeypatch
):
    site = Site()
    async with local_server(tmp_path / "data", frame_ancestors=site.url) as server:
        doc = await server.create("# Plan\n\nHidden")
        monkeypatch.setenv("DOCUMENT", f"{server.url}/documents/{doc.slug}")
        monkeypatch.setenv("OWNER_SECRET", doc.token)
        monkeypatch.setenv("PASSWORD", "secret")
        monkeypatch.setenv("PASS_SECONDS", "3")
        exec(re.search(r"```python\n(.*?)```", DOCS.read_text(), re.S)[1], program := {})

        async def passes():
            entries = ok(await doc.get("audit", limit=500))["entries"]
            return sum(entry["action"] == "pass.create" for entry in entries)

        async with site.serving(program["app"]):
            tab = await visit(site.url)
            host, page = Framed(tab.page), tab.page
            await host.sign_in("Ann", "wrong")
            await expect(page.get_by_text("Wrong name or password.")).to_be_visible()
            await host.sign_in("Ann")
            await expect(page.locator("output")).to_have_text("Saved")
            await expect(page).to_have_title("Plan")
            await expect(host.inside.get_by_role("button", name="Share")).to_have_count(0)
            await expect(host.inside.get_by_role("link")).to_have_count(0)

            # By the second renewal, the pass that typing began with has expired.
            typed, enough = "", await passes() + 2
            await host.write("")
            while await passes() < enough:
                typed += (word := f" w{len(typed)}")
                await page.keyboard.type(word, delay=20)
            monkeypatch.setenv("PASS_SECONDS", "900")
            await until(lambda: doc.reads("# Plan\n\nHidden" + typed))
            await host.saved()
            await expect(host.banners).to_have_text("")
            stored = await host.frame.evaluate(STORED)
            assert not re.search("pass_|Hidden|Plan", stored["small"]) and not stored["rows"]

            # From this load on there is no renewal, which a sign-out would have refused.
            await page.reload()
            await host.saved()
            await host.write(" kept")
            await until(lambda: doc.reads(f"# Plan\n\nHidden{typed} kept"))

            # A sign-out on another computer ends this pass too, and the host gives a new one.
            await host.saved()
            enough = await passes() + 1
            async with page.expect_response("**/embed/pass"):
                ok(await doc.request("DELETE", "passes/Ann"))
            await host.saved()
            await expect(host.banners).to_have_text("")
            assert await passes() == enough

            await host.write("")
            program["sessions"].clear()
            evicting = asyncio.create_task(doc.request("DELETE", "passes/Ann"))
            keys = ""
            while "Your access was ended." not in await host.banners.text_content():
                keys += (key := "abcdefghij"[len(keys) % 10])
                await page.keyboard.type(key)
            await page.keyboard.type("xyz")
            ok(await evicting)
            await expect(host.status).to_have_text("Not saved")
            await expect(page.locator("output")).to_have_text("Not saved")
            offers = await host.frame.evaluate(
                "Object.entries(localStorage).filter(([key]) => key.includes(':offer:'))"
            )
            texts = {(offer := json.loads(each))["kind"]: offer["text"] for _, each in offers}
            whole = texts.get("edits", await doc.text())
            assert whole + texts["keys"] == f"# Plan\n\nHidden{typed} kept{keys}xyz"
            await expect(host.banners.get_by_role("textbox")).to_have_value(texts["keys"])
            left = await doc.text()

            await host.sign_out()
            await host.sign_in("Bob")
            await host.saved()
            await expect(host.banners).to_have_text("")
            await host.write(" by Bob")
            await until(lambda: doc.reads(left + " by Bob"))
            assert "pass_" not in (await host.frame.evaluate(STORED))["small"]
            last = ok(await doc.get("authors"))["spans"][-1]
            assert last["by"] == "Bob"

            await host.sign_out()
            await host.sign_in("Ann")
            await expect(host.banners).to_contain_text(f"“{texts['keys']}”")
            await page.goto("about:blank")
        assert not server.logs("internal error")


async def test_only_a_listed_parent_frames_it_and_talks_to_it(visit, tmp_path):
    site = Site()
    unlisted = f"http://127.0.0.1:{site.port}"
    async with (
        local_server(tmp_path / "data", frame_ancestors=site.url) as server,
        site.serving(bare_host),
    ):
        doc = await server.create("Text")
        ann, bob = await pass_for(doc, "Ann"), await pass_for(doc, "Bob")
        tab = await visit(framing(unlisted, ann["embedUrl"]))
        host, page = Framed(tab.page), tab.page
        await until(lambda: tab.errors)
        assert "frame-ancestors" in tab.errors.pop()
        assert await page.evaluate("heard") == []

        # A page from the unlisted origin, beside the editor in a listed host
        await page.goto(framing(site.url, ann["embedUrl"]))
        await host.saved()
        await host.hears(type="coedit:state", state="Saved", unsaved=False)
        await page.evaluate(
            """(src) => new Promise((onload) => document.body.append(
                Object.assign(document.createElement("iframe"), { src, onload })))""",
            framing(unlisted, "about:blank"),
        )
        stranger, asked = page.main_frame.child_frames[1], []
        page.on("request", lambda request: asked.append(request.url))
        offer = {"type": "coedit:pass", "token": bob["token"]}
        await stranger.evaluate("(offer) => parent.frames[0].postMessage(offer, '*')", offer)
        await host.post({"type": "coedit:theme", "theme": "dark"})
        await expect(host.inside.locator("html")).to_have_css("color-scheme", "dark")
        await host.write(" by Ann")
        await until(lambda: doc.reads("Text by Ann"))
        assert not [url for url in asked if url.endswith("/embed/pass")]
        assert await stranger.evaluate("heard") == []
        await expect(host.inside.get_by_role("button", name="Here now: Ann")).to_be_visible()

        # Control: from the host it is taken. What Ann could not send waits for her alone.
        await host.saved()
        await page.context.set_offline(True)
        await expect(host.status).to_have_text("Offline")
        await host.write(" unsent")
        await host.hears(type="coedit:state", state="Offline", unsaved=True)
        await page.goto("about:blank")
        await page.context.set_offline(False)
        await page.goto(framing(site.url, f"{server.url}/embed/d/{doc.slug}"))
        await host.hears(type="coedit:pass-wanted")
        await host.post(offer)
        await host.saved()
        await expect(host.content).to_have_text("Text by Ann")
        await page.locator("iframe").evaluate("(frame, src) => frame.src = src", ann["embedUrl"])
        await until(lambda: doc.reads("Text by Ann unsent"))
        await expect(host.inside.get_by_role("button", name="Here now: Ann")).to_be_visible()
        await page.goto("about:blank")


async def test_a_space_and_a_framed_link_leave_no_way_in(visit, tmp_path):
    site = Site()
    site.url = f"http://127.0.0.1:{site.port}"  # of the same site, so storage is not partitioned
    async with (
        local_server(tmp_path / "data", frame_ancestors=site.url) as server,
        site.serving(bare_host),
    ):
        space = await create_space(server, {"first.md": "One", "second.md": "Two"})
        doc = await server.create("# Linked")
        tab = await visit(framing(site.url, (await pass_for(space, "Ann"))["embedUrl"]))
        host, page = Framed(tab.page), tab.page
        tree = host.inside.get_by_role("navigation", name="Space")
        await expect(tree.get_by_text("first")).to_be_visible()
        await expect(host.inside.get_by_role("button", name="Share")).to_have_count(0)
        for name, text in (("first", "One"), ("second", "Two")):
            await tree.get_by_text(name).click()
            await expect(host.content).to_have_text(text)
            await host.saved()
        await host.write("!")
        second = await space.at("second.md")
        await until(lambda: second.reads("Two!"))
        await host.saved()

        await page.goto(framing(site.url, doc.url))
        await host.hears(type="coedit:title", title="Linked", slug=doc.slug)
        await host.saved()

        await page.goto(server.url)
        stored = await page.evaluate(STORED)
        assert not re.search(f"pass_|{doc.token}|Linked", stored["small"]) and not stored["rows"]
        assert "Linked" not in await page.locator("body").text_content()
        # Control: opened by itself, a link is remembered.
        await page.goto(doc.url)
        await tab.saved()
        assert doc.token in (await page.evaluate(STORED))["small"]
        await page.goto("about:blank")


async def test_in_a_space_the_pass_alone_decides_whoever_is_signed_in(visit, tmp_path):
    site = Site()
    site.url = f"http://127.0.0.1:{site.port}"  # of the same site, so the frame has the cookie
    async with (
        local_server(tmp_path / "data", frame_ancestors=site.url, **WITH_ACCOUNTS) as server,
        site.serving(bare_host),
    ):
        space, bob = await create_space(server, {"in/second.md": "Two"}), await someone(server)
        await bob.join(space)
        ok(await space.put("dot.svg", b'<svg xmlns="http://www.w3.org/2000/svg" width="9"/>'))
        doc = await space.add("in/first.md", "One\n\n[next](second.md) ![dot](../dot.svg)\n\nEnd")
        address = f"{server.url}/embed/d/{doc.slug}"
        tab = await visit("about:blank")
        host, page = Framed(tab.page), tab.page
        await bob.enter(page.context)
        await page.goto(framing(site.url, address))
        await host.hears(type="coedit:pass-wanted")
        assert await host.frame.evaluate("fetch('/me').then((reply) => reply.ok)")
        await expect(host.content).to_have_count(0)

        await host.post({"type": "coedit:pass", "token": (await pass_for(doc, "Cy"))["token"]})
        await host.saved()
        await expect(host.content.get_by_alt_text("dot")).to_have_js_property("naturalWidth", 9)
        await host.write("!")
        await until(lambda: doc.reads("One\n\n[next](second.md) ![dot](../dot.svg)\n\nEnd!"))
        assert ok(await doc.get("authors"))["spans"][-1]["by"] == "Cy"
        link = host.content.get_by_role("link", name="next")
        await expect(link).to_have_count(0)

        # Control: with a pass to the space, the link leads on.
        await host.post({"type": "coedit:pass", "token": (await pass_for(space, "Cy"))["token"]})
        await link.click(modifiers=["ControlOrMeta"])
        await expect(host.content).to_have_text("Two")
        await page.goto("about:blank")


async def test_an_expired_pass_waits_a_little_for_the_host_and_then_locks(
    visit, tmp_path, monkeypatch
):
    site = Site()
    async with (
        local_server(tmp_path / "data", frame_ancestors=site.url) as server,
        site.serving(bare_host),
    ):
        doc = await server.create("Text")
        first = await pass_for(doc, "Ann", expiresIn=300)
        tab = await visit(framing(site.url, first["embedUrl"]))
        host, page = Framed(tab.page), tab.page
        await host.saved()

        async def give(**fields):
            token = (await pass_for(doc, "Ann", **fields))["token"]
            await host.post({"type": "coedit:pass", "token": token})

        async def move_clock(seconds):
            def is_refusal(reply):
                return reply.status == 401 and "collab-session" in reply.url

            async with page.expect_response(is_refusal):
                later = now_ms() + seconds * 1000
                monkeypatch.setattr("coedit_collab.auth.guests.now_ms", lambda: later)

        await move_clock(300)
        await host.write(" late")
        await give(expiresIn=600)
        await until(lambda: doc.reads("Text late"))
        await host.saved()
        await expect(host.banners).to_have_text("")

        # The grace ends when the test says so.
        await host.frame.evaluate(
            """() => { const later = setTimeout;
            window.setTimeout = (run, ms) =>
                ms === 10000 ? (window.endGrace = run) && 0 : later(run, ms); }"""
        )
        await move_clock(600)
        await host.write(" lost")
        await host.frame.evaluate("endGrace()")
        await expect(host.banners).to_contain_text("Your access has expired.")
        await expect(host.banners).to_contain_text("with “lost”")
        await expect(host.content).to_have_attribute("contenteditable", "false")
        await give()
        await expect(host.content).to_have_attribute("contenteditable", "true")
        assert await doc.text() == "Text late"
        await page.goto("about:blank")
