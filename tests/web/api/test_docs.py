import re

from coedit.http.endpoint import SPACE
from coedit.http.replies import STATUSES
from coedit.mcp.tools import TOOLS
from coedit.routes import ENDPOINTS
from coedit_engine.ops import OP_TYPES
from tests.support.documents import ok
from tests.web.api.examples import Reader, blocks, read_page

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
    for code, shown in blocks(read_page("README.md"), "sh"):
        if "curl" in code:
            await reader.run(code, shown)
    path = "/documents/{SLUG}/state?token={TOKEN}".format(**reader.variables)
    (mark,) = ok(await server.http.get(path))["marks"].values()
    assert (mark["status"], mark["by"]) == ("pending", "ai:reviewer")


async def test_the_references_examples_work(server):
    reader = Reader(server)
    for code, shown in blocks(read_page("docs/api.md"), "sh"):
        await reader.run(code, shown)
    assert [line["code"] for line in server.logs("mutation refused")] == ["POLICY_DENIED"]


def test_the_reference_has_every_route_op_code_and_tool():
    page = read_page("docs/api.md")
    routes = {re.sub(r"{(\w+).*?}", r":\1", f"{e.method} D{e.path}") for e in ENDPOINTS if e.role}
    assert set(re.findall(r"`([A-Z]+ D[^`]*)`", page)) == routes
    assert [name for name in (*OP_TYPES, *TOOLS) if f"`{name}`" not in page] == []
    for code, status in STATUSES.items():
        assert re.search(rf"^\| {status} \|[^|]*`{code}`", page, re.MULTILINE), code


async def test_the_reference_of_spaces_has_every_route_and_its_examples_work(server):
    page = read_page("docs/api-spaces.md")
    paths = ((e.method, e.path.replace(SPACE, "S")) for e in ENDPOINTS if e.space_role)
    routes = {re.sub(r"{(\w+).*?}", r":\1", f"{method} {path}") for method, path in paths}
    assert set(re.findall(r"^\| `([A-Z]+ S[^`?]*)", page, re.MULTILINE)) == routes
    reader = Reader(server)
    for code, shown in blocks(page, "sh"):
        await reader.run(code, shown)
