"""Moving what is in a space, and mending the links that this breaks."""

from contextlib import AsyncExitStack, suppress

from pydantic import Field

from coedit.api.spaces.titles import follow_name
from coedit.api.spaces.tree import Meant
from coedit.http.bodies import Body, Name
from coedit.http.endpoint import Call, Routes
from coedit.replies.spaces import Moved
from coedit_collab.index.mending import find_broken, mend
from coedit_collab.records import Json
from coedit_collab.spaces import tree
from coedit_collab.spaces.writing import SpaceTurn, turn_to_move
from coedit_engine.errors import Refusal
from coedit_engine.text.tree import check_path

routes = Routes()


class Move(Body):
    start: str = Field(alias="from")
    to: str = Field(description="The whole new path, and not the folder to put it in.")
    slug: Meant = None
    dry_run: bool = Field(False, description="Only says what would move, and which links break.")
    mend_links: bool = Field(False, description="Edits the links that the move breaks.")
    check_links: bool = Field(True, description="False saves looking for them, if none is mended.")
    by: Name | None = None


@routes.add_to_space("POST", "/move", "editor", "entry.move", Move, reply=Moved)
async def move(call: Call) -> Json:
    """Moves or renames a document, a file or a folder. Slugs, tokens and marks stay as they are."""
    body = await call.body(Move)
    intent = await call.space_intent(body.dry_run)
    async with AsyncExitStack() as held:
        with call.handed_over():
            await held.enter_async_context(turn_to_move(call.hub, intent))
        return await _move_and_mend(call, body)


async def _move_and_mend(call: Call, body: Move) -> Json:
    hub = call.hub
    start, to = check_path(body.start, "from"), check_path(body.to, "to")
    checks = body.check_links or body.mend_links
    # Links are found ahead of the space's lock, and again under it only if the tree has changed.
    found: dict[int, Json] = {}
    with suppress(Refusal):  # the write refuses it, or has its first answer
        if checks:
            head, _, link = await call.space()
            found[head.revision] = await find_broken(hub, head.id, link, start, to, body.mend_links)

    async def step(turn: SpaceTurn) -> Json:
        await tree.require_document(turn, start, body.slug)
        result = await tree.move(turn, start, to, body.mend_links)
        if not checks:
            return result
        return result | (
            found.get(turn.head.revision)
            or await find_broken(hub, turn.head.id, turn.link, start, to, body.mend_links)
        )

    result = await call.write_space(step, body.dry_run)
    if body.dry_run:
        return result | {"dryRun": True}
    if len(moved := result["moved"]) == 1:
        await follow_name(call, moved[0]["from"], moved[0]["to"])
    if not checks:
        return result
    paths = {each["from"]: each["to"] for each in result["moved"]}
    links, unchecked = (
        [each | {"path": paths.get(each["path"], each["path"])} for each in result[name]]
        for name in ("links", "unchecked")
    )
    if body.mend_links:
        links = await mend(hub, await call.space_intent(), links)
    return result | {"links": links, "unchecked": unchecked}
