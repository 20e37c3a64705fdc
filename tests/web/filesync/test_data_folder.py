"""`coedit open` finds the first release's folder, and respects its locks."""

import subprocess
import sys

import pytest
from platformdirs.macos import MacOS
from platformdirs.unix import Unix
from platformdirs.windows import Windows

from coedit.filesync.errors import FatalError
from coedit.filesync.hosting import user_data_folder
from coedit.filesync.record import RecordFile

# How the first release claims a record. It holds the claim until its input ends.
FIRST_RELEASE = """
import sqlite3, sys
lock = sqlite3.connect(sys.argv[1], 0, isolation_level=None)
try:
    lock.execute("PRAGMA journal_mode=OFF")
    lock.execute("BEGIN EXCLUSIVE")
    print("claimed", flush=True)
except sqlite3.Error as error:
    print(error.sqlite_errorname, flush=True)
sys.stdin.read()
"""


@pytest.mark.parametrize("chosen", [None, "", "relative", "/chosen"])
@pytest.mark.parametrize(
    ("system", "usual"),
    [(Unix, ".local/share"), (MacOS, "Library/Application Support"), (Windows, "AppData/Local")],
)
def test_the_data_folder_is_that_of_the_first_release(system, usual, chosen, tmp_path, monkeypatch):
    known = {"CSIDL_LOCAL_APPDATA": str(tmp_path / "AppData/Local")}
    monkeypatch.setattr("platformdirs.PlatformDirs", system)
    monkeypatch.setattr("platformdirs.windows.get_win_folder", known.__getitem__)
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.delenv("XDG_DATA_HOME", raising=False)
    if chosen is not None:
        monkeypatch.setenv("XDG_DATA_HOME", chosen)

    home = chosen if chosen == "/chosen" else tmp_path / usual
    assert str(user_data_folder()) == f"{home}/coedit"


@pytest.fixture
def records(tmp_path):
    records = RecordFile(tmp_path, None, tmp_path / "notes.md")
    yield records
    records.close()


def first_release(records):
    command = [sys.executable, "-c", FIRST_RELEASE, records.path.with_suffix(".lock")]
    return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)


def test_a_record_that_the_first_release_holds_cannot_be_claimed(records):
    with first_release(records) as holder:
        assert holder.stdout.readline() == "claimed\n"
        assert not records.claim()
    assert records.claim()


def test_the_first_release_cannot_claim_a_record_that_is_held(records, tmp_path):
    assert records.claim()
    # Closing any descriptor of a file drops the process's locks on it, unless that is seen to.
    second = RecordFile(tmp_path, None, tmp_path / "notes.md")
    assert not second.claim()
    second.close()
    with first_release(records) as late:
        assert late.stdout.readline() == "SQLITE_BUSY\n"
    records.close()
    with first_release(records) as later:
        assert later.stdout.readline() == "claimed\n"


def test_a_lock_that_cannot_be_taken_is_not_taken_for_a_held_one(records):
    records.path.with_suffix(".lock").write_bytes(b"not a lock" * 100)
    with pytest.raises(FatalError, match=r"Cannot lock .* not a database"):
        records.claim()
