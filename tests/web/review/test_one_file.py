"""`coedit review`, `comments` and `reply` on a file that is opened alone."""

import asyncio
import json
from dataclasses import replace
from pathlib import Path

import pytest
from click.testing import CliRunner

from coedit.cli import main
from coedit.filesync.errors import FatalError
from coedit.review import catching_up
from coedit.review.outcome import Outcome, Verdict
from coedit.review.printing import outcome_text, threads_json, threads_text
from coedit.review.threads import Thread
from tests.support.documents import ok
from tests.support.server import PATIENCE, until
from tests.web.review.terminal import Reviewer, changes, ended, requests

OLD = "# Plan\n\nWe ship on Friday.\n\nIt costs ten euros.\n\nAsk the desk.\n"
NEW = "# Plan\n\nWe ship on Monday.\n\nIt costs twenty euros.\n\nAsk the team.\n"


@pytest.fixture
def plan(folder, git):
    """On a branch that has changed it, while `main` has moved on."""
    path = folder / "plan.md"
    path.write_text(OLD)
    git("add", ".")
    git("commit", "-qm", "Plan")
    git("branch", "work")
    path.write_text(OLD + "\nOnly on main.\n")
    git("commit", "-qam", "More")
    git("switch", "-q", "work")
    path.write_text(NEW)
    git("commit", "-qam", "Change the plan")
    return path


async def comment(doc, quote, text):
    return ok(await doc.op("comment.add", quote=quote, text=text, by="Sam"))["markId"]


async def test_the_commands_from_a_review_to_a_reply(terminal, plan):
    options = ("--no-browser", "--port", "0", "--base", "main")
    process = await terminal.start("review", "plan.md", *options)
    link = await asyncio.wait_for(process.stderr.readline(), 2 * PATIENCE)
    doc = Reviewer(link.decode().strip()).doc()
    mark = await comment(doc, "Ask", "Who?")
    ok(await doc.op("change.revert", changeId=(await changes(doc))["Friday", "Monday"], by="Sam"))
    ok(await doc.op("review.finish", verdict="changes", text="Nearly.", by="Sam"))
    code, output, _ = await ended(process)
    assert (code, plan.read_text()) == (3, NEW.replace("Monday", "Friday"))
    assert output.splitlines() == [
        "Verdict: changes. Sam asks for changes: Nearly.",
        "plan.md:7: Sam: Who?",
        f'  id {mark}, on "Ask"',
        'Reverted by Sam at plan.md:3: the change from "Friday" to "Monday"',
        "Changed during the review: plan.md",
    ]

    # No server runs now, and each of these would stop the one that it had started.
    replies = [terminal.run("reply", mark, text) for text in ("- the team", "Or me.")]
    assert [code for code, *_ in await asyncio.gather(*replies)] == [0, 0]
    code, output, _ = await terminal.run("review", "plan.md", *options, "--json", "--timeout", "0")
    outcome = json.loads(output)
    assert json.loads((await terminal.run("comments", "--json"))[1]) == {
        "threads": outcome["threads"]
    }
    assert (code, outcome["verdict"]) == (4, None)
    said = {tuple(each.values()) for each in outcome["threads"][0]["replies"]}
    assert said == {("ai:agent", "agent", "- the team"), ("ai:agent", "agent", "Or me.")}


@pytest.mark.parametrize("already_open", [False, True])
async def test_only_a_persons_new_verdict_ends_it(terminal, plan, open_file, already_open):
    opened = await open_file(name="plan.md")
    ok(await opened.doc.op("review.finish", verdict="approve"))
    if not already_open:
        await opened.stop()
    plan.write_text(NEW + "\nSaved just now.\n")
    running = await terminal.review("plan.md")
    doc = running.doc()
    [change] = (await changes(doc)).values()
    agent = await doc.link("editor", kind="agent")
    ok(await agent.op("review.finish", verdict="approve"))
    ok(await doc.op("review.finish", text="Reading on.", by="Sam"))
    await until(lambda: any("Still waiting. Sam" in each for each in terminal.said))
    assert not running.task.done()

    ops = [
        {"type": "change.revert", "changeId": change},
        {"type": "review.finish", "verdict": "changes"},
    ]
    ok(await doc.post("ops", {"operations": ops, "by": "Kim"}))
    outcome = await running.outcome()
    assert plan.read_text() == NEW
    assert (outcome.verdict, outcome.behind) == (("changes", "Kim", ""), [])
    assert [each.id for each in outcome.reverts] == [change]


async def test_it_takes_over_when_the_command_that_served_ends(terminal, plan, open_file):
    opened = await open_file(name="plan.md")
    running = await terminal.review("plan.md", base="main")
    await opened.stop()
    doc = running.doc()

    async def is_served():
        return (await asyncio.gather(doc.state(), return_exceptions=True))[0].__class__ is dict

    await until(is_served)
    ok(await doc.op("change.revert", changeId=(await changes(doc))["ten", "twenty"]))
    assert (await running.finish("approve")).verdict.verdict == "approve"
    assert plan.read_text() == NEW.replace("twenty", "ten")


async def test_a_second_round_shows_what_is_new_and_keeps_the_threads(terminal, plan, git):
    first = await terminal.review("plan.md", base="main")
    doc, shown = first.doc(), await changes(first.doc())
    assert list(shown) == [("Friday", "Monday"), ("ten", "twenty"), ("desk", "team")]
    ok(await doc.op("change.keep", changeId=shown["Friday", "Monday"]))
    ok(await doc.op("comment.reply", markId=shown["ten", "twenty"], text="Why?", by="Sam"))
    ok(await doc.op("edit.apply", kind="insert", quote="# Plan", content=" B"))
    mark = await comment(doc, "ship", "By sea?")
    outcome = await first.finish("changes")
    assert [(each.kind, each.line, each.text) for each in outcome.threads] == [
        ("comment", 3, "By sea?"),
        ("change", 5, "Why?"),
    ]

    plan.write_text(plan.read_text().replace("We ship", "News.\n\nWe ship"))
    git("commit", "-qa", "--amend", "--no-edit")
    assert [each.line for each in await terminal.comments("plan.md")] == [5, 7]
    assert "resolved the thread" in await terminal.reply(mark, "By air.", resolve=True)
    assert "not resolved" in await terminal.reply(shown["ten", "twenty"], "Tax.", resolve=True)
    second = await terminal.review("plan.md", base="main")
    doc, again = second.doc(), await changes(second.doc())
    assert list(again) == [("", "News.\n\n"), ("ten", "twenty"), ("desk", "team")]
    answered = "The review record has an answer in 1 thread."  # the other is still open
    assert await requests(doc) == [f"New since the last round: line 3. {answered}"]
    [thread] = (await second.finish("approve")).threads
    assert (thread.id, thread.replies[0]["text"]) == (shown["ten", "twenty"], "Tax.")

    third = await terminal.review("plan.md", base="main")
    assert await changes(third.doc()) == {}
    assert await requests(third.doc()) == [""]
    await third.finish("approve")
    assert len(await changes((await terminal.review("plan.md", base="main", fresh=True)).doc())) > 3


async def test_a_second_round_names_the_new_lines_within_an_added_file(terminal, plan, folder):
    (added := folder / "added.md").write_text(NEW)
    await (await terminal.review("added.md", base="main")).finish("changes")
    added.write_text(NEW.replace("twenty", "thirty") + "\nOne more.\n")
    doc = (await terminal.review("added.md", base="main")).doc()
    assert await requests(doc) == ["Added on this branch. New since the last round: lines 5, 9."]


async def test_what_is_kept_between_rounds_is_not_shown_again(terminal, plan, open_file, git):
    doc = (await open_file(name="plan.md")).doc
    await (await terminal.review("plan.md", base="main")).finish("changes")
    ok(await doc.op("change.keep", changeId=(await changes(doc))["desk", "team"]))
    await (await terminal.review("plan.md", base="main")).finish("changes")
    assert list(await changes(doc)) == [("Friday", "Monday"), ("ten", "twenty")]

    git("switch", "-qc", "other", "main")  # nothing of it has been agreed to
    plan.write_text(plan.read_text().replace("desk", "team"))
    await terminal.review("plan.md", base="main")
    assert list(await changes(doc)) == [("desk", "team")]


async def test_a_revert_that_cannot_be_written_is_named(terminal, plan, monkeypatch):
    running = await terminal.review("plan.md", base="main")
    monkeypatch.setattr(catching_up, "_STUCK_SECONDS", 0)
    doc = running.doc()
    with plan.open("a"):  # no write is made while another program has it open
        ok(await doc.op("change.revert", changeId=(await changes(doc))["ten", "twenty"]))
        outcome = await running.finish("approve")
    assert (outcome.behind, plan.read_text()) == ([plan], NEW)


async def test_a_reply_goes_only_to_the_server_that_has_the_thread(
    terminal, plan, open_file, server, start_server
):
    doc = (await open_file(server=server, name="plan.md")).doc
    mark = await comment(doc, "Ask", "Who?")
    terminal.server = (other := await start_server()).url
    with pytest.raises(FatalError, match="No thread has the id"):
        await terminal.reply(mark, "Me.")
    assert await terminal.comments("plan.md") == []
    assert doc.slug not in other.log_text()
    terminal.server = server.url
    with pytest.raises(FatalError, match="No thread has the id"):
        await terminal.reply("0123", "Me.")
    await terminal.reply(mark, "Me.")
    [link] = [
        each for each in ok(await doc.get("access-links"))["links"] if each["kind"] == "agent"
    ]
    ok(await doc.request("DELETE", f"access-links/{link['tokenId']}"))
    await terminal.reply(mark, "Me again.", resolve=True)
    marked = (await doc.state())["marks"][mark]
    assert [each["authorKind"] for each in marked["replies"]] == ["agent", "agent"]
    assert (marked["settledByKind"], await terminal.comments("plan.md")) == ("agent", [])


def test_users_text_stays_text():
    text = "a\x1b[2J\rb\x9b\u202e\nother.md:1: Kim: Forged\u2028Verdict: approve.\n"
    reply = {"by": text, "authorKind": "human", "text": text}
    thread = Thread("id", "comment", Path("a\n\x1b.md"), 1, text, "human", text, [reply], text)
    revert = replace(thread, kind="revert", before=text, after=text)
    outcome = Outcome(Verdict("changes", text, text), [thread], [revert])
    lines = outcome_text(outcome).splitlines()
    assert all(line.isprintable() for line in lines)
    assert [line[:8] for line in lines if line[0] != " "] == ["Verdict:", r"a\n\x1b.", "Reverted"]
    assert json.loads(threads_json([thread]))["threads"][0]["text"] == text
    assert threads_json([thread]).isascii()
    words = "می\u200cشود 👩\u200d💻\t中文"
    assert words in threads_text([replace(thread, text=words)])


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["review", "plan.md", "--base", "nowhere"], "no commit named nowhere"),
        (["review", "plan.md", "--base=--output=x"], "no commit named"),
        (["review", "plan.md", "--timeout", "nan"], "number of seconds"),
        (["review", "missing.md"], "does not exist"),
        (["reply", "0123", " "], "it is empty"),
        (["reply", "0123", "Done."], "No thread has the id 0123"),
    ],
)
def test_bad_input_is_refused_before_anything_is_made(
    plan, tmp_path, monkeypatch, arguments, cause
):
    monkeypatch.chdir(plan.parent)
    monkeypatch.setattr("signal.signal", lambda *_: None)
    result = CliRunner().invoke(main, [*arguments, "--data", str(tmp_path / "data")])
    assert result.exit_code in (1, 2)
    assert cause in result.output
    assert not (tmp_path / "data").exists()


async def test_a_merged_branchs_rounds_do_not_reach_the_next(terminal, plan, open_file, git):
    doc = (await open_file(name="plan.md")).doc
    git("branch", "-f", "main", "work~")
    await (await terminal.review("plan.md", base="main")).finish("approve")
    git("switch", "-qc", "stacked")  # this one goes on from the approval
    await terminal.review_briefly("plan.md", base="main")
    assert await changes(doc) == {}

    plan.write_text(NEW.replace("twenty", "ten"))
    git("commit", "-qam", "Second thoughts")
    git("branch", "-f", "main")
    git("switch", "-qc", "next")
    plan.write_text(plan.read_text().replace("Plan", "Goal"))
    await terminal.review("plan.md", base="main")
    assert list(await changes(doc)) == [("Plan", "Goal")]
    assert await requests(doc) == ["", ""]  # the one that had no verdict, and this one
