"""What a process that keeps a folder in step needs of a space, on both stores."""

import pytest

from tests.support.clients import Client
from tests.support.documents import ok, refused
from tests.support.server import until
from tests.support.spaces import create_space


@pytest.fixture
async def server(start_server, either_store):
    server = await start_server(**either_store)
    yield server
    assert not server.logs("internal error")


async def test_one_document_is_moved_deleted_and_restored_by_its_slug(server):
    space = await create_space(server, {"docs/a.md": "A", "docs/b.md": "B"})
    a, b = [(await space.at(f"docs/{name}.md")).slug for name in "ab"]
    refused(await space.move("docs/a.md", "docs/c.md", slug=b), 404, "NOT_FOUND")
    ok(await space.move("docs/a.md", "docs/c.md", slug=a))
    for path in ("docs/b.md", "docs"):
        refused(await space.post("delete", {"path": path, "slug": a}), 404, "NOT_FOUND")
    deletion = ok(await space.post("delete", {"path": "docs"}))["id"]

    refused(await space.post("restore", {"id": deletion, "slug": "other"}), 404, "NOT_FOUND")
    ok(await space.post("restore", {"id": deletion, "slug": a, "path": "back.md"}))

    assert {path: each["slug"] for path, each in (await space.tree()).items()} == {"back.md": a}
    (left,) = ok(await space.get("trash", contents="true"))["entries"]
    assert (left["id"], [each["slug"] for each in left["contents"]]) == (deletion, [b])
    ok(await space.post("delete", {"path": "back.md", "slug": a}))


async def test_opening_a_document_is_an_event_only_for_those_who_ask(server):
    space = await create_space(server)
    made = ok(await space.post("documents", {"path": "a.md", "markdown": "", "tracking": True}))
    assert (await space.doc(made["slug"]).state())["tracking"]

    async with Client(space.doc(made["slug"])) as client:
        await client.subscribe()
        (event,) = await until(lambda: space.events(types="document.opened"))

    assert event["slug"] == made["slug"]
    assert "document.opened" not in [each["type"] for each in await space.events(types="document")]


async def test_a_document_moves_to_another_space_only_for_an_owner_of_its_own(server):
    old, new = await create_space(server, {"a.md": "Text"}), await create_space(server)
    doc, editor = await old.at("a.md"), await old.link()
    own = await doc.link("owner")
    body = {"path": "in.md", "slug": doc.slug}
    refused(await new.post("adopt", body | {"token": editor.token}), 403, "FORBIDDEN")
    refused(await new.post("adopt", body | {"token": own.token}), 400, "INVALID_REQUEST")

    async with Client(editor.doc(doc.slug)) as client:
        ok(await new.post("adopt", body | {"token": old.token}))
        await client.closing()

    assert await (await new.at("in.md")).text() == "Text"
    assert await old.tree() == {}
    for former in (doc, own):
        refused(await former.get("state"), 401, "UNAUTHORIZED")
    assert [each["type"] for each in await old.events(types="entry")][-1] == "entry.deleted"
