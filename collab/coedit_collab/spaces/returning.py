"""Which deleted files come back from the trash with the documents that refer to them."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress

from coedit_collab.document.state import DocumentState
from coedit_collab.records import Entry
from coedit_collab.spaces.tree import names_near
from coedit_collab.spaces.writing import SpaceTurn
from coedit_collab.store import spaces
from coedit_collab.store.queries import read_document
from coedit_engine.errors import PathTaken
from coedit_engine.links.resolving import Paths, link_key
from coedit_engine.links.vouching import missing_files
from coedit_engine.text.tree import Names


async def files_for(turn: SpaceTurn, restored: Sequence[Entry]) -> list[Entry]:
    """As they are in the trash. Of several with one path, it is the last that was deleted."""
    database, space = turn.hub.database, turn.head.id
    leaving = {each.id for each in restored}
    trashed = await spaces.read_all_trashed(database, space)
    if not (files := [each for each in trashed if not each.slug and each.id not in leaving]):
        return []
    deleted_at = {each.id: each.at for each in await spaces.read_trash(database, space)}
    files.sort(key=lambda each: (deleted_at.get(each.trash, 0), each.at))
    newest = {link_key(each.path): each for each in files}
    listed = [each.entry for each in await spaces.read_tree(database, space)]
    present = await asyncio.to_thread(Paths, [each.path for each in (*listed, *restored)])
    gone, wanted = await asyncio.to_thread(Paths, list(newest)), set()
    for entry in restored:
        if entry.slug:
            state = DocumentState(await read_document(database, entry.slug))
            text = state.text
            state.document.close()
            wanted |= await asyncio.to_thread(missing_files, text, entry.path, present, gone)
    found, returning = [newest[key] for key in sorted(wanted)], []
    names = await names_near(turn, [each.path for each in found]) if found else Names()
    for entry in restored:
        names.add(entry.path)
    for entry in found:
        with suppress(PathTaken):  # by a folder, so it stays in the trash
            names.take(path := names.respelled(entry.path))
            returning.append(entry._replace(path=path))
    return returning
