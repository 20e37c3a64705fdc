"""Who is told of what, and who is not."""

import asyncio

import pytest

from coedit_collab.actions import notifying
from coedit_collab.rooms.retention import Retention, sweep
from tests.collab.notices.hooks import failing, hook, say
from tests.support.accounts import WITH_ACCOUNTS, add_account, operator
from tests.support.documents import ok, refused
from tests.support.principals import vouch
from tests.support.server import until
from tests.support.teams import admit, inbox, remove, team_on, told
from tests.web.api.tools import call_tool


@pytest.fixture
async def team(start_server, either_store):
    server = await start_server(**WITH_ACCOUNTS, **either_store)
    yield await team_on(server)
    assert not server.logs("internal error")


async def reply(doc, mark, text, **fields):
    return ok(await doc.op("comment.reply", markId=mark, text=text, **fields))["replyId"]


async def waiting_for(account, **query):
    """A long poll that the server has in hand."""
    task = asyncio.create_task(account.get("/me/inbox", wait=60, **query))
    gates = account.server.hub.places.gates
    await until(lambda: account.id in gates and gates[account.id].changed._waiters)
    return task


async def test_mentions_replies_and_reviews_reach_members_once_each(team):
    ann, bo, stranger = team.by(team.ann), team.by(team.bo), await add_account(team.server, "cy")
    poll = await waiting_for(team.bo)
    for _ in "ab":
        op = await ann.op("comment.add", {"Idempotency-Key": "k"}, text="@bo @BO @ann @cy @no")
    mark = ok(op)["markId"]
    (notice,) = ok(await poll)["notices"]
    assert notice.items() >= {"slug": ann.slug, "markId": mark, "actor": "Ann"}.items()
    assert notice.items() >= {"type": "mention", "title": "Plan", "read": False}.items()

    ok(
        await ann.post(
            "ops", {"operations": [{"type": "comment.add", "text": "@bo"}], "dryRun": True}
        )
    )
    refused(await ann.op("comment.add", quote="absent", text="@bo"), 409, "ANCHOR_NOT_FOUND")
    await reply(bo, mark, "Yes")
    await reply(team.doc, mark, "By a link, to @ann")
    ok(await bo.op("suggestion.add", kind="delete", quote="late", text="@ann, why"))
    ok(await bo.op("review.request", text="All of you"))
    ok(await bo.op("review.request", text="Only @bot"))
    ok(await team.by(team.bot).op("review.request", text="People"))
    ok(await ann.op("review.finish", text="Good"))

    await admit(team.doc, stranger)
    assert await told(stranger) == []
    assert await told(team.bo, after=notice["id"]) == [
        *(("reply", "By a link, to @ann"), ("review", "People"), ("reply", "Good"))
    ]
    assert await told(team.bot) == [
        *(("review", "All of you"), ("review", "Only @bot"), ("reply", "Good"))
    ]
    unread = [("reply", "Yes"), ("mention", "By a link, to @ann"), ("mention", "@ann, why")]
    assert await told(team.ann, unread="true") == unread  # her review has answered the rest
    assert await told(team.ann) == [*unread, ("review", "All of you"), ("review", "People")]


async def test_whoever_asks_hears_from_each_reviewer_and_not_only_the_quickest(team):
    ann, bo, bot = team.by(team.ann), team.by(team.bo), team.by(team.bot)
    ok(await ann.op("review.request", text="All of you"))
    ok(await bot.op("review.finish", text="Quick"))
    ok(await bo.op("review.finish", text="Do not ship", verdict="changes"))
    heard = [("reply", "Quick"), ("reply", "Do not ship")]
    assert await told(team.ann) == heard

    ok(await bo.op("review.finish", text="Has answered already"))
    ok(await ann.op("review.request", text="Only @bot"))
    ok(await bot.op("review.finish", text="Again"))
    ok(await bo.op("review.finish", text="Was not asked"))
    assert await told(team.ann) == [*heard, ("reply", "Again")]


async def test_a_review_answers_a_mention_in_a_note_and_each_request_that_waited(team):
    ann, bo, bot = team.by(team.ann), team.by(team.bo), team.by(team.bot)
    ok(await bo.op("review.finish", text="Fine. @bot, mend the typos", verdict="approve"))
    ok(await bot.op("review.finish", text="Mended"))
    assert await told(team.bo) == [("reply", "Mended")]

    after = (await inbox(team.bot))["cursor"]
    ok(await ann.op("review.request", text="@bot, the dates"))
    ok(await bo.op("review.request", text="@bot, the sums"))
    waiting = (await inbox(team.bot, after=after))["notices"]
    for request, answer in zip(waiting, ("Dates", "Sums"), strict=True):
        ok(await team.bot.post("/me/inbox/take", {"id": request["id"], "runner": "r"}))
        ok(await bot.op("review.finish", text=answer))
    ok(await bot.op("review.finish", text="Was not asked"))
    assert (await told(team.ann))[-1] == ("reply", "Dates")
    assert (await told(team.bo))[-1] == ("reply", "Sums")


async def test_a_mention_may_follow_a_slash_or_run_into_a_pause(team):
    ann, texts = team.by(team.ann), ["@bot/@bo, look", "@bo...sure?", "@bo--or not"]
    for text in "@bo.lee example.org/@bo", *texts:
        mark = ok(await ann.op("comment.add", text=text))["markId"]
    ok(await ann.op("comment.edit", markId=mark, text="@bo, or not"))
    assert await told(team.bo) == [("mention", each) for each in (*texts[:2], "@bo, or not")]


async def test_paging_reading_and_retention(team):
    texts = [f"@bo {number}" for number in range(5)]
    ok(
        await team.doc.post(
            "ops", {"operations": [{"type": "comment.add", "text": t} for t in texts]}
        )
    )
    first = await inbox(team.bo, limit=2)
    rest = await inbox(team.bo, after=first["cursor"])
    assert [each["text"] for each in first["notices"] + rest["notices"]] == texts
    assert await told(team.bo, last=2) == [("mention", text) for text in texts[3:]]
    assert (await inbox(team.bo, after=2**50))["cursor"] == rest["cursor"]

    async def read(account, **which):
        return ok(await account.post("/me/inbox/read", which))["unread"]

    await read(team.ann, upTo=rest["cursor"])
    assert await read(team.bo, ids=[rest["cursor"]]) == 4
    assert await read(team.bo, upTo=first["cursor"]) == 2
    refused(await team.bo.post("/me/inbox/read", {}), 400, "INVALID_REQUEST")
    await sweep(team.server.hub.database, Retention(-1, 1000, 1000))
    assert await told(team.bo) == [("mention", text) for text in texts[2:4]]


async def test_only_a_request_to_an_agent_keeps_a_long_text_whole_even_after_an_edit(team):
    ann, first, second = team.by(team.ann), "@bo @bot " + "a" * 3000, "@bo @bot " + "b" * 3000
    mark = await say(ann, first)
    assert await told(team.bo) == [("mention", first[:1999] + "…")]
    ok(await ann.op("comment.edit", markId=mark, text=second))
    answer = await reply(ann, await say(team.by(team.bot), "Well?"), "Short")
    thread = (await inbox(team.bot))["notices"][-1]["markId"]
    ok(await ann.op("comment.edit", markId=thread, replyId=answer, text="c" * 3000))
    assert await told(team.bo) == [("mention", second[:1999] + "…")]
    assert await told(team.bot) == [("mention", second), ("reply", "c" * 1999 + "…")]


async def test_a_notice_follows_its_words_and_goes_with_them(team):
    ann = team.by(team.ann)
    mark = await say(ann, "@bo one")
    ok(await ann.op("comment.edit", markId=mark, text="@bo and @bot two"))
    assert await told(team.bo) == await told(team.bot) == [("mention", "@bo and @bot two")]
    second = await reply(ann, mark, "@bo three")
    await reply(ann, mark, "@bo four")
    ok(await ann.op("comment.delete", markId=mark, replyId=second))
    assert [text for _, text in await told(team.bo)] == ["@bo and @bot two", "@bo four"]
    ok(await ann.op("comment.delete", markId=mark))
    assert await told(team.bo) == []

    await say(ann, "@bo kept")
    ok(await ann.op("review.request", text="@bo erased"))
    ok(await team.doc.post("replace", {"markdown": "New"}))
    assert await told(team.bo) == [("mention", "@bo kept")]


async def test_nobody_is_asked_by_words_that_are_meant_for_another(team):
    ann, bo = team.by(team.ann), team.by(team.bo)
    mark = await say(ann, "@bot and @bo, cut this")
    edit = {"type": "comment.edit", "markId": mark}
    ok(await ann.post("ops", edit | {"text": "@bo...cut this"}))
    assert (await told(team.bot), await told(team.bo)) == ([], [("mention", "@bo...cut this")])
    out_and_in = [edit | {"text": text} for text in ("Cut this", "@bo, do")]
    ok(await ann.post("ops", {"operations": out_and_in}))
    assert await told(team.bo) == [("mention", "@bo, do")]

    answer = await reply(bo, mark, "@ann and @bot, no")
    ok(await bo.post("ops", edit | {"replyId": answer, "text": "No"}))
    assert (await told(team.bot), await told(team.ann)) == ([], [("reply", "No")])

    ok(await ann.op("review.request", text="@gone, sign this off"))
    assert await told(team.bot) == []
    assert (await told(team.bo))[-1] == ("review", "@gone, sign this off")


async def test_one_who_cannot_read_a_document_has_none_of_its_notices(team):
    async def counts():
        found = [await inbox(each) for each in (team.ann, team.bo)]
        assert all(each["unread"] == len(each["notices"]) for each in found)
        return [each["unread"] for each in found]

    doc, space = team.doc, team.space
    await say(doc, "@ann @bo")
    await admit(space, team.ann, "owner")
    ok(await doc.post("pause"))
    assert await counts() == [1, 0]
    ok(await doc.post("resume"))
    deletion = ok(await space.post("delete", {"path": "plan.md"}))["id"]
    assert await counts() == [0, 0]
    ok(await space.post("restore", {"id": deletion}))
    assert await counts() == [1, 1]
    await remove(space, team.ann)
    assert await counts() == [0, 1]
    await remove(doc, team.bo)
    await say(doc, "@ann @bo again")
    assert await counts() == [0, 0]


async def test_a_poll_ends_with_its_session_or_account(team):
    poll = await waiting_for(team.ann.in_browser)
    ok(await team.ann.in_browser.post("/auth/sign-out"))
    assert refused(await poll, 401, "UNAUTHORIZED")["cause"] == "signed-out"
    poll = await waiting_for(team.bo)
    ok(await operator(team.server).post(f"/accounts/{team.bo.id}/disable"))
    assert refused(await poll, 401, "UNAUTHORIZED")["cause"] == "account-disabled"


@pytest.mark.parametrize("where", ["doc", "space"])
async def test_an_accounts_webhook_stops_with_its_role(team, receiver, where):
    place = getattr(team, where)
    await hook(await admit(place, team.ann, "owner"), receiver.url)
    ok(await team.ann.in_browser.post("/auth/sign-out"))
    await say(team.doc, "seen")
    await receiver.gets("seen")
    await remove(place, team.ann)
    await say(team.doc, "unseen")
    await failing(place, "no longer an owner")
    assert receiver.texts == ["seen"]

    # Of a deletion, which erases the roles, only one who was an owner until then is told.
    await hook(await admit(place, team.bo, "owner"), f"{receiver.url}/bo")
    ok(await team.doc.post("delete"))
    await until(lambda: receiver.events[-1]["type"] == "document.deleted")
    assert [post.path for post in receiver.posts] == ["/hook", "/hook/bo"]


async def test_an_agents_working_reply_tells_nobody_until_it_is_the_answer(team):
    bot, mark = team.by(team.bot), await say(team.by(team.ann), "@bot go")
    (request,) = (await inbox(team.bot))["notices"]

    async def take(runner, **more):
        body = {"id": request["id"], "runner": runner, **more}
        return ok(await team.bot.post("/me/inbox/take", body))["taken"]

    assert [await take("a"), await take("b"), await take("a", seconds=0)] == [True, False, True]
    assert [await take("b"), await take("a")] == [True, False]
    own = await reply(bot, mark, "@bo, on it", status="working")
    assert (await bot.state())["marks"][mark]["replies"][0]["status"] == "working"
    assert await told(team.ann) == await told(team.bo) == []
    ok(await bot.op("comment.edit", markId=mark, replyId=own, text="@bo, done"))
    assert not {"status", "editedAt"} & (await bot.state())["marks"][mark]["replies"][0].keys()
    assert await told(team.ann) == [("reply", "@bo, done")]
    assert await told(team.bo) == [("mention", "@bo, done")]
    assert ((await inbox(team.bot))["unread"], await take("b")) == (0, False)


async def test_an_agent_that_follows_events_cannot_keep_another_going(team, monkeypatch):
    monkeypatch.setattr(notifying, "MOST_FROM_AGENTS", 3)
    link = await team.doc.link(kind="agent")
    for _ in range(5):
        await say(link, "@bot @ann")
    assert [len(await told(each)) for each in (team.bot, team.ann)] == [3, 5]
    assert len(team.server.logs("request withheld")) == 2
    await say(team.doc, "@bot")
    await say(link, "@bot")
    assert len(await told(team.bot)) == 5


async def test_a_writer_who_may_list_the_members_hears_whom_a_mention_did_not_reach(team):
    ann, text = team.by(team.ann), "@no @cy @ann @bo...well @bot `@code`"
    await add_account(team.server, "cy")
    ok(await operator(team.server).post(f"/accounts/{team.bot.id}/disable"))
    missed = ["bot", "cy", "no"]  # disabled, no member, and nobody: all alike
    made = ok(await ann.op("comment.add", text=text))
    assert made["notTold"] == missed
    suggestion = {"type": "suggestion.add", "kind": "delete", "quote": "late", "text": "@cy"}
    ops = [
        {"type": "comment.reply", "markId": made["markId"], "text": "@bo"},
        suggestion,
        {"type": "comment.edit", "markId": made["markId"], "text": f"{text} @new"},
        {"type": "review.request", "text": "@no"},
    ]
    for dry_run in True, False:
        results = ok(await ann.post("ops", {"operations": ops, "dryRun": dry_run}))["results"]
        assert [each.get("notTold") for each in results] == [None, ["cy"], ["new"], ["no"]]

    said, _ = await call_tool(team.server, "comment", {"link": ann.url, "text": "@bo @cy"})
    assert said.endswith("not told: @cy")
    assert ok(await team.doc.owner.op("comment.add", text=text))["notTold"] == missed
    for outsider in await team.doc.link("editor"), await vouch(team.doc.owner, role="owner"):
        refused(await outsider.get("members"), 403, "FORBIDDEN")
        assert "notTold" not in ok(await outsider.op("comment.add", text=text))
