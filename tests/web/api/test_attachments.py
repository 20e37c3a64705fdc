"""A document's files, over HTTP."""

import asyncio
import json
from hashlib import sha256
from io import BytesIO
from random import Random
from zipfile import ZipFile

import httpx
import pytest

from coedit_collab.actions.attachments import read_attachment
from coedit_collab.store import contents
from coedit_engine.errors import StoreUnavailable
from tests.collab.cluster.cluster import audited
from tests.support.clients import Client
from tests.support.documents import ok, refused
from tests.support.faults import CommitGate, sql

LARGE = Random(1).randbytes(700_000)  # three pieces


async def listed(doc):
    return [file["path"] for file in ok(await doc.get("attachments"))["attachments"]]


async def put(doc, path, data):
    return await doc.send("PUT", "attachments/-", data, path=path)


def left_over(server):
    return [sql(server, f"SELECT count(*) FROM {table}")[0][0] for table in ("contents", "uploads")]


async def test_a_file_comes_back_whole_and_only_from_its_own_document(server):
    doc, digest = await server.create("text"), sha256(LARGE).hexdigest()
    path = f"attachments/My-shot-{digest[:12]}.png"
    other, before = await server.create(f"![]({path})"), await doc.state()
    made = ok(await doc.send("POST", "attachments", LARGE, name="My shot.PNG", by="Ann"))
    expected = {"path": path, "size": 700_000, "type": "image/png", "sha256": digest, "by": "Ann"}
    assert made.items() >= (expected | {"revision": before["revision"]}).items()
    assert ok(await doc.upload("My shot.PNG", LARGE)) == made
    await server.restart()

    viewer = await doc.link("viewer")
    assert (await viewer.get(f"attachments/{path}")).content == LARGE
    assert await read_attachment(server.hub.database, doc.slug, f"./{path}") == LARGE
    assert (await listed(viewer), await listed(other)) == ([path], [])
    refused(await other.get(f"attachments/{path}"), 404, "NOT_FOUND")
    [event] = ok(await doc.get("events/pending", after=before["eventCursor"]))["events"]
    assert (event["type"], event["data"]["path"]) == ("attachment.added", path)
    rows = await audited(doc, action="attachment.add", actor="Ann", outcome="applied")
    assert [row["target"] for row in rows] == [path]
    empty = ok(await doc.upload("empty.txt", b""))["path"]
    assert (await doc.get(f"attachments/{empty}")).content == b""


async def test_no_file_is_served_as_a_page_or_a_script_or_from_a_cache_unasked(server):
    doc = await server.create("")
    viewer, plain = await doc.link("viewer"), "application/octet-stream"
    kinds = {"a.html": plain, "a.js": plain, "a.css": plain, "a.xml": plain, "a": plain}
    for name, kind in (kinds | {"a.svg": "image/svg+xml", '図"\r\n.png': "image/png"}).items():
        made = ok(await doc.upload(name, b"<script>", {"Content-Type": "text/html"}))
        path = f"attachments/{made['path']}"
        headers = (await viewer.get(path)).headers
        assert (headers["content-type"], headers["x-content-type-options"]) == (kind, "nosniff")
        assert headers["content-security-policy"].split(";")[0] == "sandbox"
        assert headers["content-disposition"].startswith("inline") == (kind == "image/png")
    assert headers["content-disposition"].startswith("inline; filename*=UTF-8''%E5%9B%B3-")
    assert headers["cache-control"] == "private, no-cache"
    assert (await viewer.request("HEAD", path)).headers["content-length"] == "8"
    cached = {"If-None-Match": f"W/{headers['etag']}"}
    assert (await viewer.request("GET", path, headers=cached)).status_code == 304
    ok(await doc.post("pause"))
    refused(await viewer.request("GET", path, headers=cached), 403, "FORBIDDEN")


async def test_an_owner_puts_a_file_at_any_path_and_no_upload_overwrites_it(server):
    doc = await server.create("")
    for path in ("../up.png", "/docs/top.png", "img/cafe\u0301 50%?.png", "-", ".github/a.png"):
        ok(await put(doc, path, b"old"))
        ok(await put(doc, path, path.encode()))
        assert (await doc.get("attachments/-", path=path)).content == path.encode()
    assert (await doc.get("attachments/img/café 50%25%3F.png")).status_code == 200
    assert left_over(server) == [5, 0]
    for path in ("", "..", "a/..", "a\\b", "a\0", ".GIT/hooks/a", "/C:/a", "a/.. /b"):
        refused(await put(doc, path, b"x"), 400, "INVALID_REQUEST")
    assert refused(await put(doc, "a" * 501, b"x"), 413, "TOO_LARGE")["limit"] == "max_path_length"

    path = ok(await doc.upload("a.png", b"first"))["path"]
    ok(await put(doc, path, b"cropped"))
    refused(await doc.upload("a.png", b"first"), 409, "PATH_TAKEN")
    assert (await doc.get(f"attachments/{path}")).content == b"cropped"


async def test_a_form_or_a_missing_name_is_explained(server):
    doc = await server.create("")
    form = {"Content-Type": "multipart/form-data; boundary=x"}
    assert (
        "--data-binary"
        in refused(await doc.upload("a", b"x", form), 400, "INVALID_REQUEST")["error"]
    )
    assert (
        refused(await doc.send("POST", "attachments", b"x"), 400, "INVALID_REQUEST")["field"]
        == "name"
    )
    assert await listed(doc) == []


async def answer_to_the_headers(doc, size):
    url = httpx.URL(doc.server.url)
    reader, writer = await asyncio.open_connection(url.host, url.port)
    head = f"POST /documents/{doc.slug}/attachments?name=a&token={doc.token} HTTP/1.1\r\n"
    writer.write(f"{head}Host: {url.host}\r\nContent-Length: {size}\r\n\r\n".encode())
    await asyncio.wait_for(reader.readuntil(b"\r\n\r\n"), 30)
    body = json.loads(await reader.readuntil(b"}"))
    writer.close()
    return body.get("limit") or body["code"]


async def test_each_limit_is_named_before_the_body_is_read(start_server):
    limits = {"max_attachment_bytes": 700_000, "max_attached_bytes": 1_000_000}
    server = await start_server(max_attachments=2, max_request_bytes=1000, **limits)
    doc = await server.create("")
    assert ok(await doc.get("collab-session"))["maxAttachmentBytes"] == 700_000
    assert await answer_to_the_headers(doc, 700_001) == "max_attachment_bytes"
    assert await answer_to_the_headers(await doc.link("commenter"), 700_000) == "FORBIDDEN"
    ok(await doc.upload("a", LARGE))
    assert await answer_to_the_headers(doc, 300_001) == "max_attached_bytes"

    async def chunked(data):
        yield data

    for data, limit in ((LARGE + b"!", "max_attachment_bytes"), (LARGE[1:], "max_attached_bytes")):
        assert refused(await doc.upload("b", chunked(data)), 413, "TOO_LARGE")["limit"] == limit
    ok(await doc.upload("b", LARGE[:300_000]))
    assert refused(await doc.upload("c", b""), 413, "TOO_LARGE")["limit"] == "max_attachments"
    ok(await doc.upload("a", LARGE))
    assert len(await audited(doc, action="attachment.add", code="TOO_LARGE")) == 5
    assert left_over(server) == [5, 0]


async def test_uploads_that_share_a_commit_share_the_limit(start_server, monkeypatch):
    server = await start_server(max_attachments=2)
    doc, staged = await server.create(""), asyncio.Barrier(5)
    stage = contents.stage

    async def together(*arguments):
        await stage(*arguments)
        await staged.wait()

    monkeypatch.setattr(contents, "stage", together)
    replies = await asyncio.gather(*(doc.upload("a", bytes([number])) for number in range(5)))
    assert sorted(reply.status_code for reply in replies) == [200, 200, 413, 413, 413]
    assert left_over(server) == [2, 0]


@pytest.mark.parametrize(("change", "status"), [("pause", 403), ("revoke", 403), ("delete", 410)])
async def test_typing_goes_on_during_an_upload_and_access_is_checked_after_it(
    server, monkeypatch, change, status
):
    doc = await server.create("text")
    editor, execute = await doc.link(), server.hub.database.execute
    halfway, go_on = asyncio.Event(), asyncio.Event()

    async def held(changes, timeout):
        if changes[0].values[1:2] == (1,):  # the second piece
            halfway.set()
            await go_on.wait()
        await execute(changes, timeout)

    monkeypatch.setattr(server.hub.database, "execute", held)
    upload = asyncio.create_task(editor.upload("a.png", LARGE))
    await halfway.wait()
    async with Client(doc) as typist:
        await typist.type("!")
        await typist.saved()
    ok(await doc.post(change))
    go_on.set()
    assert (await upload).status_code == status
    assert (left_over(server), sql(server, "SELECT * FROM attachments")) == ([0, 0], [])


async def test_a_retry_gets_its_first_answer_and_brings_nothing_back(server):
    doc, key = await server.create(""), {"Idempotency-Key": "once"}
    first = ok(await doc.upload("a.png", LARGE, key))
    refused(await doc.upload("a.png", LARGE[::-1], key), 409, "IDEMPOTENCY_KEY_REUSED")
    ok(await doc.request("DELETE", f"attachments/{first['path']}"))
    assert ok(await doc.upload("a.png", LARGE, key)) == first
    ok(await doc.post("pause"))
    assert ok(await doc.upload("a.png", LARGE, key)) == first
    assert (await listed(doc), left_over(server)) == ([], [0, 0])


async def test_a_failed_commit_leaves_no_file(server, monkeypatch):
    doc, gate = await server.create(""), CommitGate(monkeypatch)
    upload = asyncio.create_task(doc.upload("a.png", LARGE))
    await gate.reached.wait()
    gate.open(StoreUnavailable("a fault"))
    refused(await upload, 503, "STORE_UNAVAILABLE")
    assert (await listed(doc), left_over(server)) == ([], [0, 0])


async def test_bytes_go_with_the_last_document_that_has_them(server):
    docs = [await server.create("") for _ in range(3)]
    [path] = {f"attachments/{ok(await doc.upload('a.png', LARGE))['path']}" for doc in docs}
    assert left_over(server) == [3, 0]
    ok(await docs[0].post("delete"))
    ok(await docs[1].request("DELETE", path))
    refused(await docs[0].get(path), 410, "GONE")
    refused(await docs[1].get(path), 404, "NOT_FOUND")
    assert (await docs[2].get(path)).content == LARGE
    ok(await docs[2].post("delete"))
    assert (left_over(server), sql(server, "SELECT * FROM attachments")) == ([0, 0], [])


async def test_a_new_history_keeps_only_the_files_that_are_still_named(server):
    doc = await server.create("text")
    shown, suggested, _ = [ok(await doc.upload(name, name.encode()))["path"] for name in "ébc"]
    ok(await doc.op("suggestion.add", kind="insert", quote="text", content=f"![]({suggested})"))
    ok(await doc.post("replace", {"markdown": f"text ![]({shown.replace('é', '%C3%A9')})"}))
    assert (await listed(doc), left_over(server)) == ([suggested, shown], [2, 0])


async def test_an_agent_under_a_rule_cannot_erase_what_the_text_shows(server):
    doc = await server.create("# Legal\n\n![](seal.png)\n")
    ok(await put(doc, "seal.png", b"seal"))
    bound, free = [await doc.link(kind="agent") for _ in range(2)]
    rule = {"id": "legal", "section": "Legal", "links": [bound.link_id]}
    ok(await doc.request("PUT", "policy", {"rules": [rule]}))
    refused(await bound.request("DELETE", "attachments/seal.png"), 403, "POLICY_DENIED")
    ok(await free.request("DELETE", "attachments/seal.png"))


async def test_damaged_bytes_never_pass_for_the_file_and_an_upload_mends_them(server):
    doc = await server.create("")
    small, large = [ok(await doc.upload("a", data))["path"] for data in (b"small", LARGE)]
    sql(server, "UPDATE contents SET data = zeroblob(length(data)) WHERE number = 0")
    refused(await doc.get(f"attachments/{small}"), 409, "ATTACHMENT_DAMAGED")
    with pytest.raises(httpx.RemoteProtocolError):
        await doc.get(f"attachments/{large}")
    ok(await doc.upload("a", LARGE))
    assert (await doc.get(f"attachments/{large}")).content == LARGE


async def unzipped(doc):
    reply = await (await doc.link("viewer")).get("export", format="zip")
    assert reply.headers["content-disposition"].endswith("Plan.zip")
    archive = ZipFile(BytesIO(reply.content))
    return {name: archive.read(name) for name in archive.namelist()}


async def test_a_zip_has_the_text_as_it_came_and_the_files_that_it_names(server):
    text = "\ufeff![](img/%E5%9B%B3.png)\r\n![](../../a.png) ![](/document/a.png)\r\n"
    doc = await server.create(text, title="Plan")
    assert await unzipped(doc) == {"Plan.md": text.encode()}
    ok(await put(doc, "img/図.png", LARGE))
    ok(await doc.upload("pasted-by-mistake.png", b"secret"))
    assert await unzipped(doc) == {"Plan.md": text.encode(), "img/図.png": LARGE}

    ok(await put(doc, "../../a.png", b"up"))
    ok(await put(doc, "/document/a.png", b"top"))
    folder = "document_/document_/document_"
    assert await unzipped(doc) == {
        f"{folder}/Plan.md": text.encode(),
        f"{folder}/img/図.png": LARGE,
        "document_/a.png": b"up",
        "document/a.png": b"top",
    }
