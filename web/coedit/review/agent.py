"""Writes as an agent, whatever link the data folder holds."""

from contextlib import suppress

from coedit.client import Connection, Document, client_for
from coedit.errors import Unauthorized
from coedit.replies.common import Json
from coedit.review.notes import Notes
from coedit.review.places import Item, Place


class Agent:
    """Its link is made once for a place. It may comment, so it can settle no change."""

    def __init__(self, place: Place, notes: Notes, name: str) -> None:
        self._place, self._notes = place, notes
        self._by = name if name.startswith("ai:") else f"ai:{name}"

    async def apply(self, connection: Connection, item: Item, *ops: Json) -> None:
        if token := self._notes.agent_token():
            with suppress(Unauthorized):
                await client_for(Document(connection, item.slug, token), self._by).apply(*ops)
                return
        token = await self._place.resource(connection).add_link("commenter", None, "agent")
        self._notes.set_agent_token(token)
        await client_for(Document(connection, item.slug, token), self._by).apply(*ops)
