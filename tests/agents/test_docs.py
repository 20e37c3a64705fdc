import re
from pathlib import Path

from coedit.replies import STATUSES
from coedit_engine.ops import OP_TYPES
from tests.agents.examples import Reader, blocks
from tests.support.documents import ok

ROOT = Path(__file__).parents[2]
PLAN = (
    "# Launch plan\n\nWe ship on **Friday**, after the review.\n\n"
    "## Risks\n\nThe budget is tight. The team is small.\n"
)


async def test_an_agent_with_only_a_link_finds_its_page_and_every_example_works(server):
    doc = await server.create(PLAN)
    agent = await doc.link(kind="agent")
    hint = ok(await server.http.get(agent.url))["hint"]
    page = (await server.http.get(hint.split()[-1])).text
    reader = Reader(server, SLUG=doc.slug, TOKEN=agent.token)
    for code, shown in blocks(page, "sh"):
        if "events/pending" in code:
            question = next(iter((await doc.state())["marks"]))
            ok(await doc.op("comment.reply", markId=question, text="Ten thousand.", by="Writer"))
        await reader.run(code, shown)
        # The page's reader keeps the cursor of its first read, and not the snapshot's.
        reader.variables["CURSOR"] = "1"
    marks = (await doc.state())["marks"]
    assert marks[question]["replies"][-1]["by"] == "ai:reviewer"
    accepts = [{"type": "suggestion.accept", "markId": id} for id in marks if "status" in marks[id]]
    assert ok(await doc.post("ops", {"operations": accepts}))["markdown"] == (
        "# Release plan\n\nWe release on **Monday**.\n\n## Risks\n\n"
        "The budget is tight. The team is small but experienced.\n\n"
        "## Next steps\n\n- Book the room\n"
    )
    named = set(re.findall(r"`([\w.]+)`", "".join(re.findall(r"^\|[^|]+", page, re.MULTILINE))))
    assert named - {"type", "code"} <= {*OP_TYPES, *STATUSES}


async def test_a_link_points_to_the_agents_page_however_it_is_fetched(server):
    doc = await server.create("# Plan")
    for accept in ("text/html", "text/markdown"):
        reply = await server.http.get(doc.url, headers={"Accept": accept})
        assert reply.links["help"]["url"] == f"{server.url}/agent-docs"


async def test_the_readmes_commands_make_a_document_and_a_suggestion(server):
    reader = Reader(server)
    for code, shown in blocks((ROOT / "README.md").read_text("utf-8"), "sh"):
        if "curl" in code:
            await reader.run(code, shown)
    path = "/documents/{SLUG}/state?token={TOKEN}".format(**reader.variables)
    (mark,) = ok(await server.http.get(path))["marks"].values()
    assert (mark["status"], mark["by"]) == ("pending", "ai:reviewer")
