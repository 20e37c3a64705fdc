"""A client may leave one replica and come back to another."""

from coedit_collab.clients import wire
from tests.support.clients import Client
from tests.support.documents import ok
from tests.support.server import until


async def test_an_eviction_names_a_cause_that_arose_on_another_replica(replicas):
    here, there, _ = replicas
    doc = await here.create("")
    editor = await doc.link(name="Åsa")
    async with Client(editor.on(there)) as client, Client(doc.on(there)) as bystander:
        ok(await doc.request("PATCH", f"access-links/{editor.link_id}", {"role": "viewer"}))
        assert await client.closing() == await bystander.closing() == (4000, "access-changed")
    lost = [line for line in there.logs("access lost") if line["slug"] == doc.slug]
    assert [(line["actor"], line["cause"]) for line in lost] == [("Åsa", "role-lowered")]


async def test_another_replica_knows_which_marks_have_changed(replicas):
    here, there, _ = replicas
    doc = await here.create("")
    ok(await doc.op("comment.add", text="seen"))
    async with Client(doc) as client:
        since = (await client.subscribe())["revision"]
    missed = ok(await doc.op("comment.add", text="missed"))["markId"]
    async with Client(doc.on(there)) as client:
        await client.send(wire.stateless_message(f'{{"type":"subscribe","since":{since}}}'))
        [change] = await until(lambda: client.messages)
    assert (change["type"], list(change["marks"])) == ("change", [missed])
