"""The space's tree and trash as they were last read, with what this process has done since."""

import posixpath
from itertools import count

from coedit.client import Space
from coedit.replies.spaces import BareEntry, Entry, Tree


class Catalogue:
    def __init__(self, space: Space, tree: Tree) -> None:
        self._space = space
        self.cursor = tree["eventCursor"]
        self.entries = {entry["path"]: entry for entry in tree["entries"]}
        self.documents = {entry["slug"]: entry for entry in tree["entries"] if "slug" in entry}
        self._trash: list[tuple[str, BareEntry]] | None = None

    def at(self, path: str) -> Entry | None:
        return self.entries.get(path)

    def slug_at(self, path: str) -> str | None:
        return self.entries[path].get("slug") if path in self.entries else None

    def has_news(self, slug: str, revision: int) -> bool:
        """Whether its text has changed since then. After a restore, it may be behind."""
        listed = self.documents.get(slug)
        if listed is None or "revision" not in listed:
            return False
        return not listed["textRevision"] <= revision <= listed["revision"]

    def files(self) -> dict[str, Entry]:
        return {path: entry for path, entry in self.entries.items() if entry["kind"] == "file"}

    def under(self, path: str) -> list[Entry]:
        """The entry at that path, or all in that folder."""
        if entry := self.entries.get(path):
            return [entry]
        return [entry for each, entry in self.entries.items() if each.startswith(f"{path}/")]

    def free_path(self, path: str) -> str:
        stem, extension = posixpath.splitext(path)
        taken = {each.casefold() for each in self.entries}
        names = (f"{stem} ({number}){extension}" for number in count(2))
        return next(name for name in names if name.casefold() not in taken)

    async def _trash_contents(self) -> list[tuple[str, BareEntry]]:
        if self._trash is None:
            deletions = await self._space.trash(contents=True)
            self._trash = [(each["id"], entry) for each in deletions for entry in each["contents"]]
        return self._trash

    async def trashed_documents(self) -> dict[str, str]:
        """The id of the deletion that holds each, by its slug."""
        return {entry["slug"]: at for at, entry in await self._trash_contents() if "slug" in entry}

    async def trashed_files(self) -> set[tuple[str, str]]:
        """The path and the hash of each."""
        entries = (entry for _, entry in await self._trash_contents() if "sha256" in entry)
        return {(entry["path"], entry["sha256"]) for entry in entries}

    async def move(self, source: str, target: str, mend_links: bool = False) -> None:
        moving = self.under(source)
        await self._space.move(source, target, mend_links, slug=self.slug_at(source))
        for entry in moving:
            del self.entries[entry["path"]]
        for entry in moving:
            entry["path"] = target + entry["path"].removeprefix(source)
            self.entries[entry["path"]] = entry

    async def delete(self, path: str) -> None:
        deletion = await self._space.delete(path, slug=self.slug_at(path))
        entry = self.entries.pop(path)
        self.documents.pop(entry.get("slug", ""), None)
        if self._trash is not None:
            self._trash.append((deletion["id"], entry))

    async def restore(self, deletion: str, slug: str, path: str) -> None:
        """For a file that is back on the disk. The disk also says which of its images are."""
        await self._space.restore(deletion, path, slug, with_files=False)
        entry = Entry(path=path, kind="document", updatedAt="", slug=slug)
        self.entries[path] = self.documents[slug] = entry
