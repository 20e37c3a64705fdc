"""Makes a zip as it is sent, so that no stored file is ever in memory whole."""

import stat
import time
from collections.abc import AsyncIterable, AsyncIterator
from io import RawIOBase
from typing import Any, NamedTuple
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from anyio import to_thread

from coedit_collab.records import Attachment
from coedit_collab.store.contents import read_pieces
from coedit_collab.store.database import Reader


class Text(NamedTuple):
    path: str
    data: bytes
    at: int


class _Outbox(RawIOBase):
    def __init__(self) -> None:
        self._parts: list[bytes] = []

    def write(self, data: Any) -> int:
        self._parts.append(bytes(data))
        return len(data)

    def take(self) -> bytes:
        parts, self._parts = self._parts, []
        return b"".join(parts)


async def stream_zip(
    reader: Reader, members: AsyncIterable[Text | Attachment]
) -> AsyncIterator[bytes]:
    """Each member's `path` is its place in the zip."""
    outbox = _Outbox()
    # If the client hangs up, anyio waits for its thread, so the zip is not closed in mid-write.
    with ZipFile(outbox, "w") as archive:
        async for member in members:
            if isinstance(member, Text):
                entry = _entry(member.path, len(member.data), member.at)
                await to_thread.run_sync(archive.writestr, entry, member.data)
                yield outbox.take()
                continue
            with archive.open(_entry(member.path, member.size, member.at), "w") as writer:
                async for piece in read_pieces(reader, member):
                    await to_thread.run_sync(writer.write, piece)
                    yield outbox.take()
    yield outbox.take()


def _entry(name: str, size: int, at: int) -> ZipInfo:
    entry = ZipInfo(name, time.gmtime(at / 1000)[:6])
    entry.file_size, entry.compress_type = size, ZIP_DEFLATED
    entry.external_attr = (stat.S_IFREG | 0o644) << 16
    return entry
