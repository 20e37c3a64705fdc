"""What a release stored opens whole: its SQLite store, its PostgreSQL database and its backup."""

import asyncio
import gzip
import re
import time
from types import SimpleNamespace

import pytest
from click.testing import CliRunner

from coedit.cli import main
from tests.release.frozen import (
    SETTINGS,
    answer,
    assert_same,
    load_postgres,
    load_sqlite,
    owner_of,
    read_everything,
    read_json,
)
from tests.support.clients import Client
from tests.support.documents import ok, refused
from tests.support.server import until

YEAR_NS = 365 * 24 * 3600 * 10**9
EVENTS = "events/pending?after=0"
OF_A_RUN = ("run", "revision", "accessEpoch", "eventCursor", "cursor", "updatedAt", "mutationBase")


async def coedit(*arguments, input=None):
    """A command runs an event loop of its own."""
    arguments = list(map(str, arguments))
    run = CliRunner().invoke
    result = await asyncio.to_thread(run, main, arguments, input=input, catch_exceptions=False)
    assert result.exit_code == 0, result.stderr


@pytest.fixture(autouse=True)
def years_later(monkeypatch):
    """So that whatever would fail once the fixtures are old fails today."""
    now = time.time_ns
    monkeypatch.setattr(time, "time_ns", lambda: now() + 3 * YEAR_NS)


@pytest.fixture(params=["sqlite", "postgres"])
def empty(request, tmp_path):
    if request.param == "sqlite":
        setting, place = "data", tmp_path / "data"
    else:
        setting, place = "database", request.getfixturevalue("database")
    flags = (f"--{setting}", place)
    return SimpleNamespace(kind=request.param, place=place, settings={setting: place}, flags=flags)


@pytest.fixture
async def store(release, empty):
    if empty.kind == "sqlite":
        load_sqlite(release / "sqlite.sql", empty.place)
    else:
        await load_postgres(release / "postgres.sql", empty.place)
    return SimpleNamespace(**vars(empty), **read_json(release / f"{empty.kind}.json"))


async def assert_keys_replay(server, keyed):
    assert keyed
    for each in keyed:
        again = answer(await server.http.post(**each["request"]))
        assert again["status"] == 200
        assert_same(each["answer"], again)


async def assert_takes_writes(server, documents):
    """Also that marks kept their places, rules bind, and all of it survives a restart."""
    owner = owner_of(server, documents["review"])
    tokens = documents["review"]["tokens"]
    ann, agent = owner.with_token(tokens["editor"]), owner.with_token(tokens["agent editor"])
    before = await owner.state()
    last_audit = ok(await owner.get("audit"))["cursor"]
    told = ok(await owner.get("events/pending", types="review.finished"))["events"]
    reviews = ok(await owner.get("reviews"))["reviews"]
    assert [each["id"] for each in reviews] == [each["id"] for each in told] != []
    marks = {mark["quote"]: mark["id"] for mark in before["marks"].values()}

    async with Client(ann) as tab:
        await tab.sees(before["markdown"])
        await tab.type("New 🎉\n\n", at=0)
        await tab.saved()
    for quote in ("Alpha", "gamma", "delta"):
        ok(await ann.op("suggestion.accept", markId=marks[quote]))
    outdated = await ann.op("suggestion.accept", markId=marks["Shifting sands"])
    refused(outdated, 409, "SUGGESTION_OUTDATED")
    refused(await agent.op("text.replace", find="No w", content="W"), 403, "POLICY_DENIED")
    ok(await agent.op("comment.reply", markId=marks["café"], text="Still here"))
    ok(await owner_of(server, documents["paused"]).post("resume"))
    texts = {}
    for name in documents.keys() - {"review", "revoked", "deleted"}:
        doc = owner_of(server, documents[name])
        texts[name] = "Start. " + await doc.text()
        ok(await doc.op("document.set", content=texts[name]))

    await server.restart()
    after = await owner.state()
    edited = before["markdown"].replace("Alpha beta gamma delta", "Ålpha beta gamma rays ")
    assert after["markdown"] == "New 🎉\n\n" + edited
    assert [reply["text"] for reply in after["marks"][marks["café"]]["replies"]] == ["Still here"]
    events = ok(await owner.get("events/pending", after=before["eventCursor"]))["events"]
    assert "comment.replied" in [event["type"] for event in events]
    audit = ok(await owner.get("audit", after=last_audit))["entries"]
    assert "comment.reply" in [entry["action"] for entry in audit]
    assert {name: await owner_of(server, documents[name]).text() for name in texts} == texts
    assert not server.logs("internal error")


@pytest.mark.parametrize("dump", ["sqlite.sql", "postgres.sql"])
def test_every_table_of_the_fixture_has_rows(release, dump):
    script = (release / dump).read_text("utf-8")
    tables = set(re.findall(r"(?m)^CREATE TABLE ([\w.]+)", script))
    assert len(tables) >= 13
    assert tables - set(re.findall(r'(?m)^INSERT INTO "?([\w.]+)', script)) == set()


async def test_a_store_answers_what_its_release_answered(store, start_server):
    server = await start_server(**SETTINGS, **store.settings)
    assert_same(store.reads, await read_everything(server, store.documents))
    for accounts in (True, False):
        server.settings = server.settings.model_copy(update={"accounts": accounts})
        await server.restart()
        assert ok(await server.http.get("/auth/options"))["accounts"] is accounts
        assert_same(store.reads, await read_everything(server, store.documents))


async def test_its_keys_and_sessions_still_work(store, start_server):
    server = await start_server(**SETTINGS, **store.settings)
    owner, then = owner_of(server, store.documents["review"]), store.reads["review"]["state"]
    for each in store.keyed:
        # Release 1 promised the first answer again, but put the present text in it.
        each["answer"]["body"] |= each["first_text"]
    await assert_keys_replay(server, store.keyed)
    assert (await owner.state())["revision"] == then["body"]["revision"]
    async with Client(owner, store.session) as tab:
        assert (tab.closed, tab.text) == (None, then["body"]["markdown"])


async def test_it_passes_the_check_and_takes_writes(store, start_server):
    await coedit("check", *store.flags)
    await assert_takes_writes(await start_server(**SETTINGS, **store.settings), store.documents)
    await coedit("check", *store.flags)


async def test_default_retention_takes_only_its_events_and_audit_rows(store, start_server):
    server = await start_server(public_url=SETTINGS["public_url"], **store.settings)

    async def swept():
        return not ok(await owner_of(server, store.documents["review"]).get("audit"))["entries"]

    await until(swept)
    for reads in store.reads.values():
        del reads["audit"], reads[EVENTS]
    assert_same(store.reads, await read_everything(server, store.documents))


def undo_restore(then, now):
    """Takes out what a restore is meant to change: the run, what is numbered in it, and its record.

    The CriticMarkup export still shows where each mark is.
    """
    for name, reads in then.items():
        if reads["audit"]["status"] == 200:
            assert now[name]["audit"]["body"]["entries"].pop()["action"] == "backup.restore"
            del reads["audit"]["body"]["cursor"]
        if reads["state"]["status"] != 200:
            continue
        assert now[name]["state"]["body"]["run"] != reads["state"]["body"]["run"]
        assert now[name][EVENTS]["body"]["events"].pop()["type"] == "document.replaced"
        for path in ("state", "snapshot", "authors", EVENTS):
            for field in OF_A_RUN:
                reads[path]["body"].pop(field, None)
        for block in reads["snapshot"]["body"]["blocks"]:
            del block["stableRef"], block["id"]
        drop_anchors(reads["state"])


def drop_anchors(answer):
    for mark in answer["body"].get("marks", {}).values():
        mark.pop("anchor", None)


async def assert_restores(backup, frozen, target, start_server):
    await coedit("check", "-", input=backup)
    await coedit("restore", "-", "--force", *target.flags, input=backup)
    await coedit("check", *target.flags)
    server = await start_server(**SETTINGS, **target.settings)
    now = await read_everything(server, frozen["documents"])
    undo_restore(frozen["reads"], now)
    assert_same(frozen["reads"], now)
    for each in frozen["keyed"]:
        drop_anchors(each["answer"])
    await assert_keys_replay(server, frozen["keyed"])
    async with Client(owner_of(server, frozen["documents"]["review"]), frozen["session"]) as tab:
        assert await tab.closing() == (4410, "history-replaced")
    await assert_takes_writes(server, frozen["documents"])


async def test_a_backup_restores_whole(release, empty, start_server):
    backup = gzip.compress((release / "backup.jsonl").read_bytes())
    await assert_restores(backup, read_json(release / "sqlite.json"), empty, start_server)


async def test_a_store_can_be_backed_up_before_it_is_served(store, start_server, tmp_path):
    await coedit("backup", tmp_path / "backup", *store.flags)
    await assert_restores((tmp_path / "backup").read_bytes(), vars(store), store, start_server)
