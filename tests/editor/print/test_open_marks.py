"""A review on paper and in the downloads."""

import pytest
from playwright.async_api import expect

from tests.editor.print.pdf import Pdf
from tests.engine.desk import comment, edit, suggest
from tests.support.documents import ok

pytestmark = pytest.mark.asyncio(loop_scope="session")

LONG = "a wording that goes on " * 12 + "to its very end"


async def test_open_marks_are_read_whole_on_a_card_on_paper_and_in_a_download(server, visit):
    doc = await server.create("# Tale\n\nA red fox ran off.\n\nIt hid well.\n")
    batch = [comment("hid", text="<b>Where?"), suggest("red", "tan"), comment("Tale", text="Done")]
    batch += [suggest("well", LONG), edit("well", "wall")]
    made = ok(await doc.post("ops", {"operations": batch, "by": "Ann"}))["results"]
    ok(await doc.op("comment.reply", markId=made[0]["markId"], text="In the barn.", by="Bob"))
    ok(await doc.op("comment.resolve", markId=made[2]["markId"]))
    ok(await doc.request("PUT", "tracking", {"enabled": True}))
    agent = await doc.link(kind="agent", name="bot")
    ok(await agent.post("ops", {"operations": [edit("Tale", "Fable")]}))
    tab = await visit(doc)
    await expect(tab.card("Fable")).to_contain_text("Replaced Tale with Fable")
    await expect(tab.card("a wording")).to_contain_text(LONG)
    await tab.card("a wording").click()
    assert "Where?" not in Pdf(await tab.page.pdf()).text

    await tab.choose("Document menu", "Include open comments on paper and in HTML")
    printed = Pdf(await tab.page.pdf()).text.partition("Open comments and suggestions")[2]
    assert "A redtan fox ran off. Ann" in printed and "Done" not in printed
    assert "Fable" not in printed
    assert "It hid wall. Ann <b>Where? Bob In the barn." in printed
    assert "to its very end The text has changed since." in printed
    html = await tab.download(tab.choose("Document menu", "Download HTML"))
    assert b"<del>red</del><ins>tan</ins>" in html
    critic = await tab.download(tab.choose("Document menu", "Download with review (CriticMarkup)"))
    assert b"{~~red~>tan~~}{>>@Ann: <<}" in critic
