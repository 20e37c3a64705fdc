"""What `backup`, `restore` and `check` say and refuse."""

import asyncio
import gzip
import json
import stat
from hashlib import sha256
from pathlib import Path
from types import SimpleNamespace

import pytest
from click.testing import CliRunner

from coedit.cli import main
from coedit.operators import backups
from tests.support.documents import Doc, ok, refused
from tests.support.faults import sql
from tests.support.paths import ROOT
from tests.support.postgres import query
from tests.support.server import local_server

# Written by the first release. It is never to be regenerated.
VERSION_1 = (ROOT / "tests/release/v1/backup-of-one-document.jsonl").read_bytes()
SLUG, TOKEN = "8ujpinirewj9", "823ba0b48ca3036cd08f9f15c7fe82cf5fd691fb"
TEXT = "# Plan\n\nShip it on Friday.\n"
STORE = SimpleNamespace(data=Path("coedit-data"))


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("v1.gz").write_bytes(gzip.compress(VERSION_1))


def coedit(command, status=0, **options):
    result = CliRunner().invoke(main, command, catch_exceptions=False, **options)
    assert result.exit_code == status, result.stderr
    return result


def served(use, data=STORE.data):
    async def serve():
        async with local_server(Path(data)) as server:
            return await use(Doc(server, SLUG, TOKEN, TOKEN))

    return asyncio.run(serve())


def sealed(lines):
    body = b"".join(lines)
    end = json.dumps({"record": "end", "sha256": sha256(body).hexdigest()})
    return gzip.compress(body + end.encode())


def test_a_backup_of_the_first_format_restores_and_warns_of_revoked_links():
    assert "links that were revoked since then work again" in coedit("restore v1.gz").stderr
    state = served(Doc.state)
    assert state["markdown"] == TEXT
    assert [mark["quote"] for mark in state["marks"].values()] == ["Friday"]
    assert "1 document and found no damage" in coedit("check").stderr


def test_what_open_streams_have_written_comes_back_for_review():
    async def begin(doc):
        ok(await doc.request("PUT", "tracking", {"enabled": True}))
        agent = await doc.link(kind="agent")
        for writer, text, how in [
            (agent, " early", {"quote": "Ship it"}),
            (agent, " Perhaps.", {"quote": "Friday.", "suggest": True}),
            (doc, " B", {"quote": "Plan"}),  # a person's is never tracked
        ]:
            stream = ok(await writer.op("stream.open", by="ai:writer", **how))["streamId"]
            ok(await writer.op("stream.append", streamId=stream, offset=0, text=text))
        assert ok(await doc.get("changes"))["changes"] == []

    async def review(doc):
        state, changes = await doc.state(), ok(await doc.get("changes"))["changes"]
        assert state["markdown"] == "# Plan B\n\nShip it early on Friday.\n"
        assert [(each["after"], each["by"]) for each in changes] == [(" early", "ai:writer")]
        [suggestion] = [each for each in state["marks"].values() if each["kind"] == "insert"]
        ok(await doc.op("change.revert", changeId=changes[0]["id"]))
        ok(await doc.op("suggestion.accept", markId=suggestion["id"]))
        return await doc.text()

    coedit("restore v1.gz")
    served(begin)
    coedit("backup saved.gz")
    coedit("restore --force saved.gz")
    assert served(review) == "# Plan B\n\nShip it on Friday. Perhaps.\n"


def test_an_orphan_in_a_backup_still_follows_its_words():
    async def place_after(doc, text):
        [mark] = ok(await doc.op("document.set", content=text))["marks"].values()
        return None if mark["orphaned"] else mark["startRel"]

    coedit("restore v1.gz")
    assert served(lambda doc: place_after(doc, "# Plan\n")) is None
    coedit("backup saved.gz")
    coedit("restore --force saved.gz")
    assert served(lambda doc: place_after(doc, "Is Friday free?\n\n# Plan\n")) is None
    assert served(lambda doc: place_after(doc, f"Is Friday free?\n\n{TEXT}")) == "char:36"


def test_tracking_and_its_changes_come_back_from_a_backup():
    async def track(doc):
        ok(await doc.request("PUT", "tracking", {"enabled": True}))
        agent = await doc.link(kind="agent")
        for who, old, new in (
            (agent, "Plan", "Grand design"),
            (doc, "Grand ", "Grand 🙂"),
            (agent, "Ship ", ""),
            (agent, " on", ""),
            (doc, "it", ""),  # which leaves two deletions at one point
        ):
            ok(await who.op("text.replace", find=old, content=new))
        return ok(await doc.get("changes"))["changes"]

    async def revert(doc):
        listed = ok(await doc.get("changes"))
        for change in listed["changes"]:
            ok(await doc.op("change.revert", changeId=change["id"]))
        return listed["tracking"], [change["id"] for change in listed["changes"]], await doc.text()

    coedit("restore v1.gz")
    ids = [change["id"] for change in served(track)]
    coedit("backup saved.gz")
    coedit("restore --force saved.gz")
    tracked = served(Doc.text)
    assert served(revert) == (True, ids, "# Plan🙂\n\nShip  on Friday.\n")

    async def reopen(doc):
        for change_id in reversed(ids):
            ok(await doc.op("change.reopen", changeId=change_id))
        return await doc.text()

    coedit("backup settled.gz")
    coedit("restore --force settled.gz")
    assert served(reopen) == tracked
    assert served(revert) == (True, ids, "# Plan🙂\n\nShip  on Friday.\n")


def test_restore_erases_only_when_told_to_and_never_under_a_server():
    coedit("restore v1.gz")
    served(lambda doc: doc.op("edit.apply", kind="replace", quote="Plan", content="Newer"))
    assert "pass --force" in coedit("restore v1.gz", 1).stderr
    assert "Newer" in served(Doc.text)

    async def restore_meanwhile(doc):
        with pytest.raises(backups.CannotOpen, match="Another coedit is using"):
            await backups.restore(doc.server.settings, Path("v1.gz"), force=True)

    served(restore_meanwhile)
    coedit("restore --force v1.gz")
    assert served(Doc.text) == TEXT


LINES = VERSION_1.splitlines(True)[:-1]
BAD_FILES = {
    "not a coedit backup": b"# Notes\n",
    "damaged or cut short": gzip.compress(VERSION_1)[:-30],
    "does not match its checksum": gzip.compress(VERSION_1.replace(b"Friday", b"Sunday")),
    "Upgrade coedit": sealed([LINES[0].replace(b'"version":1', b'"version":999'), *LINES[1:]]),
    "a record is not valid": sealed([*LINES, b'{"record":"link"}\n']),
    "Nothing was changed": sealed([*LINES, LINES[-1]]),
}


@pytest.mark.parametrize("cause", BAD_FILES)
def test_a_bad_file_is_explained_and_changes_nothing(cause):
    coedit("restore v1.gz")
    before = sql(STORE, "SELECT * FROM documents")
    Path("bad.gz").write_bytes(BAD_FILES[cause])
    assert cause in coedit("restore --force bad.gz", 1).stderr
    assert sql(STORE, "SELECT * FROM documents") == before


def test_check_reads_a_backup_file_too():
    assert "The backup is whole: 1 document" in coedit("check v1.gz").stderr
    Path("cut.gz").write_bytes(BAD_FILES["damaged or cut short"])
    assert "cut short" in coedit("check cut.gz", 1).stderr


def test_a_backup_is_private_and_replaces_nothing_but_a_backup():
    assert "There is no store" in coedit("backup new.gz", 1).stderr
    coedit("restore v1.gz")
    coedit("backup v1.gz")
    assert stat.S_IMODE(Path("v1.gz").stat().st_mode) == 0o600
    assert "is not a backup" in coedit("backup coedit-data/coedit.db", 1).stderr
    assert "No such file" in coedit("backup absent/new.gz", 1).stderr
    assert sorted(path.name for path in Path().iterdir()) == ["coedit-data", "v1.gz"]


def test_a_backup_goes_through_a_pipe_and_long_work_shows_progress(monkeypatch):
    coedit("restore v1.gz")
    assert "Documents:" not in coedit("backup -").stderr
    monkeypatch.setattr(backups, "_PROGRESS_SECONDS", 0)
    piped = coedit("backup -")
    restored = coedit("restore - --data copy", input=piped.stdout_bytes)
    assert "Documents: 1 of 1" in piped.stderr
    assert "Documents: 1 of 1" in restored.stderr
    assert served(Doc.text, "copy") == TEXT


@pytest.mark.parametrize(
    ("damage", "named"),
    [
        ("UPDATE snapshots SET checksum = 1", "the snapshot is missing or has a bad checksum"),
        ("UPDATE marks SET data = '{'", "is unreadable"),
        ("UPDATE versions SET data = x'00'", "is unreadable"),
    ],
)
def test_damage_is_named_and_a_backup_saves_the_rest(damage, named):
    coedit("restore v1.gz")
    sql(STORE, damage)
    for command in ("check", "backup saved.gz"):
        said = coedit(command, 3).stderr
        assert f"Damage: {SLUG}: " in said
        assert named in said

    coedit("restore --force saved.gz")
    coedit("check")
    assert ok(served(lambda doc: doc.op("comment.add", text="Healed")))["markId"]
    assert served(Doc.text) == TEXT


def test_a_database_is_never_erased_in_place_of_a_folder_that_was_named(database):
    coedit(["restore", "v1.gz", "--database", database])
    env = {"COEDIT_DATABASE": database}
    before = asyncio.run(query(database, "SELECT run FROM documents"))

    assert "two stores" in coedit("restore --force v1.gz --data spare", 1, env=env).stderr
    assert asyncio.run(query(database, "SELECT run FROM documents")) == before
    coedit("restore --force v1.gz", env=env)


@pytest.mark.parametrize("command", ["backup new.gz", "check"])
def test_a_command_says_when_a_database_outranks_the_folder(database, command):
    coedit(["restore", "v1.gz", "--database", database])
    env = {"COEDIT_DATABASE": database}

    assert "--data is not used" in coedit(f"{command} --data spare", env=env).stderr
    assert "--data is not used" not in coedit("check", env=env).stderr


@pytest.mark.parametrize("setting", ["rules", "editors", "file_format"])
def test_a_damaged_setting_is_named_and_a_restore_cures_it(setting):
    coedit("restore v1.gz")
    sql(STORE, f"UPDATE documents SET {setting} = '[x'")
    assert f"{SLUG}: the setting `{setting}` is unreadable" in coedit("check", 3).stderr
    coedit("backup saved.gz", 3)
    coedit("restore saved.gz --data cured")
    coedit("check --data cured")

    async def use(doc):
        agent = await doc.link(kind="agent")
        return await doc.text(), (await agent.op("comment.add", text="May I?")).status_code

    assert served(use, "cured") == (TEXT, 403 if setting == "rules" else 200)


@pytest.mark.parametrize(("kind", "column"), [("version", "authors"), ("receipt", "result")])
def test_damage_in_any_column_of_json_is_named(kind, column):
    coedit("restore v1.gz")
    served(lambda doc: doc.op("review.finish", {"Idempotency-Key": "one"}))
    sql(STORE, f"UPDATE {kind}s SET {column} = '[x'")
    assert f"{SLUG}: {kind} " in coedit("check", 3).stderr


def test_an_accept_from_before_a_restore_lands_no_wording_that_it_did_not_read():
    coedit("restore v1.gz")
    added = served(lambda doc: doc.op("suggestion.add", kind="replace", quote="Plan", content="A"))
    mark = {"markId": ok(added)["markId"]}
    coedit("backup saved.gz")
    read = ok(served(lambda doc: doc.op("suggestion.modify", content="B", **mark)))["revision"]
    coedit("restore --force saved.gz")

    late = served(lambda doc: doc.op("suggestion.accept", baseRevision=read, **mark))
    stale = refused(late, 409, "STALE_BASE")
    assert stale["content"] == "A"
    ok(
        served(
            lambda doc: doc.op("suggestion.accept", baseRevision=stale["latestRevision"], **mark)
        )
    )
