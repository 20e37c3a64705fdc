"""Zips of a space: one that is read as hostile input, and one that is made as it is sent."""

import asyncio
import io
import stat
import struct
import zlib
from collections.abc import AsyncIterator, Iterator, Sequence
from functools import partial
from typing import IO
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from coedit.api.zipping import Text, stream_zip
from coedit_collab.document.state import DocumentState
from coedit_collab.records import Attachment
from coedit_collab.spaces.importing import Incoming
from coedit_collab.store.database import Reader
from coedit_collab.store.queries import read_document
from coedit_collab.store.spaces import Listed
from coedit_engine.errors import InvalidRequest, Refusal, TooLarge
from coedit_engine.limits import Limits
from coedit_engine.text.files import encode_file
from coedit_engine.text.tree import check_path, is_markdown

_MAX_GROWTH = 4
_MAX_LISTING_BYTES = 16 * 1024 * 1024
_ENCRYPTED, _UTF8_NAME = 0x1, 0x800
_MADE_ON_DOS = (0, 10)
_DAMAGE = (
    BadZipFile,
    zlib.error,
    struct.error,
    EOFError,
    NotImplementedError,
    ValueError,
    OverflowError,
    OSError,
)


class _Guarded(io.BufferedReader):  # type: ignore[type-arg, unused-ignore]
    """`zipfile` reads the list of files at once, and makes an object of each."""

    is_listing = True

    def read(self, size: int | None = -1, /) -> bytes:
        if self.is_listing and (size or 0) > _MAX_LISTING_BYTES:
            raise TooLarge("The zip's list of files", "max_zip_listing_bytes", _MAX_LISTING_BYTES)
        return super().read(size)


def read_zip(
    file: IO[bytes], folder: str, limits: Limits
) -> tuple[list[Incoming], list[tuple[str, Refusal]]]:
    """What can be added under the folder, and what cannot. Nothing is unpacked yet."""
    guarded = _Guarded(io.FileIO(file.fileno(), closefd=False))
    try:
        archive = ZipFile(guarded)
    except UnicodeDecodeError:
        raise InvalidRequest("The zip says that its names are UTF-8, and one is not.") from None
    except _DAMAGE:
        raise InvalidRequest("The body is not a zip, or is damaged or cut short.") from None
    guarded.is_listing = False
    incoming, skipped, size = [], [], 0
    for info in archive.infolist():
        name, fault = _name_of(info)
        if name.endswith("/"):
            continue
        path = f"{folder}/{name}" if folder and not name.startswith("/") else name
        try:
            if fault := fault or next(_faults(info, name), None):
                raise InvalidRequest(fault)
            _check_size(check_path(path), info.file_size, limits)
        except Refusal as refusal:
            skipped.append((path[:1000], refusal))
        else:
            incoming.append(Incoming(path, partial(_unpack, archive, info)))
            size += info.file_size
    if len(incoming) > limits.max_space_entries:
        raise TooLarge(
            "The number of the zip's files", "max_space_entries", limits.max_space_entries
        )
    if size > _MAX_GROWTH * limits.max_import_bytes:
        what = "A quarter of what the zip unpacks to"
        raise TooLarge(what, "max_import_bytes", limits.max_import_bytes)
    return incoming, skipped


def _name_of(info: ZipInfo) -> tuple[str, str | None]:
    """With what is wrong with it. Many programs write UTF-8 without saying so."""
    name, fault = info.orig_filename, None
    if not info.flag_bits & _UTF8_NAME:
        raw = name.encode("cp437")
        try:
            name = raw.decode()
        except UnicodeDecodeError:
            name, fault = raw.decode(errors="replace"), "Its name is not UTF-8. Rename it."
    if info.create_system in _MADE_ON_DOS:
        name = name.replace("\\", "/")
    return name.removeprefix("./") or "/", fault


def _faults(info: ZipInfo, name: str) -> Iterator[str]:
    names = name.split("/")
    if "__MACOSX" in names or names[-1] == ".DS_Store":
        yield "It is a note that macOS keeps for itself."
    if stat.S_IFMT(info.external_attr >> 16) not in (0, stat.S_IFREG, stat.S_IFIFO):
        yield "It is a symbolic link, or something else that is not a file."
    if info.flag_bits & _ENCRYPTED:
        yield "It is encrypted."
    if info.compress_type not in (ZIP_STORED, ZIP_DEFLATED):  # the others unpack with no bound
        yield "It is not packed by the usual method, Deflate."


def _check_size(path: str, size: int, limits: Limits) -> None:
    # UTF-16 takes up to twice the bytes that the limit counts.
    if is_markdown(path) and size > 2 * limits.max_document_bytes + 2:
        raise TooLarge("The document", "max_document_bytes", limits.max_document_bytes)
    if not is_markdown(path) and size > limits.max_attachment_bytes:
        raise TooLarge("The file", "max_attachment_bytes", limits.max_attachment_bytes)


def _unpack(archive: ZipFile, info: ZipInfo) -> bytes:
    """No more than the size that the zip declares, whatever is there."""
    try:
        with archive.open(info) as packed:
            return packed.read(info.file_size + 1)
    except _DAMAGE:
        raise InvalidRequest("It is damaged in the zip.") from None


def write_zip(reader: Reader, entries: Sequence[Listed]) -> AsyncIterator[bytes]:
    """It loads no room. Each document is as it was when its turn came."""
    return stream_zip(reader, _members(reader, entries))


async def _members(reader: Reader, entries: Sequence[Listed]) -> AsyncIterator[Text | Attachment]:
    for entry in (each.entry for each in entries):
        if entry.slug is None:
            yield entry.file
            continue
        state = DocumentState(await read_document(reader, entry.slug))
        head, text, file_format = state.head, state.text, state.file_format
        state.document.close()
        if head.share_state != "DELETED":
            data = await asyncio.to_thread(encode_file, text, file_format)
            yield Text(entry.path, data, head.updated_at)
