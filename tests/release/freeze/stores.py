"""Has a release write every kind of row, and records what it then answers."""

import gzip
import sqlite3
from contextlib import asynccontextmanager, closing
from functools import partial

import asyncpg

from tests.release.freeze.release import dump_postgres, dump_sqlite, write_json
from tests.release.frozen import answer, owner_of, read_everything
from tests.support.clients import Client
from tests.support.documents import Doc, ok, refused
from tests.support.postgres import Postgres, query
from tests.support.server import until

PLAN = (
    "# Plan 🚀\n\nShip 👩‍👩‍👧 on Friday, café first.\n\nAlpha beta gamma delta.\n\n"
    "One two three four five.\n\nDoomed words. Shifting sands.\n\n## Legal\n\nNo warranty.\n"
)
FILES = {
    "crlf with a bom": "\ufeff# Dos\r\n\r\nLine 😀 one.\r\n".encode(),
    "mixed line ends": b"First\r\nLine one.\nThird\rLast",
    "cr": b"First\rLine one.\r",
    "utf-16": "\ufeffLine one 😀.\r\n".encode("utf-16-le"),
}
LINKS = {
    "viewer": {"role": "viewer"},
    "commenter": {"role": "commenter", "name": "Zoë"},
    "editor": {"role": "editor", "name": "Ann"},
    "second owner": {"role": "owner"},
    "agent viewer": {"role": "viewer", "kind": "agent", "name": "Reader"},
    "agent commenter": {"role": "commenter", "kind": "agent", "name": "Critic"},
    "agent editor": {"role": "editor", "kind": "agent", "name": "Writer"},
    "lowered": {"role": "editor"},
    "revoked": {"role": "editor", "name": "Gone"},
}


class Writer:
    """Keeps the tokens that it is given, and the requests that it sent with a key."""

    def __init__(self):
        self.documents, self.keyed, self.first_texts = {}, [], []

    def doc(self, name):
        return owner_of(self.server, self.documents[name])

    async def create(self, name, content, headers=None, **params):
        headers = {"Content-Type": "text/markdown"} | (headers or {})
        request = {"url": "/documents", "content": content, "headers": headers}
        made = ok(await self.server.http.post(**request, params={"title": name, **params}))
        return self.remember(name, made)

    def remember(self, name, made):
        tokens = {"owner": made["ownerSecret"], "shared": made["accessToken"]}
        self.documents[name] = {"slug": made["slug"], "tokens": tokens}
        return self.doc(name)

    async def with_key(self, url, body, token=None):
        headers = {"Idempotency-Key": f"a-key-that-is-long-enough-{len(self.keyed)}"}
        headers |= {"Authorization": f"Bearer {token}"} if token else {}
        self.keyed.append({"url": url, "json": body, "headers": headers})
        reply = ok(await self.server.http.post(**self.keyed[-1]))
        self.first_texts.append(
            {key: reply[key] for key in ("content", "markdown") if key in reply}
        )
        return reply

    async def earlier(self):
        """A log long enough for a snapshot, which is pruned later, and one to be damaged."""
        await self.type_past_a_snapshot(await self.create("compacted", "Kept 😀 text.\n"))
        doc = await self.create("healed", "Before the damage.\n")
        ok(await doc.op("comment.add", quote="damage", text="Carried over"))
        ok(await doc.op("text.replace", find="Before", content="During"))

    async def type_past_a_snapshot(self, doc):
        async with Client(doc) as tab:
            before = tab.ydoc.get_state()
            tab.edit(0, "filler " * 10_000)
            await tab.send_update(tab.ydoc.get_update(before))
            await tab.saved()
            await tab.type("Typed. ", at=0, deleted=70_000)
            await tab.saved()

    async def later(self):
        refused(await self.doc("healed").op("comment.add", text="No"), 409, "PROJECTION_STALE")
        ok(await self.doc("healed").post("replace", {"markdown": "After the damage.\n"}))
        async with Client(self.doc("compacted")) as tab:
            await tab.type("Later.\n")
            await tab.saved()
        await self.review()
        await self.lifecycle()
        for name, content in FILES.items():
            doc = await self.create(name, content)
            ok(await doc.op("text.replace", find="one", content="two\nand three"))
        legacy = {"Content-Type": "text/markdown; charset=windows-1252"}
        await self.create("windows-1252", "Café €5.\n".encode("cp1252"), legacy)
        await self.create("imported", "A {~~red~>brown~~} {==fox==}{>>Why?<<}.\n", format="critic")
        self.remember("keyed", await self.with_key("/documents", {"markdown": "Once.\n"}))

    async def review(self):
        owner = await self.create("review", PLAN)
        links = {name: await owner.link(**fields) for name, fields in LINKS.items()}
        self.documents["review"]["tokens"] |= {name: link.token for name, link in links.items()}
        ann, zoe, agent = links["editor"], links["commenter"], links["agent editor"]
        await self.marks(ann, zoe, agent)
        ok(await owner.post("versions", {"name": "Draft ✍️"}))
        async with Client(ann) as tab:
            await tab.type("\nTyped by 🙂 hand.\n")
            await tab.saved()

        async def typing_is_announced():
            return ok(await owner.get("events/pending", types="document.edited"))["events"]

        await until(typing_is_announced)
        version = ok(await owner.post("versions", {}))["id"]
        rewrite = {"changes": [{"find": "Plan", "replace": "Scheme"}], "force": True}
        ok(await links["revoked"].op("rewrite.apply", **rewrite))
        ok(await ann.post(f"versions/{version}/restore"))
        edit = {"type": "text.replace", "find": "first", "content": "second"}
        await self.with_key(f"/documents/{owner.slug}/ops", edit, agent.token)
        comment = {"type": "comment.add", "quote": "Legal", "text": "Only once"}
        await self.with_key(f"/documents/{owner.slug}/ops", comment, zoe.token)
        await self.with_key(f"/documents/{owner.slug}/versions", {"name": "Final"}, ann.token)
        block = ok(await agent.get("snapshot"))["blocks"][0]["stableRef"]
        insert = {"op": "insert_after", "ref": block, "blocks": [{"markdown": "By block."}]}
        ok(await agent.post("edit/v2", {"by": "ai:Writer", "operations": [insert]}))
        ok(await owner.request("PUT", "title", {"title": 'It\'s a "plan" 🚀'}))
        ok(await agent.post("presence", {"status": "reading", "summary": "Legal"}))
        ok(await zoe.op("review.request", text="Please look"))
        ok(await agent.op("review.finish", text="Looked"))
        ok(await agent.post("events/ack", {"upToId": 3}))
        rules = [
            {"id": "legal", "section": "Legal"},
            {"id": "narrow", "contains": "Ship", "ops": ["edit.apply"], "links": [agent.link_id]},
        ]
        ok(await owner.request("PUT", "policy", {"rules": rules}))
        refused(await agent.op("text.replace", find="No w", content="W"), 403, "POLICY_DENIED")
        refused(await zoe.op("text.replace", find="No w", content="W"), 403, "FORBIDDEN")
        stranger = Doc(self.server, owner.slug, "unknown", None)
        refused(await stranger.op("comment.add", text="Hello"), 401, "UNAUTHORIZED")
        lowered = f"access-links/{links['lowered'].link_id}"
        ok(await owner.request("PATCH", lowered, {"role": "viewer"}))
        ok(await owner.request("DELETE", f"access-links/{links['revoked'].link_id}"))
        ok(await owner.post("sessions/reset"))
        self.session = await ann.session()

    async def marks(self, ann, zoe, agent):
        async def add(link, type, **fields):
            return ok(await link.op(type, **fields))["markId"]

        async def suggest(link, kind, quote, **fields):
            return await add(link, "suggestion.add", kind=kind, quote=quote, **fields)

        thread = await add(
            zoe, "comment.add", quote="👩‍👩‍👧 on Friday", text="Sure? 🤔\nIt's soon."
        )
        replace = await suggest(agent, "replace", "Alpha", content="Ålpha", text="A reason")
        for link, mark in ((agent, thread), (ann, thread), (zoe, replace)):
            ok(await link.op("comment.reply", markId=mark, text="A reply 👍"))
        await add(agent, "comment.add", text="On the whole document")
        ok(await ann.op("comment.resolve", markId=await add(ann, "comment.add", text="Done")))
        reopened = await add(ann, "comment.add", quote="café", text="Reopened")
        for type in ("comment.resolve", "comment.unresolve"):
            ok(await ann.op(type, markId=reopened))
        insert = await suggest(zoe, "insert", "gamma", content=" ray")
        ok(await zoe.op("suggestion.modify", markId=insert, content=" rays"))
        await suggest(ann, "delete", "delta")
        for word, verdict in (("two", "accept"), ("three", "reject"), ("four", "withdraw")):
            mark = await suggest(agent, "replace", word, content=word.upper())
            ok(await ann.op(f"suggestion.{verdict}", markId=mark))
        await suggest(agent, "insert", "five", content=" six", status="accepted")
        await add(zoe, "comment.add", quote="Doomed", text="An orphan")
        await suggest(zoe, "delete", "words")
        await suggest(zoe, "replace", "Shifting sands", content="Firm ground")
        ok(await ann.op("edit.apply", kind="delete", quote="Doomed words. "))
        ok(await agent.op("edit.apply", kind="insert", quote="Shifting", content=" red"))

    async def lifecycle(self):
        for name, calls in {
            "paused": ["pause", "resume", "pause"],
            "revoked": ["revoke"],
            "deleted": ["delete"],
            "replaced": ["replace"],
        }.items():
            doc = await self.create(name, "Stays here. Goes away.\n")
            for quote in ("Stays", "Goes"):
                ok(await doc.op("comment.add", quote=quote, text=f"On {quote}"))
            for call in calls:
                ok(await doc.post(call, {"markdown": "Stays here.\n"} if call == "replace" else {}))


async def _fill(release, data, execute, locked, **settings):
    writer = Writer()
    with release.serve(data, hours_ago=2, **settings) as writer.server:
        await writer.earlier()
        writer.server.stop()
    slug = writer.documents["healed"]["slug"]
    await execute(f"UPDATE log SET checksum = 0 WHERE slug = '{slug}' AND revision = 3")
    with release.serve(data, hours_ago=0, lease_seconds=2, **settings) as writer.server:
        await writer.later()
        async with locked():
            failed = await writer.doc("keyed").op("text.replace", find="Once", content="Never")
        assert failed.json()["retryable"], failed.text
        writer.server.stop()
    return writer


async def _record(release, data, writer, **settings):
    with release.serve(data, **settings) as server:
        reads = await read_everything(server, writer.documents)
        keyed = [
            {
                "request": request,
                "answer": answer(await server.http.post(**request)),
                "first_text": text,
            }
            for request, text in zip(writer.keyed, writer.first_texts, strict=True)
        ]
    return {
        "documents": writer.documents,
        "session": writer.session,
        "keyed": keyed,
        "reads": reads,
    }


@asynccontextmanager
async def _lock_sqlite(work):
    with closing(sqlite3.connect(work / "sqlite/coedit.db")) as connection:
        connection.execute("BEGIN IMMEDIATE")
        yield


@asynccontextmanager
async def _lock_postgres(url):
    connection = await asyncpg.connect(url)
    try:
        await connection.execute("BEGIN; LOCK TABLE log IN EXCLUSIVE MODE")
        yield
    finally:
        await connection.close()


async def freeze(release, work, out):
    async def on_sqlite(statement):
        with closing(sqlite3.connect(work / "sqlite/coedit.db")) as connection, connection:
            connection.execute(statement)

    writer = await _fill(release, work / "sqlite", on_sqlite, partial(_lock_sqlite, work))
    dump_sqlite(work / "sqlite", out / "sqlite.sql")
    backup = release.run("backup", "-", "--data", work / "sqlite")
    (out / "backup.jsonl").write_bytes(gzip.decompress(backup))
    write_json(out / "sqlite.json", await _record(release, work / "sqlite", writer))

    with Postgres() as postgres:
        url = postgres.new_database()
        execute, locked = partial(query, url), partial(_lock_postgres, url)
        writer = await _fill(release, work / "pg", execute, locked, database=url)
        dump_postgres(postgres, url, out / "postgres.sql")
        write_json(out / "postgres.json", await _record(release, work / "pg", writer, database=url))
