"""What three months of writing leave in the store. `pytest -s` prints the figure."""

import gzip
import json
from datetime import datetime

import pytest

from coedit_collab.config import Config
from coedit_collab.store.deleting import prune_log
from tests.support.clients import Client
from tests.support.documents import ok
from tests.support.faults import sql
from tests.web.sockets.interop.traces import RECORDED


def joined(first, second):
    """Yjs stores a run of keys or of backspaces as one item, and so it replays far sooner."""
    (start, cut, typed), (at, deleted, inserted) = first, second
    if not deleted and at == start + len(typed):
        return [(start, cut, typed + inserted)]
    if not typed and at + deleted == start:
        return [(at, cut + deleted, inserted)]
    return [first, second]


def sittings(trace):
    """Its patches, cut at each pause after which the server would keep a version."""
    patches, last = [], None
    for step in trace["txns"]:
        now = datetime.fromisoformat(step["time"]).timestamp()
        if patches and now - last >= Config().version_seconds:
            yield patches
            patches = []
        for patch in step["patches"]:
            patches[-1:] = joined(patches[-1], patch) if patches else [patch]
        last = now
    yield patches


@pytest.mark.outside_data
async def test_a_long_blog_post_with_its_history_takes_under_two_megabytes(server):
    file = RECORDED / "seph-blog1.json.gz"
    if not file.exists():
        pytest.skip(f"Put {file.name} from github.com/josephg/editing-traces in $EDITING_TRACES.")
    trace = json.loads(gzip.decompress(file.read_bytes()))
    doc = await server.create()
    async with Client(await doc.link(name="Writer")) as tab:
        for patches in sittings(trace):
            before = tab.ydoc.get_state()
            with tab.ydoc.transaction():
                for at, deleted, inserted in patches:  # it has no character of two UTF-16 units
                    del tab.ytext[at : at + deleted]
                    tab.ytext.insert(at, inserted)
            await tab.send_update(tab.ydoc.get_update(before))
            await tab.saved()
            ok(await doc.post("versions"))

    await prune_log(server.hub.database, 2**60)  # as it does an hour later
    await server.restart()

    [(size,)] = sql(
        server,
        "SELECT (page_count - freelist_count) * page_size "
        "FROM pragma_page_count, pragma_freelist_count, pragma_page_size",
    )
    versions = ok(await doc.get("versions"))["versions"]
    print(f"{size:,} bytes in use, with {len(versions)} versions")
    assert size < 2_000_000
    assert len(versions) > 40
    spans = ok(await doc.get("authors"))["spans"]
    assert [(span["text"], span["by"]) for span in spans] == [(trace["endContent"], "Writer")]
