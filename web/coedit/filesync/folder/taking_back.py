"""Takes back the moves in the space that the disk cannot follow, and the mending of their links."""

import asyncio
from collections.abc import Collection

from coedit.client import Space
from coedit.filesync.folder.catalogue import Catalogue
from coedit.filesync.folder.state import Folder

_MENDING_SECONDS, _MENDING_LOOKS = 1, 15
_FIRST_SPAN = 256  # events


async def wait_for_mending(space: Space, cursor: int) -> None:
    """Whoever makes a move mends the links afterwards, one document after another."""
    for _ in range(_MENDING_LOOKS):
        await asyncio.sleep(_MENDING_SECONDS)
        if cursor == (cursor := (await space.poll(None))["cursor"]):
            break


async def take_back(folder: Folder, space: Catalogue, slugs: list[str]) -> None:
    """Links are mended only if the move did that. Otherwise they are right as they are."""
    homes = {space.documents[slug]["path"]: folder.ledger.entries[slug].path for slug in slugs}
    if all(map(space.at, homes.values())):
        return
    if mended := await _mended(folder.space, space.cursor, slugs):
        await wait_for_mending(folder.space, space.cursor)
    for slug in slugs:
        path, home = space.documents[slug]["path"], folder.ledger.entries[slug].path
        if space.at(home) is None:
            source, target = _widest(space, homes, path, home)
            with folder.trying(home, f"{source} cannot be moved back in the space"):
                await space.move(source, target, mend_links=slug in mended)
                folder.say(f"It is {target} again in the space.")
        elif path == home:  # it came back with its folder
            folder.unskip(home)


async def _mended(space: Space, cursor: int, slugs: Collection[str]) -> set[str]:
    """Those whose last move mended links. It looks further and further back."""
    last: dict[str, bool] = {}
    end, span = cursor, _FIRST_SPAN
    while end and not last.keys() >= {*slugs}:
        found: dict[str, bool] = {}
        after = start = max(end - span, 0)
        while after < end and (page := await space.poll(after, "entry.moved", 0))["events"]:
            for event in page["events"]:
                if event["id"] <= end:
                    found[event.get("slug") or ""] = bool(event["data"].get("mendLinks"))
            after = page["cursor"]
        last, end, span = found | last, start, 4 * span
    return {slug for slug in slugs if last.get(slug)}


def _widest(space: Catalogue, homes: dict[str, str], path: str, home: str) -> tuple[str, str]:
    """A folder goes back in one move, which leaves the links within it alone."""
    widest, now, then = (path, home), path.split("/"), home.split("/")
    while min(len(now), len(then)) > 1 and now.pop() == then.pop():
        source, target = "/".join(now), "/".join(then)
        paths = (each["path"] for each in space.under(source) if "slug" in each)
        if space.under(target) or any(
            homes.get(each) != target + each.removeprefix(source) for each in paths
        ):
            break
        widest = source, target
    return widest
