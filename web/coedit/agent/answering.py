"""Where one request's progress and answer are shown: in its thread, or as a review."""

from contextlib import suppress

from coedit.agent.command import Outcome
from coedit.client import Document, client_for
from coedit.errors import Forbidden, NotFound, TooLarge
from coedit.replies import OpResult
from coedit.replies.common import Json
from coedit.replies.notices import Notice

_CUT = "\n\n(The rest was too long to post.)"


class Answer:
    """To a request for a review, which has no thread."""

    def __init__(self, document: Document, notice: Notice, account: str) -> None:
        self.thread: Json | None = None
        self._document, self._notice, self._account = document, notice, account
        self._client = client_for(document)

    async def begin(self) -> None:
        await self._document.tell("POST", "/presence", {"status": "reviewing"})

    async def finish(self, outcome: Outcome) -> None:
        """A failure is no review, so the request stays open for others."""
        if outcome.failed:
            await self._say("comment.add", await self._mention_of_asker() + outcome.text)
        else:
            await self._say("review.finish", outcome.text)
        await self.withdraw()

    async def withdraw(self) -> None:
        await self._document.tell("POST", "/presence/disconnect", {})

    async def _mention_of_asker(self) -> str:
        """A new comment tells nobody else. An agent would take the mention for a request."""
        found = await self._document.get(
            "/events/pending", after=self._notice["eventId"] - 1, limit=1
        )
        asked = (each for each in found["events"] if each["id"] == self._notice["eventId"])
        asker = next((each["data"].get("link") for each in asked), None)
        for member in (await self._document.get("/members"))["members"]:
            if member["accountId"] == asker and member["kind"] == "human":
                return f"@{member['handle']} "
        return ""

    async def _say(self, op: str, text: str, **fields: str | None) -> OpResult:
        body = {"type": op, **{name: value for name, value in fields.items() if value}}
        try:
            return (await self._client.apply(body | {"text": text}))[0]
        except TooLarge as refused:
            if refused.body.get("limit") not in ("max_comment_bytes", "max_request_bytes"):
                raise
            most = min(refused.body["maximum"], len(text.encode()) - 1) - len(_CUT)
            if most <= 0:
                raise
            if refused.body["limit"] == "max_request_bytes":
                most //= 8
            return await self._say(
                op, text.encode()[:most].decode(errors="ignore") + _CUT, **fields
            )


class ThreadAnswer(Answer):
    """The server marks the request as read in the commit that ends the reply's `working`."""

    async def begin(self) -> None:
        self._mark = self._notice["markId"]
        self.thread = await self._find_thread()
        own = (each for each in self.thread["replies"] if each["link"] == self._account)
        left = next((each["id"] for each in own if each.get("status") == "working"), None)
        self._reply = left or await self._reply_with("Working on it.", "working")

    async def finish(self, outcome: Outcome) -> None:
        status = "failed" if outcome.failed else None
        try:
            place = {"markId": self._mark, "replyId": self._reply}
            await self._say("comment.edit", outcome.text, status=status, **place)
        except (NotFound, Forbidden):  # the reply was deleted, or a rule denies edits
            await self._reply_with(outcome.text, status)
            with suppress(NotFound, Forbidden):
                await self.withdraw()

    async def withdraw(self) -> None:
        op = {"type": "comment.delete", "markId": self._mark, "replyId": self._reply}
        await self._client.apply(op)

    async def _reply_with(self, text: str, status: str | None) -> str:
        made = await self._say("comment.reply", text, markId=self._mark, status=status)
        return made["replyId"]

    async def _find_thread(self) -> Json:
        with suppress(NotFound):
            return dict(await self._document.mark(self._mark))
        for change in await self._document.changes():
            if change["id"] == self._mark:
                return dict(change)
        with suppress(NotFound):
            found = await self._document.get("/changes", status="settled", changeId=self._mark)
            for settled in found["changes"]:
                return dict(settled)
        return {"replies": []}
