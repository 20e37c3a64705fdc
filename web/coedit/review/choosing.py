"""Which documents a review puts before the reviewer, and what each is compared with."""

import asyncio
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from coedit.client import Connection
from coedit.errors import Forbidden
from coedit.filesync.folder.listing import Listing
from coedit.filesync.folder.matching import Seen, match
from coedit.filesync.record import digest
from coedit.review.base import Base
from coedit.review.images import DeletedImages
from coedit.review.notes import Layout
from coedit.review.places import Item, Place, Standing, Together
from coedit.review.printing import shown_path
from coedit.review.scope import Scope
from coedit_engine.text.files import decode_file
from coedit_engine.text.tree import is_markdown

ADDED, DELETED, RENAMED = "Added on this branch.", "Deleted on this branch.", "Renamed from"
_RESTORED, _OLD_NAME = "Restored.", "Has its old name again."
_GONE, _BACK = "Deleted since an earlier round.", "Brought back since an earlier round."
# How a request about a branch may start
ABOUTS = (ADDED, DELETED, RENAMED, _RESTORED, _OLD_NAME, _GONE, _BACK)


@dataclass(frozen=True, slots=True)
class Subject:
    item: Item
    is_asked: bool = True  # whether its review is requested even if it has no changes
    base_text: str | None = None  # to compare it with
    about: str = ""  # what its changes do not show
    deleted: bytes | None = None  # as the base has it, if it does. Its document is in the trash
    is_added: bool = False  # the base has no such file, under any name
    old: str = ""  # its path in the base, from the repository's top

    def about_at(self, path: str | None) -> str:
        """Once the reviewer has put it at that path, or with None in the trash."""
        if path is None:
            return _GONE if self.is_added else DELETED
        if self.is_added:
            return _RESTORED
        if path != self.old:
            return f"{RENAMED} {self.old}."
        return _OLD_NAME if self.deleted is None else _RESTORED


def without_base(documents: list[Standing], scope: Scope) -> list[Subject]:
    return [
        Subject(each.item)
        for each in documents
        if each.may_have_marks or each.item.file in scope.paths
    ]


class Comparison:
    """Of the files as they are on the disk, whether git has heard of them or not."""

    def __init__(
        self,
        base: Base,
        place: Place,
        scope: Scope,
        has_agreed: Callable[[Standing], bool],
        layout: Layout,
        say: Callable[[str], None],
    ) -> None:
        """A file that is as the base has it is news, if the reviewer `has_agreed` to other text."""
        self._has_agreed, self._layout = has_agreed, layout
        self._base, self._place, self._scope, self._say = base, place, scope, say

    async def subjects(
        self,
        connection: Connection,
        documents: list[Standing],
        compared: Callable[[str], str | None],
    ) -> list[Subject]:
        """`compared` gives the text that an earlier round compared a document with, by its slug."""
        subjects, deleted = await asyncio.to_thread(self._compare, documents)
        missing = self._layout.added - {each.item.slug for each in documents}
        if not ((deleted or missing) and isinstance(place := self._place, Together)):
            return subjects
        space = place.resource(connection)
        trashed: dict[str, list[str]] = defaultdict(list)  # the newest comes first
        for each in await space.trash():
            if "slug" in each:
                trashed[each["path"]].append(each["slug"])
        images = await asyncio.to_thread(DeletedImages, self._base, place, space, self._say)
        shown: set[str] = set()
        for old in deleted:
            file, data = self._base.top / old, await asyncio.to_thread(self._base.data, old)
            path = file.relative_to(place.path).as_posix()
            # One from the trash has the file's threads, but may be of another time or branch.
            for slug in trashed[path]:
                if await asyncio.to_thread(compared, slug) == decode_file(data)[0]:
                    break
                with suppress(Forbidden):  # it was revoked
                    if await space.document(slug).export() == data:
                        break
            else:
                slug = await space.add_trashed(path, data, self._base.author)
                mode = self._base.mode(old)
                await asyncio.to_thread(place.note_origin, slug, data, mode, trashed[path])
            shown |= await asyncio.to_thread(images.of, path, decode_file(data)[0], trashed[path])
            subjects.append(Subject(Item(file, slug), about=DELETED, deleted=data, old=old))
        await images.put_in_trash(shown)
        for path, slugs in trashed.items():
            slug, file = next((each for each in slugs if each in missing), ""), place.path / path
            if not slug:
                continue
            if await asyncio.to_thread(self._is_nowhere, file):
                with suppress(Forbidden):
                    data = await space.document(slug).export()
                    item = Item(file, slug)
                    subjects.append(Subject(item, about=_GONE, deleted=data, is_added=True))
        return subjects

    def _is_nowhere(self, file: Path) -> bool:
        """Neither on the disk nor in the base, though it would be under review."""
        path = self._base.path_of(file) if self._scope.covers(file) else None
        return not (path is None or self._base.has(path) or file.exists())

    def _compare(self, documents: list[Standing]) -> tuple[list[Subject], list[str]]:
        """Also the paths of the deleted files. Paths are from the repository's top."""
        base, differences = self._base, self._base.differences()
        present = {
            path: each for each in documents if (path := base.path_of(each.item.file)) is not None
        }
        olds = {new: old for old, new in differences if old and new and old != new}
        olds = {new: old for new, old in olds.items() if not (base.top / old).exists()}
        touched = {path for pair in differences for path in pair if path}
        gone = {path for path in touched if self._is_deleted(path)}
        gone -= {old for new, old in olds.items() if new in present}
        added = {path: each.item for path, each in present.items() if not base.has(path)}
        olds |= self._renames(gone, {path: added[path] for path in added.keys() - olds.keys()})
        gone -= {old for new, old in olds.items() if new in present}
        self._name_unseen(touched - present.keys())
        subjects = []
        for path, (item, _, may_have_marks, *_) in present.items():
            is_named = item.file in self._scope.paths
            is_back = path in self._layout.removed
            differs = path in touched or path in added or is_back
            if not (is_named or may_have_marks or differs or self._has_agreed(present[path])):
                continue
            old = olds.get(path, path)
            text = (base.text(old) or "") if base.has(old) else ""
            about = f"{RENAMED} {old}." if old != path else ADDED if path in added else ""
            about = _BACK if is_back else about
            is_asked = is_named or bool(about) or text != item.text()
            subjects.append(
                Subject(item, is_asked, text, about, is_added=not base.has(old), old=old)
            )
        return subjects, sorted(path for path in gone if self._is_shown(path))

    def _is_deleted(self, path: str) -> bool:
        return self._base.has(path) and is_markdown(path) and not (self._base.top / path).exists()

    def _is_shown(self, deleted: str) -> bool:
        file = self._base.top / deleted
        if not (self._scope.covers(file) and file.is_relative_to(self._place.path)):
            return False
        if self._base.text(deleted) is None:
            self._say(f"{shown_path(file)} is deleted, and is not shown as it was not text.")
            return False
        return True

    def _renames(self, gone: set[str], added: dict[str, Item]) -> dict[str, str]:
        """Git sees none whose new file it does not track yet. The old path of each, by the new."""
        if not (gone and added):
            return {}

        def seen(path: str, text: str | None) -> Seen:
            return Seen(path, None, digest(text or ""), (text or "").__str__)

        lost = {path: seen(path, self._base.text(path)) for path in gone}
        pairs = match(lost, [seen(path, item.text()) for path, item in added.items()])
        return {new: old for old, new in pairs.items()}

    def _name_unseen(self, paths: set[str]) -> None:
        for file in sorted(self._base.top / path for path in paths if is_markdown(path)):
            if self._scope.covers(file) and file.exists():
                self._say(f"{shown_path(file)} has changed, but has no document to show that in.")


def left_out(place: Place, scope: Scope) -> list[Path]:
    """The paths that were given, but that the folder's space does not take in. This blocks."""
    if not isinstance(place, Together):
        return []
    listing = Listing(place.path, place.kept.data)
    return [
        path
        for path in scope.paths
        if path != place.path
        and path.exists()
        and (path.is_dir() or is_markdown(path.name))
        and listing.omits(path.relative_to(place.path).as_posix(), path.is_dir())
    ]
