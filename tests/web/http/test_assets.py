"""The pages' scripts and styles."""

import re

import httpx
import pytest

from coedit.http.assets import STATIC


@pytest.fixture
async def http(server):
    async with httpx.AsyncClient(base_url=server.url, trust_env=False) as http:
        yield http


@pytest.mark.parametrize("encoding", ["gzip", "identity"])
@pytest.mark.parametrize(
    ("name", "kind"),
    [("editor.js", "text/javascript"), ("editor.css", "text/css"), ("icon.svg", "image/svg+xml")],
)
async def test_a_file_comes_whole_and_compressed_if_asked(http, name, kind, encoding):
    reply = await http.get(f"/static/{name}", headers={"Accept-Encoding": encoding})
    assert reply.content == (STATIC / name).read_bytes()
    assert reply.headers["content-type"].partition(";")[0] == kind
    assert reply.headers.get("content-encoding", "identity") == encoding


async def test_the_editor_starts_with_under_300_kb_of_script(http):
    sizes, waiting = {}, ["editor.js"]
    while waiting:
        reply = await http.get(f"/static/{(name := waiting.pop())}")
        sizes[name] = reply.num_bytes_downloaded
        imported = re.findall(r'(?:from|import)"\./([\w-]+\.js)"', reply.text)
        waiting += set(imported) - {*sizes, *waiting}
    assert len(sizes) > 1 and sum(sizes.values()) < 300_000, sizes


async def test_a_browser_asks_each_time_and_gets_only_what_has_changed(http):
    first = await http.get("/static/editor.js")
    same = await http.get("/static/editor.js", headers={"If-None-Match": first.headers["etag"]})
    other = await http.get("/static/editor.css", headers={"If-None-Match": first.headers["etag"]})
    assert (same.status_code, same.content, other.status_code) == (304, b"", 200)
    for reply in (first, same):
        assert reply.headers["etag"] == first.headers["etag"]
        assert reply.headers["cache-control"] == "no-cache"
        assert reply.headers["vary"] == "Accept-Encoding"


async def test_a_chunk_is_kept_for_good_and_the_worker_that_names_it_is_not(http):
    chunk = next((STATIC / "diagrams").glob("chunk-*.js")).name
    kept, worker = [await http.get(f"/static/diagrams/{name}") for name in (chunk, "worker.js")]
    assert kept.headers["cache-control"] == "max-age=31536000, immutable"
    assert worker.headers["cache-control"] == "no-cache"
    assert worker.headers["content-security-policy"] == "default-src 'none'; script-src 'self'"


@pytest.mark.parametrize("name", ["editor.html", "absent.js", "%00.js", "x" * 5000 + ".js", ""])
async def test_pages_and_unknown_names_are_not_found(http, name):
    reply = await http.get(f"/static/{name}")
    assert (reply.status_code, reply.json()["code"]) == (404, "NOT_FOUND")


async def test_nothing_outside_the_folder_is_served(http, tmp_path):
    (outside := tmp_path / "outside.js").write_text("private")
    for way in ("", "%2e%2e/" * len(STATIC.parts)):
        assert (await http.get(f"/static/{way}{outside}")).status_code == 404
