"""One reply tells an agent all that is wrong with its batch."""

import re

from tests.engine.desk import comment, edit, suggest
from tests.support.documents import ok, refused
from tests.web.api.tools import call_tool

TEXT = "A cat and a cat.\n\n## Legal\n\nNo warranty.\n"
SOUND = suggest("and", "or")


def listed(body):
    return [(each["opIndex"], each["code"]) for each in body["problems"]]


async def test_every_fault_is_listed_and_nothing_is_written(server):
    doc = await server.create(TEXT)
    ok(await doc.request("PUT", "policy", {"rules": [{"id": "legal", "section": "Legal"}]}))
    agent = await doc.link("commenter", kind="agent")
    reply = {"type": "comment.reply", "markId": "none", "text": "?"}
    batch = [SOUND, comment("cat"), comment("dog"), comment("warranty"), edit("A", "The"), reply]
    body = refused(await agent.post("ops", {"operations": batch}), 409, "ANCHOR_AMBIGUOUS")
    codes = ["ANCHOR_AMBIGUOUS", "ANCHOR_NOT_FOUND", "POLICY_DENIED", "FORBIDDEN", "NOT_FOUND"]
    assert (body["opIndex"], listed(body)) == (1, list(enumerate(codes, 1)))
    assert len(body["problems"][0]["candidates"]) == 2
    assert body["problems"][2]["rule"] == "legal"
    assert all(each["error"] for each in body["problems"]) and "unchecked" not in body
    assert (await doc.state())["marks"] == {}
    assert "problems" not in ok(await agent.post("ops", {"operations": [SOUND]}))


async def test_malformed_ops_are_listed_with_the_faults_of_the_others(server):
    doc = await server.create(TEXT)
    batch = [comment("dog"), {"type": "comment.add"}, SOUND, 7, SOUND | {"by": "b"}, comment("cat")]
    reply = await doc.post("ops", {"operations": batch, "by": "a"})
    body, invalid = refused(reply, 400, "INVALID_REQUEST"), "INVALID_REQUEST"
    assert (body["opIndex"], body["field"]) == (1, "text")
    assert listed(body) == [
        (0, "ANCHOR_NOT_FOUND"),
        *((index, invalid) for index in (1, 3, 4)),
        (5, "ANCHOR_AMBIGUOUS"),
    ]
    assert listed((await doc.post("ops", {"operations": [SOUND, 7]})).json()) == [(1, invalid)]
    assert (await doc.state())["marks"] == {}
    stranger = await doc.with_token("wrong").post("ops", {"operations": batch})
    assert "problems" not in refused(stranger, 401, "UNAUTHORIZED")


async def test_an_op_is_judged_on_the_text_that_the_sound_ones_before_it_make(server):
    doc = await server.create(TEXT)
    batch = [comment("dog"), edit("No", "Full"), comment("Full"), comment("No warranty")]
    body = (await doc.post("ops", {"operations": batch})).json()
    assert [index for index, _ in listed(body)] == [0, 3]


async def test_edits_that_leave_a_table_whole_together_are_not_blamed(server):
    doc = await server.create("| a |\n|---|\n| 1 |\n")
    column = [edit("| a |", "| a | b |"), edit("|---|", "|---|---|"), edit("| 1 |", "| 1 | 2 |")]
    reply = await doc.post("ops", {"operations": [*column, comment("dog")]})
    assert listed(refused(reply, 409, "ANCHOR_NOT_FOUND")) == [(3, "ANCHOR_NOT_FOUND")]
    ok(await doc.post("ops", {"operations": column}))


async def test_a_list_that_is_cut_short_says_how_many_ops_were_not_checked(server):
    doc = await server.create(TEXT)
    body = (await doc.post("ops", {"operations": [comment("cat")] * 130})).json()
    assert (len(body["problems"]), body["unchecked"]) == (100, 30)


async def test_mcp_words_each_fault_with_its_op(server):
    doc = await server.create(TEXT)
    batch = [comment("cat"), SOUND, comment("No warrantee"), {"type": "comment.add"}]
    text, failed = await call_tool(server, "apply", {"link": doc.url, "operations": batch})
    assert failed
    assert re.findall(r"(?m)^(\w+): .*`operations\[(\d)\]`", text) == [
        ("ANCHOR_AMBIGUOUS", "0"),
        ("ANCHOR_NOT_FOUND", "2"),
        ("INVALID_REQUEST", "3"),
    ]
    assert '- line 5: "No warrant' in text
