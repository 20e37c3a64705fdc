"""Lets a refusal reach a client that is still sending its request.

To close a socket with unread bytes resets it, and the client then loses the reply: a proxy says
502. A server closes after the reply if it was asked to, as nginx and urllib ask.
"""

import asyncio
from contextlib import suppress

from starlette.requests import Request
from starlette.types import Message, Receive, Scope, Send

from coedit.http.bodies import may_be_large

_SECONDS = 30


def lingering(scope: Scope, receive: Receive, send: Send) -> tuple[Receive, Send]:
    """The whole reply goes at once, but ends only when the rest of the body has been dropped."""
    if not may_be_large(Request(scope)):
        return receive, send
    is_read = False

    async def receiving() -> Message:
        nonlocal is_read
        message = await receive()
        is_read = not message.get("more_body")
        return message

    async def sending(message: Message) -> None:
        if is_read or message["type"] != "http.response.body" or message.get("more_body"):
            await send(message)
            return
        await send({**message, "more_body": True})
        with suppress(TimeoutError):
            async with asyncio.timeout(_SECONDS):
                while not is_read:
                    await receiving()
        await send({"type": "http.response.body"})

    return receiving, sending
