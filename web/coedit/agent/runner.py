"""Takes an agent's requests from its inbox, one at a time and oldest first."""

import asyncio
import math
import secrets
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from hashlib import sha256
from typing import NamedTuple

from filelock import FileLock
from platformdirs import user_state_path

from coedit.agent.answering import Answer, ThreadAnswer
from coedit.agent.command import Command, Outcome
from coedit.agent.gateway import gateway_to
from coedit.agent.prompt import Prompt
from coedit.client import Connection, Document, client_for
from coedit.client.resource import Resource
from coedit.errors import Internal, NoAnswer, ProjectionStale, Refused, Unavailable
from coedit.replies.common import Json
from coedit.replies.notices import Notice

_POLL_SECONDS = 30  # a paused document's requests come back with no new id to wake it
_HOLD_SECONDS = 15
_RETRY_SECONDS = 2
_LEAVING_SECONDS = 5
_HALTED = Outcome(
    "I have not acted on this, because agents have passed it on several times with no person "
    "between. A person can ask me again.",
    failed=True,
)


class NotAnAgent(Exception):
    pass


class _Edited(Exception):
    """The request's words have changed since the command got them."""


class Job(NamedTuple):
    server: str
    token: str
    command: Command
    as_json: bool
    once: bool
    say: Callable[[str], None]


async def serve(job: Job) -> None:
    """Raises `Refused` if the server does not take the token."""
    # An answer that has been worked out waits for the server however long that takes.
    async with Connection(job.server) as brief, Connection(job.server, math.inf) as patient:
        me = await Resource(brief, "/me", job.token).get("")
        if me["kind"] != "agent":
            raise NotAnAgent
        with _runner_id(me["accountId"]) as runner:
            job.say(f"Answering as @{me['handle']} on {brief.url}.")
            await _Runner(job, brief, patient, me, runner).run()


@contextmanager
def _runner_id(account: str) -> Iterator[str]:
    """One that follows a crash on this machine has the same id, and so need not wait for a hold."""
    runner = secrets.token_hex(16)
    with ExitStack() as exits:
        with suppress(OSError):  # which a lock that is held raises too
            folder = user_state_path("coedit", ensure_exists=True)
            file = folder / f"agent-{sha256(account.encode()).hexdigest()[:16]}"
            exits.enter_context(FileLock(f"{file}.lock", timeout=0))
            runner = (file.exists() and file.read_bytes().hex()[:64]) or runner
            file.write_bytes(bytes.fromhex(runner))
        yield runner


class _Runner:
    def __init__(
        self, job: Job, brief: Connection, patient: Connection, me: Json, runner: str
    ) -> None:
        self._job, self._patient, self._me, self._id = job, patient, me, runner
        self._polled = Resource(brief, "/me/inbox", job.token)
        self._inbox = Resource(patient, "/me/inbox", job.token)
        self._after = 0  # requests up to this id are put off until there is nothing else to do

    async def run(self) -> None:
        is_cut_off = False
        while True:
            try:
                if not await self._round() and self._job.once:
                    return
                is_cut_off = False
            except Refused as refused:
                if self._job.once or not isinstance(refused, Internal | Unavailable):
                    raise
                if not is_cut_off:
                    self._job.say(f"{refused.message} Still trying.")
                is_cut_off = True
                await asyncio.sleep(_RETRY_SECONDS)

    async def _round(self) -> bool:
        """Whether anything was waiting."""
        wait = 0 if self._job.once else _POLL_SECONDS
        page = await self._polled.get("", unread="true", after=self._after, wait=wait)
        if not (notices := page["notices"]):
            self._after = 0
        if replies := [each["id"] for each in notices if each["type"] == "reply"]:
            await self._inbox.tell("POST", "/read", {"ids": replies})
        if request := next((each for each in notices if each["type"] != "reply"), None):
            if await self._take(request):
                await self._attend(request)
            else:
                await asyncio.sleep(_RETRY_SECONDS)  # another runner is at work
        return bool(notices)

    async def _take(self, notice: Notice, seconds: float = _HOLD_SECONDS) -> bool:
        body = {"id": notice["id"], "runner": self._id, "seconds": seconds}
        return bool((await self._inbox.tell("POST", "/take", body))["taken"])

    async def _attend(self, notice: Notice) -> None:
        say, name = self._job.say, f"{notice['type']} {notice['id']}"
        say(f"Working on {name}, from {notice['actor']!r} in {notice['title']!r}.")
        document = Document(self._patient, notice["slug"], self._job.token)
        kind = ThreadAnswer if "markId" in notice else Answer
        answer = kind(document, notice, self._me["accountId"])
        try:
            await answer.begin()
            outcome = await self._outcome(notice, document, answer)
            if outcome is None:
                say(f"Left {name}: it was withdrawn, or is no longer ours to answer.")
                return
            await answer.finish(outcome)
            say(f"Failed at {name}. {outcome.text}" if outcome.failed else f"Answered {name}.")
        except _Edited:
            say(f"Starting {name} again: it was edited.")
            return
        except Refused as refused:
            say(f"Cannot answer {name}. {refused.message}")
            if not await self._take(notice, 0):
                return  # it will be back if the document is resumed or restored
            if isinstance(refused, Internal | ProjectionStale | NoAnswer):  # which may be mended
                self._after = notice["id"]
                return
        await self._inbox.tell("POST", "/read", {"ids": [notice["id"]]})

    async def _outcome(self, notice: Notice, document: Document, answer: Answer) -> Outcome | None:
        if notice.get("halted"):
            return _HALTED
        working = asyncio.create_task(self._work(notice, document, answer))
        try:
            while True:
                done, _ = await asyncio.wait([working], timeout=_HOLD_SECONDS / 3)
                if not await self._take(notice):
                    break
                if (now := await self._unread(notice)) and now["text"] != notice["text"]:
                    raise _Edited
                if done:
                    return working.result()
        except asyncio.CancelledError:
            await _stop(working)
            with suppress(Refused, TimeoutError):  # it stays unanswered, for the next start
                async with asyncio.timeout(_LEAVING_SECONDS):
                    await answer.withdraw()
                    await self._take(notice, 0)
            raise
        finally:
            await _stop(working)
        if not await self._unread(notice):
            with suppress(Refused):
                await answer.withdraw()
        return None

    async def _unread(self, notice: Notice) -> Json | None:
        """The notice as it is now, if it still waits."""
        waiting = await self._inbox.get("", unread="true", after=notice["id"] - 1, limit=1)
        return next((each for each in waiting["notices"] if each["id"] == notice["id"]), None)

    async def _work(self, notice: Notice, document: Document, answer: Answer) -> Outcome:
        job, slug = self._job, notice["slug"]
        markdown = (await client_for(document).read())["markdown"]
        async with gateway_to(
            job.server, job.token, slug, f"request-{notice['eventId']}"
        ) as gateway:
            variables = gateway.variables | {"COEDIT_MARK_ID": notice.get("markId", "")}
            link = variables["COEDIT_LINK"]
            prompt = Prompt(self._me["handle"], notice, answer.thread, markdown, link)
            return await job.command.run(prompt.written(job.as_json), variables)


async def _stop(task: asyncio.Task[Outcome]) -> None:
    task.cancel()
    await asyncio.gather(task, return_exceptions=True)
