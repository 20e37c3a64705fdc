"""Keeps the images and other files that the documents refer to in the space's tree.

From the space only media and uploads reach the disk, never in the place of another file.
"""

import asyncio
import os
import posixpath
import re
import stat
from collections.abc import Callable, Collection
from contextlib import suppress
from urllib.parse import quote

from coedit.filesync.folder.catalogue import Catalogue
from coedit.filesync.folder.ignoring import is_hidden
from coedit.filesync.folder.ledger import Shared
from coedit.filesync.folder.listing import Stamp
from coedit.filesync.folder.state import Folder, NotPossible, digest_of
from coedit.filesync.folder.taking_back import wait_for_mending
from coedit.filesync.folder.waking import writer_of
from coedit.filesync.references import TYPED_CAUSE
from coedit.replies.spaces import Entry
from coedit_engine.links.resolving import Paths, from_top
from coedit_engine.markdown.images import Image
from coedit_engine.text.paths import UPLOADS, is_image, is_media, is_upload
from coedit_engine.text.tree import is_markdown

# The space has these already.
_UPLOAD = re.compile(rf"(^|/)(?i:{UPLOADS})/[^/]*-[0-9a-f]{{12}}\.\w+$")
_MAX_UNSHOWN = 20  # messages


class Files:
    def __init__(self, folder: Folder, most_bytes: int) -> None:
        self._folder, self._most_bytes = folder, most_bytes
        self._shared = folder.ledger.files
        self._wanted: set[str] = set()  # those that a reference from the disk leads to
        self._named: set[str] = set()  # those that any reference leads to, in folded case
        self._awaited: set[str] = set()  # uploads that no file names yet
        self._unshown: set[tuple[str, str]] = set()
        self._resolved_at = (-1, -1)
        self._refused: dict[str, Stamp] = {}
        self.changed: dict[str, Stamp | None] = {}  # what the space has yet to hear

    @property
    def is_due(self) -> bool:
        return bool(self.changed) or any(path.casefold() in self._named for path in self._awaited)

    # Looking at the disk. This blocks.

    def survey(self, touched: Collection[str] | None) -> None:
        folder = self._folder
        versions = (folder.references_version, folder.listing.names_version)
        if versions != self._resolved_at or touched is None:
            self._resolved_at, touched = versions, None
            self._resolve()
        paths = self._wanted | self._shared.keys()
        for path in paths if touched is None else paths & {*touched, *self.changed}:
            stamp, shared = self._stamp(path), self._shared.get(path)
            is_same = stamp == (shared and shared.stamp) or (
                stamp and stamp == self._refused.get(path)
            )
            may_send = path in self._wanted or is_media(path)
            if is_same or (stamp and not may_send) or folder.listing.is_unreadable(path):
                self.changed.pop(path, None)
            else:
                self.changed[path] = stamp
        self.changed = {path: stamp for path, stamp in self.changed.items() if path in paths}

    def _resolve(self) -> None:
        entries = [e for e in self._folder.ledger.present().values() if e.references or e.typed]
        locate = self._locator() if entries else None
        self._wanted, self._named, unread = set(), set(), []
        departed = {name for name, _ in self._folder.ledger.departed}
        for entry in entries:
            for reference in (*entry.references, *entry.typed):
                if locate and (path := locate(reference, entry.path)):
                    self._named.add(path.casefold())
                    is_own = reference in entry.references and self._may_read(path)
                    if is_own or (posixpath.basename(path) in departed and self._is_back(path)):
                        self._wanted.add(path)
                    elif is_image(path) and not (path in self._shared or _UPLOAD.search(path)):
                        unread.append((entry.path, path))
        for source, path in unread:
            if path not in self._wanted:
                self._explain(source, path)

    def _is_back(self, path: str) -> bool:
        """Whether the space has had these very bytes, so that any reference may share them."""
        if path not in self._shared and self._stamp(path):
            with suppress(OSError):
                digest = digest_of(self._folder.disk.read(path, self._most_bytes))
                return (posixpath.basename(path), digest) in self._folder.ledger.departed
        return False

    def _let_go(self, path: str) -> None:
        if shared := self._shared.pop(path, None):
            self._folder.ledger.departed.add((posixpath.basename(path), shared.sha256))
            if shared.stamp:
                self._folder.ledger.modes[path] = shared.stamp.mode
            self._resolved_at = (-1, -1)

    def _locator(self) -> Callable[[Image, str], str | None]:
        """A path that is not listed may be in a hidden folder, so it is given as it is written."""
        listing = self._folder.listing
        others = set(listing.others())
        paths = Paths(others | listing.documents.keys())

        def locate(reference: Image, source: str) -> str | None:
            if reference.embed:
                return paths.named(source, reference.path)
            if (exact := from_top(source, reference.path)) in others:
                return exact
            return paths.at_address(source, quote(reference.path)) or exact

        return locate

    def _explain(self, source: str, path: str) -> None:
        """Why an image is not shown, if that is because of where it is or who wrote it."""
        if path.startswith("../"):
            cause = "it is outside the folder"
        elif not self._may_read(path):
            cause = "git ignores it"
        elif self._stamp(path):
            cause = TYPED_CAUSE
        else:
            return
        if (source, path) not in self._unshown:
            self._unshown.add((source, path))
            if len(self._unshown) <= _MAX_UNSHOWN:
                self._folder.say(f"{source}: {path} is not shown: {cause}.")
            elif len(self._unshown) == _MAX_UNSHOWN + 1:
                self._folder.say("More images are not shown, for such causes.")

    def _may_read(self, path: str) -> bool:
        if path.split("/")[0] in ("..", ".") or is_markdown(path) or "\0" in path:
            return False
        is_shy = any(map(is_hidden, path.split("/"))) and not is_media(path)
        return not is_shy and self._folder.listing.omits(path) != "ignored"

    def _stamp(self, path: str) -> Stamp | None:
        place = self._folder.root / path
        with suppress(OSError):
            found = place.lstat()
            is_real = os.path.realpath(place.parent) == str(place.parent)
            if stat.S_ISREG(found.st_mode) and is_real and self._may_read(path):
                return Stamp.of(found)
        return None

    # To the space

    async def tell_deletes(self, space: Catalogue) -> None:
        for path in [path for path, stamp in self.changed.items() if stamp is None]:
            with self._folder.trying(path, f"{path} is gone, but stays in the space"):
                shared, listed = self._shared.get(path), space.at(path)
                if shared and listed and listed.get("sha256") == shared.sha256:
                    await space.delete(listed["path"])
            self._let_go(path)
            self._folder.is_unstored = True
            del self.changed[path]

    async def send(self, space: Catalogue, progress: Callable[[int], None]) -> None:
        changed = sorted((path, stamp) for path, stamp in self.changed.items() if stamp)
        for done, (path, stamp) in enumerate(changed):
            if self._folder.stopping.is_set() and done > 100:
                return
            progress(done)
            with self._folder.trying(path, f"{path} is not in the space"):
                await self._send(path, stamp, space)
            if path not in self._shared or self._shared[path].stamp != stamp:
                self._refused[path] = stamp
            del self.changed[path]

    async def _send(self, path: str, stamp: Stamp, space: Catalogue) -> None:
        folder, shared, listed = self._folder, self._shared.get(path), space.at(path)
        data = await asyncio.to_thread(folder.disk.read, path, self._most_bytes)
        digest = await asyncio.to_thread(digest_of, data)
        folder.is_unstored = True
        if shared and shared.sha256 == digest:
            shared.stamp = stamp
            return
        if not (listed and listed.get("sha256") == digest):
            if listed and "sha256" in listed and not (shared and shared.sha256 == listed["sha256"]):
                await space.delete(listed["path"])
                folder.say(f"The space had another {path}, which is now in its trash.")
            await folder.space.put_file(path, data, writer_of(path))
            listed = Entry(path=path, kind="file", updatedAt="", sha256=digest)
            space.entries[listed["path"]] = listed
        self._shared[path] = Shared(stamp=stamp, sha256=digest)

    async def send_ahead(self, source: str, references: list[Image], space: Catalogue) -> None:
        """For a document that is about to move in. Its own copies then follow these."""
        locate = self._locator() if references else None
        for path in filter(None, (locate(each, source) for each in references if locate)):
            if stamp := self._stamp(path):
                with self._folder.trying(path, f"{path} is not in the space"):
                    await self._send(path, stamp, space)

    # From the space

    async def follow(self, space: Catalogue) -> None:
        listed, folder = space.files(), self._folder
        new = {path: entry["sha256"] for path, entry in listed.items() if path not in self._shared}
        stayed: dict[str, str] = {}  # where the space has moved each that the disk has not
        for path, shared in list(self._shared.items()):
            if path in listed:
                shared.withdrawn = False
                if listed[path]["sha256"] != shared.sha256 and path not in self.changed:
                    folder.say_once(
                        path, "The space has a new version, and no file is overwritten."
                    )
            elif not (shared.withdrawn or path in self.changed):
                with folder.trying(path, f"{path} has left the space, but stays here"):
                    await self._follow_departure(path, shared, new, stayed, space)
        await self._take_back(stayed, space)
        uploads = (path for path in new if _is_upload(path, new[path]))
        self._awaited = {path for path in uploads if path.casefold() not in self._named}
        for path, digest in new.items():
            if path not in self.changed and path not in self._awaited:
                with folder.trying(path, f"{path} is in the space, but not written here"):
                    await self._write(path, digest)

    async def _follow_departure(
        self,
        path: str,
        shared: Shared,
        new: dict[str, str],
        stayed: dict[str, str],
        space: Catalogue,
    ) -> None:
        folder = self._folder
        twins = [name for name, digest in new.items() if digest == shared.sha256]
        twins.sort(key=lambda name: posixpath.basename(name) != posixpath.basename(path))
        is_trashed = (path, shared.sha256) in await space.trashed_files()
        folder.is_unstored = True
        if not (twins or is_trashed):  # as after a backup was restored, so it is sent again
            self._let_go(path)
            return
        shared.withdrawn = True
        if is_trashed:
            self._check(path, shared.sha256)
            if not await asyncio.to_thread(folder.disk.remove, path, shared.sha256):
                return
        else:
            stayed[path] = target = twins[0]
            del new[target]
            for each in (path, target):
                self._check(each, shared.sha256)
            await asyncio.to_thread(folder.disk.move, path, target)
            del stayed[path]
            self._shared[target] = Shared(stamp=None, sha256=shared.sha256)
        self._let_go(path)

    async def _take_back(self, stayed: dict[str, str], space: Catalogue) -> None:
        """With their links, which would otherwise lead to nothing on the disk."""
        folder = self._folder
        stayed = {path: target for path, target in stayed.items() if self._stamp(path)}
        if stayed:
            await wait_for_mending(folder.space, space.cursor)
        for path, target in stayed.items():
            self._shared[path].withdrawn = False  # so that a break in the connection has it retried
            with folder.trying(target, f"{target} cannot be moved back in the space"):
                await space.move(target, path, mend_links=True)
                folder.say(f"It is {path} again in the space, and its links lead there.")
            self._shared[path].withdrawn = True

    async def _write(self, path: str, digest: str) -> None:
        folder = self._folder
        self._check(path, digest)
        if os.path.lexists(folder.root / path):
            data = await asyncio.to_thread(folder.disk.read, path, self._most_bytes)
            if digest_of(data) != digest:
                raise NotPossible("another file is in its place")
        else:
            data = await folder.space.download(path)
            is_back = (posixpath.basename(path), digest_of(data)) in folder.ledger.departed
            mode = folder.ledger.modes.get(path, 0o666) if is_back else 0o666
            await asyncio.to_thread(folder.disk.create, path, data, mode)
        self._shared[path] = Shared(stamp=self._stamp(path), sha256=digest_of(data))
        folder.is_unstored = True

    def _check(self, path: str, digest: str) -> None:
        if not (is_media(path) or _is_upload(path, digest)):
            raise NotPossible("only documents, uploads, images, video, sound and PDFs follow it")
        self._folder.check_writable(path)


def _is_upload(path: str, digest: str) -> bool:
    """Whether it was pasted or dropped in a page. No tool has a use for such a name."""
    parent, name = posixpath.split(path)  # it joins a folder that differs only by case
    return is_upload(f"{posixpath.basename(parent).lower()}/{name}", digest)
