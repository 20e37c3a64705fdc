"""Has a release's `coedit open` leave its data folder: at rest, in a save, and in a write."""

import asyncio
import shutil

from tests.release.freeze.release import dump_sqlite
from tests.release.frozen import record_stem
from tests.support.documents import ok
from tests.web.filesync.opening import OpenProcess

TEXT = "\ufeffFirst 😀 line.\r\n\r\nMiddle line.\r\n\r\nLast line.\r\n"
_CRASHING = """import json, os
replace = os.replace
def replace_and_crash(source, target):
    replace(source, target)
    if str(target).endswith(".json") and json.load(open(target, "rb")).get({field!r}):
        os._exit(9)
os.replace = replace_and_crash
from coedit.cli import main
main()"""


async def freeze(release, work, out):
    """In each file's story, "Middle" becomes "Changed"."""
    data, out = work / "data", out / "open"
    shutil.rmtree(out, ignore_errors=True)
    for folder in ("files", "records"):
        (out / folder).mkdir(parents=True)
    for story in ("resting", "sending", "writing"):
        file = work / f"{story}.md"
        file.write_bytes(TEXT.encode())
        opened = OpenProcess(file, work / "log")
        opened._command = [release.python, "-Pc", _CRASHING.format(field=story), "open", file.name]
        opened._command += ["--data", str(data), "--port", "0", "--no-browser"]
        async with opened:
            await _change(opened, story)
        shutil.copyfile(file, out / "files" / file.name)
        # A record is named after its file's path, which a test has to put back.
        record = data / "files" / f"{record_stem(file)}.json"
        shutil.copyfile(record, out / "records" / f"{story}.json")
    dump_sqlite(data, out / "sqlite.sql")


async def _change(opened, story):
    doc, changed = opened.doc, TEXT.replace("Middle", "Changed")
    ok(await doc.op("comment.add", quote="😀", text="A comment"))
    if story == "sending":
        opened.path.write_bytes(changed.encode())
    else:
        ok(await doc.op("text.replace", find="Middle", content="Changed"))
    if story == "resting":
        await opened.holds(changed)
        await opened.stop()
    else:
        assert await asyncio.wait_for(opened.process.wait(), 30) == 9, opened.said()
