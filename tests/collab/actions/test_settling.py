"""What accepting, rejecting and rewriting do to the text around them."""

import re
from itertools import combinations

import pyromark
import pytest

from tests.support.clients import Client
from tests.support.documents import ok, refused

SOURCE = "Aa **bb *cc* dd** ee [ff **gg**](/url) `hh ii` ~~jj~~\nkk 🙂 _ll mm_ nn."
WORDS = re.findall(r"\w\w|🙂", SOURCE.replace("url", "").replace("_", ""))
PASSAGES = [WORDS[start:end] for start, end in combinations(range(len(WORDS) + 1), 2)]


def shown(markdown):
    """Any marker that has lost its partner stays in this as text."""
    html = pyromark.html(markdown, options=pyromark.Options.ENABLE_STRIKETHROUGH)
    return re.sub(r"<[^>]*>|\.", "", html).split()


async def settle(doc, verb, marks):
    operations = [{"type": f"suggestion.{verb}", "markId": mark} for mark in marks]
    return ok(await doc.post("ops", {"operations": operations}))


@pytest.mark.parametrize("kind", ["replace", "insert", "delete"])
async def test_any_run_of_shown_words_can_be_suggested_on_rejected_and_accepted(server, kind):
    text = "".join(f"Before {SOURCE} After\n\n" for _ in PASSAGES)
    doc = await server.create(text)
    change = {"type": "suggestion.add", "kind": kind}
    change |= {"replace": {"content": "new"}, "insert": {"content": ", new"}, "delete": {}}[kind]
    operations = [
        change | {"ref": block["stableRef"], "quote": " ".join(passage)}
        for block, passage in zip(ok(await doc.get("snapshot"))["blocks"], PASSAGES, strict=True)
    ]

    rejected = ok(await doc.post("ops", {"operations": operations}))["marks"]
    assert (await settle(doc, "reject", rejected))["markdown"] == text

    marks = ok(await doc.post("ops", {"operations": operations}))["marks"]
    accepted = (await settle(doc, "accept", marks))["markdown"]
    expected = text
    for mark in reversed(marks.values()):
        start, end = (int(mark[edge].removeprefix("char:")) for edge in ("startRel", "endRel"))
        start = end if kind == "insert" else start
        expected = expected[:start] + mark.get("content", "") + expected[end:]
    assert accepted == expected
    for paragraph, passage in zip(accepted.strip().split("\n\n"), PASSAGES, strict=True):
        quote = " ".join(passage)
        new = {"replace": "new", "insert": f"{quote}, new", "delete": ""}[kind]
        words = f"Before {' '.join(WORDS)} After".replace(quote, new).split()
        assert shown(paragraph) == words, (quote, paragraph)


async def test_a_suggestion_that_was_typed_over_is_refused_and_can_still_be_rejected(server):
    doc = await server.create("A black cat and a dog.")
    cat, dog = [
        ok(await doc.op("suggestion.add", kind="delete", quote=quote))["markId"]
        for quote in ("black cat", " and a dog")
    ]
    async with Client(doc) as typist:
        await typist.type("ish", at=7)
        await typist.saved()
    marks = (await doc.state())["marks"]
    assert (marks[cat]["outdated"], marks[dog]["outdated"]) == (True, False)
    refused(await doc.op("suggestion.accept", markId=cat), 409, "SUGGESTION_OUTDATED")
    await settle(doc, "accept", [dog])
    assert (await settle(doc, "reject", [cat]))["markdown"] == "A blackish cat."


async def test_a_rewrite_keeps_the_typing_and_the_comments_on_what_it_left_alone(server):
    kept = ["The sky is blue.", "Grass is **green**.", "Snow is white 🙂."]
    doc = await server.create(f"# Old\n\n{kept[0]} Fire burns. {kept[1]}\n\n{kept[2]}\n\nEnd")
    comments = [{"type": "comment.add", "quote": q, "text": "?"} for q in [*kept, "Fire burns"]]
    base = ok(await doc.post("ops", {"operations": comments}))["revision"]
    async with Client(doc) as typist:
        await typist.type(" of story")
        await typist.saved()
        new = f"# New\n\nFirst this. {kept[0]} {kept[1]}\n\n## More\n\n{kept[2]} So.\n\nEnd"
        marks = ok(await doc.op("rewrite.apply", content=new, baseRevision=base))["marks"]
        await typist.sees(f"{new} of story")
    *stayed, gone = marks.values()
    places = [slice(int(mark["startRel"][5:]), int(mark["endRel"][5:])) for mark in stayed]
    assert [new[place] for place in places] == kept
    assert gone["orphaned"] and not any(mark["orphaned"] for mark in stayed)
