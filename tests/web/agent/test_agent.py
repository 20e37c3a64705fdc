"""`coedit agent`, with real commands."""

import asyncio
import json
import os
import re
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

import psutil
import pytest

from coedit.agent import runner
from coedit.agent.command import Command
from coedit.agent.runner import Job
from coedit.errors import Unauthorized
from tests.collab.notices.hooks import say
from tests.support.accounts import WITH_ACCOUNTS, add_account, operator
from tests.support.documents import ok
from tests.support.faults import sql
from tests.support.server import PATIENCE, until
from tests.support.teams import TEXT, admit, inbox, remove, team_on, told
from tests.web.api.examples import blocks, read_page

COLLEAGUE = ("--json", "--", sys.executable, "-S", Path(__file__).with_name("colleague.py"))
PASSAGE = "For Ann: We ship on Friday.\nIt is late."


class Agents(ExitStack):
    def __init__(self, folder):
        super().__init__()
        self.folder = folder

    def start(self, account, *words):
        home = {"HOME": str(self.folder), "XDG_STATE_HOME": str(self.folder)}
        with (self.folder / "said").open("a") as said:
            process = subprocess.Popen(
                [sys.executable, "-m", "coedit", "agent", "--server", account.server.url, *words],
                env=os.environ | home | {"COEDIT_TOKEN": account.token},
                cwd=self.folder,
                stderr=said,
            )
        self.callback(process.wait)
        self.callback(process.kill)
        return process

    def serve(self, account, words=COLLEAGUE[2:], timeout=60, once=True):
        """In the test's own process, which is quicker."""

        def note(line):
            with (self.folder / "said").open("a") as said:
                print(line, file=said)

        command = Command(words, timeout)
        job = Job(account.server.url, account.token, command, words[0] != "sh", once, note)
        task = asyncio.create_task(runner.serve(job))
        self.callback(task.cancel)
        return task

    @property
    def said(self):
        return (self.folder / "said").read_text()

    @property
    def runs(self):
        file = self.folder / "runs"
        return [int(pid) for pid in file.read_text().split()] if file.exists() else []


async def ended(process):
    return await asyncio.to_thread(process.wait, PATIENCE)


@pytest.fixture
async def team(start_server):
    return await team_on(await start_server(**WITH_ACCOUNTS))


@pytest.fixture
async def agents(tmp_path, team, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("HOME", "XDG_STATE_HOME"):
        monkeypatch.setenv(name, str(tmp_path))
    (tmp_path / "said").touch()
    with Agents(tmp_path) as agents:
        yield agents
        (tmp_path / "go").touch()


async def replies(doc, mark):
    thread = (await doc.state())["marks"][mark]["replies"]
    return [(each.get("status"), each["text"]) for each in thread]


async def suggestions(doc):
    return [id for id, mark in (await doc.state())["marks"].items() if mark["kind"] != "comment"]


async def test_a_request_is_answered_once_however_the_agent_and_the_server_stop(
    start_server, either_store, tmp_path
):
    team = await team_on(await start_server(**WITH_ACCOUNTS, **either_store))
    ann = team.by(team.ann)
    mark = await say(ann, "@bot suggest and wait", quote="Friday")
    with Agents(tmp_path) as agents:
        first = agents.start(team.bot, *COLLEAGUE)
        await until(lambda: suggestions(ann))
        assert await replies(ann, mark) == [("working", "Working on it.")]
        first.kill()
        await ended(first)
        psutil.Process(agents.runs[0]).kill()

        second = agents.start(team.bot, *COLLEAGUE)
        await until(lambda: len(agents.runs) == 2)
        assert await replies(ann, mark) == [("working", "Working on it.")]
        second.terminate()
        assert (await ended(second), psutil.pid_exists(agents.runs[1])) == (0, False)
        assert await replies(ann, mark) == []

        both = [agents.start(team.bot, "--once", *COLLEAGUE) for _ in "ab"]
        await until(lambda: len(agents.runs) == 3 and agents.said.count("Answering") == 4)
        await team.server.stop()
        (tmp_path / "go").touch()
        await team.server.start()
        assert [await ended(each) for each in both] == [0, 0]
    assert (await replies(ann, mark), len(agents.runs)) == ([(None, PASSAGE)], 3)
    assert await told(team.ann) == [("reply", PASSAGE)]
    (suggestion,) = await suggestions(ann)
    ok(await ann.op("suggestion.accept", markId=suggestion))
    assert await ann.reads(TEXT.replace("Friday", "Monday"))


async def test_failures_long_answers_and_reviews(team, agents):
    ann, seen_only = team.by(team.ann), await team.server.create()
    await admit(seen_only, team.bot, "viewer")
    await say(seen_only, "@bot you cannot reply")
    failed, long = [await say(ann, f"@bot {what}") for what in ("fail", "long")]
    ok(await ann.op("comment.reply", markId=failed, text="not for it"))
    ok(await ann.op("review.request", text="Please"))
    assert await ended(agents.start(team.bot, "--once", *COLLEAGUE)) == 0

    (_, (status, text)) = await replies(ann, failed)
    assert (status, "exited with 1" in text, "secret" in text) == ("failed", True, False)
    assert "a secret of its own" in agents.said and "needs the commenter role" in agents.said
    ((_, text),) = await replies(ann, long)
    assert text.startswith("é" * 30_000) and text.endswith("too long to post.)")
    (review,) = ok(await ann.get("reviews"))["reviews"]
    assert (review["by"], review["text"]) == ("ai:Bot", f"For Ann: {TEXT.strip()}")
    assert ((await inbox(team.bot))["unread"], len(agents.runs)) == (0, 3)

    slow = await say(ann, "@bot wait")
    await agents.serve(team.bot, timeout=0.2)
    ((status, text),) = await replies(ann, slow)
    assert (status, "more than 0.2 seconds" in text) == ("failed", True)


async def test_a_failed_review_tells_who_asked_and_an_edited_request_runs_again(team, agents):
    other = await add_account(team.server, "other", kind="agent")
    await admit(team.doc, other)
    ok(await team.by(team.ann).op("review.request", text="@bot fail"))
    for asker in team.by(team.bo), team.by(other), team.doc:
        ok(await asker.op("review.finish", text="@bot fail"))
    await agents.serve(team.bot, ("sh", "-c", "exit 3"))
    for person in team.ann, team.bo:
        (text,) = [text for kind, text in await told(person) if kind == "mention"]
        assert text.startswith(f"@{person.handle} I could not finish this")
    assert await told(other) == []
    assert len((await team.doc.state())["marks"]) == 4

    ann = team.by(team.ann)
    mark = await say(ann, "@bot wait and fail", quote="Friday")
    serving = agents.serve(team.bot)
    await until(lambda: agents.runs)
    ok(await ann.op("comment.edit", markId=mark, text="@bot go on"))
    (agents.folder / "go").touch()
    await serving
    assert (await replies(ann, mark), len(agents.runs)) == ([(None, PASSAGE)], 2)


async def test_the_command_reaches_its_own_document_and_no_other(team, agents):
    own, other = team.doc.slug, (await team.space.add("other.md", "Hidden")).slug
    barred = f"/documents/{other}/state /documents/{own}/%2e%2e/{other}/state /me/documents"
    mark = await say(team.doc, f"@bot fetch /d/{own} /documents/{own}/state {barred}")
    assert await ended(agents.start(team.bot, "--once", *COLLEAGUE)) == 0
    ((_, text),) = await replies(team.doc, mark)
    variables, page, state, *rest = json.loads(text)
    assert "Friday" in page and "Friday" in state and rest == ["403"] * 3
    assert variables["COEDIT_MARK_ID"] == mark and team.bot.token not in text


async def test_a_plain_request_says_all_that_is_needed_and_its_example_works(team, agents):
    mark = await say(team.by(team.ann), "First words", quote="Friday")
    ok(await team.by(team.bo).op("comment.reply", markId=mark, text="@bot, sooner?"))
    script = "tee request | grep -A1 curl | sed s/OLD/Friday/ | sh >/dev/null"
    await agents.serve(team.bot, ("sh", "-c", script))
    request = (agents.folder / "request").read_text()
    wanted = "@bot.*Plan.*Bo mentioned.*sooner.*Friday.*It is late.*Ann: First words"
    assert re.search(wanted, request, re.DOTALL) and "budget" not in request
    assert len(await suggestions(team.doc)) == 1
    assert (await replies(team.doc, mark))[-1] == (None, "Done.")


async def test_two_agents_do_not_keep_each_other_going(team, agents):
    other = await add_account(team.server, "other", kind="agent")
    await admit(team.doc, other)
    for account in (team.bot, other):
        agents.serve(account, once=False)
    for turn, text in enumerate(("@bot pass", "@bot pass apart"), 1):
        await say(team.doc, text)
        await until(lambda: agents.said.count("A person can ask me again") == turn)  # noqa: B023
        assert len(agents.runs) == 5 * turn

    async def are_done():
        return [(await inbox(each))["unread"] for each in (team.bot, other)] == [0, 0]

    await until(are_done)
    assert len(agents.runs) == 10


async def test_it_stops_work_when_removed_and_exits_when_disabled(team, agents, monkeypatch):
    monkeypatch.setattr(runner, "_HOLD_SECONDS", 0.3)
    await say(team.doc, "@bot wait")
    serving = agents.serve(team.bot, once=False)
    await until(lambda: agents.runs)
    await remove(team.space, team.bot)
    await until(lambda: "Left mention" in agents.said)
    assert not psutil.pid_exists(agents.runs[0]) and not serving.done()
    ok(await operator(team.server).post(f"/accounts/{team.bot.id}/disable"))
    with pytest.raises(Unauthorized, match="disabled"):
        await serving


async def test_a_persons_token_or_a_missing_command_spends_no_request(team, agents):
    await say(team.doc, "@bot @ann")
    assert await ended(agents.start(team.ann, *COLLEAGUE)) == 1
    assert await ended(agents.start(team.bot, "--", "no-such-command")) == 1
    assert "is a person's" in agents.said and "no command 'no-such-command'" in agents.said
    assert [(await inbox(each))["unread"] for each in (team.ann, team.bot)] == [1, 1]


async def test_a_damaged_documents_request_waits_and_holds_up_no_other(team, agents):
    other = await team.space.add("other.md")
    for doc in (team.doc, other):
        await say(doc, "@bot go")
    await team.server.stop()
    sql(team.server, "UPDATE log SET checksum = checksum + 1 WHERE slug = ?", team.doc.slug)
    await team.server.start()
    await agents.serve(team.bot)
    assert "is damaged" in agents.said
    assert ((await inbox(team.bot))["unread"], len(agents.runs)) == (1, 1)
    ok(await team.doc.post("replace", {"markdown": TEXT}))
    ok(await team.doc.op("comment.add", text="@bot again"))
    await agents.serve(team.bot)
    assert (await inbox(team.bot))["unread"] == 0


async def test_the_manuals_script_makes_its_suggestion(team, agents):
    ((script, _),) = blocks(read_page("docs/agents.md"), "python")
    ok(await team.doc.op("section.append", section="", content="Friday it is."))
    mark = await say(team.doc, "@bot louder", target={"anchor": "Friday", "occurrence": 1})
    await agents.serve(team.bot, (sys.executable, "-c", script))
    assert await replies(team.doc, mark) == [(None, "I have suggested capitals.")]
    (suggestion,) = await suggestions(team.doc)
    ok(await team.doc.op("suggestion.accept", markId=suggestion))
    assert await team.doc.reads(f"{TEXT}\nFRIDAY it is.\n")


async def test_a_plain_request_says_which_of_the_same_words_are_meant(team, agents):
    await say(team.doc, "@bot, this one", target={"anchor": "i", "occurrence": 1})
    await agents.serve(team.bot, ("sh", "-c", "cat >request"))
    request = (agents.folder / "request").read_text()
    assert "## What comes just before them\n\nWe ship on Fr\n" in request
    place = json.loads(re.search(r'`"range": (.*?)`', request)[1])
    ok(await team.doc.op("edit.apply", kind="replace", quote="i", content="I", range=place))
    assert await team.doc.reads(TEXT.replace("Friday", "FrIday"))


async def test_a_request_says_what_its_thread_is_on_and_what_became_of_that(team, agents):
    doc, wanted = team.doc, []

    async def ask(mark, *words):
        ok(await doc.op("comment.reply", markId=mark, text="@bot, why?"))
        wanted.append(words)

    async def suggest(kind, quote, **fields):
        return ok(await doc.op("suggestion.add", kind=kind, quote=quote, **fields))["markId"]

    ok(await doc.op("section.append", section="", content="It costs 40 euros. Pay by card."))
    await ask(await suggest("delete", "late"), "suggestion to delete")
    await ask(await suggest("insert", "We", content=" all"), "suggestion to add", " all")
    await ask(mark := await suggest("replace", "Friday", content="May"), "replace", "accepted")
    ok(await doc.op("suggestion.accept", markId=mark))
    await ask(await say(doc, "Hm", quote="Pay by card."), "no longer in the document")
    ok(await doc.op("edit.apply", kind="delete", quote=" Pay by card."))
    base = (await doc.state())["markdown"].replace("40", "thirty").replace("ship", "sail")
    ok(await doc.owner.request("PUT", "tracking", {"enabled": True, "base": base}))
    verb, price = (each["id"] for each in ok(await doc.get("changes"))["changes"])
    await ask(price, "tracked change", "thirty")
    await ask(verb, "tracked change", "reverted", "ship")
    ok(await doc.owner.op("change.revert", changeId=verb))
    await agents.serve(team.bot, ("sh", "-c", "cat >>requests"))
    requests = (agents.folder / "requests").read_text().split("You are @bot")[1:]
    for request, words in zip(requests, wanted, strict=True):
        assert all(each in request for each in words), request
    assert "no longer" not in requests[0] and "accepted" not in requests[0]
