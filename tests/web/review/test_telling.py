"""All that the reviewer decides or says reaches the agent, whenever and wherever they do it."""

import json

import pytest

from coedit.filesync.errors import FatalError
from coedit.review import listening
from coedit.review.printing import outcome_json, outcome_text
from tests.support.documents import ok
from tests.web.review.terminal import changes
from tests.web.review.test_folders import awaiting, opened, work, write
from tests.web.review.test_one_file import comment, plan

__all__ = ["plan", "work"]


@pytest.fixture(autouse=True)
def no_wait_for_further_verdicts(monkeypatch):
    monkeypatch.setattr(listening, "_BETWEEN_DOCUMENTS_SECONDS", 0)


async def stopped(running):
    running.review.stop()
    assert (await running.outcome()).verdict is None


async def test_what_is_decided_between_two_runs_is_told_once(terminal, folder, work):
    work()
    async with opened(terminal, folder):
        await stopped(first := await terminal.review(base="main"))
        home = await (space := first.space()).at("README.md")
        change = (await changes(home))["Friday", "Monday"]
        ok(await home.op("change.revert", changeId=change, by="Sam"))
        ok(await space.post("restore", {"id": (await awaiting(space))["docs/old.md"]["trashId"]}))
        ok(await home.op("review.finish", verdict="changes", text="Nearly.", by="Sam"))
        assert outcome_text(await terminal.review_briefly(base="main")).splitlines() == [
            "Verdict: changes. Sam asks for changes: Nearly.",
            'Reverted by Sam at README.md:3: the change from "Friday" to "Monday"',
            "Restored by the reviewer: docs/old.md",
            "Changed during the review: README.md",
        ]
        # That round is over, so this answers nothing.
        ok(await home.op("review.finish", verdict="approve", by="Sam"))
        assert outcome_text(await terminal.review_briefly(base="main")) == "No verdict.\n"


async def test_an_approval_between_runs_covers_only_what_was_shown(terminal, plan, open_file):
    doc = (await open_file(name="plan.md")).doc
    await terminal.review_briefly("plan.md", base="main")
    ok(await doc.op("review.finish", verdict="approve", by="Sam"))
    plan.write_text(plan.read_text() + "\nUnseen.\n")
    for _ in range(2):
        assert (await terminal.review_briefly("plan.md", base="main")).verdict is None
    assert sum("Sam approved, but" in each for each in terminal.said) == 1
    ok(await doc.op("review.finish", verdict="approve", by="Sam"))
    outcome = await terminal.review_briefly("plan.md", base="main")
    assert (outcome.verdict, outcome.changed, await changes(doc)) == (
        ("approve", "Sam", ""),
        [],
        {},
    )


async def test_a_persons_last_word_on_a_settled_thread_is_told(terminal, plan):
    running = await terminal.review("plan.md", base="main")
    doc = running.doc()
    change = (await changes(doc))["ten", "twenty"]
    ok(await doc.op("comment.reply", markId=change, text="Also in the FAQ.", by="Sam"))
    ok(await doc.op("change.keep", changeId=change, by="Sam"))
    disputed, answered = await comment(doc, "Ask", "Who?"), await comment(doc, "ship", "How?")
    ok(await doc.op("comment.reply", markId=answered, text="By sea?", by="Sam"))
    for mark in (disputed, answered):
        await terminal.reply(mark, "Done.", resolve=True)
    ok(await doc.op("comment.reply", markId=disputed, text="It is not.", by="Sam"))
    outcome = await running.finish("changes")
    assert outcome_text(outcome).splitlines()[1:] == [
        "plan.md:5: Sam: Also in the FAQ.",
        f'  id {change}, on the change from "ten" to "twenty", kept',
        "plan.md:7: Sam: Who?",
        f'  id {disputed}, on "Ask", resolved',
        "  ai:agent: Done.",
        "  Sam: It is not.",
    ]
    settled = json.loads(outcome_json(outcome))["settled"]
    assert [each["status"] for each in settled] == ["kept", "resolved"]


async def test_files_that_are_deleted_moved_or_reverted_whole(terminal, folder, work):
    work()
    write(folder, {"notes.md": "Scratch.\n", "empty.md": ""})
    running = await terminal.review(base="main")
    space = running.space()
    mark = await comment(await space.at("notes.md"), "Scratch", "Put this in the README.")
    ok(await space.post("delete", {"path": "notes.md"}))
    ok(await space.post("move", {"from": "docs/manual.md", "to": "docs/guide.md"}))
    new = await space.at("docs/new.md")
    ok(await new.op("change.revert", changeId=(await changes(new))["", "# Prices\n"], by="Sam"))
    outcome = await running.finish("changes", new)
    assert outcome_text(outcome).splitlines()[1:] == [
        "notes.md:1: Sam: Put this in the README.",
        f'  id {mark}, on "Scratch"',
        r'Reverted by Sam at docs/new.md:1: the change that adds "# Prices\n"',
        "Deleted during the review: docs/new.md",
        "Deleted during the review: notes.md",
        "Moved during the review: docs/manual.md to docs/guide.md",
    ]
    assert [(folder / each).exists() for each in ("docs/new.md", "empty.md")] == [False, True]
    assert outcome.behind == []
    with pytest.raises(FatalError, match=r"notes\.md.* trash"):
        await terminal.reply(mark, "Done.")


async def test_a_revert_removes_an_added_file_at_the_verdict_and_only_once(terminal, folder, work):
    work()
    async with opened(terminal, folder):
        running = await terminal.review(base="main")
        new, file = await running.space().at("docs/new.md"), folder / "docs/new.md"
        ok(await new.op("change.revert", changeId=(await changes(new))["", "# Prices\n"]))
        running.review.stop()
        assert ((await running.outcome()).emptied, file.read_text()) == ([file], "")
        assert (await (await terminal.review(base="main")).finish("changes", new)).deleted == [file]
        file.touch()  # it is wanted after all
        await (await terminal.review(base="main")).finish("approve", new)
        assert file.exists()


async def test_a_file_alone_that_a_revert_empties_is_named(terminal, folder, work):
    work()
    running = await terminal.review("docs/new.md", base="main")
    [change] = (await changes(running.doc())).values()
    ok(await running.doc().op("change.revert", changeId=change))
    told = outcome_text(await running.finish("changes"))
    assert "Left empty, as all that the branch added was reverted: docs/new.md\n" in told


async def test_an_approval_names_what_it_does_not_cover(terminal, folder, work, monkeypatch):
    work()
    async with opened(terminal, folder):
        running = await terminal.review(base="main")
        space = running.space()
        home, same = await space.at("README.md"), await space.at("docs/same.md")
        early, late = [await each.link("editor", kind="agent") for each in (same, home)]
        ok(await early.op("edit.apply", kind="replace", quote="Same", content="Other"))
        ok(await space.post("documents", {"path": "made.md", "markdown": "New.\n"}))
        finish = listening.Listener.finish

        async def edit_after_the_verdict(*arguments):
            ok(await late.op("edit.apply", kind="replace", quote="Home", content="Unseen"))
            await finish(*arguments)

        monkeypatch.setattr(listening.Listener, "finish", edit_after_the_verdict)
        outcome = await running.finish("approve", home)
        assert ("Home", "Unseen") in await changes(home)
        assert await changes(await space.at("docs/manual.md")) == {}
        assert outcome_text(outcome).splitlines()[-3:] == [
            "Has changes that the approval does not cover: README.md",
            "Has changes that the approval does not cover: docs/same.md",
            "Has changes that the approval does not cover: made.md",
        ]


async def test_a_reply_finds_a_thread_that_was_settled_long_ago(terminal, folder):
    write(folder, {"a.md": "A\n"})
    running = await terminal.review()
    doc = await running.space().at("a.md")
    ok(await doc.op("comment.resolve", markId=(mark := await comment(doc, "A", "Why?"))))
    await stopped(running)
    write(folder, {f"{number}.md": f"{number}\n" for number in range(101)})
    async with opened(terminal, folder):
        assert await terminal.reply(mark, "Because.") == "Replied in a.md."
