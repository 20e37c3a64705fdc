"""A document and its files as one zip, which is made as it is sent."""

import asyncio
import posixpath
import stat
import time
from collections.abc import AsyncIterator, Collection
from io import RawIOBase
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from anyio import to_thread

from coedit_collab.records import Attachment, Head
from coedit_collab.store.contents import read_pieces
from coedit_collab.store.database import Reader
from coedit_collab.store.queries import read_attachments
from coedit_engine.text.files import FileFormat, encode_file
from coedit_engine.text.paths import mentioned


class Outbox(RawIOBase):
    def __init__(self) -> None:
        self._parts: list[bytes] = []

    def write(self, data: Any) -> int:
        self._parts.append(bytes(data))
        return len(data)

    def take(self) -> bytes:
        parts, self._parts = self._parts, []
        return b"".join(parts)


async def zipped(
    reader: Reader, head: Head, name: str, text: str, file_format: FileFormat
) -> AsyncIterator[bytes]:
    """It leaves out a file that the text no longer names, such as one pasted by mistake."""
    stored = await read_attachments(reader, head.slug)
    paths = sorted(await asyncio.to_thread(mentioned, stored, text))
    markdown = await asyncio.to_thread(encode_file, text, file_format)
    return _zip(reader, [stored[path] for path in paths], name, markdown, head.updated_at)


async def _zip(
    reader: Reader, files: list[Attachment], name: str, markdown: bytes, at: int
) -> AsyncIterator[bytes]:
    paths = [file.path for file in files]
    folder, outbox = _folder(paths), Outbox()
    with ZipFile(outbox, "w") as archive:
        entry = zip_entry(posixpath.join(folder, _unused(name, ".md", paths)), len(markdown), at)
        await to_thread.run_sync(archive.writestr, entry, markdown)
        for file in files:
            place = posixpath.normpath(posixpath.join(folder, file.path)).lstrip("/")
            with archive.open(zip_entry(place, file.size, file.at), "w") as writer:
                async for piece in read_pieces(reader, file):
                    await to_thread.run_sync(writer.write, piece)
                    yield outbox.take()
    yield outbox.take()


def _folder(paths: Collection[str]) -> str:
    """The text's: so deep that no `../` leaves the zip, whose top stands for the work tree's."""
    depth = max((path.split("/").count("..") for path in paths), default=0)
    depth += any(path.startswith("/") for path in paths)
    return "/".join([_unused("document", "", paths)] * depth)


def _unused(stem: str, extension: str, paths: Collection[str]) -> str:
    taken = {part.casefold() for path in paths for part in path.split("/")}
    while (stem + extension).casefold() in taken:
        stem += "_"
    return stem + extension


def zip_entry(name: str, size: int, at: int) -> ZipInfo:
    entry = ZipInfo(name, time.gmtime(at / 1000)[:6])
    entry.file_size, entry.compress_type = size, ZIP_DEFLATED
    entry.external_attr = (stat.S_IFREG | 0o644) << 16
    return entry
