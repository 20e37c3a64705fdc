"""A mark's name is that of who proposed what it says, whoever else has changed it."""

from tests.support.documents import ok, refused

TEXT = "A cat sleeps here.\n\nA hen and a goat.\n"


def suggest(quote, content, **more):
    return {"type": "suggestion.add", "kind": "replace", "quote": quote, "content": content, **more}


async def begun(server, *ops):
    doc = await server.create(TEXT)
    pat, agent = await doc.link("editor", name="Pat"), await doc.link("editor", kind="agent")
    made = ok(await pat.request("POST", "ops", {"operations": list(ops)}))["results"]
    return doc, pat, agent, [each["markId"] for each in made]


async def test_a_suggestion_passes_to_the_link_that_rewords_it(server):
    parts = suggest("cat", "dog", text="Kinder.", group="g"), suggest("hen", "duck", group="g")
    doc, pat, agent, (first, second) = await begun(server, *parts)
    ok(await pat.op("suggestion.modify", markId=second, content="goose"))
    marks = ok(await agent.op("suggestion.modify", markId=second, content="goose"))["marks"]
    assert [(each["by"], each["text"]) for each in marks.values()] == [
        ("Pat", "Kinder."),
        ("Pat", ""),
    ]

    modified = await agent.op("suggestion.modify", markId=second, content="wolf", by="ai:ed")
    marks = ok(modified)["marks"]
    assert {(each["by"], each["authorKind"]) for each in marks.values()} == {("ai:ed", "agent")}
    (reason,) = marks[first]["replies"]
    assert (marks[first]["text"], reason["by"], reason["text"]) == ("", "Pat", "Kinder.")
    ok(await doc.op("suggestion.accept", markId=first))
    spans = ok(await doc.get("authors"))["spans"]
    assert [each["by"] for each in spans if "wolf" in each["text"]] == ["ai:ed"]


async def test_only_its_own_link_is_on_record_as_withdrawing_a_suggestion(server):
    doc, pat, agent, (cat, hen) = await begun(server, suggest("cat", "dog"), suggest("hen", "owl"))
    ok(await agent.op("suggestion.withdraw", markId=cat))
    ok(await pat.op("suggestion.withdraw", markId=hen))
    marks = ok(await doc.get("marks?status=settled"))["marks"]
    assert [bool(marks[each].get("withdrawn")) for each in (cat, hen)] == [False, True]
    assert (
        "Pat withdrew it"
        in refused(await agent.op("suggestion.modify", markId=hen, content="x"), 404, "NOT_FOUND")[
            "error"
        ]
    )


async def test_an_agent_does_not_put_another_links_mark_on_other_words(server):
    doc, _, agent, (mark,) = await begun(server, suggest("cat", "dog"))
    ok(await doc.op("text.replace", find="A cat sleeps here.", content="None."))
    refused(await agent.op("mark.attach", markId=mark, quote="goat"), 403, "FORBIDDEN")
    ok(await doc.op("mark.attach", markId=mark, quote="goat"))
