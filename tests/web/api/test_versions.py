import asyncio
from itertools import pairwise

import pytest

from coedit_collab.clients import wire
from coedit_collab.document.versions import surplus
from coedit_collab.records import VersionSize
from tests.support.clients import Client
from tests.support.documents import ok, refused
from tests.support.faults import sql
from tests.support.server import PATIENCE, until

MINUTE, HOUR, DAY = 60_000, 3_600_000, 86_400_000


async def versions(doc):
    return ok(await doc.get("versions"))["versions"]


async def texts(doc):
    return [ok(await doc.get(f"versions/{v['id']}"))["markdown"] for v in await versions(doc)]


async def replace(doc, old, new, **fields):
    ok(await doc.op("edit.apply", kind="replace", quote=old, content=new, **fields))


async def test_a_version_is_kept_after_a_pause_and_names_who_typed(start_server):
    doc = await (await start_server(version_seconds=0.05)).create("One.", by="Writer")
    async with Client(await doc.link(name="Reviewer")) as tab:
        await tab.type(" Two.")

        async def kept():
            return await texts(doc) == ["One.", "One. Two."]

        await until(kept)
    assert [version["authors"] for version in await versions(doc)] == [["Writer"], ["Reviewer"]]


async def test_any_two_versions_can_be_compared_word_by_word(server):
    doc = await server.create("The red fox.")
    await replace(doc, "red", "brown")
    named = ok(await doc.post("versions", {"name": "Draft"}))["id"]
    await replace(doc, "fox", "bear")
    first, second = await versions(doc)
    assert (first["name"], second["name"], second["id"]) == (None, "Draft", named)

    async def changes(**between):
        return [(c["op"], c["text"]) for c in ok(await doc.get("diff", **between))["changes"]]

    assert await changes(**{"from": first["id"], "to": named}) == [
        ("equal", "The "),
        ("delete", "red"),
        ("insert", "brown"),
        ("equal", " fox."),
    ]
    assert (await changes(**{"from": named}))[1:3] == [("delete", "fox"), ("insert", "bear")]
    assert refused(await doc.get("diff"), 400, "INVALID_REQUEST")["field"] == "from"


async def test_a_version_is_only_reached_with_its_own_documents_token(server):
    doc, other = await server.create("Secret."), await server.create("Other.")
    secret = (await versions(doc))[0]["id"]
    for path in ("versions", f"versions/{secret}", f"diff?from={secret}", "export"):
        refused(await doc.with_token(other.token).get(path), 401, "UNAUTHORIZED")
        assert (await doc.get(path)).status_code == 200
    for path in (f"versions/{secret}", f"diff?from={secret}", "versions/%00"):
        refused(await other.get(path), 404, "NOT_FOUND")
    refused(await other.post(f"versions/{secret}/restore"), 404, "NOT_FOUND")


async def test_a_restore_with_a_tab_offline_doubles_nothing_and_can_be_undone(server):
    doc = await server.create("Alpha.\n\nBeta.\n\nGamma.\n")
    first = (await versions(doc))[0]["id"]
    async with Client(doc) as tab, Client(doc) as away:
        await tab.type("Delta.", at=8, deleted=5)
        await away.sees("Alpha.\n\nDelta.\n\nGamma.\n")
        await away.disconnect()
        away.edit(0, "Offline. ")

        ok(await doc.post(f"versions/{first}/restore"))
        await tab.sees("Alpha.\n\nBeta.\n\nGamma.\n")
        just_before = (await versions(doc))[-1]["id"]
        await away.connect()
        for client in (tab, away):
            await client.sees("Offline. Alpha.\n\nBeta.\n\nGamma.\n")

        ok(await doc.post(f"versions/{just_before}/restore"))
        for client in (tab, away):
            await client.sees("Alpha.\n\nDelta.\n\nGamma.\n")
    assert (await texts(doc))[-1] == "Offline. Alpha.\n\nBeta.\n\nGamma.\n"


async def test_a_restore_obeys_roles_and_deny_rules(server):
    doc = await server.create("# Legal\n\nOld terms.\n")
    restore = f"versions/{(await versions(doc))[0]['id']}/restore"
    await replace(doc, "Old", "New")
    ok(await doc.request("PUT", "policy", {"rules": [{"id": "legal", "section": "Legal"}]}))
    commenter = await doc.link("commenter")

    refused(await commenter.post(restore), 403, "FORBIDDEN")
    refused(await commenter.post("versions", {"name": "Mine"}), 403, "FORBIDDEN")
    refused(await (await doc.link(kind="agent")).post(restore), 403, "POLICY_DENIED")
    assert "New" in await doc.text()

    ok(await (await doc.link()).post(restore))
    assert "Old" in await doc.text()


async def test_a_damaged_version_is_refused_and_never_restored(server):
    doc = await server.create("Kept.")
    restore = f"versions/{(await versions(doc))[0]['id']}/restore"
    ok(await doc.post(restore))
    sql(server, "UPDATE versions SET data = x'789c00'")

    assert "damaged" in refused(await doc.post(restore), 503, "STORE_UNAVAILABLE")["error"]
    assert await doc.text() == "Kept."


async def test_a_burst_of_edits_keeps_the_first_the_named_and_the_latest_versions(server):
    doc = await server.create("n0.")
    for n in range(130):
        await replace(doc, f"n{n}.", f"n{n + 1}.", by=f"Writer {n}")
        if n == 40:
            ok(await doc.post("versions", {"name": "Midway"}))

    kept = await texts(doc)

    assert len(kept) == 101
    assert {"n0.", "n41.", *(f"n{n}." for n in range(120, 130))} <= set(kept)
    authors = [name for version in await versions(doc) for name in version["authors"]]
    assert authors[1:] == [f"Writer {n}" for n in range(129)]


async def test_a_run_of_one_authors_edits_is_one_version(server):
    doc = await server.create("Draft n0.", by="Ann")
    agent = await doc.link(kind="agent", name="bot")
    await replace(doc, "Draft", "Plan", by="Ann")
    for n in range(20):
        await replace(agent, f"n{n}.", f"n{n + 1}.")
    await replace(doc, "Plan", "Final", by="Ann")

    assert await texts(doc) == ["Draft n0.", "Plan n0.", "Plan n20."]
    assert [v["authors"] for v in await versions(doc)] == [["Ann"], ["Ann"], ["ai:bot"]]

    ok(await doc.op("document.set", content="Wrecked.", by="Ann"))
    assert (await texts(doc))[-1] == "Final n20."


async def deeds(doc):
    """Who did what in each version after the first, and then in the current text."""
    listed = ok(await doc.get("versions"))
    rows = [*listed["versions"][1:], *filter(None, [listed["current"]])]
    return [[(each["by"], each["kind"], each["did"]) for each in row["editors"]] for row in rows]


async def test_what_an_agent_or_a_restore_did_never_shares_a_version_with_typing(server):
    doc = await server.create("Draft.")
    agent = await doc.link(kind="agent", name="bot")
    assert await deeds(doc) == []
    # A name does not make an agent.
    async with Client(await doc.link(name="ai:bot")) as tab:
        await tab.type(" One.")
        await tab.type(" Two.")
        await tab.saved()
        await replace(agent, "Draft. One.", "Wreck.")
        await tab.sees("Wreck. Two.")
        await tab.type(" Three.")
        await tab.saved()
        good = (await versions(doc))[1]["id"]
        ok(await doc.post(f"versions/{good}/restore", {"by": "Ann"}))
        await tab.sees("Draft. One. Two.")
        await tab.type(" Four.")
        await tab.saved()

    typed = [("ai:bot", "human", "edit")]
    wrecked, restored = [("ai:bot", "agent", "edit")], [("Ann", "human", "restore")]
    assert await deeds(doc) == [typed, wrecked, typed, restored, typed]
    assert (await texts(doc))[1:3] == ["Draft. One. Two.", "Wreck. Two."]
    kept = await versions(doc)
    assert kept[-1]["editors"][0]["version"] == good
    times = [version["createdAt"] for version in kept]
    assert times == sorted(set(times))


async def test_a_version_names_the_agent_that_accepted_and_tells_suggestions_apart(server):
    doc = await server.create("One two three.")
    ann, agent = await doc.link(name="Ann"), await doc.link(kind="agent", name="bot")

    async def carry_out(suggester, accepter, quote):
        made = ok(await suggester.op("suggestion.add", kind="delete", quote=quote))
        ok(await accepter.op("suggestion.accept", markId=made["markId"]))

    await carry_out(ann, agent, "One ")
    await carry_out(agent, ann, "two ")
    await replace(ann, "three", "four")

    assert await deeds(doc) == [
        [("Ann", "human", "suggestion"), ("ai:bot", "agent", "edit")],
        [("ai:bot", "agent", "suggestion")],
        [("Ann", "human", "edit")],
    ]


async def test_a_save_of_the_file_shares_no_version_with_the_typing_around_it(server):
    doc = await server.create("")
    async with (
        Client(await doc.link(name="Ann")) as ann,
        Client(await doc.link(name="a.md")) as file,
    ):
        await file.send(bytes((wire.SOURCE, wire.Source.SAVE)))
        for client in (ann, ann, file, ann):
            await client.type("x")
            await client.saved()

    typed = [("Ann", "human", "edit")]
    assert await deeds(doc) == [typed, [("a.md", "human", "save")], typed]
    assert await texts(doc) == ["", "xx", "xxx"]


@pytest.mark.parametrize("path", ["authors", "versions", "versions/ID", "diff?from=ID"])
async def test_a_slow_read_of_history_holds_up_no_write(server, monkeypatch, path):
    doc = await server.create("Old.", by="Ann")
    path = path.replace("ID", ok(await doc.post("versions", {"name": "Kept"}))["id"])
    reached, free, read = asyncio.Event(), asyncio.Event(), server.hub.database.read

    async def slow(queries):
        if any(table in queries[0][0] for table in ("FROM authors", "FROM versions")):
            reached.set()
            await asyncio.wait_for(free.wait(), PATIENCE)
        return await read(queries)

    monkeypatch.setattr(server.hub.database, "read", slow)
    reading = asyncio.create_task(doc.get(path))
    await reached.wait()
    ok(await doc.op("comment.add", text="meanwhile"))
    if path == "authors":
        ok(await doc.post("replace", {"markdown": "New.", "by": "Bob"}))
    free.set()

    reply = ok(await reading)
    if path == "authors":
        assert reply["spans"] == [{"text": "New.", "by": "Bob", "kind": "human"}]


def survivors(times, size):
    kept = []
    for at in times:
        kept.append(VersionSize(str(at), at, size))
        for version in list(surplus(kept)):
            kept.remove(version)
    return [version.at for version in kept]


def test_thinning_bounds_the_bytes_and_keeps_the_text_from_before_a_burst():
    burst = range(5 * HOUR, 6 * HOUR, 6000)

    kept = survivors([0, HOUR, *burst], size=30_000)

    assert 30 < len(kept) <= 1024 * 1024 // 30_000
    assert kept[:3] == [0, HOUR, burst[0]]
    assert len(survivors(burst, size=5_000_000)) == 20


def test_a_flood_by_one_author_does_not_push_out_the_version_of_another():
    kept = []
    for at in range(1500):
        kept.append(VersionSize(str(at), at, 100, '["Ann"]' if at in (301, 702) else '["ai:bot"]'))
        for version in list(surplus(kept)):
            kept.remove(version)
    assert len(kept) == 100
    assert [version.at for version in kept if "Ann" in version.authors] == [301, 702]


def test_versions_grow_sparser_with_age_even_when_there_is_room():
    morning = range(0, 40 * MINUTE, MINUTE)
    assert len(survivors([*morning, *range(HOUR, HOUR + 10)], size=100)) == 50

    kept = survivors([*morning, *range(30 * DAY, 30 * DAY + 10)], size=100)

    assert kept[:2] == [0, morning[-1]]
    assert [later - earlier for earlier, later in pairwise(kept[2:])] == [1] * 9
