"""A document and its files as one zip, which is made as it is sent."""

import asyncio
import posixpath
from collections.abc import AsyncIterator, Collection

from coedit.api.zipping import Text, stream_zip
from coedit_collab.records import Attachment, Head
from coedit_collab.store.database import Reader
from coedit_collab.store.queries import read_attachments
from coedit_engine.text.files import FileFormat, encode_file
from coedit_engine.text.paths import mentioned


async def zipped(
    reader: Reader, head: Head, name: str, text: str, file_format: FileFormat
) -> AsyncIterator[bytes]:
    """It leaves out a file that the text no longer names, such as one pasted by mistake."""
    stored = await read_attachments(reader, head.slug)
    paths = sorted(await asyncio.to_thread(mentioned, stored, text))
    markdown = await asyncio.to_thread(encode_file, text, file_format)
    files = [stored[path] for path in paths]
    return stream_zip(reader, _members(files, name, markdown, head.updated_at))


async def _members(
    files: list[Attachment], name: str, markdown: bytes, at: int
) -> AsyncIterator[Text | Attachment]:
    paths = [file.path for file in files]
    folder = _folder(paths)
    yield Text(posixpath.join(folder, _unused(name, ".md", paths)), markdown, at)
    for file in files:
        place = posixpath.normpath(posixpath.join(folder, file.path)).lstrip("/")
        yield file._replace(path=place)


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
