"""Puts the images that a branch deleted in the trash, so that they return with their pages."""

import asyncio
import os
from collections.abc import Callable
from hashlib import sha256
from urllib.parse import quote

from coedit.client import Space
from coedit.errors import Refused
from coedit.review.base import Base
from coedit.review.places import Together
from coedit.review.printing import shown_path
from coedit_engine.links.resolving import Paths
from coedit_engine.text.paths import is_media


class DeletedImages:
    """Also video, sound and PDFs: all that the sync writes to the disk."""

    def __init__(
        self, base: Base, place: Together, space: Space, say: Callable[[str], None]
    ) -> None:
        self._base, self._place, self._space, self._say = base, place, space, say
        within = base.top.joinpath
        self._in_base = {
            within(path).relative_to(place.path).as_posix(): path
            for path in base.paths()
            if is_media(path) and within(path).is_relative_to(place.path)
        }
        self._paths = Paths(self._in_base)

    def of(self, source: str, text: str, earlier: list[str]) -> set[str]:
        """Those of a deleted page, unless first typed in an `earlier` document. This blocks."""
        found = set()
        for kind in self._place.typed_in(earlier):
            for each in filter(kind.allows, kind.images(text)):
                if each.embed:
                    found.add(self._paths.named(source, each.path))
                else:
                    found.add(self._paths.at_address(source, quote(each.path)))
        return {path for path in found if path and not os.path.lexists(self._place.path / path)}

    async def put_in_trash(self, paths: set[str]) -> None:
        """A restore takes the one that was deleted last, so that must have the base's bytes."""
        deletions = await self._space.trash(contents=True) if paths else []
        last = {
            entry["path"]: entry.get("sha256")
            for deletion in reversed(deletions)
            for entry in deletion["contents"]
        }
        for path in sorted(paths):
            data = await asyncio.to_thread(self._base.data, self._in_base[path])
            try:
                if last.get(path) != sha256(data).hexdigest():
                    await self._space.put_trashed(path, data, self._base.author)
            except Refused as refused:
                if refused.may_pass:
                    raise
                file = shown_path(self._place.path / path)
                self._say(f"{file} would not come back with its page: {refused.message}")
