"""A server on a disk that is really full: a small file system of the test's own."""

import asyncio
import os
import resource
import shutil
import subprocess
import tempfile
from contextlib import contextmanager, suppress
from pathlib import Path
from random import Random

import pytest
from playwright.async_api import expect

from tests.collab.cluster.cluster import Agent, Typist, all_landed, writing
from tests.support.browser import chromium, open_tab
from tests.support.clients import Client
from tests.support.documents import ok, refused
from tests.support.faults import sql
from tests.support.postgres import query
from tests.support.server import ServerProcess, until
from tests.support.spaces import create_space
from tests.web.operators.tools import OPERATOR, OPERATOR_TOKEN, passes, scrape

MB = 1024 * 1024
random = Random(0)


@contextmanager
def small_disk(size):
    """Not under `tmp_path`, which PostgreSQL's user cannot enter."""
    with tempfile.TemporaryDirectory() as folder:
        if subprocess.run(["mount", "-t", "tmpfs", "-o", f"size={size}", "x", folder]).returncode:
            pytest.skip("Mounting a small file system takes root on Linux.")
        try:
            yield Path(folder)
        finally:
            passes("umount", "--lazy", folder)


@pytest.fixture
def disk():
    with small_disk(32 * MB) as folder:
        yield folder


def served_from(disk, tmp_path, **settings):
    server = ServerProcess(tmp_path / "served", operator_token=OPERATOR_TOKEN, **settings)
    server.data = server.settings["data"] = disk / "data"
    return server


def fill(disk):
    with suppress(OSError), (disk / "filler").open("ab", buffering=0) as filler:
        while True:
            filler.write(bytes(MB))
    assert shutil.disk_usage(disk).free == 0


def noise(size):
    return random.randbytes(size // 2).hex()


async def create_until_refused(server, size):
    made = []
    while (
        reply := await server.http.post("/documents", json={"markdown": noise(size)})
    ).is_success:
        made.append(reply.json())
    return made, refused(reply, 503, "STORE_UNAVAILABLE")["fault"]


async def signs(server):
    """What /readyz, the metrics and the admin page each say."""
    ready, metrics = ok(await server.http.get("/readyz")), await scrape(server)
    overview = ok(await server.http.get("/admin/overview", headers=OPERATOR))
    return (
        ready["status"],
        metrics["coedit_ready"],
        metrics["coedit_store_full"],
        {ready.get("fault"), overview["replicas"][0]["writeFault"]},
    )


WELL = ("ready", 1, 0, {None})


async def recovers(server):
    async def is_well():
        return await signs(server) == WELL

    await until(is_well)


async def test_a_full_disk_shows_everywhere_and_clears_when_room_is_back(disk, tmp_path):
    with served_from(disk, tmp_path, version_seconds=3) as server:
        doc = await server.create("text")
        ok(await doc.op("edit.apply", kind="replace", quote="text", content="words"))
        assert await signs(server) == WELL
        async with Client(doc) as reader:
            fill(disk)
            _, fault = await create_until_refused(server, 20_000)
            assert "disk is full" in fault
            assert await signs(server) == ("degraded", 0, 1, {fault})
            assert (await until(lambda: server.logs("store full")))[0]["fault"] == fault
            await asyncio.sleep(4)  # the time for a version, whose failure would put the reader out
            assert (reader.closed, await doc.text()) == (None, "words")

        (disk / "filler").unlink()
        await recovers(server)
        await until(lambda: server.logs("store has room"))
        await server.create(noise(20_000))


async def test_a_file_that_does_not_fit_stops_nobody_and_an_owner_can_erase_one(disk, tmp_path):
    with served_from(disk, tmp_path) as server:
        doc = await server.create("text")
        reply = await doc.upload("large", random.randbytes(24 * MB))
        assert "no room for a file" in refused(reply, 503, "STORE_UNAVAILABLE")["fault"]
        assert await signs(server) == WELL
        path = (
            f"attachments/{ok(await doc.upload('fits', data := random.randbytes(6 * MB)))['path']}"
        )
        fill(disk)
        await create_until_refused(server, 20_000)
        refused(await doc.upload("small", b"small"), 503, "STORE_UNAVAILABLE")
        assert (await doc.get(path)).content == data
        ok(await doc.request("DELETE", path))
        await recovers(server)
        ok(await doc.upload("small", b"small"))


@pytest.mark.parametrize("end", ["stop", "kill"])
async def test_it_starts_on_a_full_disk_and_a_delete_makes_room(disk, tmp_path, end):
    with served_from(disk, tmp_path) as server:
        kept, large = await server.create("kept"), await server.create(noise(3 * MB))
        later = await server.create(text := noise(MB // 2))
        getattr(server, end)()
        fill(disk)
        server.start()

        assert (await kept.text(), (await signs(server))[0]) == ("kept", "degraded")
        await create_until_refused(server, 20_000)
        listed = ok(await server.http.get("/admin/overview", headers=OPERATOR))["documents"]
        assert [row["slug"] for row in listed[:2]] == [large.slug, later.slug]
        refused(await large.with_token(kept.token).post("delete"), 401, "UNAUTHORIZED")
        assert (await signs(server))[0] == "degraded"

        ok(await large.post("delete"))

        assert await signs(server) == WELL
        assert shutil.disk_usage(disk).free > 3 * MB
        ok(await kept.op("comment.add", text="There is room."))
        assert await later.text() == text
        assert sql(server, "PRAGMA integrity_check") == [("ok",)]


@pytest.mark.parametrize(("disk_mb", "size"), [(2, 50_000), (8, 600_000)])
async def test_a_disk_that_documents_fill_is_freed_by_deleting_again_and_again(
    tmp_path, disk_mb, size
):
    with small_disk(disk_mb * MB) as disk, served_from(disk, tmp_path) as server:
        made = []
        for _ in range(3):
            more, _ = await create_until_refused(server, size)
            made += more
            assert more
            assert (await signs(server))[0] == "degraded"
            for _ in range(max(400_000 // size, 2)):
                path = f"/admin/documents/{made.pop(0)['slug']}/delete"
                ok(await server.http.post(path, headers=OPERATOR))
            assert await signs(server) == WELL


async def test_with_no_reserve_it_still_serves_reads_and_says_what_it_cannot_do(disk, tmp_path):
    with served_from(disk, tmp_path) as server:
        doc = await server.create("kept")
        server.stop()
        (server.data / "coedit.reserve").unlink(missing_ok=True)
        fill(disk)
        server.start()

        assert await doc.text() == "kept"
        assert (
            "full"
            in refused(await doc.op("comment.add", text="x"), 503, "STORE_UNAVAILABLE")["fault"]
        )
        assert "coedit backup" in (await until(lambda: server.logs("store caveat")))[0]["detail"]
        (disk / "filler").unlink()
        await recovers(server)
        ok(await doc.op("comment.add", text="x"))
        assert (server.data / "coedit.reserve").stat().st_size == 8 * MB


async def test_a_quota_shows_although_the_disk_has_room(tmp_path):
    with ServerProcess(tmp_path / "data", operator_token=OPERATOR_TOKEN) as server:
        unlimited = resource.getrlimit(resource.RLIMIT_FSIZE)
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (MB, unlimited[1]))
        _, fault = await create_until_refused(server, 20_000)
        assert await signs(server) == ("degraded", 0, 1, {fault})
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, unlimited)
        await recovers(server)


async def test_a_full_postgresql_shows_and_lets_a_server_start(disk, postgres, start_server):
    (space := disk / "space").mkdir()
    owner = postgres.folder.stat()
    os.chown(space, owner.st_uid, owner.st_gid)
    postgres.run_sql(postgres.url(), f"CREATE TABLESPACE small LOCATION '{space}'")
    database = postgres.new_database("TABLESPACE small")
    name = (await query(database, "SELECT current_database()"))[0][0]
    try:
        server = await start_server(database=database, operator_token=OPERATOR_TOKEN)
        doc = await server.create("kept")
        fill(disk)
        await server.restart()
        assert await doc.text() == "kept"
        _, fault = await create_until_refused(server, 20_000)
        assert "No space left" in fault
        assert (await signs(server))[:3] == ("degraded", 0, 1)

        (disk / "filler").unlink()
        await recovers(server)
        await server.create(noise(20_000))
        await server.stop()
    finally:
        postgres.run_sql(postgres.url(), f"DROP DATABASE {name} WITH (FORCE)")
        postgres.run_sql(postgres.url(), "DROP TABLESPACE small")


async def test_an_operator_gets_out_of_it_from_the_admin_page_while_others_keep_trying(
    disk, tmp_path
):
    with served_from(disk, tmp_path) as server:
        doc = await server.create("start", title="Notes")
        await server.create(noise(2 * MB), title="A large dump")
        server.stop()
        fill(disk)
        server.start()
        await create_until_refused(server, 1000)
        writers = [Typist(doc, "typed"), Agent(doc, "sent")]

        async def write():
            async with writing(*writers):
                pass

        trying = asyncio.create_task(write())
        await until(lambda: all(writer.refusals for writer in writers))
        async with chromium() as browser:
            tab = await open_tab(browser, f"{server.url}/admin?token={OPERATOR_TOKEN}")
            await expect(tab.banners).to_contain_text("disk is full")
            await tab.page.locator("#documents a").first.click()
            await tab.button("Delete").click()
            await expect(tab.dialog).to_contain_text("A large dump")
            await tab.button("Delete", tab.dialog).click()
            await expect(tab.banners).to_be_hidden()
        await trying
        await all_landed(doc, writers)


async def test_a_space_can_be_read_and_erased_on_a_full_disk(disk, tmp_path):
    with served_from(disk, tmp_path) as server:
        space = await create_space(server, {"a.md": noise(MB)})
        ok(await space.put("a.bin", random.randbytes(4 * MB)))
        other = await server.create("Kept")
        fill(disk)
        refused(await space.put("b.bin", random.randbytes(MB)), 503, "STORE_UNAVAILABLE")
        assert list(await space.tree()) == ["a.bin", "a.md"]
        ok(await space.request("DELETE", ""))

        async def takes_writes():
            return (await other.op("comment.add", text="Again")).is_success

        await until(takes_writes)
        assert sql(server, "SELECT count(*) FROM contents") == [(0,)]
