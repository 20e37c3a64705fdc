"""The tree's counts of open marks, and the list of what awaits review."""

from tests.support.documents import ok
from tests.support.spaces import create_space

TEXT = "# One\n\nalpha beta gamma\n\n# Two\n\ndelta\n"


async def test_what_awaits_review_is_exact_as_soon_as_it_is_written(start_server, either_store):
    server = await start_server(**either_store)
    space = await create_space(server, dict.fromkeys(["a.md", "b.md", "c.md"], TEXT))
    viewer, a, b = await space.link("viewer"), await space.at("a.md"), await space.at("b.md")

    async def awaiting():
        documents = ok(await viewer.get("review"))["documents"]
        assert ok(await viewer.get("tree"))["awaiting"] == len(documents)
        names = ("comments", "suggestions", "changes", "requested")
        return {each["path"]: tuple(each[name] for name in names) for each in documents}

    assert await awaiting() == {}
    ok(await a.op("comment.add", quote="alpha", text='"resolved":true "kind":"change"'))
    resolved = ok(await a.op("comment.add", text="Done"))["markId"]
    suggested = ok(await a.op("suggestion.add", kind="delete", quote="beta"))["markId"]
    ok(await a.op("suggestion.move", section="Two", to={"section": "One"}, position="before"))
    ok(await a.request("PUT", "tracking", {"enabled": True}))
    agent = (await space.link(kind="agent")).doc(a.slug)
    ok(await agent.op("text.replace", find="gamma", content="omega"))
    ok(await b.op("review.request"))
    assert await awaiting() == {"a.md": (2, 2, 1, False), "b.md": (0, 0, 0, True)}

    ok(await a.op("comment.resolve", markId=resolved))
    ok(await a.op("suggestion.reject", markId=suggested))
    ok(await b.op("review.finish", verdict="approve"))
    assert await awaiting() == {"a.md": (1, 1, 1, False)}
    await server.restart()
    assert [entry["openMarks"] for entry in (await viewer.tree()).values()] == [3, 0, 0]
    assert ok(await viewer.get("tree", path="a.md"))["entries"][0]["openMarks"] == 3
    assert server.hub.rooms == {}

    ok(await a.post("pause"))
    assert await awaiting() == {}
    assert len(ok(await space.get("review"))["documents"]) == 1
    ok(await space.post("delete", {"path": "a.md"}))
    assert ok(await space.get("review"))["documents"] == []
