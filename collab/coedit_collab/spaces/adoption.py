"""Moves a document into a space. Its own links keep working."""

from coedit_collab.auth.rights import Caller
from coedit_collab.auth.roster import Place
from coedit_collab.document.references import begin_adopted
from coedit_collab.records import Json
from coedit_collab.rooms.mutation import Intent, Turn
from coedit_collab.spaces import tree
from coedit_collab.spaces.writing import SpaceTurn, entry_view
from coedit_engine.errors import Forbidden, InvalidRequest, Unauthorized


async def adopt(turn: SpaceTurn, path: str, slug: str, token: str) -> Json:
    turn.targets.append(path)
    await tree.require_free(turn, [path])
    await tree.require_room(turn, 1)
    entry = tree.add_entry(turn, path, slug)

    async def step(inner: Turn) -> Json:
        if inner.state.place:
            raise InvalidRequest("This document is in a space already.", field="slug")
        inner.batch.change_head()  # so that other servers look at it again
        inner.batch.emit("document.adopted", {}, turn.author.by)
        inner.batch.commit.changes += turn.commit.changes
        inner.state.place = Place(turn.head, entry, False, turn.roster, {})
        await begin_adopted(inner.batch)
        inner.targets.append(turn.head.id)
        return {}

    async def commit() -> None:
        try:
            await turn.hub.write(Intent(slug, Caller(token), "document.adopt", "owner"), step)
        except Unauthorized:  # which would be taken to be about the space's token
            raise Forbidden(
                "`token` is not a current owner link of that document.", field="token"
            ) from None

    turn.commit_by = commit
    return entry_view(entry)
