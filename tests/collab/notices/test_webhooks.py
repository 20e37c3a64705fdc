"""What a webhook is sent, and what becomes of one that fails."""

import threading

import pytest
from standardwebhooks import Webhook, WebhookVerificationError

from coedit_collab.notices import posting
from coedit_collab.notices.wording import slack_text
from tests.collab.notices.hooks import caught_up, failing, hook, say, shown
from tests.support.accounts import WITH_ACCOUNTS
from tests.support.documents import ok, refused
from tests.support.faults import sql
from tests.support.principals import someone
from tests.support.receivers import Receiver
from tests.support.server import until
from tests.support.spaces import create_space
from tests.web.operators.tools import OPERATOR, OPERATOR_TOKEN, scrape


@pytest.fixture
async def server(start_server, either_store):
    settings = {"public_url": "http://127.0.0.1/docs", "operator_token": OPERATOR_TOKEN}
    server = await start_server(**settings, **either_store)
    yield server
    assert not server.logs("internal error")


async def test_each_later_event_comes_signed_and_in_order(server, receiver):
    doc, other = await server.create("A cat.", title="Pets"), await server.create()
    await say(doc, "before")
    again = {"Idempotency-Key": "one"}
    made = ok(await doc.post("webhooks", {"url": receiver.url}, again))
    assert ok(await doc.post("webhooks", {"url": receiver.url}, again)) == made
    mark = await say(doc, "é😀", quote="cat")
    await say(other, "elsewhere")
    ok(await doc.op("comment.resolve", markId=mark))
    await caught_up(doc)

    first, second = (Webhook(made["secret"]).verify(p.body, p.headers) for p in receiver.posts)
    assert (first["type"], second["type"]) == ("comment.added", "comment.resolved")
    assert first["data"] == {"markId": mark, "quote": "cat", "text": "é😀", "by": "Anonymous"}
    assert (first["title"], first["url"]) == ("Pets", f"http://127.0.0.1/docs/d/{doc.slug}")
    post, others = receiver.posts[0], await hook(other, receiver.url)
    with pytest.raises(WebhookVerificationError):
        Webhook(others["secret"]).verify(post.body, post.headers)
    assert "secret" not in (await shown(doc))[0]

    ok(await doc.post("delete"))
    await until(lambda: receiver.events[-1]["type"] == "document.deleted")


async def test_a_spaces_webhook_takes_types_and_slacks_format(server, receiver):
    space = await create_space(server, {"a.md": "A cat."})
    doc = await space.at("a.md")
    await say(doc, "before")
    await hook(space, receiver.url, types=["comment.added", "entry"], format="slack")
    ok(await doc.op("edit.apply", kind="replace", quote="A", content="The"))
    await say(doc, "<!channel> & co", quote="cat", by="Ann")
    await caught_up(space)
    ok(await space.move("a.md", "b.md"))
    await caught_up(space)
    page = f"http://127.0.0.1/docs/d/{doc.slug}"
    assert receiver.events == [
        {"text": f"Ann commented on <{page}|a>\n> cat\n&lt;!channel&gt; &amp; co"},
        {"text": f"Anonymous moved <{page}|b.md>"},
    ]


async def test_a_failing_one_is_retried_and_shown_and_holds_up_nothing(
    server, receiver, monkeypatch
):
    monkeypatch.setattr(posting, "ANSWER_SECONDS", 600)
    doc, go_on = await server.create(), threading.Event()
    receiver.answer = lambda body: go_on.wait(60) and 503
    with Receiver() as healthy:
        await hook(doc, f"{receiver.url}/private-path")
        await hook(doc, healthy.url)
        for text in "abc":
            await say(doc, text)
        await healthy.gets("c")
    go_on.set()
    assert (await failing(doc, "It answered 503."))["waiting"] == 3
    await until(lambda: len(receiver.posts) > 6)
    overview = await server.http.get("/admin/overview", headers=OPERATOR)
    assert [(row["slug"], row["error"]) for row in ok(overview)["failing"]] == [
        (doc.slug, "It answered 503.")
    ]
    samples = await scrape(server)
    assert samples["coedit_failing_destinations{webhook}"] == 1
    assert samples["coedit_delivery_failures_total{webhook}"] > 1

    receiver.answer = lambda body: 200
    await caught_up(doc)
    assert receiver.texts == ["a", "b", "c"]
    assert len({post.headers["webhook-id"] for post in receiver.posts}) == 3
    assert len(server.logs("delivery failing")) == 1
    await until(lambda: server.logs("delivery resumed"))
    assert "private-path" not in server.log_text() + overview.text + (await doc.get("audit")).text


async def test_an_event_that_is_refused_lets_others_by_and_is_still_owed(server, receiver):
    doc = await server.create()
    receiver.answer = lambda body: 413 if b"large" in body else 200
    await hook(doc, receiver.url)
    await say(doc, "large")
    await say(doc, "small")
    await receiver.gets("small")
    assert (await failing(doc, "413 to event"))["waiting"] == 1
    receiver.answer = lambda body: 200
    await caught_up(doc)
    assert receiver.texts == ["small", "large"]


@pytest.mark.parametrize("where", ["document", "space"])
async def test_it_stops_when_deleted_or_when_its_maker_is_no_owner(server, receiver, where):
    space = await create_space(server, {"a.md": ""})
    doc = await space.at("a.md")
    holder = space if where == "space" else doc
    maker = await holder.link("owner")
    await hook(maker, receiver.url)
    deleted = await hook(holder, receiver.url)
    await say(doc, "seen")
    await caught_up(holder)
    ok(await holder.request("DELETE", f"webhooks/{deleted['id']}"))
    refused(await holder.request("DELETE", f"webhooks/{deleted['id']}"), 404, "NOT_FOUND")
    assert not (await shown(holder))[0]["stopped"]
    ok(await holder.request("DELETE", f"access-links/{maker.link_id}"))
    assert (await shown(holder))[0]["stopped"]
    await say(doc, "unseen")
    await failing(holder, "no longer an owner")
    assert receiver.texts == ["seen", "seen"]


async def test_bad_requests_are_refused_and_no_row_outlives_its_owner(start_server, receiver):
    server = await start_server()
    doc, space = await server.create(), await create_space(server)
    for url in ("", "ftp://127.0.0.1/", "http://", "http://127.0.0.1:99999", "http://a..b/", "\0"):
        assert refused(await doc.post("webhooks", {"url": url}), 400, "INVALID_REQUEST")["field"]
    for fields in ({"types": ["coment"]}, {"types": ["entry"]}, {"format": "teams"}):
        refused(await doc.post("webhooks", {"url": receiver.url, **fields}), 400, "INVALID_REQUEST")
    theirs = await hook(space, receiver.url)
    refused(await doc.request("DELETE", f"webhooks/{theirs['id']}"), 404, "NOT_FOUND")
    for _ in range(20):
        await hook(doc, receiver.url)
    refused(await doc.post("webhooks", {"url": receiver.url}), 413, "TOO_LARGE")
    for holder in (doc, space):
        ok(await holder.request("DELETE", ""))
    await until(lambda: not sql(server, "SELECT id FROM webhooks UNION SELECT id FROM deliveries"))


@pytest.mark.parametrize("where", ["document", "space"])
async def test_an_accounts_webhook_stops_when_it_is_removed(start_server, receiver, where):
    server = await start_server(webhook_networks="127.0.0.0/8", **WITH_ACCOUNTS)
    space, ann = await create_space(server, {"a.md": ""}), await someone(server)
    doc = await space.at("a.md")
    holder = space if where == "space" else doc
    await hook(await ann.join(holder, "owner"), receiver.url)
    await say(doc, "seen")
    await caught_up(holder)
    assert not (await shown(holder))[0]["stopped"]
    await ann.leave(holder)
    assert (await shown(holder))[0]["stopped"]  # before it has missed anything
    await say(doc, "unseen")
    await failing(holder, "no longer an owner")
    assert receiver.texts == ["seen"]
    await ann.join(holder, "owner")
    (back,) = await shown(holder)
    assert (back["stopped"], back["failing"]) == (False, None)


def test_slack_names_people_and_agents_as_the_page_does():
    event = {"type": "comment.added", "data": {}, "title": "Plan", "url": None}
    for actor, name in ("ai:Editor", "Editor (agent)"), ("human:Ann", "Ann"), ("Kai:", "Kai:"):
        assert slack_text(event | {"actor": actor}) == f"{name} commented on Plan"


def test_slack_takes_only_a_replys_status_for_that_of_a_request():
    event = {"actor": "Bo", "data": {"status": "working"}, "title": "Plan", "url": None}
    assert slack_text(event | {"type": "comment.replied"}) == "Bo is working on a request in Plan"
    assert slack_text(event | {"type": "agent.presence"}) == "Bo is at work in Plan"
