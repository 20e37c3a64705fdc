"""A large rewrite takes another way into the CRDT, and must end the same."""

from tests.support.clients import Client
from tests.support.documents import ok
from tests.tools.limits.texts import prose


async def test_many_edits_in_a_large_text_keep_marks_authors_and_clients(server):
    text = prose(150_000, flourish=" é 😀")
    wanted = text.replace("**very**", "**très 😀**")
    doc = await server.create(text)
    mark_id = ok(await doc.op("comment.add", quote="Item 200 is", text="?"))["markId"]
    async with Client(doc) as client:
        ok(await doc.op("rewrite.apply", content=wanted, force=True, by="ai:writer"))
        ok(await doc.op("edit.apply", kind="insert", quote="Item 7 is", content="!"))
        wanted = wanted.replace("Item 7 is", "Item 7 is!")
        await client.sees(wanted)
    await server.restart()
    state, spans = await doc.state(), ok(await doc.get("authors"))["spans"]
    assert state["markdown"] == wanted
    assert state["marks"][mark_id]["startRel"] == f"char:{wanted.index('Item 200 is')}"
    assert sum("très 😀" in s["text"] for s in spans if s["by"] == "ai:writer") == text.count(
        "very"
    )
