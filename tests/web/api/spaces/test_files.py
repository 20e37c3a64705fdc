"""A space's files, its zips, and which files a document's own readers get."""

import io
import stat
from zipfile import ZIP_BZIP2, ZIP_DEFLATED, ZipFile, ZipInfo

from tests.support.clients import Client
from tests.support.documents import ok, refused
from tests.support.faults import sql
from tests.support.spaces import create_space

SECRET = "![](../private/secret.png)"


def zipped(files):
    with ZipFile(buffer := io.BytesIO(), "w", ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return buffer.getvalue()


async def exported(space):
    archive = ZipFile(io.BytesIO((await space.get("export")).content))
    return {name: archive.read(name) for name in archive.namelist()}


async def shown(doc, path):
    reply = await doc.get("attachments/-", path=path)
    assert reply.status_code in (200, 404)
    return reply.content if reply.status_code == 200 else None


async def append(doc, text):
    ok(await doc.op("rewrite.apply", content=f"{await doc.text()}\n\n{text}", force=True))


async def test_a_file_is_stored_once_replaced_and_never_run(server):
    space = await create_space(server, {"a.md": "A\r\n"})
    for path in ("page.html", "copy/page.html"):
        ok(await space.put(path, b"<script>"))
    reply = await space.get("files/page.html")
    assert (reply.content, reply.headers["content-type"]) == (
        b"<script>",
        "application/octet-stream",
    )
    assert reply.headers["content-security-policy"].startswith("sandbox")
    assert (await space.get("files/a.md")).content == b"A\r\n"
    for path in ("a.md", "Page.html", "copy"):
        refused(await space.put(path, b"refused"), 409, "PATH_TAKEN")
    careful = space.request("PUT", "files/page.html", headers={"If-None-Match": "*"}, data=b"no")
    refused(await careful, 409, "PATH_TAKEN")
    refused(await space.put("%2E%2E/x", b"refused"), 400, "INVALID_REQUEST")
    refused(await (await space.link("viewer")).put("x", b"refused"), 403, "FORBIDDEN")
    assert sql(server, "SELECT data FROM contents") == [(b"<script>",)]
    for path in ("page.html", "copy/page.html"):
        ok(await space.put(path, b"new"))
    assert (await space.events())[-1]["type"] == "entry.updated"
    assert sql(server, "SELECT data FROM contents") == [(b"new",)]
    deletions = [ok(await space.post("delete", {"path": path})) for path in ("page.html", "copy")]
    refused(await space.get("files/page.html"), 404, "NOT_FOUND")
    for deletion in deletions:
        assert sql(server, "SELECT data FROM contents")
        ok(await space.request("DELETE", f"trash/{deletion['id']}"))
    assert sql(server, "SELECT * FROM contents") == sql(server, "SELECT * FROM uploads") == []


async def test_only_an_insiders_reference_opens_a_file(start_server, either_store):
    space = await create_space(server := await start_server(**either_store))
    for name in ("secret", "typed", "sent", "embedded", "first"):
        ok(await space.put(f"private/{name}.png", name.encode()))
    doc = await space.add("docs/a.md", "![](/private/first.png) ![](later.png)\n\n")
    outsider = await doc.link()
    async with Client(doc) as insider, Client(outsider) as guest:
        # They take turns, key by key.
        for mine, theirs in zip("![](../private/typed.png) ", SECRET, strict=True):
            for client, key, at in ((insider, mine, "\n\n"), (guest, theirs, None)):
                await client.type(key, at and client.text.index(at))
                await client.saved()
                await (guest if client is insider else insider).sees(client.text)
    await append(doc, "![](../private/sent.png) ![[EMBEDDED.png|50]]")
    ok(await space.put("docs/later.png", b"later"))
    paths = ["../private/typed.png", "../private/sent.png", "EMBEDDED.png", "/private/first.png"]
    found = [await shown(outsider, path) for path in (*paths, "later.png")]
    assert found == [b"typed", b"sent", b"embedded", b"first", b"later"]

    await server.restart()
    await append(outsider, "```\n![[secret.png]]\n```")
    suggestion = {
        "kind": "insert",
        "quote": "![](later.png)",
        "content": "![](/private/secret.png)",
    }
    made = ok(await outsider.op("suggestion.add", **suggestion))
    ok(await doc.op("suggestion.accept", markId=made["markId"]))
    ok(await doc.op("rewrite.apply", content=(await doc.text()).replace("```", ""), force=True))
    ok(await space.move("docs", "moved"))
    listed = ok(await outsider.get("attachments"))["attachments"]
    assert {each["path"] for each in listed} == {*paths, "later.png"}

    await append(doc, SECRET)
    ok(await space.put("private/sent.png", b"newer"))
    assert await shown(outsider, "../private/sent.png") == b"newer"
    ok(await space.post("delete", {"path": "private"}))
    assert await shown(outsider, "../private/secret.png") == b"secret"


async def test_mending_a_reference_does_not_vouch_for_it(server):
    space = await create_space(server, {"docs/a.md": "![](../private/own.png)"})
    for name in ("secret", "own"):
        ok(await space.put(f"private/{name}.png", name.encode()))
    outsider = await (await space.at("docs/a.md")).link()
    await append(outsider, f"{SECRET} ![](../private/own.png)")
    ok(await space.move("private", "kept", mendLinks=True))
    assert "../kept/secret.png" in await outsider.text()
    assert [await shown(outsider, f"../kept/{name}.png") for name in ("own", "secret")] == [
        b"own",
        None,
    ]


async def test_an_adopted_text_opens_nothing(server):
    space, doc = await create_space(server), await server.create(SECRET)
    ok(await space.put("private/secret.png", b"secret"))
    ok(await space.post("adopt", {"path": "docs/a.md", "slug": doc.slug, "token": doc.token}))
    await append(space.doc(doc.slug), "![](/private/secret.png)")
    assert await shown(doc, "../private/secret.png") is None
    assert await shown(doc, "/private/secret.png") == b"secret"

    # To the next space, the principals of this one are outsiders too.
    await append(space.doc(doc.slug), "![](next.png)")
    await append(doc, "A turn of the pen.")
    ok(await (other := await create_space(server)).put("next.png", b"next"))
    ok(await other.post("adopt", {"path": "a.md", "slug": doc.slug, "token": space.token}))
    assert await shown(doc, "next.png") is None


async def test_an_upload_shows_in_the_tree_and_outlasts_its_document(server):
    space = await create_space(server, {"a.md": "", "b.md": "B"})
    ok(await space.put("Attachments/old.png", b"old"))
    first, second = await space.at("a.md"), await space.at("b.md")
    path = ok(await (await first.link()).upload("shot.png", b"shot"))["path"]
    assert (await space.tree())[path.capitalize()]["size"] == 4
    owner = await first.link("owner")
    ok(await owner.send("PUT", "attachments/planted.sh", b"no"))
    ok(await first.send("PUT", "attachments/Attachments/old.png", b"other"))
    assert "planted.sh" not in await space.tree()
    assert (await space.get("files/Attachments/old.png")).content == b"old"

    async with Client(second) as client:
        await client.type(f"![]({path})")
        await client.saved()
    for gone in ("a.md", "Attachments"):
        deletion = ok(await space.post("delete", {"path": gone}))
        ok(await space.request("DELETE", f"trash/{deletion['id']}"))
    assert await shown(await second.link("viewer"), path) == b"shot"


async def test_a_zip_comes_back_byte_for_byte(start_server, either_store):
    space = await create_space(server := await start_server(**either_store))
    files = {f"many/{number}.md": f"# {number}\n".encode() for number in range(40)} | {
        "windows.md": b"\xef\xbb\xbf# Title\r\n\r\n![](img/a.png)\r\n",
        "wide.md": "日本語\n".encode("utf-16"),
        "mixed.md": b"a\r\nb\nc\r",
        "cafe\u0301/empty.md": b"",
        "img/a.png": bytes(range(256)) * 2000,
        "img/same.png": bytes(range(256)) * 2000,
        ".obsidian/empty": b"",
    }
    send = {"data": zipped(files), "headers": {"Idempotency-Key": "k"}}
    first = ok(await space.request("POST", "import", **send))
    assert (first["added"], first["skipped"]) == (sorted(files), [])
    assert ok(await space.request("POST", "import", **send)) == first
    assert await exported(space) == files
    assert not server.hub.rooms
    assert await shown(await space.at("windows.md"), "img/a.png") == files["img/a.png"]
    ok(await (await space.at("wide.md")).post("pause"))
    assert refused(await (await space.link()).get("export"), 403, "FORBIDDEN")["path"] == "wide.md"


async def test_a_hostile_zip_adds_only_what_is_safe_and_names_the_rest(start_server):
    server = await start_server(max_attachment_bytes=1000, max_import_bytes=10_000)
    space = await create_space(server, {"in/taken.md": "Mine"})
    link, odd, dos = ZipInfo("link.md"), ZipInfo("odd.md"), ZipInfo("dos\\fine.md")
    link.external_attr, odd.compress_type, dos.create_system = stat.S_IFLNK << 16, ZIP_BZIP2, 0
    invalid = ["../up.md", "/top.md", "a/../../b.md", ".git/config", "__MACOSX/._a.md", link, odd]
    files = dict.fromkeys(
        [*invalid, "Fine.md", "fine.MD", "taken.md", "nXme.md", "uYYf.md", dos], "x"
    )
    data = zipped(files | {"big.png": bytes(1001), "binary.md": b"\0\1"})
    data = data.replace(b"nXme", b"n\xe9me").replace(b"uYYf", "uéf".encode())
    result = ok(await space.request("POST", "import", data=data, path="in"))
    assert result["added"] == ["in/Fine.md", "in/dos/fine.md", "in/uéf.md"]
    codes = {each["path"].removeprefix("in/"): each["code"] for each in result["skipped"]}
    names = [getattr(each, "filename", each) for each in invalid]
    assert codes == dict.fromkeys([*names, "n\ufffdme.md", "binary.md"], "INVALID_REQUEST") | {
        "fine.MD": "PATH_TAKEN",
        "taken.md": "PATH_TAKEN",
        "big.png": "TOO_LARGE",
    }

    before = await exported(space)
    refused(await space.request("POST", "import", data=data[:-30]), 400, "INVALID_REQUEST")
    for data in (zipped({"bomb.md": "x" * 40_001}), bytes(10_001)):
        refused(await space.request("POST", "import", data=data), 413, "TOO_LARGE")
    size = (40_001).to_bytes(4, "little")
    liar = zipped({"liar.md": "x" * 40_001}).replace(size, (5).to_bytes(4, "little"))
    assert "damaged" in ok(await space.request("POST", "import", data=liar))["skipped"][0]["error"]
    assert await exported(space) == before


async def test_a_space_has_limits(start_server):
    space = await create_space(await start_server(max_space_entries=3, max_space_bytes=10))
    ok(await space.put("a", bytes(6)))
    assert refused(await space.put("b", bytes(5)), 413, "TOO_LARGE")["limit"] == "max_space_bytes"
    ok(await space.put("a", bytes(10)))
    data = zipped({"1.md": "", "2.md": "", "3.md": ""})
    result = ok(await space.request("POST", "import", data=data))
    assert (result["added"], result["skipped"][0]["code"]) == (["1.md", "2.md"], "TOO_LARGE")
    refused(await space.post("documents", {"path": "4.md", "markdown": ""}), 413, "TOO_LARGE")
