"""Which documents the data folder has for some paths. Nothing here makes one."""

import os
from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote_to_bytes

from pydantic import BaseModel, ValidationError

from coedit.client import Connection, Document, Space, client_for
from coedit.filesync.errors import FatalError
from coedit.filesync.folder.ledger import Ledger, LedgerFile
from coedit.filesync.folder.listing import Listing
from coedit.filesync.record import Record, digest, record_path
from coedit.filesync.references import Links, References
from coedit.replies.spaces import Entry
from coedit.review.scope import Scope
from coedit_engine.errors import InvalidRequest
from coedit_engine.text.files import decode_file


@dataclass(frozen=True, slots=True)
class Item:
    file: Path  # its real path
    slug: str

    def text(self) -> str | None:
        """What the file holds, if it can be read."""
        with suppress(OSError, InvalidRequest):
            if self.file.is_file() and not self.file.is_symlink():
                return decode_file(self.file.read_bytes())[0]
        return None


class Standing(NamedTuple):
    """A document as the server has it."""

    item: Item
    text_version: int  # moves with the text
    may_have_marks: bool
    updated_at: str
    is_untouched: bool = False  # since it was made, so it has never had a thread


@dataclass(frozen=True)
class Place(ABC):
    """What one owner's link covers."""

    name: str  # on the server
    owner_token: str
    path: Path  # what was opened

    def document(self, connection: Connection, item: Item) -> Document:
        return Document(connection, item.slug, self.owner_token)

    @abstractmethod
    def resource(self, connection: Connection) -> Document | Space: ...

    @abstractmethod
    async def documents(self, connection: Connection) -> dict[str, Standing]:
        """By slug."""


class Alone(Place):
    """A file that was opened by itself."""

    def resource(self, connection: Connection) -> Document:
        return Document(connection, self.name, self.owner_token)

    async def documents(self, connection: Connection) -> dict[str, Standing]:
        state = await client_for(self.resource(connection)).read()
        item = Item(self.path, self.name)
        version = int(digest(state["markdown"])[:15], 16)
        return {self.name: Standing(item, version, True, state["updatedAt"])}


@dataclass(frozen=True)
class Together(Place):
    """A folder, whose files are a space's documents."""

    kept: LedgerFile

    def resource(self, connection: Connection) -> Space:
        return Space(connection, self.name, self.owner_token)

    async def documents(self, connection: Connection) -> dict[str, Standing]:
        entries = await client_for(self.resource(connection)).tree()
        return {each["slug"]: self._standing(each) for each in entries if "slug" in each}

    def _standing(self, entry: Entry) -> Standing:
        item = Item(self.path / entry["path"], entry["slug"])
        version, has_marks = entry["textRevision"], bool(entry.get("openMarks"))
        is_untouched = entry["revision"] == 1 and not has_marks
        return Standing(item, version, has_marks, entry["updatedAt"], is_untouched)

    async def trashed(self, connection: Connection) -> list[Item]:
        entries = await self.resource(connection).trash(contents=True)
        inner = (each for entry in entries for each in entry["contents"])
        return [Item(self.path / each["path"], each["slug"]) for each in inner if "slug" in each]

    def note_origin(self, slug: str, data: bytes, mode: int, earlier: list[str]) -> None:
        """Its text is git's, so its references count as a file's do. This blocks.

        Those that were typed in an `earlier` document of that file still do not.
        """
        references, links = self.typed_in(earlier)
        (text, form), token = decode_file(data), self.owner_token
        record = Record(slug=slug, owner_token=token, file_token=token, text=text, format=form)
        record.references, record.links, record.mode = references, links, mode
        self.kept.origin(slug).store(record)

    def typed_in(self, slugs: list[str]) -> tuple[References, Links]:
        """They know which references came from those documents. This blocks."""
        references, links = References(), Links()
        for record in filter(None, (self.kept.record(each).load() for each in slugs)):
            for kind, old in ((references, record.references), (links, record.links)):
                kind.typed |= old.typed if old else frozenset()
        return references, links

    def ledger(self) -> Ledger:
        if (ledger := self.kept.load()) is None:
            raise FatalError(f"{self.path} has become a part of another space. Run this again.")
        return ledger


class _Head(BaseModel):
    """Of a record or a ledger."""

    slug: str = ""
    space_id: str = ""
    owner_token: str
    source: str | None = None

    @property
    def path(self) -> Path:
        return Path(os.fsdecode(unquote_to_bytes(self.source or "")))


class Places:
    """Of one server. A record of another is never taken, so no token goes astray. This blocks."""

    def __init__(self, data: Path, server: str | None) -> None:
        self._data, self._server = data, server

    def alone(self, file: Path) -> Alone | None:
        head = _read(record_path(self._data, self._server, file))
        return Alone(head.slug, head.owner_token, file) if head else None

    def together(self, folder: Path) -> Together | None:
        head = _read((kept := LedgerFile(self._data, self._server, folder)).path)
        return Together(head.space_id, head.owner_token, folder, kept) if head else None

    def all(self, near: Scope) -> list[Place]:
        """The one that was last in use comes first."""
        found: list[Place | None] = []
        unnamed = False
        paths = [*self._data.glob("folders/*/ledger"), *self._data.glob("files/*.json")]
        for path in sorted(paths, key=_modified, reverse=True):
            with suppress(FatalError):
                if (head := _read(path)) and head.source:
                    found.append((self.together if head.space_id else self.alone)(head.path))
                else:
                    unnamed = True
        if unnamed:  # release 1 did not note whose record it was
            found += (self.alone(file) for file in _files_in(near))
        return list({place.name: place for place in found if place}.values())

    def within(self, scope: Scope) -> list[Place]:
        """Those that may have one of its files. A damaged record of such a path is an error."""
        for path in scope.paths:
            self.together(path) if path.is_dir() else self.alone(path)
        return [place for place in self.all(scope) if scope.meets(place.path)]


def _read(path: Path) -> _Head | None:
    try:
        return _Head.model_validate_json(path.read_bytes())
    except (FileNotFoundError, NotADirectoryError):
        return None
    except OSError as error:
        raise FatalError(f"Cannot read {path}: {error.strerror}.") from None
    except ValidationError:
        raise FatalError(f"{path} is damaged. `coedit open` says what to do.") from None


def _files_in(scope: Scope) -> Iterator[Path]:
    for path in scope.paths:
        if path.is_dir():
            (listing := Listing(path)).refresh()
            yield from (path / each for each in listing.documents)
        else:
            yield path


def _modified(path: Path) -> float:
    with suppress(OSError):
        return path.stat().st_mtime
    return 0
