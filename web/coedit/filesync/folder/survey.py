"""What has happened on the disk since the ledger was right. These calls block."""

import time
from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial

from coedit.filesync.errors import FatalError
from coedit.filesync.folder.ledger import Entry
from coedit.filesync.folder.listing import Stamp
from coedit.filesync.folder.matching import Seen, is_alike, match
from coedit.filesync.folder.state import Folder, digest_of
from coedit_engine.errors import InvalidRequest
from coedit_engine.text.files import decode_file

MAX_FILE_BYTES = 256 * 1024 * 1024  # far more than a server takes, unless it is told to
# An editor moves a file away on its way to saving it, and makes others that last for an instant.
_VANISHED_SECONDS = 1.5
_NEW_SECONDS = 0.3
_LONGEST_SECONDS = 10  # however much else goes on changing
_LATE_SECONDS = 60  # between the two halves of a rename that is a copy and a delete


@dataclass
class Findings:
    edited: list[str] = field(default_factory=list)  # slugs
    moved: dict[str, str] = field(default_factory=dict)  # the path of each, if new or back again
    vanished: list[str] = field(default_factory=list)
    copies: dict[str, str] = field(default_factory=dict)  # of a vanished one: the new one's slug
    added: list[str] = field(default_factory=list)  # paths
    unsettled: set[str] = field(default_factory=set)  # slugs of which it is too early to say
    waiting: bool = False  # look again soon

    @property
    def changes_tree(self) -> bool:
        return bool(self.moved or self.vanished or self.added)


class Survey:
    def __init__(self, folder: Folder) -> None:
        self._folder = folder
        self.refused: dict[str, Stamp] = {}  # new files that got no document, until they change
        self.young: dict[str, float] = {}  # when each of the latest documents was made
        self.accepted: dict[str, Stamp] = {}  # the file that each was last woken for
        self._digests: dict[str, tuple[Stamp, str]] = {}
        self._since: dict[str, float] = {}  # by path

    def suspect(self, paths: Collection[str]) -> None:
        """Two writes in one tick of the clock can leave the same stamp."""
        for slug, entry in self._folder.ledger.present().items():
            if entry.path in paths:
                self._digests.pop(entry.path, None)
                self.accepted.pop(slug, None)
                entry.stamp = entry.stamp and entry.stamp._replace(changed=0)

    def take(self, hurried: bool) -> Findings:
        """If `hurried`, nothing is given time to settle."""
        folder, found = self._folder, Findings()
        on_disk, present = folder.listing.documents, folder.ledger.present()
        missing, changed = {}, {}
        for slug, entry in present.items():
            if entry.alone or (stamp := on_disk.get(entry.path)) == entry.stamp is not None:
                continue
            if stamp is not None:
                entry.mode = stamp.mode
                if self._digest(entry.path) == entry.digest:
                    entry.stamp, folder.is_unstored = stamp, True
                    del self._digests[entry.path]
                elif self.accepted.get(slug) != stamp:
                    changed[slug] = entry
            elif folder.listing.is_unreadable(entry.path):
                found.unsettled.add(slug)
            elif folder.disk.recover(entry.path):
                found.unsettled.add(slug)
                found.waiting = True
            else:
                missing[slug] = entry
        unclaimed = on_disk.keys() - {entry.path for entry in present.values()}
        self.refused = {path: at for path, at in self.refused.items() if on_disk.get(path) == at}
        new = sorted(unclaimed - self.refused.keys())
        displaced = self._displaced(changed, bool(missing or new))
        lost = missing | displaced
        if self._has_settled([each.path for each in lost.values()], new) or hurried:
            self._pair(missing, displaced, new, found)
        else:
            found.unsettled |= lost.keys()
            found.waiting = True
        elsewhere = {*found.unsettled, *found.vanished}
        found.edited = [slug for slug in changed if slug not in elsewhere]
        return found

    def _displaced(self, changed: dict[str, Entry], others: bool) -> dict[str, Entry]:
        """Those whose file may have gone elsewhere, with another in its place."""
        if not (others or len(changed) > 1):
            return {}
        inodes = {entry.stamp.inode: slug for slug, entry in changed.items() if entry.stamp}
        digests = {entry.digest for entry in changed.values()}
        on_disk = self._folder.listing.documents
        return {
            slug: entry
            for slug, entry in changed.items()
            if others
            or inodes.get(on_disk[entry.path].inode, slug) != slug
            or self._digest(entry.path) in digests
            if self._digest(entry.path) in digests
            or not is_alike(self._recorded(slug), self._text(entry.path))
        }

    def _has_settled(self, lost: list[str], new: list[str]) -> bool:
        now = time.monotonic()
        self._since = {path: self._since.get(path, now) for path in (*lost, *new)}
        if not self._since or now - min(self._since.values()) > _LONGEST_SECONDS:
            return True
        return (
            all(now - self._since[path] >= _VANISHED_SECONDS for path in lost)
            and all(now - self._since[path] >= _NEW_SECONDS for path in new)
            and not self._folder.listing.is_git_writing()
        )

    def _pair(
        self,
        missing: dict[str, Entry],
        displaced: dict[str, Entry],
        new: list[str],
        found: Findings,
    ) -> None:
        entries, fresh = self._folder.ledger.entries, set(new)
        by_age = sorted(entries.items(), key=lambda each: each[1].gone_at or 0)
        gone = {slug: entry for slug, entry in by_age if entry.gone_at is not None}
        lost = missing | displaced
        lost |= {
            slug: entry
            for slug, entry in gone.items()
            if entry.path in fresh or time.time() - (entry.gone_at or 0) < _LATE_SECONDS
        }
        places = [*new, *(entry.path for entry in displaced.values())]
        pairs = self._match(lost, places) if lost and places else {}
        taken = set(pairs.values())
        # One that is left keeps its path, whatever is there now, unless another has moved there.
        for slug, entry in [*displaced.items(), *reversed(gone.items())]:
            is_there = slug in displaced or entry.path in fresh
            if slug not in pairs and is_there and entry.path not in taken:
                pairs[slug] = entry.path
                taken.add(entry.path)
        found.moved = {
            slug: path for slug, path in pairs.items() if slug in gone or path != entries[slug].path
        }
        found.vanished = [slug for slug in (*missing, *displaced) if slug not in pairs]
        found.added = [path for path in places if path not in taken]
        found.copies = self._copies([slug for slug in found.vanished if slug in missing], lost)
        for path in places:
            self._digests.pop(path, None)

    def _copies(self, vanished: list[str], lost: dict[str, Entry]) -> dict[str, str]:
        now, present = time.monotonic(), self._folder.ledger.present()
        self.young = {slug: at for slug, at in self.young.items() if now - at < _LATE_SECONDS}
        young = {
            present[slug].path: slug for slug in self.young.keys() & present.keys() - lost.keys()
        }
        old = {slug: lost[slug] for slug in vanished if slug not in self.young}
        places = [path for path in young if path in self._folder.listing.documents]
        pairs = self._match(old, places) if old and places else {}
        return {slug: young[path] for slug, path in pairs.items()}

    def _match(self, lost: dict[str, Entry], places: list[str]) -> dict[str, str]:
        on_disk = self._folder.listing.documents
        return match(
            {
                slug: Seen(entry.path, entry.stamp, entry.digest, partial(self._recorded, slug))
                for slug, entry in lost.items()
            },
            [Seen(at, on_disk[at], self._digest(at), partial(self._text, at)) for at in places],
        )

    def _digest(self, path: str) -> str:
        """Empty if it cannot be read. Its own sync says why."""
        stamp = self._folder.listing.documents[path]
        if self._digests.get(path, (None,))[0] != stamp:
            digest = ""
            with suppress(OSError):
                digest = digest_of(self._folder.disk.read(path, MAX_FILE_BYTES))
            self._digests[path] = (stamp, digest)
        return self._digests[path][1]

    def _text(self, path: str) -> str:
        with suppress(OSError, InvalidRequest):
            return decode_file(self._folder.disk.read(path, MAX_FILE_BYTES))[0]
        return ""

    def _recorded(self, slug: str) -> str:
        with suppress(FatalError):
            if record := self._folder.kept.record(slug).load():
                return record.text
        return ""
