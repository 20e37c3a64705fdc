"""Moves a document into a space. Its own links keep working."""

from coedit_collab.actions.sharing import refuse_pass
from coedit_collab.auth.rights import Caller
from coedit_collab.auth.roster import Place
from coedit_collab.document.references import begin_adopted
from coedit_collab.records import Json
from coedit_collab.rooms.hub import Hub
from coedit_collab.rooms.mutation import Intent, Turn
from coedit_collab.spaces import tree
from coedit_collab.spaces.writing import SpaceTurn, entry_view, link_in_space, locate, write_space
from coedit_collab.store.spaces import Placed, find_place
from coedit_engine.errors import Forbidden, InvalidRequest, Unauthorized


async def adopt(turn: SpaceTurn, path: str, slug: str, token: str) -> Json:
    """From another space it takes an owner of that one, whose links then lose the document."""
    turn.targets.append(path)
    await tree.require_free(turn, [path])
    await tree.require_room(turn, 1)
    entry, hub, caller = tree.add_entry(turn, path, slug), turn.hub, Caller(token)
    leaving: list[SpaceTurn] = []

    async def step(inner: Turn) -> Json:
        refuse_pass(inner.link, "move a document to a space")
        if place := inner.state.place:
            if [place.space.id] != [each.head.id for each in leaving]:
                raise InvalidRequest("This document is in a space already.", field="slug")
            for link in list(inner.state.links.values()):
                if place.sponsors.get(link.id) in place.roster.links and not link.revoked:
                    inner.batch.put_link(link._replace(revoked=1))
            inner.batch.bump_epoch("left-space", turn.author.by)
            inner.batch.commit.changes += leaving[0].commit.changes
        if inner.state.guests.people:
            inner.batch.change_guests()
        inner.batch.change_head()  # so that other servers look at it again
        inner.batch.emit("document.adopted", {}, turn.author.by)
        inner.batch.commit.changes += turn.commit.changes
        inner.state.place = Place(turn.head, entry, False, turn.roster, {})
        await begin_adopted(inner.batch)
        inner.targets.append(turn.head.id)
        return {}

    async def enter() -> None:
        await hub.write(Intent(slug, caller, "document.adopt", "owner"), step)

    async def leave(old: SpaceTurn) -> Json:
        placed = await find_place(hub.database, slug)
        if placed is None or placed.space.id != old.head.id or placed.entry.trash:
            raise InvalidRequest("This document is not in its space's tree.", field="slug")
        old.targets.append(placed.entry.path)
        old.commit.drop_entries([placed.entry.id])
        old.emit("entry.deleted", {}, placed.entry)
        old.commit_by = enter
        leaving.append(old)
        return {}

    async def commit() -> None:
        placed = await find_place(hub.database, slug)
        try:
            if placed and placed.space.id != turn.head.id and await _owns(hub, placed, caller):
                await write_space(
                    hub, Intent(placed.space.id, caller, "entry.leave", "owner"), leave
                )
            else:
                await enter()
        except Unauthorized:  # which would be taken to be about the space's token
            raise Forbidden(
                "`token` is not a current owner link of that document.", field="token"
            ) from None

    turn.commit_by = commit
    return entry_view(entry)


async def _owns(hub: Hub, placed: Placed, caller: Caller) -> bool:
    link = await link_in_space(hub, *await locate(hub, placed.space.id), caller)
    return link is not None and link.role == "owner" and not link.ended
