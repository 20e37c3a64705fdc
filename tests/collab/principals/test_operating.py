"""What an operator sees of members and passes, and what a backup keeps of them."""

from tests.release.test_stores import coedit
from tests.support.accounts import WITH_ACCOUNTS, operator
from tests.support.clients import Client
from tests.support.documents import ok
from tests.support.principals import someone, vouch
from tests.support.spaces import create_space
from tests.web.operators.tools import scrape


async def test_a_restore_keeps_who_may_do_what_and_who_may_not(
    server, start_server, either_store, tmp_path
):
    ann, bo = await someone(server), await someone(server, "Bo")
    doc, space = await ann.create("heron"), await ann.create_space()
    await bo.join(space, "viewer")
    made = ok(await (await bo.join(doc)).post("access-links", {"role": "viewer"}))
    await bo.leave(doc)
    holders = [doc, doc.owner, bo.at(space), await vouch(space), await vouch(doc, "8")]
    holders += [bo.at(doc), doc.with_token(made["token"])]
    ok(await doc.request("DELETE", "passes/8"))

    async def standings(at):
        replies = [(await each.on(at).get("")).json() for each in holders]
        return [each.get("role") or each.get("cause") or each["code"] for each in replies]

    wanted = ["owner", "owner", "viewer", "editor", "pass-ended", "member-removed", "UNAUTHORIZED"]
    assert await standings(server) == wanted
    [(setting, place)] = either_store.items()
    await coedit("backup", tmp_path / "backup", "--data", server.data)
    await coedit("restore", tmp_path / "backup", f"--{setting}", place)
    await coedit("check", f"--{setting}", place)
    restored = await start_server(**WITH_ACCOUNTS, **either_store)
    wanted[3] = "pass-expired"  # the host may have ended it since
    assert await standings(restored) == wanted
    assert (await vouch(space.on(restored))).link_id == holders[3].link_id


async def test_the_operator_sees_a_removal_and_the_links_that_ended_with_it(server, monkeypatch):
    monkeypatch.setattr("tests.web.operators.tools.OPERATOR_TOKEN", operator(server).token)
    ann, doc, space = await someone(server), await server.create(), await create_space(server)
    await ann.join(space)
    made = ok(await (await ann.join(doc)).post("access-links", {"role": "viewer"}))
    async with Client(ann.at(doc)) as client:
        await ann.leave(doc)
        await client.closing()
    shown = ok(await operator(server).get("/admin/overview", slug=doc.slug))
    assert [each["id"] for each in shown["links"] if each["revoked"]] == [made["tokenId"]]
    told = {line["event"] for line in shown["timeline"] if line.get("cause") == "member-removed"}
    assert told == {"principal epoch bumped", "access lost"}
    assert ann.id not in str(
        ok(await operator(server).get("/admin/overview", slug=space.id))["links"]
    )
    assert (await scrape(server))["coedit_access_lost_total{member-removed}"] == 1
