"""One search by name shows why a person was shut out."""

import pytest

from tests.support.clients import Client
from tests.support.documents import ok, refused
from tests.web.operators.test_admin import act, overview
from tests.web.operators.tools import OPERATOR_TOKEN

CHANGES = {
    "paused": lambda doc, link: doc.post("pause"),
    "link-revoked": lambda doc, link: doc.request("DELETE", f"access-links/{link.link_id}"),
    "role-lowered": lambda doc, link: doc.request(
        "PATCH", f"access-links/{link.link_id}", {"role": "viewer"}
    ),
    "deleted": lambda doc, link: doc.post("delete"),
}


async def search(server, words):
    """The causes that the front page shows: on the timeline, and on record."""
    await server.hub.journal.audit.flush(30)
    found = await overview(server, find=words)
    return [line["cause"] for line in found["timeline"]], [row["target"] for row in found["audit"]]


@pytest.mark.parametrize("cause", CHANGES)
async def test_someone_who_returns_with_edits_is_on_record_once_with_the_cause(server, cause):
    doc = await server.create("text")
    link = await doc.link()
    ok(await link.get("collab-session", name="Émile", unsent="true"))
    assert await search(server, "emile") == ([], [])

    ok(await CHANGES[cause](doc, link))
    for _ in range(3):
        await link.get("collab-session", name="Émile", unsent="true")

    assert await search(server, "emile") == ([cause], [cause])
    await server.restart()
    assert await search(server, "ÉMILE") == ([], [cause])


@pytest.mark.parametrize("cause", CHANGES)
async def test_someone_who_is_put_out_is_on_record_with_the_cause(server, cause):
    doc = await server.create("text")
    link = await doc.link(name="Ann")
    async with Client(link) as tab:
        ok(await doc.post("sessions/reset"))
        await tab.closing()
        assert await search(server, "ann") == ([], [])
    async with tab:
        ok(await CHANGES[cause](doc, link))
        await tab.closing()
    on_timeline, [on_record] = await search(server, "ann")
    assert (on_timeline, on_record.partition("; ")[2]) == ([cause], cause)


async def test_a_refused_session_is_on_record_and_a_viewers_is_not(server):
    doc = await server.create("text")
    viewer = await doc.link("viewer", name="Ann")
    ok(await viewer.get("collab-session"))
    ok(await doc.post("pause"))
    ok(await doc.get("collab-session", name="Ann's boss"))
    assert await search(server, "ann") == ([], [])

    refused(await viewer.get("collab-session"), 403, "FORBIDDEN")

    assert await search(server, "ann") == (["paused"], ["paused"])
    assert server.logs("session refused")[0]["reason"] == "paused"


async def test_a_refused_request_says_which_kind_of_forbidden(server):
    doc = await server.create("text")
    viewer = await doc.link("viewer", name="Ann")
    refused(await viewer.op("comment.add", text="x"), 403, "FORBIDDEN")
    ok(await doc.post("pause"))
    refused(await viewer.op("comment.add", text="x"), 403, "FORBIDDEN")
    assert await search(server, "ann") == (["paused", "role-too-low"],) * 2


@pytest.mark.parametrize(("body", "shown"), [({}, "the owner"), ({"by": "Olga"}, "Olga")])
async def test_the_owner_who_revoked_is_not_anonymous(server, body, shown):
    doc = await server.create("text")
    ok(await doc.request("DELETE", f"access-links/{(await doc.link()).link_id}", body))
    seen = await overview(server, slug=doc.slug, find="revoke")
    assert [row["actor"] for row in seen["timeline"] + seen["audit"]] == [shown, shown]


async def test_the_filter_takes_an_address_and_is_blind_to_case_and_accents(
    start_server, either_store
):
    server = await start_server(operator_token=OPERATOR_TOKEN, **either_store)
    titles = ["ÉTÉ à Łódź", "Re\u0301sume\u0301", "ПЛАН", "Strasse", "김민준"]
    docs = [await server.create("", title=title) for title in titles]

    async def found(words):
        return [row["title"] for row in (await overview(server, find=words))["documents"]]

    for words, title in zip(["lodz été", "RÉSUMÉ", "план", "straße", "민준"], titles, strict=True):
        assert await found(words) == [title]
    assert await found("김민주") == await found("ete plan") == []
    assert await found(docs[0].url.partition("?")[0]) == await found(docs[0].url) == titles[:1]

    await docs[0].link(name="ÅSA")
    of_asa = await overview(server, slug=docs[0].slug, find="åsa")
    assert (len(of_asa["links"]), len(of_asa["audit"])) == (1, 1)


async def test_the_operator_revokes_a_lost_owner_link_but_never_the_last(server):
    doc = await server.create("text")
    links = ok(await doc.get("access-links"))["links"]
    [revoke] = [f"links/{link['tokenId']}/revoke" for link in links if link["role"] == "owner"]
    refused(await act(doc, revoke), 400, "INVALID_REQUEST")

    new = doc.with_token(ok(await act(doc, "owner-link"))["token"])
    ok(await act(doc, revoke))

    refused(await doc.get("state"), 401, "UNAUTHORIZED")
    assert await new.text() == "text"
