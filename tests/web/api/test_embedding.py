"""Who may frame which page, and what a framed page learns of its pass."""

import asyncio

import pytest
from pydantic import ValidationError

from coedit.settings import Settings
from tests.support.documents import ok, refused
from tests.support.principals import vouch
from tests.support.spaces import create_space
from tests.web.api.examples import blocks, read_page

HTML = {"Accept": "text/html"}


async def framers(server, path):
    policy = (await server.http.get(path, headers=HTML)).headers["content-security-policy"]
    return policy.partition("frame-ancestors ")[2]


async def test_only_documents_and_spaces_can_be_framed_and_only_by_listed_origins(
    server, start_server
):
    listing = await start_server(frame_ancestors="self  HTTPS://App.example.org:443/ http://a:81")
    for path in ("/embed/d/any", "/embed/s/any", "/d/any", "/s/any"):
        assert await framers(server, path) == "'none'"
        assert await framers(listing, path) == "'self' https://app.example.org http://a:81"
    assert await framers(listing, "/") == "'none'"


@pytest.mark.parametrize(
    "listed", ["*", "https://*.example.org", "example.org", "https://a.org/app", 'http://a;b"']
)
def test_what_is_no_origin_is_refused_at_the_start(listed):
    with pytest.raises(ValidationError, match="must be origins"):
        Settings(frame_ancestors=listed)


async def test_a_holder_is_one_user_in_one_place(server):
    async def read(token):
        return await server.http.get("/embed/pass", headers={"Authorization": f"Bearer {token}"})

    doc, other = await server.create(), await server.create()
    holding = [await vouch(doc, expiresIn=600), await vouch(doc, role="viewer")]
    holding += [await vouch(doc, "8"), await vouch(other), doc, other]
    first, *rest = [ok(await read(each.token)) for each in holding]
    assert 500 < first["secondsLeft"] <= 600 and rest[-1]["secondsLeft"] is None
    assert first["holder"] == rest[0]["holder"]
    assert len({each["holder"] for each in rest}) == len(rest)

    ok(await doc.request("DELETE", "passes/7"))
    for token, problem in ((holding[0].token, "was ended"), ("pass_unknown", "is no pass")):
        found = ok(await read(token))
        assert found["holder"] is None and problem in found["problem"]


async def test_no_pass_is_given_to_an_id_that_an_address_takes_for_another_place(server):
    space = await create_space(server, {"a.md": ""})
    climbing = [".", "..", "../", "a/../..", "..\\links", "%2E%2e", "..?", "..#a", ".. "]
    for place in space, await space.at("a.md"):
        for user in climbing:
            asked = {"user": user, "name": "Guest", "role": "viewer"}
            found = refused(await place.post("passes", asked), 400, "INVALID_REQUEST")
            assert found["field"] == "user" and "`..`" in found["error"]
        for user in "...", "a..b", ".a/b.", "https://id.example/7":
            guest = await vouch(place, user)
            ok(await place.request("DELETE", f"passes/{user}"))
            refused(await guest.get("events/pending"), 401, "UNAUTHORIZED")


@pytest.mark.parametrize("user", ["..", ".", " a/b?c#d&e+f "])
async def test_the_docs_host_signs_any_user_out_and_touches_nothing_else(server, monkeypatch, user):
    doc = await server.create("Text")
    monkeypatch.setenv("DOCUMENT", f"{server.url}/documents/{doc.slug}")
    monkeypatch.setenv("OWNER_SECRET", doc.token)
    exec(blocks(read_page("docs/embedding.md"), "python")[0][0], host := {})
    host["sessions"]["cookie"] = user
    with host["coedit"]:
        staying = await asyncio.to_thread(host["new_pass"], "b")
        leaving = user.strip(".") and await asyncio.to_thread(host["new_pass"], user)
        await asyncio.to_thread(host["logout"], user, "cookie")
    ok(await doc.with_token(staying["token"]).get("state"))
    if leaving:  # the others get no pass, but a host signs them out all the same
        refused(await doc.with_token(leaving["token"]).get("state"), 401, "UNAUTHORIZED")
    refused(await doc.request("DELETE", "passes"), 400, "INVALID_REQUEST")
