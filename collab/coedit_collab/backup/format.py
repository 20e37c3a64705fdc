"""The backup file: gzipped JSON lines, between a header and a checksum.

It is a released format. Every later coedit must read version 1 as it is written here.
"""

import gzip
import json
import zlib
from base64 import b64decode, b64encode
from collections.abc import Callable, Iterator, Mapping
from hashlib import sha256
from typing import BinaryIO

from coedit_collab.records import Json, to_json
from coedit_collab.store.database import Row

FORMAT, VERSION = "coedit-backup", 1

# Records that are one table row each: the record's type, then its table and columns.
ROWS: Mapping[str, tuple[str, list[str]]] = {
    kind: (table, columns.split())
    for kind, table, columns in (
        ("link", "links", "slug revision id token_hash role name kind created_at revoked"),
        ("settled_mark", "marks", "slug revision id settled data"),
        ("version", "versions", "slug id name revision at authors data"),
        ("event", "events", "slug id type data actor at acked_at acked_by"),
        ("audit", "audit", "id slug at actor link action target outcome code run epoch"),
        ("receipt", "receipts", "slug id digest result at"),
        ("set_aside", "set_aside", "slug revision at data checksum run source"),
    )
}
BINARY = ("version", "set_aside")  # their `data` is in base64

# Told the name of a stage, and how many of its items are done of how many.
Progress = Callable[[str, int, int], None]

_MAX_HEADER_BYTES = 64 * 1024
_UNREADABLE = (gzip.BadGzipFile, EOFError, zlib.error, ValueError)


class BadBackup(Exception):
    """The message says what is wrong with the file."""


def row_record(kind: str, row: Row) -> Json:
    fields = dict(zip(ROWS[kind][1], row, strict=True))
    if kind in BINARY:
        data = fields["data"]
        fields["data"] = b64encode(data if isinstance(data, bytes) else str(data).encode()).decode()
    return {"record": kind, **fields}


def record_row(record: Json) -> Row:
    if record["record"] in BINARY:
        record = record | {"data": b64decode(record["data"])}
    return [record[column] for column in ROWS[record["record"]][1]]


class Writer:
    def __init__(self, file: BinaryIO, created_at: int) -> None:
        self._file = gzip.GzipFile("", "wb", 4, file)
        self._digest = sha256()
        self.add({"format": FORMAT, "version": VERSION, "created_at": created_at})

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
    if header.get("version") != VERSION:
        raise BadBackup(
            f"it has format version {header.get('version')!a}, and this coedit reads only "
            f"{VERSION}. Upgrade coedit"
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
    """Those between the header and the end. `verify` the file first."""
    records = map(json.loads, _lines(file))
    return (record for record in records if record.get("record", "end") != "end")


def _lines(file: BinaryIO) -> Iterator[bytes]:
    file.seek(0)
    with gzip.GzipFile(fileobj=file, mode="rb") as lines:
        yield from lines
