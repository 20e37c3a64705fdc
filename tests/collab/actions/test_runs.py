"""A ref names a block of one run, and the run is whatever the store says under the lease."""

import shutil
from contextlib import nullcontext

import pytest

from coedit_collab.cluster.replicas import Replicas
from coedit_engine.markdown.blocks import BlockIndex
from tests.support.clients import Client
from tests.support.documents import ok, refused
from tests.support.faults import sql, write_lock_held

TEXT = "# Deal\n\nThe price is fair.\n\n## Legal\n\nNo warranty.\n"
PRICE, WARRANTY = 1, 3


async def stable_ref(doc, number):
    return ok(await doc.get("snapshot"))["blocks"][number]["stableRef"]


def comment(doc, ref, **fields):
    return doc.op("comment.add", ref=ref, text="A note", by="ai:a", **fields)


def run_ended(response):
    body = refused(response, 409, "STALE_SNAPSHOT")
    assert body["reason"] == "run_ended"
    return body


async def comments_audited(doc):
    entries = ok(await doc.owner.get("audit"))["entries"]
    return [entry for entry in entries if entry["action"] == "comment.add"]


@pytest.fixture(params=["one server", "two replicas"])
async def servers(request, start_server, monkeypatch):
    """The owner's server and an agent's. Replicas hear nothing of each other until they ask."""
    if request.param == "one server":
        return [await start_server()] * 2
    monkeypatch.setattr(Replicas, "running", lambda self: nullcontext())
    database = request.getfixturevalue("database")
    return [await start_server(database=database) for _ in range(2)]


async def test_the_first_action_after_a_replacement_is_refused(servers):
    doc = await servers[0].create(TEXT)
    agent = (await doc.link(kind="agent")).on(servers[1])
    old = await stable_ref(agent, PRICE)
    ok(await comment(agent, old))
    ok(await doc.post("replace", {"markdown": TEXT.replace("fair", "high")}))

    run_ended(await comment(agent, old))
    ok(await comment(agent, await stable_ref(agent, PRICE)))


@pytest.mark.parametrize("kind", ["stableRef", "ref"])
async def test_so_it_is_when_the_new_run_has_the_same_text_in_the_same_place(server, kind):
    doc = await server.create(TEXT)
    old = ok(await doc.get("snapshot"))
    ok(await doc.post("replace", {"markdown": TEXT}))

    def delete(snapshot):
        operations = [{"op": "delete_block", "ref": snapshot["blocks"][PRICE][kind]}]
        return doc.post("edit/v2", {"baseRevision": snapshot["revision"], "operations": operations})

    run_ended(await delete(old))
    assert await doc.reads(TEXT)
    ok(await delete(ok(await doc.get("snapshot"))))
    assert "price" not in await doc.text()


@pytest.mark.parametrize("kind", ["stableRef", "ref"])
async def test_neither_a_rule_nor_the_audit_row_names_a_block_of_an_ended_run(server, kind):
    doc = await server.create(TEXT)
    agent = await doc.link(kind="agent")
    ok(await doc.request("PUT", "policy", {"rules": [{"id": "legal", "section": "Legal"}]}))
    old = ok(await agent.get("snapshot"))
    run = ok(await doc.post("replace", {"markdown": TEXT}))["run"]

    def on_warranty(snapshot):
        return comment(agent, snapshot["blocks"][WARRANTY][kind], baseRevision=snapshot["revision"])

    assert run_ended(await on_warranty(old)).keys().isdisjoint({"rule", "target"})
    refused(await on_warranty(ok(await agent.get("snapshot"))), 403, "POLICY_DENIED")
    assert [(row["code"], row["target"], row["run"]) for row in await comments_audited(doc)] == [
        ("STALE_SNAPSHOT", None, run),
        ("POLICY_DENIED", "No warranty.", run),
    ]


async def test_two_apps_in_one_process_do_not_share_what_they_know_of_a_run(
    server, start_server, tmp_path
):
    doc = await server.create(TEXT)
    await server.stop()
    shutil.copytree(server.data, tmp_path / "copy")
    await server.start()
    twin = doc.on(await start_server(data=tmp_path / "copy"))
    old = await stable_ref(doc, PRICE)
    ok(await comment(twin, old))
    ok(await doc.post("replace", {"markdown": TEXT}))
    new = await stable_ref(doc, PRICE)

    ok(await comment(doc, new))
    run_ended(await comment(twin, new))
    ok(await comment(twin, old))
    run_ended(await comment(doc, old))


async def test_a_locate_that_fails_leaves_its_failure_on_the_audit_trail(start_server):
    server = await start_server(lease_seconds=1)
    doc = await server.create(TEXT)
    agent = await doc.link(kind="agent")
    ref = await stable_ref(agent, PRICE)
    with write_lock_held(server):
        refused(await comment(agent, ref), 409, "LIVE_AUTHORITY_UNAVAILABLE")
    await server.restart()
    sql(server, "ALTER TABLE log RENAME TO elsewhere")
    refused(await comment(agent, ref), 503, "STORE_UNAVAILABLE")
    sql(server, "ALTER TABLE elsewhere RENAME TO log")
    await server.hub.journal.audit.flush(30)
    ok(await comment(agent, ref))

    told = ("actor", "link", "outcome", "code", "target", "run")
    assert [tuple(map(row.get, told)) for row in await comments_audited(doc)] == [
        ("ai:a", agent.link_id, "failed", "LIVE_AUTHORITY_UNAVAILABLE", None, None),
        ("ai:a", None, "failed", "STORE_UNAVAILABLE", None, None),  # the links could not be read
        ("ai:a", agent.link_id, "applied", None, "The price is fair.", (await doc.state())["run"]),
    ]


async def test_an_op_with_no_ref_and_no_rule_to_meet_builds_no_block_index(server, monkeypatch):
    doc = await server.create(TEXT)
    free, bound = await doc.link(kind="agent"), await doc.link(kind="agent")
    rule = {"id": "legal", "section": "Legal", "links": [bound.link_id], "ops": ["comment.add"]}
    ok(await doc.request("PUT", "policy", {"rules": [rule]}))
    ref, built, build = await stable_ref(doc, PRICE), [], BlockIndex.__init__
    monkeypatch.setattr(BlockIndex, "__init__", lambda *given: built.append(build(*given)))

    ok(await free.op("comment.add", quote="price", text="Which?"))
    mark = ok(await bound.op("suggestion.add", kind="replace", quote="Deal", content="Offer"))
    ok(await bound.op("suggestion.accept", markId=mark["markId"]))
    ok(await free.op("edit.apply", kind="delete", quote="No "))
    assert not built
    ok(await comment(free, ref))
    assert len(built) == 1
    ok(await bound.op("comment.add", quote="price", text="Which?"))
    assert len(built) == 2


async def test_a_ref_resolves_after_any_amount_of_typing_in_other_blocks(server):
    doc = await server.create(TEXT)
    ref = await stable_ref(doc, PRICE)
    async with Client(doc) as typist:
        for number in range(500):
            await typist.type(f"Line {number} 🙂\n\n", at=0)
            await typist.type("x")
        await typist.type("", at=0, deleted=300 * len("Line 499 ..\n\n"))
        await typist.saved()
    await server.restart()

    ok(await doc.op("edit.apply", kind="replace", ref=ref, quote="fair", content="low"))
    assert await doc.reads(typist.text.replace("fair", "low"))
    assert refused(await comment(doc, ref), 409, "STALE_SNAPSHOT")["reason"] == "block_changed"
