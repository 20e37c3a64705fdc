"""Search and backlinks, on both databases, and how the index keeps up."""

import asyncio
import random

import pytest

from coedit.operators import backups
from coedit.settings import Settings
from coedit_collab.auth.rights import OPERATOR_LINK
from coedit_collab.index import indexer, updating
from coedit_collab.index.search import search
from coedit_collab.store.changes import Statement
from coedit_collab.store.index.reading import find_stale
from tests.support.clients import Client
from tests.support.documents import ok, refused
from tests.support.faults import sql, write_lock_held
from tests.support.server import local_server, until
from tests.support.spaces import create_space


@pytest.fixture
async def either(start_server, either_store):
    server = await start_server(**either_store)
    yield server
    assert not server.logs("internal error")


async def answer(space, route, **params):
    async def current():
        reply = ok(await space.get(route, **params))
        return not reply["indexing"] and reply

    return await until(current)


async def results(space, query, **params):
    return (await answer(space, "search", q=query, **params))["results"]


async def found(space, query, **params):
    return [each["path"] for each in await results(space, query, **params)]


async def shown(space, query):
    return [(each["line"], each["snippet"]) for each in await results(space, query)]


async def backlinks(space, path):
    links = (await answer(space, "backlinks", path=path))["links"]
    return [(each["path"], each["line"], each["text"]) for each in links]


async def count(server, table):
    return (await server.hub.database.fetch(f"SELECT count(*) FROM {table}"))[0][0]


async def test_all_words_must_match_in_the_text_the_title_the_path_or_a_comment(either):
    texts = {
        "once.md": "# Notes\n\n" + "Other words. " * 50 + "\n\nA Café opens.",
        "often.md": "# More\n\nThe cafe, the CAFE and the cafés.\n\nTea",
        "menus/café.md": "\nDrinks",
        "东京.md": "# 旅行\n\n我们在京都开会。\n\nサーバーのガイド",
        "table.md": "北京，京都 " * 400 + "\n\n" + "ab",
    }
    space, other = await create_space(either, texts), await create_space(either, {"x.md": "cafe"})
    assert await found(space, "CAFÉ") == ["menus/café.md", "often.md", "once.md"]
    assert await shown(space, "cafe opens") == [(5, "A Café opens.")]
    assert await shown(space, "menus") == [(2, "Drinks")]
    assert await found(space, "tea opens") == await found(space, "caf") == []
    assert await found(space, "tea caf", prefix=True) == ["often.md"]
    assert (await answer(space, "search", q="cafe", limit=2))["more"]
    for query in ("会", "开会", "在京都", "东京 旅", "ガイド"):
        assert await found(space, query) == ["东京.md"], query
    assert await found(space, "北京都") == await found(space, "都京") == []

    doc = await space.at("often.md")
    mark = ok(await doc.op("comment.add", quote="Tea", text="Is it Darjeeling?"))["markId"]
    ok(await doc.op("comment.reply", markId=mark, text="No.\nIt is Assam."))
    [result] = await results(space, "assam")
    assert (result["markId"], result["line"], result["snippet"]) == (mark, 5, "It is Assam.")
    assert await found(space, "darjeeling tea assam more") == ["often.md"]

    both = dict.fromkeys([space.id, other.id], OPERATOR_LINK)
    assert await found(other, "cafe") == ["x.md"]
    assert len((await search(either.hub.database, both, "cafe", 10)).items) == 4


async def test_any_query_is_just_text(either):
    space = await create_space(either, {"a.md": "a near b or not c d", "b.md": "", "c.md": "***"})
    for query in ('"a', "a*", "NEAR(a b)", "a OR b", "NOT c", "a:*&!b|(", "'a\\", "-a", "c\0d"):
        assert await found(space, query) == ["a.md"], query
    for query in ("", " ", "*", '""', "%", "§", "terms:a", "a OR e", "字" * 1000):
        assert await found(space, query) == [], query
    for params in ({}, {"q": "a" * 1001}, {"q": " ".join(map(str, range(33)))}):
        assert "q" in refused(await space.get("search", **params), 400, "INVALID_REQUEST")["field"]


async def test_what_is_erased_or_may_not_be_read_is_never_found(either):
    texts = {f"{name}.md": f"{name}word shared [[hub]]" for name in "abcdef"}
    space = await create_space(either, texts | {"hub.md": ""})
    a, b, _, d, e, f = [await space.at(path) for path in texts]
    viewer = await space.link("viewer")
    mark = ok(await a.op("comment.add", text="remark"))["markId"]
    assert len(await found(viewer, "shared")) == len(await backlinks(viewer, "hub.md")) == 6
    assert await found(viewer, "remark") == ["a.md"]

    ok(await a.op("comment.delete", markId=mark))
    ok(await a.op("text.replace", find="aword", content="anew"))
    ok(await b.post("replace", {"markdown": "fresh"}))
    trashed = ok(await space.post("delete", {"path": "c.md"}))["id"]
    ok(await d.request("DELETE", ""))
    ok(await e.post("pause"))
    ok(await f.post("revoke"))
    for query in ("remark", *(f"{name}word" for name in "abcdef")):
        assert await found(viewer, query) == [], query
    assert await found(viewer, "shared", limit=1) == ["a.md"]
    assert [link[0] for link in await backlinks(viewer, "hub.md")] == ["a.md"]
    assert sorted(await found(space, "shared")) == ["a.md", "e.md"]
    held = str(await either.hub.database.fetch("SELECT terms FROM index_parts"))
    assert [
        word for word in ("remark", "aword", "bword", "cword", "dword", "fresh") if word in held
    ] == ["fresh"]

    ok(await space.post("restore", {"id": trashed, "path": "back/c.md"}))
    assert await found(viewer, "cword back") == ["back/c.md"]
    ok(await space.request("DELETE", ""))
    await until(lambda: is_empty(either))


async def is_empty(server):
    return not await count(server, "index_parts") + await count(server, "index_documents")


async def test_erased_words_leave_sqlites_own_index_too(server):
    space = await create_space(server, {"a.md": "xyzzyqq", "b.md": "plughqq"})

    def holds(word):
        return any(word in row[0] for row in sql(server, "SELECT block FROM index_terms_data"))

    assert await found(space, "xyzzyqq")
    assert holds(b"yzzyqq")
    ok(await (await space.at("a.md")).post("replace", {"markdown": "new"}))
    assert await found(space, "new")
    await until(lambda: not holds(b"yzzyqq"))
    assert holds(b"lughqq")


async def test_an_edit_to_a_large_document_rewrites_little_of_it(either, monkeypatch):
    rng = random.Random(1)
    lines = [" ".join(f"w{rng.getrandbits(40):x}" for _ in range(40)) for _ in range(2500)]
    text = "first\n\n" + "\n\n".join(lines) + "\n\nlast [[b]]"
    space = await create_space(either, {"a.md": text, "b.md": "字" * 15_999 + "东京都"})
    assert len(text) > 1_100_000
    assert await shown(space, "last") == [(5003, "last [[b]]")]
    assert await found(space, "first last") == ["a.md"]
    assert await found(space, "字东京都") == ["b.md"]

    written, row_of = [], updating.IndexWriter.row_of
    monkeypatch.setattr(
        updating.IndexWriter, "row_of", lambda *given: written.append(1) or row_of(*given)
    )
    async with Client(await space.at("a.md")) as client:
        await client.type("typed\n", at=0)
        await client.saved()
    assert await shown(space, "typed") == [(1, "typed")]
    assert await backlinks(space, "b.md") == [("a.md", 5004, "last [[b]]")]
    assert len(written) == 1
    ok(await space.post("delete", {"path": "a.md"}))
    ok(await space.post("delete", {"path": "b.md"}))
    assert await found(space, "last") == []
    assert await is_empty(either)


async def test_backlinks_follow_the_tree_as_it_is_now(either):
    texts = {
        "docs/README.md": "[self](README.md)",
        "docs/a.md": "[up](.) and [again](./README.md#x)\n\n`[code](README.md)`\n\n![](../i.png)",
        "b.md": "[[Plan]]\n\n[x][l]\n\n[l]: /docs/",
        "deep/er/Plan.md": "[other](README.md)",
    }
    space = await create_space(either, texts)
    ok(await space.put("i.png", b"image"))
    assert await backlinks(space, "docs/README.md") == [
        ("b.md", 5, "[l]: /docs/"),
        ("docs/a.md", 1, "[up](.) and [again](./README.md#x)"),
    ]
    assert await backlinks(space, "i.png") == [("docs/a.md", 5, "![](../i.png)")]
    assert await backlinks(space, "deep/er/Plan.md") == [("b.md", 1, "[[Plan]]")]
    await space.add("plan.md")
    assert await backlinks(space, "deep/er/Plan.md") == []
    assert await backlinks(space, "plan.md") == [("b.md", 1, "[[Plan]]")]
    refused(await space.get("backlinks", path="none.md"), 404, "NOT_FOUND")


async def test_the_index_is_made_again_after_a_restore_and_loads_no_room(
    server, either_store, tmp_path
):
    space = await create_space(server, {"a.md": "one\n\ntwo"})
    ok(await (await space.at("a.md")).op("comment.add", quote="two", text="remark"))
    assert await found(space, "remark")
    file, store = tmp_path / "backup", {"data": tmp_path / "unused"} | either_store
    await asyncio.to_thread(asyncio.run, backups.back_up(server.settings, file))
    async with local_server(**store) as before:
        assert await found(await create_space(before, {"x.md": "older"}), "older")
    await backups.restore(Settings(**store), file, True)
    async with local_server(**store) as restored:
        assert await shown(space.on(restored), "remark") == [(3, "remark")]
        assert (await count(restored, "index_documents"), restored.hub.rooms) == (1, {})


async def test_it_catches_up_unasked_and_then_does_nothing(server, monkeypatch):
    space = await create_space(server, {"a.md": "one"})
    assert await found(space, "one")
    monkeypatch.setattr(indexer, "_PAUSE_SECONDS", 1000)
    async with Client(await space.at("a.md")) as client:
        await client.type(" typed")
        await client.saved()
    assert await find_stale(server.hub.database, None)
    monkeypatch.setattr(indexer, "_PAUSE_SECONDS", 0.01)
    monkeypatch.setattr(indexer, "_EDIT_SECONDS", 0.01)
    await server.restart()  # the note of that key is lost, as in a crash

    def holds(word):
        return sql(server, "SELECT 1 FROM index_parts WHERE terms LIKE ?", f"%{word}%")

    await until(lambda: holds("typed"))
    ok(await (await space.at("a.md")).op("text.insert", content="more"))
    await until(lambda: holds("more"))
    assert await found(space, "more")
    monkeypatch.setattr(indexer, "find_stale", None)
    assert await found(space, "more")
    assert not server.runtime.services["indexer"]._noted.is_set()


async def test_documents_that_never_rest_keep_no_other_from_being_found(server, monkeypatch):
    space = await create_space(server, {"quiet.md": "one", "busy.md": "two"})
    assert await found(space, "one")
    quiet, busy = await space.at("quiet.md"), await space.at("busy.md")
    commit = updating.Update.commit

    async def commit_and_edit(update):
        await commit(update)
        ok(await busy.op("text.insert", content="again"))

    monkeypatch.setattr(indexer, "_DOCUMENTS_AT_A_TURN", 1)
    monkeypatch.setattr(updating.Update, "commit", commit_and_edit)
    ok(await quiet.op("text.insert", content="rare"))
    ok(await busy.op("text.insert", content="again"))
    assert await found(space, "rare") == ["quiet.md"]


async def test_a_store_that_takes_no_writes_is_still_searched(start_server, monkeypatch):
    monkeypatch.setattr(indexer, "_RETRY_SECONDS", 0.01)
    monkeypatch.setattr(indexer, "_PATIENCE_SECONDS", 0.2)
    server = await start_server(lease_seconds=0.3)
    space = await create_space(server, {"a.md": "word"})
    assert await found(space, "word")
    await space.add("b.md", "word")
    with write_lock_held(server):
        reply = ok(await space.get("search", q="word"))
        assert (len(reply["results"]), reply["indexing"]) == (1, 1)
        await until(lambda: server.logs("indexing postponed"))
    assert await found(space, "word") == ["a.md", "b.md"]


async def test_of_two_writers_of_the_index_the_later_changes_nothing(either, monkeypatch):
    space = await create_space(either, {"a.md": "one"})
    doc = await space.at("a.md")
    assert await found(space, "one")
    either.hub.journal.watchers.remove(own := either.runtime.services["indexer"])
    ok(await doc.op("text.replace", find="one", content="two"))
    await (slow := updating.Update(either.hub)).document(doc.slug)
    either.hub.journal.watchers.append(own)
    ok(await doc.op("text.replace", find="two", content="three"))
    assert await found(space, "three")
    await slow.commit()
    assert (await found(space, "two"), await found(space, "three")) == ([], ["a.md"])


async def test_a_replica_finds_what_another_wrote_and_never_indexed(start_server, database):
    first, second = await start_server(database=database), await start_server(database=database)
    space = await create_space(first, {"a.md": "one"})
    assert await found(space.on(second), "one") == ["a.md"]
    first.runtime.services["indexer"].committed = lambda batch: None
    assert await found(space, "one") == ["a.md"]
    ok(await (await space.at("a.md")).op("text.replace", find="one", content="two"))
    await until(lambda: found(space.on(second), "two"))
    assert second.hub.rooms == {}


async def test_postgres_searches_by_its_index_however_small_the_table_seems(
    start_server, database, monkeypatch
):
    server = await start_server(database=database)
    space = await create_space(server, {"a.md": "one"})
    assert await found(space, "one")
    await server.hub.database.execute([Statement("ANALYZE")], 5)
    read, plans = server.hub.database.read, []

    async def explained(queries):
        if "@@" in queries[-1][0]:
            plans.append(await read([(f"EXPLAIN (ANALYZE) {q}", v) for q, v in queries]))
        return await read(queries)

    monkeypatch.setattr(server.hub.database, "read", explained)
    assert await found(space, "one")
    assert "Bitmap Index Scan on index_terms" in "".join(row[0] for row in plans[0][-1])
