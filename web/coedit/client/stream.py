"""Text that goes into a document piece by piece."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from typing import Self

import anyio

from coedit.client.resource import Resource
from coedit.errors import Refused, StreamClosed
from coedit.replies.common import Json

_MOST_AT_ONCE = 20_000  # code points in one append, and the most that `write` lets wait
_KEEP_OPEN_SECONDS = 15  # well within the time after which a server ends a silent stream
_PARTING_SECONDS = 2  # how long closing may hold up a cancellation or an interrupt
_CUT_SHORT = {
    "stopped": "was stopped by someone in the document",
    "history-replaced": "ended when the document's history was replaced",
}


class AsyncStream:
    """What is written while one append is on its way goes out together in the next."""

    def __init__(self, document: Resource, opening: Json, by: Json) -> None:
        self.mark_id: str | None = None  # of its suggestion, once some text has landed
        self.sent = 0  # code points that are stored
        self._document, self._opening, self._by = document, opening, by
        self._id = self._unsent = ""
        self._half = ""  # of a character whose other half is still to come
        self._changed = asyncio.Condition()
        self._sender: asyncio.Task[None] | None = None
        self._failure: Exception | None = None

    async def __aenter__(self) -> Self:
        if self._id:
            raise RuntimeError("A stream is opened once. Call `stream()` for another.")
        opened = await self._document.write("POST", "/ops", self._opening | self._by)
        self._id, self._sender = opened["streamId"], asyncio.create_task(self._send_all())
        return self

    async def __aexit__(self, kind: object, error: BaseException | None, trace: object) -> None:
        """After an error or a cancellation too, the text so far stays and the stream is closed."""
        try:
            if error is None:
                await self._close()
            elif isinstance(error, Exception):
                with suppress(Refused):
                    await self._close()
            else:
                await self.part()
        except asyncio.CancelledError:
            if error is None or isinstance(error, Exception):  # or it is the second, and means now
                await self.part()
            raise
        finally:
            await self._stop_sending()

    async def part(self) -> None:
        """Closes it for a writer that cannot stay, so this takes little time and is not refused."""
        if self._sender is None:
            return
        try:
            # Under anyio, and so in a Starlette response, a cancellation hits each later wait too.
            with anyio.CancelScope(shield=True), suppress(Refused, TimeoutError):
                async with asyncio.timeout(_PARTING_SECONDS):
                    await self._close()
        finally:
            await self._stop_sending()

    async def _stop_sending(self) -> None:
        sender, self._sender = self._sender, None
        if sender:
            sender.cancel()
            with anyio.CancelScope(shield=True):
                await asyncio.wait([sender])

    async def write(self, text: str) -> None:
        """Does not wait for the server. A refusal is raised by a later call, or on leaving."""
        await self._until(lambda: len(self._unsent) < _MOST_AT_ONCE)
        async with self._changed:
            whole, self._half = _whole_characters(self._half + text)
            self._unsent += whole
            self._changed.notify_all()
        await asyncio.sleep(0)  # a producer that never waits must not starve the sender

    async def flush(self) -> None:
        """Returns once all that was written is stored."""
        await self._until(lambda: not self._unsent)

    async def _until(self, condition: Callable[[], bool]) -> None:
        if self._sender is None:
            raise RuntimeError("This stream is not open. Use it inside its `with` block.")
        async with self._changed:
            await self._changed.wait_for(lambda: self._failure or condition())
        if self._failure:
            raise self._failure

    async def _close(self) -> None:
        try:
            await self.flush()
            if self._half:  # it stays a half, which the server refuses
                await self._tell("stream.append", offset=self.sent, text=self._half)
        except Refused as refused:
            if not (refused.may_pass or refused.may_have_landed):  # or the server is still away
                with suppress(Refused):
                    await self._tell("stream.close")
            raise
        # Closing is never refused, so only its answer tells of an end since the last append.
        ended = (await self._tell("stream.close")).get("ended")
        if ending := _CUT_SHORT.get(str(ended)):
            error = f"This stream {ending}, after all its {self.sent:,} characters had landed."
            fields = {"cause": ended, "streamId": self._id, "offset": self.sent}
            raise StreamClosed({"code": "STREAM_CLOSED", "error": error} | fields)

    async def _send_all(self) -> None:
        while self._failure is None:
            async with self._changed:
                with suppress(TimeoutError):
                    async with asyncio.timeout(_KEEP_OPEN_SECONDS):
                        await self._changed.wait_for(lambda: self._unsent)
            text = self._unsent[:_MOST_AT_ONCE]
            try:
                await self._tell("stream.append", offset=self.sent, text=text)
                self.sent, self._unsent = self.sent + len(text), self._unsent[len(text) :]
            except Exception as error:
                self._failure = error
            async with self._changed:
                self._changed.notify_all()

    async def _tell(self, op: str, **fields: object) -> Json:
        """The offset makes a repeat harmless, so these need no key."""
        body = {"type": op, "streamId": self._id, **fields, **self._by}
        reply = await self._document.tell("POST", "/ops", body)
        self.mark_id = reply.get("markId", self.mark_id)
        return reply


def _whole_characters(text: str) -> tuple[str, str]:
    """Joins UTF-16 pairs, as JSON would on the way, and sets apart a first half at the end."""
    text = text.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "surrogatepass")
    return (text[:-1], text[-1]) if "\ud800" <= text[-1:] <= "\udbff" else (text, "")
