"""Brings documents' rows in the index up to date, in transactions too small to delay typing."""

import asyncio
from itertools import chain, count

from coedit_collab.index import content
from coedit_collab.pacing import unhurried
from coedit_collab.rooms.hub import Hub
from coedit_collab.store.index.reading import find_findable
from coedit_collab.store.index.schema import NAME_PART
from coedit_collab.store.index.writing import (
    UNFINISHED,
    Indexed,
    IndexWriter,
    Layout,
    PartRow,
    Place,
    Source,
    read_indexed,
)
from coedit_engine.search.parts import Part, name_part, text_parts, thread_parts

REST_SECONDS = 0.002
_CHARACTERS_AT_ONCE = 64_000
_ROW_CHARACTERS = 500  # what a row counts for besides its text
_DROPS_AT_ONCE = 8


class Update:
    """Small documents share a transaction, and a large one takes several. End with `commit`."""

    def __init__(self, hub: Hub) -> None:
        self._hub = hub
        self._writer = IndexWriter(hub.database)
        self._size = 0
        self.has_erased = False

    async def document(self, slug: str) -> None:
        # First, so that no text is older than what it replaces.
        indexed = await read_indexed(self._hub.database, slug)
        if found := await find_findable(self._hub.database, slug):
            space, path, head = found
            head, text, threads = await content.read(self._hub, head)
            of_threads = (part for each in threads for part in thread_parts(*each))
            parts: dict[str, Part] = {}
            async for part in unhurried(
                chain([name_part(head.title, path)], text_parts(text), of_threads)
            ):
                parts.setdefault(part.digest, part)
            await self._change(slug, indexed, Source(space, path, head.run, head.revision), parts)
        elif indexed:
            self._writer.remove(slug, await self._change(slug, indexed, indexed.source, {}))

    async def _change(
        self, slug: str, indexed: Indexed | None, source: Source, parts: dict[str, Part]
    ) -> Indexed:
        """After each transaction the layout names just the parts that are there."""
        layout: Layout = dict(indexed.layout) if indexed else {}
        unfinished = source._replace(revision=UNFINISHED)
        dropped: list[int] = []
        added: list[PartRow] = []

        def write(source: Source) -> Indexed:
            now = self._writer.put(slug, indexed, source, layout)
            self._writer.drop_parts(slug, now, dropped)
            self._writer.add_parts(slug, now, added)
            del dropped[:], added[:]
            return now

        erases = indexed and (indexed.source.run != source.run or not parts)
        # Each part's terms have its space's prefix, so none can stay if that has changed.
        stays = parts.keys() if indexed and indexed.source.space == source.space else set()
        for digest in layout.keys() - stays:
            if self._size >= _CHARACTERS_AT_ONCE:
                # It keeps its old run until all of that run's text is gone.
                assert indexed is not None
                indexed = write(indexed.source._replace(revision=UNFINISHED))
                await self.commit()
            dropped.append(layout.pop(digest).number)
            self._size += _CHARACTERS_AT_ONCE // _DROPS_AT_ONCE
        if erases:
            self._writer.ask_for_scrub()
            self.has_erased = True
        taken = {place.number for place in layout.values()}
        free = (number for number in count(NAME_PART + 1) if number not in taken)
        async for digest, part in unhurried(parts.items()):
            if digest in layout:
                layout[digest] = layout[digest]._replace(line=part.line)
                continue
            if self._size >= _CHARACTERS_AT_ONCE:
                indexed = write(unfinished)
                await self.commit()
            number = NAME_PART if part.is_name else next(free)
            added.append(self._writer.row_of(source.space, number, part))
            layout[digest] = Place(number, part.line, part.mark)
            self._size += len(part.text) + len(added[-1].links) + _ROW_CHARACTERS
        return write(source)

    async def commit(self) -> None:
        changes, self._writer.changes, self._size = self._writer.changes, [], 0
        if changes:
            await self._hub.database.execute(changes, self._hub.config.lease_seconds)
            await asyncio.sleep(REST_SECONDS)
