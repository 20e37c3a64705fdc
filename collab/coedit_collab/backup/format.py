"""The backup file: gzipped JSON lines, between a header and a checksum.

It is a released format. Its version is that of the schema, and every later coedit must read it.
"""

import gzip
import json
import zlib
from base64 import b64decode, b64encode
from collections.abc import Callable, Iterator
from hashlib import sha256
from typing import BinaryIO

from coedit_collab.records import Json, to_json
from coedit_collab.store.migrations import MIGRATIONS
from coedit_collab.store.tables import BY_RECORD, Table

FORMAT = "coedit-backup"

# Told the name of a stage, and how many of its items are done of how many.
Progress = Callable[[str, int, int], None]

_MAX_HEADER_BYTES = 64 * 1024
_UNREADABLE = (gzip.BadGzipFile, EOFError, zlib.error, ValueError)


class BadBackup(Exception):
    """The message says what is wrong with the file."""


def row_record(table: Table, row: Json) -> Json:
    if table.binary:
        data = row["data"] if isinstance(row["data"], bytes) else str(row["data"]).encode()
        row["data"] = b64encode(data).decode()
    return {"record": table.record, **row}


def record_row(record: Json) -> tuple[Table, Json]:
    table = BY_RECORD[record["record"]]
    return table, record | {"data": b64decode(record["data"])} if table.binary else record


class Writer:
    def __init__(self, file: BinaryIO, created_at: int, version: int) -> None:
        self._file = gzip.GzipFile("", "wb", 4, file)
        self._digest = sha256()
        self.add({"format": FORMAT, "version": version, "created_at": created_at})

    def add(self, record: Json) -> None:
        line = f"{to_json(record)}\n".encode()
        self._digest.update(line)
        self._file.write(line)

    def finish(self) -> None:
        self.add({"record": "end", "sha256": self._digest.hexdigest()})

    def close(self) -> None:
        self._file.close()


def read_header(file: BinaryIO) -> Json:
    file.seek(0)
    try:
        header = json.loads(gzip.GzipFile(fileobj=file, mode="rb").readline(_MAX_HEADER_BYTES))
    except _UNREADABLE:
        header = None
    if not isinstance(header, dict) or header.get("format") != FORMAT:
        raise BadBackup("it is not a coedit backup, or its start is damaged")
    return header


def verify(file: BinaryIO, progress: Progress) -> tuple[Json, int]:
    """Reads all of it. Returns its header and how many documents it holds."""
    header, size = read_header(file), file.seek(0, 2)
    if header.get("version") not in range(1, len(MIGRATIONS) + 1):
        raise BadBackup(
            f"it has format version {header.get('version')!a}, and this coedit reads only "
            f"up to {len(MIGRATIONS)}. Upgrade coedit"
        )
    digest, last, documents = sha256(), b"", 0
    try:
        for line in _lines(file):
            digest.update(last)
            last = line
            documents += line.startswith(b'{"record":"document"')
            progress("Bytes verified", file.tell(), size)
        end = json.loads(last)
    except _UNREADABLE:
        raise BadBackup("it is damaged or cut short") from None
    if end != {"record": "end", "sha256": digest.hexdigest()}:
        raise BadBackup("it does not match its checksum, so it is damaged or cut short")
    return header, documents


def read_records(file: BinaryIO) -> Iterator[Json]:
    """Those between the header and the end, in today's form. `verify` the file first."""
    missed = MIGRATIONS[read_header(file)["version"] :]
    for record in map(json.loads, _lines(file)):
        if record.get("record", "end") != "end":
            for migration in missed:
                record = migration.record(record)
            yield record


def _lines(file: BinaryIO) -> Iterator[bytes]:
    file.seek(0)
    with gzip.GzipFile(fileobj=file, mode="rb") as lines:
        yield from lines
