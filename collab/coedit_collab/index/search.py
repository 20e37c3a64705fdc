"""Searching spaces, and finding the links to one path. Both read only the index and the tree."""

from collections.abc import Callable, Collection, Mapping
from typing import NamedTuple

from coedit_collab.auth.rights import highest, may_read
from coedit_collab.pacing import unhurried
from coedit_collab.records import Json, Link
from coedit_collab.store.database import Database
from coedit_collab.store.index.reading import Held, Linking, find_linking, find_words, read_parts
from coedit_collab.store.index.schema import NAME_PART
from coedit_collab.store.index.writing import Place
from coedit_collab.store.library import Roles
from coedit_collab.store.spaces import read_paths
from coedit_engine.errors import InvalidRequest
from coedit_engine.links.mending import names_for, target_of
from coedit_engine.links.resolving import Paths
from coedit_engine.search.snippets import line_around, snippet
from coedit_engine.search.terms import MAX_WORDS, query_words

MOST_BACKLINKS = 2000


class Page(NamedTuple):
    items: list[Json]
    more: bool


async def search(
    database: Database, links: Mapping[str, Link], query: str, limit: int, unfinished: bool = False
) -> Page:
    """Best first. `links` has the asker's link for each space to search."""

    def shown_as(held: Held) -> Json | None:
        may = held.space in links and may_read(held.share_state, links[held.space].role)
        return _about(held) if may else None

    return await _search(database, links.keys(), shown_as, query, limit, unfinished)


async def search_as(
    database: Database, account: str, roles: Roles, query: str, limit: int, unfinished: bool
) -> Page:
    """All that the account may read. Only a space's member is told where a document lies in it."""

    def shown_as(held: Held) -> Json | None:
        role = highest(roles.in_spaces.get(held.space), roles.on_documents.get(held.slug))
        if role is None or not may_read(held.share_state, role):
            return None
        return (
            _about(held)
            if held.space in roles.in_spaces
            else {"slug": held.slug, "title": held.title}
        )

    return await _search(database, roles.spaces, shown_as, query, limit, unfinished, account)


async def _search(
    database: Database,
    spaces: Collection[str],
    shown_as: Callable[[Held], Json | None],
    query: str,
    limit: int,
    unfinished: bool,
    account: str | None = None,
) -> Page:
    words = query_words(query, unfinished=unfinished)
    if len(words) > MAX_WORDS:
        raise InvalidRequest(f"A search takes up to {MAX_WORDS} different words.", field="q")
    if not words or not spaces:
        return Page([], False)
    most = limit + 1
    while True:
        hits = await find_words(database, spaces, words, most, account)
        shown = [(number, part, held) for number, part, held in hits if held and shown_as(held)]
        if len(shown) > limit or len(hits) < most:
            break
        most *= 4
    found = [(number, held, _place(held, part)) for number, part, held in shown[:limit]]
    texts = await read_parts(database, [(number, place.number) for number, _, place in found])
    results = []
    async for (_, held, place), text in unhurried(zip(found, texts, strict=True)):
        lines_down, words_around = snippet(text, words)
        where = {"markId": place.mark} if place.mark else {"line": place.line + lines_down}
        results.append(
            (shown_as(held) or {}) | {"line": place.line, "snippet": words_around} | where
        )
    return Page(results, len(shown) > limit)


def _place(held: Held, part: int) -> Place:
    """A document that was found by its name alone shows its start."""
    places = [each for each in held.layout.values() if each.number != NAME_PART]
    start = min(
        (each for each in places if not each.mark),
        key=lambda each: each.line,
        default=Place(NAME_PART, 1, None),
    )
    return next((each for each in places if each.number == part), start)


def _about(held: Held) -> Json:
    return {"spaceId": held.space, "slug": held.slug, "path": held.path, "title": held.title}


async def backlinks(database: Database, space: str, link: Link, path: str) -> Page:
    """By path and line. A line is listed once, and a document's links to itself are not."""
    names = names_for(path)
    found: dict[tuple[str, int], tuple[Linking, int]] = {}
    linking = await find_linking(database, space, names)
    paths = Paths(await read_paths(database, space) if linking else ())
    starts: dict[str, dict[int, int]] = {}  # of each document's parts
    async for part in unhurried(linking):
        held = part.document
        if held.path == path or not may_read(held.share_state, link.role):
            continue
        if held.slug not in starts:
            starts[held.slug] = {place.number: place.line for place in held.layout.values()}
        for each in part.links:
            if each.name in names and target_of(paths, held.path, each.style, each.address) == path:
                line = starts[held.slug][part.part] + each.lines_down
                found.setdefault((held.path, line), (part, each.offset))
    listed = [(key[1], *found[key]) for key in sorted(found)[:MOST_BACKLINKS]]
    texts = await read_parts(database, [(part.number, part.part) for _, part, _ in listed])
    links = [
        _about(part.document) | {"line": line, "text": line_around(text, offset)}
        async for (line, part, offset), text in unhurried(zip(listed, texts, strict=True))
    ]
    return Page(links, len(found) > MOST_BACKLINKS)
