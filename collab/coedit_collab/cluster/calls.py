"""A question put to every other replica, and their answers, as words in notices."""

import asyncio
import json
import zlib
from base64 import b64decode, b64encode
from collections.abc import Callable
from contextlib import suppress

from coedit_collab.auth.credentials import new_id
from coedit_collab.records import Json, to_json

QUESTION, ANSWER = "q", "a"
_PART_BYTES = 7000
_PATIENCE_SECONDS = 1.5


class _Inquiry:
    def __init__(self, expected: int) -> None:
        self.expected = expected
        self.parts: dict[str, str] = {}  # by sender
        self.answers: list[Json] = []
        self.complete = asyncio.Event()


class Inquiries:
    def __init__(self, say: Callable[[str], None]) -> None:
        self.answer: Callable[[Json], Json] | None = None
        self._say = say
        self._open: dict[str, _Inquiry] = {}

    async def ask(self, question: Json, expected: int) -> list[Json]:
        """The answers that came in time. The question must be short."""
        inquiry_id, inquiry = new_id(), _Inquiry(expected)
        self._open[inquiry_id] = inquiry
        self._say(f"{QUESTION}:{inquiry_id}:{_encode(question)}")
        try:
            with suppress(TimeoutError):
                async with asyncio.timeout(_PATIENCE_SECONDS):
                    await inquiry.complete.wait()
        finally:
            del self._open[inquiry_id]
        return inquiry.answers

    def hear_question(self, inquiry_id: str, question: str) -> None:
        if self.answer is not None:
            answer = _encode(self.answer(_decode(question)))
            for start in range(0, len(answer), _PART_BYTES):
                end = start + _PART_BYTES
                self._say(f"{ANSWER}:{inquiry_id}:{max(len(answer) - end, 0)}:{answer[start:end]}")

    def hear_answer(self, sender: str, inquiry_id: str, still_to_come: str, part: str) -> None:
        if inquiry := self._open.get(inquiry_id):
            inquiry.parts[sender] = inquiry.parts.get(sender, "") + part
            if still_to_come == "0":
                inquiry.answers.append(_decode(inquiry.parts.pop(sender)))
                if len(inquiry.answers) >= inquiry.expected:
                    inquiry.complete.set()


def _encode(value: Json) -> str:
    return b64encode(zlib.compress(to_json(value).encode(), 1)).decode()


def _decode(text: str) -> Json:
    return dict(json.loads(zlib.decompress(b64decode(text))))
