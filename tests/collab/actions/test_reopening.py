"""An accept, a reject or a resolve can be taken back."""

import json
import os
import random
import re

import pytest

from tests.support.clients import Client
from tests.support.documents import ok, refused
from tests.support.faults import sql
from tests.support.paths import ROOT

SEEDS = int(os.environ.get("REOPENING_SEEDS", "6"))
TEXT = "The black cat sat on a very old mat.\n\nA dog barked at the moon 🌙 all night.\n"
ODD = "- [ ] task one\n- [ ] task two\n- [ ] task two\n\n"
ODD += "𝒜 café 👍🏽 **bold _and_** `code`\n\n| a | b |\n|-|-|\n| c | d |"


async def suggest(doc, quote, content="", kind=None):
    kind = kind or ("replace" if content else "delete")
    return ok(await doc.op("suggestion.add", kind=kind, quote=quote, content=content))["markId"]


async def do(doc, verb, *ids):
    operations = [{"type": f"suggestion.{verb}", "markId": each} for each in ids]
    return ok(await doc.post("ops", {"operations": operations}))


def places(marks):
    return {id: (m["startRel"], m["endRel"], m["line"], m["outdated"]) for id, m in marks.items()}


async def suggest_at_random(doc, rng, text):
    """Some lie side by side, as their accepts then change each other's surroundings."""
    words = [word.span() for word in re.finditer(r"\S+\s*", text)]
    at = rng.choice((0, rng.randrange(len(words))))
    while at < len(words) and rng.random() < 0.93:
        last = min(at + rng.choice((0, 0, 1, 8)), len(words) - 1)
        start, end = words[at][0], words[last][1]
        quote, kind = text[start:end], rng.choice(("insert", "delete", "delete", "replace"))
        content = (
            ""
            if kind == "delete"
            else rng.choice(("new ", "🙂\n\n", f"so {quote}", quote[1:] + "!"))
        )
        around = {
            "contextBefore": text[max(start - 30, 0) : start],
            "contextAfter": text[end:][:30],
        }
        await doc.op(
            "suggestion.add", kind=kind, target={"anchor": quote, **around}, content=content
        )
        at = last + rng.choice((1, 1, 2, 12))


async def test_accepting_and_reopening_gives_back_the_same_bytes(server):
    sources = [
        ODD,
        *((ROOT / name).read_text("utf-8")[:5000] for name in ("README.md", "docs/api.md")),
    ]
    undone = 0
    for seed in range(SEEDS):
        rng, text = random.Random(seed), sources[seed % len(sources)]
        doc = await server.create(text)
        await suggest_at_random(doc, rng, text)
        marks, steps, now = (await doc.state())["marks"], [], text
        for each in rng.sample(list(marks), len(marks)):
            if (reply := await doc.op("suggestion.accept", markId=each)).is_success:
                steps.append((each, now))
                now = reply.json()["markdown"]
        if steps and seed % 2:
            await do(doc, "reopen", *(each for each, _ in reversed(steps)))
        else:
            for each, before in reversed(steps):
                assert (await do(doc, "reopen", each))["markdown"] == before, seed
        state = await doc.state()
        assert state["markdown"] == text, seed
        for each, _ in steps:
            assert places(state["marks"])[each] == places(marks)[each], seed
        if steps:
            assert (await do(doc, "accept", *(each for each, _ in steps)))["markdown"] == now, seed
        undone += len(steps)
    assert undone > 4 * SEEDS


@pytest.mark.parametrize(
    ("change", "typed_at"),
    [(("black", "white"), 6), (("very ", ""), 23), (("cat", " Tom", "insert"), 15)],
)
async def test_an_accept_is_taken_back_only_while_its_words_stand(server, change, typed_at):
    doc = await server.create(TEXT)
    mark = await suggest(doc, *change)
    accepted = (await do(doc, "accept", mark))["markdown"]
    async with Client(doc) as typist:
        await typist.type("X", at=typed_at)
        await typist.type("Well. ", at=0)
        await typist.saved()
    typed = await doc.text()
    refused(await doc.op("suggestion.reopen", markId=mark), 409, "SUGGESTION_OUTDATED")
    assert await doc.text() == typed
    assert ok(await doc.get("marks", markId=mark))["marks"][mark]["outdated"]

    ok(await doc.op("document.set", content=f"Well. {accepted}"))
    await server.restart()
    assert not ok(await doc.get("marks", markId=mark))["marks"][mark]["outdated"]
    assert (await do(doc, "reopen", mark))["markdown"] == f"Well. {TEXT}"


async def test_words_that_were_deleted_and_brought_back_count_and_a_twin_does_not(server):
    line = "The black cat sat on a very old mat, and it did not move all day long.\n"
    doc = await server.create(text := f"{line}\nEnd.\n")
    twins = await server.create(line + line.replace("black", "white"))
    marks = [await suggest(each, "black", "white") for each in (doc, twins)]
    for each, mark in zip((doc, twins), marks, strict=True):
        await do(each, "accept", mark)
        async with Client(each) as typist:
            await typist.type("", at=0, deleted=len(line))
            await typist.saved()
        refused(await each.op("suggestion.reopen", markId=mark), 409, "SUGGESTION_OUTDATED")
    ok(await doc.op("document.set", content=text.replace("black", "white")))
    assert (await do(doc, "reopen", marks[0]))["markdown"] == text


async def test_a_deletion_is_put_back_only_between_what_stood_around_it(server):
    doc = await server.create(text := "- a\n- b\n- c\n- d\n")
    b, c = await suggest(doc, "- b\n"), await suggest(doc, "- c\n")
    await do(doc, "accept", b, c)
    refused(await doc.op("suggestion.reopen", markId=b), 409, "SUGGESTION_OUTDATED")
    assert (await do(doc, "reopen", c, b))["markdown"] == text


async def test_an_insertion_outlives_the_words_that_it_followed(server):
    doc = await server.create(TEXT)
    mark = await suggest(doc, "black cat", " Tom", "insert")
    await do(doc, "accept", mark)
    ok(await doc.op("text.replace", find="black", content="ginger"))
    assert (await do(doc, "reopen", mark))["markdown"] == TEXT.replace("black", "ginger")
    assert "ginger cat Tom sat" in (await do(doc, "accept", mark))["markdown"]


async def test_a_reject_is_taken_back_with_its_thread_and_a_socket_hears_of_it(server):
    doc = await server.create(TEXT)
    mark = await suggest(doc, "dog", "fox")
    await do(doc, "reject", mark)
    ok(await doc.op("comment.reply", markId=mark, text="Think again"))
    ok(await doc.op("text.insert", content="# Title", position="before"))
    cursor = (await doc.state())["eventCursor"]
    shown = (await do(doc, "reopen", mark, mark))["marks"][mark]
    assert (shown["status"], shown["line"], shown["replies"][0]["text"]) == (
        "pending",
        5,
        "Think again",
    )
    assert "settledBy" not in shown
    (event,) = ok(await doc.get("events/pending", after=cursor))["events"]
    assert (event["type"], event["data"]["was"]) == ("suggestion.reopened", "rejected")
    assert "A fox barked" in (await do(doc, "accept", mark))["markdown"]


async def test_reopening_takes_an_editor_and_keeps_to_rules_and_to_a_base(server):
    doc = await server.create(TEXT)
    mark = await suggest(doc, "dog", "fox")
    seen = (await do(doc, "reject", mark))["revision"]
    await do(doc, "reopen", mark)
    now = (await do(doc, "accept", mark))["revision"]
    refused(await doc.op("suggestion.reopen", markId=mark, baseRevision=seen), 409, "STALE_BASE")
    refused(
        await (await doc.link("commenter")).op("suggestion.reopen", markId=mark), 403, "FORBIDDEN"
    )
    agent = await doc.link(kind="agent")
    ok(await doc.request("PUT", "policy", {"rules": [{"id": "r", "ops": ["edit.apply"]}]}))
    refused(await agent.op("suggestion.reopen", markId=mark), 403, "POLICY_DENIED")
    ok(await doc.request("PUT", "policy", {"rules": []}))
    assert (
        ok(await agent.op("suggestion.reopen", markId=mark, baseRevision=now))["markdown"] == TEXT
    )


async def test_what_release_1_settled_is_listed_and_only_its_rejects_reopen(server):
    doc = await server.create(TEXT)
    accepted, rejected = await suggest(doc, "dog", "fox"), await suggest(doc, "cat", "rat")
    await do(doc, "accept", accepted)
    await do(doc, "reject", rejected)
    for id, data in sql(server, "SELECT id, data FROM marks"):
        old = {
            name: v for name, v in json.loads(data).items() if name not in ("settled", "applied")
        }
        old["replies"] = [[["Ann", "human", "x"], word, 1] for word in ("one", "two")]
        sql(server, "UPDATE marks SET data = ? WHERE id = ?", json.dumps(old), id)
    listed = ok(await doc.get("marks", status="settled"))["marks"]
    assert [(m["status"], m["settledBy"]) for m in listed.values()] == [
        ("rejected", None),
        ("accepted", None),
    ]
    refused(await doc.op("suggestion.reopen", markId=accepted), 409, "SUGGESTION_OUTDATED")
    first, second = listed[rejected]["replies"]
    ok(await doc.op("comment.delete", markId=rejected, replyId=first["id"]))
    assert (await do(doc, "reopen", rejected))["marks"][rejected]["replies"] == [second]


@pytest.mark.parametrize("quote", ["cat", "black cat sat on a very old mat"])
async def test_the_other_wording_can_be_chosen_once_both_decisions_are_taken_back(server, quote):
    doc = await server.create(TEXT)
    one, other = await suggest(doc, quote, "hen"), await suggest(doc, quote, "pig")
    await do(doc, "accept", one)
    await do(doc, "reject", other)
    await do(doc, "reopen", one)
    await do(doc, "reopen", other)
    assert (await do(doc, "accept", other))["markdown"] == TEXT.replace(quote, "pig")


@pytest.mark.parametrize("word", ["black", "mat"])
async def test_a_rejected_suggestion_has_the_words_that_were_changed_and_put_back(server, word):
    doc = await server.create(TEXT)
    mark = await suggest(doc, quote := "black cat sat on a very old mat", "hen")
    await do(doc, "reject", mark)
    ok(await doc.op("text.replace", find=word, content="rug"))
    assert ok(await doc.get("marks", markId=mark))["marks"][mark]["outdated"]
    ok(await doc.op("text.replace", find="rug", content=word))
    await do(doc, "reopen", mark)
    assert (await do(doc, "accept", mark))["markdown"] == TEXT.replace(quote, "hen")


async def test_an_orphan_that_was_rejected_is_not_reopened_on_a_twin(server):
    words = "the same words are here twice"
    doc = await server.create(f"First, {words}. Yes.\n\nAnd later {words} as well.\n")
    target = {"anchor": words, "contextBefore": "First, "}
    mark = ok(await doc.op("suggestion.add", kind="replace", target=target, content="no"))["markId"]
    ok(await doc.op("edit.apply", kind="delete", target=target))
    await do(doc, "reject", mark)
    assert (await do(doc, "reopen", mark))["marks"][mark]["orphaned"]
    await do(doc, "reject", mark)
    ok(await doc.op("text.replace", find="First, ", content=f"First, {words}"))
    await do(doc, "reopen", mark)
    assert (await do(doc, "accept", mark))["markdown"].startswith("First, no. Yes.")
