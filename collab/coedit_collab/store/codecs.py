"""The stored form of each record. Backups hold the same, so a name here never changes.

A new field needs a default in its record, for the marks and backups that were written without it.
"""

import json
from base64 import b64decode, b64encode
from collections.abc import Callable, Sequence
from dataclasses import fields
from operator import attrgetter
from typing import Any, Generic, TypeVar

from coedit_collab.records import (
    Account,
    Attachment,
    AuditEntry,
    Chunk,
    Credential,
    Deletion,
    Delivery,
    Entry,
    Event,
    Head,
    Identity,
    Link,
    Notice,
    Principal,
    Receipt,
    Review,
    SpaceHead,
    Version,
    Webhook,
    to_json,
)
from coedit_engine.marks import Anchor, Applied, Author, Mark, Reply, Settlement, Trace
from coedit_engine.streams import Stream
from coedit_engine.text.spans import Span

R = TypeVar("R")
Row = Sequence[Any]
# What decoding raises for a damaged value.
UNREADABLE = (ValueError, TypeError, KeyError)


def placeholders(count: int, first: int = 1) -> str:
    """Such as `$1, $2, $3`."""
    return ", ".join(f"${first + number}" for number in range(count))


class Codec(Generic[R]):
    """A record as the columns that have its fields' names. One of them may hold JSON."""

    def __init__(self, record: Callable[..., R], columns: str, as_json: str | None = None) -> None:
        self.record = record
        self.columns = columns.split()
        self.names = ", ".join(self.columns)
        self._values = attrgetter(*self.columns)
        self._as_json = as_json

    def names_in(self, table: str) -> str:
        return ", ".join(f"{table}.{column}" for column in self.columns)

    def encode(self, record: R) -> Row:
        row: Row = self._values(record)
        if self._as_json:
            at = self.columns.index(self._as_json)
            row = (*row[:at], to_json(row[at]), *row[at + 1 :])
        return row

    def decode(self, row: Row) -> R:
        named = dict(zip(self.columns, row, strict=True))
        if self._as_json:
            named[self._as_json] = json.loads(named[self._as_json])
        return self.record(**named)


HEAD = Codec(
    Head,
    "slug doc_id title created_at file_format share_state run epoch revision text_revision "
    "run_revision last_event updated_at text_updated_at rules editors",
)
LINK = Codec(Link, "id token_hash role name kind created_at revoked")
CHUNK = Codec(Chunk, "revision at data checksum")
VERSION = Codec(Version, "id name revision at authors", as_json="authors")
EVENT = Codec(Event, "id type data actor at acked_at acked_by", as_json="data")
REVIEW = Codec(Review, "id type data actor at", as_json="data")
AUDIT_ENTRY = Codec(AuditEntry, "slug at actor link action target outcome code run epoch")
ATTACHMENT = Codec(Attachment, "path sha256 size author at")
RECEIPT = Codec(Receipt, "digest result at", as_json="result")
SPACE = Codec(SpaceHead, "id name created_at updated_at deleted revision access last_event")
PRINCIPAL = Codec(Principal, "id source token_hash name kind created_at made_by epoch revoked")
CREDENTIAL = Codec(
    Credential, "token_hash id principal kind name created_at expires_at ended scope role made_by"
)
ACCOUNT = Codec(
    Account,
    "id handle email admin password_hash rules mail invitation_hash invited_until signed_in_at",
)
IDENTITY = Codec(Identity, "id issuer subject account email name joined at")
ENTRY = Codec(Entry, "id path slug sha256 size author at trash erased")
DELETION = Codec(Deletion, "id path kind slug author at")
NOTICE = Codec(
    Notice, "account slug event type mark reply actor actor_kind text at hops mail seen id"
)
WEBHOOK = Codec(
    Webhook,
    "id slug of_space url types format made_by created_at sent aside aside_at",
    as_json="aside",
)
DELIVERY = Codec(Delivery, "id holder due_at failures failing_since error")

# A mark is one JSON object. A field goes into the second list when it is added: those are left out
# while unset, because a release that does not know a field cannot read a mark with it.
_MARK = "id kind author created_at quote source text content status resolved replies anchor"
_MARK_WHEN_SET = (
    "own",
    "tie",
    "also_by",
    "off_branch",
    "modified_in",
    "adds_once",
    "keeps_shape",
    "as_block",
    "placed_in",
    "context",
    "traces",
    "lost_place",
    "edited_at",
    "settled",
    "applied",
    "group",
    "group_size",
    "move",
    "by_words",
    "after_level",
    "section_level",
    "handles",
)
_MARK_FIELDS = (*_MARK.split(), *_MARK_WHEN_SET)
_UNSET = {field.name: field.default for field in fields(Mark) if field.name in _MARK_WHEN_SET}
_LONG_SOURCE = 64 * 1024


def encode_mark(mark: Mark) -> str:
    named = {name: getattr(mark, name) for name in _MARK_FIELDS}
    named["anchor"] = mark.anchor and [b64encode(position).decode() for position in mark.anchor]
    named["traces"] = tuple(
        (before, None if words == mark.source else words, *rest)
        for before, words, *rest in mark.traces
    )
    named["replies"] = [each[: 6 if each.status else 5 if each.id else 3] for each in mark.replies]
    if applied := mark.applied:
        named["applied"] = (
            None if applied.before == mark.source else applied.before,
            None if applied.after == mark.content else applied.after,
            *applied[2:],
        )
    if len(mark.source) > _LONG_SOURCE and mark.quote == mark.source:
        del named["quote"]  # other documents' keys wait while a huge row is written
    return to_json({k: value for k, value in named.items() if (k, value) not in _UNSET.items()})


def encode_stream(stream: Stream) -> str:
    named = {field.name: getattr(stream, field.name) for field in fields(Stream)}
    named["anchor"] = stream.anchor and [b64encode(position).decode() for position in stream.anchor]
    if bound := named.pop("bound"):
        named["bound"] = b64encode(bound).decode()
    return to_json(named)


def decode_stream(data: str) -> Stream:
    named = json.loads(data)
    named["author"] = Author(*named["author"])
    named["anchor"] = named["anchor"] and Anchor(*map(b64decode, named["anchor"]))
    named["own"] = tuple(map(tuple, named["own"]))
    named["bound"] = b64decode(named.get("bound", ""))
    return Stream(**named)


def decode_mark(data: str) -> Mark:
    named = json.loads(data)
    named.setdefault("quote", named["source"])
    named["author"] = Author(*named["author"])
    named["replies"] = tuple(Reply(Author(*by), *rest) for by, *rest in named["replies"])
    named["anchor"] = named["anchor"] and Anchor(*map(b64decode, named["anchor"]))
    named["traces"] = tuple(
        Trace(before, words or named["source"], *rest)
        for before, words, *rest in named.get("traces", ())
    )
    named["context"] = tuple(named.get("context", ()))
    if settled := named.get("settled"):
        settled = Settlement(Author(*settled[0]), *settled[1:])
        named["settled"] = settled._replace(around=tuple(settled.around))
    if applied := named.get("applied"):
        before, after, *rest = applied
        before = named["source"] if before is None else before
        applied = Applied(before, named["content"] if after is None else after, *rest)
        own = tuple(Span(*each) for each in applied.own)
        erased = tuple((client, start, end) for client, start, end in applied.erased)
        named["applied"] = applied._replace(own=own, row=tuple(applied.row), erased=erased)
    named["own"] = tuple(map(tuple, named.get("own", ())))
    named["handles"] = tuple(map(tuple, named.get("handles", ())))
    named["also_by"] = tuple(named.get("also_by", ()))
    return Mark(**named)
