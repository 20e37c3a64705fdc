"""A space through backup, restore and check, and on the admin page."""

import asyncio
from hashlib import sha256

import pytest

from coedit.operators import backups
from coedit.settings import Settings
from coedit_collab.spaces.erasing import Eraser
from tests.support.documents import ok, refused
from tests.support.faults import sql
from tests.support.server import local_server, until
from tests.support.spaces import create_space
from tests.web.api.spaces.test_files import exported, shown
from tests.web.operators.tools import OPERATOR, OPERATOR_TOKEN


async def test_a_space_comes_back_from_a_backup_and_its_cursors_stay_good(
    server, either_store, tmp_path
):
    space = await create_space(server, {"a.md": "![](a.png)\r\n", "old.md": "Old"})
    for name in ("a", "secret", "old"):
        ok(await space.put(f"{name}.png", name.encode()))
    doc, gone = await space.at("a.md"), await space.link()
    outsider = await doc.link()
    sponsored = ok(await gone.doc(doc.slug).post("access-links", {"role": "viewer"}))["token"]
    ok(await space.request("DELETE", f"access-links/{gone.link_id}"))
    ok(
        await outsider.op(
            "edit.apply", kind="insert", quote="![](a.png)", content="![](secret.png)"
        )
    )
    deletions = [ok(await space.post("delete", {"path": path})) for path in ("old.md", "old.png")]
    files, file = await exported(space), tmp_path / "backup"

    async def saved(settings):
        await asyncio.to_thread(asyncio.run, backups.back_up(settings, file))

    await saved(server.settings)
    before = await space.events()
    await space.add("lost.md")
    cursor = ok(await space.get(""))["eventCursor"]
    store = {"data": tmp_path / "unused"} | either_store
    await backups.restore(Settings(**store), file, False)
    await saved(Settings(**store))  # and once more, from that kind of store
    await backups.restore(Settings(**store), file, True)

    async with local_server(**store) as restored:
        space, outsider = space.on(restored), outsider.on(restored)
        assert await exported(space) == files
        assert (await space.events())[: len(before)] == before
        assert {(each["type"], each["path"]) for each in await space.events(cursor)} == {
            ("document.replaced", "a.md"),
            ("document.replaced", "old.md"),
        }
        assert [await shown(outsider, path) for path in ("a.png", "secret.png")] == [b"a", None]
        for token in (gone.token, sponsored):
            refused(await outsider.with_token(token).get("state"), 401, "UNAUTHORIZED")
        for deletion in deletions:
            ok(await space.post("restore", {"id": deletion["id"]}))
        assert await exported(space) == files | {"old.md": b"Old", "old.png": b"old"}


async def test_check_names_a_spaces_damage(server, capsys):
    space = await create_space(server, {"a.md": ""})
    ok(await space.put("a.png", b"image"))
    await backups.check(server.settings)
    sql(server, "UPDATE contents SET data = x'00' WHERE sha256 = ?", sha256(b"image").hexdigest())
    sql(server, "DELETE FROM documents")
    with pytest.raises(SystemExit):
        await backups.check(server.settings)
    said = capsys.readouterr().err
    assert f"space {space.id}: the bytes of the file 'a.png' are damaged" in said
    assert f"space {space.id}: the document at 'a.md' is missing" in said


async def test_an_erasure_that_a_stop_cut_short_ends_at_the_next_start(server, monkeypatch):
    space = await create_space(server, {"a.md": "Private words"}, name="Private")
    doc = await space.at("a.md")
    ok(await doc.upload("a.png", b"image"))
    with monkeypatch.context() as patch:
        patch.setattr(Eraser, "catch_up", lambda self: asyncio.sleep(0))
        ok(await space.request("DELETE", ""))
    refused(await doc.get("state"), 410, "GONE")
    assert sql(server, "SELECT * FROM projections")
    await server.restart()
    tables = ("projections", "versions", "entries", "contents")
    await until(lambda: not any(sql(server, f"SELECT * FROM {table}") for table in tables))
    assert sql(server, "SELECT name FROM spaces") == [("",)]


async def test_the_operator_finds_who_was_refused_in_a_space_and_why(start_server, either_store):
    server = await start_server(operator_token=OPERATOR_TOKEN, **either_store)
    space = await create_space(server, {"a.md": ""}, name="Handbook")
    link = await space.link(name="Leaver")
    route = f"/admin/spaces/{space.id}/links/{link.link_id}/revoke"
    ok(await server.http.post(route, headers=OPERATOR))
    refused(await link.move("a.md", "b.md"), 401, "UNAUTHORIZED")
    await server.hub.journal.audit.flush(30)

    async def overview(**query):
        return ok(await server.http.get("/admin/overview", params=query, headers=OPERATOR))

    found = await overview(find="leaver")
    (line,), (row,) = found["timeline"], found["audit"]
    assert (line["slug"], line["action"], line["cause"]) == (space.id, "entry.move", "link-revoked")
    assert (row["slug"], row["linkName"], row["code"]) == (space.id, "Leaver", "UNAUTHORIZED")
    its = await overview(slug=space.id)
    assert (its["documents"][0]["title"], len(its["links"])) == ("Handbook", 3)
    assert its["audit"][1]["target"] == "the link of Leaver"
    assert its["audit"][2]["actor"] == "the owner"
    assert link.token not in server.log_text()
