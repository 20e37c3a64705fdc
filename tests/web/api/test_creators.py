"""Whether a new document's author is an agent follows from a link, as it does on any write."""

import re

import pytest

from tests.support.documents import Doc, ok, refused
from tests.web.api.tools import succeeds


async def authors(doc):
    return [(span["by"], span["kind"]) for span in ok(await doc.get("authors"))["spans"]]


@pytest.mark.parametrize(
    ("fields", "author"),
    [
        ({"by": "ai:writer"}, ("ai:writer", "human")),
        ({"by": "agent:writer"}, ("agent:writer", "human")),
        ({"by": "Ann", "accessKind": "agent"}, ("ai:Ann", "agent")),
    ],
)
async def test_the_creator_is_the_same_author_as_in_a_later_write(server, fields, author):
    new = {"markdown": "A {==cat==}{>>Which?<<}", "format": "critic", **fields}
    made = ok(await server.http.post("/documents", json=new))
    doc = Doc(server, made["slug"], made["accessToken"], made["ownerSecret"])
    assert await authors(doc) == [author]
    ok(await doc.op("section.append", section="", content="More.", by=fields["by"]))
    assert await authors(doc) == [author]
    assert [mark["authorKind"] for mark in (await doc.state())["marks"].values()] == [author[1]]


async def test_an_agent_cannot_create_under_a_humans_name(server):
    def create(**query):
        headers = {"Content-Type": "text/markdown"}
        return server.http.post("/documents", content="cat", headers=headers, params=query)

    refused(await create(by="human:Ann", accessKind="agent"), 403, "FORBIDDEN")
    ok(await create(by="human:Ann"))


async def test_what_the_create_tool_writes_is_an_agents_and_its_link_for_people_is_not(server):
    told = await succeeds(server, "create", markdown="cat", name="writer")
    own, shared, owner = (
        Doc(server, slug, token, token)
        for slug, token in re.findall(r"/d/(\w+)\?token=(\S+)", told)
    )
    assert await authors(own) == [("ai:writer", "agent")]
    links = [ok(await doc.get("collab-session"))["link"] for doc in (own, shared, owner)]
    assert [(link["role"], link["kind"]) for link in links] == [
        ("editor", "agent"),
        ("editor", "human"),
        ("owner", "human"),
    ]
