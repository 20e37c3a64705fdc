import random

from coedit_collab.rooms import upkeep
from coedit_collab.store.deleting import prune_log
from coedit_engine.crdt.authorship import attribute
from coedit_engine.crdt.document import Document
from coedit_engine.marks import Author
from coedit_engine.text.spans import Edit
from tests.support.clients import Client
from tests.support.documents import ok, refused
from tests.support.faults import sql
from tests.support.server import until


async def spans(doc):
    return [(s["text"], s["by"], s["kind"]) for s in ok(await doc.get("authors"))["spans"]]


async def test_an_accepted_suggestion_is_its_suggesters_and_its_neighbours_keep_theirs(server):
    doc = await server.create("One 😀 two three.", by="Writer")
    agent = await doc.link("commenter", kind="agent", name="reviewer")
    made = ok(await agent.op("suggestion.add", kind="replace", quote="two", content="2"))
    assert await spans(doc) == [("One 😀 two three.", "Writer", "human")]

    ok(await doc.op("suggestion.accept", markId=made["markId"], by="Owner"))

    assert await spans(doc) == [
        ("One 😀 ", "Writer", "human"),
        ("2", "ai:reviewer", "agent"),
        (" three.", "Writer", "human"),
    ]
    refused(await doc.with_token(None).get("authors"), 401, "UNAUTHORIZED")


async def test_authors_come_from_the_link_and_survive_compaction_and_a_restart(server, monkeypatch):
    doc = await server.create("Start end", by="Writer")
    agent = await doc.link(kind="agent", name="fixer")
    async with Client(await doc.link(name="Reviewer")) as tab:
        await tab.type("é😀", at=2)
        await tab.saved()
    monkeypatch.setattr(upkeep, "_MAX_LOG_ROWS", 0)
    ok(await agent.op("edit.apply", kind="replace", quote="end", content="stop", by="Writer"))
    revision = (await doc.state())["revision"]
    await until(lambda: sql(server, "SELECT 1 FROM snapshots WHERE revision = ?", revision))
    await prune_log(server.hub.database, 2**60)
    assert not sql(server, "SELECT * FROM log")

    await server.restart()

    assert await spans(doc) == [
        ("St", "Writer", "human"),
        ("é😀", "Reviewer", "human"),
        ("art ", "Writer", "human"),
        ("stop", "ai:fixer", "agent"),
    ]


async def test_an_empty_document_has_no_spans(server):
    assert await spans(await server.create("")) == []


def test_each_character_keeps_its_author_among_hundreds():
    rng = random.Random(5)
    document, claims, expected = Document.begin("run", ""), [], []
    for _ in range(1500):
        author = Author(f"Writer {rng.randrange(400)}", "human", "link")
        start = rng.choice([len(expected), rng.randint(0, len(expected))])
        end = min(start + rng.choice([0, 0, 3]), len(expected))
        text = "".join(rng.choices("ab é\n😀", k=rng.randint(1, 6)))
        claims.append((document.client, document.clocks.get(document.client, 0), author))
        document.edit([Edit(*map(document.index.to_utf16, (start, end)), text)])
        expected[start:end] = [(character, author) for character in text]

    pieces = attribute(document.text, document.encode(), claims)

    assert [(character, by) for text, by in pieces for character in text] == expected
