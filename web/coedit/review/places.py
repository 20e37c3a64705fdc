"""Which documents the data folder has for some paths. Nothing here makes one."""

import os
from abc import ABC, abstractmethod
from contextlib import suppress
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path
from urllib.parse import unquote_to_bytes

from pydantic import BaseModel, ValidationError

from coedit.client import Connection, Document
from coedit.client.resource import Resource
from coedit.filesync.errors import FatalError
from coedit_engine.errors import InvalidRequest
from coedit_engine.text.files import decode_file


@dataclass(frozen=True, slots=True)
class Item:
    file: Path
    slug: str

    def text(self) -> str | None:
        """What the file holds, if it can be read."""
        with suppress(OSError, InvalidRequest):
            if self.file.is_file():
                return decode_file(self.file.read_bytes())[0]
        return None


@dataclass(frozen=True)
class Place(ABC):
    """What one owner's link covers."""

    name: str  # on the server
    owner_token: str
    path: Path  # what was opened

    @abstractmethod
    def resource(self, connection: Connection) -> Resource: ...

    def document(self, connection: Connection, item: Item) -> Document:
        return Document(connection, item.slug, self.owner_token)

    @abstractmethod
    def items(self) -> list[Item]: ...

    async def with_marks(self, connection: Connection) -> list[Item]:
        """Those that may have an open mark."""
        return self.items()


@dataclass(frozen=True)
class Alone(Place):
    """A file that was opened by itself."""

    def resource(self, connection: Connection) -> Resource:
        return Document(connection, self.name, self.owner_token)

    def items(self) -> list[Item]:
        return [Item(self.path, self.name)]


class _Head(BaseModel):
    """Of a record."""

    slug: str
    owner_token: str
    source: str | None = None


class Places:
    """Of one server. A record of another is never taken, so no token goes astray."""

    def __init__(self, data: Path, server: str | None) -> None:
        self.data, self.server = data, server

    def _record_path(self, file: Path) -> Path:
        key = sha256(f"{self.server or ''}\n".encode() + os.fsencode(file)).hexdigest()[:32]
        return self.data / "files" / f"{key}.json"

    def of_file(self, file: Path) -> Place | None:
        path = self._record_path(file.resolve())
        try:
            head = _Head.model_validate_json(path.read_bytes())
        except (FileNotFoundError, NotADirectoryError):
            return None
        except OSError as error:
            raise FatalError(f"Cannot read {path}: {error.strerror}.") from None
        except ValidationError:
            raise FatalError(f"{path} is damaged. Move it away, and open the file again.") from None
        return Alone(head.slug, head.owner_token, file)

    def under(self, paths: list[Path]) -> list[Place]:
        found = (self.of_file(path) for path in paths)
        return list({place.name: place for place in found if place}.values())

    def all(self) -> list[Place]:
        """The one that was last in use comes first."""
        places: list[Place] = []
        for path in sorted(self.data.glob("files/*.json"), key=_modified, reverse=True):
            with suppress(OSError, ValidationError):
                head = _Head.model_validate_json(path.read_bytes())
                file = Path(os.fsdecode(unquote_to_bytes(head.source or "")))
                if self._record_path(file) == path:
                    places.append(Alone(head.slug, head.owner_token, file))
        return places


def _modified(path: Path) -> float:
    with suppress(OSError):
        return path.stat().st_mtime
    return 0
