"""A review on its way out of a document and into one, and who hears of it."""

import re
from functools import partial

from coedit_collab.document import views
from coedit_collab.records import now_ms
from tests.engine.desk import comment, edit, suggest
from tests.support.clients import Client
from tests.support.documents import create_document, ok, refused
from tests.web.api.tools import succeeds


async def imported(server, markup):
    state = await (await create_document(server, markup, format="critic")).state()
    return state["markdown"], [(m["kind"], m["by"], m["text"]) for m in state["marks"].values()]


async def test_criticmarkup_in_code_or_maths_is_text(server):
    text = (
        "Type `{++new++}` or `{>>@Ann: why<<}`, as in $a^{++} b^{++}$.\n\n"
        "```\n{--old--} {==this==}{>>why<<} {~~a~>b~~}\n```\n\n    {++indented++}\n\nEnd"
    )
    assert await imported(server, text) == (text, [])
    back, marks = await imported(server, text + "{-- `a--} b {++`c`++}")
    assert (back, sorted(kind for kind, _, _ in marks)) == (text + " `a b ", ["delete", "insert"])


async def test_marks_on_code_go_out_and_come_back(server):
    text = "Run `make all`.\n\n```\none {++two++} three\n```"
    doc = await server.create(text)
    batch = [suggest("all", "test"), comment("one"), suggest("three"), comment(None)]
    ok(await doc.post("ops", {"operations": batch}))
    back, marks = await imported(server, (await doc.get("export", format="critic")).text)
    kinds = sorted(kind for kind, _, _ in marks)
    assert (back, kinds) == (text, ["comment", "comment", "delete", "replace"])


async def test_the_author_of_a_suggestion_with_no_note_can_be_carried_along(server):
    doc = await server.create("A red fox.")
    ok(await doc.post("ops", suggest("red", "brown", by="Ann")))
    markup = (await doc.get("export", format="critic", authors="true")).text
    assert await imported(server, markup) == ("A red fox.", [("replace", "Ann", "")])


async def test_a_write_that_cannot_read_criticmarkup_says_so(server):
    doc = await server.create("A fox.")
    change, whole = edit("fox", "{++red++} fox"), {"markdown": "{++A++} fox."}
    for reply in (
        await doc.request("POST", "ops", change, format="critic"),
        await doc.request("PUT", "", whole, format="critic"),
        await doc.post("replace", whole | {"format": "critic"}),
    ):
        assert refused(reply, 400, "INVALID_REQUEST")["field"] == "format"
    assert await doc.text() == "A fox."
    ok(await doc.request("POST", "ops", change, format="markdown"))


async def test_the_html_export_lists_open_marks_when_asked(server):
    doc = await server.create("A red fox <ran> off.\n\nIt hid well.\n")
    batch = [comment("hid", text="<script>Where?"), suggest("red", "tan"), comment("A")]
    batch += [suggest("off", " far", "insert"), suggest("well", "badly"), edit("well", "wall")]
    made = ok(await doc.post("ops", {"operations": batch, "by": "<Ann>"}))["results"]
    ok(await doc.op("comment.reply", markId=made[0]["markId"], text="Barn.", by="Bob"))
    ok(await doc.op("comment.resolve", markId=made[2]["markId"]))
    page = (await doc.get("export", format="html", marks="true")).text
    red, off, hid, well = page.partition('class="open-marks"')[2].split("<li>")[1:]
    assert "A <del>red</del><ins>tan</ins> fox &lt;ran&gt; off." in red and "&lt;Ann&gt;" in red
    assert "off<ins> far</ins>." in off
    assert re.search("It <mark>hid</mark> wall.*&lt;script&gt;Where.*Bob.*Barn", hid, re.DOTALL)
    assert "<del>well</del><ins>badly</ins>" in well and "has changed" in well
    assert "Barn" not in (await doc.get("export", format="html")).text
    refused(await doc.get("export", marks="true"), 400, "INVALID_REQUEST")


async def test_two_agents_of_one_name_hear_each_other_and_not_themselves(server):
    doc = await server.create("A fox.")
    links = [(await doc.link("commenter", kind="agent")).url for _ in range(2)]
    for link, text in zip(links, ("First", "Second"), strict=True):
        await succeeds(server, "comment", link=link, text=text)
    for link, heard in zip(links, ("Second", "First"), strict=True):
        told = await succeeds(server, "wait_for_events", link=link, after=0, seconds=0)
        assert re.findall("First|Second", told) == [heard]


async def test_reading_is_shown_briefly_and_a_late_page_is_told_the_time_left(server, monkeypatch):
    doc = await server.create("A fox.")
    await succeeds(server, "read", link=doc.url, name="reader")
    ok(await doc.post("presence", {"by": "ai:worker", "status": "reviewing"}))

    async def shown(seconds_later):
        monkeypatch.setattr(views, "now_ms", lambda: now_ms() + seconds_later * 1000)
        async with Client(doc) as person:
            return {a["name"]: a["secondsLeft"] for a in (await person.subscribe())["agents"]}

    assert (await shown(0)).keys() == {"reader", "worker"}
    later = await shown(60)
    assert later.keys() == {"worker"} and 0 < later["worker"] <= 240


async def test_the_policy_names_the_rules_whose_section_no_heading_has(server):
    doc = await server.create("# *Legal*\n\nFixed.\n\n## Terms\n")
    rules = [{"id": "a", "section": "legal"}, {"id": "b", "section": "Trems"}, {"id": "c"}]
    assert ok(await doc.request("PUT", "policy", {"rules": rules}))["unmatched"] == ["b"]
    ok(await doc.post("ops", edit("Legal", "Law")))
    policy = ok(await doc.get("policy"))
    assert (policy["unmatched"], policy["headings"]) == (["a", "b"], ["Law", "Terms"])
    assert policy["rules"] == rules


async def test_unnamed_agents_on_one_link_are_told_how_to_hear_each_other(server):
    link = (await (await server.create("A fox.")).link("commenter", kind="agent")).url
    wait = partial(succeeds, server, "wait_for_events", link=link, after=0, seconds=0)
    assert "`name`" not in await wait()
    await succeeds(server, "comment", link=link, text="First")
    assert re.search(r"left out: 1\..*after=0 and a `name`", await wait())
    await succeeds(server, "comment", link=link, text="Second", name="b")
    told = await wait(name="b")
    assert re.findall("First|Second|`name`", told) == ["First"]
