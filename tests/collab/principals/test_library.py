"""Listing and searching all that an account may read, and nothing else."""

from tests.support.accounts import WITH_ACCOUNTS
from tests.support.documents import ok
from tests.support.faults import sql
from tests.support.principals import someone
from tests.support.server import until
from tests.support.spaces import create_space


async def found(who, words):
    async def search():
        reply = ok(await who.get("/me/search", q=words))
        return not reply["indexing"] and reply

    return {each["slug"]: each.get("path") for each in (await until(search))["results"]}


async def listed(who):
    return {each["slug"]: each for each in ok(await who.get("/me/documents"))["documents"]}


async def test_an_account_lists_and_finds_just_what_it_may_read(start_server, either_store):
    server = await start_server(**WITH_ACCOUNTS, **either_store)
    ann, bo = await someone(server), await someone(server, "Bo")
    paths = dict.fromkeys(("a.md", "paused.md", "trashed.md"), "A heron")
    space, other = await create_space(server, paths), await create_space(server, paths)
    a, beside, alone = await space.at("a.md"), await other.at("a.md"), await server.create("heron")
    own, of_bo = await ann.create("My heron"), await bo.create("His heron")
    for place, role in ((space, "viewer"), (a, "editor"), (beside, "viewer"), (alone, "commenter")):
        await ann.join(place, role)
    ok(await (await space.at("paused.md")).post("pause"))
    ok(await space.post("delete", {"path": "trashed.md"}))
    ok(await a.op("comment.add", text="?"))
    ok(await alone.op("review.request"))

    wanted = {a.slug: "a.md", beside.slug: None, alone.slug: None, own.slug: None}
    documents = await listed(ann)
    assert {slug: each.get("path") for slug, each in documents.items()} == wanted
    assert (documents[a.slug]["role"], documents[a.slug]["openMarks"]) == ("editor", 1)
    assert [slug for slug, each in documents.items() if each["reviewRequested"]] == [alone.slug]
    assert [each["spaceId"] for each in ok(await ann.get("/me/documents"))["spaces"]] == [space.id]
    assert await found(ann, "heron") == wanted
    assert await found(bo, "heron") == {of_bo.slug: None}

    ok(await alone.op("text.insert", position="after", content="An egret"))
    assert await found(ann, "egret") == {alone.slug: None}
    ok(await space.post("adopt", {"path": "in.md", "slug": own.slug, "token": own.owner_token}))
    assert (await found(ann, "my heron")) == {own.slug: "in.md"}
    assert [each["path"] for each in ok(await space.get("search", q="my"))["results"]] == ["in.md"]
    for place in (space, a, beside, alone):
        await ann.leave(place)
    assert (await found(ann, "heron"), [*await listed(ann)]) == ({own.slug: None}, [own.slug])


async def test_a_deleted_document_leaves_the_index_with_no_search_to_prompt_it(server):
    ann, doc = await someone(server), await server.create("heron")
    await ann.join(doc)
    assert await found(ann, "heron")
    ok(await doc.post("delete"))
    await until(lambda: not sql(server, "SELECT 1 FROM index_parts"))
    assert await listed(ann) == {}
