"""A document's files, over HTTP."""

from hashlib import sha256
from random import Random

from coedit_collab.actions.attachments import read_attachment
from tests.support.documents import ok, refused

LARGE = Random(1).randbytes(700_000)


async def test_a_file_comes_back_whole_and_only_from_its_own_document(server):
    doc, other = await server.create("text"), await server.create("other")
    made, digest = ok(await doc.upload("My shot.PNG", LARGE)), sha256(LARGE).hexdigest()
    path = f"attachments/My-shot-{digest[:12]}.png"
    assert made.items() >= {"path": path, "size": 700_000, "type": "image/png"}.items()
    assert ok(await doc.upload("My shot.PNG", LARGE)) == made
    viewer = await doc.link("viewer")
    assert (await viewer.get(f"attachments/{path}")).content == LARGE
    assert await read_attachment(server.hub.database, doc.slug, f"./{path}") == LARGE
    assert [file["sha256"] for file in ok(await viewer.get("attachments"))["attachments"]] == [
        digest
    ]
    refused(await other.get(f"attachments/{path}"), 404, "NOT_FOUND")
    ok(await doc.request("DELETE", f"attachments/{path}"))
    refused(await doc.get(f"attachments/{path}"), 404, "NOT_FOUND")
