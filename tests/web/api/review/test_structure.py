"""An agent that quotes what it sees leaves the markup, the tables and the lists whole."""

from tests.support.documents import ok, refused

TABLE = "## Stock\n\n| Item | Note | Cost |\n|---|---|---|\n| Pen | blue | 2 |\n| Ink | red | 3 |\n"
MARKED = "See [the guide](https://example.org/g) for **much** mroe[^1] help.\n\n[^1]: A note.\n"
TYPESET = "It’s “fine” – at 5\u00a0km, mroe or less.\n"
FOLDED = "<details>\n<summary>Show <b>all</b> steps</summary>\n\nOne.\n\n</details>\n"
WIKI = "Read [[Plan 2|the plan]] and [[Budget]] first.\n"

CHANGES = [
    (TABLE, "| Pen | blue | 2 |", "", ("| Pen | blue | 2 |\n", "")),
    (TABLE, "Item Note", "Thing Remark", ("Item | Note", "Thing | Remark")),
    (TABLE, "blue", "blue | green", ("blue", "blue \\| green")),
    (TABLE, "blue", "blue\ngreen", ("blue", "blue<br>green")),
    ("| Steps |\n|---|\n| one<br>two |\n", "one two", "one three", ("two", "three")),
    (
        MARKED,
        "See the guide for much mroe help.",
        "See the guide for much more help.",
        ("mroe", "more"),
    ),
    (
        TYPESET,
        'It\'s "fine" - at 5 km, mroe or',
        'It\'s "fine" - at 5 km, more or',
        ("mroe", "more"),
    ),
    (FOLDED, "Show all steps", "Show all stages", ("steps", "stages")),
    (WIKI, "Read the plan and Budget first.", "Read the plan and Budget now.", ("first", "now")),
]


async def test_a_change_is_the_same_made_at_once_or_suggested_and_accepted_after_a_restart(server):
    waiting = []
    for text, quote, content, change in CHANGES:
        fields = {"kind": "replace" if content else "delete", "quote": quote, "content": content}
        edited, suggested = await server.create(text), await server.create(text)
        assert ok(await edited.op("edit.apply", **fields))["markdown"] == text.replace(*change)
        mark = ok(await suggested.op("suggestion.add", **fields))["markId"]
        waiting.append((suggested, mark, text.replace(*change)))
    await server.restart()
    for doc, mark, expected in waiting:
        assert ok(await doc.op("suggestion.accept", markId=mark))["markdown"] == expected


async def test_what_has_no_sound_reading_is_refused_with_the_source_to_quote(server):
    doc = await server.create(TABLE)
    reply = await doc.op("edit.apply", kind="replace", quote="Item Note", content="Thing")
    assert "Item | Note" in refused(reply, 400, "INVALID_REQUEST")["error"]
    assert await doc.text() == TABLE


async def test_appending_joins_the_table_or_list_of_a_section_however_its_title_is_dressed(server):
    text = TABLE + "\n## 📝 Notes\n\n- a\n\n## 2. Risks\n\nFew.\n\n## Setup {#setup}\n\nEasy.\n"
    doc = await server.create(text)
    for section, last, added in (
        ("Stock", "| Ink | red | 3 |\n", "| Cap | tan | 1 |\n"),
        ("Notes", "- a\n", "- b\n"),
        ("Risks", "Few.\n", "\nMore.\n"),
        ("Setup", "Easy.\n", "\nQuick.\n"),
    ):
        reply = ok(await doc.op("section.append", section=section, content=added.strip()))
        text = text.replace(last, last + added)
        assert (reply["markdown"], reply.get("sectionCreated")) == (text, None)
    assert ok(await doc.op("section.append", section="Costs", content="Low."))["sectionCreated"]
