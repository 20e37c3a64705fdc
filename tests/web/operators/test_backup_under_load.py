"""Backups of a server that is being written to, with the commands in processes of their own."""

import asyncio
import sys

from playwright.async_api import expect

from tests.collab.cluster.cluster import Agent, Typist, holds_each_once, started, writing
from tests.support.browser import chromium, open_tab
from tests.support.documents import ok
from tests.support.server import ServerProcess
from tests.web.operators.tools import passes, run

COEDIT = (sys.executable, "-m", "coedit")


def flags(store):
    return [f"--{name}={value}" for name, value in store.items()]


async def lasting(doc):
    """All that a restore must keep of a document."""
    state = await doc.state()
    markdown = await doc.server.http.get(doc.url, headers={"Accept": "text/markdown"})
    versions = ok(await doc.get("versions"))["versions"]
    return {
        "file": markdown.content,
        "title": state["title"],
        "marks": [mark | {"anchor": "made anew"} for mark in state["marks"].values()],
        "export": (await doc.get("export", format="critic")).text,
        "authors": ok(await doc.get("authors"))["spans"],
        "links": {link["tokenId"]: link for link in ok(await doc.get("access-links"))["links"]},
        "policy": ok(await doc.get("policy"))["rules"],
        "versions": [ok(await doc.get(f"versions/{v['id']}")) for v in versions if v["name"]],
    }


async def furnished(server):
    doc = await server.create("\ufeff# Plän 😀\r\n\r\nShip on Friday.\r\n", title="Plan")
    bot = await doc.link(kind="agent", name="bot")
    ok(await bot.op("edit.apply", kind="insert", quote="Ship", content=" it"))
    ok(await bot.op("suggestion.add", kind="replace", quote="Friday", content="Monday"))
    thread = ok(await doc.op("comment.add", quote="Plän", text="Why?"))["markId"]
    ok(await bot.op("comment.reply", markId=thread, text="Because."))
    ok(await doc.post("versions", {"name": "Draft"}))
    ok(await doc.request("PUT", "policy", {"rules": [{"id": "a", "section": "Legal"}]}))
    ok(await doc.request("DELETE", f"access-links/{(await doc.link()).link_id}"))
    return doc


async def test_a_backup_under_load_restores_whole_into_either_store(
    either_store, postgres, tmp_path, start_server
):
    backup = tmp_path / "backup.gz"
    with ServerProcess(**{"data": tmp_path / "unused"} | either_store) as source:
        quiet, busy, deleted = (
            await furnished(source),
            *[await source.create("start") for _ in "ab"],
        )
        ok(await deleted.post("delete"))
        before, trail = await lasting(quiet), ok(await quiet.get("audit"))["entries"]
        async with writing(Typist(busy, "t"), Agent(busy, "a")) as writers:
            acknowledged = [word for writer in writers for word in writer.acknowledged]
            await asyncio.to_thread(passes, *COEDIT, "backup", backup, *flags(either_store))
        assert [writer.refusals for writer in writers] == [[], []]
        last = await busy.state()

    for store in ({"data": tmp_path / "restored"}, {"database": postgres.new_database()}):
        assert "Restored 3 documents" in passes(*COEDIT, "restore", backup, *flags(store))
        server = await start_server(**store)
        assert await lasting(quiet.on(server)) == before
        *kept, restored = ok(await quiet.on(server).get("audit"))["entries"]
        assert (kept, restored["action"]) == (trail, "backup.restore")
        assert (await deleted.on(server).get("state")).status_code == 410

        state = await busy.on(server).state()
        holds_each_once(state["markdown"], acknowledged)
        assert state["run"] != last["run"]
        assert state["revision"] > last["revision"]
        assert state["eventCursor"] > last["eventCursor"]
        # It is one moment: each writer's words have no gap, and the receipts match the text.
        for writer in writers:
            present = [word for word in writer.sent if word in state["markdown"]]
            assert present == writer.sent[: len(present)]
        agent = Agent(busy.on(server), "again")
        for word in writers[1].sent[max(len(present) - 2, 0) : len(present) + 2]:
            assert await agent.save(word)
            holds_each_once(await agent.doc.text(), [word])


async def test_a_tab_left_open_over_a_restore_is_told_and_keeps_its_text(database, tmp_path):
    backup, store = tmp_path / "backup.gz", f"--database={database}"
    with ServerProcess(tmp_path / "unused", database=database) as server:
        doc = await server.create("Text")
        async with chromium() as browser:
            tab = await (await open_tab(browser, doc.url, "Ann")).saved()
            passes(*COEDIT, "backup", backup, store)
            await tab.type(" after the backup", after="Text")
            await tab.saved()
            status, output = run(*COEDIT, "restore", "--force", backup, store)
            assert (status, "Stop every replica first" in output) == (1, True)

            await asyncio.to_thread(server.stop)
            passes(*COEDIT, "restore", "--force", backup, store)
            await started(server)

            await expect(tab.banners).to_contain_text("history was replaced")
            await tab.shows("Text")
            assert await tab.download(tab.button("Download").click()) == b"Text after the backup"
            assert tab.errors == []
        assert await doc.text() == "Text"
        assert "history-replaced" in [line["reason"] for line in server.logs("session refused")]
