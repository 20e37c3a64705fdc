"""The first record of a file and its document."""

import asyncio
from difflib import SequenceMatcher

from coedit.filesync.disk.file import DiskFile
from coedit.filesync.errors import FileError, file_error
from coedit.filesync.folder.state import Folder
from coedit.filesync.folder.survey import MAX_FILE_BYTES
from coedit.filesync.record import Record
from coedit.filesync.references import Links, References
from coedit_engine.text.files import FileFormat


def decode(folder: Folder, path: str, data: bytes) -> tuple[str, FileFormat]:
    """Raises `FileError`, whose message is only the cause."""
    file = DiskFile(folder.root / path)
    try:
        return file.decode(data)
    except FileError as error:
        raise FileError(error.cause, str(error).removeprefix(f"{file.name}: ")) from None


def new_record(folder: Folder, slug: str, text: str, form: FileFormat) -> Record:
    token = folder.ledger.owner_token
    return Record(
        slug=slug,
        owner_token=token,
        file_token=token,
        text=text,
        format=form,
        references=References(),
        links=Links(),
    )


async def pair(folder: Folder, slug: str, path: str) -> Record:
    """For a file and a document with no known past. Each keeps all that it has.

    They are taken to have grown from the lines that they share, so neither deletes anything.
    """
    with folder.remote.document(slug, folder.ledger.owner_token) as document:
        theirs = decode(folder, path, await document.export())[0]
    try:
        ours, form = decode(
            folder, path, await asyncio.to_thread(folder.disk.read, path, MAX_FILE_BYTES)
        )
    except OSError as error:
        raise file_error(f"Cannot read {path}", error) from None
    record = new_record(folder, slug, await asyncio.to_thread(shared_lines, ours, theirs), form)
    await asyncio.to_thread(folder.kept.record(slug).store, record)
    if ours != theirs:
        folder.say(f"{path} was made both here and in the space. It gets the lines of both.")
    return record


def shared_lines(one: str, other: str) -> str:
    if one == other:
        return one
    lines = one.splitlines(keepends=True)
    blocks = SequenceMatcher(None, lines, other.splitlines(keepends=True)).get_matching_blocks()
    return "".join("".join(lines[start : start + size]) for start, _, size in blocks)
