"""A rule on a section holds on every route that can change the section."""

from typing import NamedTuple

import pytest

from coedit.routes import ENDPOINTS
from tests.support.clients import Client
from tests.support.documents import ok, refused
from tests.web.api.tools import call_tool

TEXT = "# Deal\n\n## Legal\n\nNo warranty.\n\n## Price\n\nTen euros.\n"


class Aim(NamedTuple):
    """All the ways to point at one section."""

    title: str
    word: str
    block: dict
    suggestion: str  # a person's, pending
    version: str  # in which only this section differs
    revision: int

    @property
    def change(self):
        return {"kind": "replace", "quote": self.word, "content": "other"}

    @property
    def rewrite(self):
        return {"baseRevision": self.revision, "content": TEXT.replace(self.word, "other")}


def attempts(aim):
    """A path and a body each. A path that starts with `mcp:` is a tool."""
    word, title, ref, mark = aim.word, aim.title, aim.block["stableRef"], {"markId": aim.suggestion}
    block, base = {"markdown": "Other."}, {"baseRevision": aim.revision}
    ops = [
        {"type": "edit.apply", **aim.change},
        {"type": "edit.apply", "kind": "delete", "ref": ref},
        {"type": "edit.apply", "kind": "replace", "quote": title, "content": "Renamed"},
        {"type": "edit.apply", "kind": "delete", "quote": f"## {title}\n\n"},
        {"type": "suggestion.add", **aim.change},
        {"type": "suggestion.add", "status": "accepted", **aim.change},
        {"type": "suggestion.accept", **mark},
        {"type": "rewrite.apply", **aim.rewrite},
        {"type": "rewrite.apply", "asSuggestions": True, **aim.rewrite},
        {"type": "rewrite.apply", "changes": [{"find": title, "replace": "Renamed"}], **base},
        {
            "operations": [
                {"type": "comment.add", "text": "?"},
                {"type": "edit.apply", **aim.change},
            ]
        },
    ]
    edits = [
        {"op": "replace", "search": word, "content": "other"},
        {"op": "insert", "after": word, "content": "Other."},
        {"op": "append", "section": title, "content": "Other."},
    ]
    by_block = [
        {"op": "replace_block", "ref": ref, "block": block},
        {"op": "insert_after", "ref": ref, "blocks": [block]},
        {"op": "insert_before", "ref": ref, "blocks": [block]},
        {"op": "delete_block", "ref": aim.block["ref"]},
        {"op": "replace_range", "fromRef": ref, "toRef": ref, "blocks": [block]},
        {"op": "find_replace_in_block", "ref": ref, "find": word, "replace": "other"},
    ]
    v3 = [
        {"op": "replace", "find": word, "with": "other"},
        {"op": "delete", "find": word},
        {"op": "insert", "after": f"section:{title}", "markdown": "Other."},
        {"op": "insert", "after": f"heading:{title}", "markdown": "Other."},
        {"op": "set_document", "markdown": aim.rewrite["content"]},
        {"op": "suggest", "kind": "delete", "find": word},
        {"op": "accept", "suggestion": aim.suggestion},
        {"op": "modify_suggestion", "suggestion": aim.suggestion, "with": "more"},
    ]
    one_op = [
        ("marks/comment", {"quote": word, "text": "?"}),
        ("marks/reply", {"text": "?", **mark}),
        ("marks/suggest-replace", {"quote": word, "content": "other"}),
        ("marks/suggest-insert", {"quote": word, "content": "s"}),
        ("marks/suggest-delete", {"quote": word}),
        ("marks/accept", mark),
        ("marks/reject", mark),
        ("rewrite", aim.rewrite),
    ]
    return [
        *(("ops", op) for op in ops),
        *(("edit", {"operations": [op], **base}) for op in edits),
        *(("edit/v2", {"operations": [op], **base}) for op in by_block),
        *(("v3/edit", {"operations": [op]}) for op in v3),
        ("bridge/comments", {"selector": {"quote": word}, "text": "?"}),
        ("bridge/comments/reply", {"text": "?", **mark}),
        ("bridge/suggestions", aim.change),
        *((prefix + path, body) for path, body in one_op for prefix in ("", "bridge/")),
        ("", {"markdown": aim.rewrite["content"], "title": "Mine"}),
        (f"versions/{aim.version}/restore", {}),
        ("mcp:edit", aim.change),
        ("mcp:edit", {"kind": "append", "section": title, "content": "Other."}),
        ("mcp:suggest", aim.change),
        ("mcp:resolve", {"mark_id": aim.suggestion, "action": "accept"}),
    ]


async def guarded(server, title, word):
    """An agent's link to a document whose Legal section is guarded, and where it aims."""
    doc = await server.create(TEXT.replace(word, "earlier"))
    version = ok(await doc.post("versions", {"name": "Draft"}))["id"]
    change = {"type": "edit.apply", "kind": "replace", "quote": "earlier", "content": word}
    suggestion = {"type": "suggestion.add", "kind": "delete", "quote": word}
    mark = ok(await doc.post("ops", {"operations": [change, suggestion]}))["results"][1]["markId"]
    ok(await doc.request("PUT", "policy", {"rules": [{"id": "legal", "section": "Legal"}]}))
    agent = await doc.link(kind="agent")
    snapshot = ok(await agent.get("snapshot", section=title))
    return agent, Aim(title, word, snapshot["blocks"][1], mark, version, snapshot["revision"])


async def attempt(agent, path, body):
    """The refusal's words, if there is one."""
    if path.startswith("mcp:"):
        text, failed = await call_tool(agent.server, path[4:], body | {"link": agent.url})
        return failed and text
    reply = await agent.request("POST" if path else "PUT", path, body)
    return reply.status_code != 200 and reply.text


async def test_a_section_rule_holds_on_every_route_and_each_denial_is_audited(server):
    agent, aim = await guarded(server, "Legal", "warranty")
    before = await agent.state()
    for path, body in attempts(aim):
        refusal = await attempt(agent, path, body)
        assert refusal and "POLICY_DENIED" in refusal and "`legal`" in refusal, (path, body)
    assert await agent.state() == before
    rows = ok(await agent.owner.get("audit"))["entries"]
    denials = [row for row in rows if row["code"] == "POLICY_DENIED"]
    assert len(denials) == len(attempts(aim))
    assert all(row["link"] == agent.link_id and row["target"] for row in denials)


async def test_the_same_requests_pass_in_another_section(server):
    for number in range(len(attempts((await guarded(server, "Price", "euros"))[1]))):
        agent, aim = await guarded(server, "Price", "euros")
        path, body = attempts(aim)[number]
        if body.get("quote") == "## Price\n\n":  # its text would then be part of Legal
            assert "POLICY_DENIED" in await attempt(agent, path, body)
        else:
            assert not await attempt(agent, path, body), (path, body)
            assert (await agent.state())["revision"] > aim.revision, (path, body)


async def test_no_writing_route_is_left_out_above(server):
    _, aim = await guarded(server, "Legal", "warranty")
    tried = {path and "/" + path.replace(aim.version, "{id}") for path, _ in attempts(aim)}
    open_to_agents = {e.path for e in ENDPOINTS if e.action and e.role not in (None, "owner")}
    leave_the_text_alone = {
        *("/title", "/file-format", "/access-links", "/versions", "/events/ack"),
        *("/presence", "/presence/disconnect", "/bridge/presence", "/bridge/comments/resolve"),
        *("/marks/resolve", "/marks/unresolve", "/bridge/marks/resolve"),
        *("/attachments", "/attachments/{file:path}", "/tracking", "/authors/rename"),
    }
    assert open_to_agents - tried == leave_the_text_alone


@pytest.mark.parametrize("kind", ["agent", "human"])
async def test_a_socket_is_no_way_around_a_rule_and_people_are_not_bound(server, kind):
    agent, aim = await guarded(server, "Legal", "warranty")
    link = await agent.link(kind=kind)
    async with Client(link) as client:
        await client.type("Full ", at=TEXT.index("warranty"))
        if kind == "agent":
            assert await client.closing() == (4403, "read-only")
            assert await link.reads(TEXT)
        else:
            await client.saved()
            ok(await link.op("edit.apply", **aim.change))
            assert "No Full other." in await link.text()


async def test_a_rule_on_all_of_a_links_writes_covers_the_title(server):
    doc = await server.create(TEXT)
    held, free = [await doc.link(kind="agent") for _ in range(2)]
    rules = [{"id": "legal", "section": "Legal"}, {"id": "held", "links": [held.link_id]}]
    ok(await doc.request("PUT", "policy", {"rules": rules}))
    denied = refused(await held.request("PUT", "title", {"title": "Mine"}), 403, "POLICY_DENIED")
    assert (denied["rule"], (await doc.state())["title"]) == ("held", "Deal")
    ok(await free.request("PUT", "title", {"title": "Ours"}))
    form = {"encoding": "utf-16le", "bom": True, "eol": "\n"}
    refused(await held.request("PUT", "file-format", form), 403, "POLICY_DENIED")
    refused(await free.request("PUT", "file-format", form | {"bom": False}), 400, "INVALID_REQUEST")
    ok(await free.request("PUT", "file-format", form))


async def test_a_rule_that_could_never_match_is_refused(server):
    doc = await server.create(TEXT)
    for part in ("ops", "links"):
        rule = {"id": "legal", "section": "Legal", part: []}
        reply = await doc.request("PUT", "policy", {"rules": [rule]})
        assert refused(reply, 400, "INVALID_REQUEST")["field"] == part
    ok(await doc.request("PUT", "policy", {"rules": [{"id": "legal", "section": "Legal"}]}))
