"""What is for Proof's clients is laid over our own routes, which work without it."""

from coedit import app
from coedit.routes import NATIVE
from tests.support.documents import ok

FOR_PROOF = {"content", "contract", "mutationBase", "_links", "agent", "viewers"}


async def test_our_own_routes_work_without_proofs(server, start_server, monkeypatch):
    assert (await (await server.create("A cat.")).state()).keys() >= FOR_PROOF

    monkeypatch.setattr(app, "ENDPOINTS", NATIVE)
    doc = await (await start_server()).create("A cat.")
    edited = ok(await doc.op("edit.apply", kind="replace", quote="cat", content="dog"))
    assert edited["markdown"] == "A dog."
    assert not FOR_PROOF & {*edited, *await doc.state()}
    assert (await doc.get("v3/document")).status_code == 404


async def test_our_header_outranks_its_alias_unless_it_is_empty(server):
    doc = await server.create("A cat.")
    for ours, alias, status in [
        (doc.token, "no", 200),
        ("no", doc.token, 401),
        ("", doc.token, 200),
    ]:
        headers = {"x-bridge-token": alias, "x-share-token": ours}
        reply = await server.http.get(f"/documents/{doc.slug}/state", headers=headers)
        assert reply.status_code == status
